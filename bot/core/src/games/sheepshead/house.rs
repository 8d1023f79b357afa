//! A table's own rules in words: the parts of its rule set, and how to play and score there.

use bettler_engine::sheepshead::{DECK, NoPick, Part, Partnership, Rules};
use bettler_engine::{Card, CardSet, Rank};

use crate::games::{HouseRule, card_words};
use crate::port::Text;
use crate::prose::{Locale, say};

/// One message, with room for a line above it.
const MOST_CHARS: usize = 1740;

/// The message `key`, which may use any of the table's thresholds and stakes.
pub(super) fn tell(key: &str, rules: &Rules, locale: Locale) -> Text {
    let scoring = rules.scoring();
    let picks = !matches!(rules.partnership, Partnership::Pair(_));
    let passed = match rules.options.no_pick {
        _ if !picks => "never",
        NoPick::Leaster => "leaster",
        NoPick::Moster => "moster",
        NoPick::Doubler => "doubler",
        NoPick::Forced => "forced",
    };
    say!(
        locale,
        key,
        total = rules.points(DECK),
        win = scoring.to_win,
        picker = scoring.picker_safe,
        defenders = scoring.defenders_safe,
        least = scoring.trick_points,
        tricks = scoring.leaster_tricks,
        stake = scoring.win_stake,
        schneider = scoring.schneider_stake,
        notrick = scoring.no_trick_stake,
        leaster = scoring.leaster_stake,
        moster = scoring.moster_stake,
        mauer = scoring.mauer.map_or(0, |rule| rule.stake),
        strong = too_strong(rules, locale),
        blitzes = rules.blitz_pairs().count(),
        pairs = pair_words(rules.blitz_pairs(), locale),
        bump = picks && rules.options.double_on_bump,
        passed,
    )
}

/// Such as "at least 4 trump and 2 queens". Empty where no hand is too strong to pass.
pub(super) fn too_strong(rules: &Rules, locale: Locale) -> Text {
    let Some(rule) = rules.scoring().mauer else { return Text::default() };
    say!(locale, "sheepshead-mauer-hand", trump = rule.trump, queens = rule.queens)
}

pub(super) fn pair_words(pairs: impl IntoIterator<Item = CardSet>, locale: Locale) -> Text {
    let pairs = pairs.into_iter().map(|pair| card_words(pair.iter()));
    let either = pairs.reduce(|one, other| say!(locale, "sheepshead-either", one, other));
    either.unwrap_or_default()
}

pub(super) fn blitzing_jacks(rules: &Rules) -> impl Iterator<Item = CardSet> {
    rules.blitz_pairs().filter(|pair| pair.rank() == Some(Rank::Jack))
}

pub(super) fn parts(rules: &Rules, locale: Locale) -> Vec<HouseRule> {
    let whole = rules.with_every_part();
    let told = |(part, on): (Part, bool)| {
        let text = line(part, if on { rules } else { &whole }, locale);
        HouseRule { name: part.to_string(), on, text }
    };
    rules.parts().map(told).collect()
}

fn line(part: Part, rules: &Rules, locale: Locale) -> Text {
    let partner_holds = |cards: Text| say!(locale, "sheepshead-house-partner", cards);
    match part {
        Part::Trump => {
            say!(locale, "sheepshead-house-trump", cards = card_words(rules.sorted(rules.trump())))
        }
        Part::Points => say!(locale, "sheepshead-house-points", points = points(rules)),
        Part::Partner => match rules.partnership {
            Partnership::Card(card) => partner_holds(card_words([card])),
            Partnership::Pair(cards) => partner_holds(card_words(cards.iter())),
            Partnership::FirstTrick => say!(locale, "sheepshead-house-first-trick"),
            Partnership::None | Partnership::CalledAce => Text::default(),
        },
        Part::JackBlitz => {
            say!(
                locale,
                "sheepshead-house-jack-blitz",
                pairs = pair_words(blitzing_jacks(rules), locale)
            )
        }
        Part::Win => tell("sheepshead-house-win", rules, locale),
        Part::Schneider => tell("sheepshead-house-schneider", rules, locale),
        Part::NoTrick => tell("sheepshead-house-no-trick", rules, locale),
        Part::Leaster => tell("sheepshead-house-leaster", rules, locale),
        Part::Moster => tell("sheepshead-house-moster", rules, locale),
        Part::Mauer => tell("sheepshead-house-mauer", rules, locale),
        Part::Rule(number) => {
            let text = rules.house_rules().find(|rule| rule.0 == number).map_or("", |rule| rule.1);
            say!(locale, "sheepshead-house-rule", rule = Text::quoted(text))
        }
    }
}

/// Where a rule set makes it too long, it leaves out what a player at the table needs least.
pub(super) fn how_to_play(rules: &Rules, locale: Locale) -> Text {
    let usual = |key| tell(key, rules, locale);
    let own_or = |part, key| match rules.parts().any(|it| it == (part, true)) {
        true => line(part, rules, locale),
        false => usual(key),
    };
    let cards = Text::lines([
        usual("sheepshead-rules-title"),
        own_or(Part::Trump, "sheepshead-rules-trump"),
        own_or(Part::Points, "sheepshead-rules-points"),
    ]);
    let extras = [
        rules.blitz_pairs().next().map(|_| usual("sheepshead-term-blitz")),
        rules.scoring().mauer.map(|_| usual("sheepshead-term-mauer")),
    ];
    let mut paragraphs = [
        cards,
        usual("sheepshead-rules-picking"),
        own_or(Part::Partner, "sheepshead-rules-partner"),
        usual("sheepshead-rules-tricks"),
        usual("sheepshead-rules-scoring").with_lines(extras.into_iter().flatten()),
        usual("sheepshead-rules-moving"),
    ];
    let [_, picking, partner, _, _, moving] = [0, 1, 2, 3, 4, 5];
    for spare in [moving, picking, partner] {
        if Text::paragraphs(paragraphs.clone()).to_string().chars().count() > MOST_CHARS {
            paragraphs[spare] = Text::default();
        }
    }
    Text::paragraphs(paragraphs)
}

/// The cards that are worth points. Four of a rank that are worth the same are listed once.
fn points(rules: &Rules) -> Text {
    let worth = |card: Card| rules.points(card.into());
    let mut ranks: Vec<_> = DECK.by_rank().collect();
    ranks.reverse();
    let entries = ranks.into_iter().flat_map(|(rank, cards)| match cards.lowest().map(worth) {
        Some(each) if cards.iter().all(|card| worth(card) == each) => {
            vec![(rank.symbol().to_owned(), each)]
        }
        _ => cards.iter().map(|card| (card_words([card]).to_string(), worth(card))).collect(),
    });
    let counting = entries.filter(|(_, points)| *points > 0);
    Text::join(counting.map(|(name, points)| Text::plain(format!("{name} = {points}"))), ", ")
}
