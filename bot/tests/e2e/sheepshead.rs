//! Sheepshead on Discord.

use std::collections::HashSet;

use bettler_testkit::discord::{Message, User};
use serde_json::{Value, json};

use crate::room::{Room, Turn, is_table, press_hand, whole_text};
use crate::samples;
use crate::terminal::Keyboard;

const RULE: &str = "when you lead and the trick is 1 then do not play trump";

/// People who pick whenever they may, and otherwise press their first button.
struct Sitting<'a> {
    room: &'a Room,
    people: Vec<User>,
    /// The first button of each prompt that was answered.
    answered: HashSet<String>,
}

fn moves(player: &User, hand: &Message) -> Vec<String> {
    let turn = Turn { player: player.clone(), hand: hand.clone() };
    turn.moves().into_iter().map(|button| button.label.clone()).collect()
}

impl Sitting<'_> {
    async fn start<'a>(room: &'a Room, people: &[User], options: &str) -> Sitting<'a> {
        let lobby = room.lobby(&people[0], &format!("/sheepshead create {options}")).await;
        for person in &people[1..] {
            person.run(room.channel, "/sheepshead join").reply().await;
            person.run(room.channel, "/sheepshead ready").reply().await;
        }
        people[0].press(&lobby, "Start");
        Sitting { room, people: people.to_vec(), answered: HashSet::new() }
    }

    /// `None` once the sitting is over.
    async fn next_turn(&mut self) -> Option<(User, Message)> {
        let turn_of = |person: &User| {
            let asks = |it: &Message| it.content.contains("Hand ") && !moves(person, it).is_empty();
            let hand = person.find(person.dm(), asks)?;
            (!self.answered.contains(&hand.buttons[0].id)).then(|| (person.clone(), hand))
        };
        let look = || match self.people[0].find(self.room.channel, |it| it.offers("Rematch")) {
            Some(_) => Some(None),
            None => self.people.iter().find_map(turn_of).map(Some),
        };
        let turn = self.room.discord.wait_for("a turn, or the end of the sitting", look).await?;
        self.answered.insert(turn.1.buttons[0].id.clone());
        Some(turn)
    }

    /// Presses a button, and returns the hand that answers it.
    async fn press(&self, player: &User, hand: &Message, label: &str) -> Message {
        let answer = press_hand(&self.room.discord, player, hand, label).await;
        // On a slow machine, an only move may have been made before the press.
        let is_only = hand.content.contains("your only move");
        assert!(
            is_only || !answer.content.contains("how things stand"),
            "a fresh button was stale: {answer}"
        );
        answer
    }

    /// Calls, thinks better of it, goes back to the call and buries. The table hears none of it
    /// before the end.
    async fn call_and_bury(&mut self, picker: &User, mut hand: Message) {
        let is_held = |it: &Message| is_table(it) && it.content.contains("has the blind");
        let table = picker.wait_for_message(self.room.channel, is_held).await;
        if hand.offers("Go alone") {
            hand = self.press(picker, &hand, "Go alone").await;
            hand = self.press(picker, &hand, "Change the call").await;
        }
        loop {
            self.answered.insert(hand.buttons[0].id.clone());
            let offered = moves(picker, &hand);
            if let Some(bury) = offered.iter().find(|label| label.starts_with("Bury ")) {
                let now = picker.find(self.room.channel, is_table).unwrap();
                assert_eq!(now.content, table.content, "the table heard of the draft");
                let buried = self.press(picker, &hand, bury).await;
                assert!(buried.content.contains("Buried: "), "{buried}");
                return;
            }
            let label = offered.iter().find(|label| !label.starts_with('✓')).unwrap();
            hand = self.press(picker, &hand, label).await;
        }
    }

    /// Returns the record.
    async fn play_out(&mut self) -> Value {
        while let Some((player, hand)) = self.next_turn().await {
            if hand.content.contains("You have the blind") || hand.content.contains("**Bury ") {
                self.call_and_bury(&player, hand).await;
            } else {
                self.press(&player, &hand, &moves(&player, &hand)[0]).await;
            }
        }
        for shown in self.people[0].history(self.room.channel) {
            let secret = ["Trump: ", "Fail: ", "You are the"].map(|it| shown.content.contains(it));
            assert_eq!(secret, [false; 3], "shown in public: {shown}");
        }
        self.room.watch(self.room.channel, &self.people).record().await
    }
}

