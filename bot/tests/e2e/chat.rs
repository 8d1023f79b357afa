//! Typed messages, and the words that people choose.

use bettler_testkit::discord::{Message, User};

use crate::room::{Room, Turn, is_hand, is_table, without_links_to_hands};

/// Types in the bot's DM, and returns the first message from the bot that comes after.
async fn tell(person: &User, text: &str) -> Message {
    let typed = person.say(person.dm(), text);
    person.wait_for_message(person.dm(), |answer| answer.id > typed.id).await
}

#[tokio::test]
async fn a_move_is_typed_in_the_dm_and_the_hand_follows_below_it() {
    let room = Room::open().await;
    let game = room.match_of_three().await;
    let turn = game.turn().await;
    let Turn { player, .. } = &turn;
    let refusal = tell(player, "skip").await;
    assert!(refusal.content.contains("the leader may not skip"), "{refusal}");

    let hand = tell(player, &format!(" {}.", turn.best().label.to_lowercase())).await;
    assert!(is_hand(&hand) && hand.content.contains(&format!("{} plays", player.name())), "{hand}");
    let one_hand =
        |seen: &[Message]| (seen.iter().filter(|it| is_hand(it)).count() == 1).then_some(());
    player.wait_for(player.dm(), "the old hand go", one_hand).await;
    room.assert_clean();
}

#[tokio::test]
async fn a_newcomer_gets_a_short_way_in_and_other_chat_gets_no_answer() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    ann.say(room.channel, "help");
    ann.say(room.channel, "/bettler create");
    ann.mention_bot(room.channel, "create");
    let greeting = ann.wait_for_text(room.channel, "I deal cards").await;
    assert!(greeting.content.contains("`/bettler create`"), "{greeting}");

    assert!(tell(&ann, "help").await.content.contains("`/bettler create`"));
    assert!(tell(&ann, "craete").await.content.contains("Did you mean `/bettler create`?"));
    assert_eq!(ann.sees(room.channel).iter().filter(|it| it.is_from_bot()).count(), 1);
    room.assert_clean();
}

#[tokio::test]
async fn a_mention_of_the_role_with_the_bots_name_counts_and_that_of_another_role_does_not() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    // The answer comes after the bot has heard of the server's roles.
    tell(&ann, "help").await;
    ann.say(room.channel, &format!("<@&{}> anyone?", room.guild.bot_role() + 1));
    ann.say(room.channel, &format!("<@&{}> hello", room.guild.bot_role()));
    ann.wait_for_text(room.channel, "I deal cards").await;
    tell(&ann, "help").await;
    assert_eq!(ann.sees(room.channel).iter().filter(|it| it.is_from_bot()).count(), 1);
    room.assert_clean();
}

#[tokio::test]
async fn a_command_typed_in_the_dm_is_confirmed_there() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    room.lobby(&ann, "/bettler create").await;
    assert_eq!(tell(&ann, "ready").await.content, "You are ready.");
    ann.wait_for_text(room.channel, "1 of 4 ready").await;
    room.assert_clean();
}

#[tokio::test]
async fn a_buried_table_is_posted_anew_and_the_old_one_is_removed() {
    let room = Room::open().await;
    let mut game = room.match_of_three().await;
    let ann = game.people[0].clone();
    let chat: Vec<_> = (0..8).map(|line| ann.say(room.channel, &format!("Line {line}"))).collect();
    // Its answer comes after the bot has heard all of the above.
    ann.mention_bot(room.channel, "hello");
    ann.wait_for_text(room.channel, "I deal cards").await;

    assert!(game.lead().await.id > chat[7].id);
    let one_table =
        |seen: &[Message]| (seen.iter().filter(|it| is_table(it)).count() == 1).then_some(());
    ann.wait_for(room.channel, "the old table go", one_table).await;
    room.assert_clean();
}

#[tokio::test]
async fn no_name_pings_formats_or_links() {
    let room = Room::open().await;
    let [victim] = room.people(["Victim"]);
    let emoji = "🃏".repeat(200);
    let names = ["@everyone **x**", "[a](https://b.c)", "\u{202e}שרה <b>", &emoji];
    let people = room.people(names);
    let title = format!("{} discord.gg/x", victim.mention());
    let lobby = room.lobby(&people[0], &format!("/bettler create name:{title}")).await;
    for person in &people {
        person.press(&lobby, "Ready").acknowledged().await;
    }
    let mut game = room.watch(room.channel, &people);
    game.play(4).await;
    people[0].press(&game.table().await, "More").reply().await;

    let table = game.table().await.content;
    for inert in [
        "@\u{200b}everyone \\*\\*x\\*\\*",
        "\\[a\\](https\\://b.\u{200b}c)",
        "\u{2068}שרה \\<b>\u{2069}",
    ] {
        assert!(table.contains(inert), "no {inert:?} in {table:?}");
    }
    for message in people.iter().flat_map(User::whole_history) {
        assert!(
            !message.mentions_everyone && !message.mentions.contains(&victim.id()),
            "{message}"
        );
        for live in ["@everyone", "**x**", "https://", "discord.gg", "\u{202e}", &victim.mention()]
        {
            let text = without_links_to_hands(&message);
            assert!(!text.contains(live), "{live:?} in {text:?}");
        }
    }
    room.assert_clean();
}

#[tokio::test]
async fn people_are_known_by_their_id_and_named_by_their_display_name() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Ann", "\u{200b}\u{3164}"]);
    let mut game = room.seat(&people, "").await;
    let table = game.table().await.content;
    for name in ["Ann (1)", "Ann (2)", "Seat 3"] {
        assert!(table.contains(name), "no {name} in {table}");
    }

    let turn = game.turn().await;
    turn.player.rename("Renamed");
    assert!(game.press(&turn).await.content.contains("Renamed plays"));
    room.assert_clean();
}
