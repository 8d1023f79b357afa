//! Reminders, check-ins and weekly nights, on the manual clock.

use bettler_core::player::Zone;
use bettler_engine::Time;

use super::*;
use crate::{Span, Store};

/// Monday, 1 March 2027, 12:00 UTC. Chicago's clocks go forward on the 14th.
const MARCH: Time = Time(1_803_902_400_000);
const MINUTE: u64 = 60;

async fn in_chicago(start: &str) -> Chat {
    let store = Store::in_memory().await.unwrap();
    let mut chat = Chat::at(MARCH, store, settings(1), vec![platform("chat")]).await;
    assert_says!(
        chat.in_hall(MOD, &format!("club night bettler {start}")).await,
        "no time zone yet"
    );
    assert_says!(chat.in_hall(MOD, "club zone Chicago").await, "it is now 06:00");
    chat.signs_up(&format!("night bettler rounds=1 hands=1 {start}"), 0).await;
    chat
}

impl Chat {
    fn in_chicago(&self) -> String {
        let (zone, now) = (Zone::read("chicago").unwrap(), self.clock.now());
        format!("{} {}", zone.date(now), zone.time_of_day(now))
    }

    /// Lets time pass until the hall gets one more post with `words`.
    async fn awaits_post(&mut self, words: &str) -> Message {
        let before = self.times_posted(HALL, words);
        self.club_plays(|_| false, |chat, _| chat.times_posted(HALL, words) > before).await;
        self.last_post(HALL, words)
    }

    async fn all_join(&mut self, count: usize) {
        for who in members(count) {
            self.in_hall(&who, "club join").await;
        }
    }
}

fn mentions(message: &Message) -> usize {
    message.content.text().0.iter().filter(|span| matches!(span, Span::Mention { .. })).count()
}

#[tokio::test]
async fn a_weekly_night_keeps_its_hour_across_a_change_of_daylight_saving() {
    let (mut chat, mut starts) = (in_chicago("every Friday 7pm").await, Vec::new());
    for day in ["05", "12", "19"] {
        assert_says!(chat.status(), format!("Starts Friday 2027-03-{day} at 19:00 (Chicago)"));
        chat.all_join(5).await;
        assert_eq!(mentions(&chat.awaits_post("⏰").await), 5);
        assert_eq!(chat.in_chicago(), format!("2027-03-{day} 18:00"));
        chat.restart().await;
        let check_in = chat.awaits_post("✋").await;
        assert_eq!(chat.in_chicago(), format!("2027-03-{day} 18:45"));
        for who in members(4) {
            assert_says!(chat.presses_on(&who, &check_in, "Check in").await, "You are checked in.");
        }
        assert_says!(chat.status(), "Still to check in (1): Eve");
        chat.club_plays(|_| false, |chat, _| chat.has_seat("Ann")).await;
        assert_eq!(chat.in_chicago(), format!("2027-03-{day} 19:00"));
        assert!(!chat.has_seat("Eve"));
        starts.push(chat.clock.now());
        chat.plays_night().await;
    }
    let hours: Vec<_> =
        starts.windows(2).map(|pair| pair[1].since(pair[0]).as_secs() / 3600).collect();
    assert_eq!(hours, [168, 167]);
    assert_eq!(chat.times_posted(HALL, "final standings"), 3);
    assert_says!(chat.in_hall("Ann", "club standings").await, "final standings");

    chat.in_hall(MOD, "club end confirm").await;
    assert_says!(chat.status(), "2027-04-02");
    chat.in_hall(MOD, "club end all").await;
    assert!(chat.nights().await.iter().all(|night| !night.is_open()));
}

#[tokio::test]
async fn a_weekly_night_that_nobody_comes_to_goes_quiet() {
    let mut chat = in_chicago("fridays 19:00").await;
    chat.wait(60 * 24 * 60 * MINUTE).await;
    assert_eq!(chat.times_posted(HALL, "It takes 3 players."), 3);
    chat.last_post(HALL, "no further one is planned");
    assert_eq!(chat.store.peek("SELECT name FROM jobs").await, [""; 0]);
}

#[tokio::test]
async fn people_get_time_to_check_in_after_an_outage_and_a_night_that_was_missed_is_called_off() {
    for (down, is_played) in [(90 * MINUTE, true), (10 * 60 * MINUTE, false)] {
        let mut chat = in_chicago("start=today 7am").await;
        chat.all_join(4).await;
        chat.host.stop().await;
        chat.clock.advance_to(MARCH + Duration::from_secs(down));
        chat.boot().await;
        assert_eq!(chat.times_posted(HALL, "✋"), usize::from(is_played));
        assert_eq!(chat.times_posted(HALL, "is called off.\nAnn, Ben"), usize::from(!is_played));
        chat.all_join(3).await;
        chat.wait(4 * MINUTE).await;
        assert!(!chat.has_seat("Ann"));
        chat.wait(MINUTE).await;
        assert_eq!(chat.has_seat("Ann"), is_played);
    }
}
