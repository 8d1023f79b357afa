//! Game records: a match, or its beginning, as one line of JSON. See `docs/records.md`.

mod text;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::catalog;
use crate::fairness::Proof;
use crate::game::{Cue, Game, Outcome, Tick};
use crate::options::Settings;
use crate::quote::{abridged, quoted};
use crate::seat::Seat;
use crate::time::Time;

/// The newest format that this version reads, and the one it writes.
pub const FORMAT: u32 = 1;
/// The most that a record's text may hold. A match of a hundred deals takes a small part of it.
pub const MAX_BYTES: usize = 4 << 20;

/// A match or its beginning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<u32>,
    pub game: String,
    #[serde(default)]
    pub options: Settings,
    /// The players' names, by seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub names: Option<Vec<String>>,
    /// Each a [`Game::Deal`].
    #[serde(default)]
    pub deals: Vec<Value>,
    /// Every move, forced ones too.
    #[serde(default)]
    pub moves: Vec<RecordedMove>,
    /// For each seat that was added during the match, the index of its first deal.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arrivals: Vec<usize>,
    /// The ticks of a timed game, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ticks: Vec<RecordedTick>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fairness: Option<Proof>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordedMove {
    pub seat: Seat,
    #[serde(rename = "move")]
    pub notation: String,
    /// In a timed game, when the move arrived, in milliseconds from the deal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Time>,
    /// In a timed game, the player's reaction time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ms: Option<u32>,
}

