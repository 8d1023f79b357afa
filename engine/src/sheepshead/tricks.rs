//! Which cards may be played, and who takes the trick.

use super::ranking::CALLED_TEN;
use super::{Call, Led, Move, Phase, PlayRule, Refusal, Round, Rules};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::game::Cue;
use crate::seat::Seat;

/// The trick in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pile {
    pub(super) cards: CardSet,
    /// The card led, and all the cards of its suit. Both are empty before the lead.
    pub(super) lead: CardSet,
    pub(super) suit: CardSet,
    /// The power of the best card so far, and who played it.
    pub(super) best: u8,
    pub(super) winner: Seat,
    pub(super) points: u16,
    pub(super) count: u8,
}

impl Pile {
    pub(super) const EMPTY: Pile = Pile {
        cards: CardSet::EMPTY,
        lead: CardSet::EMPTY,
        suit: CardSet::EMPTY,
        best: 0,
        winner: Seat(0),
        points: 0,
        count: 0,
    };
}

/// What a card is worth in a trick of `suit`: nothing unless it follows or is trump.
pub(super) fn power_in(rules: &Rules, card: Card, suit: CardSet, open_call: Option<Card>) -> u8 {
    if open_call == Some(card) && suit.contains(card) {
        CALLED_TEN
    } else if (suit | rules.ranking.trump).contains(card) {
        rules.ranking.power(card)
    } else {
        0
    }
}

impl Round {
    /// `cards` as the other players see them. The face-down card stands for the called suit, so it
    /// is included exactly when `cards` holds that whole suit.
    pub(super) fn as_seen(&self, cards: CardSet) -> CardSet {
        if (self.called_suit - cards).is_empty() { cards | self.under } else { cards - self.under }
    }

    /// The cards that the seat on turn may play. The face-down card is listed as the card that it
    /// really is.
    pub fn legal(&self, rules: &Rules) -> CardSet {
        let allowed = self.keeping_the_call(rules, self.following());
        rules.house.clauses.iter().fold(allowed, |cards, clause| clause.narrow(rules, self, cards))
    }

    fn following(&self) -> CardSet {
        let hand = self.hands[self.turn.index()];
        let of_suit = hand & self.as_seen(self.pile.suit);
        if of_suit.is_empty() { hand } else { of_suit }
    }

    /// Those of `cards` that may be played while the called suit has not been led.
    fn keeping_the_call(&self, rules: &Rules, cards: CardSet) -> CardSet {
        let (Some(called), Some(call)) = (self.open_call, self.call) else { return cards };
        let hand = self.hands[self.turn.index()];
        let bound = if self.picker == Some(self.turn) {
            call.tied(rules, hand) | (hand & self.under)
        } else {
            hand & called.into()
        };
        // With two hold cards, either may go and the other is then the one to keep.
        if bound.len() != 1 || hand == bound {
            cards
        } else if self.pile.count == 0 {
            (cards - self.called_suit) | bound
        } else if self.pile.suit == self.called_suit {
            bound
        } else {
            cards - bound
        }
    }

    /// Those of `cards` that would be the best of the trick so far.
    pub(super) fn higher(&self, rules: &Rules, cards: CardSet) -> CardSet {
        let wins = |&card: &Card| {
            self.pile.count == 0
                || power_in(rules, card, self.pile.suit, self.open_call) > self.pile.best
        };
        (cards - self.under).iter().filter(wins).collect()
    }

    /// The moves that play `cards`, in the order of a hand, with the under card last.
    pub(super) fn plays(&self, rules: &Rules, cards: CardSet) -> Vec<Move> {
        let face_up = rules.sorted(cards - self.under).into_iter().map(Move::Play);
        face_up.chain((cards & self.under).lowest().map(|_| Move::PlayUnder)).collect()
    }

    /// The suit of the trick in play.
    pub(super) fn led(&self, rules: &Rules) -> Option<Led> {
        self.pile.suit.lowest().map(|card| rules.ranking.led_by(card))
    }

    /// Checks a card of the seat on turn; `None` is the face-down one.
    pub(super) fn check_play(&self, rules: &Rules, named: Option<Card>) -> Result<(), Refusal> {
        let hand = self.hand(self.turn);
        let card = match named {
            None => (hand & self.under).lowest().ok_or(Refusal::NoUnderCard)?,
            Some(card) if !hand.contains(card) => {
                return Err(Refusal::NotHeld { cards: card.into() });
            }
            Some(card) if self.under.contains(card) => return Err(Refusal::FaceDown { card }),
            Some(card) => card,
        };
        self.broken_rule(rules, card).map_or(Ok(()), |rule| {
            Err(Refusal::Play { rule, legal: self.plays(rules, self.legal(rules)) })
        })
    }

    /// Goes through the steps of [`legal`](Round::legal) to find the one that rules out `card`.
    fn broken_rule(&self, rules: &Rules, card: Card) -> Option<PlayRule> {
        if !self.following().contains(card) {
            return self.led(rules).map(PlayRule::Follow);
        }
        let mut allowed = self.keeping_the_call(rules, self.following());
        if !allowed.contains(card) {
            let in_called_suit = self.pile.count == 0 || self.pile.suit == self.called_suit;
            return self.open_call.map(match (self.picker == Some(self.turn), in_called_suit) {
                (true, true) => PlayRule::PlayAce,
                (true, false) => PlayRule::KeepTied,
                (false, true) => PlayRule::PlayCalled,
                (false, false) => PlayRule::KeepCalled,
            });
        }
        rules.house.clauses.iter().find_map(|clause| {
            allowed = clause.narrow(rules, self, allowed);
            (!allowed.contains(card))
                .then(|| PlayRule::House { number: clause.number, text: clause.text.clone() })
        })
    }

    /// Plays a card for the seat on turn. It should be [`legal`](Round::legal), and is not checked.
    pub fn play(&mut self, rules: &Rules, card: Card) -> Cue {
        let seat = self.turn;
        let face_down = self.under.contains(card);
        self.hands[seat.index()].remove(card);
        self.played[seat.index()].insert(card);
        self.show(seat, card.into());
        if self.pile.count == 0 {
            self.pile.lead = card.into();
            self.pile.suit = if face_down { self.called_suit } else { rules.ranking.suit_of(card) };
        }
        let power = power_in(rules, card, self.pile.suit, self.open_call);
        if power > self.pile.best && !face_down {
            (self.pile.best, self.pile.winner) = (power, seat);
        }
        self.pile.cards.insert(card);
        self.pile.points += rules.ranking.points(card);
        self.pile.count += 1;
        if usize::from(self.pile.count) < self.playing.len() {
            self.turn = self.playing.after(seat);
            return Cue::Continue;
        }
        self.gather(rules)
    }

    fn gather(&mut self, rules: &Rules) -> Cue {
        let pile = std::mem::replace(&mut self.pile, Pile::EMPTY);
        let taker = pile.winner;
        self.tricks[taker.index()] += 1;
        self.points[taker.index()] += pile.points;
        self.gone = self.gone | pile.cards;
        self.turn = taker;
        if pile.suit == self.called_suit {
            self.open_call = None;
        }
        if self.tricks_done == 0 && self.call == Some(Call::FirstTrick) {
            self.side = self.side.with(taker);
            self.known = self.side;
        }
        self.tricks_done += 1;
        if !self.hands[taker.index()].is_empty() {
            return Cue::TrickOver;
        }
        if self.picker.is_none() {
            self.points[taker.index()] += rules.points(self.blind);
        }
        self.phase = Phase::HandOver;
        Cue::DealOver
    }
}
