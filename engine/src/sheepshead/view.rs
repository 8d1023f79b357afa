//! What one viewer knows.

use serde::{Deserialize, Serialize};

use super::call::Draft;
use super::deal::{Dealt, dealer_for};
use super::score::multiplier;
use super::{
    Call, Event, Mauer, Move, NoPick, Phase, Play, Raise, Refusal, Role, Round, Row, Rules,
    Sheepshead, Trick, Verdict,
};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::game::Game;
use crate::seat::{Seat, Viewer};

/// All that one viewer knows. After a deal it shows that deal until the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// The rules of the deal shown. `seats` may be longer, if some have joined since.
    pub rules: Rules,
    pub viewer: Viewer,
    /// The number of the hand shown, from 1 to `rules.options.hands`; 0 before the first deal.
    /// A deal that is thrown in shares its number with the next.
    pub number: usize,
    pub phase: Phase,
    /// Who must move. Nobody is marked in a window.
    pub turn: Option<Seat>,
    pub dealer: Option<Seat>,
    pub seats: Vec<SeatView>,
    pub picker: Option<Seat>,
    /// Known to all once the bury is made, and to the picker from the call on.
    pub call: Option<Call>,
    /// What doubled this hand's stake, in order.
    pub raises: Vec<Raise>,
    /// The trick in play; empty until its lead.
    pub trick: Trick,
    /// The latest finished trick of this deal.
    pub last_trick: Option<Trick>,
    /// What has happened in this deal, in order.
    pub history: Vec<Event>,
    /// Present once the hand has been played out.
    pub summary: Option<Summary>,
    /// A row for each hand played.
    pub scorecard: Vec<Row>,
    /// The doubled hands still to be completed, one in play included.
    pub doublers: u32,
    /// The deals passed out since a hand was last played.
    pub pass_outs: u32,

    /// The viewer's cards, trump first, without a face-down card. Empty for the public.
    pub hand: Vec<Card>,
    /// The viewer's own role, once they know it.
    pub role: Option<Role>,
    /// The card points in the viewer's own tricks. The bury is not among them.
    pub points: u16,
    /// For the picker; otherwise empty, like `bury`.
    pub blind: CardSet,
    pub bury: CardSet,
    /// The face-down card, played or not, for the picker and for whoever has taken it.
    pub under: Option<Card>,
    choices: Vec<Move>,
}

/// What everyone knows about a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatView {
    /// How many cards it holds, a face-down one included.
    pub cards: usize,
    /// It is not dealt in: a dealer who sits out, or a newcomer who waits for the next deal.
    pub sits_out: bool,
    pub passed: bool,
    /// Its role, once everyone knows it.
    pub role: Option<Role>,
    pub tricks: usize,
    /// Its score in the sitting.
    pub total: i32,
}

/// A hand that has been played out. The sides are in [`SeatView::role`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub blind: CardSet,
    pub bury: CardSet,
    pub under: Option<Card>,
    /// By seat, the card points in its tricks. An unpicked blind is in the last trick.
    pub points: Vec<u16>,
    pub verdict: Verdict,
    /// What each defender pays or gets; in a leaster or a moster, each of the others.
    pub stake: i32,
    /// By seat, with `penalties`.
    pub payments: Vec<i32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mauers: Vec<Mauer>,
    /// By seat, what it pays and gets for `mauers`. Empty if there are none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub penalties: Vec<i32>,
}

impl Summary {
    fn of(rules: &Rules, round: &Round) -> Summary {
        let seats = rules.options.seats;
        let tally = round.tally(rules);
        let settled = tally.settle();
        // Whoever passed never had the blind, and so has played just the cards that they were dealt.
        let mauer = |seat: Seat| Mauer { seat, hand: round.played[seat.index()] };
        let penalised = if round.mauers.is_empty() { 0 } else { seats };
        Summary {
            blind: round.blind,
            bury: round.bury,
            under: round.under.lowest(),
            points: round.points[..seats].to_vec(),
            verdict: settled.verdict,
            stake: settled.stake,
            payments: settled.payments[..seats].to_vec(),
            mauers: round.mauers.iter().map(mauer).collect(),
            penalties: tally.penalties()[..penalised].to_vec(),
        }
    }
}

