//! What surrounds the tables: lists, talk, players, scores, records, moderators and privacy.

mod finding;
mod moderation;
mod privacy;
mod records;
mod talk;

use std::time::Duration;

use bettler_testkit::discord::{ChannelId, Message, User};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};

use crate::process::{Bot, TIMEOUT};

/// Words that would ping, format, link or turn the line around, were they passed on as they are.
pub(crate) const HOSTILE: &str = "@everyone @room **x** <b>y</b> [a](https://b.c) \u{202e}שרה";

#[track_caller]
pub(crate) fn assert_says(message: &Message, words: &str) {
    assert!(message.content.contains(words), "no {words:?} in: {message}");
}

/// Runs a command, and returns its answer, which is private and holds `words`.
pub(crate) async fn ask(who: &User, channel: ChannelId, line: &str, words: &str) -> Message {
    let answer = who.run(channel, line).reply().await;
    assert!(answer.ephemeral, "everyone sees the answer to {line}: {answer}");
    assert_says(&answer, words);
    answer
}

/// Presses a button of a private answer, and returns that message as the press has changed it.
pub(crate) async fn turn(who: &User, page: &Message, label: &str) -> Message {
    let next = who.press(page, label).reply().await;
    assert_eq!((next.id, next.version), (page.id, page.version + 1), "{next}");
    next
}

/// The first piece of a message that is set as code, such as a tag.
pub(crate) fn code_in(message: &Message) -> &str {
    message.content.split('`').nth(1).unwrap_or_else(|| panic!("no code in: {message}"))
}

/// Nothing of [`HOSTILE`] is live in anything that the bot has shown `reader`.
#[track_caller]
pub(crate) fn assert_inert(reader: &User) {
    for message in reader.whole_history().iter().filter(|it| it.is_from_bot()) {
        assert!(!message.mentions_everyone && message.mentioned_roles.is_empty(), "{message}");
        let unescaped = crate::room::without_links_to_hands(message).replace("\\<", "");
        for live in ["@everyone", "**x**", "<b>", "[a](", "https://", "\u{202e}"] {
            assert!(!unescaped.contains(live), "{live:?} in {:?}", message.content);
        }
        let mut alts = message.attachments.iter().filter_map(|file| file.alt.as_ref());
        assert!(!alts.any(|alt| alt.contains('\u{202e}')), "{message}");
    }
}

/// Waits until the bot knows that all talk has arrived, and so has dropped its text. A test can
/// answer a whisper sooner than the platform tells the bot that it was delivered.
pub(crate) async fn talk_is_settled(bot: &Bot) {
    let file = SqliteConnectOptions::new().filename(bot.data_dir().join("bettler.db"));
    let mut database = file.connect().await.unwrap();
    let waiting = async {
        let any = || sqlx::query("SELECT part FROM post");
        while any().fetch_optional(&mut database).await.unwrap().is_some() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(TIMEOUT, waiting).await.expect("talk is still stored");
    database.close().await.unwrap();
}

/// Those of `traces` that can be read in the bytes of the database or of its write-ahead log.
pub(crate) fn on_disk<'a>(bot: &Bot, traces: &[&'a str]) -> Vec<&'a str> {
    let read = |name| std::fs::read(bot.data_dir().join(name)).unwrap();
    let bytes = ["bettler.db", "bettler.db-wal"].map(read).concat();
    let text = String::from_utf8_lossy(&bytes);
    traces.iter().copied().filter(|trace| text.contains(trace)).collect()
}
