//! Commands as people type them. Whatever is no command is taken for a move, which the game reads.

use bettler_engine::{OptionKind, RuleSet};

use super::catalog::{self, MOD, NAME, PASSWORD, PUBLIC, ROOM, Spec, TABLE, Takes};
use super::{COMMANDS, Command, Group, Verb, at_most, bounded};
use crate::games::GameKind;
use crate::preferences::SETTINGS;
use crate::settings::{MAX_SPOKEN_CHARS, MAX_TYPED_CHARS};
use crate::table::{Knob, Refusal, read_span};

const FLAG_WORDS: [&str; 6] = ["on", "off", "yes", "no", "true", "false"];
/// Words that people put before a command: "I'm back", "my hand", "add computer".
const FILLERS: [&str; 9] = ["i'm", "i’m", "im", "i", "am", "my", "add", "a", "show"];
/// With the text that it quotes. No platform delivers a larger message.
const MAX_MESSAGE_BYTES: usize = 1 << 16;
/// Any command with its longest argument.
const MAX_LINE_CHARS: usize = (MAX_TYPED_CHARS + MAX_SPOKEN_CHARS) as usize;

pub(super) fn read(text: &str) -> Result<Command, Refusal> {
    let whole = text.len() <= MAX_MESSAGE_BYTES;
    let text = &text[..text.floor_char_boundary(MAX_MESSAGE_BYTES)];
    if let Some((first, rest)) = text.trim_start().split_once('\n')
        && let Ok(command @ Command { verb: Verb::House, .. }) = read_line(first)
    {
        let too_long = Refusal::TooLong(RuleSet::MAX_BYTES as u16);
        return whole.then(|| Command { text: rest.to_owned(), ..command }).ok_or(too_long);
    }
    read_line(text).and_then(|command| if_whole(command, whole))
}

/// The start of a long text is read only so that its refusal names the limit that applies.
fn if_whole(command: Command, whole: bool) -> Result<Command, Refusal> {
    whole.then_some(command).ok_or(Refusal::TooLong(MAX_TYPED_CHARS))
}

/// A reply starts with the text that it answers.
fn own_words(text: &str) -> String {
    let quotes = |line: &&str| line.trim_start_matches(is_blank).starts_with('>');
    let own: Vec<_> = text.lines().filter(|line| !quotes(line)).collect();
    own.join(" ").trim_matches(is_blank).to_owned()
}

/// Phones add marks of no width when text is pasted.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
}

fn read_line(text: &str) -> Result<Command, Refusal> {
    let own = own_words(text);
    let end = own.char_indices().nth(MAX_LINE_CHARS).map_or(own.len(), |(end, _)| end);
    if_whole(read_words(&own[..end])?, end == own.len())
}

fn read_words(own: &str) -> Result<Command, Refusal> {
    let mut rest = own.trim_start_matches(['/', '!']).trim_start();
    let (first, after) = first_word(rest);
    let game = GameKind::named(&first);
    if game.is_some() || first == ROOM {
        rest = after;
    }
    let mut line = rest;
    let spec = loop {
        let (word, after) = first_word(line);
        let group = catalog::find(&first_word(after).0).map(|spec| spec.group);
        let names_group =
            matches!((word.as_str(), group), (TABLE, Some(Group::Table)) | (MOD, Some(Group::Mod)));
        line = after;
        if !(FILLERS.contains(&word.as_str()) || names_group) {
            // `w 3` is a position in a race, not a whisper with nothing to say.
            let is_position = word.len() == 1 && ends_in_number(line);
            let whispers = |spec: &Spec| spec.takes == Takes::Speech { addressed: true };
            break catalog::find(&word).filter(|spec| !(is_position && whispers(spec)));
        }
    };
    let command = match spec {
        Some(spec) if spec.takes == Takes::SetUp && game.is_none() => {
            let (word, after) = first_word(line);
            let game = GameKind::named(&word);
            Command { game, ..with_arguments(spec, if game.is_some() { after } else { line })? }
        }
        Some(spec) => with_arguments(spec, line)?,
        None if rest.is_empty() => Command::new(Verb::Greet, ""),
        None => Command::new(Verb::Move, bounded(rest)?),
    };
    Ok(Command { game: game.or(command.game), ..command })
}

fn ends_in_number(rest: &str) -> bool {
    let (word, after) = first_word(rest);
    after.is_empty() && word.parse::<u8>().is_ok()
}

/// The first word, in lower case and without a phone's punctuation, and the rest.
fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.trim_end_matches(['.', ',', '!', ':']).to_lowercase(), rest.trim_start())
}

