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
