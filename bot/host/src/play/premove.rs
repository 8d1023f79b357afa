//! `premove`: choosing a move before one's turn, and taking it back. Every answer is private.

use bettler_core::command::CommandRefusal;
use bettler_core::port::{Answer, Content, Request, Text};
use bettler_core::screen;
use bettler_core::table::{PremoveRequest, TableCommand, TableRefusal};

use crate::refusal::{Refusal, Result};
use crate::request::Context;

pub(crate) async fn premove(cx: &Context<'_>, choice: &str) -> Result<Answer> {
    let (handle, pressed) = (cx.table().await?, matches!(cx.incoming.request, Request::Press(_)));
    if let Some(own) = handle.current().table.person(cx.profile.id)
        && own.platform != cx.actor.place.platform
    {
        return Err(Refusal::OtherPlatform(cx.services.label_of(&own.platform)));
    }
    let request = match choice {
        "" => None,
        _ if pressed => Some(PremoveRequest::pressed(choice).ok_or(CommandRefusal::UnknownButton)?),
        _ => Some(PremoveRequest::typed(choice)),
    };
    let mut refusal = None;
    if let Some(request) = request {
        match cx.ask(&handle, TableCommand::Premove(request)).await {
            Ok(_) => {}
            Err(Refusal::Table(why @ (TableRefusal::Premove(_) | TableRefusal::Move(_)))) => {
                refusal = Some(why);
            }
            Err(other) => return Err(other),
        }
    }
    let current = handle.current();
    let seat = current.table.premove_seat(&cx.actor)?;
    let menu = cx.screen(&current).premove_menu(seat, choice.is_empty() || refusal.is_some());
    let locale = cx.locale.about(current.table.game);
    let why = refusal.map(|it| screen::table_refusal(&it, &cx.services.settings, locale).text());
    let menu = Content { head: Text::paragraphs([why.unwrap_or_default(), menu.head]), ..menu };
    // Only the note's own buttons carry a choice. The one that opens it is on the hand, which stays.
    Ok(if pressed && !choice.is_empty() { Answer::Menu(menu) } else { Answer::Private(menu) })
}
