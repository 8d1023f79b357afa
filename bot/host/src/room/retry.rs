//! `retry`: the actor plays a deal of a finished match on from one of their decisions, against
//! computers and for no score. How far they are is kept in their preferences.

use std::time::Duration;

use bettler_core::command::{Button, CommandRefusal, Verb};
use bettler_core::games::{AnyMatch, Draft, Intent, MoveButton, MoveRefusal, Voice, move_words};
use bettler_core::message::{Picture, Unpainted};
use bettler_core::player::Retry;
use bettler_core::port::{Action, Answer, Content, Emphasis, Request, Text};
use bettler_core::prose::{Locale, SeatNames, say};
use bettler_core::screen;
use bettler_engine::search::Effort;
use bettler_engine::{Level, Misread, Seat, Time};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::history::{find_match, match_id, names_at, own_moves, profiles};
use super::replay::Steps;
use crate::live::TableHandle;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::store::Played;

const MOVES_SHOWN: usize = 8;
/// Later, a typed move is more likely meant for a slow table.
const TYPING_LAPSES_AFTER: Duration = Duration::from_secs(15 * 60);
/// The others answer at once, so they must think fast.
const OTHERS: Level = Level::Hard;

/// The deal as far as it has been played again.
struct Attempt<'a> {
    cx: &'a Context<'a>,
    locale: Locale<'a>,
    played: Played,
    retry: Retry,
    game: AnyMatch,
    seat: Seat,
    names: SeatNames,
}

/// `typed` is the match and the step. A move's button adds how many moves it comes after, and itself.
pub(crate) async fn retry(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let mut words = typed.splitn(4, ' ');
    let played = find_match(cx, words.next().unwrap_or_default()).await?;
    if !played.game.mode().has_advice {
        return Err(Refusal::NoReviewOfRace);
    }
    let mut number =
        || words.next().and_then(|it| it.trim_matches(['#', '.']).parse::<usize>().ok());
    let (step, after) = (number().ok_or(Refusal::NoDecisionThere)?, number());
    let begun = Retry {
        table: played.table,
        match_number: played.ending.match_number,
        step,
        moves: Vec::new(),
        shown_at: cx.now(),
    };
    let Some((after, intent)) = after.zip(words.next().and_then(Intent::read)) else {
        if !cx.locale.can(|it| it.buttons) && is_playing(cx).await? {
            return Err(Refusal::RetryAtTable);
        }
        return Attempt::new(cx, played, begun)
            .await?
            .show(&Draft::default(), Text::default())
            .await;
    };
    let is_this = |it: &Retry| {
        (it.table, it.match_number, it.step) == (begun.table, begun.match_number, step)
    };
    let attempt = Attempt::new(
        cx,
        played,
        cx.profile.preferences.retry.clone().filter(is_this).unwrap_or(begun),
    )
    .await?;
    // A button for an earlier position plays nothing.
    match attempt.retry.moves.len() == after {
        true => attempt.answer(intent).await,
        false => attempt.show(&Draft::default(), Text::default()).await,
    }
}

/// A typed move that is for no table. `None` unless the actor is trying a deal again.
pub(crate) async fn typed_in_retry(cx: &Context<'_>, typed: &str) -> Result<Option<Answer>> {
    // A terminal has no other place for it.
    let is_held_here = cx.is_private() || !cx.locale.can(|it| it.other_places);
    let Some(retry) = cx
        .profile
        .preferences
        .retry
        .clone()
        .filter(|it| is_held_here && cx.now().since(it.shown_at) < TYPING_LAPSES_AFTER)
    else {
        return Ok(None);
    };
    let played = cx.store.own_match(cx.profile.id, retry.table, retry.match_number).await?;
    let (Some(played), false) = (played, is_playing(cx).await?) else { return Ok(None) };
    let attempt = Attempt::new(cx, played, retry).await?;
    match attempt.game.interpret(attempt.seat, &Draft::default(), typed) {
        Ok(intent) => attempt.answer(intent).await.map(Some),
        Err(Misread::NoMove) => Ok(None),
        Err(misread) => Ok(Some(attempt.refuse(&MoveRefusal::Misread(misread)))),
    }
}

