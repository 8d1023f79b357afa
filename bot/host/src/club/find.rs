//! Which night a command is for, and who may run it.

use bettler_core::club::ClubRefusal;
use bettler_core::settings::LimitedAction;

use super::held::Held;
use crate::refusal::{Refusal, Result};
use crate::request::{Context, normal_code};
use crate::store::NightRow;

/// What a command is about, if it names no night.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// The one that is open.
    Open,
    /// The one that is being played, or else the latest that was.
    Played,
}

/// A night by its code, or else that of the actor's place, or else their own. Wrong codes count as
/// guesses.
pub(super) async fn find<'a>(cx: &Context<'a>, code: &str, wanted: Wanted) -> Result<Held<'a>> {
    let code = normal_code(code);
    // No code has a vowel, so that is a word, as in `club start now`.
    let id = if code.is_empty() || code.contains(['A', 'E', 'I', 'O', 'U']) {
        meant(cx, wanted).await?
    } else {
        cx.may(LimitedAction::Guess)?;
        let id = cx.store.night_by_code(&code).await?;
        id.ok_or(ClubRefusal::NoNight).inspect_err(|_| cx.spend(LimitedAction::Guess))?
    };
    Ok(Held::load(cx.state, id).await?.ok_or(ClubRefusal::NoNight)?)
}

async fn meant(cx: &Context<'_>, wanted: Wanted) -> Result<i64> {
    let mut nights = cx.store.nights_in(&cx.actor.place).await?;
    if let Some(parent) = cx.actor.parent.as_ref().filter(|_| nights.is_empty()) {
        nights = cx.store.nights_in(parent).await?;
    }
    let is_here = !nights.is_empty();
    if !is_here {
        nights = cx.store.nights_of(cx.profile.id).await?;
    }
    let mut open = Vec::new();
    for row in nights.iter().filter(|row| row.is_open) {
        let Some((night, _)) = cx.store.night(row.id).await? else { continue };
        if is_here || night.entry(cx.profile.id).is_some() {
            open.push((row.id, night.has_begun()));
        }
    }
    let played = nights.iter().find(|row| row.has_standings).map(|row: &NightRow| row.id);
    if open.iter().any(|(_, has_begun)| *has_begun)
        || (wanted == Wanted::Played && played.is_some())
    {
        open.retain(|(_, has_begun)| *has_begun);
    }
    match open[..] {
        [(id, _)] => Ok(id),
        [] => Ok(played.filter(|_| wanted == Wanted::Played).ok_or(ClubRefusal::NoNight)?),
        _ => Err(ClubRefusal::SeveralNights.into()),
    }
}

/// Refuses unless the actor moderates `server`, or its moderators have named them.
pub(super) async fn check_organises(cx: &Context<'_>, server: &str) -> Result<()> {
    if cx.actor.moderator && cx.actor.server.as_deref() == Some(server) {
        return Ok(());
    } else if cx.bans().await?.iter().any(|banned_in| banned_in == server) {
        return Err(Refusal::BannedThere);
    }
    let is_named = cx.store.organisers(server).await?.contains(&Some(cx.profile.id));
    if is_named { Ok(()) } else { Err(ClubRefusal::OrganiserOnly.into()) }
}

/// Refuses if the actor may neither join nor see the night.
pub(super) async fn check_may_enter(cx: &Context<'_>, held: &Held<'_>) -> Result<()> {
    let (night, home) = (&held.night, &held.night.home().place);
    if cx.bans().await?.contains(&night.server) {
        return Err(Refusal::BannedThere);
    }
    let is_at_home =
        cx.actor.server.as_ref() == Some(&night.server) || night.entry(cx.profile.id).is_some();
    if is_at_home || !cx.store.policy(&night.server).await?.no_outsiders {
        return Ok(());
    }
    let accounts = cx.store.accounts(cx.profile.id).await?;
    match accounts
        .iter()
        .find(|account| account.platform == home.platform)
        .filter(|_| cx.actor.direct)
    {
        Some(account) if cx.services.connections.can_see(account, home).await => Ok(()),
        _ => Err(Refusal::Outsider),
    }
}

/// The server that the actor asks in.
pub(super) fn server<'a>(cx: &'a Context) -> Result<&'a str> {
    let server = cx.actor.server.as_deref().filter(|_| cx.locale.can(|it| it.other_places));
    Ok(server.ok_or(ClubRefusal::NeedsAChannel)?)
}
