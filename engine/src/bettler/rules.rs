//! A match: its rounds, roles and points.

use rand::RngCore;
use serde::{Deserialize, Serialize};

use super::options::{SPECS, STANDARD_ROUNDS};
use super::round::Round;
use super::{
    DECK, Event, MAX_SEATS, Move, Options, Phase, Reason, Refusal, Trade, View, computer, moves,
    sample, typed, view,
};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::effort::{Appraisal, Effort};
use crate::fairness::Shuffler;
use crate::game::{Advice, BadDeal, Cue, Game, Misread, Outcome};
use crate::level::Level;
use crate::options::{OptionError, OptionSpec, Settings};
use crate::search;
use crate::seat::{Seat, Viewer};
use crate::time::Time;

/// One match of Bettler.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bettler {
    pub(super) options: Options,
    /// The finishing order of each completed round.
    pub(super) results: Vec<Vec<Seat>>,
    /// The latest round, kept until the next deal, as are its trade and history.
    pub(super) round: Option<Round>,
    pub(super) trade: Option<Trade>,
    pub(super) history: Vec<Event>,
}

/// The cards of a round, before any trade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    /// Who leads. After the first round that is the beggar, and may be left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first: Option<Seat>,
    pub hands: Vec<CardSet>,
}

/// A player's role in a round, which follows from their finishing place in the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    President,
    Citizen,
    Beggar,
}

impl Role {
    /// The role that `seat` earns by a complete finishing order.
    pub fn earned(order: &[Seat], seat: Seat) -> Role {
        if order.first() == Some(&seat) {
            Role::President
        } else if order.last() == Some(&seat) {
            Role::Beggar
        } else {
            Role::Citizen
        }
    }

    /// The points for earning this role.
    pub const fn points(self) -> i32 {
        match self {
            Role::President => 2,
            Role::Citizen => 1,
            Role::Beggar => 0,
        }
    }
}

impl Bettler {
    pub(super) fn phase(&self) -> Phase {
        match self.round {
            None => Phase::BeforeDeal,
            Some(_) if self.results.len() >= self.options.rounds => Phase::MatchOver,
            Some(round) if round.is_over() => Phase::RoundOver,
            Some(_) if self.trade.is_some_and(|trade| trade.returned.is_none()) => Phase::Giving,
            Some(_) => Phase::Playing,
        }
    }

    pub(super) fn turn(&self) -> Option<Seat> {
        match self.phase() {
            Phase::Giving => self.trade.map(|trade| trade.president),
            Phase::Playing => self.round.map(|round| round.turn),
            Phase::BeforeDeal | Phase::RoundOver | Phase::MatchOver => None,
        }
    }

    /// The president and the beggar of the round to come.
    fn traders(&self) -> Option<(Seat, Seat)> {
        let order = self.results.last()?;
        Some((*order.first()?, *order.last()?))
    }

    fn check_hands(&self, hands: &[CardSet]) -> Result<(), String> {
        let seats = self.options.seats;
        if hands.len() != seats {
            return Err(format!("{seats} seats need {seats} hands, not {}", hands.len()));
        }
        let share = DECK.len() / seats;
        let mut dealt = CardSet::EMPTY;
        for (seat, &hand) in hands.iter().enumerate() {
            if let Some(card) = (hand - DECK).lowest() {
                return Err(format!("{card} is not in the deck, which runs from 6 to A"));
            }
            if let Some(card) = (hand & dealt).lowest() {
                return Err(format!("{card} is dealt twice"));
            }
            if hand.len() != share {
                return Err(format!("seat {seat} needs {share} cards, not {}", hand.len()));
            }
            dealt = dealt | hand;
        }
        Ok(())
    }

    fn leader(&self, first: Option<Seat>) -> Result<Seat, String> {
        match (first, self.traders()) {
            (Some(first), Some((_, beggar))) if first != beggar => {
                Err(format!("the beggar, seat {}, leads, not seat {}", beggar.0, first.0))
            }
            (_, Some((_, beggar))) => Ok(beggar),
            (Some(first), None) if first.index() < self.options.seats => Ok(first),
            (_, None) => Err(format!(
                "the first round needs \"first\", a seat from 0 to {}",
                self.options.seats - 1
            )),
        }
    }

    /// The round, if it is for `seat` to move in it.
    fn round_for(&self, seat: Seat) -> Result<Round, Refusal> {
        let (round, turn) = self.round.zip(self.turn()).ok_or(Refusal::NoRound)?;
        if seat == turn {
            Ok(round)
        } else if round.finishing_order().contains(&seat) {
            Err(Refusal::AlreadyOut)
        } else if round.is_locked(seat) {
            Err(Refusal::Locked)
        } else {
            Err(Refusal::NotYourTurn { turn })
        }
    }

    fn give(&mut self, round: &mut Round, card: Card) -> Result<Cue, Refusal> {
        let open = self.trade.as_mut().filter(|trade| trade.returned.is_none());
        let trade = open.ok_or(Refusal::NothingToGive)?;
        if !round.hand(trade.president).contains(card) {
            return Err(Refusal::NotHeld { cards: card.into() });
        }
        trade.close(round, card);
        self.history.push(Event::Traded { beggar: trade.beggar, president: trade.president });
        Ok(Cue::Continue)
    }

    fn play(&mut self, round: &mut Round, cards: CardSet) -> Result<Cue, Refusal> {
        let seat = round.turn;
        moves::check(cards, round.hand(seat), round.top)?;
        let cue = round.play(cards);
        self.history.push(Event::Played { seat, cards });
        if let Some(place) = round.places[seat.index()] {
            self.history.push(Event::WentOut { seat, place: place.into() });
        }
        if cue != Cue::Continue {
            self.history.push(Event::TrickWon { seat });
        }
        if cue == Cue::DealOver {
            self.results.push(round.finishing_order());
        }
        Ok(cue)
    }

