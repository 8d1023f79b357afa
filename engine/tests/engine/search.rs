//! Search, in the games that have it.

use bettler_engine::arena::{Contest, Estimate, Player, Style};
use bettler_engine::climbing::{self, Bettler};
use bettler_engine::search::{Effort, Weights};
use bettler_engine::{Game, Level, Proof, SEARCHED_GAMES, Seed, Settings, Time, Viewer};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

/// What `one` scores above par against a table of `others`.
pub(crate) fn edge(
    game: &str,
    settings: &Settings,
    one: impl Into<Player<'static>>,
    others: impl Into<Player<'static>>,
    deals: u64,
) -> Estimate {
    let (candidate, field) = (one.into(), others.into());
    let contest = Contest { game, settings: settings.clone(), candidate, field, seeds: 0..deals };
    let report = contest.run(&Default::default, &mut || {}).unwrap();
    Estimate { mean: report.score().mean - report.par, ..report.score() }
}

pub(crate) fn effort(playouts: u32) -> Effort<'static> {
    Effort { playouts, weights: None }
}

#[test]
fn the_interval_is_that_of_a_mean() {
    let Estimate { mean, margin } = Estimate::of(&[1.0, 3.0, 1.0, 3.0]);
    assert!(mean == 2.0 && (margin - 1.96 / 3f64.sqrt()).abs() < 1e-9);
    assert!(Estimate::of(&[1.0]).margin.is_infinite());
}

#[test]
fn the_shipped_weights_are_small_and_beat_normal_without_any_search() {
    let bytes = SEARCHED_GAMES.map(|game| Weights::shipped(game).unwrap().to_bytes().len());
    assert!(bytes.iter().sum::<usize>() < 1_000_000);
    for (game, deals) in [("bettler", 60), ("president", 60), ("sheepshead", 400)] {
        let edge = edge(game, &Settings::new(), Style::Network, Level::Normal, deals);
        assert!(edge.mean > edge.margin, "{game}: {edge:?}");
    }
}

#[test]
fn every_move_is_valued_and_going_out_first_is_worth_two_points() {
    let (mut rng, mut sure) = (ChaCha8Rng::seed_from_u64(0), 0);
    for seed in 0..10 {
        let mut game = Bettler::new(&Settings::new()).unwrap();
        let deal = game.shuffle(&mut Proof::new(Seed([seed; 32]), Vec::new()).shuffler(0));
        game.deal(&deal, Time(0)).unwrap();
        assert_eq!(Bettler::appraise(&game.view(Viewer::Public), &effort(20), &mut rng), []);
        loop {
            let seat = game.view(Viewer::Public).turn.unwrap();
            let view = game.view(Viewer::Seat(seat));
            if view.seats.iter().any(|seat| seat.place.is_some()) {
                break;
            }
            let advice = Bettler::advise_with(&view, Level::Hard, &effort(0), &mut rng).unwrap();
            let values = Bettler::appraise(&view, &effort(20), &mut rng);
            assert_eq!(values.len(), view.choices().len());
            assert!(values.is_sorted_by(|one, next| one.value >= next.value));
            if advice.reason == climbing::Reason::GoOut {
                assert!(values.iter().any(|a| a.choice == advice.chosen && a.value == 2.0));
                sure += 1;
            }
            game.act(seat, &advice.chosen, Time(0)).unwrap();
        }
    }
    assert_eq!(sure, 10);
}

#[test]
fn weights_of_another_game_stand_for_the_shipped_ones() {
    let mut candidate = Player::from(Style::Network);
    candidate.effort.weights = Weights::shipped("sheepshead");
    let settings = serde_json::from_value(json!({"rounds": 1})).unwrap();
    let edge = edge("bettler", &settings, candidate, Style::Network, 5);
    assert_eq!((edge.mean, edge.margin), (0.0, 0.0));
}
