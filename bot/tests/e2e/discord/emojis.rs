//! Suits that can be read on the dark theme, with the application's emojis and without.

use bettler_testkit::discord::{ALWAYS, Discord, Fault, Message, Route, User};

use crate::process::Bot;
use crate::room::{Room, UNHURRIED, no_rate_limits};

const READY: &str = "the suit emojis are ready";
const SUITS: [char; 4] = ['♣', '♦', '♥', '♠'];

async fn room_with(prepare: impl FnOnce(&Discord)) -> Room {
    let discord = Discord::start_with(no_rate_limits()).unwrap();
    prepare(&discord);
    let guild = discord.guild("Friends");
    let channel = discord.channel(guild, "cards");
    let bot = Bot::start(&discord.api_url(), discord.token(), UNHURRIED);
    discord.wait_for_bot().await;
    bot.wait_for_log("connected to Discord").await;
    Room { bot, discord, guild, channel }
}

/// They name every trump.
async fn rules(room: &Room, reader: &User) -> Message {
    let rules = reader.run(room.channel, "/sheepshead rules").reply().await;
    assert!(rules.content.contains("Q♣ Q♠ Q♥ Q♦"), "{rules}");
    rules
}

fn has_a_card_button(message: &Message) -> bool {
    let is_card = |label: &str| label.chars().count() <= 3 && label.ends_with(SUITS);
    message.buttons.iter().any(|it| is_card(&it.label))
}

/// Begins Sheepshead for three, and passes until someone is offered cards, as a leaster does.
async fn card_buttons(room: &Room) -> (User, Message) {
    let people = room.people(["Ann", "Bob", "Cy"]);
    room.seat_at(&people, "/sheepshead create seats:3 no-pick:leaster").await;
    let mut passed = Vec::new();
    loop {
        let turn_of = |player: &User| {
            let may_pass = !passed.contains(&player.id());
            let asks = |it: &Message| has_a_card_button(it) || (may_pass && it.offers("Pass"));
            Some((player.clone(), player.find(player.dm(), asks)?))
        };
        let asked = || people.iter().find_map(turn_of);
        let (player, hand) = room.discord.wait_for("a turn", asked).await;
        if has_a_card_button(&hand) {
            return (player, hand);
        }
        player.press(&hand, "Pass").reply().await;
        passed.push(player.id());
    }
}

#[tokio::test]
async fn four_emojis_are_uploaded_once_and_a_missing_one_again() {
    let mut room = Room::open().await;
    room.bot.wait_for_log(READY).await;
    let before = room.discord.emojis();
    let names: Vec<_> = before.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["clubs", "diamonds", "hearts", "spades"]);

    room.bot.kill();
    room.discord.delete_emoji(before[3].id);
    room.start_again().await;
    room.discord.wait_until("the spade", || room.discord.emojis().len() == 4).await;
    assert_eq!(room.discord.emojis()[..3], before[..3]);
    assert_eq!(
        room.discord.requests().iter().filter(|it| it.route == Route::CreateEmoji).count(),
        5
    );
    room.assert_clean();
}

#[tokio::test]
async fn emojis_stand_in_hands_and_on_card_buttons_and_never_in_a_name() {
    let room = Room::open().await;
    room.bot.wait_for_log(READY).await;
    let (_, hand) = card_buttons(&room).await;
    assert!(hand.content.contains(SUITS) && !hand.raw_content.contains(SUITS), "{hand:?}");
    let cards = hand.buttons.iter().filter(|it| it.label.ends_with(SUITS));
    assert!(
        cards.clone().all(|it| it.emoji.is_some() && !it.raw_label.contains(SUITS)),
        "{cards:?}"
    );

    let [ace] = room.people(["A♠"]);
    let other = room.discord.channel(room.guild, "other");
    ace.run(other, "/bettler create").reply().await;
    let lobby = ace.wait_for_button(other, "Join").await;
    assert!(lobby.raw_content.contains("A♠") && !lobby.raw_content.contains("<:"), "{lobby:?}");
    room.assert_clean();
}

#[tokio::test]
async fn without_emojis_the_bot_starts_all_the_same_and_black_suits_are_outlines() {
    for (route, fault) in
        [(Route::GetEmojis, Fault::Hang), (Route::CreateEmoji, Fault::Code(30008))]
    {
        let room = room_with(|discord| discord.fail(route, ALWAYS, fault)).await;
        let tried = || room.discord.requests().iter().any(|it| it.route == route);
        room.discord.wait_until("its try", tried).await;
        let rules = rules(&room, &room.discord.user("Ann")).await;
        assert!(rules.raw_content.contains("Q♧ Q♤ Q♥ Q♦"), "{}", rules.raw_content);
        room.assert_clean();
    }
}

#[tokio::test]
async fn a_hand_that_is_refused_over_an_emoji_comes_without_and_keeps_its_picture() {
    let room = Room::open().await;
    room.bot.wait_for_log(READY).await;
    room.discord.emojis().iter().for_each(|emoji| room.discord.delete_emoji(emoji.id));
    let (player, hand) = card_buttons(&room).await;
    assert!(hand.buttons.iter().all(|it| it.emoji.is_none()), "{hand:?}");
    assert!(!hand.raw_content.contains("<:") && hand.attachments.len() == 1, "{hand:?}");
    assert!(rules(&room, &player).await.raw_content.contains("Q♧ Q♤"));
    assert_eq!(room.discord.refusals().len(), 1);
    room.assert_refused_only(&[50035]);
}

#[tokio::test]
async fn an_answer_that_is_refused_over_an_emoji_is_given_again_at_once() {
    let room = Room::open().await;
    room.bot.wait_for_log(READY).await;
    room.discord.fail(Route::Callback, 1, Fault::Code(10014));
    assert!(rules(&room, &room.discord.user("Ann")).await.raw_content.contains("Q♧ Q♤"));
    room.assert_clean();
}
