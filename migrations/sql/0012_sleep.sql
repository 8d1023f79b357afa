-- When a table that has left memory is to come back. NULL for the others.
ALTER TABLE tables ADD COLUMN wake_at BIGINT;
CREATE INDEX sleeping_tables ON tables (wake_at, id) WHERE wake_at IS NOT NULL;
CREATE INDEX awake_tables ON tables (id) WHERE wake_at IS NULL AND state <> 'closed';
-- So that a start can look for snapshots from a later release without reading every table.
CREATE INDEX later_formats ON tables (format) WHERE format > 3;

-- What a sleeping table is found by, such as a player, a place or a server.
CREATE TABLE sleeper_tags (
    kind     TEXT NOT NULL,
    name     TEXT NOT NULL,
    -- Where it comes among the tables with this tag.
    ordinal  BIGINT NOT NULL,
    table_id BIGINT NOT NULL REFERENCES tables (id),
    PRIMARY KEY (kind, name, ordinal, table_id)
);
CREATE INDEX sleeper_tags_by_table ON sleeper_tags (table_id);

-- The times in which people could not play, for the tables that slept through them.
CREATE TABLE downtimes (
    -- JSON
    cause    TEXT NOT NULL,
    began_at BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    PRIMARY KEY (cause, began_at)
);

-- How far a platform's events have been handled, for a process on another machine.
CREATE TABLE bookmarks (
    platform TEXT PRIMARY KEY,
    body     TEXT NOT NULL
);
