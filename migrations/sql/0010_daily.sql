-- A day is the number of days since 1970, by UTC.

CREATE TABLE daily_deals (
    day    BIGINT NOT NULL,
    game   TEXT NOT NULL,
    -- JSON, with the seed, which is secret until the day is over.
    body   TEXT NOT NULL,
    -- JSON: the points of `expert` in each deal. Empty until it has played.
    expert TEXT NOT NULL,
    PRIMARY KEY (day, game)
);

CREATE TABLE daily_attempts (
    id        BIGINT PRIMARY KEY,
    day       BIGINT NOT NULL,
    game      TEXT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players (id),
    -- open, finished, unfinished or void
    state     TEXT NOT NULL,
    -- While it is open, when its day closes.
    ended_at  BIGINT NOT NULL,
    -- JSON: the points in each deal. Empty while it is open.
    score     TEXT NOT NULL
);
CREATE UNIQUE INDEX one_attempt_per_player ON daily_attempts (player_id, day, game);
CREATE INDEX daily_attempts_by_day ON daily_attempts (day, game);

-- The accounts that have had today's attempt. This outlasts the account's player.
CREATE TABLE daily_marks (
    mark TEXT NOT NULL,
    day  BIGINT NOT NULL,
    game TEXT NOT NULL,
    PRIMARY KEY (mark, day, game)
);

-- The servers whose ranks of a day have a player in them.
CREATE TABLE daily_listings (
    server    TEXT NOT NULL,
    day       BIGINT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players (id),
    PRIMARY KEY (server, day, player_id)
);
CREATE INDEX daily_listings_by_player ON daily_listings (player_id, day);

-- Where and when a server gets its morning post.
CREATE TABLE daily_posts (
    server     TEXT PRIMARY KEY,
    -- JSON
    body       TEXT NOT NULL,
    -- The latest day whose ranks were posted.
    posted_day BIGINT NOT NULL
);
