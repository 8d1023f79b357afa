//! Drives one table: waits for people, deliveries and time, and takes one input after another.

mod apply;
mod sleep;
mod timed;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use bettler_core::ids::PlayerId;
use bettler_core::player::Profile;
use bettler_core::settings::MAX_WAITING_PER_TABLE;
use bettler_core::table::{CommittedTable, Input, Stage, TableEvent, TableNotice};
use bettler_engine::Time;
use tokio::sync::{Semaphore, mpsc, watch};

use super::handle::TaskMessage;
use super::load::{loaded_table, profiles_of};
use super::pending_move::PendingMove;
use super::registry::Registry;
use super::{Services, TableHandle};
use crate::outbox::Shown;
use crate::store::{Commit, CommitError, Resumable, StoreError};

pub(super) use apply::keyed_notices;

/// The table's own logic has failed, and trying again would not help.
pub(super) struct Broken;

pub(super) enum Exit {
    /// The table has closed, or the host stops.
    Ended,
    Asleep,
}

pub(super) struct TableTask {
    services: Arc<Services>,
    current: Arc<CommittedTable>,
    latest: watch::Sender<Arc<CommittedTable>>,
    mailbox: mpsc::Receiver<Box<TaskMessage>>,
    events: mpsc::UnboundedReceiver<Box<TableEvent>>,
    /// Events that are not committed yet.
    backlog: VecDeque<TableEvent>,
    notices: Vec<(String, TableNotice)>,
    pending_move: PendingMove,
    /// Set after a fault of the store, which may or may not hold the commit that failed.
    retry_at: Option<Time>,
    /// When the store began to fail.
    failing_since: Option<Time>,
    /// A hash of the snapshot, so that a step that changes nothing needs no commit.
    fingerprint: Option<u64>,
    resumed: bool,
    /// The store may have it as asleep, which its next commit has to change.
    is_marked_asleep: bool,
    /// Its clocks got back the time of a fault of the store, and no commit holds that yet.
    is_ahead_of_store: bool,
    /// The store has said once that it does not hold this new table.
    found_missing: bool,
}

impl TableTask {
    /// A task for a table from before a restart.
    pub(super) async fn resume(
        services: Arc<Services>,
        stored: Resumable,
        stopped_at: Time,
        known: &HashMap<PlayerId, Profile>,
    ) -> Result<(TableTask, TableHandle), StoreError> {
        let (stored, messages) = stored?;
        let suspended = stored.suspended;
        let (current, notices) = loaded_table(&services, stored, Some(stopped_at), known).await?;
        let (mut task, handle) =
            TableTask::new(services, current, notices, Shown::AtLeast(messages));
        task.resumed = true;
        task.let_the_forgotten_go();
        if suspended {
            task.reinstate().await?;
        }
        Ok((task, handle))
    }

    /// A task for a table that has slept.
    pub(super) fn wake(
        services: Arc<Services>,
        current: CommittedTable,
        shown: Shown,
    ) -> (TableTask, TableHandle) {
        let (mut task, handle) = TableTask::new(services, current, Vec::new(), shown);
        task.is_marked_asleep = true;
        task.let_the_forgotten_go();
        task.publish();
        task.services.outbox.repeat_news(task.current.table.id);
        (task, handle)
    }

    /// They may have been erased again after a restore.
    fn let_the_forgotten_go(&mut self) {
        let CommittedTable { table, profiles, .. } = &*self.current;
        let people = table.people().chain(&table.waiting).filter(|it| it.presence.may_return());
        let gone = people.filter(|person| profiles.get(person.id).is_some_and(Profile::is_gone));
        self.backlog.extend(gone.map(|person| TableEvent::Forgotten(person.id)));
    }

    /// A sequence number of 0 marks a new table whose first commit may have failed: it shows nothing
    /// until it is found in the store.
    pub(super) fn new(
        services: Arc<Services>,
        current: CommittedTable,
        notices: Vec<(String, TableNotice)>,
        shown: Shown,
    ) -> (TableTask, TableHandle) {
        let (event, events) = mpsc::unbounded_channel();
        services.outbox.open(current.table.id, event, shown);
        let current = Arc::new(current);
        let (latest, watched) = watch::channel(current.clone());
        let (sender, mailbox) = mpsc::channel(MAX_WAITING_PER_TABLE);
        let task = TableTask {
            retry_at: (current.seq == 0).then(|| services.clock.now()),
            services,
            current,
            latest,
            mailbox,
            events,
            backlog: VecDeque::new(),
            notices,
            pending_move: PendingMove::default(),
            failing_since: None,
            fingerprint: None,
            resumed: false,
            is_marked_asleep: false,
            is_ahead_of_store: false,
            found_missing: false,
        };
        (task, TableHandle { mailbox: sender, current: watched })
    }

    /// Takes back the players and places of a suspended table, or closes it if they are gone.
    async fn reinstate(&mut self) -> Result<(), StoreError> {
        let (table, now) = (&self.current.table, self.services.clock.now());
        let seq = self.current.seq + 1;
        match self.services.store.commit(Commit::whole(table, seq, now, &Input::Wake)).await {
            Ok(()) => Arc::make_mut(&mut self.current).seq = seq,
            Err(CommitError::Fault(error)) => return Err(error),
            Err(_) => {
                let error = StoreError::Unreadable("a suspended table could not be closed".into());
                self.apply(&Input::Abandon).await.or(Err(error))?;
            }
        }
        Ok(())
    }

