//! A person at several tables: how many they may have, and which one a line is for.

use bettler_core::ids::PlayerId;
use bettler_core::table::Table;

use super::chat::{account, direct};
use super::{CHANNEL, Chat, Message, Said, assert_says, on_both};
use crate::*;

on_both!(a_reply_goes_to_its_table_even_from_an_old_hand_and_after_a_restart);

const SHEEPSHEAD: &str = "sheepshead create auto-skip=off";

impl Chat {
    /// Opens a table, and returns its code.
    async fn opens(&mut self, who: &str, place: &str, create: &str) -> String {
        let before: Vec<_> = self.tables().into_iter().map(|it| it.table.id).collect();
        let said = self.says_in(who, place, create).await;
        let mut new = self.tables().into_iter().filter(|it| !before.contains(&it.table.id));
        new.next().unwrap_or_else(|| panic!("{said}")).table.code.clone()
    }

    /// A game of Sheepshead in Ann's DM, in which she may pick or pass.
    async fn ann_may_pass(&mut self) -> String {
        loop {
            let code = self.opens("Ann", "dm-Ann", SHEEPSHEAD).await;
            self.writes_dm("Ann", "start").await;
            self.wait(10).await;
            if self.hand_at(&code).button("Pass").is_some() {
                return code;
            }
            self.writes_dm("Ann", &format!("{code} close confirm")).await;
        }
    }

    fn with_code(&self, code: &str) -> Table {
        let mut tables = self.tables().into_iter();
        tables.find(|it| it.table.code == code).expect("that table is open").table.clone()
    }

    fn hand_at(&self, code: &str) -> Message {
        let is_hand = |it: &&Message| matches!(it.purpose, Purpose::Prompt | Purpose::Hand);
        let mut hands = self.seen_by("Ann").filter(is_hand);
        hands.rfind(|it| it.to_string().contains(code)).expect("a hand names it").clone()
    }

    async fn ann(&self) -> PlayerId {
        self.store.find_player(&account("Ann")).await.unwrap().unwrap().id
    }

    /// At which of `codes` Ann is asked.
    async fn asked_at<const N: usize>(&self, codes: [&String; N]) -> [bool; N] {
        let ann = self.ann().await;
        codes.map(|code| self.with_code(code).waits_for(ann))
    }

    async fn replies_to(&mut self, message: &Message, line: &str) -> Said {
        let mut incoming =
            self.incoming("Ann", direct(&account("Ann")), Request::Text(line.into()));
        let (message, sent_at) = (message.id.clone(), Some(Time(0)));
        incoming.replying_to = Some(RepliedTo { message, sent_at, is_command: false });
        self.send(incoming, None).await
    }

    async fn chooses(&mut self, question: &Said, code: &str) -> Said {
        let mut buttons = question.content.actions.iter().flatten();
        let id = buttons.find(|it| it.label.ends_with(code)).unwrap().id.clone();
        let incoming = self.incoming("Ann", direct(&account("Ann")), Request::Press(id));
        self.send(incoming, None).await
    }
}

#[tokio::test]
async fn beside_one_fast_table_there_is_room_for_twenty_slow_or_solo_ones() {
    let mut chat = Chat::trio().await;
    chat.says_in("Dee", "attic", "create").await;
    assert_says!(chat.says_in("Ann", "attic", "join").await, "You already sit at a fast table");
    chat.says_in("Dee", "attic", "options clock=1d").await;
    assert_says!(chat.says_in("Ann", "attic", "join").await, "You have a seat");
    let name = "W".repeat(40);
    for _ in 1..20 {
        chat.opens("Ann", "dm-Ann", &format!("sheepshead create name={name}")).await;
    }
    assert_says!(chat.writes_dm("Ann", "create").await, "You have 20 slow or solo tables");
    chat.says_in("Eve", "porch", "create clock=1d").await;
    assert_says!(chat.says_in("Ann", "porch", "join").await, "You have 20 slow or solo tables");
    let mut listed = 0;
    for page in 1..=3 {
        let turns = chat.writes_dm("Ann", &format!("turns {page}")).await;
        super::chat::check_bounds(&turns.content);
        listed += turns.to_string().matches(" – ").count();
    }
    assert_eq!(listed, 21);
    chat.says_in("Ann", "attic", "leave").await;
    assert_says!(chat.says_in("Ann", "porch", "join").await, "You have a seat");
}

