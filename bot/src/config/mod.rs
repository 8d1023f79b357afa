//! The configuration: defaults, then the file, then the environment.
//!
//! No message made here quotes a text value, since any of them may be a secret in the wrong place.

mod data;
mod file;
mod keys;
mod source;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use bettler_host::HostSettings;
use bettler_matrix::{Inviter, OwnedUserId};

use crate::text_file;
pub(crate) use source::Source;

const MAX_FILE_BYTES: usize = 1 << 20;

/// It has no `Debug`, since it holds secrets.
pub(crate) struct Config {
    /// `None` for the user's data directory.
    pub(crate) data_dir: Option<PathBuf>,
    /// `None` for SQLite in `data_dir`.
    pub(crate) database_url: Option<String>,
    /// `None` without a token.
    pub(crate) discord: Option<bettler_discord::Config>,
    /// `None` without a homeserver and a user.
    pub(crate) matrix: Option<bettler_matrix::Config>,
    /// `None` serves no health and metrics endpoints.
    pub(crate) monitoring_port: Option<u16>,
    pub(crate) host: HostSettings,
    pub(crate) file_holds_secrets: bool,
}

/// What has been set so far.
#[derive(Default)]
struct Draft {
    data_dir: Option<PathBuf>,
    database_url: Option<String>,
    token: Option<String>,
    api_url: Option<String>,
    requests_per_second: Option<u32>,
    matrix: MatrixDraft,
    monitoring_port: Option<u16>,
    host: HostSettings,
}

#[derive(Default)]
struct MatrixDraft {
    homeserver: Option<String>,
    user: Option<OwnedUserId>,
    password: Option<String>,
    access_token: Option<String>,
    recovery_key: Option<String>,
    invites_from: Option<Vec<Inviter>>,
}

impl Config {
    pub(crate) fn load(
        path: Option<&Path>,
        variable: impl Fn(&str) -> Option<OsString>,
    ) -> anyhow::Result<Config> {
        let mut draft = Draft::default();
        if let Some(path) = path {
            let text = read(path).with_context(|| format!("cannot read {}", path.display()))?;
            file::apply(&text, &mut draft).map_err(|fault| {
                anyhow!("{}, line {}: {}", path.display(), fault.line, fault.cause)
            })?;
            let beside = path.parent().unwrap_or(Path::new(""));
            draft.data_dir = draft.data_dir.map(|folder| beside.join(folder));
        }
        let file_holds_secrets = draft.holds_secrets();
        for key in &keys::ALL {
            let Some(name) = key.variable else { continue };
            let Some(value) = variable(name) else { continue };
            let value = value.to_string_lossy();
            key.set_variable(&mut draft, unquoted(&value))
                .map_err(|cause| anyhow!("{name} {cause}"))?;
        }

        let Draft {
            data_dir,
            database_url,
            token,
            api_url,
            requests_per_second,
            matrix,
            monitoring_port,
            host,
        } = draft;
        let discord =
            token.map(|token| bettler_discord::Config { token, api_url, requests_per_second });
        Ok(Config {
            data_dir,
            database_url,
            discord,
            matrix: matrix.finish()?,
            monitoring_port,
            host,
            file_holds_secrets,
        })
    }
}

impl Draft {
    fn holds_secrets(&self) -> bool {
        let MatrixDraft { password, access_token, recovery_key, .. } = &self.matrix;
        let url = self.database_url.as_deref().unwrap_or_default();
        let account = url.rsplit_once('@').and_then(|(start, _)| start.split_once("://"));
        [&self.token, password, access_token, recovery_key].iter().any(|it| it.is_some())
            || account.is_some_and(|(_, account)| account.contains(':'))
            || url.contains("password=")
    }
}

impl MatrixDraft {
    fn finish(self) -> anyhow::Result<Option<bettler_matrix::Config>> {
        let MatrixDraft { homeserver, user, password, access_token, recovery_key, invites_from } =
            self;
        let missing = match (homeserver, user) {
            (Some(homeserver), Some(user)) => {
                return Ok(Some(bettler_matrix::Config {
                    homeserver,
                    user,
                    password,
                    access_token,
                    recovery_key,
                    invites_from,
                }));
            }
            (None, None) if password.is_none() && access_token.is_none() => return Ok(None),
            (None, None) => "`homeserver` and `user`",
            (None, Some(_)) => "`homeserver`",
            (Some(_), None) => "`user`",
        };
        bail!(
            "Matrix is set up in part: it also needs {missing} under [matrix] in a file for --config"
        )
    }
}

fn read(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    text_file::decoded(File::open(path)?)
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_FILE_BYTES, "it is over 1 MiB, so it is no configuration file");
    ensure!(!bytes.contains(&0), "it is not text in UTF-8; save it as UTF-8");
    // A stray byte in a comment does no harm. In a value it is refused later, with its line.
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

/// Windows' `set` and Docker's `--env-file` keep the quotes around a value.
fn unquoted(value: &str) -> &str {
    let value = value.trim();
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(value)
}
