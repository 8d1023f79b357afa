//! What a night is made of. Its JSON is what is stored, and holds no player's name.

use bettler_engine::{Seed, Time};
use serde::{Deserialize, Serialize};

use super::limits::{LARGEST_CORRECTION, MOST_CORRECTIONS, MOST_EMPTY_WEEKS};
use super::start::Weekly;
use super::{ClubRefusal, Entry, Format, Round, Start, TableState};
use crate::ids::PlayerId;
use crate::player::Zone;
use crate::port::Place;
use crate::table::PlaceSpec;

#[derive(Clone, Serialize, Deserialize)]
pub struct Night {
    pub id: i64,
    pub code: String,
    /// Every table's seed follows from it. It is secret until the night is over.
    pub(super) seed: Seed,
    pub server: String,
    pub name: Option<String>,
    pub format: Format,
    /// Its home, and on each other platform the first place that one of its organisers has joined from.
    pub places: Vec<PlaceSpec>,
    /// The one of its places that gives each table a thread.
    pub threads_in: Option<Place>,
    /// By table. A table keeps its thread from round to round.
    pub threads: Vec<Option<Place>>,
    pub(super) zone: Zone,
    pub(super) opened_at: Time,
    /// `None` leaves the start to the organiser.
    pub(super) starts_at: Option<Time>,
    pub weekly: Option<Weekly>,
    /// How many weeks in a row before this one had too few players.
    pub(super) empty_weeks: u8,
    pub phase: Phase,
    pub paused_at: Option<Time>,
    /// The organiser has ended it early, and its tables are finishing their hands.
    pub is_ending: bool,
    pub entries: Vec<Entry>,
    /// Those that have begun.
    pub rounds: Vec<Round>,
    /// The people at each table of the rounds to come, as long as nobody comes or goes.
    pub(super) plan: Vec<Vec<Vec<PlayerId>>>,
    pub(super) corrections: Vec<Correction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    SignUp {
        is_reminded: bool,
    },
    CheckIn {
        since: Time,
    },
    /// Before a round.
    Break {
        until: Time,
    },
    Round,
    Over,
    CalledOff {
        had_too_few: bool,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Correction {
    pub player: PlayerId,
    pub points: i32,
}

impl Night {
    /// Its sign-up opens `now`, in `home`.
    pub fn new(
        (id, code, seed): (i64, String, Seed),
        format: Format,
        home: PlaceSpec,
        (start, zone): (Start, Zone),
        now: Time,
    ) -> Night {
        let (starts_at, pace) = (start.time(), format.pace());
        let is_within = |span| starts_at.is_some_and(|start| now + span >= start);
        Night {
            id,
            code,
            seed,
            server: home.server.clone().unwrap_or_default(),
            name: None,
            format,
            places: vec![PlaceSpec { brought_by: None, ..home }],
            threads_in: None,
            threads: Vec::new(),
            zone,
            opened_at: now,
            starts_at,
            weekly: if let Start::Weekly(weekly, _) = start { Some(weekly) } else { None },
            empty_weeks: 0,
            phase: match is_within(pace.check_in) {
                true => Phase::CheckIn { since: now },
                false => Phase::SignUp { is_reminded: is_within(pace.reminder) },
            },
            paused_at: None,
            is_ending: false,
            entries: Vec::new(),
            rounds: Vec::new(),
            plan: Vec::new(),
            corrections: Vec::new(),
        }
    }

    /// The night that follows this one, which has ended. `zone` is its server's by now.
    pub fn next_week(&self, drawn: (i64, String, Seed), zone: Zone, now: Time) -> Option<Night> {
        let weekly = self.weekly.filter(|_| self.goes_on_next_week())?;
        let start = Start::Weekly(weekly, weekly.after(now.max(self.starts_at?), &zone));
        let next = Night::new(drawn, self.format.clone(), self.home().clone(), (start, zone), now);
        Some(Night {
            name: self.name.clone(),
            threads_in: self.threads_in.clone().filter(|place| *place == self.home().place),
            empty_weeks: self.empty_weeks_with_this(),
            ..next
        })
    }

    pub(super) fn goes_on_next_week(&self) -> bool {
        self.weekly.is_some() && self.empty_weeks_with_this() < MOST_EMPTY_WEEKS
    }

    fn empty_weeks_with_this(&self) -> u8 {
        match self.phase {
            Phase::CalledOff { had_too_few } => self.empty_weeks + u8::from(had_too_few),
            _ => 0,
        }
    }

    pub fn home(&self) -> &PlaceSpec {
        &self.places[0]
    }

    /// What the store knows its tables by.
    pub fn event(&self) -> String {
        format!("night:{}", self.id)
    }

    pub fn is_open(&self) -> bool {
        !matches!(self.phase, Phase::Over | Phase::CalledOff { .. })
    }

    pub fn has_begun(&self) -> bool {
        !matches!(self.phase, Phase::SignUp { .. } | Phase::CheckIn { .. })
    }

    /// The time that seasons go by.
    pub fn began_at(&self) -> Time {
        self.rounds.first().map_or(self.opened_at, |round| round.began_at)
    }

    /// Whether `place`, which may be a thread of `parent`, shows this night.
    pub fn is_in(&self, place: &Place, parent: Option<&Place>) -> bool {
        self.places.iter().any(|it| it.place == *place || Some(&it.place) == parent)
    }

    /// Follows a place that another has replaced.
    pub fn move_place(&mut self, old: &Place, new: &Place) {
        let of_entries = self.entries.iter_mut().filter_map(|entry| entry.from.as_mut());
        let places = self.places.iter_mut().map(|it| &mut it.place).chain(of_entries);
        places.filter(|place| *place == old).for_each(|place| place.clone_from(new));
    }

    pub fn correct(&mut self, correction: Correction) -> Result<(), ClubRefusal> {
        if !(1..=LARGEST_CORRECTION as u32).contains(&correction.points.unsigned_abs()) {
            return Err(ClubRefusal::BadCorrection);
        } else if self.standings().iter().all(|line| line.player != correction.player) {
            return Err(ClubRefusal::NoScore);
        } else if self.corrections.len() >= MOST_CORRECTIONS {
            return Err(ClubRefusal::TooManyCorrections);
        }
        self.corrections.push(correction);
        Ok(())
    }

    /// Makes all that is `gone`'s belong to the player whom they were merged into.
    pub fn merge(&mut self, gone: PlayerId, kept: PlayerId) {
        if self.entry(kept).is_some_and(|entry| entry.is_in()) {
            self.entries.retain(|entry| entry.player != gone);
        } else if self.entry(gone).is_some() {
            self.entries.retain(|entry| entry.player != kept);
        }
        // One person must not get two seats.
        let tables = self.rounds.iter_mut().flat_map(|round| &mut round.tables);
        for table in tables.filter(|table| matches!(table.state, TableState::Planned)) {
            table.lineup.iter_mut().for_each(|seat| *seat = seat.filter(|it| *it != gone));
        }
        let players = self.entries.iter_mut().map(|entry| &mut entry.player);
        let players = players.chain(self.corrections.iter_mut().map(|it| &mut it.player));
        let players = players.chain(self.rounds.iter_mut().flat_map(Round::players_mut));
        players.filter(|player| **player == gone).for_each(|player| *player = kept);
    }
}
