//! The daily deal.

mod attempts;
mod identity;
mod morning;
mod secrecy;

use std::sync::Arc;

use bettler_core::command::Button;
use bettler_core::daily::Day;
use bettler_core::table::{CommittedTable, computer_rng};
use bettler_engine::Level;
use bettler_engine::search::Effort;

use super::chat::{account, direct, place, plain_platform, platform, settings};
use super::{CHANNEL, Chat, Said};
use crate::*;

/// On the platform that appends and has no buttons.
const ZOE: &str = "plain/Zoe";
const ROOM: &str = "plain/room";
const HOUR: u64 = 60 * 60;

impl Chat {
    /// With both kinds of platform, at 08:00 UTC on 15 January 2027.
    async fn for_dailies() -> Chat {
        Chat::with(settings(1), vec![platform("chat"), plain_platform("plain")]).await
    }

    /// The daily's table at which `who` has a match going on.
    fn attempt_of(&self, who: &str) -> Option<Arc<CommittedTable>> {
        self.tables().into_iter().find(|it| {
            let own = it.table.people().filter_map(|person| it.profiles.get(person.id));
            let is_own = own.into_iter().any(|profile| profile.account == account(who));
            is_own && it.table.ongoing().is_some() && it.table.is_arranged()
        })
    }

    /// Makes the move of a computer of `level` if one is due, and lets two seconds pass.
    pub(super) async fn steps_as(&mut self, who: &str, level: Level) {
        let table = &self.attempt_of(who).expect("an attempt is open").table;
        let (seat, chair) = table.seats().find(|(_, it)| it.person().is_some()).unwrap();
        if chair.question().is_some() {
            let (prompt, effort) = (table.prompt_id(seat), Effort::with_playouts(0));
            let advise = table.ongoing().unwrap().game.adviser(seat, None, level);
            let chosen = advise(&effort, &mut computer_rng(table.seed, seat, [prompt.number]));
            let press = Button::for_move(table.id, prompt, &chosen.unwrap().notation).id();
            let at = chair.person().unwrap().panel.clone().unwrap_or(direct(&account(who)));
            let incoming = self.incoming(who, at, Request::Press(press));
            self.send(incoming, None).await;
        }
        self.wait(2).await;
    }

    pub(super) async fn plays_on_as(&mut self, who: &str, level: Level) {
        while self.attempt_of(who).is_some() {
            self.steps_as(who, level).await;
        }
    }

    /// Plays today's deal of `game` from the usual shared place of their platform.
    pub(super) async fn plays_daily(&mut self, who: &str, game: &str, level: Level) {
        self.asks(who, &format!("daily {game}")).await;
        self.plays_on_as(who, level).await;
    }

    /// Begins today's deal of `game` and resigns, which is the quickest way into the ranks.
    async fn gives_up_daily(&mut self, who: &str, game: &str) {
        self.asks(who, &format!("daily {game}")).await;
        self.writes_dm(who, "close confirm").await;
        self.wait(1).await;
    }

    async fn asks(&mut self, who: &str, line: &str) -> Said {
        self.says_in(who, if who.starts_with("plain/") { ROOM } else { CHANNEL }, line).await
    }

    fn today(&self) -> Day {
        Day::of(self.clock.now())
    }

    async fn waits_until(&mut self, time: Time) {
        self.wait(time.since(self.clock.now()).as_secs_f64().ceil() as u64).await;
    }

    /// All that the bot has sent to a shared place.
    fn texts_in(&self, channel: &str) -> Vec<String> {
        let posts = self.sent.iter().filter(|it| it.address == Address::Place(place(channel)));
        posts.map(ToString::to_string).collect()
    }
}
