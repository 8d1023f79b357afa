//! Backups that are restored after people have linked, unlinked and been forgotten.

use std::path::{Path, PathBuf};

use bettler_core::message::Address;
use bettler_core::player::Profile;
use bettler_core::port::{Account, Text};
use bettler_engine::Time;
use tempfile::TempDir;

use super::*;
use crate::store::{Backup, BackupFiles, Database, DatabaseLock, TalkMessage};
use crate::tests::on_both;

on_both!(
    a_restore_forgets_again_and_leaves_whoever_came_back,
    accounts_that_were_linked_since_the_backup_are_both_forgotten,
    an_account_that_was_unlinked_and_forgotten_since_does_not_come_back,
    accounts_that_were_linked_and_unlinked_since_leave_their_results_with_the_one_that_was_kept,
    a_forgotten_account_stays_so_if_a_newer_one_took_its_player_or_its_place,
);

const ANN: i64 = 7_000_000_000_000_000_001;
const ZOE: i64 = 7_000_000_000_000_000_002;

/// A bot's store and data directory. It runs on SQLite, and is restored into the database under test.
struct Home {
    folder: TempDir,
    store: Store,
}

impl Home {
    async fn new() -> Home {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open_file(&folder.path().join("db")).await.unwrap();
        let mut home = Home { folder, store };
        let list = ForgottenList::open(&home.list()).unwrap();
        home.store.keep_forgotten(list).await.unwrap();
        home
    }

    fn list(&self) -> PathBuf {
        self.folder.path().join("forgotten.txt")
    }

    async fn back_up(&self) {
        let nothing = BackupFiles { folder: Path::new(""), names: &[] };
        let database = Database::in_file(&self.folder.path().join("db"));
        database.back_up(&self.folder.path().join("backup"), nothing, true).await.unwrap();
    }

    async fn restore(&self, url: &str) -> (Store, RepeatedErasures) {
        let lock = DatabaseLock::take(&Database::at(url).unwrap()).await.unwrap();
        let backup = Backup::open(&self.folder.path().join("backup")).await.unwrap();
        backup.restore(&lock).await.unwrap();
        let mut store = lock.open().await.unwrap();
        let list = || ForgottenList::open(&self.list()).unwrap();
        let repeated = store.keep_forgotten(list()).await.unwrap();
        assert_eq!(store.keep_forgotten(list()).await.unwrap(), RepeatedErasures::default());
        (store, repeated)
    }

    /// `who` is written `platform/account`.
    async fn arrives(&self, id: i64, who: &str) -> PlayerId {
        let (id, name, preferences) = (PlayerId(id), who.to_owned(), Default::default());
        let profile = Profile {
            id,
            name,
            chosen: false,
            account: account(who),
            preferences,
            nicknames: Default::default(),
        };
        assert!(self.store.add_player(&profile).await.unwrap());
        self.store.note_visit(&format!("server of {}", id.0), id, Time(1)).await.unwrap();
        id
    }

    async fn links(&self, kept: PlayerId, gone: PlayerId) {
        assert!(self.store.merge_players(kept, gone).await.unwrap());
    }

    async fn unlinks(&self, player: PlayerId, kept: &str) {
        self.store.unlink(player, &Platform(kept.into())).await.unwrap();
    }

    async fn forgets(&self, player: PlayerId) {
        self.store.forget_player(player).await.unwrap();
    }
}

fn account(who: &str) -> Account {
    let (platform, id) = who.split_once('/').unwrap();
    Account { platform: Platform(platform.into()), id: id.into() }
}

async fn accounts(store: &Store) -> Vec<String> {
    store.peek("SELECT platform || '/' || account FROM accounts ORDER BY 1").await
}

