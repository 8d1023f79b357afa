//! The matches that a player has been in.

use bettler_core::ids::{GameKind, PlayerId, TableId};
use bettler_core::table::Ending;
use bettler_engine::Time;
use sqlx::AssertSqlSafe;

use super::{Store, StoreError};

const PLAYED: &str = "SELECT results.table_id, game, results.ended_at, stayed, points, won, ending,
    COALESCE((SELECT withheld_until FROM event_tables WHERE event_tables.table_id = results.table_id), 0)
    FROM results JOIN matches ON matches.table_id = results.table_id AND matches.match_number = results.match_number
    WHERE player_id = $1";

type Row = (i64, String, i64, i64, i64, i64, String, i64);

pub(crate) struct Played {
    pub(crate) table: TableId,
    pub(crate) game: GameKind,
    pub(crate) ended_at: Time,
    pub(crate) stayed: bool,
    pub(crate) points: i64,
    pub(crate) won: bool,
    pub(crate) ending: Ending,
    /// Others may play its cards until then.
    pub(crate) withheld_until: Time,
}

impl Store {
    /// The latest first.
    pub(crate) async fn history(
        &self,
        player: PlayerId,
        skipped: usize,
        most: usize,
    ) -> Result<Vec<Played>, StoreError> {
        let rest = "ORDER BY results.ended_at DESC, results.match_number DESC, results.table_id LIMIT $2 OFFSET $3";
        self.played(player, rest, [most as i64, skipped as i64]).await
    }

    /// The latest first.
    pub(crate) async fn history_of_game(
        &self,
        player: PlayerId,
        game: GameKind,
        most: usize,
    ) -> Result<Vec<Played>, StoreError> {
        // A game's name is one of ours, and no one's text.
        let rest = format!(
            "AND game = '{}' ORDER BY results.ended_at DESC LIMIT $2 OFFSET $3",
            game.name()
        );
        self.played(player, &rest, [most as i64, 0]).await
    }

    pub(crate) async fn matches_of(&self, player: PlayerId) -> Result<usize, StoreError> {
        let count =
            sqlx::query_scalar::<_, i64>("SELECT COUNT(*) FROM results WHERE player_id = $1");
        Ok(count.bind(player.0).fetch_one(&self.reader).await? as usize)
    }

    /// The ids by which matches know `player`: theirs, and any that were merged into it.
    pub(crate) async fn ids_of(&self, player: PlayerId) -> Result<Vec<PlayerId>, StoreError> {
        let ids = sqlx::query_scalar("SELECT id FROM players WHERE id = $1 OR merged_into = $1");
        Ok(ids.bind(player.0).fetch_all(&self.reader).await?.into_iter().map(PlayerId).collect())
    }

    /// `None` unless `player` was in it.
    pub(crate) async fn own_match(
        &self,
        player: PlayerId,
        table: TableId,
        number: u32,
    ) -> Result<Option<Played>, StoreError> {
        let rest = "AND results.table_id = $2 AND results.match_number = $3";
        Ok(self.played(player, rest, [table.0, number.into()]).await?.pop())
    }

    /// Someone who was in a match, if that was played in `server`.
    pub(crate) async fn player_of(
        &self,
        server: &str,
        table: TableId,
        number: u32,
    ) -> Result<Option<PlayerId>, StoreError> {
        let player = sqlx::query_scalar(
            "SELECT player_id FROM results WHERE table_id = $1 AND match_number = $2 AND server = $3 LIMIT 1",
        );
        let player = player.bind(table.0).bind(i64::from(number)).bind(server);
        Ok(player.fetch_optional(&self.reader).await?.map(PlayerId))
    }

    async fn played(
        &self,
        player: PlayerId,
        rest: &str,
        numbers: [i64; 2],
    ) -> Result<Vec<Played>, StoreError> {
        let rows = sqlx::query_as(AssertSqlSafe(format!("{PLAYED} {rest}")));
        let rows =
            rows.bind(player.0).bind(numbers[0]).bind(numbers[1]).fetch_all(&self.reader).await?;
        let read = |(table, game, at, stayed, points, won, ending, withheld_until): Row| {
            Ok(Played {
                table: TableId(table),
                game: GameKind::named(&game)
                    .ok_or_else(|| StoreError::Unreadable(format!("no game {game}")))?,
                ended_at: Time(at),
                stayed: stayed == 1,
                points,
                won: won == 1,
                ending: serde_json::from_str(&ending)?,
                withheld_until: Time(withheld_until),
            })
        };
        rows.into_iter().map(read).collect()
    }
}
