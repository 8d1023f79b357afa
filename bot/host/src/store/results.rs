//! What the transaction that ends a match writes: the match, results, totals and ratings.

use std::collections::BTreeMap;

use bettler_core::games::Ranking;
use bettler_core::ids::PlayerId;
use bettler_core::table::{Ending, Notice, Pairing, RatingChange, Standing, Table, TableNotice};
use bettler_engine::Time;
use sqlx::{AnyConnection, AssertSqlSafe};

use super::scores::EVERYWHERE;
use super::{Period, StoreError, ratings};

pub(super) const INTO_TOTALS: &str = "INSERT INTO totals (player_id, game, scope, solo, best, times, points, wins, matches, hands, reaction_ms, earned, possible)";
pub(super) const ADD_ON_CONFLICT: &str = "ON CONFLICT (player_id, game, scope, solo) DO UPDATE SET
    best = CASE WHEN excluded.best > totals.best THEN excluded.best ELSE totals.best END,
    times = CASE WHEN excluded.best >= totals.best THEN excluded.times ELSE 0 END
        + CASE WHEN totals.best >= excluded.best THEN totals.times ELSE 0 END,
    points = totals.points + excluded.points, wins = totals.wins + excluded.wins,
    matches = totals.matches + excluded.matches, hands = totals.hands + excluded.hands,
    earned = totals.earned + excluded.earned, possible = totals.possible + excluded.possible,
    reaction_ms = CASE WHEN totals.reaction_ms IS NULL OR excluded.reaction_ms < totals.reaction_ms
        THEN excluded.reaction_ms ELSE totals.reaction_ms END";

pub(super) async fn write_ending(
    connection: &mut AnyConnection,
    table: &Table,
    ending: &Ending,
    now: Time,
) -> Result<(), StoreError> {
    let (match_number, game) = (i64::from(ending.match_number), table.game.name());
    let results = ending.results.as_ref();
    let standings = results.into_iter().flat_map(|results| &results.standings);
    let standings: BTreeMap<PlayerId, &Standing> =
        standings.filter_map(|it| Some((it.line.who.player()?, it))).collect();
    sqlx::query("INSERT INTO matches (table_id, match_number, ended_at, people, ending) VALUES ($1, $2, $3, $4, $5)")
        .bind(table.id.0)
        .bind(match_number)
        .bind(now.0)
        .bind(standings.len() as i64)
        .bind(serde_json::to_string(ending)?)
        .execute(&mut *connection)
        .await?;
    if table.is_arranged() {
        super::event_tables::tell_event(connection, table.id, now).await?;
    }
    // Whoever lost their seat on the way may have been merged into another player since.
    let mut ids = BTreeMap::new();
    for &player in standings.keys() {
        // Two matches of one player may end at once. This write changes nothing, but locks the row,
        // so their transactions take turns. Rows are locked in the order of ids, against deadlock.
        let lock = sqlx::query_scalar(
            "UPDATE players SET chosen = chosen WHERE id = $1 RETURNING COALESCE(merged_into, id)",
        );
        let merged_into = PlayerId(lock.bind(player.0).fetch_one(&mut *connection).await?);
        let taken =
            standings.contains_key(&merged_into) || ids.values().any(|id| *id == merged_into);
        ids.insert(player, if taken { player } else { merged_into });
    }
    let pairings = results.into_iter().flat_map(|results| &results.pairings);
    let pairings =
        pairings.map(|it| Pairing { player: ids[&it.player], opponent: ids[&it.opponent], ..*it });
    let ratings = ratings::rate(connection, game, &pairings.collect::<Vec<_>>(), now).await?;
    let changes = ids.iter().filter_map(|(&player, id)| {
        ratings.get(id).map(|&[before, after]| RatingChange { player, before, after })
    });
    add_to_notices(connection, table, changes.collect()).await?;

    for (player, Standing { line, won, counts, solo, share, .. }) in standings {
        let player = ids[&player];
        let hands = match table.game.ranking() {
            Ranking::PointsAHand => line.deals(),
            Ranking::Share => share.map_or(0, |it| it.rounds),
            Ranking::BestMatch | Ranking::Wins => 0,
        };
        let outcome = ending.outcome.as_ref().filter(|_| line.exit.is_none());
        let reaction = outcome.and_then(|it| *it.reactions_ms.get(line.seat.index())?);
        sqlx::query(
            "INSERT INTO results (table_id, match_number, player_id, game, server, ended_at, counts, stayed, points, won, hands, reaction_ms, rating, earned, possible)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)",
        )
        .bind(table.id.0)
        .bind(match_number)
        .bind(player.0)
        .bind(game)
        .bind(&table.server)
        .bind(now.0)
        .bind(i64::from(*counts))
        .bind(i64::from(line.exit.is_none()))
        .bind(i64::from(line.total()))
        .bind(i64::from(*won))
        .bind(hands as i64)
        .bind(reaction.map(i64::from))
        .bind(ratings.get(&player).map(|[_, after]| *after))
        .bind(share.map_or(0, |it| i64::from(it.earned)))
        .bind(share.map_or(0, |it| i64::from(it.possible)))
        .execute(&mut *connection)
        .await?;
        // A player who has been forgotten since has no account, and gets no totals.
        let scopes = Period::around(now).map(|it| [it.scope(&table.server), it.scope(EVERYWHERE)]);
        for scope in scopes.as_flattened() {
            sqlx::query(AssertSqlSafe(format!(
                "{INTO_TOTALS} SELECT player_id, game, $4, $5, points, 1, points, won, 1, hands, reaction_ms, earned, possible
                 FROM results WHERE table_id = $1 AND match_number = $2 AND player_id = $3 AND counts = 1
                     AND EXISTS (SELECT 1 FROM accounts WHERE accounts.player_id = $3) {ADD_ON_CONFLICT}"
            )))
            .bind(table.id.0)
            .bind(match_number)
            .bind(player.0)
            .bind(scope)
            .bind(i64::from(*solo))
            .execute(&mut *connection)
            .await?;
        }
    }
    Ok(())
}

/// Adds `ratings` to the notices of the match that has just ended, which the same transaction wrote.
async fn add_to_notices(
    connection: &mut AnyConnection,
    table: &Table,
    ratings: Vec<RatingChange>,
) -> Result<(), StoreError> {
    if ratings.is_empty() {
        return Ok(());
    }
    let stored = sqlx::query_as("SELECT part, body FROM letters WHERE table_id = $1");
    let stored: Vec<(String, String)> = stored.bind(table.id.0).fetch_all(&mut *connection).await?;
    for (part, body) in stored {
        let mut addressed: TableNotice = serde_json::from_str(&body)?;
        if let Notice::MatchOver(ending) = &mut addressed.notice
            && ending.match_number == table.match_number
            && let Some(results) = &mut ending.results
        {
            results.ratings.clone_from(&ratings);
            let update =
                sqlx::query("UPDATE letters SET body = $3 WHERE table_id = $1 AND part = $2");
            let update =
                update.bind(table.id.0).bind(part).bind(serde_json::to_string(&addressed)?);
            update.execute(&mut *connection).await?;
        }
    }
    Ok(())
}
