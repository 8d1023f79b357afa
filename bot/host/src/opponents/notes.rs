//! The messages that people get without having just asked: an offer's question, and news.

use std::time::Duration;

use bettler_core::ids::{GameKind, PlayerId};
use bettler_core::message::{Address, Hush};
use bettler_core::opponents::words::{self, Company};
use bettler_core::opponents::{Invitee, News, Offer, Wish};
use bettler_core::player::Profile;
use bettler_core::port::{Account, Content, Span, Text};
use bettler_core::prose::{Locale, say, tagged};
use bettler_core::table::PlaceSpec;

use super::rules::{may_come, seek_of};
use crate::refusal::Result;
use crate::request::State;
use crate::store::{Changes, Job, Readers, TalkMessage};

const JUST_ASKED: Duration = Duration::from_secs(60);

/// The bot's own words, so that a reply to them is no whisper. They are dropped with `owner`.
pub(super) fn note(to: Address, owner: PlayerId, content: Content) -> TalkMessage {
    let recipient = matches!(to, Address::Direct(_)).then_some(owner);
    TalkMessage { recipient, ..TalkMessage::new(to, owner, &content) }
}

/// For `place`, or else for the DM of `reader`. `None` if the platform is switched off.
fn locale_for<'a>(
    state: &'a State,
    reader: &Profile,
    place: Option<&'a PlaceSpec>,
    game: GameKind,
) -> Option<Locale<'a>> {
    let locale = state.services.locale_on(&reader.account.platform)?.about(game);
    Some(match place {
        Some(place) => locale.speaking(place.language).in_server(place.server.as_deref()),
        None => locale.read_by(&reader.preferences),
    })
}

/// Addresses `content` to `readers`, so that it notifies them. Where messages are appended, that
/// takes a mention even in a DM.
fn addressed(
    content: Content,
    readers: &[Profile],
    place: Option<&PlaceSpec>,
    locale: Locale,
) -> (Address, Content) {
    let mention = |it: &Profile| {
        let name = Some(it.name_in(locale.server())).filter(|name| !name.is_empty());
        let name = name.unwrap_or(&it.account.id).to_owned();
        Text::from(Span::Mention { account: it.account.clone(), name })
    };
    let named = readers.iter().filter(|_| place.is_some() || locale.can(|it| it.appends));
    let head = Text::join([Text::join(named.map(mention), ", "), content.head], ": ");
    let to = match place {
        Some(place) => Address::Place(place.place.clone()),
        None => Address::Direct(readers[0].account.clone()),
    };
    (to, Content { head, ..content })
}

/// `news` for `reader`, in `place` or else in their DM.
pub(super) fn news_for(
    state: &State,
    reader: &Profile,
    place: Option<&PlaceSpec>,
    wish: Wish,
    news: &News,
) -> Option<TalkMessage> {
    let locale = locale_for(state, reader, place, wish.game)?;
    let (to, content) = addressed(news.worded(locale), std::slice::from_ref(reader), place, locale);
    let hush = Hush::of(place.is_none().then_some(reader), [reader]).filter(|_| wish.slow);
    Some(TalkMessage { hush, ..note(to, reader.id, content) })
}

/// News of a slow game waits for the end of its reader's quiet hours.
pub(super) async fn tell(
    state: &State,
    changes: &mut Changes,
    (account, place): (&Account, Option<&PlaceSpec>),
    wish: Wish,
    news: News<'_>,
) -> Result<()> {
    let Some(reader) = state.services.store.find_player(account).await? else { return Ok(()) };
    let Some(message) = news_for(state, &reader, place, wish, &news) else { return Ok(()) };
    match reader.preferences.quiet_until(state.services.clock.now()).filter(|_| wish.slow) {
        Some(end) => {
            // `forget` finds it by the end of its name, too.
            let named = if let News::Answered { by, .. } = news { by.0 } else { reader.id };
            let name = format!("news:{:x}:{}", state.new_id(), named.0);
            changes.schedule(&name, end, Some(reader.id), &Job::Talk(Box::new(message)));
        }
        None => state.add_talk(changes, vec![message]),
    }
    Ok(())
}

pub(super) async fn tell_invitee(
    state: &State,
    changes: &mut Changes,
    offer: &Offer,
    invitee: &Invitee,
    news: News<'_>,
) -> Result<()> {
    tell(state, changes, (&invitee.account, offer.place_of(invitee)), offer.wish(), news).await
}

/// Their name and tag, as far as `readers` may know them.
pub(super) async fn name_of(
    state: &State,
    invitee: &Invitee,
    readers: Readers<'_>,
    locale: Locale<'_>,
) -> Result<Option<Text>> {
    let Some(player) = invitee.player else { return Ok(None) };
    let name = state.services.store.name_for(player, readers).await?;
    Ok(name.map(|name| tagged(player.untag(&name), player, locale)))
}

