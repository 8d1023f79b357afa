//! Learning from records, and the guards on its result.

use bettler_engine::climbing::{self, Bettler};
use bettler_engine::learning::{Lesson, TRIAL_SEEDS, accuracy, study, trial};
use bettler_engine::record::{Record, RecordedMove};
use bettler_engine::search::{BadWeights, Weights};
use bettler_engine::sheepshead::{self, Sheepshead};
use bettler_engine::training::{Plan, train};
use bettler_engine::{Game, Level, Proof, SEARCHED_GAMES, Seat, Seed, Settings, Time, Viewer};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use sha2::{Digest, Sha256};

const STUDIED_SEAT: Seat = Seat(0);

/// A match of `normal` players, of whom the first follows `habit` wherever that gives a move.
fn lesson<G: Game>(seed: u8, habit: fn(&G::View) -> Option<G::Move>) -> Lesson {
    let mut game = G::new(&Settings::new()).unwrap();
    let mut record = Record { game: G::NAME.into(), ..Record::default() };
    let (proof, mut rng) = (Proof::new(Seed([seed; 32]), Vec::new()), ChaCha8Rng::seed_from_u64(0));
    while game.wants_deal() {
        let deal = game.shuffle(&mut proof.shuffler(record.deals.len()));
        game.deal(&deal, Time(0)).unwrap();
        record.deals.push(serde_json::to_value(deal).unwrap());
        while let Some(seat) = Seat::all(game.seats()).find(|&s| !game.choices(s).is_empty()) {
            let view = game.view(Viewer::Seat(seat));
            let usual = G::advise(&view, Level::Normal, &mut rng).unwrap().chosen;
            let chosen = habit(&view).filter(|_| seat == STUDIED_SEAT).unwrap_or(usual);
            assert!(game.act(seat, &chosen, Time(0)).is_ok());
            record.moves.push(RecordedMove::new(seat, chosen));
        }
    }
    Lesson { record, seats: vec![STUDIED_SEAT] }
}

fn always_highest(view: &climbing::View) -> Option<climbing::Move> {
    view.choices().into_iter().rfind(|chosen| matches!(chosen, climbing::Move::Play(_)))
}

fn always_trump(view: &sheepshead::View) -> Option<sheepshead::Move> {
    view.choices().into_iter().find(|&m| matches!(m, sheepshead::Move::Play(c) if view.is_trump(c)))
}

fn learns_a_bad_habit_and_fails_the_trial<G: Game>(
    habit: fn(&G::View) -> Option<G::Move>,
    seeds: u32,
) {
    let lessons: Vec<_> = (0..100).map(|seed| lesson::<G>(seed, habit)).collect();
    let (seen, unseen) = lessons.split_at(80);
    let old = Weights::shipped(G::NAME).unwrap();
    let new = study(old, seen, 1).unwrap();
    let (before, after) = (accuracy(old, unseen), accuracy(&new, unseen));
    println!("{before:?} {after:?}");
    assert!(before.decisions > 200);
    assert!(after.hit_rate > before.hit_rate + 0.05 && after.log_loss < 0.8 * before.log_loss);
    let verdict = trial(&new, old, seeds, 2);
    assert!(!verdict.passed && verdict.gain.mean < 0.0, "{verdict:?}");
}

#[test]
fn a_bettler_habit_is_predicted_in_unseen_games_and_the_worse_weights_are_rejected() {
    learns_a_bad_habit_and_fails_the_trial::<Bettler>(always_highest, 30);
}

#[test]
fn a_sheepshead_habit_is_predicted_in_unseen_games_and_the_worse_weights_are_rejected() {
    learns_a_bad_habit_and_fails_the_trial::<Sheepshead>(always_trump, TRIAL_SEEDS);
}

#[test]
fn better_weights_pass_and_those_of_another_game_do_not() {
    let [bettler, _, sheepshead] = SEARCHED_GAMES.map(|game| Weights::shipped(game).unwrap());
    let untrained = train("bettler", Plan { matches: 1, seed: 0 }, &mut || {}).unwrap();
    assert!(trial(bettler, &untrained, 10, 0).passed);
    assert!(!trial(&untrained, bettler, 10, 0).passed);
    assert!(!trial(sheepshead, &untrained, 2, 0).passed);
    assert!(!trial(bettler, &untrained, 0, 0).passed);
}

#[test]
fn a_gain_that_may_be_chance_does_not_pass() {
    let old = Weights::shipped("sheepshead").unwrap();
    let new = study(old, &[lesson::<Sheepshead>(0, |_| None)], 0).unwrap();
    let trials: Vec<_> = (0..8).map(|seed| trial(&new, old, 60, seed)).collect();
    assert!(trials.iter().any(|trial| trial.gain.mean > 0.0), "{trials:?}");
    assert!(trials.iter().all(|trial| !trial.passed), "{trials:?}");
    assert!(!trial(old, old, 10, 0).passed);
}

#[test]
fn study_repeats_itself_and_passes_over_what_it_cannot_use() {
    let weights = Weights::shipped("bettler").unwrap();
    let good = lesson::<Bettler>(0, always_highest);
    let (mut broken, mut nobody) = (good.clone(), good.clone());
    broken.record.moves.push(RecordedMove::new(STUDIED_SEAT, "skip"));
    nobody.seats.clear();
    let mut lessons = vec![broken, nobody, lesson::<Sheepshead>(0, always_trump)];
    assert_eq!(study(weights, &lessons, 0), None);
    lessons.push(good.clone());
    let studied = study(weights, &lessons, 0);
    assert!(studied == study(weights, &[good], 0) && studied.as_ref() != Some(weights));
}

#[test]
fn weights_survive_as_bytes_and_corrupt_ones_are_refused() {
    for weights in SEARCHED_GAMES.map(|game| Weights::shipped(game).unwrap()) {
        let bytes = weights.to_bytes();
        assert_eq!(Weights::from_bytes(&bytes).as_ref(), Ok(weights));
        let (body, middle) = (&bytes[..bytes.len() - 32], bytes.len() / 2);
        let signed = |body: &[u8]| [body, &Sha256::digest(body)].concat();
        let changed = |at: usize, to: &[u8]| [&body[..at], to, &body[at + to.len()..]].concat();
        for (corrupt, cause) in [
            (Vec::new(), BadWeights::Foreign),
            (bytes[..middle].to_vec(), BadWeights::Damaged),
            (
                [&changed(middle, &[!body[middle]]), &bytes[body.len()..]].concat(),
                BadWeights::Damaged,
            ),
            (signed(&changed("bettler-weights ".len(), b"0")), BadWeights::Version),
            (signed(&body[..middle]), BadWeights::Version),
            (
                signed(&[b"bettler-weights 1 bettler\n", &[0; 196_608][..]].concat()),
                BadWeights::Version,
            ),
        ] {
            assert_eq!(Weights::from_bytes(&corrupt), Err(cause));
        }
    }
}
