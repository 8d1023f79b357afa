//! Faults in Postgres. Its triggers go by sequences, which no rollback undoes and no writer locks.

use super::{COMMITS, Failing, SAVES, WriteError};
use crate::store::Store;

const NEVER: u64 = 1 << 60;

const SET_UP: &str = "
    CREATE SEQUENCE how MINVALUE 0;
    CREATE SEQUENCE commits INCREMENT -1 MAXVALUE 9223372036854775807;
    CREATE SEQUENCE saves INCREMENT -1 MAXVALUE 9223372036854775807;
    CREATE FUNCTION count_down() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF nextval(TG_ARGV[0]) < 0 THEN
            CASE (SELECT last_value FROM how)
                WHEN 0 THEN RAISE 'broken';
                WHEN 1 THEN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(1);
                ELSE RAISE disk_full;
            END CASE;
        END IF;
        RETURN NULL;
    END $$;
    ALTER TABLE log ADD COLUMN rowid BIGSERIAL;
    CREATE INDEX ON log (rowid);
    ALTER TABLE results ADD COLUMN rowid BIGSERIAL;
    ALTER TABLE nights ADD COLUMN rowid BIGSERIAL;";

/// The checks read some tables in the order of their rows, which SQLite calls `rowid`.
pub(super) async fn open_anew(url: &str) -> Store {
    let old = Store::open(url).await;
    let old = old.unwrap_or_else(|error| panic!("{error}"));
    old.tamper(
        "SELECT COUNT(pg_terminate_backend(pid)) FROM pg_stat_activity
             WHERE datname = current_database() AND pid <> pg_backend_pid();
         DROP SCHEMA public CASCADE; CREATE SCHEMA public",
    )
    .await;
    old.close().await;
    let store = Store::open(url).await.unwrap();
    let writes = COMMITS.map(|it| (it, "commits")).into_iter().chain(SAVES.map(|it| (it, "saves")));
    let triggers = writes.enumerate().map(|(index, (write, kind))| {
        format!("CREATE TRIGGER t{index} AFTER {write} FOR EACH ROW EXECUTE FUNCTION count_down('{kind}');")
    });
    store.tamper(&format!("{SET_UP} {} {}", triggers.collect::<String>(), repair())).await;
    store
}

pub(super) fn fail(Failing { how, rows, saves }: Failing) -> String {
    let how = match how {
        WriteError::Statement => 0,
        WriteError::Rollback => 1,
        WriteError::Full => 2,
    };
    let (rows, saves) = (rows.map_or(NEVER, u64::from), if saves { 0 } else { NEVER });
    format!("SELECT setval('how', {how}), setval('commits', {rows}), setval('saves', {saves})")
}

pub(super) fn repair() -> String {
    fail(Failing { how: WriteError::Statement, rows: None, saves: false })
}
