-- A table that an event has opened. It has one match.
CREATE TABLE event_tables (
    table_id       BIGINT PRIMARY KEY REFERENCES tables (id),
    event          TEXT NOT NULL,
    -- Which of the event's tables it is.
    slot           TEXT NOT NULL,
    -- JSON: the job that the end of its match adds.
    job            TEXT NOT NULL,
    -- Others may play its cards until then.
    withheld_until BIGINT NOT NULL
);
CREATE UNIQUE INDEX one_table_per_slot ON event_tables (event, slot);

-- A club night or a league.
CREATE TABLE nights (
    id        BIGINT PRIMARY KEY,
    code      TEXT NOT NULL UNIQUE,
    server    TEXT NOT NULL,
    game      TEXT NOT NULL,
    -- 0 once it is over or called off.
    is_open   BIGINT NOT NULL,
    -- When its first round began, or until then its sign-up.
    began_at  BIGINT NOT NULL,
    -- Rises with each change.
    seq       BIGINT NOT NULL,
    -- JSON, with the secret seed.
    body      TEXT NOT NULL,
    -- JSON. Empty until it is over.
    standings TEXT NOT NULL
);
CREATE INDEX nights_by_server ON nights (server, began_at);
CREATE INDEX open_nights ON nights (id) WHERE is_open = 1;

-- Everyone whom a night may name. A row stays when its player is merged or forgotten.
CREATE TABLE night_players (
    night_id  BIGINT NOT NULL REFERENCES nights (id),
    player_id BIGINT NOT NULL REFERENCES players (id),
    PRIMARY KEY (night_id, player_id)
);
CREATE INDEX night_players_by_player ON night_players (player_id);

CREATE TABLE night_places (
    platform TEXT NOT NULL,
    place    TEXT NOT NULL,
    night_id BIGINT NOT NULL REFERENCES nights (id),
    PRIMARY KEY (platform, place, night_id)
);

-- Like `messages`, for those that an event keeps current.
CREATE TABLE board_messages (
    board BIGINT NOT NULL,
    part  TEXT NOT NULL,
    body  TEXT NOT NULL,
    PRIMARY KEY (board, part)
);

CREATE TABLE seasons (
    server   TEXT NOT NULL,
    -- Of its name.
    likeness TEXT NOT NULL,
    -- JSON
    body     TEXT NOT NULL,
    PRIMARY KEY (server, likeness)
);

-- The accounts that may run a server's nights, beside its moderators.
CREATE TABLE organisers (
    server TEXT NOT NULL,
    mark   TEXT NOT NULL,
    PRIMARY KEY (server, mark)
);
