//! Cleaning names, and telling them apart.

use proptest::prelude::*;

use super::seeded;
use crate::prose::{clean_name, likeness, tell_apart};

#[test]
fn names_are_cut_to_one_short_line_and_keep_their_script() {
    assert_eq!(clean_name("  Ann\n\tLee\0 "), "Ann Lee");
    assert_eq!(clean_name(&"🎉".repeat(200)), format!("{}…", "🎉".repeat(19)));
    assert_eq!(clean_name(&format!("a{}", "\u{301}".repeat(100))).chars().count(), 7);
    for name in ["مريم", "שרה", "张伟", "👩‍👩‍👧", "नमस्ते", "Zoë"]
    {
        assert_eq!(clean_name(name), name);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_cleaned_name_is_short_and_steers_nothing(raw in "[\\PC\\pC\u{202A}-\u{202E}\n]{0,60}") {
        let name = clean_name(&raw);
        prop_assert!(name.chars().count() <= 140 && name.trim() == name);
        let steers = |letter: char| letter.is_control() || ('\u{202A}'..='\u{202E}').contains(&letter);
        prop_assert!(!name.contains(steers));
    }

    #[test]
    fn no_two_seats_end_up_with_names_that_look_alike(mut names in prop::collection::vec("(A|a|Al|AI)( \\([1-4]\\)){0,2}", 2..5)) {
        tell_apart(&mut names);
        let distinct: std::collections::HashSet<_> = names.iter().map(|name| likeness(name)).collect();
        prop_assert_eq!(distinct.len(), names.len(), "{:?}", names);
    }
}
