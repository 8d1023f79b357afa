//! Which of a person's tables a command is for, when nothing names one. It never guesses.

use std::sync::Arc;
use std::time::Duration;

use bettler_core::command::{Command, Verb};
use bettler_core::games::Draft;
use bettler_core::ids::PlayerId;
use bettler_core::table::{CommittedTable, Stage, Table};
use bettler_engine::Misread;

use super::Context;
use crate::live::TableHandle;
use crate::refusal::{Refusal, Result};

const JUST_FINISHED: Duration = Duration::from_secs(10 * 60);

/// Says whether a table fits a command of this player.
type Fits = fn(&Table, PlayerId) -> bool;
type Candidate = (TableHandle, Arc<CommittedTable>);

pub(super) struct OwnTables<'a> {
    cx: &'a Context<'a>,
    /// Those at which they sit first, and then the latest.
    tables: Vec<Candidate>,
}

impl<'a> OwnTables<'a> {
    pub(super) async fn of(cx: &'a Context<'a>) -> Result<OwnTables<'a>> {
        let tables = cx.own_tables().await?.into_iter().map(|(it, _)| (it.clone(), it.current()));
        Ok(OwnTables { cx, tables: tables.collect() })
    }

    /// Whether they sit at one, or may take a seat back.
    pub(super) fn has_a_seat(&self) -> bool {
        !self.fitting(|table, me| table.is_live() && table.keeps_seat_for(me)).is_empty()
    }

    /// Their finished table that this shared place shows, unless they play another from here.
    pub(super) fn finished_here(&self) -> Option<TableHandle> {
        let (actor, named) = (&self.cx.actor, self.cx.parsed.game);
        let tables =
            || self.tables.iter().filter(|it| named.is_none_or(|game| game == it.1.table.game));
        let plays_on =
            |it: &Table| sits(it, actor.player) && it.is_played_from(&actor.place, actor.player);
        let is_shown = |it: &Table| {
            matches!(it.stage, Stage::Finished(_)) && it.attached(&actor.place).is_some()
        };
        let is_meant = !actor.direct && !tables().any(|it| plays_on(&it.1.table));
        tables().find(|it| is_meant && is_shown(&it.1.table)).map(|it| it.0.clone())
    }

    pub(super) fn retain(&mut self, keeps: impl Fn(&Table) -> bool) {
        self.tables.retain(|(_, current)| keeps(&current.table));
    }

    /// The one table that fits the command best. Refuses if several fit as well.
    pub(super) fn meant(mut self) -> Result<Option<TableHandle>> {
        let (cx, me) = (self.cx, self.cx.actor.player);
        // Under the name of a game that they do not play, a command is for any of their tables.
        if let Some(game) =
            cx.parsed.game.filter(|game| self.tables.iter().any(|it| it.1.table.game == *game))
        {
            self.retain(|table| table.game == game);
        }
        self.narrow_to(|it| it.anyone(me).is_some_and(|it| it.platform == cx.actor.place.platform));
        let finished = self.fitting(|table, _| matches!(table.stage, Stage::Finished(_)));
        let verb = cx.parsed.command.verb();
        let mut tiers =
            best_fits(verb).iter().chain(&[sits, is_held]).map(|fits| self.fitting(*fits));
        let mut best = tiers.find(|tables| !tables.is_empty());
        // People take their leave, or say goodbye, after a match.
        if let Some(best) =
            best.as_mut().filter(|_| matches!(verb, Verb::Leave | Verb::Close | Verb::Say))
        {
            best.extend(
                finished.iter().filter(|it| cx.now().since(it.1.table.active_at) < JUST_FINISHED),
            );
        }
        match best.as_deref() {
            // A rematch is for the match that they have seen end last.
            Some(tables) if verb == Verb::Rematch && !asks_rematch(&tables[0].1.table, me) => {
                Ok(Some(finished.first().unwrap_or(&tables[0]).0.clone()))
            }
            Some([(only, _)]) => Ok(Some(only.clone())),
            Some(several) => self.one_of(several).map(Some),
            None => Ok(finished.first().copied().or(self.tables.first()).map(|it| it.0.clone())),
        }
    }

    fn fitting(&self, fits: Fits) -> Vec<&Candidate> {
        self.tables.iter().filter(|(_, it)| fits(&it.table, self.cx.actor.player)).collect()
    }

    /// Leaves out the other tables, unless that would leave them without a seat.
    fn narrow_to(&mut self, fits: impl Fn(&Table) -> bool) {
        let (me, is_rematch) =
            (self.cx.actor.player, self.cx.parsed.command.verb() == Verb::Rematch);
        let counts = |table: &Table| table.keeps_seat_for(me) && (table.is_live() || is_rematch);
        if self.tables.iter().any(|(_, it)| fits(&it.table) && counts(&it.table)) {
            self.retain(fits);
        }
    }

    fn one_of(&self, several: &[&Candidate]) -> Result<TableHandle> {
        let (me, ids) = (self.cx.actor.player, several.iter().map(|(_, it)| it.table.id).collect());
        let Command::Move(attempt) = &self.cx.parsed.command else {
            return Err(Refusal::WhichTable(ids));
        };
        let reading = several.iter().filter(|(_, it)| reads_as_move(&it.table, me, attempt.text()));
        match reading.collect::<Vec<_>>()[..] {
            // Any of them will say that this is no move.
            [] => Ok(several[0].0.clone()),
            // A claim in a race cannot wait for a question.
            [(race, current)] if current.table.game.mode().is_real_time => Ok(race.clone()),
            _ if several[0].1.table.waits_for(me) => Err(Refusal::WhichTable(ids)),
            _ => Err(Refusal::NoTableWaits),
        }
    }
}

