-- For a game whose highscores go by the share of the possible points: `earned` of `possible`, over
-- as many rounds as `hands` says. All other games have 0 in both.
--
-- `earned` is not always `points`, which holds what a removed player's seat won without them.
ALTER TABLE results ADD COLUMN earned BIGINT NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN possible BIGINT NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN earned BIGINT NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN possible BIGINT NOT NULL DEFAULT 0;
CREATE INDEX totals_by_share ON totals (game, scope, solo, (hands >= 15) DESC, (1.0 * earned / NULLIF(possible, 0)) DESC, player_id)
    WHERE possible > 0;
