//! One suite for both databases.

use std::mem::discriminant;

use bettler_core::ids::{GameKind, PlayerId, TableId};
use bettler_core::player::Profile;
use bettler_core::port::{Account, Place, Platform};
use bettler_core::settings::HostSettings;
use bettler_core::table::{
    Actor, End, Ending, Input, LogEntry, Options, Results, ScoreLine, Standing, Table,
    TableCommand, TableSpec,
};
use bettler_engine::record::{Record, RecordedMove};
use bettler_engine::{Seat, Seed, Time};

use super::*;
use crate::tests::{Chat, TRIO, on_both};

on_both!(
    players_keep_their_id_and_any_name,
    a_commit_is_guarded_by_the_sequence_number,
    an_event_is_committed_once,
    a_place_a_code_and_a_fast_player_belong_to_one_table,
    a_write_that_fails_among_others_fails_alone_and_whole,
    highscores_rank_by_best_then_how_often_then_average,
    each_list_of_highscores_is_read_in_order_from_an_index,
    a_match_goes_on_after_the_database_is_reopened,
    a_database_from_a_newer_release_is_refused,
    all_tables_that_are_due_expire_however_many_they_are,
);

/// For tests throughout the crate.
impl Store {
    /// As [`Store::open`], for the SQLite file at `path`.
    pub(crate) async fn open_file(path: &Path) -> Result<Store, StoreError> {
        Store::open_unlocked(&Database::in_file(path)).await
    }

    /// Runs a statement as it is, for tests that damage or forge stored data.
    pub(crate) async fn tamper(&self, sql: &str) {
        sqlx::raw_sql(sqlx::AssertSqlSafe(sql)).execute(&self.writer).await.unwrap();
    }

    /// The first column of a query's rows, for tests that look at stored data.
    pub(crate) async fn peek(&self, sql: &'static str) -> Vec<String> {
        sqlx::query_scalar(sql).fetch_all(&self.reader).await.unwrap()
    }

    pub(crate) async fn has_seen(
        &self,
        platform: &Platform,
        event: &str,
    ) -> Result<bool, StoreError> {
        let nobody = Account { platform: platform.clone(), id: String::new() };
        Ok(self.look_up(&nobody, event, "").await?.is_repeat)
    }

    pub(crate) async fn unsettled_tables(&self) -> Result<Vec<TableId>, StoreError> {
        Ok(self.resumable_tables().await?.into_keys().collect())
    }
}

fn place(id: &str) -> Place {
    Place { platform: Platform("chat".into()), id: id.into() }
}

async fn player(store: &Store, id: i64, name: &str) -> Profile {
    let account = Account { platform: Platform("chat".into()), id: id.to_string() };
    let profile = Profile {
        id: PlayerId(id),
        name: name.into(),
        chosen: false,
        account,
        preferences: Default::default(),
        nicknames: Default::default(),
    };
    assert!(store.add_player(&profile).await.unwrap());
    profile
}

fn actor(player: i64, channel: &str, event: &str) -> Actor {
    let (player, place, event) = (PlayerId(player), place(channel), event.to_owned());
    Actor {
        player,
        place,
        parent: None,
        server: Some("server".into()),
        language: Default::default(),
        likes_panel: false,
        confirms: false,
        direct: false,
        panel: true,
        invited: false,
        guest: false,
        moderator: false,
        event,
        at: Time(0),
    }
}

fn table(id: i64, code: &str, player: i64, channel: &str) -> Table {
    Table::open(spec(id, code).hosted_by(&actor(player, channel, "")), Time(0)).unwrap()
}

fn spec(id: i64, code: &str) -> TableSpec {
    let (drawn, options) =
        ((TableId(id), code.into(), Seed([7; 32])), Options::new(&HostSettings::default()));
    TableSpec::new(drawn, GameKind::default(), options, "server".into())
}

/// A fast table of two.
fn pair(id: i64, code: &str, players: [i64; 2], channel: &str) -> Table {
    let [host, guest] = players.map(|player| actor(player, channel, ""));
    Table::open(spec(id, code).hosted_by(&guest).hosted_by(&host), Time(0)).unwrap()
}

fn commit<'a>(table: &'a Table, seq: i64, input: &'a Input) -> Commit<'a> {
    Commit::whole(table, seq, Time(seq), input)
}

