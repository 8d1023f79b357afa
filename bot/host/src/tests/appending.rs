//! A platform that appends messages, has no buttons, and needs its DMs accepted.

use std::time::Duration;

use bettler_core::message::{Address, Purpose};
use bettler_core::port::{Answer, Platform, Request};

use super::chat::{account, place, plain_platform, platform, settings};
use super::{CHANNEL, Chat, Message, TRIO, assert_says};
use crate::Abilities;
use crate::outbox::{Failure, PendingSend};

impl Chat {
    pub(super) async fn plain() -> Chat {
        Chat::with(settings(1), vec![plain_platform("chat")]).await
    }

    /// The first of `people` creates a table by typing, and computers take the free seats.
    pub(super) async fn begins_typing(&mut self, people: &[&str], create: &str) {
        self.says(people[0], create).await;
        for who in &people[1..] {
            self.says(who, "ready").await;
        }
        self.says(people[0], "start").await;
    }

    pub(super) fn last_prompt(&self) -> (String, Message) {
        let prompt = self.having(Purpose::Prompt).pop().expect("someone was asked");
        let Address::Direct(reader) = &prompt.address else { panic!("a public prompt: {prompt}") };
        (reader.id.clone(), prompt)
    }

    /// Whoever was asked last types the first move that they were offered.
    pub(super) async fn types_on(&mut self) {
        let (who, prompt) = self.last_prompt();
        self.writes_dm(&who, &first_offer(&prompt)).await;
    }
}

pub(super) fn first_offer(prompt: &Message) -> String {
    let text = prompt.to_string();
    let offers =
        text.split("You can type: ").nth(1).unwrap_or_else(|| panic!("no moves in {text}"));
    offers.split([',', '\n']).next().unwrap().to_owned()
}

async fn trio() -> Chat {
    let mut chat = Chat::plain().await;
    chat.begins_typing(&TRIO, "create seats=3").await;
    chat
}

fn refuse_directs_to(chat: &mut Chat, who: &'static str) {
    chat.fault = Some(Box::new(move |pending, _| {
        (pending.address == Address::Direct(account(who))).then_some(Failure::DirectClosed)
    }));
}

#[tokio::test]
async fn a_turn_costs_two_messages_and_a_deal_one_more_for_each_other_person() {
    let mut chat = Chat::plain().await;
    chat.begins_typing(&TRIO, "create seats=3 auto-skip=off").await;
    let dealt = |chat: &Chat| {
        [Purpose::Prompt, Purpose::Hand, Purpose::Table].map(|it| chat.having(it).len())
    };
    // The lobby's last edit is as little urgent as the two hands, and is counted with them.
    assert_eq!(dealt(&chat), [1, 3, 1]);
    for turn in 1..=8 {
        let sent = chat.sent.len();
        chat.types_on().await;
        chat.wait(20).await;
        assert_eq!(chat.sent.len(), sent + 2);
        assert_eq!(dealt(&chat), [1 + turn, 3, 1 + turn]);
    }
}

#[tokio::test]
async fn each_move_is_told_to_each_reader_once() {
    let mut chat = Chat::plain().await;
    chat.begins_typing(&["Ann"], "create auto-skip=off").await;
    for _ in 0..4 {
        chat.wait(30).await;
        chat.types_on().await;
    }
    chat.wait(30).await;
    for reader in [Address::Direct(account("Ann")), Address::Place(place(CHANNEL))] {
        let messages = chat.messages.iter().filter(|message| message.address == reader);
        let told: Vec<_> = messages.flat_map(|it| &it.content.moves).map(|it| it.number).collect();
        assert!(told.len() >= 12, "{told:?}");
        assert!(told.windows(2).all(|pair| pair[1] == pair[0] + 1), "{told:?}");
    }
    assert_eq!(chat.having(Purpose::Prompt).len(), 5);
}

#[tokio::test]
async fn with_no_budget_the_prompt_goes_first_and_skipped_tables_are_never_sent() {
    let mut chat = trio().await;
    chat.stalled = true;
    for _ in 0..4 {
        chat.types_on().await;
        let lease = chat.host.outbox().next(&Platform("chat".into()), |_| true).unwrap();
        assert_eq!(lease.pending().purpose, Purpose::Prompt);
        chat.deliver(lease).await;
    }
    chat.stalled = false;
    chat.settle().await;
    let tables = chat.having(Purpose::Table);
    assert_eq!(tables.len(), 2);
    assert!(tables[1].content.moves.len() >= 4);
}

