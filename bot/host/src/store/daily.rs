//! The daily's deals, and people's attempts at them.

use bettler_core::daily::{Day, Deal, Score};
use bettler_core::ids::{GameKind, PlayerId};
use bettler_core::port::Platform;
use bettler_engine::Time;
use serde::{Deserialize, Serialize};
use sqlx::AssertSqlSafe;
use sqlx::Row;
use sqlx::any::AnyRow;

use super::batch::Statement;
use super::{Changes, CommitError, Store, StoreError};

/// They move the dailies of player `$2` to player `$1`.
pub(super) const MERGE_STATEMENTS: [&str; 4] = [
    // Whoever has played the same cards twice knew them the second time.
    "DELETE FROM daily_attempts WHERE player_id IN ($1, $2) AND EXISTS (SELECT 1 FROM daily_attempts other
         WHERE other.player_id IN ($1, $2) AND other.day = daily_attempts.day AND other.game = daily_attempts.game
             AND (other.ended_at, other.id) < (daily_attempts.ended_at, daily_attempts.id))",
    "UPDATE daily_attempts SET player_id = $1 WHERE player_id = $2",
    "INSERT INTO daily_listings (server, day, player_id)
         SELECT server, day, $1 FROM daily_listings WHERE player_id = $2 ON CONFLICT DO NOTHING",
    // The attempt of one account uses up that of both, also after they are unlinked.
    "INSERT INTO daily_marks (mark, day, game)
         SELECT other.mark, day, game FROM daily_marks JOIN accounts own ON own.mark = daily_marks.mark, accounts other
         WHERE own.player_id IN ($1, $2) AND other.player_id IN ($1, $2) ON CONFLICT DO NOTHING",
];

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum DailyJob {
    /// Have `expert` make its next move, after these.
    Expert { day: Day, game: GameKind, moves: Vec<String> },
    /// Score the attempt with this id, whose match was played on that platform and has ended.
    Score { attempt: i64, platform: Platform },
    /// Post this server's ranks of that day.
    Post { server: String, day: Day },
}

#[derive(Clone)]
pub(crate) struct Attempt {
    pub(crate) id: i64,
    pub(crate) day: Day,
    pub(crate) game: GameKind,
    pub(crate) player: PlayerId,
    pub(crate) state: AttemptState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AttemptState {
    Open,
    Finished,
    /// It is ranked, but keeps no streak going.
    Unfinished,
    /// An outage kept it from being finished. It keeps a streak going, and is not ranked.
    Void,
}

impl AttemptState {
    const ALL: [AttemptState; 4] = [Self::Open, Self::Finished, Self::Unfinished, Self::Void];

    fn name(self) -> &'static str {
        ["open", "finished", "unfinished", "void"][self as usize]
    }
}

impl Attempt {
    /// The event and the slot of its table.
    pub(crate) fn slot(&self) -> (String, String) {
        (format!("daily:{}:{}", self.day, self.game.name()), format!("{:x}", self.id))
    }

    fn read(row: &AnyRow) -> Result<Attempt, StoreError> {
        let (game, state): (String, String) = (row.try_get(2)?, row.try_get(4)?);
        let unknown = || StoreError::Unreadable(format!("an attempt at {game} that is {state}"));
        Ok(Attempt {
            id: row.try_get(0)?,
            day: Day(row.try_get(1)?),
            game: GameKind::named(&game).ok_or_else(unknown)?,
            player: PlayerId(row.try_get(3)?),
            state: AttemptState::ALL
                .into_iter()
                .find(|it| it.name() == state)
                .ok_or_else(unknown)?,
        })
    }
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

impl Changes {
    /// They fail as [`CommitError::Outdated`] if that day has a deal of its game.
    pub(crate) fn add_daily_deal(&mut self, day: Day, deal: &Deal) {
        let sql = "INSERT INTO daily_deals (day, game, body, expert) VALUES ($1, $2, $3, '')";
        let add = Statement::new(sql).bind(day.0).bind(deal.game.name()).bind(to_json(deal));
        self.add(add.if_duplicate(|| CommitError::Outdated));
    }

    pub(crate) fn set_expert_score(&mut self, day: Day, game: GameKind, score: &Score) {
        let set = Statement::new("UPDATE daily_deals SET expert = $3 WHERE day = $1 AND game = $2");
        self.add(set.bind(day.0).bind(game.name()).bind(to_json(score)));
    }

    /// They fail as [`CommitError::Outdated`] if its player, or an account of theirs, has had one.
    pub(crate) fn add_attempt(&mut self, attempt: &Attempt) {
        let about = |sql| {
            let add = Statement::new(sql).if_duplicate(|| CommitError::Outdated);
            add.bind(attempt.day.0).bind(attempt.game.name()).bind(attempt.player.0)
        };
        let add = about(
            "INSERT INTO daily_attempts (day, game, player_id, id, ended_at, state, score)
             VALUES ($1, $2, $3, $4, $5, 'open', '')",
        );
        self.add(add.bind(attempt.id).bind(attempt.day.closes().0));
        self.add(about(
            "INSERT INTO daily_marks (day, game, mark) SELECT $1, $2, mark FROM accounts WHERE player_id = $3",
        ));
    }

