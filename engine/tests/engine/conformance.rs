//! What every game in the catalog must do, under every combination of its options.

mod timed;

use bettler_engine::record::{self, Record, RecordedMove};
use bettler_engine::search::Effort;
use bettler_engine::{Card, Cue, Game, Level, Proof, Seat, Seed, Time, Viewer, catalog};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::timed::keeps_time;
use crate::combinations::combinations;

/// Matches per game, spread over the combinations of options; each gets at least one.
const MATCHES: usize = 320;
/// A timed match has many more states, since every delivery and every wake is one.
const TIMED_MATCHES: usize = 24;
/// No match comes near this many steps.
const MAX_STEPS: usize = 20_000;
/// Search is slow even with this budget, so it is tried in only one state in so many.
const TINY_EFFORT: Effort = Effort::with_playouts(6);
const SEARCH_EVERY: u32 = 40;

#[test]
fn games_end_and_conserve_their_cards() {
    catalog!(ends_and_conserves);
}

#[test]
fn every_offered_move_is_accepted_and_no_other() {
    catalog!(accepts_exactly_the_choices);
}

#[test]
fn notation_and_snapshots_round_trip() {
    catalog!(round_trips);
}

#[test]
fn records_replay_to_the_same_game_wherever_they_stop() {
    catalog!(replays);
}

#[test]
fn hidden_cards_change_neither_a_view_nor_a_computers_move() {
    catalog!(hides);
}

#[test]
fn timed_games_always_wait_for_something_and_ignore_stray_ticks() {
    catalog!(keeps_time);
}

/// A match in progress, and its record so far.
struct Match<G> {
    game: G,
    record: Record,
    now: Time,
    /// The seats that a timed game's frame has reached, and when.
    shown: Vec<(Seat, Time)>,
    rng: ChaCha8Rng,
}

impl<G: Game> Match<G> {
    fn offered(&self) -> Vec<(Seat, G::Move)> {
        let of = |seat| self.game.choices(seat).into_iter().map(move |choice| (seat, choice));
        Seat::all(self.game.seats()).flat_map(of).collect()
    }

    /// Deals, moves or waits. Half the moves are a computer's, and half are random.
    fn step(&mut self) {
        if self.game.wants_deal() {
            let proof = self.record.fairness.as_ref().unwrap();
            let deal = self.game.shuffle(&mut proof.shuffler(self.record.deals.len()));
            self.game.deal(&deal, self.now).unwrap();
            self.record.deals.push(serde_json::to_value(deal).unwrap());
        } else if G::TIMED {
            self.step_in_time();
        } else {
            let offered = self.offered().choose(&mut self.rng).cloned();
            let (seat, mut chosen) = offered.expect("the game waits for nothing");
            if self.rng.random() {
                let level = *levels::<G>(&mut self.rng).choose(&mut self.rng).unwrap();
                let view = self.game.view(Viewer::Seat(seat));
                chosen = G::advise_with(&view, level, &TINY_EFFORT, &mut self.rng).unwrap().chosen;
            }
            let cue = self.game.act(seat, &chosen, self.now).unwrap();
            self.check_cue(cue);
            self.record.moves.push(RecordedMove::new(seat, chosen));
        }
    }

    fn check_cue(&self, cue: Cue) {
        let between_deals = self.game.wants_deal() || self.game.outcome().is_some();
        assert_eq!(cue == Cue::DealOver, between_deals);
    }
}

/// Plays seeded matches to their end, and shows `check` every state, the first and last included.
fn in_every_state<G: Game>(mut check: impl FnMut(&Match<G>, &mut ChaCha8Rng)) {
    let all = combinations::<G>();
    let matches = if G::TIMED { TIMED_MATCHES } else { MATCHES };
    for (number, options) in all.iter().cycle().take(matches.max(all.len())).enumerate() {
        // Shown only if the test fails.
        println!("{} match {number}: {options:?}", G::NAME);
        let mut rng = ChaCha8Rng::seed_from_u64(number as u64);
        let record = Record {
            game: G::NAME.into(),
            options: options.clone(),
            fairness: Some(Proof::new(Seed(rng.random()), vec!["ready".into()])),
            ..Record::default()
        };
        let game = G::new(options).unwrap();
        let own_rng = ChaCha8Rng::from_rng(&mut rng);
        let mut run = Match { game, record, now: Time(0), shown: Vec::new(), rng: own_rng };
        for steps in 0.. {
            assert!(steps < MAX_STEPS, "the match does not end");
            check(&run, &mut rng);
            if run.game.outcome().is_some() {
                break;
            }
            run.step();
        }
    }
}

/// The levels to try in one state.
fn levels<G: Game>(rng: &mut ChaCha8Rng) -> Vec<Level> {
    let all = G::TIMED || rng.random_ratio(1, SEARCH_EVERY);
    G::LEVELS.iter().copied().filter(|&level| all || level <= Level::Normal).collect()
}

fn sorted_cards<G: Game>(game: &G) -> Vec<Card> {
    let mut cards = game.cards();
    cards.sort();
    cards
}

fn viewers<G: Game>(game: &G) -> Vec<Viewer> {
    Seat::all(game.seats()).map(Viewer::Seat).chain([Viewer::Public]).collect()
}

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn ends_and_conserves<G: Game>() {
    let (mut deals, mut dealt) = (0, Vec::new());
    in_every_state::<G>(|run, _| {
        if run.record.deals.len() != deals {
            (deals, dealt) = (run.record.deals.len(), sorted_cards(&run.game));
            assert_eq!(dealt.is_empty(), deals == 0);
        }
        assert_eq!(sorted_cards(&run.game), dealt);
        if let Some(outcome) = run.game.outcome() {
            assert_eq!(outcome.scores, run.game.scores());
            assert_eq!(outcome.scores.len(), run.game.seats());
            assert!(!outcome.winners.is_empty());
            assert!(run.offered().is_empty() && !run.game.wants_deal());
        }
    });
}