/// A chat with pictures, in which nothing is sent unless the test does it.
async fn scarce(people: &[&str], create: &str) -> Chat {
    let pictured = Abilities { pictures: true, ..plain_platform("chat") };
    let mut chat = Chat::with(settings(1), vec![pictured]).await;
    chat.says(people[0], create).await;
    for who in &people[1..] {
        chat.says(who, "ready").await;
    }
    chat.stalled = true;
    chat.says(people[0], "start").await;
    chat
}

impl Chat {
    /// Sends the one message that an adapter would if it could spare none.
    async fn sends_one(&mut self) -> Option<PendingSend> {
        let lease = self.host.outbox().next(&Platform("chat".into()), |it| !it.is_optional)?;
        let pending = lease.pending().clone();
        self.deliver(lease).await;
        self.host.settle().await;
        Some(pending)
    }
}

#[tokio::test]
async fn where_messages_are_scarce_quick_players_leave_the_table_a_picture_for_each_trick() {
    let mut chat = scarce(&TRIO, "create seats=3 rounds=1 auto-skip=off").await;
    let (mut passed, mut pictures, mut turns) = (0, 0, 0);
    let tricks = async |chat: &Chat| {
        let id = chat.store.table_in(&place(CHANNEL)).await.unwrap()?;
        chat.host.state.tables.if_awake(id)?.table.ongoing().map(|play| play.tricks)
    };
    while let Some(ended) = tricks(&chat).await {
        let Some(sent) = chat.sends_one().await else {
            chat.wait(1).await;
            continue;
        };
        pictures += u32::from(sent.purpose == Purpose::Table);
        if sent.purpose == Purpose::Prompt {
            assert!(passed <= 2, "{passed} messages went ahead of turn {turns}");
            assert!(turns < 2 || pictures == 1 + ended, "{pictures} pictures of {ended} tricks");
            chat.types_on().await;
            (passed, turns) = (0, turns + 1);
        } else {
            passed += 1;
        }
    }
    assert!(pictures > 3 && turns > 2 * pictures, "{pictures} pictures in {turns} turns");
}

#[tokio::test]
async fn a_verdict_that_had_to_wait_still_comes_above_the_next_deals_hand() {
    let mut chat = Chat::plain().await;
    chat.begins_typing(&TRIO, "create seats=3 auto-skip=off").await;
    chat.stalled = true;
    let is_verdict = |it: &Message| it.to_string().contains("Round 1 of 3 is over");
    let is_next = |it: &Message| it.to_string().contains("Round 2 of 3");
    while !chat.messages.iter().any(is_next) {
        chat.types_on().await;
        chat.wait(15).await;
        while chat.sends_one().await.expect("a prompt is due").purpose != Purpose::Prompt {}
    }
    chat.stalled = false;
    chat.settle().await;
    for who in TRIO {
        let own = || chat.messages.iter().filter(|it| it.address == Address::Direct(account(who)));
        assert!(own().position(is_verdict).unwrap() < own().position(is_next).unwrap(), "{who}");
    }
}

#[tokio::test]
async fn nothing_goes_ahead_of_a_prompt_while_another_tables_prompt_waits() {
    let mut chat = scarce(&TRIO, "create seats=3").await;
    chat.stalled = false;
    chat.says_in("Dee", "attic", "create seats=3").await;
    for who in ["Eve", "Fay"] {
        chat.says_in(who, "attic", "ready").await;
    }
    chat.stalled = true;
    chat.types_on().await;
    chat.says_in("Dee", "attic", "start").await;
    assert_eq!(chat.sends_one().await.unwrap().purpose, Purpose::Prompt);
}

#[tokio::test]
async fn the_room_hears_of_an_invitation_only_if_it_is_not_accepted_soon() {
    let mut chat = Chat::plain().await;
    let invite = |chat: &mut Chat, waiting: &'static [&str]| {
        chat.fault = Some(Box::new(move |pending, _| {
            let waits = waiting.iter().any(|who| pending.address == Address::Direct(account(who)));
            waits.then_some(Failure::DirectPending)
        }));
    };
    invite(&mut chat, &["Ben", "Cy"]);
    chat.begins_typing(&TRIO, "create seats=3").await;
    chat.wait(5).await;
    invite(&mut chat, &["Cy"]);
    chat.host.outbox().direct_opened(&account("Ben"));
    chat.settle().await;
    assert_says!(chat.table(), "2 of 3 ready");
    assert!(chat.having(Purpose::Notice).is_empty());
    chat.wait(6).await;
    let [notice] = &chat.having(Purpose::Notice)[..] else { panic!("not one notice") };
    assert_says!(notice, "Cy, please accept my invitation");
}