async fn a_restore_forgets_again_and_leaves_whoever_came_back(url: &str) {
    let home = Home::new().await;
    home.forgets(home.arrives(1, "discord/ben").await).await;
    let ben = home.arrives(2, "discord/ben").await;
    let ann = home.arrives(ANN, "discord/ann").await;
    home.links(ann, home.arrives(ZOE, "matrix/ann").await).await;
    let card = |who, sender, recipient| TalkMessage {
        to: Address::Direct(account(who)),
        text: Text::plain("psst"),
        actions: Vec::new(),
        sender,
        recipient: Some(recipient),
        bounce: None,
        hush: None,
        in_full: None,
    };
    let talk = [
        ("to her".to_owned(), card("discord/ann", ben, ann)),
        ("from her".to_owned(), card("discord/ben", ann, ben)),
        ("his own".to_owned(), card("discord/ben", ben, ben)),
    ];
    let mut changes = crate::store::Changes::default();
    changes.talk.extend(talk);
    home.store.change(&changes).await.unwrap();
    home.back_up().await;
    home.forgets(ann).await;

    let (store, repeated) = home.restore(url).await;
    assert_eq!(repeated, RepeatedErasures { forgotten: 1, unlinked: 0 });
    assert_eq!(accounts(&store).await, ["discord/ben"]);
    assert_eq!(store.peek("SELECT name FROM players WHERE name <> ''").await, ["discord/ben"]);
    assert_eq!(store.peek("SELECT part FROM post").await, ["his own"]);
}

async fn accounts_that_were_linked_since_the_backup_are_both_forgotten(url: &str) {
    let home = Home::new().await;
    let (ann, zoe) =
        (home.arrives(ANN, "discord/ann").await, home.arrives(ZOE, "matrix/ann").await);
    home.arrives(3, "matrix/ben").await;
    home.back_up().await;
    home.links(ann, zoe).await;
    home.forgets(ann).await;

    let (store, repeated) = home.restore(url).await;
    assert_eq!((repeated.forgotten, accounts(&store).await), (2, vec!["matrix/ben".to_owned()]));
}

async fn an_account_that_was_unlinked_and_forgotten_since_does_not_come_back(url: &str) {
    let home = Home::new().await;
    let (ann, ben) = (home.arrives(ANN, "discord/ann").await, home.arrives(1, "discord/ben").await);
    home.links(ann, home.arrives(ZOE, "matrix/ann").await).await;
    // Ben does the same before the backup, but links again.
    home.links(ben, home.arrives(2, "matrix/ben").await).await;
    home.unlinks(ben, "discord").await;
    home.forgets(home.arrives(3, "matrix/ben").await).await;
    home.links(ben, home.arrives(4, "matrix/ben").await).await;
    home.back_up().await;
    home.unlinks(ann, "discord").await;
    home.forgets(home.arrives(5, "matrix/ann").await).await;

    let (store, repeated) = home.restore(url).await;
    assert_eq!(repeated, RepeatedErasures { forgotten: 0, unlinked: 1 });
    assert_eq!(accounts(&store).await, ["discord/ann", "discord/ben", "matrix/ben"]);
}

async fn accounts_that_were_linked_and_unlinked_since_leave_their_results_with_the_one_that_was_kept(
    url: &str,
) {
    let home = Home::new().await;
    let (ann, zoe) =
        (home.arrives(ANN, "discord/ann").await, home.arrives(ZOE, "matrix/ann").await);
    let ben = home.arrives(1, "matrix/ben").await;
    home.back_up().await;
    home.links(zoe, ann).await;
    home.unlinks(zoe, "discord").await;
    // Ben moves to an account that the backup lacks, so he needs his old one after the restore.
    home.links(ben, home.arrives(2, "discord/ben").await).await;
    home.unlinks(ben, "discord").await;
    home.forgets(home.arrives(3, "matrix/ann").await).await;

    let (store, _) = home.restore(url).await;
    assert_eq!(accounts(&store).await, ["discord/ann", "matrix/ben"]);
    let visitors = "SELECT account FROM visits JOIN accounts USING (player_id) ORDER BY 1";
    assert_eq!(store.peek(visitors).await, ["ann", "ann", "ben"]);
}

