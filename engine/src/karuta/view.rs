//! What one viewer knows.

use rand::RngCore;
use serde::{Deserialize, Serialize};

use super::narrator::Narrator;
use super::{Claim, Karuta, Move, Options, Phase, Position, Race, Reading, Side, side};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::seat::{Seat, Viewer};
use crate::time::Time;

/// All that one viewer knows. Only `viewer` and `claims` differ from one viewer to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub options: Options,
    pub viewer: Viewer,
    pub phase: Phase,
    pub frame: u32,
    /// When the phase began.
    pub since: Time,
    /// By seat.
    pub sides: [Side; 2],
    /// The cards that have left the field.
    pub taken: CardSet,
    /// How many cards the narrator has yet to read.
    pub deck: usize,
    /// The cards that the narrator has revealed and not put back.
    pub read: CardSet,
    /// How many reveals there have been, the open one and void ones included.
    pub readings: u32,
    /// Since the last reading that counted, or the last stall that they caused.
    pub voids_in_a_row: u32,
    /// The last reading that closed. It stays until the next one does.
    pub last: Option<Reading>,
    /// The viewer's own claims, while a reading is open and its reveal has reached them.
    pub claims: Option<Vec<Claim>>,
}

impl View {
    pub(super) fn of(game: &Karuta, viewer: Viewer) -> View {
        View {
            options: game.options,
            viewer,
            phase: game.phase,
            frame: game.frame,
            since: game.since,
            sides: game.sides.clone(),
            taken: game.taken,
            deck: game.narrator.deck.len(),
            read: game.narrator.read,
            readings: game.readings,
            voids_in_a_row: game.voids_in_a_row,
            last: game.last.clone(),
            claims: match viewer {
                Viewer::Seat(seat) => game.claims_of(seat).map(<[Claim]>::to_vec),
                Viewer::Public => None,
            },
        }
    }

    /// The viewer's seat, unless the view is public.
    pub fn seat(&self) -> Option<Seat> {
        match self.viewer {
            Viewer::Seat(seat) => Some(seat),
            Viewer::Public => None,
        }
    }

    /// The narrator's card, face up from its reveal until the next countdown.
    pub fn narrator(&self) -> Option<Card> {
        match self.phase {
            Phase::Reading { card } => Some(card),
            Phase::Countdown { .. } => None,
            _ => self.last.as_ref().map(|reading| reading.card),
        }
    }

    /// `None` for a gap.
    pub fn card_at(&self, position: Position) -> Option<Card> {
        self.sides[position.owner().index()].card_at(position)
    }

    /// Where a card lies, unless it is dead.
    pub fn find(&self, card: Card) -> Option<Position> {
        side::find(&self.sides, card)
    }

    /// The moves that the viewer may make now.
    pub fn choices(&self) -> Vec<Move> {
        let of = |seat| choices(self.phase, &self.sides, seat, self.claims.as_deref());
        self.seat().map_or_else(Vec::new, of)
    }

    /// A game with this view, the narrator's deck in a random order, and no claim by anyone else.
    pub(super) fn sample(&self, rng: &mut dyn RngCore) -> Karuta {
        let race = match self.phase {
            Phase::Reading { card } => Some(self.own_race(card)),
            _ => None,
        };
        let field = self.sides.iter().flat_map(Side::cards).map(|(_, it)| it.card).collect();
        Karuta {
            options: self.options,
            phase: self.phase,
            frame: self.frame,
            since: self.since,
            shown: [false; 2],
            sides: self.sides.clone(),
            taken: self.taken,
            narrator: match self.phase {
                Phase::BeforeDeal => Narrator::without_cards(),
                _ => Narrator::sampled(self.deck, field, self.read, rng),
            },
            readings: self.readings,
            voids_in_a_row: self.voids_in_a_row,
            race,
            last: self.last.clone(),
        }
    }

    fn own_race(&self, card: Card) -> Race {
        let mut race = Race::new(self.find(card), self.since);
        if let (Some(seat), Some(claims)) = (self.seat(), &self.claims) {
            race.show(seat, self.since);
            for &claim in claims {
                // The real game accepted these claims, so this can fail only for a made-up view.
                race.enter(seat, claim).ok();
            }
        }
        race
    }
}

/// `claims` are those that the seat has made, if a reading is open to it.
pub(super) fn choices(
    phase: Phase,
    sides: &[Side; 2],
    seat: Seat,
    claims: Option<&[Claim]>,
) -> Vec<Move> {
    let Some(own) = sides.get(seat.index()).filter(|_| phase.is_in_play()) else {
        return Vec::new();
    };
    let mut moves = Vec::new();
    if let Some(claims) = claims.filter(|claims| claims.len() < Race::MAX_CLAIMS) {
        let field = sides.iter().flat_map(Side::cards).map(|(at, _)| at);
        let untried = field.filter(|&at| claims.iter().all(|claim| claim.position != at));
        moves.extend(untried.map(Move::Claim));
    }
    if matches!(phase, Phase::Sending { .. }) && own.owed > 0 {
        moves.extend(own.cards().map(|(at, _)| Move::Send(at)));
    }
    moves.push(Move::Resign);
    moves
}