#[tokio::test]
async fn where_pictures_notify_a_race_is_one_picture_and_a_text_that_is_edited_while_in_view() {
    let mut chat = scarce(&["Ann", "Ben"], "karuta create").await;
    chat.stalled = false;
    chat.wait(16).await;
    let frames = |chat: &Chat| {
        let is_frame = |it: &&Message| matches!(it.purpose, Purpose::Prompt | Purpose::Reveal);
        chat.messages.iter().filter(is_frame).count()
    };
    assert_says!(chat.messages.last().unwrap(), "Reading ");
    assert_eq!(frames(&chat), 1);
    for _ in 0..5 {
        chat.host.outbox().chatter(&place(CHANNEL));
    }
    let sent = chat.sent.len();
    while chat.sent.len() == sent {
        chat.wait(1).await;
    }
    assert_eq!((frames(&chat), chat.sent[sent].purpose), (2, Purpose::Prompt));
    assert_eq!(chat.sent.iter().filter(|it| it.content.attachment.is_some()).count(), 1);
}

#[tokio::test]
async fn a_restart_sends_nothing_again() {
    let mut chat = trio().await;
    chat.types_on().await;
    let sent = chat.sent.len();
    chat.restart().await;
    assert_eq!(chat.sent.len(), sent);
    chat.types_on().await;
    assert_eq!(chat.moves_made().await, 2);
}

#[tokio::test]
async fn a_player_is_ready_only_once_their_dm_works_and_the_room_is_told_once() {
    let mut chat = Chat::plain().await;
    refuse_directs_to(&mut chat, "Ben");
    chat.begins_typing(&TRIO, "create seats=3").await;
    assert_says!(chat.table(), "Ben – has to accept my invitation");
    assert_says!(chat.table(), "2 of 3 ready");
    chat.restart().await;
    let notices = chat.having(Purpose::Notice);
    assert_eq!(notices.len(), 1);
    assert_says!(notices[0], "Ben, please accept my invitation");

    chat.fault = None;
    chat.host.outbox().direct_opened(&account("Ben"));
    chat.settle().await;
    assert_says!(chat.hand("Ben"), "Your cards");
}

#[tokio::test]
async fn a_hand_that_cannot_be_sent_is_withheld_until_there_is_a_new_dm() {
    let mut chat = Chat::plain().await;
    chat.begins_typing(&["Ann"], "create auto-skip=off").await;
    chat.wait(30).await;
    refuse_directs_to(&mut chat, "Ann");
    chat.types_on().await;
    chat.wait(30).await;
    assert_eq!(chat.having(Purpose::Prompt).len(), 1);
    assert_says!(chat.having(Purpose::Notice).pop().unwrap(), "accept my invitation");
    assert!(chat.seen_by("Ben").all(|message| !message.to_string().contains("Your cards:")));

    chat.fault = None;
    chat.host.outbox().direct_opened(&account("Ann"));
    chat.settle().await;
    assert_eq!(chat.having(Purpose::Prompt).len(), 2);
}

#[tokio::test]
async fn of_the_moves_typed_while_the_bot_was_down_only_the_first_for_the_open_turn_counts() {
    let mut chat = trio().await;
    let (who, prompt) = chat.last_prompt();
    let down_at = chat.clock.now();
    chat.clock.advance_to(down_at + Duration::from_secs(5));
    chat.restart().await;
    let others = TRIO.into_iter().filter(|other| *other != who).map(|other| (other, "skip".into()));
    for (who, line) in [(who.as_str(), first_offer(&prompt))].into_iter().chain(others) {
        let mut incoming = chat.incoming(who, place(&format!("dm-{who}")), Request::Text(line));
        incoming.at = down_at;
        chat.send(incoming, None).await;
    }
    assert_eq!(chat.moves_made().await, 1);
    assert_says!(chat.last_prompt().1, "That came before you were shown this turn");
}

#[tokio::test]
async fn a_refused_line_that_comes_again_is_not_taken_for_a_later_turn() {
    let mut chat = trio().await;
    let (first, _) = chat.last_prompt();
    let next = TRIO[(TRIO.iter().position(|who| *who == first).unwrap() + 1) % 3];
    let early = chat.incoming(next, place(&format!("dm-{next}")), Request::Text("skip".into()));
    assert_says!(chat.send(early.clone(), None).await, "not your turn");
    chat.types_on().await;
    assert!(matches!(chat.send(early, None).await.answer, Answer::Repeat));
    assert_eq!(chat.moves_made().await, 1);
}

