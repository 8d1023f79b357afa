//! One person's decisions in a record: each judged on what they knew, and what they add up to.

use bettler_engine::record::{self, Record};
use bettler_engine::search::Effort;
use bettler_engine::{Seat, Viewer};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::coach::{Coach, Coaching, coach};
use super::{DealEnd, DealOutcome, Presenter};

/// The latest deals are judged, as many as have at most so many decisions together.
const MOST_JUDGED: usize = 80;
const MISTAKES_KEPT: usize = 5;
/// A short search finds the decisions that may be mistakes, and a longer one on other deals judges
/// those. So a move is not blamed for the luck of the search that picked it out.
const FIRST_PLAYOUTS: u32 = 1200;
const SECOND_PLAYOUTS: u32 = 5000;
/// The loss from which a decision gets the second search, and that at which its accuracy has fallen
/// to 37%. Both are in units of the analysis's scale.
const SUSPECT: f32 = 0.06;
const ACCURACY_FALLS_BY: f32 = 0.25;

/// A decision that had an alternative.
pub struct Decision {
    /// The index of its move in the record.
    pub index: usize,
    seat: Seat,
    coach: Coach,
}

/// Of the moves with these indexes.
pub(super) fn decisions<G: Presenter>(record: &Record, moves: &[usize]) -> Vec<Decision> {
    let (mut decisions, mut indexes) = (Vec::new(), 0..);
    let followed = record::follow::<G>(record, &mut |game, seat, made| {
        let index = indexes.next().filter(|index| moves.contains(index));
        if let Some(index) = index.filter(|_| game.choices(seat).len() > 1) {
            let coach = coach::<G>(game.view(Viewer::Seat(seat)), Some(made.to_string()));
            decisions.push(Decision { index, seat, coach });
        }
    });
    let Ok((_, replay)) = followed else { return Vec::new() };
    let from_each_deal = (replay.deal_starts.iter())
        .map(|start| decisions.partition_point(|decision| decision.index < *start));
    let too_old = decisions.len().saturating_sub(MOST_JUDGED);
    let first = from_each_deal.filter(|at| (too_old..decisions.len()).contains(at)).min();
    decisions.split_off(first.unwrap_or(too_old))
}

impl Decision {
    /// It takes `percent` of a fixed budget, so that an accuracy does not depend on the load.
    pub fn judge(&self, effort: &Effort, percent: u32) -> Option<Judgement> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.index as u64);
        let mut think = |playouts: u32| {
            (self.coach)(&Effort { playouts: playouts * percent / 100, ..*effort }, &mut rng)
        };
        let mut coaching = think(FIRST_PLAYOUTS)?;
        // Moves that are all the same in effect were no decision.
        let behind = coaching.others.first()?.value - coaching.subject.appraisal.value;
        if coaching.better.is_some() || behind >= SUSPECT * coaching.scale {
            coaching = think(SECOND_PLAYOUTS)?;
        }
        Some(Judgement { index: self.index, seat: self.seat, coaching })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Judgement {
    pub index: usize,
    pub seat: Seat,
    pub coaching: Coaching,
}

impl Judgement {
    /// In points of the score. It is 0 unless the move was a mistake.
    pub fn cost(&self) -> f32 {
        let Coaching { subject, better, .. } = &self.coaching;
        better.as_ref().map_or(0.0, |it| it.appraisal.value - subject.appraisal.value)
    }
}

/// It is stored as JSON, and made again if that cannot be read.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Review {
    pub judged: usize,
    pub mistakes: usize,
    /// The costliest first.
    pub worst: Vec<Judgement>,
    /// From 0 to 100.
    pub accuracy: u8,
    /// The numbers of the first and the last deal judged, from 1, unless those are all.
    pub deals: Option<(usize, usize)>,
    /// The match ended within the last of them, which counts for what could be expected of it.
    pub is_unfinished: bool,
    /// What equal players score in those deals. With `cards` and `luck` added and `cost` taken
    /// away, it is what the person scored.
    pub par: f32,
    pub cards: f32,
    pub luck: f32,
    pub cost: f32,
    /// The score to expect, from the start to the end, and the cost of the mistakes so far.
    pub course: Vec<(f32, f32)>,
}

impl Review {
    /// `judgements` are in the order of play, and `all` are the deals of the match.
    pub fn of(mut judgements: Vec<Judgement>, all: &[DealOutcome]) -> Review {
        let deal_of = |it: &Judgement| all.iter().rposition(|deal| deal.first_move <= it.index);
        let ends = judgements.first().zip(judgements.last());
        let Some((Some(first), Some(last), seat)) =
            ends.map(|(first, last)| (deal_of(first), deal_of(last), last.seat))
        else {
            return Review::default();
        };
        let is_scored = |deal: &DealOutcome| matches!(deal.end, DealEnd::Scored(_));
        let is_part = all[..first].iter().chain(&all[last + 1..]).any(is_scored);
        let mut review = Review {
            judged: judgements.len(),
            deals: is_part.then_some((all[first].row + 1, all[last].row + 1)),
            is_unfinished: matches!(all[last].end, DealEnd::Unfinished),
            par: all[first..=last].iter().map(|deal| deal.par).sum(),
            ..Review::default()
        };
        // The points of the deals before this one, and par for those after it.
        let mut others = review.par;
        review.course.push((others, 0.0));
        for (at, deal) in (first..).zip(&all[first..=last]) {
            others -= deal.par;
            let mut expected = None;
            for judgement in judgements.iter().filter(|it| deal_of(it) == Some(at)) {
                let value = judgement.coaching.subject.appraisal.value;
                if expected.is_none() {
                    review.cards += value + judgement.cost() - deal.par;
                }
                (expected, review.cost) = (Some(value), review.cost + judgement.cost());
                review.course.push((others + value, review.cost));
            }
            others += match deal.end {
                DealEnd::Unfinished => expected.unwrap_or(deal.par),
                _ => deal.points(seat).unwrap_or(0) as f32,
            };
            review.course.push((others, review.cost));
        }
        review.luck = others - review.par - review.cards + review.cost;

        let accuracy =
            |it: &Judgement| (-it.cost() / (ACCURACY_FALLS_BY * it.coaching.scale)).exp();
        let mean = judgements.iter().map(accuracy).sum::<f32>() / review.judged as f32;
        // Rounded down, so that 100 means no mistake.
        review.accuracy = (100.0 * mean) as u8;
        judgements.retain(|it| it.coaching.better.is_some());
        judgements.sort_by(|one, other| other.cost().total_cmp(&one.cost()));
        review.mistakes = judgements.len();
        judgements.truncate(MISTAKES_KEPT);
        Review { worst: judgements, ..review }
    }

    pub fn score(&self) -> f32 {
        self.par + self.cards + self.luck - self.cost
    }
}
