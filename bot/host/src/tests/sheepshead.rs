//! Sheepshead as people meet it: picking, the draft, windows and the summary.

use bettler_core::message::Purpose;
use bettler_engine::sheepshead::{Phase, Role, Sheepshead};
use bettler_engine::{Game, Seat, Viewer};

use super::chat::{platform, settings};
use super::{Chat, EIGHT, assert_says};

const FIVE: &[&str] = EIGHT.split_at(5).0;

impl Chat {
    /// Five people, of whom the first to be asked has picked. Returns their name.
    async fn picks(&mut self, options: &str) -> String {
        self.begins(FIVE, &format!("sheepshead {options}")).await;
        let picker = self.next_turn().await.unwrap();
        self.presses(&picker, "Pick").await;
        picker
    }

    async fn phase(&self) -> Phase {
        self.game::<Sheepshead>().await.view(Viewer::Public).phase
    }

    async fn plays_to(&mut self, phase: Phase) {
        while self.phase().await != phase {
            assert!(self.moves_on().await);
        }
    }
}

#[tokio::test]
async fn every_table_size_is_played_to_its_end_by_buttons_and_its_record_replays() {
    for seats in 3..=8 {
        let mut chat = Chat::with(settings(seats), vec![platform("chat")]).await;
        chat.begins(&EIGHT[..2], &format!("sheepshead seats={seats} hands=2")).await;
        let record = chat.finishes().await;
        let scores = bettler_engine::record::replay(&record).unwrap().outcome.unwrap().scores;
        assert_eq!((scores.len() as u64, scores.iter().sum()), (seats, 0));
        assert_says!(chat.announced()[1], "Hand 2 of 2 is over");
    }
}

#[tokio::test]
async fn the_call_and_the_bury_are_a_private_draft_until_it_is_confirmed() {
    let mut chat = Chat::new().await;
    let picker = chat.picks("").await;
    let (table, made) = (chat.table(), chat.moves_made().await);
    let call = chat.hand(&picker).moves().remove(0);
    assert!(call.starts_with("Call "), "{call}");

    chat.presses(&picker, "Go alone").await;
    let card = chat.hand(&picker).moves().remove(0);
    chat.presses(&picker, &card).await;
    assert!(chat.hand(&picker).button(&format!("✓ {card}")).is_some());
    chat.restart().await;
    chat.presses(&picker, "Change the call").await;
    chat.presses(&picker, &call).await;
    chat.moves_on().await;
    chat.moves_on().await;
    assert_eq!((chat.table().content, chat.moves_made().await), (table.content, made));

    let confirm =
        chat.hand(&picker).moves().into_iter().find(|it| it.starts_with("Bury ")).unwrap();
    chat.presses(&picker, &confirm).await;
    assert_says!(chat.table(), call.replace("Call", "The picker calls"));
    assert_says!(chat.hand(&picker), confirm.replace("Bury", "Buried:"));
    assert!(!chat.table().to_string().contains("Buried:"));
}

#[tokio::test]
async fn a_typed_call_can_be_changed_and_a_wrong_bury_names_the_rule() {
    let mut chat = Chat::plain().await;
    chat.begins_typing(FIVE, "sheepshead create").await;
    let (picker, _) = chat.last_prompt();
    assert_says!(chat.writes_dm(&picker, "qc").await, "This is the time to pick or pass.");
    chat.writes_dm(&picker, "pick").await;
    chat.types_on().await;
    chat.writes_dm(&picker, "alone").await;
    let prompt = chat.last_prompt().1.to_string();
    let bury = prompt.split("such as ").nth(1).unwrap().split('.').next().unwrap();
    let short = bury.rsplit_once(' ').unwrap().0;
    assert_says!(chat.writes_dm(&picker, short).await, "You bury 2 cards, not 1.");
    chat.writes_dm(&picker, bury).await;
    assert_says!(chat.table(), "The picker goes alone");
}

#[tokio::test]
async fn a_hand_shows_trump_first_and_the_partner_only_to_the_partner_until_play_does() {
    let mut chat = Chat::new().await;
    chat.picks("hands=1").await;
    chat.plays_to(Phase::Playing).await;
    let game = chat.game::<Sheepshead>().await;
    let partner = Seat::all(5).find(|&it| game.view(Viewer::Seat(it)).role == Some(Role::Partner));
    let partner = FIVE[partner.unwrap().index()];
    insta::assert_snapshot!(chat.hand(partner));
    while chat.game::<Sheepshead>().await.view(Viewer::Public).partners().is_empty() {
        assert!(!chat.table().to_string().to_lowercase().contains("partner"), "{}", chat.table());
        chat.moves_on().await;
    }
    assert_says!(chat.table(), format!("{partner} is the partner"));
    chat.finishes().await;
    insta::assert_snapshot!(chat.announced()[0]);
}

