//! Leaving, being kicked, and coming back.

use super::{Chat, TRIO, assert_says};

/// Finds the person to remove, if the moment has come.
type Moment = fn(&Chat) -> Option<String>;

fn last_move(chat: &Chat) -> String {
    chat.table().content.moves.last().map(|line| line.text.to_string()).unwrap_or_default()
}

fn holder_of(role: &str, chat: &Chat) -> Option<String> {
    let table = chat.table().to_string();
    let trading = table.contains("chooses a card for the Beggar");
    TRIO.iter()
        .find(|name| trading && table.contains(&format!("{name}: {role}")))
        .map(|name| name.to_string())
}

const MOMENTS: [(&str, Moment); 6] = [
    ("on turn", |chat| chat.asked()),
    ("off turn", |chat| {
        TRIO.iter().map(|name| name.to_string()).find(|name| Some(name) != chat.asked().as_ref())
    }),
    ("as the trick's winner", |chat| {
        last_move(chat).strip_suffix(" takes the trick").map(str::to_owned)
    }),
    ("as president in the trade", |chat| holder_of("President", chat)),
    ("as beggar in the trade", |chat| holder_of("Beggar", chat)),
    ("once out of cards", |chat| {
        TRIO.iter()
            .find(|name| chat.table().to_string().contains(&format!("{name}: no cards")))
            .map(|name| name.to_string())
    }),
];

#[tokio::test]
async fn the_match_plays_out_by_the_rules_whenever_someone_leaves_or_is_kicked() {
    for (name, moment) in MOMENTS {
        for kicked in [false, true] {
            let mut chat = Chat::new().await;
            chat.begins(&TRIO, "seats=3 rounds=2").await;
            chat.plays_until(|chat| moment(chat).is_some()).await;
            let who = moment(&chat).unwrap();
            match kicked {
                true => chat.says("Mod", &format!("kick {who}")).await,
                false => chat.says(&who, "leave").await,
            };
            assert_says!(chat.table(), "away, 🤖 plays");
            assert!(!chat.hand(&who).to_string().contains("Your cards"), "{name}");
            assert_eq!(chat.finishes().await.deals.len(), 2, "{name}");
        }
    }
}

#[tokio::test]
async fn leaving_in_the_break_between_deals_holds_nothing_up() {
    let mut chat = Chat::trio().await;
    while !chat.table().to_string().contains("The round is over") {
        chat.moves_on().await;
    }
    chat.says("Ann", "leave").await;
    assert_eq!(chat.finishes().await.deals.len(), 3);
    assert_says!(
        chat.says("Ann", "highscores").await,
        "Ann: best 0 (1×) · 0 points · 0 wins · 1 match"
    );
}

#[tokio::test]
async fn computers_do_not_play_on_to_an_empty_room() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann", "Ben"], "").await;
    chat.says("Ann", "leave").await;
    chat.says("Ben", "leave").await;
    let made = chat.moves_made().await;
    chat.wait(600).await;
    assert_eq!(chat.moves_made().await, made);
    chat.presses_on("Ann", &chat.table(), "I'm back").await;
    assert_says!(chat.table(), "Ann's table");
    chat.finishes().await;
}

#[tokio::test]
async fn a_move_takes_the_seat_back_and_starts_its_clock_again() {
    let mut chat = Chat::trio().await;
    let who = chat.asked().unwrap();
    let hand = chat.hand(&who);
    chat.says(&who, "leave").await;
    assert_says!(chat.writes_dm(&who, "skip").await, "Your lead");
    chat.wait(90).await;
    assert_eq!(chat.moves_made().await, 1);
    chat.says(&who, "leave").await;
    assert_says!(chat.presses_on(&who, &hand, &hand.moves()[0]).await, "Your cards");
    assert!(!chat.table().to_string().contains("away"));
}

#[tokio::test]
async fn who_was_kicked_cannot_come_back_or_see_the_hand() {
    let mut chat = Chat::trio().await;
    chat.plays_until_turn_of("Ben").await;
    let hand = chat.hand("Ben");
    chat.says("Mod", "kick Ben").await;
    assert_says!(chat.presses_on("Ben", &hand, &hand.moves()[0]).await, "You were removed");
    for line in ["back", "hand", "join"] {
        assert_says!(chat.says("Ben", line).await, "You were removed");
    }
    chat.says_in("Ben", "attic", "create").await;
    assert_says!(chat.table_in("attic").unwrap(), "Ben's table");
}

#[tokio::test]
async fn who_sits_elsewhere_cannot_take_a_seat_back() {
    let mut chat = Chat::trio().await;
    chat.says("Ben", "leave").await;
    chat.says_in("Dee", "attic", "create").await;
    chat.says_in("Ben", "attic", "join").await;
    assert_says!(
        chat.presses_on("Ben", &chat.table(), "I'm back").await,
        "You already sit at a fast table"
    );
    chat.says_in("Ben", "attic", "leave").await;
    assert_says!(chat.says("Ben", "back").await, "Your cards");
}

#[tokio::test]
async fn more_offers_each_person_only_what_they_may_do() {
    let mut chat = Chat::trio().await;
    assert_eq!(chat.asked().unwrap(), "Ben");
    let of_a_player = "How to play, Premove, Stop after this round, Pause, Leave";
    for (who, labels) in [
        ("Ann", format!("Remove Ben, Remove Cy, {of_a_player}, Close table")),
        ("Cy", format!("Remove Ann, Remove Ben, {of_a_player}")),
        ("Ben", format!("Remove Ann, Remove Cy, {}", of_a_player.replace("Premove, ", ""))),
        ("Dee", "How to play".to_owned()),
    ] {
        let menu = chat.presses_on(who, &chat.table(), "More").await.content;
        let shown: Vec<_> = menu.actions.iter().flatten().map(|it| it.label.as_str()).collect();
        assert_eq!(shown.join(", "), labels);
    }
}
