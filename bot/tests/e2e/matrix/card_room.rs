//! The card room across Discord and Matrix.

use bettler_testkit::matrix::{Player, Privacy};

use super::home::Home;
use super::shared::Both;
use crate::card_room::{
    HOSTILE, ask, assert_inert, assert_says, code_in, on_disk, talk_is_settled, turn,
};

/// Nothing of [`HOSTILE`] is live in anything that the bot has shown `reader`.
#[track_caller]
fn assert_inert_on_matrix(home: &Home, reader: &Player) {
    for event in reader.all_events().iter().filter(|it| it.sender == home.account.id) {
        let html = event.formatted_body().unwrap_or_default();
        for live in ["@room", "<b>y", "https://b.c", "\u{202e}"] {
            assert!(!html.contains(live), "{live:?} in {html:?}");
        }
        assert!(!event.body().contains("@room") && event.content["m.mentions"]["room"] != true);
    }
}

#[tokio::test]
async fn a_whisper_from_discord_to_matrix_is_answered_in_every_way_and_no_answer_is_a_move() {
    let Both { guild, users: [ann, bob], players: [cy, di], home, room, .. } = &Both::open().await;
    let (here, dm) = (guild.channel, home.direct(Privacy::Encrypted, cy).await);
    home.lobby(cy, room, "!bettler create seats=3 auto-skip=off").await;
    home.ask(cy, room, "!name Cyril", "yours alone").await;
    ask(ann, here, "/cards whisper person:Cyril text:Hello", "takes no whispers from you").await;
    home.ask(cy, &dm, "settings whispers=anyone", "Your settings").await;
    cy.say(room, "!start").await;
    let game = home.watch(room, std::slice::from_ref(cy));
    let lead = game.turn().await.best();

    ask(ann, here, &format!("/cards whisper person:Cyril text:{HOSTILE}"), "To that account").await;
    let whisper = cy.wait_for_text(&dm, "whispers: ").await;
    assert!(whisper.encrypted && whisper.body().contains("Ann #"), "{whisper}");
    talk_is_settled(&guild.bot).await;
    cy.reply(&whisper, &lead).await;
    let answer = ann.wait_for_text(ann.dm(), &format!("whispers: {lead}")).await;
    talk_is_settled(&guild.bot).await;

    let form = ann.press(&answer, "Reply").modal().await;
    assert_says(&ann.submit(&form, &[("Your words", "by button")]).reply().await, "To Cyril");
    cy.wait_for_text(&dm, "whispers: by button").await;
    ann.reply(&answer, "leave");
    cy.wait_for_text(&dm, "whispers: leave").await;
    cy.say(&dm, "reply by command").await;
    ann.wait_for_text(ann.dm(), "whispers: by command").await;
    ask(ann, here, "/cards reply text:and back", "To Cyril").await;
    cy.wait_for_text(&dm, "whispers: and back").await;

    let moves = game.close().await;
    assert!(moves.iter().all(|made| made["seat"] != 0), "an answer was played: {moves:?}");
    assert!(!di.all_events().iter().any(|it| it.body().contains("Ann")));
    assert!(bob.whole_history().is_empty());
    assert!(!guild.bot.log().contains("by command") && !guild.bot.log().contains("by button"));
    assert_inert_on_matrix(home, cy);
    guild.assert_clean();
    home.assert_clean(&guild.bot, &game);
}

#[tokio::test]
async fn say_and_shout_cross_platforms_and_a_first_whisper_brings_an_invitation() {
    let Both { guild, users: [ann, bob], players: [cy, di], home, room, .. } = &Both::open().await;
    let here = guild.channel;
    ann.make_moderator(guild.guild);
    ask(ann, here, "/cards mod allchat choice:on", "All-chat: on").await;
    home.ask(di, room, "!allchat on", "Only a moderator").await;
    home.ask(cy, room, "!allchat on", "All-chat: on").await;
    ask(bob, here, "/cards settings shouts:on", "Shouts: on").await;
    home.ask(di, room, &format!("!shout {HOSTILE}"), "Your shout").await;
    for place in [here, bob.dm()] {
        bob.wait_for_text(place, "📣 Di `#").await;
    }
    ask(ann, here, &format!("/cards shout text:{HOSTILE}"), "2 places").await;
    di.wait_for_text(room, "📣 Ann #").await;

    guild.lobby(ann, "/bettler create public:true").await;
    let list = ask(ann, here, "/cards list", "Ann's table").await;
    home.ask(cy, room, "!list", code_in(&list)).await;
    home.ask(cy, room, &format!("!join {}", code_in(&list)), "The shuffle is sealed").await;
    cy.say(room, "!say good luck").await;
    bob.wait_for_text(here, ": good luck").await;
    ask(ann, here, "/cards say text:you too", "Said").await;
    di.wait_for_text(room, ": you too").await;

    let cys = cy.wait_for_invite(&home.account.id).await;
    cy.wait_for_member(&cys, &home.account.id).await;
    di.accept_invites(false).await;
    home.ask(cy, &cys, "whisper Di psst", "To Di").await;
    let dis = di.wait_for_invite(&home.account.id).await;
    di.accept_invites(true).await;
    di.wait_for_text(&dis, "whispers: psst").await;
    assert_inert(bob);
    assert_inert_on_matrix(home, di);
    guild.assert_clean();
    home.assert_log_clean(&guild.bot);
}

#[tokio::test]
async fn linked_accounts_share_a_name_and_records_and_are_forgotten_together() {
    let Both { guild, users: [ann, _], players: [cy, _], home, room, .. } = &Both::open().await;
    let (here, dm) = (guild.channel, home.direct(Privacy::Encrypted, cy).await);
    home.ask(cy, &dm, "name Xanthe <b>y", "yours alone").await;
    let mut game = home.seat_at(room, std::slice::from_ref(cy), "!bettler create").await;
    game.play(1).await;
    let offer = ask(ann, here, "/cards link", "Your code is").await;
    let enter = format!("link {}", code_in(&offer));
    home.ask(cy, &dm, &enter, "You have a seat").await;
    game.close().await;

    home.ask(cy, &dm, &enter, &format!("Discord account {}", ann.id())).await;
    let question = ann.wait_for_button(ann.dm(), "Link them").await;
    assert!(question.content.replace(['\u{200b}', '\\'], "").contains(&cy.id), "{question}");
    home.ask(cy, &dm, "link yes", "Now confirm on your other account").await;
    assert_says(&ann.press(&question, "Link them").reply().await, "are linked");
    cy.wait_for_text(&dm, "are linked").await;
    ask(ann, here, "/cards history", "gave up with 0 · Xanthe").await;
    let replay = home.ask(cy, &dm, "replay 1 1", "step 1 of").await;
    assert!(cy.download(&replay).await.bytes.starts_with(b"\x89PNG"));

    let id = ann.id().to_string();
    let traces = [id.as_str(), cy.id.as_str(), "Xanthe"];
    assert_eq!(on_disk(&guild.bot, &traces), traces);
    let question = ask(ann, here, "/cards forget", "linked accounts too").await;
    assert_says(&turn(ann, &question, "Forget me for good").await, "I have forgotten you");
    assert_eq!(on_disk(&guild.bot, &traces), [""; 0]);
    home.ask(cy, &dm, "history", "no matches").await;
    assert_inert(ann);
    assert_inert_on_matrix(home, cy);
    guild.assert_clean();
    home.assert_clean(&guild.bot, &game);
}