#[tokio::test]
async fn the_last_card_plays_itself() {
    let mut chat = Chat::new().await;
    chat.picks("hands=1").await;
    chat.plays_to(Phase::Playing).await;
    let mut presses = 0;
    while chat.moves_on().await {
        presses += 1;
    }
    assert_eq!(presses, 5 * 5);
    assert_says!(chat.table(), "finished");
}

#[tokio::test]
async fn a_window_asks_all_who_might_crack_and_lasts_its_time_while_one_is_silent() {
    let mut chat = Chat::new().await;
    let picker = chat.picks("crack").await;
    chat.plays_to(Phase::Crack).await;
    let others: Vec<_> = FIVE.iter().filter(|who| **who != picker).collect();
    assert!(others.iter().all(|who| chat.hand(who).button("No").is_some()));
    let crackers: Vec<_> =
        others.iter().filter(|who| chat.hand(who).button("Crack").is_some()).collect();
    assert_eq!(crackers.len(), 3, "the partner is asked too, but cannot crack");

    let table = chat.table();
    assert!(!table.to_string().contains('▶'));
    chat.presses(crackers[0], "No").await;
    chat.presses(crackers[1], "Crack").await;
    chat.wait(14).await;
    assert_eq!(chat.table(), table);
    chat.wait(1).await;
    assert_says!(chat.table(), format!("{} cracks", crackers[1]));
    assert_says!(chat.table(), "Stake ×2");

    chat.wait(15).await;
    assert_eq!(chat.phase().await, Phase::Playing);
    assert!(chat.sent.iter().all(|it| it.purpose != Purpose::Reminder));
    assert!(!chat.hand(&picker).to_string().contains("time ran out"));
}

#[tokio::test]
async fn a_window_ends_once_all_have_answered_but_not_within_three_seconds() {
    for (clock, thinking) in [("90s", 0), ("1d", 0), ("1d", 20)] {
        let mut chat = Chat::new().await;
        let picker = chat.picks(&format!("crack clock={clock}")).await;
        chat.plays_to(Phase::Crack).await;
        chat.wait(thinking).await;
        // Not even the partner, who can only decline, is answered for.
        for who in FIVE.iter().filter(|who| **who != picker) {
            assert_eq!(chat.phase().await, Phase::Crack);
            chat.presses(who, "No").await;
        }
        if thinking == 0 {
            chat.wait(2).await;
            assert_eq!(chat.phase().await, Phase::Crack);
            chat.wait(1).await;
        }
        assert_eq!(chat.phase().await, Phase::Playing);
    }
}

#[tokio::test]
async fn the_lines_of_a_deal_that_follows_a_pass_out_are_told_too() {
    let mut chat = Chat::plain().await;
    chat.begins_typing(FIVE, "sheepshead create no-pick=doubler").await;
    for _ in 0..5 {
        chat.writes_dm(&chat.last_prompt().0, "pass").await;
    }
    assert_says!(chat.having(Purpose::Notice).pop().unwrap(), "All have passed: a doubler");
    chat.wait(11).await;
    let (first, _) = chat.last_prompt();
    chat.writes_dm(&first, "pass").await;
    assert_says!(chat.table(), format!("{first} passes"));
    assert_says!(chat.table(), "Stake ×2");
}

#[tokio::test]
async fn help_and_rules_are_those_of_the_game_in_view() {
    let mut chat = Chat::plain().await;
    assert_says!(chat.says("Ann", "rules").await, "How to play Bettler");
    chat.says("Ann", "sheepshead create").await;
    assert_says!(chat.says("Ben", "rules").await, "How to play Sheepshead");
    assert_says!(chat.writes_dm("Ann", "help").await, "Moves: pick, pass, call");
    assert_says!(chat.says("Ben", "karuta rules").await, "How to play American Karuta");
    for platform in [platform("chat"), super::chat::plain_platform("chat")] {
        let mut chat = Chat::with(settings(1), vec![platform]).await;
        for game in bettler_core::ids::GameKind::all() {
            for line in ["help", "rules", "create", "options", "close"] {
                super::chat::check_bounds(
                    &chat.says("Ann", &format!("{} {line}", game.name())).await.content,
                );
            }
        }
    }
}
