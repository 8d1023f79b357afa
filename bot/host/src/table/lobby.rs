//! Before the first deal: sitting down, options, getting ready, and the rematch that leads back here.

use bettler_engine::{Proof, RuleSet, Seat, Seed, Time};

use super::history::{Change, History};
use super::race::Race;
use super::state::Sitter;
use super::step::Step;
use super::{
    Asker, Audience, Chair, Letter, Lock, Notice, Options, Person, Play, Presence, Rating, Reach,
    Refusal, Stage, Table, TableId, Who,
};
use crate::games::GameKind;
use crate::port::Place;
use crate::store::PlayerId;

/// As in the message `computer-name`. The computers of one table share a theme.
const NAME_THEMES: u8 = 4;
const NAMES_A_THEME: u8 = 7;

/// What the creator of a table chose, and what was drawn for it.
pub(crate) struct Opening {
    pub(crate) id: TableId,
    pub(crate) code: String,
    pub(crate) seed: Seed,
    pub(crate) game: GameKind,
    pub(crate) name: Option<String>,
    pub(crate) server: String,
    pub(crate) public: bool,
    pub(crate) lock: Lock,
    pub(crate) options: Options,
}

impl Table {
    pub(crate) fn open(opening: Opening, creator: &Asker, now: Time) -> Table {
        let Opening { id, code, seed, game, name, server, public, lock, options } = opening;
        let mut table = Table {
            id,
            game,
            code,
            name,
            server,
            public,
            host: creator.player,
            lock,
            options,
            venues: Vec::new(),
            venues_ever: 0,
            lost: Vec::new(),
            chairs: vec![Chair::new(Sitter::Person(newcomer(creator, game)))],
            waiting: Vec::new(),
            kicked: Vec::new(),
            match_number: 1,
            seed,
            stage: Stage::Open,
            evening: Vec::new(),
            active_at: now,
            news: 0,
            edition: 0,
            outage: None,
            made_up_to: now,
        };
        table.attach(creator);
        table
    }

    /// As many as were chosen, or in a match as many as it has.
    pub(crate) fn seat_count(&self) -> usize {
        self.play().map_or_else(|| self.options.seats(self.game), |_| self.chairs.len())
    }

    /// Why `player` could not sit down, whatever password they know.
    pub(crate) fn admits(&self, player: PlayerId) -> Result<(), Refusal> {
        if self.is_waiting(player) {
            return Err(Refusal::Waiting);
        }
        if self.ongoing().is_some() { self.takes_newcomer() } else { self.in_lobby() }?;
        if self.person(player).is_some() {
            Ok(())
        } else if self.kicked.contains(&player) {
            Err(Refusal::WasKicked)
        } else if self.ongoing().is_none() && self.people().count() >= self.seat_count() {
            Err(Refusal::Full)
        } else if self.lock == Lock::Awaited {
            Err(Refusal::PasswordAwaited)
        } else {
            Ok(())
        }
    }

    /// `key` is the hash that a password was found to match.
    pub(super) fn unlocked_by(&self, key: Option<&str>) -> Result<(), Refusal> {
        match &self.lock {
            Lock::Awaited => Err(Refusal::PasswordAwaited),
            Lock::Hash(hash) if Some(hash.as_str()) != key => Err(Refusal::PasswordNeeded),
            _ => Ok(()),
        }
    }

    pub(crate) fn in_lobby(&self) -> Result<(), Refusal> {
        match self.stage {
            Stage::Open => Ok(()),
            Stage::Ongoing(_) => Err(Refusal::AlreadyStarted),
            Stage::Finished(_) => Err(Refusal::MatchOver),
            Stage::Closed(_) => Err(Refusal::Closed),
        }
    }

    /// Why `player` may not set up this table.
    pub(crate) fn set_up_by(&self, player: PlayerId) -> Result<(), Refusal> {
        self.in_lobby()?;
        if self.host == player { Ok(()) } else { Err(Refusal::HostOnly) }
    }

    fn seat_computer(&mut self) {
        let lineup = self.lineup();
        let theme = (self.id.0.rem_euclid(NAME_THEMES.into()) as u8) * NAMES_A_THEME;
        let number =
            (theme + 1..).find(|&number| !lineup.contains(&Who::Computer(number))).unwrap_or(1);
        self.chairs.push(Chair::new(Sitter::Computer(number)));
    }

