-- Who wants a ping when someone in a server opens a table or seeks.
CREATE TABLE notify (
    server    TEXT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players (id),
    PRIMARY KEY (server, player_id)
);
CREATE INDEX notify_by_player ON notify (player_id);

-- When they got such pings lately, for the daily bound.
CREATE TABLE notified (
    player_id BIGINT NOT NULL REFERENCES players (id),
    at        BIGINT NOT NULL,
    PRIMARY KEY (player_id, at)
);

-- One row: when the process was last known to run.
CREATE TABLE heartbeat (
    id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL
);
