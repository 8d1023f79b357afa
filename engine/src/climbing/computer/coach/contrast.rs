//! What a move does better than its rival, in the playouts of both.

use super::trace::Trace;
use super::{Claim, Line, Reason};
use crate::card_set::CardSet;
use crate::climbing::computer::is_whole;
use crate::climbing::{Move, View};
use crate::search::LIKELY;
use crate::seat::Seat;

/// The least differences that are worth a word: in the chance of something in play, in the chance of
/// a place, and in tricks won.
const IN_PLAY: f32 = 0.15;
const OF_A_PLACE: f32 = 0.03;
const OF_TRICKS: f32 = 0.2;
/// Cards that are kept must have a use at least this often for that to be named.
const OFTEN: f32 = 0.5;

pub(super) fn contrast(
    view: &View,
    line: &Line,
    rival: &Line,
    purpose: Option<Claim>,
) -> Option<Reason> {
    // A sure way out needs no comparison.
    if matches!(purpose, Some(Claim::GoOut | Claim::RunOut)) {
        return None;
    }
    let (own, theirs) = (line.chosen.cards(), rival.chosen.cards());
    let same_ranks = own.by_rank().map(|(rank, _)| theirs.of_rank(rank));
    let kept = same_ranks.fold(theirs, |rest, same| rest - same);
    let pair = Pair { view, line, rival, kept };
    let is_giving = matches!(line.chosen, Move::Give(_));
    let is_news = !is_giving && !matches!(purpose, Some(Claim::SureLead | Claim::TakeLead));
    let says_lowest = matches!(purpose, Some(Claim::GiveUseless | Claim::LeadLowest));
    let wins_trick = line.above(rival, IN_PLAY, |it| it.wins).filter(|_| is_news);
    (pair.holds_up().filter(|_| !is_giving))
        .or(wins_trick.map(with(Claim::WinsTrick)))
        .or_else(|| pair.keeps_whole())
        .or_else(|| pair.use_of_kept())
        .or_else(|| pair.fewer_sets().filter(|_| rival.chosen != Move::Skip))
        .or_else(|| pair.keeps_higher().filter(|_| !says_lowest))
        .or_else(|| line.above(rival, OF_TRICKS, |it| it.tricks).map(with(Claim::MoreLeads)))
        .or_else(|| pair.places())
        .or_else(|| {
            let is_in_vain = line.chosen == Move::Skip && rival.is_likely(|it| it.beaten);
            is_in_vain.then(|| Reason::new(Claim::WouldBeBeaten))
        })
        // Against a skip this nearly goes without saying.
        .or_else(|| pair.fewer_sets().filter(|_| purpose.is_none() || !rival.is_sound))
}

struct Pair<'a> {
    view: &'a View,
    line: &'a Line,
    rival: &'a Line,
    /// The rival's cards, but for those of a rank that this move spends too.
    kept: CardSet,
}

fn with(claim: Claim) -> impl Fn((f32, f32)) -> Reason {
    move |figures| Reason::new(claim).figures(figures)
}

impl Pair<'_> {
    fn holds_up(&self) -> Option<Reason> {
        Seat::all(self.view.seats.len()).find_map(|seat| {
            let figures =
                self.line.below(self.rival, IN_PLAY, |it| it.gone_out >> seat.0 & 1 == 1)?;
            Some(Reason::new(Claim::HoldsUp).seat(seat).figures(figures))
        })
    }

    fn keeps_whole(&self) -> Option<Reason> {
        let hand = self.view.hand;
        let broken = |line: &Line| {
            let mut sets = line.chosen.cards().by_rank();
            sets.find(|&(_, cards)| !is_whole(cards, hand)).map(|(rank, _)| hand.of_rank(rank))
        };
        // For a skip that goes without saying.
        let is_whole = broken(self.line).is_none() && self.line.chosen != Move::Skip;
        let set = broken(self.rival)
            .filter(|set| is_whole && (*set & self.line.chosen.cards()).is_empty())?;
        Some(Reason::new(Claim::KeepsWhole).cards(set))
    }

    /// What becomes of the cards that are kept, if they have one rank.
    fn use_of_kept(&self) -> Option<Reason> {
        let rank = self.kept.rank()?;
        let chance =
            |of: fn(&Trace) -> CardSet| self.line.mean(|it| !of(it).of_rank(rank).is_empty());
        let uses = [
            (Claim::KeepWinner, chance(|it| it.winners), OFTEN),
            (Claim::KeepForLast, chance(|it| it.last), LIKELY),
            (Claim::FitsLater, chance(|it| it.fitted), OFTEN),
        ];
        let (claim, chance, _) = uses.into_iter().find(|(_, chance, least)| chance >= least)?;
        Some(Reason::new(claim).cards(self.view.hand.of_rank(rank)).figure(chance))
    }

    fn fewer_sets(&self) -> Option<Reason> {
        let left = |line: &Line| {
            self.view.order().sets(self.view.hand - line.chosen.cards()).count() as f32
        };
        let sets = (left(self.line), left(self.rival));
        (sets.0 < sets.1).then(|| with(Claim::FewerSets)(sets))
    }

    fn keeps_higher(&self) -> Option<Reason> {
        let (spent, kept) = (self.line.chosen.cards(), self.kept);
        let is_higher = !kept.is_empty()
            && !spent.is_empty()
            && spent.iter().all(|card| (kept - self.view.order().above(card.rank())).is_empty());
        is_higher.then(|| Reason::new(Claim::KeepHigher).cards(kept))
    }

    fn places(&self) -> Option<Reason> {
        let Pair { view, line, rival, .. } = *self;
        let out = view.seats.iter().filter(|seat| seat.place.is_some()).count();
        let points = |place| view.options.rules.variant.points(place, view.seats.len());
        let is_clear = line.below(rival, OF_A_PLACE, |it| it.overtaken).is_some();
        let sooner = (is_clear
            && line.chance - rival.chance >= OF_A_PLACE
            && points(out + 1) > points(out + 2))
        .then(|| {
            with(if out == 0 { Claim::OutFirst } else { Claim::OutNext })((
                line.chance,
                rival.chance,
            ))
        });
        sooner
            .or_else(|| line.below(rival, OF_A_PLACE, |it| it.is_last).map(with(Claim::AvoidsLast)))
    }
}
