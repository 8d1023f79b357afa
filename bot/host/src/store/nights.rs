//! Club nights, and the people whom they name.

use bettler_core::club::{Line, Night, Phase, Roster, Season};
use bettler_core::ids::PlayerId;
use bettler_core::player::Profile;
use bettler_core::port::{Account, Place, Platform};
use sqlx::AssertSqlSafe;

use super::batch::Statement;
use super::{Changes, CommitError, Store, StoreError};

/// The nights of the server `$1` that began between `$2` and `$3`.
const OF_A_SEASON: &str = "server = $1 AND began_at >= $2 AND began_at < $3";
/// A season adds up no more than its first so many nights.
const MOST_NIGHTS_ADDED: i64 = 1000;

/// A night as lists have it.
#[derive(Clone, Copy)]
pub(crate) struct NightRow {
    pub(crate) id: i64,
    pub(crate) is_open: bool,
    pub(crate) has_standings: bool,
}

impl Changes {
    /// `seq` is one more than the stored one, and 1 for a new night.
    pub(crate) fn save_night(&mut self, night: &Night, seq: i64) {
        const INSERT: &str =
            "INSERT INTO nights (id, seq, is_open, began_at, body, standings, code, server, game)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)";
        const UPDATE: &str =
            "UPDATE nights SET seq = $2, is_open = $3, began_at = $4, body = $5, standings = $6
            WHERE id = $1 AND seq = $2 - 1";
        let standings =
            (night.phase == Phase::Over).then(|| serde_json::to_string(&night.standings()));
        let write = Statement::new(if seq == 1 { INSERT } else { UPDATE })
            .bind(night.id)
            .bind(seq)
            .bind(i64::from(night.is_open()))
            .bind(night.began_at().0)
            .bind(serde_json::to_string(night).expect("a night is plain data"))
            .bind(standings.and_then(Result::ok).unwrap_or_default());
        self.add(match seq {
            1 => {
                let write =
                    write.bind(&night.code).bind(&night.server).bind(night.format.game.name());
                write.if_duplicate(|| CommitError::NameTaken)
            }
            _ => write.if_no_row(|| CommitError::Outdated),
        });
        for Place { platform, id } in night.places.iter().map(|it| &it.place) {
            let sql = "INSERT INTO night_places (platform, place, night_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
            self.add(Statement::new(sql).bind(&platform.0).bind(id).bind(night.id));
        }
    }

    pub(crate) fn add_night_player(&mut self, night: i64, player: PlayerId) {
        let sql = "INSERT INTO night_players (night_id, player_id) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.add(Statement::new(sql).bind(night).bind(player.0));
    }
}

impl Store {
    /// With its sequence number.
    pub(crate) async fn night(&self, id: i64) -> Result<Option<(Night, i64)>, StoreError> {
        let row = sqlx::query_as::<_, (String, i64)>("SELECT body, seq FROM nights WHERE id = $1");
        let row = row.bind(id).fetch_optional(&self.reader).await?;
        row.map(|(body, seq)| Ok((serde_json::from_str(&body)?, seq))).transpose()
    }

    pub(crate) async fn night_by_code(&self, code: &str) -> Result<Option<i64>, StoreError> {
        let id = sqlx::query_scalar("SELECT id FROM nights WHERE code = $1");
        Ok(id.bind(code).fetch_optional(&self.reader).await?)
    }

