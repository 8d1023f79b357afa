//! Finds a session that works.

use serde_json::json;

use super::folder::{Folder, Session};
use super::homeserver::Homeserver;
use crate::Error;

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
    let who = match server.ask(server.get("v3/account/whoami").bearer_auth(token)).await? {
        Ok(who) => who,
        Err(cause) => return Ok(Err(format!("is not accepted by the homeserver ({cause})"))),
    };
    if who["user_id"] != user.as_str() {
        return Ok(Err(format!("belongs to {}, not to {user}", who["user_id"])));
    }
    let Some(device) = who["device_id"].as_str() else {
        return Ok(Err("has no device, which encryption needs".to_owned()));
    };
    let session =
        Session { user_id: user.clone(), device_id: device.into(), access_token: token.into() };
    if !folder.store(&session).exists()
        && server.keys(&session).await?["device_keys"][user.as_str()][device].is_object()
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
    let login = json!({
        "type": "m.login.password",
        "identifier": {"type": "m.id.user", "user": user},
        "password": password,
        "initial_device_display_name": "Bettler",
    });
    let answer = server.ask(server.post("v3/login", &login)).await?;
    let answer = answer.map_err(|cause| Error::BadPassword { user: user.clone(), cause })?;
    let session: Session = serde_json::from_value(answer)
        .map_err(|_| Error::NoHomeserver("its answer to the login holds no session".into()))?;
    if session.user_id != *user {
        let cause = format!("the account is {}; write that as `user`", session.user_id);
        return Err(Error::Start { what: "sign in to Matrix", cause });
    }
    Ok(session)
}
