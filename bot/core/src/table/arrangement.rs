//! Tables that someone other than their players has seated, and directs.

use bettler_engine::{Proof, Seat, Time};
use serde::{Deserialize, Serialize};

use super::history::Change;
use super::{
    Audience, CloseReason, End, Ending, Entrant, Notice, Person, Presence, Result, Step, Table,
    TableCommand, TableNotice, TableRefusal,
};
use crate::ids::PlayerId;

/// The terms of a table that has one unrated match, and no host's powers.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Arrangement {
    /// Where its deals come from, if other tables get the same. Its computers then answer the same
    /// moves in the same way, and its play shows only in its players' hands.
    pub deals: Option<Proof>,
    /// Others wait for it. So it has a clock even for one person, and its players cannot pause it.
    pub is_awaited: bool,
    /// No deal begins after this. Pauses and outages move it on.
    pub time_limit: Option<Time>,
    /// Its match keeps until then, even if everyone leaves, and is then closed as it stands.
    pub closes_at: Option<Time>,
    /// The id of a button that shows what has come of its match, once that has ended.
    pub results_button: Option<String>,
    /// Nobody is still to play its given deals.
    pub is_revealed: bool,
    /// These seats go to computers at the next deal.
    pub given_up: Vec<Seat>,
}

/// What the one who has arranged a table tells it. Each can be repeated without harm.
#[derive(Clone, Serialize)]
pub enum Direction {
    Pause,
    Resume,
    /// The deal that is being played is the last.
    LastDeal,
    /// From the next deal on, the seat is this person's, or else a computer's.
    Reseat(Seat, #[serde(skip)] Option<Entrant>),
    /// This player has chosen to go.
    Withdraw(PlayerId),
    /// Its match, which has ended so, may now be shown to all.
    Reveal(#[serde(skip)] Box<Ending>),
}

impl std::fmt::Debug for Direction {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::mem::discriminant(self).fmt(out)
    }
}

impl Table {
    pub fn is_arranged(&self) -> bool {
        self.arrangement.is_some()
    }

    pub fn has_given_deals(&self) -> bool {
        self.arrangement.as_ref().is_some_and(|it| it.deals.is_some())
    }

    /// Whether its play has to be kept from shared places.
    pub fn is_concealed(&self) -> bool {
        self.arrangement.as_ref().is_some_and(|it| it.deals.is_some() && !it.is_revealed)
    }

    pub fn is_awaited(&self) -> bool {
        self.arrangement.as_ref().is_some_and(|it| it.is_awaited)
    }

    pub fn closes_at(&self) -> Option<Time> {
        self.arrangement.as_ref()?.closes_at
    }

    pub(crate) fn results_button(&self) -> Option<&str> {
        self.arrangement.as_ref()?.results_button.as_deref()
    }

    /// The time limit, while it is still to stop the match.
    pub fn time_limit(&self) -> Option<Time> {
        self.running().filter(|play| !play.stopping)?;
        self.arrangement.as_ref()?.time_limit
    }

    /// Whether `seat` goes to someone else at the next deal.
    pub fn changes_hands(&self, seat: Seat) -> bool {
        self.arrangement.as_ref().is_some_and(|it| it.given_up.contains(&seat))
            || self.waiting.iter().any(|person| person.takes == Some(seat))
    }

    /// Whether a match is going on that is to have another deal.
    pub fn deals_again(&self) -> bool {
        self.ongoing().is_some_and(|play| {
            let card = play.game.scorecard();
            !play.stopping && card.deals.len() + usize::from(card.dealt) < card.planned
        })
    }

    /// Refuses what players may do only at a table of their own.
    pub(super) fn check_is_theirs_to_ask(&self, command: &TableCommand, now: Time) -> Result<()> {
        use TableCommand as C;
        let is_allowed = match command {
            _ if !self.is_arranged() => true,
            C::Kick(_) | C::Admit(_) | C::Hints(_) | C::Rematch { .. } => false,
            C::Stop => self.may_be_called_off(now),
            C::Pause | C::Resume | C::Close { .. } | C::Aside => !self.is_awaited(),
            C::Watch { .. } => !self.is_concealed(),
            _ => true,
        };
        if is_allowed { Ok(()) } else { Err(TableRefusal::Arranged) }
    }

