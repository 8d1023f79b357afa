//! Drawing one line of untrusted text within a given width.

mod fonts;

use std::sync::{LazyLock, Mutex, PoisonError};

use unicode_bidi::{BidiClass, bidi_class};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::palette::Colour;
use crate::sprite::Sprite;
use fonts::Fonts;

/// The least font size that can be read when the picture is 360 pixels wide.
pub(crate) const MIN_FONT_SIZE: i32 = 28;

/// More characters than the widest line shows.
const MAX_CHARS: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Line {
    text: String,
    fallback: Option<String>,
    size: i32,
    room: i32,
    colour: Colour,
    four_colour: bool,
}

impl Line {
    /// Text at `size` pixels, shrunk and then cut short if it is wider than `room`.
    pub(crate) fn new(text: &str, size: i32, room: i32, colour: Colour) -> Line {
        Line { text: sanitise(text), fallback: None, size, room, colour, four_colour: false }
    }

    /// Sets the text to draw instead if this one is invisible, or has letters that no font has.
    pub(crate) fn with_fallback(self, fallback: &str) -> Line {
        Line { fallback: Some(sanitise(fallback)), ..self }
    }

    /// Whether suit symbols in dark text take the colours of the four-colour deck.
    pub(crate) fn four_colour(self, four_colour: bool) -> Line {
        Line { four_colour, ..self }
    }

    /// The heap memory of the line's strings.
    pub(crate) fn bytes(&self) -> usize {
        self.text.capacity() + self.fallback.as_ref().map_or(0, String::capacity)
    }
}

/// Makes `text` one line of bounded length, without control characters, direction overrides, or
/// more than two accents on a letter.
fn sanitise(text: &str) -> String {
    let is_plain =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic());
    if text.len() <= MAX_CHARS && text.split(' ').all(is_plain) {
        return text.to_owned();
    }
    let mut accents = 0;
    let kept: String = text
        .chars()
        .take(MAX_CHARS)
        .nfc()
        .filter(|c| {
            accents = if ('\u{300}'..='\u{36f}').contains(c) { accents + 1 } else { 0 };
            accents <= 2
        })
        .map(|c| if c.is_whitespace() { ' ' } else { c })
        .filter(|&c| !c.is_control() && !is_bidi_formatting(c))
        .collect();
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether `c` opens or closes an embedding, an override or an isolate.
fn is_bidi_formatting(c: char) -> bool {
    use BidiClass::{FSI, LRE, LRI, LRO, PDF, PDI, RLE, RLI, RLO};
    matches!(bidi_class(c), LRE | RLE | LRO | RLO | PDF | LRI | RLI | FSI | PDI)
}

/// Whether a grapheme spells something, as opposed to decorating it like `ℹ️` or `1️⃣`.
fn is_letter(grapheme: &str) -> bool {
    grapheme.starts_with(char::is_alphanumeric) && !grapheme.contains(['\u{fe0f}', '\u{20e3}'])
}

pub(crate) struct Typesetter {
    embedded: LazyLock<Mutex<Fonts>>,
    /// Separate from the embedded font, so that loading these neither delays nor changes other
    /// text.
    system: Option<LazyLock<Mutex<Fonts>>>,
}

impl Typesetter {
    pub(crate) fn new(system_fonts: bool) -> Typesetter {
        let system: LazyLock<_> = LazyLock::new(|| Mutex::new(Fonts::with_system()));
        Typesetter {
            embedded: LazyLock::new(|| Mutex::new(Fonts::embedded())),
            system: system_fonts.then_some(system),
        }
    }

    /// The line's pixels, or `None` if none is visible.
    pub(crate) fn draw(&self, line: &Line) -> Option<Sprite> {
        match &line.fallback {
            Some(fallback) => self
                .draw_text(&line.text, line, true)
                .or_else(|| self.draw_text(fallback, line, false)),
            None => self.draw_text(&line.text, line, false),
        }
    }

    pub(crate) fn covers(&self, text: &str) -> bool {
        let text = sanitise(text);
        let mut all = std::iter::once(&self.embedded).chain(&self.system);
        all.any(|it| it.lock().unwrap_or_else(PoisonError::into_inner).shape(&text).is_whole())
    }

