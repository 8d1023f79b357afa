//! SIGKILL in the middle of a match.

use std::time::Duration;

use bettler_testkit::discord::Message;
use serde_json::Value;

use crate::room::{Room, Turn, is_table, press_hand};

/// How long after a press each kill comes, so that they land before, in and after the commit.
const KILL_AFTER_MS: [u64; 6] = [0, 3, 8, 20, 50, 200];
const MOVES_BETWEEN_KILLS: usize = 4;

/// A play or a skip, with its cards in one order.
fn canonical(name: &str, words: &str) -> String {
    let suits =
        [("♣", "C"), ("♦", "D"), ("♥", "H"), ("♠", "S"), ("\u{fe0e}", ""), ("\u{fe0f}", "")];
    let words = suits.iter().fold(words.to_owned(), |words, (from, to)| words.replace(from, to));
    let mut cards: Vec<&str> = words.split_whitespace().skip(1).collect();
    cards.sort_unstable();
    format!("{name}: {}", cards.join(" "))
}

fn recorded_moves(record: &Value) -> Vec<String> {
    let moves = record["moves"].as_array().unwrap().iter().map(|made| {
        let name = &record["names"][made["seat"].as_u64().unwrap() as usize];
        (name.as_str().unwrap(), made["move"].as_str().unwrap())
    });
    let public = moves.filter(|(_, words)| !words.starts_with("give"));
    public.map(|(name, words)| canonical(name, words)).collect()
}

fn shown_moves(text: &str) -> Vec<String> {
    let lines = text.lines().filter_map(|line| line.split_once(' '));
    let moves = lines.filter(|(_, words)| words.starts_with("plays ") || *words == "skips");
    moves.map(|(name, words)| canonical(name, words)).collect()
}

#[tokio::test]
async fn a_match_that_is_killed_again_and_again_ends_on_its_old_buttons_with_no_shown_move_lost() {
    let mut room = Room::open().await;
    let mut game = room.match_of_three().await;
    for delay in KILL_AFTER_MS {
        game.play(MOVES_BETWEEN_KILLS).await;
        let turn = game.turn().await;
        let press = turn.player.press(&turn.hand, &turn.best().id);
        tokio::time::sleep(Duration::from_millis(delay)).await;
        room.bot.kill();
        room.start_again().await;

        // A different move on the same old message: it would take the place of one that was lost.
        let was_shown = !press.replies().is_empty();
        let other = turn.moves().last().unwrap().id.clone();
        let answer = press_hand(&room.discord, &turn.player, &turn.hand, &other).await;
        if was_shown && answer.id == turn.hand.id {
            assert!(answer.content.contains("earlier turn"), "{answer}");
        } else if was_shown {
            let is_told =
                |it: &Message| it.id > turn.hand.id && it.content.contains("earlier turn");
            turn.player.wait_for_message(turn.hand.channel, is_told).await;
        }
        game.made(&turn);
    }
    game.play_out().await;
    let recorded = recorded_moves(&game.assert_finished().await);

    let mut checked = 0;
    for message in game.people.iter().flat_map(|person| person.whole_history()) {
        let shown = shown_moves(&message.content);
        checked += shown.len();
        let kept = shown.is_empty() || recorded.windows(shown.len()).any(|run| run == shown);
        assert!(kept, "the record lacks {shown:?}");
    }
    assert!(checked > recorded.len(), "the moves on the screens were not recognised");

    let ann = &game.people[0];
    ann.wait_for(room.channel, "no old table", |seen| (!seen.iter().any(is_table)).then_some(()))
        .await;
    let results =
        ann.sees(room.channel).into_iter().filter(|it| it.content.contains("of 3 is over"));
    assert_eq!(results.count(), 3);
    // A deletion that was done but not yet stored is made again.
    room.assert_sound(&[10008]);
}

#[tokio::test]
async fn a_hand_in_the_channel_comes_back_to_life_with_one_press_after_a_restart() {
    let mut room = Room::open().await;
    let mut game = room.match_of_three().await;
    let table = game.table().await;
    for person in &game.people {
        person.press(&table, "My hand").reply().await;
    }
    let leader = game.turn().await.player;
    let panel = leader.wait_for_message(room.channel, |it| it.ephemeral && it.offers("More")).await;
    room.bot.kill();
    room.start_again().await;

    let turn = Turn { player: leader, hand: panel };
    let hand = game.press(&turn).await;
    assert!(hand.ephemeral && hand.content.contains(" plays "), "{hand}");
    room.assert_clean();
}
