//! The configuration file's sections and keys. A key that is left out or blank is `None`.

use std::path::PathBuf;

use bettler_host::Learning;
use serde::Deserialize;
use serde_aux::serde_introspection::serde_introspect;

use super::values::{self, Number};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ConfigFile {
    #[serde(deserialize_with = "values::data_dir")]
    pub(super) data_dir: Option<PathBuf>,
    pub(super) database: Database,
    pub(super) discord: Discord,
    pub(super) matrix: Matrix,
    pub(super) play: Play,
    pub(super) limits: Limits,
    pub(super) computers: Computers,
    pub(super) privacy: Privacy,
    pub(super) monitoring: Monitoring,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Database {
    #[serde(deserialize_with = "values::database_url")]
    pub(super) url: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Discord {
    #[serde(deserialize_with = "values::bot_token")]
    pub(super) token: Option<String>,
    #[serde(deserialize_with = "values::api_url")]
    pub(super) api_url: Option<String>,
    pub(super) requests_per_second: Option<Number<1, 100_000>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Matrix {
    #[serde(deserialize_with = "values::homeserver")]
    pub(super) homeserver: Option<String>,
    #[serde(deserialize_with = "values::matrix_user")]
    pub(super) user: Option<String>,
    #[serde(deserialize_with = "values::any_text")]
    pub(super) password: Option<String>,
    #[serde(deserialize_with = "values::access_token")]
    pub(super) access_token: Option<String>,
    #[serde(deserialize_with = "values::any_text")]
    pub(super) recovery_key: Option<String>,
    #[serde(deserialize_with = "values::inviters")]
    pub(super) invites_from: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Play {
    pub(super) computer_pause_ms: Option<Number<0, 60_000>>,
    pub(super) turn_seconds: Option<Number<1, 86_400>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Limits {
    pub(super) tables_per_server: Option<Number<1, 100_000>>,
    pub(super) commands_per_second: Option<Number<0, 1000>>,
    #[serde(deserialize_with = "values::server_ids")]
    pub(super) servers: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Computers {
    pub(super) effort_percent: Option<Number<1, 1000>>,
    #[serde(deserialize_with = "values::learning")]
    pub(super) learning: Option<Learning>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Privacy {
    pub(super) keep_logs_days: Option<Number<0, 36_500>>,
    pub(super) keep_servers_days: Option<Number<0, 36_500>>,
    #[serde(deserialize_with = "values::privacy_url")]
    pub(super) privacy_url: Option<String>,
    #[serde(deserialize_with = "values::contact")]
    pub(super) contact: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Monitoring {
    pub(super) port: Option<Number<0, 65_535>>,
}

/// Each section with its keys, for suggestions in error messages. The top level is section "".
pub(super) fn sections() -> [(&'static str, &'static [&'static str]); 9] {
    [
        ("", &["data_dir"]),
        ("database", serde_introspect::<Database>()),
        ("discord", serde_introspect::<Discord>()),
        ("matrix", serde_introspect::<Matrix>()),
        ("play", serde_introspect::<Play>()),
        ("limits", serde_introspect::<Limits>()),
        ("computers", serde_introspect::<Computers>()),
        ("privacy", serde_introspect::<Privacy>()),
        ("monitoring", serde_introspect::<Monitoring>()),
    ]
}
