//! `challenge`, and the answers to it.

use bettler_core::table::Origin;

use super::{ROOM, YAN, ZOE};
use crate::tests::chat::{account, direct, place};
use crate::tests::{CHANNEL, Chat, assert_says, on_both};
use crate::*;

on_both!(
    a_challenge_outlasts_a_restart_and_deals_from_the_seed_that_was_sealed,
    blocks_bans_and_settings_look_alike_and_hold_when_they_come_later,
    forgetting_takes_someone_out_of_challenges_and_gives_no_more_of_them,
);

fn in_channel(chat: &Chat) -> String {
    let talk = chat.having(Purpose::Talk);
    talk.iter().rfind(|it| matches!(it.address, Address::Place(_))).unwrap().to_string()
}

async fn a_challenge_outlasts_a_restart_and_deals_from_the_seed_that_was_sealed(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.knows(&["Ben"]).await;
    // Cy has never used the bot, and takes no DMs.
    chat.fault = Some(Box::new(|pending, _| {
        (pending.address == Address::Direct(account("Cy"))).then_some(Failure::DirectClosed)
    }));
    let given = chat.says("Ann", "challenge Ben and <@Cy> to Bettler, rounds 1").await;
    assert_says!(given, "You have challenged Ben");
    let question = in_channel(&chat);
    assert_says!(question, "Ben, Cy: Ann #");
    assert_says!(question, "A computer takes the free seat. The offer ends in 10 minutes.");
    assert_eq!(chat.store.peek("SELECT name FROM players ORDER BY name").await, ["Ann", "Ben"]);
    assert_says!(chat.presses("Dee", "Accept").await, "No such offer is open for you");

    chat.presses("Ben", "Accept").await;
    assert_says!(in_channel(&chat), "accepts your challenge to Bettler. One more has to answer.");
    chat.restart().await;
    chat.presses("Cy", "Accept").await;
    assert_eq!(chat.seated(), ["Ann", "Ben", "Cy"]);
    let table = &chat.committed().table;
    assert!(table.ongoing().is_some() && table.origin == Origin::Challenge);
    assert_says!(question, table.seed.hash());
    assert!(chat.table_in(CHANNEL).is_some() && chat.open_rows().await.is_empty());
    assert_says!(chat.presses("Cy", "My hand").await, "Your cards");
    assert_says!(chat.presses("Ben", "Accept").await, "No such offer");
}

async fn blocks_bans_and_settings_look_alike_and_hold_when_they_come_later(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.knows(&["Ann", "Ben", "Cy", "Dee", "Eve", "Fay", "Gus"]).await;
    chat.says("Ben", "block Ann").await;
    chat.says("Cy", "settings whispers=off").await;
    chat.says("Mod", "ban Dee").await;
    chat.sets_access("Far", CHANNEL, Access::Stranger);
    for who in ["Ben", "Cy", "Dee", "<@Far>"] {
        let said = chat.says("Ann", &format!("challenge {who} bettler")).await.to_string();
        assert!(said.ends_with(" takes no challenges from you."), "{said}");
    }
    assert!(chat.having(Purpose::Talk).is_empty());
    assert_says!(chat.says("Dee", "challenge Ann bettler").await, "banned");

    let given = chat.says("Ann", "challenge Eve, Fay, Gus bettler").await;
    chat.presses("Eve", "Accept").await;
    chat.presses("Fay", "Accept").await;
    chat.says("Eve", "block Ann").await;
    chat.says("Mod", "ban Gus").await;
    assert_says!(chat.writes_dm("Gus", "accept").await, "No such offer");
    chat.follows("Ann", &given, "Start now").await;
    assert_eq!(chat.seated(), ["Ann", "Fay"]);
}

