-- Those who were forgotten keep no rating, not even in their results.
UPDATE results SET rating = NULL
WHERE rating IS NOT NULL AND player_id IN (
    SELECT id FROM players
    WHERE NOT EXISTS (SELECT 1 FROM accounts WHERE accounts.player_id = COALESCE(players.merged_into, players.id))
);