async fn players_keep_their_id_and_any_name(url: &str) {
    let store = Store::open(url).await.unwrap();
    let ann = player(&store, i64::MAX, "Ann'); --").await;
    assert_eq!(store.find_player(&ann.account).await.unwrap(), Some(ann.clone()));
    store.save_player(&Profile { name: "مريم 🎉".into(), ..ann.clone() }).await.unwrap();
    assert_eq!(store.profile(ann.id, None).await.unwrap().name, "مريم 🎉");
    let elsewhere = Account { platform: Platform("other".into()), ..ann.account.clone() };
    let same_tag =
        Profile { id: PlayerId(i64::MAX - 27i64.pow(6)), account: elsewhere.clone(), ..ann };
    assert!(!store.add_player(&same_tag).await.unwrap());
    assert_eq!(store.find_player(&elsewhere).await.unwrap(), None);
}

async fn a_commit_is_guarded_by_the_sequence_number(url: &str) {
    let store = Store::open(url).await.unwrap();
    player(&store, 1, "Ann").await;
    let mut table = table(9, "AAAAA", 1, "lounge");
    store.commit(commit(&table, 1, &Input::Wake)).await.unwrap();
    table.name = Some("second".into());
    let made = RecordedMove { seat: Seat(0), notation: "skip".into(), at: None, ms: None };
    let entries = &[LogEntry::Move(made)];
    store.commit(Commit { entries, ..commit(&table, 2, &Input::Wake) }).await.unwrap();
    table.name = Some("lost".into());
    for seq in [2, 4] {
        let outdated = store.commit(Commit { entries, ..commit(&table, seq, &Input::Wake) }).await;
        assert!(matches!(outdated, Err(CommitError::Outdated)), "{outdated:?}");
    }
    let stored = store.load_table(table.id).await.unwrap();
    assert_eq!((stored.seq, stored.table.name.as_deref()), (2, Some("second")));
    assert_eq!(store.entries(table.id, 1).await.unwrap().len(), 1);
}

async fn an_event_is_committed_once(url: &str) {
    let store = Store::open(url).await.unwrap();
    player(&store, 1, "Ann").await;
    let table = table(9, "AAAAA", 1, "lounge");
    let input = Input::Command(actor(1, "lounge", "once"), TableCommand::Start);
    store.commit(commit(&table, 1, &input)).await.unwrap();
    assert!(matches!(store.commit(commit(&table, 2, &input)).await, Err(CommitError::Repeat)));
    for (before, seen) in [(1, true), (2, false)] {
        store.forget_events_before(Time(before)).await.unwrap();
        assert_eq!(store.has_seen(&place("").platform, "once").await.unwrap(), seen);
    }
}

async fn a_write_that_fails_among_others_fails_alone_and_whole(url: &str) {
    let store = Store::open(url).await.unwrap();
    let mut openings = Vec::new();
    for id in 1..=100 {
        player(&store, id, "Ann").await;
        // Every tenth asks for the place of the one before, in its last statement but one.
        let channel = format!("channel-{}", id - i64::from(id % 10 == 0));
        let input = Input::Command(actor(id, &channel, &id.to_string()), TableCommand::Start);
        openings.push((table(id, &id.to_string(), id, &channel), input));
    }
    // All are queued before the first is written.
    let commits = openings.iter().map(|(table, input)| store.commit(commit(table, 1, input)));
    let outcomes = futures::future::join_all(commits).await;

    let mut made = Vec::new();
    for ((table, _), outcome) in openings.iter().zip(outcomes) {
        assert!(matches!(outcome, Ok(()) | Err(CommitError::PlaceTaken)), "{outcome:?}");
        let noted = store.has_seen(&place("").platform, &table.id.0.to_string()).await.unwrap();
        let seated = !store.tables_of(PlayerId(table.id.0)).await.unwrap().is_empty();
        assert_eq!((noted, seated), (outcome.is_ok(), outcome.is_ok()));
        made.extend(outcome.is_ok().then_some(table.id));
    }
    assert_eq!(made.len(), 90);
    assert_eq!(store.unsettled_tables().await.unwrap(), made);
}

