//! Tables of many seats and large sets, full hands, jokers and reversed ranks.

use bettler_engine::{Card, Rank, Seat, Suit};
use bettler_render::{Emblem, Role, Style, Table};

use crate::scenes::{
    JOKERS, PAINTER, changed_area, deck, difference, greys, greys_in, holding, sets, table,
};

const REVOLUTION: &str = "Revolution: 3 is high";

fn large() -> Style {
    Style { large: true, ..Style::default() }
}

/// Every seat has a long role, a note and a play, and the ranks are reversed.
pub(crate) fn fullest(seats: usize, size: usize, best: usize) -> Table {
    let mut scene = sets(seats, size);
    for seat in &mut scene.seats {
        seat.role = Some(Role { emblem: Emblem::Medal, label: "Vice-President".to_owned() });
        (seat.cards, seat.note) = (14, Some("Als 7. fertig".to_owned()));
    }
    scene.trick[best].best = true;
    Table { reversed: Some(REVOLUTION.to_owned()), ..scene }
}

#[test]
fn every_card_of_every_set_shows_its_suit_whichever_seat_is_best() {
    for (seats, size) in [(3, 4), (4, 4), (5, 3), (6, 4), (7, 2), (8, 4)] {
        for best in 0..seats {
            let scene = fullest(seats, size, best);
            let before = greys(&scene);
            for (seat, n) in (0..seats).flat_map(|seat| (0..size).map(move |n| (seat, n))) {
                let mut changed = scene.clone();
                let card = &mut changed.trick[seat].cards[n];
                *card = Card::new(card.rank(), Suit::ALL[(card.suit() as usize + 1) % 4]);
                let pixels = difference(&before, &greys(&changed));
                assert!(pixels > 80, "card {n} at seat {seat} of {seats}, with {best} best");
            }
        }
    }
}

#[test]
fn the_set_to_beat_is_drawn_larger_than_those_it_has_beaten() {
    for seat in 0..8 {
        let [best, beaten] = [seat, (seat + 1) % 8].map(|best| {
            let scene = fullest(8, 4, best);
            let mut changed = scene.clone();
            changed.trick[seat].cards[3] = deck()[0];
            changed_area(&greys(&scene), &greys(&changed)).size().1
        });
        assert!(2 * best > 3 * beaten && beaten > 50, "{best} and {beaten} at seat {seat}");
    }
}

#[test]
fn a_long_role_and_a_long_note_show_to_their_last_letter_at_every_seat() {
    for seats in 3..=8 {
        let scene = fullest(seats, 4, 0);
        let before = greys(&scene);
        for seat in 0..seats {
            let (mut role, mut note) = (scene.clone(), scene.clone());
            role.seats[seat].role.as_mut().unwrap().label = "Vice-Presidenl".to_owned();
            note.seats[seat].note = Some("Als 7. fertiq".to_owned());
            for changed in [role, note] {
                assert!(difference(&before, &greys(&changed)) > 20, "{:?}", changed.seats[seat]);
            }
        }
    }
}

#[test]
fn a_revolution_shows_without_colour_and_its_words_lie_clear_of_the_seats() {
    for seats in 3..=8 {
        let reversed = fullest(seats, 4, 0);
        let usual = Table { reversed: None, ..reversed.clone() };
        let (with, without) = (greys(&reversed), greys(&usual));
        assert!(difference(&with, &without) > 10_000, "{seats} seats");

        let other = Table { reversed: Some("Umsturz: 3 is higk".to_owned()), ..reversed };
        let words = changed_area(&with, &greys(&other));
        assert!(words.size().0 > 200 && words.size().1 > 50, "{seats} seats");
        // Paper and lettering are brighter than any part of the bare table.
        let rows = without.chunks(960).skip(words.rows.start).take(words.rows.len());
        assert!(rows.flat_map(|row| &row[words.columns.clone()]).all(|&grey| grey < 180));
    }
}

#[test]
fn a_joker_keeps_its_colour_in_four_colours_and_differs_from_all_cards_when_small() {
    let four_colour = Style { four_colour: true, ..Style::default() };
    let mut hand = holding(table(2), &JOKERS);
    hand.trick.clear();
    assert!(greys(&hand) == greys_in(&hand, four_colour));

    for style in [Style::default(), large()] {
        let small = |card| {
            let mut scene = sets(8, 2);
            scene.trick[1].cards[0] = card;
            greys_in(&scene, style)
        };
        let jokers = JOKERS.map(small);
        assert!(difference(&jokers[0], &jokers[1]) > 300);
        for card in deck() {
            let other = small(card);
            assert!(jokers.iter().all(|joker| difference(joker, &other) > 300), "{card}");
        }
    }
}

#[test]
fn a_rank_in_the_largest_hand_can_be_read_on_a_phone() {
    let [king, ace] = [Rank::King, Rank::Ace].map(|rank| {
        let hand = [&[Card::new(rank, Suit::Spades)], &deck()[..18]].concat();
        greys(&holding(table(3), &hand))
    });
    // At 360 pixels across, that is 13 of them.
    assert!(changed_area(&king, &ace).size().1 >= 35);
}

#[test]
fn two_seats_can_be_on_turn_at_once() {
    let idle = Table { trick: Vec::new(), ..table(6) };
    let on_turn = |seats: &[Seat]| {
        let mut scene = idle.clone();
        seats.iter().for_each(|seat| scene.seats[seat.index()].on_turn = true);
        difference(&greys(&idle), &greys(&scene))
    };
    assert_eq!(on_turn(&[Seat(1), Seat(3)]), on_turn(&[Seat(1)]) + on_turn(&[Seat(3)]));
}

#[test]
fn the_fullest_tables_and_hands_are_at_most_100_kb_in_every_style() {
    let hand = [&deck()[35..], &JOKERS].concat();
    for (seats, size) in (3..=8).flat_map(|seats| [(seats, 1), (seats, 4)]) {
        let held = (54_usize.div_ceil(seats) + 2).min(19);
        let scene = holding(fullest(seats, size, 1), &hand[19 - held..]).into();
        for style in [Style::default(), large(), Style { four_colour: true, ..Style::default() }] {
            let bytes = PAINTER.paint_with(&scene, style, &crate::frames::avatar).unwrap().len();
            assert!(bytes <= 100_000, "{bytes} bytes for {seats} seats by {size} in {style:?}");
        }
    }
}