pub(super) fn with_arguments(spec: &Spec, line: &str) -> Result<Command, Refusal> {
    let mut command = Command::new(spec.verb, "");
    let spaced = match spec.takes {
        Takes::Speech { .. } => at_most(line, MAX_SPOKEN_CHARS)?.replace(char::is_whitespace, " "),
        _ => bounded(line)?.split_whitespace().collect::<Vec<_>>().join(" "),
    };
    let line = spaced.as_str();
    match spec.takes {
        Takes::Speech { .. } => command.text = line.to_owned(),
        Takes::Choice(_) => {
            let words = line.split_whitespace().map(|word| first_word(word).0);
            let (games, words): (Vec<_>, Vec<_>) =
                words.partition(|word| GameKind::named(word).is_some());
            command.game = games.first().and_then(|name| GameKind::named(name));
            command.word = words.join("-");
        }
        Takes::Settings => command.pairs = settings(line),
        Takes::Nothing if spec.verb == Verb::Password && !line.is_empty() => {
            return Err(Refusal::PasswordInTheOpen);
        }
        Takes::Nothing => command.game = GameKind::named(&first_word(line).0),
        Takes::Word { name, .. } => {
            // A slash command that was pasted as text keeps the name of its argument.
            let label = format!("{name}:");
            let labelled = line
                .split_at_checked(label.len())
                .filter(|(start, _)| start.eq_ignore_ascii_case(&label));
            command.word = labelled.map_or(line, |(_, word)| word).trim().to_owned();
            command.game = GameKind::named(&first_word(line).0).filter(|_| spec.verb == Verb::Help);
        }
        Takes::Deed => command.word = line.trim_end_matches('.').to_lowercase(),
        Takes::Changes | Takes::SetUp => command.pairs = pairs(line)?,
    }
    Ok(command)
}

/// Reads `language=de`, `language de`, and a switch alone as on.
fn settings(line: &str) -> Vec<(String, String)> {
    let line = line.to_lowercase();
    let mut words =
        line.split([' ', '=', ':', ',', '.']).filter(|word| !word.is_empty()).peekable();
    let mut pairs = Vec::new();
    while let Some(key) = words.next() {
        let value = words.next_if(|word| SETTINGS.iter().all(|setting| setting.key != *word));
        pairs.push((key.to_owned(), value.unwrap_or("on").to_owned()));
    }
    pairs
}

/// Reads `seats=3`, `seats: 3`, `seats 3`, a flag alone, and a number alone as the seats.
pub(crate) fn pairs(line: &str) -> Result<Vec<(String, String)>, Refusal> {
    let knob = |word: &str| GameKind::all().find_map(|game| Knob::find(game, word));
    let key_of = |word: &str| {
        word.split(['=', ':']).next().unwrap_or(word).trim_end_matches([',', '.']).to_lowercase()
    };
    let is_key = |word: &str| {
        [NAME, PASSWORD, PUBLIC].contains(&key_of(word).as_str()) || knob(&key_of(word)).is_some()
    };
    let counts = |word: &str| matches!(knob(&key_of(word)), Some(Knob::Game(spec)) if matches!(spec.kind, OptionKind::Number { .. }));
    let bare = |word: &str| word.trim_matches(['=', ':', ',', '.']).to_owned();

    let mut pairs = Vec::new();
    let mut words =
        line.split_whitespace().filter(|word| !matches!(*word, "=" | ":" | "," | ".")).peekable();
    while let Some(word) = words.next() {
        let key = key_of(word);
        let attached =
            word.split_once(['=', ':']).map(|(_, value)| value).filter(|value| !value.is_empty());
        let value = if key == NAME {
            let more = std::iter::from_fn(|| words.next_if(|word| !is_key(word)));
            attached.into_iter().chain(more).collect::<Vec<_>>().join(" ")
        } else if key.parse::<u32>().is_ok() {
            words.next_if(|word| matches!(key_of(word).as_str(), "seats" | "players"));
            // In "3 rounds" the number counts what follows; in "3 rounds 5" it does not.
            let counted = words.clone().nth(1).is_none_or(is_key);
            let counted =
                words.next_if(|word| counted && counts(word) && !word.contains(['=', ':']));
            pairs.push((counted.map_or("seats".to_owned(), key_of), key));
            continue;
        } else {
            let mut value = attached.or_else(|| words.next_if(|word| !is_key(word))).map(bare);
            if let Some(value) = value.as_mut().filter(|_| knob(&key) == Some(Knob::Clock)) {
                value.extend(
                    words
                        .next_if(|unit| read_span(&format!("1 {}", key_of(unit))).is_some())
                        .map(bare),
                );
            }
            let flag = key == PASSWORD || key == PUBLIC || knob(&key).is_some_and(Knob::is_flag);
            value.unwrap_or_else(|| if flag { "on" } else { "" }.to_owned())
        };
        if key == PASSWORD && !FLAG_WORDS.contains(&value.to_lowercase().as_str()) {
            return Err(Refusal::PasswordInTheOpen);
        }
        pairs.push((key, value));
    }
    Ok(pairs)
}

/// The candidate that `typed` is most likely a slip for, if any is close.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let distances =
        candidates.map(|candidate| match length >= 3 && candidate.starts_with(&typed) {
            true => (1, candidate),
            false => (strsim::damerau_levenshtein(&typed, candidate), candidate),
        });
    let (distance, candidate) = distances.min_by_key(|(distance, _)| *distance)?;
    (distance <= (length / 3).max(1)).then_some(candidate)
}

impl Command {
    /// The real command nearest to text that was no move.
    pub(crate) fn nearest(&self) -> Option<&'static str> {
        let moves = GameKind::all().flat_map(GameKind::moves).map(|known| known.name);
        nearest(&first_word(&self.word).0, COMMANDS.iter().map(|spec| spec.name).chain(moves))
    }
}