async fn a_place_a_code_and_a_fast_player_belong_to_one_table(url: &str) {
    let store = Store::open(url).await.unwrap();
    player(&store, 1, "Ann").await;
    player(&store, 2, "Ben").await;
    player(&store, 3, "Cy").await;
    let input = Input::Command(actor(1, "lounge", "refused"), TableCommand::Start);
    store.commit(commit(&pair(8, "AAAAA", [1, 3], "lounge"), 1, &Input::Wake)).await.unwrap();
    for (second, conflict) in [
        (pair(9, "BBBBB", [2, 1], "attic"), CommitError::SeatedElsewhere),
        (table(9, "BBBBB", 2, "lounge"), CommitError::PlaceTaken),
        (table(9, "AAAAA", 2, "attic"), CommitError::NameTaken),
    ] {
        let error = store.commit(commit(&second, 1, &input)).await.unwrap_err();
        assert_eq!(discriminant(&error), discriminant(&conflict), "{error:?}");
    }
    assert_eq!(store.unsettled_tables().await.unwrap(), [TableId(8)]);
    assert!(!store.has_seen(&place("").platform, "refused").await.unwrap());
    assert_eq!(store.table_by_code("AAAAA").await.unwrap(), Some(TableId(8)));
    assert_eq!(store.table_in(&place("lounge")).await.unwrap(), Some(TableId(8)));
    assert_eq!(store.tables_of(PlayerId(1)).await.unwrap(), [(TableId(8), true)]);
    assert_eq!(store.live_tables_in("server").await.unwrap(), [TableId(8)]);

    store.suspend_table(TableId(8)).await.unwrap();
    store.commit(commit(&table(9, "BBBBB", 1, "lounge"), 1, &input)).await.unwrap();
}

async fn highscores_rank_by_best_then_how_often_then_average(url: &str) {
    let store = Store::open(url).await.unwrap();
    let players: [(&str, &[i32]); 4] =
        [("Low", &[4, 4, 4]), ("Once", &[5, 1]), ("Steady", &[5, 4]), ("Twice", &[5, 5, 0])];
    for (id, (name, scores)) in (1..).zip(players) {
        player(&store, id, name).await;
        let table = table(id, name, id, name);
        for (number, &score) in (1..).zip(scores.iter().chain([&18])) {
            let (who, points) = (table.lineup()[0], vec![Some(score)]);
            let line =
                ScoreLine { who, seat: Seat(0), from: 0, points, stood_in: false, exit: None };
            let (won, counts) = (score >= 5, score <= 6);
            let standings = vec![Standing {
                line,
                place: None,
                handicap: 0,
                won,
                counts,
                solo: true,
                share: None,
            }];
            let (end, pairings) = (End::PlayedOut, Vec::new());
            let ending = Ending {
                match_number: number,
                lineup: table.lineup(),
                outcome: None,
                absent: Vec::new(),
                results: Some(Results {
                    end,
                    standings,
                    given_up_early: false,
                    pairings,
                    ratings: Vec::new(),
                }),
                chosen_by: Default::default(),
                record: Record::default(),
            };
            store
                .commit(Commit {
                    ending: Some(&ending),
                    ..commit(&table, number.into(), &Input::Wake)
                })
                .await
                .unwrap();
        }
    }
    let board =
        |server| Board { game: GameKind::default(), server, solo: true, period: Period::AllTime };
    let rows = store.highscores(board(Some("server")), 0, 10).await.unwrap();
    assert_eq!(
        rows.iter().map(|row| players[row.player.0 as usize - 1].0).collect::<Vec<_>>(),
        ["Twice", "Steady", "Once", "Low"]
    );
    assert_eq!(
        rows[0],
        Highscore {
            player: PlayerId(4),
            rank: 1,
            hands: 0,
            earned: 0,
            possible: 0,
            reaction_ms: None,
            rating: None,
            best: 5,
            times: 2,
            points: 10,
            wins: 2,
            matches: 3
        }
    );
    assert_eq!(
        store.own_totals(board(None), PlayerId(2)).await.unwrap(),
        Some(Highscore { rank: 1, ..rows[2].clone() })
    );
    assert_eq!(store.highscores(board(Some("server")), 1, 2).await.unwrap(), rows[1..3]);
    assert_eq!(store.highscores(board(Some("another")), 0, 10).await.unwrap(), []);
}

