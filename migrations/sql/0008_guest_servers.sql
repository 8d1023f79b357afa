-- Servers and chats where people use the bot although it is no member. What is kept for them is not
-- erased while they have a row here.
CREATE TABLE guest_servers (
    server  TEXT PRIMARY KEY,
    used_at BIGINT NOT NULL
);
