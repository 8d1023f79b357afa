//! The files that outlast a restart.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use matrix_sdk::ruma::{OwnedDeviceId, OwnedUserId, UserId};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::ids;

pub(super) const SESSION_FILE: &str = "session.json";
pub(super) const RECOVERY_FILE: &str = "recovery-key.txt";

/// It has no `Debug`, since it holds the token.
#[derive(Serialize, Deserialize)]
pub(super) struct Session {
    pub(super) user_id: OwnedUserId,
    pub(super) device_id: OwnedDeviceId,
    pub(super) access_token: String,
    /// The address at which the token has worked. Older sessions have none.
    #[serde(default)]
    pub(super) homeserver: Option<String>,
}

impl Session {
    pub(super) fn token(&self) -> Option<&str> {
        Some(&self.access_token)
    }

    pub(super) fn store_name(&self) -> String {
        format!("device-{}", ids::digest(&format!("{} {}", self.user_id, self.device_id)))
    }
}

pub(crate) struct Folder(pub(crate) PathBuf);

impl Folder {
    /// The SDK's databases, which hold the keys of one device and are of no use to another.
    pub(super) fn store(&self, session: &Session) -> PathBuf {
        self.0.join(session.store_name())
    }

    pub(super) fn session(&self) -> Result<Option<Session>, Error> {
        let cause = "it is damaged; delete it, and the bot signs in anew".to_owned();
        let session = self.read(SESSION_FILE)?.map(|text| serde_json::from_str(&text)).transpose();
        session.map_err(|_| Error::Folder { path: self.0.join(SESSION_FILE), cause })
    }

    pub(super) fn session_of(&self, user: &UserId) -> Result<Option<Session>, Error> {
        Ok(self.session()?.filter(|session| session.user_id == user))
    }

    pub(super) fn keep_session(&self, session: &Session) -> Result<(), Error> {
        self.write(SESSION_FILE, &serde_json::json!(session).to_string())
    }

    pub(super) fn recovery_file(&self) -> PathBuf {
        self.0.join(RECOVERY_FILE)
    }

    pub(super) fn recovery_key(&self) -> Result<Option<String>, Error> {
        Ok(self.read(RECOVERY_FILE)?.map(|key| key.trim().to_owned()))
    }

    /// A key that is there already belongs to another account, and is set aside.
    pub(super) fn keep_recovery_key(&self, key: &str) -> Result<(), Error> {
        if let Some(old) = self.recovery_key()? {
            self.write(&format!("old-{}-{RECOVERY_FILE}", ids::digest(&old)), &old)?;
        }
        self.write(RECOVERY_FILE, key)
    }

    /// Writes a file atomically, readable by its owner only.
    pub(super) fn write(&self, name: &str, line: &str) -> Result<(), Error> {
        let path = self.0.join(name);
        let written = tempfile::NamedTempFile::new_in(&self.0).and_then(|mut file| {
            writeln!(file, "{line}")?;
            file.as_file().sync_all()?;
            file.persist(&path)?;
            Ok(())
        });
        written.map_err(|error| Error::Folder { path, cause: error.to_string() })
    }

    pub(super) fn read(&self, name: &str) -> Result<Option<String>, Error> {
        let path = self.0.join(name);
        match std::fs::read_to_string(&path) {
            Ok(text) => Ok(Some(text)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Error::Folder { path, cause: error.to_string() }),
        }
    }
}
