//! Racing. The game numbers what it shows as frames. The table notes when each frame reached each
//! seat, and a move's reaction time counts from that moment. Seats have no prompts.

use std::time::Duration;

use bettler_engine::search::Effort;
use bettler_engine::{Seat, Tick, Time};
use serde::{Deserialize, Serialize};

use super::mode::ModeState;
use super::{
    Actor, AttachedPlace, Attempt, LogEntry, Play, Response, Result, Stage, Step, Table,
    TableRefusal, computer_rng,
};
use crate::games::{Draft, Intent, MoveRefusal};
use crate::ids::{PlayerId, PromptId};
use crate::port::Place;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Race {
    /// The game's clock counts from here.
    pub(super) began: Time,
    /// The table's number for the current frame. It rises with each frame of the game, and when one
    /// has to be shown again. Deliveries name it as the `number` of a [`PromptId`].
    frame: u32,
    /// The game's number for the current frame, by which the table notices a new one.
    game_frame: Option<u32>,
    lanes: Vec<Lane>,
    /// Moves may have been lost, and the game has not been told yet.
    #[serde(rename = "cut")]
    pub(super) interrupted: bool,
    /// The game paused itself, so any player may resume.
    pub(super) stalled: bool,
    /// Rises when the field is to be posted anew.
    pub(crate) layout: u32,
    /// A player has asked for a new field. It is posted between two readings.
    pub(super) wants_layout: bool,
    /// This player's pause begins when the reading is over.
    #[serde(default)]
    pub(super) wants_pause: Option<PlayerId>,
}

/// One seat's part in the current frame.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Lane {
    /// When it was shown, by the clock of the seat's platform.
    shown: Option<Time>,
    /// How often its computer has moved.
    moves: u32,
    /// The value of `moves` when it last made a plan.
    #[serde(rename = "thought")]
    planned_after: Option<u32>,
    plan: Option<Plan>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Plan {
    notation: String,
    reaction: Duration,
    due: Time,
}

impl Race {
    pub(super) fn new(began: Time) -> Race {
        Race { began, ..Race::default() }
    }
}

impl Table {
    fn race(&self) -> Option<&Race> {
        self.running()?.mode.race()
    }

    pub(super) fn race_mut(&mut self) -> Option<&mut Race> {
        self.ongoing_mut()?.mode.race_mut()
    }

    /// Where the person in `seat` sees a race. Without such a place, it goes to their DM.
    pub fn race_place(&self, seat: Seat) -> Option<&AttachedPlace> {
        let person = self.chairs.get(seat.index())?.player()?;
        let from = person.from.as_ref().and_then(|place| self.attached(place));
        from.or_else(|| self.places.iter().find(|attached| attached.direct == Some(person.id)))
    }

    /// The prompt that stands for the current frame, until `seat` has been shown it.
    pub(crate) fn awaited_frame(&self, seat: Seat) -> Option<PromptId> {
        let race = self.race()?;
        let awaited = race.lanes.get(seat.index())?.shown.is_none();
        awaited.then_some(PromptId { match_number: self.match_number, seat, number: race.frame })
    }

    pub(super) fn race_deadline(&self) -> Option<Time> {
        let (race, play) = (self.race()?, self.running()?);
        let game = play.game.deadline().map(|due| play.mode.host_time(due));
        let computer = self.next_plan().map(|(_, plan)| plan.due);
        [race.interrupted.then(Time::default), computer, game].into_iter().flatten().min()
    }

    fn next_plan(&self) -> Option<(Seat, &Plan)> {
        let lanes = self.seats().zip(&self.race()?.lanes);
        let plans = lanes.filter(|((_, chair), _)| chair.player().is_none());
        let plans = plans.filter_map(|((seat, _), lane)| Some((seat, lane.plan.as_ref()?)));
        plans.min_by_key(|(_, plan)| plan.due)
    }
}

