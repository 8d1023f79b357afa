//! Spans as a message's plain body and HTML, escaped so that people's text cannot format, link or
//! ping.

use std::collections::HashMap;

use bettler_host::{Span, Text, runs_right_to_left, steers_direction};
use matrix_sdk::ruma::{OwnedRoomId, OwnedServerName, OwnedUserId};

use crate::ids;

/// For both forms together. An event holds 64 KiB; encryption adds a third, and an edit repeats the
/// body.
const MAX_BYTES: usize = 20_000;
/// Invisible. It breaks up what clients look for in text: addresses, ids and `@room`.
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// For each room that a text links to, the servers through which it can be found.
pub(crate) type Routes = HashMap<OwnedRoomId, Vec<OwnedServerName>>;

#[derive(Default)]
pub(crate) struct Markup {
    pub(crate) plain: String,
    pub(crate) html: String,
    /// The only people whom the message may notify.
    pub(crate) mentions: Vec<OwnedUserId>,
}

impl Markup {
    /// As much of `text` as fits in an event.
    pub(crate) fn of(text: &Text, routes: &Routes) -> Markup {
        let mut markup = Markup::default();
        if !text.0.iter().all(|span| markup.span(span, routes)) {
            markup.plain.push('…');
            markup.html.push('…');
        }
        markup
    }

    /// Returns whether all of it fitted.
    fn span(&mut self, span: &Span, routes: &Routes) -> bool {
        match span {
            Span::Plain(words) | Span::Countdown { words, .. } => self.words(words),
            Span::Small(words) | Span::Direct { words, .. } => self.words(words),
            Span::Strong(words) => self.tagged("<b>", words, "</b>"),
            Span::Code(words) => self.tagged("<code>", words, "</code>"),
            Span::Quoted(words) => self.words(&sanitize(words)),
            Span::Link(address) => self.link(address, address),
            Span::Mention { account, name } => {
                let Some(user) = ids::user_of(account) else { return self.words(&sanitize(name)) };
                let address = user.matrix_to_uri().to_string();
                if !self.mentions.contains(&user) {
                    self.mentions.push(user);
                }
                self.link(&address, &sanitize(name))
            }
            Span::Place(place) => match ids::room_of(place) {
                Some(room) => {
                    let via = routes.get(&room).cloned().unwrap_or_default();
                    let address = room.matrix_to_uri_via(via).to_string();
                    self.link(&address, &address)
                }
                None => self.words(&sanitize(&place.id)),
            },
        }
    }

    fn link(&mut self, address: &str, words: &str) -> bool {
        let mut open = "<a href=\"".to_owned();
        address.chars().for_each(|c| escape(c, &mut open));
        self.tagged(&(open + "\">"), words, "</a>")
    }

    fn tagged(&mut self, open: &str, words: &str, close: &str) -> bool {
        self.html.push_str(open);
        let fitted = self.words(words);
        self.html.push_str(close);
        fitted
    }

    fn words(&mut self, words: &str) -> bool {
        words.chars().all(|c| {
            let fits = self.plain.len() + self.html.len() < MAX_BYTES;
            if fits {
                self.plain.push(c);
                escape(c, &mut self.html);
            }
            fits
        })
    }
}

fn escape(c: char, html: &mut String) {
    match c {
        '&' => html.push_str("&amp;"),
        '<' => html.push_str("&lt;"),
        '>' => html.push_str("&gt;"),
        '"' => html.push_str("&quot;"),
        '\n' => html.push_str("<br>"),
        c => html.push(c),
    }
}

/// A person's words as one line that does not ping, link, or change the direction of the text
/// around it.
pub(crate) fn sanitize(words: &str) -> String {
    let mut line = String::new();
    let mut rest = words.chars().filter(|c| !steers_direction(*c)).peekable();
    while let Some(c) = rest.next() {
        line.push(if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') { ' ' } else { c });
        let next = rest.peek();
        let split = match c {
            // Another span may follow directly, so the end of the text is treated as if one did.
            '@' | ':' => next.is_none_or(|next| !next.is_whitespace()),
            '.' => next.is_some_and(|next| next.is_alphanumeric()),
            _ => false,
        };
        line.extend(split.then_some(ZERO_WIDTH_SPACE));
    }
    if line.chars().any(runs_right_to_left) { format!("\u{2068}{line}\u{2069}") } else { line }
}

#[cfg(test)]
mod tests {
    use matrix_sdk::ruma::user_id;

    use super::*;

    fn quoted(words: &str) -> Markup {
        Markup::of(&Span::Quoted(words.to_owned()).into(), &Routes::new())
    }

    #[test]
    fn spans_become_tags_and_only_a_mention_notifies() {
        let ann = user_id!("@ann:example.org");
        let markup = Markup::of(
            &Text(vec![
                Span::Mention { account: ids::account(ann), name: "<Ann>".into() },
                Span::Plain(", type\n".into()),
                Span::Code("!join <code>".into()),
                Span::Strong(" & win".into()),
            ]),
            &Routes::new(),
        );
        assert_eq!(markup.plain, "<Ann>, type\n!join <code> & win");
        assert_eq!(
            markup.html,
            "<a href=\"https://matrix.to/#/@ann:example.org\">&lt;Ann&gt;</a>, type<br>\
             <code>!join &lt;code&gt;</code><b> &amp; win</b>"
        );
        assert_eq!(markup.mentions, [ann]);
    }

    #[test]
    fn what_people_write_does_not_format_ping_or_link() {
        assert_eq!(quoted("<img src=\"x\">\n&lt;").html, "&lt;img src=&quot;x&quot;&gt; &amp;lt;");
        for bait in ["@room", "@ann:example.org", "https://example", "example.org", "#a:b"] {
            let markup = quoted(bait);
            assert!(!markup.plain.contains(bait) && !markup.html.contains(bait), "{bait}");
            assert_eq!(markup.plain.replace(ZERO_WIDTH_SPACE, ""), bait);
            assert!(markup.mentions.is_empty());
        }
        assert_eq!(quoted("Dr. Ann: no. 1").plain, "Dr. Ann: no. 1");
    }

    #[test]
    fn a_name_does_not_turn_the_text_around_it() {
        assert_eq!(quoted("a\u{202e}b\u{2069}").plain, "ab");
        assert_eq!(quoted("שרה").plain, "\u{2068}שרה\u{2069}");
    }

    #[test]
    fn a_long_text_is_cut_outside_tags_and_escapes() {
        let markup = Markup::of(&Text(vec![Span::Strong("<".repeat(9000)); 2]), &Routes::new());
        assert!(markup.plain.len() + markup.html.len() < MAX_BYTES + 20);
        assert!(markup.html.ends_with("&lt;</b>…") && markup.plain.ends_with("<…"));
    }
}
