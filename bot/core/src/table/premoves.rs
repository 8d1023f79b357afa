//! Moves that a person chooses before their turn. When the turn comes, its prompt opens as any other
//! does, so that nobody else sees a difference, and `only_move.rs` says when it is answered.

use std::fmt::{self, Display};

use bettler_engine::{Misread, Seat, Time};
use serde::{Deserialize, Serialize};

use super::chair::Delivery;
use super::{Actor, Chair, Play, Response, Result, Stage, Step, Table, TableRefusal};
use crate::games::{Intent, MoveRefusal, Outlook, Premove};
use crate::ids::PromptId;

/// What takes all premoves back, in a button and as people type it.
const OFF: [&str; 7] = ["off", "none", "cancel", "clear", "undo", "stop", "aus"];

/// A person's premoves: at most one for each case.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Plan {
    trick: TrickId,
    premoves: Vec<Premove>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrickId {
    match_number: u32,
    deal: usize,
    trick: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PremoveRequest {
    Typed(String),
    /// With no notation, it takes back the premove of its case.
    Pressed(TrickId, Premove),
    Off,
}

pub enum PremoveRefusal {
    NotInThisGame,
    /// They are asked now, and what was meant as a premove is never made as a move.
    YourTurn,
    /// The button was made for an earlier trick.
    Stale,
    NotOpen,
}

impl From<PremoveRefusal> for TableRefusal {
    fn from(refusal: PremoveRefusal) -> TableRefusal {
        TableRefusal::Premove(refusal)
    }
}

impl PremoveRequest {
    pub fn typed(text: &str) -> PremoveRequest {
        if OFF.contains(&text) { PremoveRequest::Off } else { PremoveRequest::Typed(text.into()) }
    }

    /// Reads the word of a button, as `Display` writes it.
    pub fn pressed(word: &str) -> Option<PremoveRequest> {
        if word == OFF[0] {
            return Some(PremoveRequest::Off);
        }
        let (head, notation) = word.split_once(':')?;
        let [match_number, deal, trick, case] = head.split('.').collect::<Vec<_>>()[..] else {
            return None;
        };
        let (match_number, deal) = (match_number.parse().ok()?, deal.parse().ok()?);
        let trick = TrickId { match_number, deal, trick: trick.parse().ok()? };
        Some(PremoveRequest::Pressed(
            trick,
            Premove { case: case.into(), notation: notation.into() },
        ))
    }
}

impl Display for PremoveRequest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PremoveRequest::Typed(text) => out.write_str(text),
            PremoveRequest::Pressed(TrickId { match_number, deal, trick }, premove) => {
                write!(out, "{match_number}.{deal}.{trick}.{}:{}", premove.case, premove.notation)
            }
            PremoveRequest::Off => out.write_str(OFF[0]),
        }
    }
}

impl Play {
    fn outlook(&self, match_number: u32, seat: Seat) -> (TrickId, Outlook) {
        let outlook = self.game.outlook(seat);
        (TrickId { match_number, deal: self.deals, trick: outlook.trick }, outlook)
    }
}

impl Chair {
    /// Those that wait for their turn, in the order in which they are tried.
    pub fn premoves(&self) -> &[Premove] {
        self.player().and_then(|it| it.plan.as_ref()).map_or(&[], |plan| &plan.premoves)
    }

    /// The one whose turn has come, and which is about to be made.
    pub fn due_premove(&self) -> Option<&Premove> {
        self.question()?.premove.as_ref()
    }

    pub(super) fn drop_premoves(&mut self) {
        if let Some(person) = self.person_mut() {
            person.plan = None;
        }
        if let Some(prompt) = &mut self.prompt {
            (prompt.premove, prompt.lapsed) = (None, None);
        }
    }

    fn keep_premoves(&mut self, keeps: impl Fn(&Premove) -> bool) {
        let Some(person) = self.person_mut() else { return };
        person.plan.take_if(|plan| {
            plan.premoves.retain(keeps);
            plan.premoves.is_empty()
        });
    }

    /// Whoever begins another move than the premove that is due has taken that one back.
    pub(super) fn override_premove(&mut self, intent: &Intent) {
        let chosen = match intent {
            Intent::Moves(moves) => moves.last(),
            Intent::Draft(draft) => draft.unconfirmed.as_ref(),
        };
        let due = self.prompt.as_mut().map(|prompt| &mut prompt.premove);
        if let Some(dropped) = due.and_then(|it| it.take_if(|it| Some(&it.notation) != chosen)) {
            self.keep_premoves(|it| *it != dropped);
        }
    }

    /// Hands a new prompt the first premove that fits it and is legal. Those before it lapse.
    fn answer_from_plan(&mut self, outlook: &Outlook, choices: &[String]) {
        for case in outlook.cases.iter().filter(|case| case.fits) {
            let chosen = self.premoves().iter().find(|it| it.case == case.name).cloned();
            let (Some(premove), Some(prompt)) = (chosen, &mut self.prompt) else { continue };
            let is_legal = choices.contains(&premove.notation);
            *(if is_legal { &mut prompt.premove } else { &mut prompt.lapsed }) = Some(premove);
            self.keep_premoves(|it| it.case != case.name || (is_legal && case.repeats));
            if is_legal {
                return;
            }
        }
    }
}

