//! `report`, and `reports` for moderators.

use bettler_core::command::{Button, Verb};
use bettler_core::message::Address;
use bettler_core::port::{Answer, Content, Emphasis, Place, Text};
use bettler_core::prose::say;
use bettler_core::settings::LimitedAction;

use super::history::date;
use super::moderate::moderated;
use super::paging::Page;
use super::talk::{form, speech, talk_message};
use crate::refusal::Result;
use crate::request::Context;
use crate::store::{NewReport, Policy};

const OPERATOR: &str = "operator";
const MODERATORS: &str = "moderators";
const REPORTS_KEPT_PER_PLAYER: i64 = 20;
/// As many of the longest as fit one message.
const REPORTS_A_PAGE: usize = 3;

/// The text may begin with whom it is for. Otherwise that is the moderators, if there are any.
pub(crate) async fn report(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let (locale, server) = (cx.locale, cx.actor.server.as_deref());
    let (first, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    let named = [OPERATOR, MODERATORS].into_iter().find(|it| it.eq_ignore_ascii_case(first));
    let Some(text) = speech(cx, if named.is_some() { rest } else { typed })? else {
        let button = |to| Button::of_room(Verb::Report, to);
        return Ok(match named.or(server.is_none().then_some(OPERATOR)) {
            Some(to) => form(&button(to), "button-report", locale),
            None => {
                let label = |to| say!(locale, "button-report-to", operator = to == OPERATOR);
                let buttons =
                    [MODERATORS, OPERATOR].map(|to| button(to).labelled(label(to), Emphasis::Main));
                Answer::Note(Content::from(say!(locale, "report-how")).with_actions(buttons.into()))
            }
        });
    };
    cx.may(LimitedAction::Report)?;
    // Someone whom the moderators have banned can still turn to the operator.
    let to_moderators = server.is_some() && named != Some(OPERATOR) && cx.bans().await.is_ok();
    let (id, at) = (cx.state.new_id(), cx.now());
    let new = NewReport { id, at, reporter: cx.profile.id, server, to_moderators, text: &text };
    cx.store.add_report(new, REPORTS_KEPT_PER_PLAYER).await?;
    cx.spend(LimitedAction::Report);

    let place = cx.policy.reports_to.clone().filter(|_| to_moderators);
    match place.map(|id| Place { id, ..cx.actor.place.clone() }) {
        Some(place) => {
            let locale = locale.speaking(cx.policy.language.unwrap_or_default());
            let message = talk_message(cx, Address::Place(place), "reported", &text, locale);
            cx.send_talk(vec![message]).await?;
        }
        None => tracing::warn!("a player has reported abuse; `bettler reports` shows it"),
    }
    let to = match (to_moderators, &cx.policy.reports_to) {
        (true, Some(_)) => MODERATORS,
        (true, None) => "both",
        (false, _) => OPERATOR,
    };
    let contact = super::privacy::contact(&cx.services.settings, locale);
    Ok(Answer::Private(Text::lines([say!(locale, "done-report", to), contact]).into()))
}

/// `typed` is `here`, `off` or a page.
pub(crate) async fn reports(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let (store, locale, server) = (cx.store, cx.locale, moderated(cx)?);
    let here = typed.eq_ignore_ascii_case("here");
    if here || typed.eq_ignore_ascii_case("off") {
        let reports_to = here.then(|| cx.actor.place.id.clone());
        store.set_policy(server, &Policy { reports_to, ..cx.policy.clone() }).await?;
        return Ok(Answer::Note(say!(locale, "done-reports-to", here).into()));
    }
    let all = store.reports_in(server).await?;
    let page = Page::read(typed, REPORTS_A_PAGE).within(all.len());
    let (shown, more) = page.of(&all);
    let lines = shown.iter().map(|report| {
        let (name, text) = (Text::quoted(&report.reporter), Text::quoted(&report.text));
        say!(locale, "reports-line", date = Text::plain(date(report.at)), name, text)
    });
    let text = Text::lines([say!(locale, "reports", count = all.len())].into_iter().chain(lines));
    let content = page.with_page_buttons(text.into(), Verb::Reports, more, locale);
    Ok(if cx.is_private() { cx.page(content) } else { Answer::Private(content) })
}
