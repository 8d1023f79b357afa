//! Nobody sees or reaches what is not theirs.

use bettler_core::message::Address;
use bettler_core::port::{Incoming, RepliedTo, Request};

use super::{ROOM, ZOE};
use crate::connections::Access;
use crate::outbox::Failure;
use crate::tests::chat::{account, direct, place};
use crate::tests::{CHANNEL, Chat, TRIO, assert_says, on_both};
use crate::threads::lock;

on_both!(
    a_player_is_nameless_outside_the_servers_and_tables_that_they_share,
    people_go_by_their_nickname_in_its_server_alone,
    reports_reach_moderators_and_the_operator_and_expire,
    a_servers_data_is_erased_a_month_after_the_bot_was_removed,
    someone_who_has_left_a_match_can_be_forgotten_before_it_ends,
);

impl Chat {
    fn heard_in(&self, channel: &str) -> usize {
        self.talk_at(&Address::Place(place(channel))).len()
    }
}

#[tokio::test]
async fn a_table_is_listed_only_to_those_who_can_see_its_place() {
    let mut chat = Chat::new().await;
    chat.says_in("Ann", "staff", "create name=Plans").await;
    for (access, listed) in [
        (Access::Writes, true),
        (Access::Reads, true),
        (Access::Barred, false),
        (Access::Unknown, false),
    ] {
        chat.sets_access("Eve", "staff", access);
        assert_eq!(chat.says("Eve", "list").await.to_string().contains("Plans"), listed);
        assert_eq!(chat.says("Eve", "players").await.to_string().contains("Bettler"), listed);
    }
    chat.says_in("Ben", "office", "create name=Open public").await;
    chat.sets_access("Eve", "office", Access::Barred);
    assert_says!(chat.says("Eve", "list").await, "Open");
}

#[tokio::test]
async fn watchers_are_shown_hear_no_talk_and_can_be_removed_by_the_host() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create seats=3").await;
    let watch = format!("watch {}", chat.code());
    chat.writes_dm("Eve", &watch).await;
    chat.says_in("Fay", "attic", &watch).await;
    assert!(["Eve, Fay", "Fay, Eve"].iter().any(|it| chat.table().to_string().contains(it)));
    chat.says("Ben", "ready").await;
    chat.says("Ann", "start").await;
    assert_says!(chat.hand("Ben"), "👁 Watching: ");
    chat.says("Ann", "say xyzzy").await;
    assert_eq!(
        (chat.heard_in(CHANNEL), chat.heard_in("attic"), chat.heard_in("dm-Eve")),
        (1, 0, 0)
    );

    assert_says!(chat.says("Ben", "kick Eve").await, "Only the table's host");
    let menu = chat.presses_on("Ann", &chat.table(), "More").await;
    chat.follows("Ann", &menu, "Remove Eve").await;
    chat.says("Ann", "kick <@Fay>").await;
    assert!(chat.table_in("dm-Eve").is_none() && chat.table_in("attic").is_none());
    assert!(!chat.hand("Ben").to_string().contains("Watching"));
    assert_says!(chat.writes_dm("Eve", &watch).await, "You were removed");
}

#[tokio::test]
async fn joining_and_leaving_is_no_way_to_watch_unseen() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    chat.says_in("Eve", "attic", &format!("join {}", chat.code())).await;
    assert!(chat.table_in("attic").is_some());
    chat.says_in("Eve", "attic", "leave").await;
    chat.says("Ann", "say xyzzy").await;
    assert!(chat.table_in("attic").is_none() && chat.heard_in("attic") == 0);
}

