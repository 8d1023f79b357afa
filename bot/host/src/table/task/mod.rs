//! Drives one table: waits for people, deliveries and time, and takes one input after another.

mod apply;
mod timed;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use bettler_engine::Time;
use tokio::sync::{Semaphore, mpsc, watch};

use super::finished::{Finished, Spot};
use super::handle::Mail;
use super::load::{cast_of, stand_of};
use super::thinker::Thinker;
use super::{Handle, Input, Letter, Report, Stage, Stand, Table};
use crate::clock::Clock;
use crate::connections::Connections;
use crate::minds::Minds;
use crate::names::Cast;
use crate::outbox::{Outbox, StoredMessage};
use crate::port::Abilities;
use crate::settings::{HostSettings, MAX_WAITING_PER_TABLE};
use crate::store::{Commit, CommitError, PlayerId, Profile, Store, StoreError, StoredTable};

/// What all tables share.
pub(crate) struct Surroundings {
    pub(crate) store: Store,
    pub(crate) outbox: Outbox,
    pub(crate) clock: Clock,
    pub(crate) settings: HostSettings,
    pub(crate) platforms: Vec<Abilities>,
    pub(crate) minds: Arc<Minds>,
    pub(crate) connections: Arc<Connections>,
}

/// The table's own logic has failed, and trying again would not help.
pub(crate) struct Broken;

pub(crate) struct Task {
    around: Arc<Surroundings>,
    stand: Arc<Stand>,
    latest: watch::Sender<Arc<Stand>>,
    mail: mpsc::Receiver<Box<Mail>>,
    reports: mpsc::UnboundedReceiver<Box<Report>>,
    /// Reports that are not committed yet.
    backlog: VecDeque<Report>,
    letters: Vec<(String, Letter)>,
    thinker: Thinker,
    /// Set after a fault of the store, which may or may not hold the commit that failed.
    retry_at: Option<Time>,
    /// When the store began to fail.
    failing_since: Option<Time>,
    /// Of the table's serialised form, once that has been needed.
    fingerprint: Option<u64>,
    resumed: bool,
    /// The store has said once that it does not hold this new table.
    missed: bool,
}

impl Task {
    /// A task for a table that was just committed for the first time.
    pub(crate) fn begin(around: Arc<Surroundings>, table: Table, cast: Cast) -> (Task, Handle) {
        Task::new(around, Stand::new(table, cast, 1), Vec::new(), None)
    }

    /// A task for a new table whose first commit may or may not have taken effect. It shows nothing
    /// until the store has said which, and until then its sequence number is 0.
    pub(crate) fn in_doubt(around: Arc<Surroundings>, table: Table, cast: Cast) -> (Task, Handle) {
        let retry_at = Some(around.clock.now());
        let (task, handle) = Task::new(around, Stand::new(table, cast, 0), Vec::new(), None);
        (Task { retry_at, ..task }, handle)
    }

    /// A task for a table from before a restart.
    pub(crate) async fn resume(
        around: Arc<Surroundings>,
        stored: StoredTable,
        messages: Vec<StoredMessage>,
        stopped_at: Time,
        known: &HashMap<PlayerId, Profile>,
    ) -> Result<(Task, Handle), StoreError> {
        let suspended = stored.suspended;
        let (stand, letters) = stand_of(&around, stored, stopped_at, known).await?;
        let (mut task, handle) = Task::new(around, stand, letters, Some(messages));
        let Stand { table, cast, .. } = &*task.stand;
        let people = table.people().chain(&table.waiting).filter(|it| it.presence.may_return());
        let gone = people.filter(|person| cast.get(person.id).is_some_and(Profile::is_gone));
        task.backlog.extend(gone.map(|person| Report::Forgotten(person.id)));
        if suspended {
            task.reinstate().await?;
        }
        Ok((task, handle))
    }

    fn new(
        around: Arc<Surroundings>,
        stand: Stand,
        letters: Vec<(String, Letter)>,
        messages: Option<Vec<StoredMessage>>,
    ) -> (Task, Handle) {
        let (report, reports) = mpsc::unbounded_channel();
        let resumed = messages.is_some();
        around.outbox.open(stand.table.id, report, messages);
        let stand = Arc::new(stand);
        let (latest, watched) = watch::channel(stand.clone());
        let (post, mail) = mpsc::channel(MAX_WAITING_PER_TABLE);
        let (backlog, thinker) = (VecDeque::new(), Thinker::default());
        let task = Task {
            around,
            stand,
            latest,
            mail,
            reports,
            backlog,
            letters,
            thinker,
            retry_at: None,
            failing_since: None,
            fingerprint: None,
            resumed,
            missed: false,
        };
        (task, Handle { mail: post, stand: watched })
    }

    /// Takes back the players and places of a suspended table, or closes it if they are gone.
    async fn reinstate(&mut self) -> Result<(), StoreError> {
        let (table, now) = (&self.stand.table, self.around.clock.now());
        let seq = self.stand.seq + 1;
        let input = &Input::Wake;
        let commit = Commit {
            before: None,
            table,
            seq,
            now,
            input,
            entries: &[],
            letters: &[],
            ending: None,
        };
        match self.around.store.commit(commit).await {
            Ok(()) => Arc::make_mut(&mut self.stand).seq = seq,
            Err(CommitError::Fault(error)) => return Err(error),
            Err(_) => {
                let closed = self.apply(&Input::Abandon).await;
                closed.map_err(|_| {
                    StoreError::Unreadable("a suspended table could not be closed".into())
                })?;
            }
        }
        Ok(())
    }

