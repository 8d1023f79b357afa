//! A club's own thresholds, stakes, blitzes and mauers, as its players meet them.

use bettler_core::port::Abilities;
use bettler_engine::sheepshead::{Phase, Sheepshead};
use bettler_engine::{Game, Seat, Viewer};

use super::chat::{check_bounds, plain_platform, platform, settings};
use super::{Chat, EIGHT, assert_says};

const FIVE: &[&str] = EIGHT.split_at(5).0;
const CLUB: &str = "jack-blitz = 'black'
[win]
points = 65
[schneider]
picker = 35
defenders = 25
stake = 4
[no-trick]
stake = 6
[leaster]
tricks = 0
stake = 3
[mauer]
trump = 4
queens = 1
stake = 2";

impl Chat {
    pub(super) async fn saves_club(&mut self, text: &str) {
        let said = self.says("Ann", &format!("house import\nname = 'club'\n{text}")).await;
        assert_says!(said, "rules");
        assert_says!(said, "club");
    }

    /// Returns the name and the hand of each player who passes.
    async fn all_pass(&mut self) -> Vec<(String, String)> {
        let mut hands = Vec::new();
        for _ in FIVE {
            let who = self.next_turn().await.unwrap();
            let seat = Seat(FIVE.iter().position(|it| *it == who).unwrap() as u8);
            let hand = self.game::<Sheepshead>().await.view(Viewer::Seat(seat)).hand;
            hands.push((who.clone(), bettler_core::games::card_words(hand).to_string()));
            self.presses(&who, "Pass").await;
        }
        hands
    }
}

#[tokio::test]
async fn the_lobby_the_rules_and_the_glossary_tell_the_tables_own_numbers() {
    let mut chat = Chat::new().await;
    chat.saves_club(CLUB).await;
    assert_says!(chat.says("Ann", "sheepshead rules").await, "needs 61 points");
    chat.says("Ann", "sheepshead create rules=club double-on-bump=off").await;
    assert_says!(
        chat.table(),
        "Schneider: the picker's side under 35, defenders under 25, stake 4"
    );
    insta::assert_snapshot!(
        chat.says("Ben", "rules").await.to_string().split_once('\n').unwrap().1
    );
    assert_says!(chat.writes_dm("Ann", "rules").await, "needs 65 points");
    assert_says!(
        chat.says("Ben", "help schneider").await,
        "The stake is then 4 instead of 1, and 6"
    );
    assert_says!(chat.says("Ben", "help mauer").await, "at least 4 trump and 1 queen pays 2");
    assert_says!(chat.says_in("Cy", "attic", "sheepshead rules").await, "needs 61 points");

    chat.says("Ben", "settings language=de").await;
    let german = chat.writes_dm("Ben", "sheepshead rules").await;
    assert_says!(german, "braucht 61 Augen");
    chat.says("Ben", "join").await;
    let german = chat.writes_dm("Ben", "rules").await;
    for words in ["braucht 65 Augen", "bei Schneider 4", "mindestens 4 Trumpf und 1 Dame", "J♣ J♠"]
    {
        assert_says!(german, words);
    }
}

#[tokio::test]
async fn a_tables_rules_are_not_told_where_others_would_read_of_it() {
    let mut chat = Chat::plain().await;
    chat.saves_club(CLUB).await;
    chat.says("Ann", "sheepshead create rules=club").await;
    assert_says!(chat.says("Ben", "rules").await, "needs 65 points");
    assert_says!(chat.says_in("Ann", "attic", "sheepshead rules").await, "needs 61 points");
}

