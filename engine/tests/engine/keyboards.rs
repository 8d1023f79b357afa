//! What keyboards do to text is undone.

use bettler_engine::Typed;
use proptest::prelude::*;

#[test]
fn every_keyboards_form_of_a_sign_is_the_plain_one() {
    for (forms, plain) in [
        ("“”„‟«»「」『』《》＂″", '"'),
        ("‘’‚‛‹›´ʼ′＇", '\''),
        ("‐‑‒–—―−－ー־", '-'),
        ("。．｡۔।։።", '.'),
        ("、，､،؛", ','),
        ("？؟¿\u{37e}❓", '?'),
        ("！¡❗", '!'),
        ("\u{a0}\u{202f}\u{2009}\u{3000}", ' '),
        ("９٩۹९৯๙𝟗⁹", '9'),
        ("０٠۰०", '0'),
        ("×✖ｘ", 'x'),
        ("İＩ", 'I'),
        ("ı", 'i'),
    ] {
        for form in forms.chars() {
            assert_eq!(Typed::plain(&form.to_string()), plain.to_string(), "{form}");
        }
    }
    let unseen = "\u{200b}\u{200c}\u{200d}\u{200e}\u{61c}\u{202b}\u{2066}\u{2060}\u{ad}\u{feff}";
    assert_eq!(Typed::plain(&format!("{unseen}9\u{fe0f}\u{20e3}♥\u{fe0e}…")), "9♥...");
}

#[test]
fn letters_are_folded_and_keep_their_accents_and_their_script() {
    assert_eq!(Typed::fold("PİCK Ko\u{308}nig GROẞ"), "pick könig gross");
    assert_eq!(Typed::fold("ça Дама が"), "ça дама が");
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn folding_twice_changes_nothing_more(text in "([iIıİ\u{307}\u{323}´ ]|\\PC){0,12}") {
        let folded = Typed::fold(&text);
        prop_assert_eq!(&Typed::fold(&folded), &folded);
        prop_assert_eq!(Typed::fold(&Typed::plain(&text)), folded);
    }
}
