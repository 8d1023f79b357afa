//! Before the first deal: sitting down, options, and getting ready.

use bettler_engine::{Proof, RuleSet, Seat};

use super::chair::SeatHolder;
use super::history::{Change, History};
use super::mode::ModeState;
use super::opening::newcomer;
use super::{
    Actor, Audience, Chair, LobbyNews, Notice, PasswordLock, Person, Play, Rating, Result, Stage,
    Step, Table, TableNotice, TableRefusal,
};
use crate::ids::{Occupant, PlayerId};

impl Table {
    /// Why `player` could not sit down, whatever password they know.
    pub fn check_may_join(&self, player: PlayerId) -> Result<()> {
        if self.is_waiting(player) {
            return Err(TableRefusal::Waiting);
        } else if self.is_arranged() && self.person(player).is_none() {
            return Err(TableRefusal::Arranged);
        }
        if self.ongoing().is_some() { self.takes_newcomer() } else { self.in_lobby() }?;
        if self.person(player).is_some() {
            Ok(())
        } else if self.is_sought() {
            Err(TableRefusal::Sought)
        } else if self.kicked.contains(&player) {
            Err(TableRefusal::WasKicked)
        } else if self.ongoing().is_none() && self.people().count() >= self.most_seats() {
            Err(TableRefusal::Full)
        } else if self.lock == PasswordLock::Awaited {
            Err(TableRefusal::PasswordAwaited)
        } else {
            Ok(())
        }
    }

    /// `key` is the hash that a password was found to match.
    pub(super) fn unlocked_by(&self, key: Option<&str>) -> Result<()> {
        match &self.lock {
            PasswordLock::Awaited => Err(TableRefusal::PasswordAwaited),
            PasswordLock::Hash(hash) if key != Some(hash) => Err(TableRefusal::PasswordNeeded),
            _ => Ok(()),
        }
    }

    pub fn in_lobby(&self) -> Result<()> {
        match self.stage {
            Stage::Open => Ok(()),
            Stage::Ongoing(_) => Err(TableRefusal::AlreadyStarted),
            Stage::Finished(_) => Err(TableRefusal::MatchOver),
            Stage::Closed(_) => Err(TableRefusal::Closed),
        }
    }

    /// Why `player` may not set up this table.
    pub fn check_host_in_lobby(&self, player: PlayerId) -> Result<()> {
        self.in_lobby()?;
        if self.host == player { Ok(()) } else { Err(TableRefusal::HostOnly) }
    }

    /// Has everyone say again that they are ready, since what they agreed to has changed.
    pub(super) fn clear_ready(&mut self) {
        self.people_mut().for_each(|person| person.ready = None);
    }
}

