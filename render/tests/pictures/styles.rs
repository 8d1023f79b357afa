use std::collections::HashSet;

use bettler_engine::{Card, Rank, Suit};
use bettler_render::{Back, Painter, Scene, Style, Tricks};

use crate::files::with_other_kinds;
use crate::scenes::{PAINTER, changed_area, deck, difference, greys_in, holding, table};
use crate::{field, records, tricks};

const LARGE: Style = Style { back: Back::Classic, four_colour: false, large: true };
const FOUR_COLOUR: Style = Style { back: Back::Classic, four_colour: true, large: false };

fn some_tricks() -> Tricks {
    tricks::every_layout().next().unwrap()
}

#[test]
fn each_choice_changes_every_kind_of_picture_with_cards_and_no_later_picture() {
    let mut open = records::open(3, 10, 1);
    open.seats[0].played = vec![None];
    let mut field = field::field([15, 15]);
    field.narrator = bettler_render::Narrator::FaceDown;
    let tricks = Tricks { blind: 2, ..some_tricks() };
    let scenes: [Scene; 4] = [table(4).into(), tricks.into(), field.into(), open.into()];
    let backs = Back::ALL.map(|back| Style { back, ..Style::default() });
    let styles = [&[LARGE, FOUR_COLOUR], &backs[..]].concat();
    let (styled, plain) = (Painter::without_system_fonts(), Painter::without_system_fonts());
    for scene in &scenes {
        let files: HashSet<_> =
            styles.iter().map(|&style| styled.paint_in(scene, style).unwrap()).collect();
        assert_eq!(files.len(), styles.len(), "{scene:?}");
        assert!(styled.paint(scene).unwrap() == plain.paint(scene).unwrap(), "{scene:?}");
    }
}

#[test]
fn a_crowded_picture_is_at_most_100_kb_in_other_styles() {
    let styles = [
        Style { back: Back::Ocean, ..FOUR_COLOUR },
        Style { back: Back::Night, four_colour: true, ..LARGE },
    ];
    for scene in with_other_kinds([table(4), table(8), holding(table(4), &deck()[40..45])]) {
        for style in styles {
            let bytes = PAINTER.paint_in(&scene, style).unwrap().len();
            assert!(bytes <= 100_000, "{bytes} bytes for {scene:?} in {style:?}");
        }
    }
}

#[test]
fn four_colours_change_only_clubs_and_diamonds_on_cards_and_in_facts() {
    for (suit, sign, changes) in [
        (Suit::Clubs, "♣", true),
        (Suit::Diamonds, "♦", true),
        (Suit::Hearts, "♥", false),
        (Suit::Spades, "♠", false),
    ] {
        let mut cards = holding(table(2), &Rank::ALL.map(|rank| Card::new(rank, suit)));
        cards.trick.clear();
        let fact = Tricks {
            seats: some_tricks().seats,
            facts: vec![format!("Called A{sign}")],
            ..Tricks::default()
        };
        for scene in [Scene::from(cards), fact.into()] {
            let four = PAINTER.paint_in(&scene, FOUR_COLOUR).unwrap();
            assert_eq!(four != PAINTER.paint(&scene).unwrap(), changes, "{scene:?}");
        }
    }
}

#[test]
fn a_large_rank_is_half_as_tall_again_even_when_covered_in_a_full_hand() {
    let height = |style| {
        let [king, ace] = [Rank::King, Rank::Ace].map(|rank| {
            let hand = [&[Card::new(rank, Suit::Spades)], &deck()[..12]].concat();
            let picture = greys_in(&holding(table(2), &hand), style);
            // The visible part of the card, left of where the classic style has its framed picture.
            let shown = |(n, grey): (usize, u8)| if n % 960 < 72 { grey } else { 0 };
            picture.into_iter().enumerate().map(shown).collect::<Vec<_>>()
        });
        assert!(difference(&king, &ace) > 150);
        changed_area(&king, &ace).size().1
    };
    assert!(2 * height(LARGE) >= 3 * height(Style::default()));
}
