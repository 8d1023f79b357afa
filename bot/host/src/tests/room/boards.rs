//! Highscores by page and by period, and posted to a place.

use bettler_core::message::Address;

use super::{ROOM, ZOE};
use crate::tests::chat::{CHANNEL, Said, place};
use crate::tests::{Chat, Message, TRIO, assert_says, on_both};
use crate::{Access, Request};

on_both!(
    every_page_has_the_askers_row_with_the_rank_that_its_own_page_gives,
    months_and_years_have_lists_of_their_own,
    the_migration_adds_up_earlier_results_as_new_ones_are,
);

const GAMES: [&str; 4] = ["bettler", "karuta", "president", "sheepshead"];
const DAY: u64 = 24 * 60 * 60;

impl Chat {
    /// Gives `P1` to `P23` totals in each game and in `scope`. Three in a row are level.
    async fn has_a_crowd(&mut self, channel: &str, scopes: &[&str]) {
        for number in 1..=23 {
            self.says_in(&format!("P{number}"), channel, "list").await;
            let merit = 9 - (number - 1) / 3;
            // Averages and shares are level without their sums being so. Nine hands come last, and
            // so do 14 rounds with every point.
            let (matches, hands) = (10 * number, if merit == 2 { 9 } else { 10 * number });
            let (rounds, earned) = if merit == 2 { (14, 11) } else { (14 + number, merit) };
            for (game, scope) in
                GAMES.iter().flat_map(|game| scopes.iter().map(move |it| (game, it)))
            {
                let points = if *game == "bettler" { merit * matches } else { merit * hands };
                let (hands, unit) =
                    if *game == "president" { (rounds, number) } else { (hands, 0) };
                let sql = format!(
                    "INSERT INTO totals (game, scope, solo, player_id, best, times, points, wins, matches, hands, reaction_ms, earned, possible)
                     SELECT '{game}', '{scope}', 0, id, {merit} / 2, 1, {points}, {merit} / 2, {matches}, {hands}, NULLIF(900 * ({merit} % 2), 0),
                         {earned} * {unit}, 11 * {unit}
                     FROM players WHERE name = 'P{number}'"
                );
                self.store.tamper(&sql).await;
            }
        }
    }

    fn posts(&self) -> Vec<Message> {
        self.talk_at(&Address::Place(place(CHANNEL)))
    }
}

/// Each row's rank and name.
fn rows(text: impl ToString) -> Vec<(usize, String)> {
    let row = |line: &str| {
        let (rank, rest) = line.split_once(". ")?;
        Some((rank.parse().ok()?, rest.split_once(':')?.0.to_owned()))
    };
    text.to_string().lines().filter_map(row).collect()
}

fn offers(said: &Said, label: &str) -> bool {
    said.content.actions.iter().flatten().any(|it| it.label == label)
}

