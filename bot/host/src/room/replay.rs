//! `replay`: a finished match, step by step with all hands open.

use bettler_engine::record::{self, Record};
use bettler_engine::{Tick, Viewer};

use super::history::{cast, company_at, date, find_match, match_id};
use crate::command::{Button, Verb};
use crate::games::open_hands;
use crate::outbox::{Picture, Sheet};
use crate::port::{Action, Answer, Content, Emphasis, Text};
use crate::prose::say;
use crate::router::Call;
use crate::screen;
use crate::table::Refusal;

const MOVES_SHOWN: usize = 4;

/// The places at which a replay can stand: before the first move of each deal, and after each move.
pub(super) struct Steps {
    /// The step at which each deal begins.
    deals: Vec<usize>,
    last: usize,
}

impl Steps {
    pub(super) fn of(record: &Record) -> Option<Steps> {
        let starts = record::replay(record).ok()?.deal_starts;
        let last = record.moves.len() + starts.len().checked_sub(1)?;
        Some(Steps {
            deals: starts.iter().enumerate().map(|(deal, start)| start + deal).collect(),
            last,
        })
    }

    /// The step at which the move with this index is about to be made.
    pub(super) fn before(&self, index: usize) -> usize {
        index
            + self
                .deals
                .iter()
                .enumerate()
                .skip(1)
                .filter(|(deal, start)| **start - deal <= index)
                .count()
    }

    /// The record up to `step`. In a race that includes the wait which settles the last move.
    pub(super) fn cut(&self, record: &Record, step: usize) -> Record {
        let mut cut = record.clone();
        let deals = self.deals.iter().filter(|start| **start <= step).count();
        cut.deals.truncate(deals);
        cut.moves.truncate(step + 1 - deals);
        let made = cut.moves.len();
        let settles = cut
            .ticks
            .iter()
            .position(|it| it.after > made || (it.after == made && it.tick == Tick::Wake));
        if let Some(index) = settles.filter(|_| step < self.last) {
            cut.ticks.truncate(index + usize::from(made > 0 && cut.ticks[index].after == made));
        }
        cut
    }
}

pub(crate) async fn replay(call: &Call<'_>, typed: &str) -> Result<Answer, Refusal> {
    let typed = typed.to_lowercase();
    let (exports, mut given): (Vec<_>, Vec<_>) =
        typed.split_whitespace().partition(|word| *word == "export");
    given.resize(2, "");
    let played = find_match(call, given[0]).await?;
    let (words, cast, record) =
        (call.words.about(played.game), cast(call, &played).await?, &played.ending.record);
    let (title, day) = (words.of_game("title"), date(played.ended_at));
    if !exports.is_empty() {
        let file_name = format!("{}-{day}.jsonl", played.game.name());
        let head = say!(words, "record-saved", file = Text::plain(&file_name));
        return Ok(Answer::Note(Content {
            attachment: screen::record_file(file_name, &played.ending, &cast, words),
            ..head.into()
        }));
    }

    let steps = Steps::of(record).ok_or_else(|| call.refuse("refused-no-replay"))?;
    let step = given[1].trim_end_matches('.').parse().unwrap_or(0).min(steps.last);
    let game = played
        .game
        .replay(&steps.cut(record, step))
        .ok_or_else(|| call.refuse("refused-no-replay"))?;
    let company = company_at(&cast, &played, &game, words);
    let mut showing = game.show(Viewer::Public, None, &company, words);
    let (scene, hands) = open_hands(&game, &company, words);
    let head = say!(
        words,
        "replay",
        game = title,
        date = Text::plain(day),
        standing = showing.heading,
        step = step,
        last = steps.last
    );
    let head = Text::lines([head, hands, showing.facts]);
    let moves = showing.moves.split_off(showing.moves.len().saturating_sub(MOVES_SHOWN));
    let number = Text::plain(if given[0].is_empty() { "1" } else { given[0] });
    let how = say!(words, "replay-how", number = number, next = steps.last.min(step + 1));
    let status = if played.game.is_timed() { Text::default() } else { showing.status };

    let id = match_id(&played);
    // Two buttons may lead to one step, and their ids have to differ.
    let go = |(label, to): (&str, usize)| {
        let button = Button::of_room(
            Verb::Replay,
            format!("{id} {to} {}", u32::from(label.chars().next().unwrap_or_default())),
        );
        Action { enabled: to != step, ..button.labelled(Text::plain(label), Emphasis::Main) }
    };
    let deal_before = steps.deals.iter().copied().rfind(|start| *start < step).unwrap_or(0);
    let deal_after = steps.deals.iter().copied().find(|start| *start > step).unwrap_or(steps.last);
    let ways = [
        ("⏮", deal_before),
        ("◀", step.saturating_sub(1)),
        ("▶", steps.last.min(step + 1)),
        ("⏭", deal_after),
    ];
    let other = |verb, word: String, label| {
        Button::of_room(verb, word).labelled(say!(words, label), Emphasis::Quiet)
    };
    let content = Content { moves, foot: Text::lines([status, how]), ..head.clone().into() }
        .with_actions(ways.map(go).into())
        .with_actions(vec![
            other(Verb::Replay, format!("{id} export"), "button-export"),
            other(Verb::Verify, id.clone(), "button-verify"),
        ]);
    let sheet =
        Sheet { content, picture: Picture::new(scene, &head, words), instead: showing.instead };
    Ok(call.page(call.around.outbox.draw(&sheet).await))
}
