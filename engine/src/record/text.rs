//! Reading a record that anyone may have written. Each limit is checked before the work it bounds.

use std::str::FromStr;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{MAX_BYTES, Record, ReplayError, check_format, replay_error};

const MAX_DEPTH: usize = 32;
/// In memory, an object takes up to a hundred times the room of its text.
const MAX_CONTAINERS: usize = 100_000;
const MAX_DEALS: usize = 2_000;
const MAX_MOVES: usize = 20_000;
const MAX_TICKS: usize = 20_000;
/// The limit for lists with at most one entry for each seat.
const MAX_BY_SEAT: usize = 64;
/// Bounded because the Ready ids are hashed again for each deal.
const MAX_ID_BYTES: usize = 1_000;

#[derive(Deserialize)]
struct Header {
    format: Option<u32>,
}

/// The lengths of a record's lists, which are counted and not stored.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Outline {
    deals: Vec<IgnoredAny>,
    moves: Vec<IgnoredAny>,
    ticks: Vec<IgnoredAny>,
    arrivals: Vec<IgnoredAny>,
    names: Option<Vec<IgnoredAny>>,
    fairness: Option<ProofOutline>,
}

#[derive(Deserialize)]
struct ProofOutline {
    ready: Vec<IgnoredAny>,
}

/// Reads a line of JSON. Unlike plain deserialising, this keeps to the limits in `docs/records.md`,
/// and names a newer format as the cause even where that format has changed the shape of a field.
impl FromStr for Record {
    type Err = ReplayError;

    fn from_str(line: &str) -> Result<Record, ReplayError> {
        if line.len() > MAX_BYTES {
            return Err(replay_error(format!("the record is longer than {} MiB", MAX_BYTES >> 20)));
        }
        let containers = count_containers(line)?;
        if let Ok(header) = serde_json::from_str::<Header>(line) {
            check_format(header.format)?;
        }
        // Text that does not parse as an `Outline` is no record either, and gets its error below.
        serde_json::from_str::<Outline>(line).unwrap_or_default().check()?;
        at_most(containers, MAX_CONTAINERS, "objects and lists")?;
        let record: Record = serde_json::from_str(line)
            .map_err(|error| replay_error(format!("not a game record: {error}")))?;
        let ids = record.fairness.iter().flat_map(|proof| &proof.ready);
        at_most(ids.map(String::len).max().unwrap_or(0), MAX_ID_BYTES, "bytes in a Ready id")?;
        Ok(record)
    }
}

impl Outline {
    fn check(self) -> Result<(), ReplayError> {
        let ids = self.fairness.map_or(0, |proof| proof.ready.len());
        at_most(self.deals.len(), MAX_DEALS, "deals")?;
        at_most(self.moves.len(), MAX_MOVES, "moves")?;
        at_most(self.ticks.len(), MAX_TICKS, "ticks")?;
        at_most(self.arrivals.len(), MAX_BY_SEAT, "arrivals")?;
        at_most(self.names.map_or(0, |names| names.len()), MAX_BY_SEAT, "names")?;
        at_most(ids, MAX_BY_SEAT, "Ready ids")
    }
}

fn at_most(count: usize, most: usize, what: &str) -> Result<(), ReplayError> {
    match count <= most {
        true => Ok(()),
        false => Err(replay_error(format!("a record holds at most {most} {what}, not {count}"))),
    }
}

/// Counts the objects and lists, unless they nest too deep. serde_json has a limit of its own, but
/// does not name it, and does not apply it to fields that are ignored.
fn count_containers(json: &str) -> Result<usize, ReplayError> {
    let (mut count, mut depth, mut in_string) = (0, 0usize, false);
    let mut bytes = json.bytes();
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) if depth == MAX_DEPTH => {
                return Err(replay_error(format!(
                    "objects and lists nest more than {MAX_DEPTH} deep"
                )));
            }
            (b'[' | b'{', false) => (count, depth) = (count + 1, depth + 1),
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(count)
}
