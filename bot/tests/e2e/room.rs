//! A server with the bot in it, and people who know how to play.

use std::collections::HashSet;

use bettler_testkit::discord::{
    Button, ChannelId, Config, Discord, GuildId, Limits, Message, Request, User,
};
use serde_json::Value;

use crate::process::{Bot, complete};

/// No pauses, and no clock or throttle that a slow machine or a fast test could run into. The
/// clock is under an hour, so that tables are fast ones.
pub(crate) const UNHURRIED: &str =
    "[play]\ncomputer_pause_ms = 0\nturn_seconds = 3000\n[limits]\ncommands_per_second = 0\n";

pub(crate) struct Room {
    pub(crate) bot: Bot,
    pub(crate) discord: Discord,
    pub(crate) guild: GuildId,
    pub(crate) channel: ChannelId,
}

pub(crate) fn no_rate_limits() -> Config {
    Config { limits: Limits::lifted(), ..Config::default() }
}

impl Room {
    pub(crate) async fn open() -> Room {
        Room::open_with(no_rate_limits(), "").await
    }

    /// `more` is added to the bot's configuration.
    pub(crate) async fn open_with(discord: Config, more: &str) -> Room {
        Room::configured(discord, &format!("{UNHURRIED}{more}")).await
    }

    pub(crate) async fn configured(discord: Config, bot: &str) -> Room {
        let discord = Discord::start_with(discord).unwrap();
        let guild = discord.guild("Friends");
        let channel = discord.channel(guild, "cards");
        let bot = Bot::start(&discord.api_url(), discord.token(), bot);
        let room = Room { bot, discord, guild, channel };
        room.discord.wait_for_bot().await;
        room.bot.wait_for_log("connected to Discord").await;
        room
    }

    /// Starts the bot after it has ended.
    pub(crate) async fn start_again(&mut self) {
        self.discord.wait_for_disconnect().await;
        self.bot.start_again();
        self.discord.wait_for_bot().await;
    }

    pub(crate) fn people<const N: usize>(&self, names: [&str; N]) -> [User; N] {
        names.map(|name| self.discord.user(name))
    }

    /// Has `host` run a `create` command, and returns the lobby.
    pub(crate) async fn lobby(&self, host: &User, create: &str) -> Message {
        host.run(self.channel, create).reply().await;
        host.wait_for_button(self.channel, "Join").await
    }

    /// Starts a match of Bettler with these `create` options and no seat to spare. It stands still
    /// until someone moves, even where they have only one move.
    pub(crate) async fn seat(&self, people: &[User], options: &str) -> Match {
        let create = format!("/bettler create seats:{} auto-skip:false {options}", people.len());
        self.seat_at(people, &create).await
    }

    /// Starts a match of any game by the lobby's buttons. `create` must leave no seat to spare.
    pub(crate) async fn seat_at(&self, people: &[User], create: &str) -> Match {
        let lobby = self.lobby(&people[0], create.trim()).await;
        for (joined, person) in people.iter().enumerate().skip(1) {
            person.press(&lobby, "Join");
            let free = people.len() - joined - 1;
            let seated = |it: &Message| it.content.matches(". free seat").count() == free;
            person.wait_for_message(self.channel, |it| it.id == lobby.id && seated(it)).await;
        }
        for person in people {
            person.press(&lobby, "Ready").acknowledged().await;
        }
        self.watch(self.channel, people)
    }

    /// A match of Ann, Bob and Cy that waits for its first lead.
    pub(crate) async fn match_of_three(&self) -> Match {
        let game = self.seat(&self.people(["Ann", "Bob", "Cy"]), "").await;
        game.turn().await;
        game.table().await;
        game
    }

    /// Follows a match that was started in some other way.
    pub(crate) fn watch(&self, channel: ChannelId, people: &[User]) -> Match {
        let (discord, people) = (self.discord.clone(), people.to_vec());
        Match { discord, channel, people, played: HashSet::new() }
    }

    /// Nothing was refused, every interaction was answered in time, and the log is in order.
    #[track_caller]
    pub(crate) fn assert_clean(&self) {
        self.assert_refused_only(&[]);
    }

    /// As [`Room::assert_clean`], where the test has made these error codes unavoidable.
    #[track_caller]
    pub(crate) fn assert_refused_only(&self, codes: &[u32]) {
        let unanswered = self.discord.unanswered();
        assert!(unanswered.is_empty(), "{unanswered:?}");
        self.assert_sound(codes);
    }

