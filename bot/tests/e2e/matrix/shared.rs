//! One table on Discord and Matrix at once.

use bettler_testkit::discord::{ALWAYS, Fault, User};
use bettler_testkit::matrix::{Player, Privacy, Proxy, RoomId, Synapse};

use super::game::{Match, is_table};
use super::home::{CONNECTED, Home};
use crate::room::{self as discord, Room, no_rate_limits};

/// The bot on both platforms: Ann and Bob are in a Discord channel, Cy and Di in a Matrix room.
pub(crate) struct Both {
    pub(crate) guild: Room,
    pub(crate) users: [User; 2],
    pub(crate) home: Home,
    pub(crate) players: [Player; 2],
    pub(crate) room: RoomId,
    /// Between the bot and Synapse.
    pub(crate) line: Proxy,
}

impl Both {
    pub(crate) async fn open() -> Both {
        let home = Home::on(Synapse::shared()).await;
        let line = home.synapse.proxy().unwrap();
        let guild = Room::open_with(no_rate_limits(), &home.settings_via(&line.url())).await;
        guild.bot.wait_for_log(CONNECTED).await;
        let players = home.people(["Cy", "Di"]).await;
        let room = home.room(Privacy::Encrypted, &players).await;
        Both { users: guild.people(["Ann", "Bob"]), guild, home, players, room, line }
    }

    /// Has everyone say that they are ready, once all four have a seat.
    pub(crate) async fn begin(&self) -> Sides {
        for name in ["Ann", "Bob", "Cy", "Di"] {
            self.players[0].wait_for_text(&self.room, &format!(". {name} ")).await;
        }
        for (user, player) in self.users.iter().zip(&self.players) {
            user.run(self.guild.channel, "/bettler ready").reply().await;
            player.say(&self.room, "!ready").await;
        }
        Sides {
            discord: self.guild.watch(self.guild.channel, &self.users),
            matrix: self.home.watch(&self.room, &self.players),
        }
    }
}

/// One match, as each platform sees it.
pub(crate) struct Sides {
    pub(crate) discord: discord::Match,
    pub(crate) matrix: Match,
}

impl Sides {
    /// Plays until it is somebody's turn on Discord, or the match is over.
    pub(crate) async fn turn_on_discord(&mut self) -> Option<discord::Turn> {
        loop {
            tokio::select! {
                turn = self.discord.next_turn() => return turn,
                Some(turn) = self.matrix.next_turn() => drop(self.matrix.answer(&turn, &turn.best()).await),
            }
        }
    }

    pub(crate) async fn play_until_matrix_is_asked(&mut self) {
        loop {
            tokio::select! {
                turn = self.discord.turn() => drop(self.discord.press(&turn).await),
                _ = self.matrix.turn() => return,
            }
        }
    }

    /// Both places get the same record.
    pub(crate) async fn play_out(&mut self) {
        while let Some(turn) = self.turn_on_discord().await {
            self.discord.press(&turn).await;
        }
        assert_eq!(self.discord.record().await, self.matrix.record().await);
    }
}

/// The line that a lobby gives for another platform.
pub(crate) fn way_in(lobby: &str, platform: &str) -> String {
    let label = format!("To join from {platform}: ");
    let line = lobby.lines().find_map(|line| line.strip_prefix(&label));
    line.unwrap_or_else(|| panic!("no way in from {platform}: {lobby}")).replace('`', "")
}

#[tokio::test]
async fn two_from_matrix_finish_a_match_at_a_discord_table_though_their_server_hangs_a_while() {
    let both = Both::open().await;
    let Both { guild, users: [ann, bob], players: [cy, di], home, room, line } = &both;
    let lobby = guild.lobby(ann, "/bettler create seats:4 rounds:1").await;
    bob.press(&lobby, "Join").acknowledged().await;
    home.ask(cy, room, &way_in(&lobby.content, "Matrix"), "Ann's table").await;
    di.say(room, "!join").await;
    let mut sides = both.begin().await;
    cy.wait_for_message(room, is_table).await;

    let turn = sides.turn_on_discord().await.unwrap();
    line.stall();
    let before = sides.discord.table().await.content;
    sides.discord.press(&turn).await;
    ann.wait_for_message(guild.channel, |it| discord::is_table(it) && it.content != before).await;
    let [eve] = guild.people(["Eve"]);
    eve.run(eve.dm(), "/bettler create rounds:1").reply().await;
    eve.press(&eve.wait_for_button(eve.dm(), "Start").await, "Start");
    guild.watch(eve.dm(), &[eve]).play_out().await;
    line.restore();

    sides.play_out().await;
    guild.assert_clean();
    home.assert_clean(&guild.bot, &sides.matrix);
}

#[tokio::test]
async fn two_from_discord_finish_a_match_at_a_matrix_table_though_discord_is_slow_a_while() {
    let both = Both::open().await;
    let Both { guild, users: [ann, bob], players: [cy, di], home, room, .. } = &both;
    let lobby = home.lobby(cy, room, "!bettler create seats=4 rounds=1").await;
    ann.run(guild.channel, &way_in(lobby.body(), "Discord")).reply().await;
    bob.press(&bob.wait_for_button(guild.channel, "Join").await, "Join").acknowledged().await;
    di.say(room, "!join").await;
    let mut sides = both.begin().await;
    sides.discord.table().await;

    sides.play_until_matrix_is_asked().await;
    guild.discord.fail_when(|_| true, ALWAYS, Fault::Status(503));
    let turn = sides.matrix.turn().await;
    sides.matrix.answer(&turn, &turn.best()).await;
    let told = ["plays", "skips"].map(|verb| format!("{} {verb}", turn.player.name));
    let shows_it = |it: &_| is_table(it) && told.iter().any(|words| it.body().contains(words));
    cy.wait_for_message(room, shows_it).await;
    home.ask(di, room, "!rules", "How to play Bettler").await;
    guild.discord.stop_failing();

    sides.play_out().await;
    guild.assert_clean();
    home.assert_clean(&guild.bot, &sides.matrix);
}

#[tokio::test]
async fn discord_is_served_while_the_homeserver_is_down_from_the_start() {
    let home = Home::on(Synapse::shared()).await;
    let line = home.synapse.proxy().unwrap();
    line.cut();
    let guild = Room::open_with(no_rate_limits(), &home.settings_via(&line.url())).await;
    guild.match_of_three().await.lead().await;

    line.restore();
    home.room(Privacy::Plain, &home.people(["Di"]).await).await;
    guild.assert_clean();
}
