//! What a card does in its trick.

use super::{Claim, Line, Reason};
use crate::card::{Card, Suit};
use crate::card_set::CardSet;
use crate::sheepshead::computer::Odds;
use crate::sheepshead::{Led, Move, NoPick};

/// A chance below this is not given as a reason to try.
const WORTH_A_TRY: f32 = 0.33;

pub(super) fn purpose(odds: &Odds, line: &Line, rival: Option<&Line>) -> Option<Reason> {
    let choices = odds.view.choices();
    let legal = choices.iter().filter_map(|&chosen| odds.card(chosen)).collect();
    let play = Play { odds, line, card: odds.card(line.chosen)?, legal };
    if odds.view.call.is_none() {
        play.alone_against_all()
    } else if line.chosen == Move::PlayUnder {
        None
    } else if odds.view.trick.plays.is_empty() {
        play.lead()
    } else {
        play.follow(rival.and_then(|rival| odds.card(rival.chosen)))
    }
}

struct Play<'a> {
    odds: &'a Odds<'a>,
    line: &'a Line,
    card: Card,
    legal: CardSet,
}

fn claim_if(holds: bool, claim: Claim) -> Option<Reason> {
    holds.then(|| Reason::new(claim))
}

impl Play<'_> {
    fn lead(&self) -> Option<Reason> {
        let Play { odds, line, card, .. } = *self;
        let is_trump = odds.view.is_trump(card);
        let draws = is_trump && line.is_likely(|it| it.opponent_plays_trump);
        let called = odds.open_call.filter(|&called| self.suit().contains(called));
        let takes = line.mean(|it| it.takes);
        let reason = match odds.is_sure(line.chosen) {
            true if draws => Reason::new(Claim::TopTrump),
            true => Reason::new(Claim::SureWinner),
            _ if draws && odds.attacking => Reason::new(Claim::DrawTrump),
            _ if called.is_some() && !odds.attacking => {
                Reason::new(Claim::LeadCalledSuit).cards(called?)
            }
            _ if line.is_likely(|it| it.takes) => Reason::new(Claim::LeadWinner),
            _ if line.is_likely(|it| it.friend_trumps) => Reason::new(Claim::LeadToTrump),
            _ if line.is_likely(|it| it.ours && !it.takes) => Reason::new(Claim::LeadToPartner),
            _ if odds.better_out(card) == 0 && takes >= WORTH_A_TRY => {
                Reason::new(Claim::TryWinner).figure(takes)
            }
            _ if !odds.attacking && line.is_likely(|it| it.picker_trumps) => {
                Reason::new(Claim::ForcePicker)
            }
            _ => {
                return claim_if(draws, Claim::DrawTrump)
                    .or_else(|| self.long_suit())
                    .or_else(|| self.shortens())
                    .or_else(|| claim_if(self.has_fewest_points(), Claim::LeadLow))
                    .or_else(|| self.keeps_trump());
            }
        };
        Some(reason)
    }

    fn follow(&self, rival: Option<Card>) -> Option<Reason> {
        let Play { odds, line, card, legal } = *self;
        let (view, is_ahead) = (odds.view, odds.prospect(line.chosen).ahead);
        if odds.is_sure(line.chosen) {
            return Some(Reason::new(Claim::SureWinner));
        } else if line.is_likely(|it| it.takes) {
            let trumps = view.is_trump(card) && view.trick.led != Some(Led::Trump);
            return Some(Reason::new(if trumps { Claim::TrumpIn } else { Claim::TakeTrick }));
        }
        let (ours, gives_points) = (line.mean(|it| it.ours), !self.has_fewest_points());
        let is_richer = |other: Card| self.points(other) > self.points(card);
        let is_stronger = |other: Card| self.strength(other) > self.strength(card);
        let sure = odds.is_surely_ours(line.chosen);
        let could_go_ahead = view.choices().into_iter().any(|it| odds.prospect(it).ahead);
        let reason = if sure == Some(true) && gives_points {
            Some(Reason::new(Claim::SureSchmear))
        } else if line.is_likely(|it| it.ours) {
            let withholds = (legal - odds.rules.trump()).iter().any(is_richer);
            claim_if(gives_points, Claim::Schmear)
                .or(claim_if(!withholds && legal.iter().any(is_stronger), Claim::LeaveToPartner))
                .or(claim_if(odds.rules.points(legal) == 0, Claim::NothingToGive))
        } else if line.is_likely(|it| !it.ours) {
            let kept = rival.filter(|&it| {
                !could_go_ahead
                    && view.is_trump(it)
                    && is_stronger(it)
                    && self.points(it) < self.points(card)
            });
            let claim = match sure {
                _ if could_go_ahead && !is_ahead => Claim::LetItGo,
                Some(false) => Claim::TrickIsLost,
                _ => Claim::ThrowLow,
            };
            claim_if(!gives_points, claim)
                .or(kept.map(|kept| Reason::new(Claim::PayToKeep).cards(kept)))
        } else if is_ahead {
            Some(Reason::new(Claim::GoAhead))
        } else if !gives_points {
            Some(Reason::new(Claim::RiskLittle).figure(ours))
        } else {
            let is_rich = f32::from(self.points(card)) > odds.usual_points();
            claim_if(is_rich && ours >= WORTH_A_TRY, Claim::RiskSchmear).map(|it| it.figure(ours))
        };
        reason
            .or_else(|| {
                self.shortens().filter(|_| view.trick.led != Some(odds.rules.ranking.led_by(card)))
            })
            .or_else(|| claim_if(is_ahead, Claim::GoAhead))
            .or_else(|| self.keeps_trump())
    }

    /// In a leaster or a moster.
    fn alone_against_all(&self) -> Option<Reason> {
        let Play { odds, line, card, legal } = *self;
        let (view, rules) = (odds.view, odds.rules);
        let needs_trick = rules.options.no_pick == NoPick::Leaster
            && view.seats[odds.me.index()].tricks < rules.scoring().leaster_tricks.into();
        let (takes, pot) = (line.mean(|it| it.takes), line.mean(|it| it.pot));
        let is_rich = f32::from(self.points(card)) > odds.usual_points();
        let has_most_points = legal.iter().all(|it| self.points(it) <= self.points(card));
        if line.is_likely(|it| !it.takes) {
            let dumps = is_rich && has_most_points && !self.has_fewest_points();
            Some(Reason::new(if dumps { Claim::DumpPoints } else { Claim::Duck }))
        } else if needs_trick && line.is_likely(|it| it.takes) {
            let is_cheap = pot <= odds.usual_points() * rules.options.players() as f32;
            let claim = if is_cheap { Claim::TakeCheapTrick } else { Claim::TakeNeededTrick };
            Some(Reason::new(claim).figure(pot))
        } else if needs_trick && takes >= WORTH_A_TRY {
            Some(Reason::new(Claim::TryForTrick).figure(takes))
        } else if line.is_likely(|it| it.takes) {
            let is_highest = legal.iter().all(|it| self.strength(it) <= self.strength(card));
            claim_if(is_highest, Claim::ShedHigh)
                .or(claim_if(self.has_fewest_points(), Claim::TakeFewest))
        } else {
            let of_suit = view.held() & self.suit();
            let is_lowest = rules.ranking.weakest(of_suit) == Some(card);
            claim_if(of_suit.len() == 1, Claim::ShortenToDiscard).or(claim_if(
                is_lowest,
                Claim::StayLow,
            )
            .map(|it| it.figure(takes)))
        }
    }

    fn suit(&self) -> CardSet {
        self.odds.rules.ranking.suit_of(self.card)
    }

    fn points(&self, card: Card) -> u16 {
        self.odds.rules.ranking.points(card)
    }

    fn strength(&self, card: Card) -> u8 {
        self.odds.rules.ranking.power(card)
    }

    fn has_fewest_points(&self) -> bool {
        self.legal.iter().all(|other| self.points(other) >= self.points(self.card))
    }

    fn keeps_trump(&self) -> Option<Reason> {
        let could_trump = !(self.legal & self.odds.rules.trump()).is_empty();
        claim_if(could_trump && !self.odds.view.is_trump(self.card), Claim::KeepTrump)
    }

    /// It matters only while the suit can still be led, with a choice of cards to play to it.
    fn shortens(&self) -> Option<Reason> {
        let (view, kept) = (self.odds.view, self.odds.view.held() - self.card.into());
        let shortens = !view.is_trump(self.card)
            && (kept & self.suit()).is_empty()
            && kept.len() > 1
            && !(kept & view.rules.trump()).is_empty()
            && (self.odds.out & self.suit()).len()
                > if view.trick.plays.is_empty() { 3 } else { 0 };
        claim_if(shortens, Claim::ShortenSuit).map(|it| it.suit(self.card.suit()))
    }

    fn long_suit(&self) -> Option<Reason> {
        let (odds, view) = (self.odds, self.odds.view);
        let length = |suit: Suit| (view.held() & odds.rules.ranking.fail(suit)).len();
        let (held, last) = (length(self.card.suit()), odds.behind.clockwise(odds.me).last());
        let is_long = !view.is_trump(self.card)
            && held > 1
            && Suit::ALL.into_iter().all(|it| length(it) <= held);
        let goes_through = !odds.attacking && view.picker.is_some() && view.picker != last;
        claim_if(is_long && goes_through, Claim::LeadLongSuit).map(|it| it.figure(held as f32))
    }
}
