//! A homeserver that hangs, and rooms that remove the bot or silence a player.

use bettler_testkit::matrix::{Privacy, Synapse};

use super::game::is_table;
use super::home::{CONNECTED, Home};
use crate::process::Bot;

const TIMED_OUT: &str = "Your time ran out";

#[tokio::test]
async fn a_homeserver_that_hangs_costs_no_turn_and_a_quiet_one_saves_none() {
    let home = Home::on(Synapse::shared()).await;
    let line = home.synapse.proxy().unwrap();
    let clock = "[play]\ncomputer_pause_ms = 0\nturn_seconds = 10\n";
    let bot = Bot::start_without_discord(&format!("{clock}{}", home.settings_via(&line.url())));
    bot.wait_for_log(CONNECTED).await;
    let people = home.people(["Ann", "Bob"]).await;
    let room = home.room(Privacy::Plain, &people).await;
    let mut game = home.seat_at(&room, &people, "!bettler create seats=3 auto-skip=off").await;
    let turn = game.turn().await;
    // The answer shows that the prompt's delivery has been dealt with, so that its clock runs.
    home.ask(&turn.player, &turn.prompt.room, "rules", "How to play").await;

    line.stall();
    game.answer(&turn, &turn.best()).await;
    bot.wait_for_log("the connection to Matrix counts as lost").await;
    line.restore();

    // A person hears of a timeout with their next prompt, whenever the cards bring that.
    turn.player.wait_for("another turn", || game.turn_of(&turn.player)).await;
    let made = match turn.best().split(' ').next().unwrap() {
        "skip" => format!("{} skips", turn.player.name),
        rank => format!("{} plays {rank}", turn.player.name),
    };
    turn.player.wait_for_text(&room, &made).await;
    for unwanted in [TIMED_OUT, "nothing was played", "not your turn"] {
        let said = home.times_said(&turn.player, &turn.prompt.room, unwanted);
        assert_eq!(said, 0, "{unwanted:?} in {}", turn.player.transcript());
    }
    let idle = people.iter().find(|it| it.id != turn.player.id).unwrap();
    let told = || idle.all_events().into_iter().find(|it| it.body().contains(TIMED_OUT));
    idle.wait_for("word of a timeout", told).await;
    home.assert_clean(&bot, &game);
}

#[tokio::test]
async fn a_room_that_invites_the_bot_back_gets_its_table_back() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "Bob"]).await;
    let ann = &people[0];
    let room = home.room(Privacy::Encrypted, &people).await;
    let mut game = home.seat_at(&room, &people, "!bettler create seats=3 auto-skip=off").await;
    ann.wait_for_message(&room, is_table).await;
    home.kick_bot(ann, &room).await;
    game.play(2).await;
    game.turn().await;

    let tables = || home.said(ann, &room).into_iter().filter(is_table).count();
    let before = tables();
    home.invite_bot_back(ann, &room).await;
    ann.wait_for("the table", || (tables() > before).then_some(())).await;
    home.assert_clean(&bot, &game);
}

#[tokio::test]
async fn the_bot_does_not_speak_for_someone_in_a_room_that_has_muted_kicked_or_banned_them() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "Bob"]).await;
    let [ann, bob] = &people;
    let room = home.room(Privacy::Plain, &people).await;
    let lobby = home.lobby(ann, &room, "!bettler create").await;
    let join = lobby.body().lines().find_map(|it| it.strip_prefix("To join from another room: "));
    let dm = home.direct(Privacy::Encrypted, bob).await;
    home.ask(bob, &dm, join.unwrap(), "Ann's table").await;
    let is_heard = async |words: &str| {
        bob.say(&dm, &format!("say {words}")).await;
        ann.wait_for_text(&room, &format!(": {words}")).await;
    };
    let is_held_back = async || home.ask(bob, &dm, "say psst", "not in every place").await;

    ann.mute(&room, &bob.id).await;
    is_held_back().await;
    ann.kick(&room, &bob.id).await;
    ann.set_power(&room, &bob.id, 0).await;
    is_held_back().await;
    ann.wait_for_membership(&room, &bob.id, "leave").await;
    ann.invite(&room, &bob.id).await;
    ann.wait_for_member(&room, &bob.id).await;
    is_heard("as a member").await;
    bob.leave(&room).await;
    is_heard("as a stranger").await;
    ann.ban(&room, &bob.id).await;
    is_held_back().await;
    assert_eq!(home.times_said(ann, &room, "psst"), 0);
    home.assert_log_clean(&bot);
}
