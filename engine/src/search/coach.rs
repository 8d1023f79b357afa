//! Thinks a decision through: the race gives the moves' values, and a closer look at the playouts
//! of two of them gives the reasons.

use rand::RngCore;

use super::best_move::{LEAST_MISTAKE, Textbook, settle};
use super::line::Line;
use super::model::{Model, MoveOf, ViewOf};
use super::policy::Policies;
use super::race::{PRUNE_EVERY, Race};
use crate::analysis::{Analysis, Appraisal, Explained, Goal, Reason};
use crate::effort::Effort;
use crate::game::Game;
use crate::seat::Seat;

/// The coach uses at least this many playouts, whatever the load.
pub(crate) const LEAST_COACH_PLAYOUTS: u32 = 200;
/// A line is followed on one deal for each so many playouts of the budget.
const PLAYOUTS_PER_TRACE: usize = 32;
const MOST_TRACES: usize = 256;
/// What is said of the hidden cards rests on at least this many deals.
const LEAST_DEALS: usize = 240;
const OTHERS_SHOWN: usize = 4;
/// Chances of a goal that is less likely than this would not tell the moves apart.
const WITHIN_REACH: f32 = 0.1;
/// Half a 95% interval in standard errors, where those are estimated from a dozen chains.
const MARGIN_STD_ERRORS: f32 = 2.2;

type ClaimOf<M> = <<M as Model>::Game as Game>::Claim;
type ReasonOf<M> = Reason<ClaimOf<M>, MoveOf<M>>;
type LineOf<M> = Line<MoveOf<M>, <M as Coach>::Trace>;

/// What a game must offer to have its moves explained.
pub(crate) trait Coach: Model {
    /// Notes on one playout, from the side of the seat that decides.
    type Trace: Default;

    /// What is said where nothing else is true: of a move that is clearly the best, of one that is
    /// as good as its rival, and of a mistake.
    const BEST: ClaimOf<Self>;
    const AS_GOOD: ClaimOf<Self>;
    const NO_PLAN: ClaimOf<Self>;

    /// The move that needs no search, if there is one.
    fn obvious(view: &ViewOf<Self>) -> Option<MoveOf<Self>>;

    fn textbook(view: &ViewOf<Self>) -> Option<Textbook<MoveOf<Self>>>;

    /// The seat's goal, and the least payoff that reaches it.
    fn goal(&self, state: &Self::State) -> (Goal, f32);

    /// Like [`goal`](Self::goal), for a seat that can hardly reach that.
    fn lesser_goal(&self, state: &Self::State) -> (Goal, f32) {
        self.goal(state)
    }

    /// Whether two moves are the same in all but name.
    fn are_equal(_view: &ViewOf<Self>, one: MoveOf<Self>, other: MoveOf<Self>) -> bool {
        Self::alike(one, other)
    }

    /// Makes a move of a playout, and notes what it means for `me`.
    fn trace(
        &self,
        trace: &mut Self::Trace,
        me: Seat,
        state: &mut Self::State,
        made: (Seat, MoveOf<Self>),
    );

    /// What a move does. `rival` is missing if there is no other move that differs.
    fn purpose(
        view: &ViewOf<Self>,
        line: &LineOf<Self>,
        rival: Option<&LineOf<Self>>,
    ) -> Option<ReasonOf<Self>>;

    /// What a move does better than its rival, beyond what its `purpose` says.
    fn contrast(
        view: &ViewOf<Self>,
        line: &LineOf<Self>,
        rival: &LineOf<Self>,
        purpose: Option<ClaimOf<Self>>,
    ) -> Option<ReasonOf<Self>>;

    /// What the view and the deals that were drawn for it say of the hidden cards.
    fn insights(view: &ViewOf<Self>, deals: &[Self::State]) -> Vec<ReasonOf<Self>>;
}

