//! Holds everything that the coach says to its claim, against the real cards.
//!
//! Tables of mixed levels play, and every decision is analysed. A fact is checked at once. For what
//! is foretold, the deal is played on from the move, and from its rival, by that table's players.

mod climbing;
mod positions;
mod sheepshead;

use std::collections::BTreeMap;

use bettler_engine::arena::Estimate;
use bettler_engine::search::Effort;
use bettler_engine::suggestion::to_move;
use bettler_engine::{Claim, Explained, Game, Level, Proof, Reason, Seat, Seed, Time, Viewer};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

/// The coach's least budget, unless `BETTLER_COACH_PLAYOUTS` gives another.
const PLAYOUTS: u32 = 200;
/// With fewer cases than this, a share says too little.
const ENOUGH_CASES: usize = 25;
/// `hard` plays here by its network alone.
const LEVELS: [Level; 9] = {
    use Level::*;
    [Hard, Hard, Hard, Hard, Normal, Normal, Normal, Normal, Easy]
};
/// These say no more than how the move scores.
const EMPTY: [&str; 6] = [
    "best-on-average",
    "no-difference",
    "no-plan",
    "wins-more",
    "as-good-as-won",
    "as-good-as-lost",
];

enum Check {
    Fact(bool),
    Likely(bool),
    /// What the reason's figure came to, and its rival's.
    Figure(f32),
    Figures(f32, f32),
    Both(Box<[Check; 2]>),
}

impl Check {
    fn and(self, other: Check) -> Check {
        Check::Both(Box::new([self, other]))
    }

    fn given(self, fact: bool) -> Check {
        self.and(Check::Fact(fact))
    }
}

/// One reason, with the truth about its position.
struct Case<'a, G: Game> {
    game: &'a G,
    seat: Seat,
    view: G::View,
    chosen: G::Move,
    reason: &'a Reason<G::Claim, G::Move>,
    /// The move that the analysis compares `chosen` with.
    rival: Option<G::Move>,
    levels: &'a [Level],
}

impl<G: Game> Case<'_, G> {
    /// The public view at the end of the deal, if it goes on with `first`.
    fn after(&self, first: &G::Move) -> G::View {
        let (mut game, mut rng) = (self.game.clone(), ChaCha8Rng::seed_from_u64(0));
        assert!(game.act(self.seat, first, Time(0)).is_ok());
        while let Some(seat) = to_move(&game) {
            let level = if seat == self.seat { Level::Hard } else { self.levels[seat.index()] };
            let chosen = quick_move(&game, seat, level, &mut rng);
            assert!(game.act(seat, &chosen, Time(0)).is_ok());
        }
        game.view(Viewer::Public)
    }

    fn end(&self) -> G::View {
        self.after(&self.chosen)
    }

    fn rival_end(&self) -> G::View {
        self.after(self.rival.as_ref().unwrap())
    }

    fn both<V: Into<f32>>(&self, measure: impl Fn(&G::View) -> V) -> Check {
        Check::Figures(measure(&self.end()).into(), measure(&self.rival_end()).into())
    }

    /// The view of the seat that the reason names.
    fn named(&self) -> G::View {
        self.game.view(Viewer::Seat(self.reason.seat.unwrap()))
    }
}

fn quick_move<G: Game>(game: &G, seat: Seat, level: Level, rng: &mut ChaCha8Rng) -> G::Move {
    match &game.choices(seat)[..] {
        [only] => only.clone(),
        _ => {
            let view = game.view(Viewer::Seat(seat));
            G::advise_with(&view, level, &Effort::with_playouts(0), rng).unwrap().chosen
        }
    }
}

#[derive(Default)]
struct Tally {
    cases: usize,
    came_true: Vec<f64>,
    /// What was foretold, and what came of it.
    figures: Vec<(f64, f64)>,
    /// By how much the move did better than its rival, in the direction that was claimed.
    edges: Vec<f64>,
}

impl Tally {
    fn note<G: Game>(&mut self, check: Check, case: &Case<G>) {
        let Reason { figure, rival_figure, .. } = *case.reason;
        match check {
            Check::Fact(holds) => {
                assert!(holds, "{:?} of {} in {:?}", case.reason, case.chosen, case.view);
            }
            Check::Likely(holds) => self.came_true.push(holds.into()),
            Check::Figure(real) => self.figures.push((figure.into(), real.into())),
            Check::Figures(own, rivals) => {
                self.figures.extend(
                    [(figure, own), (rival_figure, rivals)].map(|(a, b)| (a.into(), b.into())),
                );
                self.edges.push(((own - rivals) * (figure - rival_figure).signum()).into());
            }
            Check::Both(checks) => (*checks).into_iter().for_each(|check| self.note(check, case)),
        }
    }

    /// A line for the report, and whether the claim has failed.
    fn judge(&self) -> (String, bool) {
        let (mut line, mut failed) = (format!("{:5}", self.cases), false);
        if !self.came_true.is_empty() {
            let Estimate { mean, margin } = Estimate::of(&self.came_true);
            line += &format!("  came true {mean:.2}");
            failed |=
                mean + if self.cases < ENOUGH_CASES { margin.max(0.3) } else { 0.0 } < 2.0 / 3.0;
        }
        if !self.figures.is_empty() {
            let mean = |of: fn(&(f64, f64)) -> f64| {
                Estimate::of(&Vec::from_iter(self.figures.iter().map(of)))
            };
            let (told, real, error) =
                (mean(|it| it.0).mean, mean(|it| it.1).mean, mean(|it| it.0 - it.1));
            line += &format!("  foretold {told:.2}, was {real:.2}");
            failed |= self.cases >= ENOUGH_CASES
                && error.mean.abs() > error.margin + 0.1 * told.abs().max(1.0);
        }
        if !self.edges.is_empty() {
            let Estimate { mean, margin } = Estimate::of(&self.edges);
            line += &format!("  edge {mean:.2} ± {margin:.2}");
            failed |= self.cases >= ENOUGH_CASES && mean + margin < 0.0;
        }
        (line, failed)
    }
}