    fn skip(&mut self, round: &mut Round) -> Result<Cue, Refusal> {
        let top = round.top.ok_or(Refusal::LeaderMustPlay)?;
        self.history.push(Event::Skipped { seat: round.turn });
        let cue = round.skip(top.seat);
        if cue == Cue::TrickOver {
            self.history.push(Event::TrickWon { seat: top.seat });
        }
        Ok(cue)
    }
}

impl Game for Bettler {
    const NAME: &'static str = "bettler";
    const OPTIONS: &'static [OptionSpec] = SPECS;
    const LEVELS: &'static [Level] = Level::ALL;

    type Move = Move;
    type Deal = Deal;
    type View = View;
    type Refusal = Refusal;
    type Reason = Reason;

    fn new(settings: &Settings) -> Result<Bettler, OptionError> {
        let options = Options::read(settings)?;
        Ok(Bettler { options, results: Vec::new(), round: None, trade: None, history: Vec::new() })
    }

    fn settings(&self) -> Settings {
        self.options.write()
    }

    fn seats(&self) -> usize {
        self.options.seats
    }

    fn wants_deal(&self) -> bool {
        matches!(self.phase(), Phase::BeforeDeal | Phase::RoundOver)
    }

    // Proofs depend on the order of these draws; see `docs/records.md`.
    fn shuffle(&self, shuffler: &mut Shuffler) -> Deal {
        let seats = self.options.seats;
        let mut deck: Vec<Card> = DECK.iter().collect();
        shuffler.shuffle(&mut deck);
        let hands = deck.chunks(DECK.len() / seats).map(|hand| hand.iter().copied().collect());
        let first = match self.traders() {
            Some((_, beggar)) => beggar,
            None => Seat(shuffler.below(seats as u32) as u8),
        };
        Deal { first: Some(first), hands: hands.collect() }
    }

    fn deal(&mut self, deal: &Deal, _now: Time) -> Result<(), BadDeal> {
        if !self.wants_deal() {
            return Err(BadDeal("no deal is due".into()));
        }
        self.check_hands(&deal.hands).map_err(BadDeal)?;
        let leader = self.leader(deal.first).map_err(BadDeal)?;
        let mut hands = [CardSet::EMPTY; MAX_SEATS];
        hands[..deal.hands.len()].copy_from_slice(&deal.hands);
        let mut round = Round::new(hands, leader, self.options.skip_locks);
        self.trade = self
            .traders()
            .and_then(|(president, beggar)| Trade::open(&mut round, beggar, president));
        self.round = Some(round);
        self.history.clear();
        Ok(())
    }

    fn choices(&self, seat: Seat) -> Vec<Move> {
        match self.round_for(seat) {
            Ok(round) => self.phase().choices(round.hand(seat), round.top),
            Err(_) => Vec::new(),
        }
    }

    fn forced(&self, seat: Seat) -> Option<Move> {
        let round = self.round_for(seat).ok()?;
        let short = round.hand(seat).len() < round.top?.cards.len();
        let stuck = || self.options.auto_skip && self.choices(seat) == [Move::Skip];
        (short || stuck()).then_some(Move::Skip)
    }

    fn act(&mut self, seat: Seat, chosen: &Move, _now: Time) -> Result<Cue, Refusal> {
        let mut round = self.round_for(seat)?;
        let cue = match *chosen {
            Move::Give(card) => self.give(&mut round, card),
            _ if self.phase() == Phase::Giving => Err(Refusal::MustGiveFirst),
            Move::Play(cards) => self.play(&mut round, cards),
            Move::Skip => self.skip(&mut round),
        }?;
        self.round = Some(round);
        Ok(cue)
    }

    fn view(&self, viewer: Viewer) -> View {
        View::of(self, viewer)
    }

    fn scores(&self) -> Vec<i32> {
        let total =
            |seat| self.results.iter().map(|order| Role::earned(order, seat).points()).sum();
        Seat::all(self.options.seats).map(total).collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.phase() == Phase::MatchOver).then(|| {
            let scores = self.scores();
            let best = scores.iter().max();
            let winners =
                Seat::all(scores.len()).filter(|s| scores.get(s.index()) == best).collect();
            let counts = self.options.rounds == STANDARD_ROUNDS;
            Outcome { scores, winners, counts, reactions_ms: Vec::new() }
        })
    }

    fn cards(&self) -> Vec<Card> {
        let held = self.round.iter().flat_map(|round| round.hands);
        let played = view::plays(&self.history).map(|play| play.cards);
        held.chain(played).flat_map(CardSet::iter).collect()
    }

    fn sample(view: &View, rng: &mut dyn RngCore) -> Bettler {
        sample::sample(view, rng)
    }

    fn advise(view: &View, level: Level, rng: &mut dyn RngCore) -> Option<Advice<Bettler>> {
        Bettler::advise_with(view, level, &Effort::of(level), rng)
    }

    fn advise_with(
        view: &View,
        level: Level,
        effort: &Effort,
        rng: &mut dyn RngCore,
    ) -> Option<Advice<Bettler>> {
        let (chosen, reason) = computer::advise(view, level, effort, rng)?;
        Some(Advice::new(chosen, reason))
    }

    fn appraise(view: &View, effort: &Effort, rng: &mut dyn RngCore) -> Vec<Appraisal<Move>> {
        let appraise = |seat| search::appraise::<computer::BettlerModel>(view, seat, effort, rng);
        view.seat().and_then(appraise).unwrap_or_default()
    }

    fn interpret(view: &View, text: &str) -> Result<Move, Misread> {
        typed::interpret(view, text)
    }
}
