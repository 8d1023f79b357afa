//! Deals, moves and the prompts that they open.

use std::time::Duration;

use bettler_engine::record::RecordedMove;
use bettler_engine::{Cue, Seat};
use sha2::{Digest, Sha256};

use super::history::Change;
use super::state::Prompt;
use super::step::Step;
use super::timers::{BREAK_PAUSES, TRICK_PAUSES, WATCHING};
use super::{
    Asker, Attempt, End, Entry, Motion, Notice, Play, Presence, PromptId, Refusal, Reply, Stage,
    Table, Who,
};
use crate::games::{Draft, Intent};

const TIMEOUTS_BEFORE_HOLDING: u8 = 2;

impl Table {
    /// The prompt that `id` names, if it is still open.
    pub(super) fn open_prompt(&mut self, id: PromptId) -> Option<&mut Prompt> {
        let chair = self.chairs.get_mut(id.seat.index())?;
        let current = id.match_number == self.match_number && id.number == chair.prompts;
        chair.prompt.as_mut().filter(|_| current)
    }

    /// Gives a new prompt to every seat that has a new decision.
    fn open_prompts(&mut self) {
        let Stage::Ongoing(play @ Play { race: None, .. }) = &self.stage else { return };
        for (seat, chair) in Seat::all(self.chairs.len()).zip(&mut self.chairs) {
            let offered = play.game.choices(seat);
            let choices = hex::encode(&Sha256::digest(offered.join("\n"))[..8]);
            if offered.is_empty() {
                chair.prompt = None;
            } else if chair.prompt.as_ref().is_none_or(|prompt| prompt.choices != choices) {
                chair.prompts += 1;
                chair.prompt = Some(Prompt {
                    choices,
                    forced: play.game.forced(seat).is_some(),
                    delivery: None,
                    delayed_since: None,
                    reminded_at: None,
                    draft: Draft::default(),
                    answer: play.foregone_answer(&offered),
                });
            }
        }
    }
}

