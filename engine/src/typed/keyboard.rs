//! Undoes what keyboards do to text. Every reader of commands, moves and rule sets starts here.

use icu_normalizer::{ComposingNormalizer, DecomposingNormalizer};
use icu_properties::props::{
    BinaryProperty, Dash, DefaultIgnorableCodePoint, EnumeratedProperty, GeneralCategory,
    QuotationMark, SentenceTerminal, TerminalPunctuation,
};

use super::Typed;

/// Draws a key around the digit before it.
const KEYCAP: char = '\u{20e3}';
/// The dot of the Turkish `İ`, once that is decomposed.
const DOT_ABOVE: char = '\u{307}';

impl Typed {
    /// `text` as a plain English keyboard would have typed it: without invisible characters, with
    /// ASCII for every other form of its letters, digits, spaces and punctuation, and with accents
    /// composed. ASCII stays as it is, and so do the letters of other scripts.
    ///
    /// ```
    /// use bettler_engine::Typed;
    ///
    /// assert_eq!(Typed::plain("Ｉ’ll play ٩×٢。"), "I'll play 9x2.");
    /// ```
    pub fn plain(text: &str) -> String {
        if text.is_ascii() { text.to_owned() } else { composed(decomposed(text)) }
    }

    /// [`plain`](Typed::plain) in lower case: the form in which words are compared.
    pub fn fold(text: &str) -> String {
        if text.is_ascii() {
            return text.to_ascii_lowercase();
        }
        // `ß` and `ς` become `ss` and `σ` when upper-cased and lower-cased again, so compare them
        // as those.
        composed(decomposed(text).flat_map(char::to_lowercase)).replace('ß', "ss").replace('ς', "σ")
    }
}

fn decomposed(text: &str) -> impl Iterator<Item = char> {
    let visible = |&letter: &char| letter != KEYCAP && !DefaultIgnorableCodePoint::for_char(letter);
    // NFKD would turn these into a space with an accent, two primes and a semicolon.
    let guarded = text.chars().filter(visible).map(|letter| match letter {
        '´' => '\'',
        '″' => '"',
        '\u{37e}' => '?',
        letter => letter,
    });
    let mut after_i = false;
    DecomposingNormalizer::new_nfkd().normalize_iter(guarded).map(ascii_for).filter(
        move |&letter| {
            let is_its_dot = after_i && letter == DOT_ABOVE;
            after_i = is_its_dot || matches!(letter, 'i' | 'I');
            !is_its_dot
        },
    )
}

fn composed(letters: impl Iterator<Item = char>) -> String {
    ComposingNormalizer::new_nfc().normalize_iter(letters).collect()
}

/// The ASCII equivalent of `letter`, if any. The signs listed by hand have no Unicode property to
/// test.
fn ascii_for(letter: char) -> char {
    match letter {
        _ if letter.is_ascii() => letter,
        'ı' => 'i',
        '×' | '✕' | '✖' => 'x',
        '¿' | '؟' | '՞' | '፧' | '᥅' | '꘏' | '꛷' | '‽' | '⸮' | '❓' | '❔' => '?',
        '¡' | '❗' | '❕' => '!',
        '‘' | '’' | '‚' | '‛' | '‹' | '›' | 'ʼ' | '′' | '׳' | '՚' => '\'',
        '《' | '》' | '״' => '"',
        // What a Japanese keyboard gives for the keys `-` and `/`.
        'ー' => '-',
        '・' => '/',
        _ if letter.is_whitespace() => ' ',
        _ if QuotationMark::for_char(letter) => '"',
        _ if Dash::for_char(letter) => '-',
        _ if SentenceTerminal::for_char(letter) => '.',
        _ if TerminalPunctuation::for_char(letter) => ',',
        _ => digit(letter).unwrap_or(letter),
    }
}

/// The ASCII digit for a digit of any script. Unicode encodes each script's digits in a row, from
/// zero to nine.
fn digit(letter: char) -> Option<char> {
    let is_digit = |&it: &char| GeneralCategory::for_char(it) == GeneralCategory::DecimalNumber;
    let lower = ('\0'..=letter).rev().take_while(is_digit).count().checked_sub(1)?;
    char::from_digit(lower as u32 % 10, 10)
}