#[tokio::test]
async fn the_bot_never_speaks_for_someone_where_they_are_silenced_or_removed() {
    for access in [Access::Reads, Access::Barred, Access::Stranger, Access::Unknown] {
        let mut chat = Chat::open("sqlite::memory:").await;
        chat.links("Ben", ZOE).await;
        chat.says("Mod", "allchat on").await;
        chat.says_in("Mod", "hall@far", "allchat on").await;
        chat.begins(&TRIO, "seats=3").await;
        chat.sets_access("Ben", CHANNEL, access);
        chat.sets_access("Ben", "hall@far", Access::Stranger);
        assert_says!(chat.writes_dm("Ben", "say xyzzy").await, "not in every place");
        assert_says!(chat.hand("Ann"), "xyzzy");
        chat.says_in(ZOE, ROOM, "shout plugh").await;
        assert_eq!((chat.heard_in(CHANNEL), chat.heard_in("hall@far")), (0, 1), "{access:?}");
    }
}

async fn a_player_is_nameless_outside_the_servers_and_tables_that_they_share(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.says("Ann", "name Quux").await;
    chat.plays(&TRIO).await;
    let tag = chat.tag("Ann").await;
    let own = chat.says("Dee", "highscores overall").await.to_string();
    let rank = own.lines().find(|line| line.contains("Quux")).unwrap().split(' ').next().unwrap();
    let lines = ["highscores overall", "stats <@Ann>", "stats Quux", &format!("stats {tag}")];
    for line in lines.into_iter().chain([
        "whisper <@Ann> hi",
        "block <@Ann>",
        "block",
        "ban <@Ann>",
        "policy",
    ]) {
        let said = chat.says_in("Mod", "hall@far", line).await.to_string();
        assert!(
            !said.contains("Quux") && (!line.starts_with("stats") || said.contains("no player")),
            "{said}"
        );
    }
    assert_says!(chat.says_in("Mod", "hall@far", lines[0]).await, format!("{rank} Nameless: best"));
    assert_says!(chat.writes_dm("Ben", lines[0]).await, "Quux");

    // A whole room reads the answer there, whoever asks.
    chat.links("Ben", ZOE).await;
    assert!(!chat.says_in(ZOE, ROOM, lines[0]).await.to_string().contains("Quux"));
    chat.says("Ann", "settings public-name=on").await;
    for line in lines {
        assert_says!(chat.says_in(ZOE, ROOM, line).await, "Quux");
    }
}

async fn people_go_by_their_nickname_in_its_server_alone(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.nicknames.insert(("Ben".into(), "server".into()), "Captain".into());
    chat.says("Ann", "create seats=3").await;
    chat.says("Ben", "join").await;
    chat.says_in("Cy", "hall@far", &format!("join {}", chat.code())).await;
    chat.restart().await;
    assert_says!(chat.table(), "2. Captain");
    assert_says!(chat.table_in("hall@far").unwrap(), "2. Ben");
    assert_says!(chat.says("Ann", "players").await, "Captain #");
    assert_says!(chat.says("Ann", "stats captain").await, "Captain #");
    assert_says!(chat.writes_dm("Ann", "whisper Captain hello").await, "To Ben #");
    assert_says!(chat.says_in("Cy", "hall@far", "stats Captain").await, "no player");
    assert_says!(chat.says("Ann", "hints capt").await, "hints");
    assert_says!(chat.table(), "Captain may take hints");

    chat.nicknames.clear();
    chat.says("Ben", "ready").await;
    assert_says!(chat.table(), "2. Ben");
    chat.nicknames.insert(("Ben".into(), "server".into()), "Captain".into());
    chat.says("Ben", "leave").await;
    chat.says("Ben", "forget confirm").await;
    assert!(!chat.dump().await.contains("Captain"));
}

#[tokio::test]
async fn a_command_for_a_table_takes_a_mention_an_id_or_a_tag() {
    let mut chat = Chat::open("sqlite::memory:").await;
    let (who, room) = ("plain/@b:x", "plain/room");
    for form in ["@b:x", "@b:x:", "<@@b:x>", "tag"] {
        chat.says_in(ZOE, room, "create").await;
        chat.says_in(who, room, "name Bea").await;
        chat.says_in(who, room, "join").await;
        let form = if form == "tag" { chat.tag(who).await } else { form.to_owned() };
        assert_says!(chat.says_in(ZOE, room, &format!("kick {form}")).await, "removed");
        chat.says_in(ZOE, room, "close").await;
    }
}

