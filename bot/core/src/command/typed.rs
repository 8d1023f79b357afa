//! Commands as people type them. Whatever is no command is taken for a move, which the game reads.

use bettler_engine::{RuleSet, Typed};

use super::argument::with_arguments;
use super::catalog::{MATCH, MOD, ROOM, Spec, TABLE, Takes};
use super::words::{PLEASE, first_word, is_blank, is_sign, words};
use super::{Command, CommandRefusal, Group, ParsedRequest, Verb, bounded, catalog};
use crate::ids::GameKind;
use crate::settings::{MAX_SPOKEN_CHARS, MAX_TYPED_CHARS};
use crate::table::Attempt;

/// Words that people put before a command: "I'm back", "my hand", "add computer".
const FILLERS: [&str; 9] = ["i'm", "im", "i", "m", "am", "my", "add", "a", "show"];
/// What people put after a command that takes nothing: "leave the table", "ready to go".
const TAILS: [&[&str]; 3] = [
    &["", "now", "again", "up", "here", "player", "playing", "to go", "to play", "my seat"],
    &["table", "the table", "this table", "lobby", "the lobby"],
    &["the game", "this game", "the match", "this match"],
];
/// A whole message, with any text that it quotes. No platform delivers a larger one.
const MAX_MESSAGE_BYTES: usize = 1 << 16;
/// Any command with its longest argument.
const MAX_LINE_CHARS: usize = (MAX_TYPED_CHARS + MAX_SPOKEN_CHARS) as usize;

pub(super) fn read(text: &str) -> Result<ParsedRequest, CommandRefusal> {
    let whole = text.len() <= MAX_MESSAGE_BYTES;
    let text = &text[..text.floor_char_boundary(MAX_MESSAGE_BYTES)];
    if let Some(command) = with_rule_set(text) {
        return whole.then_some(command).ok_or(CommandRefusal::TooLong(RuleSet::MAX_BYTES as u16));
    }
    read_line(text).and_then(|command| if_whole(command, whole))
}

/// `house import` and the text after it, which may begin on the same line.
fn with_rule_set(text: &str) -> Option<ParsedRequest> {
    let is_before = |line: &&str| is_quoted(line) || line.trim_matches(is_blank).is_empty();
    let text = &text[text.split_inclusive('\n').take_while(is_before).map(str::len).sum()..];
    let (first, below) = text.split_once('\n').unwrap_or((text, ""));
    // At most `/sheepshead house import`, with a space after the prefix.
    let mut rests = std::iter::successors(Some(first), |rest| Some(first_word(rest).1)).take(5);
    let (head, rest) = match rests.find(|rest| first_word(rest).0 == "import") {
        Some(rest) => first.split_at(first.len() - first_word(rest).1.len()),
        None => (first, ""),
    };
    let mut parsed = read_line(head).ok()?;
    let Command::House { text: rule_set, .. } = &mut parsed.command else { return None };
    let begun = rest.contains(|letter| is_sign(letter, "="));
    *rule_set = if begun { &text[head.len()..] } else { below }.to_owned();
    Some(parsed)
}

/// The start of a long text is read only so that its refusal names the limit that applies.
fn if_whole(command: ParsedRequest, whole: bool) -> Result<ParsedRequest, CommandRefusal> {
    whole.then_some(command).ok_or(CommandRefusal::TooLong(MAX_TYPED_CHARS))
}

/// A reply starts with the text that it answers.
fn is_quoted(line: &str) -> bool {
    line.trim_start_matches(is_blank).starts_with('>')
}

fn read_line(text: &str) -> Result<ParsedRequest, CommandRefusal> {
    let own = text.lines().filter(|line| !is_quoted(line)).collect::<Vec<_>>().join(" ");
    let own = own.trim_matches(is_blank);
    let end = own.char_indices().nth(MAX_LINE_CHARS).map_or(own.len(), |(end, _)| end);
    if_whole(read_words(&own[..end])?, end == own.len())
}

