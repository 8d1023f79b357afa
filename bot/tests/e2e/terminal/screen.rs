//! The full screen itself: keys, pages, sizes, colours, a shared keyboard, and ways to leave.

use vt100::Color;

use super::window::{CTRL_C, DOWN, END, ENTER, ESCAPE, RIGHT, UP, Window, is_asking};

/// It deals what it deals in the transcript of piped play.
const THREE: &str = "sheepshead --pause 0 --seats 3 --humans 3 --seed 7 --option hands=1";
const SHOW: &str = "► Show my cards ◄";

/// The first turn of a deal that is always the same, whatever the computers would do.
fn first_turn(environment: &[(&str, &str)]) -> Window {
    let mut window = Window::open_with(THREE, environment);
    for _ in ["the lobby", "the hand-over"] {
        window.wait("a choice", is_asking);
        window.press(ENTER);
    }
    window.wait_for("Q♦");
    window
}

#[test]
fn a_hint_marks_its_cards_and_puts_the_cursor_on_them() {
    let mut window = Window::at_table("--pause 0 --seed 7");
    loop {
        window.wait("a turn", is_asking);
        window.send("\t");
        let screen = window.wait_for("💡");
        let advice = screen.split_once('💡').unwrap().1.split_once(" – ").unwrap().0;
        let cards = advice.matches(['♣', '♦', '♥', '♠']).count();
        if cards > 0 {
            // One more is in the legend.
            assert_eq!(
                (screen.matches('▼').count(), screen.matches('╔').count()),
                (cards + 1, cards),
                "{screen}"
            );
            return;
        }
        assert!(screen.contains("► Skip ◄"), "{screen}");
        window.press(ENTER);
    }
}

#[test]
fn the_help_and_the_rules_scroll_with_whole_words_and_give_the_table_back() {
    let mut window = first_turn(&[]);
    let table = window.text();
    let help = window.press("?");
    assert!(
        help.contains("Tab gives a hint") && help.contains("↓ more") && !help.contains("↑ more"),
        "{help}"
    );
    assert!(window.press(DOWN).contains("↑ more"));
    assert!(!window.press(END).contains("↓ more"));
    assert!(window.press(UP).contains("↓ more"));

    window.enter("rules");
    let rules = window.wait_for("How to play Sheepshead");
    let piped = crate::process::complete(&["play", "sheepshead"], "rules").stdout.replace('`', "");
    let whole: Vec<_> = piped.split_whitespace().collect();
    let lines = rules.lines().filter_map(|line| line.trim().strip_prefix('│')?.strip_suffix('│'));
    let words: Vec<_> = lines.take(12).flat_map(str::split_whitespace).collect();
    assert!(words.len() > 50 && whole.windows(words.len()).any(|it| it == words), "{rules}");
    assert_eq!(window.press(ESCAPE), table);
}

#[test]
fn a_lesson_is_answered_by_key_or_by_typing_and_leaves_the_match_alone() {
    let mut window = Window::at_table("sheepshead --pause 0");
    let table = window.wait("a turn", is_asking);
    window.enter("tutorial");
    let first = window.wait_for("1 of");
    window.press(RIGHT);
    let second = window.press(ENTER);
    assert!(second != first && second.contains("Close"), "{second}");
    let label = second.split_once("► ").unwrap().1.split_once(" ◄").unwrap().0;
    assert!(window.enter(label).contains("Close"));
    assert_eq!(window.press(ESCAPE), table);
}

#[test]
fn the_table_follows_the_window_and_waits_while_that_is_too_small() {
    let mut window = first_turn(&[]);
    let usual = window.text();
    window.resize(130, 40);
    window.wait("the log", |screen| screen.contains("So far") && screen.contains("► Pick ◄"));
    window.resize(40, 12);
    let small = window.wait_for("too small");
    assert!(small.contains("60 columns") && !small.contains("Q♦"), "{small}");
    window.resize(60, 20);
    let least = window.wait("the table", |it| it.contains("► Pick ◄"));
    for words in ["Player 1", "Player 2", "Player 3", "Q♦", "10♣", "9♠", "Your turn"] {
        assert!(least.contains(words), "no {words}:\n{least}");
    }
    window.resize(80, 24);
    window.wait("the same table", |screen| screen == usual);
}

#[test]
fn the_fullest_tables_keep_every_seat_in_view_at_any_size() {
    for (flags, mark, seats) in [
        ("sheepshead --seats 8 --humans 8", "0 tricks", 8),
        ("bettler --humans 4", "9 cards", 4),
        ("karuta --humans 2 --option cards=25", " left", 2),
    ] {
        let mut window = Window::at_table(flags);
        for (columns, rows) in [(60, 20), (200, 20), (61, 70), (112, 25), (300, 90)] {
            window.resize(50, 8);
            window.wait_for("too small");
            window.resize(columns, rows);
            let screen = window.wait_for("? Help");
            assert_eq!(screen.matches(mark).count(), seats, "{screen}");
        }
    }
}