async fn reports_reach_moderators_and_the_operator_and_expire(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.settings.contact = Some("cards@example.org".into());
    chat.settings.privacy_url = Some("https://example.org/privacy".into());
    chat.restart().await;
    let privacy = chat.says("Ann", "privacy").await;
    assert_says!(privacy, "https://example.org/privacy");
    assert_says!(privacy, "cards@example.org");

    assert_says!(chat.says("Ann", "report Eve insults me").await, "kept for the moderators");
    chat.says_in("Mod", "staff", "reports here").await;
    let choice = chat.says("Ben", "report").await;
    let form = chat.follows("Ben", &choice, "The moderators here").await;
    chat.fills_in("Ben", &form, "Eve spams").await;
    assert_says!(chat.talk_at(&Address::Place(place("staff")))[0], "reports: Eve spams");
    assert_says!(chat.says("Cy", "report operator Mod bullies").await, "cards@example.org");
    assert_eq!(chat.heard_in("staff") + chat.heard_in(CHANNEL), 1);

    let listed = chat.says("Mod", "reports").await.to_string();
    assert!(listed.contains("insults") && listed.contains("spams") && !listed.contains("bullies"));
    assert_says!(chat.says("Eve", "reports").await, "Only a moderator");
    assert_says!(chat.says_in("Mod", "hall@far", "reports").await, "Nothing has been reported");
    for _ in 0..3 {
        chat.writes_dm("Eve", "report again").await;
    }
    assert_says!(chat.writes_dm("Eve", "report again").await, "Try again in");

    chat.says("Ann", "forget confirm").await;
    assert!(!chat.dump().await.contains("insults") && chat.dump().await.contains("bullies"));
    chat.wait(31 * 24 * 3600).await;
    chat.host.state.expire().await.unwrap();
    assert_eq!(chat.store.peek("SELECT body FROM reports").await, [""; 0]);
}

async fn a_servers_data_is_erased_a_month_after_the_bot_was_removed(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.plays(&TRIO).await;
    for line in ["ban Cy", "allchat on", "language de"] {
        chat.says("Mod", line).await;
    }
    chat.says_in("Mod", "hall@far", "outsiders off").await;
    let days_pass = async |chat: &mut Chat, days: u64| {
        chat.host.state.expire().await.unwrap();
        chat.wait(days * 24 * 3600).await;
        chat.host.state.expire().await.unwrap();
        chat.dump().await.contains("chat:server")
    };
    lock(&chat.answers.left_servers).insert("server".into());
    assert!(days_pass(&mut chat, 20).await);
    lock(&chat.answers.left_servers).clear();
    assert!(days_pass(&mut chat, 20).await, "the bot is back in time");
    lock(&chat.answers.left_servers).insert("server".into());
    assert!(days_pass(&mut chat, 29).await);
    chat.restart().await;
    assert!(!days_pass(&mut chat, 1).await);
    assert_says!(chat.dump().await, "chat:far");
    assert_says!(chat.writes_dm("Ann", "history").await, "Bettler");
    assert_says!(chat.writes_dm("Ann", "stats").await, "Bettler");
}

async fn someone_who_has_left_a_match_can_be_forgotten_before_it_ends(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.begins(&["Ann", "Ben", "Quux"], "seats=3").await;
    chat.says("Quux", "leave").await;
    assert_says!(chat.says("Quux", "forget").await, "You give up the seats");
    assert_says!(chat.says("Quux", "forget confirm").await, "I have forgotten you");
    assert!(!chat.table().to_string().contains("Quux"));
    chat.restart().await;
    chat.finishes().await;
    assert_says!(chat.announcement(), "Place 3: Former player (resigned)");
    assert_eq!(chat.dump().await.lines().find(|line| line.contains("Quux")), None);
}