async fn forgetting_takes_someone_out_of_challenges_and_gives_no_more_of_them(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.knows(&["Ben", "Cy"]).await;
    chat.says("Ann", "challenge Ben Cy bettler slow").await;
    assert_says!(chat.says("Ann", "challenge Ben karuta").await, "You have an open challenge");
    chat.says("Cy", "forget confirm").await;
    assert!(!chat.open_rows().await.concat().contains("Cy"));
    assert_says!(chat.says("Ann", "withdraw").await, "withdrawn");
    chat.says("Ann", "challenge Ben bettler").await;
    chat.presses("Ben", "Decline").await;
    chat.says("Ann", "challenge Ben bettler").await;
    chat.says("Ann", "forget confirm").await;
    assert!(!chat.open_rows().await.concat().contains("Ann"));
    assert_says!(chat.presses("Ben", "Accept").await, "No such offer");

    assert_says!(chat.says("Ann", "challenge Ben bettler").await, "has not accepted your last");
    chat.wait(24 * 60 * 60).await;
    assert!(chat.open_rows().await.is_empty());
    chat.restart().await;
    assert!(chat.store.peek("SELECT mark FROM strikes").await.is_empty());
    assert_says!(chat.says("Ann", "challenge Ben bettler").await, "You have challenged");
}

#[tokio::test]
async fn the_menu_on_a_person_offers_the_games_and_a_channel_with_a_table_gets_a_thread() {
    let mut chat = Chat::new().await;
    let path = vec!["match".to_owned(), "challenge".to_owned()];
    let request = Request::Command { path, arguments: vec![("people".into(), "<@Ben>".into())] };
    let incoming = chat.incoming("Ann", place(CHANNEL), request);
    let asked = chat.send(incoming, None).await;
    let labels = Vec::from_iter(asked.content.actions.concat().into_iter().map(|it| it.label));
    assert!(
        labels.contains(&"American Karuta, fast".into())
            && !labels.contains(&"American Karuta, slow".into())
    );
    assert_says!(chat.follows("Ann", &asked, "Sheepshead, slow").await, "ends in 3 days");
    chat.presses("Ben", "Accept").await;
    assert!(chat.committed().table.is_slow() && chat.committed().table.chairs.len() == 5);

    let line = Request::Text("challenge Ben bettler".into());
    let incoming = chat.incoming("Ann", place(CHANNEL), line);
    let said = chat.send(Incoming { kind: PlaceKind::Threaded, ..incoming }, None).await;
    assert!(matches!(said.answer, Answer::Thread { .. }), "{said}");
    // Without threads it is played in DMs.
    chat.says("Ann", "challenge Ben bettler").await;
    assert_says!(chat.presses("Ben", "Accept").await, "Look in your DM");
    assert_eq!(chat.live_tables().iter().filter(|it| it.table.places.is_empty()).count(), 1);
}

#[tokio::test]
async fn one_word_answers_a_challenge_and_several_open_ones_are_never_guessed_among() {
    let mut chat = Chat::on_two_platforms().await;
    chat.writes_dm(ZOE, "settings whispers=anyone").await;
    chat.writes_dm(ZOE, "name Zoe").await;
    chat.nicknames.insert(("Ann".into(), "server".into()), "Nickname".into());
    let early = chat.incoming(ZOE, direct(&account(ZOE)), Request::Text("accept".into()));
    chat.wait(1).await;
    chat.says("Ann", "challenge Zoe sheepshead").await;
    assert_says!(chat.heard(ZOE), "Zoe: Ann #");
    assert_says!(chat.heard(ZOE), "Type !accept or !refuse.");
    // It was typed before the seal was shown.
    assert_says!(chat.send(early, None).await, "The shuffle is sealed");
    chat.writes_dm(ZOE, "decline").await;
    chat.says_in(YAN, ROOM, "challenge Zoe president slow").await;
    chat.writes_dm("Ben", "challenge Zoe karuta").await;
    assert_says!(chat.heard(ZOE), "It is not rated");

    let which = chat.writes_dm(ZOE, "Accept.").await.to_string();
    assert!(which.starts_with("Which one?") && which.matches("waits for you").count() == 3);
    assert!(chat.live_tables().is_empty());
    chat.says_in(ZOE, ROOM, "refuse").await;
    assert_says!(in_channel(&chat), "declines your challenge to President.");
    let code = which.lines().find(|it| it.contains("Karuta")).unwrap()[..4].to_lowercase();
    chat.writes_dm(ZOE, &format!("refuse {code}")).await;
    let declined = chat.heard("Ben");
    assert!(declined.starts_with('#') && declined.contains(" declines your"), "{declined}");
    chat.writes_dm(ZOE, "accept the challenge").await;
    assert_eq!(chat.seated(), ["Ann", "Zoe"]);
    assert!(chat.committed().table.ongoing().is_some());
}

