//! Backing up the session's folder, and the first start after a restore.
//!
//! A device's keys advance with every message. An older copy would use some of them a second time,
//! and players could not read what it sends. So each run writes a random stamp to the folder and to
//! the account. A copy is up to date if it was made between runs and the two stamps agree.

use std::path::Path;
use std::{fs, io};

use matrix_sdk::Client;
use matrix_sdk::ruma::TransactionId;
use matrix_sdk::ruma::api::client::config::set_global_account_data;
use matrix_sdk::ruma::events::StaticEventContent;

use super::folder::{Folder, RECOVERY_FILE, SESSION_FILE, Session};
use super::homeserver::Homeserver;
use super::sign_in;
use crate::custom_events::LastRunEventContent;
use crate::error::Error;

const STAMP_FILE: &str = "last-run.txt";
/// It is there from a restore until the next start.
const RESTORED_FILE: &str = "restored.txt";

/// The files of `folder` that a backup needs, by their paths within it.
pub fn files_to_back_up(folder: &Path, in_use: bool) -> Result<Vec<String>, Error> {
    let is_wanted = |name: &String| {
        name == SESSION_FILE || name.ends_with(RECOVERY_FILE) || (name == STAMP_FILE && !in_use)
    };
    let mut files: Vec<_> = names_in(folder)?.into_iter().filter(is_wanted).collect();
    let folder = Folder(folder.to_owned());
    if let Some(session) = folder.session()? {
        let databases = names_in(&folder.store(&session))?.into_iter();
        let databases = databases.filter(|name| name.ends_with(".sqlite3"));
        files.extend(databases.map(|name| format!("{}/{name}", session.store_name())));
    }
    Ok(files)
}

/// What became of the session in a backup.
pub enum Restored {
    NoSession,
    /// The folder has one already, which is kept.
    NotNeeded,
    Session,
}

/// Moves what was `unpacked` from a backup into `folder`, which must exist. Nothing is replaced.
pub fn restore(unpacked: &Path, folder: &Path) -> Result<Restored, Error> {
    let mut names = names_in(unpacked)?;
    let restored = if !unpacked.join(SESSION_FILE).exists() {
        Restored::NoSession
    } else if folder.join(SESSION_FILE).exists() {
        names.retain(|name| name.ends_with(RECOVERY_FILE));
        Restored::NotNeeded
    } else {
        Folder(folder.to_owned()).write(RESTORED_FILE, "The keys here come from a backup.")?;
        Restored::Session
    };
    names.sort_by_key(|name| name == SESSION_FILE);
    for name in names.iter().filter(|name| !folder.join(name).exists()) {
        fs::rename(unpacked.join(name), folder.join(name)).map_err(failed(folder))?;
    }
    Ok(restored)
}

/// Takes a new device in place of a restored one that may be out of date, if the password allows.
pub(super) async fn renew(server: &Homeserver<'_>, folder: &Folder) -> Result<(), Error> {
    let config = server.config;
    let Some(kept) = folder.session_of(&config.user)? else { return Ok(()) };
    let has_other_token = config.access_token.as_ref().is_some_and(|it| *it != kept.access_token);
    if !folder.0.join(RESTORED_FILE).exists() || has_other_token {
        return Ok(());
    }
    let latest = server.account_data(&kept, LastRunEventContent::TYPE).await?;
    let latest = latest.and_then(|it| it.deserialize_as_unchecked::<LastRunEventContent>().ok());
    if folder.read(STAMP_FILE)?.zip(latest).is_some_and(|(own, it)| own.trim() == it.stamp.as_str())
    {
        return Ok(());
    }
    let doubt = "the bot may have used its Matrix keys since the backup was made";
    if config.password.is_none() {
        tracing::warn!(
            "{doubt}, and there is no password for a new device. If players cannot read it, set \
             MATRIX_PASSWORD, delete {} and start again",
            folder.0.join(SESSION_FILE).display()
        );
        return Ok(());
    }
    let session = sign_in::log_in(server, &[]).await?;
    tracing::info!("{doubt}; going on as the new device {}", session.device_id);
    folder.keep_session(&session)?;
    // Without its store, a configured token for the old device is not used again.
    fs::remove_dir_all(folder.store(&kept)).ok();
    Ok(())
}

/// Writes a new stamp. Call it before this run uses any key.
pub(super) async fn stamp(
    server: &Homeserver<'_>,
    folder: &Folder,
    session: &Session,
) -> Result<(), Error> {
    let run = LastRunEventContent { stamp: TransactionId::new() };
    let request = set_global_account_data::v3::Request::new(session.user_id.clone(), &run)
        .expect("its keys are strings");
    if let Err(cause) = server.send(request, session.token()).await? {
        tracing::warn!("cannot note this run on the Matrix account: {cause}");
    }
    folder.write(STAMP_FILE, run.stamp.as_str())
}

/// After a restore, has each room get a new key before the next message.
pub(super) async fn drop_room_keys(client: &Client, folder: &Folder) -> Result<(), Error> {
    let marker = folder.0.join(RESTORED_FILE);
    if !marker.exists() {
        return Ok(());
    }
    for room in client.joined_rooms() {
        let dropped = room.discard_room_key().await;
        dropped.map_err(io::Error::other).map_err(failed(&folder.0))?;
    }
    fs::remove_file(&marker).map_err(failed(&marker))
}

/// Empty if there is no such folder.
fn names_in(folder: &Path) -> Result<Vec<String>, Error> {
    let entries = match folder.read_dir() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(failed(folder))?,
    };
    let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    names.collect::<io::Result<_>>().map_err(failed(folder))
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::Folder { path: path.to_owned(), cause: error.to_string() }
}
