//! The deal that is played again, and the moves in it.

use bettler_core::command::CommandRefusal;
use bettler_core::games::{AnyMatch, Coaching, Draft, Intent, Voice, move_words};
use bettler_core::player::Retry;
use bettler_core::port::{Answer, Text};
use bettler_core::prose::{Locale, SeatNames, say};
use bettler_core::settings::LimitedAction;
use bettler_engine::search::Effort;
use bettler_engine::{Level, Seat, Time};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::room::history::{names_at, own_moves, profiles};
use crate::room::replay::Steps;
use crate::store::Played;

/// The others answer at once, so they must think fast.
const OTHERS: Level = Level::Hard;

/// The deal as far as it has been played again.
pub(super) struct Attempt<'a> {
    pub(super) cx: &'a Context<'a>,
    pub(super) locale: Locale<'a>,
    pub(super) played: Played,
    pub(super) retry: Retry,
    /// The index in the record of the move that is made anew.
    pub(super) index: usize,
    pub(super) game: AnyMatch,
    pub(super) seat: Seat,
    pub(super) names: SeatNames,
}

/// The seat on turn, or the first that a window asks.
fn asked(game: &AnyMatch) -> Option<Seat> {
    match game.window() {
        Some((_, seats)) => seats.first().copied(),
        None => Seat::all(game.seats()).find(|&seat| !game.choices(seat).is_empty()),
    }
}

/// Makes every move until `own` has a choice or the deal is over, and returns them.
fn play_others(game: &mut AnyMatch, own: Seat, effort: &Effort) -> Option<Vec<(Seat, String)>> {
    let (mut moves, mut rng) = (Vec::new(), ChaCha8Rng::seed_from_u64(0));
    while let Some(seat) = asked(game).filter(|&seat| seat != own || game.choices(seat).len() == 1)
    {
        let chosen = game.adviser(seat, None, OTHERS)(effort, &mut rng)?.notation;
        game.act(seat, &chosen, None, Time(0)).ok()?;
        moves.push((seat, chosen));
    }
    Some(moves)
}

impl<'a> Attempt<'a> {
    pub(super) async fn new(
        cx: &'a Context<'a>,
        played: Played,
        retry: Retry,
    ) -> Result<Attempt<'a>> {
        let (locale, record) = (cx.locale.about(played.game), &played.ending.record);
        let steps = Steps::of(record).ok_or(Refusal::NoReplay)?;
        let own = own_moves(cx, &played)
            .await?
            .into_iter()
            .find(|&index| steps.before(index) == retry.step);
        let index = own.ok_or(Refusal::NoDecisionThere)?;
        let seat = record.moves.get(index).ok_or(Refusal::NoReplay)?.seat;
        let mut game =
            played.game.replay(&steps.cut(record, retry.step)).ok_or(Refusal::NoReplay)?;
        let names =
            names_at(&profiles(cx, &played).await?, &played, &game, locale).without_scores();
        for (seat, chosen) in &retry.moves {
            game.act(*seat, chosen, None, Time(0)).map_err(|_| Refusal::NoReplay)?;
        }
        Ok(Attempt { cx, locale, played, retry, index, game, seat, names })
    }

    /// Each step of a decision is made at once, and gets the coach's word.
    pub(super) async fn answer(mut self, intent: Intent) -> Result<Answer> {
        if let Intent::Draft(draft) = &intent
            && draft.steps().is_empty()
        {
            return self.show(draft, Text::default()).await;
        }
        let (seat, chosen) = (self.seat, move_of(&intent).ok_or(CommandRefusal::UnknownButton)?);
        let (before, mut game) = (self.game.clone(), self.game.clone());
        let made = match game.act(seat, chosen, None, Time(0)) {
            Ok((_, made)) => made,
            Err(refusal) => return Ok(self.refuse(&refusal)),
        };
        self.cx.allow(LimitedAction::Coaching)?;
        let reviewed = self.reviewed(&made).await?;
        let (coach, computers) =
            (before.coach(seat, None, Some(made.clone())), &self.cx.services.computers);
        let work = move |effort: &Effort| {
            let coaching = reviewed.or_else(|| coach(effort, &mut ChaCha8Rng::seed_from_u64(0)))?;
            let replies = play_others(&mut game, seat, &Effort::of(OTHERS))?;
            Some((coaching, replies, game))
        };
        let thought = computers.think(self.played.game, Level::Expert, work).await.flatten();
        let (coaching, replies, game) = thought.ok_or(Refusal::Fault)?;
        let (voice, choice) =
            (Voice { names: &self.names, locale: self.locale }, move_words(&made));
        let note = match &coaching.better {
            None => say!(self.locale, "retry-good", choice, why = voice.why(&coaching.subject)),
            Some(better) => {
                let (why, better) = (voice.why(better), move_words(&better.appraisal.choice));
                say!(self.locale, "retry-mistake", choice, better, why)
            }
        };
        self.retry.moves.extend([(seat, made)].into_iter().chain(replies));
        self.game = game;
        self.show(&Draft::default(), note).await
    }

    /// If this is the first move, and a review's page names it, what that page says. Another search
    /// might see a close case differently.
    async fn reviewed(&self, made: &str) -> Result<Option<Coaching>> {
        let Attempt { cx, played, index, .. } = self;
        let stored = cx.store.reviewed_mistake(cx.profile.id, played, *index).await?;
        Ok(stored.filter(|_| self.retry.moves.is_empty()).and_then(|mut coaching| {
            if coaching.subject.appraisal.choice != made {
                coaching.subject =
                    coaching.better.take().filter(|it| it.appraisal.choice == made)?;
            }
            Some(coaching)
        }))
    }

    pub(super) fn allows(&self, intent: &Intent) -> bool {
        move_of(intent)
            .is_some_and(|it| self.game.clone().act(self.seat, it, None, Time(0)).is_ok())
    }
}

fn move_of(intent: &Intent) -> Option<&String> {
    match intent {
        Intent::Moves(moves) => moves.last(),
        Intent::Draft(draft) => draft.last_step(),
    }
}