struct Report {
    tallies: BTreeMap<&'static str, Tally>,
    /// Of each hint for a decision with an alternative, its kind and whether it says nothing.
    hints: Vec<(&'static str, bool)>,
}

/// Analyses at least `decisions` decisions that have an alternative, going through `tables`.
fn examine<G: Game>(
    tables: &[Value],
    decisions: usize,
    kind_of: fn(&G::View) -> &'static str,
    check: fn(&Case<G>) -> Check,
) -> Report {
    let given = std::env::var("BETTLER_COACH_PLAYOUTS").map(|it| it.parse().unwrap());
    let effort = Effort::with_playouts(given.unwrap_or(PLAYOUTS));
    let mut report = Report { tallies: BTreeMap::new(), hints: Vec::new() };
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for options in tables.iter().cycle() {
        let mut game = G::new(&serde_json::from_value(options.clone()).unwrap()).unwrap();
        let levels = Vec::from_iter((0..game.seats()).map(|_| *LEVELS.choose(&mut rng).unwrap()));
        while game.wants_deal() {
            let proof = Proof::new(Seed(rng.random()), Vec::new());
            game.deal(&game.shuffle(&mut proof.shuffler(0)), Time(0)).unwrap();
            while let Some(seat) = to_move(&game) {
                let (view, choices) = (game.view(Viewer::Seat(seat)), game.choices(seat));
                // One move in five is any move, as in a review, and one in ten that is forced is asked about.
                let about = choices.choose(&mut rng).filter(|_| rng.random_ratio(1, 5));
                if choices.len() > 1 || rng.random_ratio(1, 10) {
                    let analysis = G::analyse(&view, about, &effort, &mut rng).unwrap();
                    let (subject, better) = (&analysis.subject, analysis.better.as_ref());
                    let choice = |it: &Explained<_, G::Move>| it.appraisal.choice.clone();
                    let next =
                        better.map(choice).or(analysis.others.first().map(|it| it.choice.clone()));
                    let of_subject = subject.reasons.iter().chain(&analysis.insights);
                    let of_subject = of_subject.map(|it| (it, choice(subject), next.clone()));
                    let of_better = better.into_iter().flat_map(|better| {
                        better.reasons.iter().map(|it| (it, choice(better), Some(choice(subject))))
                    });
                    for (reason, chosen, rival) in of_subject.chain(of_better) {
                        let is_listed = analysis
                            .others
                            .iter()
                            .any(|it| Some(&it.choice) == reason.rival.as_ref());
                        let rival = if is_listed { reason.rival.clone() } else { rival };
                        assert!(reason.rival.is_none() || reason.rival == rival, "{analysis:?}");
                        let view = view.clone();
                        let case = Case {
                            game: &game,
                            seat,
                            view,
                            chosen,
                            reason,
                            rival,
                            levels: &levels,
                        };
                        let tally = report.tallies.entry(reason.claim.key()).or_default();
                        tally.cases += 1;
                        tally.note(check(&case), &case);
                    }
                    let is_empty = subject.reasons.iter().all(|it| EMPTY.contains(&it.claim.key()));
                    if about.is_none() && choices.len() > 1 {
                        assert!(better.is_none(), "a hint is no mistake: {analysis:?}");
                        report.hints.push((kind_of(&view), is_empty));
                    }
                }
                let chosen = quick_move(&game, seat, levels[seat.index()], &mut rng);
                assert!(game.act(seat, &chosen, Time(0)).is_ok());
            }
        }
        if report.hints.len() >= decisions {
            break;
        }
    }
    report
}

impl Report {
    /// Each of `claims` but the `rare` ones must have been made.
    fn assert_true_and_full<C: Claim>(&self, claims: &[C], rare: &[C]) {
        let mut faults = Vec::new();
        for claim in claims {
            let Some(tally) = self.tallies.get(claim.key()) else {
                faults.extend(
                    (!rare.contains(claim) && !EMPTY.contains(&claim.key()))
                        .then(|| format!("{claim:?} was never claimed")),
                );
                continue;
            };
            let (line, failed) = tally.judge();
            println!("{:24}{line}", claim.key());
            faults.extend(failed.then(|| format!("{claim:?}{line}")));
        }
        let mut by_kind = BTreeMap::<_, Vec<f64>>::new();
        for &(kind, is_empty) in &self.hints {
            [kind, "all"]
                .into_iter()
                .for_each(|it| by_kind.entry(it).or_default().push(is_empty.into()));
        }
        for (kind, hints) in by_kind {
            let empty = Estimate::of(&hints).mean;
            println!("{kind}: {:.1} % of {} hints say nothing", 100.0 * empty, hints.len());
            let most = if kind == "all" { 0.03 } else { 0.08 };
            faults
                .extend((empty >= most).then(|| format!("{empty:.3} of {kind} hints say nothing")));
        }
        assert!(faults.is_empty(), "{faults:#?}");
    }
}
