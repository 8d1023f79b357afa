//! Frames, timers, void readings, and what the views hide.

use std::collections::BTreeSet;

use bettler_engine::karuta::{Deal, Karuta, Phase, Verdict, Void};
use bettler_engine::{Cue, Game, Seat, Seed, Settings, Tick, Time, Viewer};

use super::table::{Table, deal};

#[test]
fn the_study_lasts_10_s_from_when_both_were_shown_the_field() {
    let mut table = Table::dealt("2C");
    table.wait(1000).show(1);
    assert_eq!(table.phase(), Phase::Study { ends: None });
    table.wait(3000).show(0);
    assert_eq!((table.phase(), table.game.frame()), (Phase::Study { ends: Some(Time(14_000)) }, 1));
    table.wake();
    assert_eq!((table.phase(), table.game.frame()), (Phase::Countdown { ends: Time(19_000) }, 2));
    assert_eq!((table.view().narrator(), table.view().deck), (None, 52));
    table.wake();
    assert_eq!((table.view().narrator(), table.view().deck), ("2C".parse().ok(), 51));
}

#[test]
fn the_countdown_follows_its_option() {
    let settings = Settings::from([("cards".into(), 10.into()), ("countdown".into(), 8.into())]);
    let mut table = Table { game: Karuta::new(&settings).unwrap(), now: Time(0) };
    table.game.deal(&deal(""), Time(0)).unwrap();
    table.show_both();
    table.wake();
    assert_eq!(table.phase(), Phase::Countdown { ends: Time(18_000) });
}

#[test]
fn a_countdown_starts_once_both_were_shown_the_field_as_it_now_lies() {
    let mut table = Table::reading("3C");
    table.take(1);
    table.open_sending();
    table.act(1, "send v1");
    table.show(0);
    assert!(table.phase() == Phase::Between && table.phase().precedes_countdown());
    table.wait(7000).show(1);
    assert_eq!(table.phase(), Phase::Countdown { ends: table.after(5000) });
}

#[test]
fn a_reading_takes_three_frames_and_two_more_if_cards_are_sent() {
    let mut table = Table::reading("2C 3C");
    for (seat, frames) in [(0, 3), (1, 5)] {
        let before = table.game.frame();
        table.take(seat);
        table.read_on();
        assert_eq!(table.game.frame() - before, frames);
    }
}

#[test]
fn a_frame_that_is_not_shown_in_60_s_stalls_the_game_and_a_cut_shows_it_anew() {
    let mut between = Table::reading("2C");
    between.take(0);
    let mut sending = Table::reading("2C");
    sending.take(1);
    sending.wake();
    for mut table in [Table::dealt("2C"), between, sending] {
        let (phase, frame) = (table.phase(), table.game.frame());
        table.show(0);
        assert_eq!(table.game.deadline(), Some(table.after(60_000)));
        assert_eq!((table.wake(), table.game.deadline()), (Cue::Stalled, None));
        table.show_both();
        assert_eq!(table.phase(), Phase::Stalled);
        assert_eq!(table.tick(Tick::Cut), Cue::Continue);
        assert_eq!((table.phase(), table.game.frame()), (phase, frame + 2));
    }
}

#[test]
fn a_cut_restarts_every_timer() {
    let cut = |table: &Table| {
        let mut table = table.clone();
        let frame = table.game.frame();
        table.wait(1000).tick(Tick::Cut);
        assert_eq!(table.game.frame(), frame + 1);
        table.phase()
    };
    let mut table = Table::dealt("3C");
    table.show_both();
    assert_eq!(cut(&table), Phase::Study { ends: None });
    table.wake();
    assert_eq!(cut(&table), Phase::Between);
    table.take(1);
    assert_eq!(cut(&table), Phase::Pause { ends: table.after(3000) });
    table.open_sending();
    assert_eq!(cut(&table), Phase::Sending { ends: [None; 2] });
}

#[track_caller]
fn assert_void(table: &Table, why: Void) {
    let (view, fresh) = (table.view(), Table::dealt("").view());
    assert_eq!((table.last().verdict, view.phase), (Verdict::Void(why), Phase::Between));
    assert_eq!((view.sides, view.deck, view.read), (fresh.sides, 52, fresh.read));
}

