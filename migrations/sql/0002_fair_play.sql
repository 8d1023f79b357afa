-- The id of the account's DM with the bot, on a platform that limits how many may be opened.
ALTER TABLE accounts ADD COLUMN direct TEXT;

-- What a player is called in that server, if they have a name of their own there.
ALTER TABLE visits ADD COLUMN nickname TEXT NOT NULL DEFAULT '';
ALTER TABLE visits ADD COLUMN likeness TEXT NOT NULL DEFAULT '';
CREATE INDEX visits_by_likeness ON visits (likeness);

-- Places that stopped taking messages, and get their open or ongoing table back if that ends.
CREATE TABLE lost_places (
    platform TEXT NOT NULL,
    place    TEXT NOT NULL,
    table_id BIGINT NOT NULL REFERENCES tables (id),
    PRIMARY KEY (platform, place, table_id)
);
CREATE INDEX lost_places_by_table ON lost_places (table_id);

-- Servers from which the bot was removed. Their data is erased a while later.
CREATE TABLE former_servers (
    server  TEXT PRIMARY KEY,
    left_at BIGINT NOT NULL
);

CREATE TABLE reports (
    id            BIGINT PRIMARY KEY,
    at            BIGINT NOT NULL,
    reporter      BIGINT NOT NULL REFERENCES players (id),
    -- Empty for one that was made in a DM.
    server        TEXT NOT NULL,
    -- The operator can read all, and the server's moderators these.
    to_moderators BIGINT NOT NULL,
    body          TEXT NOT NULL
);
CREATE INDEX reports_by_server ON reports (server, at);

-- Accounts that `unlink` took from a player. An older backup has them as that player, so their
-- `forget` has to be traced back. The mark is then emptied.
CREATE TABLE former_accounts (
    player_id BIGINT NOT NULL REFERENCES players (id),
    mark      TEXT NOT NULL,
    PRIMARY KEY (mark, player_id)
);
