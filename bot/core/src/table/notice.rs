//! One-off messages of a table, such as a result. Each is stored until it is sent.

use bettler_engine::Time;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Ending, Motion, ScoreLine, SlowNews};
use crate::ids::{GameKind, Occupant, PlayerId};
use crate::port::Place;

#[derive(Clone, Serialize, Deserialize)]
pub struct TableNotice {
    pub to: Audience,
    pub notice: Notice,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Audience {
    Place(Place),
    Player(PlayerId),
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Notice {
    /// `view` is the public one, as the deal ended.
    DealOver {
        /// The table may have switched to another by the time that this is sent.
        #[serde(default)]
        game: Option<GameKind>,
        lineup: Vec<Occupant>,
        view: Value,
        /// The scorecard by person, if that differs from the one by seat.
        #[serde(default)]
        lines: Vec<ScoreLine>,
    },
    MatchOver(Box<Ending>),
    /// Play has begun, in people's DMs.
    Begun,
    /// `asked` are those whom it mentions, in a shared place.
    Rematch {
        by: PlayerId,
        asked: Vec<PlayerId>,
    },
    /// A newcomer has this seat from now on.
    Arrived(PlayerId),
    /// A newcomer can only play if the host adds a seat.
    AsksForSeat(PlayerId),
    /// Someone has found the lobby full, and waits.
    WantsToPlay(PlayerId),
    /// In a DM, nobody is `mentioned`.
    Lobby {
        news: LobbyNews,
        mentioned: Vec<PlayerId>,
    },
    Resigned(PlayerId),
    Proposed {
        by: PlayerId,
        motion: Motion,
    },
    /// These players cannot be reached, since their platform is down or refuses their hand.
    CutOff {
        players: Vec<PlayerId>,
        since: Time,
    },
    DirectClosed(PlayerId),
    Blocked {
        place: Place,
        missing_permission: String,
    },
}

/// A change in a lobby that some of its people have to hear of.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum LobbyNews {
    Switched(GameKind),
    /// For a host who was ready before someone joined.
    Grown,
    Slow(SlowNews),
    // The rest are for those who waited.
    Seated,
    Begun,
    Locked,
    ShutOut,
}

impl Notice {
    pub(crate) fn mentioned(&self) -> &[PlayerId] {
        match self {
            Notice::Lobby { mentioned, .. } | Notice::Rematch { asked: mentioned, .. } => mentioned,
            Notice::DirectClosed(player) => std::slice::from_ref(player),
            _ => &[],
        }
    }

    /// The game that it is about, if it says.
    pub(crate) fn game(&self) -> Option<GameKind> {
        match self {
            Notice::DealOver { game, .. } => *game,
            Notice::MatchOver(ending) => GameKind::named(&ending.record.game),
            _ => None,
        }
    }
}

impl TableNotice {
    /// Everyone whose name it needs.
    pub fn players(&self) -> Vec<PlayerId> {
        let mut named: Vec<_> = match &self.notice {
            Notice::DealOver { lineup, lines, .. } => {
                let occupants = lineup.iter().copied().chain(lines.iter().map(|line| line.who));
                occupants.filter_map(Occupant::player).collect()
            }
            Notice::MatchOver(it) => {
                it.occupants().into_iter().filter_map(Occupant::player).collect()
            }
            Notice::Proposed { by, motion: Motion::Remove(other) } => vec![*by, *other],
            Notice::Arrived(player)
            | Notice::AsksForSeat(player)
            | Notice::WantsToPlay(player)
            | Notice::Resigned(player)
            | Notice::Proposed { by: player, .. }
            | Notice::DirectClosed(player) => vec![*player],
            Notice::CutOff { players, .. } | Notice::Lobby { mentioned: players, .. } => {
                players.clone()
            }
            Notice::Rematch { by, asked } => asked.iter().copied().chain([*by]).collect(),
            Notice::Begun | Notice::Blocked { .. } => Vec::new(),
        };
        if let Audience::Player(player) = self.to {
            named.push(player);
        }
        named
    }
}
