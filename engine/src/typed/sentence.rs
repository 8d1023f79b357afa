//! The words that people say around a move: `OK, I'll just pass this time`.
//!
//! Only what is listed here is ever skipped, and none of it can turn a move into another, into a
//! question or into advice. Phrases are written without their apostrophes.

use super::Typed;

const OPENINGS: &[&str] = &[
    "ok",
    "okay",
    "alright",
    "all right",
    "well",
    "fine",
    "so",
    "then",
    "now",
    "hm",
    "hmm",
    "um",
    "uh",
    "oh",
    "sorry",
    "please",
    "pls",
    "i think",
    "i guess",
    "guess",
];
/// Each has the subject first, so that a question such as `will I pick` does not match.
const SUBJECTS: &[&str] = &[
    "i",
    "ill",
    "i will",
    "i shall",
    "im",
    "i am",
    "i must",
    "i have to",
    "ill have to",
    "i want to",
    "i wanna",
    "id like to",
    "i would like to",
    "id rather",
    "id better",
    "i choose to",
    "let me",
    "lets",
];
const BEFORE_VERB: &[&str] = &["just", "also", "gonna", "going to", "gotta"];
const NEGATIONS: &[&str] = &[
    "no",
    "not",
    "wont",
    "will not",
    "not going to",
    "not gonna",
    "dont want to",
    "do not want to",
    "dont wanna",
];
/// These count only after a subject, since a bare `don't pick` is advice to someone else.
const OWN_NEGATIONS: &[&str] = &["dont", "do not"];
const PLEASE: &[&str] = &["please", "pls", "plz"];
const CLOSINGS: &[&str] = &[
    "thanks",
    "thank you",
    "thx",
    "ty",
    "sorry",
    "this time",
    "this one",
    "on this one",
    "this hand",
    "this round",
    "this turn",
];
/// Not accepted after a negation: `I won't pick now` leaves open whether the move is still to come.
const CLOSINGS_OF_A_MOVE: &[&str] =
    &["now", "for now", "then", "too", "as well", "again", "i guess"];

impl Typed {
    /// Like [`take`](Typed::take), and with it the words that are said before and after a move.
    pub(crate) fn take_verb(&mut self, spellings: &[&str]) -> bool {
        let before = self.taken;
        self.take_opening();
        let found = self.take(spellings);
        if found {
            while self.take_closing() || self.take_last(CLOSINGS_OF_A_MOVE) {}
        } else {
            self.taken = before;
        }
        found
    }

    /// Whether all that is left says that the speaker will not do this: `I won't pick`.
    pub(crate) fn declines(&self, spellings: &[&str]) -> bool {
        let mut rest = self.clone();
        let has_subject = rest.take_opening();
        let negated = rest.take(NEGATIONS) || (has_subject && rest.take(OWN_NEGATIONS));
        // `no, pick` is the opposite of `no pick`.
        negated && !rest.follows_pause() && rest.take(spellings) && rest.has_only_closings()
    }

    /// Whether nothing is left but words such as `thanks`.
    pub(crate) fn has_only_closings(&self) -> bool {
        let mut rest = self.clone();
        while rest.take_closing() {}
        rest.end().is_ok()
    }

    /// Takes a final `please`, the only closing word that is safe to drop without a verb: `ah,
    /// thanks` must not play the ace of hearts.
    pub(crate) fn take_please(&mut self) -> bool {
        self.take_last(PLEASE)
    }

    fn take_closing(&mut self) -> bool {
        self.take_please() || self.take_last(CLOSINGS)
    }

    /// Takes the words before the verb, and returns whether they had a subject such as `I'll`.
    fn take_opening(&mut self) -> bool {
        while self.take(OPENINGS) {}
        let has_subject = self.take(SUBJECTS);
        while self.take(BEFORE_VERB) {}
        has_subject
    }
}