impl View {
    pub(super) fn of(game: &Sheepshead, viewer: Viewer) -> View {
        let empty_seat = |total| SeatView {
            cards: 0,
            sits_out: false,
            passed: false,
            role: None,
            tricks: 0,
            total,
        };
        let mut view = View {
            rules: game.rules.clone(),
            viewer,
            number: 0,
            phase: game.phase(),
            turn: None,
            dealer: None,
            seats: game.scores().into_iter().map(empty_seat).collect(),
            picker: None,
            call: None,
            raises: Vec::new(),
            trick: Trick::default(),
            last_trick: None,
            history: Vec::new(),
            summary: None,
            scorecard: game.scorecard.clone(),
            doublers: game.doublers,
            pass_outs: game.pass_outs,
            hand: Vec::new(),
            role: None,
            points: 0,
            blind: CardSet::EMPTY,
            bury: CardSet::EMPTY,
            under: None,
            choices: Vec::new(),
        };
        if let Some(dealt) = &game.dealt {
            view.show_table(dealt);
            if let Viewer::Seat(seat) = viewer {
                view.show_own(&dealt.round, seat);
            }
        }
        view
    }

    fn show_table(&mut self, dealt: &Dealt) {
        let (round, rules) = (&dealt.round, &self.rules);
        if self.phase.is_draft() {
            self.phase = Phase::Burying;
        }
        self.summary = (round.phase == Phase::HandOver).then(|| Summary::of(rules, round));
        self.number = self.scorecard.len() + usize::from(self.summary.is_none());
        self.turn = round.turn();
        self.dealer = Some(dealer_for(round.eldest, rules.options.seats));
        self.picker = round.picker;
        self.call = round.public_call();
        self.history.clone_from(&dealt.history);
        self.raises.extend(dealt.doubled.then_some(Raise::Doubler));
        self.raises.extend(dealt.history.iter().filter_map(|event| event.raise()));
        for (seat, shown) in Seat::all(self.seats.len()).zip(&mut self.seats) {
            shown.cards = round.hand(seat).len();
            shown.sits_out = !round.playing.contains(seat);
            shown.passed = dealt.history.contains(&Event::Passed { seat });
            shown.role = round.public_role(seat);
            shown.tricks = round.tricks[seat.index()].into();
        }
        let plays: Vec<Play> = dealt.history.iter().filter_map(|event| event.play()).collect();
        let (earlier, current) = plays.split_at(plays.len() - usize::from(round.pile.count));
        let ahead = (round.pile.best > 0).then_some(round.pile.winner);
        self.trick = Trick::new(rules, self.call, current, ahead);
        let last = earlier.rchunks(round.playing.len()).next();
        let taker = self.takers().last();
        self.last_trick = last.map(|plays| Trick::new(rules, self.call, plays, taker));
    }

    fn show_own(&mut self, round: &Round, seat: Seat) {
        self.hand = self.rules.sorted(round.hand(seat) - round.under);
        self.role = round.role(seat);
        self.points = round.points.get(seat.index()).copied().unwrap_or(0);
        self.choices = round.choices(&self.rules, seat);
        let picked = round.picker == Some(seat);
        if picked {
            (self.blind, self.bury, self.call) = (round.blind, round.bury, round.call);
            if round.phase.is_draft() {
                self.phase = round.phase;
            }
        }
        if picked || self.taker_of_under() == Some(seat) {
            self.under = round.under.lowest();
        }
    }

    fn takers(&self) -> impl Iterator<Item = Seat> {
        self.history.iter().filter_map(|event| match event {
            Event::TrickWon { seat, .. } => Some(*seat),
            _ => None,
        })
    }

    fn taker_of_under(&self) -> Option<Seat> {
        let at = self.plays().position(|play| play.card.is_none())?;
        self.takers().nth(at / self.rules.options.players())
    }

