//! `replay`: a finished match, step by step with all hands open.

use bettler_core::command::{Button, Verb};
use bettler_core::games::open_hands;
use bettler_core::message::{Picture, Unpainted};
use bettler_core::port::{Action, Answer, Content, Emphasis, Text};
use bettler_core::prose::say;
use bettler_core::screen;
use bettler_engine::record::Record;
use bettler_engine::{Tick, Viewer, record};

use super::history::{date, find_match, match_id, names_at, profiles};
use crate::refusal::{Refusal, Result};
use crate::request::Context;

const MOVES_SHOWN: usize = 4;

/// The points at which a replay can stand: before the first move of each deal, and after each move.
pub(super) struct Steps {
    /// The step at which each deal begins.
    deals: Vec<usize>,
    last: usize,
}

impl Steps {
    pub(super) fn of(record: &Record) -> Option<Steps> {
        let starts = record::replay(record).ok()?.deal_starts;
        let last = record.moves.len() + starts.len().checked_sub(1)?;
        let deals = starts.iter().enumerate().map(|(deal, start)| start + deal).collect();
        Some(Steps { deals, last })
    }

    /// The step at which the move with this index is about to be made.
    pub(super) fn before(&self, index: usize) -> usize {
        let later_deals = self.deals.iter().enumerate().skip(1);
        index + later_deals.filter(|(deal, start)| **start - deal <= index).count()
    }

    /// The record up to `step`. In a race that includes the wait which settles the last move.
    pub(super) fn cut(&self, record: &Record, step: usize) -> Record {
        let mut cut = record.clone();
        let deals = self.deals.iter().filter(|start| **start <= step).count();
        cut.deals.truncate(deals);
        cut.moves.truncate(step + 1 - deals);
        let made = cut.moves.len();
        let mut ticks = cut.ticks.iter();
        let settles =
            ticks.position(|it| it.after > made || (it.after == made && it.tick == Tick::Wake));
        if let Some(index) = settles.filter(|_| step < self.last) {
            cut.ticks.truncate(index + usize::from(made > 0 && cut.ticks[index].after == made));
        }
        cut
    }
}

pub(crate) async fn replay(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let typed = typed.to_lowercase();
    let (exports, mut given): (Vec<_>, Vec<_>) =
        typed.split_whitespace().partition(|word| *word == "export");
    given.resize(2, "");
    let played = find_match(cx, given[0]).await?;
    let profiles = profiles(cx, &played).await?;
    let (locale, record) = (cx.locale.about(played.game), &played.ending.record);
    let (title, day) = (locale.of_game("title"), date(played.ended_at));
    if !exports.is_empty() {
        let file_name = format!("{}-{day}.jsonl", played.game.name());
        let head = say!(locale, "record-saved", file = Text::plain(&file_name));
        let attachment = screen::record_file(file_name, &played.ending, &profiles, locale);
        return Ok(Answer::Note(Content { attachment, ..head.into() }));
    }

    let steps = Steps::of(record).ok_or(Refusal::NoReplay)?;
    let step = given[1].trim_end_matches('.').parse().unwrap_or(0).min(steps.last);
    let game = played.game.replay(&steps.cut(record, step)).ok_or(Refusal::NoReplay)?;
    let names = names_at(&profiles, &played, &game, locale);
    let mut presentation = game.show(Viewer::Public, None, &names, locale);
    let (scene, hands) = open_hands(&game, &names, locale);
    let (date, standing) = (Text::plain(day), presentation.heading);
    let head = say!(locale, "replay", game = title, date, standing, step, last = steps.last);
    let head = Text::lines([head, hands, presentation.facts]);
    let moves = presentation.moves.split_off(presentation.moves.len().saturating_sub(MOVES_SHOWN));
    let number = Text::plain(if given[0].is_empty() { "1" } else { given[0] });
    let next = steps.last.min(step + 1);
    let how = say!(locale, "replay-how", number, next);
    let status =
        if played.game.mode().is_real_time { Text::default() } else { presentation.status };

    let id = match_id(&played);
    // Two buttons may lead to one step, and their ids have to differ.
    let go = |(label, to): (&str, usize)| {
        let arrow = u32::from(label.chars().next().unwrap_or_default());
        let button = Button::of_room(Verb::Replay, format!("{id} {to} {arrow}"));
        Action { enabled: to != step, ..button.labelled(Text::plain(label), Emphasis::Main) }
    };
    let deal_before = steps.deals.iter().copied().rfind(|start| *start < step).unwrap_or(0);
    let deal_after = steps.deals.iter().copied().find(|start| *start > step).unwrap_or(steps.last);
    let ways = [("⏮", deal_before), ("◀", step.saturating_sub(1)), ("▶", next), ("⏭", deal_after)];
    let other = |verb, word: String, label| {
        Button::of_room(verb, word).labelled(say!(locale, label), Emphasis::Quiet)
    };
    let export = other(Verb::Replay, format!("{id} export"), "button-export");
    let content = Content { moves, foot: Text::lines([status, how]), ..head.clone().into() }
        .with_actions(ways.map(go).into())
        .with_actions(vec![export, other(Verb::Verify, id.clone(), "button-verify")]);
    let picture = Picture::new(scene, &head, locale);
    let body = Unpainted { content, picture, instead: presentation.instead };
    Ok(cx.page(cx.services.outbox.draw(&body).await))
}