#[tokio::test]
async fn solo_games_that_were_left_count_too() {
    let mut chat = Chat::new().await;
    for _ in 0..20 {
        chat.begins(&["Ann"], "").await;
        chat.says("Ann", "leave").await;
    }
    assert_says!(chat.says("Ann", "create").await, "You have 20 slow or solo tables");
}

#[tokio::test]
async fn nobody_can_give_someone_else_a_second_fast_table() {
    let mut chat = Chat::trio().await;
    chat.says_in("Ann", "attic", "create").await;
    assert_says!(chat.says_in("Dee", "attic", "join").await, "playing at another fast table");
    chat.says_in("Dee", "porch", "create clock=1d").await;
    chat.says_in("Ann", "porch", "join").await;
    let faster = chat.says_in("Dee", "porch", "options clock=90s").await;
    assert_says!(faster, "playing at another fast table");
    chat.says("Ann", "leave").await;
    assert_says!(chat.says_in("Dee", "attic", "join").await, "You have a seat");
}

#[tokio::test]
async fn a_bare_move_goes_to_the_only_table_that_waits_and_otherwise_is_asked_about() {
    let mut chat = Chat::new().await;
    let (first, second) = (chat.ann_may_pass().await, chat.ann_may_pass().await);
    assert_says!(chat.writes_dm("Ann", "hello there").await, "/cards help");

    let question = chat.writes_dm("Ann", "pass").await;
    assert!(matches!(question.answer, Answer::Private(_)));
    insta::assert_snapshot!(question);
    assert_eq!(chat.asked_at([&first, &second]).await, [true, true]);
    chat.chooses(&question, &second).await;
    assert_eq!(chat.asked_at([&first, &second]).await, [true, false]);
    chat.chooses(&question, &first).await;
    assert_eq!(chat.asked_at([&first, &second]).await, [true, false], "it is answered once");

    chat.writes_dm("Ann", "pass").await;
    assert_eq!(chat.asked_at([&first, &second]).await, [false, false]);
    assert_says!(chat.writes_dm("Ann", "pass").await, "None of your tables is waiting");
}

#[tokio::test]
async fn an_answer_never_plays_a_later_turn_than_the_one_that_was_asked_about() {
    let mut chat = Chat::new().await;
    let (first, _) = (chat.ann_may_pass().await, chat.ann_may_pass().await);
    let question = chat.writes_dm("Ann", "pick").await;
    chat.presses_on("Ann", &chat.hand_at(&first), "Pass").await;
    chat.wait(30).await;
    let made = chat.moves_made().await;
    chat.chooses(&question, &first).await;
    assert_eq!(chat.moves_made().await, made);
}

#[tokio::test]
async fn a_code_chooses_the_table_however_it_is_typed() {
    let mut chat = Chat::plain().await;
    let other = chat.ann_may_pass().await;
    for form in ["CODE pass", "code: Pass.", "pass CODE", "`CODE` pass", "!CODE pass", "Pass code!"]
    {
        let code = chat.ann_may_pass().await;
        let line = form.replace("CODE", &code).replace("code", &code.to_lowercase());
        chat.writes_dm("Ann", &line).await;
        assert_eq!(chat.asked_at([&other, &code]).await, [true, false], "{line}");
        chat.writes_dm("Ann", &format!("close confirm {code}")).await;
    }

    let code = chat.ann_may_pass().await;
    insta::assert_snapshot!(chat.writes_dm("Ann", "leave").await);
    chat.writes_dm("Ann", "rules").await;
    chat.writes_dm("Ann", &code).await;
    assert_eq!(chat.asked_at([&other, &code]).await, [true, true], "the question was dropped");
    assert_says!(chat.messages.last().unwrap(), code);
    chat.writes_dm("Ann", "pass").await;
    chat.writes_dm("Ann", &other).await;
    assert_eq!(chat.asked_at([&other, &code]).await, [false, true]);
}

