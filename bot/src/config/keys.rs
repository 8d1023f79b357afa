//! Every key of the configuration, with the values that it takes.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use bettler_host::Learning;
use bettler_matrix::Inviter;
use url::Url;

use super::Draft;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Both are shown to players, in a message that has more to say.
const MAX_URL_BYTES: usize = 200;
const MAX_CONTACT_CHARS: usize = 100;

pub(super) struct Key {
    /// Empty for a key above all sections.
    pub(super) section: &'static str,
    pub(super) name: &'static str,
    /// The environment variable that overrides it.
    pub(super) variable: Option<&'static str>,
    pub(super) kind: Kind,
}

/// A cause reads on from the name of the key: "must be …".
pub(super) enum Kind {
    Text(fn(&mut Draft, &str) -> Result<(), &'static str>),
    List(fn(&mut Draft, &[&str]) -> Result<(), &'static str>),
    Number(RangeInclusive<u32>, fn(&mut Draft, u32)),
}

pub(super) static ALL: [Key; 23] = [
    Key {
        section: "",
        name: "data_dir",
        variable: Some("BETTLER_DATA_DIR"),
        kind: Kind::Text(data_dir),
    },
    Key {
        section: "database",
        name: "url",
        variable: Some("DATABASE_URL"),
        kind: Kind::Text(database_url),
    },
    Key {
        section: "discord",
        name: "token",
        variable: Some("DISCORD_TOKEN"),
        kind: Kind::Text(token),
    },
    Key { section: "discord", name: "api_url", variable: None, kind: Kind::Text(api_url) },
    Key {
        section: "discord",
        name: "requests_per_second",
        variable: None,
        kind: Kind::Number(1..=100_000, |draft, rate| draft.requests_per_second = Some(rate)),
    },
    Key { section: "matrix", name: "homeserver", variable: None, kind: Kind::Text(homeserver) },
    Key { section: "matrix", name: "user", variable: None, kind: Kind::Text(user) },
    Key {
        section: "matrix",
        name: "password",
        variable: Some("MATRIX_PASSWORD"),
        kind: Kind::Text(|draft, text| {
            draft.matrix.password = Some(text.to_owned());
            Ok(())
        }),
    },
    Key {
        section: "matrix",
        name: "access_token",
        variable: Some("MATRIX_ACCESS_TOKEN"),
        kind: Kind::Text(|draft, text| {
            draft.matrix.access_token = Some(whole_token(text)?);
            Ok(())
        }),
    },
    Key {
        section: "matrix",
        name: "recovery_key",
        variable: Some("MATRIX_RECOVERY_KEY"),
        kind: Kind::Text(|draft, text| {
            draft.matrix.recovery_key = Some(text.to_owned());
            Ok(())
        }),
    },
    Key { section: "matrix", name: "invites_from", variable: None, kind: Kind::List(invites_from) },
    Key {
        section: "play",
        name: "computer_pause_ms",
        variable: None,
        kind: Kind::Number(0..=60_000, |draft, ms| {
            draft.host.computer_pause = Duration::from_millis(ms.into());
        }),
    },
    Key {
        section: "play",
        name: "turn_seconds",
        variable: None,
        kind: Kind::Number(1..=86_400, |draft, seconds| {
            draft.host.turn = Duration::from_secs(seconds.into());
        }),
    },
    Key {
        section: "limits",
        name: "tables_per_server",
        variable: None,
        kind: Kind::Number(1..=100_000, |draft, tables| draft.host.tables_per_server = tables),
    },
    Key {
        section: "limits",
        name: "commands_per_second",
        variable: None,
        kind: Kind::Number(0..=1000, |draft, rate| {
            draft.host.commands_per_second = Some(rate).filter(|rate| *rate > 0);
        }),
    },
    Key { section: "limits", name: "servers", variable: None, kind: Kind::List(servers) },
    Key {
        section: "computers",
        name: "effort_percent",
        variable: None,
        kind: Kind::Number(1..=1000, |draft, percent| draft.host.effort = percent),
    },
    Key { section: "computers", name: "learning", variable: None, kind: Kind::Text(learning) },
    Key {
        section: "privacy",
        name: "keep_logs_days",
        variable: None,
        kind: Kind::Number(0..=36_500, |draft, days| draft.host.logs_keep = DAY * days),
    },
    Key {
        section: "privacy",
        name: "keep_servers_days",
        variable: None,
        kind: Kind::Number(0..=36_500, |draft, days| draft.host.servers_keep = DAY * days),
    },
    Key { section: "privacy", name: "privacy_url", variable: None, kind: Kind::Text(privacy_url) },
    Key { section: "privacy", name: "contact", variable: None, kind: Kind::Text(contact) },
    Key {
        section: "monitoring",
        name: "port",
        variable: Some("BETTLER_MONITORING_PORT"),
        kind: Kind::Number(0..=65_535, |draft, port| {
            draft.monitoring_port = u16::try_from(port).ok().filter(|port| *port > 0);
        }),
    },
];

impl Key {
    /// A blank text sets nothing.
    pub(super) fn set_text(&self, draft: &mut Draft, text: &str) -> Result<(), String> {
        let Kind::Text(set) = self.kind else { return Err(self.wanted()) };
        match text.trim() {
            "" => Ok(()),
            text if text.contains(char::REPLACEMENT_CHARACTER) => Err("is not in UTF-8".to_owned()),
            text => set(draft, text).map_err(str::to_owned),
        }
    }

    pub(super) fn set_variable(&self, draft: &mut Draft, value: &str) -> Result<(), String> {
        match (&self.kind, value.parse()) {
            (Kind::Number(..), Ok(number)) => self.set_number(draft, number),
            (Kind::Number(..), Err(_)) if value.is_empty() => Ok(()),
            _ => self.set_text(draft, value),
        }
    }

    pub(super) fn set_list(&self, draft: &mut Draft, texts: &[&str]) -> Result<(), String> {
        let Kind::List(set) = self.kind else { return Err(self.wanted()) };
        set(draft, texts).map_err(str::to_owned)
    }

    pub(super) fn set_number(&self, draft: &mut Draft, number: i128) -> Result<(), String> {
        let Kind::Number(range, set) = &self.kind else { return Err(self.wanted()) };
        let allowed = u32::try_from(number).ok().filter(|number| range.contains(number));
        set(draft, allowed.ok_or_else(|| format!("is {number}, but {}", self.wanted()))?);
        Ok(())
    }

    pub(super) fn wanted(&self) -> String {
        match &self.kind {
            Kind::Text(_) => "must be text in quotes".to_owned(),
            Kind::List(_) => r#"must be a list of texts in quotes, as in ["a", "b"]"#.to_owned(),
            Kind::Number(range, _) => {
                let (least, most) = (range.start(), range.end());
                format!("must be a whole number from {least} to {most}, without quotes")
            }
        }
    }

    /// The key and where it goes, for a message.
    pub(super) fn described(&self) -> String {
        format!("`{}` {}", self.name, position(self.section))
    }
}

pub(super) fn position(section: &str) -> String {
    match section {
        "" => "above the first section".to_owned(),
        section => format!("under [{section}]"),
    }
}

fn data_dir(draft: &mut Draft, text: &str) -> Result<(), &'static str> {
    // `"C:\temp"` is valid TOML, but holds a tab.
    if text.contains(char::is_control) {
        return Err("holds a control character; put a path with backslashes in 'single quotes'");
    }
    let path = PathBuf::from(text);
    draft.data_dir = Some(match path.strip_prefix("~") {
        Ok(rest) => dirs::home_dir().ok_or("starts with ~, but this user has no home")?.join(rest),
        Err(_) => path,
    });
    Ok(())
}

fn database_url(draft: &mut Draft, text: &str) -> Result<(), &'static str> {
    if !["postgres://", "postgresql://", "sqlite:"].iter().any(|scheme| text.starts_with(scheme)) {
        return Err("must start with postgres://, postgresql:// or sqlite:");
    }
    draft.database_url = Some(text.to_owned());
    Ok(())
}