async fn every_page_has_the_askers_row_with_the_rank_that_its_own_page_gives(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.has_a_crowd(CHANNEL, &["chat:server", "*"]).await;
    for game in GAMES {
        let first = chat.says("Ann", &format!("{game} highscores")).await;
        let second = chat.follows("Ann", &first, "Next").await;
        let third = chat.follows("Ann", &second, "Next").await;
        assert_says!(first, "You are not on this list yet.");
        let explains = |page: &Said| page.to_string().contains("fewer than 15 rounds");
        assert_eq!((explains(&first), explains(&third)), (false, game == "president"));
        assert!(!offers(&first, "Back") && !offers(&third, "Next"));
        let all = [&first, &second, &third].map(rows).concat();
        assert_eq!(all.len(), 23);
        for (rank, name) in &all {
            assert_eq!(
                *rank,
                (name[1..].parse::<usize>().unwrap() - 1) / 3 * 3 + 1,
                "{game} {name}"
            );
        }
        for (own, page) in [(22, 1), (10, 1), (0, 2), (12, 3), (3, 1)] {
            let board = chat.says(&all[own].1, &format!("{game} highscores {page}")).await;
            let (shown, is_on_it) = (rows(&board), own / 10 + 1 == page);
            assert!(shown.contains(&all[own]) && shown.is_sorted_by_key(|it| it.0), "{board}");
            assert_eq!(shown.len(), [10, 10, 3][page - 1] + usize::from(!is_on_it));
            let marked: Vec<_> = board
                .to_string()
                .lines()
                .filter(|it| it.ends_with("← you"))
                .flat_map(rows)
                .collect();
            assert_eq!(marked, [all[own].clone()]);
        }
    }
    assert_says!(chat.says("Ann", "highscores page 2500").await, "Page 3, the last");
    assert_eq!(rows(chat.says("Ann", "highscores top 10").await)[0].0, 1);
    let first = chat.says_in(ZOE, ROOM, "karuta highscores overall").await.to_string();
    let goes_on = first.split_once("; !").unwrap().1.strip_suffix(" goes on.").unwrap();
    assert_says!(chat.says_in(ZOE, ROOM, goes_on).await, "overall, among people\n10. Nameless");
}

async fn months_and_years_have_lists_of_their_own(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.plays(&TRIO).await;
    chat.wait(20 * DAY).await;
    chat.plays(&["Ann", "Dee", "Eve"]).await;
    for (words, title, players) in [
        ("", "people\n", 5),
        ("month", "February 2027", 3),
        ("this year", "2027\n", 5),
        ("last month", "January 2027", 3),
        ("overall 2027-1", "overall, among people, January 2027", 3),
        ("2026", "2026\nNo match has counted in that time.", 0),
    ] {
        let board = chat.says("Ann", &format!("highscores {words}")).await;
        assert_says!(board, title);
        assert_eq!(rows(&board).len(), players, "{board}");
        assert_eq!(board.to_string().contains("rating"), words.is_empty());
    }
    assert_says!(chat.runs("Ben", "bettler highscores period:2027-01|page:1").await, "← you");
    let all = chat.says("Ben", "highscores").await;
    let month = chat.follows("Ben", &all, "This month").await;
    assert_says!(month, "You are not on this list yet.");
    assert_says!(chat.follows("Ben", &month, "Overall").await, "overall, among people, February");
    assert_says!(chat.follows("Ben", &month, "This year").await, "2 matches");
    assert_says!(chat.says("Ann", "highscores 2027-13").await, "Name a period");
    assert_says!(chat.runs("Ann", "bettler highscores period:spring").await, "Name a period");

    chat.says("Dee", "forget confirm").await;
    assert_eq!(rows(chat.says("Ann", "highscores month").await).len(), 2);
}

async fn the_migration_adds_up_earlier_results_as_new_ones_are(url: &str) {
    const TOTALS: &str = "SELECT game || scope || ' ' || solo || ' ' || player_id || ' ' || best || ' ' || times || ' '
        || points || ' ' || wins || ' ' || matches || ' ' || hands FROM totals ORDER BY 1";
    let mut chat = Chat::open(url).await;
    // On 29 February 2028, twice on the day after, and on 31 December.
    for (days, people) in [(410, &TRIO[..]), (1, &TRIO), (0, &["Ann"]), (305, &TRIO)] {
        chat.wait(days * DAY).await;
        chat.begins(people, "sheepshead seats=3 hands=1").await;
        chat.finishes().await;
    }
    chat.says("Cy", "forget confirm").await;
    let kept_up = chat.store.peek(TOTALS).await;
    for scope in ["2028-02 *", "2028-03 chat:server 1", "2028-12 *", "2028 chat:server"] {
        assert_says!(kept_up.join("\n"), scope);
    }
    chat.store.tamper("DELETE FROM totals WHERE scope LIKE '20%'").await;
    chat.store.tamper(bettler_migrations::MIGRATIONS[2].sql).await;
    assert_eq!(chat.store.peek(TOTALS).await, kept_up);
}

