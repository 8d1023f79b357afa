-- A player's review of a match, as JSON, and its accuracy in percent. Both are NULL until they ask
-- for one, and the accuracy also if they had no choice to make.
ALTER TABLE results ADD COLUMN review TEXT;
ALTER TABLE results ADD COLUMN accuracy BIGINT;

-- The computers learn from the latest results of a game, won or not.
DROP INDEX wins_by_time;
CREATE INDEX results_by_game ON results (game, ended_at);
