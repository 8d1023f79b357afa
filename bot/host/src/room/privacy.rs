//! `privacy` and `forget`.

use bettler_core::command::{Button, Verb};
use bettler_core::port::{Answer, Content, Emphasis, Span, Text};
use bettler_core::prose::{Locale, say};
use bettler_core::settings::HostSettings;

use super::link::depart;
use crate::refusal::{Refusal, Result};
use crate::request::Context;

pub(crate) fn privacy(settings: &HostSettings, locale: Locale) -> Content {
    let link = settings.privacy_url.clone().map(|url| Text::from(Span::Link(url)));
    let policy = link.map(|link| say!(locale, "privacy-policy", link)).unwrap_or_default();
    let summary = say!(locale, "privacy", days = settings.log_retention.as_secs() / (24 * 60 * 60));
    // The link and the contact come first, so that a platform that cuts a long message keeps them.
    let text = Text::paragraphs([Text::lines([policy, contact(settings, locale)]), summary]);
    let erase =
        Button::of_room(Verb::Forget, "").labelled(say!(locale, "button-erase"), Emphasis::Quiet);
    Content::from(text)
        .with_actions(Vec::from_iter(locale.can(|it| it.other_places).then_some(erase)))
}

pub(super) fn contact(settings: &HostSettings, locale: Locale) -> Text {
    let Some(contact) = &settings.contact else { return Text::default() };
    say!(locale, "contact", contact = Text::code(contact.replace('`', "'")))
}

pub(crate) async fn forget(cx: &Context<'_>, confirmed: bool) -> Result<Answer> {
    let (store, locale, me) = (cx.store, cx.locale, cx.profile.id);
    let tables = cx.own_tables().await?;
    if let Some((table, _)) = tables.iter().find(|(_, seated)| *seated) {
        return Err(Refusal::ForgetSeated(table.current().table.game));
    }
    let resigns = tables.iter().any(|(table, _)| table.current().table.ongoing().is_some());
    if !confirmed {
        let confirm = Button::of_room(Verb::Forget, "confirm")
            .labelled(say!(locale, "button-forget"), Emphasis::Danger);
        let warning = if resigns { say!(locale, "forget-resigns") } else { Text::default() };
        let question = Text::lines([warning, say!(locale, "forget-question")]);
        return Ok(Answer::Note(Content::from(question).with_actions(vec![confirm])));
    }
    depart(cx, me).await?;
    let accounts = store.accounts(me).await?;
    store.forget_player(me).await?;
    cx.services.outbox.avatars().forget(me);
    cx.reload_profiles(me).await;
    // Their tables are removing the hands in their DM, which may take a while.
    cx.services.outbox.save().await?;
    store.forget_messages_to(&accounts).await?;
    store.truncate_wal().await?;
    Ok(cx.page(say!(locale, "done-forget").into()))
}
