//! `replay`: a finished match, step by step with all hands open.

mod animation;
mod steps;
mod why;

use bettler_core::command::{Button, Verb};
use bettler_core::games::open_hands;
use bettler_core::message::{Picture, Unpainted};
use bettler_core::port::{Action, Answer, Content, Emphasis, Text};
use bettler_core::prose::say;
use bettler_core::screen;
use bettler_engine::Viewer;

use super::history::{check_is_released, date, find_match, match_id, names_at, profiles};
use crate::refusal::{Refusal, Result};
use crate::request::Context;

pub(super) use steps::Steps;

const MOVES_SHOWN: usize = 4;

pub(crate) async fn replay(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let typed = typed.to_lowercase();
    let (asked, mut given): (Vec<_>, Vec<_>) = typed
        .split_whitespace()
        .partition(|word| ["export", "animate", "post", "why"].contains(word));
    given.resize(2, "");
    let played = find_match(cx, given[0]).await?;
    if asked.iter().any(|word| *word != "why") {
        check_is_released(cx, &played)?;
    }
    let profiles = profiles(cx, &played).await?;
    let (locale, record) = (cx.locale.about(played.game), &played.ending.record);
    let (title, day) = (locale.of_game("title"), date(played.ended_at));
    if asked.contains(&"export") {
        let file_name = format!("{}-{day}.jsonl", played.game.name());
        let head = say!(locale, "record-saved", file = Text::plain(&file_name));
        let attachment = screen::record_file(file_name, &played.ending, &profiles, locale);
        return Ok(Answer::Note(Content { attachment, ..head.into() }));
    }

    let animate = asked.contains(&"animate");
    if animate && locale.style().is_some() {
        return animation::animate(cx, played, profiles, asked.contains(&"post")).await;
    }

    let steps = Steps::of(record).ok_or(Refusal::NoReplay)?;
    let step = given[1].trim_end_matches('.').parse().unwrap_or(0).min(steps.last);
    let game = played.game.replay(&steps.cut(record, step)).ok_or(Refusal::NoReplay)?;
    let names = names_at(&profiles, &played, &game, locale);
    let mut presentation = game.show(Viewer::Public, None, &names, locale);
    let (scene, hands) = open_hands(&game, &names, locale);
    let (date, standing) = (Text::plain(day), presentation.heading);
    let head = say!(locale, "replay", game = title, date, standing, step, last = steps.last);
    let in_words = animate.then(|| say!(locale, "animation-needs-pictures"));
    let head = Text::lines([in_words.unwrap_or_default(), head, hands, presentation.facts]);
    let moves = presentation.moves.split_off(presentation.moves.len().saturating_sub(MOVES_SHOWN));
    let number = Text::plain(if given[0].is_empty() { "1" } else { given[0] });
    let next = steps.last.min(step + 1);
    let typed_only = locale.style().is_some() && !locale.can(|it| it.buttons);
    let how_animated = typed_only.then(|| say!(locale, "animation-how", number = number.clone()));
    let questioned = why::open_to_question(cx, &played, &steps, step).await?;
    let why = match questioned {
        Some(index) if asked.contains(&"why") => {
            why::why(cx, &played, &steps, index, &names).await?
        }
        Some(_) if !locale.can(|it| it.buttons) => {
            say!(locale, "replay-how-why", number = number.clone(), step)
        }
        None if asked.contains(&"why") => say!(locale, "replay-no-why"),
        _ => Text::default(),
    };
    let how =
        Text::lines([say!(locale, "replay-how", number, next), how_animated.unwrap_or_default()]);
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
    let mut others = vec![
        other(Verb::Replay, format!("{id} export"), "button-export"),
        other(Verb::Verify, id.clone(), "button-verify"),
    ];
    others.extend(
        locale.style().map(|_| other(Verb::Replay, format!("{id} animate"), "button-animate")),
    );
    others.retain(|_| check_is_released(cx, &played).is_ok());
    let ask = questioned.map(|_| other(Verb::Replay, format!("{id} {step} why"), "button-why"));
    let content = Content { moves, foot: Text::lines([why, status, how]), ..head.clone().into() }
        .with_actions(ways.map(go).into_iter().chain(ask).collect())
        .with_actions(others);
    let picture = Picture::new(scene, &head, locale);
    let body = Unpainted { content, picture, instead: presentation.instead };
    let content = cx.services.outbox.draw(&body).await;
    // The button that asks for an animation may be on a result, which must stay.
    Ok(if animate { Answer::Note(content) } else { cx.page(content) })
}
