//! Measuring one player against a table of another.
//!
//! The candidate plays the same cards from every seat, which cancels much of the luck of the deal.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::catalog::{NotSearched, for_game};
use crate::effort::Effort;
use crate::fairness::{Proof, Seed};
use crate::game::Game;
use crate::level::Level;
use crate::options::{OptionError, Settings};
use crate::quote::quoted;
use crate::record::{Record, RecordedMove};
use crate::search::{Model, MoveOf, Policies, choose_by};
use crate::seat::{Seat, Viewer};
use crate::suggestion::to_move;
use crate::time::Time;

/// Which computer player takes a seat: a level, or one that exists only for comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Level(Level),
    /// Fixed rules other than those of `normal`: the lowest set in Bettler and President, and the
    /// textbook player in Sheepshead.
    Baseline,
    /// The network's first choice, with no search.
    Network,
    /// The search of `expert`, with the baseline player in place of the network.
    PlainSearch,
}

const OTHER_STYLES: [(Style, &str); 3] = [
    (Style::Baseline, "baseline"),
    (Style::Network, "network"),
    (Style::PlainSearch, "plain-search"),
];

/// Text that is not the name of a [`Style`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0} is no player; there are easy, normal, hard, expert, local, baseline, network and plain-search"
)]
pub struct UnknownStyle(String);

impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(text: &str) -> Result<Style, UnknownStyle> {
        let other = OTHER_STYLES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
        let style = text.parse().ok().map(Style::Level).or(other.map(|&(style, _)| style));
        style.ok_or_else(|| UnknownStyle(quoted(text)))
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Style::Level(level) => level.fmt(f),
            _ => f.pad(OTHER_STYLES.iter().find(|(style, _)| style == self).ok_or(fmt::Error)?.1),
        }
    }
}

/// A computer player and its search budget.
#[derive(Clone, Copy, Debug)]
pub struct Player<'a> {
    pub style: Style,
    pub effort: Effort<'a>,
}

/// A player with the style's default budget.
impl From<Style> for Player<'_> {
    fn from(style: Style) -> Self {
        let level = if let Style::Level(level) = style { level } else { Level::Expert };
        Player { style, effort: Effort::of(level) }
    }
}

impl From<Level> for Player<'_> {
    fn from(level: Level) -> Self {
        Style::Level(level).into()
    }
}

impl Player<'_> {
    fn choose<M: Model>(
        &self,
        game: &M::Game,
        seat: Seat,
        rng: &mut ChaCha8Rng,
    ) -> Option<MoveOf<M>> {
        let view = game.view(Viewer::Seat(seat));
        let (policies, playouts) = match self.style {
            Style::Level(level) => {
                return M::Game::advise_with(&view, level, &self.effort, rng).map(|a| a.chosen);
            }
            Style::Baseline => (Policies::BASELINE, 0),
            Style::Network => (Policies::of::<M>(&self.effort), 0),
            Style::PlainSearch => (Policies::BASELINE, self.effort.playouts),
        };
        choose_by::<M>((&view, seat), policies, playouts, rng)
    }
}

/// Who plays against the candidate.
#[derive(Clone, Copy)]
pub enum Field<'a> {
    Player(Player<'a>),
    /// Gives the next move of a record, in notation. It must give the same record the same answer.
    Outside(&'a dyn Fn(&Record) -> Result<String, String>),
}

impl<'a, P: Into<Player<'a>>> From<P> for Field<'a> {
    fn from(player: P) -> Self {
        Field::Player(player.into())
    }
}

/// A mean, and half the width of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    /// 1.96 standard errors; infinite for fewer than two results.
    pub margin: f64,
}

impl Estimate {
    pub fn of(results: &[f64]) -> Estimate {
        let count = results.len() as f64;
        let mean = results.iter().sum::<f64>() / count.max(1.0);
        let squares: f64 = results.iter().map(|result| (result - mean).powi(2)).sum();
        let error =
            if count > 1.0 { (squares / (count - 1.0) / count).sqrt() } else { f64::INFINITY };
        Estimate { mean, margin: 1.96 * error }
    }
}

/// One measurement: a candidate against a table of another player.
#[derive(Clone)]
pub struct Contest<'a> {
    pub game: &'a str,
    /// In Sheepshead, `hands` is 1 unless it is set.
    pub settings: Settings,
    pub candidate: Player<'a>,
    /// Plays all other seats.
    pub field: Field<'a>,
    /// Each seed gives the cards of one match, which is played once from every seat.
    pub seeds: Range<u64>,
}

/// The results of a [`Contest`].
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub seats: usize,
    /// The mean score of all seats, which is what equal players get.
    pub par: f64,
    /// For each seed, the candidate's mean score in a match.
    pub scores: Vec<f64>,
    /// How long the candidate took wherever it had more than one legal move, the shortest first.
    pub times: Vec<Duration>,
}

