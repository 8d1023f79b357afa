//! People's text stays text, and everyone can be told apart.

use bettler_core::port::{Request, Span};

use super::chat::{place, platform, settings};
use super::{CHANNEL, Chat, assert_says};

async fn says_as(chat: &mut Chat, who: &str, name: &str, line: &str) {
    let mut incoming = chat.incoming(who, place(CHANNEL), Request::Text(line.into()));
    incoming.name = name.to_owned();
    chat.send(incoming, None).await;
}

#[tokio::test]
async fn a_rename_in_mid_game_keeps_the_seat_and_shows_everywhere() {
    let mut chat = Chat::trio().await;
    says_as(&mut chat, "Ben", "Benedict", "hand").await;
    assert_says!(chat.table(), "Benedict: 12 cards");
    assert_says!(chat.hand("Ann"), "Benedict: 12 cards");
    let stored = chat
        .store
        .peek("SELECT snapshot FROM tables UNION ALL SELECT input FROM log")
        .await
        .concat();
    assert!(!stored.contains("Benedict"));
}

#[tokio::test]
async fn a_newcomer_who_draws_a_taken_tag_gets_another() {
    let mut chat = Chat::with(settings(1001), vec![platform("chat")]).await;
    chat.says("Ann", "create").await;
    // The next start draws the same ids again.
    chat.settings.seed = Some(1);
    chat.restart().await;
    chat.says("Ben", "join").await;
    assert_says!(chat.table(), "2. Ben");
}

#[tokio::test]
async fn names_that_look_alike_or_like_nothing_are_told_apart() {
    let mut chat = Chat::new().await;
    says_as(&mut chat, "1", "Ann", "create").await;
    says_as(&mut chat, "2", "\u{410}nn\u{200B}", "join").await;
    says_as(&mut chat, "3", "\u{200B}\u{3164}\u{202E}\u{301}", "join").await;
    says_as(&mut chat, "4", "🤖 Computer 1", "join").await;
    for seat in ["1. Ann (1)", "2. \u{410}nn (2)", "3. Seat 3", "4. Computer 1"] {
        assert_says!(chat.table(), seat);
    }
}

#[tokio::test]
async fn what_people_wrote_only_ever_travels_as_quoted_text() {
    let mut chat = Chat::new().await;
    let names = ["@everyone **x**", "<b>[a](b)`x`", "\u{E000}{$cmd}x\u{202E}"];
    says_as(&mut chat, "0", names[0], "create seats 3 rounds 1 name **x**`@here").await;
    for (who, name) in names.iter().enumerate() {
        says_as(&mut chat, &who.to_string(), name, "ready").await;
    }
    chat.wait(20).await;
    says_as(&mut chat, "0", names[0], "stop").await;
    says_as(&mut chat, "0", names[0], "kick 2").await;
    says_as(&mut chat, "0", names[0], "close confirm").await;
    chat.says("Mod", "close").await;
    assert_eq!(chat.record().await.names.unwrap(), [names[0], names[1], "{$cmd}x"]);
    for span in chat.sent.iter().flat_map(|sent| sent.content.text().0) {
        if let Span::Plain(words) | Span::Strong(words) | Span::Code(words) = span {
            assert!(!words.contains(['@', '*', '<', '[', '`', '{']), "{words}");
        }
    }
}