/// For an invitee whose name the reader may not know.
pub(super) fn unnamed(invitee: &Invitee, locale: Locale) -> Text {
    let tag = invitee.player.map(|it| Text::code(format!("#{}", it.tag())));
    tag.unwrap_or_else(|| say!(locale, "challenge-someone"))
}

/// Who is in a challenge, for the invitees at the indices `asked`. Whoever challenges shows their name.
pub(super) async fn company(
    state: &State,
    offer: &Offer,
    asked: &[usize],
    readers: Readers<'_>,
    locale: Locale<'_>,
) -> Result<Company> {
    let Some(challenger) = offer.challenger() else { return Ok(Company::default()) };
    let profile = state.services.store.profile(challenger, None).await?;
    let name = challenger.untag(profile.name_in(locale.server()));
    let mut company = Company { challenger: tagged(name, challenger, locale), others: Vec::new() };
    for (index, invitee) in offer.invitees.iter().enumerate().skip(1) {
        if !asked.contains(&index) && !invitee.has_declined() {
            let name = name_of(state, invitee, readers, locale).await?;
            company.others.push(name.unwrap_or_else(|| unnamed(invitee, locale)));
        }
    }
    Ok(company)
}

/// Asks the invitees who have not been asked yet, and has the offer looked at when the next of them
/// can be, or when it ends. Only a challenge waits for quiet hours: a seek has waited already.
pub(super) async fn ask_invitees(
    state: &State,
    changes: &mut Changes,
    offer: &mut Offer,
) -> Result<()> {
    let (mut due, now) = (offer.until, state.services.clock.now());
    let (mut in_place, mut their_profiles) = (Vec::new(), Vec::new());
    for index in 0..offer.invitees.len() {
        let invitee = &offer.invitees[index];
        if !invitee.is_awaited()
            || invitee.asked_at.is_some()
            || !may_come(state, offer, invitee).await?
        {
            continue;
        }
        let known = state.services.store.find_player(&invitee.account).await?;
        let reader = known.unwrap_or_else(|| Profile::stranger(invitee.account.clone()));
        match reader.preferences.quiet_until(now).filter(|_| offer.challenger().is_some()) {
            Some(end) => due = due.min(end),
            None if offer.place_of(invitee).is_some() => {
                in_place.push(index);
                their_profiles.push(reader);
            }
            None => ask(state, changes, offer, &[index], &[reader]).await?,
        }
    }
    if !in_place.is_empty() {
        ask(state, changes, offer, &in_place, &their_profiles).await?;
    }
    changes.look_at_offer(&offer.code, due);
    Ok(())
}

/// One message to the invitees at the indices `asked`, who are `readers`.
async fn ask(
    state: &State,
    changes: &mut Changes,
    offer: &mut Offer,
    asked: &[usize],
    readers: &[Profile],
) -> Result<()> {
    let (now, reader) = (state.services.clock.now(), &readers[0]);
    let place = offer.place_of(&offer.invitees[asked[0]]);
    let Some(locale) = locale_for(state, reader, place, offer.game) else { return Ok(()) };
    let knowing = Readers { server: locale.server(), player: place.is_none().then_some(reader.id) };
    let company = company(state, offer, asked, knowing, locale).await?;
    let question = words::question(offer, company, false, now, locale);
    let (to, content) = addressed(question, readers, place, locale);
    let mut message = note(to, place.and(offer.challenger()).unwrap_or(reader.id), content);
    // Whoever seeks a fast game is awake.
    if offer.challenger().is_some() || offer.wish().slow {
        message.hush = Hush::of(place.is_none().then_some(reader), readers);
    }
    if place.is_none() {
        message.bounce = bounce(state, offer, reader).await?.map(Box::new);
    }
    state.add_talk(changes, vec![message]);
    for &index in asked {
        offer.invitees[index].asked_at = Some(now);
        changes.note_asked(offer, &offer.invitees[index]);
    }
    Ok(())
}

/// What is sent if the question cannot go to the DM of `reader`.
async fn bounce(state: &State, offer: &Offer, reader: &Profile) -> Result<Option<TalkMessage>> {
    let (store, now, wish) = (&state.services.store, state.services.clock.now(), offer.wish());
    let Some(challenger) = offer.challenger() else {
        let home = seek_of(state, Some(reader.id), wish).await?.and_then(|it| it.seek.home);
        let home = home.filter(|it| it.place.platform == reader.account.platform && offer.size > 1);
        return Ok(
            home.and_then(|it| news_for(state, reader, Some(&it), wish, &News::DirectClosed))
        );
    };
    let readers = Readers { server: None, player: Some(challenger) };
    let name = store.name_for(reader.id, readers).await?.unwrap_or_default();
    let challenger = store.profile(challenger, Some(&offer.invitees[0].account.platform)).await?;
    // A question that has waited for one's morning may go out in the other's night.
    let is_awake =
        now.since(offer.made_at) < JUST_ASKED || challenger.preferences.quiet_until(now).is_none();
    let news = News::Undelivered(reader.id, &name);
    Ok(news_for(state, &challenger, None, wish, &news).filter(|_| is_awake))
}
