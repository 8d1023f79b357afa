//! `history`, `replay` and `verify`.

use bettler_engine::record::Record;

use crate::tests::chat::check_bounds;
use crate::tests::{Chat, TRIO, assert_says, on_both};

on_both!(a_match_is_listed_exported_and_verified_for_its_players_alone);

async fn a_match_is_listed_exported_and_verified_for_its_players_alone(url: &str) {
    let mut chat = Chat::open(url).await;
    assert_says!(chat.says("Ann", "verify").await, "How it works.");
    chat.begins(&TRIO, "seats=3").await;
    assert_says!(chat.says("Ann", "replay").await, "no such match");
    let record = chat.finishes().await;
    for _ in 0..5 {
        chat.begins(&["Ann", "Ben"], "karuta").await;
        chat.resigns_in_earnest("Ben").await;
    }
    let latest = chat.says("Ann", "history").await;
    assert_says!(latest, "1. 2027-01-15 American Karuta · won with 1 · Ann, Ben");
    let older = chat.follows("Ann", &latest, "Next").await;
    assert_says!(older, "6. 2027-01-15 Bettler");

    let replay = chat.follows("Ann", &older, "Replay 6").await;
    let file = chat.follows("Ann", &replay, "Export").await.content.attachment.unwrap();
    assert_eq!(String::from_utf8(file.bytes).unwrap().parse::<Record>().unwrap(), record);
    let verdict = chat.follows("Cy", &replay, "Verify").await;
    assert_says!(verdict, "was dealt fairly. All 3 deals follow");
    assert_says!(verdict, &record.fairness.unwrap().hash);
    assert_says!(chat.follows("Dee", &replay, "▶").await, "no such match");

    chat.store
        .tamper(
            "UPDATE matches SET ending = REPLACE(ending, '\"ready\":[', '\"ready\":[\"forged\",')",
        )
        .await;
    assert_says!(chat.says("Ann", "verify 6").await, "does not check out: deal 1");
}

#[tokio::test]
async fn a_replay_of_each_game_steps_from_the_deal_to_the_end_with_all_hands_open() {
    for options in [
        "seats=3 rounds=2",
        "sheepshead seats=8 hands=2",
        "sheepshead seats=5 hands=1",
        "karuta cards=10 level=expert",
    ] {
        let mut chat = Chat::new().await;
        chat.begins(&["Ann"], options).await;
        if options.starts_with("karuta") {
            chat.wait(1500).await;
        }
        let record =
            if options.starts_with("karuta") { chat.record().await } else { chat.finishes().await };
        let mut page = chat.says("Ann", "replay").await;
        let dealt = record.deals[0]["hands"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it.as_array().unwrap().len());
        assert_eq!(
            page.to_string().matches(['♣', '♦', '♥', '♠']).count()
                - 2 * page.to_string().matches("Partners").count()
                - 2 * page.to_string().matches("play together").count(),
            dealt.sum::<usize>(),
            "{page}"
        );

        let mut steps = 0;
        while page.content.actions[0][2].enabled {
            page = chat.follows("Ann", &page, "▶").await;
            check_bounds(&page.content);
            steps += 1;
        }
        assert_eq!(steps, record.moves.len() + record.deals.len() - 1);
        assert_says!(chat.follows("Ann", &page, "⏮").await, format!("of {steps}"));

        chat.platforms[0].pictures = true;
        chat.restart().await;
        for step in [0, 7, steps] {
            assert!(
                chat.says("Ann", &format!("replay 1 {step}")).await.content.attachment.is_some()
            );
        }
    }
}
