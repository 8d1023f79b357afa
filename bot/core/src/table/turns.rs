//! Taking turns: each seat that has a decision gets a numbered prompt, and a move answers one.

use bettler_engine::{Seat, Time};
use sha2::{Digest, Sha256};

use super::chair::{Delivery, Prompt};
use super::history::Change;
use super::turn_clock::REMINDER_UNNEEDED_WITHIN;
use super::{
    Actor, Attempt, Chair, Hint, LogEntry, Presence, Response, Result, Stage, Step, Table,
    TableRefusal,
};
use crate::games::{Draft, Intent, MoveRefusal};
use crate::ids::{PlayerId, PromptId};

const TIMEOUTS_BEFORE_HOLDING: u8 = 2;

impl Table {
    /// The prompt that `id` names, if it is still open.
    pub(super) fn open_prompt(&mut self, id: PromptId) -> Option<&mut Prompt> {
        let chair = self.chairs.get_mut(id.seat.index())?;
        let current = id.match_number == self.match_number && id.number == chair.prompts;
        chair.prompt.as_mut().filter(|_| current)
    }

    /// Gives a new prompt to every seat that has a new decision.
    pub(super) fn open_prompts(&mut self) {
        let Stage::Ongoing(play) = &self.stage else { return };
        let mut opened = Vec::new();
        for (seat, chair) in Seat::all(self.chairs.len()).zip(&mut self.chairs) {
            let offered = play.game.choices(seat);
            let choices = hex::encode(&Sha256::digest(offered.join("\n"))[..8]);
            if offered.is_empty() {
                chair.prompt = None;
            } else if chair.prompt.as_ref().is_none_or(|prompt| prompt.choices != choices) {
                chair.prompts += 1;
                let only = offered.len() == 1 && play.game.window().is_none();
                let forced = play.game.forced(seat).is_some()
                    || (only && self.options.forces_only_moves(self.game));
                let answer = play.foregone_answer(&offered);
                chair.prompt = Some(Prompt { choices, forced, only, answer, ..Prompt::default() });
                opened.push(seat);
            }
        }
        self.follow_plans(&opened);
    }
}