impl RecordedMove {
    /// A move of a game that is not timed.
    pub fn new(seat: Seat, notation: impl ToString) -> RecordedMove {
        RecordedMove { seat, notation: notation.to_string(), at: None, ms: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordedTick {
    /// How many moves came before it.
    pub after: usize,
    /// In milliseconds from the deal.
    pub at: Time,
    pub tick: Tick,
}

/// What playing a record through has shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// Before each move, the moves open to the seat that made it, sorted as strings.
    pub legal: Vec<Vec<String>>,
    /// The totals after the last completed deal.
    pub scores: Vec<i32>,
    /// `None` if the record stops before the match does.
    pub outcome: Option<Outcome>,
    /// Whether the record has a proof. If so, every deal that was played matches it.
    pub proof_checked: bool,
    /// For each deal that play reached, the index of its first move.
    pub deal_starts: Vec<usize>,
    /// The totals after each completed deal.
    pub deal_scores: Vec<Vec<i32>>,
    /// What each move brought about.
    pub cues: Vec<Cue>,
}

/// Why a record is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ReplayError {
    /// The index of the refused move; `None` if the fault is not in a move.
    pub at: Option<usize>,
    cause: String,
}

fn replay_error(cause: impl ToString) -> ReplayError {
    ReplayError { at: None, cause: abridged(cause.to_string()) }
}

fn check_format(format: Option<u32>) -> Result<(), ReplayError> {
    match format {
        Some(format) if format > FORMAT => Err(replay_error(format!(
            "the record has format {format}, and this version reads up to format {FORMAT}; \
             it needs a newer Bettler"
        ))),
        _ => Ok(()),
    }
}

/// Plays a record of any game through, checking each move and the proof, if it has one.
pub fn replay(record: &Record) -> Result<Replay, ReplayError> {
    type Run = fn(&Record) -> Result<Replay, ReplayError>;
    fn entry<G: Game>() -> (&'static str, Run) {
        (G::NAME, |record| restore::<G>(record).map(|(_, replay)| replay))
    }

    check_format(record.format)?;
    let games = catalog!(entry);
    match games.iter().find(|(name, _)| *name == record.game) {
        Some((_, run)) => run(record),
        None => Err(replay_error(format!(
            "there is no game {}; the games are: {}",
            quoted(&record.game),
            games.map(|(name, _)| name).join(", ")
        ))),
    }
}

/// Like [`replay`] for a known game, which is returned as it stands where the record stops.
pub fn restore<G: Game>(record: &Record) -> Result<(G, Replay), ReplayError> {
    follow(record, &mut |_, _, _| {})
}

/// Like [`restore`], and calls `visit` with each legal move and the game as it stood before it.
pub fn follow<G: Game>(
    record: &Record,
    visit: &mut dyn FnMut(&G, Seat, &G::Move),
) -> Result<(G, Replay), ReplayError> {
    check_format(record.format)?;
    if record.game != G::NAME {
        return Err(replay_error(format!(
            "the record is of {}, not {}",
            quoted(&record.game),
            G::NAME
        )));
    }
    if let Some(proof) = &record.fairness
        && !proof.hash.eq_ignore_ascii_case(&proof.seed.hash())
    {
        return Err(replay_error("the proof's seed does not match its hash"));
    }

    let mut game = G::new(&record.options).map_err(replay_error)?;
    check_ticks(&record.ticks, game.seats())?;
    let mut replay = Replay { proof_checked: record.fairness.is_some(), ..Replay::default() };
    start_next_deal(&mut game, record, &mut replay)?;
    let mut ticks = record.ticks.iter().peekable();
    let mut apply_ticks = |game: &mut G, replay: &mut Replay, moves: usize| {
        while let Some(recorded) = ticks.next_if(|tick| tick.after <= moves) {
            if game.tick(recorded.tick, recorded.at) == Cue::DealOver {
                replay.deal_scores.push(game.scores());
            }
        }
    };
    for (index, recorded) in record.moves.iter().enumerate() {
        apply_ticks(&mut game, &mut replay, index);
        make_move(&mut game, recorded, &mut replay, visit).map_err(|cause| ReplayError {
            at: Some(index),
            cause: format!(
                "seat {} cannot {}: {cause}",
                recorded.seat.0,
                quoted(&recorded.notation)
            ),
        })?;
        start_next_deal(&mut game, record, &mut replay)?;
    }
    apply_ticks(&mut game, &mut replay, record.moves.len());
    replay.scores = game.scores();
    replay.outcome = game.outcome();
    Ok((game, replay))
}

fn check_ticks(ticks: &[RecordedTick], seats: usize) -> Result<(), ReplayError> {
    let mut moves = 0;
    for (index, recorded) in ticks.iter().enumerate() {
        if recorded.after < moves {
            return Err(replay_error(format!(
                "tick {index} comes after fewer moves than the one before it"
            )));
        }
        if matches!(recorded.tick, Tick::Shown(seat) if seat.index() >= seats) {
            return Err(replay_error(format!("tick {index}: the seats are 0 to {}", seats - 1)));
        }
        moves = recorded.after;
    }
    Ok(())
}

fn make_move<G: Game>(
    game: &mut G,
    recorded: &RecordedMove,
    replay: &mut Replay,
    visit: &mut dyn FnMut(&G, Seat, &G::Move),
) -> Result<(), String> {
    if recorded.seat.index() >= game.seats() {
        return Err(format!("the seats are 0 to {}", game.seats() - 1));
    }
    if game.wants_deal() {
        return Err(format!("the record lacks deal {}", replay.deal_starts.len() + 1));
    }
    let chosen = recorded.notation.parse::<G::Move>().map_err(|error| error.to_string())?;
    let choices = game.choices(recorded.seat);
    if choices.contains(&chosen) {
        visit(game, recorded.seat, &chosen);
    }
    let mut legal: Vec<_> = choices.iter().map(G::Move::to_string).collect();
    legal.sort();
    let now = recorded.at.unwrap_or_default();
    let made = match recorded.ms {
        Some(ms) => game.react(recorded.seat, &chosen, Duration::from_millis(ms.into()), now),
        None => game.act(recorded.seat, &chosen, now),
    };
    let cue = made.map_err(|rule| rule.to_string())?;
    replay.legal.push(legal);
    replay.cues.push(cue);
    if cue == Cue::DealOver {
        replay.deal_scores.push(game.scores());
    }
    Ok(())
}

/// Starts the record's next deal, if the game wants one and the record has it.
fn start_next_deal<G: Game>(
    game: &mut G,
    record: &Record,
    replay: &mut Replay,
) -> Result<(), ReplayError> {
    let index = replay.deal_starts.len();
    let Some(written) = record.deals.get(index).filter(|_| game.wants_deal()) else {
        return Ok(());
    };
    let refuse =
        |cause: &dyn ToString| replay_error(format!("deal {}: {}", index + 1, cause.to_string()));
    for _ in record.arrivals.iter().filter(|&&first_deal| first_deal == index) {
        if !game.add_seat() {
            return Err(refuse(&"no seat can be added before it"));
        }
    }
    let deal = G::Deal::deserialize(written).map_err(|error| refuse(&error))?;
    let mut fair = game.clone();
    game.deal(&deal, Time::default()).map_err(|error| refuse(&error))?;
    if let Some(proof) = &record.fairness {
        // Games are compared rather than deals, since one deal can be written in several ways.
        let shuffled = fair.shuffle(&mut proof.shuffler(index));
        if fair.deal(&shuffled, Time::default()).is_err() || fair != *game {
            return Err(refuse(&"it is not what the proof's shuffle gives"));
        }
    }
    replay.deal_starts.push(replay.legal.len());
    Ok(())
}
