//! What the binary and the adapters hold.

mod background;
mod labels;
mod shutdown;
mod suggest;

use std::sync::Arc;
use std::time::{Duration, Instant};

use bettler_core::port::{
    Abilities, Account, Answer, Content, Incoming, Language, MenuEntry, PersonCommand, Phrase,
    Place, Platform, Request, Span, Text,
};
use bettler_core::prose::{Locale, clean_name, say};
use bettler_core::settings::HostSettings;
use bettler_engine::Time;
use futures::future::BoxFuture;
use tokio::task::AbortHandle;

use crate::clock::Clock;
use crate::club;
use crate::computers::ComputerPool;
use crate::connections::{Connections, Lookup};
use crate::jobs;
use crate::live::{Downtimes, JobTimer, Services, learning};
use crate::metrics::METRICS;
use crate::outbox::Outbox;
use crate::request::State;
use crate::router::handle;
use crate::store::{Store, StoreError};
use shutdown::Shutdown;

pub use shutdown::WorkGuard;

const COUNT_TIMEOUT: Duration = Duration::from_secs(2);
const FLUSH_POLL: Duration = Duration::from_millis(20);

/// The card room. Clones share it.
#[derive(Clone)]
pub struct Host {
    pub(crate) state: Arc<State>,
    background: [AbortHandle; 7],
    shutdown: Shutdown,
}

