//! The configuration: defaults, then the file, then the environment.
//!
//! No error message quotes a text value, since any of them may be a secret in the wrong place.

mod args;
mod data;
mod file;
mod parse;
#[cfg(test)]
mod tests;
mod values;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use bettler_host::HostSettings;
use serde::Deserialize;
use toml::Value;

use crate::text_file;
pub(crate) use args::ConfigArgs;
use file::ConfigFile;

const MAX_FILE_BYTES: usize = 1 << 20;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// The types here have no `Debug`, since they hold secrets.
pub(crate) struct Config {
    /// `None` for the user's data directory.
    pub(crate) data_dir: Option<PathBuf>,
    /// `None` for SQLite in `data_dir`.
    pub(crate) database_url: Option<String>,
    /// `None` without a token.
    pub(crate) discord: Option<DiscordConfig>,
    /// `None` without a user.
    pub(crate) matrix: Option<MatrixConfig>,
    /// `None` serves no health and metrics endpoints.
    pub(crate) monitoring_port: Option<u16>,
    pub(crate) host: HostSettings,
    pub(crate) file_holds_secrets: bool,
}

#[derive(Clone)]
pub(crate) struct DiscordConfig {
    pub(crate) token: String,
    pub(crate) api_url: Option<String>,
    pub(crate) requests_per_second: Option<u32>,
}

#[derive(Clone)]
pub(crate) struct MatrixConfig {
    /// `None` has it looked up from `user`.
    pub(crate) homeserver: Option<String>,
    pub(crate) user: String,
    pub(crate) password: Option<String>,
    pub(crate) access_token: Option<String>,
    pub(crate) recovery_key: Option<String>,
    pub(crate) invites_from: Option<Vec<String>>,
}

impl Config {
    pub(crate) fn load(
        path: Option<&Path>,
        variable: impl Fn(&str) -> Option<OsString>,
    ) -> anyhow::Result<Config> {
        let mut file = ConfigFile::default();
        if let Some(path) = path {
            let text = read(path).with_context(|| format!("cannot read {}", path.display()))?;
            file = parse::parse(&text).map_err(|error| anyhow!("{}, {error}", path.display()))?;
            let config_folder = path.parent().unwrap_or(Path::new(""));
            file.data_dir = file.data_dir.map(|folder| config_folder.join(folder));
        }
        let file_holds_secrets = holds_secrets(&file);
        Environment(&variable).apply_to(&mut file)?;

        let file::Discord { token, api_url, requests_per_second } = file.discord;
        let requests_per_second = requests_per_second.map(|rate| rate.0);
        let port = file.monitoring.port.and_then(|port| u16::try_from(port.0).ok());
        Ok(Config {
            data_dir: file.data_dir,
            database_url: file.database.url,
            discord: token.map(|token| DiscordConfig { token, api_url, requests_per_second }),
            matrix: matrix_config(file.matrix)?,
            monitoring_port: port.filter(|port| *port > 0),
            host: host_settings(file.play, file.limits, file.computers, file.privacy),
            file_holds_secrets,
        })
    }
}

fn read(path: &Path) -> anyhow::Result<String> {
    text_file::read(path, MAX_FILE_BYTES)?
        .context("it is over 1 MiB, so it is no configuration file")
}

fn holds_secrets(file: &ConfigFile) -> bool {
    let file::Matrix { password, access_token, recovery_key, .. } = &file.matrix;
    let url = file.database.url.as_deref().unwrap_or_default();
    let account = url.rsplit_once('@').and_then(|(start, _)| start.split_once("://"));
    [&file.discord.token, password, access_token, recovery_key].iter().any(|it| it.is_some())
        || account.is_some_and(|(_, account)| account.contains(':'))
        || url.contains("password=")
}

struct Environment<'a>(&'a dyn Fn(&str) -> Option<OsString>);

impl Environment<'_> {
    fn apply_to(&self, file: &mut ConfigFile) -> anyhow::Result<()> {
        self.set(&mut file.data_dir, "BETTLER_DATA_DIR", values::data_dir)?;
        self.set(&mut file.database.url, "DATABASE_URL", values::database_url)?;
        self.set(&mut file.discord.token, "DISCORD_TOKEN", values::bot_token)?;
        self.set(&mut file.matrix.password, "MATRIX_PASSWORD", values::any_text)?;
        self.set(&mut file.matrix.access_token, "MATRIX_ACCESS_TOKEN", values::access_token)?;
        self.set(&mut file.matrix.recovery_key, "MATRIX_RECOVERY_KEY", values::any_text)?;
        self.set(&mut file.monitoring.port, "BETTLER_MONITORING_PORT", |text| {
            let number = text.as_str().and_then(|text| text.parse().ok());
            Deserialize::deserialize(number.map_or(text, Value::Integer))
        })
    }

    /// Overrides `key` with the variable `name`, unless that is unset or blank.
    fn set<T>(
        &self,
        key: &mut Option<T>,
        name: &str,
        parse: fn(Value) -> Result<Option<T>, toml::de::Error>,
    ) -> anyhow::Result<()> {
        let value = (self.0)(name).unwrap_or_default();
        let value = value.to_string_lossy();
        // Windows' `set` and Docker's `--env-file` keep the quotes around a value.
        let inside = |quote| value.trim().strip_prefix(quote)?.strip_suffix(quote);
        let text = inside('"').or_else(|| inside('\'')).unwrap_or(&value).trim();
        if !text.is_empty() {
            *key = parse(text.into()).map_err(|error| anyhow!("{name} {}", error.message()))?;
        }
        Ok(())
    }
}

fn matrix_config(section: file::Matrix) -> anyhow::Result<Option<MatrixConfig>> {
    let file::Matrix { homeserver, user, password, access_token, recovery_key, invites_from } =
        section;
    let Some(user) = user else {
        if [homeserver, password, access_token].iter().any(Option::is_some) {
            bail!(
                "Matrix is set up in part: it also needs `user` under [matrix] in a file for --config"
            )
        }
        return Ok(None);
    };
    Ok(Some(MatrixConfig { homeserver, user, password, access_token, recovery_key, invites_from }))
}

fn host_settings(
    play: file::Play,
    limits: file::Limits,
    computers: file::Computers,
    privacy: file::Privacy,
) -> HostSettings {
    let default = HostSettings::default();
    let pause = play.computer_pause_ms.map(|ms| Duration::from_millis(ms.0.into()));
    let rate = limits.commands_per_second.map(|rate| rate.0).or(default.commands_per_second);
    HostSettings {
        computer_pause: pause.unwrap_or(default.computer_pause),
        turn: play.turn_seconds.map_or(default.turn, |it| Duration::from_secs(it.0.into())),
        tables_per_server: limits.tables_per_server.map_or(default.tables_per_server, |it| it.0),
        commands_per_second: rate.filter(|rate| *rate > 0),
        servers: limits.servers,
        effort: computers.effort_percent.map_or(default.effort, |percent| percent.0),
        learning: computers.learning.unwrap_or(default.learning),
        log_retention: privacy.keep_logs_days.map_or(default.log_retention, |days| DAY * days.0),
        server_retention: privacy
            .keep_servers_days
            .map_or(default.server_retention, |days| DAY * days.0),
        privacy_url: privacy.privacy_url,
        contact: privacy.contact,
        ..default
    }
}
