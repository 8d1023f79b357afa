//! `list`, `players` and `watch`.

use bettler_core::message::Purpose;
use bettler_core::port::Answer;

use super::{ROOM, ZOE};
use crate::tests::{Chat, TRIO, assert_says, on_both};

on_both!(
    players_shows_who_sits_where_and_who_was_active,
    a_table_is_watched_without_hands_and_by_its_password
);

#[tokio::test]
async fn a_table_is_listed_in_its_own_server_and_elsewhere_only_if_public() {
    let mut chat = Chat::new().await;
    assert_says!(chat.says("Eve", "list").await, "There is no table to list");
    let form = chat.says("Ann", "sheepshead create name=Friday password").await;
    chat.fills_in("Ann", &form, "secret").await;
    chat.says_in("Ben", "hall@far", "create public name=Open House").await;
    chat.says_in("Cy", "attic@far", "create name=Hidden").await;
    chat.writes_dm("Dee", "create name=Alone").await;
    chat.says_in("Ben", "hall@far", "start").await;

    let list = chat.says("Eve", "list").await;
    assert_says!(
        list,
        format!("{} Sheepshead · Friday · open · 1 of 5 seats · 🔒 password", chat.code())
    );
    assert_says!(list, "Bettler · Open House · ongoing · 1 of 4 seats");
    assert_eq!(list.to_string().lines().count(), 3, "{list}");
    let form = chat.follows("Eve", &list, &format!("Join {}", chat.code())).await;
    chat.fills_in("Eve", &form, "secret").await;
    assert_says!(chat.table(), "2. Eve");
    assert!(!chat.says_in("Fay", "hall@far", "list").await.to_string().contains("Friday"));
}

#[tokio::test]
async fn long_lists_are_paged() {
    let mut chat = Chat::new().await;
    for number in 1..=17 {
        chat.says_in(&format!("P{number}"), &format!("channel{number}"), "create").await;
    }
    let mut page = chat.says("Ann", "list").await;
    let mut tables = page.to_string().matches("Bettler").count();
    for _ in 0..3 {
        page = chat.follows("Ann", &page, "Next").await;
        assert!(matches!(page.answer, Answer::Menu(_)));
        tables += page.to_string().matches("Bettler").count();
    }
    assert_eq!(tables, 17);
    assert_says!(page, "Page 4, the last.");
    assert_says!(chat.says("Ann", "list 99").await, "Page 4, the last.");
    assert_eq!(chat.says("Ann", "players 3").await.to_string().matches('#').count(), 2);
}

async fn players_shows_who_sits_where_and_who_was_active(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.says("Old", "name").await;
    chat.wait(8 * 24 * 3600).await;
    chat.says("Ben", "name").await;
    chat.wait(2 * 24 * 3600).await;
    chat.says("Ann", "create").await;
    chat.says_in("Far", "hall@far", "name").await;
    chat.says("Ben", "whisper Ann psst").await;
    let (ann, ben) = (chat.tag("Ann").await, chat.tag("Ben").await);
    let players = chat.says("Ann", "players").await.to_string();
    let code = chat.code();
    assert_eq!(
        players,
        format!(
            "Players\nAnn {ann} – at Bettler table {code} · available\nBen {ben} – active this week"
        )
    );
}

async fn a_table_is_watched_without_hands_and_by_its_password(url: &str) {
    let mut chat = Chat::open(url).await;
    let form = chat.says("Ann", "create seats=3 password").await;
    chat.fills_in("Ann", &form, "secret").await;
    let watch = format!("watch {}", chat.code());
    chat.presses("Ann", "Start").await;

    let Answer::Form(form) = chat.says_in(ZOE, ROOM, &watch).await.answer else {
        panic!("no password was asked")
    };
    for (password, answer) in [("guess", "not the password"), ("secret", "is shown here")] {
        assert_eq!(chat.table_in(ROOM), None);
        let request = crate::Request::Form { id: form.id.clone(), value: password.into() };
        let incoming = chat.incoming(ZOE, crate::tests::chat::place(ROOM), request);
        assert_says!(chat.send(incoming, None).await, answer);
    }
    chat.restart().await;
    for _ in 0..3 {
        chat.moves_on().await;
    }
    assert_says!(chat.table_in(ROOM).unwrap(), " plays ");
    assert!(
        chat.seen_by(ZOE)
            .all(|it| it.purpose == Purpose::Table && !it.to_string().contains("Your cards"))
    );
    chat.says_in(ZOE, ROOM, "detach").await;
    let sent = chat.seen_by(ZOE).count();
    chat.moves_on().await;
    assert_eq!(chat.seen_by(ZOE).count(), sent);
}

#[tokio::test]
async fn a_place_that_only_watches_gives_way_to_a_table_of_its_own() {
    let mut chat = Chat::new().await;
    chat.says(TRIO[0], "create").await;
    chat.says_in("Dee", "attic", &format!("watch {}", chat.code())).await;
    assert_says!(chat.table_in("attic").unwrap(), "Ann's table");
    chat.says_in("Dee", "attic", "create").await;
    assert_says!(chat.table_in("attic").unwrap(), "Dee's table");
}

#[tokio::test]
async fn guessing_at_codes_and_passwords_is_throttled() {
    let mut chat = Chat::new().await;
    let form = chat.says("Ann", "create password").await;
    chat.fills_in("Ann", &form, "secret").await;
    let form = chat.presses("Ben", "Join").await;
    for line in ["join BBBBB", "watch BBBBC", "join BBBBD"] {
        assert_says!(chat.says("Ben", line).await, "No table has that code");
    }
    for _ in 0..2 {
        assert_says!(chat.fills_in("Ben", &form, "guess").await, "not the password");
    }
    assert_says!(chat.fills_in("Ben", &form, "secret").await, "Try again in 120 s");
    assert_says!(chat.says("Ben", &format!("join {}", chat.code())).await, "too many wrong codes");
    chat.wait(120).await;
    chat.fills_in("Ben", &form, "secret").await;
    assert_says!(chat.table(), "2. Ben");
}

#[tokio::test]
async fn ones_own_private_table_is_not_listed_to_another_room() {
    let mut chat = Chat::open("sqlite::memory:").await;
    chat.says("Ann", "create").await;
    let code = chat.code();
    chat.writes_dm(ZOE, &format!("join {code}")).await;
    for line in ["list", "players"] {
        assert!(!chat.says_in(ZOE, ROOM, line).await.to_string().contains(&code), "{line}");
        assert_says!(chat.writes_dm(ZOE, line).await, code);
    }
}
