//! All that is fixed for a table: its options and its rule set, checked against each other.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::house::House;
use super::options::{PARTNER, SEATS};
use super::ranking::Ranking;
use super::{BLACK, DECK, JACK_OF_DIAMONDS, Options, Part, RED, Scoring, pair};
use crate::card::{Card, Rank};
use crate::card_set::CardSet;
use crate::house_rules::RuleSet;
use crate::options::{OptionError, Settings};

/// How the sides are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Partnership {
    /// The picker always plays alone.
    None,
    CalledAce,
    /// The holder of this card is the picker's partner: the jack of diamonds, or a rule set's card.
    Card(Card),
    /// The holders of these two cards play together, with no blind and no pick.
    Pair(CardSet),
    /// The taker of the first trick is the picker's partner.
    FirstTrick,
}

impl Partnership {
    fn named(option: &str) -> Partnership {
        match option {
            "called-ace" => Partnership::CalledAce,
            "jack-of-diamonds" => Partnership::Card(JACK_OF_DIAMONDS),
            "black-queens" => Partnership::Pair(pair(Rank::Queen, BLACK)),
            _ => Partnership::None,
        }
    }
}

/// The values of `partner` that this many players can use, the default first.
fn offered(players: usize) -> &'static [&'static str] {
    match players {
        3 => &["none"],
        4 => &["none", "black-queens"],
        5 => &["called-ace", "jack-of-diamonds"],
        6 | 7 => &["jack-of-diamonds"],
        _ => &["black-queens"],
    }
}

/// The rules of one table. It is cheap to clone, and is stored as its [`Settings`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub options: Options,
    pub partnership: Partnership,
    /// The value of `partner`; `None` where the rule set names the partner instead.
    partner_option: Option<&'static str>,
    pub(super) ranking: Ranking,
    scoring: Scoring,
    pub(super) house: Arc<House>,
}

impl Rules {
    pub fn read(settings: &Settings) -> Result<Rules, OptionError> {
        let house = match settings.get(RuleSet::KEY) {
            Some(written) => {
                House::read(written).map_err(|invalid| OptionError::RuleSet(invalid.cause))?
            }
            None => House::default(),
        };
        let options = Options::read(settings)?;
        let chosen = PARTNER.choice(settings)?;
        let usual = offered(options.players())[0];
        let name = if settings.contains_key(PARTNER.key) { chosen } else { usual };
        let rules = Rules {
            options,
            partnership: house.partner.unwrap_or(Partnership::named(name)),
            partner_option: house.partner.is_none().then_some(name),
            ranking: house.ranking(),
            scoring: house.scoring(),
            house: Arc::new(house),
        };
        rules.conflict().map_or(Ok(rules), Err)
    }

    fn conflict(&self) -> Option<OptionError> {
        let players = self.options.players();
        let seats = self.options.seats;
        let (kind, reason) = match (self.partner_option, self.partnership) {
            (Some(name), _) if !offered(players).contains(&name) => {
                let sizes = match name {
                    "called-ace" => "a called ace needs 5 seats, or 6 with the dealer sitting out",
                    "jack-of-diamonds" => "a jack of diamonds partner needs 5 to 7 seats",
                    "black-queens" => "black queens as partners need 4 or 8 seats",
                    _ => "playing with no partner needs 3 or 4 seats",
                };
                let instead = offered(players).join(" or ");
                (name, format!("{sizes}; with {seats} seats, partner can be {instead}"))
            }
            (_, Partnership::CalledAce) if self.fail_aces().is_empty() => {
                ("no-ace", "no ace can be called, since every ace is trump".into())
            }
            (None, Partnership::Pair(_)) if !matches!(players, 4 | 8) => (
                "pair",
                format!(
                    "a pair of partner cards leaves no blind, so it needs 4 or 8 seats, not {seats}"
                ),
            ),
            (None, Partnership::Card(_) | Partnership::FirstTrick) if matches!(players, 3 | 8) => {
                ("picker", format!("a picker with a partner needs 4 to 7 seats, not {seats}"))
            }
            _ => return None,
        };
        Some(OptionError::Conflict { reason, kind, seats, instead: offered(players) })
    }

    /// Every option as it applies, and the rule set. `partner` is left out if the set names one.
    pub fn settings(&self) -> Settings {
        let mut settings = self.options.write();
        settings.extend(self.partner_option.map(|name| (PARTNER.key.into(), name.into())));
        settings.extend(self.house.write().map(|written| (RuleSet::KEY.into(), written)));
        settings
    }

    /// These rules for one more seat. A table that finds partners in the usual way for its size
    /// goes on to the usual way for the new size; any other choice must still fit.
    pub(super) fn grown(&self) -> Option<Rules> {
        let mut settings = self.settings();
        settings.insert(SEATS.key.into(), (self.options.seats + 1).into());
        if self.partner_option == Some(offered(self.options.players())[0]) {
            settings.remove(PARTNER.key);
        }
        Rules::read(&settings).ok()
    }

    /// How many cards each player is dealt, and so how many tricks there are.
    pub fn hand_size(&self) -> usize {
        (DECK.len() - self.blind_size()) / self.options.players()
    }

    pub fn blind_size(&self) -> usize {
        match (self.partnership, self.options.players()) {
            (Partnership::Pair(_), _) => 0,
            (_, 4 | 7) => 4,
            _ => 2,
        }
    }

    pub fn trump(&self) -> CardSet {
        self.ranking.trump
    }

    /// The card points in `cards`.
    pub fn points(&self, cards: CardSet) -> u16 {
        self.ranking.sum(cards)
    }

    /// Trump first, then the fail suits, each from the best card down.
    pub fn sorted(&self, cards: CardSet) -> Vec<Card> {
        self.ranking.sorted(cards)
    }

    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// The pairs of cards that may be shown as a blitz: queens by the options, and jacks by the
    /// rule set.
    pub fn blitz_pairs(&self) -> impl Iterator<Item = CardSet> + use<> {
        let Options { blitz, red_blitz, .. } = self.options;
        let queens = [(blitz, BLACK), (blitz && red_blitz, RED)];
        let queens = queens.map(|(may, suits)| may.then(|| pair(Rank::Queen, suits)));
        queens.into_iter().chain(self.house.blitzing_jacks()).flatten()
    }

    /// The rule set's `when … then …` rules that are switched on, each with its number and as its
    /// author wrote it.
    pub fn house_rules(&self) -> impl Iterator<Item = (usize, &str)> {
        self.house.clauses.iter().map(|clause| (clause.number, clause.text.as_str()))
    }

    /// Every part of the rule set, and whether it is switched on.
    pub fn parts(&self) -> impl Iterator<Item = (Part, bool)> {
        self.house.parts().into_iter().map(|part| (part, !self.house.off.contains(&part)))
    }

    /// These rules with every part switched on, for telling what one that is off would do. They
    /// are not checked against the options.
    pub fn with_every_part(&self) -> Rules {
        let house = self.house.whole.as_ref().unwrap_or(&self.house).clone();
        Rules {
            options: self.options,
            partnership: house.partner.unwrap_or(self.partnership),
            partner_option: self.partner_option.filter(|_| house.partner.is_none()),
            ranking: house.ranking(),
            scoring: house.scoring(),
            house,
        }
    }

    pub(super) fn fail_aces(&self) -> CardSet {
        DECK.of_rank(Rank::Ace) - self.ranking.trump
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.settings().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
        Rules::read(&Settings::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
