//! `seek`, from the wish to the table.

use super::{ROOM, ZOE};
use crate::tests::chat::{account, place};
use crate::tests::{CHANNEL, Chat, assert_says, on_both};
use crate::*;

const FOUND: &str = "is found";

on_both!(
    people_from_two_platforms_are_seated_once_both_confirm_even_over_a_restart,
    whoever_keeps_not_confirming_waits_even_after_forget,
    a_closed_dm_ends_a_seek_and_one_that_is_not_accepted_holds_it,
);

async fn people_from_two_platforms_are_seated_once_both_confirm_even_over_a_restart(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.nicknames.insert(("Ann".into(), "server".into()), "Nickname".into());
    let seeking = chat.says("Ann", "seek bettler").await;
    chat.wait(1).await;
    chat.says_in(ZOE, ROOM, "Seek Bettler everywhere.").await;
    chat.wait(20).await;
    assert_eq!(chat.times_heard("Ann", FOUND), 0);
    assert_eq!(chat.store.seeking_in("chat:server").await.unwrap().len(), 1);
    chat.follows("Ann", &seeking, "Seek everywhere").await;
    let offer = chat.heard(ZOE);
    assert_says!(offer, "A table of Bettler is found, with one other person.");
    assert!(!offer.contains("Ann"), "{offer}");

    assert_says!(chat.presses("Ann", "Accept").await, "One more has to answer");
    assert!(chat.live_tables().is_empty());
    chat.restart().await;
    chat.writes_dm(ZOE, "accept").await;
    assert_eq!(chat.seated(), ["Ann", "Zoe"]);
    let table = &chat.committed().table;
    assert!(table.ongoing().is_some() && table.server == "between-servers");
    assert_says!(offer, table.seed.hash());
    chat.wait(60).await;
    assert!(chat.open_rows().await.is_empty());
    assert!(chat.sent.iter().all(|it| it.id.place.id.starts_with("dm-")));
    assert!(chat.sent.iter().all(|it| !it.to_string().contains("Nickname")));
}

async fn whoever_keeps_not_confirming_waits_even_after_forget(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.links("Ben", "plain/Ben").await;
    chat.writes_dm("Ann", "seek karuta everywhere").await;
    for _ in 0..3 {
        chat.writes_dm("Ben", "seek karuta everywhere").await;
        chat.presses("Ann", "Accept").await;
        chat.wait(60).await;
        assert_says!(chat.heard("Ben"), "You did not confirm");
    }
    assert_eq!(chat.times_heard("Ann", "Your seek goes on, and keeps its place"), 3);
    chat.writes_dm("Ben", "unlink").await;
    chat.writes_dm("Ben", "forget confirm").await;
    for who in ["Ben", "plain/Ben"] {
        let said = chat.writes_dm(who, "seek karuta everywhere").await;
        assert_says!(said, "You can seek again in 10 minutes");
    }
    chat.wait(10 * 60).await;
    chat.writes_dm("Ben", "seek karuta everywhere").await;
    assert_says!(chat.heard("Ben"), FOUND);
    chat.writes_dm("Ann", "forget confirm").await;
    assert!(!chat.open_rows().await.concat().contains("Ann"));
    assert_says!(chat.presses("Ben", "Accept").await, "has fallen through");
}

async fn a_closed_dm_ends_a_seek_and_one_that_is_not_accepted_holds_it(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.fault = Some(Box::new(|pending, _| match &pending.address {
        Address::Direct(it) if *it == account("Ann") => Some(Failure::DirectClosed),
        Address::Direct(it) if *it == account(ZOE) => Some(Failure::DirectPending),
        _ => None,
    }));
    chat.says("Ann", "seek karuta everywhere").await;
    chat.says_in(ZOE, ROOM, "seek karuta everywhere").await;
    chat.says("Ben", "seek karuta everywhere").await;
    chat.wait(40).await;
    let told = |channel: &str| {
        let talk = chat.having(Purpose::Talk).into_iter();
        Vec::from_iter(talk.filter(|it| it.id.place == place(channel)).map(|it| it.to_string()))
    };
    assert!(matches!(&told(CHANNEL)[..], [it] if it.starts_with("Ann: I cannot send you DMs")));
    assert!(matches!(&told(ROOM)[..], [it] if it.starts_with("Zoe: Please accept my invitation")));
    assert_says!(chat.says("Ann", "offers").await, "You have no open");
    assert_eq!(chat.times_heard("Ben", FOUND), 0);

    chat.fault = None;
    chat.host.outbox().direct_opened(&account(ZOE));
    chat.wait(30).await;
    assert_eq!([ZOE, "Ben"].map(|who| chat.times_heard(who, FOUND)), [1, 1]);

    // Ben's DM closes while he seeks.
    chat.writes_dm(ZOE, "refuse").await;
    chat.fault = Some(Box::new(|pending, _| {
        (pending.address == Address::Direct(account("Ben"))).then_some(Failure::DirectClosed)
    }));
    chat.writes_dm(ZOE, "seek karuta everywhere").await;
    assert!(chat.seen_by("Ben").last().unwrap().to_string().starts_with("Ben: I cannot send"));
    assert_says!(chat.writes_dm(ZOE, "accept").await, "has fallen through");
}

