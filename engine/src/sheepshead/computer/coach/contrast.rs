//! What a move does better than its rival, in the playouts of both.

use super::trace::Trace;
use super::{Claim, Line, Reason};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::sheepshead::{Call, DECK, Move, NoPick, Phase, View};

/// The least differences that are worth a word: in the chance of a trick or of a card's fate, in the
/// chance of a result, and in card points as a share of the deck's.
const OF_A_TRICK: f32 = 0.12;
const OF_A_RESULT: f32 = 0.03;
const OF_THE_POINTS: f32 = 0.0125;
/// A card that is kept has to take a trick at least this often to be called useful, or dangerous.
const OFTEN: f32 = 0.3;

pub(super) fn contrast(
    view: &View,
    line: &Line,
    rival: &Line,
    purpose: Option<Claim>,
) -> Option<Reason> {
    let cards = |chosen: Move| match chosen {
        Move::Play(card) | Move::Under(card) => card.into(),
        Move::Bury(cards) => cards,
        Move::PlayUnder => view.under.into_iter().collect(),
        _ => CardSet::EMPTY,
    };
    let (own, theirs) = (cards(line.chosen), cards(rival.chosen));
    let pair = Pair { view, line, rival, spent: own - theirs, kept: theirs - own };
    match view.phase {
        Phase::Playing if view.call.is_none() => pair.alone_against_all(),
        Phase::Playing | Phase::Under | Phase::Burying => pair.cards(purpose),
        Phase::Calling => pair.calls(),
        Phase::Picking => {
            let is_close = line.chosen == Move::Pass && rival.chance > 0.45;
            return (is_close && view.rules.options.double_on_bump)
                .then(|| Reason::new(Claim::LossCostsDouble));
        }
        _ => return None,
    }
    .or_else(|| pair.wins_more())
}

struct Pair<'a> {
    view: &'a View,
    line: &'a Line,
    rival: &'a Line,
    /// The cards that only this move gives up, and those that only its rival does.
    spent: CardSet,
    kept: CardSet,
}

fn with(claim: Claim) -> impl Fn((f32, f32)) -> Reason {
    move |figures| Reason::new(claim).figures(figures)
}

fn any_wins(cards: CardSet) -> impl Fn(&Trace) -> bool + Copy {
    move |trace| !(trace.winners & cards).is_empty()
}

