//! What the log and the files give away.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use bettler_testkit::discord::{Fault, Route};
use bettler_testkit::matrix::{Privacy, Synapse};
use serde_json::Value;

use super::{POSTGRES, database_at, psql};
use crate::matrix::{CONNECTED, Home};
use crate::room::{Room, no_rate_limits};

const WHISPER: &str = "periwinkle";
const TABLE_PASSWORD: &str = "OpenSesame";

/// As records and snapshots write one, or as a screen does.
fn is_card(word: &str) -> bool {
    let rank = word.strip_suffix(['C', 'D', 'H', 'S']).unwrap_or_default();
    word.contains(['♣', '♦', '♥', '♠'])
        || "2 3 4 5 6 7 8 9 10 J Q K A".split(' ').any(|it| it == rank)
}

fn cards_in(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_ascii() && !c.is_alphanumeric()).filter(|it| is_card(it)).collect()
}

#[tokio::test]
async fn the_fullest_log_of_a_day_on_which_much_fails_holds_no_token_password_hand_or_whisper() {
    let (home, url) = (Home::on(Synapse::shared()).await, POSTGRES.url());
    let database = database_at(&format!("{url}?sslpassword=key-passphrase"));
    let mut room = Room::open_with(no_rate_limits(), &(database + &home.settings())).await;
    room.bot.wait_for_log(CONNECTED).await;

    let mut game = room.match_of_three().await;
    // A post with a picture that is refused is sent again without it, so let those go first.
    for person in &game.people {
        person.wait_for_text(person.dm(), "Your cards:").await;
    }
    room.discord.fail(Route::EditMessage, 2, Fault::Status(500));
    room.discord.fail(Route::CreateMessage, 1, Fault::Code(50035));
    let [ann, bob] = [&game.people[0], &game.people[1]];
    let whisper = format!("/cards whisper person:{} text:{WHISPER}", bob.mention());
    ann.run(room.channel, &whisper).reply().await;
    ann.run(room.channel, &whisper).reply().await;
    bob.wait_for_text(bob.dm(), WHISPER).await;

    let people = home.people(["Di"]).await;
    let (di, place) = (&people[0], home.room(Privacy::Encrypted, &people).await);
    let direct = home.direct(Privacy::Encrypted, di).await;
    home.lobby(di, &place, "!bettler create seats=3 password").await;
    di.wait_for_text(&direct, "Type the table's new password").await;
    home.ask(di, &direct, TABLE_PASSWORD, "The password is set").await;
    di.say(&place, "!start").await;
    di.wait_for_text(&direct, "Your cards:").await;

    // Postgres quotes the whole row that it refuses.
    let turn = game.turn().await;
    for table in ["tables", "post"] {
        psql(&url, &format!("ALTER TABLE {table} ADD CONSTRAINT never CHECK (false) NOT VALID"));
    }
    turn.player.press(&turn.hand, &turn.best().id).reply().await;
    ann.run(room.channel, &whisper).reply().await;
    for table in ["tables", "post"] {
        psql(&url, &format!("ALTER TABLE {table} DROP CONSTRAINT never"));
    }
    room.discord.fail(Route::Callback, 1, Fault::Status(500));
    turn.player.press(&turn.hand, &turn.best().id);
    game.made(&turn);
    game.turn().await;
    room.bot.signal("TERM");
    room.bot.exit().await;

    let log = room.bot.log();
    for line in [" DEBUG ", "a commit failed", "a request failed", "a message was refused"] {
        assert!(log.contains(line), "the log lacks {line:?}");
    }
    let kept = |name| fs::read_to_string(room.bot.data_dir().join("matrix").join(name)).unwrap();
    let session: Value = serde_json::from_str(&kept("session.json")).unwrap();
    let recovery_key = kept("recovery-key.txt");
    for secret in [
        room.discord.token(),
        "/webhooks/",
        "/interactions/",
        url.split([':', '@']).nth(2).unwrap(),
        "key-passphrase",
        &home.account.password,
        session["access_token"].as_str().unwrap(),
        recovery_key.trim(),
        TABLE_PASSWORD,
        WHISPER,
    ] {
        assert!(!log.contains(secret), "the log holds {secret:?}");
    }
    assert!(cards_in(&psql(&url, "SELECT snapshot FROM tables")).len() >= 30);
    // An id of Matrix's may have such letters between two dashes.
    let cards: Vec<_> = log
        .lines()
        .filter(|line| cards_in(line).len() > 1 || !line.is_ascii() && !cards_in(line).is_empty())
        .collect();
    assert!(cards.is_empty(), "{cards:?}");
}

fn all_in(path: &Path) -> Vec<PathBuf> {
    let inside = path.read_dir().into_iter().flatten().flat_map(|it| all_in(&it.unwrap().path()));
    inside.chain([path.to_owned()]).collect()
}

#[track_caller]
fn assert_private(path: &Path) {
    for path in all_in(path) {
        let mode = path.metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!(mode, if path.is_dir() { 0o700 } else { 0o600 }, "{path:?}");
    }
}

#[tokio::test]
async fn every_file_is_private_when_new_after_being_opened_up_and_after_a_restore() {
    let (_home, mut bot) = Home::open().await;
    let data = bot.data_dir();
    assert!(all_in(&data).iter().any(|it| it.ends_with("matrix-sdk-crypto.sqlite3-wal")));
    assert_private(&data);

    bot.kill();
    for path in all_in(&data).iter().filter(|it| **it != data) {
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    fs::write(bot.home().join("log"), "").unwrap();
    bot.start_again();
    bot.wait_for_log(CONNECTED).await;
    assert_private(&data);

    bot.command(&["backup", "copy"]).assert_says(0, &[]);
    assert_private(&bot.home().join("copy"));
    bot.kill();
    fs::remove_dir_all(&data).unwrap();
    bot.command(&["restore", "copy"]).assert_says(0, &[]);
    assert_private(&data);
}
