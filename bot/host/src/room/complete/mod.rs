//! Completions for an argument. Each shows only what the actor could list with a command, and each
//! value is one that the command takes.

mod moves;
mod people;
mod times;

use bettler_core::command::{Completable, LABEL_GAP, Verb};
use bettler_core::port::{Completion, Text};
use bettler_core::table::Table;
use bettler_engine::Typed;

use super::{highscores, house, list, search};
use crate::refusal::Result;
use crate::request::Context;

const MAX_COMPLETIONS: usize = 25;

pub(crate) async fn complete(
    cx: &Context<'_>,
    wanted: Completable,
    typed: &str,
) -> Result<Vec<Completion>> {
    let mut found = match wanted {
        Completable::Move(name) => moves::moves(cx, name, typed).await?,
        Completable::Occupant => fitting(people::occupants(cx).await?, typed),
        Completable::Person => fitting(people::players(cx).await?, typed),
        Completable::Code => codes(cx, typed).await?,
        Completable::RuleSet => fitting(described(house::choices(cx).await?), typed),
        Completable::Period => fitting(described(highscores::periods(cx.now(), cx.locale)), typed),
        Completable::Clock => times::clocks(cx, typed),
        Completable::Zone => times::zones(cx, typed),
        Completable::HelpWord => fitting(described(search::words(cx.locale)), typed),
    };
    found.truncate(MAX_COMPLETIONS);
    Ok(found)
}

fn labelled(value: String, about: Text) -> Completion {
    Completion { label: Text::join([Text::plain(&value), about], LABEL_GAP), value }
}

fn described(values: Vec<(String, Text)>) -> Vec<Completion> {
    values.into_iter().map(|(value, about)| labelled(value, about)).collect()
}

/// How well `completion` fits, the best first: it begins with what is typed, or holds its words.
fn fit(completion: &Completion, typed: &str) -> Option<u8> {
    let typed = Typed::fold(typed.trim_start_matches('@'));
    let forms = [&completion.label.to_string(), &completion.value].map(|it| Typed::fold(it));
    let holds = |word| forms.iter().any(|form| form.contains(word));
    if forms.iter().any(|form| form.starts_with(&typed)) {
        return Some(0);
    }
    typed.split_whitespace().all(holds).then_some(1)
}

fn fitting(all: Vec<Completion>, typed: &str) -> Vec<Completion> {
    let mut found: Vec<_> = all.into_iter().filter_map(|it| Some((fit(&it, typed)?, it))).collect();
    found.sort_by_key(|(fit, _)| *fit);
    found.into_iter().map(|(_, completion)| completion).collect()
}

/// The listed tables that the actor could join, or else watch.
async fn codes(cx: &Context<'_>, typed: &str) -> Result<Vec<Completion>> {
    let (me, joining) = (cx.profile.id, cx.parsed.command.verb() == Verb::Join);
    if !joining {
        cx.may_show_a_table()?;
    }
    let fits_fast = cx.state.check_room(me, true, None).await.is_ok();
    let fits_slow = cx.state.check_room(me, false, None).await.is_ok();
    let fits = |table: &Table| if table.is_slow() { fits_slow } else { fits_fast };
    let is_open = |table: &Table| match joining {
        true => table.check_may_join(me).is_ok() && table.person(me).is_none() && fits(table),
        false => list::is_watchable(cx, table),
    };
    let mut tables = list::listed(cx).await?;
    tables.sort_by_key(|it| cx.parsed.game.is_some_and(|game| game != it.table.game));
    let offered = tables.iter().filter(|it| is_open(&it.table)).filter_map(|current| {
        let completion = labelled(current.table.code.clone(), list::describe(cx, current));
        fit(&completion, typed).map(|_| (completion, &current.table))
    });
    let mut found = Vec::new();
    for (completion, table) in offered.take(MAX_COMPLETIONS).collect::<Vec<_>>() {
        found.extend(cx.may_enter(table).await.is_ok().then_some(completion));
    }
    Ok(found)
}