#[tokio::test]
async fn a_challenge_expires_bounces_and_waits_for_a_challenger_who_plays_elsewhere() {
    let mut chat = Chat::new().await;
    chat.knows(&["Ann", "Ben", "Cy"]).await;
    chat.writes_dm("Ann", "challenge Ben Cy bettler").await;
    assert_says!(chat.heard("Ben"), "Also asked: Cy");
    chat.presses("Ben", "Accept").await;
    chat.wait(10 * 60).await;
    assert!(["Ann", "Ben"].iter().all(|who| chat.heard(who).ends_with("has expired.")));
    assert_eq!((chat.talk_to("Cy").len(), chat.open_rows().await.len()), (1, 0));

    chat.fault = Some(Box::new(|pending, _| {
        (pending.address == Address::Direct(account("Cy"))).then_some(Failure::DirectClosed)
    }));
    chat.writes_dm("Ann", "challenge Cy bettler").await;
    assert_says!(chat.heard("Ann"), "I could not deliver your challenge to Cy");
    chat.writes_dm("Ann", "challenge Ben karuta").await;
    chat.says("Ann", "create").await;
    chat.says("Dee", "join").await;
    chat.presses("Ben", "Accept").await;
    assert_says!(chat.heard("Ann"), "you have no room for its table");
    chat.says("Dee", "leave").await;
    chat.says("Ann", "leave").await;
    assert_says!(chat.writes_dm("Ann", "begin").await, "Which one?");
    chat.writes_dm("Ann", "begin karuta").await;
    assert_eq!(chat.seated(), ["Ann", "Ben"]);
}

#[tokio::test]
async fn what_cannot_be_is_refused_by_its_cause_and_challenges_are_bounded() {
    let mut chat = Chat::new().await;
    chat.knows(&["Ben", "Cy", "Dee", "Eve", "Fay"]).await;
    for (line, cause) in [
        ("challenge", "Whom?"),
        ("challenge Ann bettler", "That is you"),
        ("challenge Ben Nobody bettler", "I do not know"),
        ("challenge Ben karuta slow", "cannot be played slowly"),
        ("challenge Ben Cy karuta", "only 2 seats"),
        ("challenge Ben rounds=2", "Name the game too"),
        ("challenge <@1><@2><@3><@4><@5><@6><@7><@8> president", "at most 7 people"),
    ] {
        assert_says!(chat.says("Ann", line).await, cause);
    }
    assert_says!(chat.says("Ann", "challenge <@1><@2><@3><@4><@5> sheepshead").await, "Seats: 6");
    chat.says("Ann", "challenge Ben bettler").await;
    chat.says("Ann", "challenge Cy bettler").await;
    assert_says!(chat.says("Ann", "challenge Dee bettler").await, "You have 3 open challenges");
    for who in ["Cy", "Dee", "Eve", "Fay"] {
        chat.says(who, "challenge Ben president slow").await;
    }
    assert_says!(chat.says("Gus", "challenge Ben bettler").await, "has too many open challenges");
    assert_eq!(chat.says("Ben", "offers").await.content.actions.concat().len(), 5);

    chat.says("Mod", "outsiders off").await;
    chat.sets_access("Fay", CHANNEL, Access::Barred);
    assert_says!(chat.says("Gus", "challenge Fay bettler").await, "take no outsiders");
    chat.sets_access("Gus", CHANNEL, Access::Reads);
    assert!(!chat.says("Gus", "challenge Eve bettler").await.to_string().contains("challenged"));
    chat.says("Mod", "games off").await;
    assert_says!(chat.says("Ben", "offers").await, "You have no open challenge");
}

