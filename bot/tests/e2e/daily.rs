//! The daily deal on Discord.

use bettler_testkit::discord::{ChannelId, Message, User};

use crate::card_room::{ask, assert_says};
use crate::room::{Room, Turn, is_hand};
use crate::samples;

const RESULT: &str = "See your result";

/// Makes the same moves whoever plays, at most `moves` of them. Returns the hand as it then stands.
async fn play(person: &User, channel: ChannelId, moves: usize) -> Message {
    let (mut pressed, mut made) = (String::new(), 0);
    loop {
        let turn = |hand: &Message| Turn { player: person.clone(), hand: hand.clone() };
        let asks = |it: &Message| {
            let is_asked = ["**Your turn", "**Your lead"].iter().any(|s| it.content.contains(s));
            is_asked && turn(it).best().id != pressed
        };
        let next = |seen: &[Message]| {
            let newest = seen.iter().rfind(|it| is_hand(it) || it.offers(RESULT));
            newest.filter(|it| asks(it) || it.offers(RESULT)).cloned()
        };
        let hand = person.wait_for(channel, "a turn, or the end", next).await;
        if hand.offers(RESULT) || made == moves {
            return hand;
        }
        (pressed, made) = (turn(&hand).best().id.clone(), made + 1);
        person.press(&hand, &pressed).acknowledged().await;
    }
}

#[tokio::test]
async fn two_play_the_same_cards_in_private_answers_through_a_crash_and_tie() {
    let mut room = Room::open().await;
    let ([ann, bob], here) = (room.people(["Ann", "Bob"]), room.channel);
    ann.make_moderator(room.guild);
    ask(&ann, here, "/daily here hour:8am zone:New York", "York) I post").await;
    let hand = ann.run(here, "/daily play game:president").reply().await;
    assert!(hand.ephemeral && is_hand(&hand), "{hand}");
    play(&ann, here, 1).await;

    room.bot.kill();
    room.start_again().await;
    assert!(is_hand(&ann.run(here, "/daily play").reply().await));
    let end = play(&ann, here, usize::MAX).await;
    let result = ann.press(&end, RESULT).reply().await;
    assert_says(&result, "You are the first");
    ann.press(&result, "Share here").acknowledged().await;

    let shared = bob.wait_for_button(here, "Play President").await;
    assert_says(&shared, "Daily President");
    bob.press(&shared, "Play President").reply().await;
    let end = play(&bob, here, usize::MAX).await;
    let result = bob.press(&end, RESULT).reply().await;
    assert_says(&result, "Rank **1** of 2 so far, with a score of 50%");
    assert!(result.ephemeral && result.attachments.len() == 1, "{result}");
    assert!(result.offers("Review my play"), "{result}");
    ask(&bob, here, "/cards stats", "0 won, 1 tied, 0 lost").await;
    ask(&bob, here, "/daily results game:president day:yesterday", "Nobody here").await;
    assert!(ann.history(ann.dm()).is_empty() && bob.history(bob.dm()).is_empty());
    samples::save("daily", &bob);
    room.assert_clean();
}

#[tokio::test]
async fn the_app_alone_deals_the_daily_in_a_server_without_the_bot() {
    let (room, [ann, ..]) = crate::discord::user_app::without_the_bot().await;
    ann.make_moderator(room.guild);
    ask(&ann, room.channel, "/daily here", "only a guest").await;
    assert!(is_hand(&ann.run(room.channel, "/daily play game:president").reply().await));
    let end = play(&ann, room.channel, usize::MAX).await;
    let result = ann.press(&end, RESULT).reply().await;
    ann.press(&result, "Share here").acknowledged().await;
    ann.wait_for_message(room.channel, |it| !it.ephemeral && it.offers("Play President")).await;
    room.assert_clean();
}
