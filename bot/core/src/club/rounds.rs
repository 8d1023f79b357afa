//! A round: its lineups, the tables that are opened for them, and their scores.

use bettler_engine::{Proof, Seat, Seed, Time};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::limits::BREAK_PAUSES;
use super::seating::{self, Meetings};
use super::{Night, Phase, Status};
use crate::ids::PlayerId;
use crate::port::Place;
use crate::settings::HostSettings;
use crate::table::{Arrangement, Ending, PlaceSpec, ScoreLine, SeatSpec, TableSpec};

/// How many of the latest sign-ups go into the shuffle of a duplicate round.
const EVENTS_IN_A_PROOF: usize = 5;

#[derive(Clone, Serialize, Deserialize)]
pub struct Round {
    pub(super) began_at: Time,
    pub tables: Vec<RoundTable>,
    /// What a duplicate round has in place of its tables' Ready ids.
    pub(super) ready: Vec<String>,
    /// The platform has refused a thread, and is not asked again in this round.
    pub lacks_threads: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RoundTable {
    /// By seat, as the round began. `None` is a computer.
    pub lineup: Vec<Option<PlayerId>>,
    pub state: TableState,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum TableState {
    Planned,
    Playing,
    Done(Scores),
}

/// `None` stands for a deal that was not that seat's or that person's.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Scores {
    /// By deal and seat.
    pub(super) deals: Vec<Vec<Option<i32>>>,
    pub(super) people: Vec<PersonScores>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PersonScores {
    pub(super) player: PlayerId,
    pub(super) seat: Seat,
    /// By deal.
    pub(super) points: Vec<Option<i32>>,
    /// A computer held their seat at the end.
    pub(super) had_left: bool,
}

impl Scores {
    fn of(ending: &Ending, night: &Night) -> Scores {
        let played = night.format.game.replay(&ending.record);
        let deals = played.map(|game| game.scorecard().deals).unwrap_or_default();
        let lines: Vec<_> =
            ending.results.iter().flat_map(|it| &it.standings).map(|it| &it.line).collect();
        let of_person = |(index, line): (usize, &&ScoreLine)| {
            // Some games give a person 0 for the deals before they came, and after they were replaced.
            let next = lines[index + 1..].iter().find(|next| next.seat == line.seat);
            let own = line.from..next.map_or(usize::MAX, |next| next.from);
            let points =
                line.points.iter().enumerate().map(|(deal, it)| it.filter(|_| own.contains(&deal)));
            Some(PersonScores {
                player: line.who.player()?,
                seat: line.seat,
                points: points.collect(),
                had_left: ending.absent.contains(&line.who.player()?),
            })
        };
        Scores { deals, people: lines.iter().enumerate().filter_map(of_person).collect() }
    }
}

impl RoundTable {
    pub(super) fn scores(&self) -> Option<&Scores> {
        if let TableState::Done(scores) = &self.state { Some(scores) } else { None }
    }

    /// Who has sat there, or is to. While it plays, that may be more by now.
    pub fn players(&self) -> Vec<PlayerId> {
        match self.scores().filter(|scores| !scores.people.is_empty()) {
            Some(scores) => scores.people.iter().map(|it| it.player).collect(),
            None => self.lineup.iter().flatten().copied().collect(),
        }
    }
}

impl Round {
    pub(super) fn players_mut(&mut self) -> impl Iterator<Item = &mut PlayerId> {
        self.tables.iter_mut().flat_map(|RoundTable { lineup, state }| {
            let scored =
                if let TableState::Done(it) = state { &mut it.people[..] } else { &mut [] };
            lineup.iter_mut().flatten().chain(scored.iter_mut().map(|it| &mut it.player))
        })
    }

    pub(super) fn is_done(&self) -> bool {
        self.tables.iter().all(|table| table.scores().is_some())
    }
}

impl Night {
    /// The latest to have begun.
    pub fn round(&self) -> Option<&Round> {
        self.rounds.last()
    }

    /// Which of this night's tables the one with `index` in the round with `number` is.
    pub fn slot(number: usize, index: usize) -> String {
        format!("{number}.{}", index + 1)
    }

    pub fn thread(&self, index: usize) -> Option<&Place> {
        self.threads.get(index)?.as_ref()
    }

    pub fn set_thread(&mut self, index: usize, thread: Option<Place>) {
        self.threads.resize(self.threads.len().max(index + 1), None);
        self.threads[index] = thread;
    }

    /// `docs/clubs.md` has this, for anyone who checks the deals.
    fn seed_for(&self, purpose: &str) -> Seed {
        Seed(Sha256::digest(format!("{} {purpose}", self.seed)).into())
    }

    /// Seats `players` for the next round.
    pub fn begin_round(&mut self, players: &[PlayerId], now: Time) {
        let purpose = format!("seating {}", self.rounds.len() + 1);
        let rng = &mut ChaCha8Rng::from_seed(self.seed_for(&purpose).0);
        let sizes = self.format.sizes(players.len());
        let people: Vec<_> = sizes.iter().map(|size| size.people).collect();
        let tables = match self.format.by_standing && !self.rounds.is_empty() {
            true => self.by_standing(players, &people),
            false => self.mixed(players, &people, rng),
        };
        let seat = |(table, size): (Vec<PlayerId>, &super::format::Size)| {
            let mut lineup: Vec<_> = table.into_iter().map(Some).collect();
            lineup.resize(size.seats, None);
            lineup.shuffle(rng);
            RoundTable { lineup, state: TableState::Planned }
        };
        let tables = tables.into_iter().zip(&sizes).map(seat).collect();
        let ready = self.entries.iter().rev().take(EVENTS_IN_A_PROOF).map(|it| it.event.clone());
        let round = Round { began_at: now, tables, ready: ready.collect(), lacks_threads: false };
        self.rounds.push(round);
        self.phase = Phase::Round;
    }

    /// The leaders at the first table, and newcomers at the last.
    fn by_standing(&self, players: &[PlayerId], sizes: &[usize]) -> Vec<Vec<PlayerId>> {
        let (standings, mut players) = (self.standings(), players.to_vec());
        let position = |player: &PlayerId| standings.iter().position(|it| it.player == *player);
        players.sort_by_key(|player| position(player).unwrap_or(usize::MAX));
        sizes.iter().map(|size| players.drain(..size).collect()).collect()
    }

    /// The next round of the plan, which is made anew if it was for other people.
    fn mixed(
        &mut self,
        players: &[PlayerId],
        sizes: &[usize],
        rng: &mut ChaCha8Rng,
    ) -> Vec<Vec<PlayerId>> {
        let planned = self.plan.first().map(|round| round.concat()).unwrap_or_default();
        if planned.len() != players.len() || players.iter().any(|it| !planned.contains(it)) {
            let mut met = Meetings::new(players.len());
            for table in self.rounds.iter().flat_map(|round| &round.tables) {
                let number = |player| players.iter().position(|it| *it == player);
                met.add_table(&table.players().into_iter().filter_map(number).collect::<Vec<_>>());
            }
            let rounds =
                if self.format.by_standing { 1 } else { self.format.rounds - self.rounds.len() };
            let named = |table: Vec<usize>| table.into_iter().map(|it| players[it]).collect();
            let plan = seating::plan(sizes, rounds, met, rng).into_iter();
            self.plan = plan.map(|round| round.into_iter().map(named).collect()).collect();
        }
        self.plan.remove(0)
    }

    /// Marks a planned table as playing, and fills `spec` in for it. Computers take the seats of those
    /// who are not `free`. `None` if that leaves nobody, and the table is then done.
    pub fn open_table(
        &mut self,
        index: usize,
        free: &[PlayerId],
        spec: TableSpec,
        now: Time,
    ) -> Option<TableSpec> {
        let (number, round) = (self.rounds.len(), self.rounds.last_mut()?);
        let table = &mut round.tables[index];
        table.lineup.iter_mut().for_each(|seat| *seat = seat.filter(|it| free.contains(it)));
        if table.lineup.iter().all(Option::is_none) {
            table.state = TableState::Done(Scores::default());
            return None;
        }
        table.state = TableState::Playing;
        let (lineup, ready, thread) =
            (table.lineup.clone(), round.ready.clone(), self.thread(index));
        let seat = |player: &Option<PlayerId>| match player.and_then(|it| self.entry(it)) {
            Some(entry) => SeatSpec::Person(entry.entrant(self, thread)),
            None => SeatSpec::Computer,
        };
        let channel = self.places.iter().find(|it| Some(&it.place) == self.threads_in.as_ref());
        let place = channel.zip(thread).map(|(channel, thread)| PlaceSpec {
            place: thread.clone(),
            parent: Some(channel.place.clone()),
            ..channel.clone()
        });
        let shared =
            || Proof::new(self.seed_for(&format!("round {number} seats {}", lineup.len())), ready);
        Some(TableSpec {
            seed: self.seed_for(&format!("round {number} table {}", index + 1)),
            options: self.format.options_for(lineup.len()),
            lineup: lineup.iter().map(seat).collect(),
            places: Vec::from_iter(place),
            arrangement: Some(Arrangement {
                deals: self.format.is_duplicate.then(shared),
                is_awaited: true,
                time_limit: Some(now + self.format.length()),
                ..Arrangement::default()
            }),
            ..spec
        })
    }

    /// Takes in the match of a table, which has no `ending` if it has failed. Returns those who were
    /// not there at its end: they get no further seat until they join again.
    pub fn score_table(
        &mut self,
        number: usize,
        index: usize,
        ending: Option<&Ending>,
    ) -> Vec<PlayerId> {
        let scores = ending.map(|ending| Scores::of(ending, self)).unwrap_or_default();
        let table = self.rounds.get_mut(number - 1).and_then(|round| round.tables.get_mut(index));
        let Some(table) = table.filter(|it| matches!(it.state, TableState::Playing)) else {
            return Vec::new();
        };
        table.state = TableState::Done(scores);
        let mut absent = ending.map(|ending| ending.absent.clone()).unwrap_or_default();
        absent.retain(|player| self.entry(*player).is_some_and(|it| it.status == Status::Present));
        absent.iter().for_each(|player| self.set_status(*player, Status::Out));
        absent
    }

    /// Follows the last table of a round.
    pub fn end_round(&mut self, now: Time, settings: &HostSettings) {
        self.phase = Phase::Break { until: now + settings.computer_pause * BREAK_PAUSES };
        if self.rounds.len() >= self.format.rounds || self.is_ending {
            self.finish();
        }
    }
}