    /// Gives an open attempt the state that `attempt` has.
    pub(crate) fn end_attempt(&mut self, attempt: &Attempt, score: &Score, at: Time) {
        let end = Statement::new(
            "UPDATE daily_attempts SET state = $2, score = $3, ended_at = $4 WHERE id = $1 AND state = 'open'",
        );
        self.add(end.bind(attempt.id).bind(attempt.state.name()).bind(to_json(score)).bind(at.0));
    }
}

impl Store {
    /// With the score of `expert`, once it has played.
    pub(crate) async fn daily_deal(
        &self,
        day: Day,
        game: GameKind,
    ) -> Result<Option<(Deal, Option<Score>)>, StoreError> {
        let row =
            sqlx::query_as("SELECT body, expert FROM daily_deals WHERE day = $1 AND game = $2");
        let row = row.bind(day.0).bind(game.name()).fetch_optional(&self.reader).await?;
        let read = |(body, expert): (String, String)| {
            let expert = (!expert.is_empty()).then(|| serde_json::from_str(&expert));
            Ok((serde_json::from_str(&body)?, expert.transpose()?))
        };
        row.map(read).transpose()
    }

    pub(crate) async fn attempt(&self, id: i64) -> Result<Option<Attempt>, StoreError> {
        Ok(self.attempts_where("id = $1", &[id]).await?.pop())
    }

    /// Those of `player` on the days from `first` to `last`, the one that ended last first.
    pub(crate) async fn attempts(
        &self,
        player: PlayerId,
        first: Day,
        last: Day,
    ) -> Result<Vec<Attempt>, StoreError> {
        let rest = "player_id = $1 AND day BETWEEN $2 AND $3 ORDER BY ended_at DESC, id";
        self.attempts_where(rest, &[player.0, first.0, last.0]).await
    }

    async fn attempts_where(&self, rest: &str, values: &[i64]) -> Result<Vec<Attempt>, StoreError> {
        let sql =
            format!("SELECT id, day, game, player_id, state FROM daily_attempts WHERE {rest}");
        let query =
            values.iter().fold(sqlx::query(AssertSqlSafe(sql)), |query, it| query.bind(*it));
        query.fetch_all(&self.reader).await?.iter().map(Attempt::read).collect()
    }

    /// Whether an account of `player` has had an attempt, as whichever player.
    pub(crate) async fn has_had_attempt(
        &self,
        player: PlayerId,
        day: Day,
        game: GameKind,
    ) -> Result<bool, StoreError> {
        let mark = sqlx::query(
            "SELECT day FROM daily_marks JOIN accounts ON accounts.mark = daily_marks.mark
             WHERE player_id = $1 AND day = $2 AND game = $3",
        );
        let mark = mark.bind(player.0).bind(day.0).bind(game.name());
        Ok(mark.fetch_optional(&self.reader).await?.is_some())
    }

    pub(crate) async fn forget_daily_marks_before(&self, day: Day) -> Result<(), StoreError> {
        let forget = sqlx::query("DELETE FROM daily_marks WHERE day < $1").bind(day.0);
        forget.execute(&self.writer).await?;
        Ok(())
    }

    /// Everyone who is ranked, the first to finish first.
    pub(crate) async fn daily_field(
        &self,
        day: Day,
        game: GameKind,
    ) -> Result<Vec<(PlayerId, Score)>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT player_id, score FROM daily_attempts
             WHERE day = $1 AND game = $2 AND state IN ('finished', 'unfinished') ORDER BY ended_at, id",
        );
        let rows = rows.bind(day.0).bind(game.name()).fetch_all(&self.reader).await?;
        let read = |(id, score): (i64, String)| Ok((PlayerId(id), serde_json::from_str(&score)?));
        rows.into_iter().map(read).collect()
    }

    /// The days that count for the streak of `player`, in their order.
    pub(crate) async fn days_played(&self, player: PlayerId) -> Result<Vec<Day>, StoreError> {
        let days = sqlx::query_scalar(
            "SELECT DISTINCT day FROM daily_attempts WHERE player_id = $1 AND state IN ('finished', 'void') ORDER BY day",
        );
        Ok(days.bind(player.0).fetch_all(&self.reader).await?.into_iter().map(Day).collect())
    }

    /// The scores of both in each daily in which both are ranked.
    pub(crate) async fn shared_dailies(
        &self,
        player: PlayerId,
        other: PlayerId,
    ) -> Result<Vec<(Score, Score)>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT own.score, other.score FROM daily_attempts own
             JOIN daily_attempts other ON other.day = own.day AND other.game = own.game
             WHERE own.player_id = $1 AND other.player_id = $2
                 AND own.state IN ('finished', 'unfinished') AND other.state IN ('finished', 'unfinished')",
        );
        let rows = rows.bind(player.0).bind(other.0).fetch_all(&self.reader).await?;
        let read = |(own, other): (String, String)| {
            Ok((serde_json::from_str(&own)?, serde_json::from_str(&other)?))
        };
        rows.into_iter().map(read).collect()
    }
}
