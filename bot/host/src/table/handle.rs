//! The way to a table's task.

use std::sync::Arc;

use bettler_engine::Time;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot, watch};

use super::{Asker, Refusal, Reply, Report, Table, Wish};
use crate::names::Cast;
use crate::store::{PlayerId, Profile};

const REMARKS_SHOWN: usize = 3;

/// A table as last committed, and the people it names.
#[derive(Clone)]
pub(crate) struct Stand {
    pub(crate) table: Table,
    pub(crate) cast: Cast,
    pub(crate) seq: i64,
    /// What was said last, oldest first. It is never stored.
    pub(crate) remarks: Vec<Remark>,
}

#[derive(Clone)]
pub(crate) struct Remark {
    pub(crate) speaker: PlayerId,
    pub(crate) text: String,
    /// Those who have blocked the speaker.
    pub(crate) deaf: Vec<PlayerId>,
    /// The match, and each seat's [`news`](super::Chair::news), when it was said.
    pub(crate) match_number: u32,
    pub(crate) news: Vec<u32>,
}

impl Stand {
    pub(super) fn new(table: Table, cast: Cast, seq: i64) -> Stand {
        Stand { table, cast, seq, remarks: Vec::new() }
    }

    pub(super) fn hear(&mut self, remark: Remark) {
        self.remarks.drain(..self.remarks.len().saturating_sub(REMARKS_SHOWN - 1));
        self.remarks.push(remark);
    }
}

#[expect(clippy::large_enum_variant, reason = "the mailbox holds it boxed")]
pub(super) enum Mail {
    Ask {
        asker: Asker,
        wish: Wish,
        profile: Profile,
        reply: oneshot::Sender<Result<Reply, Refusal>>,
    },
    Hear(Remark),
    Report(Report),
    /// Someone whom the table names has changed.
    Recast,
    Settle(oneshot::Sender<Option<Time>>),
    Stop,
}

#[derive(Clone)]
pub(crate) struct Handle {
    pub(super) mail: mpsc::Sender<Box<Mail>>,
    pub(super) stand: watch::Receiver<Arc<Stand>>,
}

impl Handle {
    pub(crate) fn stand(&self) -> Arc<Stand> {
        self.stand.borrow().clone()
    }

    /// Returns once the wish is refused, or committed and published.
    pub(crate) async fn ask(
        &self,
        asker: Asker,
        wish: Wish,
        profile: Profile,
    ) -> Result<Reply, Refusal> {
        let (reply, answer) = oneshot::channel();
        if let Err(TrySendError::Full(_)) =
            self.mail.try_send(Box::new(Mail::Ask { asker, wish, profile, reply }))
        {
            return Err(Refusal::Busy);
        }
        answer.await.unwrap_or_else(|_| match self.stand().table.stage {
            super::Stage::Closed(_) => Err(Refusal::Closed),
            _ => Err(Refusal::Suspended),
        })
    }

    /// Returns once the hands show `remark`.
    pub(crate) async fn hear(&self, remark: Remark) {
        self.mail.send(Box::new(Mail::Hear(remark))).await.ok();
        self.settle().await;
    }

    /// Returns once the table has taken `report` in.
    pub(crate) async fn report(&self, report: Report) {
        self.mail.send(Box::new(Mail::Report(report))).await.ok();
        self.settle().await;
    }

    /// Returns once the table has looked up its people anew.
    pub(crate) async fn recast(&self) {
        self.mail.send(Box::new(Mail::Recast)).await.ok();
        self.settle().await;
    }

    /// Returns once the table has done all that is due, with when it next has something to do.
    pub(crate) async fn settle(&self) -> Option<Time> {
        let (reply, answer) = oneshot::channel();
        self.mail.send(Box::new(Mail::Settle(reply))).await.ok();
        let settled = answer.await;
        if settled.is_err() {
            self.mail.closed().await;
        }
        settled.ok()?
    }

    /// Returns once the task has answered what was waiting, and ended.
    pub(crate) async fn stop(&self) {
        self.mail.send(Box::new(Mail::Stop)).await.ok();
        self.mail.closed().await;
    }
}
