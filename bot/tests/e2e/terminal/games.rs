//! Each game from its lobby to its result, on the full screen.

use super::records;
use super::window::{CTRL_C, ENTER, PAGE_UP, RIGHT, Window, is_asking};
use crate::process::complete;

const REMATCH: &str = "► Rematch ◄";
const CONTINUE: &str = "► Continue ◄";

/// Has `make_move` play every turn, and returns the verdicts that had to be dismissed.
fn play_out(window: &mut Window, mut make_move: impl FnMut(&mut Window, &str)) -> Vec<String> {
    let mut verdicts = Vec::new();
    loop {
        let screen = window.wait("a turn", is_asking);
        if screen.contains(REMATCH) {
            return verdicts;
        } else if screen.contains(CONTINUE) {
            window.press(ENTER);
            verdicts.push(screen);
        } else {
            make_move(window, &screen);
        }
    }
}

/// Takes the second move where a row of buttons has several, and else the first.
fn by_arrows(window: &mut Window, screen: &str) {
    let next = screen.split_once("◄ [ ").map(|(_, next)| next);
    if screen.contains("Choose 1 to")
        || next.is_some_and(|next| {
            !["Hint", "More", "Skip", "Pass", "Change"].iter().any(|it| next.starts_with(it))
        })
    {
        window.press(RIGHT);
    }
    window.press(ENTER);
    // While cards are picked out, another seat's move may be the first change on the screen.
    if let Some(step) = ["Choose 1 to", "Choose 2 to"].iter().find(|step| screen.contains(**step)) {
        window.wait("the next step", |screen| !screen.contains(step));
    }
}

/// Types what the hint says.
fn by_typing(window: &mut Window, _: &str) {
    window.send("\t");
    let screen = window.wait_for("💡");
    let (advice, _) = screen.split_once('💡').unwrap().1.split_once(" – ").unwrap();
    let after = window.enter(advice.trim());
    assert!(!after.contains(" !  "), "{advice} was refused:\n{after}");
}

#[test]
fn bettler_and_its_rematch_are_played_with_the_arrow_keys_and_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    let flags =
        format!("--pause 0 --seed 7 --seats 3 --option rounds=2 --record {}", path.display());
    let mut window = Window::at_table(&flags);
    let verdicts = play_out(&mut window, by_arrows);
    assert_eq!(verdicts.len(), 2, "{verdicts:#?}");
    for (round, verdict) in (1..).zip(&verdicts) {
        assert!(
            verdict.contains(&format!("Round {round} of 2")) && verdict.contains("President"),
            "{verdict}"
        );
    }
    let result = window.text();
    let headline =
        result.lines().find(|line| line.contains(" win")).unwrap().trim_matches([' ', '│']);

    window.press(ENTER);
    let again = window.wait("a turn", is_asking);
    assert!(again.contains("Round 1 of 2") && !again.contains(CONTINUE), "{again}");
    window.send(CTRL_C);
    let left = window.ended();
    assert!(left.contains(headline) && left.contains("Saved in"), "no {headline:?}:\n{left}");

    assert_eq!(records(&path).len(), 2);
    let replayed = complete(&["replay", path.to_str().unwrap()], "").stdout;
    assert_eq!(replayed.matches("The record stops before the match does").count(), 1, "{replayed}");
}

#[test]
fn sheepshead_is_played_with_the_arrow_keys_and_its_verdict_can_be_read_again() {
    // With three seats and no passing, the player is likely to bury.
    let mut window = Window::at_table("sheepshead --pause 0 --seats 3 --option hands=1");
    let verdicts = play_out(&mut window, by_arrows);
    assert!(verdicts.len() == 1 && verdicts[0].contains("Blind"), "{verdicts:#?}");
    let log = window.press(PAGE_UP);
    assert!(log.contains("Blind") && log.contains("Final result"), "{log}");
}

#[test]
fn bettler_and_sheepshead_are_played_by_typing_what_the_hint_says() {
    for flags in ["bettler --option rounds=1", "sheepshead --option hands=1"] {
        let mut window = Window::at_table(&format!("{flags} --pause 0 --level easy"));
        assert_eq!(play_out(&mut window, by_typing).len(), 1);
        window.send("quit\r");
        assert!(window.ended().contains("Final result"));
    }
}

