//! `turns`, and the question which table a command was for.

use std::sync::Arc;

use bettler_core::command::{Button, Verb};
use bettler_core::ids::TableId;
use bettler_core::port::{Action, Answer, Content, Emphasis, Span, Text};
use bettler_core::prose::say;
use bettler_core::screen::{self, Urgency, with_create};
use bettler_core::table::{CommittedTable, TableRefusal};

use super::show_hand;
use crate::refusal::Result;
use crate::request::{Context, Question};
use crate::room::{self, Page};

/// So many lines with the longest names fit one message.
const TABLES_A_PAGE: usize = 10;

/// `offers` is how many challenges and seeks the actor has open.
pub(crate) async fn turns(cx: &Context<'_>, page: &str, offers: usize) -> Result<Answer> {
    room::end_lesson(cx).await?;
    let mut tables = by_urgency(cx, cx.own_tables().await?.into_iter().map(|(it, _)| it.current()));
    tables.retain(|it| Urgency::of(&it.table, cx.actor.player) != Urgency::Over);
    if tables.is_empty() && offers == 0 {
        return Ok(Answer::Note(with_create("turns-none", cx.locale)));
    }
    let page = Page::read(page, TABLES_A_PAGE).within(tables.len());
    let (shown, more) = page.of(&tables);
    let list = listing(cx, say!(cx.locale, "turns"), shown, "");
    let how = (!shown.is_empty()).then(|| say!(cx.locale, "turns-how"));
    let open = (offers > 0).then(|| say!(cx.locale, "turns-offers", count = offers));
    let button = Button::of_room(Verb::Offers, "")
        .labelled(say!(cx.locale, "button-offers"), Emphasis::Quiet);
    let list = Content { foot: Text::lines(how.into_iter().chain(open)), ..list };
    let list = list.with_actions(Vec::from_iter((offers > 0).then_some(button)));
    let list = page.with_page_buttons(list, Verb::Turns, more, cx.locale);
    Ok(if cx.is_private() { cx.page(list) } else { Answer::Private(list) })
}

/// The actor's hand, or the table itself while they have none.
pub(crate) async fn show_own_table(cx: &Context<'_>) -> Result<Answer> {
    let current = cx.table().await?.current();
    let (table, me) = (&current.table, cx.actor.player);
    table.anyone(me).filter(|_| table.may_speak(me).is_ok()).ok_or(TableRefusal::NotAtThisTable)?;
    if table.ongoing().is_some() && table.person(me).is_some() && table.keeps_seat_for(me) {
        return show_hand(cx).await;
    }
    Ok(Answer::Private(cx.services.outbox.draw(&cx.screen(&current).public()).await))
}

/// Keeps the command, to carry it out at the table that the actor then chooses.
pub(crate) fn ask_which_table(cx: &Context, tables: &[TableId]) -> Answer {
    let id = format!("{:x}", cx.state.new_id());
    let tables = tables.iter().filter_map(|id| cx.state.tables.if_awake(*id));
    let tables = by_urgency(cx, tables);
    let shown = &tables[..tables.len().min(TABLES_A_PAGE)];
    let list = listing(cx, say!(cx.locale, "which-table"), shown, &id);
    let example = shown.first().map(|it| Text::code(&it.table.code)).unwrap_or_default();
    let how = say!(cx.locale, "which-table-how", example, direct = cx.actor.direct);
    let more = (shown.len() < tables.len()).then(|| say!(cx.locale, "which-table-more"));
    let (parsed, request, at) = (cx.parsed.clone(), cx.incoming.request.clone(), cx.incoming.at);
    cx.state.questions.keep(&cx.incoming.account, Question { id, parsed, request, at }, cx.now());
    Answer::Private(Content { foot: Text::lines(more.into_iter().chain([how])), ..list })
}

fn by_urgency(
    cx: &Context,
    tables: impl Iterator<Item = Arc<CommittedTable>>,
) -> Vec<Arc<CommittedTable>> {
    let mut tables: Vec<_> = tables.collect();
    tables.sort_by_key(|it| (Urgency::of(&it.table, cx.actor.player), it.table.is_slow()));
    tables
}

/// A line and a button for each of `tables`. The buttons answer `question`, unless that is empty.
fn listing(cx: &Context, title: Text, tables: &[Arc<CommittedTable>], question: &str) -> Content {
    let me = cx.actor.player;
    let line = |it: &Arc<CommittedTable>| {
        let link = link_to_hand(cx, it).filter(|_| question.is_empty()).unwrap_or_default();
        Text::join([cx.screen(it).summary(me, cx.now()), link], " · ")
    };
    let button = |it: &Arc<CommittedTable>| -> Action {
        let table = &it.table;
        let label = Text::join(
            [cx.locale.about(table.game).of_game("title"), Text::plain(&table.code)],
            " ",
        );
        let emphasis = if table.waits_for(me) { Emphasis::Main } else { Emphasis::Quiet };
        Button::new(Verb::Turns, table.id).with(question).labelled(label, emphasis)
    };
    let text = Text::lines([title].into_iter().chain(tables.iter().map(line)));
    Content::from(text).with_actions(tables.iter().map(button).collect())
}

/// Where there are no buttons, a link leads to the latest message of the hand.
fn link_to_hand(cx: &Context, current: &CommittedTable) -> Option<Text> {
    let table = &current.table;
    let person = table.ongoing().and(table.person(cx.actor.player))?;
    let message = cx.services.outbox.message_showing(&screen::hand_part(table, person))?;
    let is_of_use = !cx.locale.can(|it| it.buttons) && person.platform == cx.actor.place.platform;
    let words = say!(cx.locale, "turns-link").to_string();
    is_of_use.then(|| Span::Message { message, words }.into())
}
