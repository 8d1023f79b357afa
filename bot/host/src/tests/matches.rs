//! Whole matches, their results and what follows.

use bettler_core::message::Purpose;
use bettler_core::port::Span;

use super::chat::{platform, settings};
use super::{Chat, TRIO, assert_says};

#[tokio::test]
async fn three_rounds_leave_their_results_and_update_the_highscores() {
    let mut chat = Chat::trio().await;
    assert_says!(chat.says("Dee", "highscores").await, "No match has counted yet");
    let record = chat.finishes().await;
    let notices = chat.announced();
    assert_eq!(notices.len(), 4);
    for (round, notice) in (1..=3).zip(&notices) {
        assert_says!(notice, format!("Round {round} of 3 is over"));
    }
    assert_eq!(record.names.as_deref().unwrap(), TRIO);
    let outcome = bettler_engine::record::replay(&record).unwrap().outcome.unwrap();
    let highscores = chat.says("Dee", "highscores").await;
    for (seat, (name, score)) in TRIO.iter().zip(&outcome.scores).enumerate() {
        let won = outcome.winners.iter().any(|winner| winner.index() == seat);
        assert_says!(highscores, format!("{name}: best {score} (1×)"));
        let line =
            highscores.to_string().lines().find(|line| line.contains(name)).unwrap().to_owned();
        assert_says!(line, if won { "1 win · 1 match" } else { "0 wins · 1 match" });
    }
    assert_eq!(
        chat.messages
            .iter()
            .rfind(|it| it.id.place == chat.table().id.place)
            .filter(|_| chat.table().button("Rematch").is_some()),
        Some(&chat.table())
    );
}

#[tokio::test]
async fn a_short_match_does_not_count_for_the_highscore() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "seats=3 rounds=1").await;
    assert_eq!(chat.finishes().await.deals.len(), 1);
    assert_says!(chat.says("Ann", "highscores").await, "No match has counted yet");
}

#[tokio::test]
async fn the_seal_shown_before_ready_matches_the_seed_shown_at_the_end() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create rounds=1").await;
    let lobby = chat.table();
    assert_says!(lobby, "0 of 4 ready");
    chat.presses("Ann", "Start").await;
    let proof = chat.finishes().await.fairness.unwrap();
    assert_says!(lobby, proof.seed.hash());
    assert_eq!(proof.ready, ["event-2"]);
    assert!(chat.sent.iter().all(|it| !it.to_string().contains(&proof.seed.to_string())));
    assert_says!(chat.presses("Ann", "Check the shuffle").await, proof.seed);
}

#[tokio::test]
async fn a_closed_match_reveals_its_seed_and_does_not_count() {
    let mut chat = Chat::trio().await;
    chat.moves_on().await;
    chat.says("Mod", "close").await;
    let replay = bettler_engine::record::replay(&chat.record().await).unwrap();
    assert!(replay.proof_checked && replay.outcome.is_none() && replay.legal.len() == 1);
    assert_says!(chat.table(), "The table was closed");
    let others = chat.messages.iter().filter(|message| message.purpose != Purpose::Notice);
    assert_eq!(others.flat_map(|message| &message.content.actions).count(), 0);
    assert_says!(chat.presses("Ann", "Check the shuffle").await, "was dealt fairly");
    assert_says!(chat.says("Ann", "highscores").await, "No match has counted yet");
}

#[tokio::test]
async fn a_rematch_keeps_players_and_options_and_has_a_fresh_seed_and_the_evenings_totals() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann", "Ben"], "seats=3 rounds=1").await;
    let first = chat.finishes().await;
    let finished = chat.table();
    assert_says!(
        chat.presses_on("Dee", &finished, "Rematch").await,
        "You have no seat at this table"
    );
    chat.presses_on("Ben", &finished, "Rematch").await;
    assert_says!(chat.table(), "2 of 3 ready");
    assert_says!(chat.table(), "This evening:");
    chat.presses_on("Ann", &finished, "Rematch").await;
    let second = chat.finishes().await;
    assert_eq!((&first.options, &first.names), (&second.options, &second.names));
    assert_ne!(first.fairness.as_ref().unwrap().hash, second.fairness.as_ref().unwrap().hash);
    let score = |record| bettler_engine::record::replay(record).unwrap().scores[0];
    assert_says!(chat.table(), format!("Ann {}", score(&first) + score(&second)));
}

