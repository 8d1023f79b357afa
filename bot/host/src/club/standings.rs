//! `club standings`.

use bettler_core::club::{Listing, ROWS_A_PAGE, Showing, night_file, status};
use bettler_core::command::{Button, Fields, Verb};
use bettler_core::port::{Answer, Attachment, Content, Emphasis, Request, Text};
use bettler_core::prose::say;

use super::find::{Wanted, check_may_enter, find};
use crate::refusal::Result;
use crate::request::Context;
use crate::room::Page;

pub(crate) async fn standings(cx: &Context<'_>, given: &Fields) -> Result<Answer> {
    let Showing { code, page, exports } = Showing::read(given);
    let (held, locale) = (find(cx, &code, Wanted::Played).await?, cx.locale);
    check_may_enter(cx, &held).await?;
    let is_here = held.night.is_in(&cx.actor.place, cx.actor.parent.as_ref());
    let (night, roster) = held.release();
    let listing = Listing::of_night(&night, &roster, locale);
    let answer = match listing.players() {
        0 if !night.has_begun() => {
            Answer::Note(status(&night, &roster, &cx.services.platforms, locale))
        }
        1.. if exports => file(cx, night_file(&night, &roster, locale)),
        _ => paged(cx, &listing, page, (Verb::ClubStandings, "standings", &night.code)).await,
    };
    // Its names stay in the night's own places.
    Ok(match answer {
        Answer::Note(content) if !is_here => Answer::Private(content),
        answer => answer,
    })
}

pub(super) fn file(cx: &Context, attachment: Option<Attachment>) -> Answer {
    let file = Text::plain(attachment.as_ref().map_or("", |it| &it.file_name));
    Answer::Note(Content { attachment, ..say!(cx.locale, "club-exported", file).into() })
}

/// A page of `listing`, with buttons for `verb`, which is typed as `word` and is about `which`.
pub(super) async fn paged(
    cx: &Context<'_>,
    listing: &Listing<'_>,
    page: usize,
    (verb, word, which): (Verb, &str, &str),
) -> Answer {
    let page = Page::new(page, ROWS_A_PAGE).within(listing.players());
    let (mut body, locale) = (listing.page(page.skipped(), cx.profile.id), cx.locale);
    let more = page.skipped() + ROWS_A_PAGE < listing.players();
    let button = |number| Button::of_room(verb, format!("{which} page {number}"));
    let turns = page.with_turns(
        Content::default(),
        &format!("club {word} {which} page"),
        button,
        more,
        locale,
    );
    let export = Button::of_room(verb, format!("{which} export"));
    let export = export.labelled(say!(locale, "button-club-export"), Emphasis::Quiet);
    let buttons =
        turns.actions.concat().into_iter().chain((listing.players() > 0).then_some(export));
    body.content = body.content.with_actions(buttons.collect());
    body.content.foot = Text::lines([body.content.foot, turns.foot.clone()]);
    if let Some(picture) = &mut body.picture {
        picture.brief = Text::lines([picture.brief.clone(), turns.foot]);
    }
    let content = cx.services.outbox.draw(&body).await;
    // The button under the standings in the channel must not replace them.
    match &cx.incoming.request {
        Request::Press(id) if id.contains(" page ") => Answer::Menu(content),
        _ => Answer::Note(content),
    }
}