    /// Has the time between `from` and `to` not count towards the time limit.
    pub(super) fn put_off_time_limit(&mut self, from: Time, to: Time) {
        let limit = self.arrangement.as_mut().and_then(|it| it.time_limit.as_mut());
        if let Some(limit) = limit.filter(|limit| **limit > from) {
            *limit = *limit + to.since(from);
        }
    }
}

impl Step<'_> {
    pub(super) fn follow_direction(&mut self, direction: &Direction) {
        let paused_at = self.table.ongoing().and_then(|play| play.paused_at);
        match (direction, paused_at) {
            (Direction::Pause, None) => self.table.begin_pause(None, self.now),
            (Direction::Resume, Some(since)) => {
                self.table.end_pause(self.now);
                self.table.excuse_all_but(None, since, self.now);
            }
            (Direction::Pause | Direction::Resume, _) => return,
            (Direction::LastDeal, _) => self.make_deal_the_last(),
            (Direction::Reseat(seat, entrant), _) => self.reseat(*seat, entrant.clone()),
            (Direction::Withdraw(player), _) => {
                self.table.waiting.retain(|person| person.id != *player);
                if self.table.ongoing().is_some() && self.table.check_playing(*player).is_ok() {
                    self.unseat(*player, Presence::Left);
                }
            }
            (Direction::Reveal(ending), _) => self.reveal(ending),
        }
        self.table.active_at = self.now;
    }

    /// A table that cannot play its deal out does not keep the others waiting.
    fn make_deal_the_last(&mut self) {
        if self.table.is_deserted() {
            self.close(CloseReason::Deserted, End::Deserted);
        } else if self.table.cut_off_since().is_some() {
            self.close(CloseReason::ByHand, End::CalledOff);
        } else if let Some(play) = self.table.ongoing_mut() {
            play.stopping = true;
        }
    }

    /// Whoever has the seat plays their deal out, unless they cannot be reached.
    fn reseat(&mut self, seat: Seat, entrant: Option<Entrant>) {
        let table = &mut self.table;
        let Some(chair) = table.chairs.get(seat.index()) else { return };
        let unreachable = chair.who().player().filter(|it| table.cut_off().contains(it));
        if table.deals_again() && !table.changes_hands(seat) {
            match entrant {
                Some(entrant) if table.has_played(entrant.player) => {}
                Some(entrant) if table.is_waiting(entrant.player) => {}
                Some(it) => {
                    table.waiting.push(Person { takes: Some(seat), admitted: true, ..it.seated() })
                }
                None => table.arrangement.iter_mut().for_each(|it| it.given_up.push(seat)),
            }
        }
        if let Some(player) = unreachable {
            self.remove(player, Vec::new());
        }
    }

    pub(super) fn seat_computers(&mut self) {
        let table = &mut self.table;
        let given_up = table.arrangement.as_mut().map(|it| std::mem::take(&mut it.given_up));
        for seat in given_up.unwrap_or_default() {
            table.chairs[seat.index()].holder = table.next_computer();
            table.note_of(table.chairs[seat.index()].who(), Change::Seated(seat));
            table.pass_hosting_on();
        }
    }

    fn reveal(&mut self, ending: &Ending) {
        if !self.table.is_concealed() || self.table.is_live() {
            return;
        }
        self.table.arrangement.iter_mut().for_each(|it| it.is_revealed = true);
        for attached in self.table.places.iter().filter(|it| it.direct.is_none()) {
            let notice = Notice::MatchOver(Box::new(ending.clone()));
            self.notices.push(TableNotice { to: Audience::Place(attached.place.clone()), notice });
        }
    }
}
