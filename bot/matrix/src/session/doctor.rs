//! What `bettler doctor` finds. It does not open the SDK's store, which a running bot may be using.

use std::path::Path;

use bettler_host::Finding;
use matrix_sdk::ruma::RoomId;
use matrix_sdk::ruma::api::client::keys::get_keys;
use matrix_sdk::ruma::api::client::membership::joined_rooms;
use matrix_sdk::ruma::api::client::session::logout;
use matrix_sdk::ruma::api::client::state::get_state_event_for_key;
use matrix_sdk::ruma::events::room::power_levels::RoomPowerLevelsEventContent;
use matrix_sdk::ruma::events::secret_storage::default_key::SecretStorageDefaultKeyEventContent;
use matrix_sdk::ruma::events::secret_storage::key::SecretStorageKeyEventContent;
use matrix_sdk::ruma::events::{
    AnyStateEventContent, EventContentFromType, GlobalAccountDataEventType, StateEventType,
    StaticEventContent, TimelineEventType,
};
use matrix_sdk::ruma::serde::Raw;
use matrix_sdk_crypto::secret_storage::SecretStorageKey;

use super::folder::{Folder, Session};
use super::homeserver::{Homeserver, Retries};
use super::{discovery, sign_in};
use crate::config::Config;
use crate::error::Error;

/// Each costs a request.
const MOST_ROOMS: usize = 200;
const GIVE_THE_KEY: &str = "set MATRIX_RECOVERY_KEY, or `recovery_key` under [matrix], to the \
    account's recovery key: matrix/recovery-key.txt of the first set-up, or what its client showed";

/// Where there is no session it signs in with the password, and out again.
pub(crate) async fn examine(config: &Config, folder: &Path) -> Vec<Finding> {
    let mut found = Vec::new();
    if let Err(error) = run_checks(config, &Folder(folder.to_owned()), &mut found).await {
        found.push(Finding::error(error));
    }
    found
}

async fn run_checks(
    config: &Config,
    folder: &Folder,
    found: &mut Vec<Finding>,
) -> Result<(), Error> {
    let kept = folder.session_of(&config.user)?;
    let server = discovery::find(config, kept.as_ref(), Retries::None, |it| found.push(it)).await?;
    let (resumed, faults) = sign_in::resume_any(&server, folder).await?;
    let is_temporary = resumed.is_none();
    let session = match resumed {
        Some(session) => session,
        None => sign_in::log_in(&server, &faults).await?,
    };
    let remedy = "the bot does without it; if it is in the configuration, take it out";
    found.extend(faults.into_iter().map(|fault| Finding::warning(fault, remedy)));
    found.push(Finding::sound(match is_temporary {
        true => format!("the password of {} is accepted", config.user),
        false => format!("signed in as {} on the device {}", config.user, session.device_id),
    }));
    let checked = async {
        found.extend(encryption(&server, folder, &session).await?);
        found.extend(rooms(&server, &session).await?);
        Ok(())
    };
    let checked = checked.await;
    if is_temporary {
        server.send(logout::v3::Request::new(), session.token()).await?.ok();
    }
    checked
}

async fn encryption(
    server: &Homeserver<'_>,
    folder: &Folder,
    session: &Session,
) -> Result<Vec<Finding>, Error> {
    let keys = server.keys(session).await?;
    if !keys.master_keys.contains_key(&session.user_id) {
        let fresh = "the account has no cross-signing keys yet; the bot makes them when it starts";
        return Ok(vec![Finding::sound(fresh)]);
    }
    let is_signed = is_cross_signed(&keys, session) == Some(true);
    let key = server.config.recovery_key.clone().or(folder.recovery_key()?);
    let problem = match &key {
        None => Some("there is no recovery key here"),
        Some(key) if opens(server, session, key).await? => None,
        Some(_) => Some("the recovery key does not fit the account"),
    };
    let signed = Finding::sound("encryption is set up, and the device is cross-signed");
    Ok(match (is_signed, problem) {
        (true, None) => vec![signed, Finding::sound("the recovery key fits the account")],
        (true, Some(problem)) => {
            let what = format!("{problem}, so a new device could not sign itself");
            vec![signed, Finding::warning(what, GIVE_THE_KEY)]
        }
        (false, None) => {
            vec![Finding::sound("the recovery key fits, so the device signs itself at the start")]
        }
        (false, Some(problem)) => {
            let what = format!(
                "the device is not cross-signed and {problem}, so people whose clients exclude \
                 unverified devices cannot play"
            );
            vec![Finding::fault(what, GIVE_THE_KEY)]
        }
    })
}

