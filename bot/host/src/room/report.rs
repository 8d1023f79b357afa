//! `report`, and `reports` for moderators.

use super::history::date;
use super::paging::Page;
use super::talk::{card, form, speech};
use crate::allowance::Deed;
use crate::command::{Button, Command, Verb};
use crate::outbox::Address;
use crate::port::{Answer, Content, Emphasis, Place, Text};
use crate::prose::say;
use crate::router::Call;
use crate::store::{NewReport, Policy};
use crate::table::Refusal;

const OPERATOR: &str = "operator";
const MODERATORS: &str = "moderators";
const REPORTS_KEPT_PER_PLAYER: i64 = 20;
/// As many of the longest as fit one message.
const REPORTS_A_PAGE: usize = 3;

/// The text may begin with whom it is for. Otherwise that is the moderators, if there are any.
pub(crate) async fn report(call: &Call<'_>, command: &Command) -> Result<Answer, Refusal> {
    let (words, server) = (call.words, call.asker.server.as_deref());
    let (first, rest) = command.text.split_once(' ').unwrap_or((&command.text, ""));
    let named = [OPERATOR, MODERATORS].into_iter().find(|it| it.eq_ignore_ascii_case(first));
    let Some(text) = speech(call, if named.is_some() { rest } else { &command.text })? else {
        let button = |to| Button::of_room(Verb::Report, to);
        return Ok(match named.or(server.is_none().then_some(OPERATOR)) {
            Some(to) => form(&button(to), "button-report", words),
            None => {
                let label = |to| say!(words, "button-report-to", operator = to == OPERATOR);
                let buttons =
                    [MODERATORS, OPERATOR].map(|to| button(to).labelled(label(to), Emphasis::Main));
                Answer::Note(Content::from(say!(words, "report-how")).with_actions(buttons.into()))
            }
        });
    };
    call.may(Deed::Report)?;
    // Someone whom the moderators have banned can still turn to the operator.
    let to_moderators = server.is_some() && named != Some(OPERATOR) && call.bans().await.is_ok();
    let (id, at) = (call.router.new_id(), call.around.clock.now());
    let new = NewReport { id, at, reporter: call.profile.id, server, to_moderators, text: &text };
    call.around.store.add_report(new, REPORTS_KEPT_PER_PLAYER).await?;
    call.spend(Deed::Report);

    let place = call.policy.reports_to.clone().filter(|_| to_moderators);
    match place.map(|id| Place { id, ..call.asker.place.clone() }) {
        Some(place) => {
            let words = words.speaking(call.policy.language.unwrap_or_default());
            call.post(vec![card(call, Address::Place(place), "reported", &text, words)]).await?;
        }
        None => tracing::warn!("a player has reported abuse; `bettler reports` shows it"),
    }
    let to = match (to_moderators, &call.policy.reports_to) {
        (true, Some(_)) => MODERATORS,
        (true, None) => "both",
        (false, _) => OPERATOR,
    };
    let done = Text::lines([
        say!(words, "done-report", to = to),
        super::privacy::contact(&call.around.settings, words),
    ]);
    Ok(Answer::Private(done.into()))
}

/// `typed` is `here`, `off` or a page.
pub(super) async fn reports(call: &Call<'_>, server: &str, typed: &str) -> Result<Answer, Refusal> {
    let (store, words) = (&call.around.store, call.words);
    let here = typed.eq_ignore_ascii_case("here");
    if here || typed.eq_ignore_ascii_case("off") {
        let reports_to = here.then(|| call.asker.place.id.clone());
        store.set_policy(server, &Policy { reports_to, ..call.policy.clone() }).await?;
        return Ok(Answer::Note(say!(words, "done-reports-to", here = here).into()));
    }
    let all = store.reports_in(server).await?;
    let page = Page::read(typed, REPORTS_A_PAGE).within(all.len());
    let (shown, more) = page.of(&all);
    let lines = shown.iter().map(|report| {
        let (name, text) = (Text::quoted(&report.reporter), Text::quoted(&report.text));
        say!(words, "reports-line", date = Text::plain(date(report.at)), name = name, text = text)
    });
    let text = Text::lines([say!(words, "reports", count = all.len())].into_iter().chain(lines));
    let content = page.turnable(text.into(), Verb::Reports, more, words);
    Ok(if call.is_private() { call.page(content) } else { Answer::Private(content) })
}
