//! Highscores and a player's own totals.

use bettler_core::games::Ranking;
use bettler_core::ids::{GameKind, PlayerId};
use bettler_engine::Time;
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::QueryAs;
use sqlx::{Any, AssertSqlSafe, FromRow};

use super::{Period, ShownRating, Store, StoreError};

/// With fewer hands than this, an average says little and ranks below the others. The index
/// `totals_by_average` has the same number.
pub(crate) const MIN_RANKED_HANDS: i64 = 10;
/// The same for a share, and `totals_by_share`.
pub(crate) const MIN_RANKED_ROUNDS: i64 = 15;
pub(super) const EVERYWHERE: &str = "*";
/// What a missing reaction time is ranked as. The index `totals_by_wins` has the same number.
const NO_REACTION_MS: i64 = 1_000_000;

pub(super) const TOTALS: &str = "SELECT totals.player_id, best, times, points, wins, matches, hands, earned, possible, reaction_ms, skill, uncertainty
    FROM totals
    LEFT JOIN ratings ON ratings.player_id = totals.player_id AND ratings.game = totals.game AND solo = 0
    WHERE totals.game = $1 AND scope = $2 AND solo = $3";

type Row = (i64, i64, i64, i64, i64, i64, i64, i64, i64, Option<i64>, Option<f64>, Option<f64>);

/// One list of highscores.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub(crate) game: GameKind,
    /// `None` for all servers.
    pub(crate) server: Option<&'a str>,
    /// Of matches against computers alone.
    pub(crate) solo: bool,
    pub(crate) period: Period,
}

impl Board<'_> {
    fn scope(self) -> String {
        self.period.scope(self.server.unwrap_or(EVERYWHERE))
    }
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
    /// Or rounds, where the ranking goes by a share.
    pub(crate) hands: i64,
    /// That share is `earned` of `possible` points.
    pub(crate) earned: i64,
    pub(crate) possible: i64,
    /// Their best median over one race.
    pub(crate) reaction_ms: Option<i64>,
    /// Over all servers.
    pub(crate) rating: Option<ShownRating>,
}

impl From<Row> for Highscore {
    fn from(
        (
            player,
            best,
            times,
            points,
            wins,
            matches,
            hands,
            earned,
            possible,
            reaction_ms,
            skill,
            uncertainty,
        ): Row,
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
            earned,
            possible,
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
            Ranking::Share => {
                (self.hands >= MIN_RANKED_ROUNDS, self.earned * other.possible)
                    == (other.hands >= MIN_RANKED_ROUNDS, other.earned * self.possible)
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
        Ranking::Share => {
            format!(
                "(hands >= {MIN_RANKED_ROUNDS}) DESC, (1.0 * earned / NULLIF(possible, 0)) DESC"
            )
        }
        Ranking::Wins => format!("wins DESC, COALESCE(reaction_ms, {NO_REACTION_MS})"),
    };
    // That holds for every row of such a game, and its index has no others.
    let indexed = if ranking == Ranking::Share { "AND possible > 0" } else { "" };
    format!("{indexed} ORDER BY {order}, totals.player_id LIMIT $4 OFFSET $5")
}

/// Holds for those who rank above `row`, with its parameters from `$4` on. Averages are compared as
/// products, which is exact.
fn above(row: &Highscore, ranking: Ranking) -> (String, Vec<i64>) {
    match ranking {
        Ranking::BestMatch => (
            "best >= $4 AND (best, times, points * $6) > ($4, $5, $7 * matches)".to_owned(),
            vec![row.best, row.times, row.matches, row.points],
        ),
        Ranking::PointsAHand => (
            format!(
                "(CASE WHEN hands >= {MIN_RANKED_HANDS} THEN 1 ELSE 0 END, points * $5) > ($4, $6 * hands)"
            ),
            vec![(row.hands >= MIN_RANKED_HANDS).into(), row.hands, row.points],
        ),
        Ranking::Share => (
            format!(
                "(CASE WHEN hands >= {MIN_RANKED_ROUNDS} THEN 1 ELSE 0 END, earned * $5) > ($4, $6 * possible)"
            ),
            vec![(row.hands >= MIN_RANKED_ROUNDS).into(), row.possible, row.earned],
        ),
        Ranking::Wins => (
            format!("wins >= $4 AND (wins, $5) > ($4, COALESCE(reaction_ms, {NO_REACTION_MS}))"),
            vec![row.wins, row.reaction_ms.unwrap_or(NO_REACTION_MS)],
        ),
    }
}

impl Store {
    /// Up to `most` rows, after the `skipped` best.
    pub(crate) async fn highscores(
        &self,
        board: Board<'_>,
        skipped: usize,
        most: usize,
    ) -> Result<Vec<Highscore>, StoreError> {
        let ranking = board.game.ranking();
        let window = [most as i64, skipped as i64];
        let mut rows = self.totals(board, &best_first(ranking), &window).await?;
        // A tie may have begun on an earlier page.
        if let Some(first) = rows.first_mut().filter(|_| skipped > 0) {
            first.rank = self.rank(board, first).await?;
        }
        for index in 1..rows.len() {
            let above = &rows[index - 1];
            let is_tied = rows[index].is_level_with(above, ranking);
            rows[index].rank = if is_tied { above.rank } else { skipped + index + 1 };
        }
        Ok(rows)
    }

    /// Its rank is not looked up.
    pub(crate) async fn own_totals(
        &self,
        board: Board<'_>,
        player: PlayerId,
    ) -> Result<Option<Highscore>, StoreError> {
        Ok(self.totals(board, "AND totals.player_id = $4", &[player.0]).await?.pop())
    }

    pub(crate) async fn rank(
        &self,
        board: Board<'_>,
        row: &Highscore,
    ) -> Result<usize, StoreError> {
        let (condition, numbers) = above(row, board.game.ranking());
        Ok(self.count(board, &format!("AND {condition}"), &numbers).await? + 1)
    }

    pub(crate) async fn players_on(&self, board: Board<'_>) -> Result<usize, StoreError> {
        self.count(board, "", &[]).await
    }

    async fn count(
        &self,
        board: Board<'_>,
        rest: &str,
        numbers: &[i64],
    ) -> Result<usize, StoreError> {
        let sql = format!(
            "SELECT COUNT(*) FROM totals WHERE game = $1 AND scope = $2 AND solo = $3 {rest}"
        );
        let (count,): (i64,) = on_board(sql, board, numbers).fetch_one(&self.reader).await?;
        Ok(count as usize)
    }

    async fn totals(
        &self,
        board: Board<'_>,
        rest: &str,
        numbers: &[i64],
    ) -> Result<Vec<Highscore>, StoreError> {
        let rows = on_board::<Row>(format!("{TOTALS} {rest}"), board, numbers);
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

/// A query whose first three parameters name `board`, and whose others are `numbers`.
fn on_board<T: for<'row> FromRow<'row, AnyRow>>(
    sql: String,
    board: Board,
    numbers: &[i64],
) -> QueryAs<'static, Any, T, AnyArguments> {
    let query = sqlx::query_as(AssertSqlSafe(sql)).bind(board.game.name()).bind(board.scope());
    numbers.iter().fold(query.bind(i64::from(board.solo)), |query, number| query.bind(*number))
}
