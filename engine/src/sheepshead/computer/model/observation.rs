//! What one player in a playout knows: their own cards, and what everyone has seen.

use super::{SheepsheadModel, State};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::seat::Seat;
use crate::sheepshead::tricks::power_in;
use crate::sheepshead::{Call, DECK, MAX_SEATS, Phase, Round, Seats};

/// Which side a player believes another to be on. In a leaster everyone is a defender.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Picker,
    Partner,
    Defender,
    /// This and the next two may hold the partner card, and differ in how their play has looked.
    Unlikely,
    Unknown,
    Likely,
}

pub(super) const SIDES: usize = 6;

pub(crate) struct Observation {
    pub(super) me: Seat,
    pub(super) hand: CardSet,
    /// The cards that others may hold.
    pub(super) out: CardSet,
    pub(super) attacking: bool,
    pub(super) sides: [Side; MAX_SEATS],
    /// The seats that play to this trick after this one.
    pub(super) behind: Seats,
    /// The card points that the own side is known to have, the other side, and the undecided seats.
    pub(super) ours: usize,
    pub(super) theirs: usize,
    pub(super) undecided: usize,
    /// Whether each side is known to have a trick.
    pub(super) we_scored: bool,
    pub(super) they_scored: bool,
    /// The card points face up in the trick.
    pub(super) pot: usize,
    /// The suits that a friend can trump, or an opponent, as far as is known.
    pub(super) friend_trumps: CardSet,
    pub(super) foe_trumps: CardSet,
    /// The other seats that are known friends, and those that may still hold trump.
    pub(super) friends: Seats,
    pub(super) may_trump: Seats,
    /// How many places to the left the picker and a known partner sit.
    pub(super) picker_at: usize,
    pub(super) partner_at: usize,
    /// The best card that lies face up in the trick.
    pub(super) best: Option<Card>,
}

impl Observation {
    /// Whether `seat` is on the player's side, if that is known.
    pub(super) fn is_friend(&self, round: &Round, seat: Seat) -> Option<bool> {
        match self.sides[seat.index()] {
            _ if seat == self.me => Some(true),
            _ if round.call.is_none() => Some(false),
            Side::Picker | Side::Partner => Some(self.attacking),
            Side::Defender => Some(!self.attacking),
            _ => None,
        }
    }
}

impl SheepsheadModel {
    /// Whether `card` would be the best of the trick so far.
    pub(super) fn is_ahead(&self, round: &Round, card: Card) -> bool {
        let pile = &round.pile;
        pile.count == 0 || power_in(&self.rules, card, pile.suit, round.open_call) > pile.best
    }

    pub(super) fn observation(&self, state: &State, me: Seat) -> Observation {
        let round = &state.round;
        let (hand, picked) = (round.hand(me), round.picker == Some(me));
        let mut observation = Observation {
            me,
            hand,
            out: DECK - hand,
            attacking: round.side.contains(me),
            sides: [Side::Defender; MAX_SEATS],
            behind: Seats::NONE,
            ours: 0,
            theirs: 0,
            undecided: 0,
            we_scored: false,
            they_scored: false,
            pot: 0,
            friend_trumps: CardSet::EMPTY,
            foe_trumps: CardSet::EMPTY,
            friends: Seats::NONE,
            may_trump: Seats::NONE,
            picker_at: 0,
            partner_at: 0,
            best: None,
        };
        if round.phase != Phase::Playing {
            return observation;
        }
        let (bury, hidden_under) =
            if picked { (round.bury, CardSet::EMPTY) } else { (CardSet::EMPTY, round.under) };
        observation.out = (observation.out - round.gone - round.pile.cards - bury) | hidden_under;
        observation.pot =
            usize::from(round.pile.points - self.rules.points(round.pile.cards & hidden_under));
        observation.ours = self.rules.points(bury).into();
        let contenders = (round.pile.cards - round.under) & (round.pile.suit | self.rules.trump());
        observation.best = self.rules.ranking.strongest(contenders);
        let marks = round.unseen_marks - hand - bury;
        let open = round.call == Some(Call::FirstTrick) && round.tricks_done == 0;
        let players = round.playing.len();
        let mut seat = me;
        for step in 0..players {
            let at = seat.index();
            let may_hold = !(marks - state.lacks[at]).is_empty() && round.cracker != Some(seat);
            observation.sides[at] = match state.partner_signals[at] {
                _ if round.picker == Some(seat) => Side::Picker,
                _ if round.known.contains(seat) => Side::Partner,
                _ if !may_hold && !open => Side::Defender,
                ..0 => Side::Unlikely,
                0 => Side::Unknown,
                1.. => Side::Likely,
            };
            let mut points = usize::from(round.points[at]);
            if state.took_under == Some(seat) {
                points -= usize::from(self.rules.points(hidden_under));
            }
            let friend = observation.is_friend(round, seat);
            match friend {
                Some(true) => observation.ours += points,
                Some(false) => observation.theirs += points,
                None => observation.undecided += points,
            }
            observation.we_scored |= friend == Some(true) && round.tricks[at] > 0;
            observation.they_scored |= friend == Some(false) && round.tricks[at] > 0;
            match observation.sides[at] {
                Side::Picker => observation.picker_at = step,
                Side::Partner => observation.partner_at = step,
                _ => {}
            }
            if step > 0 && friend == Some(true) {
                observation.friends = observation.friends.with(seat);
            }
            if step > 0 && (state.lacks[at] & self.rules.trump()).is_empty() {
                observation.may_trump = observation.may_trump.with(seat);
            }
            if step > 0 && step + usize::from(round.pile.count) < players {
                observation.behind = observation.behind.with(seat);
                if observation.may_trump.contains(seat) {
                    let trumps = match friend.unwrap_or(!observation.attacking) {
                        true => &mut observation.friend_trumps,
                        false => &mut observation.foe_trumps,
                    };
                    *trumps = *trumps | state.lacks[at];
                }
            }
            seat = round.playing.after(seat);
        }
        observation
    }
}