/// Where a command makes most sense, the best first. After these comes any table with their seat.
fn best_fits(verb: Verb) -> &'static [Fits] {
    use Verb::{Aside, Back, Computer, Hand, Hint, Move, Password, Pause, Ready, Rematch};
    match verb {
        Move | Hand | Hint => &[Table::waits_for, plays],
        Ready => &[is_unready, in_lobby],
        Verb::Start | Computer | Password | Verb::Switch => &[hosts_lobby, in_lobby],
        Back => &[is_held],
        Rematch => &[asks_rematch],
        Aside => &[|table, me| sits(table, me) && table.is_alone()],
        Pause | Verb::Stop | Verb::Premove => &[plays],
        Verb::Resume => &[|table, me| plays(table, me) && table.running().is_none()],
        _ => &[],
    }
}

fn sits(table: &Table, me: PlayerId) -> bool {
    table.is_live() && (table.is_waiting(me) || table.players().any(|person| person.id == me))
}

fn plays(table: &Table, me: PlayerId) -> bool {
    table.ongoing().is_some() && table.players().any(|person| person.id == me)
}

fn is_held(table: &Table, me: PlayerId) -> bool {
    table.ongoing().is_some() && table.keeps_seat_for(me) && !sits(table, me)
}

fn in_lobby(table: &Table, me: PlayerId) -> bool {
    table.in_lobby().is_ok() && sits(table, me)
}

fn hosts_lobby(table: &Table, me: PlayerId) -> bool {
    table.check_host_in_lobby(me).is_ok()
}

fn is_unready(table: &Table, me: PlayerId) -> bool {
    in_lobby(table, me) && table.person(me).is_some_and(|person| person.ready.is_none())
}

fn asks_rematch(table: &Table, me: PlayerId) -> bool {
    table.match_number > 1 && is_unready(table, me)
}

/// Whether `line` is worded like a move of this table's game, legal or not.
fn reads_as_move(table: &Table, me: PlayerId, line: &str) -> bool {
    let Some((play, seat)) = table.ongoing().zip(table.seat_of(me)) else { return false };
    let draft =
        table.chairs[seat.index()].question().map_or_else(Draft::default, |it| it.draft.clone());
    !matches!(play.game.interpret(seat, &draft, line), Err(Misread::NoMove))
}
