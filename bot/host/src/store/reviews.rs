//! Reviews, which are kept with their player's result.

use bettler_core::games::{Coaching, Review};
use bettler_core::ids::{GameKind, PlayerId};
use bettler_engine::Time;

use super::{Played, Store, StoreError};

impl Store {
    pub(crate) async fn review(
        &self,
        player: PlayerId,
        played: &Played,
    ) -> Result<Option<Review>, StoreError> {
        let review = sqlx::query_scalar::<_, String>(
            "SELECT review FROM results WHERE table_id = $1 AND match_number = $2 AND player_id = $3 AND review IS NOT NULL",
        );
        let review =
            review.bind(played.table.0).bind(i64::from(played.ending.match_number)).bind(player.0);
        Ok(review.fetch_optional(&self.reader).await?.and_then(|it| serde_json::from_str(&it).ok()))
    }

    /// What the player's review says of the move with this index, if it has a page there.
    pub(crate) async fn reviewed_mistake(
        &self,
        player: PlayerId,
        played: &Played,
        index: usize,
    ) -> Result<Option<Coaching>, StoreError> {
        let mut worst = self.review(player, played).await?.into_iter().flat_map(|it| it.worst);
        Ok(worst.find(|it| it.index == index).map(|it| it.coaching))
    }

    /// Nothing is kept for someone who has been forgotten meanwhile.
    pub(crate) async fn save_review(
        &self,
        player: PlayerId,
        played: &Played,
        review: &Review,
    ) -> Result<(), StoreError> {
        sqlx::query(
            "UPDATE results SET review = $4, accuracy = $5 WHERE table_id = $1 AND match_number = $2 AND player_id = $3
                 AND EXISTS (SELECT 1 FROM accounts WHERE accounts.player_id = $3)",
        )
        .bind(played.table.0)
        .bind(i64::from(played.ending.match_number))
        .bind(player.0)
        .bind(serde_json::to_string(review)?)
        .bind((review.judged > 0).then_some(i64::from(review.accuracy)))
        .execute(&self.writer)
        .await?;
        Ok(())
    }

    /// Of the latest reviewed matches that are no longer withheld, the oldest first.
    pub(crate) async fn accuracies(
        &self,
        player: PlayerId,
        game: GameKind,
        now: Time,
        most: i64,
    ) -> Result<Vec<(Time, i64)>, StoreError> {
        let rows = sqlx::query_as::<_, (i64, i64)>(
            "SELECT ended_at, accuracy FROM results WHERE player_id = $1 AND game = $2 AND accuracy IS NOT NULL
                 AND NOT EXISTS (SELECT 1 FROM event_tables WHERE table_id = results.table_id AND withheld_until > $3)
             ORDER BY ended_at DESC, match_number DESC LIMIT $4",
        );
        let rows = rows
            .bind(player.0)
            .bind(game.name())
            .bind(now.0)
            .bind(most)
            .fetch_all(&self.reader)
            .await?;
        Ok(rows.into_iter().rev().map(|(at, accuracy)| (Time(at), accuracy)).collect())
    }
}