#[tokio::test]
async fn a_code_or_a_button_shows_nobody_a_table_that_is_not_theirs() {
    let mut chat = Chat::new().await;
    let code = chat.ann_may_pass().await;
    let turns = chat.writes_dm("Ann", "turns").await;
    let pressed = chat.follows("Ben", &turns, &format!("Sheepshead {code}")).await;
    assert_says!(pressed, "You have no seat at this table");
    for line in [code.clone(), format!("{code} table")] {
        assert!(!chat.writes_dm("Ben", &line).await.to_string().contains("Ann"));
    }
}

async fn a_reply_goes_to_its_table_even_from_an_old_hand_and_after_a_restart(url: &str) {
    let platforms = vec![super::chat::plain_platform("chat")];
    let mut chat =
        Chat::on(Store::open(url).await.unwrap(), super::chat::settings(1), platforms).await;
    let (first, second) = (chat.ann_may_pass().await, chat.ann_may_pass().await);
    let old = chat.hand_at(&first);
    chat.writes_dm("Ann", &first).await;
    assert_ne!(chat.hand_at(&first).id, old.id);
    chat.restart().await;
    chat.replies_to(&old, "pass").await;
    assert_eq!(chat.asked_at([&first, &second]).await, [false, true]);

    chat.replies_to(&old, "close confirm").await;
    assert_says!(chat.replies_to(&old, "pass").await, "has closed");
    assert_eq!(chat.asked_at([&second]).await, [true]);
    chat.host.stop().await;
}

#[tokio::test]
async fn a_command_in_a_tables_place_or_under_its_game_needs_no_question() {
    let mut chat = Chat::trio().await;
    chat.plays_until_turn_of("Ann").await;
    let (fast, solo) = (chat.committed().table.code.clone(), chat.ann_may_pass().await);
    let mut pass = chat.incoming("Ann", direct(&account("Ann")), Request::Mention);
    pass.request =
        Request::Command { path: vec!["sheepshead".into(), "pass".into()], arguments: vec![] };
    chat.send(pass, None).await;
    assert_eq!(chat.asked_at([&fast, &solo]).await, [true, false]);
    chat.wait(10).await;
    assert_says!(chat.says("Ann", "leave").await, "A computer holds your seat");
    assert_eq!(chat.asked_at([&fast, &solo]).await, [false, true]);
    assert_says!(chat.writes_dm("Ann", "back").await, fast);
}

#[tokio::test]
async fn turns_lists_the_most_urgent_first_and_each_hand_is_a_tap_away() {
    let mut chat = Chat::new().await;
    assert_says!(chat.says("Ann", "turns").await, "You have no table");
    chat.says("Ann", "seek karuta").await;
    assert_says!(chat.says("Ann", "turns").await, "an open challenge or seek");
    chat.says("Ann", "withdraw").await;
    let solo = chat.ann_may_pass().await;
    let lobby = chat.opens("Ben", "porch", "president create clock=1d name=Family").await;
    chat.says_in("Ann", "porch", "join").await;
    let mut playing = Vec::new();
    for (place, clock) in [("attic", "1d"), (CHANNEL, "5m")] {
        let code = chat.opens("Ben", place, &format!("create clock={clock} auto-skip=off")).await;
        chat.says_in("Ann", place, "ready").await;
        chat.says_in("Ben", place, "start").await;
        chat.wait(5).await;
        while chat.asked_at([&code]).await == [false] {
            let asks = |it: &&Message| !it.moves().is_empty() && it.to_string().contains(&code);
            let bens = chat.seen_by("Ben").rfind(asks).cloned();
            if let Some((hand, first)) = bens.and_then(|it| Some((it.clone(), it.moves().pop()?))) {
                chat.presses_on("Ben", &hand, &first).await;
            }
            chat.wait(3).await;
        }
        playing.push(code);
    }
    let turns = chat.writes_dm("Ann", "turns").await;
    insta::assert_snapshot!(turns);
    let labels: Vec<_> = turns.content.actions.concat().into_iter().map(|it| it.label).collect();
    let codes: Vec<_> = labels.iter().map(|it| it.rsplit(' ').next().unwrap()).collect();
    assert_eq!(codes, [&playing[1], &playing[0], &lobby, &solo]);
    for code in [&playing[0], &solo] {
        let hand = chat.chooses(&turns, code).await;
        assert_says!(hand, code);
        assert!(matches!(hand.answer, Answer::Hand { .. }));
    }
    assert_says!(chat.chooses(&turns, &lobby).await, "Family");
}

