//! How suits are written. Discord draws `♠` and `♣` as dark grey emojis, which its dark theme hides.

use serenity::all::EmojiId;

pub(crate) const SUITS: [char; 4] = ['♣', '♦', '♥', '♠'];

/// One of the application's own emojis.
#[derive(Clone)]
pub(crate) struct Emoji {
    pub(crate) suit: char,
    pub(crate) name: &'static str,
    pub(crate) id: EmojiId,
}

impl Emoji {
    pub(crate) fn of(suit: char, emojis: &[Emoji]) -> Option<&Emoji> {
        emojis.iter().find(|emoji| emoji.suit == suit)
    }

    /// As a message's text names it.
    pub(crate) fn tag(&self) -> String {
        format!("<:{}:{}>", self.name, self.id)
    }
}

/// A black suit as its outline, which is no emoji and so takes the colour of the text around it.
pub(crate) fn legible(c: char) -> char {
    match c {
        '♣' => '♧',
        '♠' => '♤',
        _ => c,
    }
}
