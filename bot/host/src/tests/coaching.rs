//! The other moves of a hint, reviews, trying again, asking why, and what `stats` makes of them.

use bettler_core::games::Review;
use bettler_core::ids::GameKind;
use bettler_core::port::Answer;

use super::chat::{check_bounds, plain_platform, settings};
use super::{Chat, Said, assert_says, on_both};
use crate::store::Store;

on_both!(a_review_is_kept_for_stats_until_its_player_is_forgotten);

const GAMES: [&str; 3] = ["seats=3", "president rounds=1", "sheepshead hands=3"];

impl Chat {
    /// Ann passes, and otherwise presses the last move, which is the highest play or the lowest card.
    async fn plays_badly(&mut self) {
        while self.next_turn().await.is_some() {
            let hand = self.hand("Ann");
            let moves = hand.moves();
            let choice =
                if moves.contains(&"Pick".to_owned()) { "Pass" } else { moves.last().unwrap() };
            self.presses_on("Ann", &hand, choice).await;
        }
    }

    /// Ann types the hint, or if she is `careless` the last move that it is compared with.
    async fn follows_hints(&mut self, careless: bool) {
        loop {
            let hint = self.writes_dm("Ann", "hint more").await.to_string();
            let mut moves = hint
                .lines()
                .filter_map(|line| Some(line.split_once("% · ")?.0.split_once(" · ")?.0));
            match if careless { moves.next_back() } else { moves.next() } {
                Some(choice) => drop(self.writes_dm("Ann", choice).await),
                None if hint.contains("nothing to decide") => self.wait(3).await,
                None => return,
            }
        }
    }

    async fn stored_reviews(&self) -> Vec<Review> {
        let stored = self
            .store
            .peek("SELECT review FROM results WHERE review IS NOT NULL ORDER BY ended_at")
            .await;
        stored.iter().map(|it| serde_json::from_str(it).unwrap()).collect()
    }
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    let rest = text.split_once(before).unwrap_or_else(|| panic!("no {before:?} in {text}")).1;
    rest.split(after).next().unwrap()
}

fn labels(said: &Said) -> Vec<&str> {
    said.content
        .actions
        .iter()
        .flatten()
        .filter(|it| it.enabled)
        .map(|it| it.label.as_str())
        .collect()
}

#[tokio::test]
async fn after_a_hint_its_button_shows_the_other_moves_in_private() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann"], "seats=3").await;
    chat.next_turn().await;
    let hint = chat.presses("Ann", "Hint").await.to_string();
    chat.restart().await;
    let more = chat.presses("Ann", "Other moves").await;
    assert!(matches!(more.answer, Answer::Private(_)));
    assert_says!(more, between(&hint, "💡", "\n"));
    assert_says!(more, "Your chance to go out first, and the points to expect\n");
    assert_says!(more, "The highest that the others still hold: ");
    assert!(more.to_string().matches("% · ").count() >= 2, "{more}");
    chat.moves_on().await;
    chat.next_turn().await;
    assert!(chat.hand("Ann").button("Hint").is_some());
}

