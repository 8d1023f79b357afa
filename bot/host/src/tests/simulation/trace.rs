//! What happened in a run, for whoever has to find out why it failed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// How often each kind of thing happened.
pub(super) type Counts = BTreeMap<String, u64>;

/// Clones share it, so it outlasts a run that panics.
#[derive(Clone, Default)]
pub(super) struct Trace(Rc<RefCell<(Vec<String>, Counts)>>);

impl Trace {
    pub(super) fn log(&self, line: String) {
        self.0.borrow_mut().0.push(line);
    }

    pub(super) fn count(&self, kind: &str) {
        *self.0.borrow_mut().1.entry(kind.to_owned()).or_default() += 1;
    }

    /// Tells of a fault, and counts it.
    pub(super) fn fault(&self, kind: &str, detail: impl std::fmt::Display) {
        self.log(format!("! {kind} {detail}"));
        self.count(kind);
    }

    pub(super) fn lines(&self) -> Vec<String> {
        self.0.borrow().0.clone()
    }

    pub(super) fn add_to(&self, counts: &mut Counts) {
        for (kind, count) in &self.0.borrow().1 {
            *counts.entry(kind.clone()).or_default() += count;
        }
    }
}
