//! President at a table: a trade in which two people choose at once, and eight seats.

use bettler_core::games::move_words;
use bettler_core::message::Purpose;
use bettler_core::table::Table;
use bettler_engine::Seat;

use super::chat::check_bounds;
use super::{Chat, EIGHT, Message, assert_says};

/// People sit in the order of [`EIGHT`].
fn seat(who: &str) -> Seat {
    Seat(EIGHT.iter().position(|it| *it == who).unwrap() as u8)
}

fn choices(table: &Table, who: &str) -> Vec<String> {
    table.ongoing().unwrap().game.choices(seat(who))
}

impl Chat {
    /// Those who have cards to give back, the President first.
    fn givers(&self) -> Vec<&'static str> {
        let table = &self.committed().table;
        let gives = |who: &&str| choices(table, who).iter().any(|it| it.starts_with("give"));
        let mut givers: Vec<_> =
            EIGHT[..table.chairs.len()].iter().copied().filter(gives).collect();
        givers.sort_by_key(|who| std::cmp::Reverse(choices(table, who)[0].split(' ').count()));
        givers
    }

    /// Five people, who may take hints, type their way to the first trade. Returns the President
    /// and the Vice-President.
    async fn reaches_the_trade(&mut self) -> [&'static str; 2] {
        self.gathers(&EIGHT[..5], "president create rounds=2 auto-skip=off").await;
        for who in &EIGHT[..5] {
            self.says("Ann", &format!("hints {who}")).await;
        }
        self.all_say(&EIGHT[..5], "ready").await;
        while self.givers().is_empty() {
            let table = &self.committed().table;
            match EIGHT[..5].iter().find(|who| table.chairs[seat(who).index()].question().is_some())
            {
                Some(who) => self.makes_a_move(who).await,
                None => self.wait(1).await,
            }
        }
        self.givers().try_into().unwrap()
    }

    async fn makes_a_move(&mut self, who: &str) {
        let legal = choices(&self.committed().table, who);
        let chosen = legal.iter().find(|it| *it != "skip").unwrap_or(&legal[0]);
        self.writes_dm(who, &chosen.to_lowercase()).await;
    }

    /// Taps a card that is not picked out yet, and returns its label.
    async fn picks_out_a_card(&mut self, who: &str) -> String {
        let hand = self.hand(who);
        let label = hand.moves().into_iter().find(|it| !it.starts_with('✓')).unwrap();
        self.presses_on(who, &hand, &label).await;
        label
    }

    /// Taps what it takes to give cards back, and counts the taps.
    async fn gives_by_tapping(&mut self, who: &str) -> usize {
        for taps in 0..5 {
            if !self.givers().contains(&who) {
                return taps;
            }
            let hand = self.hand(who);
            let starting = |word| hand.moves().into_iter().find(|it| it.starts_with(word));
            match starting("Confirm").or_else(|| starting("Give")) {
                Some(label) => drop(self.presses_on(who, &hand, &label).await),
                None => drop(self.picks_out_a_card(who).await),
            }
        }
        panic!("{who} cannot give: {}", self.hand(who));
    }

    /// Plays to the end, and returns the seats that gave cards back, in order.
    async fn gifts_on_record(&mut self) -> Vec<Seat> {
        let moves = self.finishes().await.moves.into_iter();
        moves.filter(|it| it.notation.starts_with("give")).map(|it| it.seat).collect()
    }
}

