//! `create`.

use bettler_core::command::{NAME, PASSWORD, PUBLIC};
use bettler_core::port::{Answer, Content, PlaceKind, Text};
use bettler_core::prose::{clean, say};
use bettler_core::screen;
use bettler_core::settings::{LimitedAction, MAX_TABLE_NAME_GRAPHEMES};
use bettler_core::table::{Origin, PasswordLock, TableRefusal, TableSpec};

use crate::refusal::{GuestRefusal, Refusal, Result};
use crate::request::Context;
use crate::room::{self, SetUp};

pub(crate) async fn create(cx: &Context<'_>, changes: &[(String, String)]) -> Result<Answer> {
    let (locale, game) = (cx.locale, cx.locale.game());
    let is_own = |key: &str| [NAME, PASSWORD, PUBLIC].contains(&key);
    let (own, changes): (Vec<_>, Vec<_>) = changes.iter().cloned().partition(|it| is_own(&it.0));
    let given = |wanted| own.iter().find(|(key, _)| key == wanted).map(|(_, value)| value.as_str());
    let name = given(NAME).map(|name| clean(name, MAX_TABLE_NAME_GRAPHEMES));
    let name = name.filter(|name| !name.is_empty());
    let is_on = |flag| given(flag).is_some_and(room::is_on);
    let (locked, server) = (is_on(PASSWORD), cx.server());
    let set_up = SetUp::new(cx, game, &server).await?;
    let options = set_up.options(&set_up.expand(&changes).await?).await?;

    cx.check_guest_table(game, &options, &changes)?;
    if cx.actor.guest && is_on(PUBLIC) {
        return Err(GuestRefusal::Public.into());
    }
    may_create(cx, &server).await?;
    // Chat would move the field of a race, so that gets a thread even in a free channel.
    let threaded = cx.incoming.kind == PlaceKind::Threaded;
    if (threaded && game.mode().needs_quiet) || !cx.clear_place().await? {
        if !threaded {
            return Err(TableRefusal::PlaceTaken.into());
        }
        cx.may(LimitedAction::Thread)?;
        cx.spend(LimitedAction::Thread);
        let host = Text::quoted(cx.profile.name_in(locale.server()));
        let table = name.map_or_else(|| say!(locale, "table-of", host), Text::quoted);
        let name = say!(locale, "thread-name", game = locale.of_game("title"), table).to_string();
        return Ok(Answer::Thread { name });
    }

    let lock = if locked { PasswordLock::Awaited } else { PasswordLock::None };
    let spec = cx.state.new_table(game, options.clone(), server.clone()).hosted_by(&cx.actor);
    let origin = if locale.can(|it| it.other_places) { Origin::Created } else { Origin::Keyboard };
    let spec = TableSpec { name, origin, public: is_on(PUBLIC), lock, ..spec };
    let id = cx.state.open_table(spec, cx.changes()).await?.current().table.id;
    cx.spend(LimitedAction::Table);
    if !cx.actor.guest {
        room::tell_of_table(cx, id).await;
    }
    let offer = if room::chooses_options(&changes) {
        set_up.remember(&options).await;
        Content::default()
    } else {
        set_up.offer(id, &options).await
    };
    Ok(match locked {
        true => Answer::Form(screen::password_form(id, locale)),
        false => confirm(cx, offer),
    })
}

fn confirm(cx: &Context, offer: Content) -> Answer {
    let content = Content { head: say!(cx.locale, "done-create"), ..offer };
    // Without buttons, the lobby is all that shows of a mere confirmation.
    match content.foot.is_empty() || cx.locale.can(|it| it.buttons) {
        true => Answer::Done(content),
        false => Answer::Note(content),
    }
}

async fn may_create(cx: &Context<'_>, server: &str) -> Result<()> {
    cx.bans().await?;
    cx.may_show_a_table()?;
    cx.state.check_room(cx.actor.player, false, None).await?;
    let settings = &cx.services.settings;
    if !cx.actor.direct && settings.commands_per_second.is_some() {
        cx.may(LimitedAction::Table)?;
    }
    if cx.state.is_full(server).await? {
        return Err(Refusal::TooManyTables);
    }
    cx.check_send_budget()
}
