use bettler_render::Style;

use crate::scenes::{JOKERS, changed_area, deck, difference, greys, greys_in, holding, table};

/// The pixels of the hand, in the given columns.
fn hand_pixels(picture: &[u8], columns: std::ops::Range<usize>) -> Vec<u8> {
    picture.chunks(960).skip(712).flat_map(|row| &row[columns.clone()]).copied().collect()
}

#[test]
fn all_54_cards_differ_without_colour_even_when_covered_in_a_full_hand() {
    for (count, visible, large) in [(13, 76, false), (19, 60, false), (19, 60, true)] {
        let strip = |card| {
            let hand = [&[card], &deck()[..count - 1]].concat();
            let picture = greys_in(&holding(table(2), &hand), Style { large, ..Style::default() });
            (card, hand_pixels(&picture, 0..visible))
        };
        let strips: Vec<_> = deck().into_iter().chain(JOKERS).map(strip).collect();
        assert_eq!(strips.len(), 54);
        for (n, (card, strip)) in strips.iter().enumerate() {
            for (other, other_strip) in &strips[..n] {
                let least = if count == 13 { 150 } else { 100 };
                assert!(difference(strip, other_strip) > least, "{card} and {other} of {count}");
            }
        }
    }
}

#[test]
fn playable_cards_are_raised_and_unplayable_ones_lowered_and_dimmed() {
    let [playable, waiting, unplayable] = [Some(true), None, Some(false)].map(|playable| {
        let mut scene = holding(table(2), &deck()[..1]);
        scene.hand.as_mut().unwrap().cards[0].playable = playable;
        let column = hand_pixels(&greys(&scene), 440..441);
        (column.iter().position(|&grey| grey > 150).unwrap(), column.into_iter().max().unwrap())
    });
    assert!(playable.0 + 12 < waiting.0 && waiting.0 + 12 < unplayable.0);
    assert!(playable.1 > 245 && waiting.1 > 245 && (150..190).contains(&unplayable.1));
}

#[test]
fn a_mark_and_a_tick_show_on_any_card_of_a_full_hand() {
    for (count, least) in [(13, 1000), (15, 1000), (19, 700)] {
        let scene = holding(table(4), &deck()[..count]);
        let before = greys(&scene);
        for (n, chosen) in (0..count).flat_map(|n| [(n, false), (n, true)]) {
            let mut marked = scene.clone();
            let held = &mut marked.hand.as_mut().unwrap().cards[n];
            (held.marked, held.chosen) = (!chosen, chosen);
            assert!(difference(&before, &greys(&marked)) > least, "card {n} of {count}");
        }
    }
}

#[test]
fn a_hint_shows_without_colour_on_any_card_of_a_full_hand() {
    for (count, least) in [(13, 2000), (19, 1200)] {
        let scene = holding(table(4), &deck()[..count]);
        let before = greys(&scene);
        for n in 0..count {
            let mut hinted = scene.clone();
            hinted.hand.as_mut().unwrap().cards[n].hinted = true;
            let after = greys(&hinted);
            assert!(difference(&before, &after) > least, "card {n} of {count}");
            assert!(changed_area(&before, &after).size().0 <= 160, "card {n} of {count}");
        }
    }
}

#[test]
fn no_card_of_a_hand_touches_an_edge_of_the_picture() {
    for (count, playable) in
        [(1, None), (6, Some(false)), (13, Some(false)), (15, Some(true)), (19, None)]
    {
        let mut scene = holding(table(8), &deck()[..count]);
        scene.hand.as_mut().unwrap().cards.iter_mut().for_each(|held| held.playable = playable);
        let picture = greys(&scene);
        let rows: Vec<_> = picture.chunks(960).skip(712).collect();
        let sides = rows.iter().flat_map(|row| [row[0], row[959]]);
        assert!(sides.chain(rows[rows.len() - 1].iter().copied()).all(|grey| grey < 40));
    }
}
