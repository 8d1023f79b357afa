//! One input, applied to a copy of the table, and the effects that it has.

use bettler_engine::Time;

use super::{
    Actor, Audience, CloseReason, End, Ending, Input, LobbyNews, LogEntry, Notice, Person,
    Response, Result, Stage, Table, TableCommand, TableEvent, TableNotice, TableRefusal,
};
use crate::ids::PlayerId;
use crate::port::Place;
use crate::settings::HostSettings;

/// A copy of a table while an input is applied to it, and then the result. Nothing has happened
/// until the host commits it, so dropping it changes nothing.
pub struct Step<'a> {
    pub table: Table,
    pub now: Time,
    pub(super) settings: &'a HostSettings,
    /// What the match's record gains.
    pub entries: Vec<LogEntry>,
    pub notices: Vec<TableNotice>,
    /// Set if the match ends with this step.
    pub ending: Option<Ending>,
}

impl Table {
    /// The table after `input`, and what to answer the person who gave it.
    pub fn step<'a>(
        &self,
        input: &Input,
        now: Time,
        settings: &'a HostSettings,
    ) -> Result<(Step<'a>, Response)> {
        if matches!(self.stage, Stage::Closed(_)) {
            return Err(TableRefusal::Closed);
        }
        let table = self.clone();
        let mut step =
            Step { table, now, settings, entries: Vec::new(), notices: Vec::new(), ending: None };
        let mut response = Response::Done;
        match input {
            Input::Open => {}
            Input::Command(actor, command) => response = step.apply(actor, command)?,
            Input::Event(event) => step.handle_event(event),
            Input::Computer { prompt, notation } => step.computer_move(*prompt, notation)?,
            Input::OnlyMove(prompt) => step.make_only_move(*prompt)?,
            Input::Premove(prompt) => step.make_premove(*prompt)?,
            Input::Wake => step.wake()?,
            Input::Abandon => step.close(CloseReason::Deserted, End::CalledOff),
        }
        step.give_out_free_seats();
        step.start_if_ready()?;
        step.stop_if_agreed();
        step.follow_outage(self);
        step.follow_guest(self, input)?;
        if self.ongoing().is_some() && self.running().is_none() && step.table.running().is_some() {
            step.table.restart_clocks(now + settings.computer_pause, now);
        }
        step.settle_mode();
        step.settle_slow_play(self, input);
        step.table.count_reposts(self);
        Ok((step, response))
    }
}