impl Report {
    pub fn score(&self) -> Estimate {
        Estimate::of(&self.scores)
    }

    pub fn mean_time(&self) -> Duration {
        self.times.iter().sum::<Duration>().div_f64(self.times.len().max(1) as f64)
    }

    /// The time within which this share of the moves was made.
    pub fn time_within(&self, share: f64) -> Duration {
        let at = (self.times.len().saturating_sub(1) as f64 * share).round() as usize;
        self.times.get(at).copied().unwrap_or_default()
    }
}

/// Why a contest cannot be held.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadContest {
    #[error(transparent)]
    Game(#[from] NotSearched),
    #[error(transparent)]
    Options(#[from] OptionError),
    #[error("the outside player failed: {0}")]
    Outside(String),
}

impl Contest<'_> {
    /// Plays every match. `clock` times the moves, and `progress` is called after each seed.
    pub fn run(
        &self,
        clock: &dyn Fn() -> Duration,
        progress: &mut dyn FnMut(),
    ) -> Result<Report, BadContest> {
        for_game!(self.game, run(self, clock, progress))?
    }
}

fn run<M: Model>(
    contest: &Contest,
    clock: &dyn Fn() -> Duration,
    progress: &mut dyn FnMut(),
) -> Result<Report, BadContest> {
    let mut options = contest.settings.clone();
    if M::Game::OPTIONS.iter().any(|option| option.key == "hands") {
        options.entry("hands".into()).or_insert(1.into());
    }
    let game = M::Game::new(&options)?;
    let start = Record { game: M::Game::NAME.into(), options, ..Record::default() };
    let seats = game.seats();
    let mut report = Report { seats, par: 0.0, scores: Vec::new(), times: Vec::new() };
    for seed in contest.seeds.clone() {
        // The matches on one seed share many positions, in which the field need not think again.
        let (mut known, mut total) = (HashMap::new(), 0);
        for own in Seat::all(seats) {
            let scores = play(game.clone(), start.clone(), seed, |game, record, seat, rng| {
                if seat == own {
                    let start = clock();
                    let chosen = contest.candidate.choose::<M>(game, seat, rng);
                    report.times.push(clock().saturating_sub(start));
                    return Ok(chosen.expect("it has choices"));
                }
                let position: Vec<_> = record.moves.iter().map(|it| it.notation.clone()).collect();
                let chosen = match (known.get(&position), contest.field) {
                    (Some(&chosen), _) => chosen,
                    (_, Field::Player(it)) => {
                        it.choose::<M>(game, seat, rng).expect("it has choices")
                    }
                    (_, Field::Outside(ask)) => {
                        legal(game, seat, &ask(record).map_err(BadContest::Outside)?)?
                    }
                };
                known.insert(position, chosen);
                Ok(chosen)
            })?;
            report.par = f64::from(scores.iter().sum::<i32>()) / seats as f64;
            total += scores[own.index()];
        }
        report.scores.push(f64::from(total) / seats as f64);
        progress();
    }
    report.times.sort();
    Ok(report)
}

fn legal<G: Game>(game: &G, seat: Seat, notation: &str) -> Result<G::Move, BadContest> {
    let chosen = notation.parse().ok().filter(|chosen| game.choices(seat).contains(chosen));
    chosen.ok_or_else(|| BadContest::Outside(format!("{} is no legal move", quoted(notation))))
}

/// The scores of a match in which `choose` makes every move that has an alternative. Each move has
/// its own random stream, so that matches on one seed diverge only where the players differ.
fn play<G: Game>(
    mut game: G,
    mut record: Record,
    seed: u64,
    mut choose: impl FnMut(&G, &Record, Seat, &mut ChaCha8Rng) -> Result<G::Move, BadContest>,
) -> Result<Vec<i32>, BadContest> {
    let proof = Proof::new(Seed([0; 32]), vec![seed.to_string()]);
    while game.wants_deal() {
        let deal = game.shuffle(&mut proof.shuffler(record.deals.len()));
        game.deal(&deal, Time(0)).expect("a shuffled deal is valid");
        record.deals.push(serde_json::to_value(deal).expect("a deal is plain data"));
        while let Some(seat) = to_move(&game) {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            rng.set_stream(record.moves.len() as u64);
            let chosen = match &game.choices(seat)[..] {
                [only] => only.clone(),
                _ => choose(&game, &record, seat, &mut rng)?,
            };
            assert!(game.act(seat, &chosen, Time(0)).is_ok(), "{chosen} is illegal");
            record.moves.push(RecordedMove::new(seat, chosen));
        }
    }
    Ok(game.scores())
}
