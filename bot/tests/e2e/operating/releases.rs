//! What each release's binary left in mid-match, with one player on Discord and one on Matrix.
//!
//! `fixtures/VERSION` holds its backup, the homeserver's database, and what Discord still had. Those
//! files never change.

use std::fs;
use std::path::{Path, PathBuf};

use bettler_testkit::discord::{Discord, Message};
use bettler_testkit::matrix::{Config, Player, Privacy, RoomId, Synapse};
use serde_json::{Value, json};

use super::{POSTGRES, database_at};
use crate::matrix::{CONNECTED, Home, Sides, way_in};
use crate::process::{Bot, complete};
use crate::room::{Room, UNHURRIED, no_rate_limits};

const BACKUP: &str = "bettler.backup";
const HOMESERVER: &str = "homeserver.db";
const MEMORY: &str = "memory.json";

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

async fn leave_in_mid_match(folder: &Path) {
    let home = Home::on(Synapse::start().unwrap()).await;
    let mut room = Room::open_with(no_rate_limits(), &home.settings()).await;
    room.bot.wait_for_log(CONNECTED).await;
    let (users, players) = (room.people(["Ann"]), home.people(["Cy"]).await);
    let ([ann], [cy]) = (&users, &players);
    let place = home.room(Privacy::Encrypted, &players).await;
    let direct = home.direct(Privacy::Encrypted, cy).await;
    let lobby = room.lobby(ann, "/bettler create seats:3 rounds:2 auto-skip:false").await;
    home.ask(cy, &place, &way_in(&lobby.content, "Matrix"), "Ann's table").await;
    cy.say(&place, "!ready").await;
    ann.wait_for_text(room.channel, "Cy – ✅ ready").await;
    ann.press(&lobby, "Start").acknowledged().await;
    let mut sides =
        Sides { discord: room.watch(room.channel, &users), matrix: home.watch(&place, &players) };
    sides.play_until_matrix_is_asked().await;
    sides.turn_on_discord().await.unwrap();
    room.bot.signal("TERM");
    assert!(room.bot.exit().await.success());

    let backup = folder.join(BACKUP);
    let made = room.bot.command(&["backup", backup.to_str().unwrap()]);
    made.assert_says(0, &["1 live table", "the Matrix session and keys"]);
    let memory = json!({
        "discord": room.discord.remember(room.channel, &users),
        "accounts": ([&home.account, cy].map(|it| json!([it.id, it.name, it.password]))),
        "rooms": [place.0, direct.0],
        "keys": format!("{:?}", keys_of(&home).await),
    });
    fs::write(folder.join(MEMORY), format!("{memory}\n")).unwrap();
    home.synapse.save(&folder.join(HOMESERVER)).unwrap();
}

async fn keys_of(home: &Home) -> (Option<String>, Vec<(String, bool)>) {
    let identity = home.account.identity().await;
    (
        identity.master_key,
        identity.devices.into_iter().map(|it| (it.key, it.cross_signed)).collect(),
    )
}

/// The bot gets no password, so it has to go on with the session and the keys that it had.
async fn play_on(folder: &Path, database: &str) {
    println!("{}", folder.display());
    let memory: Value = serde_json::from_slice(&fs::read(folder.join(MEMORY)).unwrap()).unwrap();
    let saved = Some(folder.join(HOMESERVER));
    let synapse = Synapse::start_with(Config { saved, ..Config::default() }).unwrap();
    let sign_in = async |index: usize| {
        let [id, name, password] =
            [0, 1, 2].map(|at| memory["accounts"][index][at].as_str().unwrap());
        synapse.sign_in(id, name, password).await
    };
    let home = Home { account: sign_in(0).await, synapse: synapse.clone() };
    let players = [Player::enter(sign_in(1).await).await];
    let [place, direct] = [0, 1].map(|at| RoomId(memory["rooms"][at].as_str().unwrap().to_owned()));
    let discord = Discord::start_with(no_rate_limits()).unwrap();
    let guild = discord.guild("Friends");
    let (channel, users) = discord.recall(guild, &memory["discord"]);

    let matrix = home.settings().replace("password =", "# password =");
    let settings = format!("{UNHURRIED}{database}{matrix}");
    let bot = Bot::restored(&folder.join(BACKUP), &discord.api_url(), discord.token(), &settings);
    let room = Room { bot, discord, guild, channel };
    let mut sides =
        Sides { discord: room.watch(channel, &users), matrix: home.watch(&place, &players) };
    let (old_turn, old_table) = (sides.discord.turn().await, sides.discord.table().await);
    room.discord.wait_for_bot().await;
    room.bot.wait_for_log(CONNECTED).await;
    // This shows the bot Cy's new device before it has anything to send him.
    home.ask(&players[0], &direct, "privacy", "forget").await;
    sides.discord.press(&old_turn).await;
    // The old table is edited or, once it is an hour old, replaced by a new one.
    let is_stale = |it: &Message| it.id == old_table.id && it.version == 0;
    let is_current = || users[0].find(channel, is_stale).is_none().then_some(());
    room.discord.wait_for("the old table to make way", is_current).await;
    while let Some(turn) = sides.turn_on_discord().await {
        sides.discord.press(&turn).await;
    }

    let result = users[0].wait_for_button(channel, "Record").await;
    let record = users[0].press(&result, "Record").reply().await.attachments[0].bytes.to_vec();
    complete(&["replay", "-"], record).assert_says(0, &["The fairness proof was checked"]);
    players[0].wait_for_text(&place, "Round 2 of 2 is over").await;
    assert_eq!(format!("{:?}", keys_of(&home).await), memory["keys"].as_str().unwrap());
    assert_eq!(players[0].invites_from(&home.account.id).len(), 0);
    home.assert_log_clean(&room.bot);
    room.assert_clean();
}

#[tokio::test]
async fn the_match_that_each_release_left_is_restored_and_played_out_on_both_platforms() {
    let release = fixtures().join(env!("CARGO_PKG_VERSION"));
    if std::env::var_os("SAVE_FIXTURES").is_some() {
        fs::create_dir(&release).expect("this release has its fixtures; raise the version first");
        leave_in_mid_match(&release).await;
    }
    assert!(release.is_dir(), "this release has no fixtures; see docs/releasing.md");
    for release in fixtures().read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if release.is_dir() {
            play_on(&release, "").await;
            play_on(&release, &database_at(&POSTGRES.url())).await;
        }
    }
}
