//! The baseline player: a point count to pick, a list of cases to lead, and rough odds to follow.
//! It shares no code with `normal`, and the networks never train on or against it.

use super::observation::{Observation, Side};
use super::{SheepsheadModel, State};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::seat::Seat;
use crate::sheepshead::{DECK, Move, NoPick, Partnership, Phase, Round};

pub(super) fn choose(
    model: &SheepsheadModel,
    state: &State,
    observation: &Observation,
    moves: &[Move],
) -> Move {
    let book =
        Textbook { model, state, round: &state.round, observation, trump: model.rules.trump() };
    let face_up = |chosen: &Move| if let Move::Play(card) = *chosen { Some(card) } else { None };
    let legal: CardSet = moves.iter().filter_map(face_up).collect();
    let card = match state.round.phase {
        Phase::Playing if state.round.call.is_none() => book.duck(legal),
        Phase::Playing if state.round.pile.count == 0 => book.lead(legal),
        Phase::Playing => book.follow(legal),
        _ => return moves.iter().copied().max_by_key(|&m| book.merit(m)).unwrap_or(moves[0]),
    };
    card.map_or(moves[0], Move::Play)
}

struct Textbook<'a> {
    model: &'a SheepsheadModel,
    state: &'a State,
    round: &'a Round,
    observation: &'a Observation,
    trump: CardSet,
}

