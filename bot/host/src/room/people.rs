//! Whom a typed name means.

use bettler_core::command::chosen_name;
use bettler_core::ids::{Occupant, PlayerId};
use bettler_core::opponents::{MAX_CHALLENGED, OfferRefusal};
use bettler_core::player::Profile;
use bettler_core::port::{Account, Text};
use bettler_core::prose::{Locale, SeatNames, clean_name, likeness, say, tagged};
use bettler_core::table::CommittedTable;

use crate::refusal::{Refusal, Result};
use crate::request::Context;
use crate::store::{AccountHash, Readers};

/// As many as a short message can name.
const MOST_NAMED: usize = 20;
pub(super) const MOST_WORDS_IN_A_NAME: usize = 4;

/// The account that a mention or a whole id names, on any platform where it might be.
fn accounts(cx: &Context, typed: &str) -> Vec<Account> {
    let id = match typed.strip_prefix("<@").and_then(|it| it.strip_suffix('>')) {
        Some(mention) => mention.trim_start_matches('!'),
        None if typed.starts_with('@') && typed.contains(':') && !typed.contains(' ') => typed,
        None => return Vec::new(),
    };
    let platforms = cx.services.platforms.iter();
    platforms.map(|it| Account { platform: it.platform.clone(), id: id.to_owned() }).collect()
}

/// Everyone who sits at a table, waits or watches, and their names in the same order.
pub(crate) fn at_table(current: &CommittedTable, locale: Locale) -> (Vec<Occupant>, SeatNames) {
    let table = &current.table;
    let others = table.waiting.iter().map(|person| person.id).chain(table.watchers());
    let all: Vec<_> = table.lineup().into_iter().chain(others.map(Occupant::Person)).collect();
    let names = current.profiles.names(&all, locale);
    (all, names)
}

/// The one player whom `typed` can mean.
pub(super) async fn find(cx: &Context<'_>, typed: &str) -> Result<Option<Profile>> {
    match find_exactly(cx, typed).await? {
        Some(profile) => Ok(Some(profile)),
        None => only(cx, &called(cx, typed).await?).await,
    }
}

/// Someone whom a command names.
pub(crate) enum Named {
    Player(Box<Profile>),
    /// An account on the actor's platform that has never used the bot.
    Newcomer(Account),
}

impl Named {
    fn account(&self) -> &Account {
        match self {
            Named::Player(profile) => &profile.account,
            Named::Newcomer(account) => account,
        }
    }
}

/// Everyone in a list of names, tags and mentions, each once. Commas part names, and between them
/// the longest name that is known holds.
pub(crate) async fn find_several(cx: &Context<'_>, typed: &str) -> Result<Vec<Named>> {
    let (spaced, mut found) = (typed.replace("<@", " <@"), Vec::<Named>::new());
    let mut lookups = 0;
    for list in spaced.split([',', ';']).collect::<Vec<_>>() {
        let words: Vec<_> = list.split_whitespace().collect();
        let mut rest = &words[..];
        while let [first, after @ ..] = rest {
            let Some((named, length)) = first_named(cx, rest).await? else {
                if !["and", "und", "&", "+"].contains(&&*first.to_lowercase()) {
                    return Err(OfferRefusal::Unknown((*first).to_owned()).into());
                }
                rest = after;
                continue;
            };
            (rest, lookups) = (&rest[length..], lookups + 1);
            if lookups > MAX_CHALLENGED {
                return Err(OfferRefusal::TooManyPeople.into());
            } else if found.iter().all(|it| it.account() != named.account()) {
                found.push(named);
            }
        }
    }
    if found.is_empty() { Err(OfferRefusal::NobodyNamed.into()) } else { Ok(found) }
}

/// Whom `words` begin with, and how many of them that takes.
async fn first_named(cx: &Context<'_>, words: &[&str]) -> Result<Option<(Named, usize)>> {
    for length in (1..=words.len().min(MOST_WORDS_IN_A_NAME)).rev() {
        if let Some(profile) = find(cx, &words[..length].join(" ")).await? {
            return Ok(Some((Named::Player(Box::new(profile)), length)));
        }
    }
    let mut accounts = accounts(cx, words[0].trim_end_matches(['.', '!', ':'])).into_iter();
    let own = accounts.find(|it| it.platform == cx.actor.place.platform);
    Ok(own.map(|account| (Named::Newcomer(account), 1)))
}

fn bare(typed: &str) -> &str {
    typed.trim().trim_end_matches([':', ','])
}

