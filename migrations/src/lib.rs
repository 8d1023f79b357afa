//! The database schema of Bettler, embedded so that a package builds on its own.
//!
//! Each file is written in the SQL that SQLite and Postgres share. Databases keep a checksum of every
//! migration they have run, so a released file is never edited: add the next one.

/// One step of the schema.
#[derive(Clone, Copy, Debug)]
pub struct Migration {
    pub version: i64,
    pub name: &'static str,
    pub sql: &'static str,
}

/// Every migration, in order.
pub const MIGRATIONS: &[Migration] = &[
    Migration { version: 1, name: "tables", sql: include_str!("../sql/0001_tables.sql") },
    Migration { version: 2, name: "fair play", sql: include_str!("../sql/0002_fair_play.sql") },
    Migration { version: 3, name: "periods", sql: include_str!("../sql/0003_periods.sql") },
    Migration { version: 4, name: "shares", sql: include_str!("../sql/0004_shares.sql") },
    Migration {
        version: 5,
        name: "several tables",
        sql: include_str!("../sql/0005_several_tables.sql"),
    },
    Migration { version: 6, name: "opponents", sql: include_str!("../sql/0006_opponents.sql") },
    Migration { version: 7, name: "slow play", sql: include_str!("../sql/0007_slow_play.sql") },
    Migration {
        version: 8,
        name: "guest servers",
        sql: include_str!("../sql/0008_guest_servers.sql"),
    },
    Migration { version: 9, name: "events", sql: include_str!("../sql/0009_events.sql") },
    Migration { version: 10, name: "daily", sql: include_str!("../sql/0010_daily.sql") },
    Migration { version: 11, name: "reviews", sql: include_str!("../sql/0011_reviews.sql") },
    Migration { version: 12, name: "sleep", sql: include_str!("../sql/0012_sleep.sql") },
    Migration {
        version: 13,
        name: "forgotten ratings",
        sql: include_str!("../sql/0013_forgotten_ratings.sql"),
    },
];
