//! Takes a request to the room or the table that it is for, and words the answer.

mod admission;
mod attempt;
mod call;
mod create;
mod find;
mod identity;
mod join;
mod race;
mod visit;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bettler_engine::{Seed, Time};
use dashmap::DashMap;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;

pub(crate) use call::Call;
use identity::Visitor;

use crate::allowance::Allowances;
use crate::command::{Command, Verb, at_most};
use crate::hall::Hall;
use crate::names::CODE_LETTERS;
use crate::port::{Answer, Incoming, Request};
use crate::post::Post;
use crate::prose::Words;
use crate::room::{self, Links};
use crate::screen;
use crate::settings::MAX_SPOKEN_CHARS;
use crate::store::{PlayerId, StoreError};
use crate::table::{Refusal, Surroundings};
use crate::throttle::Throttle;

/// No platform delivers an event again after this long, and nobody answers a whisper.
const EVENTS_KEEP: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// The most by which the host's clock and a platform's are taken to differ.
const CLOCKS_DIFFER_BY: Duration = Duration::from_secs(60 * 60);

pub(crate) struct Router {
    pub(crate) hall: Arc<Hall>,
    pub(crate) post: Post,
    pub(crate) allowances: Allowances,
    pub(crate) links: Links,
    throttle: Throttle,
    /// The visits that were stored lately, and so need not be again.
    visits: DashMap<(String, PlayerId), Time>,
    chance: Mutex<ChaCha20Rng>,
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Refusal {
        tracing::error!(%error, "a request failed");
        Refusal::Fault
    }
}

impl Router {
    pub(crate) async fn open(hall: Arc<Hall>) -> Result<Router, StoreError> {
        let seed = hall.around.settings.seed;
        Ok(Router {
            post: Post::open(hall.around.clone()).await?,
            hall,
            allowances: Allowances::default(),
            links: Links::default(),
            throttle: Throttle::default(),
            visits: DashMap::new(),
            chance: Mutex::new(
                seed.map_or_else(ChaCha20Rng::from_os_rng, ChaCha20Rng::seed_from_u64),
            ),
        })
    }

    pub(crate) async fn handle(&self, incoming: Incoming) -> Answer {
        let around = &self.hall.around;
        if let Request::Chat(line) = &incoming.request
            && !self.is_raced_move(&incoming, line).await.unwrap_or_default()
        {
            return Answer::Silent;
        }
        let words =
            Words::on(&around.platforms, &incoming.place.platform).unwrap_or(Words::neutral());
        let mut words = words.speaking(incoming.language.unwrap_or_default());
        let rate = around.settings.commands_per_second;
        let served = match self.throttle.enter(&incoming.account, rate, around.clock.now()).await {
            Some(_turn) => self.serve_once(&incoming, &mut words).await,
            None => Err(Refusal::TooFast),
        };
        match served {
            Ok(answer) => answer,
            Err(Refusal::Repeat) => Answer::Repeat,
            Err(Refusal::TooFast) if matches!(incoming.request, Request::Chat(_)) => Answer::Silent,
            Err(refusal) => Answer::Note(screen::refusal(&refusal, None, &around.settings, words)),
        }
    }

    /// `words` become the asker's own as soon as those are known.
    async fn serve_once(
        &self,
        incoming: &Incoming,
        words: &mut Words<'_>,
    ) -> Result<Answer, Refusal> {
        let Surroundings { store, clock, .. } = &*self.hall.around;
        let (platform, event) = (&incoming.place.platform, &incoming.event);
        if store.has_seen(platform, event).await? {
            return Err(Refusal::Repeat);
        }
        let visitor = self.look_up(incoming).await?;
        *words = words.read_by(&visitor.preferences);
        let served = self.serve(incoming, visitor, *words).await;
        // A line that was refused and comes again after a restart might be taken for another turn.
        let typed = matches!(incoming.request, Request::Text(_));
        if typed
            && !matches!(served, Ok(Answer::Thread { .. }) | Err(Refusal::Fault))
            && let Err(error) = store.note_event(platform, event, clock.now()).await
        {
            tracing::warn!(%error, "an event could not be noted");
        }
        served
    }