#[tokio::test]
async fn released_spellings_and_buttons_still_choose_their_list() {
    let mut chat = Chat::new().await;
    let expected = "Bettler highscores · overall, against computers";
    assert_says!(chat.says("Ann", "scores overall-computers").await, expected);
    assert_says!(chat.runs("Ann", "bettler highscores choice:overall-computers").await, expected);
    let id = "highscores::bettler overall computers instead".to_owned();
    let press = chat.incoming("Ann", place(CHANNEL), Request::Press(id));
    assert_says!(chat.send(press, None).await, expected);
}

#[tokio::test]
async fn a_posted_list_has_its_picture_and_only_names_that_the_whole_server_may_know() {
    let mut chat = Chat::pictured().await;
    chat.has_a_crowd("hall@far", &["*"]).await;
    chat.says("P1", "list").await;
    chat.says("P23", "settings text-only").await;
    let own = chat.says("P23", "highscores overall").await;
    assert!(!own.to_string().contains("Nameless") && chat.posts().is_empty(), "{own}");
    assert_says!(chat.follows("P23", &own, "Post here").await, "Posted for everyone");

    let post = chat.posts().remove(0);
    let mut named: Vec<_> = rows(&post).into_iter().map(|(_, name)| name).collect();
    named.retain(|name| name != "Nameless");
    assert_eq!(named, ["P1", "P23"]);
    assert_says!(post, "Posted by P23 #");
    assert_eq!(
        post.content.attachment.as_ref().unwrap().description.matches("Nameless").count(),
        9
    );
    assert_says!(chat.presses_on("P1", &post, "Where am I?").await, "← you");
}

#[tokio::test]
async fn a_post_that_waits_for_a_restart_comes_as_text() {
    let mut chat = Chat::pictured().await;
    chat.has_a_crowd(CHANNEL, &["chat:server"]).await;
    chat.stalled = true;
    chat.says("P1", "highscores post").await;
    chat.stalled = false;
    chat.restart().await;
    let posts = chat.posts();
    assert_eq!((posts.len(), rows(&posts[0]).len()), (1, 10));
}

#[tokio::test]
async fn posting_keeps_to_the_places_rules_and_to_a_rate() {
    let mut chat = Chat::open("sqlite::memory:").await;
    let line = "bettler highscores post";
    assert_says!(chat.says("Ann", line).await, "That list is empty");
    chat.has_a_crowd(CHANNEL, &["chat:server"]).await;
    assert_says!(chat.writes_dm("Ann", line).await, "Ask in a channel");
    chat.sets_access("Ben", CHANNEL, Access::Reads);
    assert_says!(chat.says("Ben", line).await, "only where I know that you may write");
    chat.says("Mod", "ban <@Newcomer>").await;
    assert_says!(chat.says("Newcomer", line).await, "banned");
    chat.says("Mod", "games off").await;
    assert_says!(chat.says("Ann", line).await, "do not allow games");
    assert!(!offers(&chat.says("Ann", "highscores").await, "Post here"));
    chat.says("Mod", "games on").await;
    assert_eq!(chat.posts(), []);

    for expected in ["Posted", "Posted", "Try again in 60 s"] {
        assert_says!(chat.runs("Ann", "bettler highscores post:true").await, expected);
    }
    assert_says!(chat.runs("Cy", "bettler highscores post:false").await, "1. P");
    chat.begins(&["Cy", "Dee"], "karuta").await;
    assert_says!(chat.says("Eve", line).await, "would move the field");
    assert_eq!(chat.posts().len(), 2);
    // In a room, everyone reads the answer itself.
    let answer = chat.says_in(ZOE, ROOM, line).await;
    assert!(chat.talk_at(&Address::Place(place(ROOM))).is_empty());
    assert_says!(answer, "Bettler highscores");
}
