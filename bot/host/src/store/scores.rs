//! Highscores and a player's own totals.

use bettler_core::games::Ranking;
use bettler_core::ids::{GameKind, PlayerId};
use bettler_engine::Time;
use sqlx::AssertSqlSafe;

use super::{ShownRating, Store, StoreError};

/// With fewer hands than this, an average says little and ranks below the others. The index
/// `totals_by_average` has the same number.
pub(crate) const MIN_RANKED_HANDS: i64 = 10;
pub(super) const EVERYWHERE: &str = "*";

pub(super) const TOTALS: &str = "SELECT totals.player_id, best, times, points, wins, matches, hands, reaction_ms, skill, uncertainty
    FROM totals
    LEFT JOIN ratings ON ratings.player_id = totals.player_id AND ratings.game = totals.game AND solo = 0
    WHERE totals.game = $1 AND scope = $2 AND solo = $3";

type Row = (i64, i64, i64, i64, i64, i64, i64, Option<i64>, Option<f64>, Option<f64>);

/// One list of highscores.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub(crate) game: GameKind,
    /// `None` for all servers.
    pub(crate) server: Option<&'a str>,
    /// Of matches against computers alone.
    pub(crate) solo: bool,
}

/// One player's record over the matches that count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Highscore {
    pub(crate) player: PlayerId,
    /// Tied players share a rank.
    pub(crate) rank: usize,
    pub(crate) best: i64,
    /// How often they reached their best.
    pub(crate) times: i64,
    pub(crate) points: i64,
    pub(crate) wins: i64,
    pub(crate) matches: i64,
    pub(crate) hands: i64,
    /// Their best median over one race.
    pub(crate) reaction_ms: Option<i64>,
    /// Over all servers.
    pub(crate) rating: Option<ShownRating>,
}

impl From<Row> for Highscore {
    fn from(
        (player, best, times, points, wins, matches, hands, reaction_ms, skill, uncertainty): Row,
    ) -> Highscore {
        let rating = skill.zip(uncertainty).map(|it| ShownRating::of(it.0, it.1));
        Highscore {
            player: PlayerId(player),
            rank: 1,
            best,
            times,
            points,
            wins,
            matches,
            hands,
            reaction_ms,
            rating,
        }
    }
}

impl Highscore {
    fn is_level_with(&self, other: &Highscore, ranking: Ranking) -> bool {
        match ranking {
            Ranking::BestMatch => {
                (self.best, self.times, self.points * other.matches)
                    == (other.best, other.times, other.points * self.matches)
            }
            Ranking::PointsAHand => {
                (self.hands >= MIN_RANKED_HANDS, self.points * other.hands)
                    == (other.hands >= MIN_RANKED_HANDS, other.points * self.hands)
            }
            Ranking::Wins => (self.wins, self.reaction_ms) == (other.wins, other.reaction_ms),
        }
    }
}

/// The clause that follows [`TOTALS`]. Each order is spelt exactly as in its index, so that is
/// used.
pub(super) fn best_first(ranking: Ranking) -> String {
    let order = match ranking {
        Ranking::BestMatch => "best DESC, times DESC, (1.0 * points / matches) DESC".to_owned(),
        Ranking::PointsAHand => {
            format!("(hands >= {MIN_RANKED_HANDS}) DESC, (1.0 * points / NULLIF(hands, 0)) DESC")
        }
        Ranking::Wins => "wins DESC, COALESCE(reaction_ms, 1000000)".to_owned(),
    };
    format!("ORDER BY {order}, totals.player_id LIMIT $4")
}

impl Store {
    pub(crate) async fn highscores(
        &self,
        board: Board<'_>,
        most: i64,
    ) -> Result<Vec<Highscore>, StoreError> {
        let ranking = board.game.ranking();
        let mut rows = self.totals(board, &best_first(ranking), most).await?;
        for index in 1..rows.len() {
            let above = &rows[index - 1];
            rows[index].rank =
                if rows[index].is_level_with(above, ranking) { above.rank } else { index + 1 };
        }
        Ok(rows)
    }

    pub(crate) async fn own_totals(
        &self,
        board: Board<'_>,
        player: PlayerId,
    ) -> Result<Option<Highscore>, StoreError> {
        Ok(self.totals(board, "AND totals.player_id = $4", player.0).await?.pop())
    }

    async fn totals(
        &self,
        board: Board<'_>,
        rest: &str,
        number: i64,
    ) -> Result<Vec<Highscore>, StoreError> {
        let rows = sqlx::query_as::<_, Row>(AssertSqlSafe(format!("{TOTALS} {rest}")))
            .bind(board.game.name())
            .bind(board.server.unwrap_or(EVERYWHERE))
            .bind(i64::from(board.solo))
            .bind(number);
        Ok(rows.fetch_all(&self.reader).await?.into_iter().map(Highscore::from).collect())
    }

    pub(crate) async fn rating(
        &self,
        player: PlayerId,
        game: GameKind,
    ) -> Result<Option<ShownRating>, StoreError> {
        let rating = super::ratings::stored(&self.reader, game.name(), player).await?;
        Ok(rating.map(|it| ShownRating::of(it.rating, it.uncertainty)))
    }

    /// The rating after each of the latest rated matches, oldest first.
    pub(crate) async fn rating_history(
        &self,
        player: PlayerId,
        game: GameKind,
        most: i64,
    ) -> Result<Vec<(Time, i64)>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT ended_at, rating FROM results WHERE player_id = $1 AND game = $2 AND rating IS NOT NULL
             ORDER BY ended_at DESC, match_number DESC LIMIT $3",
        );
        let rows = rows.bind(player.0).bind(game.name()).bind(most).fetch_all(&self.reader).await?;
        Ok(rows.into_iter().rev().map(|(at, rating)| (Time(at), rating)).collect())
    }
}