impl Step<'_> {
    pub(super) fn join(
        &mut self,
        actor: &Actor,
        key: Option<&str>,
        attach: bool,
        ready_for: Option<u32>,
    ) -> Result<()> {
        let table = &mut self.table;
        table.check_may_join(actor.player)?;
        if ready_for.is_some_and(|number| number != table.match_number) {
            return Err(TableRefusal::OldLobby);
        }
        if table.person(actor.player).is_none() {
            table.unlocked_by(key)?;
            if table.ongoing().is_some() {
                table.waiting.push(newcomer(actor, table.game));
                if table.asking_for_seats().contains(&actor.player) {
                    let notice = Notice::AsksForSeat(actor.player);
                    self.notices.push(TableNotice { to: Audience::Player(table.host), notice });
                }
            } else {
                self.seat_in_lobby(newcomer(actor, self.table.game));
            }
        }
        let table = &mut self.table;
        table.take_over_watched(actor);
        if attach {
            table.attach(actor);
        }
        if ready_for.is_some() && table.ongoing().is_none() { self.ready(actor) } else { Ok(()) }
    }

    /// A host who has to be ready again is told, since they may not be looking at the lobby.
    fn seat_in_lobby(&mut self, person: Person) {
        let ready_host =
            |table: &Table| table.person(table.host).filter(|it| it.ready.is_some()).cloned();
        let before = ready_host(&self.table);
        self.table.add_chair(SeatHolder::Person(person));
        if let (Some(host), None) = (before, ready_host(&self.table)) {
            self.tell(&[host], LobbyNews::Grown);
        }
    }

    pub(super) fn ready(&mut self, actor: &Actor) -> Result<()> {
        self.table.in_lobby()?;
        let person = self.table.person_mut(actor.player).ok_or(TableRefusal::NotAtThisTable)?;
        person.ready.get_or_insert_with(|| actor.event.clone());
        person.likes_panel = actor.likes_panel;
        Ok(())
    }

    pub(super) fn start(&mut self, actor: &Actor) -> Result<()> {
        self.table.check_host_in_lobby(actor.player)?;
        self.table.fill_up();
        self.ready(actor)
    }

    pub(super) fn add_computer(&mut self, actor: &Actor) -> Result<()> {
        let table = &mut self.table;
        table.check_host_in_lobby(actor.player)?;
        if table.chairs.len() >= table.most_seats() {
            return Err(TableRefusal::Full);
        }
        // Whoever asks for one more wants those that are there.
        table.chairs.iter_mut().for_each(|chair| chair.fills_in = false);
        table.add_chair(table.next_computer());
        Ok(())
    }

    pub(super) fn set_options(
        &mut self,
        actor: &Actor,
        changes: &[(String, String)],
        rule_set: Option<&RuleSet>,
    ) -> Result<()> {
        let table = &mut self.table;
        table.check_host_in_lobby(actor.player)?;
        let options = table.options.with(table.game, changes, rule_set, self.settings)?;
        let people = table.people().count();
        if people > options.most_seats(table.game) {
            return Err(TableRefusal::TooManyPeople { people });
        }
        if options != table.options {
            table.clear_ready();
        }
        table.options = options;
        table.drop_spare_computers();
        Ok(())
    }

    /// Grants hints to `who`, or takes them away. A rated match stays as it was announced.
    pub(super) fn switch_hints(&mut self, actor: &Actor, who: Occupant) -> Result<()> {
        let table = &mut self.table;
        match table.ongoing() {
            Some(play) if play.rated => return Err(TableRefusal::AlreadyStarted),
            Some(_) if table.host == actor.player => {}
            Some(_) => return Err(TableRefusal::HostOnly),
            None => table.check_host_in_lobby(actor.player)?,
        }
        let before = table.rating();
        let person = who.player().and_then(|player| table.person_mut(player));
        let person = person.ok_or(TableRefusal::NoSuchOccupant)?;
        person.hints = !person.hints;
        if table.ongoing().is_none() && table.rating() != before {
            table.clear_ready();
        }
        Ok(())
    }

    pub(super) fn set_lock(&mut self, actor: &Actor, lock: &PasswordLock) -> Result<()> {
        self.table.check_host_in_lobby(actor.player)?;
        self.table.lock = lock.clone();
        if *lock != PasswordLock::None {
            self.turn_away(|_| true, LobbyNews::Locked);
        }
        Ok(())
    }

    pub(super) fn start_if_ready(&mut self) -> Result<()> {
        let table = &self.table;
        let all_ready = table.is_open() && table.chairs.iter().all(Chair::is_ready);
        if !all_ready || table.chairs.len() < table.seat_count() {
            return Ok(());
        }
        self.turn_away(|_| true, LobbyNews::Begun);
        let table = &mut self.table;
        table.announced.clear();
        let solo = table.people().count() == 1 && !table.is_awaited();
        let settings = table.options_as_seated().settings(table.game, solo);
        let unplayable = |error| TableRefusal::Unplayable(table.game, error);
        let game = table.game.start(&settings).map_err(unplayable)?;
        let ready = table.people().filter_map(|person| person.ready.clone()).collect();
        let given = table.arrangement.as_ref().and_then(|it| it.deals.clone());
        let mut history = History::default();
        for (seat, who) in Seat::all(table.chairs.len()).zip(table.lineup()) {
            history.add(who, Change::Seated(seat), 0, false);
        }
        table.made_up_to = self.now;
        for person in table.people_mut().filter(|it| it.likes_panel) {
            person.panel.clone_from(&person.from);
        }
        table.stage = Stage::Ongoing(Play {
            game,
            settings,
            proof: given.unwrap_or_else(|| Proof::new(table.seed, ready)),
            deals: 0,
            tricks: 0,
            solo,
            rated: table.rating() == Rating::Rated && !table.is_arranged(),
            history,
            end: None,
            votes: Vec::new(),
            stopping: false,
            next_at: self.now,
            paused_at: None,
            paused_by: None,
            pauses: Vec::new(),
            mode: ModeState::new(table.game.mode(), self.now),
        });
        let shared =
            table.places.iter().filter(|it| it.direct.is_none() && table.game.mode().has_hands);
        let to = shared.map(|attached| Audience::Place(attached.place.clone()));
        self.notices.extend(to.map(|to| TableNotice { to, notice: Notice::Begun }));
        self.deal()
    }
}