/// See [`Game::analyse`]. `view` is that of `seat`, which must have choices, `about` among them.
pub(crate) fn analyse<M: Coach>(
    (view, seat): (&ViewOf<M>, Seat),
    about: Option<MoveOf<M>>,
    effort: &Effort,
    rng: &mut dyn RngCore,
) -> Option<Analysis<ClaimOf<M>, MoveOf<M>>> {
    let (sample, playouts) =
        (M::Game::sample(view, rng), effort.playouts.max(LEAST_COACH_PLAYOUTS));
    let (model, policies) = (M::of(&sample), Policies::of::<M>(effort));
    let mut race = Race::new(&model, policies, (view, seat), &sample, playouts, rng)?;
    let asked = about.map(|choice| race.enter(choice));
    let best = match M::obvious(view) {
        Some(obvious) => race.enter(obvious),
        None => settle(&mut race, M::textbook(view)?),
    };
    let traces = (playouts as usize / PLAYOUTS_PER_TRACE).clamp(PRUNE_EVERY, MOST_TRACES);
    let (goal, enough) = model.goal(&race.state);
    race.draw(LEAST_DEALS);
    let mut study = Study { race, view, best, enough, shown: (goal, enough), traces };
    let subject = asked.unwrap_or(best);
    let others = study.shortlist(subject);
    if study.chance(best, enough) < WITHIN_REACH {
        study.shown = model.lesser_goal(&study.race.state);
    }

    let choice = |at: usize| study.race.candidates[at].choice;
    let next = others.iter().copied().find(|&at| !M::are_equal(view, choice(at), choice(subject)));
    let mut line = study.line(subject);
    line.chosen = about.unwrap_or(line.chosen);
    let rival = if line.is_sound { next } else { Some(best) }.map(|at| study.line(at));
    let (at, mut subject) = (subject, study.explain(subject, &line, rival.as_ref()));
    // Where the next best is much the same, what is wrong with a worse move tells more.
    for &other in others.iter().filter(|&&other| Some(other) != next) {
        if subject.reasons[0].claim == M::AS_GOOD {
            let worse = study.line(other);
            let against_worse = study.explain(at, &line, Some(&worse));
            if !worse.is_sound && against_worse.reasons[0].claim != M::BEST {
                subject = against_worse;
            }
        }
    }
    let better = rival.filter(|_| !line.is_sound).map(|better| {
        let mut better = study.explain(best, &better, Some(&line));
        // A purpose that the mistake serves too does not say why it was one.
        if better.reasons.len() > 1 && better.reasons[0].claim == subject.reasons[0].claim {
            better.reasons.remove(0);
        }
        better
    });
    let deals: Vec<_> = study.race.guesses.iter().map(|guess| guess.state).collect();
    Some(Analysis {
        subject,
        better,
        others: others.into_iter().map(|at| study.appraise(at)).collect(),
        goal: study.shown.0,
        insights: M::insights(view, &deals),
        scale: study.race.scale,
    })
}

/// A race that has been run.
struct Study<'a, M: Coach> {
    race: Race<'a, M>,
    view: &'a ViewOf<M>,
    best: usize,
    /// The least payoff that reaches the goal.
    enough: f32,
    /// The goal of an [`Appraisal`]'s chance, and the same for that.
    shown: (Goal, f32),
    traces: usize,
}

