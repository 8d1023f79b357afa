//! `challenge`.

use bettler_core::command::{Verb, read_pace};
use bettler_core::ids::GameKind;
use bettler_core::opponents::{
    Invitee, MAX_CHALLENGES_GIVEN, MAX_CHALLENGES_RECEIVED, MAX_UNACCEPTED_CHALLENGES, Offer,
    OfferKind, OfferRefusal, Wish, words,
};
use bettler_core::player::Whispers;
use bettler_core::port::{Answer, Content, PlaceKind, Text};
use bettler_core::prose::say;
use bettler_core::settings::LimitedAction;
use bettler_core::table::{Options, PlaceSpec, TableRefusal};

use super::list::in_full;
use super::notes::{ask_invitees, name_of};
use super::rules::{check_has_others, free_code, open_to, own_offers};
use crate::connections::Access;
use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::room::{self, Named, SetUp};

pub(crate) async fn challenge(
    cx: &Context<'_>,
    people: &str,
    pace: &str,
    changes: &[(String, String)],
) -> Result<Answer> {
    check_has_others(cx)?;
    cx.bans().await?;
    cx.may_show_a_table()?;
    cx.may(LimitedAction::Challenge)?;
    let (place, mut invitees) = (place_to_ask_in(cx).await?, Vec::new());
    for named in room::find_several(cx, people).await? {
        invitees.push(invitee(cx, invitees.len() + 1, named, place.as_ref()).await?);
    }
    let Some(game) = cx.parsed.game else { return Ok(ask_for_game(cx, &invitees, changes)) };
    let options = options(cx, game, invitees.len() + 1, read_pace(pace), changes).await?;
    let (wish, server) = (Wish { game, slow: options.is_slow(game) }, cx.server());
    cx.state.check_room(cx.profile.id, !wish.slow, None).await?;
    cx.check_send_budget()?;
    if cx.state.is_full(&server).await? {
        return Err(Refusal::TooManyTables);
    }
    check_awake(cx, &invitees, wish).await?;
    check_bounds(cx, &invitees).await?;
    if place.is_some()
        && let Some(thread) = make_room(cx, game).await?
    {
        return Ok(thread);
    }

    let _alone = cx.state.offers.lock().await;
    check_bounds(cx, &invitees).await?;
    let (me, now) = (cx.profile.id, cx.now());
    let mut challenger = Invitee::new(0, cx.incoming.account.clone(), Some(me));
    challenger.in_place = place.is_some();
    challenger.accept(&cx.actor, &cx.incoming.account, game);
    invitees.insert(0, challenger);
    let mut offer = Offer {
        code: free_code(cx.state).await?,
        kind: OfferKind::Challenge,
        game,
        options,
        seed: cx.state.new_seed(),
        server,
        place,
        made_at: now,
        until: now + wish.challenge_lasts(),
        size: invitees.len(),
        invitees,
    };
    let mut changes = cx.changes();
    changes.add_offer(&offer);
    for invitee in &offer.invitees[1..] {
        changes.add_strike(me, Some(&invitee.account), &offer.code, now);
    }
    ask_invitees(cx.state, &mut changes, &mut offer).await?;
    cx.state.commit(changes).await?;
    cx.spend(LimitedAction::Challenge);
    Ok(cx.page(in_full(cx, &offer, 0, cx.readers()).await?))
}

/// The actor's place, unless it is a DM, or the bot is only a guest there or cannot tell who is in it.
async fn place_to_ask_in(cx: &Context<'_>) -> Result<Option<PlaceSpec>> {
    if cx.actor.direct || cx.actor.guest {
        return Ok(None);
    }
    match cx.services.connections.access(&cx.incoming.account, &cx.actor.place).await {
        Access::Writes => Ok(Some(PlaceSpec { brought_by: None, ..PlaceSpec::of(&cx.actor) })),
        Access::Reads | Access::Barred => Err(Refusal::MayNotWrite),
        Access::Stranger | Access::Unknown => Ok(None),
    }
}

/// As for `create`, a channel that has a table gets a thread, and so does a race. Without threads,
/// the match is played in DMs if the place is still taken by then.
async fn make_room(cx: &Context<'_>, game: GameKind) -> Result<Option<Answer>> {
    let threaded = cx.incoming.kind == PlaceKind::Threaded;
    if !(threaded && game.mode().needs_quiet) && cx.clear_place().await? {
        return Ok(None);
    } else if !threaded {
        let here = cx.state.tables.if_awake(cx.store.table_in(&cx.actor.place).await?);
        let is_racing = here.is_some_and(|it| it.table.needs_quiet());
        return if is_racing { Err(TableRefusal::PlaceTaken.into()) } else { Ok(None) };
    }
    cx.may(LimitedAction::Thread)?;
    cx.spend(LimitedAction::Thread);
    let (locale, name) = (cx.locale.about(game), cx.profile.name_in(cx.locale.server()));
    let table = say!(locale, "challenge-thread", name = Text::quoted(name));
    let name = say!(locale, "thread-name", game = locale.of_game("title"), table).to_string();
    Ok(Some(Answer::Thread { name }))
}