#[tokio::test]
async fn a_review_has_luck_and_skill_that_add_up_and_a_page_for_each_of_the_askers_mistakes() {
    for options in GAMES {
        let mut chat = Chat::pictured().await;
        chat.begins(&["Ann", "Ben"], options).await;
        chat.says("Ben", "leave").await;
        chat.plays_badly().await;
        let overview = chat.presses("Ann", "Review my play").await;
        check_bounds(&overview.content);
        let (text, review) =
            (overview.to_string().replace('−', "-"), chat.stored_reviews().await.remove(0));
        let number = |before, after| between(&text, before, after).parse::<f32>().unwrap();
        let parts = review.par
            + number("dealt: ", "\n")
            + number("played: ", "\n")
            + number("mistakes: ", "\n");
        let scored = chat
            .store
            .peek("SELECT CAST(points AS TEXT) FROM results WHERE review IS NOT NULL")
            .await;
        assert_eq!(
            number("You scored ", if review.par == 0.0 { "." } else { "," }),
            scored[0].parse::<f32>().unwrap()
        );
        assert!(
            (parts - review.score()).abs() < 0.01 && overview.content.attachment.is_some(),
            "{text}"
        );
        assert!(
            review.accuracy < 100
                && review.worst.is_sorted_by(|one, next| one.cost() >= next.cost())
        );

        let mut page = chat.follows("Ann", &overview, "Mistake 1").await;
        for number in 1..=review.worst.len() {
            check_bounds(&page.content);
            assert_says!(page, format!("Mistake {number} of {}", review.worst.len()));
            assert_says!(page, "Better: ");
            let (shown, mistake) =
                (&page.content.attachment.as_ref().unwrap().description, &review.worst[number - 1]);
            let record = chat.record().await;
            let leads = options.starts_with("sheepshead")
                && record.moves[mistake.index].notation.starts_with("play")
                && record.moves[..mistake.index]
                    .iter()
                    .filter(|it| it.notation.starts_with("play"))
                    .count()
                    % 5
                    == 0;
            assert!(
                !leads || (shown.contains("Your lead") && !shown.contains("On the table")),
                "{shown}"
            );
            assert_says!(chat.follows("Ann", &page, "All hands").await, "▶ Ann");
            page = chat
                .follows(
                    "Ann",
                    &page,
                    if number < review.worst.len() { "Next mistake" } else { "Overview" },
                )
                .await;
        }
        assert_eq!(page.to_string(), overview.to_string());
        assert_says!(chat.says("Ben", "review").await, "You had no choice to make.");
        assert_says!(chat.says("Cy", "review").await, "no such match");
    }
}

#[tokio::test]
async fn whoever_follows_the_hints_is_more_accurate_than_whoever_does_not() {
    let mut accuracies = Vec::new();
    for careless in [false, true] {
        let mut chat = Chat::with(
            bettler_core::settings::HostSettings { effort: 25, ..settings(0) },
            vec![super::chat::platform("chat")],
        )
        .await;
        chat.begins(&["Ann"], "sheepshead hands=3").await;
        chat.follows_hints(careless).await;
        chat.says("Ann", "review").await;
        accuracies.push(chat.stored_reviews().await[0].accuracy);
    }
    assert!(accuracies[0] >= 95 && accuracies[1] < 85, "{accuracies:?}");
}

#[tokio::test]
async fn a_deal_is_played_again_to_its_end_through_a_restart_and_changes_no_result() {
    for options in GAMES {
        let mut chat = Chat::new().await;
        chat.begins(&["Ann"], options).await;
        chat.plays_badly().await;
        let mistake = chat.writes_dm("Ann", "review 1 1").await;
        let stats = chat.says("Ann", "stats").await.to_string();
        let first = chat.follows("Ann", &mistake, "Try again").await;
        assert_says!(first, "Another try");
        assert!(
            options.starts_with("sheepshead") || first.to_string().contains(" cards"),
            "{first}"
        );
        let label = labels(&first)[0].to_owned();
        let mut page = chat.follows("Ann", &first, &label).await;
        assert!(page.to_string().starts_with(['✅', '❌']), "{page}");
        chat.restart().await;
        if !labels(&page).contains(&"Try again") {
            // An old button plays nothing.
            let again = chat.follows("Ann", &first, &label).await;
            assert!(page.to_string().ends_with(&again.to_string()), "{again}");
        }
        while !labels(&page).contains(&"Try again") {
            check_bounds(&page.content);
            let label =
                labels(&page).into_iter().find(|it| !it.starts_with('✓')).unwrap().to_owned();
            let (once, twice) = (
                chat.follows("Ann", &page, &label).await,
                chat.follows("Ann", &page, &label).await,
            );
            assert!(once.to_string().ends_with(&twice.to_string()), "{twice}");
            page = once;
        }
        assert_says!(page, "This time you scored ");
        assert_eq!(chat.follows("Ann", &page, "Try again").await.to_string(), first.to_string());
        assert_eq!(chat.says("Ann", "stats").await.to_string(), stats);
        assert_says!(chat.follows("Ben", &mistake, "Try again").await, "no such match");
    }
}