#[tokio::test]
async fn five_finish_a_sitting_by_buttons_under_an_imported_rule_set_and_one_of_them_comes_late() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy", "Di", "Eve"]);
    let [ann, bob, .., eve] = &people;
    let set = format!("name = \"friday\"\nrules = [\"{RULE}\"]\n\n[options]\nhands = 2\n");
    let import = async |text: &str| {
        let form = ann.run(room.channel, "/sheepshead house do:import").modal().await;
        ann.submit(&form, &[(&form.inputs[0].label, text)]).reply().await.content
    };
    let refusal = import(&set.replace("play trump", "play trumpet")).await;
    assert!(refusal.contains("Line 2") && refusal.contains("trumpet"), "{refusal}");
    assert!(import(&set).await.contains("is saved"));
    assert!(bob.run(room.channel, "/sheepshead house").reply().await.content.contains("`friday`"));
    let export = bob.run(room.channel, "/sheepshead house do:export set:friday").reply().await;
    assert_eq!(export.attachments[0].filename, "friday.toml");
    assert_eq!(&*export.attachments[0].bytes, set.as_bytes());

    let mut sitting = Sitting::start(&room, &people[..4], "rules:friday").await;
    eve.press(&eve.wait_for_message(room.channel, is_table).await, "Join");
    eve.wait_for_text(room.channel, "You get a seat at the next deal").await;
    sitting.people.push(eve.clone());
    let record = sitting.play_out().await;
    samples::save("sheepshead-5", ann);

    let names: Vec<String> = serde_json::from_value(record["names"].clone()).unwrap();
    assert_eq!(names[..4], ["Ann", "Bob", "Cy", "Di"]);
    assert!(names[4].starts_with("🤖 ") && names[4].ends_with(" / Eve"), "{names:?}");
    assert_eq!(record["options"]["rules"]["rules"], json!([RULE]));
    assert!(ann.history(room.channel).iter().any(|it| it.content.contains(RULE)));
    for hand in 1..=2 {
        let summary = ann.wait_for_text(room.channel, &format!("Hand {hand} of 2 is over")).await;
        assert!(summary.content.contains("Buried: ") && whole_text(&summary).contains("Scorecard"));
    }
    let scores = ann.run(room.channel, "/sheepshead highscores").reply().await.content;
    for (name, hands) in [("Ann", "2 hands"), ("Eve", "1 hand")] {
        assert!(scores.lines().any(|it| it.contains(name) && it.contains(hands)), "{scores}");
    }
    room.assert_clean();
}

#[tokio::test]
async fn one_person_plays_computers_at_the_smallest_table_and_the_largest() {
    for seats in [3, 8] {
        let room = Room::open().await;
        let people = room.people(["Ann"]);
        let mut sitting = Sitting::start(&room, &people, &format!("seats:{seats} hands:1")).await;
        assert_eq!(sitting.play_out().await["names"].as_array().unwrap().len(), seats);
        samples::save(&format!("sheepshead-{seats}"), &people[0]);
        room.assert_clean();
    }
}

#[tokio::test]
async fn a_question_ends_once_all_have_answered_though_the_clock_allows_a_day() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    let mut sitting = Sitting::start(&room, &people, "seats:3 misdeal:true clock:1d").await;
    for person in &people {
        let question = person.wait_for_button(person.dm(), "No").await;
        assert!(question.content.contains("After 1 day,"), "{question}");
        sitting.press(person, &question, "No").await;
    }
    let (_, hand) = sitting.next_turn().await.unwrap();
    assert!(hand.offers("Pick"), "{hand}");
    room.assert_clean();
}

#[test]
fn a_sitting_is_played_in_the_terminal_by_typing_what_each_prompt_offers() {
    let mut keyboard = Keyboard::piped(&["sheepshead", "--seed", "4", "--option", "hands=3"]);
    let mut shown = keyboard.read();
    while !shown.contains("`rematch`") {
        let prompt = shown.rsplit("\n\n").next().unwrap();
        let offered = prompt.split('`').nth(1).unwrap_or_else(|| panic!("no move in: {shown}"));
        shown = keyboard.answer(offered);
    }
    let printed = &keyboard.printed;
    for words in
        ["Player has buried", "This trick: ", "Points in the bury: ", "Hand 3 of 3 is over"]
    {
        assert!(printed.contains(words), "no {words:?} in {printed}");
    }
    assert!(!printed.contains(": \n"), "a label has no cards: {printed}");
}