/// By account, or by tag. Nothing but the player's name may stand before a tag, so that a sentence
/// about someone is never taken for their name.
pub(crate) async fn find_exactly(cx: &Context<'_>, typed: &str) -> Result<Option<Profile>> {
    let (store, typed) = (cx.store, bare(chosen_name(typed)));
    let typed = typed.trim_end_matches('.');
    for account in accounts(cx, typed) {
        if let Some(profile) = store.find_player(&account).await? {
            return Ok(Some(store.profile(profile.id, None).await?));
        }
    }
    let Some((name, tag)) = typed.rsplit_once('#') else { return Ok(None) };
    let Some(player) = store.player_by_tag(&tag.to_ascii_uppercase()).await? else {
        return Ok(None);
    };
    let (profile, name) = (store.profile(player, None).await?, name.trim_start_matches('@').trim());
    let nicknames = profile.nicknames.values().map(|nickname| player.untag(nickname));
    let names = ["", profile.bare_name(), &profile.name].into_iter().chain(nicknames);
    let fits = names.map(likeness).any(|it| it == likeness(name));
    Ok((fits && !profile.is_gone()).then_some(profile))
}

/// The player who chose this name, and those whom the actor knows by it. None is preferred, or
/// choosing a name would be a way to get other people's whispers.
pub(super) async fn called(cx: &Context<'_>, typed: &str) -> Result<Vec<PlayerId>> {
    // A name may end in a full stop, so what a keyboard adds is dropped only if nobody is found.
    let (players, trimmed) = (with_name(cx, typed).await?, chosen_name(typed));
    if players.is_empty() && trimmed != typed { with_name(cx, trimmed).await } else { Ok(players) }
}

async fn with_name(cx: &Context<'_>, typed: &str) -> Result<Vec<PlayerId>> {
    let (store, name) = (cx.store, clean_name(bare(typed).trim_start_matches('@')));
    // The tag of a forgotten player must not find an account that has that tag as its name.
    if name.starts_with('#') {
        return Ok(Vec::new());
    }
    let mut players = store.known_as(&name, cx.profile.id).await?;
    let owner = store.owner_of_name(&name).await?;
    players.extend(owner.filter(|it| !players.contains(it)));
    Ok(players)
}

/// Refuses to choose among several.
pub(super) async fn only(cx: &Context<'_>, players: &[PlayerId]) -> Result<Option<Profile>> {
    match players {
        [] => Ok(None),
        [only] => Ok(Some(cx.store.profile(*only, None).await?)),
        several => Err(Refusal::SeveralPlayers(names(cx, several, cx.readers()).await?)),
    }
}

/// The hash of every account that `typed` may mean, and the player behind them if there is one.
pub(crate) async fn account_hashes(
    cx: &Context<'_>,
    typed: &str,
) -> Result<(Vec<AccountHash>, Option<Profile>)> {
    let profile = find(cx, typed).await?;
    let accounts = match &profile {
        Some(profile) if profile.id == cx.profile.id => return Err(Refusal::Yourself),
        Some(profile) => cx.store.accounts(profile.id).await?,
        None => accounts(cx, typed.trim()),
    };
    if accounts.is_empty() {
        return Err(Refusal::NoSuchPlayer);
    }
    Ok((accounts.iter().map(AccountHash::of).collect(), profile))
}

/// Their name and tag. Use it only for readers who may know the name.
pub(crate) fn named(profile: &Profile, locale: Locale) -> Text {
    tagged(profile.id.untag(profile.name_in(locale.server())), profile.id, locale)
}

/// For an answer that only the actor gets, wherever they ask.
pub(super) fn privately<'a>(cx: &'a Context) -> Readers<'a> {
    Readers { player: Some(cx.profile.id), ..cx.readers() }
}

/// Names with tags. Of someone whom `readers` do not know, only the tag is shown.
pub(crate) async fn names(
    cx: &Context<'_>,
    players: &[PlayerId],
    readers: Readers<'_>,
) -> Result<Text> {
    let mut names = Vec::new();
    for &player in players.iter().take(MOST_NAMED) {
        let name = cx.store.name_for(player, readers).await?.unwrap_or_default();
        names.push(tagged(player.untag(&name), player, cx.locale));
    }
    names.extend((players.len() > MOST_NAMED).then(|| Text::plain("…")));
    Ok(Text::join(names, ", "))
}

/// For the answer to a command about someone who may be a stranger to `readers`, or have no player.
pub(super) async fn name_or_account(
    cx: &Context<'_>,
    profile: Option<&Profile>,
    readers: Readers<'_>,
) -> Result<Text> {
    if let Some(player) = profile.map(|it| it.id)
        && let Some(name) = cx.store.name_for(player, readers).await?
    {
        return Ok(tagged(player.untag(&name), player, cx.locale));
    }
    Ok(say!(cx.locale, "that-account"))
}

/// Refuses while `player` has a seat that they are in or could take back.
pub(super) async fn check_unseated(cx: &Context<'_>, player: PlayerId) -> Result<()> {
    for (table, _) in cx.store.tables_of(player).await? {
        if cx.state.tables.find(table).await?.is_some_and(|it| it.current().table.is_live()) {
            return Err(Refusal::Seated { own: player == cx.profile.id });
        }
    }
    Ok(())
}
