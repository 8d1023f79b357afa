//! Karuta on Discord and in the terminal.

use std::collections::HashSet;
use std::time::Duration;

use bettler_testkit::discord::{
    Button, Callback, ChannelId, Config, EventFault, Interaction, Message, Route, User, permission,
};
use bettler_testkit::matrix::Synapse;
use futures::future::join_all;

use crate::matrix;
use crate::racer::{Call, Racer, Spot};
use crate::room::{Room, whole_text};
use crate::samples;
use crate::terminal::Keyboard;

const FAIR_TABLES: u64 = 5;
const FAIR_READINGS: usize = 4;
/// The least that is no tie.
const LEAD: Duration = Duration::from_millis(51);

/// Someone who plays by the field's buttons.
pub(crate) struct Presser {
    user: User,
    pub(crate) place: ChannelId,
    last_call: usize,
}

impl Presser {
    pub(crate) fn new(user: &User, place: ChannelId) -> Presser {
        Presser { user: user.clone(), place, last_call: 0 }
    }

    fn press(&self, spot: &Spot) -> Interaction {
        let (side, button) = self.button(&format!("claim {}", spot.position)).unwrap();
        self.user.press(&side, &button.id)
    }

    fn button(&self, notation: &str) -> Option<(Message, Button)> {
        self.user.sees(self.place).into_iter().find_map(|side| {
            let button = side.buttons.iter().find(|it| it.id.ends_with(notation))?.clone();
            Some((side, button))
        })
    }

    /// The narrator's message, in the first version that has one of these phrases.
    pub(crate) async fn told(&self, phrases: &[String]) -> Message {
        let tells = |it: &Message| phrases.iter().any(|words| it.content.contains(words));
        let look = |_: &[Message]| self.user.history(self.place).into_iter().find(tells);
        self.user.wait_for(self.place, &format!("{phrases:?}"), look).await
    }
}

impl Racer for Presser {
    async fn call(&mut self) -> Call {
        let name = self.user.name();
        let look = |seen: &[Message]| {
            if seen.iter().any(|it| it.offers("Rematch")) {
                return Some((usize::MAX, Call::Over));
            }
            let call = seen.iter().find_map(|it| Call::read(&it.content, &name))?;
            let is_green = |it: &Message| it.buttons.iter().any(|it| it.id.contains(":send "));
            let ready = !matches!(call.1, Call::Send { .. }) || seen.iter().any(is_green);
            (ready && call.0 > self.last_call).then_some(call)
        };
        let (number, call) = self.user.wait_for(self.place, "the narrator's call", look).await;
        self.last_call = number;
        call
    }

    fn field(&self) -> Vec<Spot> {
        let mut spots = Vec::new();
        for side in self.user.sees(self.place).iter().filter(|it| is_side(it)) {
            spots.extend(side.buttons.iter().filter(|it| !it.disabled).map(|button| Spot {
                position: button.id.rsplit(' ').next().unwrap().to_owned(),
                card: button.label.trim_end_matches('\u{2800}').to_owned(),
                is_own: side.content.contains(&self.user.name()),
            }));
        }
        spots
    }

    async fn claim(&self, spot: &Spot) {
        assert_eq!(self.press(spot).acknowledged().await.kind, Callback::DeferredUpdate);
    }

    async fn send(&self, spot: &Spot) {
        let notation = format!("send {}", spot.position);
        let green = self.user.wait_for(self.place, "a green card", |_| self.button(&notation));
        let (side, button) = green.await;
        self.user.press(&side, &button.id).acknowledged().await;
    }
}

fn is_side(message: &Message) -> bool {
    message.buttons.iter().any(|it| it.id.contains(":claim ") || it.id.contains(":send "))
}

/// Opens a table in `channel`, and starts its game wherever the lobby appears.
pub(crate) async fn begin(
    room: &Room,
    channel: ChannelId,
    names: [&str; 2],
    options: &str,
) -> [Presser; 2] {
    let [host, guest] = room.people(names);
    host.run(channel, &format!("/karuta create {options}")).reply().await;
    let place = room.discord.threads(channel).pop().unwrap_or(channel);
    let lobby = guest.wait_for_button(place, "Join").await;
    guest.press(&lobby, "Join").acknowledged().await;
    host.wait_for_text(place, &format!(". {} – ", names[1])).await;
    [host, guest].map(|user| {
        user.press(&lobby, "Ready");
        Presser::new(&user, place)
    })
}

/// Returns the result, once its record has been replayed.
async fn result(room: &Room, player: &Presser) -> String {
    let Presser { user, place, .. } = player;
    room.watch(*place, std::slice::from_ref(user)).record().await;
    whole_text(&user.wait_for_button(*place, "Record").await)
}

