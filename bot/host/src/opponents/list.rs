//! `offers`, and which offer or seek a command means.

use bettler_core::command::read_pace;
use bettler_core::ids::GameKind;
use bettler_core::opponents::{Offer, OfferKind, OfferRefusal, Wish, words};
use bettler_core::port::{Action, Answer, Content, Span, Text};
use bettler_core::prose::{Locale, say};

use super::notes::{company, name_of, unnamed};
use super::rules::{check_has_others, own_offers};
use crate::refusal::Result;
use crate::request::Context;
use crate::store::{Readers, Seeker};

/// As in "accept the offer".
const FILLERS: [&str; 8] = ["the", "it", "my", "this", "that", "offer", "game", "table"];

fn privately<'a>(cx: &'a Context) -> Readers<'a> {
    Readers { player: Some(cx.profile.id), ..cx.readers() }
}

/// Whether all that the actor has typed after the command is true of an offer or a seek.
fn fits(cx: &Context, typed: &str, wish: Wish, code: &str, is_challenge: bool) -> bool {
    let is_true = |word: &str| match word {
        "challenge" => is_challenge,
        "seek" | "seeking" => !is_challenge,
        _ if FILLERS.contains(&word) || word.eq_ignore_ascii_case(code) => true,
        _ => read_pace(word) == Some(wish.slow) || GameKind::named(word) == Some(wish.game),
    };
    cx.parsed.game.is_none_or(|it| it == wish.game) && typed.split_whitespace().all(is_true)
}

/// The actor's offers that `typed` can mean.
pub(super) async fn offers_meant(cx: &Context<'_>, typed: &str) -> Result<Vec<(Offer, usize)>> {
    check_has_others(cx)?;
    let mut offers = own_offers(cx).await?;
    offers.retain(|(it, _)| fits(cx, typed, it.wish(), &it.code, it.kind == OfferKind::Challenge));
    Ok(offers)
}

pub(super) async fn seeks_meant(cx: &Context<'_>, typed: &str) -> Result<Vec<Seeker>> {
    let mut seeks = cx.store.seeks_of(cx.profile.id).await?;
    seeks.retain(|it| fits(cx, typed, it.seek.wish, "", false));
    Ok(seeks)
}

/// An offer with its terms and its buttons, for its invitee `index`, who is the actor.
pub(super) async fn in_full(
    cx: &Context<'_>,
    offer: &Offer,
    index: usize,
    readers: Readers<'_>,
) -> Result<Content> {
    let locale = cx.locale.about(offer.game);
    if offer.challenger().is_none() || index > 0 {
        let company = company(cx.state, offer, &[index], readers, locale).await?;
        return Ok(words::question(offer, company, true, cx.now(), locale));
    }
    let mut names = Vec::new();
    for invitee in offer.invitees.iter().skip(1).filter(|it| !it.has_declined()).collect::<Vec<_>>()
    {
        // In a panel, a mention shows the name and notifies nobody.
        let name = match name_of(cx.state, invitee, readers, locale).await? {
            Some(name) => name,
            None if invitee.in_place && cx.actor.panel => {
                let name = unnamed(invitee, locale).to_string();
                Span::Mention { account: invitee.account.clone(), name }.into()
            }
            None => unnamed(invitee, locale),
        };
        let has_accepted = invitee.has_accepted();
        names.push(if has_accepted { say!(locale, "challenge-accepted-by", name) } else { name });
    }
    Ok(words::own_challenge(offer, names, cx.now(), locale))
}

pub(super) async fn show(cx: &Context<'_>, offer: &Offer, index: usize) -> Result<Answer> {
    Ok(Answer::Private(in_full(cx, offer, index, privately(cx)).await?))
}

async fn items(
    cx: &Context<'_>,
    offers: &[(Offer, usize)],
    seeks: &[Seeker],
) -> Result<Vec<(Text, Action)>> {
    let (mut items, now) = (Vec::new(), cx.now());
    for (offer, index) in offers {
        let name = company(cx.state, offer, &[], privately(cx), cx.locale).await?.challenger;
        items.push(words::offer_line(offer, *index, name, now, cx.locale));
    }
    for Seeker { seek, is_reached, .. } in seeks {
        let state = (seek.everywhere, *is_reached);
        items.push(words::seek_line(seek.wish, state, (seek.until(), now), cx.locale));
    }
    Ok(items)
}

/// A line and a button for each of the actor's offers and seeks, for them alone to see.
pub(crate) async fn open_items(cx: &Context<'_>) -> Result<Vec<(Text, Action)>> {
    items(cx, &own_offers(cx).await?, &cx.store.seeks_of(cx.profile.id).await?).await
}

fn listing(title: Text, mut items: Vec<(Text, Action)>, locale: Locale) -> Answer {
    let more = items.split_off(items.len().min(words::MOST_LINES)).len();
    let (lines, buttons): (Vec<_>, Vec<_>) = items.into_iter().unzip();
    let more = (more > 0).then(|| say!(locale, "offers-more", count = more));
    let how = (!locale.can(|it| it.buttons)).then(|| say!(locale, "offers-how"));
    let text = Text::lines([title].into_iter().chain(lines).chain(more).chain(how));
    Answer::Private(Content::from(text).with_actions(buttons))
}

/// For a command `name` that fits several.
pub(super) async fn ask_which(
    cx: &Context<'_>,
    name: &str,
    offers: &[(Offer, usize)],
    seeks: &[Seeker],
) -> Result<Answer> {
    let sought = seeks.first().map(|it| it.seek.wish.typed());
    let first = offers.first().map(|(offer, _)| offer.code.clone()).or(sought);
    let example = Text::plain(format!("{name} {}", first.unwrap_or_default()));
    let title = say!(cx.locale, "offers-which", example);
    Ok(listing(title, items(cx, offers, seeks).await?, cx.locale))
}

pub(crate) async fn offers(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let offers = offers_meant(cx, typed).await?;
    let items = match &offers[..] {
        _ if typed.is_empty() => super::open_items(cx).await?,
        [(offer, index)] => return show(cx, offer, *index).await,
        _ => items(cx, &offers, &seeks_meant(cx, typed).await?).await?,
    };
    match (items.is_empty(), typed) {
        (true, "") => Ok(Answer::Note(say!(cx.locale, "offers-none").into())),
        (true, _) => Err(OfferRefusal::NoSuchOffer.into()),
        (false, _) => Ok(listing(say!(cx.locale, "offers"), items, cx.locale)),
    }
}
