//! Playing without the bot: the app on one person's account, in DMs and servers that it is not in.

use std::time::Duration;

use bettler_testkit::discord::{
    Callback, ChannelId, Discord, Limits, Message, Route, Subject, User, permission,
};

use crate::card_room::turn;
use crate::karuta::Presser;
use crate::process::Bot;
use crate::racer::Racer;
use crate::room::{Match, Room, UNHURRIED, is_hand, is_table, no_rate_limits, whole_text};

const CREATE: &str = "/bettler create seats:3 auto-skip:false";
const INVALID_TOKEN: u32 = 50027;

/// A server that the bot is not in, and three people of whom the first has installed the app.
pub(crate) async fn without_the_bot() -> (Room, [User; 3]) {
    let discord = Discord::start_with(no_rate_limits()).unwrap();
    discord.enable_user_install();
    let guild = discord.guild_without_bot("Friends");
    let channel = discord.channel(guild, "cards");
    let bot = Bot::start(&discord.api_url(), discord.token(), UNHURRIED);
    discord.wait_for_bot().await;
    bot.wait_for_log("connected to Discord").await;
    let room = Room { bot, discord, guild, channel };
    let people = room.people(["Ann", "Bob", "Cy"]);
    people[0].install();
    (room, people)
}

/// The same in a group DM.
async fn group_dm() -> (Room, [User; 3]) {
    let (mut room, people) = without_the_bot().await;
    room.channel = room.discord.private_chat(&people.each_ref());
    (room, people)
}

/// A match in which everyone has opened their hand.
async fn begun(room: &Room, people: &[User]) -> Match {
    let game = room.seat_at(people, CREATE).await;
    let table = game.table().await;
    for person in people {
        let hand = person.press(&table, "My hand").reply().await;
        assert!(hand.ephemeral && is_hand(&hand), "{hand}");
    }
    game
}

async fn answer(person: &User, channel: ChannelId, line: &str) -> String {
    let answer = person.run(channel, line).reply().await;
    assert!(answer.ephemeral, "everyone sees: {answer}");
    answer.content
}

/// Nothing but interactions' tokens was used, and nobody has seen another's cards.
#[track_caller]
fn assert_only_a_guest(room: &Room, people: &[User]) {
    let on_a_channel =
        |it: &Route| matches!(it, Route::CreateMessage | Route::EditMessage | Route::OpenDm);
    assert_eq!(room.discord.requests().iter().map(|it| it.route).find(on_a_channel), None);
    for message in people.iter().flat_map(User::whole_history) {
        assert!(message.ephemeral || !is_hand(&message), "a hand was shown to all: {message}");
    }
}

#[tokio::test]
async fn a_group_dm_plays_a_round_with_buttons_alone_and_is_never_taken_for_private() {
    let (room, people) = group_dm().await;
    let ([ann, bob, _], chat) = (&people, room.channel);
    assert!(bob.try_run(chat, "/bettler create").is_err(), "he has not installed it");
    let report = room.bot.command(&["doctor"]).stdout;
    assert!(report.contains("User Install is on") && report.contains("integration_type=1"));

    let mut game = begun(&room, &people).await;
    let lobby = bob.history(chat).remove(0);
    assert!(!lobby.ephemeral && lobby.offers("Join"), "{lobby}");
    let requests = room.discord.requests();
    let is_the_answer = |body: &serde_json::Value| {
        body["type"] == Callback::Message as u8 && body["data"]["content"] == lobby.raw_content
    };
    assert!(requests.iter().any(|it| is_the_answer(&it.body)), "the lobby is not the answer");

    assert!(is_hand(&ann.run(chat, "/bettler hand").reply().await));
    let form = bob.press(&game.table().await, "Say").modal().await;
    bob.submit(&form, &[("value", "good luck")]);
    ann.wait_for_message(chat, |it| !it.ephemeral && it.content.contains("good luck")).await;
    let is_verdict = |it: &Message| !it.ephemeral && it.content.contains("Round 1 of 3 is over");
    while ann.find(chat, is_verdict).is_none() {
        game.play(1).await;
    }
    let verdict = ann.wait_for_message(chat, is_verdict).await;
    // A table that was edited before the verdict arrived moves down at its next change.
    game.play(2).await;
    let only_table_is_below = |seen: &[Message]| {
        let tables: Vec<_> = seen.iter().filter(|it| is_table(it)).collect();
        matches!(tables[..], [table] if table.id > verdict.id).then_some(())
    };
    ann.wait_for(chat, "one table, below the verdict", only_table_is_below).await;
    assert_only_a_guest(&room, &people);

    // Her own DM with the bot is another place, and the only one that it writes to.
    assert!(ann.sees(ann.dm()).is_empty());
    ann.run(ann.dm(), "/sheepshead create");
    ann.wait_for_button(ann.dm(), "Start").await;
    room.assert_clean();
}

