//! The ids of games, players, tables, prompts and the parts of a screen.

use std::sync::LazyLock;

use bettler_engine::{Game, Seat, catalog};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::mode::Mode;

/// For join codes and tags. No vowels, so that none spells a word, and no look-alikes.
pub const CODE_LETTERS: &[u8] = b"BCDFGHJKMNPQRSTVWXZ23456789";

const TAG_LENGTH: u32 = 6;

/// Each game's name and mode.
static GAMES: LazyLock<Vec<(&str, Mode)>> = LazyLock::new(|| catalog!(identify).into());

fn identify<G: Game>() -> (&'static str, Mode) {
    (G::NAME, if G::TIMED { Mode::RACE } else { Mode::TURNS })
}

/// One of the games, by its position in the engine's catalog. The default is the first.
/// [`games`](crate::games) adds its options, moves and presenter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameKind(pub(crate) usize);

impl GameKind {
    pub fn all() -> impl Iterator<Item = GameKind> {
        (0..GAMES.len()).map(GameKind)
    }

    pub fn named(name: &str) -> Option<GameKind> {
        GameKind::all().find(|game| game.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        GAMES[self.0].0
    }

    pub fn mode(self) -> Mode {
        GAMES[self.0].1
    }
}

impl Serialize for GameKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for GameKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<GameKind, D::Error> {
        GameKind::named(&String::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("unknown game"))
    }
}

/// The only name by which snapshots, logs and results know a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlayerId(pub i64);

impl PlayerId {
    /// Tells players of one name apart in talk. No two have the same, and nobody chooses theirs.
    pub fn tag(self) -> String {
        let base = CODE_LETTERS.len() as u64;
        let letter = |place| CODE_LETTERS[(self.0 as u64 / base.pow(place) % base) as usize];
        (0..TAG_LENGTH).map(letter).map(char::from).collect()
    }

    /// Their `name` without the tag that an account's name gets if another player has chosen it.
    pub fn untag(self, name: &str) -> &str {
        name.strip_suffix(&format!(" #{}", self.tag())).unwrap_or(name)
    }
}

/// Who a seat belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    Person(PlayerId),
    /// Its number, from 1, gives it its name.
    Computer(u8),
}

impl Occupant {
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Occupant::Person(player) => Some(player),
            Occupant::Computer(_) => None,
        }
    }
}

/// Random, so that a button from another database never names a table of this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TableId(pub i64);

impl TableId {
    /// What the outbox knows a *board* by: the messages that the event with this positive `id` keeps
    /// current. No table has a negative id.
    pub fn of_board(id: i64) -> TableId {
        TableId(-id)
    }

    /// The inverse of [`of_board`](Self::of_board).
    pub fn board(self) -> Option<i64> {
        (self.0 < 0).then_some(-self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PromptId {
    pub match_number: u32,
    pub seat: Seat,
    pub number: u32,
}

/// Names one part of one table's screen. A part is shown by one message at a time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartId {
    pub table: TableId,
    pub key: String,
}
