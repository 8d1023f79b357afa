//! Search, in the games that have it.

use bettler_engine::arena::{Contest, Estimate, Field, Player, Style};
use bettler_engine::climbing::{self, Bettler};
use bettler_engine::record::Record;
use bettler_engine::search::{Effort, Weights};
use bettler_engine::suggestion::suggest;
use bettler_engine::{
    Analysis, Game, Goal, Level, Proof, SEARCHED_GAMES, Seed, Settings, Time, Viewer,
};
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
    let (candidate, field) = (one.into(), Field::Player(others.into()));
    let contest = Contest { game, settings: settings.clone(), candidate, field, seeds: 0..deals };
    let report = contest.run(&Default::default, &mut || {}).unwrap();
    Estimate { mean: report.score().mean - report.par, ..report.score() }
}

pub(crate) fn effort(playouts: u32) -> Effort<'static> {
    Effort::with_playouts(playouts)
}

pub(crate) fn analysis<G: Game>(
    view: &G::View,
    about: Option<G::Move>,
    playouts: u32,
) -> Analysis<G::Claim, G::Move> {
    G::analyse(view, about.as_ref(), &effort(playouts), &mut ChaCha8Rng::seed_from_u64(0)).unwrap()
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
    assert!(bytes.iter().sum::<usize>() < 3_000_000);
    for (game, deals) in [("bettler", 60), ("president", 60), ("sheepshead", 400)] {
        let edge = edge(game, &Settings::new(), Style::Network, Level::Normal, deals);
        assert!(edge.mean > edge.margin, "{game}: {edge:?}");
    }
}

#[test]
fn going_out_first_is_worth_two_points_and_is_sure() {
    let mut sure = 0;
    for seed in 0..10 {
        let mut game = Bettler::new(&Settings::new()).unwrap();
        let deal = game.shuffle(&mut Proof::new(Seed([seed; 32]), Vec::new()).shuffler(0));
        game.deal(&deal, Time(0)).unwrap();
        while game.view(Viewer::Public).seats.iter().all(|seat| seat.place.is_none()) {
            let seat = game.view(Viewer::Public).turn.unwrap();
            let Analysis { subject, others, goal, .. } =
                analysis::<Bettler>(&game.view(Viewer::Seat(seat)), None, 0);
            assert!(others.is_sorted_by(|one, next| one.value >= next.value));
            if subject.reasons[0].claim == climbing::Claim::GoOut {
                assert_eq!(
                    (subject.appraisal.value, subject.appraisal.chance, goal),
                    (2.0, 1.0, Goal::Place(1))
                );
                sure += 1;
            }
            game.act(seat, &subject.appraisal.choice, Time(0)).unwrap();
        }
    }
    assert_eq!(sure, 10);
}

#[test]
fn an_outside_player_is_asked_with_records_and_held_to_the_rules() {
    let run = |answer: &dyn Fn(&Record) -> Result<String, String>| {
        let (candidate, field) = (Level::Normal.into(), Field::Outside(answer));
        let contest =
            Contest { game: "bettler", settings: Settings::new(), candidate, field, seeds: 0..1 };
        contest.run(&Default::default, &mut || {}).map(|report| report.score().mean - report.par)
    };
    let normal =
        |record: &Record| Ok(suggest(record, Level::Normal, &effort(0), 0).unwrap().notation);
    assert_eq!(run(&normal), Ok(0.0));
    let refusal = run(&|_| Ok("fold".into())).unwrap_err().to_string();
    assert_eq!(refusal, "the outside player failed: \"fold\" is no legal move");
}

#[test]
fn weights_of_another_game_stand_for_the_shipped_ones() {
    let mut candidate = Player::from(Style::Network);
    candidate.effort.weights = Weights::shipped("sheepshead");
    let settings = serde_json::from_value(json!({"rounds": 1})).unwrap();
    let edge = edge("bettler", &settings, candidate, Style::Network, 5);
    assert_eq!((edge.mean, edge.margin), (0.0, 0.0));
}
