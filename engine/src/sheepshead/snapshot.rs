//! The stored form of a sitting.
//!
//! It holds the latest deal as its cards and moves, in the notation of records, and plays them
//! again on loading. So [`Round`](super::Round) is free to change, and a stored game that breaks
//! the rules does not load.

use serde::{Deserialize, Serialize};

use super::deal::{Dealt, SeatMove};
use super::{Deal, Row, Rules, Sheepshead};

#[derive(Serialize, Deserialize)]
pub(super) struct Snapshot {
    options: Rules,
    scorecard: Vec<Row>,
    doublers: u32,
    pass_outs: u32,
    newcomers: usize,
    deal: Option<Deal>,
    doubled: bool,
    moves: Vec<SeatMove>,
}

impl From<Sheepshead> for Snapshot {
    fn from(game: Sheepshead) -> Snapshot {
        let (deal, doubled, moves) = match game.dealt {
            Some(dealt) => (Some(dealt.deal), dealt.doubled, dealt.moves),
            None => (None, false, Vec::new()),
        };
        Snapshot {
            options: game.rules,
            scorecard: game.scorecard,
            doublers: game.doublers,
            pass_outs: game.pass_outs,
            newcomers: game.newcomers,
            deal,
            doubled,
            moves,
        }
    }
}

impl TryFrom<Snapshot> for Sheepshead {
    type Error = String;

    /// The errors name no card, since they may be logged while the hand is in play.
    fn try_from(stored: Snapshot) -> Result<Sheepshead, String> {
        let rules = stored.options;
        let replay = |deal| {
            let mut dealt = Dealt::new(&rules, deal, stored.doubled)
                .map_err(|_| "the stored deal does not fit the table".to_owned())?;
            for (index, made) in stored.moves.iter().enumerate() {
                let played = dealt.act(&rules, made.seat, made.chosen);
                played.map_err(|_| format!("stored move {index} is not legal"))?;
            }
            Ok::<_, String>(dealt)
        };
        let game = Sheepshead {
            dealt: stored.deal.map(replay).transpose()?,
            rules,
            scorecard: stored.scorecard,
            doublers: stored.doublers,
            pass_outs: stored.pass_outs,
            newcomers: stored.newcomers,
        };
        match game.grown(game.newcomers) {
            Some(_) => Ok(game),
            None => Err("the stored newcomers do not fit the table".into()),
        }
    }
}