/// Each reveal was one edit of one message, with no picture and no buttons.
fn assert_reveals_are_small(room: &Room) {
    let mut reveals = room.discord.requests();
    reveals.retain(|it| it.body["content"].as_str().is_some_and(|text| text.contains('👉')));
    let (mut texts, mut messages) = (HashSet::new(), HashSet::new());
    for reveal in &reveals {
        assert!(reveal.route == Route::EditMessage && reveal.files.is_empty(), "{reveal:?}");
        assert!(reveal.body.to_string().len() < 500, "{reveal:?}");
        assert!(texts.insert(reveal.body["content"].to_string()), "sent twice: {reveal:?}");
        messages.insert(&reveal.path);
    }
    assert_eq!(messages.len(), 1);
}

async fn a_game_is_finished_in_a_thread_within_the_rate_limits() {
    let room = Room::open_with(Config::default(), "").await;
    let [mut ann, mut bob] = begin(&room, room.channel, ["Ann", "Bob"], "cards:10").await;
    let (viewer, thread) = (ann.user.clone(), ann.place);
    assert_eq!(room.discord.channel_name(thread), "American Karuta: Ann's table");
    tokio::join!(ann.win(), bob.lose());
    assert!(result(&room, &ann).await.contains("Ann: 0 left"));
    samples::save("karuta", &viewer);

    let history = viewer.history(thread);
    let first_reveal = history.iter().position(|it| it.content.contains('👉')).unwrap();
    let last_reveal = history.iter().rposition(|it| it.content.contains('👉')).unwrap();
    let rows = |it: &Message| it.buttons.last().map(|it| it.row);
    let shape = |it: &Message| (it.id, it.content.lines().count(), rows(it));
    let at_first: HashSet<_> = history[..first_reveal].iter().map(shape).collect();
    for version in &history[first_reveal..last_reveal] {
        let is_overflow = version.content.starts_with("More cards of");
        assert!(is_overflow || at_first.contains(&shape(version)), "the buttons moved: {version}");
    }
    let mut counting = false;
    for version in &history[first_reveal..last_reveal] {
        assert!(!(counting && is_side(version)), "the field changed in a countdown: {version}");
        if version.content.starts_with("Reading ") {
            counting = version.content.contains("Next card");
        }
    }
    assert!(history.iter().any(|it| it.content.contains("Next card <t:")));
    assert!(history[..first_reveal].iter().any(|it| it.attachments.len() == 1));
    assert_eq!(viewer.wait_for_button(thread, "Rematch").await.attachments.len(), 0);
    assert_reveals_are_small(&room);

    let scores = viewer.run(room.channel, "/karuta highscores").reply().await;
    assert!(scores.content.contains("Ann: 1 win"), "{scores}");
    room.assert_clean();
}

async fn without_a_thread_a_side_of_25_grows_in_the_channel() {
    let room = Room::open_with(Config::default(), "").await;
    room.discord.deny(room.channel, permission::CREATE_PUBLIC_THREADS);
    let [mut ann, mut bob] = begin(&room, room.channel, ["Ann", "Bob"], "cards:25").await;
    assert_eq!(ann.place, room.channel);
    let viewer = ann.user.clone();
    viewer.wait_for_text(room.channel, "Study!").await;
    viewer.wait_for(room.channel, "50 cards", |_| (ann.field().len() == 50).then_some(())).await;

    // Bob is sent one card more than is taken from him.
    let (found, _) = tokio::join!(ann.find(), bob.find());
    let right = found.unwrap();
    bob.fault(right.as_ref()).await;
    if let Some(spot) = &right {
        ann.claim(spot).await;
    }
    ann.find().await;
    let more = viewer.wait_for_text(room.channel, "More cards of Bob").await;
    assert!(more.buttons[0].id.ends_with(" v6"), "{more}");
    let sixth_row = ann.field().into_iter().find(|spot| spot.position == "v6").unwrap();
    let table = viewer.run(room.channel, "/karuta table").reply().await;
    assert!(table.attachments[0].alt.as_ref().unwrap().contains(&format!("v6 {}", sixth_row.card)));
    ann.claim(&sixth_row).await;
    samples::save("karuta-25", &viewer);
    bob.user.run(room.channel, "/karuta resign").reply().await;
    let record = room.watch(room.channel, &[viewer]).record().await;
    assert!(record["moves"].as_array().unwrap().iter().any(|it| it["move"] == "claim v6"));
    assert_reveals_are_small(&room);
    room.assert_clean();
}

async fn a_game_outlives_a_kill_in_mid_reading_and_that_reading_is_void() {
    let mut room = Room::open().await;
    let [mut ann, mut bob] = begin(&room, room.channel, ["Ann", "Bob"], "cards:10").await;
    let Call::Find { card } = ann.call().await else { panic!("no reading") };
    let dealt: Vec<_> = ann.field().into_iter().map(|spot| spot.card).collect();
    bob.call().await;
    bob.claim(&bob.field().into_iter().find(|spot| spot.card != card).unwrap()).await;
    room.bot.kill();
    room.start_again().await;

    let void = ann.told(&[format!("{card} is void: interrupted")]).await;
    assert!(!void.content.contains("fault"), "{void}");
    assert_eq!(ann.field().into_iter().map(|spot| spot.card).collect::<Vec<_>>(), dealt);
    tokio::join!(ann.win(), bob.lose());
    assert!(result(&room, &ann).await.contains("Ann: 0 left"));
    room.assert_refused_only(&[10008]);
}

