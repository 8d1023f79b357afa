//! `review`: the few decisions of a match that cost the actor most.

use bettler_core::command::{Button, Verb};
use bettler_core::games::move_words;
use bettler_core::port::{Answer, Content, Emphasis, Text};
use bettler_core::prose::say;
use bettler_core::settings::LimitedAction;
use bettler_engine::search::Effort;
use bettler_engine::{Level, Viewer};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::history::{date, find_match, match_id, names_at, profiles};
use super::replay::Steps;
use crate::refusal::{Refusal, Result};
use crate::request::Context;

/// Each takes as long as one of `expert`'s longest moves.
const MOST_JUDGED: usize = 60;
const SLIPS_SHOWN: usize = 3;
/// In points of the score. Less is not worth a word.
const LEAST_COST: f32 = 0.05;

pub(crate) async fn review(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let played = find_match(cx, typed).await?;
    let (game, locale, record) = (played.game, cx.locale.about(played.game), &played.ending.record);
    if !game.mode().has_advice {
        return Err(Refusal::NoReviewOfRace);
    }
    cx.may(LimitedAction::Review)?;
    cx.spend(LimitedAction::Review);
    let ids = cx.store.ids_of(cx.profile.id).await?;
    let own: Vec<_> =
        ids.iter().filter_map(|id| played.ending.chosen_by.get(id)).flatten().copied().collect();
    let mut judges = game.judges(record, &own);
    let judges = judges.split_off(judges.len().saturating_sub(MOST_JUDGED));

    let (judged, mut slips) = (judges.len(), Vec::new());
    for (index, judge) in judges {
        let mut rng = ChaCha8Rng::seed_from_u64(index as u64);
        let work = move |effort: &Effort| judge(effort, &mut rng);
        let slip = cx.services.computers.think(game, Level::Expert, work).await.flatten();
        slips.extend(slip.filter(|it| it.cost >= LEAST_COST).map(|slip| (index, slip)));
    }
    slips.sort_by(|(_, one), (_, other)| other.cost.total_cmp(&one.cost));
    slips.truncate(SLIPS_SHOWN);

    let profiles = profiles(cx, &played).await?;
    let steps = Steps::of(record).ok_or(Refusal::NoReplay)?;
    let (title, date) = (locale.of_game("title"), Text::plain(date(played.ended_at)));
    let mut text = vec![say!(locale, "review", game = title, date, judged, slips = slips.len())];
    let mut buttons = Vec::new();
    for (index, slip) in slips {
        let (made, step) = (&record.moves[index], steps.before(index));
        let Some(then) = game.replay(&steps.cut(record, step)) else { continue };
        let names = names_at(&profiles, &played, &then, locale);
        let seen = then.show(Viewer::Seat(made.seat), None, &names, locale);
        let (plays, trick) = (seen.on_table.len(), Text::join(seen.on_table, "; "));
        let title = say!(locale, "review-step", standing = seen.heading, step, plays, trick);
        let (made, better) = (move_words(&made.notation), move_words(&slip.better));
        let cost = Text::plain(locale.decimal(&format!("{:.2}", slip.cost)));
        let verdict = say!(locale, "review-slip", made, better, cost);
        text.push(Text::lines([title, seen.private, verdict]));
        let button = Button::of_room(Verb::Replay, format!("{} {step}", match_id(&played)));
        buttons.push(button.labelled(say!(locale, "button-step", step), Emphasis::Quiet));
    }
    Ok(Answer::Note(Content::from(Text::paragraphs(text)).with_actions(buttons)))
}
