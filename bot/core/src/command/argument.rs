//! What follows a command's name, in one form however it was typed.

use bettler_engine::Typed;

use super::catalog::{Spec, Takes};
use super::words::{CLOSING, chosen_name, first_word, is_blank, is_sign, words};
use super::{Command, CommandRefusal, ParsedRequest, Verb, at_most, bounded, options};
use crate::ids::{CODE_LETTERS, GameKind, PlayerId};
use crate::settings::MAX_SPOKEN_CHARS;

/// They only say what the number or the code after them is.
const LABELS: [&str; 6] = ["page", "match", "number", "step", "table", "code"];

/// A command's arguments before they have their names. `Takes` in the catalog says which are read.
#[derive(Default)]
pub(crate) struct Arguments {
    /// The one short argument: a code, a name, a page.
    pub(crate) word: String,
    pub(crate) text: String,
    pub(crate) changes: Vec<(String, String)>,
}

pub(super) fn with_arguments(spec: &Spec, line: &str) -> Result<ParsedRequest, CommandRefusal> {
    let (mut given, mut game) = (Arguments::default(), None);
    let spaced = match spec.takes {
        Takes::Speech { .. } => at_most(line, MAX_SPOKEN_CHARS)?.replace(char::is_whitespace, " "),
        _ => bounded(line)?.split_whitespace().collect::<Vec<_>>().join(" "),
    };
    let line = after_colon(&spaced);
    match spec.takes {
        Takes::Speech { addressed: true } => given.text = with_plain_tag(line),
        Takes::Speech { addressed: false } => given.text = line.to_owned(),
        Takes::Daily(_) => (given, game) = super::daily::arguments(&asked_for(line)),
        Takes::Challenge => (given, game) = super::opponents::challenge(line)?,
        Takes::Choice(_) | Takes::Ranking | Takes::Seek => {
            let (games, words): (Vec<_>, Vec<_>) =
                asked_for(line).into_iter().partition(|word| GameKind::named(word).is_some());
            game = games.first().and_then(|name| GameKind::named(name));
            given.word = words.join(if spec.takes == Takes::Ranking { " " } else { "-" });
        }
        Takes::Fields(_) if words(line).is_empty() => {}
        Takes::Fields(_) => given.word = line.to_owned(),
        Takes::Settings => given.changes = options::settings(line),
        Takes::Nothing if spec.verb == Verb::Password && !words(line).is_empty() => {
            return Err(CommandRefusal::PasswordInTheOpen);
        }
        Takes::Nothing => game = asked_for(line).iter().find_map(|it| GameKind::named(it)),
        Takes::Word { name, .. } => {
            given.word = word(name, unlabelled(line, name));
            let named = given.word.split(' ').next().and_then(GameKind::named);
            game = named.filter(|_| spec.verb == Verb::Help);
        }
        Takes::RuleSetAction => {
            let words = words(line);
            let words = words
                .iter()
                .map(|word| ["do", "set", "rule"].into_iter().fold(&**word, unlabelled));
            given.word = words.collect::<Vec<_>>().join(" ");
        }
        Takes::Changes | Takes::SetUp => given.changes = options::pairs(line)?,
    }
    // Folding can make many letters of one.
    bounded(&given.word)?;
    Ok(ParsedRequest { game, ..Command::new(spec.verb, given).into() })
}

/// The one argument of a command, read by its `name` in the catalog.
fn word(name: &str, typed: &str) -> String {
    let without_labels =
        || asked_for(typed).into_iter().filter(|it| !LABELS.contains(&it.as_str()));
    match name {
        // French puts a space before the `!` of `stats !`.
        _ if Typed::plain(typed) == "!" => String::new(),
        "code" | "link-code" => without_labels().collect::<String>().to_ascii_uppercase(),
        "page" | "match" | "number" => {
            let numbers = without_labels().collect::<Vec<_>>().join(" ").replace('#', " ");
            numbers.split_whitespace().collect::<Vec<_>>().join(" ")
        }
        "word" => asked_for(typed).join(" "),
        "own-name" if words(typed) == ["-"] => "-".to_owned(),
        "own-name" => chosen_name(typed).to_owned(),
        "person" | "player" => person(typed),
        _ => words(typed).join(" ").replace(" =", "=").replace("= ", "="),
    }
}

/// The words, without question marks.
fn asked_for(line: &str) -> Vec<String> {
    words(&line.replace(|letter| is_sign(letter, "?"), " "))
}

/// French puts a space before the colon of `say : hello`. That of `say :)` stays.
fn after_colon(line: &str) -> &str {
    let rest = line.strip_prefix(|it| is_sign(it, ":"));
    let is_speech =
        |rest: &&str| rest.starts_with(is_blank) && rest.contains(char::is_alphanumeric);
    rest.filter(is_speech).map_or(line, |rest| rest.trim_start_matches(is_blank))
}

/// A slash command that was pasted as text keeps the name of its argument.
fn unlabelled<'a>(text: &'a str, name: &str) -> &'a str {
    match text.split_once(|letter| is_sign(letter, ":")) {
        Some((label, rest)) if Typed::fold(label).trim() == name => rest.trim_matches(is_blank),
        _ => text,
    }
}

/// A seat's number, a tag or an account's id in its plain form. A name stays as it is, since
/// someone may be called `Ann.`.
pub(super) fn person(typed: &str) -> String {
    let typed = typed.trim_matches(is_blank);
    let plain = Typed::plain(typed).replace(' ', "");
    let bare = plain.trim_end_matches(|sign| CLOSING.contains(sign));
    let is_number = !bare.is_empty() && bare.bytes().all(|byte| byte.is_ascii_digit());
    let is_id = (bare.starts_with("<@") && bare.ends_with('>'))
        || (bare.starts_with('@') && bare.contains(':'));
    if is_number || is_id {
        return bare.to_owned();
    }
    match typed.rsplit_once(|letter| is_sign(letter, "#")).map(|(name, it)| (name, tag(it))) {
        Some((name, Some((tag, rest)))) if words(rest).is_empty() => format!("{name}#{tag}"),
        _ => typed.to_owned(),
    }
}

/// The tag with which `text` begins, and the rest.
fn tag(text: &str) -> Option<(String, &str)> {
    let (word, rest) = first_word(text);
    let tag = word.to_ascii_uppercase();
    let is_tag = tag.bytes().all(|byte| CODE_LETTERS.contains(&byte));
    (is_tag && tag.len() == PlayerId(0).tag().len()).then_some((tag, rest))
}

/// Speech that is addressed by a tag, with the tag in its plain form.
fn with_plain_tag(line: &str) -> String {
    let tagged = line.split_once(|letter| is_sign(letter, "#"));
    let tagged = tagged.filter(|(name, _)| !name.contains(' '));
    match tagged.and_then(|(name, rest)| Some((name, tag(rest)?))) {
        Some((name, (tag, speech))) => format!("{name}#{tag} {speech}").trim_end().to_owned(),
        None => line.to_owned(),
    }
}
