//! People who play the daily deal, often across midnight, and the checks on what comes of it.

use std::collections::{BTreeMap, BTreeSet};

use bettler_core::daily::{Day, Score};
use bettler_core::message::Address;
use bettler_core::port::{Account, Answer};
use bettler_core::table::Ending;
use bettler_engine::Time;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::super::chat::{account, direct, place};
use super::cards::{all_of, named_in};
use super::network::is_plain;
use super::people::{CHANNELS, Event};
use super::run::{Run, Theme};

const ASKED: [&str; 6] =
    ["daily", "daily results", "daily results yesterday", "table", "history", "stats"];

/// Each query finds the rows that break an invariant.
const VIOLATIONS: [(&str, &str); 3] = [
    ("an attempt was never scored", "SELECT id FROM daily_attempts WHERE state = 'open'"),
    ("`expert` has not played", "SELECT day FROM daily_deals WHERE expert = ''"),
    (
        "attempts and tables do not pair up",
        "SELECT CAST(1 AS BIGINT) WHERE (SELECT COUNT(*) FROM daily_attempts)
             <> (SELECT COUNT(*) FROM event_tables WHERE event LIKE 'daily:%')",
    ),
];

impl Run {
    /// A moderator asks for the morning post. Most runs then go on shortly before midnight.
    pub(super) async fn prepare_dailies(&mut self) {
        if self.theme != Theme::Daily {
            return;
        }
        let event = self.says(&account("buttons/Cy"), place(CHANNELS[0]), "daily here 8 Berlin");
        self.handle(event, false).await;
        let minutes = *[2, 30, 600].choose(&mut self.rng).unwrap();
        self.clock.advance_to(Time(Day::of(self.clock.now()).next().begins().0 - minutes * 60_000));
    }

    /// Everyone asks for the same game, whether or not they have had their attempt.
    pub(super) fn play_daily(&mut self, who: &Account) -> Option<Event> {
        if self.theme != Theme::Daily || self.more_tables_wanted == 0 {
            return None;
        }
        let line = if self.committed.tables_of(who).is_empty() && self.rng.random_ratio(1, 6) {
            self.more_tables_wanted -= 1;
            let game = self.first_game.split(' ').next().filter(|it| *it != "karuta");
            format!("daily {}", game.unwrap_or("sheepshead"))
        } else if self.rng.random_ratio(1, 20) {
            (*ASKED.choose(&mut self.rng)?).to_owned()
        } else {
            return None;
        };
        let here = self.place_for(who, None);
        Some(self.says(who, here, &line))
    }

    /// An answer that others can read names no card of a daily.
    pub(super) fn check_daily_answer(&self, event: &Event, answer: &Answer) {
        let (who, place) = (&event.incoming.account, &event.incoming.place);
        if let Answer::Note(note) | Answer::Menu(note) | Answer::Done(note) = answer
            && self.theme == Theme::Daily
            && is_plain(&place.platform)
            && *place != direct(who)
        {
            assert!(named_in(&all_of(note)).is_empty(), "a room is shown:\n{}", note.text());
        }
    }

    pub(super) async fn check_dailies(&mut self) {
        for (violation, sql) in VIOLATIONS {
            assert_eq!(self.committed.rows::<(i64,)>(sql).await, [], "{violation}");
        }
        const ATTEMPTS: &str = "SELECT id, player_id, state, score FROM daily_attempts";
        const MATCHES: &str =
            "SELECT slot, event, ending FROM event_tables JOIN matches USING (table_id)";
        let matches: Vec<(String, String, String)> = self.committed.rows(MATCHES).await;
        let (mut played, mut earlier) = (BTreeSet::new(), BTreeMap::<_, Vec<Ending>>::new());
        for (id, player, state, score) in
            self.committed.rows::<(i64, i64, String, String)>(ATTEMPTS).await
        {
            let (_, daily, ending) =
                matches.iter().find(|it| it.0 == format!("{id:x}")).unwrap().clone();
            assert!(played.insert((daily.clone(), player)), "{player:x} played {daily} twice");
            let ending: Ending = serde_json::from_str(&ending).unwrap();
            let seat = ending.lineup.iter().position(|it| it.player().is_some()).unwrap();
            let score: Score = serde_json::from_str(&score).unwrap();
            if state == "finished" {
                assert_eq!(score.total(), ending.outcome.as_ref().map(|it| it.scores[seat]));
            }
            self.trace.count(&format!("daily {state}"));
            let others = earlier.entry(daily).or_default();
            for other in others.iter() {
                assert_eq!(other.record.fairness, ending.record.fairness, "the cards differ");
                let mut moves = other.record.moves.iter().zip(&ending.record.moves);
                let parting = moves.find(|(one, other)| one != other);
                assert!(parting.is_none_or(|it| it.0.seat.index() == seat), "the replies differ");
                self.trace.count("daily played by two");
            }
            others.push(ending);
        }
        self.check_daily_messages().await;
    }

    /// No shared place has shown an attempt, and each day's ranks were posted once.
    async fn check_daily_messages(&mut self) {
        let posted = self.committed.rows("SELECT posted_day FROM daily_posts WHERE posted_day > 0");
        let posted: Vec<(i64,)> = posted.await;
        let is_daily = |id| self.committed.all().any(|it| it.id == id && it.closes_at().is_some());
        let mut posts = BTreeSet::new();
        for message in &self.network.messages {
            if matches!(&message.address, Address::Place(it) if !it.id.starts_with("dm-")) {
                let text = message.content.text().to_string();
                // A room is told that its player's DM is closed.
                let is_call =
                    message.content.actions.concat().iter().any(|it| it.label == "My hand");
                let shows_play = !is_call || !named_in(&text).is_empty();
                assert!(!(is_daily(message.part.table) && shows_play), "a room is shown:\n{text}");
                let heading = text.lines().next().filter(|it| it.starts_with("Daily deal"));
                assert!(heading.is_none_or(|it| posts.insert(it.to_owned())), "{text} came twice");
            }
        }
        for heading in posted.iter().map(|(day,)| format!("Daily deal · {}", Day(*day))) {
            let mut refused = self.network.refused.values().map(|it| it.text().to_string());
            assert!(posts.contains(&heading) || refused.any(|it| it.starts_with(&heading)));
            self.trace.count("morning post");
        }
    }
}
