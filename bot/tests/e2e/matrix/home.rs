//! The bot's account on a homeserver, and the way from there to a match.

use std::time::{Duration, Instant};

use bettler_testkit::matrix::{Account, Event, Player, Privacy, Proxy, RoomId, Synapse};
use futures::future::join_all;

use super::game::{Match, is_hand, is_prompt};
use crate::process::{Bot, TIMEOUT};
use crate::room::UNHURRIED;

pub(crate) const CONNECTED: &str = "serving Matrix as";

pub(crate) struct Home {
    pub(crate) synapse: Synapse,
    /// The bot's.
    pub(crate) account: Account,
}

/// Waits until `line` has seen `count` requests with `text` in their path.
pub(crate) async fn wait_for_requests(line: &Proxy, text: &str, count: usize) {
    let began = Instant::now();
    while line.requests(text) < count {
        assert!(began.elapsed() < TIMEOUT, "waited in vain for {count} requests for {text}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

impl Home {
    /// An account without rate limits on the shared server, and the running bot.
    pub(crate) async fn open() -> (Home, Bot) {
        let home = Home::on(Synapse::shared()).await;
        let bot = home.start(&home.settings()).await;
        (home, bot)
    }

    /// As [`Home::open`], with the line between the bot and the server, to cut, stall and restore.
    pub(crate) async fn open_with_line() -> (Home, Bot, Proxy) {
        let home = Home::on(Synapse::shared()).await;
        let line = home.synapse.proxy().unwrap();
        let bot = home.start(&home.settings_via(&line.url())).await;
        (home, bot, line)
    }

    /// An account without rate limits.
    pub(crate) async fn on(synapse: Synapse) -> Home {
        let home = Home::limited(synapse).await;
        home.account.lift_limits().await;
        home
    }

    /// An account with Synapse's default rate limits.
    pub(crate) async fn limited(synapse: Synapse) -> Home {
        Home { account: synapse.account("Bettler").await, synapse }
    }

    /// The `[matrix]` section, to which more keys can be appended.
    pub(crate) fn settings(&self) -> String {
        self.settings_via(&self.synapse.url())
    }

    pub(crate) fn settings_via(&self, url: &str) -> String {
        let Account { id, password, .. } = &self.account;
        format!("[matrix]\nhomeserver = '{url}'\nuser = '{id}'\npassword = '{password}'\n")
    }

    pub(crate) async fn start(&self, settings: &str) -> Bot {
        let bot = Bot::start_without_discord(&format!("{UNHURRIED}{settings}"));
        bot.wait_for_log(CONNECTED).await;
        bot
    }

    pub(crate) async fn people<const N: usize>(&self, names: [&str; N]) -> [Player; N] {
        join_all(names.map(|name| self.synapse.player(name))).await.try_into().unwrap()
    }

    /// A room of the first person's, once the others are in it and the bot has said hello.
    pub(crate) async fn room(&self, privacy: Privacy, people: &[Player]) -> RoomId {
        let guests = people[1..].iter().map(|it| it.id.as_str());
        let guests: Vec<&str> = guests.chain([self.account.id.as_str()]).collect();
        let room = people[0].create_room(privacy, &guests).await;
        for person in people {
            for guest in &guests {
                person.wait_for_member(&room, guest).await;
            }
        }
        people[0].wait_for_text(&room, "I deal cards").await;
        room
    }

    pub(crate) async fn kick_bot(&self, moderator: &Player, room: &RoomId) {
        moderator.kick(room, &self.account.id).await;
        moderator.wait_for_membership(room, &self.account.id, "leave").await;
    }

    /// Returns once the bot has said hello again.
    pub(crate) async fn invite_bot_back(&self, member: &Player, room: &RoomId) {
        let before = self.times_said(member, room, "I deal cards");
        member.invite(room, &self.account.id).await;
        let greeted = || (self.times_said(member, room, "I deal cards") > before).then_some(());
        member.wait_for("another greeting", greeted).await;
    }

    /// A DM that the person has opened, once the bot has said hello.
    pub(crate) async fn direct(&self, privacy: Privacy, person: &Player) -> RoomId {
        let room = person.create_dm(privacy, &self.account.id).await;
        person.wait_for_text(&room, "Your cards will come here").await;
        room
    }

    /// Ann and Bob as players who know each other, their room, and Ann's DM. Bob has none, and
    /// accepts no invitation yet.
    pub(crate) async fn acquaintances(&self) -> ([Player; 2], RoomId, RoomId) {
        let people = self.people(["Ann", "Bob"]).await;
        let room = self.room(Privacy::Plain, &people).await;
        people[1].accept_invites(false).await;
        for person in &people {
            person.wait_for_text(&room, "I deal cards").await;
            person.say(&room, "!players").await;
            person.wait_for_text(&room, &format!("{} #", person.name)).await;
        }
        let dm = self.direct(Privacy::Encrypted, &people[0]).await;
        (people, room, dm)
    }

    /// Has `host` type a `create` command, and returns the lobby.
    pub(crate) async fn lobby(&self, host: &Player, room: &RoomId, create: &str) -> Event {
        host.say(room, create).await;
        host.wait_for_text(room, "The shuffle is sealed").await
    }

    /// Starts a match of any game. Computers take the seats that `create` leaves to spare.
    pub(crate) async fn seat_at(&self, room: &RoomId, people: &[Player], create: &str) -> Match {
        self.lobby(&people[0], room, create).await;
        for person in &people[1..] {
            person.say(room, "!join").await;
            person.say(room, "!ready").await;
            people[0].wait_for_text(room, &format!(". {} – ", person.name)).await;
        }
        people[0].say(room, "!start").await;
        self.watch(room, people)
    }

    /// Ann, Bob and Cy at Bettler in a room of their own. `options` are those of `create`.
    pub(crate) async fn match_of_three(&self, privacy: Privacy, options: &str) -> Match {
        let people = self.people(["Ann", "Bob", "Cy"]).await;
        let room = self.room(privacy, &people).await;
        self.seat_at(&room, &people, &format!("!bettler create seats=3 {options}")).await
    }

    /// Follows a match that was started in some other way.
    pub(crate) fn watch(&self, place: &RoomId, people: &[Player]) -> Match {
        Match::new(&self.account.id, place, people)
    }

    /// The bot's messages in a room, as the reader's client shows them.
    pub(crate) fn said(&self, reader: &Player, room: &RoomId) -> Vec<Event> {
        reader.sees(room).into_iter().filter(|it| it.sender == self.account.id).collect()
    }

    /// How many of [`Home::said`] hold this text.
    pub(crate) fn times_said(&self, reader: &Player, room: &RoomId, text: &str) -> usize {
        self.said(reader, room).iter().filter(|it| it.body().contains(text)).count()
    }

    /// Types a line, and returns the bot's next message there that holds `answer`.
    pub(crate) async fn ask(&self, who: &Player, room: &RoomId, line: &str, answer: &str) -> Event {
        let before = self.times_said(who, room, answer);
        who.say(room, line).await;
        let look =
            || self.said(who, room).into_iter().filter(|it| it.body().contains(answer)).nth(before);
        who.wait_for(&format!("{answer:?} in answer to {line:?}"), look).await
    }

    /// No hand was shown in the match's shared room, and the log is in order.
    #[track_caller]
    pub(crate) fn assert_clean(&self, bot: &Bot, game: &Match) {
        for event in game.people[0].events(&game.place) {
            assert!(!is_hand(&event) && !is_prompt(&event), "shown in public: {event}");
        }
        self.assert_log_clean(bot);
    }

    #[track_caller]
    pub(crate) fn assert_log_clean(&self, bot: &Bot) {
        let log = bot.log();
        let secrets = [self.account.password.as_str(), "syt_", "♣", "♦", "♥", "♠"];
        for unwanted in secrets.into_iter().chain([" ERROR ", "panicked"]) {
            assert!(!log.contains(unwanted), "the log holds {unwanted:?}");
        }
    }
}