fn read_words(own: &str) -> Result<ParsedRequest, CommandRefusal> {
    let mut rest = own.trim_start_matches(|letter| is_blank(letter) || is_sign(letter, "/!"));
    let (first, after) = first_word(rest);
    let game = GameKind::named(&first);
    if game.is_some() || first == ROOM {
        rest = if first_word(after).0.is_empty() { "" } else { after };
    }
    let command = match named_command(rest) {
        Some((spec, line)) if spec.takes == Takes::SetUp && game.is_none() => {
            let (word, after) = first_word(line);
            let game = GameKind::named(&word);
            let line = if game.is_some() { after } else { line };
            ParsedRequest { game, ..with_arguments(spec, line)? }
        }
        Some((spec, line)) => with_arguments(spec, line)?,
        None if rest.is_empty() => Command::Greet.into(),
        None => as_move(rest)?,
    };
    Ok(ParsedRequest { game: game.or(command.game), ..command })
}

/// The game reads the words. They are folded here for whatever else looks at them.
pub(super) fn as_move(line: &str) -> Result<ParsedRequest, CommandRefusal> {
    let spaced = Typed::fold(bounded(line)?).split_whitespace().collect::<Vec<_>>().join(" ");
    let text = bounded(spaced.trim_end_matches(['.', '!', ',', ' ']))?;
    Ok(Command::Move(Attempt::Typed(text.to_owned())).into())
}

/// The command that `line` surely gives, and what follows its name.
fn named_command(mut line: &str) -> Option<(&'static Spec, &str)> {
    let word = loop {
        let (word, after) = first_word(line);
        if let Some((name, rest)) = with_group(&word, after) {
            line = rest;
            break name;
        }
        let group = catalog::find(&first_word(after).0).map(|spec| spec.group);
        let names_group = matches!(
            (word.as_str(), group),
            (TABLE, Some(Group::Table)) | (MOD, Some(Group::Mod)) | (MATCH, Some(Group::Match))
        );
        line = after;
        if !(FILLERS.contains(&word.as_str()) || PLEASE.contains(&word.as_str()) || names_group) {
            break word;
        }
    };
    let name = word.trim_matches('?');
    let spec = catalog::find(if name.is_empty() && !word.is_empty() { "?" } else { name })?;
    let asks = || line.contains(|letter| is_sign(letter, "?"));
    let is_meant = match spec.takes {
        _ if changes_nothing(spec.verb) => true,
        _ if name != word => false,
        // `w 3` is a position in a race, not a whisper with nothing to say.
        Takes::Speech { addressed: true } => {
            word.len() > 1 || !matches!(&words(line)[..], [row] if row.parse::<u8>().is_ok())
        }
        _ if spec.verb == Verb::Close => is_tail(line, spec.verb) || words(line) == ["confirm"],
        Takes::Nothing => spec.verb == Verb::Password || is_tail(line, spec.verb),
        Takes::Choice(_) | Takes::Word { name: "code" | "link-code" | "night", .. } => !asks(),
        _ => true,
    };
    is_meant.then_some((spec, line))
}

/// The name of the command that `word` and the start of `after` are the path of, and the rest.
/// `daily` alone plays. `club` alone is a suit.
fn with_group<'a>(word: &str, after: &'a str) -> Option<(String, &'a str)> {
    let group = Group::named(word)?;
    let (next, rest) = first_word(after);
    let name = format!("{word}-{next}");
    if catalog::find(name.trim_end_matches('?')).is_some() {
        return Some((name, rest));
    }
    let plays = group == Group::Daily && (next.is_empty() || GameKind::named(&next).is_some());
    plays.then(|| (format!("{word}-play"), after))
}

/// These change nothing, so a question or a few more words do no harm.
fn changes_nothing(verb: Verb) -> bool {
    matches!(verb, Verb::Hand | Verb::Table | Verb::Hint | Verb::List | Verb::Players)
        || matches!(verb, Verb::Help | Verb::Rules | Verb::Tutorial | Verb::Privacy | Verb::Policy)
        || matches!(verb, Verb::Highscores | Verb::Stats | Verb::History | Verb::Turns)
        || matches!(verb, Verb::Replay | Verb::Review | Verb::Verify | Verb::ClubStandings)
        || verb == Verb::DailyResults
}

/// Tells `leave the table` from `leave me alone`, and `close this game` from `close game!`.
fn is_tail(line: &str, verb: Verb) -> bool {
    let mut words = words(line);
    words.retain(|word| GameKind::named(word).is_none());
    let tail = words.join(" ");
    let tail = tail.strip_suffix(" now").unwrap_or(&tail);
    TAILS.concat().contains(&tail)
        || (matches!(tail, "game" | "match") && verb != Verb::Close)
        || (matches!(tail, "to" | "games") && verb == Verb::Switch)
}
