-- A million results: 500 servers with 100 players each, and 50,000 tables that each saw five
-- matches of four people. Ids count from 0, and the scores are scrambled ids.
BEGIN;

CREATE TEMPORARY TABLE numbers AS
WITH RECURSIVE counted (n) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM counted WHERE n < 49999)
SELECT n FROM counted;
CREATE TEMPORARY TABLE five AS SELECT n FROM numbers WHERE n < 5;

INSERT INTO players (id, tag, name, likeness, shape, chosen, listens, preferences)
SELECT n, 'T' || n, 'Player ' || n, 'player ' || n, 'player ' || n, 0, 0, '{}' FROM numbers;

INSERT INTO tables (id, game, server, state, seq, format, snapshot, changed_at)
SELECT n,
       CASE n % 3 WHEN 0 THEN 'bettler' WHEN 1 THEN 'karuta' ELSE 'sheepshead' END,
       CASE n % 2 WHEN 0 THEN 'text:' ELSE 'picture:' END || (n % 500),
       'closed', 1, 1, '', n
FROM numbers;

INSERT INTO matches (table_id, match_number, ended_at, people, ending)
SELECT id, n + 1, id * 5 + n, 4, '{}' FROM tables CROSS JOIN five;

INSERT INTO results (table_id, match_number, player_id, game, server, ended_at, counts, stayed, points, won, hands, reaction_ms, rating)
SELECT table_id, match_number, id % 500 * 100 + (ended_at * 7919 % 10007 + n * 25) % 100, game, server, ended_at, 1, 1,
       (ended_at * 4 + n) * 104729 % 1009 % 19 - CASE game WHEN 'sheepshead' THEN 9 ELSE 0 END,
       CASE WHEN ended_at * 31 % 101 % 4 = n THEN 1 ELSE 0 END,
       CASE game WHEN 'sheepshead' THEN 5 ELSE 0 END,
       CASE game WHEN 'karuta' THEN 500 + (ended_at * 4 + n) * 104729 % 1999 END,
       1000
FROM matches JOIN tables ON id = table_id CROSS JOIN five WHERE n < 4;

INSERT INTO totals (game, scope, solo, player_id, best, times, points, wins, matches, hands, reaction_ms)
SELECT game, server, 0, player_id, MAX(points), SUM(CASE WHEN points = best THEN 1 ELSE 0 END),
       SUM(points), SUM(won), COUNT(*), SUM(hands), MIN(reaction_ms)
FROM (SELECT game, server, player_id, points, won, hands, reaction_ms,
             MAX(points) OVER (PARTITION BY player_id, game, server) AS best FROM results) scored
GROUP BY player_id, game, server;

-- Everyone has played in one server only.
INSERT INTO totals (game, scope, solo, player_id, best, times, points, wins, matches, hands, reaction_ms)
SELECT game, '*', solo, player_id, best, times, points, wins, matches, hands, reaction_ms FROM totals;

INSERT INTO ratings (player_id, game, skill, uncertainty)
SELECT player_id, game, 20 + wins, 5 FROM totals WHERE scope = '*';

-- The reader is one of them, so that their own row has to be ranked.
INSERT INTO accounts (platform, account, mark, player_id) VALUES ('text', 'reader', 'text', 7), ('picture', 'reader', 'picture', 7);

COMMIT;