#[tokio::test]
async fn a_challenge_and_its_news_wait_for_quiet_hours() {
    // It is 8:00 now.
    let mut chat = Chat::new().await;
    chat.knows(&["Ben", "Cy"]).await;
    chat.says("Ben", "quiet 7-11").await;
    chat.says("Ann", "quiet 10-12").await;
    chat.says("Ann", "challenge Ben Cy bettler slow").await;
    assert!(in_channel(&chat).starts_with("Cy: Ann"));
    chat.wait(3 * 60 * 60 - 1).await;
    assert_eq!(chat.having(Purpose::Talk).len(), 1);
    chat.wait(1).await;
    assert!(in_channel(&chat).starts_with("Ben: Ann"));
    chat.presses("Ben", "Accept").await;
    assert_eq!(chat.having(Purpose::Talk).len(), 2);
    chat.wait(60 * 60).await;
    assert_says!(in_channel(&chat), "accepts your challenge");
}

#[tokio::test]
async fn where_the_bot_is_a_guest_a_challenge_goes_by_dm_and_is_played_there() {
    let mut chat = Chat::new().await;
    chat.knows(&["Ann", "Ben"]).await;
    for (line, answer) in [("<@Cy>", "/bettler create opens a table"), ("Ben", "You have")] {
        let request = Request::Text(format!("challenge {line} bettler"));
        let incoming = chat.incoming("Ann", place("group@elsewhere"), request);
        assert_says!(
            chat.send(Incoming { kind: PlaceKind::Guest, ..incoming }, None).await,
            answer
        );
    }
    chat.presses("Ben", "Accept").await;
    assert_eq!(chat.seated(), ["Ann", "Ben"]);
    assert!(chat.sent.iter().all(|it| it.id.place.id.starts_with("dm-")));
}

#[tokio::test]
async fn nobody_is_asked_to_a_table_with_someone_whom_they_have_blocked() {
    let mut chat = Chat::new().await;
    chat.knows(&["Ben", "Cy"]).await;
    chat.says("Cy", "block Ben").await;
    chat.says("Ann", "challenge Ben Cy bettler").await;
    assert!(in_channel(&chat).starts_with("Ben: Ann"), "{}", in_channel(&chat));
    assert_says!(chat.presses("Cy", "Accept").await, "No such offer");
    chat.presses("Ben", "Accept").await;
    chat.says("Ann", "begin").await;
    assert_eq!(chat.seated(), ["Ann", "Ben"]);
}

#[tokio::test]
async fn a_challenge_that_would_expire_in_quiet_hours_is_refused() {
    // It is 8:00 now.
    let mut chat = Chat::new().await;
    chat.says("Ben", "quiet 7-11").await;
    assert_says!(chat.says("Ann", "challenge Ben bettler").await, "wants no pings");
    assert!(chat.open_rows().await.is_empty());
}

#[tokio::test]
async fn news_that_waits_goes_with_the_person_whom_it_names() {
    let mut chat = Chat::new().await;
    chat.knows(&["Ben", "Cy"]).await;
    chat.says("Ann", "quiet 7-11").await;
    chat.says("Ann", "challenge Ben Cy bettler slow").await;
    chat.presses("Ben", "Accept").await;
    assert_says!(chat.dump().await, "accepts");
    chat.says("Ben", "forget confirm").await;
    assert!(!chat.dump().await.contains("Ben"));
}