impl Host {
    /// Starts the room, and resumes every stored table.
    pub fn start(
        store: Store,
        settings: HostSettings,
        platforms: Vec<Abilities>,
        clock: Clock,
    ) -> BoxFuture<'static, Result<Host, StoreError>> {
        Box::pin(async move {
            let connections = Arc::new(Connections::new(&platforms, clock.clone()));
            let outbox = Outbox::new(store.clone(), clock.clone(), connections.clone());
            let computers = Arc::new(ComputerPool::new(crate::threads::cores(), settings.effort));
            let jobs = JobTimer::new();
            let served = platforms.iter().map(|it| it.platform.clone()).collect();
            let downtimes = Downtimes::load(&store, served, clock.now()).await?;
            let services = Services {
                store,
                outbox,
                clock,
                jobs,
                settings,
                platforms,
                computers,
                connections,
                downtimes,
            };
            learning::load_weights(&services).await?;
            let state = Arc::new(State::open(Arc::new(services)).await?);
            // With many servers it takes a while, and only a test has to wait for it.
            if state.services.clock.is_manual() {
                state.expire().await?;
            }
            club::resume_nights(&state).await?;
            let background = background::start(&state);
            Ok(Host { state, background, shutdown: Shutdown::default() })
        })
    }

    /// Carries out one request. It may wait long for the database, and must not be cancelled: a
    /// table could be created and never started.
    pub fn handle(&self, incoming: Incoming) -> BoxFuture<'_, Answer> {
        // Boxed, so that it is compiled once and not again in every adapter.
        Box::pin(async move {
            let (_work, began) = (self.work(), Instant::now());
            let platform = incoming.place.platform.clone();
            let language = incoming.language.unwrap_or_default();
            let answer = match (self.shutdown.refusing.is_cancelled(), &incoming.request) {
                (false, _) => handle(&self.state, incoming).await,
                (true, Request::Chat(_)) => Answer::Silent,
                (true, _) => Answer::Note(self.phrase(&platform, language, Phrase::Busy)),
            };
            METRICS.answered(&platform, &answer, began.elapsed());
            answer
        })
    }

    pub fn outbox(&self) -> &Outbox {
        &self.services().outbox
    }

    /// Lets the host ask `platform` its questions. A later call replaces the `lookup`.
    pub fn serve(&self, platform: &Platform, lookup: Arc<dyn Lookup>) {
        self.services().connections.serve(platform, lookup);
    }

    /// Whether what people do on `platform` arrives. While it does not, their clocks stand still.
    /// An adapter that has to sign in says `false` first.
    pub fn set_connected(&self, platform: &Platform, connected: bool) {
        METRICS.set_connected(platform, connected);
        self.services().connections.set_connected(platform, connected);
    }

    /// `place` takes messages again, after it was locked or the bot was removed from it.
    pub async fn place_restored(&self, place: &Place) {
        if let Err(error) = self.state.tables.restore(place).await {
            tracing::warn!(%error, "a place gets its table back only with its next command");
        }
    }

    /// The DM that was [noted](Host::note_direct) for `account`.
    pub async fn direct_of(&self, account: &Account) -> Option<Place> {
        self.services().store.direct_of(account).await.ok()?
    }

    /// Keeps a player's DM across restarts, or with `None` forgets one that is gone.
    pub async fn note_direct(&self, account: &Account, direct: Option<&Place>) {
        if let Err(error) = self.services().store.note_direct(account, direct).await {
            tracing::warn!(%error, "a DM's id could not be stored");
        }
    }

    /// What an adapter, perhaps on another machine, last [noted](Host::set_bookmark) of how far
    /// `platform` has been read.
    pub async fn bookmark(&self, platform: &Platform) -> Result<Option<String>, StoreError> {
        self.services().store.bookmark(platform).await
    }

    pub async fn set_bookmark(&self, platform: &Platform, body: String) -> Result<(), StoreError> {
        self.services().store.set_bookmark(platform, body).await
    }

    /// Every command, for a platform that registers them.
    pub fn menu(&self) -> Vec<MenuEntry> {
        bettler_core::command::menu(&self.services().settings)
    }

    /// The commands to offer on a person.
    pub fn person_menu(&self) -> Vec<PersonCommand> {
        bettler_core::command::person_menu()
    }

    /// The language that an account has chosen, or else that of its `app` or of its last request.
    pub async fn language_of(&self, account: &Account, app: Option<Language>) -> Language {
        // If the store fails, the answer comes in the default language.
        let known = self.services().store.find_player(account).await.unwrap_or_default();
        let mut preferences = known.map(|it| it.preferences).unwrap_or_default();
        preferences.app_language = app.unwrap_or(preferences.app_language);
        preferences.language()
    }

    pub fn phrase(&self, platform: &Platform, language: Language, phrase: Phrase) -> Content {
        let locale = self.services().locale_on(platform).unwrap_or(Locale::neutral());
        let locale = locale.speaking(language);
        let text = match phrase {
            Phrase::AtTheKeyboard { people } => say!(locale, "at-the-keyboard", people),
            Phrase::PlayerName { number, people } => say!(locale, "player-name", number, people),
            Phrase::HandOver(name) => say!(locale, "hand-over-keyboard", name = Text::quoted(name)),
            Phrase::RecordSaved(Some(it)) => say!(locale, "record-saved", file = Text::plain(it)),
            Phrase::RecordSaved(None) => say!(locale, "record-not-saved"),
            Phrase::Label(label) => labels::words(label, locale),
            Phrase::Greeting => return crate::room::greeting(locale),
            Phrase::DirectGreeting => say!(locale, "greeting-direct"),
            Phrase::Unreadable(name) => {
                say!(locale, "unreadable", name = Text::quoted(clean_name(&name)))
            }
            Phrase::UnverifiedDevice => say!(locale, "unverified-device"),
            Phrase::FileRefused => say!(locale, "file-refused"),
            Phrase::NotInServer(link) => {
                say!(locale, "not-in-server", link = Text::from(Span::Link(link)))
            }
            Phrase::Busy => say!(locale, "refused-busy"),
            Phrase::HandFollows => say!(locale, "hand-follows"),
            Phrase::OpenedIn(it) => say!(locale, "opened-in", place = Text::from(Span::Place(it))),
        };
        text.into()
    }

    /// Returns once the jobs and every table have done all that is due by now, with the next time at which
    /// anything is. Whoever moves a manual clock calls this between steps.
    pub async fn settle(&self) -> Option<Time> {
        let mut due = vec![self.state.tables.settle_sleepers().await];
        jobs::run_due(&self.state).await;
        if let Err(error) = self.state.talk.process_receipts().await {
            tracing::warn!(%error, "talk that was sent is still stored");
        }
        for table in self.state.tables.awake() {
            due.push(table.settle().await);
        }
        // A match that has just ended may have added a job. While one runs, the next is not known.
        let _no_job_runs = self.services().jobs.stopped.lock().await;
        due.extend([self.services().jobs.next(), self.outbox().next_retry()]);
        due.into_iter().flatten().min()
    }

    /// All metrics, in the OpenMetrics text format. If the store does not answer, the tables keep their
    /// last counts.
    pub async fn metrics(&self) -> String {
        let counting = tokio::time::timeout(COUNT_TIMEOUT, self.services().store.table_counts());
        let tables = counting.await.ok().and_then(Result::ok).unwrap_or_default();
        let platforms = self.services().platforms.iter().map(|it| &it.platform);
        let backlogs: Vec<_> = platforms.map(|it| (it, self.outbox().backlog(it))).collect();
        METRICS.read(&tables, self.state.tables.awake_count(), &backlogs)
    }

    /// Begins a shutdown: has the adapters stop their input, gives the running requests `timeout`
    /// to finish, and stops the tables. The outbox can still be emptied, until [`Host::stop`].
    pub async fn close(&self, timeout: Duration) {
        let Shutdown { begun, refusing, tables_stopped, work } = &self.shutdown;
        let deadline = tokio::time::Instant::now() + timeout;
        begun.cancel();
        work.close();
        tokio::time::timeout_at(deadline, work.wait()).await.ok();
        refusing.cancel();
        // A request may have come in just now.
        tokio::time::timeout_at(deadline, work.wait()).await.ok();
        self.stop_tables().await;
        tables_stopped.cancel();
    }

    /// Returns when adapters are to take no more input.
    pub async fn closing(&self) {
        self.shutdown.begun.cancelled().await;
    }

    pub fn is_closing(&self) -> bool {
        self.shutdown.begun.is_cancelled()
    }

    /// An adapter holds this while it may still have input to hand in. A shutdown waits for it.
    pub fn work(&self) -> WorkGuard {
        self.shutdown.work.token()
    }

    /// Returns once the tables have stopped, nothing is left to send on `platform`, and its adapter
    /// `is_idle`.
    pub async fn flushed(&self, platform: &Platform, is_idle: impl Fn() -> bool) {
        self.shutdown.tables_stopped.cancelled().await;
        // Checked twice, since a send may begin or end while the backlog is counted.
        let is_quiet = || is_idle() && !self.outbox().is_sending(platform);
        while !(is_quiet() && self.outbox().backlog(platform) == 0 && is_quiet()) {
            tokio::time::sleep(FLUSH_POLL).await;
        }
    }

    /// Lets each table answer what is waiting, ends its task, and saves the outbox.
    pub async fn stop(&self) {
        self.stop_tables().await;
        if let Err(error) = background::save(&self.state).await {
            tracing::warn!(%error, "the outbox was not saved, so some messages will be sent again");
        }
        self.background.iter().for_each(AbortHandle::abort);
    }

    async fn stop_tables(&self) {
        self.state.tables.heartbeat().await;
        // A job may open a table.
        *self.state.services.jobs.stopped.lock().await = true;
        self.state.tables.stop().await;
    }

    fn services(&self) -> &Services {
        &self.state.services
    }
}