#[tokio::test]
async fn a_ping_leads_to_the_seek_and_a_slow_one_is_not_paired_in_quiet_hours() {
    // It is 8:00 now.
    let mut chat = Chat::new().await;
    chat.says("Ben", "notify on").await;
    chat.says("Ann", "quiet 7-11").await;
    chat.says("Ann", "seek bettler slow").await;
    let ping = chat.talk_to("Ben").pop().unwrap();
    let join = ping.content.actions[0][0].label.clone();
    assert_says!(chat.presses_on("Ben", &ping, &join).await, "Seeking Bettler, slow, in this");
    chat.wait(3 * 60 * 60 - 1).await;
    assert_eq!(chat.talk_to("Ann").len(), 1);
    chat.wait(1).await;
    assert_eq!(["Ann", "Ben"].map(|who| chat.times_heard(who, FOUND)), [1, 1]);
}

#[tokio::test]
async fn computers_are_offered_once_after_a_minute_and_declining_them_keeps_the_seek() {
    let mut chat = Chat::new().await;
    let asked = chat.says("Ann", "seek").await;
    chat.follows("Ann", &asked, "Bettler, fast").await;
    chat.says("Ann", "create").await;
    chat.says("Ann", "start").await;
    chat.wait(59).await;
    assert_eq!(chat.times_heard("Ann", "against computers"), 0);
    chat.wait(1).await;
    assert_says!(chat.presses("Ann", "Keep seeking").await, "Your seek goes on.");

    chat.says("Ben", "seek bettler").await;
    chat.wait(11).await;
    assert_eq!(chat.times_heard("Ann", FOUND), 0);
    chat.wait(1).await;
    assert_says!(chat.presses("Ann", "Decline").await, "for a table without computers");
    chat.wait(60).await;
    chat.presses("Ben", "Play computers").await;
    assert_eq!(chat.live_tables().len(), 2);
    assert_says!(chat.says("Ben", "offers").await, "You have no open");
    assert_eq!([FOUND, "against computers"].map(|it| chat.times_heard("Ann", it)), [1, 1]);
    assert_says!(chat.says("Ann", "offers").await, "Seeking Bettler, fast · in one server");
    chat.wait(30 * 60).await;
    assert_says!(chat.heard("Ann"), "has expired");
    assert!(chat.open_rows().await.is_empty());
}

#[tokio::test]
async fn the_others_go_on_in_their_order_when_one_withdraws_and_the_table_counts_for_their_server()
{
    let mut chat = Chat::new().await;
    chat.knows(&["Eve"]).await;
    assert_says!(chat.writes_dm("Eve", "seek bettler").await, "Nobody in your servers");
    for who in ["Ann", "Ben", "Cy", "Dee"] {
        chat.says(who, "seek bettler everywhere").await;
        chat.wait(1).await;
    }
    // As after a ping: a seek in a DM joins one in the seeker's own server.
    assert_says!(chat.writes_dm("Eve", "seek bettler fast").await, "in this server");
    chat.says("Fay", "seek bettler").await;
    chat.presses("Ann", "Accept").await;
    chat.wait(1).await;
    assert_says!(chat.says("Ben", "seek cancel").await, "You no longer seek Bettler");
    for who in ["Dee", "Cy", "Ann"] {
        chat.presses(who, "Accept").await;
    }
    let last = ["Eve", "Fay"].into_iter().find(|who| chat.times_heard(who, FOUND) == 1).unwrap();
    chat.presses(last, "Accept").await;
    assert_eq!(chat.seated(), ["Ann", "Cy", "Dee", last]);
    assert_eq!(chat.committed().table.server, "chat:server");
}

#[tokio::test]
async fn what_keeps_two_apart_holds_before_the_offer_and_after_it() {
    for (who, channel, line) in [
        ("Ann", CHANNEL, "block Ben"),
        ("Ben", CHANNEL, "block Ann"),
        ("Mod", CHANNEL, "ban Ben"),
        ("Mod", CHANNEL, "ban Ann"),
        ("Mod", "hall@far", "outsiders off"),
        ("Mod", "hall@far", "games off"),
    ] {
        let mut chat = Chat::new().await;
        chat.knows(&["Ann", "Ben", "Mod"]).await;
        chat.says("Ann", "seek karuta everywhere").await;
        chat.says_in("Ben", "hall@far", "seek karuta everywhere").await;
        chat.wait(1).await;
        chat.presses("Ann", "Accept").await;
        chat.says_in(who, channel, line).await;
        assert_says!(chat.presses("Ben", "Accept").await, "has fallen through");
        chat.wait(120).await;
        assert!(chat.live_tables().is_empty() && chat.times_heard("Ann", FOUND) == 1, "{line}");
        assert!(chat.store.peek("SELECT mark FROM strikes").await.is_empty());
    }
}