fn accepts_exactly_the_choices<G: Game>() {
    // Moves offered earlier, to any seat, in this deal and in others.
    let mut seen: Vec<G::Move> = Vec::new();
    in_every_state::<G>(|run, rng| {
        let mut probes: Vec<_> = run.offered().into_iter().map(|(_, choice)| choice).collect();
        let offered = probes.len();
        probes.extend(seen.iter().rev().take(12).chain(seen.choose_multiple(rng, 12)).cloned());
        seen.extend_from_slice(&probes[..offered]);

        let mut trial = run.game.clone();
        for seat in Seat::all(run.game.seats() + 1).chain([Seat(u8::MAX)]) {
            let choices = run.game.choices(seat);
            assert!(choices.iter().enumerate().all(|(at, m)| !choices[..at].contains(m)));
            assert!(run.game.forced(seat).is_none_or(|forced| choices.contains(&forced)));
            for probe in &probes {
                let accepted = trial.act(seat, probe, run.now).is_ok();
                assert_eq!(accepted, choices.contains(probe), "{seat:?} {probe} in {:?}", run.game);
                if accepted {
                    trial.clone_from(&run.game);
                } else {
                    assert_eq!(trial, run.game, "refusing {probe} changed the game");
                }
            }
        }
    });
}

fn round_trips<G: Game>() {
    in_every_state::<G>(|run, rng| {
        for (seat, choice) in run.offered() {
            let notation = choice.to_string();
            assert_eq!(notation.parse::<G::Move>().ok().as_ref(), Some(&choice));
            assert_eq!(G::interpret(&run.game.view(Viewer::Seat(seat)), &notation), Ok(choice));
        }
        // JSON is slow in a debug build, so only some states go through it.
        if rng.random_ratio(1, 8) || run.offered().is_empty() {
            assert_eq!(through_json(&run.game), run.game);
            let view = run.game.view(*viewers(&run.game).choose(rng).unwrap());
            assert_eq!(through_json(&view), view);
        }
    });
}

fn replays<G: Game>() {
    in_every_state::<G>(|run, rng| {
        if run.offered().is_empty() || rng.random_ratio(1, 100) {
            let record: Record = serde_json::to_string(&run.record).unwrap().parse().unwrap();
            assert_eq!(record, run.record);
            let (game, replay) = record::restore::<G>(&record).unwrap();
            assert_eq!(game, run.game);
            assert!(replay.proof_checked);
            assert_eq!((&replay.scores, &replay.outcome), (&game.scores(), &game.outcome()));
            assert_eq!(replay.legal.len(), record.moves.len());
            assert!(record.moves.iter().zip(&replay.legal).all(|(m, l)| l.contains(&m.notation)));
            if replay.outcome.is_some() {
                assert_eq!(record::replay(&record), Ok(replay));
            }
        }
    });
}

fn hides<G: Game>() {
    let (mut samples, mut moved) = (0, 0);
    in_every_state::<G>(|run, rng| {
        let viewer = *viewers(&run.game).choose(rng).unwrap();
        let on_turn = run.offered().first().map(|&(seat, _)| Viewer::Seat(seat));
        for viewer in on_turn.into_iter().chain([viewer]) {
            let view = run.game.view(viewer);
            let sample = G::sample(&view, rng);
            assert_eq!(sample.view(viewer), view);
            assert_eq!(sorted_cards(&sample), sorted_cards(&run.game));
            assert_eq!(
                (sample.scores(), sample.outcome()),
                (run.game.scores(), run.game.outcome())
            );
            samples += 1;
            // A race hides only the cards to come, which are in nobody's view.
            moved += usize::from(match G::TIMED {
                true => sample.cards() != run.game.cards(),
                false => viewers(&sample).iter().any(|&v| sample.view(v) != run.game.view(v)),
            });

            let mut choices = Vec::new();
            if let Viewer::Seat(seat) = viewer {
                choices = run.game.choices(seat);
                assert_eq!(sample.choices(seat), choices);
                assert_eq!(sample.forced(seat), run.game.forced(seat));
            }
            for level in levels::<G>(rng) {
                let advice = G::advise_with(&view, level, &TINY_EFFORT, &mut rng.clone());
                assert_eq!(
                    G::advise_with(&sample.view(viewer), level, &TINY_EFFORT, &mut rng.clone()),
                    advice
                );
                assert!(
                    advice.map_or(G::TIMED || choices.is_empty(), |a| choices.contains(&a.chosen))
                );
            }
            if rng.random_ratio(1, 200) {
                plays_to_the_end(run, sample);
            }
        }
    });
    assert!(moved * 2 > samples, "only {moved} of {samples} samples moved a card");
}

fn plays_to_the_end<G: Game>(from: &Match<G>, game: G) {
    let (record, rng) = (from.record.clone(), from.rng.clone());
    let mut run = Match { game, record, now: from.now, shown: Vec::new(), rng };
    let ended = (0..MAX_STEPS).any(|_| {
        let over = run.game.outcome().is_some();
        if !over {
            run.step();
        }
        over
    });
    assert!(ended, "a sampled match does not end");
}
