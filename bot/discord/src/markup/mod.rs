//! Spans as Discord's Markdown, escaped so that people's text cannot format, link or ping.

use bettler_host::{Span, Text, runs_right_to_left, steers_direction};
use serenity::all::{ChannelId, UserId};

use crate::ids;
use crate::suits::{Emoji, legible};

const ELLIPSIS: char = '…';
/// Invisible. It breaks up what Discord looks for in the raw text, backslashes or not.
const ZERO_WIDTH_SPACE: char = '\u{200b}';
const ISOLATE: (&str, &str) = ("\u{2068}", "\u{2069}");

const SMALL_PRINT: &str = "-# ";
const DIRECTS_URL: &str = "https://discord.com/channels/@me";

/// What the adapter has learned from Discord, and spans are written with.
#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    pub(crate) emojis: &'a [Emoji],
    /// The bot's DM with a person.
    pub(crate) direct: &'a dyn Fn(UserId) -> Option<ChannelId>,
}

#[cfg(test)]
impl Known<'_> {
    pub(crate) const NOTHING: Known<'static> = Known { emojis: &[], direct: &|_| None };
}

/// A message's text, and the people whom it may notify.
pub(crate) struct Markup {
    pub(crate) text: String,
    pub(crate) mentions: Vec<UserId>,
}

/// Length as the strictest of Discord's checks counts it.
pub(crate) fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Plain text, cut to `limit`.
pub(crate) fn clamp(words: &str, limit: usize) -> String {
    if length(words) <= limit {
        return words.to_owned();
    }
    let mut used = ELLIPSIS.len_utf16();
    let kept = words.chars().take_while(|c| {
        used += c.len_utf16();
        used <= limit
    });
    kept.chain([ELLIPSIS]).collect()
}

/// For a field that takes no markup.
pub(crate) fn bare(text: &Text) -> String {
    let words = |span: &Span| match span {
        Span::Plain(words) | Span::Strong(words) => words.chars().map(legible).collect(),
        other => Text::from(other.clone()).to_string(),
    };
    text.0.iter().map(words).collect()
}

/// The whole of `text`, if it fits in `limit`.
pub(crate) fn whole(text: &Text, limit: usize, known: Known) -> Option<Markup> {
    let mut writer = Writer::new(limit, known);
    writer.text(text).ok().map(|()| writer.finish())
}

/// As much of `text` as fits in `limit`, never cut inside an escape, a tag or a format.
pub(crate) fn cut(text: &Text, limit: usize, known: Known) -> Markup {
    let mut writer = Writer::new(limit - ELLIPSIS.len_utf16(), known);
    if writer.text(text).is_err() {
        writer.out.push(ELLIPSIS);
    }
    writer.finish()
}

struct Full;

/// How the current line has begun, which decides what would make it a heading, list or quote.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Blank,
    Digits,
    Words,
}

#[derive(Clone, Copy, PartialEq)]
enum Author {
    Bot,
    Person,
}

struct Writer<'a> {
    known: Known<'a>,
    out: String,
    remaining: usize,
    line: Line,
    mentions: Vec<UserId>,
}

