//! Moves that are chosen before their turn. `secrecy.rs` shows that others see nothing of them.

mod pace;

use std::sync::Arc;

use bettler_core::message::Purpose;
use bettler_core::table::CommittedTable;
use bettler_engine::sheepshead::{Phase, Sheepshead, View};
use bettler_engine::{Card, Game, Seat, Viewer};

use super::chat::{Said, check_bounds, plain_platform, settings};
use super::{Chat, TRIO, assert_says};

const DUE: &str = "I make your premove in a moment";

fn after(who: &str) -> &'static str {
    TRIO[(seat(who).index() + 1) % TRIO.len()]
}

fn seat(who: &str) -> Seat {
    Seat(TRIO.iter().position(|it| *it == who).unwrap() as u8)
}

fn sheepshead_view(current: &CommittedTable, seat: Seat) -> View {
    let (_, state) = current.table.ongoing().unwrap().game.snapshot().unwrap();
    serde_json::from_value::<Sheepshead>(state).unwrap().view(Viewer::Seat(seat))
}

fn labels(said: &Said) -> Vec<String> {
    let enabled = said.content.actions.iter().flatten().filter(|it| it.enabled);
    enabled.map(|it| it.label.clone()).collect()
}

impl Chat {
    pub(super) fn current(&self) -> Arc<CommittedTable> {
        self.tables().remove(0)
    }

