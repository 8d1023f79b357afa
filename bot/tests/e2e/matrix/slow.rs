//! Rounds that are timed. The manual has the commands, and the figures that they print.

use std::time::{Duration, Instant};

use bettler_testkit::matrix::{Privacy, Synapse};

use super::game::is_prompt;
use super::home::{CONNECTED, Home};
use super::karuta::whole_game;
use crate::process::Bot;

/// Shorter than the wait for one event, so that a clock which counted that wait would run out.
const CLOCK: &str = "[play]\nturn_seconds = 4\n";
/// The hands of those who do not lead, the three messages that begin a match in the room, two
/// results in each of four places, and the offer of a rematch.
const BESIDE_THE_TURNS: usize = 2 + 3 + 2 * 4 + 1;

struct Round {
    /// From each move to the next player's prompt, shortest first.
    waits: Vec<Duration>,
    turns: usize,
    /// Those that the bot sent from the deal on, in all rooms.
    events: usize,
}

/// Three people in an encrypted room, who answer at once.
async fn round(home: &Home, label: &str) -> Round {
    let bot = Bot::start_without_discord(&format!("{CLOCK}{}", home.settings()));
    bot.wait_for_log(CONNECTED).await;
    let mut game = home.match_of_three(Privacy::Encrypted, "rounds=1 auto-skip=off").await;
    let (mut waits, mut turns, mut moved) = (Vec::new(), 0, None);
    while let Some(turn) = game.next_turn().await {
        waits.extend(moved.map(|at| turn.prompt.seen_at - at));
        moved = Some(Instant::now());
        game.answer(&turn, &turn.best()).await;
        turns += 1;
    }
    game.people[0].wait_for_text(&game.place, "!rematch").await;

    let mut events: Vec<_> = game.people.iter().flat_map(|it| it.all_events()).collect();
    events.retain(|it| it.sender == home.account.id && it.state_key.is_none());
    assert!(!events.iter().any(|it| it.body().contains("Your time ran out")));
    let dealt = events.iter().filter(|it| is_prompt(it)).map(|it| it.seen_at).min().unwrap();
    // Old lobbies are removed when there is an event to spare, which can be after the deal.
    events.retain(|it| it.seen_at >= dealt && it.redacts.is_none());
    events.sort_by(|one, other| one.id.cmp(&other.id));
    events.dedup_by(|one, other| one.id == other.id);
    game.assert_plays_match(&game.record().await);
    home.assert_clean(&bot, &game);

    waits.sort();
    let (events, median, longest) = (events.len(), waits[waits.len() / 2], waits[waits.len() - 1]);
    println!("{label}: {turns} turns, {events} events, median {median:.2?}, longest {longest:.2?}");
    Round { waits, turns, events }
}

#[tokio::test]
#[ignore = "takes about five minutes; see docs/performance.md"]
async fn under_the_default_limits_a_turn_costs_little_more_than_one_event_and_nobody_is_timed_out()
{
    let round = round(&Home::limited(Synapse::shared()).await, "default limits").await;
    assert!(round.waits[round.waits.len() / 2] > Duration::from_secs(4), "no limit was met");
    // A trick takes three turns at least, and has a picture.
    assert!(round.events <= round.turns * 4 / 3 + BESIDE_THE_TURNS + 3, "{} events", round.events);
}

#[tokio::test]
#[ignore = "a measurement, which needs an idle machine; see docs/performance.md"]
async fn with_the_limit_lifted_a_turn_costs_two_events_at_most() {
    let round = round(&Home::on(Synapse::shared()).await, "limit lifted").await;
    assert!(round.events <= 2 * round.turns + BESIDE_THE_TURNS, "{} events", round.events);
}

#[tokio::test]
#[ignore = "takes about five minutes; see docs/performance.md"]
async fn under_the_default_limits_no_reveal_is_late_once_its_countdown_has_run() {
    /// For the picture, and far less than the five seconds that an event may have to wait.
    const GRACE: Duration = Duration::from_millis(1500);

    let home = Home::limited(Synapse::shared()).await;
    let bot = home.start(&home.settings()).await;
    // One game alone stays within the limit, so somebody else keeps the bot answering.
    let [cy] = home.people(["Cy"]).await;
    let dm = home.direct(Privacy::Encrypted, &cy).await;
    let mut longest_answer = Duration::ZERO;
    let pester = async {
        loop {
            let asked = Instant::now();
            home.ask(&cy, &dm, "rules", "How to play").await;
            longest_answer = longest_answer.max(asked.elapsed());
        }
    };
    let said = tokio::select! {
        said = whole_game(&home, &bot, Privacy::Encrypted) => said,
        never = pester => never,
    };
    assert!(longest_answer > Duration::from_secs(4), "no limit was met");

    let mut delays = Vec::new();
    for pair in said.windows(2).filter(|pair| pair[1].body().contains('👉')) {
        let announced = pair[0].body().split(" card in ").nth(1).expect("no countdown before it");
        let seconds = announced.split(' ').next().unwrap().parse().unwrap();
        let waited = pair[1].seen_at - pair[0].seen_at;
        delays.push(waited.saturating_sub(Duration::from_secs(seconds)));
    }
    delays.sort();
    let (median, longest) = (delays[delays.len() / 2], delays[delays.len() - 1]);
    println!("{} reveals, late by {median:.2?} in the median, {longest:.2?} at most", delays.len());
    assert!(longest < GRACE);
}