#[tokio::test]
async fn without_buttons_turns_links_to_each_hand_and_never_answers_in_the_open() {
    let mut chat = Chat::plain().await;
    let code = chat.ann_may_pass().await;
    let turns = chat.says("Ann", "turns").await;
    assert!(matches!(turns.answer, Answer::Private(_)));
    let hand = chat.hand_at(&code).id;
    let leads_there =
        |span: &Span| matches!(span, Span::Message { message, .. } if *message == hand);
    assert!(turns.content.text().0.iter().any(leads_there), "{turns}");
}

#[tokio::test]
async fn a_slow_table_keeps_nobody_from_a_typed_lesson_and_gets_none_of_its_answers() {
    let mut chat = Chat::plain().await;
    chat.begins_typing(&super::TRIO, "sheepshead create seats=3 clock=1d").await;
    let (who, made) = (chat.last_prompt().0, chat.moves_made().await);
    chat.writes_dm(&who, "sheepshead tutorial").await;
    assert_says!(chat.writes_dm(&who, "pass").await, "That was for the lesson");
    assert_eq!(chat.moves_made().await, made);
    chat.writes_dm(&who, "turns").await;
    chat.writes_dm(&who, "pass").await;
    assert_eq!(chat.moves_made().await, made + 1);
}

#[tokio::test]
async fn what_is_said_after_a_match_does_not_reach_another_table() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann"], "seats=3 rounds=1").await;
    chat.finishes().await;
    let other = chat.ann_may_pass().await;
    for line in ["pass", "leave", "close confirm"] {
        chat.says("Ann", line).await;
        assert_eq!(chat.asked_at([&other]).await, [true], "{line}");
    }

    let mut chat = Chat::new().await;
    chat.begins(&["Ann"], "seats=3 rounds=1").await;
    chat.finishes().await;
    let other = chat.ann_may_pass().await;
    assert_says!(chat.writes_dm("Ann", "say good game").await, "Which table is that for?");
    chat.wait(600).await;
    chat.writes_dm("Ann", "bettler leave").await;
    assert_eq!(chat.asked_at([&other]).await, [true]);
}

#[tokio::test]
async fn the_question_before_resigning_names_its_table_where_another_could_be_meant() {
    let mut chat = Chat::plain().await;
    chat.begins_typing(&super::TRIO, "create seats=3").await;
    let solo = chat.ann_may_pass().await;
    let question = chat.says("Ann", &format!("close {solo}")).await;
    assert!(matches!(question.answer, Answer::Private(_)));
    assert_says!(question, format!("!close confirm {solo}"));
    assert_says!(chat.says("Ann", "close").await, "type !close confirm.");
}

#[tokio::test]
async fn one_person_alone_holds_only_one_room_against_others() {
    let mut chat = Chat::new().await;
    let older = chat.opens("Ann", "attic", "create").await;
    chat.wait(1).await;
    chat.says("Ann", "create").await;
    assert_says!(chat.says("Ben", "create").await, "There is already a table here");
    chat.says_in("Ben", "attic", "create").await;
    assert_says!(chat.table_in("attic").unwrap(), "Ben's table");
    let told = chat.direct_of("Ann").iter().map(Message::to_string).collect::<String>();
    assert_says!(told, "so yours goes on here");
    assert_says!(told, "1. Ann (host)");
    chat.writes_dm("Ann", &format!("{older} start")).await;
    assert_says!(chat.hand_at(&older), "Your cards");
}
