//! One input at a table: step, commit, and only then publish.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::{Broken, Task};
use crate::screen;
use crate::store::{Commit, CommitError, Store, StoreError};
use crate::table::load::stand_of;
use crate::table::step::Step;
use crate::table::{Input, Notice, Refusal, Reply, Report, Stage, Stand};

const RETRY_AFTER: Duration = Duration::from_secs(2);

impl Task {
    /// Applies an input that no person is waiting on. Returns whether it is dealt with.
    pub(super) async fn apply_own(&mut self, input: &Input) -> Result<bool, Broken> {
        let mut applied = self.apply(input).await;
        if let (Err(Refusal::PlaceTaken), Input::Reported(Report::PlaceMoved { old, .. })) =
            (&applied, input)
        {
            applied = self.apply(&Input::Reported(Report::PlaceGone(old.clone()))).await;
        }
        match applied {
            Ok(_) | Err(Refusal::Closed) => Ok(true),
            Err(Refusal::PlaceTaken) if matches!(input, Input::Reported(Report::PlaceBack(_))) => {
                Ok(true)
            }
            Err(_) if self.retry_at.is_some() => Ok(false),
            Err(_) => Err(Broken),
        }
    }

    pub(super) async fn apply(&mut self, input: &Input) -> Result<Reply, Refusal> {
        let error = match self.try_apply(input).await {
            Ok(outcome) => return outcome,
            Err(CommitError::Repeat) => return Err(Refusal::Repeat),
            Err(CommitError::SeatedElsewhere) => return Err(Refusal::SeatedElsewhere),
            Err(CommitError::PlaceTaken) => return Err(Refusal::PlaceTaken),
            Err(CommitError::Outdated | CommitError::NameTaken) => {
                "the stored table is newer".to_owned()
            }
            Err(CommitError::Fault(error)) => error.to_string(),
        };
        tracing::error!(table = self.stand.table.id.0, error, "a commit failed");
        self.failing_since.get_or_insert(self.around.clock.now());
        self.retry_at = Some(self.around.clock.now() + RETRY_AFTER);
        Err(Refusal::Fault)
    }

    async fn try_apply(&mut self, input: &Input) -> Result<Result<Reply, Refusal>, CommitError> {
        let around = self.around.clone();
        if self.retry_at.is_some() {
            self.reload().await?;
        }
        let before = self.stand.clone();
        let (mut step, reply) = match before.table.step(input, around.clock.now(), &around.settings)
        {
            Ok(stepped) => stepped,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let mut snapshot = serde_json::to_string(&step.table)?;
        let unchanged = match self.fingerprint {
            Some(known) => known,
            None => *self.fingerprint.insert(fingerprint(&serde_json::to_string(&before.table)?)),
        };
        if fingerprint(&snapshot) == unchanged {
            return Ok(Ok(reply));
        }
        if step.may_undo(&before.table, input) {
            step.table.edition = step.table.edition.wrapping_add(1);
            snapshot = serde_json::to_string(&step.table)?;
        }
        let fingerprint = fingerprint(&snapshot);
        complete_ending(&around.store, &mut step).await?;
        let Step { table, now, entries, letters, ending, .. } = step;
        let seq = before.seq + 1;
        let keys = (0..).map(|index| format!("letter:{seq:010}:{index:02}"));
        let letters: Vec<_> = keys.zip(letters).collect();
        let (entries, ending) = (&entries, ending.as_ref());
        let commit = Commit {
            before: Some(&before.table),
            table: &table,
            seq,
            now,
            input,
            entries,
            letters: &letters,
            ending,
        };
        around.store.commit_as(commit, snapshot).await?;
        self.fingerprint = Some(fingerprint);
        let cast = before
            .cast
            .only(table.cast().into_iter().chain(letters.iter().flat_map(|(_, it)| it.players())));
        self.stand = Arc::new(Stand { table, cast, seq, remarks: before.remarks.clone() });
        self.letters.extend(letters);
        // Outside a race a delivery only starts a clock, which no screen shows.
        if before.table.only_starts_a_clock(input) && !before.table.game.is_timed() {
            self.latest.send_replace(self.stand.clone());
        } else {
            self.publish();
        }
        Ok(Ok(reply))
    }

    /// Finds out what became of a commit that failed, even if no input ever comes again.
    pub(super) async fn recover(&mut self) {
        let Err(error) = self.reload().await else { return };
        self.retry_at = Some(self.around.clock.now() + RETRY_AFTER);
        let id = self.stand.table.id;
        let missing = matches!(error, StoreError::Database(sqlx::Error::RowNotFound));
        // Postgres may still have been committing when it was first asked.
        if self.stand.seq == 0 && missing && std::mem::replace(&mut self.missed, true) {
            self.around.outbox.publish(id, Vec::new(), Vec::new(), true);
            self.mail.close();
        } else {
            tracing::warn!(table = id.0, %error, "a table waits for the database");
        }
    }

    /// Goes on from what the store holds, as after a restart.
    async fn reload(&mut self) -> Result<(), StoreError> {
        if self.stand.seq > 0 {
            self.around.outbox.save().await?;
        }
        let stored = self.around.store.load_table(self.stand.table.id).await?;
        let since = self.failing_since.unwrap_or(self.around.clock.now());
        let (mut stand, letters) = stand_of(&self.around, stored, since, &HashMap::new()).await?;
        stand.cast.extend(&self.stand.cast);
        // The outbox has the letters of every commit that was known to succeed.
        let known = format!("letter:{:010}:99", self.stand.seq);
        self.letters = letters.into_iter().filter(|(key, _)| *key > known).collect();
        self.stand = Arc::new(stand);
        (self.retry_at, self.failing_since, self.fingerprint) = (None, None, None);
        self.publish();
        Ok(())
    }

    pub(super) fn publish(&mut self) {
        if self.stand.seq == 0 {
            return;
        }
        let (table, platforms) = (&self.stand.table, &self.around.platforms);
        let parts = screen::parts(&self.stand, platforms);
        let letters = self.letters.drain(..);
        let notices = letters
            .filter_map(|(key, letter)| screen::notice(key, &letter, &self.stand, platforms));
        let last = matches!(table.stage, Stage::Closed(_));
        self.latest.send_replace(self.stand.clone());
        self.around.outbox.publish(table.id, parts, notices.collect(), last);
    }
}

fn fingerprint(snapshot: &str) -> u64 {
    static KEYS: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    KEYS.hash_one(snapshot)
}

/// Fills the record of a match that ends with this step, and announces it.
async fn complete_ending(store: &Store, step: &mut Step<'_>) -> Result<(), StoreError> {
    let Some(ending) = &mut step.ending else { return Ok(()) };
    let logged = store.entries(step.table.id, ending.match_number).await?;
    for entry in logged.into_iter().chain(step.entries.iter().cloned()) {
        entry.add_to(ending);
    }
    let notice = Notice::MatchOver(Box::new(ending.clone()));
    step.announce(&notice);
    Ok(())
}