#[tokio::test]
async fn a_refused_move_is_private_and_chat_and_other_bots_commands_get_no_answer() {
    let mut chat = trio().await;
    let (who, _) = chat.last_prompt();
    assert!(matches!(chat.says(&who, "skip").await.answer, Answer::Private(_)));
    for who in [who.as_str(), "Dee"] {
        assert!(matches!(chat.says(who, "weather tomorrow").await.answer, Answer::Silent));
        let talk = chat.incoming(who, place(CHANNEL), Request::Chat("qq".into()));
        assert!(matches!(chat.send(talk, None).await.answer, Answer::Silent));
    }
    assert_says!(chat.says("Dee", "craete").await, "!create");
    assert_says!(chat.writes_dm("Dee", "weather").await, "!bettler create");
    assert_eq!(chat.moves_made().await, 0);
}

#[tokio::test]
async fn a_player_who_chose_polls_gets_each_prompt_as_one_and_the_first_vote_counts() {
    let mut chat = trio().await;
    let (who, _) = chat.last_prompt();
    chat.writes_dm(&who, "polls on").await;
    let (_, poll) = chat.last_prompt();
    assert!(poll.content.poll && poll.content.attachment.is_none());
    assert_says!(poll, "Your cards");
    assert_eq!(poll.moves().len(), poll.content.actions.iter().flatten().count());
    chat.presses_on(&who, &poll, &poll.moves()[0]).await;
    chat.presses_on(&who, &poll, &poll.moves()[1]).await;
    assert_eq!(chat.moves_made().await, 1);
    assert!(!chat.last_prompt().1.content.poll);

    chat.restart().await;
    assert_says!(chat.writes_dm(&who, "polls").await, "Your turns come as polls");
}

#[tokio::test]
async fn a_table_that_would_push_turns_past_thirty_seconds_is_refused() {
    let mut chat = Chat::with(settings(1), vec![platform("chat"), plain_platform("slow")]).await;
    let slow = Platform("slow".into());
    chat.host.outbox().set_pace(&slow, Some(Duration::from_secs(5)));
    for table in 0..6 {
        let said =
            chat.says_in(&format!("slow/P{table}"), &format!("slow/{table}"), "create").await;
        assert!(matches!(said.answer, Answer::Done(_)), "{said}");
    }
    assert_says!(chat.says_in("slow/Ann", "slow/6", "create").await, "about 35 s");
    chat.says("Ben", "create").await;
    let join = format!("join {}", chat.code());
    assert_says!(chat.says_in("slow/Ann", "slow/6", &join).await, "about 35 s");
    assert!(matches!(chat.says_in("slow/Cy", "slow/0", "join").await.answer, Answer::Done(_)));

    chat.host.outbox().set_pace(&slow, None);
    assert!(matches!(chat.says_in("slow/Ann", "slow/6", &join).await.answer, Answer::Done(_)));
}

#[tokio::test]
async fn a_table_follows_its_place_to_a_successor_unless_another_is_there() {
    let mut chat = trio().await;
    chat.host.outbox().place_moved(&place(CHANNEL), &place("new"));
    chat.settle().await;
    assert_says!(chat.table_in("new").unwrap(), "Round 1 of 3");
    chat.says_in("Mod", "new", "pause").await;
    assert_says!(chat.table_in("new").unwrap(), "Paused");
    chat.says_in("Mod", "new", "resume").await;

    chat.says_in("Dee", "taken", "create").await;
    chat.host.outbox().place_moved(&place("new"), &place("taken"));
    chat.types_on().await;
    assert_eq!(chat.moves_made().await, 1);
    assert_says!(chat.table_in("taken").unwrap(), "Dee's table");
}

#[tokio::test]
async fn a_solo_game_is_played_in_a_dm_and_put_aside_by_a_word() {
    let mut chat = Chat::plain().await;
    chat.writes_dm("Ann", "create").await;
    chat.writes_dm("Ann", "start").await;
    chat.wait(30).await;
    chat.types_on().await;
    chat.says("Ben", "create").await;
    assert_says!(chat.says("Ann", "aside").await, "no longer waits for you");
    chat.says("Ann", "join").await;
    assert_says!(chat.table(), "2. Ann");
    assert_says!(chat.writes_dm("Ann", "ready").await, "You are ready");
}

#[tokio::test]
async fn waiting_for_a_newcomers_dm_neither_reposts_the_lobby_nor_edits_it_in_vain() {
    let mut chat = Chat::plain().await;
    refuse_directs_to(&mut chat, "Ben");
    chat.says("Ann", "create").await;
    chat.says("Ben", "join").await;
    chat.says("Cy", "join").await;
    let lobbies: Vec<_> = chat.sent.iter().filter(|it| it.purpose == Purpose::Lobby).collect();
    assert!(
        lobbies.windows(2).all(|it| it[0].id == it[1].id && it[0].content != it[1].content),
        "{lobbies:#?}"
    );
}
