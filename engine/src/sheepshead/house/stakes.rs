//! The headings of a rule set that change the scoring, such as `[schneider]`.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::{Invalid, Part, invalid, unknown, whole_number};
use crate::card::Rank;
use crate::sheepshead::ranking::Ranking;
use crate::sheepshead::{DECK, MauerRule, Scoring};

pub(super) const HEADINGS: [Part; 6] =
    [Part::Win, Part::Schneider, Part::NoTrick, Part::Leaster, Part::Moster, Part::Mauer];
const MAX_STAKE: u16 = 20;
const MAX_LEASTER_TRICKS: u16 = 3;
/// The hand of a table of three.
const LARGEST_HAND: usize = 10;
const STAKE: Entry = ("stake", 1, MAX_STAKE);

/// A key, and the least and the most that it may be.
type Entry = (&'static str, u16, u16);

/// The numbers that a set gives, by heading and key.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Stakes(BTreeMap<&'static str, BTreeMap<&'static str, u16>>);

fn entries(heading: Part, ranking: &Ranking) -> Vec<Entry> {
    let total = ranking.sum(DECK);
    match heading {
        Part::Win => vec![("points", 1, total), STAKE],
        Part::Schneider => vec![("picker", 0, total), ("defenders", 0, total), STAKE],
        Part::NoTrick => vec![("points", 0, total), STAKE],
        Part::Leaster => vec![("tricks", 0, MAX_LEASTER_TRICKS), STAKE],
        Part::Mauer => {
            let trump = ranking.trump.len().min(LARGEST_HAND) as u16;
            vec![("trump", 1, trump), ("queens", 1, DECK.of_rank(Rank::Queen).len() as u16), STAKE]
        }
        _ => vec![STAKE],
    }
}

fn read_heading(
    heading: Part,
    written: &Value,
    ranking: &Ranking,
) -> Result<BTreeMap<&'static str, u16>, Invalid> {
    let (name, entries) = (heading.key(), entries(heading, ranking));
    let keys: Vec<_> = entries.iter().map(|entry| entry.0).collect();
    let given = written.as_object().filter(|given| !given.is_empty()).ok_or_else(|| {
        let keys = keys.join(", ");
        invalid(&[name], format!("{name} is a table: [{name}], and below it any of: {keys}"))
    })?;
    let read = |(key, value): (&String, &Value)| {
        let refuse = |cause| invalid(&[name, key], cause);
        let found = entries.iter().find(|entry| entry.0 == key);
        let &(key, least, most) =
            found.ok_or_else(|| refuse(unknown(key, &format!("key of [{name}]"), &keys)))?;
        let number = whole_number(value).and_then(|number| u16::try_from(number).ok());
        let number = number.filter(|number| (least..=most).contains(number)).ok_or_else(|| {
            refuse(format!("{key} under [{name}] is a whole number from {least} to {most}"))
        })?;
        Ok((key, number))
    };
    given.iter().map(read).collect()
}

impl Stakes {
    pub(super) fn read(parts: &Map<String, Value>, ranking: &Ranking) -> Result<Stakes, Invalid> {
        let read = |heading: Part| {
            let numbers = read_heading(heading, parts.get(heading.key())?, ranking);
            Some(numbers.map(|numbers| (heading.key(), numbers)))
        };
        let stakes = Stakes(HEADINGS.into_iter().filter_map(read).collect::<Result<_, _>>()?);
        stakes.check_thresholds(ranking.sum(DECK))?;
        stakes.check_order()?;
        if stakes.mauer().is_some_and(|rule| rule.trump == 0 && rule.queens == 0) {
            let cause = "[mauer] must say which hand is too strong to pass, as in trump = 4";
            return Err(invalid(&[Part::Mauer.key()], cause));
        }
        Ok(stakes)
    }

    pub(super) fn write(&self) -> impl Iterator<Item = (&'static str, Value)> {
        let table = |numbers: &BTreeMap<&str, u16>| numbers.iter().map(|(&k, &n)| (k, n)).collect();
        self.0.iter().map(move |(&heading, numbers)| (heading, table(numbers)))
    }

