//! How Bettler and President differ in their roles, points and trades.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Variant {
    #[default]
    Bettler,
    President,
}

/// A player's role in a round, which follows from their finishing place in the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    President,
    VicePresident,
    Citizen,
    ViceBeggar,
    Beggar,
}

impl Variant {
    /// The role that a finishing `place`, from 1, earns among so many `seats`.
    pub fn role(self, place: usize, seats: usize) -> Role {
        match place {
            1 => Role::President,
            _ if place == seats => Role::Beggar,
            _ if !self.has_vices(seats) => Role::Citizen,
            2 => Role::VicePresident,
            _ if place + 1 == seats => Role::ViceBeggar,
            _ => Role::Citizen,
        }
    }

    /// What a finishing `place`, from 1, scores among so many `seats`.
    pub fn points(self, place: usize, seats: usize) -> i32 {
        match self {
            Variant::Bettler => i32::from(place == 1) + i32::from(place < seats),
            Variant::President => seats.saturating_sub(place) as i32,
        }
    }

    /// How many cards a role gets and gives in its trade.
    pub(super) fn cards_traded(self, role: Role, seats: usize) -> usize {
        match role {
            Role::President | Role::Beggar if self.has_vices(seats) => 2,
            Role::Citizen => 0,
            _ => 1,
        }
    }

    fn has_vices(self, seats: usize) -> bool {
        self == Variant::President && seats > 3
    }
}
