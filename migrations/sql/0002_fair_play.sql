-- The id of the account's DM with the bot, on a platform that limits how many may be opened.
ALTER TABLE accounts ADD COLUMN direct TEXT;
