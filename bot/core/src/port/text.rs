//! Text with structure in place of markup, so that nothing in it can be taken for markup.

use bettler_engine::Time;
use serde::{Deserialize, Serialize};

use super::{Account, MessageId, Place};

/// A run of text. An adapter escapes the words of every kind of span.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Span {
    Plain(String),
    Strong(String),
    /// Something to type or copy. It holds no backtick and nothing that a person wrote.
    Code(String),
    /// One line that a person wrote. It must not ping, format or link, nor turn the direction of
    /// the text around it.
    Quoted(String),
    /// The only span that notifies anyone.
    Mention {
        account: Account,
        name: String,
    },
    /// A way to get to a place on the reader's platform.
    Place(Place),
    /// An `https` address that the operator or an adapter gave, to be shown whole as a link.
    Link(String),
    /// A whole line of small print, in our own words.
    Small(String),
    /// A way into this person's DM with the bot, labelled with our own `words`. It leads nobody
    /// else anywhere.
    Direct {
        account: Account,
        words: String,
    },
    /// A way to a message in the reader's DM, labelled with our own `words`, for platforms without
    /// buttons. Others show the words alone.
    Message {
        message: MessageId,
        words: String,
    },
    /// A moment ahead. `words` say how far, for platforms that cannot count down themselves.
    Countdown {
        until: Time,
        words: String,
    },
}

/// Spans in reading order. Line breaks are `\n` in plain spans.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Text(pub Vec<Span>);

impl Text {
    pub fn plain(words: impl Into<String>) -> Text {
        Span::Plain(words.into()).into()
    }

    pub fn quoted(words: impl Into<String>) -> Text {
        Span::Quoted(words.into()).into()
    }

    pub fn code(words: impl Into<String>) -> Text {
        Span::Code(words.into()).into()
    }

    /// The moment `until`, with `words` for platforms that cannot count down.
    pub(crate) fn countdown(until: Time, words: Text) -> Text {
        Span::Countdown { until, words: words.to_string() }.into()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|span| matches!(span, Span::Plain(words) if words.is_empty()))
    }

    /// The texts that are not empty, with `between` between them.
    pub fn join(texts: impl IntoIterator<Item = Text>, between: &str) -> Text {
        let mut spans = Vec::new();
        for text in texts.into_iter().filter(|text| !text.is_empty()) {
            if !spans.is_empty() {
                spans.push(Span::Plain(between.to_owned()));
            }
            spans.extend(text.0);
        }
        Text(spans)
    }

    pub fn lines(texts: impl IntoIterator<Item = Text>) -> Text {
        Text::join(texts, "\n")
    }

    /// This text, and below it those of `lines` that are not empty.
    pub fn with_lines(self, lines: impl IntoIterator<Item = Text>) -> Text {
        Text::lines([self].into_iter().chain(lines))
    }

    /// The same words, in which these people are named and not notified.
    pub fn without_mentions_of(self, people: &[Account]) -> Text {
        let spans = self.0.into_iter().map(|span| match span {
            Span::Mention { account, name } if people.contains(&account) => Span::Quoted(name),
            other => other,
        });
        Text(spans.collect())
    }

    /// The same words without line breaks, with `between` in their place.
    pub(crate) fn in_one_line(mut self, between: &str) -> Text {
        for span in &mut self.0 {
            if let Span::Plain(words) = span {
                *words = words.replace("\n\n", "\n").replace('\n', between);
            }
        }
        self
    }

    /// Its lines as sentences on one line, for where line breaks are lost.
    pub fn as_sentences(&self) -> Text {
        let is_open = |words: &str| !words.is_empty() && !words.ends_with(['.', '!', '?', ':']);
        let (mut spans, mut open) = (Vec::new(), false);
        for span in &self.0 {
            let Span::Plain(words) = span else {
                spans.push(span.clone());
                open = !matches!(span, Span::Strong(words) if !is_open(words));
                continue;
            };
            let mut joined = String::new();
            for (index, line) in words.replace("\n\n", "\n").split('\n').enumerate() {
                if index > 0 {
                    joined.push_str(if std::mem::take(&mut open) { ". " } else { " " });
                }
                joined.push_str(line);
                open = is_open(line) || (open && line.is_empty());
            }
            spans.push(Span::Plain(joined));
        }
        spans.extend(open.then(|| Span::Plain(".".to_owned())));
        Text(spans)
    }

    /// One line of our own words as small print.
    pub(crate) fn small(&self) -> Text {
        Span::Small(self.to_string()).into()
    }

    pub fn paragraphs(texts: impl IntoIterator<Item = Text>) -> Text {
        Text::join(texts, "\n\n")
    }
}

impl From<Span> for Text {
    fn from(span: Span) -> Text {
        Text(vec![span])
    }
}

/// The bare words, for labels, alt text and terminals. Never send this where markup is read.
impl std::fmt::Display for Text {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|span| match span {
            Span::Plain(words)
            | Span::Strong(words)
            | Span::Code(words)
            | Span::Quoted(words)
            | Span::Link(words)
            | Span::Small(words)
            | Span::Direct { words, .. }
            | Span::Message { words, .. }
            | Span::Mention { name: words, .. }
            | Span::Place(Place { id: words, .. })
            | Span::Countdown { words, .. } => out.write_str(words),
        })
    }
}
