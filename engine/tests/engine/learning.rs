//! Learning from records, and the guards on its result.

#[path = "../../examples/habits/people.rs"]
mod people;

use bettler_engine::arena::Estimate;
use bettler_engine::climbing::{Bettler, President};
use bettler_engine::learning::{Lesson, Study, study};
use bettler_engine::record::RecordedMove;
use bettler_engine::search::{BadWeights, Effort, Weights};
use bettler_engine::sheepshead::Sheepshead;
use bettler_engine::{Game, Level, SEARCHED_GAMES, Seat, Settings};
use sha2::{Digest, Sha256};

use people::{Club, blusters, hoards, leads_backwards, squanders};

/// Its matches have one deal.
fn club<G: Game>(habit: fn(&G::View) -> Option<G::Move>) -> Club<G> {
    let deals = if G::NAME == Sheepshead::NAME { "hands" } else { "rounds" };
    Club { habit, settings: Settings::from([(deals.into(), 1.into())]) }
}

fn studied<G: Game>(club: &Club<G>, matches: u64) -> Study {
    let study = study(G::NAME, &club.lessons(0..matches), None, &mut || {}).unwrap();
    assert!(study.is_better && study.loss_after < 0.8 * study.loss_before, "{study:?}");
    study
}

fn local(learned: Option<&Weights>) -> Effort<'_> {
    Effort { learned, ..Effort::with_playouts(600) }
}

fn takes_the_habit_on<G: Game>(club: Club<G>, matches: u64, measured: u64) {
    let learned = studied(&club, matches).weights;
    let [before, after] =
        [None, Some(&learned)].map(|it| club.share_copied(&local(it), 1000..1000 + measured));
    assert!(after.mean - after.margin > before.mean + before.margin, "{before:?} {after:?}");
}

#[test]
fn local_takes_on_a_habit_in_each_game() {
    takes_the_habit_on(club::<Bettler>(hoards), 100, 25);
    takes_the_habit_on(club::<President>(hoards), 60, 10);
    takes_the_habit_on(club::<Sheepshead>(leads_backwards), 400, 80);
}

#[test]
fn expert_gains_against_people_whose_habit_it_has_learned() {
    let club = club::<Bettler>(hoards);
    let gain = club.experts_gain(&studied(&club, 150).weights, 100, 1000..1200);
    assert!(gain.mean > gain.margin, "{gain:?}");
}

fn is_no_worse_than_normal<G: Game>(club: Club<G>, deals: u64) {
    let misled = studied(&club, 100).weights;
    let scores = club.scores(Level::Local, local(Some(&misled)), Level::Normal.into(), 0..deals);
    assert!(Estimate::of(&scores).mean > 0.0, "{:?}", Estimate::of(&scores));
}

#[test]
fn local_stays_above_normal_when_it_is_taught_nonsense() {
    is_no_worse_than_normal(club::<Bettler>(squanders), 40);
    is_no_worse_than_normal(club::<Sheepshead>(blusters), 60);
}

#[test]
fn winners_count_for_more_than_losers() {
    let (hoarders, plain) = (club::<Bettler>(hoards), club::<Bettler>(|_| None));
    let copied = |hoarders_won: bool| {
        let of = |club: &Club<Bettler>, won| {
            club.lessons(0..80).into_iter().map(move |it| Lesson { won, ..it })
        };
        let lessons = Vec::from_iter(of(&hoarders, hoarders_won).chain(of(&plain, !hoarders_won)));
        let learned = study("bettler", &lessons, None, &mut || {}).unwrap().weights;
        hoarders.share_copied(&local(Some(&learned)), 1000..1020).mean
    };
    let (of_winners, of_losers) = (copied(true), copied(false));
    assert!(of_winners > of_losers + 0.05, "{of_winners} {of_losers}");
}

#[test]
fn weights_that_predict_no_better_than_those_in_use_are_not_adopted() {
    let club = club::<Bettler>(hoards);
    let (in_use, few) = (studied(&club, 150).weights, club.lessons(0..30));
    assert!(study("bettler", &few, None, &mut || {}).unwrap().is_better);
    assert!(!study("bettler", &few, Some(&in_use), &mut || {}).unwrap().is_better);
    assert_eq!(study("bettler", &few[..3], None, &mut || {}), None);
}

#[test]
fn study_repeats_itself_and_passes_over_what_it_cannot_use() {
    let good = club::<Bettler>(hoards).lessons(0..20);
    let (mut broken, mut nobody) = (good[0].clone(), good[0].clone());
    broken.record.moves.push(RecordedMove::new(Seat(0), "skip"));
    nobody.moves.clear();
    let mut lessons = vec![broken, nobody];
    lessons.extend(club::<Sheepshead>(blusters).lessons(0..20));
    assert_eq!(study("bettler", &lessons, None, &mut || {}), None);
    lessons.extend(good.clone());
    let (mut pauses, clean) = (0, study("bettler", &good, None, &mut || {}));
    assert!(clean.is_some() && study("bettler", &lessons, None, &mut || pauses += 1) == clean);
    assert!(pauses > lessons.len());
}

#[test]
fn weights_of_version_2_are_read_as_two_networks() {
    let part = |weight: u8| [[0; 1].as_slice(), &[weight; 64]].concat().repeat(3 * 576);
    let signed = |body: Vec<u8>| [&body[..], &Sha256::digest(&body)].concat();
    let old = signed([b"bettler-weights 2 bettler\n".to_vec(), part(1), part(2)].concat());
    let new =
        signed([b"bettler-weights 3 bettler\n\x01".to_vec(), part(1), vec![1], part(2)].concat());
    assert_eq!(Weights::from_bytes(&old).unwrap().to_bytes(), new);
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