    /// The open ones first, and then the latest few.
    async fn list_nights(
        &self,
        condition: &str,
        texts: [&str; 2],
        number: i64,
    ) -> Result<Vec<NightRow>, StoreError> {
        let rows = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT id, is_open, CAST(CASE WHEN standings = '' THEN 0 ELSE 1 END AS BIGINT)
             FROM nights, (SELECT CAST($1 AS TEXT) AS one, CAST($2 AS TEXT) AS other, CAST($3 AS BIGINT) AS number) given
             WHERE {condition} ORDER BY is_open DESC, began_at DESC, id LIMIT 20"
        )));
        let rows: Vec<(i64, i64, i64)> =
            rows.bind(texts[0]).bind(texts[1]).bind(number).fetch_all(&self.reader).await?;
        let read = |(id, open, over)| NightRow { id, is_open: open == 1, has_standings: over == 1 };
        Ok(rows.into_iter().map(read).collect())
    }

    pub(crate) async fn nights_in(&self, place: &Place) -> Result<Vec<NightRow>, StoreError> {
        let shown = "id IN (SELECT night_id FROM night_places WHERE platform = $1 AND place = $2)";
        self.list_nights(shown, [&place.platform.0, &place.id], 0).await
    }

    /// Those that `player` has joined, even if they have left again.
    pub(crate) async fn nights_of(&self, player: PlayerId) -> Result<Vec<NightRow>, StoreError> {
        let joined = "id IN (SELECT night_id FROM night_players WHERE player_id IN
            (SELECT id FROM players WHERE id = $3 OR merged_into = $3))";
        self.list_nights(joined, ["", ""], player.0).await
    }

    pub(crate) async fn open_nights_of_server(
        &self,
        server: &str,
    ) -> Result<Vec<NightRow>, StoreError> {
        self.list_nights("server = $1 AND is_open = 1", [server, ""], 0).await
    }

    /// Those that are open, or have messages that may be outdated.
    pub(crate) async fn resumable_nights(&self) -> Result<Vec<i64>, StoreError> {
        let ids = sqlx::query_scalar(
            "SELECT id FROM nights WHERE is_open = 1 UNION SELECT board FROM board_messages ORDER BY 1",
        );
        Ok(ids.fetch_all(&self.reader).await?)
    }

    /// The standings of each night of `season` that is over.
    pub(crate) async fn season_nights(
        &self,
        server: &str,
        season: &Season,
    ) -> Result<Vec<Vec<Line>>, StoreError> {
        let rows = sqlx::query_scalar::<_, String>(AssertSqlSafe(format!(
            "SELECT standings FROM nights WHERE {OF_A_SEASON} AND standings <> '' AND $4 IN ('', game)
             ORDER BY began_at, id LIMIT {MOST_NIGHTS_ADDED}"
        )));
        let game = season.game.map_or("", |game| game.name());
        let rows = rows.bind(server).bind(season.begins.0).bind(season.ends.0).bind(game);
        rows.fetch_all(&self.reader).await?.iter().map(|it| Ok(serde_json::from_str(it)?)).collect()
    }

    pub(crate) async fn night_roster(&self, night: &Night) -> Result<Roster, StoreError> {
        self.roster("server = $1 AND id >= $2 AND id <= $3", &night.server, [night.id; 2]).await
    }

    pub(crate) async fn season_roster(
        &self,
        server: &str,
        season: &Season,
    ) -> Result<Roster, StoreError> {
        self.roster(OF_A_SEASON, server, [season.begins.0, season.ends.0]).await
    }

    /// The people of the `nights` for which that condition holds, in two queries.
    async fn roster(
        &self,
        nights: &str,
        server: &str,
        [from, to]: [i64; 2],
    ) -> Result<Roster, StoreError> {
        let people = format!(
            "players own JOIN players heir ON heir.id = COALESCE(own.merged_into, own.id) AND own.id IN
             (SELECT player_id FROM night_players WHERE night_id IN (SELECT id FROM nights WHERE {nights}))"
        );
        let accounts = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT own.id, heir.id, heir.name, heir.chosen, heir.preferences, COALESCE(platform, ''), COALESCE(account, '')
             FROM {people} LEFT JOIN accounts ON accounts.player_id = heir.id ORDER BY own.id, platform"
        )));
        let accounts: Vec<(i64, i64, String, i64, String, String, String)> =
            accounts.bind(server).bind(from).bind(to).fetch_all(&self.reader).await?;
        let nicknames = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT heir.id, visits.server, nickname FROM {people} JOIN visits ON visits.player_id = heir.id WHERE nickname <> ''"
        )));
        let nicknames: Vec<(i64, String, String)> =
            nicknames.bind(server).bind(from).bind(to).fetch_all(&self.reader).await?;
        let mut roster = Roster::default();
        for (joined_as, id, name, chosen, preferences, platform, account) in accounts {
            roster.merged.extend((joined_as != id).then_some((PlayerId(joined_as), PlayerId(id))));
            let own = nicknames.iter().filter(|(player, ..)| *player == id);
            roster.profiles.push(Profile {
                id: PlayerId(id),
                name,
                chosen: chosen == 1,
                account: Account { platform: Platform(platform), id: account },
                preferences: serde_json::from_str(&preferences)?,
                nicknames: own
                    .map(|(_, server, nickname)| (server.clone(), nickname.clone()))
                    .collect(),
            });
        }
        Ok(roster)
    }
}
