//! A position of Bettler or President in one line.

use bettler_engine::climbing::{Climbing, Deal, Move, Refusal, View};
use bettler_engine::{CardSet, Cue, Game, Named, Proof, Rank, Seat, Seed, Time, Typed, Viewer};
use serde_json::{Value, json};

/// Seat 0 has each club, seat 1 each diamond, seat 2 each heart and seat 3 each spade.
pub(crate) const BY_SUIT: &str = "6 7 8 9 10 J Q K A | 6 7 8 9 10 J Q K A | \
                                  6 7 8 9 10 J Q K A | 6 7 8 9 10 J Q K A";

/// Bettler's.
pub(crate) const DECK: CardSet = CardSet::from_rank_up(Rank::Six);

pub(crate) struct Position<const PRESIDENT: bool>(pub(crate) Climbing<PRESIDENT>);
pub(crate) type Table = Position<false>;

pub(crate) fn cards(notation: &str) -> CardSet {
    notation.parse().unwrap()
}

/// Hands are separated by `|`. A bare rank is the first card of it that no earlier hand has.
fn hands(text: &str, deck: CardSet) -> Vec<CardSet> {
    let mut left = deck;
    let mut take = |word: &str| {
        let by_rank = |_| Named::pick(&Typed::new(word).cards(deck).unwrap(), left).unwrap();
        let card = word.parse().unwrap_or_else(by_rank);
        left = left - card;
        card.lowest().unwrap()
    };
    text.split('|').map(|hand| hand.split_whitespace().map(&mut take).collect()).collect()
}

impl<const PRESIDENT: bool> Position<PRESIDENT> {
    pub(crate) fn new(options: Value) -> Self {
        Position(Climbing::<PRESIDENT>::new(&serde_json::from_value(options).unwrap()).unwrap())
    }

    /// A first round with seat 0 to lead, in which all other cards have been played.
    pub(crate) fn holding(text: &str) -> Self {
        Self::with(json!({}), text)
    }

    pub(crate) fn with(mut options: Value, text: &str) -> Self {
        options["seats"] = text.split('|').count().into();
        let dealt = Self::new(options).shuffled(0);
        let mut snapshot = serde_json::to_value(&dealt.0).unwrap();
        let hands = hands(text, dealt.deck());
        let played = hands.iter().fold(dealt.deck(), |rest, &hand| rest - hand);
        snapshot["round"]["hands"] = json!(hands);
        snapshot["round"]["turn"] = json!(0);
        if !played.is_empty() {
            snapshot["history"] =
                json!([{"played": {"seat": 0, "cards": played}}, {"trick-won": {"seat": 0}}]);
        }
        Position(serde_json::from_value(snapshot).unwrap())
    }

    /// The second round at four seats, just dealt. Seat 0 is president and seat 3 beggar.
    pub(crate) fn trading(text: &str) -> Self {
        Self::holding("6 | 7 | 8 | 9").after("6, 7, 8").dealt(text)
    }

    pub(crate) fn dealt(mut self, text: &str) -> Self {
        self.0.deal(&Deal { first: None, hands: hands(text, self.deck()) }, Time(0)).unwrap();
        self
    }

    pub(crate) fn shuffled(mut self, index: usize) -> Self {
        let deal = self.0.shuffle(&mut Proof::new(Seed([1; 32]), Vec::new()).shuffler(index));
        self.0.deal(&deal, Time(0)).unwrap();
        self
    }

    /// Makes typed moves, separated by commas, each for the seat on turn.
    pub(crate) fn after(mut self, moves: &str) -> Self {
        for typed in moves.split(',') {
            self.make(typed).unwrap_or_else(|refusal| panic!("{typed}: {refusal}"));
        }
        self
    }

    pub(crate) fn make(&mut self, typed: &str) -> Result<Cue, Refusal> {
        let chosen = self.read(typed);
        self.0.act(Seat(self.turn()), &chosen, Time(0))
    }

    pub(crate) fn read(&self, typed: &str) -> Move {
        Climbing::<PRESIDENT>::interpret(&self.view(self.turn()), typed).unwrap()
    }

    pub(crate) fn refusal(&self, seat: u8, notation: &str) -> Refusal {
        self.0.clone().act(Seat(seat), &notation.parse().unwrap(), Time(0)).unwrap_err()
    }

    fn deck(&self) -> CardSet {
        self.public().options.rules.deck()
    }

    pub(crate) fn turn(&self) -> u8 {
        self.public().turn.unwrap().0
    }

    pub(crate) fn view(&self, seat: u8) -> View {
        self.0.view(Viewer::Seat(Seat(seat)))
    }

    pub(crate) fn public(&self) -> View {
        self.0.view(Viewer::Public)
    }
}
