//! `link` and `unlink`: one player behind accounts on two platforms.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use bettler_engine::Time;

use super::people::be_unseated;
use super::talk::words_for;
use crate::allowance::Deed;
use crate::command::{Button, Verb};
use crate::outbox::Address;
use crate::port::{Account, Answer, Content, Emphasis, Text};
use crate::prose::{Words, say};
use crate::router::Call;
use crate::store::{PlayerId, Postcard, Profile};
use crate::table::{Refusal, Wish};

const CODE_LENGTH: usize = 8;
const CODE_LASTS: Duration = Duration::from_secs(10 * 60);

/// The links that are under way. A restart drops them.
#[derive(Default)]
pub(crate) struct Links(Mutex<Vec<Offer>>);

#[derive(Clone)]
struct Offer {
    code: String,
    until: Time,
    /// Who asked for the code, and then who entered it; each with whether they have confirmed.
    sides: Vec<(Profile, bool)>,
}

impl Offer {
    fn has(&self, account: &Account) -> bool {
        self.sides.iter().any(|(side, _)| side.account == *account)
    }

    fn other(&self, account: &Account) -> Option<&Profile> {
        self.sides.iter().map(|(side, _)| side).find(|side| side.account != *account)
    }
}

impl Links {
    /// Those that have not run out by `now`.
    fn current(&self, now: Time) -> MutexGuard<'_, Vec<Offer>> {
        let mut offers = crate::lock(&self.0);
        offers.retain(|offer| offer.until > now);
        offers
    }

    pub(crate) fn forget_old(&self, now: Time) {
        drop(self.current(now));
    }
}

fn offers<'a>(call: &Call<'a>) -> MutexGuard<'a, Vec<Offer>> {
    call.router.links.current(call.around.clock.now())
}

pub(crate) async fn link(call: &Call<'_>, typed: &str) -> Result<Answer, Refusal> {
    let code: String =
        typed.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_uppercase();
    let me = &call.profile.account;
    match code.as_str() {
        "NO" => {
            offers(call).retain(|offer| !offer.has(me));
            Ok(call.page(say!(call.words, "link-cancelled").into()))
        }
        "YES" => confirm(call).await,
        "" => begin(call).await,
        _ if !call.is_private() => {
            offers(call).retain(|offer| offer.code != code);
            Err(call.refuse("refused-link-in-the-open"))
        }
        _ => enter(call, &code).await,
    }
}

async fn begin(call: &Call<'_>) -> Result<Answer, Refusal> {
    let me = &call.profile.account;
    let waiting = offers(call)
        .iter()
        .filter(|offer| offer.has(me))
        .find_map(|offer| offer.other(me).cloned());
    if let Some(other) = waiting {
        return Ok(Answer::Private(question(call, &other, call.words)));
    }
    let linked = call.around.store.accounts(call.profile.id).await?;
    if let Some(other) = linked.iter().find(|account| *account != me) {
        return Ok(Answer::Private(
            say!(call.words, "link-exists", account = account_words(call, other, call.words))
                .into(),
        ));
    }
    be_unseated(call, call.profile.id).await?;
    let (code, until) = (call.router.new_code(CODE_LENGTH), call.around.clock.now() + CODE_LASTS);
    let mut offers = offers(call);
    offers.retain(|offer| !offer.has(me));
    offers.push(Offer { code: code.clone(), until, sides: vec![(call.profile.clone(), false)] });
    Ok(Answer::Private(say!(call.words, "link-code", code = Text::plain(code)).into()))
}

async fn enter(call: &Call<'_>, code: &str) -> Result<Answer, Refusal> {
    let me = &call.profile.account;
    call.may(Deed::Guess)?;
    be_unseated(call, call.profile.id).await?;
    let first = {
        let mut offers = offers(call);
        offers.retain(|offer| offer.code == code || !offer.has(me));
        let Some(offer) =
            offers.iter_mut().find(|offer| offer.code == code && offer.sides.len() == 1)
        else {
            call.spend(Deed::Guess);
            return Err(call.refuse("refused-no-such-link"));
        };
        if offer.sides[0].0.account.platform == me.platform {
            return Err(call.refuse("refused-link-same-platform"));
        }
        offer.sides.push((call.profile.clone(), false));
        offer.sides[0].0.clone()
    };
    tell(call, &first, |words| question(call, &call.profile, words)).await?;
    Ok(Answer::Private(question(call, &first, call.words)))
}

