//! What people are shown.

use std::fmt;

use super::direct;
use crate::*;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Message {
    pub(in crate::tests) id: MessageId,
    pub(in crate::tests) address: Address,
    pub(in crate::tests) purpose: Purpose,
    pub(in crate::tests) content: Content,
    pub(in crate::tests) nonce: Option<String>,
}

/// What the actor was shown.
#[derive(Clone, Debug)]
pub(crate) struct Said {
    pub(in crate::tests) answer: Answer,
    pub(in crate::tests) content: Content,
}

impl Message {
    pub(in crate::tests) fn is_for(&self, reader: &Account) -> bool {
        match &self.address {
            Address::Place(place) => {
                place.platform == reader.platform
                    && (!place.id.starts_with("dm-") || *place == direct(reader))
            }
            Address::Direct(account) | Address::Panel(account) => account == reader,
        }
    }

    pub(in crate::tests) fn button(&self, label: &str) -> Option<&Action> {
        self.content.actions.iter().flatten().find(|action| action.label == label && action.enabled)
    }

    /// The labels of the moves that it offers.
    pub(in crate::tests) fn moves(&self) -> Vec<String> {
        let moves = self
            .content
            .actions
            .iter()
            .flatten()
            .filter(|action| action.enabled && action.id.starts_with("move:"));
        moves.map(|action| action.label.clone()).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.content.text().fmt(out)
    }
}

impl fmt::Display for Said {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.content.text().fmt(out)
    }
}
