//! Sends messages to a table's task, and reads the table as last committed.

use std::sync::Arc;

use bettler_core::player::Profile;
use bettler_core::table::{
    Actor, CommittedTable, Remark, Response, Stage, TableCommand, TableEvent, TableRefusal,
};
use bettler_engine::Time;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot, watch};

use crate::refusal::{Refusal, Result};

#[expect(clippy::large_enum_variant, reason = "the mailbox holds it boxed")]
pub(crate) enum TaskMessage {
    /// With the actor's profile, and where the response goes.
    Command(Actor, TableCommand, Profile, oneshot::Sender<Result<Response>>),
    /// Something said, for the hands to show.
    Remark(Remark),
    Event(TableEvent),
    /// Someone whom the table names has changed.
    ReloadProfiles,
    Settle(oneshot::Sender<Option<Time>>),
    /// Leave memory if that is possible now, and then drop this.
    Sleep(oneshot::Sender<()>),
    Stop,
}

#[derive(Clone)]
pub(crate) struct TableHandle {
    pub(super) mailbox: mpsc::Sender<Box<TaskMessage>>,
    pub(super) current: watch::Receiver<Arc<CommittedTable>>,
}

impl TableHandle {
    pub(crate) fn current(&self) -> Arc<CommittedTable> {
        self.current.borrow().clone()
    }

    /// Returns once the command is refused, or committed and published.
    pub(crate) async fn ask(
        &self,
        actor: Actor,
        command: TableCommand,
        profile: Profile,
    ) -> Result<Response> {
        let (response, answer) = oneshot::channel();
        let message = TaskMessage::Command(actor, command, profile, response);
        if let Err(TrySendError::Full(_)) = self.mailbox.try_send(Box::new(message)) {
            return Err(Refusal::Busy);
        }
        answer.await.unwrap_or_else(|_| match self.current().table.stage {
            Stage::Closed(_) => Err(TableRefusal::Closed.into()),
            _ => Err(Refusal::Suspended),
        })
    }

    /// Returns once the table has acted on `message`.
    pub(crate) async fn tell(&self, message: TaskMessage) {
        self.mailbox.send(Box::new(message)).await.ok();
        self.settle().await;
    }

    /// Returns once the table has done all that is due, with when it next has something to do.
    pub(crate) async fn settle(&self) -> Option<Time> {
        let (response, answer) = oneshot::channel();
        self.mailbox.send(Box::new(TaskMessage::Settle(response))).await.ok();
        let settled = answer.await;
        if settled.is_err() {
            self.mailbox.closed().await;
        }
        settled.ok()?
    }

    /// Returns once the task has answered what was waiting, and ended.
    pub(crate) async fn stop(&self) {
        self.mailbox.send(Box::new(TaskMessage::Stop)).await.ok();
        self.mailbox.closed().await;
    }
}
