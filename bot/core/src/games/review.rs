//! One person's decisions in a record: each judged on what they knew, and what they add up to.

use bettler_engine::record::{self, Record};
use bettler_engine::search::Effort;
use bettler_engine::{Seat, Viewer};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::coach::{Coach, Coaching, coach};
use super::{Presenter, Scorecard};

/// The latest so many decisions are judged.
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
    /// The index of its move in the record, and of its deal in the scorecard.
    pub index: usize,
    deal: usize,
    seat: Seat,
    coach: Coach,
}

/// Of the moves with these indexes.
pub(super) fn decisions<G: Presenter>(record: &Record, moves: &[usize]) -> Vec<Decision> {
    let (mut decisions, mut indexes) = (Vec::new(), 0..);
    let followed = record::follow::<G>(record, &mut |game, seat, made| {
        let index = indexes.next().filter(|index| moves.contains(index));
        if let Some(index) = index.filter(|_| game.choices(seat).len() > 1) {
            let view = game.view(Viewer::Seat(seat));
            let deal = G::scorecard(&view).deals.len();
            decisions.push(Decision {
                index,
                deal,
                seat,
                coach: coach::<G>(view, Some(made.to_string())),
            });
        }
    });
    let older = decisions.len().saturating_sub(MOST_JUDGED);
    followed.map_or_else(|_| Vec::new(), |_| decisions.split_off(older))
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
        Some(Judgement { index: self.index, deal: self.deal, seat: self.seat, coaching })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Judgement {
    pub index: usize,
    deal: usize,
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
    /// `judgements` are in the order of play, and `card` is that of the finished match.
    pub fn of(mut judgements: Vec<Judgement>, card: &Scorecard) -> Review {
        let (Some(first), Some(last)) = (judgements.first(), judgements.last()) else {
            return Review::default();
        };
        let (deals, seat) = (first.deal..=last.deal, last.seat);
        let par = |deal: usize| {
            let points = card.deals.get(deal).or(card.deals.last()).into_iter().flatten().flatten();
            points.clone().sum::<i32>() as f32 / points.count().max(1) as f32
        };
        let is_part = first.deal > 0 || last.deal + 1 < card.deals.len();
        let mut review = Review {
            judged: judgements.len(),
            deals: is_part.then_some((first.deal + 1, last.deal + 1)),
            par: deals.clone().map(par).sum(),
            ..Review::default()
        };
        // The points of the deals before this one, and par for those after it.
        let mut others = review.par;
        review.course.push((others, 0.0));
        for deal in deals {
            others -= par(deal);
            let mut expected = None;
            for judgement in judgements.iter().filter(|it| it.deal == deal) {
                let value = judgement.coaching.subject.appraisal.value;
                if expected.is_none() {
                    review.cards += value + judgement.cost() - par(deal);
                }
                (expected, review.cost) = (Some(value), review.cost + judgement.cost());
                review.course.push((others + value, review.cost));
            }
            let scored =
                card.deals.get(deal).map(|points| points.get(seat.index()).copied().flatten());
            others += scored.map_or(expected.unwrap_or(0.0), |it| it.unwrap_or(0) as f32);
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