/// `None` if a key is missing or malformed.
fn is_cross_signed(keys: &get_keys::v3::Response, session: &Session) -> Option<bool> {
    let user = &session.user_id;
    let device = keys.device_keys.get(user)?.get(&session.device_id)?.deserialize().ok()?;
    let signers = keys.self_signing_keys.get(user)?.deserialize().ok()?.keys;
    let mut signatures = device.signatures.get(user)?.keys();
    Some(signatures.any(|by| signers.keys().any(|signer| signer.as_str() == by.as_str())))
}

/// Whether `key` opens the account's secret storage.
async fn opens(server: &Homeserver<'_>, session: &Session, key: &str) -> Result<bool, Error> {
    let default = server.account_data(session, SecretStorageDefaultKeyEventContent::TYPE).await?;
    let default = default.and_then(|it| it.deserialize_as_unchecked().ok());
    let Some(SecretStorageDefaultKeyEventContent { key_id, .. }) = default else {
        return Ok(false);
    };
    let kind = GlobalAccountDataEventType::SecretStorageKey(key_id).to_string();
    let Some(content) = server.account_data(session, &kind).await? else { return Ok(false) };
    let content = SecretStorageKeyEventContent::from_parts(&kind, content.json());
    Ok(content.is_ok_and(|content| SecretStorageKey::from_account_data(key, content).is_ok()))
}

async fn state(
    server: &Homeserver<'_>,
    session: &Session,
    room: &RoomId,
    kind: StateEventType,
) -> Result<Option<Raw<AnyStateEventContent>>, Error> {
    let request = get_state_event_for_key::v3::Request::new(room.to_owned(), kind, String::new());
    Ok(server.send(request, session.token()).await?.ok().map(|answer| answer.into_content()))
}

async fn rooms(server: &Homeserver<'_>, session: &Session) -> Result<Vec<Finding>, Error> {
    let joined = server.send(joined_rooms::v3::Request::new(), session.token()).await?;
    let joined = joined.map(|answer| answer.joined_rooms).unwrap_or_default();
    let mut found = Vec::new();
    for room in joined.iter().take(MOST_ROOMS) {
        let levels = state(server, session, room, StateEventType::RoomPowerLevels).await?;
        let levels = levels.and_then(|it| it.deserialize_as_unchecked().ok());
        let Some(RoomPowerLevelsEventContent {
            events, events_default, users, users_default, ..
        }) = levels
        else {
            continue;
        };
        let needs = |kind| *events.get(&kind).unwrap_or(&events_default);
        let needed =
            needs(TimelineEventType::RoomMessage).max(needs(TimelineEventType::RoomEncrypted));
        // An upgrade silences the old room on purpose.
        if *users.get(&session.user_id).unwrap_or(&users_default) < needed
            && state(server, session, room, StateEventType::RoomTombstone).await?.is_none()
        {
            let remedy = format!("have a moderator there give it power level {needed}");
            found.push(Finding::warning(format!("the bot may not post in {room}"), remedy));
        }
    }
    found.extend(match joined.len() {
        0 => Some(Finding::warning("the bot is in no room yet", "start it, and invite it to one")),
        _ if !found.is_empty() => None,
        all => {
            let checked = all.min(MOST_ROOMS);
            Some(Finding::sound(format!("it may post in its rooms ({checked} of {all} checked)")))
        }
    });
    Ok(found)
}