    /// Every card played in this deal, in order.
    pub fn plays(&self) -> impl Iterator<Item = Play> + Clone {
        self.history.iter().filter_map(|event| event.play())
    }

    /// The finished tricks of this deal, in order.
    pub fn tricks(&self) -> Vec<Trick> {
        let plays: Vec<Play> = self.plays().collect();
        let taken = plays.chunks(self.rules.options.players()).zip(self.takers());
        taken.map(|(plays, seat)| Trick::new(&self.rules, self.call, plays, Some(seat))).collect()
    }

    /// The viewer's seat.
    pub fn seat(&self) -> Option<Seat> {
        if let Viewer::Seat(seat) = self.viewer { Some(seat) } else { None }
    }

    /// Every move open to the viewer. Cards come in the order of the hand, the face-down one last.
    pub fn choices(&self) -> Vec<Move> {
        self.choices.clone()
    }

    pub fn is_trump(&self, card: Card) -> bool {
        self.rules.trump().contains(card)
    }

    /// `hand` as a set.
    pub fn held(&self) -> CardSet {
        self.hand.iter().copied().collect()
    }

    /// The seat to the dealer's left, which is first to pick and leads the first trick.
    pub fn eldest(&self) -> Option<Seat> {
        self.dealer.map(|dealer| Seat((dealer.0 + 1) % self.rules.options.seats as u8))
    }

    /// What `raises` multiply the stake by.
    pub fn multiplier(&self) -> i32 {
        multiplier(self.raises.len())
    }

    /// The partners whom everyone knows: the picker's, or up to two where nobody picks.
    pub fn partners(&self) -> Vec<Seat> {
        let shown = |seat: &Seat| self.seats[seat.index()].role == Some(Role::Partner);
        Seat::all(self.seats.len()).filter(shown).collect()
    }

    /// Whether the viewer has, or had, every card that marks the picker's side, and so knows that
    /// they play alone although the call did not say so.
    pub fn is_secretly_alone(&self) -> bool {
        let own = self.plays().filter(|play| Some(play.seat) == self.seat());
        let dealt = self.held() | self.bury | own.filter_map(|play| play.card).collect();
        let marks = self.call.map_or(CardSet::EMPTY, Call::marks);
        let leads_side = self.picker.is_none_or(|picker| Some(picker) == self.seat());
        leads_side && !marks.is_empty() && (marks - dealt).is_empty()
    }

    /// What came of it, if everybody has passed.
    pub fn all_passed(&self) -> Option<NoPick> {
        self.history.iter().find_map(|event| match event {
            Event::AllPassed { then } => Some(*then),
            _ => None,
        })
    }

    /// Whether the picker has a face-down card still to play, as far as the viewer knows.
    pub fn under_is_down(&self) -> bool {
        matches!(self.call, Some(Call::Under(_)))
            && self.phase != Phase::Under
            && self.plays().all(|play| play.card.is_some())
    }

    /// The picker's view after their own call or under card, exactly as the game would give it.
    ///
    /// A bury is checked too. What follows a bury depends on hidden cards, so its preview only
    /// moves the cards from `hand` to `bury`, and has no choices.
    pub fn after(&self, chosen: Move) -> Result<View, Refusal> {
        match self.turn {
            Some(turn) if Some(turn) != self.seat() => return Err(Refusal::NotYourTurn { turn }),
            _ if self.phase.is_draft() && self.bury.is_empty() => {}
            _ => return Err(Refusal::NotNow { due: self.phase }),
        }
        let hand = self.held() | self.under.into_iter().collect();
        let draft =
            Draft { hand, call: self.call, under: self.under }.after(&self.rules, chosen)?;
        let mut view = View { phase: draft.phase(), call: draft.call, ..self.clone() };
        view.under = draft.under;
        (view.bury, view.choices) = match chosen {
            Move::Bury(cards) => (cards, Vec::new()),
            _ => (CardSet::EMPTY, draft.choices(&self.rules)),
        };
        view.hand.retain(|&card| draft.under != Some(card) && !view.bury.contains(card));
        Ok(view)
    }
}