fn token(draft: &mut Draft, text: &str) -> Result<(), &'static str> {
    let token = match text.split_once(' ') {
        Some((prefix, token)) if prefix.eq_ignore_ascii_case("bot") => token.trim_start(),
        _ => text,
    };
    draft.token = Some(whole_token(token)?);
    Ok(())
}

fn whole_token(text: &str) -> Result<String, &'static str> {
    match text.bytes().all(|byte| byte.is_ascii_graphic()) {
        true => Ok(text.to_owned()),
        false => Err("holds a space or a character that no token has; copy the token again"),
    }
}

fn api_url(draft: &mut Draft, text: &str) -> Result<(), &'static str> {
    let advice = "must be an address such as http://127.0.0.1:8080, with no ? or #";
    draft.api_url = Some(base_url(text, "/api/v10").ok_or(advice)?);
    Ok(())
}

fn homeserver(draft: &mut Draft, text: &str) -> Result<(), &'static str> {
    let advice = "must be an address such as https://matrix.example.org, with no ? or #";
    draft.matrix.homeserver = Some(base_url(text, "/_matrix/client").ok_or(advice)?);
    Ok(())
}

/// A web address, less the part of the path that every route brings along.
fn base_url(text: &str, routes: &str) -> Option<String> {
    let is_plain = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && url.query().is_none()
            && url.fragment().is_none()
    };
    let url = Url::parse(text).ok().filter(is_plain)?;
    let base = url.as_str().trim_end_matches('/');
    Some(base.strip_suffix(routes).unwrap_or(base).to_owned())
}

