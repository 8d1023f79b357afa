//! Club nights, leagues and seasons.

mod attendance;
mod calendar;
mod duplicate;
mod nights;
mod seasons;
mod set_up;
mod steering;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bettler_core::club::{Night, Phase};
use bettler_core::command::Button;
use bettler_core::table::{CommittedTable, Ending};
use bettler_engine::record;

use super::chat::{HALL, Message, Said, direct, place, plain_platform, platform, settings};
use super::{Chat, assert_says};
use crate::{Address, Answer, Request};

const MOD: &str = "Mod";
const ROOM: &str = "plain/room";

fn members(count: usize) -> Vec<String> {
    let names = ["Ann", "Ben", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kim", "Lou"];
    (0..count)
        .map(|at| names.get(at).map_or_else(|| format!("Member{at}"), |it| it.to_string()))
        .collect()
}

impl Chat {
    async fn club() -> Chat {
        Chat::with(settings(1), vec![platform("chat"), plain_platform("plain")]).await
    }

    pub(super) async fn in_hall(&mut self, who: &str, line: &str) -> Said {
        self.says_in(who, HALL, line).await
    }

    /// Sets a night up, which has to work, and has the first so many members join.
    async fn signs_up(&mut self, set_up: &str, count: usize) {
        let said = self.in_hall(MOD, &format!("club {set_up}")).await;
        assert!(matches!(said.answer, Answer::Done(_)), "{said}");
        for who in members(count) {
            self.in_hall(&who, "club join").await;
        }
    }

    pub(super) async fn starts_night(&mut self, set_up: &str, count: usize) {
        self.signs_up(set_up, count).await;
        assert_says!(self.in_hall(MOD, "club start").await, "Done.");
    }

    /// The first that was set up comes first.
    async fn nights(&self) -> Vec<Night> {
        let bodies = self.store.peek("SELECT body FROM nights ORDER BY is_open, began_at").await;
        bodies.iter().map(|body| serde_json::from_str(body).unwrap()).collect()
    }

    async fn night(&self) -> Night {
        self.nights().await.pop().unwrap()
    }

    /// In the order of their numbers.
    fn night_tables(&self) -> Vec<Arc<CommittedTable>> {
        let mut tables: Vec<_> = self.tables().into_iter().collect();
        tables.retain(|it| it.table.is_live() && it.table.is_arranged());
        tables.sort_by_key(|it| it.table.name.clone());
        tables
    }

    /// The names of those who play at each table.
    fn seating(&self) -> Vec<Vec<String>> {
        let names = |it: &Arc<CommittedTable>| {
            it.table
                .players()
                .map(|person| it.profiles.get(person.id).unwrap().name.clone())
                .collect()
        };
        self.night_tables().iter().map(names).collect()
    }

    fn has_seat(&self, who: &str) -> bool {
        self.seating().concat().iter().any(|name| name == who)
    }

    /// Everyone who `plays` and is on turn makes a move. If nobody does, a little time passes.
    pub(super) async fn club_moves(&mut self, plays: impl Fn(&str) -> bool) {
        let mut has_moved = false;
        for current in self.night_tables() {
            let table = &current.table;
            for (seat, chair) in table.seats().filter(|(_, it)| it.question().is_some()) {
                let profile = current.profiles.get(chair.person().unwrap().id).unwrap();
                let Some(play) = table.running().filter(|_| plays(&profile.name)) else { continue };
                let choices = play.game.choices(seat);
                let chosen =
                    &choices[(chair.prompts as usize + profile.name.len()) % choices.len()];
                let press =
                    Request::Press(Button::for_move(table.id, table.prompt_id(seat), chosen).id());
                let who = format!("{}/{}", profile.account.platform.0, profile.account.id);
                let incoming = self.incoming(&who, direct(&profile.account), press);
                self.send(incoming, None).await;
                has_moved = true;
            }
        }
        if !has_moved {
            let due = self.settle().await.unwrap_or(self.clock.now() + Duration::from_secs(1));
            self.clock.advance_to(due);
            self.settle().await;
        }
    }

    /// Those who `play` do, until the first night that is open has `reached` some point.
    pub(super) async fn club_plays(
        &mut self,
        play: impl Fn(&str) -> bool,
        reached: impl Fn(&Chat, &Night) -> bool,
    ) {
        let id = self.nights().await.iter().find(|night| night.is_open()).unwrap().id;
        for _ in 0..2000 {
            if reached(self, &self.store.night(id).await.unwrap().unwrap().0) {
                self.settle().await;
                return;
            }
            self.club_moves(&play).await;
        }
        panic!("the night is stuck: {}", self.status());
    }

    pub(super) async fn plays_round(&mut self) {
        self.club_plays(|_| true, |_, night| night.phase == Phase::Round).await;
        self.club_plays(|_| true, |_, night| night.phase != Phase::Round).await;
    }

    pub(super) async fn plays_night(&mut self) {
        self.club_plays(|_| true, |_, night| !night.is_open()).await;
    }

    fn standing_in(&self, channel: &str) -> Vec<Message> {
        self.messages
            .iter()
            .filter(|it| it.address == Address::Place(place(channel)))
            .cloned()
            .collect()
    }

    fn last_post(&self, channel: &str, words: &str) -> Message {
        let post = self.standing_in(channel).into_iter().rfind(|it| it.to_string().contains(words));
        post.unwrap_or_else(|| {
            panic!(
                "no {words:?} in {:#?}",
                self.standing_in(channel).iter().map(Message::to_string).collect::<Vec<_>>()
            )
        })
    }

    fn times_posted(&self, channel: &str, words: &str) -> usize {
        self.standing_in(channel).iter().filter(|it| it.to_string().contains(words)).count()
    }

    /// The message that takes the sign-ups.
    fn status(&self) -> Message {
        self.last_post(HALL, "The shuffle is sealed")
    }

    async fn endings(&self) -> Vec<Ending> {
        let endings = self
            .store
            .peek("SELECT ending FROM matches JOIN event_tables USING (table_id) ORDER BY slot")
            .await;
        endings.iter().map(|it| serde_json::from_str(it).unwrap()).collect()
    }

    /// Each record replays, and each player's points are the sum of their results.
    async fn assert_standings_add_up(&self) {
        let mut sums = BTreeMap::new();
        for ending in self.endings().await {
            record::replay(&ending.record).unwrap();
            for line in ending.results.unwrap().standings.into_iter().map(|it| it.line) {
                line.who
                    .player()
                    .into_iter()
                    .for_each(|it| *sums.entry(it).or_insert(0) += line.total());
            }
        }
        let standings = self.night().await.standings();
        sums.retain(|player, sum| *sum != 0 || standings.iter().any(|it| it.player == *player));
        assert_eq!(BTreeMap::from_iter(standings.iter().map(|it| (it.player, it.points))), sums);
    }

    /// The rows of the CSV file that `line` asks for, without their titles.
    pub(super) async fn exported(&mut self, line: &str) -> Vec<Vec<String>> {
        let said = self.in_hall(MOD, line).await;
        let file = said.content.attachment.clone().unwrap_or_else(|| panic!("{said}"));
        let text = String::from_utf8(file.bytes).unwrap();
        text.lines().skip(1).map(|row| row.split(',').map(str::to_owned).collect()).collect()
    }

    pub(super) async fn hands_of(&mut self, who: &str) -> usize {
        let rows = self.exported("club standings export").await;
        rows.iter().find(|row| row[1] == who).map_or(0, |row| row[4].parse().unwrap())
    }
}
