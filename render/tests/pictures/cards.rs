use crate::scenes::{changed_area, deck, difference, greys, holding, table};

/// The pixels of the hand, in the given columns.
fn hand_pixels(picture: &[u8], columns: std::ops::Range<usize>) -> Vec<u8> {
    picture.chunks(960).skip(712).flat_map(|row| &row[columns.clone()]).copied().collect()
}

#[test]
fn all_52_cards_differ_without_colour_even_when_covered_in_a_full_hand() {
    let strips: Vec<_> = deck()
        .into_iter()
        .map(|card| {
            let hand = [&[card], &deck()[..12]].concat();
            (card, hand_pixels(&greys(&holding(table(2), &hand)), 0..76))
        })
        .collect();
    assert_eq!(strips.len(), 52);
    for (n, (card, strip)) in strips.iter().enumerate() {
        for (other, other_strip) in &strips[..n] {
            assert!(difference(strip, other_strip) > 150, "{card:?} and {other:?}");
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
fn a_mark_shows_on_any_card_of_a_full_hand() {
    let scene = holding(table(4), &deck()[..13]);
    let before = greys(&scene);
    for n in 0..13 {
        let mut marked = scene.clone();
        marked.hand.as_mut().unwrap().cards[n].marked = true;
        assert!(difference(&before, &greys(&marked)) > 1000, "card {n}");
    }
}

#[test]
fn a_hint_shows_without_colour_on_any_card_of_a_full_hand() {
    let scene = holding(table(4), &deck()[..13]);
    let before = greys(&scene);
    for n in 0..13 {
        let mut hinted = scene.clone();
        hinted.hand.as_mut().unwrap().cards[n].hinted = true;
        let after = greys(&hinted);
        assert!(difference(&before, &after) > 2000, "card {n}");
        assert!(changed_area(&before, &after).size().0 <= 160, "card {n}");
    }
}

#[test]
fn no_card_of_a_hand_touches_an_edge_of_the_picture() {
    for (count, playable) in [(1, None), (6, Some(false)), (13, Some(false)), (13, Some(true))] {
        let mut scene = holding(table(8), &deck()[..count]);
        scene.hand.as_mut().unwrap().cards.iter_mut().for_each(|held| held.playable = playable);
        let picture = greys(&scene);
        let rows: Vec<_> = picture.chunks(960).skip(712).collect();
        let sides = rows.iter().flat_map(|row| [row[0], row[959]]);
        assert!(sides.chain(rows[rows.len() - 1].iter().copied()).all(|grey| grey < 40));
    }
}