#[tokio::test]
async fn a_rematch_goes_on_without_someone_who_sits_elsewhere_now() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "seats=3 rounds=1").await;
    chat.finishes().await;
    chat.says_in("Ann", "attic", "create").await;
    chat.says_in("Dee", "attic", "join").await;
    assert_says!(chat.says("Ann", "rematch").await, "You already sit at a fast table");
    chat.says("Ben", "rematch").await;
    assert_says!(chat.table(), "1. Ben (host)");
    assert_says!(chat.table(), "3. free seat");
}

#[tokio::test]
async fn a_finished_table_frees_its_channel_and_cannot_take_it_back() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann"], "rounds=1").await;
    chat.finishes().await;
    let finished = chat.table();
    chat.says("Ben", "create").await;
    assert_says!(chat.table(), "Ben's table");
    assert_says!(
        chat.presses_on("Ann", &finished, "Rematch").await,
        "There is already a table here"
    );
}

#[tokio::test]
async fn a_solo_match_in_a_dm_needs_one_message_and_ends_with_rematch_below_the_result() {
    let mut chat = Chat::new().await;
    chat.writes_dm("Ann", "create rounds 1").await;
    chat.presses("Ann", "Start").await;
    assert_eq!(chat.messages.len(), 1);
    assert_eq!(chat.finishes().await.options["auto-skip"], true);
    assert!(chat.messages.last().unwrap().button("Rematch").is_some());
    chat.presses("Ann", "Rematch").await;
    chat.finishes().await;
    assert_eq!(chat.having(Purpose::Notice).len(), 4);
}

#[tokio::test]
async fn tables_and_hands_have_pictures_with_alt_text_and_enough_text_to_do_without() {
    let mut chat =
        Chat::with(settings(1), vec![crate::Abilities { pictures: true, ..platform("chat") }])
            .await;
    chat.begins(&TRIO, "seats=3").await;
    chat.moves_on().await;
    let hand = chat.hand(&chat.asked().unwrap());
    insta::assert_snapshot!(format!("{}\n\n=====\n\n{hand}\n\n{:?}", chat.table(), hand.moves()));
    chat.finishes().await;
    let frames = chat
        .sent
        .iter()
        .filter(|message| matches!(message.purpose, Purpose::Table | Purpose::Prompt));
    for frame in frames {
        let picture =
            frame.content.attachment.as_ref().unwrap_or_else(|| panic!("no picture: {frame}"));
        assert!(picture.bytes.starts_with(b"\x89PNG") && picture.description.starts_with("Round "));
        assert!(!frame.content.text().0.iter().any(|span| matches!(span, Span::Mention { .. })));
    }
}

#[tokio::test]
async fn computers_are_paced_and_a_deal_is_followed_by_a_break() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann"], "").await;
    let mut pauses = std::collections::BTreeMap::new();
    while chat.announced().len() < 2 {
        if chat.asked().is_some() {
            chat.moves_on().await;
            continue;
        }
        let table = chat.table().to_string();
        let last =
            chat.table().content.moves.last().map(|line| line.text.to_string()).unwrap_or_default();
        let after = if table.contains("The round is over") {
            "deal"
        } else if last.contains("takes the trick") {
            "trick"
        } else {
            "move"
        };
        let due = chat.settle().await.unwrap();
        let pause = due.since(chat.clock.now()).as_millis();
        assert_eq!(*pauses.entry(after).or_insert(pause), pause, "after a {after}");
        chat.clock.advance_to(due);
        chat.settle().await;
    }
    assert_eq!(pauses, [("move", 1200), ("trick", 2400), ("deal", 10_800)].into());
}
