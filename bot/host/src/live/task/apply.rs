//! One input at a table: step, commit, and only then publish.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use bettler_core::screen;
use bettler_core::table::{
    CommittedTable, Input, Response, Stage, Step, Table, TableEvent, TableNotice, TableRefusal,
};

use super::{Broken, TableTask};
use crate::live::Services;
use crate::live::load::{loaded_table, seal_rematch};
use crate::refusal::{Refusal, Result};
use crate::store::{Commit, CommitError, NOTICE_KEY, StoreError};

const RETRY_AFTER: Duration = Duration::from_secs(2);

impl TableTask {
    /// Applies an input that no person is waiting on. Returns whether it is dealt with.
    pub(super) async fn apply_own(&mut self, input: &Input) -> Result<bool, Broken> {
        use TableRefusal::{Closed, PlaceTaken, SeatedElsewhere};
        let mut applied = self.apply(input).await;
        if let Input::Event(TableEvent::PlaceMoved { old, .. }) = input
            && matches!(applied, Err(Refusal::Table(PlaceTaken)))
        {
            applied = self.apply(&Input::Event(TableEvent::PlaceGone(old.clone()))).await;
        }
        let is_directed = matches!(input, Input::Event(TableEvent::Directed(_)));
        let place_back = matches!(input, Input::Event(TableEvent::PlaceBack(_)));
        match applied {
            Ok(_) | Err(Refusal::Table(Closed)) => Ok(true),
            Err(Refusal::Table(PlaceTaken)) if place_back => Ok(true),
            Err(Refusal::Table(SeatedElsewhere)) if is_directed => Ok(true),
            Err(_) if self.retry_at.is_some() => Ok(false),
            Err(_) => Err(Broken),
        }
    }

    pub(super) async fn apply(&mut self, input: &Input) -> Result<Response> {
        let error = match self.try_apply(input).await {
            Ok(outcome) => return outcome,
            Err(CommitError::Repeat) => return Err(Refusal::Repeat),
            Err(CommitError::SeatedElsewhere) => return Err(TableRefusal::SeatedElsewhere.into()),
            Err(CommitError::PlaceTaken) => return Err(TableRefusal::PlaceTaken.into()),
            Err(CommitError::Outdated | CommitError::NameTaken) => {
                "the stored table is newer".into()
            }
            Err(CommitError::Fault(error)) => error.to_string(),
        };
        tracing::error!(table = self.current.table.id.0, error, "a commit failed");
        self.wait_for_store();
        Err(Refusal::Fault)
    }

    /// The table stands still until it has been read back.
    pub(super) fn wait_for_store(&mut self) {
        self.failing_since.get_or_insert(self.services.clock.now());
        self.retry_at = Some(self.services.clock.now() + RETRY_AFTER);
    }

    async fn try_apply(&mut self, input: &Input) -> Result<Result<Response>, CommitError> {
        let services = self.services.clone();
        if self.retry_at.is_some() {
            self.reload().await?;
        }
        let (old, now) = (self.current.clone(), services.clock.now());
        let (mut step, response) = match old.table.step(input, now, &services.settings) {
            Ok(stepped) => stepped,
            Err(refusal) => return Ok(Err(refusal.into())),
        };
        seal_rematch(&mut step.table, &services.settings);
        let mut snapshot = serde_json::to_string(&step.table)?;
        let unchanged = match self.fingerprint {
            Some(known) => known,
            None => *self.fingerprint.insert(fingerprint(&serde_json::to_string(&old.table)?)),
        };
        let must_commit = self.is_ahead_of_store && matches!(input, Input::Wake);
        if fingerprint(&snapshot) == unchanged && !must_commit {
            return Ok(Ok(response));
        }
        if step.may_repeat_a_screen(&old.table, input) {
            step.table.undo_count = step.table.undo_count.wrapping_add(1);
            snapshot = serde_json::to_string(&step.table)?;
        }
        let fingerprint = fingerprint(&snapshot);
        if let Some(ending) = &step.ending {
            let logged = services.store.entries(step.table.id, ending.match_number).await?;
            step.complete_ending(logged);
        }
        let Step { table, now, entries, notices, ending, .. } = step;
        let seq = old.seq + 1;
        let mut notices = keyed_notices(notices, &table, seq, &services);
        let (before, entries, ending) = (Some(&old.table), &entries, ending.as_ref());
        let whole = Commit::whole(&table, seq, now, input);
        let wakes = self.is_marked_asleep;
        let commit = Commit { before, entries, notices: &notices, ending, wakes, ..whole };
        services.store.commit_as(commit, snapshot).await?;
        (self.is_marked_asleep, self.is_ahead_of_store) = (false, false);
        services.jobs.look_by(ending.filter(|_| table.is_arranged()).map(|_| now));
        if ending.and_then(|it| it.results.as_ref()).is_some_and(|it| !it.pairings.is_empty()) {
            // The commit has added the new ratings to them.
            notices = services.store.load_table(table.id).await?.notices;
            notices.retain(|(key, _)| *key >= notice_key(seq, 0));
        }
        self.fingerprint = Some(fingerprint);
        let in_notices = notices.iter().flat_map(|(_, notice)| notice.players());
        let profiles = old.profiles.only(table.named_players().into_iter().chain(in_notices));
        let remarks = old.remarks.clone();
        self.current = Arc::new(CommittedTable { table, profiles, seq, remarks });
        self.notices.extend(notices);
        if old.table.may_change_screens(input, now) || !self.notices.is_empty() {
            self.publish();
        } else {
            self.latest.send_replace(self.current.clone());
            let reminders = screen::reminders(&self.current, &services.platforms);
            services.outbox.add(self.current.table.id, reminders);
        }
        Ok(Ok(response))
    }

