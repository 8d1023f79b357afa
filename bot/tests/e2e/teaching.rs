//! Lessons, hints and reviews on Discord, against searching computers.

use crate::room::{Room, no_rate_limits};

#[tokio::test]
async fn a_lesson_is_one_private_message_that_changes_with_each_press() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    let lessons = [
        ("sheepshead", &["Pick", "Call A♠", "A♥", "10♥", "Bury 10♥ A♥", "Q♣", "A♥", "9♥"][..]),
        ("karuta", &["Q♥\u{2800}", "Keep still", "K♦\u{2800}", "10♥"]),
    ];
    for (game, presses) in lessons {
        let mut page = ann.run(room.channel, &format!("/{game} tutorial")).reply().await;
        let id = page.id;
        for label in presses {
            assert!(page.ephemeral && page.id == id && page.attachments.len() == 1, "{page}");
            page = ann.press(&page, label).reply().await;
        }
        assert!(page.content.contains("Now try it") && page.attachments.is_empty(), "{page}");
    }
    let found = ann.run(room.channel, "/cards help word:schmear").reply().await;
    assert!(found.content.starts_with("**Schmear:**"), "{found}");
    room.assert_clean();
}

#[tokio::test]
async fn a_match_against_experts_has_hints_and_ends_with_a_review() {
    let room = Room::open_with(no_rate_limits(), "[computers]\neffort_percent = 5\n").await;
    let people = room.people(["Ann"]);
    let lobby = room.lobby(&people[0], "/bettler create seats:3 rounds:1 level:expert").await;
    people[0].press(&lobby, "Start").acknowledged().await;
    let mut game = room.watch(room.channel, &people);
    let turn = game.turn().await;
    let hint = turn.player.press(&turn.hand, "Hint").reply().await;
    assert!(hint.id == turn.hand.id && hint.content.contains("\n💡"), "{hint}");
    let is_skip = hint.content.contains("💡 **skip**");
    assert!(
        is_skip || hint.attachments[0].bytes != turn.hand.attachments[0].bytes,
        "no card is marked"
    );
    let more = turn.player.press(&hint, "Other moves").reply().await;
    // Which place the chances are for depends on the deal.
    assert!(more.content.contains("**Your chance ") && more.content.contains("% · "), "{more}");
    game.play_out().await;

    let end = people[0].wait_for_button(room.channel, "Review my play").await;
    let review = people[0].press(&end, "Review my play").reply().await;
    assert!(review.ephemeral && review.content.contains("of your decisions"), "{review}");
    room.assert_clean();
}

#[tokio::test]
async fn a_review_is_one_private_message_that_goes_through_a_mistake_and_another_try() {
    let room = Room::open_with(no_rate_limits(), "[computers]\neffort_percent = 25\n").await;
    let people = room.people(["Ann", "Ben", "Cy"]);
    let (ann, mut game) = (&people[0], room.seat_at(&people, "/bettler create seats:3").await);
    while let Some(turn) = game.next_turn().await {
        // Playing the highest card every time makes for mistakes.
        let highest = turn.moves().into_iter().rfind(|it| it.label != "Skip");
        turn.player.press(&turn.hand, &highest.unwrap_or(turn.first()).id).reply().await;
        game.made(&turn);
    }

    let overview = ann.run(room.channel, "/cards review").reply().await;
    let mut page = overview.clone();
    for label in ["Mistake 1", "Try again"] {
        assert!(page.ephemeral && page.id == overview.id && page.attachments.len() == 1, "{page}");
        page = ann.press(&page, label).reply().await;
    }
    while !page.content.contains("This time you scored") {
        let open = page.buttons.iter().find(|it| !it.disabled && !it.label.starts_with('✓'));
        page = ann.press(&page, &open.unwrap().id).reply().await;
    }
    let step = ann.run(room.channel, "/cards replay match:1 1 why").reply().await;
    assert!(
        step.content.contains("as I would put it") || step.content.contains("I explain only"),
        "{step}"
    );
    let stats = ann.run(room.channel, "/cards stats person:accuracy").reply().await;
    assert!(stats.content.contains("Accuracy ") && stats.attachments.len() == 1, "{stats}");
    crate::samples::save("review", ann);
    room.assert_clean();
}