impl<M: Coach> Study<'_, M> {
    /// The best few candidates besides `subject`. They get enough deals for their figures to be shown.
    fn shortlist(&mut self, subject: usize) -> Vec<usize> {
        [subject, self.best].into_iter().for_each(|at| self.race.extend(at, self.traces));
        let mut others: Vec<_> =
            (0..self.race.candidates.len()).filter(|&at| at != subject).collect();
        others.iter().for_each(|&at| self.race.extend(at, self.traces / 8));
        let rank = |race: &Race<M>, others: &mut [usize]| {
            let behind = |at: &usize| race.gap(*at, self.best).mean;
            others.sort_by(|one, other| behind(one).total_cmp(&behind(other)));
        };
        rank(&self.race, &mut others);
        // Moves that are the same in all but name would crowd out the others.
        let mut shown: Vec<usize> = Vec::new();
        for at in others {
            let choice = |at: usize| self.race.candidates[at].choice;
            let is_new = |&other: &usize| !M::are_equal(self.view, choice(other), choice(at));
            if shown.len() < OTHERS_SHOWN && shown.iter().chain([&subject]).all(is_new) {
                shown.push(at);
            }
        }
        shown.iter().for_each(|&at| self.race.extend(at, self.traces / 2));
        rank(&self.race, &mut shown);
        shown
    }

    /// A candidate that was dropped is measured against the best on the deals that it had.
    fn appraise(&self, at: usize) -> Appraisal<MoveOf<M>> {
        let (own, best) = (&self.race.candidates[at], &self.race.candidates[self.best].payoffs);
        let gap = self.race.gap(at, self.best);
        Appraisal {
            choice: own.choice,
            value: best.iter().sum::<f32>() / best.len() as f32 - gap.mean,
            margin: if at == self.best { 0.0 } else { MARGIN_STD_ERRORS * gap.error },
            chance: self.chance(at, self.shown.1),
        }
    }

    /// Of a payoff of at least `enough`.
    fn chance(&self, at: usize, enough: f32) -> f32 {
        let [own, best] = [at, self.best].map(|at| &self.race.candidates[at].payoffs);
        let chance = |payoffs: &[f32]| super::line::share(payoffs, |it| *it >= enough);
        let deals = own.len().min(best.len());
        (chance(best) - chance(&best[..deals]) + chance(&own[..deals])).clamp(0.0, 1.0)
    }

    fn line(&mut self, at: usize) -> LineOf<M> {
        let Appraisal { choice, value, margin, .. } = self.appraise(at);
        let (loss, chance) = (self.race.gap(at, self.best).mean, self.chance(at, self.enough));
        let is_sound = loss <= margin.max(LEAST_MISTAKE * self.race.scale)
            || M::are_equal(self.view, choice, self.race.candidates[self.best].choice);
        let Race { guesses, scorer, seat: me, .. } = &mut self.race;
        let (model, me) = (scorer.model, *me);
        // An odd stride visits every chain.
        let stride = (guesses.len() / self.traces).saturating_sub(1) | 1;
        let traced = guesses.iter().step_by(stride).take(self.traces).map(|guess| {
            let mut trace = M::Trace::default();
            let policy = |seat: Seat| guess.policies[seat.index()];
            scorer.play_out_by(policy, guess.state, (me, choice), |state, seat, chosen| {
                model.trace(&mut trace, me, state, (seat, chosen));
            });
            trace
        });
        Line { chosen: choice, value, chance, is_sound, traces: traced.collect() }
    }

    fn explain(
        &self,
        at: usize,
        line: &LineOf<M>,
        rival: Option<&LineOf<M>>,
    ) -> Explained<ClaimOf<M>, MoveOf<M>> {
        let appraisal = Appraisal { choice: line.chosen, ..self.appraise(at) };
        let purpose = M::purpose(self.view, line, rival);
        let contrast = rival.filter(|_| line.is_sound).and_then(|rival| {
            Some(
                M::contrast(self.view, line, rival, purpose.map(|it| it.claim))?
                    .against(rival.chosen),
            )
        });
        let mut reasons: Vec<_> = purpose.into_iter().chain(contrast).collect();
        if reasons.is_empty() {
            reasons.push(match rival {
                Some(rival) if line.is_sound => {
                    let claim = if rival.is_sound { M::AS_GOOD } else { M::BEST };
                    Reason::new(claim).against(rival.chosen).figures((line.value, rival.value))
                }
                _ => Reason::new(M::NO_PLAN),
            });
        }
        Explained { appraisal, reasons }
    }
}
