//! What may be asked where the bot is only a guest.
//!
//! A table there rests while the place is out of reach, and only a request from that place ends the
//! rest. So it has no players elsewhere, and nobody plays at another table from there.

use bettler_core::command::{Command, Group, Verb};
use bettler_core::ids::GameKind;
use bettler_core::table::{
    LONGEST_GUEST_CLOCK, Options, Table, TableCommand, TableOption, TableRefusal,
};

use super::Context;
use crate::refusal::{GuestRefusal, Result};

impl Context<'_> {
    /// Refuses a command that needs the bot to be a member of the actor's place.
    pub(crate) fn check_guest_command(&self, command: &Command) -> Result<()> {
        let needs_a_member = match command {
            Command::Reports { choice } => choice.eq_ignore_ascii_case("here"),
            _ if command.verb().is_in(Group::Club) => true,
            _ => matches!(
                command.verb(),
                Verb::Watch | Verb::AllChat | Verb::DefaultHand | Verb::Notify | Verb::DailyHere
            ),
        };
        if self.actor.guest && needs_a_member { Err(GuestRefusal::Command.into()) } else { Ok(()) }
    }

    /// Refuses a new table that could not be played in the actor's place. `changes` are what they
    /// have asked for, and have led to `options`.
    pub(crate) fn check_guest_table(
        &self,
        game: GameKind,
        options: &Options,
        changes: &[(String, String)],
    ) -> Result<()> {
        let is_clock = |key: &str| TableOption::find(game, key) == Some(TableOption::Clock);
        let chose_clock = changes.iter().any(|(key, _)| is_clock(key));
        match self.actor.guest && chose_clock && options.clock() > LONGEST_GUEST_CLOCK {
            true => Err(TableRefusal::ClockTooLongHere.into()),
            false => Ok(()),
        }
    }

    /// Refuses a seat at `table` if the actor's place, or the table's, keeps the two apart.
    pub(super) fn check_guest_entry(&self, table: &Table) -> Result<()> {
        let is_new = table.anyone(self.actor.player).is_none();
        let is_elsewhere = table.guest_place().is_some_and(|place| *place != self.actor.place);
        if is_new && is_elsewhere && self.parsed.command.verb() != Verb::Watch {
            return Err(GuestRefusal::Outsider.into());
        }
        self.check_played_here(table)
    }

    /// Refuses a command that would bring the actor's hand to their place, if it cannot be there.
    pub(super) fn check_guest_hand(&self, table: &Table, command: &TableCommand) -> Result<()> {
        use TableCommand::{Back, Hand, Hint, Move};
        // Alone, they have no clock that could run unseen.
        let is_solo = table.ongoing().is_some_and(|play| play.solo) && table.game.mode().has_hands;
        match command {
            Back | Hand | Hint { .. } | Move(_) if !is_solo => self.check_played_here(table),
            _ => Ok(()),
        }
    }

    fn check_played_here(&self, table: &Table) -> Result<()> {
        let (place, me) = (&self.actor.place, self.actor.player);
        let is_here = table.attached(place).is_some() || table.is_played_from(place, me);
        if self.actor.guest && !is_here { Err(GuestRefusal::OtherTable.into()) } else { Ok(()) }
    }
}
