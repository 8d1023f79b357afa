//! Time zones, quiet hours and days away, as their commands and the table show them.

use super::{DAY, HOUR};
use crate::tests::chat::{plain_platform, platform, settings};
use crate::tests::{Chat, assert_says};
use crate::{Abilities, Answer};

#[tokio::test]
async fn the_commands_answer_in_private_and_name_what_is_wrong() {
    let mut chat = Chat::plain().await;
    let zone = chat.says("Ann", "Timezone New York.").await;
    assert_says!(zone, "America/New_York, where it is 03:00");
    assert!(matches!(zone.answer, Answer::Private(_)));
    for (line, answer) in [
        ("match timezone UTC + 5:30", "UTC+05:30, where it is 13:30"),
        ("timezone Narnia", "I know no time zone “narnia”"),
        ("quiet", "You have no quiet hours"),
        ("quiet hours 10 PM – 7 AM", "22:00–07:00"),
        ("quiet", "clocks only from 2027-01-16, 13:30. Until then a slow turn can run out"),
        ("quiet 20-7", "That would be 11 h"),
        ("quiet at night", "Give the beginning and the end"),
        ("quiet off", "You have no quiet hours"),
        ("I'm away", "Days left: 14 of 14"),
        ("away 15", "Give 1 to 14 days"),
        ("away 2 h", "Give 1 to 14 days"),
        ("away for a week", "until 2027-01-22, 13:30 (UTC+05:30)"),
        ("away 3 Tage", "Days left: 11 of 14"),
        ("away off", "Days left: 13 of 14"),
        ("away 2 weeks", "only 13 days"),
    ] {
        assert_says!(chat.says("Ann", line).await, answer);
    }
    let alone = Abilities { other_places: false, ..plain_platform("chat") };
    let mut terminal = Chat::with(settings(1), vec![alone]).await;
    for line in ["timezone berlin", "quiet 22-7", "away 1", "notify"] {
        assert_says!(terminal.says("Ann", line).await, "Nothing pings you here");
    }
}

#[tokio::test]
async fn a_slow_clock_stands_still_at_night_and_the_table_says_so() {
    let mut chat = Chat::new().await;
    chat.all_write("timezone berlin").await;
    chat.all_write("quiet 23-8").await;
    // It is nine in the evening there, on the next day.
    chat.wait(DAY + 12 * HOUR).await;
    let who = chat.begins_slowly("5h").await;
    assert_eq!(chat.time_left(), 14 * HOUR);
    chat.wait(2 * HOUR).await;
    let table = chat.table().to_string();
    assert_says!(table, format!("The clock stands still for {who}: quiet hours."));
    assert!(!table.contains("Berlin") && table.matches("stands still").count() == 1);

    // Neither another zone nor other hours reach this turn.
    chat.writes_dm(&who, "timezone chicago").await;
    chat.writes_dm(&who, "quiet 22-8").await;
    assert_eq!(chat.time_left(), 12 * HOUR);
    chat.writes_dm(&who, "quiet off").await;
    chat.restart().await;
    chat.wait(9 * HOUR).await;
    assert!(!chat.table().to_string().contains("stands still"));
    chat.wait(3 * HOUR - 1).await;
    assert_eq!((chat.hours_since_pings(&who), chat.moves_made().await), (vec![13, 0], 0));
    chat.wait(1).await;
    assert_eq!(chat.moves_made().await, 1);
}

#[tokio::test]
async fn days_away_stop_the_clock_at_once_and_no_new_identity_refills_them() {
    let mut chat = Chat::with(settings(1), vec![platform("chat"), platform("other")]).await;
    let who = chat.begins_slowly("10h").await;
    chat.wait(7 * HOUR).await;
    chat.take_pings(&who);
    let page = chat.says(&who, "away").await;
    let page = chat.follows(&who, &page, "7 days").await;
    assert_says!(chat.table(), format!("{who}: away, and back on 2027-01-22 at the latest"));
    assert_eq!(chat.time_left(), 7 * DAY + 3 * HOUR);
    assert_says!(chat.writes_dm(&who, "forget confirm").await, "Leave it first");
    assert_says!(chat.writes_dm(&who, "link").await, "has to wait");

    chat.wait(2 * DAY).await;
    assert_says!(chat.follows(&who, &page, "End it now").await, "Days left: 12 of 14");
    assert_eq!((chat.time_left(), chat.take_pings(&who).len()), (3 * HOUR, 0));
    chat.writes_dm(&who, "away 12").await;
    assert!(chat.moves_on().await);
    assert_eq!(chat.time_left(), 10 * HOUR);

    // Whoever leaves to be forgotten has resigned, and the table keeps nothing of their days.
    chat.writes_dm(&who, "timezone Tokyo").await;
    assert_says!(chat.store.peek("SELECT snapshot FROM tables").await[0], "Tokyo");
    chat.writes_dm(&who, "leave").await;
    assert_says!(chat.writes_dm(&who, "link").await, "has to wait");
    chat.writes_dm(&who, "forget confirm").await;
    assert_says!(chat.says(&who, "back").await, "no seat");
    assert!(!chat.dump().await.contains("Tokyo"));
}

#[tokio::test]
async fn a_link_keeps_the_second_accounts_hours_and_the_smaller_allowance() {
    let mut chat = Chat::with(settings(1), vec![platform("chat"), platform("other")]).await;
    chat.writes_dm("Ann", "timezone berlin").await;
    for line in ["quiet 22-7", "away 5"] {
        chat.writes_dm("other/Zoe", line).await;
    }
    chat.links("Ann", "other/Zoe").await;
    let hours = chat.writes_dm("Ann", "quiet").await;
    assert_says!(hours, "Europe/Berlin");
    assert_says!(hours, "22:00–07:00");
    let away = chat.writes_dm("Ann", "away").await;
    assert_says!(away, "until 2027-01-20");
    assert_says!(away, "Days left: 9 of 14");
}
