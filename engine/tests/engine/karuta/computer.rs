//! The computer players' speed, memory and errors.

use std::time::Duration;

use bettler_engine::karuta::{Karuta, Move};
use bettler_engine::{Advice, Game, Level, Seat, Viewer};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::games::{Player, measure};
use super::table::{Table, at};

/// What seat 0 does when asked 1,000 times over, leaving out the times that it does nothing.
fn advice(table: &Table, level: Level) -> Vec<Advice<Karuta>> {
    let view = table.game.view(Viewer::Seat(Seat(0)));
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..1000).filter_map(|_| Karuta::advise(&view, level, &mut rng)).collect()
}

fn wins(one: Player, level: Level) -> f64 {
    measure(one, Player::Computer(level), 15, 60).wins
}

#[test]
fn each_level_beats_the_one_below() {
    for pair in Karuta::LEVELS.windows(2) {
        assert!(wins(Player::Computer(pair[1]), pair[0]) > 0.8, "{pair:?}");
    }
}

#[test]
fn a_newcomer_beats_easy_and_a_practised_player_seldom_beats_expert() {
    assert!(wins(Player::Newcomer, Level::Easy) > 0.85);
    assert!(wins(Player::Practised, Level::Expert) < 0.15);
}

#[test]
fn pressing_blindly_loses_even_to_easy() {
    assert_eq!(wins(Player::Blind, Level::Easy), 0.);
}

#[test]
fn a_fuller_field_is_slower_and_every_level_faults() {
    for &level in Karuta::LEVELS {
        let player = Player::Computer(level);
        let [few, many] = [10, 25].map(|cards| measure(player, player, cards, 20));
        assert!(few.median_seconds * 1.1 < many.median_seconds, "{level}");
        assert!(many.faults > 0., "{level}");
    }
}

#[test]
fn a_computer_does_nothing_until_it_is_shown_the_reveal() {
    let mut table = Table::dealt("3C");
    table.show_both();
    table.wake();
    assert_eq!(advice(&table, Level::Expert), []);
    table.reveal();
    table.show(1);
    assert_eq!(advice(&table, Level::Expert), []);
    table.show(0);
    assert_eq!(advice(&table, Level::Expert).len(), 1000);
}

#[test]
fn a_freshly_moved_card_is_remembered_worse() {
    let time = |next: &str| {
        let mut table = Table::reading(&format!("2C {next}"));
        table.take(1);
        table.open_sending();
        table.act(1, "send v1");
        table.read_on();
        advice(&table, Level::Expert).iter().map(|advice| advice.reaction).sum::<Duration>()
    };
    assert!(time("2H") > time("3C").mul_f64(1.15));
}

#[test]
fn a_dead_card_sometimes_draws_a_fault_on_a_card_of_its_rank() {
    let mut table = Table::reading("2S");
    let faults = advice(&table, Level::Easy);
    assert!((80..160).contains(&faults.len()), "{}", faults.len());
    let twos = [at("a1"), at("v1")].map(Move::Claim);
    assert!(faults.iter().all(|fault| twos.contains(&fault.chosen)));
    table.act(0, "claim a1");
    assert_eq!(advice(&table, Level::Easy), []);
}

#[test]
fn after_a_fault_it_looks_on_and_after_a_find_it_stops() {
    let mut table = Table::reading("3C");
    table.wait(9000).act(0, "claim w1");
    let next = advice(&table, Level::Normal);
    assert_eq!(next.len(), 1000);
    assert!(next.iter().all(|advice| advice.chosen == Move::Claim(at("b1"))));
    assert!(next.iter().all(|advice| advice.reaction > Duration::from_secs(10)));
    table.act(0, "claim b1");
    assert_eq!(advice(&table, Level::Normal), []);
}

#[test]
fn stronger_levels_send_a_card_they_barely_know_or_else_a_lookalike() {
    let mut table = Table::reading("2H 2C 4H");
    table.take(0);
    table.open_sending();
    assert!(advice(&table, Level::Easy).iter().any(|a| a.chosen == Move::Send(at("a1"))));
    assert!(advice(&table, Level::Hard).iter().all(|a| a.chosen != Move::Send(at("a1"))));
    table.act(0, "send e2");
    table.take(1);
    table.open_sending();
    table.act(1, "send z2");
    table.take(0);
    table.open_sending();
    assert!(advice(&table, Level::Normal).iter().all(|a| a.chosen == Move::Send(at("a1"))));
}