impl Step<'_> {
    pub(super) fn deal(&mut self) -> Result<(), Refusal> {
        self.seat_newcomers();
        let Some(play) = self.table.ongoing_mut() else { return Ok(()) };
        let now = play.game_time(self.now);
        let deal = play.game.deal(&mut play.proof.shuffler(play.deals), now).map_err(|error| {
            tracing::error!(%error, "a game refused its own shuffle");
            Refusal::Fault
        })?;
        play.deals += 1;
        self.entries.push(Entry::Deal(deal));
        self.follow(Cue::Continue);
        Ok(())
    }

    /// A person's move. Even a stale one shows that they are back.
    pub(super) fn attempt(&mut self, asker: &Asker, attempt: &Attempt) -> Result<Reply, Refusal> {
        if matches!(attempt, Attempt::Pressed { .. }) && matches!(self.table.stage, Stage::Open) {
            return Err(Refusal::OldLobby);
        }
        let was_here = self.table.players().any(|person| person.id == asker.player);
        self.come_back(asker)?;
        let seat = self.table.seat_of(asker.player).ok_or(Refusal::NotAtThisTable)?;
        let play = self.table.ongoing().ok_or(Refusal::NotStarted)?;
        let question = self.table.chairs[seat.index()].question();
        let intent = match attempt {
            Attempt::Pressed { prompt, notation } => {
                if question.is_none() || *prompt != self.table.prompt_id(seat) {
                    return Ok(Reply::Stale);
                }
                let mut draft = question.map(|prompt| prompt.draft.clone()).unwrap_or_default();
                match Intent::read(notation).ok_or(Refusal::UnknownButton)? {
                    Intent::Moves(_) if asker.confirms && draft.would_ask_about(notation) => {
                        draft.unconfirmed = Some(notation.clone());
                        Intent::Draft(draft)
                    }
                    intent => intent,
                }
            }
            Attempt::Typed(text) => {
                let draft = question.map(|prompt| prompt.draft.clone()).unwrap_or_default();
                let intent = play.game.interpret(seat, &draft, text).map_err(Refusal::Misread)?;
                let delivery = question.and_then(|prompt| prompt.delivery);
                let seen = delivery
                    .is_some_and(|delivery| delivery.seen_at.is_none_or(|at| at <= asker.at));
                // Out of turn there is no prompt to mistake, and the rules say why.
                if !was_here || (self.table.chairs[seat.index()].prompt.is_some() && !seen) {
                    return Ok(Reply::Stale);
                }
                intent
            }
        };
        if play.paused_at.is_some() {
            return Err(Refusal::Paused);
        }
        let reminded_at = question.and_then(|prompt| prompt.reminded_at);
        let person = self.table.claim_seat(asker.player)?;
        // A reminder that came at once was not needed by someone who moved right after it.
        person.needs_reminder =
            reminded_at.is_some_and(|at| !person.needs_reminder || self.now.since(at) > WATCHING);
        (person.timeouts, person.excused_until) = (0, None);
        self.table.active_at = self.now;
        self.table.ongoing_mut().into_iter().for_each(|play| play.history.witness());
        match intent {
            Intent::Draft(draft) => self.keep_draft(seat, draft)?,
            Intent::Moves(moves) => self.decide(seat, &moves)?,
        }
        for entry in &mut self.entries {
            if let Entry::Move(made) = entry {
                *entry = Entry::OwnMove(asker.player, made.clone());
            }
        }
        Ok(Reply::Hand)
    }

    fn keep_draft(&mut self, seat: Seat, draft: Draft) -> Result<(), Refusal> {
        self.table.ongoing().ok_or(Refusal::NotStarted)?.game.check_draft(seat, &draft)?;
        let prompt = self.table.chairs[seat.index()].prompt.as_mut();
        prompt.ok_or(Refusal::UnknownButton)?.draft = draft;
        Ok(())
    }

    /// A forced move, a computer's own, or one in place of a person whose time ran out.
    pub(super) fn computer_move(
        &mut self,
        prompt: PromptId,
        notation: &str,
    ) -> Result<(), Refusal> {
        let running = self.table.running().is_some();
        if !running || self.table.open_prompt(prompt).is_none_or(|it| it.answer.is_some()) {
            return Ok(());
        }
        let chair = &mut self.table.chairs[prompt.seat.index()];
        let forced = chair.prompt.as_ref().is_some_and(|prompt| prompt.forced);
        if chair.question().is_some()
            && let Some(person) = chair.person_mut()
        {
            person.timeouts += 1;
            person.needs_reminder = true;
            let (player, timeouts) = (person.id, person.timeouts);
            if let Some(play) = self.table.ongoing_mut() {
                play.note(Who::Person(player), Change::Timeout { again: timeouts > 1 });
            }
            if timeouts >= TIMEOUTS_BEFORE_HOLDING {
                self.unseat(player, Presence::TimedOut);
            }
        } else if !forced {
            self.note_stand_in(prompt.seat);
        }
        self.decide(prompt.seat, &[notation.to_owned()])
    }

    /// Settles the decision that `seat` has before it.
    fn decide(&mut self, seat: Seat, moves: &[String]) -> Result<(), Refusal> {
        let play = self.table.ongoing().ok_or(Refusal::NotStarted)?;
        let (last, steps) = moves.split_last().ok_or(Refusal::UnknownButton)?;
        play.game.check_draft(seat, &Draft::of(steps))?;
        if play.game.window().is_some() {
            return self.answer_window(seat, last);
        }
        for step in steps {
            self.make_move(seat, step, None)?;
        }
        let cue = self.make_move(seat, last, None)?;
        self.follow(cue);
        Ok(())
    }

    pub(super) fn make_move(
        &mut self,
        seat: Seat,
        notation: &str,
        reaction: Option<Duration>,
    ) -> Result<Cue, Refusal> {
        let who = self.table.chairs[seat.index()].who();
        let play = self.table.ongoing_mut().ok_or(Refusal::NotStarted)?;
        let now = play.game_time(self.now);
        let (cue, notation) = play.game.act(seat, notation, reaction, now)?;
        if play.game.resignation().as_ref() == Some(&notation) {
            play.history.add(who, Change::Resigned, play.deals - 1, true);
            play.end = Some(End::Conceded);
        }
        play.history.moves += 1;
        let at = play.race.is_some().then_some(now);
        let ms = reaction.map(|reaction| u32::try_from(reaction.as_millis()).unwrap_or(u32::MAX));
        self.table.chairs[seat.index()].prompt = None;
        self.entries.push(Entry::Move(RecordedMove { seat, notation, at, ms }));
        Ok(cue)
    }

    /// Does what follows from a change in the game.
    pub(super) fn follow(&mut self, cue: Cue) {
        let lineup = self.table.lineup();
        let Some(play) = self.table.ongoing_mut() else { return };
        let pauses = match cue {
            Cue::Continue | Cue::Stalled => 1,
            Cue::TrickOver => TRICK_PAUSES,
            Cue::DealOver => BREAK_PAUSES,
        };
        play.next_at = self.now + self.settings.computer_pause * pauses;
        if cue == Cue::Stalled {
            play.stall(self.now);
        }
        let end = play.game.outcome().map(|_| play.end.unwrap_or(End::PlayedOut));
        if cue == Cue::DealOver {
            let (view, lines) = (play.game.public_view(), play.lines());
            self.announce(&Notice::DealOver { lineup, view, lines });
            let agreed = self.table.is_carried(Motion::Stop);
            if let Some(play) = self.table.ongoing_mut() {
                play.stopping |= agreed;
                play.votes.clear();
            }
        }
        self.table.open_prompts();
        end.into_iter().for_each(|end| self.finish(end));
    }
}
