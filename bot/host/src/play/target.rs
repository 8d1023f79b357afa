//! Whom a command for a table names.

use bettler_core::command::{Target, chosen_name};
use bettler_core::ids::Occupant;
use bettler_core::prose::{clean_name, likeness};
use bettler_core::table::{CommittedTable, TableRefusal};

use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::room;

/// Someone who sits at the table, waits or watches: by a button, a seat number, a mention, an id,
/// a tag, or a name or its beginning.
pub(super) async fn resolve(
    cx: &Context<'_>,
    current: &CommittedTable,
    target: &Target,
) -> Result<Occupant> {
    let typed = match target {
        Target::Pressed(who) => return Ok(*who),
        Target::Typed(typed) => typed,
    };
    if let Some(profile) = room::find_exactly(cx, typed).await? {
        return Ok(Occupant::Person(profile.id));
    }
    let (table, (all, names)) = (&current.table, room::at_table(current, cx.locale));
    let typed = chosen_name(typed).trim_matches(['@', '.', ':', ',']);
    let profile = |who: Occupant| current.profiles.get(who.player()?);
    let everyone = || names.seats().zip(all.iter().copied());
    let by_number = everyone().find(|(seat, who)| {
        (typed.parse() == Ok(seat.0 + 1) && seat.index() < table.chairs.len())
            || profile(*who).is_some_and(|it| it.account.id == typed)
    });
    if let Some((_, who)) = by_number {
        return Ok(who);
    }
    let wanted = likeness(&clean_name(typed));
    let called = |fits: &dyn Fn(&str) -> bool, elsewhere: bool| -> Vec<Occupant> {
        let is_called = |(seat, who): &(_, Occupant)| {
            let own = profile(*who).filter(|_| elsewhere).map(|it| it.bare_name());
            [names.bare(*seat)].into_iter().chain(own).any(|name| fits(&likeness(name)))
        };
        everyone().filter(|it| !wanted.is_empty() && is_called(it)).map(|(_, who)| who).collect()
    };
    // The name that the table shows comes before the one that they have elsewhere.
    let tries = [
        called(&|name| name == wanted, false),
        called(&|name| name == wanted, true),
        called(&|name| name.starts_with(&wanted), true),
    ];
    match tries.into_iter().find(|found| !found.is_empty()).as_deref() {
        None => Err(TableRefusal::NoSuchOccupant.into()),
        Some([who]) => Ok(*who),
        Some(_) => Err(Refusal::SeveralOccupants),
    }
}