async fn a_match_goes_on_after_the_database_is_reopened(url: &str) {
    let mut chat = Chat::on_store(Store::open(url).await.unwrap()).await;
    chat.begins(&TRIO, "seats=3").await;
    chat.moves_on().await;
    let hands = TRIO.map(|who| chat.hand(who));
    chat.store = Store::open(url).await.unwrap();
    chat.restart().await;
    assert_eq!(TRIO.map(|who| chat.hand(who)), hands);
    chat.finishes().await;
    assert_eq!(chat.says("Ann", "highscores").await.to_string().matches("1 match").count(), 3);
    chat.says("Ann", "close").await;
    chat.restart().await;
    assert_eq!(chat.store.unsettled_tables().await.unwrap(), []);
}

async fn a_database_from_a_newer_release_is_refused(url: &str) {
    Store::open(url)
        .await
        .unwrap()
        .tamper("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 1")
        .await;
    assert!(matches!(Store::open(url).await, Err(StoreError::Newer(9999))));
}

#[tokio::test]
async fn a_new_file_is_private_whatever_its_path_is_called() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("50% of #1? é.db");
    let store = Store::open_file(&path).await.unwrap();
    assert_eq!(store.peek("PRAGMA journal_mode").await, ["wal"]);
    assert!(path.metadata().unwrap().len() > 0);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::PermissionsExt::mode(&path.metadata().unwrap().permissions()) & 0o777,
        0o600
    );
}

#[tokio::test]
async fn an_unknown_kind_of_url_is_refused_without_quoting_it() {
    let error = Store::open("mysql://ann:secret@localhost/db").await.unwrap_err().to_string();
    assert!(error.contains("postgres://") && !error.contains("secret"), "{error}");
}

#[test]
fn no_part_of_a_password_is_shown_whatever_signs_it_holds() {
    for password in
        ["s3c", "s3c@s3c", "s3c%2Fs3c", "12/s3c", "s3c/s3c", "12?s3c", "12#s3c", "a@s3c/s3c"]
    {
        let shown = match Database::at(&format!("postgres://ann:{password}@db:5/cards")) {
            Ok(database) => database.to_string(),
            Err(error) => error.to_string(),
        };
        let is_clear = shown.ends_with("cards at db:5") || shown.contains("write / as %2F");
        assert!(is_clear && !shown.contains("s3c"), "{password}: {shown}");
    }
}

async fn each_list_of_highscores_is_read_in_order_from_an_index(url: &str) {
    use sqlx::Row;
    let store = Store::open(url).await.unwrap();
    let mut connection = store.reader.acquire().await.unwrap();
    let mut explain = "EXPLAIN QUERY PLAN";
    if url.starts_with("postgres") {
        // It would rather sort an empty table, and still does if no index has the order.
        connection.execute("SET enable_sort = off").await.unwrap();
        explain = "EXPLAIN";
    }
    for game in GameKind::all() {
        let query = format!("{explain} {} {}", scores::TOTALS, scores::best_first(game.ranking()));
        let plan = sqlx::query(sqlx::AssertSqlSafe(query)).bind(game.name()).bind("*");
        let plan =
            plan.bind(0_i64).bind(10_i64).bind(20_i64).fetch_all(&mut *connection).await.unwrap();
        let plan: String = plan.iter().map(|row| row.get::<String, _>(row.len() - 1)).collect();
        let sorts = plan.contains("Sort") || plan.contains("B-TREE");
        assert!(plan.contains("totals_by_") && !sorts, "{plan}");
    }
}

async fn all_tables_that_are_due_expire_however_many_they_are(url: &str) {
    let store = Store::open(url).await.unwrap();
    let table = |id| format!("({id}, 'karuta', '', 'closed', 1, 1, 'kept', {})", id / 3);
    let tables: Vec<_> = (0..=3 * privacy::EXPIRED_AT_ONCE).map(table).collect();
    let columns = "id, game, server, state, seq, format, snapshot, changed_at";
    store.tamper(&format!("INSERT INTO tables ({columns}) VALUES {}", tables.join(","))).await;
    store.expire_tables_before(Time(privacy::EXPIRED_AT_ONCE)).await.unwrap();
    assert_eq!(store.peek("SELECT snapshot FROM tables WHERE snapshot <> ''").await, ["kept"]);
}
