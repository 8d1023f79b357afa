//! What an organiser can do to a night.

use bettler_core::club::{ClubRefusal, Correcting, Correction, News, Phase, substitution};
use bettler_core::command::{Button, Fields, Verb, chosen_name};
use bettler_core::ids::PlayerId;
use bettler_core::port::{Answer, Content, Emphasis, Text};
use bettler_core::prose::{clean, likeness, say};

use super::director::{add_next_week, tell_of_the_end};
use super::find::{Wanted, check_organises, find};
use super::held::Held;
use super::tables;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::room;

const REASON_GRAPHEMES: usize = 120;

async fn own_night<'a>(cx: &Context<'a>, code: &str, wanted: Wanted) -> Result<Held<'a>> {
    let held = find(cx, code, wanted).await?;
    check_organises(cx, &held.night.server).await?;
    Ok(held)
}

/// The organiser, as the night's people know them.
fn organiser(cx: &Context, held: &Held) -> Text {
    Text::quoted(cx.profile.name_in(Some(&held.night.server)))
}

/// Where the night is shown, its own messages say what was done.
fn done(cx: &Context, held: &Held) -> Answer {
    let content = say!(cx.locale, "done-club").into();
    if held.night.is_in(&cx.actor.place, None) {
        Answer::Done(content)
    } else {
        Answer::Note(content)
    }
}

pub(crate) async fn start(cx: &Context<'_>, code: &str) -> Result<Answer> {
    let mut held = own_night(cx, code, Wanted::Open).await?;
    held.night.start(cx.now())?;
    held.commit(cx.changes()).await?;
    Ok(done(cx, &held))
}

pub(crate) async fn pause(cx: &Context<'_>, code: &str, is_paused: bool) -> Result<Answer> {
    let (mut held, mut changes) = (own_night(cx, code, Wanted::Open).await?, cx.changes());
    if is_paused { held.night.pause(cx.now()) } else { held.night.resume(cx.now()) }?;
    held.announce(
        &mut changes,
        &News::Paused { by: organiser(cx, &held), is_paused },
        cx.profile.id,
    );
    held.commit(changes).await?;
    Ok(done(cx, &held))
}

/// The one of the night's people whom `typed` names.
async fn person(cx: &Context<'_>, held: &Held<'_>, typed: &str) -> Result<Option<PlayerId>> {
    if let Some(profile) = room::find_exactly(cx, typed).await? {
        return Ok(Some(profile.id));
    }
    let wanted = [typed, chosen_name(typed)].map(|it| likeness(it.trim().trim_start_matches('@')));
    let mut named = held.roster.profiles.iter().filter(|it| {
        let names = [it.name_in(Some(&held.night.server)), it.name_in(cx.locale.server())];
        !it.is_gone() && names.iter().any(|name| wanted.contains(&likeness(it.id.untag(name))))
    });
    let first = named.next().map(|it| it.id).filter(|_| !typed.is_empty());
    match first.zip(named.find(|it| Some(it.id) != first)) {
        Some((one, other)) => {
            let names = [one, other.id].map(|it| held.roster.name(it, cx.locale));
            Err(Refusal::SeveralPlayers(Text::join(names, ", ")))
        }
        None => Ok(first),
    }
}

pub(crate) async fn substitute(cx: &Context<'_>, given: &Fields) -> Result<Answer> {
    let (mut held, mut changes) = (own_night(cx, "", Wanted::Open).await?, cx.changes());
    let (mut named, mut refusal) = (None, ClubRefusal::NobodyNamed);
    for (out, by) in substitution(given) {
        let Some(out) = person(cx, &held, &out).await? else { continue };
        match person(cx, &held, &by).await? {
            None if !by.is_empty() => refusal = ClubRefusal::SubstituteNotIn,
            by => named = named.or(Some((out, by))),
        }
    }
    let (out, substitute) = named.ok_or(refusal)?;
    let playing = tables::playing(&held).await?.into_iter();
    let playing: Vec<_> = playing.filter_map(|(index, table)| Some((index, table.ok()?))).collect();
    if held.night.phase == Phase::Round
        && substitute.is_some_and(|it| tables::is_seated(&held.night, &playing, it))
    {
        return Err(ClubRefusal::SubstitutePlays.into());
    }
    held.night.substitute(out, substitute)?;
    held.announce(
        &mut changes,
        &News::Substituted { by: organiser(cx, &held), out, substitute },
        out,
    );
    held.commit(changes).await?;
    Ok(done(cx, &held))
}

pub(crate) async fn correct(cx: &Context<'_>, given: &Fields) -> Result<Answer> {
    let Correcting { person: typed, points, reason, night } = Correcting::read(given)?;
    if !night.is_empty() && !super::is_night_code(&night) {
        return Err(ClubRefusal::NoNight.into());
    }
    let (mut held, mut changes) = (own_night(cx, &night, Wanted::Played).await?, cx.changes());
    let player = person(cx, &held, &typed).await?.ok_or(ClubRefusal::NobodyNamed)?;
    let (correction, reason) = (Correction { player, points }, clean(&reason, REASON_GRAPHEMES));
    held.night.correct(correction)?;
    held.announce(
        &mut changes,
        &News::Corrected { by: organiser(cx, &held), correction, reason },
        player,
    );
    held.commit(changes).await?;
    Ok(done(cx, &held))
}

/// It asks first. `all` also ends the weeks to come.
pub(crate) async fn end(cx: &Context<'_>, given: &Fields) -> Result<Answer> {
    let words = given.words();
    let has = |word: &str| words.iter().any(|it| it == word);
    let code = words.iter().find(|word| super::is_night_code(word)).map_or("", String::as_str);
    let (mut held, locale) = (own_night(cx, code, Wanted::Open).await?, cx.locale);
    let night = &mut held.night;
    if !night.is_open() {
        return Err(ClubRefusal::Over.into());
    } else if !has("confirm") && !has("all") {
        let (title, begun, weekly) =
            (night.title(locale), night.has_begun(), night.weekly.is_some());
        let button = |word, label| {
            Button::of_room(Verb::ClubEnd, format!("{} {word}", night.code))
                .labelled(say!(locale, label), Emphasis::Danger)
        };
        let all = weekly.then(|| button("all", "button-club-end-all"));
        let buttons = [button("confirm", "button-club-end")].into_iter().chain(all).collect();
        let question = Text::lines([
            say!(locale, "club-end-question", title, begun),
            say!(locale, "club-end-how", weekly),
        ]);
        return Ok(Answer::Note(Content::from(question).with_actions(buttons)));
    }
    night.weekly.take_if(|_| has("all"));
    night.end_early();
    let mut changes = cx.changes();
    add_next_week(cx.state, night, &mut changes).await?;
    held.announce(&mut changes, &News::Ended { by: organiser(cx, &held) }, cx.profile.id);
    tell_of_the_end(&held, &mut changes);
    held.commit(changes).await?;
    Ok(done(cx, &held))
}