    async fn serve(
        &self,
        incoming: &Incoming,
        visitor: Visitor,
        words: Words<'_>,
    ) -> Result<Answer, Refusal> {
        let around = &*self.hall.around;
        let command = self.understand(incoming).await?;
        if !self.serves(incoming, &visitor, command.verb).await? {
            return Ok(admission::not_served(&command, incoming, words));
        }
        let game = match (command.game, command.verb) {
            (None, Verb::Help | Verb::Rules | Verb::Highscores | Verb::Tutorial) => {
                self.game_in_view(incoming).await?
            }
            (game, _) => game,
        };
        let words = words.about(game.unwrap_or_default());
        // These leave no trace of someone who has never played.
        let content = match command.verb {
            Verb::Greet => room::greeting(words),
            Verb::Help => room::help(&command.word, words),
            Verb::Rules => room::rules(words),
            Verb::Privacy => room::privacy(&around.settings, words),
            Verb::Highscores => {
                return room::highscores(around, visitor.server.as_deref(), &command.word, words)
                    .await;
            }
            _ => {
                return self
                    .call(incoming, visitor, command.verb, words)
                    .await?
                    .carry_out(&command)
                    .await;
            }
        };
        Ok(Answer::Note(content))
    }

    /// Whatever answers talk is talk, even if it reads like a move.
    async fn understand(&self, incoming: &Incoming) -> Result<Command, Refusal> {
        if incoming.replying_to.is_some() {
            // A whisper may be answered before its delivery is stored.
            self.post.collect().await?;
        }
        if let (Request::Text(text), Some(replied)) = (&incoming.request, &incoming.replying_to)
            && let Some(writer) = self.hall.around.store.writer_of(&replied.message).await?
        {
            let text = at_most(text, MAX_SPOKEN_CHARS)?.to_owned();
            return Ok(Command { text, ..Command::new(Verb::Reply, format!("#{}", writer.tag())) });
        }
        // Who wrote what is forgotten after a while, so an old message may have been a whisper.
        let old = |sent_at: Time| incoming.at.since(sent_at) >= EVENTS_KEEP - CLOCKS_DIFFER_BY;
        if incoming.replying_to.as_ref().is_some_and(|it| it.sent_at.is_none_or(old)) {
            return Err(Refusal::OldReply);
        }
        Command::read(&incoming.request)
    }

    /// Drops what has expired, in memory and in the store.
    pub(crate) async fn tidy(&self) -> Result<(), StoreError> {
        let Surroundings { store, clock, settings, .. } = &*self.hall.around;
        let now = clock.now();
        let ago = |span: Duration| Time(now.0 - span.as_millis() as i64);
        self.throttle.forget_idle(now);
        self.allowances.forget_idle(now);
        self.links.forget_old(now);
        self.visits.clear();
        store.forget_events_before(ago(EVENTS_KEEP)).await?;
        store.forget_whispers_before(ago(EVENTS_KEEP)).await?;
        store.expire_tables_before(ago(settings.logs_keep)).await
    }

    fn draw<T>(&self, draw: impl FnOnce(&mut ChaCha20Rng) -> T) -> T {
        draw(&mut crate::lock(&self.chance))
    }

    fn new_id(&self) -> i64 {
        self.draw(|chance| chance.random_range(1..=i64::MAX))
    }

    fn new_seed(&self) -> Seed {
        Seed(self.draw(|chance| chance.random()))
    }

    pub(crate) fn new_code(&self, length: usize) -> String {
        let letter = |_| self.draw(|chance| CODE_LETTERS.choose(chance).copied().map(char::from));
        (0..length).filter_map(letter).collect()
    }
}
