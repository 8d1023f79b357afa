//! What President asks of the full screen: large hands, many seats, jokers and revolutions.

use super::window::{ENTER, RIGHT, Window, is_asking};

const SHOW: &str = "► Show my cards ◄";
const SUITS: [char; 4] = ['♣', '♦', '♥', '♠'];

/// People play every seat, so the seed decides all that happens.
fn first_turn(seats: usize, flags: &str) -> Window {
    let mut window = Window::at_table(&format!(
        "president --pause 0 --seats {seats} --humans {seats} --option jokers=on {flags}"
    ));
    take_keyboard(&mut window);
    window
}

fn take_keyboard(window: &mut Window) -> String {
    window.wait_for(SHOW);
    window.press(ENTER)
}

fn resized(window: &mut Window, columns: u16, rows: u16) -> String {
    window.resize(50, 8);
    window.wait_for("too small");
    window.resize(columns, rows);
    window.wait_for("? Help")
}

#[test]
fn eighteen_cards_and_a_joker_among_them_show_in_the_smallest_window() {
    let mut window = first_turn(3, "--seed 1");
    let usual = resized(&mut window, 80, 24);
    let hand = "3♣ 3♦ 3♠ 4♣ 4♦ 4♠ 5♠ 6♣ 6♥ 7♥ 8♦ 10♣ 10♠ J♣ A♥ A♠ 2♣ ★★";
    // The status line, further down, names the 3♣ too.
    let status = window.find("Your lead, since")[0].1;
    let in_hand = |card| window.find(card).into_iter().rfind(|&(_, row)| row < status).unwrap().0;
    let columns = Vec::from_iter(hand.split(' ').map(in_hand));
    assert!(columns.is_sorted(), "{usual}");

    // Each rank now stands over its suit.
    let least = resized(&mut window, 60, 20);
    for card in hand.split(' ') {
        let (rank, suit) = card.split_at(card.floor_char_boundary(card.len() - 1));
        let suits = window.find(suit);
        let is_over_it = |&(column, row): &(u16, u16)| suits.contains(&(column, row + 1));
        assert!(window.find(rank).iter().any(is_over_it), "no {card}:\n{least}");
    }
}

#[test]
fn a_joker_is_played_with_the_arrow_keys_and_with_a_click() {
    let mut window = first_turn(3, "--seed 1");
    while !window.text().contains("► Joker ◄") {
        window.press(RIGHT);
    }
    window.press(ENTER);
    window.wait_for("plays Joker");

    let mut window = first_turn(3, "--seed 1");
    window.click(*window.find("★★").last().unwrap());
    window.wait_for("plays Joker");
}

#[test]
fn a_revolution_at_eight_seats_is_named_and_its_four_cards_show_at_any_size() {
    let mut window = first_turn(8, "--seed 2842 --option revolution=on");
    assert!(!window.text().contains("↑↓"));
    window.enter("8 8 8 8");
    take_keyboard(&mut window);
    for (columns, rows) in [(80, 24), (60, 20), (112, 25), (132, 38)] {
        let screen = resized(&mut window, columns, rows);
        assert!(screen.lines().next().unwrap().contains("↑↓ Revolution"), "{screen}");
        assert!(screen.contains("8♣♦♥♠✓"), "{screen}");
        assert!((1..=8).all(|seat| screen.contains(&format!("Player {seat}"))), "{screen}");
        assert_eq!(screen.matches('┏').count(), 4, "{screen}");
    }
}

#[test]
fn two_cards_are_given_with_the_arrow_keys() {
    let mut window = first_turn(4, "--seed 1 --option rounds=2");
    while !window.wait("a choice", is_asking).contains("Choose 2") {
        window.press(ENTER);
    }
    let mut given = Vec::new();
    for then in ["Choose 1", "► Give "] {
        window.press(RIGHT);
        let (column, row) = window.find("╔")[0];
        let corner = window.screen().contents_between(row + 1, column + 1, row + 1, column + 4);
        given.push(corner.trim().to_owned());
        window.press(ENTER);
        window.wait_for(then);
    }
    assert!(given.iter().all(|card| card.ends_with(SUITS)), "{given:?}");
    window.wait_for(&format!("► Give {} ◄", given.join(" ")));
    window.press(ENTER);
    window.wait_for(SHOW);
}