fn user(draft: &mut Draft, text: &str) -> Result<(), &'static str> {
    let user =
        text.parse().map_err(|_| "must be a whole Matrix id, such as @bettler:example.org")?;
    draft.matrix.user = Some(user);
    Ok(())
}

fn invites_from(draft: &mut Draft, texts: &[&str]) -> Result<(), &'static str> {
    let inviter = |text: &str| match text.starts_with('@') {
        true => text.parse().map(Inviter::User),
        false => text.parse().map(Inviter::Server),
    };
    let inviters: Result<_, _> = texts.iter().map(|text| inviter(text.trim())).collect();
    let advice = "must list accounts such as @ann:example.org and servers such as example.org";
    draft.matrix.invites_from = Some(inviters.map_err(|_| advice)?);
    Ok(())
}

fn servers(draft: &mut Draft, texts: &[&str]) -> Result<(), &'static str> {
    let ids: Vec<_> = texts.iter().map(|text| text.trim().to_owned()).collect();
    let is_id = |id: &String| id.parse::<u64>().is_ok() || (id.starts_with('!') && id.len() > 1);
    if !ids.iter().all(is_id) {
        return Err(
            "must list ids: a Discord server's is a number, and a Matrix room's starts with !",
        );
    }
    draft.host.servers = Some(ids);
    Ok(())
}

fn learning(draft: &mut Draft, text: &str) -> Result<(), &'static str> {
    draft.host.learning = match text.to_lowercase().as_str() {
        "on" => Learning::On,
        "off" => Learning::Off,
        "shipped" => Learning::Shipped,
        _ => return Err(r#"must be "on", "off" or "shipped""#),
    };
    Ok(())
}

/// Players get it as a link, so it holds nothing that ends a link or disguises where it leads.
fn privacy_url(draft: &mut Draft, text: &str) -> Result<(), &'static str> {
    let ends_link = |c: char| c.is_whitespace() || c.is_control() || "<>\"`\\".contains(c);
    let url = Url::parse(text).ok().filter(|url| url.scheme() == "https");
    let url = url.filter(|_| !text.contains(ends_link)).ok_or(
        "must be an address such as https://example.org/privacy, with no space, quote or < >",
    )?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err("is shown to players, so it must hold no user name or password");
    } else if url.as_str().len() > MAX_URL_BYTES {
        return Err("must be at most 200 characters long");
    }
    draft.host.privacy_url = Some(url.into());
    Ok(())
}

fn contact(draft: &mut Draft, text: &str) -> Result<(), &'static str> {
    let ends_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    if text.contains(ends_line) || text.chars().count() > MAX_CONTACT_CHARS {
        return Err("must be one line of at most 100 characters, such as an email address");
    }
    draft.host.contact = Some(text.to_owned());
    Ok(())
}
