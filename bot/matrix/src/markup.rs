//! Spans as a message's plain body and HTML, escaped so that people's text cannot format, link or
//! ping.

use std::collections::HashMap;

use bettler_host::{Account, Span, Text, runs_right_to_left, steers_direction};
use matrix_sdk::ruma::{OwnedRoomId, OwnedServerName, OwnedUserId, RoomId};

use crate::ids;

/// For both forms together. An event holds 64 KiB; encryption adds a third, and an edit repeats the
/// body.
const MAX_BYTES: usize = 20_000;
/// Invisible. It breaks up what clients look for in text: addresses, ids and `@room`.
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// The widest card, and a space.
const CELL_CHARS: usize = 4;
/// It reads on light and on dark. Older clients know only `color`.
const RED: &str = r##"<b><font color="#e5393f" data-mx-color="#e5393f">"##;

/// What has to be looked up for the links in a text.
#[derive(Default)]
pub(crate) struct Links {
    /// The servers through which each room can be found.
    pub(crate) routes: HashMap<OwnedRoomId, Vec<OwnedServerName>>,
    /// Those of the rooms that the reader is in.
    pub(crate) names: HashMap<OwnedRoomId, String>,
    pub(crate) directs: HashMap<Account, OwnedRoomId>,
}

impl Links {
    fn to(&self, room: &RoomId) -> String {
        room.matrix_to_uri_via(self.routes.get(room).cloned().unwrap_or_default()).to_string()
    }
}

#[derive(Default)]
pub(crate) struct Markup {
    pub(crate) plain: String,
    pub(crate) html: String,
    /// The only people whom the message may notify.
    pub(crate) mentions: Vec<OwnedUserId>,
}

impl Markup {
    /// As much of `text` as fits in an event.
    pub(crate) fn of(text: &Text, links: &Links) -> Markup {
        let mut markup = Markup::default();
        if !text.0.iter().all(|span| markup.span(span, links)) {
            markup.plain.push('…');
            markup.html.push('…');
        }
        markup
    }

    /// Returns whether all of it fitted.
    fn span(&mut self, span: &Span, links: &Links) -> bool {
        match span {
            Span::Plain(words) => self.with_cards("", words, ""),
            Span::Countdown { words, .. } => self.words(words),
            Span::Small(words) => self.tagged("<sub>", words, "</sub>"),
            Span::Direct { account, words } => match links.directs.get(account) {
                Some(room) => self.link(&links.to(room), words),
                None => self.words(words),
            },
            Span::Message { message, words } => {
                match ids::room_of(&message.place).zip(ids::event_of(message)) {
                    Some((room, event)) => {
                        self.link(&room.matrix_to_event_uri(event).to_string(), words)
                    }
                    None => self.words(words),
                }
            }
            Span::Strong(words) => self.with_cards("<b>", words, "</b>"),
            Span::Code(row) if row.contains("  ") => self.row(row),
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
                    let address = links.to(&room);
                    let name = links.names.get(&room).map(|name| sanitize(name));
                    self.link(&address, name.as_ref().unwrap_or(&address))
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

    /// As [`tagged`](Self::tagged), with cards in bold, and red if their suit is.
    fn with_cards(&mut self, open: &str, words: &str, close: &str) -> bool {
        self.html.push_str(open);
        let fitted = words.split_inclusive(['♣', '♠', '♥', '♦']).all(|piece| {
            let before_suit = piece.trim_end_matches(['♣', '♠', '♥', '♦']);
            let before_card = before_suit.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
            let card = &piece[before_card.len()..];
            match &piece[before_suit.len()..] {
                "" => self.words(piece),
                "♥" | "♦" => self.words(before_card) && self.tagged(RED, card, "</font></b>"),
                _ => self.words(before_card) && self.tagged("<b>", card, "</b>"),
            }
        });
        self.html.push_str(close);
        fitted
    }

    /// Cells that two spaces part, each a card after its label. The labels are small, so that five
    /// cells fit a phone.
    fn row(&mut self, row: &str) -> bool {
        let mut cells = Markup::default();
        let mut padding = 0;
        for cell in row.split("  ").map(str::trim).filter(|cell| !cell.is_empty()) {
            let (label, card) = cell.split_once(' ').unwrap_or(("\u{a0}\u{a0}", cell));
            cells.words(&"\u{a0}".repeat(padding));
            cells.tagged("<sub>", label, "</sub>");
            cells.with_cards("", card, "");
            padding = CELL_CHARS.saturating_sub(card.chars().count());
        }
        let fits = self.plain.len() + row.len() + self.html.len() + cells.html.len() < MAX_BYTES;
        if fits {
            self.plain.push_str(row);
            self.html.extend(["<code>", &cells.html, "</code>"]);
        }
        fits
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
        Markup::of(&Span::Quoted(words.to_owned()).into(), &Links::default())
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
            &Links::default(),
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
    fn cards_stand_out_and_a_row_keeps_its_columns() {
        let text =
            Text(vec![Span::Plain("Play 10♥, Q♣ or ".into()), Span::Code("a1 7♠   ·".into())]);
        let row = "<code><sub>a1</sub><b>7♠</b>\u{a0}\u{a0}<sub>\u{a0}\u{a0}</sub>·</code>";
        let html = format!("Play {RED}10♥</font></b>, <b>Q♣</b> or {row}");
        assert_eq!(Markup::of(&text, &Links::default()).html, html);
        assert_eq!(quoted("Q♥").html, "Q♥");
    }

    #[test]
    fn small_print_is_small_and_a_dm_is_linked_if_it_is_known() {
        let account = ids::account(user_id!("@ann:example.org"));
        let direct = Span::Direct { account: account.clone(), words: "Your hand".into() };
        let text = Text(vec![direct, Span::Small("<seal>".into())]);
        let mut links = Links::default();
        assert_eq!(Markup::of(&text, &links).html, "Your hand<sub>&lt;seal&gt;</sub>");

        let room = RoomId::parse("!dm:example.org").unwrap();
        links.routes.insert(room.clone(), vec!["example.org".parse().unwrap()]);
        links.directs.insert(account, room);
        let markup = Markup::of(&text, &links);
        let link = "<a href=\"https://matrix.to/#/!dm:example.org?via=example.org\">Your hand</a>";
        assert!(markup.html.starts_with(link) && markup.mentions.is_empty(), "{}", markup.html);
    }

    #[test]
    fn a_name_does_not_turn_the_text_around_it() {
        assert_eq!(quoted("a\u{202e}b\u{2069}").plain, "ab");
        assert_eq!(quoted("שרה").plain, "\u{2068}שרה\u{2069}");
    }

    #[test]
    fn a_long_text_is_cut_outside_tags_and_escapes() {
        let markup = Markup::of(&Text(vec![Span::Strong("<".repeat(9000)); 2]), &Links::default());
        assert!(markup.plain.len() + markup.html.len() < MAX_BYTES + 20);
        assert!(markup.html.ends_with("&lt;</b>…") && markup.plain.ends_with("<…"));
    }
}
