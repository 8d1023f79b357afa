//! The results that computers learn from, and the weights that come of it. Daily deals are left
//! out, since many matches on the same cards would crowd out the others.

use bettler_core::ids::{GameKind, PlayerId};
use bettler_core::table::Ending;
use bettler_engine::Time;
use bettler_engine::learning::Lesson;
use futures::TryStreamExt;

use super::{Store, StoreError};

/// So many results are learned from, and at most so many of one person, who could otherwise crowd
/// everyone else out. They are sought among the latest few thousand.
const WINDOW: i64 = 500;
const MOST_OF_ONE: i64 = 100;
const SOUGHT_AMONG: i64 = 5000;

impl Store {
    /// How many results people have had since the computers last learned, counted up to `most`.
    pub(crate) async fn unstudied_results(
        &self,
        game: GameKind,
        most: i64,
    ) -> Result<i64, StoreError> {
        let count = sqlx::query_scalar(
            "SELECT COUNT(*) FROM (SELECT 1 FROM results WHERE game = $1
                 AND NOT EXISTS (SELECT 1 FROM event_tables WHERE table_id = results.table_id AND event LIKE 'daily:%')
                 AND ended_at > COALESCE((SELECT studied_at FROM studies WHERE game = $1), 0) LIMIT $2) AS unstudied",
        );
        Ok(count.bind(game.name()).bind(most).fetch_one(&self.reader).await?)
    }

    /// The latest first, with only the moves that each person chose. Those who were forgotten are
    /// left out.
    pub(crate) async fn lessons(&self, game: GameKind) -> Result<Vec<Lesson>, StoreError> {
        let rows = sqlx::query_as(
            "WITH latest AS (SELECT table_id, match_number, player_id, ended_at, won FROM results
                 WHERE game = $1 AND EXISTS (SELECT 1 FROM accounts WHERE accounts.player_id = results.player_id)
                     AND NOT EXISTS (SELECT 1 FROM event_tables WHERE table_id = results.table_id AND event LIKE 'daily:%')
                 ORDER BY ended_at DESC LIMIT $2),
             numbered AS (SELECT latest.*, ROW_NUMBER() OVER (PARTITION BY player_id ORDER BY ended_at DESC) AS own FROM latest),
             chosen AS (SELECT * FROM numbered WHERE own <= $3 ORDER BY ended_at DESC LIMIT $4)
             SELECT player_id, won, ending FROM chosen
             JOIN matches ON matches.table_id = chosen.table_id AND matches.match_number = chosen.match_number
             ORDER BY chosen.ended_at DESC, player_id",
        );
        let rows = rows.bind(game.name()).bind(SOUGHT_AMONG).bind(MOST_OF_ONE).bind(WINDOW);
        let read = |(player, won, ending): (i64, i64, String)| {
            let ending: Ending = serde_json::from_str(&ending).ok()?;
            Some(Lesson {
                moves: ending.moves_of(&[PlayerId(player)]),
                record: ending.record,
                won: won == 1,
            })
        };
        // Row by row, so that the runtime is never held for long.
        let lessons = rows.fetch(&self.reader).try_filter_map(async |row| Ok(read(row)));
        Ok(lessons.try_collect().await?)
    }

    pub(crate) async fn learned_weights(
        &self,
        game: GameKind,
    ) -> Result<Option<Vec<u8>>, StoreError> {
        let weights = sqlx::query_scalar::<_, String>(
            "SELECT weights FROM studies WHERE game = $1 AND weights <> ''",
        );
        let weights = weights.bind(game.name()).fetch_optional(&self.reader).await?;
        Ok(weights.map(|text| hex::decode(text).unwrap_or_default()))
    }

    /// Without `weights`, those from before stay.
    pub(crate) async fn note_study(
        &self,
        game: GameKind,
        now: Time,
        weights: Option<Vec<u8>>,
    ) -> Result<(), StoreError> {
        let note = sqlx::query(
            "INSERT INTO studies (game, studied_at, weights) VALUES ($1, $2, $3)
             ON CONFLICT (game) DO UPDATE SET studied_at = $2, weights = COALESCE(NULLIF($3, ''), studies.weights)",
        );
        let weights = weights.map(hex::encode).unwrap_or_default();
        note.bind(game.name()).bind(now.0).bind(weights).execute(&self.writer).await?;
        Ok(())
    }
}