async fn a_forgotten_account_stays_so_if_a_newer_one_took_its_player_or_its_place(url: &str) {
    let home = Home::new().await;
    let (ann, ben) = (home.arrives(ANN, "discord/ann").await, home.arrives(1, "matrix/ben").await);
    home.links(ann, home.arrives(ZOE, "matrix/ann").await).await;
    home.back_up().await;
    home.unlinks(ann, "discord").await;
    home.links(ann, home.arrives(2, "matrix/annika").await).await;
    home.links(ben, home.arrives(3, "discord/ben").await).await;
    home.unlinks(ben, "discord").await;
    for (id, who) in [(4, "matrix/ann"), (5, "matrix/ben")] {
        home.forgets(home.arrives(id, who).await).await;
    }
    assert_eq!(home.store.peek("SELECT mark FROM former_accounts").await, ["", ""]);

    let (store, _) = home.restore(url).await;
    assert_eq!(accounts(&store).await, ["discord/ann"]);
}

#[tokio::test]
async fn the_list_depends_on_no_account_or_name_and_shows_no_players_id() {
    let mut lists = Vec::new();
    for who in ["discord/123456789012345678", "matrix/@ann:example.org"] {
        let home = Home::new().await;
        home.forgets(home.arrives(ANN, who).await).await;
        lists.push(std::fs::read_to_string(home.list()).unwrap());
    }
    assert_eq!(lists[0], lists[1]);
    assert!(!lists[0].contains(&ANN.to_string()));
    // Lists that are on operators' disks must go on naming the same players.
    assert!(
        lists[0].ends_with(
            "\nforgotten 6752780f9713e5623898a11ec786cefbaef4b018cba8dee43a8fdee5b6934eed\n"
        ),
        "{}",
        lists[0]
    );
}

#[tokio::test]
async fn nobody_is_erased_while_the_list_cannot_be_written() {
    let home = Home::new().await;
    let ann = home.arrives(ANN, "discord/ann").await;
    std::fs::remove_file(home.list()).unwrap();
    std::fs::create_dir(home.list()).unwrap();
    assert!(home.store.forget_player(ann).await.is_err());
    assert_eq!(accounts(&home.store).await, ["discord/ann"]);
}

#[tokio::test]
async fn a_list_that_was_cut_short_or_lost_is_made_whole_from_the_database() {
    let home = Home::new().await;
    home.forgets(home.arrives(ANN, "discord/ann").await).await;
    let whole = std::fs::read(home.list()).unwrap();
    for (length, damaged_lines) in [(whole.len() - 9, 1), (0, 0)] {
        std::fs::write(home.list(), &whole[..length]).unwrap();
        let list = || ForgottenList::open(&home.list()).unwrap();
        home.store.clone().keep_forgotten(list()).await.unwrap();
        assert!(list().entries.contains(&Entry::Forgotten(Hash::of(PlayerId(ANN)))));
        assert_eq!(list().damaged_lines, damaged_lines);
    }
}

#[test]
fn lists_that_an_editor_saved_and_someone_joined_lose_no_entry() {
    let folder = TempDir::new().unwrap();
    let entry = |id| Entry::Forgotten(Hash::of(PlayerId(id)));
    let saved = [1, 2].map(|id| {
        let path = folder.path().join(id.to_string());
        ForgottenList::open(&path).unwrap().add(&[entry(id)].into()).unwrap();
        let written = std::fs::read_to_string(path).unwrap();
        format!("\u{feff}{}\r\n", written.lines().last().unwrap())
    });
    let joined = folder.path().join("joined");
    std::fs::write(&joined, saved.concat()).unwrap();
    let list = ForgottenList::open(&joined).unwrap();
    assert!(list.entries == [1, 2].map(entry).into());
    assert_eq!(list.damaged_lines, 0);
}