    /// As [`Room::assert_refused_only`], where the test has made interactions go unanswered.
    #[track_caller]
    pub(crate) fn assert_sound(&self, codes: &[u32]) {
        for refusal in self.discord.refusals() {
            let is_excused = refusal.injected || self.crossed_an_upload(&refusal);
            assert!(is_excused || codes.contains(&refusal.code), "{refusal}");
        }
        let log = self.bot.log();
        let secrets = [self.discord.token(), "/webhooks/", "/interactions/", "♣", "♦", "♥", "♠"];
        for unwanted in secrets.into_iter().chain(["move:", " ERROR ", "panicked"]) {
            assert!(!log.contains(unwanted), "the log holds {unwanted:?}");
        }
        let onlooker = self.discord.user("Onlooker");
        for message in onlooker.history(self.channel) {
            assert!(!is_hand(&message), "a hand was shown in public: {message}");
        }
    }

    /// On a starved machine, the bot gives up on an answer with a picture and defers. Both arrive.
    fn crossed_an_upload(&self, refusal: &Request) -> bool {
        let interaction = |it: &Request| it.path.split('?').next().map(str::to_owned);
        let mut callbacks = self.discord.requests();
        callbacks.retain(|it| interaction(it) == interaction(refusal));
        let defers = |it: &Request| it.body["type"] == 5 || it.body["type"] == 6;
        refusal.code == 40060
            && callbacks.len() == 2
            && callbacks.iter().any(defers)
            && callbacks.iter().any(|it| !it.files.is_empty())
    }
}

pub(crate) fn is_hand(message: &Message) -> bool {
    message.content.contains("Your cards:")
}

/// The text, and the alt text, which has all that a picture repeats.
pub(crate) fn whole_text(message: &Message) -> String {
    let alts = message.attachments.iter().filter_map(|it| it.alt.as_deref());
    alts.fold(message.content.clone(), |text, alt| format!("{text}\n{alt}"))
}

/// The text without the bot's own links from the table to people's DMs.
pub(crate) fn without_links_to_hands(message: &Message) -> String {
    message.content.replace("'s [hand](<https://discord.com/channels/@me/", "")
}

pub(crate) fn is_table(message: &Message) -> bool {
    !message.ephemeral && message.offers("My hand") && message.offers("More")
}

/// Presses a button on `hand`, and returns the hand that answers. That is the same message, unless
/// a deal has just ended and the hand was posted anew below its verdict before the answer was made.
pub(crate) async fn press_hand(
    discord: &Discord,
    player: &User,
    hand: &Message,
    button: &str,
) -> Message {
    let press = player.press(hand, button);
    press.acknowledged().await;
    let moved = || {
        let later = player.history(hand.channel).into_iter().filter(|it| it.id > hand.id);
        let mut below = later.skip_while(|it| !it.content.contains(" is over"));
        below.find(|it| !hand.ephemeral && it.offers("More"))
    };
    discord.wait_for("an answer", || press.replies().first().cloned().or_else(moved)).await
}

/// A match as its people see it.
pub(crate) struct Match {
    discord: Discord,
    channel: ChannelId,
    pub(crate) people: Vec<User>,
    /// The first button of each prompt whose move has been shown as made.
    played: HashSet<String>,
}

/// A hand that asks for a move.
#[derive(Clone)]
pub(crate) struct Turn {
    pub(crate) player: User,
    pub(crate) hand: Message,
}

impl Turn {
    /// The moves on offer: plays from the lowest up, then Skip.
    pub(crate) fn moves(&self) -> Vec<&Button> {
        self.hand
            .buttons
            .iter()
            .filter(|it| {
                !it.disabled && !["Hint", "Say", "More", "Premove"].contains(&it.label.as_str())
            })
            .collect()
    }

    pub(crate) fn first(&self) -> &Button {
        self.moves()[0]
    }

    /// The most cards of the lowest rank, which keeps a match short.
    pub(crate) fn best(&self) -> &Button {
        let rank = |button: &Button| button.label.split(' ').next().map(str::to_owned);
        let lowest = self.moves().into_iter().filter(|it| rank(it) == rank(self.first()));
        lowest.rev().max_by_key(|it| it.label.split(' ').count()).unwrap()
    }

    pub(crate) fn as_command(&self) -> String {
        match self.best().label.as_str() {
            "Skip" => "/bettler skip".to_owned(),
            label => match label.strip_prefix("Give ") {
                Some(rank) => format!("/bettler give card:{rank}"),
                None => format!("/bettler play cards:{label}"),
            },
        }
    }
}

