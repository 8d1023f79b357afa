//! `club join` and `club leave`.

use bettler_core::club::{ClubRefusal, Entry, Joined, NIGHT_CODE_LENGTH, News, Night, Status};
use bettler_core::port::{Answer, Place, PlaceKind, Text};
use bettler_core::prose::say;
use bettler_core::settings::{LONGEST_TURN_WAIT, LimitedAction};
use bettler_core::table::{Actor, DmStatus, PlaceSpec, TableCommand};

use super::find::{Wanted, check_may_enter, check_organises, find};
use super::held::Held;
use super::tables;
use crate::refusal::{GuestRefusal, Result};
use crate::request::{Context, normal_code};

pub(crate) fn is_night_code(typed: &str) -> bool {
    let code = normal_code(typed);
    code.len() == NIGHT_CODE_LENGTH && !code.contains(['A', 'E', 'I', 'O', 'U'])
}

pub(crate) async fn join(cx: &Context<'_>, code: &str) -> Result<Answer> {
    if cx.actor.guest {
        return Err(GuestRefusal::Command.into());
    }
    let (mut held, me) = (find(cx, code, Wanted::Open).await?, cx.profile.id);
    check_may_enter(cx, &held).await?;
    let (platform, known) = (&cx.actor.place.platform, held.night.entry(me).cloned());
    let is_new = !known.as_ref().is_some_and(|entry| entry.is_in() && entry.platform == *platform);
    if is_new && cx.services.settings.commands_per_second.is_some() {
        cx.may(LimitedAction::SignUp)?;
    }
    let entry = Entry {
        player: me,
        platform: platform.clone(),
        from: place_of(cx, &mut held.night).await?,
        event: cx.actor.event.clone(),
        dm_status: if cx.actor.invited { DmStatus::Checked } else { DmStatus::Assumed },
        likes_panel: cx.actor.likes_panel,
        status: Status::SignedUp,
    };
    let joined = held.night.join(entry)?;
    let mut changes = cx.changes();
    if is_new {
        check_capacity(cx, &held.night)?;
        cx.spend(LimitedAction::SignUp);
        changes.add_night_player(held.night.id, me);
        held.roster.profiles.push(cx.profile.clone());
    }
    let invites = is_new && cx.actor.invited && !cx.actor.direct;
    if invites {
        held.tell(&mut changes, &News::SignedUp, me);
    }
    held.commit(changes).await?;
    if let Some(hand) = take_seat_back(cx, &held).await? {
        return Ok(hand);
    }
    let what = match joined {
        Joined::SignedUp => "signed-up",
        Joined::Early => "early",
        Joined::CheckedIn => "checked-in",
        Joined::Late => "late",
    };
    let (title, when) =
        (held.night.title(cx.locale), held.night.start_in_words(cx.locale).unwrap_or_default());
    let note = say!(cx.locale, "done-club-join", what, title, when);
    // There the sign-up and the DM say so, and a crowd's answers would use up the messages.
    let is_shown = invites
        && joined != Joined::Late
        && held.night.entry(me).is_some_and(|it| it.from.is_some());
    Ok(if is_shown { Answer::Done(note.into()) } else { Answer::Note(note.into()) })
}

/// The one of the night's places that the actor is in. The first on another platform becomes
/// one if they organise there: it can then have no night of its own.
async fn place_of(cx: &Context<'_>, night: &mut Night) -> Result<Option<Place>> {
    let (place, parent) = (&cx.actor.place, cx.actor.parent.as_ref());
    if let Some(shown) =
        night.places.iter().find(|it| it.place == *place || Some(&it.place) == parent)
    {
        return Ok(Some(shown.place.clone()));
    }
    let is_first =
        !cx.actor.direct && night.places.iter().all(|it| it.place.platform != place.platform);
    if !is_first
        || cx.may_show_a_table().is_err()
        || check_organises(cx, &cx.server()).await.is_err()
        || cx.store.nights_in(place).await?.iter().any(|it| it.is_open)
    {
        return Ok(None);
    }
    night.places.push(PlaceSpec { brought_by: None, ..PlaceSpec::of(&cx.actor) });
    if cx.incoming.kind == PlaceKind::Threaded {
        night.threads_in.get_or_insert_with(|| place.clone());
    }
    Ok(Some(place.clone()))
}

/// Refuses if `night`, which the actor has just joined, has more tables than its server may have, or
/// than one of its people's platforms can send to.
fn check_capacity(cx: &Context, night: &Night) -> Result<()> {
    let people = night.entrants().count();
    let tables = night.format.tables_for(people);
    // A few more people may need fewer tables.
    let fewest =
        (people..people + 4).map(|people| night.format.tables_for(people)).min().unwrap_or(tables);
    if fewest > cx.services.settings.tables_per_server as usize {
        return Err(ClubRefusal::Full { most: people - 1 }.into());
    }
    for platform in cx.services.platforms.iter().map(|it| &it.platform) {
        let there = night.entrants().filter(|entry| entry.platform == *platform).count();
        let wait = cx.services.outbox.likely_pace(platform) * tables.min(there) as u32;
        if wait > LONGEST_TURN_WAIT && !night.format.is_league() {
            let (platform, seconds) =
                (cx.services.label_of(platform), wait.as_secs_f64().ceil() as u64);
            return Err(ClubRefusal::TooSlow { platform, seconds }.into());
        }
    }
    Ok(())
}

/// If the actor has a seat in this round, they get it back from any computer that holds it. A hand
/// that was in their DM stays there.
async fn take_seat_back(cx: &Context<'_>, held: &Held<'_>) -> Result<Option<Answer>> {
    for table in tables::playing(held).await?.into_iter().filter_map(|(_, table)| table.ok()) {
        let (current, me) = (table.current(), cx.profile.id);
        let own = current.table.person(me).filter(|it| it.platform == cx.actor.place.platform);
        let Some(own) = own.filter(|it| current.table.is_live() && it.presence.may_return()) else {
            continue;
        };
        let panel = cx.actor.panel && (own.panel.is_some() || own.direct_closed);
        let actor = Actor { panel, event: format!("{}/back", cx.actor.event), ..cx.actor.clone() };
        table.ask(actor, TableCommand::Back, cx.profile.clone()).await?;
        return Ok(Some(match panel || cx.actor.direct {
            true => cx.hand(&table, Text::default(), true)?,
            false => Answer::Note(say!(cx.locale, "done-club-back").into()),
        }));
    }
    Ok(None)
}

pub(crate) async fn leave(cx: &Context<'_>, code: &str) -> Result<Answer> {
    let mut held = find(cx, code, Wanted::Open).await?;
    held.night.leave(cx.profile.id)?;
    held.commit(cx.changes()).await?;
    let (title, begun) = (held.night.title(cx.locale), held.night.has_begun());
    Ok(Answer::Note(say!(cx.locale, "done-club-leave", title, begun).into()))
}
