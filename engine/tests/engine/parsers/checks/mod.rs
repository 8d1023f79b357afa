//! What must hold for any input, and valid inputs to start from. The fuzzer in `fuzz/` compiles
//! this folder too, so it uses nothing from the other tests.

pub(crate) mod moves;
pub(crate) mod playing;
pub(crate) mod records;
pub(crate) mod rule_sets;
pub(crate) mod weights;

/// An error names a cause in a few lines at most, however long the input was.
#[track_caller]
pub(crate) fn assert_short(error: &impl ToString) {
    let said = error.to_string();
    assert!((8..=1000).contains(&said.len()), "{} bytes: {said:.2000}", said.len());
}
