//! Seeded matches of any game.

use std::time::Duration;

use bettler_engine::record::{Record, RecordedMove, RecordedTick};
use bettler_engine::search::Effort;
use bettler_engine::{Game, Proof, Seat, Seed, Settings, Tick, Time, Viewer};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

pub(crate) const TINY_EFFORT: Effort = Effort::with_playouts(2);
/// No match comes near this many steps.
const MAX_STEPS: usize = 20_000;

/// Short matches that between them have every kind of move. Each game ignores the others' options.
pub(crate) fn tables<G: Game>() -> Vec<Settings> {
    let sets = G::HOUSE_RULES.iter().flat_map(|it| it.built_in.iter().copied().flat_map(it.read));
    let options = [
        json!({"rounds": 2}),
        json!({"seats": 3, "skip-locks": true, "no-pick": "doubler", "jokers": true}),
        json!({"crack": true, "blitz": true, "misdeal": true, "auto-skip": true, "revolution": true}),
        json!({"partner": "jack-of-diamonds", "no-pick": "forced", "countdown": 7, "equal": "skips"}),
    ];
    let options = options.into_iter().map(|it| serde_json::from_value::<Settings>(it).unwrap());
    let short = [("hands", 1), ("rounds", 1), ("cards", 10)];
    let short = short.map(|(key, value)| (key.to_owned(), Value::from(value)));
    let all = options.chain(sets.map(|set| set.settings));
    let all = all.map(|settings| short.clone().into_iter().chain(settings).collect());
    all.filter(|settings| G::new(settings).is_ok()).collect()
}

/// Plays a match to its end, and shows `visit` the game before each move.
pub(crate) fn play<G: Game>(
    options: &Settings,
    seed: u64,
    mut visit: impl FnMut(&G, Time),
) -> Record {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let proof = Proof::new(Seed(rng.random()), vec!["1001".into()]);
    let mut record = Record { game: G::NAME.into(), options: options.clone(), ..Record::default() };
    let mut game = G::new(options).unwrap();
    let (mut now, mut shown) = (Time(0), game.frame());
    for _ in 0..MAX_STEPS {
        let mut ticks = Vec::new();
        if game.outcome().is_some() {
            return Record { fairness: Some(proof), ..record };
        } else if game.wants_deal() {
            let deal = game.shuffle(&mut proof.shuffler(record.deals.len()));
            game.deal(&deal, now).unwrap();
            record.deals.push(serde_json::to_value(deal).unwrap());
        } else if std::mem::replace(&mut shown, game.frame()) != shown {
            ticks.extend(Seat::all(game.seats()).map(Tick::Shown));
        } else if let Some((seat, chosen)) = pick(&game, &mut rng) {
            now = now + Duration::from_millis(rng.random_range(1..900));
            visit(&game, now);
            game.act(seat, &chosen, now).unwrap();
            let at = G::TIMED.then_some(now);
            record.moves.push(RecordedMove { at, ..RecordedMove::new(seat, chosen) });
        } else {
            assert!(G::TIMED, "nobody has a legal move in {game:?}");
            now = now.max(game.deadline().unwrap_or(now));
            ticks.push(game.deadline().map_or(Tick::Cut, |_| Tick::Wake));
        }
        for tick in ticks {
            game.tick(tick, now);
            record.ticks.push(RecordedTick { after: record.moves.len(), at: now, tick });
        }
    }
    panic!("the match does not end");
}

/// A random move or a computer's. In a race it is always a computer's, since random moves would
/// soon resign.
fn pick<G: Game>(game: &G, rng: &mut ChaCha8Rng) -> Option<(Seat, G::Move)> {
    let seat = Seat::all(game.seats()).filter(|&it| !game.choices(it).is_empty()).choose(rng)?;
    if G::TIMED || rng.random_ratio(1, 3) {
        let level = *G::LEVELS.choose(rng)?;
        Some((
            seat,
            G::advise_with(&game.view(Viewer::Seat(seat)), level, &TINY_EFFORT, rng)?.chosen,
        ))
    } else {
        Some((seat, game.choices(seat).choose(rng)?.clone()))
    }
}
