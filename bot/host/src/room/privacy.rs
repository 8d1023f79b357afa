//! `privacy` and `forget`.

use super::link::depart;
use crate::command::{Button, Verb};
use crate::port::{Answer, Content, Emphasis, Span, Text};
use crate::prose::{Words, say};
use crate::router::Call;
use crate::settings::HostSettings;
use crate::table::Refusal;

pub(crate) fn privacy(settings: &HostSettings, words: Words) -> Content {
    let policy = settings.privacy_url.clone();
    let policy =
        policy.map(|url| say!(words, "privacy-policy", link = Text::from(Span::Link(url))));
    let summary = say!(words, "privacy", days = settings.logs_keep.as_secs() / (24 * 60 * 60));
    // They stand first, so that a platform that cuts a long message keeps them.
    Text::paragraphs([Text::lines(policy.into_iter().chain([contact(settings, words)])), summary])
        .into()
}

pub(super) fn contact(settings: &HostSettings, words: Words) -> Text {
    let line =
        |contact: &String| say!(words, "contact", contact = Text::code(contact.replace('`', "'")));
    settings.contact.as_ref().map(line).unwrap_or_default()
}

pub(crate) async fn forget(call: &Call<'_>, choice: &str) -> Result<Answer, Refusal> {
    let (store, words, me) = (&call.around.store, call.words, call.profile.id);
    let tables = call.own_tables().await?;
    if let Some((table, _)) = tables.iter().find(|(_, seated)| *seated) {
        return Err(Refusal::Worded(say!(
            words.about(table.stand().table.game),
            "refused-forget-seated"
        )));
    }
    let resigns = tables.iter().any(|(table, _)| table.stand().table.ongoing().is_some());
    if choice != "confirm" {
        let confirm = Button::of_room(Verb::Forget, "confirm")
            .labelled(say!(words, "button-forget"), Emphasis::Danger);
        return Ok(Answer::Note(
            Content::from(Text::lines(
                resigns
                    .then(|| say!(words, "forget-resigns"))
                    .into_iter()
                    .chain([say!(words, "forget-question")]),
            ))
            .with_actions(vec![confirm]),
        ));
    }
    depart(call, me).await?;
    let accounts = store.accounts(me).await?;
    store.forget_player(me).await?;
    call.recast(me).await;
    // Their tables are removing the hands in their DM, which may take a while.
    call.around.outbox.save().await?;
    store.forget_messages_to(&accounts).await?;
    store.scrub().await?;
    Ok(call.page(say!(words, "done-forget").into()))
}
