//! The wins that computers learn from, and the weights that come of it. Daily deals are left
//! out, since many wins on the same cards would crowd out the others.

use bettler_core::ids::{GameKind, Occupant, PlayerId};
use bettler_core::table::Ending;
use bettler_engine::{Seat, Time};

use super::{Store, StoreError};

impl Store {
    /// How many wins people have had since the computers last learned, counted up to `most`.
    pub(crate) async fn unstudied_wins(
        &self,
        game: GameKind,
        most: i64,
    ) -> Result<i64, StoreError> {
        let count = sqlx::query_scalar(
            "SELECT COUNT(*) FROM (SELECT 1 FROM results WHERE game = $1 AND won = 1
                 AND NOT EXISTS (SELECT 1 FROM event_tables WHERE table_id = results.table_id AND event LIKE 'daily:%')
                 AND ended_at > COALESCE((SELECT studied_at FROM studies WHERE game = $1), 0) LIMIT $2) AS wins",
        );
        Ok(count.bind(game.name()).bind(most).fetch_one(&self.reader).await?)
    }

    /// The latest first, each with its winner's seat. Those who were forgotten are left out.
    pub(crate) async fn latest_wins(
        &self,
        game: GameKind,
        most: i64,
    ) -> Result<Vec<(Ending, Seat)>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT player_id, ending FROM results
             JOIN matches ON matches.table_id = results.table_id AND matches.match_number = results.match_number
             WHERE game = $1 AND won = 1 AND EXISTS (SELECT 1 FROM accounts WHERE accounts.player_id = results.player_id)
                 AND NOT EXISTS (SELECT 1 FROM event_tables WHERE table_id = results.table_id AND event LIKE 'daily:%')
             ORDER BY results.ended_at DESC LIMIT $2",
        );
        let rows = rows.bind(game.name()).bind(most).fetch_all(&self.reader).await?.into_iter();
        let read = |(player, ending): (i64, String)| {
            let ending: Ending = serde_json::from_str(&ending).ok()?;
            let seat =
                ending.lineup.iter().position(|who| *who == Occupant::Person(PlayerId(player)))?;
            Some((ending, Seat(seat as u8)))
        };
        Ok(rows.filter_map(read).collect())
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
