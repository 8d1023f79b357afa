//! Suggestions while a slash command is typed.

use bettler_testkit::discord::{Choice, Fault, Route};

use crate::card_room::ask;
use crate::room::{Room, is_hand};

#[tokio::test]
async fn the_player_on_turn_is_offered_moves_and_one_that_is_chosen_is_played() {
    let room = Room::open().await;
    let game = room.match_of_three().await;
    let (turn, line) = (game.turn().await, "/bettler play cards:");
    for other in game.people.iter().chain(&room.people(["Eve"])) {
        let offered = other.suggestions(room.channel, line).await;
        assert_eq!(offered.is_empty(), other.id() != turn.player.id());
    }
    let offered = turn.player.suggestions(turn.player.dm(), line).await;
    assert_eq!(offered.len(), turn.moves().len());
    assert!(offered.iter().all(|it| !it.name.contains(['♠', '♣'])), "{offered:?}");

    // Its name is what Discord sends once the command has been edited.
    let hand = turn.player.run(room.channel, &format!("{line}{}", offered[0].name)).reply().await;
    assert!(is_hand(&hand) && hand.content.contains(" plays "), "{hand}");
    room.assert_clean();
}

#[tokio::test]
async fn codes_players_rule_sets_and_help_words_are_offered_and_work() {
    let room = Room::open().await;
    let [ann, bob, boss] = room.people(["Ann", "Bob", "Boss"]);
    let (here, first) = (room.channel, |offered: Vec<Choice>| offered[0].value.clone());
    let staff = room.discord.staff_channel(room.guild, "staff");
    let attic = room.discord.channel(room.guild, "attic");
    boss.make_moderator(room.guild);
    ask(&boss, staff, "/bettler create name:Secret", "is open").await;

    let rules = first(ann.suggestions(attic, "/sheepshead create seats:4 rules:spi").await);
    let name = "Long ".repeat(8);
    ask(&ann, attic, &format!("/sheepshead create rules:{rules} name:{name}"), "is open").await;
    ann.wait_for_text(attic, "House rules: spitz").await;

    let tables = bob.suggestions(here, "/sheepshead join code:").await;
    assert!(tables.len() == 1 && tables[0].name.contains("Sheepshead · Long"), "{tables:?}");
    ask(&bob, here, &format!("/sheepshead join code:{}", first(tables)), "You have a seat").await;
    let person = first(bob.suggestions(here, "/cards whisper person:an").await);
    ask(&bob, here, &format!("/cards whisper person:{person} text:Hi"), "To Ann").await;
    let player = first(ann.suggestions(attic, "/cards table kick player:").await);
    ask(&ann, attic, &format!("/cards table kick player:{player}"), "removed").await;
    assert_eq!(bob.suggestions(here, "/cards help word:").await.len(), 25);
    let word = first(bob.suggestions(here, "/cards help word:schm").await);
    ask(&bob, here, &format!("/cards help word:{word}"), "**Schmear").await;
    room.assert_clean();
}

#[tokio::test]
async fn a_search_that_hangs_is_answered_with_nothing_and_never_deferred() {
    let room = Room::open().await;
    let [ann, bob] = room.people(["Ann", "Bob"]);
    let thread = room.discord.private_thread(room.channel, "ours", &[&ann, &bob]);
    room.discord.add_to_thread(thread, room.discord.bot_id());
    ask(&ann, thread, "/bettler create", "is open").await;
    assert_eq!(bob.suggestions(room.channel, "/bettler join code:").await.len(), 1);
    room.discord.fail(Route::GetThreadMember, 1, Fault::Hang);
    assert_eq!(bob.suggestions(room.channel, "/bettler join code:").await, []);
    room.assert_clean();
}
