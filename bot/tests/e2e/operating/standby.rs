//! Two processes on one Postgres database, each in a network namespace, and a match that has a player
//! on Discord and one on Matrix.

use std::time::Instant;

use bettler_testkit::Machine;
use bettler_testkit::discord::Discord;
use bettler_testkit::matrix::{Privacy, RoomId, Synapse};

use super::{POSTGRES, TRY_AGAIN, database_at, psql};
use crate::matrix::{CONNECTED, Home, Sides, way_in};
use crate::process::{Bot, TIMEOUT};
use crate::room::{Room, UNHURRIED, no_rate_limits};

const MATRIX_READY: &str = "standing by on Matrix";

/// The process that leads is `room.bot`.
struct Pair {
    room: Room,
    standby: Bot,
    home: Home,
    place: RoomId,
    sides: Sides,
    url: String,
}

impl Pair {
    async fn open() -> Pair {
        let (home, url) = (Home::on(Synapse::shared()).await, POSTGRES.url());
        let discord = Discord::start_with(no_rate_limits()).unwrap();
        let guild = discord.guild("Friends");
        let channel = discord.channel(guild, "cards");
        let start = |more: &str| {
            let settings = format!("{UNHURRIED}{}{}{more}", database_at(&url), home.settings());
            Bot::stand_by_on(
                Machine::start().unwrap(),
                &discord.api_url(),
                discord.token(),
                &settings,
            )
        };
        let bot = start("");
        bot.wait_for_log(CONNECTED).await;
        let key = std::fs::read_to_string(bot.data_dir().join("matrix/recovery-key.txt")).unwrap();
        let standby = start(&format!("recovery_key = '{}'\n", key.trim()));
        standby.wait_for_log(MATRIX_READY).await;
        standby.wait_for_log("standing by, while").await;
        let room = Room { bot, discord, guild, channel };
        room.discord.wait_for_bot().await;

        let ([ann], players) = (room.people(["Ann"]), home.people(["Cy"]).await);
        let place = home.room(Privacy::Encrypted, &players).await;
        home.direct(Privacy::Encrypted, &players[0]).await;
        let lobby = room.lobby(&ann, "/bettler create seats:3 rounds:3 auto-skip:false").await;
        home.ask(&players[0], &place, &way_in(&lobby.content, "Matrix"), "Ann's table").await;
        players[0].say(&place, "!ready").await;
        ann.wait_for_text(channel, "Cy – ✅ ready").await;
        ann.press(&lobby, "Start").acknowledged().await;
        let sides =
            Sides { discord: room.watch(channel, &[ann]), matrix: home.watch(&place, &players) };
        Pair { room, standby, home, place, sides, url }
    }

    fn count(&self, rows: &str) -> usize {
        psql(&self.url, &format!("SELECT COUNT(*) FROM {rows}")).parse().unwrap()
    }

    /// The leader meets its `fate` just before a move is typed on Matrix, which the standby has to
    /// read. Afterwards the two have changed places.
    async fn fail_over(&mut self, fate: impl AsyncFnOnce(&mut Bot)) {
        self.sides.play_until_matrix_is_asked().await;
        let (turn, began) = (self.sides.matrix.turn().await, Instant::now());
        fate(&mut self.room.bot).await;
        let event = self.sides.matrix.answer(&turn, &turn.best()).await;
        self.standby.wait_for_log(CONNECTED).await;
        while self.count(&format!("log WHERE input LIKE '%{event}%'")) == 0 {
            let seen =
                || turn.player.events(&turn.prompt.room).into_iter().map(|it| format!("{it}\n"));
            let is_late = began.elapsed() > TIMEOUT / 2;
            assert!(!is_late, "the move typed in the gap is lost:\n{}", seen().collect::<String>());
            tokio::time::sleep(std::time::Duration::from_millis(50)).await;
        }
        println!("the move was made {:.1?} after the leader's fault", began.elapsed());
        std::mem::swap(&mut self.room.bot, &mut self.standby);
        self.room.bot.wait_for_log("connected to Discord").await;
    }

    /// The old leader ends with `code`, and is started as the standby.
    async fn stand_by_again(&mut self, code: Option<i32>) {
        assert_eq!(self.standby.exit().await.code(), code);
        // It has logged the loss of its database as an error.
        std::fs::write(self.standby.home().join("log"), "").unwrap();
        self.standby.start_again();
        self.standby.wait_for_log(MATRIX_READY).await;
    }

    /// Every move that was chosen on Matrix is in the record once, and so is each press.
    async fn play_out(mut self) {
        self.sides.play_out().await;
        let record = self.sides.matrix.record().await;
        self.sides.matrix.assert_plays_match(&record);
        // The ids of Matrix events begin with a dollar sign.
        let pressed = r#"log WHERE input LIKE '%"Move"%' AND input NOT LIKE '%"event":"$%'"#;
        assert_eq!(self.count(pressed), self.sides.discord.moves_made());

        let cy = &self.sides.matrix.people[0];
        assert!(cy.all_events().iter().all(|it| it.is_readable()));
        assert_eq!(self.home.times_said(cy, &self.place, "I deal cards"), 1);
        assert_eq!(self.home.account.identity().await.devices.len(), 2);
        assert_eq!(cy.invites_from(&self.home.account.id).len(), 0);
        self.home.assert_clean(&self.room.bot, &self.sides.matrix);
    }
}

#[tokio::test]
async fn a_match_loses_and_doubles_no_move_when_its_leaders_are_killed_and_stopped() {
    let mut pair = Pair::open().await;
    pair.fail_over(async |leader| leader.kill()).await;
    pair.stand_by_again(None).await;
    pair.fail_over(async |leader| {
        leader.signal("TERM");
        leader.wait_for_log("stopping").await;
    })
    .await;
    pair.stand_by_again(Some(0)).await;
    pair.play_out().await;
}

#[tokio::test]
async fn a_frozen_leader_that_wakes_commits_and_sends_nothing_and_one_that_is_cut_off_gives_up() {
    let mut pair = Pair::open().await;
    pair.fail_over(async |leader| leader.signal("STOP")).await;
    // It wakes to this press too, and to the move on Matrix.
    let turn = pair.sides.turn_on_discord().await.unwrap();
    pair.sides.discord.press(&turn).await;
    pair.sides.play_until_matrix_is_asked().await;
    // With the new leader still, whatever happens is the old one's doing.
    pair.room.bot.signal("STOP");
    tokio::time::sleep(std::time::Duration::from_millis(500)).await;
    let traces = |pair: &Pair| {
        let cy = &pair.sides.matrix.people[0];
        let mut requests = pair.room.discord.requests();
        requests.retain(|it| it.method != "GET");
        (pair.count("log"), pair.count("events"), requests.len(), cy.all_events().len())
    };
    let before = traces(&pair);
    pair.standby.signal("CONT");
    assert_eq!(pair.standby.exit().await.code(), Some(TRY_AGAIN));
    assert_eq!(traces(&pair), before);
    pair.room.bot.signal("CONT");
    pair.stand_by_again(Some(TRY_AGAIN)).await;

    let port = POSTGRES.port();
    pair.fail_over(async |leader| leader.machine().cut_off_from(port).unwrap()).await;
    pair.standby.wait_for_log("the database is out of reach").await;
    pair.standby.machine().reconnect_to(port).unwrap();
    pair.stand_by_again(Some(TRY_AGAIN)).await;
    pair.play_out().await;
}
