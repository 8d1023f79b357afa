//! Reads a request, with whom or which table a typed line is addressed to.

use std::time::Duration;

use bettler_core::command::{self, Command, ParsedRequest, Verb, at_most, split_off_code};
use bettler_core::ids::TableId;
use bettler_core::port::{Incoming, RepliedTo, Request};
use bettler_core::settings::MAX_SPOKEN_CHARS;
use bettler_engine::Time;

use crate::refusal::{Refusal, Result};
use crate::request::{EVENT_RETENTION, State};

/// The most by which the host's clock and a platform's are taken to differ.
const CLOCKS_DIFFER_BY: Duration = Duration::from_secs(60 * 60);

/// A reply to someone's talk is a `reply`, even if it reads like a move, unless it has the prefix.
/// Otherwise a line is for the
/// table whose code it has, or else for the one whose message it replies to.
pub(super) async fn understand(state: &State, incoming: &Incoming) -> Result<ParsedRequest> {
    let Request::Text(text) = &incoming.request else {
        return Ok(command::parse(&incoming.request)?);
    };
    let mut replied_table = None;
    if let Some(replied) = &incoming.replying_to {
        // A whisper may be answered before its delivery is stored.
        state.talk.process_receipts().await?;
        if !replied.is_command
            && let Some(writer) = state.services.store.writer_of(&replied.message).await?
        {
            let text = at_most(text, MAX_SPOKEN_CHARS)?.to_owned();
            return Ok(Command::Reply { to: format!("#{}", writer.tag()), text }.into());
        }
        replied_table = table_behind(state, incoming, replied).await?;
    }
    if let Some(parsed) = with_code(state, incoming, text).await? {
        return Ok(parsed);
    }
    let parsed = command::parse(&incoming.request)?;
    Ok(ParsedRequest { table: replied_table.filter(|_| takes_a_table(&parsed)), ..parsed })
}

async fn table_behind(
    state: &State,
    incoming: &Incoming,
    replied: &RepliedTo,
) -> Result<Option<TableId>> {
    state.services.outbox.save().await?;
    let table = state.services.store.table_behind(&replied.message).await?;
    // Who wrote what is forgotten after a while, so an old message may have been a whisper.
    let old = |sent_at: Time| incoming.at.since(sent_at) >= EVENT_RETENTION - CLOCKS_DIFFER_BY;
    if table.is_none() && !replied.is_command && replied.sent_at.is_none_or(old) {
        Err(Refusal::OldReply)
    } else {
        Ok(table)
    }
}

/// `None` unless `text` begins or ends with the code of one of the writer's own tables.
async fn with_code(
    state: &State,
    incoming: &Incoming,
    text: &str,
) -> Result<Option<ParsedRequest>> {
    for (code, rest, is_first) in split_off_code(text) {
        let Some(writer) = state.services.store.find_player(&incoming.account).await? else {
            break;
        };
        let mut tables = state.tables_of(writer.id).await?.into_iter().map(|(it, _)| it.current());
        let Some(table) = tables.find(|it| it.table.code == code).map(|it| it.table.id) else {
            continue;
        };
        let parsed = match rest.contains(char::is_alphanumeric) {
            true => command::parse(&Request::Text(rest.to_owned()))?,
            false => Command::Turns { word: String::new() }.into(),
        };
        // At the end of talk, a code is part of what is said.
        if is_first || (takes_a_table(&parsed) && parsed.command.verb() != Verb::Say) {
            let is_choice = !rest.contains(char::is_alphanumeric);
            let table = (is_choice || takes_a_table(&parsed)).then_some(table);
            return Ok(Some(ParsedRequest { table, ..parsed }));
        }
    }
    Ok(None)
}

fn takes_a_table(parsed: &ParsedRequest) -> bool {
    let is_about_its_game = matches!(parsed.command.verb(), Verb::Rules | Verb::Help | Verb::House);
    parsed.command.verb().is_for_a_table() || (is_about_its_game && parsed.game.is_none())
}
