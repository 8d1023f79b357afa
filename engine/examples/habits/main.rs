//! Prints what the computers learn from simulated people, for `docs/computer-players.md`.

mod people;

use bettler_engine::arena::Estimate;
use bettler_engine::climbing::{Bettler, President};
use bettler_engine::learning::study;
use bettler_engine::search::{Effort, Weights};
use bettler_engine::sheepshead::Sheepshead;
use bettler_engine::{Game, Level, Settings};

use people::{Club, blusters, hoards, leads_backwards, squanders};

/// The matches that are learned from, and `expert`'s budget.
const MATCHES: u64 = 100;
const PLAYOUTS: u32 = 600;
/// The seeds of the matches that measure begin here.
const FRESH: u64 = 1000;

type Habit<G> = fn(&<G as Game>::View) -> Option<<G as Game>::Move>;

fn learn<G: Game>(club: &Club<G>) -> Weights {
    let study = study(G::NAME, &club.lessons(0..MATCHES), None, &mut || {});
    study.filter(|it| it.is_better).expect("a habit is learned").weights
}

/// `one_deal` makes a match of one deal, on `deals` of which strength is measured.
fn row<G: Game>(habit: Habit<G>, nonsense: Habit<G>, one_deal: &[(&str, u32)], deals: u64) {
    let [learned, misled] =
        [habit, nonsense].map(|habit| learn(&Club::<G> { habit, settings: Settings::new() }));
    let settings = one_deal.iter().map(|&(key, value)| (key.to_owned(), value.into())).collect();
    let club = Club::<G> { habit, settings };
    let local = |learned| Effort { learned, ..Effort::of(Level::Local) };
    let [before, after] = [None, Some(&learned)]
        .map(|it| 100.0 * club.share_copied(&local(it), FRESH..FRESH + deals / 3).mean);
    let signed = |Estimate { mean, margin }| format!("{mean:+.2} ± {margin:.2}");
    let floor = club.scores(
        Level::Local,
        local(Some(&misled)),
        Level::Normal.into(),
        FRESH..FRESH + deals / 3,
    );
    let gain = club.experts_gain(&learned, PLAYOUTS, FRESH..FRESH + deals);
    println!(
        "| {} | {before:.0}% | {after:.0}% | {} | {} |",
        G::NAME,
        signed(gain),
        signed(Estimate::of(&floor))
    );
}

fn main() {
    println!(
        "| Game | `local` copies, before | After | `expert` gains | `local`, taught nonsense |"
    );
    row::<Bettler>(hoards, squanders, &[("rounds", 1)], 600);
    row::<President>(hoards, squanders, &[("rounds", 1), ("seats", 4)], 200);
    row::<Sheepshead>(leads_backwards, blusters, &[("hands", 1)], 1200);
}
