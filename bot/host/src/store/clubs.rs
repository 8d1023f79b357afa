//! A server's seasons, and the people who may run its nights.

use bettler_core::club::Season;
use bettler_core::ids::PlayerId;
use bettler_core::prose::likeness;

use super::batch::Statement;
use super::{AccountHash, Changes, Store, StoreError};

impl Changes {
    /// Takes the place of one whose name looks the same.
    pub(crate) fn save_season(&mut self, server: &str, season: &Season) {
        self.remove_season(server, season);
        let add =
            Statement::new("INSERT INTO seasons (server, likeness, body) VALUES ($1, $2, $3)");
        let body = serde_json::to_string(season).expect("a season is plain data");
        self.add(add.bind(server).bind(likeness(&season.name)).bind(body));
    }

    pub(crate) fn remove_season(&mut self, server: &str, season: &Season) {
        let remove = Statement::new("DELETE FROM seasons WHERE server = $1 AND likeness = $2");
        self.add(remove.bind(server).bind(likeness(&season.name)));
    }

    pub(crate) fn set_organiser(&mut self, server: &str, account: &AccountHash, is_one: bool) {
        let sql = match is_one {
            true => "INSERT INTO organisers (server, mark) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            false => "DELETE FROM organisers WHERE server = $1 AND mark = $2",
        };
        self.add(Statement::new(sql).bind(server).bind(&account.0));
    }
}

impl Store {
    /// The latest first.
    pub(crate) async fn seasons(&self, server: &str) -> Result<Vec<Season>, StoreError> {
        let rows = sqlx::query_scalar::<_, String>(
            "SELECT body FROM seasons WHERE server = $1 ORDER BY likeness",
        );
        let rows = rows.bind(server).fetch_all(&self.reader).await?;
        let mut seasons: Vec<Season> =
            rows.iter().map(|it| serde_json::from_str(it)).collect::<Result<_, _>>()?;
        seasons.sort_by_key(|season| std::cmp::Reverse(season.begins));
        Ok(seasons)
    }

    /// For each account that was named, its player if it has one.
    pub(crate) async fn organisers(
        &self,
        server: &str,
    ) -> Result<Vec<Option<PlayerId>>, StoreError> {
        let ids = sqlx::query_scalar::<_, i64>(
            "SELECT COALESCE(player_id, 0) FROM organisers LEFT JOIN accounts ON accounts.mark = organisers.mark
             WHERE server = $1 ORDER BY 1",
        );
        let ids = ids.bind(server).fetch_all(&self.reader).await?.into_iter();
        Ok(ids.map(|id| (id != 0).then_some(PlayerId(id))).collect())
    }
}
