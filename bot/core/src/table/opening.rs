//! Opening a table from a description. Nobody has to ask for it, or to be there.

use bettler_engine::{Seed, Time};
use serde::{Deserialize, Serialize};

use super::chair::SeatHolder;
use super::{Actor, Arrangement, Chair, DmStatus, Options, PasswordLock, Person, Stage, Table};
use crate::ids::{GameKind, PlayerId, TableId};
use crate::port::{Language, Place, Platform};

/// All that a table is opened with. If the lineup fills its seats and everyone is ready, its first
/// step deals; otherwise it is a lobby.
#[derive(Clone)]
pub struct TableSpec {
    pub id: TableId,
    pub code: String,
    /// Whoever is ready has to have been shown its seal before.
    pub seed: Seed,
    pub game: GameKind,
    pub options: Options,
    pub name: Option<String>,
    pub server: String,
    pub public: bool,
    pub lock: PasswordLock,
    pub origin: Origin,
    /// With given deals, their seed takes the place of `seed`.
    pub arrangement: Option<Arrangement>,
    /// In the order of their seats. The first person is the table's host.
    pub lineup: Vec<SeatSpec>,
    /// The first is its home. Without any, it is played in its people's DMs.
    pub places: Vec<PlaceSpec>,
}

/// How a table came to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    #[default]
    Created,
    /// It was created where its people share one keyboard.
    Keyboard,
    Challenge,
    Seek,
}

#[derive(Clone)]
pub enum SeatSpec {
    Person(Entrant),
    Computer,
}

/// Someone who is to sit down.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entrant {
    pub player: PlayerId,
    pub platform: Platform,
    /// The shared place that they come from.
    pub from: Option<Place>,
    pub dm_status: DmStatus,
    /// They want their hand in the place that they come from.
    pub likes_panel: bool,
    /// The id of the event with which they said that they were ready. It goes into the shuffle.
    pub ready: Option<String>,
}

/// A place that is to show a table.
#[derive(Clone, Serialize, Deserialize)]
pub struct PlaceSpec {
    pub place: Place,
    /// The channel that it is a thread of.
    pub parent: Option<Place>,
    /// `None` for a DM.
    pub server: Option<String>,
    pub language: Language,
    /// Who sits down from there. A DM is theirs.
    pub brought_by: Option<PlayerId>,
    /// The bot is no member there.
    #[serde(default)]
    pub guest: bool,
}

impl Entrant {
    /// `actor` as they come to a table of `game`, not yet ready.
    pub fn of(actor: &Actor, game: GameKind) -> Entrant {
        let dm_status = match actor.invited {
            false => DmStatus::Assumed,
            // Without hands, nobody needs a DM.
            true if !game.mode().has_hands => DmStatus::Checked,
            true => DmStatus::Unchecked,
        };
        Entrant {
            player: actor.player,
            platform: actor.place.platform.clone(),
            from: (!actor.direct).then(|| actor.place.clone()),
            dm_status,
            likes_panel: actor.likes_panel,
            ready: None,
        }
    }

    pub(super) fn seated(self) -> Person {
        let Entrant { player, platform, from, dm_status, likes_panel, ready } = self;
        Person { from, likes_panel, ready, ..Person::new(player, platform, dm_status) }
    }
}

pub(super) fn newcomer(actor: &Actor, game: GameKind) -> Person {
    Entrant::of(actor, game).seated()
}

impl PlaceSpec {
    pub fn of(actor: &Actor) -> PlaceSpec {
        PlaceSpec {
            place: actor.place.clone(),
            parent: actor.parent.clone(),
            server: actor.server.clone(),
            language: actor.language,
            brought_by: Some(actor.player),
            guest: actor.guest,
        }
    }
}

impl TableSpec {
    /// A table that nobody sits at and no place shows yet.
    pub fn new(
        (id, code, seed): (TableId, String, Seed),
        game: GameKind,
        options: Options,
        server: String,
    ) -> TableSpec {
        let (name, lock, origin) = (None, PasswordLock::None, Origin::Created);
        let (lineup, places, public) = (Vec::new(), Vec::new(), false);
        TableSpec {
            id,
            code,
            seed,
            game,
            options,
            name,
            server,
            public,
            lock,
            origin,
            arrangement: None,
            lineup,
            places,
        }
    }

    /// Seats `actor`, and shows the table where they are.
    pub fn hosted_by(mut self, actor: &Actor) -> TableSpec {
        self.lineup.insert(0, SeatSpec::Person(Entrant::of(actor, self.game)));
        self.places.insert(0, PlaceSpec::of(actor));
        self
    }
}

impl Table {
    /// Whether a seek has brought its people together. They have agreed to play each other and no
    /// more, so nobody else joins or watches, and no shared place shows the table.
    pub fn is_sought(&self) -> bool {
        self.origin == Origin::Seek
    }

    /// The table before its first step, which is [`Input::Open`](super::Input::Open). `None` if the
    /// lineup has no person, one of them twice, or more than the options have seats for.
    pub fn open(spec: TableSpec, now: Time) -> Option<Table> {
        let TableSpec { id, code, seed, game, options, name, server, public, lock, origin, .. } =
            spec;
        let host = spec.lineup.iter().find_map(|seat| match seat {
            SeatSpec::Person(entrant) => Some(entrant.player),
            SeatSpec::Computer => None,
        })?;
        let given = spec.arrangement.as_ref().and_then(|it| it.deals.as_ref());
        let seed = given.map_or(seed, |proof| proof.seed);
        let mut table = Table {
            id,
            game,
            code,
            name,
            server,
            public,
            origin,
            arrangement: spec.arrangement.map(Box::new),
            host,
            lock,
            options,
            places: Vec::new(),
            places_ever: 0,
            lost: Vec::new(),
            chairs: Vec::new(),
            waiting: Vec::new(),
            announced: Vec::new(),
            kicked: Vec::new(),
            match_number: 1,
            seed,
            next_seed: None,
            stage: Stage::Open,
            running_totals: Vec::new(),
            active_at: now,
            repost_count: 0,
            undo_count: 0,
            outage: None,
            made_up_to: now,
            slow: Default::default(),
        };
        for seat in spec.lineup {
            let chair = match seat {
                SeatSpec::Person(entrant) if table.person(entrant.player).is_some() => return None,
                SeatSpec::Person(entrant) => Chair::new(SeatHolder::Person(entrant.seated())),
                SeatSpec::Computer => Chair { fills_in: true, ..Chair::new(table.next_computer()) },
            };
            table.chairs.push(chair);
        }
        spec.places.into_iter().for_each(|place| table.show_in(place));
        (table.chairs.len() <= table.most_seats()).then_some(table)
    }
}
