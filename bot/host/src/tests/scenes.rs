//! Ways into the situations that tests start from, and ways to look at them.

use std::sync::Arc;

use bettler_core::message::{Address, Purpose};
use bettler_core::player::Profiles;
use bettler_core::prose::Locale;
use bettler_core::screen::record_file;
use bettler_core::table::{CommittedTable, Ending};
use bettler_engine::record::Record;

use super::chat::{account, place};
use super::{CHANNEL, Chat, Message, TRIO};

impl Chat {
    /// Ann, Ben and Cy, with the first hands dealt.
    pub(super) async fn trio() -> Chat {
        let mut chat = Chat::new().await;
        chat.begins(&TRIO, "seats=3").await;
        chat
    }

    /// The first of `people` creates a table, all join, and computers take the other seats.
    pub(crate) async fn begins(&mut self, people: &[&str], options: &str) {
        self.says(people[0], &format!("create {options}")).await;
        for who in &people[1..] {
            self.presses(who, "Join").await;
            self.presses(who, "Ready").await;
        }
        self.presses(people[0], "Start").await;
    }

    /// The table's message in the channel.
    pub(crate) fn table(&self) -> Message {
        self.table_in(CHANNEL).expect("the channel shows a table")
    }

    pub(super) fn table_in(&self, channel: &str) -> Option<Message> {
        let is_table =
            |message: &&Message| matches!(message.purpose, Purpose::Lobby | Purpose::Table);
        self.messages
            .iter()
            .filter(is_table)
            .rfind(|message| message.id.place == place(channel))
            .cloned()
    }

    /// The newest hand that `who` has, leaving out one that only points to the other.
    pub(crate) fn hand(&self, who: &str) -> Message {
        let is_hand =
            |message: &&Message| matches!(message.purpose, Purpose::Prompt | Purpose::Hand);
        let hand = self
            .seen_by(who)
            .filter(is_hand)
            .rfind(|message| message.button("Play here").is_none());
        hand.unwrap_or_else(|| panic!("{who} has no hand")).clone()
    }

    pub(super) fn having(&self, purpose: Purpose) -> Vec<Message> {
        self.messages.iter().filter(|message| message.purpose == purpose).cloned().collect()
    }

    pub(super) fn code(&self) -> String {
        self.table().to_string().split("code:").nth(1).unwrap().lines().next().unwrap().to_owned()
    }

    /// The person whose hand offers a move.
    pub(super) fn asked(&self) -> Option<String> {
        let hand = self.messages.iter().find(|message| !message.moves().is_empty())?;
        let (Address::Direct(reader) | Address::Panel(reader)) = &hand.address else {
            panic!("public moves: {hand}")
        };
        Some(if *reader == account(&reader.id) {
            reader.id.clone()
        } else {
            format!("{}/{}", reader.platform.0, reader.id)
        })
    }

    /// Lets computers play until a person is asked; `None` if none ever is.
    pub(crate) async fn next_turn(&mut self) -> Option<String> {
        loop {
            let due = self.settle().await.filter(|due| due.since(self.clock.now()).as_secs() <= 12);
            match (self.asked(), due) {
                (None, Some(due)) => self.clock.advance_to(due),
                (asked, _) => return asked,
            }
        }
    }

    /// Whoever is asked next presses their first button. Returns `false` if nobody is.
    pub(crate) async fn moves_on(&mut self) -> bool {
        let Some(who) = self.next_turn().await else { return false };
        let hand = self.hand(&who);
        // A card that is picked out already would be put back.
        let moves = hand.moves();
        let next = moves.iter().find(|label| !label.starts_with('✓')).unwrap();
        self.presses_on(&who, &hand, next).await;
        true
    }

    /// That is real play at any table of three.
    pub(super) async fn moves_ten_times(&mut self) {
        for _ in 0..10 {
            assert!(self.moves_on().await);
        }
    }

    pub(super) async fn plays_until(&mut self, reached: impl Fn(&Chat) -> bool) {
        while self.next_turn().await.is_none() || !reached(self) {
            assert!(self.moves_on().await, "the match stopped first: {}", self.table());
        }
    }

    pub(super) async fn plays_until_turn_of(&mut self, who: &str) {
        self.plays_until(|chat| chat.asked().as_deref() == Some(who)).await;
    }

    /// Plays to the end, and returns the record, which must replay with its proof.
    pub(crate) async fn finishes(&mut self) -> Record {
        while self.moves_on().await {}
        let record = self.record().await;
        let replay = bettler_engine::record::replay(&record).unwrap();
        assert!(replay.proof_checked && replay.outcome.is_some());
        record
    }

    /// Of the match that ended last.
    pub(super) async fn record(&self) -> Record {
        let endings = self.store.peek("SELECT ending FROM matches ORDER BY ended_at, match_number");
        let ending = endings.await.pop().expect("a match has ended");
        let ending: Ending = serde_json::from_str(&ending).unwrap();
        let mut profiles = Profiles::default();
        for player in ending.occupants().into_iter().filter_map(|who| who.player()) {
            profiles.admit(self.store.profile(player, None).await.unwrap());
        }
        let file = record_file(String::new(), &ending, &profiles, Locale::neutral()).unwrap();
        std::str::from_utf8(&file.bytes).unwrap().parse().unwrap()
    }

    /// The notices in shared places, without those that only say that play has begun.
    pub(super) fn announced(&self) -> Vec<Message> {
        let mut notices = self.having(Purpose::Notice);
        notices.retain(|it| matches!(it.address, Address::Place(_)));
        notices.retain(|it| !it.to_string().starts_with("Play has begun"));
        notices
    }

    /// The messages that stand in the DM of `who`, oldest first.
    pub(super) fn direct_of(&self, who: &str) -> Vec<Message> {
        let dm = super::chat::direct(&account(who));
        self.messages.iter().filter(|it| it.id.place == dm).cloned().collect()
    }

    /// The state of the match in play, which no player sees whole.
    pub(super) async fn game<G: bettler_engine::Game>(&self) -> G {
        game_in(
            &self.store.peek("SELECT snapshot FROM tables ORDER BY state <> 'ongoing'").await[0],
        )
    }

    /// The only table that has not closed.
    pub(super) fn committed(&self) -> Arc<CommittedTable> {
        let all: Vec<_> = self.tables().into_iter().collect();
        <[_; 1]>::try_from(all).ok().map(|[only]| only).expect("there is one table")
    }

    /// How many moves the log holds.
    pub(super) async fn moves_made(&self) -> usize {
        self.store
            .peek("SELECT entries FROM log")
            .await
            .iter()
            .map(|entries| entries.matches("Move\"").count())
            .sum()
    }
}

pub(super) fn game_in<G: bettler_engine::Game>(snapshot: &str) -> G {
    let snapshot: serde_json::Value = serde_json::from_str(snapshot).unwrap();
    let stage = snapshot["stage"].as_object().unwrap().values().next().unwrap();
    serde_json::from_value(stage["game"][1].clone()).unwrap()
}