impl Step<'_> {
    /// A person's move. One that comes before its frame was shown to them is ignored.
    pub(super) fn claim(&mut self, actor: &Actor, attempt: &Attempt) -> Result<Response> {
        if let Attempt::Pressed { prompt, .. } = attempt
            && prompt.match_number != self.table.match_number
        {
            return Err(TableRefusal::OldLobby);
        }
        self.come_back(actor)?;
        self.keep_racing();
        let seat = self.table.seat_of(actor.player).ok_or(TableRefusal::NotAtThisTable)?;
        let play = self.table.ongoing().ok_or(TableRefusal::MatchOver)?;
        let notation = match attempt {
            Attempt::Pressed { notation, .. } => notation.clone(),
            Attempt::Typed(text) => {
                let intent = play.game.interpret(seat, &Draft::default(), text);
                Intent::to_string(&intent.map_err(MoveRefusal::Misread)?)
            }
        };
        let mut reaction = None;
        if play.game.is_raced(&notation) {
            let shown = self.table.race().and_then(|race| race.lanes.get(seat.index())?.shown);
            let Some(shown) = shown.filter(|it| *it <= actor.at) else { return Ok(Response::Done) };
            reaction = Some(actor.at.since(shown));
        }
        let cue = self.make_move(seat, &notation, reaction)?;
        self.table.active_at = self.now;
        self.follow(cue);
        Ok(Response::Done)
    }

    /// The frame of `prompt` has reached the place of its seat, and so all who play there.
    pub(super) fn frame_delivered(&mut self, prompt: PromptId, at: Time) {
        let place = |table: &Table, seat| table.race_place(seat).map(|attached| attached.number);
        let reached = place(&self.table, prompt.seat);
        for seat in Seat::all(self.table.chairs.len()) {
            let there =
                seat == prompt.seat || (reached.is_some() && place(&self.table, seat) == reached);
            if there && self.table.awaited_frame(seat) == Some(PromptId { seat, ..prompt }) {
                self.show(seat, at);
            }
        }
    }

    /// Events from `place` may have been lost. That matters if someone races there.
    pub(super) fn gap(&mut self, place: &Place) {
        let races_there = |seat| self.table.race_place(seat).is_some_and(|it| it.place == *place);
        let is_raced_in = Seat::all(self.table.chairs.len()).any(races_there);
        if is_raced_in && let Some(race) = self.table.race_mut() {
            race.interrupted = true;
        }
    }

    /// Makes a computer's move that is due, or else wakes the game.
    pub(super) fn wake_race(&mut self) {
        self.keep_racing();
        if let Some((seat, plan)) = self.table.next_plan().filter(|(_, it)| it.due <= self.now) {
            let Plan { notation, reaction, .. } = plan.clone();
            self.note_stand_in(seat);
            let made = self.make_move(seat, &notation, Some(reaction));
            if let Some(race) = self.table.race_mut() {
                let lane = &mut race.lanes[seat.index()];
                (lane.plan, lane.moves) = (None, lane.moves + u32::from(made.is_ok()));
            }
            if let Ok(cue) = made {
                self.follow(cue);
            }
        } else if self.table.race_deadline().is_some_and(|due| due <= self.now) {
            self.tick(Tick::Wake);
        }
    }

    /// Catches up with the game after any input: opens its new frame, and lets computers see it.
    pub(super) fn keep_racing(&mut self) {
        while self.table.running().is_some()
            && let Stage::Ongoing(Play { game, mode: ModeState::Race(race), .. }) =
                &mut self.table.stage
        {
            let mut lanes = self.table.chairs.iter().zip(&race.lanes);
            let unshown =
                lanes.position(|(chair, it)| chair.player().is_none() && it.shown.is_none());
            if race.interrupted {
                (race.interrupted, race.stalled, race.game_frame) = (false, false, None);
                self.tick(Tick::Cut);
            } else if let Some(by) = race.wants_pause.take_if(|_| !game.frame_kind().reveal) {
                self.table.begin_pause(Some(by), self.now);
            } else if race.game_frame != Some(game.frame()) {
                self.open_frame();
            } else if let Some(index) = unshown {
                self.show(Seat(index as u8), self.now);
            } else {
                return Seat::all(self.table.chairs.len()).for_each(|seat| self.plan_move(seat));
            }
        }
    }

    fn open_frame(&mut self) {
        let seats = self.table.chairs.len();
        let Some(Play { game, mode: ModeState::Race(race), .. }) = self.table.ongoing_mut() else {
            return;
        };
        let frame_kind = game.frame_kind();
        (race.frame, race.game_frame) = (race.frame + 1, Some(game.frame()));
        race.lanes = vec![Lane::default(); seats];
        if frame_kind.reveal_in.is_some() && std::mem::take(&mut race.wants_layout) {
            race.layout += 1;
        }
        self.table.repost_count += u32::from(!frame_kind.quiet);
    }

    fn show(&mut self, seat: Seat, at: Time) {
        if let Some(race) = self.table.race_mut() {
            race.lanes[seat.index()].shown = Some(at);
            self.tick(Tick::Shown(seat));
        }
    }

    /// Plans a computer's next move in this frame. This is quick, so it is done within the step.
    fn plan_move(&mut self, seat: Seat) {
        let (seed, level) = (self.table.seed, self.table.options.level);
        let computer = self.table.chairs[seat.index()].player().is_none();
        let Some(Play { game, mode: ModeState::Race(race), .. }) = self.table.ongoing_mut() else {
            return;
        };
        let lane = &mut race.lanes[seat.index()];
        let wants_plan = computer && lane.planned_after != Some(lane.moves);
        let Some(shown) = lane.shown.filter(|_| wants_plan) else { return };
        let mut rng = computer_rng(seed, seat, [race.frame, lane.moves]);
        let advice = game.adviser(seat, None, level)(&Effort::of(level), &mut rng);
        lane.planned_after = Some(lane.moves);
        let plan = |notation, reaction| Plan { notation, reaction, due: shown + reaction };
        lane.plan = advice.map(|it| plan(it.notation, it.reaction));
    }

    fn tick(&mut self, tick: Tick) {
        let Some(play) = self.table.ongoing_mut() else { return };
        let now = play.mode.game_time(self.now);
        let cue = play.game.tick(tick, now);
        self.entries.push(LogEntry::Tick(now, tick));
        self.follow(cue);
    }
}