/// The order of events decides what arrives first, and no timer, so the machine's load plays no part.
/// The host's tests try delays of every length, on a clock that they move themselves.
async fn race_in_reverse(room: &Room, table: u64) {
    let channel = room.discord.channel(room.guild, &format!("table-{table}"));
    let mut pair = begin(room, channel, ["Ann", "Bob"], "cards:25").await;
    let mut judged = 0;
    while judged < FAIR_READINGS {
        let [ann, bob] = &mut pair;
        let (spot, _) = tokio::join!(ann.find_live(), bob.find_live());
        // A tie would go to the owner, so half of the cards have to be stolen.
        let is_stolen = judged % 2 == 1;
        let (first, second) = if spot.is_own == is_stolen { (bob, ann) } else { (ann, bob) };

        room.discord.disturb("INTERACTION_CREATE", 1, EventFault::Reorder);
        first.press(&spot);
        // It blocks, so that no press from another table comes between the two.
        std::thread::sleep(LEAD);
        second.press(&spot).acknowledged().await;

        let ends = ["takes {}", "steals {}", "owns {}", "{} is void"];
        let told = first.told(&ends.map(|words| words.replace("{}", &spot.card))).await;
        // A bot that was starved of time voids the reading, which wrongs nobody.
        if !told.content.contains(&format!("{} is void", spot.card)) {
            let verb = if is_stolen { "steals" } else { "takes" };
            let verdict = format!("{} {verb} {}", first.user.name(), spot.card);
            assert!(told.content.contains(&verdict), "not {verdict:?}: {told}");
            judged += 1;
        }
    }
}

async fn whoever_pressed_51_ms_earlier_gets_the_card_in_20_readings_though_overtaken() {
    let room = Room::open_with(Config::default(), "").await;
    join_all((0..FAIR_TABLES).map(|table| race_in_reverse(&room, table))).await;
    room.assert_clean();
}

/// A game takes two minutes of real time, nearly all of it waiting, so they share one test thread.
#[tokio::test]
async fn games_on_discord_and_matrix() {
    let synapse = Synapse::shared();
    tokio::join!(
        matrix::karuta::games_are_finished_in_a_room_and_across_the_platforms(synapse),
        a_game_is_finished_in_a_thread_within_the_rate_limits(),
        without_a_thread_a_side_of_25_grows_in_the_channel(),
        a_game_outlives_a_kill_in_mid_reading_and_that_reading_is_void(),
        whoever_pressed_51_ms_earlier_gets_the_card_in_20_readings_though_overtaken(),
    );
}

/// The positions and cards of the last field that was printed.
fn printed_field(shown: &str) -> Vec<(&str, &str)> {
    let words: Vec<&str> = shown.rsplit_once(" stolen\n").unwrap().1.split_whitespace().collect();
    let is_position = |word: &str| matches!(word.as_bytes(), [b'a'..=b'z', b'1'..=b'9']);
    words.windows(2).filter(|pair| is_position(pair[0])).map(|pair| (pair[0], pair[1])).collect()
}

/// With this seed most of the first readings are live, so that the game is short.
#[test]
fn two_finish_a_game_at_one_keyboard() {
    let flags = ["karuta", "--humans", "2", "--option", "cards=10", "--seed", "2"];
    let mut keyboard = Keyboard::piped(&flags);
    let mut shown = keyboard.read();
    assert!(keyboard.answer("queen of hearts").contains("Name a card by its position"));
    while !shown.contains("`rematch`") {
        match Call::read(shown.rsplit("American Karuta ·").next().unwrap(), "Player 1") {
            Some((_, Call::Find { card })) => {
                let right =
                    printed_field(&shown).into_iter().find(|it| it.1 == card).map(|it| it.0);
                keyboard.answer(if right == Some("v1") { "@2 w1" } else { "@2 v1" });
                right.into_iter().for_each(|position| drop(keyboard.answer(position)));
                shown = keyboard.read();
            }
            Some((_, Call::Send { count })) => {
                let is_own = |at: &&str| at.starts_with(|column| ('a'..='e').contains(&column));
                let own = printed_field(&shown).into_iter().map(|(at, _)| at).filter(is_own);
                let lines: Vec<_> = own.take(count).map(|at| format!("send {at}")).collect();
                lines.iter().for_each(|line| shown = keyboard.answer(line));
            }
            _ => shown = keyboard.read(),
        }
    }
    for words in ["Player 1: 0 left", "Player 2 ❌ fault", "Player 1 wins the match"] {
        assert!(keyboard.printed.contains(words), "no {words:?} in {}", keyboard.printed);
    }
}
