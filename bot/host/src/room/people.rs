//! Whom a typed name means.

use crate::command::chosen_name;
use crate::names::{clean_name, likeness, tagged};
use crate::port::{Account, Text};
use crate::prose::{Words, say};
use crate::router::Call;
use crate::store::{Mark, PlayerId, Profile, Readers};
use crate::table::Refusal;

/// As many as a short message can name.
const MOST_NAMED: usize = 20;

/// The account that a mention or a whole id names, on any platform where it might be.
fn accounts(call: &Call, typed: &str) -> Vec<Account> {
    let mention = typed
        .strip_prefix("<@")
        .and_then(|it| it.strip_suffix('>'))
        .map(|it| it.trim_start_matches('!'));
    let id = mention
        .or(Some(typed).filter(|it| it.starts_with('@') && it.contains(':') && !it.contains(' ')));
    let on_each = |id: &str| {
        call.around
            .platforms
            .iter()
            .map(|it| Account { platform: it.platform.clone(), id: id.to_owned() })
            .collect()
    };
    id.map(on_each).unwrap_or_default()
}

/// The one player whom `typed` can mean.
pub(super) async fn find(call: &Call<'_>, typed: &str) -> Result<Option<Profile>, Refusal> {
    match exactly(call, typed).await? {
        Some(profile) => Ok(Some(profile)),
        None => only(call, &called(call, typed).await?).await,
    }
}

fn bare(typed: &str) -> &str {
    typed.trim().trim_end_matches([':', ','])
}

/// By account, or by tag. Nothing but the player's name may stand before a tag, so that a sentence
/// about someone is never taken for their name.
pub(crate) async fn exactly(call: &Call<'_>, typed: &str) -> Result<Option<Profile>, Refusal> {
    let (store, typed) = (&call.around.store, bare(chosen_name(typed)));
    let typed = typed.trim_end_matches('.');
    for account in accounts(call, typed) {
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
    let fits = ["", profile.bare_name(), &profile.name]
        .into_iter()
        .chain(nicknames)
        .any(|it| likeness(it) == likeness(name));
    Ok((fits && !profile.is_gone()).then_some(profile))
}

/// Whoever chose this name, and those whom the asker knows by it. Choosing a name must not bring
/// someone the whispers for its other bearers, so neither comes first.
pub(super) async fn called(call: &Call<'_>, typed: &str) -> Result<Vec<PlayerId>, Refusal> {
    // A name may end in a full stop, so what a keyboard adds is dropped only if nobody is found.
    match spelt(call, typed).await? {
        none if none.is_empty() && chosen_name(typed) != typed => {
            spelt(call, chosen_name(typed)).await
        }
        players => Ok(players),
    }
}

async fn spelt(call: &Call<'_>, typed: &str) -> Result<Vec<PlayerId>, Refusal> {
    let (store, name) = (&call.around.store, clean_name(bare(typed).trim_start_matches('@')));
    // A tag that is nobody's any more does not pass to an account that is called so.
    if name.starts_with('#') {
        return Ok(Vec::new());
    }
    let mut players = store.known_as(&name, call.profile.id).await?;
    let owner = store.owner_of_name(&name).await?;
    players.extend(owner.filter(|it| !players.contains(it)));
    Ok(players)
}

/// Refuses to choose among several.
pub(super) async fn only(
    call: &Call<'_>,
    players: &[PlayerId],
) -> Result<Option<Profile>, Refusal> {
    match players {
        [] => Ok(None),
        [only] => Ok(Some(call.around.store.profile(*only, None).await?)),
        several => Err(Refusal::Worded(say!(
            call.words,
            "refused-several-players",
            names = names(call, several, call.readers()).await?
        ))),
    }
}

pub(super) fn nobody(call: &Call) -> Refusal {
    call.refuse("refused-no-such-player")
}

/// Those of every account that `typed` may mean, even one that has no player, and its player.
pub(super) async fn marks(
    call: &Call<'_>,
    typed: &str,
) -> Result<(Vec<Mark>, Option<Profile>), Refusal> {
    let profile = find(call, typed).await?;
    let accounts = match &profile {
        Some(profile) if profile.id == call.profile.id => {
            return Err(call.refuse("refused-yourself"));
        }
        Some(profile) => call.around.store.accounts(profile.id).await?,
        None => accounts(call, typed.trim()),
    };
    if accounts.is_empty() {
        Err(nobody(call))
    } else {
        Ok((accounts.iter().map(Mark::of).collect(), profile))
    }
}

/// With their tag, once. It is for readers who may know the name.
pub(super) fn named(profile: &Profile, words: Words) -> Text {
    tagged(profile.id.untag(profile.name_in(words.server())), profile.id, words)
}

/// For an answer that only the asker gets, wherever they ask.
pub(super) fn privately<'a>(call: &'a Call) -> Readers<'a> {
    Readers { player: Some(call.profile.id), ..call.readers() }
}

/// With their tags, which is all that `readers` get of a stranger.
pub(super) async fn names(
    call: &Call<'_>,
    players: &[PlayerId],
    readers: Readers<'_>,
) -> Result<Text, Refusal> {
    let mut names = Vec::new();
    for &player in players.iter().take(MOST_NAMED) {
        let name = call.around.store.name_for(player, readers).await?.unwrap_or_default();
        names.push(tagged(player.untag(&name), player, call.words));
    }
    names.extend((players.len() > MOST_NAMED).then(|| Text::plain("…")));
    Ok(Text::join(names, ", "))
}

/// For the answer to a command about someone who may be a stranger to `readers`, or have no player.
pub(super) async fn name_or_account(
    call: &Call<'_>,
    profile: Option<&Profile>,
    readers: Readers<'_>,
) -> Result<Text, Refusal> {
    if let Some(player) = profile.map(|it| it.id)
        && let Some(name) = call.around.store.name_for(player, readers).await?
    {
        return Ok(tagged(player.untag(&name), player, call.words));
    }
    Ok(say!(call.words, "that-account"))
}

/// Refuses while `player` has a seat that they are in or could take back.
pub(super) async fn be_unseated(call: &Call<'_>, player: PlayerId) -> Result<(), Refusal> {
    for (table, _) in call.around.store.tables_of(player).await? {
        if call.router.hall.table(table).is_ok_and(|it| it.stand().table.is_live()) {
            return Err(Refusal::Worded(say!(
                call.words,
                "refused-seated",
                own = player == call.profile.id
            )));
        }
    }
    Ok(())
}
