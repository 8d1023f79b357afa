//! The parts of a rule set, each of which can be switched off by its name.

use std::fmt;

/// Something that a rule set changes. It is displayed as its name in `off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Trump,
    Partner,
    JackBlitz,
    Points,
    Win,
    Schneider,
    NoTrick,
    Leaster,
    Moster,
    Mauer,
    /// A rule of play, by its place in the list, from 1.
    Rule(usize),
}

impl Part {
    /// Those that have a key of their own, in the order in which they are listed.
    pub(super) const KEYED: [Part; 10] = {
        use Part::*;
        [Trump, Points, Partner, Win, Schneider, NoTrick, Leaster, Moster, JackBlitz, Mauer]
    };

    /// The key under which it is written.
    pub(super) const fn key(self) -> &'static str {
        match self {
            Part::Trump => "trump",
            Part::Partner => "partner",
            Part::JackBlitz => "jack-blitz",
            Part::Points => "points",
            Part::Win => "win",
            Part::Schneider => "schneider",
            Part::NoTrick => "no-trick",
            Part::Leaster => "leaster",
            Part::Moster => "moster",
            Part::Mauer => "mauer",
            Part::Rule(_) => "rules",
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Part::Rule(number) => number.fmt(f),
            _ => f.write_str(self.key()),
        }
    }
}