#[tokio::test]
async fn the_longest_set_is_told_in_one_message_in_each_language() {
    let points = bettler_engine::sheepshead::DECK.iter().zip((10..=30).cycle());
    let points: String = points.map(|(card, worth)| format!("{card} = {worth}\n")).collect();
    let rule = format!("'when {}you lead then play trump',", "you lead or ".repeat(14));
    let trump = "QC QS QH QD JC JS JH JD AD 10D KD 9D 8D 7D 10C 10S 10H KC KS KH";
    let club = CLUB.replace("'black'", "'both'").replace("tricks = 0", "tricks = 2");
    let text =
        format!("trump = '{trump}'\nrules = [{}]\n{club}\n[points]\n{points}", rule.repeat(12));
    for (abilities, language) in [(platform("chat"), "en"), (plain_platform("chat"), "de")] {
        let mut chat = Chat::with(settings(1), vec![abilities]).await;
        chat.says("Ann", &format!("settings language={language}")).await;
        chat.saves_club(&text).await;
        chat.says("Ann", "sheepshead create rules=club blitz red-blitz").await;
        for line in ["rules", "house show club", "house off club 12"] {
            check_bounds(&chat.says("Ann", line).await.content);
        }
    }
}

#[tokio::test]
async fn a_mauer_is_named_in_the_verdict_and_not_before_and_the_record_replays() {
    let mut chat =
        Chat::with(settings(1), vec![Abilities { pictures: true, ..platform("chat") }]).await;
    chat.saves_club("[leaster]\nstake = 3\n[mauer]\ntrump = 4\nstake = 2").await;
    chat.begins(FIVE, "sheepshead rules=club hands=1").await;
    let hands = chat.all_pass().await;
    let is_trump = |card: &&str| card.contains(['Q', 'J', '♦']);
    let strong = hands.iter().filter(|(_, hand)| hand.split(' ').filter(is_trump).count() >= 4);
    let mut strong: Vec<_> = strong.map(|(who, hand)| format!("{who} ({hand})")).collect();
    strong.sort();
    chat.restart().await;
    let before = chat.sent.len();
    chat.moves_ten_times().await;
    assert!(chat.sent[before..].iter().all(|it| !it.to_string().contains("Mauer")));

    let record = chat.finishes().await;
    let verdict = &chat.announced()[0];
    let told =
        format!("Mauer: {} passed with at least 4 trump, and each pays 2", strong.join(", "));
    assert_says!(verdict, told);
    assert_says!(verdict, "Each of the others pays 3.");
    let mut usual = record.clone();
    usual.options.get_mut("rules").unwrap()["off"] = "mauer".into();
    let [with, without] = [record, usual]
        .map(|it| bettler_engine::record::replay(&it).unwrap().outcome.unwrap().scores);
    let penalties: Vec<_> =
        with.iter().zip(without).map(|(with, without)| with - without).collect();
    assert_eq!(penalties, [4, 4, 4, -6, -6], "Dee and Eve have four trump");
}

#[tokio::test]
async fn a_player_whose_time_runs_out_is_not_made_to_mauer() {
    let mut chat = Chat::new().await;
    chat.saves_club("[mauer]\ntrump = 1").await;
    chat.begins(FIVE, "sheepshead rules=club hands=1 clock=90s").await;
    let who = chat.next_turn().await.unwrap();
    chat.wait(100).await;
    assert_says!(chat.table(), format!("{who} picks"));
}

#[tokio::test]
async fn everyone_is_asked_about_a_blitz_of_jacks_and_is_told_which_would_do() {
    let mut chat = Chat::new().await;
    chat.saves_club("jack-blitz = 'both'").await;
    chat.begins(FIVE, "sheepshead rules=club hands=1").await;
    while chat.game::<Sheepshead>().await.view(Viewer::Public).phase != Phase::Blitz {
        assert!(chat.moves_on().await);
    }
    chat.next_turn().await;
    assert!(FIVE.iter().all(|who| chat.hand(who).button("No").is_some()));
    let unable = FIVE.iter().find(|who| chat.hand(who).button("Blitz").is_none()).unwrap();
    assert_says!(chat.writes_dm(unable, "blitz").await, "A blitz takes J♣ J♠ or J♦ J♥.");
    chat.finishes().await;
}
