//! Names for a scorecard that goes by person, where people have left or come.

use bettler_engine::Seat;

use crate::ids::Occupant;
use crate::player::Profiles;
use crate::port::Text;
use crate::prose::{Locale, Score, SeatNames, say};
use crate::table::{Exit, ScoreLine};

impl Profiles {
    /// Like [`names`](Profiles::names), with a scorecard that goes by person.
    pub fn scored(&self, lineup: &[Occupant], lines: &[ScoreLine], locale: Locale) -> SeatNames {
        if lines.is_empty() {
            return self.names(lineup, locale);
        }
        let names = self.line_names(lineup, lines, locale);
        let mut named: Vec<_> = lines.iter().cloned().zip(names).collect();
        // Whoever has a seat now comes after those who had it before.
        named.sort_by_key(|(line, _)| (line.seat, lineup.contains(&line.who)));
        let score = |(ScoreLine { seat, points, .. }, name)| Score { seat, name, points };
        self.names(lineup, locale).with_scores(named.into_iter().map(score).collect())
    }

    /// The name for each of `lines`, with a word on who left or came.
    pub(crate) fn line_names(
        &self,
        lineup: &[Occupant],
        lines: &[ScoreLine],
        locale: Locale,
    ) -> Vec<Text> {
        let earlier = lines.iter().map(|line| line.who).filter(|who| !lineup.contains(who));
        let everyone: Vec<_> = lineup.iter().copied().chain(earlier).collect();
        let names = self.names(&everyone, locale);
        let name = |line: &ScoreLine| {
            let index = everyone.iter().position(|who| *who == line.who).unwrap_or_default();
            let note = match line.exit {
                Some(Exit::Left) => "left",
                Some(Exit::TimedOut) => "timed-out",
                Some(Exit::Resigned) => "resigned",
                Some(Exit::StandIn) => "stand-in",
                Some(Exit::Removed) => "removed",
                None if line.from > 0 => "came",
                None if !lineup.contains(&line.who) => "left",
                None => "none",
            };
            let name = names.name(Seat(index as u8));
            say!(locale, "scored-name", name, note, hand = line.from + 1)
        };
        lines.iter().map(name).collect()
    }
}
