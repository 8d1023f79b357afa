//! Changes that belong to no table, and take effect together or not at all.
//!
//! Each concern adds its own methods to [`Changes`], beside its queries. A request or a job collects
//! what it has to change, and hands that to `State::commit` or `State::open_table`.

use bettler_core::port::{Incoming, Platform};
use bettler_engine::Time;

use super::batch::{Statement, Write};
use super::event_tables::Following;
use super::{CommitError, Store, StoreError, TalkMessage, talk};

#[derive(Clone, Default)]
pub(crate) struct Changes {
    statements: Vec<Statement>,
    /// Messages to send, each with its key.
    pub(crate) talk: Vec<(String, TalkMessage)>,
    /// When the first of the jobs that are added is due.
    pub(crate) next_job: Option<Time>,
    pub(super) following: Option<Following>,
}

pub(super) fn add_event(platform: &Platform, event: &str, now: Time) -> Statement {
    let add = Statement::new("INSERT INTO events (platform, event, at) VALUES ($1, $2, $3)");
    add.bind(&platform.0).bind(event).bind(now.0).if_duplicate(|| CommitError::Repeat)
}

impl Changes {
    /// They are made once, however often the event behind `request` comes.
    pub(crate) fn once_for(request: &Incoming, now: Time) -> Changes {
        let mut changes = Changes::default();
        changes.add(add_event(&request.place.platform, &request.event, now));
        changes
    }

    pub(super) fn add(&mut self, statement: Statement) {
        self.statements.push(statement);
    }

    pub(super) fn statements(&self) -> Result<Vec<Statement>, StoreError> {
        let talk = self.talk.iter().map(|(key, message)| talk::insert(key, message));
        self.statements.iter().cloned().map(Ok).chain(talk).collect()
    }
}

impl Store {
    pub(crate) async fn change(&self, changes: &Changes) -> Result<(), CommitError> {
        self.write(Write { statements: changes.statements()?, ending: None }).await?;
        #[cfg(test)]
        self.fail_points.after_commit.check()?;
        Ok(())
    }
}
