//! A table in one line, for the lists of a person's own tables.

use std::time::Duration;

use bettler_engine::Time;

use super::Screen;
use crate::command::span;
use crate::ids::PlayerId;
use crate::port::Text;
use crate::prose::say;
use crate::table::{Stage, Table};

/// What a table needs of a person, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// A race is on, or a decision has no clock running while other people wait for it.
    Now,
    /// Their time is up then.
    Until(Time),
    /// Others are playing, and a computer holds their seat.
    Held,
    NotReady,
    /// Their turn, against computers.
    Alone,
    Others,
    Paused,
    /// They wait in the lobby, or for a seat.
    Lobby,
    Aside,
    Over,
}

impl Urgency {
    pub fn of(table: &Table, player: PlayerId) -> Urgency {
        let chair = table.seat_of(player).map(|seat| &table.chairs[seat.index()]);
        match (&table.stage, chair) {
            _ if !table.is_live() || !table.keeps_seat_for(player) => Urgency::Over,
            (Stage::Open, Some(chair)) if !chair.is_ready() => Urgency::NotReady,
            (Stage::Ongoing(play), Some(chair)) => match table.timeout(chair) {
                _ if chair.player().is_none() && play.solo => Urgency::Aside,
                _ if chair.player().is_none() => Urgency::Held,
                _ if table.running().is_none() => Urgency::Paused,
                _ if !table.waits_for(player) => Urgency::Others,
                Some(timeout) => Urgency::Until(timeout),
                None if play.solo && table.game.mode().has_hands => Urgency::Alone,
                None => table.expiry().filter(|_| !play.solo).map_or(Urgency::Now, Urgency::Until),
            },
            _ => Urgency::Lobby,
        }
    }
}

impl Screen<'_> {
    pub(super) fn game_and_table(&self) -> Text {
        Text::join([self.locale.of_game("title"), self.title_with_code()], " · ")
    }

    /// Which table this is, and what it needs of `player`. Only they may read it.
    pub fn summary(self, player: PlayerId, now: Time) -> Text {
        let locale = self.locale;
        let state = match Urgency::of(self.table, player) {
            Urgency::Until(until) => {
                let left = say!(locale, "turns-in", span = span(roughly(until.since(now)), locale));
                say!(locale, "turns-until", when = Text::countdown(until, left))
            }
            Urgency::Now | Urgency::Alone => say!(locale, "turns-yours"),
            Urgency::Held => say!(locale, "turns-held"),
            Urgency::NotReady => say!(locale, "turns-not-ready"),
            Urgency::Others => say!(locale, "turns-others"),
            Urgency::Paused => say!(locale, "turns-paused"),
            Urgency::Lobby => say!(locale, "turns-lobby"),
            Urgency::Aside => say!(locale, "turns-aside"),
            Urgency::Over => say!(locale, "turns-over"),
        };
        Text::join([self.private().game_and_table(), state], " – ")
    }
}

/// Rounded down to the largest unit of which there are at least two.
fn roughly(left: Duration) -> Duration {
    let seconds = left.as_secs().max(1);
    let unit =
        [24 * 60 * 60, 60 * 60, 60].into_iter().find(|unit| seconds >= 2 * unit).unwrap_or(1);
    Duration::from_secs(seconds - seconds % unit)
}
