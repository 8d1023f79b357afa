//! Whom a command for a table names.

use super::Call;
use crate::command::{Command, chosen_name};
use crate::names::{clean_name, likeness};
use crate::room;
use crate::table::{Refusal, Stand, Who};

impl Call<'_> {
    /// Someone who sits at the table, waits or watches: by a button, a seat number, a mention, an id,
    /// a tag, or a name or its beginning.
    pub(super) async fn sitter(&self, stand: &Stand, command: &Command) -> Result<Who, Refusal> {
        if command.table.is_some() {
            return command.sitter().ok_or(Refusal::UnknownButton);
        } else if let Some(profile) = room::exactly(self, &command.word).await? {
            return Ok(Who::Person(profile.id));
        }
        let table = &stand.table;
        let standing = table.waiting.iter().map(|person| person.id).chain(table.watchers());
        let all: Vec<_> = table.lineup().into_iter().chain(standing.map(Who::Person)).collect();
        let company = stand.cast.company(&all, self.words);
        let typed = chosen_name(&command.word).trim_matches(['@', '.', ':', ',']);
        let profile = |who: Who| stand.cast.get(who.player()?);
        let everyone = || company.seats().zip(all.iter().copied());
        let by_number = everyone().find(|(seat, who)| {
            (typed.parse() == Ok(seat.0 + 1) && seat.index() < table.chairs.len())
                || profile(*who).is_some_and(|it| it.account.id == typed)
        });
        if let Some((_, who)) = by_number {
            return Ok(who);
        }
        let wanted = likeness(&clean_name(typed));
        let called = |fits: &dyn Fn(&str) -> bool, elsewhere: bool| -> Vec<Who> {
            let is_called = |(seat, who): &(_, Who)| {
                let own = profile(*who).filter(|_| elsewhere).map(|it| it.bare_name());
                [company.bare(*seat)].into_iter().chain(own).any(|name| fits(&likeness(name)))
            };
            everyone()
                .filter(|it| !wanted.is_empty() && is_called(it))
                .map(|(_, who)| who)
                .collect()
        };
        // The name that the table shows comes before the one that they have elsewhere.
        let tries = [
            called(&|name| name == wanted, false),
            called(&|name| name == wanted, true),
            called(&|name| name.starts_with(&wanted), true),
        ];
        match tries.into_iter().find(|found| !found.is_empty()).as_deref() {
            None => Err(Refusal::NoSuchSitter),
            Some([who]) => Ok(*who),
            Some(_) => Err(Refusal::SeveralSitters),
        }
    }
}
