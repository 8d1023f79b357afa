//! A chat in which the bot is only a guest, and can write for a while after each request.

use std::time::Duration;

use bettler_core::port::Place;

use super::super::chat::place;
use super::choices::Logged;
use super::run::Run;

const REACH: Duration = Duration::from_secs(14 * 60);

pub(super) fn guest_chat() -> Place {
    place("buttons/chat")
}

/// While the chat is out of reach, nothing is played by itself at a table that someone sees only there.
pub(super) fn check_rest(row: &Logged) {
    let Some(table) = row.before.filter(|it| it.guest_place().is_some()) else { return };
    let plays_there = table.seats().any(|(seat, chair)| {
        let place = match table.game.mode().has_hands {
            true => chair.player().and_then(|it| it.panel.as_ref()),
            false => chair.player().and(table.race_place(seat)).map(|it| &it.place),
        };
        place == Some(&guest_chat())
    });
    let by_itself =
        ["Computer", "OnlyMove", "Premove"].iter().any(|it| row.input.get(it).is_some());
    assert!(!(by_itself && plays_there), "a match went on unseen");
}

impl Run {
    /// A request has come from the chat.
    pub(super) fn get_token(&mut self) {
        let was_lost = self.network.reach_ends.replace(self.clock.now() + REACH).is_none();
        if was_lost && self.committed.all().any(|it| it.guest_place().and(it.ongoing()).is_some()) {
            self.trace.count("match back from a rest");
        }
        self.committed.is_out_of_reach = false;
        self.host.outbox().in_reach(&guest_chat());
    }

    pub(super) fn lose_tokens(&mut self) {
        if self.network.reach_ends.take().is_some() {
            self.trace.fault("tokens run out", "");
            self.host.outbox().out_of_reach(&guest_chat());
            let there = self.network.messages.iter_mut().filter(|it| it.id.place == guest_chat());
            there.for_each(|message| message.has_token = false);
        }
    }
}
