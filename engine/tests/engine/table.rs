//! A position of Bettler in one line.

use bettler_engine::bettler::{Bettler, DECK, Deal, Move, Refusal, View};
use bettler_engine::{CardSet, Cue, Game, Named, Proof, Seat, Seed, Time, Typed, Viewer};
use serde_json::{Value, json};

/// Seat 0 has each club, seat 1 each diamond, seat 2 each heart and seat 3 each spade.
pub(crate) const BY_SUIT: &str = "6 7 8 9 10 J Q K A | 6 7 8 9 10 J Q K A | \
                                  6 7 8 9 10 J Q K A | 6 7 8 9 10 J Q K A";

pub(crate) struct Table(pub(crate) Bettler);

pub(crate) fn cards(notation: &str) -> CardSet {
    notation.parse().unwrap()
}

/// Hands are separated by `|`. A bare rank is the first card of it that no earlier hand has.
fn hands(text: &str) -> Vec<CardSet> {
    let mut left = DECK;
    let mut take = |word: &str| {
        let card = Named::pick(&Typed::new(word).cards(DECK).unwrap(), left).unwrap();
        left = left - card;
        card.lowest().unwrap()
    };
    text.split('|').map(|hand| hand.split_whitespace().map(&mut take).collect()).collect()
}

impl Table {
    pub(crate) fn new(options: Value) -> Table {
        Table(Bettler::new(&serde_json::from_value(options).unwrap()).unwrap())
    }

    /// A first round with seat 0 to lead, in which all other cards have been played.
    pub(crate) fn holding(text: &str) -> Table {
        Table::with(json!({}), text)
    }

    pub(crate) fn with(mut options: Value, text: &str) -> Table {
        let mut hands = hands(text);
        options["seats"] = hands.len().into();
        let mut snapshot = serde_json::to_value(Table::new(options).shuffled(0).0).unwrap();
        let played = hands.iter().fold(DECK, |rest, &hand| rest - hand);
        hands.resize(4, CardSet::EMPTY);
        snapshot["round"]["hands"] = json!(hands);
        snapshot["round"]["turn"] = json!(0);
        if !played.is_empty() {
            snapshot["history"] =
                json!([{"played": {"seat": 0, "cards": played}}, {"trick-won": {"seat": 0}}]);
        }
        Table(serde_json::from_value(snapshot).unwrap())
    }

    /// The second round at four seats, just dealt. Seat 0 is president and seat 3 beggar.
    pub(crate) fn trading(text: &str) -> Table {
        Table::holding("6 | 7 | 8 | 9").after("6, 7, 8").dealt(text)
    }

    pub(crate) fn dealt(mut self, text: &str) -> Table {
        self.0.deal(&Deal { first: None, hands: hands(text) }, Time(0)).unwrap();
        self
    }

    pub(crate) fn shuffled(mut self, index: usize) -> Table {
        let deal = self.0.shuffle(&mut Proof::new(Seed([1; 32]), Vec::new()).shuffler(index));
        self.0.deal(&deal, Time(0)).unwrap();
        self
    }

    /// Makes typed moves, separated by commas, each for the seat on turn.
    pub(crate) fn after(mut self, moves: &str) -> Table {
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
        Bettler::interpret(&self.view(self.turn()), typed).unwrap()
    }

    pub(crate) fn refusal(&self, seat: u8, notation: &str) -> Refusal {
        self.0.clone().act(Seat(seat), &notation.parse().unwrap(), Time(0)).unwrap_err()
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
