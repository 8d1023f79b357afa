-- `totals` also holds the sums of each year and month, by UTC. Their scope is the period, a space
-- and the scope of the all-time row: `2026 *`, or `2026-11 discord:123`.
--
-- These are added up from the results so far. A result does not say whether it was against
-- computers alone, so that goes by whether the match had another person in it.
--
-- `|| ''` leaves only the primary key to find a player's totals by. Without statistics, Postgres
-- takes an index of the highscores, and reads a whole list for each result.
INSERT INTO totals (game, scope, solo, player_id, best, times, points, wins, matches, hands, reaction_ms)
WITH counted AS (
    SELECT results.*,
           -- Since 1 March 1968. From there to 2100, every fourth year ends with a leap day.
           results.ended_at / 86400000 + 671 AS days,
           CASE WHEN people > 1 AND EXISTS (
               SELECT 1 FROM totals
               WHERE totals.player_id = results.player_id AND totals.game || '' = results.game AND scope = '*' AND solo = 0
           ) THEN 0 ELSE 1 END AS solo
    FROM results JOIN matches USING (table_id, match_number) WHERE counts = 1
), dated AS (
    -- Since January of the year 0. From March on, five months have 153 days.
    SELECT counted.*,
           (1968 + (4 * days + 3) / 1461) * 12 + 2 + (5 * ((4 * days + 3) % 1461 / 4) + 2) / 153 AS months
    FROM counted
), scoped AS (
    SELECT game, solo, player_id, points, won, hands, reaction_ms,
           CAST(months / 12 AS TEXT)
               || CASE monthly WHEN 1 THEN '-' || SUBSTR(CAST(101 + months % 12 AS TEXT), 2) ELSE '' END
               || ' ' || CASE overall WHEN 1 THEN '*' ELSE server END AS scope
    FROM dated
    CROSS JOIN (SELECT 0 AS monthly UNION ALL SELECT 1) AS lengths
    CROSS JOIN (SELECT 0 AS overall UNION ALL SELECT 1) AS reaches
    -- Players who were forgotten and servers that were erased have results, but no totals.
    WHERE EXISTS (
        SELECT 1 FROM totals
        WHERE totals.player_id = dated.player_id AND totals.game || '' = dated.game AND totals.solo = dated.solo
            AND totals.scope = CASE overall WHEN 1 THEN '*' ELSE server END
    )
), scored AS (
    SELECT scoped.*, MAX(points) OVER (PARTITION BY player_id, game, scope, solo) AS best FROM scoped
)
SELECT game, scope, solo, player_id, MAX(points), SUM(CASE WHEN points = best THEN 1 ELSE 0 END),
       SUM(points), SUM(won), COUNT(*), SUM(hands), MIN(reaction_ms)
FROM scored
GROUP BY player_id, game, scope, solo;
