-- A player may sit at several tables, of which one is fast and has other people at it. Which that
-- is stands in the snapshots, so the next start fills this column in.
DROP INDEX one_seat_per_player;
ALTER TABLE members ADD COLUMN fast BIGINT NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX one_fast_table_per_player ON members (player_id) WHERE fast = 1;

-- What is to be done once, at a time. A row goes in the transaction that has its effect.
CREATE TABLE jobs (
    name      TEXT PRIMARY KEY,
    due       BIGINT NOT NULL,
    -- It goes with this player when they are forgotten.
    player_id BIGINT,
    -- JSON
    body      TEXT NOT NULL
);
CREATE INDEX jobs_by_time ON jobs (due, name);

-- Which table a message in a DM is from, and so which one a reply to it is for.
CREATE TABLE direct_messages (
    platform TEXT NOT NULL,
    message  TEXT NOT NULL,
    table_id BIGINT NOT NULL REFERENCES tables (id),
    PRIMARY KEY (platform, message)
);
CREATE INDEX direct_messages_by_table ON direct_messages (table_id);