/// Whether what the actor types is for a table. Where moves can only be typed, slow tables wait.
async fn is_playing(cx: &Context<'_>) -> Result<bool> {
    let is_played = |it: &TableHandle| {
        let table = &it.current().table;
        table.ongoing().is_some() && (cx.locale.can(|it| it.buttons) || !table.is_slow())
    };
    Ok(cx.seated_tables().await?.iter().any(is_played))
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
    async fn new(cx: &'a Context<'a>, played: Played, retry: Retry) -> Result<Attempt<'a>> {
        let (locale, record) = (cx.locale.about(played.game), &played.ending.record);
        let steps = Steps::of(record).ok_or(Refusal::NoReplay)?;
        let own = own_moves(cx, &played)
            .await?
            .into_iter()
            .find(|&index| steps.before(index) == retry.step);
        let seat =
            own.and_then(|index| record.moves.get(index)).ok_or(Refusal::NoDecisionThere)?.seat;
        let mut game =
            played.game.replay(&steps.cut(record, retry.step)).ok_or(Refusal::NoReplay)?;
        let names =
            names_at(&profiles(cx, &played).await?, &played, &game, locale).without_scores();
        for (seat, chosen) in &retry.moves {
            game.act(*seat, chosen, None, Time(0)).map_err(|_| Refusal::NoReplay)?;
        }
        Ok(Attempt { cx, locale, played, retry, game, seat, names })
    }

    /// Each step of a decision is made at once, and gets the coach's word.
    async fn answer(mut self, intent: Intent) -> Result<Answer> {
        let chosen = match &intent {
            Intent::Moves(moves) => moves.last(),
            Intent::Draft(draft) if draft.steps().is_empty() => {
                return self.show(draft, Text::default()).await;
            }
            Intent::Draft(draft) => draft.last_step(),
        };
        let (seat, chosen) = (self.seat, chosen.ok_or(CommandRefusal::UnknownButton)?);
        let (before, mut game) = (self.game.clone(), self.game.clone());
        let made = match game.act(seat, chosen, None, Time(0)) {
            Ok((_, made)) => made,
            Err(refusal) => return Ok(self.refuse(&refusal)),
        };
        let (coach, computers) =
            (before.coach(seat, None, Some(made.clone())), &self.cx.services.computers);
        let work = move |effort: &Effort| {
            let coaching = coach(effort, &mut ChaCha8Rng::seed_from_u64(0))?;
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

    fn refuse(&self, refusal: &MoveRefusal) -> Answer {
        let why = match refusal {
            MoveRefusal::Rule(rule) => rule.explain(&self.names, self.locale),
            other => screen::move_refusal(other, None, self.locale),
        };
        let how = self.game.offer(self.seat, &Draft::default(), self.locale).typing(self.locale);
        Answer::Private(Text::lines([why, how]).into())
    }

    async fn show(&self, draft: &Draft, note: Text) -> Result<Answer> {
        let (cx, goes_on) = (self.cx, !self.game.choices(self.seat).is_empty());
        let mut profile = cx.profile.clone();
        (profile.preferences.retry, profile.preferences.lesson) =
            (goes_on.then(|| Retry { shown_at: cx.now(), ..self.retry.clone() }), None);
        cx.store.save_player(&profile).await?;
        let body = if goes_on {
            self.position(draft, note)
        } else {
            self.result(note).ok_or(Refusal::NoReplay)?
        };
        let content = cx.services.outbox.draw(&body).await;
        let is_pressed = matches!(cx.incoming.request, Request::Press(_)) && cx.is_private();
        Ok(if is_pressed { Answer::Menu(content) } else { Answer::Private(content) })
    }

    fn button(&self, rest: &str) -> Button {
        Button::of_room(
            Verb::Retry,
            format!("{} {}{rest}", match_id(&self.played), self.retry.step),
        )
    }

    fn position(&self, draft: &Draft, note: Text) -> Unpainted {
        let locale = self.locale;
        let mut shown = self.game.show_decision(self.seat, draft, &self.names, locale);
        let offer = self.game.offer(self.seat, draft, locale);
        let action = |emphasis| {
            move |MoveButton { label, notation, enabled, cards, .. }| {
                let button = self.button(&format!(" {} {notation}", self.retry.moves.len()));
                Action { enabled, cards, ..button.labelled(Text::plain(label), emphasis) }
            }
        };
        let typing = (!locale.can(|it| it.buttons))
            .then(|| self.game.offer(self.seat, draft, locale).typing(locale));
        let head = Text::paragraphs([note, say!(locale, "retry", standing = shown.heading)]);
        let moves = shown.moves.split_off(shown.moves.len().saturating_sub(MOVES_SHOWN));
        let foot = Text::lines([shown.private, shown.status, typing.unwrap_or_default()]);
        let alt = Text::join(shown.on_table.into_iter().chain([foot.clone()]), "; ");
        let content = Content { head, moves, foot, ..Content::default() }
            .with_actions(offer.moves.into_iter().map(action(Emphasis::Main)).collect())
            .with_actions(offer.fixed.into_iter().map(action(Emphasis::Quiet)).collect());
        Unpainted {
            content,
            picture: Picture::new(shown.scene, &alt, locale),
            instead: shown.facts,
        }
    }

    fn result(&self, note: Text) -> Option<Unpainted> {
        let (locale, played) = (self.locale, &self.played);
        let result = played.game.result(&self.game.public_view(), &self.names, locale)?;
        let (again, real) = (
            self.game.scorecard().deals,
            played.game.replay(&played.ending.record)?.scorecard().deals,
        );
        let points = |deals: &[Vec<Option<i32>>]| {
            *deals.get(again.len().checked_sub(1)?)?.get(self.seat.index())?
        };
        let compared = points(&again).zip(points(&real)).map(|(now, then)| {
            let [now, then] = [now, then].map(|it| Text::plain(it.to_string().replace('-', "−")));
            say!(locale, "retry-result", now, then)
        });
        let how = (!locale.can(|it| it.buttons)).then(|| say!(locale, "retry-over"));
        let text =
            Text::paragraphs([note, result.text, Text::lines(compared.into_iter().chain(how))]);
        let review = Button::of_room(Verb::Review, format!("{} 0", match_id(played)));
        let buttons = vec![
            self.button("").labelled(say!(locale, "button-retry"), Emphasis::Go),
            review.labelled(say!(locale, "button-review"), Emphasis::Quiet),
        ];
        Some(Content::from(text).with_actions(buttons).into())
    }
}
