//! `review`: the few decisions of a match that cost the asker most.

use bettler_engine::{Level, Viewer};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::history::{cast, company_at, date, find_match, match_id};
use super::replay::Steps;
use crate::allowance::Deed;
use crate::command::{Button, Verb};
use crate::games::move_words;
use crate::port::{Answer, Content, Emphasis, Text};
use crate::prose::say;
use crate::router::Call;
use crate::table::Refusal;

/// Each takes as long as one of `expert`'s longest moves.
const MOST_JUDGED: usize = 60;
const SLIPS_SHOWN: usize = 3;
/// In points of the score. Less is not worth a word.
const LEAST_COST: f32 = 0.05;

pub(crate) async fn review(call: &Call<'_>, typed: &str) -> Result<Answer, Refusal> {
    let played = find_match(call, typed).await?;
    let (game, words, record) = (played.game, call.words.about(played.game), &played.ending.record);
    if game.is_timed() {
        return Err(call.refuse("refused-no-review-of-race"));
    }
    call.may(Deed::Review)?;
    call.spend(Deed::Review);
    let ids = call.around.store.ids_of(call.profile.id).await?;
    let own: Vec<_> =
        ids.iter().filter_map(|id| played.ending.chosen_by.get(id)).flatten().copied().collect();
    let mut judges = game.judges(record, &own);
    let judges = judges.split_off(judges.len().saturating_sub(MOST_JUDGED));

    let (judged, mut slips) = (judges.len(), Vec::new());
    for (index, judge) in judges {
        let mut rng = ChaCha8Rng::seed_from_u64(index as u64);
        let slip = call
            .around
            .minds
            .think(game, Level::Expert, move |effort| judge(effort, &mut rng))
            .await
            .flatten();
        slips.extend(slip.filter(|it| it.cost >= LEAST_COST).map(|slip| (index, slip)));
    }
    slips.sort_by(|(_, one), (_, other)| other.cost.total_cmp(&one.cost));
    slips.truncate(SLIPS_SHOWN);

    let (cast, steps) = (
        cast(call, &played).await?,
        Steps::of(record).ok_or_else(|| call.refuse("refused-no-replay"))?,
    );
    let day = Text::plain(date(played.ended_at));
    let mut text = vec![say!(
        words,
        "review",
        game = words.of_game("title"),
        date = day,
        judged = judged,
        slips = slips.len()
    )];
    let mut buttons = Vec::new();
    for (index, slip) in slips {
        let (made, step) = (&record.moves[index], steps.before(index));
        let Some(then) = game.replay(&steps.cut(record, step)) else { continue };
        let company = company_at(&cast, &played, &then, words);
        let seen = then.show(Viewer::Seat(made.seat), None, &company, words);
        let title = say!(
            words,
            "review-step",
            standing = seen.heading,
            step = step,
            plays = seen.on_table.len(),
            trick = Text::join(seen.on_table, "; ")
        );
        let verdict = say!(
            words,
            "review-slip",
            made = move_words(&made.notation),
            better = move_words(&slip.better),
            cost = Text::plain(words.decimal(&format!("{:.2}", slip.cost)))
        );
        text.push(Text::lines([title, seen.private, verdict]));
        let button = Button::of_room(Verb::Replay, format!("{} {step}", match_id(&played)));
        buttons.push(button.labelled(say!(words, "button-step", step = step), Emphasis::Quiet));
    }
    Ok(Answer::Note(Content::from(Text::paragraphs(text)).with_actions(buttons)))
}