#[test]
fn president_with_its_house_rules_is_played_by_arrows_at_eight_seats_and_by_typing_at_three() {
    let flags = "president --pause 0 --level easy --option rounds=2 --option jokers=on \
                 --option revolution=on --option equal=skips";
    let mut window = Window::at_table(&format!("{flags} --seats 8"));
    let verdicts = play_out(&mut window, by_arrows);
    assert_eq!(verdicts.len(), 2, "{verdicts:#?}");
    for (role, count) in [("Vice-President", 1), ("Citizen", 4), ("Vice-Beggar", 1)] {
        assert_eq!(verdicts[0].matches(role).count(), count, "{}", verdicts[0]);
    }
    let mut window = Window::at_table(&format!("{flags} --seats 3"));
    assert_eq!(play_out(&mut window, by_typing).len(), 2);
}

#[test]
fn two_cards_are_buried_by_clicks_and_one_that_cannot_be_played_is_explained() {
    let mut window =
        Window::at_table("sheepshead --pause 0 --seats 3 --humans 3 --seed 7 --option hands=1");
    window.wait_for("► Show my cards ◄");
    window.press(ENTER);
    window.click(window.find("Pick")[0]);
    window.wait_for("Choose 2 to bury");
    for (card, then) in [("10♣", "Choose 1 to bury"), ("K♣", "► Bury 10♣ K♣ ◄")] {
        window.click(*window.find(card).last().unwrap());
        window.wait_for(then);
    }
    window.press(ENTER);
    window.wait_for("Your lead");
    window.click(*window.find("K♥").last().unwrap());
    window.wait_for("► Show my cards ◄");
    window.press(ENTER);
    window.click(*window.find("A♣").last().unwrap());
    let refused = window.wait_for(" !  ");
    assert!(refused.contains("must follow"), "{refused}");
}

#[test]
fn one_start_begins_the_rematch_for_the_whole_keyboard() {
    let mut window = Window::at_table("karuta --humans 2");
    window.enter("resign");
    for next in [REMATCH, "► Start ◄"] {
        window.wait_for(next);
        window.press(ENTER);
    }
    window.send("x");
    let field = window.wait_for("> x");
    assert!(field.contains("15 left") && !field.contains(" !  "), "{field}");
}

/// Plays until the result, with `claim` for each card that is read and lies on the field.
fn race(window: &mut Window, mut claim: impl FnMut(&mut Window, (u16, u16)) -> bool) -> String {
    const READ: &str = "► Read it now ◄";
    loop {
        let screen = window.wait("a frame", |it| it.contains(['👉', '┏', '◄']));
        if screen.contains(REMATCH) {
            return screen;
        } else if screen.contains(READ) {
            window.send(ENTER);
            window.wait("a reading", |it| !it.contains(READ));
        } else if let Some((_, reading)) = screen.split_once('👉') {
            let card = reading.split_whitespace().next().unwrap();
            let status = window.find("👉")[0].1;
            let on_field =
                |&(column, row): &(u16, u16)| row < status - 1 && column.abs_diff(39) > 4;
            if window.find(card).into_iter().find(on_field).is_some_and(|at| !claim(window, at)) {
                return window.wait("a verdict", |it| !it.contains('👉'));
            }
            window.wait("a verdict", |it| !it.contains('👉'));
        } else {
            window.click(window.find("┏")[0]);
            window.wait("a card to be sent", |it| it != screen);
        }
    }
}

#[test]
fn karuta_is_won_with_the_mouse() {
    let mut window = Window::at_table("karuta --level easy --option cards=10 --option quick=on");
    let result = race(&mut window, |window, card| {
        window.click(card);
        true
    });
    assert!(result.contains("Player wins"), "{result}");
}

#[test]
fn in_a_race_of_two_the_first_types_and_the_second_has_the_mouse() {
    let mut window = Window::at_table("karuta --humans 2 --option cards=10 --option quick=on");
    let (mut clicks, mut types) = (true, true);
    while clicks || types {
        let after = race(&mut window, |window, (column, row)| {
            if std::mem::take(&mut clicks) {
                window.click((column, row));
            } else {
                window.enter(&position(window, column, row));
                types = false;
            }
            false
        });
        let who = if types { 2 } else { 1 };
        let took =
            ["takes", "steals"].iter().any(|it| after.contains(&format!("Player {who} {it}")));
        assert!(took, "{after}");
    }
}

/// The name of a card's place, read off the letters above it and the numbers beside it.
fn position(window: &Window, column: u16, row: u16) -> String {
    let at = |column, row| window.screen().cell(row, column).unwrap().contents().to_owned();
    let above =
        (0..row).rev().flat_map(|row| (column..column + 2).map(move |column| (column, row)));
    let mut above = above.map(|(column, row)| at(column, row));
    let letter = above.find(|it| it.chars().any(|letter| letter.is_ascii_lowercase())).unwrap();
    format!("{letter}{}", at(if column < 40 { 3 } else { 77 }, row))
}