    /// A resumed table starts once it has one of `first_screens`, or a message.
    pub(super) async fn run(
        &mut self,
        first_screens: &Semaphore,
        registry: &Registry,
    ) -> Result<Exit, Broken> {
        let mut early = None;
        tokio::select! {
            biased;
            () = std::future::ready(()), if self.is_marked_asleep => {}
            () = std::future::ready(()), if !self.resumed => self.publish(),
            message = self.mailbox.recv() => {
                self.publish();
                early = Some(message);
            }
            _turn = first_screens.acquire() => {
                self.publish();
                tokio::task::yield_now().await;
            }
        }
        while !matches!(self.current.table.stage, Stage::Closed(_)) {
            let store_works = self.retry_at.is_none();
            let message = async {
                match early.take() {
                    Some(message) => message,
                    None => self.mailbox.recv().await,
                }
            };
            // People come before timers, so that time in this queue never counts against them.
            // The futures are boxed to keep an idle table's task small.
            tokio::select! {
                biased;
                Some(event) = self.events.recv() => {
                    // Every table is told of a gap, but it matters only where reactions are timed.
                    if self.current.table.game.mode().is_real_time || !matches!(*event, TableEvent::Gap(_)) {
                        self.backlog.push_back(*event);
                    }
                }
                message = message => {
                    let Some(message) = message else { break };
                    if let Some(exit) = Box::pin(self.handle(*message, registry)).await? {
                        return Ok(exit);
                    }
                }
                () = self.services.clock.sleep_until(self.retry_at) => Box::pin(self.recover()).await,
                () = std::future::ready(()), if store_works && !self.backlog.is_empty() => {
                    Box::pin(self.apply_events()).await?;
                }
                input = timed::next(&self.services, &self.current, &mut self.pending_move), if store_works => {
                    Box::pin(self.apply_own(&input?)).await?;
                }
            }
        }
        Ok(Exit::Ended)
    }

    async fn handle(
        &mut self,
        message: TaskMessage,
        registry: &Registry,
    ) -> Result<Option<Exit>, Broken> {
        match message {
            TaskMessage::Command(actor, command, profile, response) => {
                self.apply_events().await?;
                // The hand stays with the account that sat down, even if a linked one gives a command.
                let seat = self.current.table.anyone(profile.id);
                let fits = seat.is_none_or(|it| it.platform == profile.account.platform);
                let renamed = fits && self.current.profiles.is_outdated_by(&profile);
                if fits && self.current.profiles.get(profile.id) != Some(&profile) {
                    Arc::make_mut(&mut self.current).profiles.admit(profile);
                }
                let result = self.apply(&Input::Command(actor, command)).await;
                if renamed {
                    self.publish();
                }
                response.send(result).ok();
            }
            TaskMessage::Remark(remark) => {
                Arc::make_mut(&mut self.current).add_remark(remark);
                self.publish();
            }
            TaskMessage::Event(event) => self.backlog.push_back(event),
            TaskMessage::ReloadProfiles => self.reload_profiles().await,
            TaskMessage::Settle(response) => {
                self.catch_up().await?;
                response.send(self.due()).ok();
            }
            TaskMessage::Sleep(_done) => match self.try_to_sleep(registry).await {
                Ok(is_asleep) => return Ok(is_asleep.then_some(Exit::Asleep)),
                Err(error) => tracing::warn!(%error, "an idle table stays in memory"),
            },
            TaskMessage::Stop => return Ok(Some(Exit::Ended)),
        }
        Ok(None)
    }

    /// A profile can stop a clock, so the table does not play on with an old one.
    async fn reload_profiles(&mut self) {
        match profiles_of(&self.services.store, &self.current.table, &[], &HashMap::new()).await {
            Ok(profiles) => Arc::make_mut(&mut self.current).profiles = profiles,
            Err(error) => {
                tracing::warn!(%error, "a table could not read its people's profiles");
                self.wait_for_store();
            }
        }
        self.publish();
    }

    fn due(&self) -> Option<Time> {
        let events = (!self.backlog.is_empty()).then(Time::default);
        let is_closed = matches!(self.current.table.stage, Stage::Closed(_));
        let timed = || timed::due(&self.services, &self.current).filter(|_| !is_closed);
        self.retry_at.or(events).or_else(timed)
    }

    async fn catch_up(&mut self) -> Result<(), Broken> {
        loop {
            self.backlog.extend(std::iter::from_fn(|| Some(*self.events.try_recv().ok()?)));
            if self.due().is_none_or(|due| due > self.services.clock.now()) {
                return Ok(());
            }
            if self.retry_at.is_some() {
                self.recover().await;
            } else if self.backlog.is_empty() {
                let next = timed::next(&self.services, &self.current, &mut self.pending_move);
                let input = next.await?;
                self.apply_own(&input).await?;
            } else {
                self.apply_events().await?;
            }
        }
    }

    async fn apply_events(&mut self) -> Result<(), Broken> {
        // A delivery may ping at once, so the table has to know who is quiet.
        while let Some(event) = self.backlog.front().and_then(|_| self.current.schedule_event()) {
            if !self.apply_own(&Input::Event(event)).await? || !self.current.table.is_live() {
                break;
            }
        }
        while let Some(event) = self.backlog.front().cloned()
            && self.apply_own(&Input::Event(event)).await?
        {
            self.backlog.pop_front();
        }
        self.backlog.shrink_to_fit();
        Ok(())
    }
}