    /// Finds out what became of a commit that failed, even if no input ever comes again.
    pub(super) async fn recover(&mut self) {
        let Err(error) = self.reload().await else { return };
        self.retry_at = Some(self.services.clock.now() + RETRY_AFTER);
        let id = self.current.table.id;
        let missing = matches!(error, StoreError::Database(sqlx::Error::RowNotFound));
        // Postgres may still have been committing when it was first asked.
        if self.current.seq == 0 && missing && std::mem::replace(&mut self.found_missing, true) {
            self.services.outbox.publish(id, Vec::new(), Vec::new(), true);
            self.mailbox.close();
        } else {
            tracing::warn!(table = id.0, %error, "a table waits for the database");
        }
    }

    /// Continues from what the store holds, as after a restart.
    async fn reload(&mut self) -> Result<(), StoreError> {
        if self.current.seq > 0 {
            self.services.outbox.save().await?;
        }
        let stored = self.services.store.load_table(self.current.table.id).await?;
        let since = self.failing_since.unwrap_or(self.services.clock.now());
        let (mut current, notices) =
            loaded_table(&self.services, stored, Some(since), &HashMap::new()).await?;
        // Those in memory may be outdated, but include whoever is about to sit down.
        let stored = std::mem::replace(&mut current.profiles, self.current.profiles.clone());
        current.profiles.extend(&stored);
        // The outbox has the notices of every commit that was known to succeed.
        let known = notice_key(self.current.seq, 99);
        self.notices = notices.into_iter().filter(|(key, _)| *key > known).collect();
        self.current = Arc::new(current);
        (self.retry_at, self.failing_since, self.fingerprint) = (None, None, None);
        self.is_ahead_of_store = true;
        // The commit that failed may have ended the match, and so added a job.
        let has_ended = self.current.table.is_arranged() && !self.current.table.is_live();
        self.services.jobs.look_by(has_ended.then(|| self.services.clock.now()));
        self.publish();
        Ok(())
    }

    pub(super) fn publish(&mut self) {
        if self.current.seq == 0 {
            return;
        }
        let (current, platforms) = (&self.current, &self.services.platforms);
        let (table, parts) = (&current.table, screen::parts(current, platforms));
        let notices = std::mem::take(&mut self.notices).into_iter();
        let notices = notices.filter_map(|(key, it)| screen::notice(key, &it, current, platforms));
        let last = matches!(table.stage, Stage::Closed(_));
        self.latest.send_replace(self.current.clone());
        self.services.outbox.avatars().want(current.profiles.iter().filter(|_| !last));
        self.services.outbox.publish(table.id, parts, notices.collect(), last);
    }
}

/// Those of a step's `notices` that anyone is to get, with the keys that they are stored under.
pub(in crate::live) fn keyed_notices(
    notices: Vec<TableNotice>,
    table: &Table,
    seq: i64,
    services: &Services,
) -> Vec<(String, TableNotice)> {
    let wanted = notices.into_iter().filter(|it| screen::is_wanted(it, table, &services.platforms));
    (0..).map(|index| notice_key(seq, index)).zip(wanted).collect()
}

/// The stored key of a notice. Keys sort by commit, and within one by `index`, which is below 99.
fn notice_key(seq: i64, index: u32) -> String {
    format!("{NOTICE_KEY}{seq:010}:{index:02}")
}

fn fingerprint(snapshot: &str) -> u64 {
    static KEYS: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    KEYS.hash_one(snapshot)
}
