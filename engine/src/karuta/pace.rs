//! The phases of a game, and how deliveries and time move it from one to the next.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Chooser, Karuta, Race, SEATS, Verdict, Void, side};
use crate::card::Card;
use crate::game::Cue;
use crate::seat::Seat;
use crate::time::Time;

const STUDY: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_secs(2);
const SENDING: Duration = Duration::from_secs(15);
/// How long a game waits for a frame to be shown before it stalls. A reveal has [`Race::DELIVERY`]
/// instead.
const SHOW_TIMEOUT: Duration = Duration::from_secs(60);
const VOIDS_TO_STALL: u32 = 3;

/// Where a game stands. The frame number rises each time a phase is entered, and at no other time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    BeforeDeal,
    /// The players memorise the field. `ends` is set once both have been shown it.
    Study {
        ends: Option<Time>,
    },
    /// The wait before a reveal. It does not wait for [`Tick::Shown`](crate::Tick::Shown).
    Countdown {
        ends: Time,
    },
    /// A card is revealed. The deadline is not public, since it would tell whether the card is
    /// dead.
    Reading {
        card: Card,
    },
    /// A short wait before sending opens, so that a late claim is not taken for a send. It does not
    /// wait for [`Tick::Shown`](crate::Tick::Shown).
    Pause {
        ends: Time,
    },
    /// Owed cards are sent. `ends` holds each seat's deadline, after which the game chooses its
    /// cards. It is set once a seat that owes cards has been shown this frame.
    Sending {
        ends: [Option<Time>; 2],
    },
    /// Between readings, with all cards sent. The countdown starts once both seats have been shown
    /// the field.
    Between,
    /// Nobody seems to be playing. Only [`Tick::Cut`](crate::Tick::Cut) restarts the game.
    Stalled,
    Over {
        winner: Seat,
        resigned: bool,
    },
}

impl Phase {
    /// Whether the cards are dealt and nobody has won.
    pub const fn is_in_play(self) -> bool {
        !matches!(self, Phase::BeforeDeal | Phase::Over { .. })
    }

    /// Whether the countdown to a reveal follows by itself once both seats have seen this frame.
    pub const fn precedes_countdown(self) -> bool {
        matches!(self, Phase::Study { .. } | Phase::Between)
    }
}

impl Karuta {
    /// Starts a phase, as a new frame.
    pub(super) fn enter(&mut self, phase: Phase, now: Time) -> Cue {
        self.phase = phase;
        self.frame += 1;
        self.since = now;
        self.shown = [false; 2];
        self.race = None;
        match phase {
            Phase::Stalled => Cue::Stalled,
            Phase::Over { .. } => Cue::DealOver,
            _ => Cue::Continue,
        }
    }

    pub(super) fn next_deadline(&self) -> Option<Time> {
        let or_timeout = |ends: Option<Time>| ends.unwrap_or(self.since + SHOW_TIMEOUT);
        match self.phase {
            Phase::BeforeDeal | Phase::Stalled | Phase::Over { .. } => None,
            Phase::Study { ends } => Some(or_timeout(ends)),
            Phase::Countdown { ends } | Phase::Pause { ends } => Some(ends),
            Phase::Reading { .. } => self.race.as_ref().map(Race::closes),
            Phase::Sending { ends } => self.senders().map(|s| or_timeout(ends[s.index()])).min(),
            Phase::Between => Some(or_timeout(None)),
        }
    }

    pub(super) fn show(&mut self, seat: Seat, now: Time) -> Cue {
        match (&mut self.phase, &mut self.race) {
            _ if !SEATS.contains(&seat) => {}
            (Phase::Reading { .. }, Some(race)) => race.show(seat, now),
            (Phase::Sending { ends }, _) if self.sides[seat.index()].owed > 0 => {
                ends[seat.index()].get_or_insert(now + SENDING);
            }
            (Phase::Study { ends: ends @ None }, _) => {
                self.shown[seat.index()] = true;
                *ends = (self.shown == [true; 2]).then_some(now + STUDY);
            }
            (Phase::Between, _) => {
                self.shown[seat.index()] = true;
                if self.shown == [true; 2] {
                    return self.count_down(now);
                }
            }
            _ => {}
        }
        Cue::Continue
    }

