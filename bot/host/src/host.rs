//! What the binary and the adapters hold.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bettler_engine::Time;
use tokio::task::AbortHandle;

use crate::clock::{Clock, PULSE};
use crate::closing::{Closing, Phase, WorkGuard};
use crate::connections::Connections;
use crate::hall::Hall;
use crate::metrics::METRICS;
use crate::minds::{self, Minds};
use crate::outbox::Outbox;
use crate::port::{
    Abilities, Account, Answer, Content, Incoming, Language, Lookup, MenuEntry, Phrase, Place,
    Platform, Request, Span, Text,
};
use crate::prose::{Words, say};
use crate::router::Router;
use crate::settings::HostSettings;
use crate::store::{Store, StoreError};
use crate::table::{Stage, Surroundings};

const TIDY_EVERY: Duration = Duration::from_secs(10 * 60);
const FLUSH_POLL: Duration = Duration::from_millis(20);
const SAVE_RETRY: Duration = Duration::from_secs(2);

/// The card room. Clones share it.
#[derive(Clone)]
pub struct Host {
    pub(crate) router: Arc<Router>,
    chores: [AbortHandle; 3],
    closing: Arc<Closing>,
}

impl Host {
    /// Starts the room, and goes on with every stored table.
    pub async fn start(
        store: Store,
        settings: HostSettings,
        platforms: Vec<Abilities>,
        clock: Clock,
    ) -> Result<Host, StoreError> {
        let connections = Arc::new(Connections::new(&platforms, clock.clone()));
        let outbox = Outbox::new(store.clone(), clock.clone(), connections.clone());
        let minds = Arc::new(Minds::new(crate::cores(), settings.effort));
        let around = Surroundings { store, outbox, clock, settings, platforms, minds, connections };
        minds::recall(&around).await?;
        let router = Arc::new(Router::open(Hall::open(around).await?).await?);
        router.tidy().await?;
        let chores = [
            tokio::spawn(keep_saving(router.clone())),
            tokio::spawn(keep_tidy(router.clone())),
            tokio::spawn(keep_pulse(router.hall.around.clock.clone())),
        ];
        let chores = chores.map(|chore| chore.abort_handle());
        Ok(Host { router, chores, closing: Arc::default() })
    }

    /// Carries out one request. It may wait long for the database, and must not be cancelled: a
    /// table could be created and never started.
    pub async fn handle(&self, incoming: Incoming) -> Answer {
        let (_work, began) = (self.work(), Instant::now());
        let platform = incoming.place.platform.clone();
        let answer = match (self.closing.phase() < Phase::Shut, &incoming.request) {
            (true, _) => self.router.handle(incoming).await,
            (false, Request::Chat(_)) => Answer::Silent,
            (false, _) => {
                let language = incoming.language.unwrap_or_default();
                Answer::Note(self.phrase(&platform, language, Phrase::Busy))
            }
        };
        METRICS.answered(&platform, &answer, began.elapsed());
        answer
    }

    pub fn outbox(&self) -> &Outbox {
        &self.around().outbox
    }

    /// Lets the host ask `platform` its questions. A later call replaces the `lookup`.
    pub fn serve(&self, platform: &Platform, lookup: Arc<dyn Lookup>) {
        self.around().connections.serve(platform, lookup);
    }

    /// Whether what people do on `platform` arrives. While it does not, their clocks stand still.
    /// An adapter that has to sign in says `false` first.
    pub fn set_connected(&self, platform: &Platform, connected: bool) {
        METRICS.set_connected(platform, connected);
        self.around().connections.set_connected(platform, connected);
    }

    /// `place` takes messages again, after it was locked or the bot was removed from it.
    pub async fn place_restored(&self, place: &Place) {
        if let Err(error) = self.router.hall.restore(place).await {
            tracing::warn!(%error, "a place gets its table back only with its next command");
        }
    }

    /// The DM that was [noted](Host::note_direct) for `account`.
    pub async fn direct_of(&self, account: &Account) -> Option<Place> {
        self.around().store.direct_of(account).await.ok()?
    }

    /// Keeps a player's DM across restarts, or with `None` forgets one that is gone.
    pub async fn note_direct(&self, account: &Account, direct: Option<&Place>) {
        if let Err(error) = self.around().store.note_direct(account, direct).await {
            tracing::warn!(%error, "a DM's id could not be stored");
        }
    }

    /// Every command, for a platform that registers them.
    pub fn menu(&self) -> Vec<MenuEntry> {
        crate::command::menu(&self.around().settings)
    }

    /// The language that an account has chosen, or else that of its `app` or of its last request.
    pub async fn language_of(&self, account: &Account, app: Option<Language>) -> Language {
        // Words in another language are better than none.
        let known = self.around().store.find_player(account).await.unwrap_or_default();
        let mut preferences = known.map(|it| it.preferences).unwrap_or_default();
        preferences.heard = app.unwrap_or(preferences.heard);
        preferences.language()
    }