impl Match {
    /// The next hand that asks for a move, or `None` once the match is over.
    pub(crate) async fn next_turn(&self) -> Option<Turn> {
        let look = || match self.people[0].find(self.channel, |it| it.offers("Rematch")) {
            Some(_) => Some(None),
            None => self.people.iter().find_map(|player| self.turn_of(player)).map(Some),
        };
        self.discord.wait_for("a turn, or the end of the match", look).await
    }

    pub(crate) async fn turn(&self) -> Turn {
        self.next_turn().await.expect("the match is over")
    }

    fn turn_of(&self, player: &User) -> Option<Turn> {
        let asks =
            |it: &Message| ["**Your turn", "**Your lead"].iter().any(|s| it.content.contains(s));
        let hands = [self.channel, player.dm()].into_iter().filter_map(|it| player.find(it, asks));
        let mut turns = hands.map(|hand| Turn { player: player.clone(), hand });
        turns.find(|turn| !self.played.contains(&turn.first().id))
    }

    /// Notes that the move was made, so that a copy of the hand that lags behind is left alone.
    pub(crate) fn made(&mut self, turn: &Turn) {
        self.played.insert(turn.first().id.clone());
    }

    pub(crate) fn moves_made(&self) -> usize {
        self.played.len()
    }

    /// Makes the move by its button, and returns the hand that answers it.
    pub(crate) async fn press(&mut self, turn: &Turn) -> Message {
        let hand = press_hand(&self.discord, &turn.player, &turn.hand, &turn.best().id).await;
        let between = |it: &Message| it.id > turn.hand.id && it.id < hand.id;
        let verdict = |it: &Message| between(it) && it.content.contains(" is over");
        let has_moved = || turn.player.find(hand.channel, verdict).is_some();
        assert!(
            hand.id == turn.hand.id || has_moved(),
            "the answer is not the pressed hand: {hand}"
        );
        // On a slow machine, an only move may have been made before the press.
        let is_fresh = !hand.content.contains("how things stand") || turn.moves().len() == 1;
        assert!(is_fresh, "a fresh button was stale: {hand}");
        self.made(turn);
        hand
    }

    pub(crate) async fn play(&mut self, moves: usize) {
        for _ in 0..moves {
            let turn = self.turn().await;
            self.press(&turn).await;
        }
    }

    pub(crate) async fn play_out(&mut self) {
        while let Some(turn) = self.next_turn().await {
            self.press(&turn).await;
        }
    }

    pub(crate) async fn table(&self) -> Message {
        self.people[0].wait_for_message(self.channel, is_table).await
    }

    /// Makes the opening lead, and returns the table once it shows that.
    pub(crate) async fn lead(&mut self) -> Message {
        self.play(1).await;
        let shows_it = |it: &Message| is_table(it) && whole_text(it).contains(" plays ");
        self.people[0].wait_for_message(self.channel, shows_it).await
    }

    /// The record of a finished match of any game, once `replay` has checked its moves and deals.
    pub(crate) async fn record(&self) -> Value {
        let (viewer, channel) = (&self.people[0], self.channel);
        let result = viewer.wait_for_button(channel, "Record").await;
        let file = viewer.press(&result, "Record").reply().await;
        let bytes = &*file.attachments[0].bytes;
        let record: Value = serde_json::from_slice(bytes).unwrap();

        let transcript = complete(&["replay", "-"], bytes);
        assert_eq!(transcript.code, Some(0), "{}", transcript.stdout);
        assert!(transcript.stdout.contains("The fairness proof was checked"));
        let seal = record["fairness"]["hash"].as_str().unwrap();
        let sealed =
            |it: &Message| (it.offers("Join") || it.offers("Rematch")) && it.content.contains(seal);
        assert!(viewer.history(channel).iter().any(sealed), "no lobby showed the seal {seal}");
        record
    }

    /// Checks all that three rounds of Bettler leave behind, and returns the record.
    pub(crate) async fn assert_finished(&self) -> Value {
        let (viewer, channel) = (&self.people[0], self.channel);
        for round in 1..=3 {
            viewer.wait_for_text(channel, &format!("Round {round} of 3 is over")).await;
        }
        let record = self.record().await;
        let verdict = complete(&["replay", "--json", "-"], record.to_string()).stdout;
        let scores = &serde_json::from_str::<Value>(&verdict).unwrap()["scores"];
        let highscores = viewer.run(channel, "/bettler highscores").reply().await.content;
        for person in &self.people {
            let names = record["names"].as_array().unwrap();
            let seat = names.iter().position(|name| *name == person.name()).unwrap();
            let line = format!("{}: best **{}**", person.name(), scores[seat]);
            assert!(highscores.contains(&line), "no {line:?} in: {highscores}");
        }
        record
    }
}
