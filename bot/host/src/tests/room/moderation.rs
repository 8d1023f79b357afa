//! What moderators and the operator decide.

use bettler_core::port::{Incoming, Request};
use bettler_core::settings::HostSettings;

use super::{ROOM, ZOE};
use crate::tests::chat::{place, platform, settings};
use crate::tests::{CHANNEL, Chat, TRIO, assert_says, on_both};

on_both!(
    a_ban_clears_the_seat_and_holds_for_tables_and_chats_in_that_server,
    moderators_set_defaults_and_keep_outsiders_out
);

#[tokio::test]
async fn moderators_choose_the_channels_for_games_and_a_thread_goes_by_its_channel() {
    let mut chat = Chat::new().await;
    chat.plays(&["Ann"]).await;
    assert_says!(chat.says("Ann", "games off").await, "Only a moderator");
    assert_says!(chat.says("Mod", "games off").await, "everywhere but in lounge");
    assert_says!(chat.says("Ann", "create").await, "do not allow games in this channel");
    assert_says!(
        chat.presses_on("Ann", &chat.table(), "Rematch").await,
        "do not allow games in this channel"
    );
    assert_says!(chat.says("Mod", "mod games only").await, "only in lounge");
    assert_says!(chat.says_in("Ann", "attic", "create").await, "do not allow games");
    let create = chat.incoming("Ann", place("thread"), Request::Text("create".into()));
    chat.send(Incoming { parent: Some(place(CHANNEL)), ..create }, None).await;
    let code =
        chat.table_in("thread").unwrap().to_string().split("code:").nth(1).unwrap()[..5].to_owned();
    assert_says!(
        chat.says_in("Ben", "attic", &format!("watch {code}")).await,
        "do not allow games"
    );
    assert_says!(
        chat.says_in("Ben", "attic", &format!("join {code}")).await,
        "cannot be shown here"
    );
    assert_says!(chat.says("Mod", "games everywhere").await, "Games: everywhere\n");
    assert_says!(chat.says("Mod", "games sometimes").await, "one of on, off, only, everywhere");
}

async fn moderators_set_defaults_and_keep_outsiders_out(url: &str) {
    let mut chat = Chat::open(url).await;
    assert_says!(chat.says("Mod", "defaults sheepshead crak").await, "Did you mean crack?");
    assert_says!(
        chat.says("Mod", "defaults sheepshead crack rules=spitz seats=6").await,
        "Sheepshead starts with crack=on"
    );
    chat.says("Mod", "outsiders off").await;
    chat.restart().await;
    chat.says("Ann", "sheepshead create seats=4").await;
    for words in ["Seats: 4", "Crack: on", "House rules: spitz"] {
        assert_says!(chat.table(), words);
    }
    let code = chat.code();
    for verb in ["join", "watch"] {
        assert_says!(
            chat.says_in(ZOE, ROOM, &format!("{verb} {code}")).await,
            "only for people in its own server"
        );
    }
    chat.says_in("Ben", "attic", &format!("join {code}")).await;
    chat.says("Mod", "outsiders on").await;
    chat.says_in(ZOE, ROOM, &format!("join {code}")).await;
    assert_says!(chat.table(), "2. Ben – not ready\n3. Zoe");
    assert!(!chat.says("Mod", "defaults sheepshead none").await.to_string().contains("Sheepshead"));
}

async fn a_ban_clears_the_seat_and_holds_for_tables_and_chats_in_that_server(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.begins(&TRIO, "seats=3").await;
    assert_says!(chat.says("Mod", "ban cy").await, "I have banned Cy");
    assert_says!(chat.hand("Cy"), "You were removed");
    assert_says!(chat.says("Mod", "policy").await, "Banned: Cy #");
    chat.says("Mod", "close").await;
    chat.says("Ann", "create").await;
    for line in ["join", "whisper Ann hello", "shout hello"] {
        assert_says!(chat.says("Cy", line).await, "banned you from the tables and chats here");
    }
    let (join, whisper) =
        (format!("join {}", chat.code()), format!("whisper {} hello", chat.tag("Ben").await));
    assert_says!(
        chat.says_in("Cy", "hall@far", &join).await,
        "banned you from the tables of that server"
    );
    assert_says!(chat.writes_dm("Cy", &whisper).await, "takes no whispers");

    chat.writes_dm("Cy", "forget confirm").await;
    assert_says!(chat.says("Cy", "join").await, "banned you");
    chat.says("Mod", "unban <@Cy>").await;
    chat.says("Cy", "join").await;
    assert_says!(chat.table(), "2. Cy");
    chat.says("Mod", "ban <@Newcomer>").await;
    assert_says!(chat.says("Newcomer", "join").await, "banned you");
}

#[tokio::test]
async fn the_operator_limits_the_bot_to_listed_servers_and_their_people() {
    let listed = HostSettings { servers: Some(vec!["server".into()]), ..settings(1) };
    let mut chat = Chat::with(listed, vec![platform("chat")]).await;
    assert_says!(chat.says_in("Ann", "hall@far", "create").await, "limited me to other servers");
    assert_says!(chat.writes_dm("Ann", "create").await, "only with people from certain servers");
    assert_says!(chat.writes_dm("Ann", "privacy").await, "What I store");
    chat.says("Ann", "list").await;
    assert_says!(chat.writes_dm("Ann", "create").await, "Your table is open");
}

#[tokio::test]
async fn shouts_stop_in_a_server_that_the_operator_no_longer_lists() {
    let mut chat = Chat::new().await;
    for channel in [CHANNEL, "hall@far"] {
        chat.says_in("Mod", channel, "allchat on").await;
    }
    chat.settings.servers = Some(vec!["server".into()]);
    chat.restart().await;
    assert_says!(chat.says("Ann", "shout hello").await, "1 place,");
}

#[tokio::test]
async fn a_banned_player_stops_watching_and_saves_no_rule_set() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "sheepshead create").await;
    chat.writes_dm("Cy", &format!("watch {}", chat.code())).await;
    assert_says!(chat.table_in("dm-Cy").unwrap(), "Ann's table");
    chat.says("Mod", "ban <@Cy>").await;
    chat.says("Ben", "join").await;
    assert!(chat.table_in("dm-Cy").is_none_or(|it| !it.to_string().contains("Ben")));
    assert_says!(chat.says("Cy", "house save rude").await, "banned you");
}

#[tokio::test]
async fn a_servers_bans_and_all_chat_channels_are_bounded() {
    let mut chat = Chat::new().await;
    chat.store
        .tamper(
            "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 999)
             INSERT INTO bans SELECT 'chat:server', n FROM numbers;
             INSERT INTO all_chat SELECT 'chat', mark, server, 'en' FROM bans LIMIT 99",
        )
        .await;
    assert_says!(chat.says("Mod", "ban <@Ann>").await, "I have banned");
    assert_says!(chat.says("Mod", "ban <@Ben>").await, "That list is full");
    assert_says!(chat.says("Mod", "unban <@Ann>").await, "lifted");
    for _ in 0..2 {
        assert_says!(chat.says("Mod", "allchat on").await, "All-chat: on");
    }
    assert_says!(chat.says_in("Mod", "attic", "allchat on").await, "That list is full");
}
