//! Skill ratings, one for each player and game, by the Weng-Lin method.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use bettler_core::ids::{GameKind, PlayerId};
use bettler_core::table::Pairing;
use bettler_engine::Time;
use skillratings::Outcomes;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin};
use sqlx::AnyConnection;

use super::{Store, StoreError};

/// A newcomer's uncertainty is 8.3. Above this one, a rating is provisional.
const FAIRLY_CERTAIN: f64 = 6.5;
/// Each rated match that two people have had within this time multiplies the weight of their next
/// one by [`REPEAT_WEIGHT`], so that any number of them counts for less than three.
const REPEATS_WITHIN: Duration = Duration::from_secs(24 * 60 * 60);
const REPEAT_WEIGHT: f64 = 2.0 / 3.0;

/// A rating as people see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShownRating {
    pub(crate) number: i64,
    pub(crate) provisional: bool,
}

impl ShownRating {
    /// A newcomer's skill of 25 is shown as 1000.
    pub(super) fn of(skill: f64, uncertainty: f64) -> ShownRating {
        let number = (500.0 + skill * 20.0).round() as i64;
        ShownRating { number, provisional: uncertainty > FAIRLY_CERTAIN }
    }
}

impl Store {
    /// As it is shown. Someone who has none yet has a newcomer's.
    pub(crate) async fn rating_or_default(
        &self,
        game: GameKind,
        player: PlayerId,
    ) -> Result<i64, StoreError> {
        let rating = stored(&self.reader, game.name(), player).await?.unwrap_or_default();
        Ok(ShownRating::of(rating.rating, rating.uncertainty).number)
    }
}

/// Rates a match that has just ended, and returns the ratings as shown, before and after. Someone
/// who has been forgotten gets none.
pub(super) async fn rate(
    connection: &mut AnyConnection,
    game: &str,
    pairings: &[Pairing],
    now: Time,
) -> Result<BTreeMap<PlayerId, [i64; 2]>, StoreError> {
    let mut before = BTreeMap::new();
    for player in pairings.iter().flat_map(|it| [it.player, it.opponent]).collect::<BTreeSet<_>>() {
        before.insert(player, stored(&mut *connection, game, player).await?.unwrap_or_default());
    }
    let mut ratings = BTreeMap::new();
    for own in pairings.chunk_by(|one, other| one.player == other.player) {
        let player = own[0].player;
        let repeats = repeats(connection, game, player, now).await?;
        let games = own.iter().map(|it| {
            let repeats = repeats.get(&it.opponent.0).copied().unwrap_or(0);
            (it, before[&it.opponent], REPEAT_WEIGHT.powi(repeats as i32))
        });
        let new = rated(before[&player], games);
        let written = sqlx::query(
            "INSERT INTO ratings (player_id, game, skill, uncertainty) SELECT $1, $2, $3, $4
             WHERE EXISTS (SELECT 1 FROM accounts WHERE player_id = $1)
             ON CONFLICT (player_id, game) DO UPDATE SET skill = $3, uncertainty = $4",
        )
        .bind(player.0)
        .bind(game)
        .bind(new.rating)
        .bind(new.uncertainty)
        .execute(&mut *connection)
        .await?;
        let shown = |it: WengLinRating| ShownRating::of(it.rating, it.uncertainty).number;
        if written.rows_affected() > 0 {
            ratings.insert(player, [before[&player], new].map(shown));
        }
    }
    Ok(ratings)
}

/// The method adds up what each opponent alone would change, so each can be given a weight.
fn rated<'a>(
    own: WengLinRating,
    games: impl Iterator<Item = (&'a Pairing, WengLinRating, f64)>,
) -> WengLinRating {
    let config = WengLinConfig::new();
    let (mut rating, mut variance_left) = (own.rating, 1.0);
    for (pairing, opponent, repeat_weight) in games {
        let outcome = match pairing.outcome {
            Ordering::Greater => Outcomes::WIN,
            Ordering::Equal => Outcomes::DRAW,
            Ordering::Less => Outcomes::LOSS,
        };
        let (alone, _) = weng_lin(&own, &opponent, &outcome, &config);
        rating += repeat_weight * pairing.weight * (alone.rating - own.rating);
        variance_left -=
            repeat_weight * pairing.played * (1.0 - (alone.uncertainty / own.uncertainty).powi(2));
    }
    let uncertainty = own.uncertainty * variance_left.max(config.uncertainty_tolerance).sqrt();
    WengLinRating { rating, uncertainty }
}

pub(super) async fn stored<'a>(
    executor: impl sqlx::Executor<'a, Database = sqlx::Any>,
    game: &str,
    player: PlayerId,
) -> Result<Option<WengLinRating>, StoreError> {
    let sql = "SELECT skill, uncertainty FROM ratings WHERE player_id = $1 AND game = $2";
    let row = sqlx::query_as(sql).bind(player.0).bind(game).fetch_optional(executor).await?;
    Ok(row.map(|(rating, uncertainty)| WengLinRating { rating, uncertainty }))
}

/// By opponent, how many matches have lately rated both them and `player`.
async fn repeats(
    connection: &mut AnyConnection,
    game: &str,
    player: PlayerId,
    now: Time,
) -> Result<BTreeMap<i64, i64>, StoreError> {
    let rows = sqlx::query_as(
        "SELECT other.player_id, COUNT(*) FROM results own
         JOIN results other ON other.table_id = own.table_id AND other.match_number = own.match_number
         WHERE own.player_id = $1 AND own.ended_at > $3 AND own.game = $2
             AND own.rating IS NOT NULL AND other.rating IS NOT NULL
         GROUP BY other.player_id",
    );
    let since = now.0 - REPEATS_WITHIN.as_millis() as i64;
    let rows = rows.bind(player.0).bind(game).bind(since).fetch_all(connection).await?;
    Ok(rows.into_iter().collect())
}