impl Step<'_> {
    fn apply(&mut self, actor: &Actor, command: &TableCommand) -> Result<Response> {
        let has_seat_in_match = self.table.ongoing().and(self.table.person(actor.player)).is_some();
        let mut response = Response::Done;
        self.table.check_is_theirs_to_ask(command, self.now)?;
        if matches!(command, TableCommand::Hand | TableCommand::Back | TableCommand::Join { .. })
            && let Some(play) = self.table.ongoing_mut().filter(|_| has_seat_in_match)
        {
            play.mode.hand_wanted();
        }
        // Arms that return early leave `active_at` as it is, or set it themselves.
        match command {
            TableCommand::Hand => return self.show_hand(actor),
            TableCommand::Back => return self.come_back(actor),
            TableCommand::Move(attempt) => return self.person_move(actor, attempt),
            TableCommand::Premove(request) => return self.set_premove(actor, request),
            TableCommand::Hint { prompt, draft, hint } => {
                return self.show_hint(actor, (*prompt, draft), hint);
            }
            TableCommand::Join { .. } if has_seat_in_match => return self.come_back(actor),
            TableCommand::Yield => return self.yield_place(actor).map(|()| Response::Done),
            TableCommand::MakeWay { is_spare } => {
                return self.make_way(actor, *is_spare).map(|()| Response::Done);
            }
            TableCommand::Join { key, attach, ready_for } => {
                self.join(actor, key.as_deref(), *attach, *ready_for)
            }
            TableCommand::AskForSeat { key, attach, unheard_by } => {
                self.ask_for_seat(actor, key.as_deref(), *attach, unheard_by)
            }
            TableCommand::Switch { defaults, offered_in } => {
                self.switch_game(actor, defaults, *offered_in)
            }
            TableCommand::ShutOut(players) => {
                self.turn_away(|person| players.contains(&person.id), LobbyNews::ShutOut);
                return Ok(Response::Done);
            }
            TableCommand::Watch { key } => {
                return self.watch(actor, key.as_deref()).map(|()| Response::Done);
            }
            TableCommand::Start => self.start(actor),
            TableCommand::AddComputer => self.add_computer(actor),
            TableCommand::Set { changes, rule_set } => {
                self.set_options(actor, changes, rule_set.as_ref())
            }
            TableCommand::Lock(lock) => self.set_lock(actor, lock),
            TableCommand::Rematch { scripted, busy, taken } => {
                self.rematch(actor, *scripted, busy, taken)
            }
            TableCommand::Hints(who) => self.switch_hints(actor, *who),
            TableCommand::Leave => self.leave(actor),
            TableCommand::Aside => self.put_aside(actor),
            TableCommand::Kick(who) => self.kick(actor, *who).map(|it| response = it),
            TableCommand::Admit(player) if self.table.is_open() => {
                self.admit_to_lobby(actor, *player)
            }
            TableCommand::Admit(player) => self.admit(actor, *player),
            TableCommand::Expel(player) => {
                self.expel(actor, *player);
                Ok(())
            }
            TableCommand::Depart(player) => {
                self.depart(*player);
                return Ok(Response::Done);
            }
            TableCommand::Pause => self.pause(actor).map(|it| response = it),
            TableCommand::Resume => self.resume(actor),
            TableCommand::Stop => self.stop(actor).map(|it| response = it),
            TableCommand::Close { sure } => self.close_by_hand(actor, *sure),
            TableCommand::Detach => self.detach(actor),
        }?;
        self.table.active_at = self.now;
        Ok(response)
    }

    fn handle_event(&mut self, event: &TableEvent) {
        match event {
            TableEvent::Delivered { prompt, at } => self.delivered(*prompt, *at),
            TableEvent::Delayed(prompt) => self.delayed(*prompt),
            TableEvent::Outage(outage) => self.outage(outage),
            TableEvent::Interrupted { from, to } => self.table.make_up_for(*from, *to),
            TableEvent::Forgotten(player) => self.depart(*player),
            TableEvent::Schedule(player, schedule) => self.set_schedule(*player, schedule),
            TableEvent::Directed(direction) => self.follow_direction(direction),
            TableEvent::DirectClosed(player) => self.direct_closed(*player),
            TableEvent::DirectWorks(player) => self.direct_works(*player),
            TableEvent::PlaceGone(place) => self.lose_place(place),
            TableEvent::PlaceBack(place) => self.place_back(place),
            TableEvent::PlaceMoved { old, new } => self.place_moved(old, new),
            TableEvent::Reach { place, is_in_reach } => self.reach_changed(place, *is_in_reach),
            TableEvent::CannotRemind(place) => self.cannot_remind(place),
            TableEvent::Gap(place) => self.gap(place),
            TableEvent::Blocked { place, missing_permission } => {
                self.blocked(place, missing_permission.as_ref())
            }
        }
    }

    /// Whether this step may make a screen look as it did earlier, as a resume does after a pause.
    /// Moves and clocks only go forward.
    pub fn may_repeat_a_screen(&self, before: &Table, input: &Input) -> bool {
        let timed = matches!(input, Input::Wake) || before.only_starts_a_clock(input);
        !timed && self.entries.is_empty()
    }

    pub(super) fn announce(&mut self, notice: &Notice) {
        for to in self.table.audience() {
            self.notices.push(TableNotice { to, notice: notice.clone() });
        }
    }

    /// Announces a result, and also brings it to those who play in their DM. That of a concealed
    /// table goes to no shared place.
    pub(super) fn announce_result(&mut self, notice: &Notice) {
        let table = &self.table;
        let is_shared = |it: &Place| table.attached(it).is_some_and(|it| it.direct.is_none());
        let mut audience = table.audience();
        audience.retain(|to| match to {
            _ if !table.is_concealed() => true,
            Audience::Place(place) => !is_shared(place),
            // A hand in a channel shows the result itself.
            Audience::Player(player) => table.person(*player).is_none_or(|it| it.panel.is_none()),
        });
        self.notices
            .extend(audience.into_iter().map(|to| TableNotice { to, notice: notice.clone() }));
        let apart = table.players().filter(|it| !table.places.is_empty() && table.plays_apart(it));
        for player in apart.map(|person| person.id).collect::<Vec<_>>() {
            self.notify(player, notice.clone());
        }
    }

    pub(super) fn notify(&mut self, player: PlayerId, notice: Notice) {
        self.notices.push(TableNotice { to: Audience::Player(player), notice });
    }

    /// Tells each of `people` by name in the place that they came from, if the table is shown
    /// there, and else in their DM.
    pub(super) fn tell(&mut self, people: &[Person], news: LobbyNews) {
        let mut apart: Vec<_> = people.iter().collect();
        let notice = |to, mentioned| TableNotice { to, notice: Notice::Lobby { news, mentioned } };
        for place in self.table.places.iter().map(|attached| &attached.place) {
            let here =
                apart.extract_if(.., |it| it.from.as_ref() == Some(place) && !it.lobby_in_direct);
            let here: Vec<_> = here.map(|person| person.id).collect();
            if !here.is_empty() {
                self.notices.push(notice(Audience::Place(place.clone()), here));
            }
        }
        self.notices.extend(apart.iter().map(|it| notice(Audience::Player(it.id), Vec::new())));
    }
}

impl Table {
    /// Whether `input` can change a screen. Starting a turn's clock can only add a reminder, unless
    /// a deadline has passed: any step catches up with some of those, such as a time limit.
    pub fn may_change_screens(&self, input: &Input, now: Time) -> bool {
        self.game.mode().is_real_time
            || !self.only_starts_a_clock(input)
            || self.deadline().is_some_and(|due| due <= now)
    }

    fn only_starts_a_clock(&self, input: &Input) -> bool {
        // Where the bot is a guest, a prompt that is refused brings a reminder.
        matches!(input, Input::Event(TableEvent::Delivered { at, .. }) if at.is_some() || self.guest_place().is_none())
            && self.cut_off_since().is_none()
    }

    /// Who hears of results: the places, or the players themselves if no place is left.
    fn audience(&self) -> Vec<Audience> {
        match self.places.as_slice() {
            [] => self.players().map(|person| Audience::Player(person.id)).collect(),
            places => places.iter().map(|it| Audience::Place(it.place.clone())).collect(),
        }
    }
}
