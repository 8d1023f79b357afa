//! A position of Sheepshead in a line or two.

use bettler_engine::sheepshead::{DECK, Deal, Move, Refusal, Sheepshead, Summary, View};
use bettler_engine::{
    Card, CardSet, Game, Proof, RuleSet, RuleSetError, Seat, Seed, Settings, Time, Viewer,
};
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

/// Seat 2 has a hand to pick on. Seat 4 has the ace of spades, and seat 1 the jack of diamonds.
pub(crate) const PLAIN: &str = "10C KS JH 9D 9C 10H | JC AH 9H JD 10S 7D | AC 8D JS QS QH 9S | \
                                8H KH 7S 7H 7C 10D | AD QD 8C AS 8S KD / KC QC";
/// With the blind, seat 1 has no fail card but the ace of spades.
pub(crate) const UNDER: &str = "10S JS 9C 8S 8C 10C | 8D JH JD AD KD 10D | QC 7C AC QD KH 9D | \
                                KS 10H 7D KC 7S QH | AH 9H 9S 7H QS 8H / AS JC";
/// With the blind, seat 0 has every fail ace.
pub(crate) const TEN: &str = "QD 8D AS JC 9D AC | QC 10H 8S KH JH 9H | 9C 8C KS QS 10S 7D | \
                              8H QH JD 7S 10D 7C | AD JS KD 10C 9S KC / 7H AH";
/// In [`PLAIN`], all that comes before the windows and the first lead.
pub(crate) const SPADES_CALLED: &str = "pass, pass, pick, call AS, bury AC KC";

#[derive(Clone)]
pub(crate) struct Table(pub(crate) Sheepshead);

pub(crate) fn card(notation: &str) -> Card {
    notation.parse().unwrap()
}

pub(crate) fn cards(notation: &str) -> CardSet {
    notation.split_whitespace().map(card).collect()
}

pub(crate) fn settings(options: Value) -> Settings {
    serde_json::from_value(options).unwrap()
}

pub(crate) fn read_set(text: &str) -> Result<RuleSet, RuleSetError> {
    (Sheepshead::HOUSE_RULES.unwrap().read)(text)
}

pub(crate) fn built_in_sets() -> Vec<RuleSet> {
    Sheepshead::HOUSE_RULES.unwrap().built_in.iter().map(|text| read_set(text).unwrap()).collect()
}

impl Table {
    pub(crate) fn built_in(name: &str) -> Table {
        let set = built_in_sets().into_iter().find(|set| set.name == name).unwrap();
        Table(Sheepshead::new(&set.settings).unwrap())
    }

    pub(crate) fn new(options: Value) -> Table {
        Table(Sheepshead::new(&settings(options)).unwrap())
    }

    /// Deals with seat 0 as eldest. Hands are separated by `|`, and the blind follows a `/`. What
    /// is left unsaid is filled from the rest of the deck, low cards first.
    pub(crate) fn dealt(mut self, text: &str) -> Table {
        let (hands, blind) = text.split_once('/').unwrap_or((text, ""));
        let mut hands: Vec<CardSet> = hands.split('|').map(cards).collect();
        hands.resize(self.0.seats(), CardSet::EMPTY);
        let mut rest = hands.iter().fold(DECK - cards(blind), |rest, &hand| rest - hand);
        for hand in &mut hands {
            *hand = *hand | rest.take(self.0.rules().hand_size() - hand.len());
            rest = rest - *hand;
        }
        let deal = Deal { first: Some(Seat(0)), hands, blind: cards(blind) | rest };
        self.0.deal(&deal, Time(0)).unwrap();
        self
    }

    pub(crate) fn shuffle(&self, index: usize) -> Deal {
        self.0.shuffle(&mut Proof::new(Seed([1; 32]), Vec::new()).shuffler(index))
    }

    pub(crate) fn shuffled(mut self, index: usize) -> Table {
        self.0.deal(&self.shuffle(index), Time(0)).unwrap();
        self
    }

    /// Makes typed moves, separated by commas, each for the next seat that is asked.
    #[track_caller]
    pub(crate) fn after(mut self, moves: &str) -> Table {
        for typed in moves.split(',') {
            let seat = self.asked().expect("somebody is asked");
            let chosen = Sheepshead::interpret(&self.view(seat.0), typed).unwrap();
            assert_eq!(self.0.act(seat, &chosen, Time(0)).err(), None, "{typed}");
        }
        self
    }

    /// Plays cards that are separated by spaces.
    #[track_caller]
    pub(crate) fn played(self, cards: &str) -> Table {
        self.after(&cards.split_whitespace().collect::<Vec<_>>().join(","))
    }

    /// Makes one of the next seat's choices, or returns `None` if the deal is over.
    pub(crate) fn move_at_random(&mut self, rng: &mut ChaCha8Rng) -> Option<(Seat, Move)> {
        let seat = self.asked()?;
        let chosen = *self.0.choices(seat).choose(rng).unwrap();
        self.0.act(seat, &chosen, Time(0)).unwrap();
        Some((seat, chosen))
    }

    /// Ends the deal with each seat's first choice.
    pub(crate) fn played_out(mut self) -> Table {
        while let Some(seat) = self.asked() {
            self.0.act(seat, &self.0.choices(seat)[0], Time(0)).unwrap();
        }
        self
    }

    /// The seat on turn, or the first that a window asks.
    pub(crate) fn asked(&self) -> Option<Seat> {
        self.0.round()?.turn().or(self.0.window_order().first().copied())
    }

    /// The choices of the next seat that is asked, in the order offered and without `play`.
    pub(crate) fn open(&self) -> String {
        let choices = self.0.choices(self.asked().unwrap());
        choices.iter().map(Move::to_string).collect::<Vec<_>>().join(", ").replace("play ", "")
    }

    #[track_caller]
    pub(crate) fn refusal(&self, notation: &str) -> Refusal {
        self.0.clone().act(self.asked().unwrap(), &notation.parse().unwrap(), Time(0)).unwrap_err()
    }

    pub(crate) fn view(&self, seat: u8) -> View {
        self.0.view(Viewer::Seat(Seat(seat)))
    }

    pub(crate) fn public(&self) -> View {
        self.0.view(Viewer::Public)
    }

    pub(crate) fn summary(&self) -> Summary {
        self.public().summary.expect("the hand is over")
    }
}
