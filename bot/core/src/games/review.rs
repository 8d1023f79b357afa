//! The decisions of a record, each ready to be judged on what its seat knew.

use bettler_engine::record::Record;
use bettler_engine::search::Effort;
use bettler_engine::{Game, Viewer, record};
use rand::RngCore;

/// A move that did clearly worse than another would have.
pub struct Slip {
    pub better: String,
    /// In points of the score.
    pub cost: f32,
}

/// It holds the seat's view and nothing else.
pub(super) type Judge = Box<dyn FnOnce(&Effort, &mut dyn RngCore) -> Option<Slip> + Send>;

/// Each with the index of its move.
pub(super) type Judges = Vec<(usize, Judge)>;

/// For those of the moves with these indexes that had an alternative.
pub(super) fn judges<G: Game>(record: &Record, moves: &[usize]) -> Judges {
    let (mut judges, mut index) = (Judges::new(), 0);
    let followed = record::follow::<G>(record, &mut |game, seat, made| {
        if moves.contains(&index) && game.choices(seat).len() > 1 {
            let (view, made) = (game.view(Viewer::Seat(seat)), made.clone());
            let judge = move |effort: &Effort, rng: &mut dyn RngCore| {
                let appraisals = G::appraise(&view, effort, rng);
                let (best, own) =
                    (appraisals.first()?, appraisals.iter().find(|it| it.choice == made)?);
                let cost = best.value - own.value;
                (cost > own.margin).then(|| Slip { better: best.choice.to_string(), cost })
            };
            judges.push((index, Box::new(judge)));
        }
        index += 1;
    });
    followed.map_or_else(|_| Vec::new(), |_| judges)
}