impl Pair<'_> {
    fn cards(&self, purpose: Option<Claim>) -> Option<Reason> {
        let Pair { view, line, rival, spent, kept } = *self;
        let told = [Claim::SureWinner, Claim::TopTrump, Claim::RiskSchmear, Claim::RiskLittle];
        let is_news = view.phase == Phase::Playing && purpose.is_none_or(|it| !told.contains(&it));
        let takes_more = line.above(rival, OF_A_TRICK, |it| it.ours).filter(|_| is_news);
        let keeps_winner = line.above_by(rival, OF_A_TRICK, any_wins(kept), any_wins(spent));
        let keeps_winner = keeps_winner
            .filter(|(chance, _)| *chance >= OFTEN && purpose != Some(Claim::PayToKeep));
        (takes_more.map(with(Claim::TakesMore)))
            .or_else(|| self.points_home())
            .or_else(|| keeps_winner.map(with(Claim::KeepWinner)).map(|it| it.cards(kept)))
            .or_else(|| self.schneider())
            .or_else(|| self.keeps_higher())
            .or_else(|| self.wins_more().filter(|it| it.figure - it.rival_figure >= OF_A_TRICK))
            .or_else(|| self.more_points())
    }

    fn calls(&self) -> Option<Reason> {
        let Pair { view, line, rival, .. } = *self;
        let called = |line: &Line| view.after(line.chosen).ok()?.call.and_then(Call::binding);
        let (own, theirs) = called(line).zip(called(rival))?;
        let walks =
            line.above_by(rival, OF_A_TRICK / 2.0, any_wins(own.into()), any_wins(theirs.into()));
        let buries = || line.above(rival, 3.0 * self.least_points(), |it| it.buried);
        (buries().map(with(Claim::CallFreesBury)))
            .or(walks.map(with(Claim::BestSuitToCall)))
            .or_else(|| self.more_points())
    }

    /// In a leaster or a moster.
    fn alone_against_all(&self) -> Option<Reason> {
        let Pair { view, line, rival, spent, kept } = *self;
        let needed = view.rules.scoring().leaster_tricks;
        let has_tricks = view.rules.options.no_pick != NoPick::Leaster
            || view.seats[view.seat()?.index()].tricks >= needed.into();
        let gets_trick =
            line.above(rival, OF_A_TRICK, |it| it.tricks >= needed).filter(|_| !has_tricks);
        let fewer_points = line.below(rival, self.least_points(), |it| it.points);
        let takes_less =
            line.below(rival, OF_A_TRICK, |it| it.takes).filter(|_| fewer_points.is_some());
        let danger = rival.above_by(line, OF_A_TRICK, any_wins(spent), any_wins(kept));
        let danger = danger.filter(|(chance, _)| *chance >= OFTEN && has_tricks);
        (gets_trick.map(with(Claim::GetsTrick)))
            .or(takes_less.map(with(Claim::TakesLess)))
            .or(danger.map(with(Claim::ShedDanger)))
            .or(fewer_points.map(with(Claim::FewerPoints)))
    }

    /// Of the aces and tens that one of the two moves spends, the one whose fate differs most.
    fn points_home(&self) -> Option<Reason> {
        let rules = &self.view.rules;
        let is_rich = |&card: &Card| {
            usize::from(rules.ranking.points(card)) * DECK.len()
                > 2 * usize::from(rules.points(DECK))
        };
        let fate = |card: Card| {
            let figures = self.line.above(self.rival, OF_A_TRICK, |it| it.home.contains(card))?;
            let claim =
                if self.kept.contains(card) { Claim::KeepPoints } else { Claim::PointsHome };
            Some(Reason::new(claim).cards(card).figures(figures))
        };
        let gain = |it: &Reason| it.figure - it.rival_figure;
        let fates = (self.spent | self.kept).iter().filter(is_rich).filter_map(fate);
        // Of a bury that goes without saying.
        let fates = fates.filter(|_| self.view.phase != Phase::Burying);
        fates.max_by(|one, other| gain(one).total_cmp(&gain(other)))
    }

    /// Only where it matters more than the chance of winning.
    fn schneider(&self) -> Option<Reason> {
        let Pair { line, rival, .. } = *self;
        let least = OF_A_RESULT.max(2.0 * (line.chance - rival.chance));
        (line.above(rival, least, |it| it.makes_schneider).map(with(Claim::MakesSchneider)))
            .or(line.below(rival, least, |it| it.in_schneider).map(with(Claim::AvoidsSchneider)))
    }

    fn keeps_higher(&self) -> Option<Reason> {
        let (ranking, spent, kept) =
            (&self.view.rules.ranking, self.spent.lowest()?, self.kept.lowest()?);
        let is_higher = self.kept.len() == 1
            && ranking.above(spent, ranking.suit_of(spent)).contains(kept)
            && ranking.points(kept) == ranking.points(spent);
        is_higher.then(|| Reason::new(Claim::KeepHigher).cards(kept))
    }

    fn least_points(&self) -> f32 {
        (OF_THE_POINTS * f32::from(self.view.rules.points(DECK))).max(1.0)
    }

    fn more_points(&self) -> Option<Reason> {
        self.line
            .above(self.rival, self.least_points(), |it| it.points)
            .map(with(Claim::MorePoints))
    }

    fn wins_more(&self) -> Option<Reason> {
        self.line.above(self.rival, OF_A_RESULT, |it| it.wins)?;
        let chances = (self.line.chance, self.rival.chance);
        (chances.0 - chances.1 >= OF_A_RESULT).then(|| with(Claim::WinsMore)(chances))
    }
}
