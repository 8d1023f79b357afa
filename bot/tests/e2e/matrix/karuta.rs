//! Karuta on Matrix, and across the platforms. The games are run by `crate::karuta`, beside its own.

use bettler_testkit::matrix::{Event, Player, Privacy, RoomId, Synapse};

use super::game::is_result;
use super::home::Home;
use super::shared::{Both, way_in};
use crate::karuta::Presser;
use crate::process::Bot;
use crate::racer::{Call, Racer, Spot};
use crate::samples;

fn is_frame(message: &Event) -> bool {
    message.body().starts_with("Reading ") || message.body().contains("First card in")
}

/// Someone who types positions, and goes by the bot's words alone.
struct Typist {
    player: Player,
    room: RoomId,
    last_call: usize,
}

impl Typist {
    fn new(player: &Player, room: &RoomId) -> Typist {
        Typist { player: player.clone(), room: room.clone(), last_call: 0 }
    }
}

impl Racer for Typist {
    async fn call(&mut self) -> Call {
        let look = || {
            let seen = self.player.sees(&self.room);
            if seen.iter().any(is_result) {
                return Some((usize::MAX, Call::Over));
            }
            let newest = seen.iter().rev().find_map(|it| Call::read(it.body(), &self.player.name));
            newest.filter(|(number, _)| *number > self.last_call)
        };
        let (number, call) = self.player.wait_for("the narrator's call", look).await;
        self.last_call = number;
        call
    }

    /// As the newest frame writes it out: a name, and then that side's rows.
    fn field(&self) -> Vec<Spot> {
        let frame = self.player.find(&self.room, is_frame).unwrap();
        let is_position = |word: &str| matches!(word.as_bytes(), [b'a'..=b'z', b'1'..=b'9']);
        let mut spots = Vec::new();
        for side in frame.body().split("\n\n").skip(1).take(2) {
            let (owner, rows) = side.split_once('\n').unwrap_or((side, ""));
            let words: Vec<&str> = rows.split_whitespace().collect();
            spots.extend(words.windows(2).filter(|pair| is_position(pair[0])).map(|pair| Spot {
                position: pair[0].to_owned(),
                card: pair[1].to_owned(),
                is_own: owner == self.player.name,
            }));
        }
        spots
    }

    async fn claim(&self, spot: &Spot) {
        self.player.say(&self.room, &spot.position).await;
    }

    async fn send(&self, spot: &Spot) {
        self.player.say(&self.room, &format!("send {}", spot.position)).await;
    }
}

/// Ann beats Bob, and is notified of no frame. Returns the frames: each as its message or edit
/// had it, and when she saw that.
pub(super) async fn whole_game(home: &Home, bot: &Bot, privacy: Privacy) -> Vec<Event> {
    let people = home.people(["Ann", "Bob"]).await;
    let room = home.room(privacy, &people).await;
    let game = home.seat_at(&room, &people, "!karuta create cards=10").await;
    let [mut ann, mut bob] = people.each_ref().map(|player| Typist::new(player, &room));
    tokio::join!(ann.win(), bob.lose());
    samples::save_from_matrix(&format!("karuta-matrix-{privacy:?}"), &people[0]).await;

    let record = game.record().await;
    let sent = |made: &serde_json::Value| made["move"].as_str().unwrap().starts_with("send ");
    assert!(record["moves"].as_array().unwrap().iter().any(sent));
    people[0].wait_for_text(&room, "!rematch").await;
    let mut events = people[0].events(&room);
    events.retain(|it| it.sender == home.account.id);
    let is_edit = |event: &Event| event.replaces().is_some();
    let shown = |event: &Event| match is_edit(event) {
        true => Event { content: event.content["m.new_content"].clone().into(), ..event.clone() },
        false => event.clone(),
    };
    let first = events.iter().position(|it| is_frame(&shown(it))).unwrap();
    let last = events.iter().rposition(|it| is_frame(&shown(it))).unwrap();
    assert!(events[..first].iter().any(|it| it.msgtype() == "m.image"), "no field as dealt");
    let notified = people[0].notified_of().await;
    for event in events[first..=last].iter().filter(|it| it.redacts.is_none()) {
        // That is what silences a client. A server sees only whether an encrypted event is an edit.
        assert_eq!(event.msgtype(), "m.notice", "{event}");
        let is_opaque = privacy == Privacy::Encrypted && !is_edit(event);
        assert_eq!(notified.contains(&event.id), is_opaque, "{event}");
        assert!(is_edit(event) || !event.body().contains('👉'), "a reveal moved the field");
    }
    let pictures = events.iter().filter(|it| it.msgtype() == "m.image");
    assert_eq!(pictures.count(), 2, "the field as dealt, and the result");
    let count = events.iter().filter(|it| notified.contains(&it.id)).count();
    println!("{privacy:?}: {count} of the bot's {} events notify by the server", events.len());
    let frames: Vec<_> = events.iter().map(shown).filter(is_frame).collect();
    assert!(!frames.iter().any(|it| it.body().contains("is void")));
    assert!(people[0].invites_from(&home.account.id).is_empty(), "a race needs no DM");
    home.assert_clean(bot, &game);
    frames
}

async fn a_game_is_finished_across_the_platforms_and_is_not_rated() {
    let Both { guild, users: [ann, _], players: [cy, _], home, room, line: _line } =
        Both::open().await;
    let lobby = home.lobby(&cy, &room, "!karuta create cards=10").await;
    ann.run(guild.channel, &way_in(lobby.body(), "Discord")).reply().await;
    ann.press(&ann.wait_for_button(guild.channel, "Ready").await, "Ready");
    cy.say(&room, "!ready").await;
    let (mut typist, mut presser) = (Typist::new(&cy, &room), Presser::new(&ann, guild.channel));
    tokio::join!(typist.win(), presser.lose());
    samples::save("karuta-across", &ann);

    let game = home.watch(&room, std::slice::from_ref(&cy));
    let on_discord = guild.watch(guild.channel, std::slice::from_ref(&ann)).record().await;
    assert_eq!(game.record().await, on_discord);
    assert!(on_discord["moves"].as_array().unwrap().iter().any(|made| made["seat"] == 1));
    ann.wait_for_text(guild.channel, "Cy **wins the match**").await;
    assert!(
        ann.history(guild.channel).iter().any(|it| it.content.contains("race across platforms"))
    );
    guild.assert_clean();
    home.assert_clean(&guild.bot, &game);
}

pub(crate) async fn games_are_finished_in_a_room_and_across_the_platforms(synapse: Synapse) {
    let home = Home::on(synapse).await;
    let bot = home.start(&home.settings()).await;
    tokio::join!(
        whole_game(&home, &bot, Privacy::Plain),
        whole_game(&home, &bot, Privacy::Encrypted),
        a_game_is_finished_across_the_platforms_and_is_not_rated(),
    );
}