    /// Computers make room until the seats suffice.
    fn drop_spare_computers(&mut self) {
        while self.chairs.len() > self.seat_count()
            && let Some(last) = self.chairs.iter().rposition(|chair| chair.person().is_none())
        {
            self.chairs.remove(last);
        }
    }
}

fn newcomer(asker: &Asker, game: GameKind) -> Person {
    let reach = match asker.invited {
        false => Reach::Assumed,
        // A race has no hands, so nobody is invited to a DM for it.
        true if game.is_timed() => Reach::Checked,
        true => Reach::Unchecked,
    };
    let from = (!asker.direct).then(|| asker.place.clone());
    Person {
        likes_panel: asker.likes_panel,
        ..Person::new(asker.player, asker.place.platform.clone(), from, reach)
    }
}

impl Step<'_> {
    pub(super) fn join(
        &mut self,
        asker: &Asker,
        key: Option<&str>,
        attach: bool,
        ready_for: Option<u32>,
    ) -> Result<(), Refusal> {
        let table = &mut self.table;
        table.admits(asker.player)?;
        if ready_for.is_some_and(|number| number != table.match_number) {
            return Err(Refusal::OldLobby);
        }
        if table.person(asker.player).is_none() {
            table.unlocked_by(key)?;
            if table.ongoing().is_some() {
                table.waiting.push(newcomer(asker, table.game));
                if table.asking_for_seats().contains(&asker.player) {
                    let notice = Notice::AsksForSeat(asker.player);
                    self.letters.push(Letter { to: Audience::Player(table.host), notice });
                }
            } else {
                table.chairs.push(Chair::new(Sitter::Person(newcomer(asker, table.game))));
                table.drop_spare_computers();
            }
        }
        table.take_over_watched(asker);
        if attach {
            table.attach(asker);
        }
        if ready_for.is_some() && table.ongoing().is_none() { self.ready(asker) } else { Ok(()) }
    }

    fn ready(&mut self, asker: &Asker) -> Result<(), Refusal> {
        self.table.in_lobby()?;
        let person = self.table.person_mut(asker.player).ok_or(Refusal::NotAtThisTable)?;
        person.ready.get_or_insert_with(|| asker.event.clone());
        person.likes_panel = asker.likes_panel;
        Ok(())
    }

    pub(super) fn start(&mut self, asker: &Asker) -> Result<(), Refusal> {
        self.table.set_up_by(asker.player)?;
        while self.table.chairs.len() < self.table.seat_count() {
            self.table.seat_computer();
        }
        self.ready(asker)
    }

    pub(super) fn add_computer(&mut self, asker: &Asker) -> Result<(), Refusal> {
        self.table.set_up_by(asker.player)?;
        if self.table.chairs.len() >= self.table.seat_count() {
            return Err(Refusal::Full);
        }
        self.table.seat_computer();
        Ok(())
    }

    pub(super) fn set_options(
        &mut self,
        asker: &Asker,
        changes: &[(String, String)],
        rule_set: Option<&RuleSet>,
    ) -> Result<(), Refusal> {
        let table = &mut self.table;
        table.set_up_by(asker.player)?;
        let options = table.options.with(table.game, changes, rule_set, self.settings)?;
        let people = table.people().count();
        if people > options.seats(table.game) {
            return Err(Refusal::TooManyPeople { people });
        }
        if options != table.options {
            // They were ready for other rules.
            table
                .chairs
                .iter_mut()
                .filter_map(Chair::person_mut)
                .for_each(|person| person.ready = None);
        }
        table.options = options;
        table.drop_spare_computers();
        Ok(())
    }

    /// Grants hints to `who`, or takes them away. A rated match stays as it was announced.
    pub(super) fn switch_hints(&mut self, asker: &Asker, who: Who) -> Result<(), Refusal> {
        let table = &mut self.table;
        match table.ongoing() {
            Some(play) if play.rated => return Err(Refusal::AlreadyStarted),
            Some(_) if table.host == asker.player => {}
            Some(_) => return Err(Refusal::HostOnly),
            None => table.set_up_by(asker.player)?,
        }
        let before = table.rating();
        let person = who
            .player()
            .and_then(|player| table.person_mut(player))
            .ok_or(Refusal::NoSuchSitter)?;
        person.hints = !person.hints;
        if table.ongoing().is_none() && table.rating() != before {
            table
                .chairs
                .iter_mut()
                .filter_map(Chair::person_mut)
                .for_each(|person| person.ready = None);
        }
        Ok(())
    }

    pub(super) fn set_lock(&mut self, asker: &Asker, lock: &Lock) -> Result<(), Refusal> {
        self.table.set_up_by(asker.player)?;
        self.table.lock = lock.clone();
        Ok(())
    }

    pub(super) fn start_if_ready(&mut self) -> Result<(), Refusal> {
        let table = &mut self.table;
        let open = matches!(table.stage, Stage::Open);
        if !open
            || !table.chairs.iter().all(Chair::is_ready)
            || table.chairs.len() < table.seat_count()
        {
            return Ok(());
        }
        let solo = table.people().count() == 1;
        let settings = table.options.settings(table.game, solo);
        let game =
            table.game.start(&settings).map_err(|error| Refusal::Unplayable(table.game, error))?;
        let ready = table.people().filter_map(|person| person.ready.clone()).collect();
        let proof = Proof::new(table.seed, ready);
        let race = table.game.is_timed().then(|| Race::new(self.now));
        let (next_at, rated) = (self.now, table.rating() == Rating::Rated);
        let mut history = History::default();
        for (seat, who) in Seat::all(table.chairs.len()).zip(table.lineup()) {
            history.add(who, Change::Seated(seat), 0, false);
        }
        table.made_up_to = self.now;
        for person in
            table.chairs.iter_mut().filter_map(Chair::person_mut).filter(|it| it.likes_panel)
        {
            person.panel.clone_from(&person.from);
        }
        let play = Play {
            game,
            settings,
            proof,
            deals: 0,
            solo,
            rated,
            history,
            end: None,
            votes: Vec::new(),
            stopping: false,
            next_at,
            paused_at: None,
            paused_by: None,
            pauses: Vec::new(),
            race,
        };
        table.stage = Stage::Ongoing(play);
        self.deal()
    }

    pub(super) fn rematch(
        &mut self,
        asker: &Asker,
        seed: &Seed,
        busy: &[PlayerId],
        taken: &[Place],
    ) -> Result<(), Refusal> {
        let table = &mut self.table;
        match table.stage {
            Stage::Finished(_) => {}
            // Someone else pressed first.
            Stage::Open if table.person(asker.player).is_some() => return Ok(()),
            Stage::Open => return Err(Refusal::OldLobby),
            _ => return Err(Refusal::NotFinished),
        }
        if table.person(asker.player).is_none() {
            return Err(Refusal::NotAtThisTable);
        } else if table.kicked.contains(&asker.player) {
            return Err(Refusal::WasKicked);
        }
        let plays_on = |person: &Person| {
            let free = !busy.contains(&person.id) && !table.kicked.contains(&person.id);
            person.id == asker.player || (person.presence == Presence::Here && free)
        };
        let sitters =
            std::mem::take(&mut table.chairs).into_iter().filter_map(|chair| match chair.sitter {
                Sitter::Person(person) if !plays_on(&person) => None,
                Sitter::Person(person) => {
                    let fresh = Person::new(person.id, person.platform, person.from, person.reach);
                    Some(Sitter::Person(Person { hints: person.hints, ..fresh }))
                }
                computer => Some(computer),
            });
        table.chairs = sitters.map(Chair::new).collect();
        table.stage = Stage::Open;
        // A seat that was added was for one match.
        table.drop_spare_computers();
        table.chairs.truncate(table.seat_count());
        table.venues.retain(|venue| !taken.contains(&venue.place));
        table.drop_unused_places();
        if table.venues.is_empty() {
            if taken.contains(&asker.place) {
                return Err(Refusal::PlaceTaken);
            }
            table.attach(asker);
        }
        table.pass_hosting_on();
        table.match_number += 1;
        table.seed = *seed;
        Ok(())
    }
}
