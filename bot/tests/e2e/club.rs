//! A club night on Discord, under its rate limits.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use bettler_testkit::discord::{ChannelId, Config, Limits, Message, User};
use serde_json::Value;

use crate::card_room::{ask, assert_says};
use crate::process::complete;
use crate::room::Room;
use crate::samples;

/// The break between rounds is 50 pauses.
const SETTINGS: &str = "[play]\ncomputer_pause_ms = 600\nturn_seconds = 3000\n";
const PRESS_AGAIN_AFTER: Duration = Duration::from_secs(5);
const LONGEST_STANDSTILL: Duration = Duration::from_secs(120);

/// People who pass, and play their first card, in their DM.
#[derive(Default)]
pub(crate) struct Members {
    pub(crate) people: Vec<User>,
    pressed: HashMap<String, Instant>,
}

impl Members {
    /// Whoever is asked presses a button, and again if the bot did not hear it.
    pub(crate) fn press_once(&mut self) -> bool {
        let before = self.pressed.len();
        for person in &self.people {
            let Some(hand) = person.find(person.dm(), |it| it.offers("More")) else { continue };
            let moves =
                || hand.buttons.iter().filter(|it| !it.disabled && it.id.starts_with("move:"));
            let Some(chosen) = moves().find(|it| it.label == "Pass").or(moves().next()) else {
                continue;
            };
            if self.pressed.get(&chosen.id).is_none_or(|at| at.elapsed() > PRESS_AGAIN_AFTER) {
                self.pressed.insert(chosen.id.clone(), Instant::now());
                // The message may have been posted anew just now.
                person.try_press(&hand, &chosen.id).ok();
            }
        }
        self.pressed.len() > before
    }

    async fn play_until(&mut self, reached: impl Fn(&Members) -> bool) {
        let mut moved_at = Instant::now();
        while !reached(self) {
            if self.press_once() {
                moved_at = Instant::now();
            }
            assert!(moved_at.elapsed() < LONGEST_STANDSTILL, "the night stands still");
            tokio::time::sleep(Duration::from_millis(40)).await;
        }
    }

    async fn play_until_posted(&mut self, channel: ChannelId, words: &str) -> Message {
        let post = |it: &Members| {
            it.people[0].find(channel, |it| !it.ephemeral && it.content.contains(words))
        };
        self.play_until(|members| post(members).is_some()).await;
        post(self).unwrap()
    }
}

/// The points and the hands of each name in a file of standings.
pub(crate) fn standings(file: &[u8]) -> BTreeMap<String, (i64, i64)> {
    let rows = std::str::from_utf8(file).unwrap().lines().skip(1);
    let rows = rows.map(|row| row.split(',').collect::<Vec<_>>());
    rows.map(|row| (row[1].to_owned(), (row[3].parse().unwrap(), row[4].parse().unwrap())))
        .collect()
}

/// The score of each name in a record, once `replay` has checked its moves and deals.
pub(crate) fn scores(record: &[u8]) -> Vec<(String, i64)> {
    assert!(complete(&["replay", "-"], record).stdout.contains("The fairness proof was checked"));
    let verdict: Value =
        serde_json::from_str(&complete(&["replay", "--json", "-"], record).stdout).unwrap();
    let record: Value = serde_json::from_slice(record).unwrap();
    let names =
        record["names"].as_array().unwrap().iter().map(|it| it.as_str().unwrap().to_owned());
    names.zip(verdict["scores"].as_array().unwrap().iter().map(|it| it.as_i64().unwrap())).collect()
}

/// A new process cannot know what the old one has used of Discord's limits, so those have run out first.
async fn crash(room: &mut Room) {
    room.bot.kill();
    tokio::time::sleep(Limits::default().channel.unwrap().window).await;
    room.start_again().await;
}

#[tokio::test]
async fn twenty_five_play_three_rounds_through_two_crashes_and_the_standings_are_the_sums_of_the_records()
 {
    let mut room = Room::configured(Config::default(), SETTINGS).await;
    let ([moderator, olga, late], here) = (room.people(["Mod", "Olga", "Lars"]), room.channel);
    moderator.make_moderator(room.guild);
    ask(&moderator, here, &format!("/club organiser person:{}", olga.mention()), "may run").await;
    olga.run(here, "/club night game:sheepshead rounds:3 hands:1 length:30 min name:Friday club")
        .reply()
        .await;
    let sign_up = olga.wait_for_button(here, "Join").await;
    let people = (1..=25).map(|number| room.discord.user(&format!("Member {number}"))).collect();
    let mut members = Members { people, ..Members::default() };
    for person in &members.people {
        assert_says(&person.press(&sign_up, "Join").reply().await, "You are signed up");
    }
    let sign_up = olga.wait_for_text(here, "Signed up (25)").await;
    olga.press(&sign_up, "Start").acknowledged().await;

    let status = members.play_until_posted(here, "round 1 of 3").await;
    assert_says(&late.press(&status, "Join").reply().await, "You are in.");
    members.people.push(late);
    members.play_until_posted(here, "Round 2 is dealt").await;
    crash(&mut room).await;
    ask(&olga, here, "/club start", "Done.").await;

    let before = members.pressed.len();
    members.play_until(|members| members.pressed.len() > before + 60).await;
    crash(&mut room).await;
    let status = members.play_until_posted(here, "Round 3 is dealt").await;
    assert_says(&members.people[1].press(&status, "Leave").reply().await, "Your points stay");
    olga.press(&status, "Start").acknowledged().await;
    let last = members.play_until_posted(here, "final standings").await;
    assert_eq!(last.attachments.len(), 1);

    let (threads, mut sums) = (room.discord.threads(here), BTreeMap::<String, (i64, i64)>::new());
    assert_eq!(threads.len(), 5);
    for thread in threads {
        let results = |seen: &[Message]| {
            let results: Vec<_> = seen.iter().filter(|it| it.offers("Record")).cloned().collect();
            (results.len() >= 3).then_some(results)
        };
        let results = olga.wait_for(thread, "three results", results).await;
        assert_eq!(results.len(), 3);
        for result in results {
            for (name, score) in
                scores(&olga.press(&result, "Record").reply().await.attachments[0].bytes)
            {
                let (points, rounds) = sums.entry(name).or_default();
                (*points, *rounds) = (*points + score, *rounds + 1);
            }
        }
    }
    let listed = standings(&olga.press(&last, "CSV").reply().await.attachments[0].bytes);
    assert_eq!(listed.len(), 26);
    for (name, (points, rounds)) in sums {
        assert_eq!(rounds, if ["Lars", "Member 2"].contains(&&*name) { 2 } else { 3 }, "{name}");
        assert_eq!(listed[&name].0, points, "{name}");
    }
    assert_eq!(
        olga.sees(here)
            .iter()
            .filter(|it| !it.ephemeral && it.content.contains("final standings"))
            .count(),
        1
    );
    samples::save("club", &members.people[0]);
    room.assert_sound(&[]);
}
