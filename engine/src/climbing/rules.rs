//! A match: its rounds, trades and points.

use serde::{Deserialize, Serialize};

use super::deal::DealDue;
use super::moves::{self, Decision};
use super::options::STANDARD_ROUNDS;
use super::round::Round;
use super::trade::TRADERS;
use super::{Deal, Event, Move, Options, Phase, Refusal, Role, Trade, Variant};
use crate::card_set::CardSet;
use crate::game::{Cue, Outcome};
use crate::seat::Seat;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Match {
    pub(super) options: Options,
    /// The finishing order of each completed round.
    pub(super) results: Vec<Vec<Seat>>,
    /// The latest round, kept until the next deal, as are its trades and history.
    pub(super) round: Option<Round>,
    pub(super) trade: Option<Trade>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) vice_trade: Option<Trade>,
    pub(super) history: Vec<Event>,
}

impl Match {
    pub(super) fn new(options: Options) -> Match {
        let (results, round, trade, vice_trade, history) = Default::default();
        Match { options, results, round, trade, vice_trade, history }
    }

    pub(super) fn trades(&self) -> impl Iterator<Item = Trade> {
        self.trade.into_iter().chain(self.vice_trade)
    }

    pub(super) fn phase(&self) -> Phase {
        match &self.round {
            None => Phase::BeforeDeal,
            Some(_) if self.results.len() >= self.options.rounds => Phase::MatchOver,
            Some(round) if round.is_over() => Phase::RoundOver,
            Some(_) if self.trades().any(|trade| trade.is_open()) => Phase::Giving,
            Some(_) => Phase::Playing,
        }
    }

    pub(super) fn turn(&self) -> Option<Seat> {
        match self.phase() {
            Phase::Giving => self.trades().find(Trade::is_open).map(|trade| trade.president),
            Phase::Playing => self.round.map(|round| round.turn),
            Phase::BeforeDeal | Phase::RoundOver | Phase::MatchOver => None,
        }
    }

    pub(super) fn wants_deal(&self) -> bool {
        matches!(self.phase(), Phase::BeforeDeal | Phase::RoundOver)
    }

    /// Who has this role in the round to come.
    fn next_holder(&self, role: Role) -> Option<Seat> {
        let Options { rules, seats, .. } = self.options;
        let mut places = (1..).zip(self.results.last()?);
        places.find(|&(place, _)| rules.variant.role(place, seats) == role).map(|(_, &seat)| seat)
    }

    pub(super) fn deal_due(&self) -> DealDue {
        let (options, number) = (self.options, self.results.len());
        DealDue { options, number, beggar: self.next_holder(Role::Beggar) }
    }

    pub(super) fn deal(&mut self, deal: &Deal) -> Result<(), String> {
        if !self.wants_deal() {
            return Err("no deal is due".into());
        }
        let (leader, Options { rules, seats, .. }) = (self.deal_due().check(deal)?, self.options);
        let mut round = Round::new(deal.hands.iter().copied().collect(), leader, rules);
        [self.trade, self.vice_trade] = TRADERS.map(|(poor, rich)| {
            let (beggar, president) = (self.next_holder(poor)?, self.next_holder(rich)?);
            Some(Trade::open(
                &mut round,
                beggar,
                president,
                rules.variant.cards_traded(rich, seats),
            ))
        });
        self.round = Some(round);
        self.history.clear();
        Ok(())
    }

    /// The round and what `seat` has to decide in it, if it is to move.
    fn asked(&self, seat: Seat) -> Result<(Round, Decision), Refusal> {
        let (round, turn) = self.round.zip(self.turn()).ok_or(Refusal::NoRound)?;
        let owed = self.trades().find(|trade| trade.is_open() && trade.president == seat);
        if seat == turn || owed.is_some() {
            Ok((round, Decision::in_round(&round, seat, owed)))
        } else if round.finishing_order().contains(&seat) {
            Err(Refusal::AlreadyOut)
        } else if round.is_locked(seat) {
            Err(Refusal::Locked)
        } else {
            Err(Refusal::NotYourTurn { turn })
        }
    }