impl Textbook<'_> {
    /// With the usual trump, a queen counts 7, a jack 5, a diamond 4 and a fail ace 1.
    fn count(&self, cards: CardSet) -> i32 {
        let count = |card| match (self.trump.contains(card), self.model.above(card).len()) {
            (true, 0..4) => 7,
            (true, 4..8) => 5,
            (true, _) => 4,
            (false, above) => i32::from(above == 0),
        };
        cards.iter().map(count).sum()
    }

    /// The hand's count as a percentage of an average hand's.
    fn rating(&self) -> i32 {
        let average = self.count(DECK) * self.model.rules.hand_size() as i32;
        self.count(self.observation.hand) * 100 * DECK.len() as i32 / average
    }

    /// The score of a move before the first trick. Passing and declining score 0.
    fn merit(&self, chosen: Move) -> i32 {
        let (rules, hand) = (&self.model.rules, self.observation.hand);
        let to_pick = match (self.round.playing.len(), rules.partnership) {
            (3, _) => 140,
            (4, Partnership::None) => 140,
            (4, _) => 100,
            (5, _) => 137,
            _ => 175,
        };
        let well_placed = self.round.eldest == self.observation.me
            || self.round.is_last_to_pick(self.observation.me);
        let points = |cards| i32::from(rules.points(cards));
        match chosen {
            Move::Pick => self.rating() - to_pick + if well_placed { 7 } else { 0 },
            Move::Blitz | Move::Crack => self.rating() - to_pick - 25,
            Move::Recrack => self.rating() - to_pick - 100,
            Move::Misdeal => 1,
            Move::Alone => self.rating() - 240,
            Move::Call(card) | Move::CallUnder(card) => {
                let held = hand & rules.ranking.suit_of(card);
                -(held.len() as i32) * 3 - points(held) / 5
            }
            Move::Under(card) => -10 * self.count(card.into()) - points(card.into()),
            Move::Bury(cards) => {
                let kept = hand - cards - self.trump;
                let suits = kept.iter().filter(|&c| (self.model.above(c) & kept).is_empty());
                points(cards) - 5 * self.count(cards) - 7 * suits.count() as i32
            }
            _ => 0,
        }
    }

    /// How many unseen cards of its suit beat `card`.
    fn beaters(&self, card: Card) -> usize {
        (self.model.above(card) & self.observation.out).len()
    }

    fn power(&self, card: Card) -> usize {
        self.model.rules.ranking.power(card).into()
    }

    /// The cost of giving up a card, not counting its points.
    fn value(&self, card: Card) -> i32 {
        let length = (self.observation.hand & self.model.rules.ranking.suit_of(card)).len();
        match (self.trump.contains(card), self.beaters(card)) {
            (true, beaters) => 3 + [16, 11, 8, 5, 3, 2, 1, 0][beaters.min(7)],
            (false, 0) => 2,
            (false, _) => -i32::from(length == 1),
        }
    }

    /// The card to part with, where each point on it counts `sign` times.
    fn part_with(&self, cards: CardSet, sign: i32) -> Option<Card> {
        let gain = |card| sign * self.model.points(card) as i32 - self.value(card);
        cards.iter().max_by_key(|&card| (gain(card), usize::MAX - self.power(card)))
    }

    fn lead(&self, legal: CardSet) -> Option<Card> {
        let (trump, fail) = (legal & self.trump, legal - self.trump);
        let called =
            if self.round.open_call.is_some() { self.round.called_suit } else { CardSet::EMPTY };
        let top = self.model.rules.ranking.strongest(trump);
        let drawn = (self.observation.out & self.trump).is_empty();
        if let Some(top) = top.filter(|_| self.observation.attacking && !drawn) {
            let strong = self.beaters(top) == 0;
            let plain =
                trump.iter().min_by_key(|&c| (self.model.point_level(c) > 3, self.power(c)));
            return if strong { Some(top) } else { plain };
        }
        if !self.observation.attacking && !(fail & called).is_empty() {
            return self.part_with(fail & called, 1);
        }
        let fresh = |card: Card| {
            let suit = self.model.rules.ranking.suit_of(card);
            drawn || (suit & (self.round.gone | self.observation.foe_trumps)).is_empty()
        };
        let master = (fail - called).iter().filter(|&c| self.beaters(c) == 0 && fresh(c));
        let master = master.max_by_key(|&card| self.model.points(card));
        master.or_else(|| self.part_with(fail - called, -1)).or_else(|| self.part_with(legal, -1))
    }

    fn is_friend(&self, seat: Seat) -> bool {
        let likely = self.observation.sides[seat.index()] == Side::Likely;
        self.observation.is_friend(self.round, seat).unwrap_or(likely == self.observation.attacking)
    }

    /// A rough percentage for `best` being beaten by a friend, or an opponent, who is still to
    /// play.
    fn threat(&self, best: Card, friends: bool) -> i32 {
        let (round, out) = (self.round, self.observation.out);
        let (suit, higher) = (round.pile.suit, self.model.above(best) & out);
        let called = round.open_call.filter(|&card| suit.contains(card));
        let mut safe = 100;
        for seat in self.observation.behind.iter().filter(|&seat| self.is_friend(seat) == friends) {
            let (may_hold, picked) =
                (out - self.state.lacks[seat.index()], round.picker == Some(seat));
            let each = (100 * round.hand(seat).len() / may_hold.len().max(1)).min(100) as i32;
            let lacks = |cards: CardSet| {
                let bias = match (picked, (cards & self.trump).is_empty()) {
                    (true, false) => 170,
                    (true, true) => 45,
                    (false, _) => 100,
                };
                let miss = (100 - each * bias / 100).max(0);
                (cards & may_hold).iter().fold(100, |chance, _| chance * miss / 100)
            };
            let void = if called.is_some() && picked { 0 } else { lacks(suit) };
            let beats = match (suit.contains(best), suit == self.trump) {
                (true, true) => 100 - lacks(higher),
                (true, false) => {
                    (100 - lacks(higher) + void * (100 - lacks(self.trump)) / 100).min(100)
                }
                (false, _) => void * (100 - lacks(higher)) / 100,
            };
            safe = safe * (100 - beats) / 100;
        }
        100 - safe
    }

    fn follow(&self, legal: CardSet) -> Option<Card> {
        let (round, pile) = (self.round, &self.round.pile);
        let face_up = (pile.cards - round.under) & (pile.suit | self.trump);
        // The percentage of tricks that its side takes if this is the best card so far.
        let outlook = |best: Card, ours: bool| {
            let (harm, help) = (self.threat(best, false), self.threat(best, true));
            let rescue = help * 90 / 100;
            if ours { 100 - harm * (100 - rescue / 2) / 100 } else { rescue }
        };
        let best = self.model.rules.ranking.strongest(face_up);
        let as_it_lies = best.map_or(50, |best| outlook(best, self.is_friend(pile.winner)));
        let to_come = 4 * self.observation.behind.len();
        let gain = |card: Card| {
            let chance =
                if self.model.is_ahead(round, card) { outlook(card, true) } else { as_it_lies };
            let pot = (self.observation.pot + self.model.points(card) + to_come) as i32;
            (2 * chance - 100) * pot - 120 * self.value(card)
        };
        legal.iter().max_by_key(|&card| (gain(card), usize::MAX - self.power(card)))
    }

    /// In a leaster or a moster: the highest card that stays under, or else the lowest.
    fn duck(&self, legal: CardSet) -> Option<Card> {
        let (rules, tricks) = (&self.model.rules, self.round.tricks[self.observation.me.index()]);
        let needs_trick =
            rules.options.no_pick == NoPick::Leaster && tricks < rules.scoring().leaster_tricks;
        let (under, over): (Vec<Card>, Vec<Card>) =
            legal.iter().partition(|&card| !self.model.is_ahead(self.round, card));
        let cheap = self.round.pile.count > 0
            && self.observation.pot + 4 * self.observation.behind.len() <= 12;
        let grab = over.iter().copied().filter(|&card| self.model.point_level(card) < 4);
        let grab = grab.max_by_key(|&card| self.power(card)).filter(|_| needs_trick && cheap);
        let spare = |card| if needs_trick { 32 - self.power(card) } else { self.power(card) };
        grab.or_else(|| under.into_iter().max_by_key(|&card| self.model.points(card) + spare(card)))
            .or_else(|| {
                over.into_iter().min_by_key(|&card| self.model.points(card) + self.power(card))
            })
    }
}
