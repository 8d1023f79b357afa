//! Finds the mentions in a message, in the form of any client.

use html5gum::{Token, Tokenizer};
use matrix_sdk::ruma::{OwnedUserId, UserId};
use percent_encoding::percent_decode_str;

use super::prefix::is_blank;

/// More than any display name.
const LONGEST_LABEL: usize = 300;

#[derive(Debug, PartialEq)]
pub(super) enum Piece {
    Words(String),
    /// `label` is what the writer saw, unless their client sends only the id.
    Mention {
        user: OwnedUserId,
        label: Option<String>,
    },
}

/// Some clients put only a name into the plain `body`, so `html` is used if it links to a person.
pub(super) fn read(body: &str, html: Option<&str>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for piece in html.and_then(pills).unwrap_or_else(|| markdown_links(body)) {
        match piece {
            Piece::Words(words) => pieces.extend(bare_mentions(&words)),
            mention => pieces.push(mention),
        }
    }
    pieces
}

fn pills(html: &str) -> Option<Vec<Piece>> {
    let (mut pieces, mut words) = (Vec::new(), String::new());
    let (mut linked, mut in_quote) = (None, false);
    for Ok(token) in Tokenizer::new(html) {
        match token {
            Token::EndTag(tag) if *tag.name == b"mx-reply" => in_quote = false,
            _ if in_quote => {}
            Token::String(text) => words.push_str(&String::from_utf8_lossy(&text)),
            Token::StartTag(tag) => match tag.name.as_slice() {
                b"mx-reply" => in_quote = true,
                b"br" => words.push('\n'),
                b"a" => {
                    let address = tag.attributes.get(b"href".as_slice());
                    linked = address.and_then(|it| linked_user(&String::from_utf8_lossy(it)));
                    if linked.is_some() {
                        pieces.push(Piece::Words(std::mem::take(&mut words)));
                    }
                }
                b"p" | b"span" => {}
                // A command that is quoted or set as code is only talked about, as `body` shows.
                _ if pieces.is_empty() && words.chars().all(is_blank) => return None,
                _ => {}
            },
            Token::EndTag(tag) => match tag.name.as_slice() {
                b"a" => {
                    pieces.extend(linked.take().map(|user| link(user, &std::mem::take(&mut words))))
                }
                b"p" => words.push('\n'),
                _ => {}
            },
            _ => {}
        }
    }
    let has_pills = !pieces.is_empty();
    pieces.push(Piece::Words(words));
    has_pills.then_some(pieces)
}

/// `[label](address)`.
fn markdown_links(text: &str) -> Vec<Piece> {
    let (mut pieces, mut words) = (Vec::new(), String::new());
    for part in text.split_inclusive(')') {
        let halves = part.strip_suffix(')').and_then(|it| it.rsplit_once("]("));
        let Some((before, user)) = halves.and_then(|(a, b)| Some((a, linked_user(b)?))) else {
            words.push_str(part);
            continue;
        };
        words.push_str(before);
        let label = words.split_off(label_start(&words).unwrap_or(words.len()));
        pieces.push(Piece::Words(std::mem::take(&mut words)));
        pieces.push(link(user, label.strip_prefix('[').unwrap_or_default()));
    }
    pieces.push(Piece::Words(words));
    pieces
}

/// The bracket that is still open at the end of `text`.
fn label_start(text: &str) -> Option<usize> {
    let mut depth = 1;
    let opens = |(_, letter): &(usize, char)| {
        depth += i32::from(*letter == ']') - i32::from(*letter == '[');
        depth == 0
    };
    text.char_indices().rev().take(LONGEST_LABEL).find(opens).map(|(at, _)| at)
}

/// Ids and addresses that stand as words of their own.
fn bare_mentions(text: &str) -> Vec<Piece> {
    let (mut pieces, mut words) = (Vec::new(), String::new());
    for part in text.split_inclusive(is_blank) {
        let word = part.trim_end_matches(|it| is_blank(it) || ":,.;!?：，。".contains(it));
        let address = word.strip_prefix('<').and_then(|it| it.strip_suffix('>')).unwrap_or(word);
        let mention = match UserId::parse(word) {
            Ok(user) => Some(Piece::Mention { user, label: Some(word.to_owned()) }),
            Err(_) => linked_user(address).map(|user| link(user, "")),
        };
        let rest = if mention.is_some() { &part[word.len()..] } else { part };
        if let Some(mention) = mention {
            pieces.extend([Piece::Words(std::mem::take(&mut words)), mention]);
        }
        words.push_str(rest);
    }
    pieces.push(Piece::Words(words));
    pieces
}

fn link(user: OwnedUserId, label: &str) -> Piece {
    let is_name = !label.is_empty() && label != user.as_str() && linked_user(label).is_none();
    Piece::Mention { user, label: is_name.then(|| label.to_owned()) }
}

/// Reads matrix.to addresses, `matrix:` URIs, and the addresses of Element's own pages. Ruma's
/// parsers refuse arguments that they do not know, and panic at an empty part of a path.
fn linked_user(address: &str) -> Option<OwnedUserId> {
    let address = address.split('?').next()?.trim_end_matches('/');
    let web = address.trim_start_matches("https://").trim_start_matches("http://");
    let (sigil, id) = match address.strip_prefix("matrix:u/") {
        Some(id) => ("@", id),
        None => {
            ("", web.strip_prefix("matrix.to/#/").or_else(|| Some(web.split_once("/#/user/")?.1))?)
        }
    };
    UserId::parse(format!("{sigil}{}", percent_decode_str(id).decode_utf8().ok()?)).ok()
}