    pub(super) fn choices(&self, seat: Seat) -> Vec<Move> {
        self.asked(seat).map_or_else(|_| Vec::new(), |(_, decision)| decision.choices())
    }

    pub(super) fn forced(&self, seat: Seat) -> Option<Move> {
        let (round, decision) = self.asked(seat).ok()?;
        let short = decision.hand.len() < round.top?.cards.len()
            && (round.unplayed() & CardSet::JOKERS).is_empty();
        let stuck = || self.options.auto_skip && decision.choices() == [Move::Skip];
        (short || stuck()).then_some(Move::Skip)
    }

    pub(super) fn act(&mut self, seat: Seat, chosen: Move) -> Result<Cue, Refusal> {
        let (mut round, decision) = self.asked(seat)?;
        decision.check(chosen)?;
        let cue = match (chosen, round.top) {
            (Move::Give(cards), _) => self.give(&mut round, seat, cards),
            (Move::Play(cards), _) => self.play(&mut round, cards),
            (Move::Skip, top) => self.skip(&mut round, top.ok_or(Refusal::LeaderMustPlay)?),
        };
        self.round = Some(round);
        Ok(cue)
    }

    fn give(&mut self, round: &mut Round, seat: Seat, cards: CardSet) -> Cue {
        let mut trades = self.trade.iter_mut().chain(&mut self.vice_trade);
        if let Some(trade) = trades.find(|trade| trade.president == seat) {
            trade.close(round, cards);
            self.history.push(Event::Traded { beggar: trade.beggar, president: seat });
        }
        Cue::Continue
    }

    fn play(&mut self, round: &mut Round, cards: CardSet) -> Cue {
        let (seat, order, passed_over) = (round.turn, round.order, round.would_pass_over(cards));
        let cue = round.play(cards);
        let goes_on = cue != Cue::DealOver;
        let events = [
            Some(Event::Played { seat, cards }),
            (goes_on && round.order != order).then_some(Event::Revolution { order: round.order }),
            round.places[seat.index()].map(|place| Event::WentOut { seat, place: place.into() }),
            passed_over.filter(|_| goes_on).map(|seat| Event::LostTurn { seat }),
            (cue != Cue::Continue).then_some(Event::TrickWon { seat }),
        ];
        self.history.extend(events.into_iter().flatten());
        if !goes_on {
            self.results.push(round.finishing_order());
        }
        cue
    }

    fn skip(&mut self, round: &mut Round, top: moves::Play) -> Cue {
        self.history.push(Event::Skipped { seat: round.turn });
        let cue = round.skip(top.seat);
        if cue == Cue::TrickOver {
            self.history.push(Event::TrickWon { seat: top.seat });
        }
        cue
    }

    /// The finishing place of `seat` in each completed round, from 1.
    pub(super) fn places(&self, seat: Seat) -> impl Iterator<Item = usize> {
        self.results
            .iter()
            .filter_map(move |order| Some(order.iter().position(|&s| s == seat)? + 1))
    }

    /// What `seat` scored in each completed round.
    pub(super) fn points(&self, seat: Seat) -> impl Iterator<Item = i32> {
        self.places(seat).map(|place| self.options.rules.variant.points(place, self.options.seats))
    }

    pub(super) fn scores(&self) -> Vec<i32> {
        Seat::all(self.options.seats).map(|seat| self.points(seat).sum()).collect()
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        (self.phase() == Phase::MatchOver).then(|| {
            let scores = self.scores();
            let best = scores.iter().max();
            let winners =
                Seat::all(scores.len()).filter(|s| scores.get(s.index()) == best).collect();
            Outcome { scores, winners, counts: self.options.counts(), reactions_ms: Vec::new() }
        })
    }
}

impl Options {
    /// Whether a match with these options counts for the highscores.
    pub fn counts(self) -> bool {
        self.rules.variant == Variant::President || self.rounds == STANDARD_ROUNDS
    }
}