#[tokio::test]
async fn a_server_that_the_operator_drops_loses_its_seeks_and_one_without_outsiders_keeps_them_in()
{
    let mut chat = Chat::new().await;
    chat.says("Mod", "outsiders off").await;
    assert_says!(chat.says("Ann", "seek karuta everywhere").await, "takes no outsiders");
    assert_says!(chat.says("Ann", "seek karuta soon").await, "I do not know");
    chat.says_in("Ben", "hall@far", "seek bettler slow").await;
    chat.settings.servers = Some(vec!["server".to_owned()]);
    chat.restart().await;
    chat.wait(60 * 60).await;
    assert_says!(chat.heard("Ben"), "you can no longer seek from that place");
}

#[tokio::test]
async fn an_outage_a_restart_or_a_late_question_costs_nobody_their_seek() {
    let mut chat = Chat::new().await;
    let platform = account("Ann").platform;
    for who in ["Ann", "Ben"] {
        chat.writes_dm(who, "seek karuta everywhere").await;
    }
    chat.wait(10).await;
    chat.restart().await;
    chat.wait(60).await;
    chat.host.set_connected(&platform, false);
    chat.wait(100).await;
    chat.host.set_connected(&platform, true);
    chat.stalled = true;
    chat.wait(70).await;
    chat.stalled = false;
    chat.wait(40).await;
    // The connection dies unnoticed.
    *crate::threads::lock(&chat.answers.dead) = Some((chat.host.clone(), platform));
    chat.wait(120).await;
    assert_eq!(chat.times_heard("Ann", FOUND), 4);
    assert_eq!(chat.store.peek("SELECT mark FROM seeks").await.len(), 2);
    assert!(chat.store.peek("SELECT mark FROM strikes").await.is_empty());
}

#[tokio::test]
async fn a_fast_table_with_others_ends_a_fast_seek_and_leaves_a_slow_one() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "seek bettler").await;
    chat.says("Ann", "seek sheepshead slow").await;
    assert_says!(chat.says("Ann", "withdraw").await, "Which one?");
    chat.says("Ann", "create").await;
    chat.says("Ben", "join").await;
    chat.wait(30).await;
    assert_says!(chat.heard("Ann"), "since you now play with others");
    chat.says("Cy", "seek sheepshead slow").await;
    chat.wait(30 * 60).await;
    assert_says!(chat.heard("Ann"), "Computers take the 3 free seats. The offer ends in 24 hours.");
    chat.writes_dm("Ann", "accept").await;
    chat.writes_dm("Cy", "accept").await;
    assert!(chat.live_tables().iter().any(|it| it.table.is_slow() && it.table.is_sought()));
}

#[tokio::test]
async fn seeking_again_renews_the_seek_and_the_offer_of_computers() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "seek bettler").await;
    chat.wait(29 * 60).await;
    chat.says("Ann", "seek bettler everywhere").await;
    chat.wait(10 * 60).await;
    assert_eq!(chat.times_heard("Ann", "Play against computers instead?"), 2);

    chat.says("Ben", "seek bettler").await;
    chat.wait(15).await;
    assert_says!(chat.heard("Ann"), FOUND);
    chat.says("Ben", "withdraw").await;
    assert_eq!(chat.times_heard("Ann", "Play against computers instead?"), 3);
    chat.presses("Ann", "Play computers").await;
    assert_eq!(chat.seated(), ["Ann"]);
}

#[tokio::test]
async fn stored_ratings_keep_people_apart_until_the_range_has_widened() {
    let mut chat = Chat::new().await;
    chat.knows(&["Ann", "Ben"]).await;
    let strong = "INSERT INTO ratings SELECT id, 'karuta', 60, 1 FROM players WHERE name = 'Ann'";
    chat.store.tamper(strong).await;
    chat.says("Ann", "seek karuta").await;
    chat.says("Ben", "seek karuta").await;
    chat.wait(5).await;
    assert_eq!(chat.times_heard("Ben", FOUND), 0);
    chat.wait(50).await;
    assert_eq!(chat.times_heard("Ben", FOUND), 1);
}

#[tokio::test]
async fn a_ping_about_a_seek_leads_to_that_seek_and_not_to_one_in_another_server() {
    let mut chat = Chat::new().await;
    chat.says_in("Cy", "porch@other", "players").await;
    chat.says("Cy", "notify on").await;
    chat.says_in("Ben", "porch@other", "seek karuta").await;
    chat.wait(1).await;
    chat.says("Ann", "seek karuta").await;
    chat.wait(30).await;
    let ping = chat.talk_to("Cy").pop().unwrap().clone();
    chat.presses_on("Cy", &ping, &ping.content.actions[0][0].label).await;
    assert_eq!((chat.times_heard("Ann", FOUND), chat.times_heard("Ben", FOUND)), (1, 0));
}

#[tokio::test]
async fn a_rematch_leaves_out_whoever_seeks_a_fast_game_by_then() {
    let mut chat = Chat::new().await;
    chat.begins(&crate::tests::TRIO, "seats=3 rounds=1").await;
    chat.finishes().await;
    chat.says("Cy", "seek sheepshead").await;
    chat.says("Ben", "rematch").await;
    chat.wait(40).await;
    assert_eq!(chat.seated(), ["Ann", "Ben"]);
    assert_says!(chat.says("Cy", "offers").await, "Seeking Sheepshead");
}