#[test]
fn a_live_card_that_nobody_finds_in_60_s_voids_the_reading_and_its_faults() {
    let mut table = Table::reading("3C");
    table.act(0, "claim a1");
    assert_eq!(table.game.deadline(), Some(table.after(60_000)));
    table.wake();
    assert_void(&table, Void::Unfound);
}

#[test]
fn a_cut_voids_an_open_reading_even_after_a_right_claim() {
    let mut table = Table::reading("3C");
    table.act(0, "claim b1");
    table.tick(Tick::Cut);
    assert_void(&table, Void::Cut);
}

#[test]
fn a_reveal_that_does_not_reach_both_in_10_s_voids_the_reading() {
    for card in ["3C", "AS"] {
        let mut table = Table::dealt(card);
        table.reveal();
        table.show(0);
        table.act(0, "claim b1");
        assert_eq!(table.game.deadline(), Some(table.after(10_000)));
        table.wake();
        assert_void(&table, Void::Undelivered);
    }
}

#[test]
fn where_a_void_card_goes_back_follows_from_the_deal_and_shows_in_no_view() {
    let voided = |key: u8| {
        let mut table = Table::with(&Deal { reshuffle: Seed([key; 32]), ..deal("3C") });
        table.reveal();
        table.tick(Tick::Cut);
        table
    };
    assert_eq!(voided(1), voided(1));
    let mut places = BTreeSet::new();
    for table in (0..=255).map(voided) {
        assert_eq!(table.view(), voided(0).view());
        let snapshot = serde_json::to_value(&table.game).unwrap();
        let deck = snapshot["narrator"]["deck"].as_array().unwrap();
        places.insert(deck.iter().position(|card| card == "3C").unwrap());
    }
    assert!(places.len() >= 50, "{places:?}");
}

#[test]
fn three_void_readings_in_a_row_stall_the_game_until_a_cut() {
    let mut table = Table::dealt("2C 3C 4C 5C 6C 7C 8C 9C 10C");
    let void = |table: &mut Table| {
        table.reveal();
        table.tick(Tick::Cut)
    };
    assert_eq!([void(&mut table), void(&mut table)], [Cue::Continue; 2]);
    table.take(0);
    for _ in 0..2 {
        let cues = [void(&mut table), void(&mut table), void(&mut table)];
        assert_eq!(cues, [Cue::Continue, Cue::Continue, Cue::Stalled]);
        assert_eq!(table.game.deadline(), None);
        assert_eq!((table.tick(Tick::Cut), table.phase()), (Cue::Continue, Phase::Between));
    }
}

#[test]
fn a_claim_changes_no_frame_and_no_view_but_the_claimants_own() {
    let mut table = Table::reading("3C");
    let seen =
        |table: &Table| (table.game.frame(), table.view(), table.game.view(Viewer::Seat(Seat(1))));
    let before = seen(&table);
    for notation in ["claim a1", "claim b1"] {
        assert_eq!(table.wait(100).act(0, notation), Cue::Continue);
        assert_eq!(seen(&table), before);
    }
    assert_eq!(table.game.view(Viewer::Seat(Seat(0))).claims.unwrap().len(), 2);
}

#[test]
fn nothing_but_the_card_itself_tells_a_dead_reading_from_a_live_one_for_5_s() {
    let seen = |card: &str| {
        let mut table = Table::dealt(card);
        table.reveal();
        table.show(0);
        table.wait(2000).show(1);
        table.wait(500).act(0, "claim a1");
        table.wait(4499).tick(Tick::Wake);
        let viewers = [Viewer::Public, Viewer::Seat(Seat(0)), Viewer::Seat(Seat(1))];
        let views = serde_json::to_string(&viewers.map(|viewer| table.game.view(viewer))).unwrap();
        let narrators = views.replace(&format!(r#""reading":{{"card":"{card}"}}"#), "");
        (narrators.replace(&format!(r#""read":["{card}"]"#), ""), table.game.choices(Seat(1)))
    };
    assert_eq!(seen("AS"), seen("3C"));
}