impl<'a> Writer<'a> {
    fn new(remaining: usize, known: Known<'a>) -> Writer<'a> {
        Writer { known, out: String::new(), remaining, line: Line::Blank, mentions: Vec::new() }
    }

    fn finish(self) -> Markup {
        Markup { text: self.out.trim().to_owned(), mentions: self.mentions }
    }

    fn text(&mut self, text: &Text) -> Result<(), Full> {
        text.0.iter().try_for_each(|span| self.span(span))
    }

    fn span(&mut self, span: &Span) -> Result<(), Full> {
        match span {
            Span::Plain(words) => self.words(words, Author::Bot),
            Span::Strong(words) | Span::Code(words) if words.trim().is_empty() => self.push(words),
            Span::Strong(words) => self.between(("**", "**"), |w| w.words(words, Author::Bot)),
            Span::Code(words) => self.tag(&format!("`{}`", words.replace('`', "'"))),
            Span::Message { words, .. } => self.words(words, Author::Bot),
            Span::Small(words) => self.small_print(words),
            Span::Direct { account, words } => {
                let Some(channel) = ids::user_of(account).and_then(self.known.direct) else {
                    return self.words(words, Author::Bot);
                };
                let address = format!("](<{DIRECTS_URL}/{channel}>)");
                self.line = Line::Words;
                self.between(("[", &address), |writer| writer.words(words, Author::Bot))
            }
            Span::Quoted(words) => self.quote(words),
            Span::Mention { account, name } => {
                let Some(user) = ids::user_of(account) else { return self.quote(name) };
                self.tag(&format!("<@{user}>"))?;
                if !self.mentions.contains(&user) {
                    self.mentions.push(user);
                }
                Ok(())
            }
            Span::Place(place) => match ids::channel_of(place) {
                Some(channel) => self.tag(&format!("<#{channel}>")),
                None => self.quote(&place.id),
            },
            // The brackets keep Discord from adding a preview.
            Span::Link(address) => self.tag(&format!("<{address}>")),
            Span::Countdown { until, .. } => self.tag(&format!("<t:{}:R>", until.0 / 1000)),
        }
    }

    /// Discord knows small print only from the start of a line.
    fn small_print(&mut self, words: &str) -> Result<(), Full> {
        words.split_inclusive('\n').try_for_each(|line| {
            let at_start = self.out.is_empty() || self.out.ends_with('\n');
            let mark = if at_start && !line.trim().is_empty() { SMALL_PRINT } else { "" };
            self.between((mark, ""), |writer| writer.words(line, Author::Bot))
        })
    }

    fn quote(&mut self, words: &str) -> Result<(), Full> {
        let line: String = words
            .chars()
            .filter(|c| !steers_direction(*c))
            .map(|c| if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') { ' ' } else { c })
            .collect();
        if line.chars().any(runs_right_to_left) {
            self.between(ISOLATE, |writer| writer.words(&line, Author::Person))
        } else {
            self.words(&line, Author::Person)
        }
    }

    fn words(&mut self, words: &str, author: Author) -> Result<(), Full> {
        let mut rest = words.chars().peekable();
        while let Some(c) = rest.next() {
            let c = match (author, Emoji::of(c, self.known.emojis)) {
                (Author::Person, _) => c,
                (Author::Bot, None) => legible(c),
                (Author::Bot, Some(emoji)) => {
                    self.tag(&emoji.tag())?;
                    continue;
                }
            };
            let next = rest.peek().copied();
            // Another span may follow a person's text directly, so its end is escaped as if one
            // did.
            let joined = next.map_or(author == Author::Person, |next| !next.is_whitespace());
            let escaped = match c {
                '\\' | '*' | '_' | '~' | '|' | '`' | '<' | '[' | ']' => true,
                '#' | '-' | '+' | '>' => self.line == Line::Blank,
                '.' | ')' => self.line == Line::Digits && next.is_none_or(char::is_whitespace),
                // Emoji codes and `https://`.
                ':' => joined,
                _ => false,
            };
            let split = match c {
                '@' => joined,
                // Invites and bare domains.
                '.' => author == Author::Person && next.is_some_and(char::is_alphabetic),
                _ => false,
            };
            let piece = [escaped.then_some('\\'), Some(c), split.then_some(ZERO_WIDTH_SPACE)];
            self.push(&piece.into_iter().flatten().collect::<String>())?;
            self.line = match (self.line, c) {
                (_, '\n') => Line::Blank,
                (Line::Blank, _) if c.is_whitespace() => Line::Blank,
                (Line::Blank | Line::Digits, '0'..='9') => Line::Digits,
                _ => Line::Words,
            };
        }
        Ok(())
    }

    /// Writes something between two marks. The closing one is written even if the rest is cut.
    fn between(
        &mut self,
        (open, close): (&str, &str),
        inside: impl FnOnce(&mut Self) -> Result<(), Full>,
    ) -> Result<(), Full> {
        self.remaining = self.remaining.checked_sub(length(open) + length(close)).ok_or(Full)?;
        let before = self.out.len();
        self.out.push_str(open);
        let written = inside(self);
        if self.out.len() == before + open.len() {
            self.out.truncate(before);
        } else {
            self.out.push_str(close);
        }
        written
    }

    fn tag(&mut self, tag: &str) -> Result<(), Full> {
        self.line = Line::Words;
        self.push(tag)
    }

    fn push(&mut self, piece: &str) -> Result<(), Full> {
        self.remaining = self.remaining.checked_sub(length(piece)).ok_or(Full)?;
        self.out.push_str(piece);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