#[tokio::test]
async fn a_player_whom_a_restore_has_erased_again_loses_their_seat() {
    let mut chat = Chat::trio().await;
    chat.says_in("Dee", "attic", "create").await;
    chat.says_in("Eve", "attic", "join").await;
    chat.host.stop().await;
    chat.store.tamper("DELETE FROM accounts WHERE account IN ('Cy', 'Dee')").await;
    chat.boot().await;
    assert_says!(chat.table_in("attic").unwrap(), "Eve's table");
    chat.finishes().await;
}

#[tokio::test]
async fn a_reply_to_a_whisper_of_last_month_is_not_played() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "name").await;
    chat.says("Ben", "whisper Ann what would you lead?").await;
    let (whisper, sent_at) = (chat.talk_to("Ann")[0].id.clone(), chat.clock.now());
    chat.wait(30 * 24 * 3600).await;
    chat.host.state.expire().await.unwrap();
    chat.begins(&["Ann"], "").await;
    chat.next_turn().await;
    let (made, line) = (chat.moves_made().await, chat.hand("Ann").moves()[0].clone());
    for sent_at in [Some(sent_at), None] {
        let incoming = chat.incoming("Ann", direct(&account("Ann")), Request::Text(line.clone()));
        let replying_to = Some(RepliedTo { message: whisper.clone(), sent_at, is_command: false });
        assert_says!(chat.send(Incoming { replying_to, ..incoming }, None).await, "too old");
    }
    assert_eq!(chat.moves_made().await, made);
}

#[tokio::test]
async fn a_whisper_waits_for_an_invitation_to_be_answered_and_bounces_after_a_week() {
    for answer in ["accepts", "declines", "none"] {
        let mut chat = Chat::open("sqlite::memory:").await;
        chat.says_in(ZOE, ROOM, "name").await;
        chat.says_in("plain/Yan", ROOM, "name").await;
        let refuse = |chat: &mut Chat, failure: Failure| {
            let hers = Address::Direct(account(ZOE));
            chat.fault = Some(Box::new(move |it, _| (it.address == hers).then(|| failure.clone())));
        };
        refuse(&mut chat, Failure::DirectPending);
        chat.writes_dm("plain/Yan", "whisper Zoe hello").await;
        chat.restart().await;
        chat.wait(3 * 24 * 3600).await;
        assert!(chat.talk_to("plain/Yan").is_empty());
        match answer {
            "accepts" => {
                chat.fault = None;
                chat.host.outbox().direct_opened(&account(ZOE));
            }
            "declines" => {
                refuse(&mut chat, Failure::DirectClosed);
                chat.host.outbox().direct_declined(&account(ZOE));
            }
            _ => chat.wait(5 * 24 * 3600).await,
        }
        chat.settle().await;
        let got = (chat.talk_to(ZOE).len(), chat.talk_to("plain/Yan").len());
        assert_eq!(got, if answer == "accepts" { (1, 0) } else { (0, 1) }, "{answer}");
    }
}

#[tokio::test]
async fn someone_put_out_of_a_server_is_an_outsider_to_its_tables() {
    let mut chat = Chat::new().await;
    chat.says("Mod", "outsiders off").await;
    chat.says("Eve", "list").await;
    chat.says("Ann", "create").await;
    chat.sets_access("Eve", CHANNEL, Access::Stranger);
    let watch = format!("watch {}", chat.code());
    assert_says!(chat.writes_dm("Eve", &watch).await, "only for people in its own server");
}

#[tokio::test]
async fn a_name_is_found_with_what_a_keyboard_puts_around_it() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    chat.says("Ben", "join").await;
    let tag = chat.tag("Ben").await;
    for typed in ["Ben.", "“Ben”", "Ben。", &format!("{tag}.")] {
        assert_says!(chat.says("Ann", &format!("stats {typed}")).await, "The record of Ben");
    }
    assert_says!(chat.says("Ann", "kick „Ben“").await, "removed");
}