    pub fn phrase(&self, platform: &Platform, language: Language, phrase: Phrase) -> Content {
        let words = Words::on(&self.around().platforms, platform).unwrap_or(Words::neutral());
        let words = words.speaking(language);
        match phrase {
            Phrase::AtTheKeyboard { people } => say!(words, "at-the-keyboard", people = people),
            Phrase::PlayerName { number, people } => {
                say!(words, "player-name", number = number, people = people)
            }
            Phrase::HandOver(name) => say!(words, "hand-over-keyboard", name = Text::quoted(name)),
            Phrase::RecordSaved(Some(file)) => {
                say!(words, "record-saved", file = Text::plain(file))
            }
            Phrase::RecordSaved(None) => say!(words, "record-not-saved"),
            Phrase::Greeting => return crate::room::greeting(words),
            Phrase::DirectGreeting => say!(words, "greeting-direct"),
            Phrase::Unreadable(name) => {
                say!(words, "unreadable", name = Text::quoted(crate::names::clean_name(&name)))
            }
            Phrase::UnverifiedDevice => say!(words, "unverified-device"),
            Phrase::FileRefused => say!(words, "file-refused"),
            Phrase::NotInServer(link) => {
                say!(words, "not-in-server", link = Text::from(Span::Link(link)))
            }
            Phrase::Busy => say!(words, "refused-busy"),
            Phrase::HandFollows => say!(words, "hand-follows"),
            Phrase::OpenedIn(place) => {
                say!(words, "opened-in", place = Text::from(Span::Place(place)))
            }
        }
        .into()
    }

    /// Returns once every table has done all that is due by now, with the next time at which
    /// anything is. Whoever moves a manual clock calls this between steps.
    pub async fn settle(&self) -> Option<Time> {
        let mut due = Vec::new();
        if let Err(error) = self.router.post.collect().await {
            tracing::warn!(%error, "talk that was sent is still stored");
        }
        for table in self.router.hall.tables() {
            due.push(table.settle().await);
        }
        due.push(self.outbox().next_retry());
        due.into_iter().flatten().min()
    }

    /// All meters, in the OpenMetrics text format.
    pub fn metrics(&self) -> String {
        let mut tables = [("open", 0), ("ongoing", 0), ("finished", 0)];
        for table in self.router.hall.tables() {
            match table.stand().table.stage {
                Stage::Open => tables[0].1 += 1,
                Stage::Ongoing(_) => tables[1].1 += 1,
                Stage::Finished(_) => tables[2].1 += 1,
                Stage::Closed(_) => {}
            }
        }
        let platforms = self.around().platforms.iter().map(|it| &it.platform);
        METRICS
            .read(&tables, &platforms.map(|it| (it, self.outbox().backlog(it))).collect::<Vec<_>>())
    }

    /// Begins a shutdown: has the adapters stop their input, gives the requests in hand `patience`
    /// to finish, and stops the tables. The outbox can still be emptied, until [`Host::stop`].
    pub async fn close(&self, patience: Duration) {
        self.closing.enter(Phase::Closing);
        let deadline = tokio::time::Instant::now() + patience;
        tokio::time::timeout_at(deadline, self.closing.idle()).await.ok();
        self.closing.enter(Phase::Shut);
        // A request may have come in just now.
        tokio::time::timeout_at(deadline, self.closing.idle()).await.ok();
        self.stop_tables().await;
        self.closing.enter(Phase::Still);
    }

    /// Returns when adapters are to take no more input.
    pub async fn closing(&self) {
        self.closing.reach(Phase::Closing).await;
    }

    pub fn is_closing(&self) -> bool {
        self.closing.phase() >= Phase::Closing
    }

    /// For an adapter that may still have input to hand in.
    pub fn work(&self) -> WorkGuard {
        self.closing.work()
    }

    /// Returns once the tables have stopped, nothing is left to send on `platform`, and its adapter
    /// `is_idle`.
    pub async fn flushed(&self, platform: &Platform, is_idle: impl Fn() -> bool) {
        self.closing.reach(Phase::Still).await;
        // A send that ends may leave the next one waiting, and one that waits may begin.
        let is_quiet = || is_idle() && !self.outbox().is_sending(platform);
        while !(is_quiet() && self.outbox().backlog(platform) == 0 && is_quiet()) {
            tokio::time::sleep(FLUSH_POLL).await;
        }
    }

    /// Lets each table answer what is waiting, ends its task, and saves the outbox.
    pub async fn stop(&self) {
        self.stop_tables().await;
        if let Err(error) = save(&self.router).await {
            tracing::warn!(%error, "the outbox was not saved, so some messages will be sent again");
        }
        self.chores.iter().for_each(AbortHandle::abort);
    }

    async fn stop_tables(&self) {
        futures::future::join_all(self.router.hall.tables().iter().map(|table| table.stop())).await;
    }

    fn around(&self) -> &Surroundings {
        &self.router.hall.around
    }
}

async fn save(router: &Router) -> Result<(), StoreError> {
    router.hall.around.outbox.save().await?;
    router.post.collect().await
}

async fn keep_saving(router: Arc<Router>) {
    loop {
        router.hall.around.outbox.unsaved().await;
        if let Err(error) = save(&router).await {
            tracing::error!(%error, "the outbox could not be saved");
            tokio::time::sleep(SAVE_RETRY).await;
        }
    }
}

async fn keep_tidy(router: Arc<Router>) {
    loop {
        tokio::time::sleep(TIDY_EVERY).await;
        if let Err(error) = router.tidy().await {
            tracing::warn!(%error, "what has expired could not be removed");
        }
        if let Err(error) = minds::learn(&router.hall).await {
            tracing::warn!(%error, "the computers could not learn");
        }
    }
}

/// Lets the clock tell a frozen process from an idle one.
async fn keep_pulse(clock: Clock) {
    loop {
        tokio::time::sleep(PULSE).await;
        clock.now();
    }
}
