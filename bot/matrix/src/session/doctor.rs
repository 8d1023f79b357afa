//! What `bettler doctor` finds. It does not open the SDK's store, which a running bot may be using.

use std::path::Path;

use bettler_host::Finding;
use matrix_sdk::ruma::events::EventContentFromType;
use matrix_sdk::ruma::events::secret_storage::key::SecretStorageKeyEventContent;
use matrix_sdk_crypto::secret_storage::SecretStorageKey;
use serde_json::{Value, json};

use super::folder::{Folder, Session};
use super::homeserver::{Homeserver, Patience, segment};
use super::sign_in;
use crate::{Config, Error};

/// Each costs a request.
const MOST_ROOMS: usize = 200;
const GIVE_THE_KEY: &str = "set MATRIX_RECOVERY_KEY, or `recovery_key` under [matrix], to the \
    account's recovery key: matrix/recovery-key.txt of the first set-up, or what its client showed";

/// Where there is no session it signs in with the password, and out again.
pub async fn examine(config: &Config, folder: &Path) -> Vec<Finding> {
    let mut found = Vec::new();
    if let Err(error) = look(config, &Folder(folder.to_owned()), &mut found).await {
        found.push(Finding::error(error));
    }
    found
}

async fn look(config: &Config, folder: &Folder, found: &mut Vec<Finding>) -> Result<(), Error> {
    let server = Homeserver::find(config, Patience::None).await?;
    let (resumed, faults) = sign_in::resume_any(&server, folder).await?;
    let is_trial = resumed.is_none();
    let session = match resumed {
        Some(session) => session,
        None => sign_in::log_in(&server, &faults).await?,
    };
    let remedy = "the bot does without it; if it is in the configuration, take it out";
    found.extend(faults.into_iter().map(|fault| Finding::warning(fault, remedy)));
    found.push(Finding::sound(match is_trial {
        true => format!("the password of {} is accepted", config.user),
        false => format!("signed in as {} on the device {}", config.user, session.device_id),
    }));
    let looked = async {
        found.extend(encryption(&server, folder, &session).await?);
        found.extend(rooms(&server, &session).await?);
        Ok(())
    };
    let looked = looked.await;
    if is_trial {
        let out = server.post("v3/logout", &json!({})).bearer_auth(&session.access_token);
        server.ask(out).await?.ok();
    }
    looked
}

async fn encryption(
    server: &Homeserver<'_>,
    folder: &Folder,
    session: &Session,
) -> Result<Vec<Finding>, Error> {
    let (keys, user) = (server.keys(session).await?, session.user_id.as_str());
    if keys["master_keys"][user].is_null() {
        let fresh = "the account has no cross-signing keys yet; the bot makes them when it starts";
        return Ok(vec![Finding::sound(fresh)]);
    }
    let signatures = &keys["device_keys"][user][session.device_id.as_str()]["signatures"][user];
    let mut signers = keys["self_signing_keys"][user]["keys"].as_object().into_iter().flatten();
    let is_signed = signers.any(|(signer, _)| signatures[signer].is_string());
    let key = server.config.recovery_key.clone().or(folder.recovery_key()?);
    let trouble = match &key {
        None => Some("there is no recovery key here"),
        Some(key) if opens(server, session, key).await? => None,
        Some(_) => Some("the recovery key does not fit the account"),
    };
    let signed = Finding::sound("encryption is set up, and the device is cross-signed");
    Ok(match (is_signed, trouble) {
        (true, None) => vec![signed, Finding::sound("the recovery key fits the account")],
        (true, Some(trouble)) => {
            let what = format!("{trouble}, so a new device could not sign itself");
            vec![signed, Finding::warning(what, GIVE_THE_KEY)]
        }
        (false, None) => {
            vec![Finding::sound("the recovery key fits, so the device signs itself at the start")]
        }
        (false, Some(trouble)) => {
            let what = format!(
                "the device is not cross-signed and {trouble}, so people whose clients exclude \
                 unverified devices cannot play"
            );
            vec![Finding::fault(what, GIVE_THE_KEY)]
        }
    })
}

/// Whether `key` opens the account's secret storage.
async fn opens(server: &Homeserver<'_>, session: &Session, key: &str) -> Result<bool, Error> {
    let default = server.account_data(session, "m.secret_storage.default_key").await?;
    let Some(id) = default["key"].as_str() else { return Ok(false) };
    let kind = format!("m.secret_storage.key.{id}");
    let lock = serde_json::value::to_raw_value(&server.account_data(session, &kind).await?);
    let lock = lock.and_then(|lock| SecretStorageKeyEventContent::from_parts(&kind, &lock));
    Ok(lock.is_ok_and(|lock| SecretStorageKey::from_account_data(key, lock).is_ok()))
}

async fn rooms(server: &Homeserver<'_>, session: &Session) -> Result<Vec<Finding>, Error> {
    let joined = server.read(session, "v3/joined_rooms").await?.unwrap_or_default();
    let joined = joined["joined_rooms"].as_array().into_iter().flatten();
    let joined: Vec<&str> = joined.filter_map(Value::as_str).collect();
    let mut found = Vec::new();
    for room in joined.iter().take(MOST_ROOMS) {
        let state = async |kind: &str| {
            let path = format!("v3/rooms/{}/state/{kind}/", segment(room));
            server.read(session, &path).await.map(Result::unwrap_or_default)
        };
        let levels = state("m.room.power_levels").await?;
        let level = |own: &Value, usual: &str| own.as_i64().or(levels[usual].as_i64()).unwrap_or(0);
        let needs = |kind: &str| level(&levels["events"][kind], "events_default");
        let needed = needs("m.room.message").max(needs("m.room.encrypted"));
        // An upgrade silences the old room on purpose.
        if level(&levels["users"][session.user_id.as_str()], "users_default") < needed
            && state("m.room.tombstone").await?.is_null()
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
