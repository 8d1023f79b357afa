//! Finds a session that works.

use std::collections::BTreeMap;

use matrix_sdk::ruma::api::client::account::whoami;
use matrix_sdk::ruma::api::client::session::login::v3::{self as login, LoginInfo, Password};

use super::folder::{Folder, Session};
use super::homeserver::{BadAnswer, Homeserver};
use crate::error::Error;

/// Tries the configured token, then the kept session, then the password.
pub(super) async fn sign_in(server: &Homeserver<'_>, folder: &Folder) -> Result<Session, Error> {
    let (resumed, faults) = resume_any(server, folder).await?;
    let session = match resumed {
        Some(session) => session,
        None => log_in(server, &faults).await?,
    };
    for fault in faults {
        tracing::warn!("{fault}; going on as the device {}", session.device_id);
    }
    folder.keep_session(&session)?;
    Ok(session)
}

/// The session of the first token that works, and what is wrong with those before it.
pub(super) async fn resume_any(
    server: &Homeserver<'_>,
    folder: &Folder,
) -> Result<(Option<Session>, Vec<String>), Error> {
    let given = &server.config.access_token;
    let kept = folder.session_of(&server.config.user)?.map(|it| it.access_token);
    let kept = kept.filter(|it| Some(it) != given.as_ref());
    let mut faults = Vec::new();
    for (what, token) in [("the access token", given), ("the kept session", &kept)] {
        let Some(token) = token else { continue };
        match resume(server, folder, token).await? {
            Ok(session) => return Ok((Some(session), faults)),
            Err(fault) => faults.push(format!("{what} {fault}")),
        }
    }
    Ok((None, faults))
}

/// The session that `token` belongs to, or what is wrong with the token.
async fn resume(
    server: &Homeserver<'_>,
    folder: &Folder,
    token: &str,
) -> Result<Result<Session, String>, Error> {
    let user = &server.config.user;
    let who = match server.send(whoami::v3::Request::new(), Some(token)).await? {
        Ok(who) => who,
        Err(cause) => return Ok(Err(format!("is not accepted by the homeserver ({cause})"))),
    };
    if who.user_id != *user {
        return Ok(Err(format!("belongs to \"{}\", not to {user}", who.user_id)));
    }
    let Some(device_id) = who.device_id else {
        return Ok(Err("has no device, which encryption needs".to_owned()));
    };
    let homeserver = Some(server.address.clone());
    let session =
        Session { user_id: user.clone(), device_id, access_token: token.into(), homeserver };
    let has_device = |devices: &BTreeMap<_, _>| devices.contains_key(&session.device_id);
    if !folder.store(&session).exists()
        && server.keys(&session).await?.device_keys.get(user).is_some_and(has_device)
    {
        return Ok(Err("is that of a device whose encryption keys are elsewhere".to_owned()));
    }
    Ok(Ok(session))
}

/// Makes a new device. `faults` say why one is needed.
pub(super) async fn log_in(server: &Homeserver<'_>, faults: &[String]) -> Result<Session, Error> {
    let user = &server.config.user;
    let Some(password) = &server.config.password else {
        return Err(Error::NoLogin(match faults {
            [] => "there is no session yet".to_owned(),
            _ => faults.join(", and "),
        }));
    };
    let password = Password::new(user.clone().into(), password.clone());
    let mut request = login::Request::new(LoginInfo::Password(password));
    request.initial_device_display_name = Some("Bettler".to_owned());
    let answer = server.send(request, None).await?.map_err(|answer| match answer {
        BadAnswer::Refused(cause) => Error::BadPassword { user: user.clone(), cause },
        BadAnswer::Malformed => {
            Error::NoHomeserver("its answer to the login holds no session".to_owned())
        }
    })?;
    let login::Response { user_id, device_id, access_token, .. } = answer;
    let session =
        Session { user_id, device_id, access_token, homeserver: Some(server.address.clone()) };
    if session.user_id != *user {
        let cause = format!("the account is {}; write that as `user`", session.user_id);
        return Err(Error::Start { what: "sign in to Matrix", cause });
    }
    Ok(session)
}
