//! People's names: made safe to show, and told apart.

use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

use crate::ids::PlayerId;
use crate::port::Text;
use crate::prose::{Locale, say};
use crate::settings::MAX_NAME_GRAPHEMES;

/// Marks computers in text. No person's name can hold it.
pub(super) const ROBOT: char = '🤖';
/// Enough for a family emoji or a stacked syllable, but not for a tower of accents.
const MAX_CHARS_PER_GRAPHEME: usize = 7;
/// Letters and symbols that draw nothing.
const BLANKS: [char; 5] = ['\u{115F}', '\u{1160}', '\u{3164}', '\u{FFA0}', '\u{2800}'];

/// One line of at most `most` visible characters, with nothing in it that is unseen or that steers
/// the text around it. It is empty if nothing visible is left.
pub fn clean(raw: &str, most: usize) -> String {
    let kept = |letter: &char| {
        // Scripts and emoji need the two joiners.
        matches!(letter, '\u{200C}' | '\u{200D}')
            || !(letter.general_category_group() == GeneralCategoryGroup::Other
                || BLANKS.contains(letter)
                || *letter == ROBOT)
    };
    let visible = |grapheme: &&str| {
        grapheme.chars().next().is_some_and(|first| {
            first.general_category() != GeneralCategory::Format
                && first.general_category_group() != GeneralCategoryGroup::Mark
        })
    };
    let spaced =
        raw.chars().take(2000).map(|letter| if letter.is_whitespace() { ' ' } else { letter });
    let letters: String = spaced.filter(kept).collect();
    let words =
        letters.split(' ').map(|word| word.graphemes(true).filter(visible).collect::<Vec<_>>());
    let graphemes = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(&" ");
    let cut = graphemes.len() > most;
    let shown = graphemes.iter().take(most - usize::from(cut));
    let name: String =
        shown.flat_map(|grapheme| grapheme.chars().take(MAX_CHARS_PER_GRAPHEME)).collect();
    if cut { format!("{}…", name.trim_end()) } else { name }
}

pub fn clean_name(raw: &str) -> String {
    clean(raw, MAX_NAME_GRAPHEMES)
}

/// Equal for names that differ only in case or in look-alike letters.
pub fn likeness(name: &str) -> String {
    let is_seen = |it: &char| !matches!(it, '\u{200C}' | '\u{200D}' | '\u{FE00}'..='\u{FE0F}');
    let seen: String = name.chars().filter(is_seen).collect();
    let skeleton: String = unicode_security::skeleton(&seen.to_lowercase()).collect();
    // A capital I looks like an l, so I, i and l all count as the same letter.
    skeleton.to_lowercase().replace('i', "l")
}

/// Names that look alike get their position in the list, counted from 1.
pub fn tell_apart(names: &mut [String]) {
    let numbered = |(index, name): (usize, &mut String)| *name = format!("{name} ({})", index + 1);
    let likenesses = |names: &[String]| names.iter().map(|name| likeness(name)).collect::<Vec<_>>();
    let shared =
        |all: &[String], index: usize| all.iter().filter(|other| **other == all[index]).count() > 1;
    let before = likenesses(names);
    names.iter_mut().enumerate().filter(|(index, _)| shared(&before, *index)).for_each(numbered);
    // Someone may be called "Ann (2)" already.
    let after = likenesses(names);
    if (0..after.len()).any(|index| shared(&after, index)) {
        let unnumbered = names.iter_mut().enumerate().filter(|(index, _)| !shared(&before, *index));
        unnumbered.for_each(numbered);
    }
}

/// A name with its player's tag, which nobody can imitate.
pub fn tagged(name: &str, player: PlayerId, locale: Locale) -> Text {
    let name = if name.is_empty() { say!(locale, "nameless") } else { Text::quoted(name) };
    Text::join([name, Text::code(format!("#{}", player.tag()))], " ")
}
