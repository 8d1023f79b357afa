//! Reads a Postgres URL. sqlx drops the parameters that it does not know, so here each is passed
//! on, turned into one that sqlx knows, refused, or named as having no effect.

use std::time::Duration;

use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;
use url::Url;

use super::tls::Tls;
use crate::finding::Finding;
use crate::store::StoreError;

/// The parameters that bound the wait for a connection, and for each answer on one, in seconds.
pub(in crate::store) const CONNECT_TIMEOUT: &str = "connect_timeout";
pub(in crate::store) const ANSWER_TIMEOUT: &str = "socket_timeout";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);

const PASSED_ON: [&str; 9] = [
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
    "statement-cache-capacity",
];
/// The variables that stand in for a parameter, and bear on TLS. sqlx reads the others.
const VARIABLES: [(&str, &str); 3] = [
    ("PGSSLMODE", "sslmode"),
    ("PGSSLROOTCERT", "sslrootcert"),
    ("PGCHANNELBINDING", "channel_binding"),
];
const LONGEST_NAME: usize = 32;

#[derive(Clone)]
pub(in crate::store) struct PostgresUrl {
    /// With only the parameters that sqlx knows.
    url: Url,
    /// The database, the host and the port.
    pub(in crate::store) name: String,
    pub(in crate::store) connect_timeout: Duration,
    pub(in crate::store) answer_timeout: Duration,
    /// What the operator should know of how the parameters were taken.
    pub(in crate::store) notices: Vec<Finding>,
}

impl PostgresUrl {
    pub(in crate::store) fn read(
        text: &str,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<PostgresUrl, StoreError> {
        let mut url = parse(text)?;
        let defaults = VARIABLES.iter().filter_map(|(name, key)| {
            Some((key.to_string(), variable(name).filter(|value| !value.is_empty())?))
        });
        let given: Vec<_> = defaults.chain(url.query_pairs().into_owned()).collect();
        url.set_query(None);

        let (mut tls, mut unused) = (Tls::default(), Vec::new());
        let (mut connect_timeout, mut answer_timeout) = (DEFAULT_TIMEOUT, DEFAULT_TIMEOUT);
        for (key, value) in &given {
            match key.as_str() {
                CONNECT_TIMEOUT => connect_timeout = timeout(key, value)?,
                ANSWER_TIMEOUT => answer_timeout = timeout(key, value)?,
                key if PASSED_ON.contains(&key) || key.starts_with("options[") => {
                    url.query_pairs_mut().append_pair(key, value);
                }
                key if tls.take(key, value)? => {}
                key => unused.push(described(key, value)),
            }
        }
        let mut notices = tls.write_into(&mut url)?;
        if !unused.is_empty() {
            notices.push(Finding::warning(
                format!("in the database's URL, this has no effect: {}", unused.join(", ")),
                "take it out, or correct its spelling",
            ));
        }
        let to = PgConnectOptions::from_url(&url).map_err(StoreError::url)?;
        let database = to.get_database().unwrap_or(to.get_username());
        let name = format!("{database} at {}:{}", to.get_host(), to.get_port());
        Ok(PostgresUrl { url, name, connect_timeout, answer_timeout, notices })
    }

    /// For the store's [driver](crate::store::driver), which also reads the timeouts.
    pub(in crate::store) fn url(&self) -> String {
        let mut url = self.url.clone();
        url.query_pairs_mut()
            .append_pair(CONNECT_TIMEOUT, &self.connect_timeout.as_secs().to_string())
            .append_pair(ANSWER_TIMEOUT, &self.answer_timeout.as_secs().to_string());
        url.into()
    }
}

fn parse(text: &str) -> Result<Url, StoreError> {
    let rest = text.split_once(':').unwrap_or_default().1.trim_start_matches('/');
    let (authority, after) = rest.split_once(['/', '?', '#']).unwrap_or((rest, ""));
    if after.contains('@') {
        // Part of the password would be taken for the host or the name, and be shown.
        return Err(StoreError::Unescaped);
    } else if authority.rsplit('@').next().is_some_and(|hosts| hosts.contains(',')) {
        let cause = "it names several hosts; name one that always leads to the primary server";
        return Err(StoreError::Parameter(cause.into()));
    }
    Url::parse(text).map_err(|error| StoreError::Url(error.to_string()))
}

/// To other clients 0 means no limit, which the bot does not offer.
fn timeout(key: &str, value: &str) -> Result<Duration, StoreError> {
    match value.parse::<u16>() {
        Ok(0) => Ok(DEFAULT_TIMEOUT),
        Ok(seconds) => Ok(Duration::from_secs(seconds.into())),
        Err(_) => {
            Err(StoreError::Parameter(format!("`{key}` must be a number of seconds, up to 65535")))
        }
    }
}

/// What does not look like a parameter may be the rest of a password with an `&` in it.
fn described(key: &str, value: &str) -> String {
    let is_name = key.chars().all(|c| c.is_ascii_alphabetic() || "_-".contains(c));
    match is_name && key.len() <= LONGEST_NAME && !value.is_empty() {
        true => format!("`{key}`"),
        false => "a part that is not written as name=value".to_owned(),
    }
}
