//! Deserializers that check each value.
//!
//! An error continues a sentence that starts with the key: "must be …". serde's own messages are
//! replaced, because they quote the value.

use std::path::PathBuf;

use bettler_host::Learning;
use ruma_identifiers_validation::{server_name, user_id};
use serde::de::{Deserialize, Deserializer, Error};
use url::Url;

/// Players see the URL and the contact in one message, which must fit a platform's size limit.
const MAX_URL_BYTES: usize = 200;
const MAX_CONTACT_CHARS: usize = 100;

type Checked<'de, D, T = String> = Result<Option<T>, <D as Deserializer<'de>>::Error>;

/// A whole number from `MIN` to `MAX`.
pub(super) struct Number<const MIN: u32, const MAX: u32>(pub(super) u32);

impl<'de, const MIN: u32, const MAX: u32> Deserialize<'de> for Number<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let rule = format!("must be a whole number from {MIN} to {MAX}, without quotes");
        let number = i64::deserialize(input).map_err(|_| Error::custom(&rule))?;
        let allowed = u32::try_from(number).ok().filter(|number| (MIN..=MAX).contains(number));
        allowed.map(Number).ok_or_else(|| Error::custom(format!("is {number}, but {rule}")))
    }
}

/// Trims a string and gives it to `parse`. A blank string is `None`.
fn text<'de, D: Deserializer<'de>, T>(
    input: D,
    parse: impl Fn(&str) -> Result<T, &'static str>,
) -> Checked<'de, D, T> {
    let text = String::deserialize(input).map_err(|_| Error::custom("must be text in quotes"))?;
    match text.trim() {
        "" => Ok(None),
        text if text.contains(char::REPLACEMENT_CHARACTER) => Err(Error::custom("is not in UTF-8")),
        text => parse(text).map(Some).map_err(Error::custom),
    }
}

fn list<'de, D: Deserializer<'de>>(
    input: D,
    is_valid: fn(&str) -> bool,
    rule: &str,
) -> Checked<'de, D, Vec<String>> {
    let items = Vec::<String>::deserialize(input)
        .map_err(|_| Error::custom(r#"must be a list of texts in quotes, as in ["a", "b"]"#))?;
    let items = items.iter().map(|item| require(item.trim(), is_valid(item.trim()), rule));
    items.collect::<Result<_, _>>().map(Some).map_err(Error::custom)
}

fn require<'a>(text: &str, is_valid: bool, rule: &'a str) -> Result<String, &'a str> {
    if is_valid { Ok(text.to_owned()) } else { Err(rule) }
}

pub(super) fn any_text<'de, D: Deserializer<'de>>(input: D) -> Checked<'de, D> {
    text(input, |text| Ok(text.to_owned()))
}

pub(super) fn data_dir<'de, D: Deserializer<'de>>(input: D) -> Checked<'de, D, PathBuf> {
    text(input, |text| {
        // `"C:\temp"` is valid TOML, but holds a tab.
        let rule = "holds a control character; put a path with backslashes in 'single quotes'";
        let path = PathBuf::from(require(text, !text.contains(char::is_control), rule)?);
        let Ok(rest) = path.strip_prefix("~") else { return Ok(path) };
        Ok(dirs::home_dir().ok_or("starts with ~, but this user has no home")?.join(rest))
    })
}

pub(super) fn database_url<'de, D: Deserializer<'de>>(input: D) -> Checked<'de, D> {
    let schemes = ["postgres://", "postgresql://", "sqlite:"];
    let rule = "must start with postgres://, postgresql:// or sqlite:";
    text(input, |url| require(url, schemes.iter().any(|scheme| url.starts_with(scheme)), rule))
}

pub(super) fn bot_token<'de, D: Deserializer<'de>>(input: D) -> Checked<'de, D> {
    text(input, |text| match text.split_once(' ') {
        Some((prefix, rest)) if prefix.eq_ignore_ascii_case("bot") => token(rest.trim_start()),
        _ => token(text),
    })
}

pub(super) fn access_token<'de, D: Deserializer<'de>>(input: D) -> Checked<'de, D> {
    text(input, token)
}

fn token(text: &str) -> Result<String, &'static str> {
    let rule = "holds a space or a character that no token has; copy the token again";
    require(text, text.bytes().all(|byte| byte.is_ascii_graphic()), rule)
}

pub(super) fn api_url<'de, D: Deserializer<'de>>(input: D) -> Checked<'de, D> {
    let rule = "must be an address such as http://127.0.0.1:8080, with no ? or #";
    text(input, |url| base_url(url, "/api/v10").ok_or(rule))
}

pub(super) fn homeserver<'de, D: Deserializer<'de>>(input: D) -> Checked<'de, D> {
    let rule = "must be an address such as https://matrix.example.org, with no ? or #";
    text(input, |url| base_url(url, "/_matrix/client").ok_or(rule))
}

/// An HTTP or HTTPS URL without `api_path` at its end, since the adapter adds that itself.
fn base_url(text: &str, api_path: &str) -> Option<String> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.filter(|url| url.query().is_none() && url.fragment().is_none())?;
    let base = url.as_str().trim_end_matches('/');
    Some(base.strip_suffix(api_path).unwrap_or(base).to_owned())
}

pub(super) fn matrix_user<'de, D: Deserializer<'de>>(input: D) -> Checked<'de, D> {
    let rule = "must be a whole Matrix id, such as @bettler:example.org";
    text(input, |id| require(id, user_id::validate(id).is_ok(), rule))
}

pub(super) fn inviters<'de, D: Deserializer<'de>>(input: D) -> Checked<'de, D, Vec<String>> {
    let rule = "must list accounts such as @ann:example.org and servers such as example.org";
    list(input, |id| user_id::validate(id).is_ok() || server_name::validate(id).is_ok(), rule)
}

pub(super) fn server_ids<'de, D: Deserializer<'de>>(input: D) -> Checked<'de, D, Vec<String>> {
    let rule = "must list ids: a Discord server's is a number, and a Matrix room's starts with !";
    list(input, |id| id.parse::<u64>().is_ok() || (id.starts_with('!') && id.len() > 1), rule)
}

pub(super) fn learning<'de, D: Deserializer<'de>>(input: D) -> Checked<'de, D, Learning> {
    text(input, |text| match text.to_lowercase().as_str() {
        "on" => Ok(Learning::On),
        "off" => Ok(Learning::Off),
        "shipped" => Ok(Learning::Shipped),
        _ => Err(r#"must be "on", "off" or "shipped""#),
    })
}

/// Players get this URL as a link, so it may hold nothing that ends a link or hides its target.
pub(super) fn privacy_url<'de, D: Deserializer<'de>>(input: D) -> Checked<'de, D> {
    let ends_link = |c: char| c.is_whitespace() || c.is_control() || "<>\"`\\".contains(c);
    text(input, |text| {
        let url = Url::parse(text).ok().filter(|url| url.scheme() == "https");
        let url = url.filter(|_| !text.contains(ends_link)).ok_or(
            "must be an address such as https://example.org/privacy, with no space, quote or < >",
        )?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err("is shown to players, so it must hold no user name or password");
        }
        let url = url.as_str();
        require(url, url.len() <= MAX_URL_BYTES, "must be at most 200 characters long")
    })
}

pub(super) fn contact<'de, D: Deserializer<'de>>(input: D) -> Checked<'de, D> {
    let ends_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let fits = |text: &str| !text.contains(ends_line) && text.chars().count() <= MAX_CONTACT_CHARS;
    let rule = "must be one line of at most 100 characters, such as an email address";
    text(input, |text| require(text, fits(text), rule))
}
