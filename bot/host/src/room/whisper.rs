//! `whisper`, `reply`, `block` and `unblock`.

use super::people;
use super::talk::{card, form, speech, words_for};
use crate::allowance::Deed;
use crate::command::{Button, Command, Verb};
use crate::outbox::Address;
use crate::port::{Answer, Emphasis, Text};
use crate::preferences::Whispers;
use crate::prose::say;
use crate::router::Call;
use crate::settings::MAX_BLOCKS_PER_PLAYER;
use crate::store::{PlayerId, Postcard, Profile};
use crate::table::Refusal;

const MOST_WORDS_IN_A_NAME: usize = 4;

fn reply_button(to: PlayerId) -> Button {
    Button::of_room(Verb::Reply, format!("#{}", to.tag()))
}

pub(crate) async fn whisper(call: &Call<'_>, command: &Command) -> Result<Answer, Refusal> {
    let (store, words, me) = (&call.around.store, call.words, call.profile.id);
    if !call.is_private() {
        return Err(call.refuse("refused-whisper-in-the-open"));
    }
    call.bans().await?;
    let (reader, typed) = addressee(call, command).await?;
    let Some(text) = speech(call, typed)? else {
        return match command.verb == Verb::Reply && !command.word.is_empty() {
            true => Ok(form(&reply_button(reader.id), "button-reply", words)),
            false => Err(call.refuse("refused-no-speech")),
        };
    };
    call.may(Deed::Talk)?;
    let name = people::name_or_account(call, Some(&reader), people::privately(call)).await?;
    let welcome = match reader.preferences.whispers {
        _ if reader.id == me => return Err(call.refuse("refused-yourself")),
        Whispers::Known => store.knows(me, reader.id).await?,
        Whispers::Anyone => true,
        Whispers::Off => false,
    };
    // Being blocked looks like any other closed door.
    if !welcome || store.blockers_of(me).await?.contains(&reader.id) {
        call.spend(Deed::Talk);
        return Err(Refusal::Worded(say!(words, "refused-no-whispers", name = name)));
    }
    let undelivered = say!(words, "whisper-undelivered", name = name.clone());
    let theirs = words_for(call, &reader).ok_or_else(|| Refusal::Worded(undelivered.clone()))?;
    // They know the sender by the name that they see in the server, if they share this one.
    let shared = store.servers_of(reader.id).await?;
    let theirs = theirs.in_server(words.server().filter(|it| shared.iter().any(|own| own == it)));
    let own_direct = Address::Direct(call.profile.account.clone());
    let bounce = Postcard {
        to: own_direct,
        text: undelivered,
        actions: Vec::new(),
        sender: me,
        recipient: Some(me),
        bounce: None,
    };
    let whisper = Postcard {
        actions: vec![reply_button(me).labelled(say!(theirs, "button-reply"), Emphasis::Main)],
        recipient: Some(reader.id),
        bounce: Some(Box::new(bounce)),
        ..card(call, Address::Direct(reader.account.clone()), "whispered", &text, theirs)
    };
    call.post(vec![whisper]).await?;
    call.spend(Deed::Talk);
    Ok(Answer::Private(say!(words, "done-whisper", name = name, text = Text::quoted(text)).into()))
}

/// Whom `command` is for, and the rest of it. A typed name may have several words, so a line may begin
/// with the names of several players; only an account or a tag settles that.
async fn addressee<'a>(
    call: &Call<'_>,
    command: &'a Command,
) -> Result<(Profile, &'a str), Refusal> {
    let (store, line) = (&call.around.store, command.text.as_str());
    if !command.word.is_empty() {
        return Ok((
            people::find(call, &command.word).await?.ok_or_else(|| people::nobody(call))?,
            line,
        ));
    }
    if command.verb == Verb::Reply {
        call.router.post.collect().await?;
        let last = store.last_whisperer(call.profile.id).await?;
        let reader = store.profile(last.ok_or_else(|| call.refuse("refused-no-whisperer"))?, None);
        let reader = Some(reader.await?).filter(|it| !it.is_gone());
        return Ok((reader.ok_or_else(|| people::nobody(call))?, line));
    }
    let gaps = line.match_indices(' ').map(|(at, _)| at).chain([line.len()]);
    let (mut players, mut rest) = (Vec::new(), line);
    for end in gaps.take(MOST_WORDS_IN_A_NAME).collect::<Vec<_>>() {
        if let Some(reader) = people::exactly(call, &line[..end]).await? {
            return Ok((reader, &line[end..]));
        }
        for player in people::called(call, &line[..end]).await? {
            if !players.contains(&player) {
                players.push(player);
                rest = &line[end..];
            }
        }
    }
    Ok((people::only(call, &players).await?.ok_or_else(|| people::nobody(call))?, rest))
}

pub(crate) async fn block(call: &Call<'_>, command: &Command) -> Result<Answer, Refusal> {
    let (store, me) = (&call.around.store, call.profile.id);
    let (blocking, blocked) = (command.verb == Verb::Block, store.blocked_by(me).await?);
    if command.word.is_empty() {
        let names = people::names(call, &blocked, people::privately(call)).await?;
        return Ok(Answer::Private(
            say!(call.words, "blocks", count = blocked.len(), names = names).into(),
        ));
    }
    let (marks, profile) = people::marks(call, &command.word).await?;
    if blocking && (profile.is_none() || blocked.len() >= MAX_BLOCKS_PER_PLAYER) {
        return Err(if profile.is_none() {
            people::nobody(call)
        } else {
            call.refuse("refused-too-many-blocks")
        });
    }
    store.set_block(me, &marks, blocking).await?;
    let name = people::name_or_account(call, profile.as_ref(), people::privately(call)).await?;
    Ok(Answer::Private(say!(call.words, "done-block", on = blocking, name = name).into()))
}
