//! `whisper`, `reply`, `block` and `unblock`.

use bettler_core::command::{Button, Verb};
use bettler_core::ids::PlayerId;
use bettler_core::message::Address;
use bettler_core::player::{Profile, Whispers};
use bettler_core::port::{Answer, Emphasis, Text};
use bettler_core::prose::say;
use bettler_core::settings::{LimitedAction, MAX_BLOCKS_PER_PLAYER};

use super::people::{self, MOST_WORDS_IN_A_NAME};
use super::talk::{direct_note, form, locale_for, speech, talk_message};
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::store::TalkMessage;

fn reply_button(to: PlayerId) -> Button {
    Button::of_room(Verb::Reply, format!("#{}", to.tag()))
}

/// Without `to`, the line begins with the reader's name.
pub(crate) async fn whisper(cx: &Context<'_>, to: &str, line: &str) -> Result<Answer> {
    may_whisper(cx).await?;
    let (reader, typed) = match to {
        "" => addressee(cx, line).await?,
        to => (people::find(cx, to).await?.ok_or(Refusal::NoSuchPlayer)?, line),
    };
    send(cx, reader, speech(cx, typed)?.ok_or(Refusal::NoSpeech)?).await
}

/// Without `to`, it goes to whoever whispered to the actor last.
pub(crate) async fn reply(cx: &Context<'_>, to: &str, typed: &str) -> Result<Answer> {
    may_whisper(cx).await?;
    let reader = if to.is_empty() {
        cx.state.talk.process_receipts().await?;
        let last = cx.store.last_whisperer(cx.profile.id).await?.ok_or(Refusal::NoWhisperer)?;
        Some(cx.store.profile(last, None).await?).filter(|it| !it.is_gone())
    } else {
        people::find(cx, to).await?
    };
    let reader = reader.ok_or(Refusal::NoSuchPlayer)?;
    match speech(cx, typed)? {
        Some(text) => send(cx, reader, text).await,
        None if to.is_empty() => Err(Refusal::NoSpeech),
        None => Ok(form(&reply_button(reader.id), "button-reply", cx.locale)),
    }
}

async fn may_whisper(cx: &Context<'_>) -> Result<()> {
    if cx.is_private() { cx.bans().await.map(drop) } else { Err(Refusal::WhisperInTheOpen) }
}

async fn send(cx: &Context<'_>, reader: Profile, text: String) -> Result<Answer> {
    let (store, locale, me) = (cx.store, cx.locale, cx.profile.id);
    cx.may(LimitedAction::Talk)?;
    let name = people::name_or_account(cx, Some(&reader), people::privately(cx)).await?;
    let welcome = match reader.preferences.whispers {
        _ if reader.id == me => return Err(Refusal::Yourself),
        Whispers::Known => store.knows(me, reader.id).await?,
        Whispers::Anyone => true,
        Whispers::Off => false,
    };
    // A blocked sender gets the same answer as anyone else who may not whisper.
    if !welcome || store.blockers_of(me).await?.contains(&reader.id) {
        cx.spend(LimitedAction::Talk);
        return Err(Refusal::NoWhispers(name));
    }
    let undelivered = say!(locale, "whisper-undelivered", name = name.clone());
    let theirs = locale_for(cx, &reader).ok_or(Refusal::WhisperUndelivered(name.clone()))?;
    // They know the sender by the name that they see in the server, if they share this one.
    let shared = store.servers_of(reader.id).await?;
    let theirs = theirs.in_server(locale.server().filter(|it| shared.iter().any(|own| own == it)));
    let whisper = TalkMessage {
        actions: vec![reply_button(me).labelled(say!(theirs, "button-reply"), Emphasis::Main)],
        recipient: Some(reader.id),
        bounce: Some(Box::new(direct_note(&cx.profile, undelivered.into()))),
        ..talk_message(cx, Address::Direct(reader.account.clone()), "whispered", &text, theirs)
    };
    cx.send_talk(vec![whisper]).await?;
    cx.spend(LimitedAction::Talk);
    Ok(Answer::Private(say!(locale, "done-whisper", name, text = Text::quoted(text)).into()))
}

/// Whom `line` is for, and the rest of it. A typed name may have several words, so a line may begin
/// with the names of several players; only an account or a tag settles that.
async fn addressee<'a>(cx: &Context<'_>, line: &'a str) -> Result<(Profile, &'a str)> {
    let gaps = line.match_indices(' ').map(|(at, _)| at).chain([line.len()]);
    let (mut players, mut rest) = (Vec::new(), line);
    for end in gaps.take(MOST_WORDS_IN_A_NAME).collect::<Vec<_>>() {
        if let Some(reader) = people::find_exactly(cx, &line[..end]).await? {
            return Ok((reader, &line[end..]));
        }
        for player in people::called(cx, &line[..end]).await? {
            if !players.contains(&player) {
                players.push(player);
                rest = &line[end..];
            }
        }
    }
    Ok((people::only(cx, &players).await?.ok_or(Refusal::NoSuchPlayer)?, rest))
}

pub(crate) async fn block(cx: &Context<'_>, person: &str, blocking: bool) -> Result<Answer> {
    let (store, me) = (cx.store, cx.profile.id);
    let blocked = store.blocked_by(me).await?;
    if person.is_empty() {
        let names = people::names(cx, &blocked, people::privately(cx)).await?;
        return Ok(Answer::Private(say!(cx.locale, "blocks", count = blocked.len(), names).into()));
    }
    let (account_hashes, profile) = people::account_hashes(cx, person).await?;
    if blocking && (profile.is_none() || blocked.len() >= MAX_BLOCKS_PER_PLAYER) {
        return Err(if profile.is_none() { Refusal::NoSuchPlayer } else { Refusal::TooManyBlocks });
    }
    store.set_block(me, &account_hashes, blocking).await?;
    let name = people::name_or_account(cx, profile.as_ref(), people::privately(cx)).await?;
    Ok(Answer::Private(say!(cx.locale, "done-block", on = blocking, name).into()))
}