#[tokio::test]
async fn when_the_tokens_have_run_out_or_the_bot_has_restarted_any_press_brings_the_table_back() {
    let (mut room, people) = group_dm().await;
    let (chat, viewer) = (room.channel, &people[0]);
    let mut game = begun(&room, &people).await;
    let mut table = game.lead().await;
    for restarts in [false, true] {
        let turn = game.turn().await;
        if restarts {
            room.bot.signal("TERM");
            room.bot.exit().await;
            viewer
                .wait_for_message(chat, |it| is_table(it) && it.content.contains("Resting"))
                .await;
            room.start_again().await;
        } else {
            room.discord.skip(Duration::from_secs(16 * 60));
        }
        // An earlier call may still be there, since its token can no longer delete it.
        let earlier = viewer.history(chat).iter().map(|it| it.id).max().unwrap();
        // The press is on a panel, so the table has to be posted anew, and the next player called.
        turn.player.press(&turn.hand, "Skip").reply().await;
        game.made(&turn);
        let is_new =
            |it: &Message| is_table(it) && it.id > table.id && !it.content.contains("Resting");
        table = viewer.wait_for_message(chat, is_new).await;
        let calls = |it: &Message| {
            !it.pinged.is_empty() && it.id > earlier && it.pinged != [turn.player.id()]
        };
        let call = viewer.wait_for_message(chat, calls).await;
        let next = people.iter().find(|it| call.pinged == [it.id()]).unwrap();
        let hand = next.press(&call, "My hand").reply().await;
        assert!(hand.content.contains("**Your"), "{hand}");
        assert!(!whole_text(&hand).contains("ran out"), "{hand}");
    }
    assert_only_a_guest(&room, &people);
    room.assert_refused_only(&[INVALID_TOKEN]);
}

#[tokio::test]
async fn in_a_server_it_keeps_to_the_persons_permissions_and_plays_on_once_it_is_invited() {
    let (room, people) = without_the_bot().await;
    let ([ann, bob, cy], channel) = (&people, room.channel);
    let external = permission::USE_EXTERNAL_APPS;
    room.discord.overwrite(channel, Subject::Member(ann.id()), 0, external);
    assert!(answer(ann, channel, CREATE).await.contains("Use External Apps"));
    room.discord.overwrite(channel, Subject::Member(ann.id()), 0, 0);
    room.discord.overwrite(channel, Subject::Member(cy.id()), 0, external);

    let form = ann.run(channel, &format!("{CREATE} password:true")).modal().await;
    ann.submit(&form, &[("value", "sesame")]).reply().await;
    let lobby = bob.wait_for_button(channel, "Join").await;
    for person in [bob, cy] {
        let form = person.press(&lobby, "Join").modal().await;
        person.submit(&form, &[("value", "sesame")]).reply().await;
    }
    for person in &people {
        person.press(&lobby, "Ready").acknowledged().await;
    }
    let mut game = room.watch(channel, &people);
    let table = game.table().await;
    for person in &people {
        person.press(&table, "My hand").reply().await;
    }
    // What she may not post herself is not posted through another's press.
    let form = cy.press(&table, "Say").modal().await;
    cy.submit(&form, &[("value", "psst")]).reply().await;
    game.lead().await;
    assert!(bob.history(channel).iter().all(|it| it.ephemeral || !it.content.contains("psst")));
    assert_only_a_guest(&room, &people);

    room.discord.add_bot(room.guild);
    game.play(2).await;
    bob.wait_for_message(channel, |it| is_table(it) && it.id > table.id).await;
    assert!(room.discord.requests().iter().any(|it| it.route == Route::CreateMessage));
    room.assert_clean();
}

#[tokio::test]
async fn a_table_that_nobody_may_post_anew_is_edited_where_it_is() {
    let (room, people) = without_the_bot().await;
    let mut game = begun(&room, &people).await;
    let (table, everyone) = (game.table().await, room.guild.everyone());
    let barred = permission::MEMBER & !permission::USE_EXTERNAL_APPS;
    room.discord.change_role(room.guild, everyone, barred);
    room.discord.skip(Duration::from_secs(16 * 60));
    people[0].run(room.channel, "/bettler table").reply().await;
    people[1].press(&table, "More").reply().await;
    assert_eq!(game.lead().await.id, table.id);
    room.assert_refused_only(&[INVALID_TOKEN]);
}