async fn confirm(call: &Call<'_>) -> Result<Answer, Refusal> {
    let (store, me) = (&call.around.store, &call.profile.account);
    let offer = {
        let mut offers = offers(call);
        let offer = offers.iter_mut().find(|offer| offer.has(me) && offer.sides.len() == 2);
        let offer = offer.ok_or_else(|| call.refuse("refused-no-link-waits"))?;
        offer.sides.iter_mut().for_each(|(side, confirmed)| *confirmed |= side.account == *me);
        offer.clone()
    };
    let [(kept, true), (gone, true)] = &offer.sides[..] else {
        return Ok(call.page(say!(call.words, "link-half").into()));
    };
    // Either may have been forgotten or linked since.
    let mut now = Vec::new();
    for side in [kept, gone] {
        be_unseated(call, side.id).await?;
        let same = store.find_player(&side.account).await?.filter(|it| it.id == side.id);
        now.push(same.ok_or_else(|| call.refuse("refused-no-link-waits"))?);
    }
    offers(call).retain(|it| it.code != offer.code);
    depart(call, gone.id).await?;
    if !store.merge_players(kept.id, gone.id).await? {
        return Err(call.refuse("refused-link-same-platform"));
    }
    if now[1].chosen && !now[0].chosen {
        store
            .save_player(&Profile { name: now[1].name.clone(), chosen: true, ..now[0].clone() })
            .await?;
    }
    call.recast(gone.id).await;
    let other = if kept.account == *me { gone } else { kept };
    tell(call, &Profile { id: kept.id, ..other.clone() }, |words| say!(words, "done-link").into())
        .await?;
    Ok(call.page(say!(call.words, "done-link").into()))
}

/// Takes a player who is about to be gone out of the tables that still name them.
pub(super) async fn depart(call: &Call<'_>, player: PlayerId) -> Result<(), Refusal> {
    call.ask_each(&call.router.hall.tables_with(player), &Wish::Depart(player), "depart").await
}

pub(crate) async fn unlink(call: &Call<'_>) -> Result<Answer, Refusal> {
    let (store, me) = (&call.around.store, &call.profile);
    if store.accounts(me.id).await?.len() < 2 {
        return Err(call.refuse("refused-not-linked"));
    }
    be_unseated(call, me.id).await?;
    depart(call, me.id).await?;
    store.unlink(me.id, &me.account.platform).await?;
    call.recast(me.id).await;
    Ok(Answer::Note(say!(call.words, "done-unlink").into()))
}

fn account_words(call: &Call, account: &Account, words: Words) -> Text {
    let platform = call.around.platforms.iter().find(|it| it.platform == account.platform);
    let platform = Text::plain(platform.map_or(&account.platform.0, |it| &it.label));
    say!(words, "link-account", platform = platform, id = Text::quoted(&account.id))
}

fn question(call: &Call, other: &Profile, words: Words) -> Content {
    let button = |word, label, emphasis| {
        Button::of_room(Verb::Link, word).labelled(say!(words, label), emphasis)
    };
    let (account, name) = (account_words(call, &other.account, words), Text::quoted(&other.name));
    Content::from(say!(words, "link-question", account = account, name = name)).with_actions(vec![
        button("yes", "button-link", Emphasis::Go),
        button("no", "button-cancel", Emphasis::Quiet),
    ])
}

/// Sends the other side a note. If it does not arrive, `link` shows them the same.
async fn tell(
    call: &Call<'_>,
    reader: &Profile,
    note: impl Fn(Words) -> Content,
) -> Result<(), Refusal> {
    let card = words_for(call, reader).map(note).map(|content| Postcard {
        to: Address::Direct(reader.account.clone()),
        text: content.head,
        actions: content.actions.concat(),
        sender: reader.id,
        recipient: Some(reader.id),
        bounce: None,
    });
    call.post(card.into_iter().collect()).await
}
