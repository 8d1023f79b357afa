//! Five people at Sheepshead under Synapse's default limits, who answer at once.
//!
//! An event is allowed every 5 s. So each promise is kept if it holds in seconds or in the number of
//! events that went before: a slow machine can spoil the one, and unused events the other.

use std::time::{Duration, Instant};

use bettler_testkit::matrix::{Event, Privacy, Synapse};

use super::game::{Match, Turn, is_hand, is_table};
use super::home::Home;

const SEATS: usize = 5;
const PACE_MS: u64 = 5000;

/// The bot's events in all rooms since `since`, by the server's clock, oldest first.
fn sent(home: &Home, game: &Match, since: u64) -> Vec<Event> {
    let mut events: Vec<_> = game.people.iter().flat_map(|it| it.all_events()).collect();
    events
        .retain(|it| it.sender == home.account.id && it.state_key.is_none() && it.sent_at >= since);
    events.sort_by_key(|it| (it.sent_at, it.id.clone()));
    events.dedup_by(|one, other| one.id == other.id);
    events
}

/// Checks that `event` was among the first `most` after `since`, or came within their time.
/// Returns how many seconds it took.
#[track_caller]
fn assert_soon(all: &[Event], since: u64, event: &Event, most: u64) -> f64 {
    let before = all.iter().filter(|it| (since..event.sent_at).contains(&it.sent_at)).count();
    let ms = event.sent_at.saturating_sub(since);
    assert!((before as u64) < most || ms <= most * PACE_MS, "after {before} and {ms} ms: {event}");
    ms as f64 / 1000.0
}

/// The first to be asked picks, which keeps the others waiting longest for their cards.
fn choose(turn: &Turn) -> String {
    turn.example().unwrap_or_else(|| turn.moves().remove(0))
}

fn is_card(typed: &str) -> bool {
    typed.len() <= 3 || typed == "play under"
}

/// `think` is how long each takes to type a line, in the lobby too.
async fn play(tricks: usize, think: Duration) {
    let home = Home::limited(Synapse::shared()).await;
    let bot = home.start(&home.settings()).await;
    let people = home.people(["Ann", "Bob", "Cy", "Di", "Eve"]).await;
    let (ann, room) = (&people[0], home.room(Privacy::Plain, &people).await);
    let opened = Instant::now();
    home.lobby(ann, &room, "!sheepshead create auto-skip=off").await;
    for line in ["!join", "!ready"] {
        for person in &people[1..] {
            tokio::time::sleep(think).await;
            person.say(&room, line).await;
        }
    }
    ann.wait_for_text(&room, "4 of 5 ready").await;
    tokio::time::sleep(think).await;
    let (start, in_lobby) = (ann.say(&room, "!start").await, opened.elapsed());
    let start = ann.wait_for_event(&room, |it| it.id == start).await.sent_at;

    let mut game = home.watch(&room, &people);
    let (mut turns, mut cards, mut moved) = (Vec::new(), Vec::new(), start);
    // Two more cards show that the last trick's picture was not kept waiting.
    while cards.len() < tricks * SEATS + 2 {
        let turn = game.turn().await;
        turns.push((moved, turn.prompt.clone()));
        tokio::time::sleep(think).await;
        let chosen = choose(&turn);
        let id = game.answer(&turn, &chosen).await;
        moved = turn.player.wait_for_event(&turn.prompt.room, |it| it.id == id).await.sent_at;
        cards.extend(is_card(&chosen).then_some(moved));
    }
    let last = game.turn().await.prompt.sent_at;

    let all = sent(&home, &game, start);
    for event in &all {
        let line = event.body().lines().last().unwrap_or("(a redaction)");
        println!(
            "{:5.1} s  {:.9}  {line:.60}",
            (event.sent_at - start) as f64 / 1000.0,
            event.room.0
        );
    }
    let first =
        |fits: &dyn Fn(&Event) -> bool| all.iter().find(|it| fits(it)).expect("it never came");
    // One edit of the lobby may have been under way.
    let told = assert_soon(&all, start, first(&|it| it.body().contains("Play has begun")), 2);
    let pictured = assert_soon(&all, start, first(&is_table), 4);
    let dealt = people.iter().map(|person| {
        let dm = &person.invites_from(&home.account.id)[0];
        assert_soon(&all, start, first(&|it| it.room == *dm && is_hand(it)), 10)
    });
    let dealt = dealt.fold(0.0, f64::max);
    for trick in 1..=tricks {
        let until = cards.get((trick + 1) * SEATS - 1).copied().unwrap_or(last + 1);
        let after_it = cards[trick * SEATS - 1]..until;
        assert!(
            all.iter()
                .any(|it| it.room == room && it.has_attachment() && after_it.contains(&it.sent_at)),
            "trick {trick}"
        );
    }
    // A new deal comes after a break, in which the verdicts go out.
    let most = |prompt: &Event| if prompt.body().contains("Hand 1 of") { 4 } else { 8 };
    let mut waits: Vec<_> =
        turns.iter().map(|(moved, it)| assert_soon(&all, *moved, it, most(it))).collect();
    waits.sort_by(f64::total_cmp);
    let refusals = bot.log().matches("asks for a pause").count();
    assert!(refusals as u64 <= 4 + opened.elapsed().as_secs() / 25, "{refusals} refusals");
    println!(
        "thinking {think:?}: lobby {in_lobby:.0?}, told {told:.1} s, picture {pictured:.1} s, last \
         cards {dealt:.1} s, {} turns waited {:.1} s in the median and {:.1} s at most, {} pictures, \
         {refusals} refusals",
        waits.len(),
        waits[waits.len() / 2],
        waits[waits.len() - 1],
        all.iter().filter(|it| is_table(it)).count(),
    );
    home.assert_clean(&bot, &game);
}

#[tokio::test]
async fn the_room_is_told_at_once_and_sees_each_trick_while_turns_keep_coming() {
    play(2, Duration::ZERO).await;
}

#[tokio::test]
#[ignore = "takes about six minutes; see docs/performance.md"]
async fn a_whole_hand_under_the_default_limits() {
    // The sixth trick plays itself, so these go on into the next deal.
    tokio::join!(play(5, Duration::ZERO), play(5, Duration::from_secs(5)));
}
