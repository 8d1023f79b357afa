//! Commits what a request or a job has to change, and sets going what follows from that.

use bettler_core::command::CODE_LENGTH;
use bettler_core::ids::{GameKind, TableId};
use bettler_core::message::{Address, Hush};
use bettler_core::table::{Options, TableSpec};

use super::{Context, State};
use crate::live::TableHandle;
use crate::refusal::{Refusal, Result};
use crate::store::{Changes, CommitError, TalkMessage};

const CODE_TRIES: usize = 8;

impl State {
    /// Has `messages` sent once `changes` are committed.
    pub(crate) fn add_talk(&self, changes: &mut Changes, messages: Vec<TalkMessage>) {
        let (now, id) = (self.services.clock.now(), self.new_id());
        let keys = (0..).map(|index| format!("{:013}:{id:x}:{index}", now.0));
        changes.talk.extend(keys.zip(messages));
    }

    /// After [`Refusal::Fault`] they may or may not have been made, but never in part.
    pub(crate) async fn commit(&self, changes: Changes) -> Result<()> {
        let outcome = self.services.store.change(&changes).await;
        self.follow(changes, outcome)
    }

    /// A description with a random id, code and seed, for the caller to fill in.
    pub(crate) fn new_table(&self, game: GameKind, options: Options, server: String) -> TableSpec {
        let drawn = (TableId(self.new_id()), self.new_code(CODE_LENGTH), self.new_seed());
        TableSpec::new(drawn, game, options, server)
    }

    /// Opens a table, and makes `changes` in the same transaction. It gets another id and code if its
    /// own are taken. The store refuses a place or a fast player that another table has; all else
    /// that keeps people from sitting down is for the caller to check.
    pub(crate) async fn open_table(
        &self,
        mut spec: TableSpec,
        changes: Changes,
    ) -> Result<TableHandle> {
        for _ in 0..CODE_TRIES {
            match self.tables.create(spec.clone(), &changes).await {
                Err(CommitError::NameTaken) => {
                    (spec.id, spec.code) = (TableId(self.new_id()), self.new_code(CODE_LENGTH));
                }
                outcome => return self.follow(changes, outcome),
            }
        }
        Err(Refusal::Busy)
    }

    fn follow<T>(&self, changes: Changes, outcome: Result<T, CommitError>) -> Result<T> {
        match &outcome {
            Ok(_) => {
                self.talk.enqueue(changes.talk);
                self.services.jobs.look_by(changes.next_job);
            }
            Err(CommitError::Fault(_)) => {
                self.talk.doubt(changes.talk);
                self.services.jobs.look_after_a_fault(self.services.clock.now());
            }
            Err(_) => {}
        }
        Ok(outcome?)
    }
}

impl Context<'_> {
    /// Changes that are made once, however often this request comes.
    pub(crate) fn changes(&self) -> Changes {
        Changes::once_for(self.incoming, self.now())
    }

    /// Sends what the actor has to say. It pings no account while its player is quiet.
    pub(crate) async fn send_talk(&self, mut messages: Vec<TalkMessage>) -> Result<()> {
        self.state.talk.check_has_room(messages.len()).await?;
        for message in &mut messages {
            if let Address::Direct(account) = &message.to {
                message.hush = Hush::of(self.store.find_player(account).await?.as_ref(), []);
            }
        }
        let mut changes = self.changes();
        self.state.add_talk(&mut changes, messages);
        let outcome = self.store.change(&changes).await;
        if matches!(outcome, Err(CommitError::Fault(_))) {
            // They may be stored all the same, and would go out after their sender has tried again.
            changes.talk.drain(..).for_each(|(key, _)| self.services.outbox.add_receipt(key, None));
        }
        self.state.follow(changes, outcome)
    }
}
