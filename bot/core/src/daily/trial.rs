//! A day's deal played without a table: by `expert`, and to find cards on which skill shows.

use bettler_engine::search::Effort;
use bettler_engine::{Cue, Level, Seat, Seed, Time};
use rand::seq::IndexedRandom;
use rand::{Rng, RngCore};

use super::deal::OPPONENTS;
use super::{Deal, Score};
use crate::games::AnyMatch;
use crate::ids::GameKind;
use crate::settings::HostSettings;
use crate::table::computer_rng;

const CANDIDATES: usize = 16;
/// A candidate is played by each of these. The number is the chance that a move is made at random.
const STRONG: [(Level, f64); 3] = [(Level::Hard, 0.0), (Level::Hard, 0.08), (Level::Hard, 0.08)];
const WEAK: [(Level, f64); 3] = [(Level::Normal, 0.0), (Level::Normal, 0.2), (Level::Hard, 0.3)];
const NO_SEARCH: Effort = Effort::with_playouts(0);

/// A match that waits for a decision of the day's seat, or is over.
pub struct Trial<'a> {
    deal: &'a Deal,
    game: AnyMatch,
    deals: usize,
    /// How often the day's seat has had a choice.
    pub decisions: u32,
    /// What each other move has brought about, and so how long a table would pause after it.
    pub cues: Vec<Cue>,
}

impl<'a> Trial<'a> {
    /// All methods return `None` if the game refuses its options, its cards or a move.
    pub fn begin(deal: &'a Deal) -> Option<Trial<'a>> {
        let game = deal.game.start(&deal.options.settings(deal.game, true)).ok()?;
        let mut trial = Trial { deal, game, deals: 0, decisions: 0, cues: Vec::new() };
        trial.play_on().map(|()| trial)
    }

    /// The move of a computer in the day's seat, from what that seat knows.
    pub fn advice(&self, level: Level, effort: &Effort) -> Option<String> {
        let mut rng = computer_rng(self.deal.proof.seed, self.deal.seat, [self.decisions]);
        self.advice_for(self.deal.seat, level, effort, &mut rng)
    }

    /// Makes a move for the day's seat, and all that follow until its next decision.
    pub fn decide(&mut self, notation: &str) -> Option<()> {
        self.game.act(self.deal.seat, notation, None, Time::default()).ok()?;
        self.decisions += 1;
        self.play_on()
    }

    /// `None` until the match is over.
    pub fn score(&self) -> Option<Score> {
        self.game.outcome()?;
        let deals = self.game.scorecard().deals.into_iter();
        Some(Score(deals.map(|points| points[self.deal.seat.index()]).collect()))
    }

    /// Has a computer play to the end, which makes a share of its moves, its `slips`, at random.
    pub fn play_out(
        &mut self,
        (level, slips): (Level, f64),
        effort: &Effort,
        rng: &mut dyn RngCore,
    ) -> Option<Score> {
        while self.game.outcome().is_none() {
            let notation = match rng.random_bool(slips) {
                true => self.game.choices(self.deal.seat).choose(rng).cloned(),
                false => self.advice_for(self.deal.seat, level, effort, rng),
            };
            self.decide(&notation?)?;
        }
        self.score()
    }

    fn advice_for(
        &self,
        seat: Seat,
        level: Level,
        effort: &Effort,
        rng: &mut dyn RngCore,
    ) -> Option<String> {
        Some(self.game.adviser(seat, None, level)(effort, rng)?.notation)
    }

    fn play_on(&mut self) -> Option<()> {
        let mut rng = computer_rng(self.deal.proof.seed, self.deal.seat, []);
        while self.game.outcome().is_none() {
            if self.game.wants_deal() {
                self.game.deal(&mut self.deal.proof.shuffler(self.deals), Time::default()).ok()?;
                self.deals += 1;
            }
            let mut seats = Seat::all(self.game.seats()).map(|it| (it, self.game.choices(it)));
            let (seat, mut choices) = seats.find(|(_, choices)| !choices.is_empty())?;
            let notation = match choices.len() {
                1 => choices.pop(),
                _ if seat == self.deal.seat => break,
                _ => self.advice_for(seat, OPPONENTS, &NO_SEARCH, &mut rng),
            };
            self.cues.push(self.game.act(seat, &notation?, None, Time::default()).ok()?.0);
        }
        Some(())
    }
}

/// Of the deals that `seed` leads to, the one on which strong players beat weak ones most often.
/// None of them searches, which keeps this quick.
pub fn choose(game: GameKind, seed: Seed, settings: &HostSettings) -> Option<Deal> {
    let mut rng = computer_rng(seed, Seat(0), []);
    let candidates = (0..CANDIDATES).filter_map(|_| {
        let deal = Deal::new(game, Seed(rng.random()), settings)?;
        let mut play = |player| Trial::begin(&deal)?.play_out(player, &NO_SEARCH, &mut rng);
        let strong: Vec<_> = STRONG.into_iter().map(&mut play).collect::<Option<_>>()?;
        let weak: Vec<_> = WEAK.into_iter().map(&mut play).collect::<Option<_>>()?;
        let leads = strong.iter().flat_map(|one| weak.iter().map(|other| one.lead_over(other)));
        Some((leads.sum::<i32>(), deal))
    });
    candidates.max_by_key(|(lead, _)| *lead).map(|(_, deal)| deal)
}