    fn draw_text(&self, text: &str, line: &Line, is_name: bool) -> Option<Sprite> {
        let mut fonts = self.embedded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(system) = &self.system
            && !fonts.shape(text).is_whole()
        {
            drop(fonts);
            fonts = system.lock().unwrap_or_else(PoisonError::into_inner);
        }
        let (text, lost_letters) = drawable(&mut fonts, text);
        if is_name && lost_letters {
            return None;
        }
        fit(&mut fonts, &text, line)
    }
}

/// Rewrites what no font has: styled letters such as `𝓐` become plain, other letters become an
/// ellipsis, and symbols are dropped. The flag is true if letters were lost or none is left.
fn drawable(fonts: &mut Fonts, text: &str) -> (String, bool) {
    let shaped = fonts.shape(text);
    if shaped.is_whole() {
        return (text.to_owned(), false);
    }
    let (mut kept, mut lost_letters) = (String::new(), false);
    for (start, grapheme) in text.grapheme_indices(true) {
        if !shaped.lacks(start..start + grapheme.len()) {
            kept.push_str(grapheme);
            continue;
        }
        let plain: String = grapheme.nfkc().collect();
        if plain != grapheme && fonts.shape(&plain).is_whole() {
            kept.push_str(&plain);
        } else if is_letter(grapheme) {
            lost_letters = true;
            if !kept.ends_with('…') {
                kept.push('…');
            }
        }
    }
    (sanitise(&kept), lost_letters || !kept.contains(char::is_alphanumeric))
}

fn fit(fonts: &mut Fonts, text: &str, line: &Line) -> Option<Sprite> {
    let whole = fonts.shape(text);
    if let Some(size) =
        (MIN_FONT_SIZE..=line.size).rev().find(|&size| whole.width(size) <= line.room)
    {
        return fonts.draw(&whole, size, line);
    }
    let cuts: Vec<usize> = text.grapheme_indices(true).map(|(start, _)| start).collect();
    let mut cut_at = |end: usize| fonts.shape(&format!("{}…", text[..end].trim_end()));
    let fitting = cuts.partition_point(|&end| cut_at(end).width(MIN_FONT_SIZE) <= line.room);
    let shortened = cut_at(cuts[fitting.checked_sub(1)?]);
    fonts.draw(&shortened, MIN_FONT_SIZE, line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::palette::PAPER;

    #[test]
    fn a_line_never_outgrows_its_room_or_shrinks_past_reading() {
        let typesetter = Typesetter::new(false);
        let least = typesetter.draw(&Line::new("W", MIN_FONT_SIZE, 100, PAPER)).unwrap().height;
        for room in (40..400).step_by(17) {
            let sprite = typesetter.draw(&Line::new("Wolfgang Amadeus", 36, room, PAPER)).unwrap();
            assert!(sprite.width <= room && sprite.height >= least, "in {room} px");
        }
    }

    #[test]
    fn the_hook_of_a_leading_j_is_not_cut_off() {
        let ink = |text| -> u32 {
            let sprite = Typesetter::new(false).draw(&Line::new(text, 36, 200, PAPER)).unwrap();
            sprite.tint_rows().flatten().map(|tint| u32::from(tint.opacity())).sum()
        };
        assert!(ink("J").abs_diff(ink("I J") - ink("I")) < 125);
    }

    #[test]
    fn a_suit_is_as_tall_as_a_capital_and_red_in_dark_text() {
        let draw = |text| {
            Typesetter::new(false).draw(&Line::new(text, 30, 200, crate::palette::INK)).unwrap()
        };
        let height = |sprite: &Sprite| sprite.tint_rows().count();
        let full_red = crate::tint::Tint::new(crate::palette::RED).with_alpha(255);
        for (suit, red) in
            [("♣", false), ("♦", true), ("♥", true), ("♥\u{fe0f}", true), ("♠", false)]
        {
            assert!(height(&draw(suit)) + 2 >= height(&draw("A")), "{suit}");
            assert_eq!(draw(suit).tint_rows().any(|row| row.contains(&full_red)), red, "{suit}");
        }
    }

    #[test]
    fn a_sentence_keeps_its_words_around_an_undrawable_name() {
        let (text, lost_letters) = drawable(&mut Fonts::embedded(), "山田太郎 leads 🎉");
        assert_eq!((text.as_str(), lost_letters), ("… leads", true));
    }
}