    /// Returns when the table has closed or the host stops. A resumed table starts once it has one
    /// of `first_screens`, or mail.
    pub(crate) async fn run(
        &mut self,
        first_screens: &Semaphore,
        finished: &Finished,
    ) -> Result<(), Broken> {
        let mut early = None;
        tokio::select! {
            biased;
            () = std::future::ready(()), if !self.resumed => self.publish(),
            mail = self.mail.recv() => {
                self.publish();
                early = Some(mail);
            }
            _turn = first_screens.acquire() => {
                self.publish();
                tokio::task::yield_now().await;
            }
        }
        let mut spot = None;
        while !matches!(self.stand.table.stage, Stage::Closed(_)) {
            let Table { id, stage, active_at, .. } = &self.stand.table;
            spot = matches!(stage, Stage::Finished(_))
                .then(|| spot.unwrap_or_else(|| finished.enter(*id, *active_at)));
            let sure = self.retry_at.is_none();
            let mail = async {
                match early.take() {
                    Some(mail) => mail,
                    None => self.mail.recv().await,
                }
            };
            // People come before timers, so that time in this queue never counts against them.
            // What is boxed here would otherwise take room in every table that is only waiting.
            tokio::select! {
                biased;
                Some(report) = self.reports.recv() => {
                    // Every table hears of a gap, and only a race minds.
                    if self.stand.table.game.is_timed() || !matches!(*report, Report::Gap(_)) {
                        self.backlog.push_back(*report);
                    }
                }
                mail = mail => {
                    let Some(mail) = mail.filter(|mail| !matches!(**mail, Mail::Stop)) else { break };
                    Box::pin(self.read(*mail)).await?;
                }
                () = self.around.clock.reach(self.retry_at) => Box::pin(self.recover()).await,
                () = std::future::ready(()), if sure && !self.backlog.is_empty() => {
                    Box::pin(self.hear_reports()).await?;
                }
                () = Spot::lose(&mut spot), if sure => {
                    let table = &mut Arc::make_mut(&mut self.stand).table;
                    (table.active_at, table.outage) = (Time(0), None);
                    Box::pin(self.apply_own(&Input::Wake)).await?;
                }
                input = timed::next(&self.around, &self.stand.table, &mut self.thinker), if sure => {
                    Box::pin(self.apply_own(&input?)).await?;
                }
            }
        }
        Ok(())
    }

    async fn read(&mut self, mail: Mail) -> Result<(), Broken> {
        match mail {
            Mail::Ask { asker, wish, profile, reply } => {
                self.hear_reports().await?;
                // A linked account must not draw the hand away from the one that sat down.
                let seat = self.stand.table.anyone(profile.id);
                let fits = seat.is_none_or(|it| it.platform == profile.account.platform);
                let renamed = fits && self.stand.cast.is_outdated_by(&profile);
                if fits && self.stand.cast.get(profile.id) != Some(&profile) {
                    Arc::make_mut(&mut self.stand).cast.admit(profile);
                }
                let result = self.apply(&Input::Asked(asker, wish)).await;
                if renamed {
                    self.publish();
                }
                reply.send(result).ok();
            }
            Mail::Hear(remark) => {
                Arc::make_mut(&mut self.stand).hear(remark);
                self.publish();
            }
            Mail::Report(report) => self.backlog.push_back(report),
            Mail::Recast => self.recast().await,
            Mail::Settle(reply) => {
                self.catch_up().await?;
                reply.send(self.due()).ok();
            }
            Mail::Stop => {}
        }
        Ok(())
    }

    async fn recast(&mut self) {
        match cast_of(&self.around.store, &self.stand.table, &[], &HashMap::new()).await {
            Ok(cast) => Arc::make_mut(&mut self.stand).cast = cast,
            Err(error) => tracing::warn!(%error, "a table keeps its old names"),
        }
        self.publish();
    }

    fn due(&self) -> Option<Time> {
        let reports = (!self.backlog.is_empty()).then(Time::default);
        self.retry_at.or(reports).or_else(|| timed::due(&self.around, &self.stand.table))
    }

    async fn catch_up(&mut self) -> Result<(), Broken> {
        loop {
            self.backlog.extend(std::iter::from_fn(|| Some(*self.reports.try_recv().ok()?)));
            if self.due().is_none_or(|due| due > self.around.clock.now()) {
                return Ok(());
            }
            if self.retry_at.is_some() {
                self.recover().await;
            } else if self.backlog.is_empty() {
                let input = timed::next(&self.around, &self.stand.table, &mut self.thinker).await?;
                self.apply_own(&input).await?;
            } else {
                self.hear_reports().await?;
            }
        }
    }

    async fn hear_reports(&mut self) -> Result<(), Broken> {
        while let Some(report) = self.backlog.front().cloned()
            && self.apply_own(&Input::Reported(report)).await?
        {
            self.backlog.pop_front();
        }
        Ok(())
    }
}
