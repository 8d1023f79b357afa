//! A phone's keyboard, all the way through a table, a lesson and a password.

use argon2::password_hash::SaltString;
use argon2::{Argon2, PasswordHasher};

use crate::request::password;
use crate::tests::{CHANNEL, Chat, assert_says};

#[tokio::test]
async fn a_table_is_named_and_joined_from_a_phone() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "Create name=“Friday night” auto–skip seats=٣.").await;
    assert_says!(chat.table(), "Seats: 3");
    let table = chat.table().to_string();
    assert!(table.contains("Friday night") && !table.contains("night”"), "{table}");
    let wide = |letter: char| char::from_u32(letter as u32 + 0xfee0);
    let code: String = chat.code().trim().to_lowercase().chars().filter_map(wide).collect();
    chat.says_in("Ben", "garden", &format!("！ＪＯİＮ　{code}")).await;
    assert_says!(chat.table_in(CHANNEL).unwrap(), "2. Ben");
    chat.says("Ann", "kick ２。").await;
    assert!(!chat.table().to_string().contains("2. Ben"));
}

#[tokio::test]
async fn a_lesson_is_answered_from_a_phone() {
    let mut chat = Chat::plain().await;
    chat.writes_dm("Ann", "Karuta tutorial !").await;
    assert_says!(chat.writes_dm("Ann", "Ｂ１。").await, "2 of 4");
    assert_says!(chat.writes_dm("Ann", "WAİT\u{202f}!").await, "3 of 4");
}

#[tokio::test]
async fn a_password_is_the_same_from_any_keyboard() {
    let hash = password::hash("it’s café–９ !").await.unwrap();
    for typed in ["it's cafe\u{301}-9!", "\u{200f}it´s\u{a0}café- ٩！. "] {
        assert!(password::matches(typed, &hash).await, "{typed}");
    }
    for typed in ["it's cafe-9!", "it's CAFÉ-9!", "it's café-9", "it'scafé-9!"] {
        assert!(!password::matches(typed, &hash).await, "{typed}");
    }
}

#[tokio::test]
async fn a_password_that_was_hashed_as_typed_still_opens() {
    let (typed, salt) = ("It’s “ours”.", SaltString::encode_b64(&[1; 16]).unwrap());
    let hash = Argon2::default().hash_password(typed.as_bytes(), &salt).unwrap().to_string();
    assert!(password::matches(typed, &hash).await);
    assert!(!password::matches("It’s “theirs”.", &hash).await);
}
