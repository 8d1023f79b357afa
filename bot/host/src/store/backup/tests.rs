//! These know no table by name, so they hold for every migration to come.

use bettler_testkit::Postgres;
use sqlx::AssertSqlSafe;

use super::*;
use crate::store::schema::{Layout, Type};
use crate::store::{DatabaseLock, Store};

const ROWS: i64 = 150;

/// Row `n` has `n` in every whole number, so each reference finds its row. Player 1 is merged into
/// one who comes much later.
async fn database_with_every_table_filled(file: &Path) -> Database {
    let store = Store::open_file(file).await.unwrap();
    let mut sql = "BEGIN; PRAGMA defer_foreign_keys = ON;".to_owned();
    for layout in schema::layouts(schema::latest()).await.unwrap() {
        for n in 1..=ROWS {
            let value = |(name, kind): &(String, Type)| match kind {
                Type::Integer if name == "format" => "1".to_owned(),
                Type::Integer => n.to_string(),
                Type::Real => format!("{n}.0 / 7"),
                Type::Text => format!("'{n} ''Grüße'' ♥ $1 \\ \n'"),
                Type::Bytes => format!("x'00ff{n:04x}'"),
            };
            let values: Vec<_> = layout.columns.iter().map(value).collect();
            sql += &format!("INSERT INTO {} VALUES ({});", layout.name, values.join(", "));
        }
    }
    sql += "UPDATE players SET merged_into = CASE id WHEN 1 THEN 149 END; COMMIT";
    store.tamper(&sql).await;
    Database::in_file(file)
}

async fn checksum(database: &Database) -> String {
    let layouts = schema::layouts(schema::latest()).await.unwrap();
    let (mut connection, mut checksum) =
        (database.begin_read_only().await.unwrap().unwrap(), Checksum::default());
    rows::copy(&layouts, &mut connection, None, &mut checksum).await.unwrap();
    checksum.to_hex()
}

fn nothing() -> BackupFiles<'static> {
    BackupFiles { folder: Path::new(""), names: &[] }
}

#[tokio::test]
async fn every_row_of_every_table_comes_back_from_a_trip_through_postgres() {
    let (folder, server) = (tempfile::tempdir().unwrap(), Postgres::start().unwrap());
    let first = database_with_every_table_filled(&folder.path().join("first.db")).await;
    let postgres = Database::at(&server.url()).unwrap();
    // One that a bot has started on and nobody has used is empty enough.
    let last = Database::in_file(&folder.path().join("last.db"));
    drop(Store::open_file(last.file().unwrap()).await.unwrap());

    let file = folder.path().join("backup");
    for (from, to) in [(&first, &postgres), (&postgres, &last)] {
        from.back_up(&file, nothing(), true).await.unwrap();
        let lock = DatabaseLock::take(to).await.unwrap();
        Backup::open(&file).await.unwrap().restore(&lock).await.unwrap();
        assert_eq!(checksum(to).await, checksum(&first).await);
        let again = Backup::open(&file).await.unwrap().restore(&lock).await;
        assert!(matches!(again, Err(BackupError::NotEmpty)), "{again:?}");
    }

    // By Postgres's own account, nothing was left out and no reference was left undone.
    let fresh = server.url();
    drop(Store::open(&fresh).await.unwrap());
    let mut counts = Vec::new();
    for database in [&postgres, &Database::at(&fresh).unwrap()] {
        let mut connection = database.connect().await.unwrap();
        let tables = r"SELECT COUNT(*) FROM pg_tables WHERE schemaname = 'public' AND tablename NOT LIKE '\_%'";
        let references = "SELECT COUNT(*) FROM pg_constraint WHERE contype = 'f'";
        let tables = number(&mut connection, tables).await.unwrap();
        counts.push((tables, number(&mut connection, references).await.unwrap()));
    }
    assert_eq!(counts[0], counts[1]);
    let layouts = schema::layouts(schema::latest()).await.unwrap();
    assert_eq!(layouts.len() as i64, counts[0].0);
    let mut connection = postgres.connect().await.unwrap();
    for Layout { name, .. } in layouts {
        let count =
            sqlx::query_scalar::<_, i64>(AssertSqlSafe(format!("SELECT COUNT(*) FROM {name}")));
        assert_eq!(count.fetch_one(&mut connection).await.unwrap(), ROWS, "{name}");
    }
}