    fn given(&self, heading: Part, key: &str) -> Option<u16> {
        self.0.get(heading.key())?.get(key).copied()
    }

    /// A stake or a count of cards, which is within a byte.
    fn small(&self, heading: Part, key: &str) -> Option<u8> {
        self.given(heading, key).map(|number| number as u8)
    }

    fn mauer(&self) -> Option<MauerRule> {
        self.0.contains_key(Part::Mauer.key()).then(|| MauerRule {
            trump: self.small(Part::Mauer, "trump").unwrap_or(0),
            queens: self.small(Part::Mauer, "queens").unwrap_or(0),
            stake: self.small(Part::Mauer, "stake").unwrap_or(1),
        })
    }

    /// What is not given is as usual, as far as that fits what is given.
    pub(super) fn scoring(&self, total: u16) -> Scoring {
        let usual = Scoring::usual(total);
        let to_win = self.given(Part::Win, "points").unwrap_or(usual.to_win);
        let safe =
            |side, usual: u16, wins| self.given(Part::Schneider, side).unwrap_or(usual.min(wins));
        let stake = |heading| self.small(heading, "stake");
        let (schneider, no_trick) = (stake(Part::Schneider), stake(Part::NoTrick));
        let win_stake = stake(Part::Win).unwrap_or(usual.win_stake);
        let schneider_stake =
            schneider.unwrap_or(no_trick.unwrap_or(u8::MAX).min(usual.schneider_stake * win_stake));
        Scoring {
            to_win,
            picker_safe: safe("picker", usual.picker_safe, to_win),
            defenders_safe: safe("defenders", usual.defenders_safe, total + 1 - to_win),
            trick_points: self.given(Part::NoTrick, "points").unwrap_or(usual.trick_points),
            leaster_tricks: self.small(Part::Leaster, "tricks").unwrap_or(usual.leaster_tricks),
            win_stake,
            schneider_stake,
            no_trick_stake: no_trick
                .unwrap_or(schneider_stake.max(usual.no_trick_stake * win_stake)),
            leaster_stake: stake(Part::Leaster).unwrap_or(usual.leaster_stake),
            moster_stake: stake(Part::Moster).unwrap_or(usual.moster_stake),
            mauer: self.mauer(),
        }
    }

    /// No side may have enough to win while it is in schneider, or counts as having no trick.
    fn check_thresholds(&self, total: u16) -> Result<(), Invalid> {
        let Scoring { to_win, picker_safe, defenders_safe, trick_points, .. } = self.scoring(total);
        let sides = [
            ("picker", "the picker's side wins", to_win, picker_safe),
            ("defenders", "the defenders win", total + 1 - to_win, defenders_safe),
        ];
        for (side, wins, enough, safe) in sides {
            let lines = [(Part::Schneider, side, safe), (Part::NoTrick, "points", trick_points)];
            if let Some((heading, key, needed)) = lines.into_iter().find(|line| line.2 > enough) {
                let cause = format!(
                    "{wins} with {enough} points, so {key} under [{heading}] can be at most that, \
                     not {needed}"
                );
                return Err(invalid(&[heading.key(), key], cause));
            }
        }
        Ok(())
    }

    /// A worse loss may not cost less.
    fn check_order(&self) -> Result<(), Invalid> {
        let rising = [Part::Win, Part::Schneider, Part::NoTrick].into_iter();
        let given: Vec<_> = rising.filter_map(|it| Some((it, self.given(it, "stake")?))).collect();
        let Some(&[(milder, more), (worse, less)]) = given.windows(2).find(|it| it[1].1 < it[0].1)
        else {
            return Ok(());
        };
        let cause = format!(
            "the stake under [{worse}] must be at least that under [{milder}], {more}, not {less}"
        );
        Err(invalid(&[worse.key(), "stake"], cause))
    }
}