/// Refuses unless the actor may challenge whom they have named.
async fn invitee(
    cx: &Context<'_>,
    seat: usize,
    named: Named,
    place: Option<&PlaceSpec>,
) -> Result<Invitee> {
    let (store, me) = (cx.store, cx.profile.id);
    let (mut invitee, whispers) = match named {
        Named::Player(it) if it.id == me => return Err(Refusal::Yourself),
        Named::Player(it) => (Invitee::new(seat, it.account, Some(it.id)), it.preferences.whispers),
        Named::Newcomer(account) => (Invitee::new(seat, account, None), Whispers::Known),
    };
    let accounts = match invitee.player {
        Some(player) => store.accounts(player).await?,
        None => vec![invitee.account.clone()],
    };
    if let Some(PlaceSpec { place, .. }) = place
        && let Some(account) = accounts.into_iter().find(|it| it.platform == place.platform)
        && cx.services.connections.can_see(&account, place).await
    {
        (invitee.account, invitee.in_place) = (account, true);
    }
    let is_welcome = match (whispers, invitee.player) {
        (Whispers::Off, _) => false,
        (_, None) => invitee.in_place,
        (_, Some(player)) if store.blockers_of(me).await?.contains(&player) => false,
        (Whispers::Known, Some(player)) => invitee.in_place || store.knows(me, player).await?,
        (Whispers::Anyone, _) => true,
    };
    let is_on = cx.services.locale_on(&invitee.account.platform).is_some();
    if !is_welcome || !is_on || store.has_banned(&cx.server(), &invitee.account).await? {
        cx.spend(LimitedAction::Challenge);
        let refusal =
            if cx.actor.guest { OfferRefusal::NotFromHere } else { OfferRefusal::NotWelcome };
        return Err(refusal(name(cx, &invitee).await?).into());
    } else if cx.policy.no_outsiders && !invitee.in_place {
        return Err(OfferRefusal::Outsider(name(cx, &invitee).await?).into());
    }
    Ok(invitee)
}

async fn name(cx: &Context<'_>, invitee: &Invitee) -> Result<Text> {
    let known = name_of(cx.state, invitee, cx.readers(), cx.locale).await?;
    Ok(known.unwrap_or_else(|| say!(cx.locale, "challenge-that-person")))
}

/// Refuses if the challenge would expire before someone could be asked.
async fn check_awake(cx: &Context<'_>, invitees: &[Invitee], wish: Wish) -> Result<()> {
    for invitee in invitees {
        let known = cx.store.find_player(&invitee.account).await?;
        let quiet_until = known.and_then(|it| it.preferences.quiet_until(cx.now()));
        if quiet_until >= Some(cx.now() + wish.challenge_lasts()) {
            return Err(OfferRefusal::Resting(name(cx, invitee).await?).into());
        }
    }
    Ok(())
}

/// Keeps challenges from being a way to pester.
async fn check_bounds(cx: &Context<'_>, invitees: &[Invitee]) -> Result<()> {
    let me = cx.profile.id;
    let mut given = own_offers(cx).await?;
    given.retain(|(offer, _)| offer.challenger() == Some(me));
    if given.len() >= MAX_CHALLENGES_GIVEN {
        return Err(OfferRefusal::TooManyGiven.into());
    }
    for invitee in invitees {
        let mut received = open_to(cx.state, &invitee.account, invitee.player).await?;
        received.retain(|(offer, index)| offer.kind == OfferKind::Challenge && *index > 0);
        let unaccepted = cx.store.strikes(me, Some(&invitee.account), cx.now()).await?.len();
        let refusal = if received.iter().any(|(offer, _)| offer.challenger() == Some(me)) {
            OfferRefusal::AskedAlready
        } else if unaccepted >= MAX_UNACCEPTED_CHALLENGES {
            OfferRefusal::AskedTooOften
        } else if received.len() >= MAX_CHALLENGES_RECEIVED {
            OfferRefusal::HasTooMany
        } else {
            continue;
        };
        return Err(refusal(name(cx, invitee).await?).into());
    }
    Ok(())
}

fn ask_for_game(cx: &Context, invitees: &[Invitee], changes: &[(String, String)]) -> Answer {
    let typed = |invitee: &Invitee| match invitee.player {
        Some(player) => format!("#{}", player.tag()),
        None => format!("<@{}>", invitee.account.id),
    };
    let people = invitees.iter().map(typed).collect::<Vec<_>>().join(" ");
    let question = say!(cx.locale, "challenge-which-game");
    let choice = words::choice_of_games(question, Verb::Challenge, &people, cx.locale);
    // A button has no room for options, or for many newcomers.
    Answer::Note(match changes.is_empty() && !choice.actions.is_empty() {
        true => choice,
        false => Content::from(say!(cx.locale, "challenge-name-game")),
    })
}

/// The server's defaults and `changes`, with the pace that was asked for, and a seat for each of
/// the `people`. What `changes` say of the clock or the seats holds.
async fn options(
    cx: &Context<'_>,
    game: GameKind,
    people: usize,
    slow: Option<bool>,
    changes: &[(String, String)],
) -> Result<Options> {
    let server = cx.server();
    let set_up = SetUp::new(cx, game, &server).await?;
    let mut changes = set_up.expand(changes).await?;
    let chosen = set_up.options(&changes).await?;
    if let Some(slow) = slow {
        let clock = Wish::new(game, slow)?.clock_for(&chosen);
        changes.splice(0..0, clock);
    }
    let mut options = set_up.options(&changes).await?;
    if people > options.most_seats(game) {
        changes.insert(0, ("seats".to_owned(), people.to_string()));
        options = set_up.options(&changes).await.unwrap_or(options);
    }
    match options.most_seats(game) {
        seats if seats < people => Err(OfferRefusal::TooFewSeats(seats).into()),
        _ => Ok(options),
    }
}
