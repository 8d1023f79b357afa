//! The host as people meet it, on a manual clock and a real store. Every test goes through [`Chat`].

mod appending;
mod brief;
mod chat;
mod clock;
mod closing;
mod club;
mod coaching;
mod crowding;
mod daily;
mod delivery;
mod fairness;
mod faults;
mod fixtures;
mod growing;
mod guest;
mod house;
mod house_scoring;
mod house_switches;
mod karuta;
mod languages;
mod learning;
mod leaving;
mod lobby;
mod matches;
mod moves;
mod names;
mod only_moves;
mod opponents;
mod outages;
mod pictures;
mod places;
mod premoves;
mod president;
mod rematch;
mod room;
mod scenes;
mod secrecy;
mod several_tables;
mod sheepshead;
mod simulation;
mod sittings;
mod sleep;
mod slow_play;
mod switching;
mod teaching;
mod typing;
mod verdicts;

pub(crate) use chat::Chat;

use chat::{CHANNEL, Message, Said};

pub(crate) const TRIO: [&str; 3] = ["Ann", "Ben", "Cy"];
const EIGHT: [&str; 8] = ["Ann", "Ben", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal"];

/// Asserts that a message, an answer or a string holds some words.
macro_rules! assert_says {
    ($said:expr, $words:expr) => {{
        let (said, words) = ($said.to_string(), $words.to_string());
        assert!(said.contains(&words), "expected {words:?} in:\n{said}");
    }};
}

/// Runs each rule on a fresh SQLite file and on a fresh Postgres database.
macro_rules! on_both {
    ($($rule:ident),* $(,)?) => {
        mod sqlite {$(
            #[tokio::test]
            async fn $rule() {
                let folder = tempfile::tempdir().unwrap();
                super::$rule(&format!("sqlite:{}", folder.path().join("bettler.db").display())).await;
            }
        )*}

        /// One test, so that the rules share a server and it ends with them.
        #[tokio::test]
        async fn postgres_keeps_every_rule() {
            let server = bettler_testkit::Postgres::start().unwrap();
            $(
                println!("{}", stringify!($rule));
                $rule(&server.url()).await;
            )*
        }
    };
}

use assert_says;
pub(crate) use on_both;