#[tokio::test]
async fn without_buttons_all_of_it_is_typed_and_another_try_gives_way_to_a_table() {
    let mut chat = Chat::with(settings(0), vec![plain_platform("chat")]).await;
    chat.says("Ann", "create seats=3 rounds=2").await;
    chat.says("Ann", "start").await;
    chat.follows_hints(true).await;
    assert_says!(chat.writes_dm("Ann", "review").await, "!review 1 1");
    let mistake = chat.writes_dm("Ann", "Review 1 #1.").await.to_string();
    let (retry, better) = (
        format!("retry{}", between(&mistake, "!retry", " lets")),
        between(&mistake, "Better: ", " – "),
    );
    assert_says!(chat.writes_dm("Ann", &retry).await, "Another try");
    assert_says!(chat.writes_dm("Ann", "play 6 7").await, "You can ");
    assert_says!(chat.writes_dm("Ann", better).await, format!("✅ {better} – "));
    for line in ["retry", "retry 1", "retry 1 9999"] {
        assert_says!(chat.writes_dm("Ann", line).await, "You chose no move at that step");
    }

    chat.writes_dm("Ann", &retry).await;
    let other_game = chat.writes_dm("Ann", &format!("president {better}")).await;
    assert!(!other_game.to_string().contains('✅'), "{other_game}");
    chat.wait(3600).await;
    assert_says!(chat.writes_dm("Ann", better).await, "✅");

    // Beside a slow table, a late move goes to neither.
    chat.begins_typing(&["Ann", "Ben"], "create seats=3 clock=1d").await;
    chat.writes_dm("Ann", &retry).await;
    chat.wait(3600).await;
    assert_says!(chat.writes_dm("Ann", better).await, "If it is for your table, type it again.");
    assert!(!chat.writes_dm("Ann", better).await.to_string().contains("trying again"));
    for who in ["Ann", "Ben"] {
        chat.says(who, "close confirm").await;
    }

    chat.writes_dm("Ann", &retry).await;
    chat.says("Ann", "create seats=3").await;
    chat.says("Ann", "start").await;
    assert_says!(chat.writes_dm("Ann", &retry).await, "has to wait until that match is over");
    chat.follows_hints(false).await;
    assert_says!(chat.says("Ann", "history").await, "2. ");
}

#[tokio::test]
async fn a_hand_that_was_thrown_in_is_not_taken_for_another() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann", "Ben", "Cy"], "sheepshead seats=3 hands=2 no-pick=doubler").await;
    let mut passers = Vec::new();
    while let Some(who) = chat.next_turn().await {
        if chat.table().to_string().contains("2 of 2") && passers.len() < 3 {
            chat.presses_on(&who, &chat.hand(&who), "Pass").await;
            passers.push(who);
        } else {
            chat.moves_on().await;
        }
    }
    let deals = GameKind::named("sheepshead").unwrap().deal_outcomes(&chat.record().await);
    let seat = bettler_engine::Seat(0);
    let scored = Vec::from_iter(deals.iter().map(|it| (it.row, it.points(seat).is_some())));
    assert_eq!(scored, [(0, true), (1, false), (1, true)]);

    let (last, retry) = (&passers[2], format!("retry 1 {}", deals[1].first_move + 3));
    for choice in ["Pass", "Pick"] {
        let page = chat.writes_dm(last, &retry).await;
        let mut page = chat.follows(last, &page, choice).await;
        while !labels(&page).contains(&"Try again") {
            let label = labels(&page).into_iter().find(|it| !it.starts_with('✓'));
            page = chat.follows(last, &page, label.unwrap()).await;
        }
        assert!(!page.to_string().contains("In the match it was"), "{page}");
    }
    // The course has its start, and a point for each decision and each of the three deals.
    chat.says(last, "review").await;
    let review = chat.stored_reviews().await.remove(0);
    assert_eq!((review.course.len(), review.deals), (1 + review.judged + 3, None));
}

#[tokio::test]
async fn a_review_judges_whole_deals_and_says_so_if_the_last_was_not_finished() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann"], "sheepshead seats=3 hands=16").await;
    let (record, game) = (chat.finishes().await, GameKind::named("sheepshead").unwrap());
    let all = Vec::from_iter(0..record.moves.len());
    let judged = game.decisions(&record, &all);
    assert!((50..=80).contains(&judged.len()));
    assert!(game.deal_outcomes(&record)[1..].iter().any(|it| it.first_move == judged[0].index));

    let mut chat = Chat::new().await;
    chat.begins(&["Ann"], "seats=3").await;
    chat.plays_until(|chat| chat.table().to_string().contains("2 of 3")).await;
    for _ in 0..3 {
        chat.moves_on().await;
    }
    chat.says("Ann", "close confirm").await;
    assert_says!(chat.says("Ann", "review").await, "When play stopped, you could expect ");
}