impl Table {
    /// The seat of someone who may ask about premoves here.
    pub fn premove_seat(&self, actor: &Actor) -> Result<Seat> {
        if self.game.mode().is_real_time {
            return Err(PremoveRefusal::NotInThisGame.into());
        }
        self.check_playing(actor.player)?;
        self.in_play()?;
        self.seat_of(actor.player).ok_or(TableRefusal::NotAtThisTable)
    }

    /// The trick for which `seat` may choose premoves now, if there are any.
    pub fn premove_trick(&self, seat: Seat) -> Option<TrickId> {
        let chair = &self.chairs[seat.index()];
        chair.player().filter(|_| chair.question().is_none())?;
        let (trick, outlook) = self.ongoing()?.outlook(self.match_number, seat);
        (!outlook.is_empty()).then_some(trick)
    }

    /// After a change in the game, ends the premoves that it has left behind, and tries the others
    /// on the prompts that have just `opened`.
    pub(super) fn follow_plans(&mut self, opened: &[Seat]) {
        let Stage::Ongoing(play) = &self.stage else { return };
        for (seat, chair) in Seat::all(self.chairs.len()).zip(&mut self.chairs) {
            let Some(plan) = chair.person().and_then(|it| it.plan.as_ref()) else { continue };
            let (trick, outlook) = play.outlook(self.match_number, seat);
            let is_current = plan.trick == trick;
            chair.keep_premoves(|it| {
                is_current && outlook.cases.iter().any(|case| case.name == it.case)
            });
            if opened.contains(&seat) {
                chair.answer_from_plan(&outlook, &play.game.choices(seat));
            }
        }
    }
}

impl Step<'_> {
    /// It changes nothing that another person could notice, not even when the table was last active.
    pub(super) fn set_premove(
        &mut self,
        actor: &Actor,
        request: &PremoveRequest,
    ) -> Result<Response> {
        let table = &mut self.table;
        let seat = table.premove_seat(actor)?;
        let play = table.ongoing().ok_or(TableRefusal::NotStarted)?;
        let (trick, outlook) = play.outlook(table.match_number, seat);
        let is_asked = table.chairs[seat.index()].question().is_some();
        let chosen = match request {
            PremoveRequest::Off => {
                table.chairs[seat.index()].drop_premoves();
                return Ok(Response::Done);
            }
            PremoveRequest::Pressed(meant, _) if *meant != trick => Err(PremoveRefusal::Stale)?,
            PremoveRequest::Pressed(_, Premove { case, notation }) if notation.is_empty() => {
                let chair = &mut table.chairs[seat.index()];
                chair.keep_premoves(|it| it.case != *case);
                if let Some(prompt) = &mut chair.prompt {
                    prompt.premove.take_if(|it| it.case == *case);
                }
                return Ok(Response::Done);
            }
            _ if is_asked => Err(PremoveRefusal::YourTurn)?,
            PremoveRequest::Pressed(_, premove) => vec![premove.clone()],
            PremoveRequest::Typed(text) => match play.game.read_premoves(seat, text) {
                Ok(chosen) => chosen,
                Err(Misread::NoMove) => Vec::new(),
                Err(misread) => Err(MoveRefusal::Misread(misread))?,
            },
        };
        let is_twice =
            |it: &Premove| chosen.iter().filter(|other| other.case == it.case).count() > 1;
        if chosen.is_empty() || chosen.iter().any(|it| !outlook.allows(it) || is_twice(it)) {
            return Err(PremoveRefusal::NotOpen.into());
        }
        let all = || chosen.iter().chain(table.chairs[seat.index()].premoves());
        let newest = outlook.cases.iter().filter_map(|case| all().find(|it| it.case == case.name));
        let premoves = newest.cloned().collect();
        table.own_seat_mut(actor.player)?.plan = Some(Box::new(Plan { trick, premoves }));
        Ok(Response::Done)
    }

    /// It is the person's own move, chosen since their last timeout, so it ends a row of timeouts.
    /// But it does not show that they are there now.
    pub(super) fn make_premove(&mut self, id: PromptId) -> Result<()> {
        let next_at = self.table.running().map(|play| play.next_at);
        let Some((next_at, prompt)) = next_at.zip(self.table.open_prompt(id)) else {
            return Ok(());
        };
        // A window must close when it would have, had this player been shown it as it opened.
        let opened = Time(next_at.0 - self.settings.computer_pause.as_millis() as i64);
        prompt.delivery.get_or_insert(Delivery { seen_at: None, clock_from: opened });
        let chair = &mut self.table.chairs[id.seat.index()];
        let due = chair.due_premove().cloned();
        let (Some(premove), Some(person)) = (due, chair.person_mut()) else { return Ok(()) };
        person.timeouts = 0;
        let player = person.id;
        self.decide(id.seat, &[premove.notation])?;
        self.credit_moves_to(player);
        Ok(())
    }
}
