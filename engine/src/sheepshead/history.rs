//! What everyone has seen of a deal.

use serde::{Deserialize, Serialize};

use super::{Call, Led, Move, NoPick, Partnership, Phase, Round, Rules};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::seat::Seat;

/// Something that everyone saw happen. A decline is never among these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    /// `cards` is the hand that was shown.
    Misdeal {
        seat: Seat,
        cards: CardSet,
    },
    Passed {
        seat: Seat,
    },
    /// `then` is never `Forced`.
    AllPassed {
        then: NoPick,
    },
    /// `forced` if the seat was not allowed to pass.
    Picked {
        seat: Seat,
        forced: bool,
    },
    Buried {
        seat: Seat,
    },
    /// Follows the bury at a table with partners, and opens a hand in which nobody picks.
    Called {
        call: Call,
    },
    /// One for each pair shown.
    Blitzed {
        seat: Seat,
        cards: CardSet,
    },
    Cracked {
        seat: Seat,
    },
    /// By the picker, or by the partner around the corner.
    Recracked {
        seat: Seat,
    },
    /// `card` is `None` for the face-down card.
    Played {
        seat: Seat,
        card: Option<Card>,
    },
    /// `points` leave out a face-down card and the blind.
    TrickWon {
        seat: Seat,
        points: u16,
    },
    /// What just happened has shown this seat to be a partner.
    PartnerShown {
        seat: Seat,
    },
    /// What just happened has shown that this seat has no partner after all.
    AloneShown {
        seat: Seat,
    },
}

/// Something that doubled the stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Raise {
    /// An earlier deal was passed out.
    Doubler,
    Blitz {
        seat: Seat,
        cards: CardSet,
    },
    Crack {
        seat: Seat,
    },
    Recrack {
        seat: Seat,
    },
}

/// One card of a trick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Play {
    pub seat: Seat,
    /// `None` for the face-down card.
    pub card: Option<Card>,
}

/// A trick, finished or not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trick {
    /// From the lead on.
    pub plays: Vec<Play>,
    pub led: Option<Led>,
    /// Who has taken it or is ahead. Nobody is before the lead, or on a face-down lead.
    pub winner: Option<Seat>,
    /// The card points that everyone can see.
    pub points: u16,
}

impl Event {
    pub(super) fn play(self) -> Option<Play> {
        if let Event::Played { seat, card } = self { Some(Play { seat, card }) } else { None }
    }

    pub(super) fn raise(self) -> Option<Raise> {
        match self {
            Event::Blitzed { seat, cards } => Some(Raise::Blitz { seat, cards }),
            Event::Cracked { seat } => Some(Raise::Crack { seat }),
            Event::Recracked { seat } => Some(Raise::Recrack { seat }),
            _ => None,
        }
    }
}

impl Trick {
    pub(super) fn new(
        rules: &Rules,
        call: Option<Call>,
        plays: &[Play],
        winner: Option<Seat>,
    ) -> Trick {
        let lead = plays.first().and_then(|lead| lead.card.or_else(|| call?.binding()));
        Trick {
            plays: plays.to_vec(),
            led: lead.map(|card| rules.ranking.led_by(card)),
            winner,
            points: rules.points(plays.iter().filter_map(|play| play.card).collect()),
        }
    }
}

/// Adds what everyone saw when a move turned `before` into `after`.
pub(super) fn push_events(
    history: &mut Vec<Event>,
    rules: &Rules,
    (before, after): (&Round, &Round),
    seat: Seat,
    chosen: Move,
) {
    match chosen {
        Move::Misdeal => history.push(Event::Misdeal { seat, cards: before.hand(seat) }),
        Move::Pass => {
            history.push(Event::Passed { seat });
            if after.phase != Phase::Picking {
                history.push(Event::AllPassed { then: rules.options.no_pick });
            }
        }
        Move::Pick => history.push(Event::Picked { seat, forced: before.is_stuck(rules, seat) }),
        Move::Bury(_) => history.push(Event::Buried { seat }),
        Move::Blitz => {
            history.extend(before.blitzes(rules, seat).map(|cards| Event::Blitzed { seat, cards }));
        }
        Move::Crack => history.push(Event::Cracked { seat }),
        Move::Recrack => history.push(Event::Recracked { seat }),
        Move::Play(card) => history.push(Event::Played { seat, card: Some(card) }),
        Move::PlayUnder => history.push(Event::Played { seat, card: None }),
        _ => {}
    }
    if after.tricks_done > before.tricks_done {
        let points = rules.points(after.gone - before.gone - after.under);
        history.push(Event::TrickWon { seat: after.turn, points });
    }
    if before.public_call().is_none() {
        let call = after.public_call().filter(|_| rules.partnership != Partnership::None);
        return history.extend(call.map(|call| Event::Called { call }));
    }
    history.extend((after.known - before.known).iter().map(|seat| Event::PartnerShown { seat }));
    if after.sides_are_public() && !before.sides_are_public() && after.side.len() == 1 {
        history.extend(after.side.iter().map(|seat| Event::AloneShown { seat }));
    }
}