    pub(super) fn wake(&mut self, now: Time) -> Cue {
        if self.next_deadline().is_none_or(|deadline| now < deadline) {
            return Cue::Continue;
        }
        match self.phase {
            Phase::Study { ends: Some(_) } => self.count_down(now),
            Phase::Countdown { .. } => self.reveal(now),
            Phase::Reading { card } => self.close(card, Race::verdict, now),
            Phase::Pause { .. } => self.open_sending(now),
            Phase::Sending { ends } => {
                let is_late = |seat: &Seat| ends[seat.index()].is_some_and(|ends| ends <= now);
                let late: Vec<Seat> = self.senders().filter(is_late).collect();
                if late.is_empty() {
                    return self.enter(Phase::Stalled, now);
                }
                for seat in late {
                    self.send_for(seat, Chooser::Clock);
                }
                self.go_on_once_sent(now)
            }
            _ => self.enter(Phase::Stalled, now),
        }
    }

    pub(super) fn cut(&mut self, now: Time) -> Cue {
        match self.phase {
            Phase::BeforeDeal | Phase::Over { .. } => Cue::Continue,
            Phase::Reading { card } => self.close(card, |_| Verdict::Void(Void::Cut), now),
            Phase::Pause { .. } => self.enter(Phase::Pause { ends: now + PAUSE }, now),
            Phase::Study { .. } => self.enter(Phase::Study { ends: None }, now),
            Phase::Stalled if self.readings == 0 => self.enter(Phase::Study { ends: None }, now),
            _ if self.senders().next().is_some() => self.open_sending(now),
            // The players may not have the current field, and the host must reserve a send for the
            // reveal again.
            _ => self.enter(Phase::Between, now),
        }
    }

    /// Ends the game or heads for the next reading, unless a card is still owed.
    pub(super) fn go_on_once_sent(&mut self, now: Time) -> Cue {
        if self.senders().next().is_some() {
            return Cue::Continue;
        }
        // A reading takes one card at most, so both sides cannot be empty.
        match self.sides.iter().find(|side| side.left() == 0) {
            Some(side) => self.enter(Phase::Over { winner: side.owner, resigned: false }, now),
            None => self.enter(Phase::Between, now),
        }
    }

    fn senders(&self) -> impl Iterator<Item = Seat> {
        self.sides.iter().filter(|side| side.owed > 0).map(|side| side.owner)
    }

    fn count_down(&mut self, now: Time) -> Cue {
        let ends = now + Duration::from_secs(self.options.countdown_seconds.into());
        self.enter(Phase::Countdown { ends }, now)
    }

    fn open_sending(&mut self, now: Time) -> Cue {
        self.enter(Phase::Sending { ends: [None; 2] }, now)
    }

    fn reveal(&mut self, now: Time) -> Cue {
        let card = self.narrator.reveal().expect("the deck holds every card of the field");
        self.readings += 1;
        let cue = self.enter(Phase::Reading { card }, now);
        self.race = Some(Race::new(side::find(&self.sides, card), now));
        cue
    }

    fn close(&mut self, card: Card, judge: fn(&Race) -> Verdict, now: Time) -> Cue {
        if let Some(race) = self.race.take() {
            self.settle(card, &race, judge(&race));
        }
        if self.voids_in_a_row >= VOIDS_TO_STALL {
            self.voids_in_a_row = 0;
            self.enter(Phase::Stalled, now)
        } else if self.senders().next().is_some() {
            self.enter(Phase::Pause { ends: now + PAUSE }, now)
        } else {
            self.go_on_once_sent(now)
        }
    }
}