async fn trade() -> (Chat, [&'static str; 2]) {
    let mut chat = Chat::new().await;
    let givers = chat.reaches_the_trade().await;
    (chat, givers)
}

fn picked_out(hand: &Message) -> usize {
    hand.moves().iter().filter(|label| label.starts_with('✓')).count()
}

#[tokio::test]
async fn the_two_give_in_either_order_with_the_buttons_that_they_were_first_shown() {
    for reversed in [false, true] {
        let (mut chat, mut order) = trade().await;
        let president = order[0];
        order.rotate_left(usize::from(reversed));
        let buttons = chat.hand(order[1]).content.actions;
        for who in order {
            if who == order[1] {
                assert_eq!(chat.hand(who).content.actions, buttons);
            }
            assert_eq!(chat.gives_by_tapping(who).await, if who == president { 3 } else { 1 });
        }
        assert_eq!(chat.gifts_on_record().await, order.map(seat));
    }
}

#[tokio::test]
async fn ones_gift_and_a_restart_leave_the_others_half_made_choice_alone() {
    let (mut chat, [president, vice]) = trade().await;
    chat.picks_out_a_card(president).await;
    let before = chat.hand(president).content.actions;
    assert_eq!(picked_out(&chat.hand(president)), 1);
    chat.gives_by_tapping(vice).await;
    assert_eq!(chat.hand(president).content.actions, before);
    chat.restart().await;
    assert_eq!(chat.hand(president).content.actions, before);
    assert_eq!(chat.gives_by_tapping(president).await, 2);
}

#[tokio::test]
async fn each_has_a_clock_of_their_own_which_the_others_gift_does_not_move() {
    let (mut chat, [president, vice]) = trade().await;
    chat.wait(60).await;
    assert_eq!(chat.having(Purpose::Reminder).len(), 2);
    chat.picks_out_a_card(president).await;
    chat.gives_by_tapping(vice).await;
    chat.wait(28).await;
    assert_eq!(chat.givers(), [president]);
    chat.wait(2).await;
    assert!(chat.givers().is_empty());
    assert_says!(chat.hand(president), "Your time ran out");
    assert!(!chat.hand(vice).to_string().contains("Your time ran out"));
}

#[tokio::test]
async fn if_both_run_out_of_time_or_leave_computers_give_for_both() {
    for (line, seconds) in [("hand", 91), ("leave", 4)] {
        let (mut chat, givers) = trade().await;
        chat.picks_out_a_card(givers[0]).await;
        for who in givers {
            chat.writes_dm(who, line).await;
        }
        chat.wait(seconds).await;
        assert!(chat.givers().is_empty(), "{line}");
        assert_eq!(chat.gifts_on_record().await.len(), 2);
    }
}

#[tokio::test]
async fn a_computer_that_gives_for_one_leaves_the_other_their_choice() {
    let (mut chat, [president, vice]) = trade().await;
    chat.picks_out_a_card(president).await;
    chat.writes_dm(vice, "leave").await;
    chat.wait(5).await;
    assert_eq!(chat.givers(), [president]);
    assert_eq!(chat.gives_by_tapping(president).await, 2);
}

#[tokio::test]
async fn whoever_wants_to_confirm_does_so_once_for_one_card_or_two() {
    let (mut chat, [president, vice]) = trade().await;
    for who in [president, vice] {
        chat.writes_dm(who, "settings confirm=on").await;
    }
    chat.picks_out_a_card(vice).await;
    assert_eq!(chat.gives_by_tapping(president).await, 3);
    assert_eq!(chat.givers(), [vice]);
    assert_eq!(chat.gives_by_tapping(vice).await, 1);
}

#[tokio::test]
async fn confirm_finds_room_beside_the_leads_of_the_largest_hand() {
    let mut chat = Chat::new().await;
    chat.begins(&EIGHT[..3], "president seats=3 jokers").await;
    let leader = chat.next_turn().await.unwrap();
    chat.writes_dm(&leader, "settings confirm=on").await;
    assert!(chat.hand(&leader).moves().len() >= 17);
    let tapped = chat.picks_out_a_card(&leader).await;
    check_bounds(&chat.hand(&leader).content);
    chat.presses(&leader, &format!("Confirm: {tapped}")).await;
    assert_eq!(chat.moves_made().await, 1);
}

#[tokio::test]
async fn where_messages_are_appended_ones_gift_sends_the_other_no_new_prompt() {
    for polls in ["off", "on"] {
        let mut chat = Chat::plain().await;
        for who in &EIGHT[..5] {
            chat.writes_dm(who, &format!("polls {polls}")).await;
        }
        let [president, vice] = chat.reaches_the_trade().await;
        let asked = chat.direct_of(president);
        assert_eq!(chat.hand(president).content.poll, polls == "on");
        chat.wait(5).await;
        chat.makes_a_move(vice).await;
        assert_eq!(chat.direct_of(president), asked);
        match polls {
            // In a poll the second card makes the move.
            "on" => assert_eq!(chat.gives_by_tapping(president).await, 2),
            _ => chat.makes_a_move(president).await,
        }
        assert!(chat.givers().is_empty());
    }
}

#[tokio::test]
async fn a_hint_names_a_gift_and_stays_through_the_others() {
    let (mut chat, [president, vice]) = trade().await;
    chat.presses_on(president, &chat.hand(president), "Hint").await;
    let table = &chat.committed().table;
    let is_hinted =
        |hand: &Message, gift: &String| hand.to_string().contains(&move_words(gift).to_string());
    let hinted =
        choices(table, president).into_iter().find(|it| is_hinted(&chat.hand(president), it));
    chat.gives_by_tapping(vice).await;
    chat.picks_out_a_card(president).await;
    assert!(is_hinted(&chat.hand(president), &hinted.unwrap()));
}

#[tokio::test]
async fn eight_people_play_two_rounds_and_every_page_about_them_fits() {
    let mut chat = Chat::new().await;
    chat.begins(&EIGHT, "president rounds=2 jokers revolution equal=skips").await;
    assert_eq!(chat.gifts_on_record().await.len(), 2);
    assert_says!(chat.announcement(), "Ratings:");
    for line in ["president highscores", "stats", "history", "replay 1 5", "verify 1", "options"] {
        check_bounds(&chat.says("Hal", line).await.content);
    }
}

#[tokio::test]
async fn either_games_name_reaches_the_table_at_hand() {
    let mut chat = Chat::plain().await;
    assert_says!(chat.says("Ann", "!president rules").await, "How to play President");
    assert_says!(chat.says("Ann", "!president plya").await, "Did you mean !president play?");
    chat.begins_typing(&EIGHT[..4], "!president create").await;
    assert_says!(chat.says("Ann", "rules").await, "How to play President");
    assert_says!(chat.says("Ann", "skpi").await, "Did you mean !skip?");
    for (made, prefix) in ["!president", "!bettler"].into_iter().enumerate() {
        chat.wait(1).await;
        let (who, _) = chat.last_prompt();
        let chosen = choices(&chat.committed().table, &who).remove(0);
        chat.says(&who, &format!("{prefix} {chosen}")).await;
        assert!(chat.moves_made().await > made);
    }
}