#[tokio::test]
async fn the_pages_fit_in_a_message_at_a_table_of_eight_long_names_with_no_pictures() {
    let others = Vec::from_iter((1..8).map(|at| format!("{at}{}", "W".repeat(31))));
    for options in ["president rounds=2", "sheepshead seats=8 hands=3"] {
        let mut chat = Chat::new().await;
        let people = Vec::from_iter(["Ann"].into_iter().chain(others.iter().map(String::as_str)));
        chat.begins(&people, options).await;
        chat.finishes().await;
        chat.says("Ann", "settings language=de").await;
        for number in 1..=5 {
            let page = chat.writes_dm("Ann", &format!("review 1 {number}")).await;
            check_bounds(&page.content);
            check_bounds(&chat.follows("Ann", &page, "Noch einmal").await.content);
        }
    }
}

#[tokio::test]
async fn nobody_can_keep_the_coach_thinking() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann"], "seats=3").await;
    chat.next_turn().await;
    for _ in 0..40 {
        assert_says!(chat.writes_dm("Ann", "hint more").await, "💡");
    }
    for line in ["hint more", "stats"] {
        assert_says!(chat.writes_dm("Ann", line).await, "Give me a moment to think");
    }
}

#[tokio::test]
async fn a_replay_explains_the_moves_of_computers_and_ones_own_but_not_those_of_other_people() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann", "Ben"], "seats=3 rounds=1").await;
    let record = chat.finishes().await;
    let ben = record.names.as_ref().unwrap().iter().position(|it| it == "Ben").unwrap();
    assert!(!labels(&chat.says("Ann", "replay 1 0").await).contains(&"Why?"));
    for (index, made) in record.moves.iter().enumerate().take(9) {
        let page = chat.says("Ann", &format!("replay 1 {}", index + 1)).await;
        if made.seat.index() == ben && made.notation != "skip" {
            assert!(!labels(&page).contains(&"Why?"));
            assert_says!(
                chat.says("Ann", &format!("replay 1 {} why?", index + 1)).await,
                "I explain only"
            );
        } else if made.seat.index() != ben {
            let why = chat.follows("Ann", &page, "Why?").await;
            check_bounds(&why.content);
            assert_says!(
                why,
                format!(
                    "as I would put it to {}: ",
                    record.names.as_ref().unwrap()[made.seat.index()]
                )
            );
        }
    }
}

async fn a_review_is_kept_for_stats_until_its_player_is_forgotten(url: &str) {
    let mut chat = Chat::on_store(Store::open(url).await.unwrap()).await;
    chat.begins(&["Ann"], "sheepshead hands=4").await;
    chat.plays_badly().await;
    let stats = chat.says("Ann", "stats").await.to_string();
    assert_says!(stats, "Picks 0% of the time");
    assert_says!(stats, "after a match measures your accuracy");
    let hands = stats.lines().filter(|it| it.ends_with(" a hand") && it.contains("% won"));
    assert_eq!(
        hands.map(|it| between(it, ": ", " ").parse::<u8>().unwrap()).sum::<u8>(),
        4,
        "{stats}"
    );

    // Only making one is limited.
    let review = chat.says("Ann", "review").await.to_string();
    chat.restart().await;
    for _ in 0..5 {
        assert_eq!(chat.says("Ann", "review").await.to_string(), review);
    }
    let accuracy = format!("Accuracy {}% in 1 review", between(&review, "Accuracy ", "%"));
    for line in ["stats", "stats accuracy", "stats Accuracy ann", "stats Ann accuracy"] {
        assert_says!(chat.says("Ann", line).await, accuracy);
    }
    chat.store.tamper("UPDATE results SET review = '{}'").await;
    assert_eq!(chat.says("Ann", "review").await.to_string(), review);

    chat.says("Ann", "settings language=de").await;
    for (line, words) in
        [("review", "Genauigkeit"), ("review 1 1", "Besser: "), ("stats", "Nimmt zu 0")]
    {
        assert_says!(chat.says("Ann", line).await, words);
    }
    chat.says("Ann", "forget confirm").await;
    let kept = "SELECT 'kept' FROM results WHERE review IS NOT NULL OR accuracy IS NOT NULL";
    assert_eq!(chat.store.peek(kept).await, [""; 0]);
}