impl Step<'_> {
    /// A person's move. Even a stale one shows that they are back.
    pub(super) fn take_turn(&mut self, actor: &Actor, attempt: &Attempt) -> Result<Response> {
        if matches!(attempt, Attempt::Pressed { .. }) && self.table.is_open() {
            return Err(TableRefusal::OldLobby);
        }
        let was_here = self.table.players().any(|person| person.id == actor.player);
        self.come_back(actor)?;
        let seat = self.table.seat_of(actor.player).ok_or(TableRefusal::NotAtThisTable)?;
        let play = self.table.ongoing().ok_or(TableRefusal::NotStarted)?;
        let question = self.table.chairs[seat.index()].question();
        let mut draft = question.map(|prompt| prompt.draft.clone()).unwrap_or_default();
        let intent = match attempt {
            Attempt::Pressed { prompt, notation } => {
                if question.is_none() || *prompt != self.table.prompt_id(seat) {
                    return Ok(Response::Stale);
                }
                match Intent::read(notation).ok_or(MoveRefusal::BadNotation)? {
                    Intent::Moves(_) if actor.confirms && draft.would_ask_about(notation) => {
                        draft.unconfirmed = Some(notation.clone());
                        Intent::Draft(draft)
                    }
                    intent => intent,
                }
            }
            Attempt::Typed(text) => {
                let intent =
                    play.game.interpret(seat, &draft, text).map_err(MoveRefusal::Misread)?;
                let delivery = question.and_then(|prompt| prompt.delivery);
                let seen = delivery.is_some_and(|it| it.seen_at.is_none_or(|at| at <= actor.at));
                // A move out of turn has no prompt, and goes on to be refused by the rules.
                if !was_here || (self.table.chairs[seat.index()].prompt.is_some() && !seen) {
                    return Ok(Response::Stale);
                }
                intent
            }
        };
        if play.paused_at.is_some() {
            return Err(TableRefusal::Paused);
        }
        let reminded_at = question.and_then(|prompt| prompt.reminded_at);
        let person = self.table.own_seat_mut(actor.player)?;
        // A reminder that came at once was not needed by someone who moved right after it.
        person.needs_reminder = reminded_at.is_some_and(|at| {
            !person.needs_reminder || self.now.since(at) > REMINDER_UNNEEDED_WITHIN
        });
        (person.timeouts, person.excused_until) = (0, None);
        self.table.active_at = self.now;
        self.table.ongoing_mut().ok_or(TableRefusal::NotStarted)?.history.note_person_present();
        self.table.chairs[seat.index()].override_premove(&intent);
        match intent {
            Intent::Draft(draft) => self.keep_draft(seat, draft)?,
            Intent::Moves(moves) => self.decide(seat, &moves)?,
        }
        self.credit_moves_to(actor.player);
        Ok(Response::Hand)
    }

    /// Marks this step's moves as chosen by `player`.
    pub(super) fn credit_moves_to(&mut self, player: PlayerId) {
        for entry in &mut self.entries {
            if let LogEntry::Move(made) = entry {
                *entry = LogEntry::OwnMove(player, made.clone());
            }
        }
    }

    fn keep_draft(&mut self, seat: Seat, draft: Draft) -> Result<()> {
        self.table.ongoing().ok_or(TableRefusal::NotStarted)?.game.check_draft(seat, &draft)?;
        let prompt = self.table.chairs[seat.index()].prompt.as_mut();
        let prompt = prompt.ok_or(MoveRefusal::BadNotation)?;
        prompt.hint.take_if(|_| prompt.draft.last_step() != draft.last_step());
        prompt.draft = draft;
        Ok(())
    }

    /// Shows a hint in the actor's hand, unless the decision that it was for is over.
    pub(super) fn show_hint(
        &mut self,
        actor: &Actor,
        (id, draft): (PromptId, &Draft),
        hint: &Hint,
    ) -> Result<Response> {
        self.show_hand(actor)?;
        let prompt = self.table.open_prompt(id);
        if let Some(prompt) = prompt.filter(|it| it.draft.last_step() == draft.last_step()) {
            prompt.hint = Some(hint.clone());
        }
        Ok(Response::Hand)
    }

    /// A forced move, a computer's own, or one in place of a person whose time ran out.
    pub(super) fn computer_move(&mut self, prompt: PromptId, notation: &str) -> Result<()> {
        let running = self.table.running().is_some();
        if !running || self.table.open_prompt(prompt).is_none_or(|it| it.answer.is_some()) {
            return Ok(());
        }
        let chair = &mut self.table.chairs[prompt.seat.index()];
        if chair.due_premove().is_some() {
            return self.make_premove(prompt);
        }
        let forced = chair.prompt.as_ref().is_some_and(|prompt| prompt.forced);
        if chair.question().is_some() {
            // They were chosen to follow another move than a computer's.
            chair.drop_premoves();
        }
        if chair.question().is_some()
            && let Some(person) = chair.person_mut()
        {
            person.timeouts += 1;
            person.needs_reminder = true;
            let (player, timeouts) = (person.id, person.timeouts);
            self.table.note(player, Change::Timeout { again: timeouts > 1 });
            if timeouts >= TIMEOUTS_BEFORE_HOLDING {
                self.unseat(player, Presence::TimedOut);
            }
        } else if !forced {
            self.note_stand_in(prompt.seat);
        }
        self.decide(prompt.seat, &[notation.to_owned()])
    }

    /// Settles the decision that `seat` has before it.
    pub(super) fn decide(&mut self, seat: Seat, moves: &[String]) -> Result<()> {
        let play = self.table.ongoing().ok_or(TableRefusal::NotStarted)?;
        let (last, steps) = moves.split_last().ok_or(MoveRefusal::BadNotation)?;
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

    /// Starts a prompt's clock.
    pub(super) fn prompt_delivered(&mut self, prompt: PromptId, seen_at: Option<Time>) {
        let asked = self.table.chairs.get(prompt.seat.index()).and_then(Chair::question).is_some();
        if let Some(prompt) = self.table.open_prompt(prompt).filter(|_| asked) {
            prompt.delivery.get_or_insert(Delivery { seen_at, clock_from: self.now });
            prompt.delayed_since = None;
        }
    }
}
