//! Takes a request to the room or the table that it is for, and words the answer.

mod admission;
mod attempt;
mod call;
mod create;
mod expiry;
mod find;
mod identity;
mod join;
mod race;
mod sitter;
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
use crate::store::{PlayerId, Readers, StoreError};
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
        let server = identity::server_of(&incoming);
        let mut words =
            words.speaking(incoming.language.unwrap_or_default()).in_server(server.as_deref());
        let rate = around.settings.commands_per_second;
        let served = match self.throttle.enter(&incoming.account, rate, around.clock.now()).await {
            Some(_turn) => self.serve_once(&incoming, &mut words).await,
            None => Err(Refusal::TooFast),
        };
        match served {
            Ok(answer) => answer,
            Err(Refusal::Repeat) => Answer::Repeat,
            Err(Refusal::TooFast) if matches!(incoming.request, Request::Chat(_)) => Answer::Silent,
            Err(
                refusal @ (Refusal::SeatedElsewhere
                | Refusal::SeatedSolo { .. }
                | Refusal::OtherTableHere
                | Refusal::TooManyUnfinished),
            ) => {
                // These are about the table that they have, whichever game they asked for.
                let game = self.own_game(&incoming).await.ok().flatten().unwrap_or(words.game());
                Answer::Note(screen::refusal(&refusal, None, &around.settings, words.about(game)))
            }
            Err(refusal) => Answer::Note(screen::refusal(&refusal, None, &around.settings, words)),
        }
    }

    /// `words` become the asker's own, and about their game, as soon as those are known.
    async fn serve_once(
        &self,
        incoming: &Incoming,
        words: &mut Words<'_>,
    ) -> Result<Answer, Refusal> {
        let Surroundings { store, clock, connections, .. } = &*self.hall.around;
        let (platform, event) = (&incoming.place.platform, &incoming.event);
        // While the store is down, moves are refused before any table hears of them.
        if store.has_seen(platform, event).await.inspect_err(|_| connections.gap(platform))? {
            return Err(Refusal::Repeat);
        }
        let visitor = self.look_up(incoming).await?;
        *words = words.read_by(&visitor.preferences);
        let served = self.serve(incoming, visitor, words).await;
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
        words: &mut Words<'_>,
    ) -> Result<Answer, Refusal> {
        let around = &*self.hall.around;
        let command = self.understand(incoming).await?;
        if !self.serves(incoming, &visitor, command.verb).await? {
            return Ok(admission::not_served(&command, incoming, *words));
        }
        *words = words.about(self.game_at_hand(incoming, &command).await?.unwrap_or_default());
        let words = *words;
        // These leave no trace of someone who has never played.
        let content = match command.verb {
            Verb::Greet => room::greeting(words),
            Verb::Help => room::help(&command.word, words),
            Verb::Rules => room::rules(words),
            Verb::Privacy => room::privacy(&around.settings, words),
            Verb::Highscores => {
                let private = visitor.server.is_none() || words.can(|it| it.panels);
                let player = visitor.known.map(|it| it.id).filter(|_| private);
                let readers = Readers { server: words.server(), player };
                return room::highscores(around, readers, &command.word, words).await;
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

    fn draw<T>(&self, draw: impl FnOnce(&mut ChaCha20Rng) -> T) -> T {
        draw(&mut crate::lock(&self.chance))
    }

    pub(crate) fn new_id(&self) -> i64 {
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