#[tokio::test]
async fn two_people_race_in_their_own_dm_and_get_a_new_field_after_a_restart() {
    let (mut room, [ann, bob, _]) = without_the_bot().await;
    room.channel = room.discord.private_chat(&[&ann, &bob]);
    room.discord.set_limits(Limits { identify: None, ..Limits::default() });
    let (chat, people) = (room.channel, [ann.clone(), bob.clone()]);
    room.seat_at(&people, "/karuta create cards:10 quick:true").await;
    let mut racer = Presser::new(&bob, chat);
    let spot = racer.find_live().await;
    racer.claim(&spot).await;
    racer.told(&["1 acquired".to_owned()]).await;
    let old = racer.told(&["👉".to_owned()]).await;

    room.bot.kill();
    room.start_again().await;
    ann.press(&ann.wait_for_button(chat, "More").await, "More").reply().await;
    let is_reveal = |it: &Message| it.id > old.id && it.content.contains('👉');
    let narrator = ann.wait_for_message(chat, is_reveal).await;
    let is_side = |it: &&Message| {
        it.buttons.iter().any(|it| [":claim ", ":send "].iter().any(|id| it.id.contains(id)))
    };
    let seen = bob.sees(chat);
    let sides: Vec<_> = seen.iter().filter(is_side).map(|it| it.id).collect();
    assert!(matches!(sides[..], [_, _, top, bottom] if top < narrator.id && narrator.id < bottom));
    assert_only_a_guest(&room, &people);
    room.assert_sound(&[]);
}

#[tokio::test]
async fn doctor_says_how_to_switch_user_install_on_and_the_operators_list_holds_for_guests() {
    let mut room = Room::open_with(no_rate_limits(), "servers = ['1']\n").await;
    assert!(room.bot.command(&["doctor"]).stdout.contains("User Install is off; to let people"));
    room.bot.kill();
    room.discord.enable_user_install();
    room.start_again().await;
    let [ann, bob] = room.people(["Ann", "Bob"]);
    ann.install();
    let chat = room.discord.private_chat(&[&ann, &bob]);
    assert!(answer(&ann, chat, CREATE).await.contains("limited me to other servers"));
    room.assert_clean();
}

#[tokio::test]
async fn the_menu_on_a_person_challenges_them() {
    let room = Room::open().await;
    let [ann, bob] = room.people(["Ann", "Bob"]);
    let command = room.discord.commands().into_iter().find(|it| it["type"] == 2).unwrap();
    assert_eq!(command["name_localizations"]["de"], "Herausfordern");
    let games = ann.run_on(room.channel, "Challenge", &bob).reply().await;
    turn(&ann, &games, "Bettler, fast").await;
    let question = bob.wait_for_button(room.channel, "Accept").await;
    assert_eq!(question.pinged, [bob.id()]);
    bob.press(&question, "Accept");
    ann.wait_for_message(room.channel, is_table).await;
    room.assert_clean();
}

#[tokio::test]
async fn from_a_group_dm_challenges_and_seeks_go_by_dm_or_are_refused() {
    let (room, people) = group_dm().await;
    let ([ann, bob, cy], chat) = (&people, room.channel);
    let refusal = ann.run_on(chat, "Challenge", bob).reply().await;
    assert!(refusal.ephemeral && refusal.content.contains("create"), "{refusal}");

    for person in [bob, cy] {
        person.install();
        answer(person, chat, "/cards stats").await;
    }
    let games = ann.run_on(chat, "Challenge", bob).reply().await;
    turn(ann, &games, "Bettler, slow").await;
    bob.press(&bob.wait_for_button(bob.dm(), "Accept").await, "Accept");
    for person in [ann, bob] {
        person.wait_for_message(person.dm(), is_hand).await;
    }

    for person in [ann, cy] {
        assert!(answer(person, chat, "/match seek game:karuta").await.contains("Seeking"));
    }
    cy.wait_for_message(cy.dm(), |it| !it.buttons.is_empty()).await;
    assert!(
        room.discord
            .requests()
            .iter()
            .all(|it| it.channel != Some(chat) || it.route.is_interaction())
    );
    assert!(cy.sees(chat).iter().all(|it| it.ephemeral));
    room.assert_clean();
}
