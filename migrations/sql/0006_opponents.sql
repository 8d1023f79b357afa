-- Rows here name people by the marks of their accounts, and so follow an account that is linked.

-- A table that is offered to several people, and opens once they have accepted.
CREATE TABLE offers (
    code   TEXT PRIMARY KEY,
    -- What its table would count for.
    server TEXT NOT NULL,
    -- 1 if it was made to people who seek.
    sought BIGINT NOT NULL,
    -- JSON, with the secret seed.
    body   TEXT NOT NULL
);

CREATE TABLE invitees (
    offer      TEXT NOT NULL,
    -- 0 is the challenger's.
    seat       BIGINT NOT NULL,
    mark       TEXT NOT NULL,
    -- The key of the message that asks them, and when it arrived; 0 if it has not.
    talk       TEXT NOT NULL,
    reached_at BIGINT NOT NULL,
    -- JSON
    body       TEXT NOT NULL,
    PRIMARY KEY (offer, seat)
);
CREATE INDEX invitees_by_mark ON invitees (mark);
CREATE INDEX invitees_by_talk ON invitees (talk);

CREATE TABLE seeks (
    mark   TEXT NOT NULL,
    game   TEXT NOT NULL,
    slow   BIGINT NOT NULL,
    -- Empty for one that looks everywhere and was made in a DM.
    server TEXT NOT NULL,
    since  BIGINT NOT NULL,
    -- The key of the message that tries their DM. Empty once that has arrived.
    talk   TEXT NOT NULL,
    -- JSON
    body   TEXT NOT NULL,
    PRIMARY KEY (mark, game, slow)
);
CREATE INDEX seeks_by_server ON seeks (server);
CREATE INDEX seeks_by_talk ON seeks (talk);

-- What counts against an account for a day. It outlasts the account's player.
CREATE TABLE strikes (
    mark   TEXT NOT NULL,
    -- The mark of someone who has not accepted its challenge. Empty for a sought table that it let down.
    target TEXT NOT NULL,
    -- The offer's code, or the table's id.
    cause  TEXT NOT NULL,
    at     BIGINT NOT NULL,
    PRIMARY KEY (mark, target, cause)
);
