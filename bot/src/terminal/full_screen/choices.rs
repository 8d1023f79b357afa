//! What can be chosen on the screen, where it was drawn, and which of it the cursor is on.

use bettler_engine::{Card, CardSet, Suit, Typed};
use bettler_host::{Action, Emphasis, Text};
use bettler_render::{Hand, HandCard};
use ratatui::layout::{Position, Rect};

#[derive(Clone, PartialEq)]
pub(super) enum Act {
    /// One of the host's buttons, by its id.
    Press(String),
    /// As if this were typed.
    Type(&'static str),
    /// Leaves a page, a verdict, a hand-over or a countdown behind.
    Continue,
}

#[derive(Clone, PartialEq)]
pub(super) struct Choice {
    pub(super) act: Act,
    pub(super) label: String,
    pub(super) emphasis: Emphasis,
    pub(super) enabled: bool,
    pub(super) cards: CardSet,
}

impl Choice {
    pub(super) fn own(act: Act, label: &Text, emphasis: Emphasis) -> Choice {
        Choice { act, label: label.to_string(), emphasis, enabled: true, cards: CardSet::EMPTY }
    }

    /// Whether its label says nothing that its one card does not.
    fn is_bare_card(&self) -> bool {
        let letters = self.label.trim_matches(|it: char| !it.is_alphanumeric());
        self.cards.len() == 1 && self.cards.rank().is_some_and(|rank| rank.symbol() == letters)
    }
}

impl From<&Action> for Choice {
    fn from(action: &Action) -> Choice {
        let &Action { emphasis, enabled, cards, .. } = action;
        let (act, label) = (Act::Press(action.id.clone()), action.label.clone());
        Choice { act, label, emphasis, enabled, cards }
    }
}

/// What lies under a part of the screen.
#[derive(Clone)]
pub(super) enum Hit {
    /// An index into [`Choices::list`]. The arrow keys stop here.
    Choice(usize),
    /// A card of the hand that is no choice by itself.
    Card(HandCard),
    /// The name of a key.
    Key(Act),
}

#[derive(Default)]
pub(super) struct Choices {
    pub(super) list: Vec<Choice>,
    pub(super) cursor: Option<usize>,
    /// From the last frame.
    pub(super) targets: Vec<(Rect, Hit)>,
}

impl Choices {
    pub(super) fn selected(&self) -> Option<&Choice> {
        self.list.get(self.cursor?)
    }

    pub(super) fn first(&self, fits: impl Fn(&Choice) -> bool) -> Option<usize> {
        self.list.iter().position(|choice| choice.enabled && fits(choice))
    }

    /// Whether the cards themselves are the choices, and so need no buttons.
    pub(super) fn are_cards(&self) -> bool {
        self.list.iter().all(|choice| choice.cards.is_empty() || choice.is_bare_card())
    }

    /// The smallest move with `card`, and whether there is no other. Moves that differ only in
    /// their suits are offered once, so a playable card may be in none.
    pub(super) fn with_card(&self, card: Card) -> Option<(usize, bool)> {
        let smallest = |fits: &dyn Fn(CardSet) -> bool| {
            let found = self.list.iter().enumerate().filter(|(_, it)| it.enabled && fits(it.cards));
            let alone = found.clone().count() == 1;
            found.min_by_key(|(_, it)| it.cards.len()).map(|(index, _)| (index, alone))
        };
        smallest(&|cards| cards.contains(card))
            .or_else(|| smallest(&|cards| cards.rank() == Some(card.rank())))
    }

    /// The move that a hint has marked, or the next step of it.
    pub(super) fn hinted(&self, hand: &Hand) -> Option<usize> {
        let open = hand.cards.iter().filter(|it| it.hinted && !it.chosen);
        let cards: CardSet = open.map(|it| it.card).collect();
        let first = cards.lowest()?;
        let is_alike =
            |it: &Choice| it.cards.len() == cards.len() && it.cards.rank() == cards.rank();
        self.first(|it| it.cards == cards)
            .or_else(|| self.first(|it| cards.rank().is_some() && is_alike(it)))
            .or_else(|| self.first(|it| it.cards == first.into()))
    }

    /// Where the cursor starts on a turn. `before` are the cards that it was on.
    pub(super) fn for_turn(&self, hand: Option<&Hand>, before: CardSet) -> Option<usize> {
        let held = hand.iter().flat_map(|hand| &hand.cards);
        let chosen: CardSet = held.filter(|it| it.chosen).map(|it| it.card).collect();
        let is_complete =
            !chosen.is_empty() && self.first(|it| !(it.cards - chosen).is_empty()).is_none();
        self.first(|it| it.emphasis == Emphasis::Go)
            .or_else(|| self.first(|it| is_complete && it.cards.is_empty()))
            .or_else(|| self.hinted(hand?))
            .or_else(|| self.first(|it| !before.is_empty() && it.cards == before))
            .or_else(|| {
                let mut held = hand?.cards.iter().filter(|_| self.are_cards());
                held.find_map(|held| self.first(|it| it.cards == held.card.into()))
            })
            .or_else(|| self.first(|_| true))
    }

    /// The choice whose label was typed, such as `qs` for `Q♠`.
    pub(super) fn named(&self, typed: &str) -> Option<&Choice> {
        let spelled = |text: &str| {
            let letter = |it| {
                Suit::ALL.into_iter().find(|suit| suit.symbol() == it).map_or(it, Suit::letter)
            };
            let text: String = text.chars().map(letter).collect();
            Typed::fold(&text).replace(|it: char| !it.is_alphanumeric(), "")
        };
        let typed = spelled(typed);
        self.list.get(self.first(|it| !typed.is_empty() && spelled(&it.label) == typed)?)
    }

    pub(super) fn at(&self, position: Position) -> Option<Hit> {
        self.targets.iter().rfind(|(area, _)| area.contains(position)).map(|(_, hit)| hit.clone())
    }

    /// Where the enabled choices are, in reading order.
    fn stops(&self) -> Vec<(Rect, usize)> {
        let stop = |(area, hit): &(Rect, Hit)| match *hit {
            Hit::Choice(index) if self.list.get(index)?.enabled => Some((*area, index)),
            _ => None,
        };
        let mut stops: Vec<_> = self.targets.iter().filter_map(stop).collect();
        stops.sort_by_key(|(area, _)| (area.y, area.x));
        stops
    }

    /// Moves the cursor right or left, and round at the end.
    pub(super) fn step(&mut self, forwards: bool) {
        let mut stops = self.stops();
        if !forwards {
            stops.reverse();
        }
        let here = stops.iter().position(|(_, index)| Some(*index) == self.cursor);
        let next = here.and_then(|here| stops.get(here + 1)).or(stops.first());
        self.cursor = next.map(|(_, index)| *index);
    }

    /// Moves the cursor to the nearest choice below or above.
    pub(super) fn climb(&mut self, down: bool) {
        let stops = self.stops();
        let Some(&(here, _)) = stops.iter().find(|(_, index)| Some(*index) == self.cursor) else {
            return self.step(true);
        };
        let middle = |area: Rect| area.x + area.width / 2;
        let beyond = stops.iter().filter(|(area, _)| area.y != here.y && (area.y > here.y) == down);
        let nearest = beyond.min_by_key(|(area, _)| {
            (area.y.abs_diff(here.y), middle(*area).abs_diff(middle(here)))
        });
        self.cursor = nearest.map(|(_, index)| *index).or(self.cursor);
    }
}