/// Each release made its `sqlite.backup` from its `sqlite.db`, which the migrations change in place.
#[tokio::test]
async fn a_released_backup_is_restored_to_the_rows_that_migrating_its_database_gives() {
    let server = Postgres::start().unwrap();
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").read_dir().unwrap();
    for release in releases.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let folder = tempfile::tempdir().unwrap();
        let [migrated, backup] = ["sqlite.db", "sqlite.backup"].map(|name| {
            std::fs::copy(release.join(name), folder.path().join(name)).expect(name);
            folder.path().join(name)
        });
        Store::open_file(&migrated).await.unwrap().close().await;
        let expected = checksum(&Database::in_file(&migrated)).await;

        for was_started_on in [false, true] {
            let file = format!("sqlite:{}/{was_started_on}.db", folder.path().display());
            for url in [file, server.url()] {
                if was_started_on {
                    Store::open(&url).await.unwrap().close().await;
                }
                let database = Database::at(&url).unwrap();
                let lock = DatabaseLock::take(&database).await.unwrap();
                let backup = Backup::open(&backup).await.unwrap();
                assert!(backup.contents.matches > 0 && backup.contents.live_tables > 0);
                backup.restore(&lock).await.unwrap();
                assert_eq!(database.examine().await.unwrap().schema, schema::latest());
                assert_eq!(checksum(&database).await, expected, "{database}");
            }
        }
    }
}

#[tokio::test]
async fn enclosed_files_come_back_whole_and_a_database_among_them_as_last_committed() {
    let [from, to] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let database = database_with_every_table_filled(&from.path().join("first.db")).await;
    let plain = [("empty", 0), ("exact", 1 << 20), ("long", (1 << 20) + 7)];
    let bytes = |length: usize| (0..length).map(|it| (it % 251) as u8).collect::<Vec<_>>();
    for (name, length) in plain {
        std::fs::write(from.path().join(name), bytes(length)).unwrap();
    }
    std::fs::create_dir(from.path().join("in")).unwrap();
    let keys = Store::open_file(&from.path().join("in/keys")).await.unwrap();
    keys.tamper("CREATE TABLE keys (key TEXT); INSERT INTO keys VALUES ('only in the log')").await;
    let mut unfinished = keys.writer.begin().await.unwrap();
    unfinished.execute("INSERT INTO keys VALUES ('not committed')").await.unwrap();

    let names = ["empty", "exact", "long", "in/keys"].map(String::from);
    let file = from.path().join("backup");
    database
        .back_up(&file, BackupFiles { folder: from.path(), names: &names }, false)
        .await
        .unwrap();
    Backup::open(&file).await.unwrap().unpack(to.path()).await.unwrap();
    for (name, length) in plain {
        assert!(std::fs::read(to.path().join(name)).unwrap() == bytes(length), "{name}");
    }
    let mut copy = Database::in_file(&to.path().join("in/keys")).connect().await.unwrap();
    for (query, answer) in
        [("SELECT key FROM keys", "only in the log"), ("PRAGMA journal_mode", "wal")]
    {
        let rows: Vec<String> = sqlx::query_scalar(query).fetch_all(&mut copy).await.unwrap();
        assert_eq!(rows, [answer]);
    }
}

#[tokio::test]
async fn a_backup_that_was_cut_changed_or_made_by_a_newer_release_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let database = database_with_every_table_filled(&folder.path().join("first.db")).await;
    let file = folder.path().join("backup");
    database.back_up(&file, nothing(), false).await.unwrap();
    let whole = std::fs::read(&file).unwrap();
    let verdict = async || Backup::open(&file).await.err().expect("it was accepted").to_string();

    for length in [16, 100, 4096, whole.len() / 2, whole.len() - 4096, whole.len() - 1] {
        std::fs::write(&file, &whole[..length]).unwrap();
        let verdict = verdict().await;
        assert!(verdict.contains("damaged or cut short"), "{length} bytes: {verdict}");
    }
    for (change, cause) in [
        ("UPDATE log SET input = 'other' WHERE seq = 70", "checksum"),
        ("UPDATE log SET at = 'soon' WHERE seq = 70", "cannot be read"),
        ("DELETE FROM bans WHERE rowid = 1", "checksum"),
        ("INSERT INTO _bettler_files VALUES ('key', 0, x'00')", "checksum"),
        ("INSERT INTO _bettler_files VALUES ('../key', 0, x'00')", "outside its folder"),
        ("DROP TABLE bans", "damaged"),
        ("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 1", "newer release"),
        ("UPDATE tables SET format = 9999", "newer release"),
        ("UPDATE _bettler_backup SET value = '2' WHERE name = 'format'", "newer release"),
        ("DROP TABLE _bettler_backup", "no backup"),
    ] {
        std::fs::write(&file, &whole).unwrap();
        let mut connection = Database::in_file(&file).connect().await.unwrap();
        connection.execute(AssertSqlSafe(change)).await.unwrap();
        connection.close().await.unwrap();
        let verdict = verdict().await;
        assert!(verdict.contains(cause), "{change}: {verdict}");
    }
}