    /// A match of three with these options, and its people from the one who is asked first.
    async fn before_a_turn(options: &str) -> (Chat, [&'static str; 3]) {
        let mut chat = Chat::new().await;
        chat.begins(&TRIO, &format!("{options} seats=3 auto-skip=off")).await;
        let second = after(&chat.next_turn().await.unwrap());
        (chat, [after(after(second)), second, after(second)])
    }

    fn view_of(&self, who: &str) -> View {
        sheepshead_view(&self.current(), seat(who))
    }

    fn premoves_of(&self, who: &str) -> usize {
        self.current().table.chairs[seat(who).index()].premoves().len()
    }

    async fn opens_premoves(&mut self, who: &str) -> Said {
        self.presses_on(who, &self.hand(who), "Premove").await
    }

    async fn last_move(&self) -> String {
        let entries = self.store.peek("SELECT entries FROM log ORDER BY seq").await;
        entries.into_iter().rfind(|it| it.contains("Move\"")).unwrap()
    }
}

#[tokio::test]
async fn a_pass_is_chosen_by_buttons_and_made_minutes_after_its_turn_without_a_ping() {
    let (mut chat, [first, second, third]) = Chat::before_a_turn("sheepshead clock=1d").await;
    assert!(chat.hand(first).button("Premove").is_none());
    let menu = chat.opens_premoves(second).await;
    assert_says!(menu, "You have no premove");
    assert_eq!(labels(&menu), ["Pass"]);
    let menu = chat.follows(second, &menu, "Pass").await;
    assert_eq!(labels(&menu), ["✓ Pass", "Take all back"]);
    assert_says!(chat.hand(second), "Premove: pass.");

    chat.restart().await;
    chat.writes_dm(first, "pass").await;
    assert_says!(chat.hand(second), DUE);
    assert_eq!((chat.having(Purpose::Prompt), chat.having(Purpose::Reminder)), (vec![], vec![]));
    assert!((20_000..=302_000).contains(&chat.delay().await));
    assert_eq!(chat.asked().unwrap(), third);
    assert_says!(chat.last_move().await, "OwnMove");
    assert!(!chat.hand(second).to_string().contains("Premove:"));
}

#[tokio::test]
async fn it_is_made_while_its_player_is_away_and_goes_to_the_table_that_they_name() {
    let (mut chat, [first, second, _]) = Chat::before_a_turn("sheepshead clock=1d").await;
    let code = chat.current().table.code.clone();
    for line in ["sheepshead create", "start"] {
        chat.writes_dm(second, line).await;
    }
    assert_says!(chat.writes_dm(second, "premove pass").await, "Which table is that for?");
    assert_says!(chat.writes_dm(second, &format!("{code} premove pass")).await, "Premove: pass");
    assert_says!(chat.writes_dm(second, "away 3").await, "You are away");
    chat.writes_dm(first, "pass").await;
    chat.wait(302).await;
    assert_says!(chat.table(), format!("{second} passes"));
}

#[tokio::test]
async fn a_fast_hand_has_the_button_only_while_there_is_something_to_take_back() {
    let (mut chat, [_, second, _]) = Chat::before_a_turn("").await;
    let plain = chat.hand(second).content;
    assert!(plain.actions.iter().flatten().all(|it| it.label != "Premove"));
    let more = chat.presses_on(second, &chat.hand(second), "More").await;
    let menu = chat.follows(second, &more, "Premove").await;
    chat.follows(second, &menu, "Skip this trick").await;
    let menu = chat.opens_premoves(second).await;
    chat.follows(second, &menu, "✓ Skip this trick").await;
    assert_eq!(chat.hand(second).content, plain);
}

#[tokio::test]
async fn a_skip_holds_for_the_rest_of_its_trick_after_cards_that_are_still_legal() {
    for game in ["bettler", "president"] {
        let (mut chat, [first, second, third]) = Chat::before_a_turn(game).await;
        chat.moves_on().await;
        let menu = chat.writes_dm(third, "premove").await;
        let singles = labels(&menu);
        let (lowest, highest) = (singles[1].clone(), singles.last().unwrap().clone());
        let set = chat.writes_dm(third, &format!("Premove {highest}.")).await;
        assert_says!(set, format!("Premove: play {highest}."));
        chat.writes_dm(third, &format!("premove {lowest}")).await;
        let both = chat.writes_dm(third, "pre-move pass").await;
        assert_says!(both, format!("play {lowest}; skip the rest of this trick."));
        chat.writes_dm(second, "skip").await;
        chat.writes_dm(second, "premove skip").await;
        assert!((2000..=9000).contains(&chat.delay().await));
        assert_says!(chat.last_move().await, "play");

        // Both skip whatever the leader plays, as often as it takes.
        chat.moves_on().await;
        assert!(!chat.last_move().await.contains("skip"), "{first} cannot beat {lowest}");
        for _ in 0..2 {
            chat.delay().await;
            assert_says!(chat.last_move().await, "skip");
        }
        assert_eq!(chat.premoves_of(second) + chat.premoves_of(third), 0);
        chat.moves_on().await;
        assert!(!chat.hand(second).to_string().contains(DUE));
        let stale = chat.follows(third, &menu, "Skip this trick").await;
        assert_says!(stale, "That button was for an earlier trick");
        assert_eq!(chat.premoves_of(third), 0);
    }
}

#[tokio::test]
async fn a_card_waits_for_its_suit_and_one_that_is_not_legal_lapses_with_the_reason() {
    let (mut chat, [first, second, third]) =
        Chat::before_a_turn("sheepshead no-pick=leaster").await;
    for who in [first, second, third] {
        chat.writes_dm(who, "pass").await;
    }
    let view = chat.view_of(first);
    assert_eq!(view.phase, Phase::Playing);
    let ends = |who| -> (Card, Card) {
        let hand = chat.view_of(who).hand;
        let (trump, fail) = (hand[0], hand[hand.len() - 1]);
        assert!(view.is_trump(trump) && !view.is_trump(fail));
        (trump, fail)
    };
    let [(lead, _), (trump, fail), (_, astray)] = [first, second, third].map(ends);
    let set = chat.writes_dm(second, &format!("premove follow {fail}, {trump}")).await;
    assert_says!(set, format!("Premove: {} on a lead of trump; {}", trump.label(), fail.label()));
    assert_says!(
        chat.writes_dm(second, &format!("premove {lead}")).await,
        "cannot be chosen ahead"
    );
    chat.writes_dm(third, &format!("premove {astray}")).await;

    chat.writes_dm(first, &lead.to_string()).await;
    chat.delay().await;
    assert_says!(chat.last_move().await, trump);
    let hand = chat.hand(third);
    assert_says!(hand, format!("Your premove (play {}) has lapsed.", astray.label()));
    assert_says!(hand.to_string().split("lapsed.").nth(1).unwrap(), "trump");
    assert_eq!((hand.purpose, chat.premoves_of(second)), (Purpose::Prompt, 0));
    assert_eq!(chat.delay().await, 90_000);
}

#[tokio::test]
async fn a_premove_that_comes_with_the_turn_is_no_move() {
    let (mut chat, [first, second, _]) = Chat::before_a_turn("sheepshead clock=1d").await;
    let menu = chat.opens_premoves(second).await;
    chat.writes_dm(first, "pass").await;
    assert_says!(chat.follows(second, &menu, "Pass").await, "It is your turn now");
    assert_says!(chat.writes_dm(second, "premove pass").await, "Nothing was played");
    chat.wait(600).await;
    assert_eq!((chat.moves_made().await, chat.asked().unwrap().as_str()), (1, second));
    assert_says!(chat.says("Dee", "premove pass").await, "no seat");
}

#[tokio::test]
async fn it_is_taken_back_by_off_by_leaving_and_by_another_move_and_waits_for_a_pause() {
    for lines in [&["premove off"][..], &["leave", "back"], &["pick"], &[]] {
        let (mut chat, [first, second, _]) = Chat::before_a_turn("sheepshead").await;
        chat.writes_dm(second, "premove pass").await;
        chat.writes_dm(first, "pass").await;
        for line in lines {
            chat.writes_dm(second, line).await;
        }
        let made = chat.moves_made().await;
        chat.says("Mod", "pause").await;
        chat.wait(60).await;
        assert_eq!(chat.moves_made().await, made);
        chat.says("Mod", "resume").await;
        chat.wait(10).await;
        assert_eq!(chat.asked().unwrap() == second, !lines.is_empty(), "{lines:?}");
        assert_eq!(chat.moves_made().await, made + usize::from(lines.is_empty()));
    }
}

#[tokio::test]
async fn choosing_one_forgives_no_timeout_until_it_is_made() {
    let (mut chat, [first, ..]) = Chat::before_a_turn("").await;
    let timeouts =
        |chat: &Chat| chat.current().table.chairs[seat(first).index()].person().unwrap().timeouts;
    assert_eq!(chat.delay().await, 90_000);
    let active_at = chat.current().table.active_at;
    chat.writes_dm(first, "premove skip").await;
    assert_eq!((timeouts(&chat), chat.current().table.active_at), (1, active_at));
    chat.plays_until_turn_of(first).await;
    assert_says!(chat.hand(first), DUE);
    chat.delay().await;
    assert_eq!(timeouts(&chat), 0);
}

#[tokio::test]
async fn declines_answer_every_window_of_the_deal_and_are_held_back_like_any_answer() {
    let (mut chat, [first, second, third]) =
        Chat::before_a_turn("sheepshead blitz crack clock=1d").await;
    for who in [second, third] {
        assert_says!(chat.writes_dm(who, "premove decline").await, "no to every doubling");
    }
    chat.plays_until(|chat| chat.view_of(first).phase == Phase::Blitz).await;
    chat.wait(310).await;
    assert_says!(chat.hand(second), "Your answer is decline");
    assert_eq!(chat.view_of(first).phase, Phase::Blitz);
    chat.writes_dm(first, "decline").await;
    chat.wait(620).await;
    assert_eq!((chat.view_of(first).phase, chat.premoves_of(second)), (Phase::Playing, 0));
}

#[tokio::test]
async fn where_messages_are_appended_its_turn_sends_its_player_none_and_waits_for_no_delivery() {
    let mut chat = Chat::with(settings(1), vec![plain_platform("chat")]).await;
    chat.begins_typing(&TRIO, "sheepshead create seats=3 clock=1d").await;
    let (first, prompt) = chat.last_prompt();
    let (second, third) = (after(&first), after(after(&first)));
    assert_says!(prompt, "Between turns, premove lets you choose ahead.");
    assert_says!(chat.writes_dm(second, "premove").await, "premove pass leaves the blind");
    assert_says!(chat.writes_dm(second, "help sheepshead").await, "premove off");
    for who in [second, third] {
        assert_says!(chat.writes_dm(who, "premove pass").await, "premove off takes it back");
    }
    let hands = [second, third].map(|who| chat.hand(who));
    chat.stalled = true;
    chat.writes_dm(&first, "pass").await;
    chat.delay().await;
    chat.stalled = false;
    chat.settle().await;
    assert_eq!([second, third].map(|who| chat.hand(who)), hands);

    assert_says!(chat.writes_dm(third, "pick").await, "nothing was played");
    assert_says!(chat.hand(third), "premove off takes it back");
    let code = chat.current().table.code.clone();
    chat.writes_dm(third, &format!("{code} premove off")).await;
    assert_eq!(chat.last_prompt().0, third);
    chat.writes_dm(third, "pick").await;
    assert_eq!(chat.moves_made().await, 3);
}

#[tokio::test]
async fn every_button_that_is_offered_fits_a_message_and_is_taken() {
    for options in ["sheepshead crack hands=1", "president jokers rounds=1"] {
        let (mut chat, _) = Chat::before_a_turn(options).await;
        let mut pressed = 0;
        for turn in 0..18 {
            let who = after(&chat.next_turn().await.unwrap());
            let who = if turn % 2 == 0 { who } else { after(who) };
            let menu = chat.writes_dm(who, "premove").await;
            check_bounds(&menu.content);
            if let Some(label) = labels(&menu).last() {
                let chosen = chat.follows(who, &menu, label).await;
                check_bounds(&chosen.content);
                assert!(labels(&chosen).contains(&format!("✓ {label}")), "{chosen}");
                chat.follows(who, &chosen, "Take all back").await;
                pressed += 1;
            }
            chat.moves_on().await;
        }
        assert!(pressed >= 10, "{options}: {pressed}");
    }
    let mut chat = Chat::new().await;
    chat.begins(&["Ann"], "karuta").await;
    assert_says!(chat.writes_dm("Ann", "premove 3").await, "A race has no premoves");
}
