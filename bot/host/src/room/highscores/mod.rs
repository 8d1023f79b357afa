//! `highscores`.

mod listing;
mod query;
mod record;

use bettler_core::command::PAGE;
use bettler_core::message::Unpainted;
use bettler_core::port::{Action, Answer, Content, Emphasis, Text};
use bettler_core::prose::say;

use super::people::named;
use super::post::{may_post, post, post_locale};
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::store::{Period, Readers};
use listing::Listing;
use query::Query;

pub(super) use query::periods;
pub(super) use record::record;

pub(crate) async fn highscores(cx: &Context<'_>, words: &str) -> Result<Answer> {
    let query = Query::read(words, cx.now())?;
    // Anywhere else, everyone reads the answer as it is.
    if query.post && cx.is_private() {
        return post_for_all(cx, Query { post: false, ..query }).await;
    }
    let listing = Listing::read(cx, Query { post: false, ..query }, cx.readers()).await?;
    let (locale, in_a_chat) = (cx.locale, cx.locale.can(|it| it.other_places));
    let own_mark = if in_a_chat { say!(locale, "highscores-own") } else { Text::default() };
    let mut body = listing.draw(&own_mark, locale);
    let absent = in_a_chat && !listing.is_empty() && !listing.has_own_row();
    let absent = absent.then(|| say!(locale, "highscores-absent"));
    let how = say!(locale, "highscores-how", periods = in_a_chat);
    body.content.foot = Text::lines([absent.unwrap_or_default(), body.content.foot, how]);
    let body = Unpainted { content: with_buttons(cx, &listing, body.content), ..body };
    let content = cx.services.outbox.draw(&body).await;
    Ok(if query.instead { Answer::Menu(content) } else { Answer::Note(content) })
}

fn with_buttons(cx: &Context, listing: &Listing, content: Content) -> Content {
    let (locale, game, shown) = (cx.locale, cx.locale.game(), listing.query);
    let to = |query: Query, label| query.button(game).labelled(label, Emphasis::Quiet);
    let other = Query { page: 1, ..shown };
    let (overall, solo) = (!shown.overall, shown.solo != Some(true));
    let mut lists = Vec::new();
    if !cx.actor.direct {
        lists.push(to(Query { overall, ..other }, say!(locale, "button-scope", overall)));
    }
    lists.push(to(Query { solo: Some(solo), ..other }, say!(locale, "button-company", solo)));
    if cx.actor.panel && !listing.is_empty() && cx.may_show_a_table().is_ok() {
        let post = to(Query { post: true, ..shown }, say!(locale, "button-post"));
        lists.push(Action { emphasis: Emphasis::Main, ..post });
    }
    let labels = ["button-period-all", "button-period-year", "button-period-month"];
    let periods = Period::around(cx.now()).into_iter().zip(labels);
    let periods = periods.filter(|(period, _)| *period != shown.period);
    let periods = periods.map(|(period, label)| to(Query { period, ..other }, say!(locale, label)));
    let content = content.with_actions(lists).with_actions(periods.collect());
    let command = format!("{} highscores {} {PAGE}", game.name(), shown.words());
    let turn = |page| Query { page, ..shown }.button(game);
    listing.page.with_turns(content, &command, turn, listing.more, locale)
}

/// The list is read anew, with only the names that everyone in the server may know.
async fn post_for_all(cx: &Context<'_>, query: Query) -> Result<Answer> {
    may_post(cx).await?;
    let listing = Listing::read(cx, query, Readers { player: None, ..cx.readers() }).await?;
    if listing.is_empty() {
        return Err(Refusal::NothingToPost);
    }
    let locale = post_locale(cx);
    let mut body = listing.draw(&Text::plain("←"), locale);
    let by = say!(locale, "highscores-posted", name = named(&cx.profile, locale));
    body.content.foot = Text::lines([body.content.foot, by]);
    let own = Query { page: 1, ..listing.query }.button(locale.game());
    body.content.actions =
        vec![vec![own.labelled(say!(locale, "button-own-row"), Emphasis::Quiet)]];
    post(cx, body).await
}