#[test]
fn cards_have_colours_of_their_own_unless_none_are_wanted() {
    let colours = |window: &Window, card| {
        let (column, row) = *window.find(card).last().unwrap();
        let cell = window.screen().cell(row, column).unwrap();
        (cell.fgcolor(), cell.bgcolor())
    };
    let inks = |window: &Window| {
        let mut inks = ["K♣", "A♠", "K♥", "Q♦"].map(|card| colours(window, card)).to_vec();
        assert!(inks.iter().all(|&(ink, paper)| ink != Color::Default && paper != Color::Default));
        inks.dedup();
        inks.len()
    };
    let mut window = first_turn(&[]);
    assert_eq!(inks(&window), 2);
    let plain = first_turn(&[("NO_COLOR", "1")]);
    let words = |window: &Window| window.text().replace(['│', ' '], "");
    assert_eq!(words(&plain), words(&window));
    let written = String::from_utf8_lossy(&plain.written);
    assert!(!written.contains("38;5;") && !written.contains("48;5;"));

    window.enter("settings four-colour=on");
    window.press(ESCAPE);
    assert_eq!(inks(&window), 4);
}

#[test]
fn at_a_shared_keyboard_a_hand_is_shown_only_while_its_owner_has_it() {
    let mut window = Window::at_table(THREE);
    let is_hidden = |screen: &str| !screen.contains(['♣', '♦', '♥', '♠']);
    for (owner, own, other) in [("Player 3", "Q♦", "Q♣"), ("Player 1", "Q♣", "Q♦")] {
        let waiting = window.wait(SHOW, |screen| {
            assert!(is_hidden(screen), "{screen}");
            screen.contains(SHOW)
        });
        assert!(waiting.contains(&format!("{owner} is next")), "{waiting}");
        // Whoever moved last types on.
        for line in ["hand", "hint", "pick", "@3 hand", "@1 qc"] {
            let answer = window.enter(line);
            assert!(is_hidden(&answer) && answer.contains(SHOW), "{line}:\n{answer}");
        }
        let hand = window.press(ENTER);
        assert!(hand.contains(own) && !hand.contains(other), "{hand}");
        let refused = window.enter(own);
        assert!(refused.contains(" !  "), "{refused}");
        window.enter("pass");
    }
    window.wait_for("Player 2 is next");
    window.enter("@2 leave");
    window.wait("a computer's move", |screen| !screen.contains("Player 2 is next"));
}

#[test]
fn a_second_enter_does_not_show_the_next_hand() {
    let mut window = Window::at_table("sheepshead --seats 3 --humans 3 --seed 7 --option hands=1");
    window.wait_for(SHOW);
    window.press(ENTER);
    window.press(RIGHT);
    window.send("\r\rx");
    let screen = window.wait_for("> x");
    assert!(screen.contains("Player 1 is next") && !screen.contains("Q♣"), "{screen}");
}

#[test]
fn a_clock_moves_for_whoever_does_not_take_the_keyboard() {
    let mut window = Window::at_table("--seats 3 --humans 3 --clock 1");
    assert!(window.wait_for(" plays ").contains("Show my cards"));
}

#[test]
fn it_speaks_german_where_the_environment_does() {
    let mut window = first_turn(&[("LC_ALL", "de_DE.UTF-8")]);
    let table = window.text();
    for words in ["Spieler 3", "0 Stiche", "Stand 0", "★ Trumpf", "? Hilfe", "Ctrl-C Ende"] {
        assert!(table.contains(words), "no {words}:\n{table}");
    }
    assert!(window.press("?").contains("Tasten"));
}

#[test]
fn pasted_text_enters_nothing_and_a_name_can_neither_steer_nor_shift_the_screen() {
    let mut window = first_turn(&[]);
    let frame = window.find("╮");
    window.send("\x1b[200~pass\rpass\r\x1b[201~");
    assert!(window.wait_for("> pass↵pass↵").contains("► Pick ◄"));
    window.press(ESCAPE);

    window.send("\x1b[200~name 花子\u{202e}\u{9b}2J\x07花子花子花子花子花子花子花子\x1b[201~\r");
    let renamed = window.wait("the name", |screen| screen.contains("► 花子"));
    assert!(renamed.contains('…') && renamed.contains("Q♦"), "{renamed}");
    assert_eq!(window.find("╮"), frame);
    assert!(!String::from_utf8_lossy(&window.written).contains(['\u{202e}', '\u{9b}', '\x07']));
}

#[test]
fn however_it_is_stopped_the_terminal_is_given_back_and_the_record_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    let ways = ["quit\r", CTRL_C, "\x04", "INT", "TERM", "HUP"];
    for way in ways {
        let mut window = Window::at_table(&format!("--record {}", path.display()));
        assert!(window.screen().alternate_screen());
        match way.starts_with(char::is_uppercase) {
            true => window.signal(way),
            false => window.send(way),
        }
        assert!(window.ended().starts_with("Saved in"), "{way:?}");
    }
    assert_eq!(super::records(&path).len(), ways.len());
}

#[test]
fn a_dumb_terminal_gets_lines_and_is_heard_while_computers_take_their_time() {
    let mut window = Window::open_with("--pause 10000 --seed 1", &[("TERM", "dumb")]);
    window.wait_for("sealed");
    window.send("hand\r");
    let hand = window.wait_for("Your cards");
    assert!(!hand.contains("You can type"), "it was their turn:\n{hand}");
    window.send("quit\r");
    window.ended();
    assert!(!window.written.contains(&0x1b));
}

#[test]
fn people_who_share_a_dumb_terminal_still_have_their_hands_hidden() {
    let mut window = Window::open_with("--pause 0 --seats 3 --humans 3", &[("TERM", "dumb")]);
    window.wait_for("► Start ◄");
    window.send("\r");
    let covered = window.wait_for("► Show my cards ◄");
    assert!(!covered.contains(['♣', '♦', '♥', '♠']), "{covered}");
}
