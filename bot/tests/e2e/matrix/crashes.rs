//! SIGKILL of the bot, and a homeserver that goes away.

use std::time::Duration;

use bettler_testkit::matrix::{Privacy, Synapse};

use super::home::Home;

/// How long after a move each kill comes, so that they land before and after its commit.
const KILL_AFTER_MS: [u64; 3] = [0, 60, 200];

#[tokio::test]
async fn a_match_outlives_kills_of_the_bot_and_a_restart_of_synapse_on_the_same_device() {
    let home = Home::on(Synapse::start().unwrap()).await;
    let mut bot = home.start(&home.settings()).await;
    let mut game = home.match_of_three(Privacy::Encrypted, "rounds=1 auto-skip=off").await;
    game.turn().await;
    let identity = home.account.identity().await;

    for delay in KILL_AFTER_MS {
        game.play(2).await;
        tokio::time::sleep(Duration::from_millis(delay)).await;
        bot.kill();
        bot.start_again();
    }
    game.play(2).await;
    home.synapse.stop().unwrap();
    home.synapse.start_again().unwrap();
    game.play_out().await;

    game.assert_plays_match(&game.record().await);
    assert_eq!(home.account.identity().await, identity);
    assert_eq!(identity.devices.len(), 1);
    for person in &game.people {
        person.wait_for_text(&game.place, "Round 1 of 1 is over").await;
        assert_eq!(home.times_said(person, &game.place, "Round 1 of 1 is over"), 1);
        assert_eq!(home.times_said(person, &game.place, "I deal cards"), 1);
        assert_eq!(person.invites_from(&home.account.id).len(), 1);
        assert!(person.all_events().iter().all(|it| it.is_readable()));
    }
    home.assert_clean(&bot, &game);
}
