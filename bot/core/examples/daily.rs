//! Measures how well the daily's deals tell players apart, how long an attempt takes, and how long it
//! takes to choose a deal. The one argument is the number of days, 200 unless given.

use std::time::{Duration, Instant};

use bettler_core::daily::{Deal, Score, Trial, choose, games};
use bettler_core::settings::HostSettings;
use bettler_core::table::computer_rng;
use bettler_engine::arena::Estimate;
use bettler_engine::search::Effort;
use bettler_engine::{Cue, Level, Seat, Seed};
use rand::Rng;

const THINKING: Duration = Duration::from_secs(5);
const LEVELS: [Level; 3] = [Level::Hard, Level::Normal, Level::Easy];

fn play(deal: &Deal, level: Level) -> (Score, Trial<'_>) {
    let mut rng = computer_rng(deal.proof.seed, deal.seat, [level as u32]);
    let mut trial = Trial::begin(deal).expect("it can be dealt");
    (trial.play_out((level, 0.0), &Effort::of(level), &mut rng).expect("it can be played"), trial)
}

/// The matchpoints of the first level against each of the others, in percent.
fn matchpoints(deal: &Deal) -> [f64; 2] {
    let [strong, others @ ..] = LEVELS.map(|level| play(deal, level).0);
    others.map(|it| 50.0 + 50.0 * f64::from(strong.lead_over(&it)) / deal.length() as f64)
}

/// With a table's pauses: one before each move, two after a trick, and nine between deals.
fn minutes(deal: &Deal, pause: Duration) -> f64 {
    let trial = play(deal, Level::Normal).1;
    let tricks = trial.cues.iter().filter(|cue| **cue == Cue::TrickOver).count();
    let pauses = trial.cues.len() + tricks + 9 * (deal.length() - 1);
    (pause * pauses as u32 + THINKING * trial.decisions).as_secs_f64() / 60.0
}

fn mean(values: impl Iterator<Item = f64>) -> String {
    let Estimate { mean, margin } = Estimate::of(&values.collect::<Vec<_>>());
    format!("{mean:.1} ± {margin:.1}")
}

fn main() {
    let days = std::env::args().nth(1).map_or(200, |it| it.parse().expect("a number of days"));
    let settings = HostSettings::default();
    let seeds = || (0..days).map(|day| Seed(computer_rng(Seed([0; 32]), Seat(0), [day]).random()));
    for game in games() {
        let began = Instant::now();
        let chosen: Vec<_> = seeds().filter_map(|seed| choose(game, seed, &settings)).collect();
        println!("{}: chosen in {:.0?}", game.name(), began.elapsed() / days);
        println!(
            "  {} minutes",
            mean(chosen.iter().map(|it| minutes(it, settings.computer_pause)))
        );
        let others: Vec<_> = seeds().filter_map(|seed| Deal::new(game, seed, &settings)).collect();
        for (kind, deals) in [("chosen", chosen), ("unchosen", others)] {
            let results: Vec<_> = deals.iter().map(matchpoints).collect();
            let [normal, easy] = [0, 1].map(|index| mean(results.iter().map(|it| it[index])));
            println!("  {kind}: hard against normal {normal}%, against easy {easy}%");
        }
    }
}
