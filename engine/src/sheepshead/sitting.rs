//! A sitting: its deals, the doublers between them, and the scorecard.

use rand::RngCore;
use serde::{Deserialize, Serialize};

use super::deal::{Dealt, dealer_for};
use super::options::SPECS;
use super::snapshot::Snapshot;
use super::{
    Claim, Deal, Event, Move, Phase, Refusal, Round, Rules, View, computer, house, sample, typed,
};
use crate::analysis::Analysis;
use crate::card::Card;
use crate::card_set::CardSet;
use crate::effort::Effort;
use crate::fairness::Shuffler;
use crate::game::{Advice, BadDeal, Cue, Game, Misread, Outcome};
use crate::house_rules::HouseRules;
use crate::level::Level;
use crate::options::{OptionError, OptionSpec, Settings};
use crate::seat::{Seat, Viewer};
use crate::time::Time;

/// After this many pass-outs in a row, the next seat deals.
const PASS_OUTS_PER_DEALER: u32 = 3;

/// One sitting of Sheepshead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Snapshot", try_from = "Snapshot")]
pub struct Sheepshead {
    /// The rules of the latest deal.
    pub(super) rules: Rules,
    pub(super) scorecard: Vec<Row>,
    /// The doubled hands still to be completed.
    pub(super) doublers: u32,
    /// The deals passed out since a hand was last played.
    pub(super) pass_outs: u32,
    /// The seats added since the latest deal.
    pub(super) newcomers: usize,
    /// The latest deal, kept until the next.
    pub(super) dealt: Option<Dealt>,
}

/// One hand on the scorecard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picker: Option<Seat>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sat_out: Option<Seat>,
    /// One for each seat that the table had then.
    pub payments: Vec<i32>,
}

impl Row {
    /// What `seat` won or lost, or `None` if it was not dealt in.
    pub fn payment(&self, seat: Seat) -> Option<i32> {
        self.payments.get(seat.index()).copied().filter(|_| self.sat_out != Some(seat))
    }
}

impl Sheepshead {
    /// The rules of the latest deal, or before any deal, of the first.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The latest deal with all cards known. Computer players get it from a [`Game::sample`].
    pub fn round(&self) -> Option<&Round> {
        self.dealt.as_ref().map(|dealt| &dealt.round)
    }

    pub(super) fn phase(&self) -> Phase {
        match self.round() {
            None => Phase::BeforeDeal,
            Some(_) if self.scorecard.len() >= self.rules.options.hands => Phase::MatchOver,
            Some(round) => round.phase,
        }
    }

    /// The rules for `more` seats than the latest deal had, if they allow it.
    pub(super) fn grown(&self, more: usize) -> Option<Rules> {
        (0..more).try_fold(self.rules.clone(), |rules, _| rules.grown())
    }

    fn next_rules(&self) -> Rules {
        self.grown(self.newcomers).expect("newcomers are only let in where the rules allow")
    }

    /// Eldest for the deal to come, unless that is the first.
    fn next_eldest(&self) -> Option<Seat> {
        let dealt = self.dealt.as_ref()?;
        let again = match dealt.history.last() {
            Some(Event::Misdeal { .. }) => true,
            _ => !self.pass_outs.is_multiple_of(PASS_OUTS_PER_DEALER),
        };
        let dealer = dealer_for(dealt.round.eldest, self.rules.options.seats);
        Some(Seat((dealer.0 + if again { 1 } else { 2 }) % self.seats() as u8))
    }

    fn end_deal(&mut self, round: &Round, last_move: Move) {
        if round.phase == Phase::HandOver {
            let seats = self.rules.options.seats;
            self.scorecard.push(Row {
                picker: round.picker,
                sat_out: Seat::all(seats).find(|&seat| !round.playing.contains(seat)),
                payments: round.tally(&self.rules).settle().payments[..seats].to_vec(),
            });
            self.doublers = self.doublers.saturating_sub(1);
            self.pass_outs = 0;
        } else if last_move == Move::Pass {
            self.doublers += 1;
            self.pass_outs += 1;
        }
    }
}

impl Game for Sheepshead {
    const NAME: &'static str = "sheepshead";
    const OPTIONS: &'static [OptionSpec] = SPECS;
    const LEVELS: &'static [Level] = Level::ALL;
    const HOUSE_RULES: Option<HouseRules> = Some(house::FILES);

    type Move = Move;
    type Deal = Deal;
    type View = View;
    type Refusal = Refusal;
    type Claim = Claim;

    fn new(settings: &Settings) -> Result<Sheepshead, OptionError> {
        Ok(Sheepshead {
            rules: Rules::read(settings)?,
            scorecard: Vec::new(),
            doublers: 0,
            pass_outs: 0,
            newcomers: 0,
            dealt: None,
        })
    }

    fn settings(&self) -> Settings {
        self.next_rules().settings()
    }

    fn seats(&self) -> usize {
        self.rules.options.seats + self.newcomers
    }

    fn add_seat(&mut self) -> bool {
        let fits = self.wants_deal() && self.grown(self.newcomers + 1).is_some();
        self.newcomers += usize::from(fits);
        fits
    }

    fn wants_deal(&self) -> bool {
        matches!(self.phase(), Phase::BeforeDeal | Phase::ThrownIn | Phase::HandOver)
    }

    fn shuffle(&self, shuffler: &mut Shuffler) -> Deal {
        Deal::shuffled(&self.next_rules(), self.next_eldest(), shuffler)
    }

    fn deal(&mut self, deal: &Deal, _now: Time) -> Result<(), BadDeal> {
        if !self.wants_deal() {
            return Err(BadDeal("no deal is due".into()));
        }
        let due = self.next_eldest();
        if let Some((due, first)) = due.zip(deal.first).filter(|(due, first)| due != first) {
            return Err(BadDeal(format!("seat {} is eldest, not seat {}", due.0, first.0)));
        }
        let rules = self.next_rules();
        let deal = Deal { first: due.or(deal.first), ..deal.clone() };
        self.dealt = Some(Dealt::new(&rules, deal, self.doublers > 0).map_err(BadDeal)?);
        (self.rules, self.newcomers) = (rules, 0);
        Ok(())
    }

    fn choices(&self, seat: Seat) -> Vec<Move> {
        self.round().map_or_else(Vec::new, |round| round.choices(&self.rules, seat))
    }

    fn forced(&self, seat: Seat) -> Option<Move> {
        let round = self.round().filter(|round| round.turn() == Some(seat))?;
        let has_no_choice = match round.phase {
            Phase::Picking => round.is_stuck(&self.rules, seat),
            Phase::Playing => round.hand(seat).len() == 1,
            _ => false,
        };
        if has_no_choice { self.choices(seat).pop() } else { None }
    }

    fn window(&self) -> Option<Move> {
        self.phase().is_window().then_some(Move::Decline)
    }

    fn window_order(&self) -> Vec<Seat> {
        self.round().into_iter().flat_map(|round| round.asked.clockwise(round.eldest)).collect()
    }

    fn act(&mut self, seat: Seat, chosen: &Move, _now: Time) -> Result<Cue, Refusal> {
        let dealt = self.dealt.as_mut().ok_or(Refusal::NoHand)?;
        let cue = dealt.act(&self.rules, seat, *chosen)?;
        if cue == Cue::DealOver {
            let round = dealt.round;
            self.end_deal(&round, *chosen);
        }
        Ok(cue)
    }

    fn view(&self, viewer: Viewer) -> View {
        View::of(self, viewer)
    }

    fn scores(&self) -> Vec<i32> {
        let total = |seat| self.scorecard.iter().filter_map(|row| row.payment(seat)).sum();
        Seat::all(self.seats()).map(total).collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.phase() == Phase::MatchOver).then(|| {
            let scores = self.scores();
            let best = scores.iter().max();
            let winners =
                Seat::all(scores.len()).filter(|s| scores.get(s.index()) == best).collect();
            Outcome { scores, winners, counts: true, reactions_ms: Vec::new() }
        })
    }

    fn cards(&self) -> Vec<Card> {
        let Some(round) = self.round() else { return Vec::new() };
        let aside = if round.picker.is_some() { round.bury } else { round.blind };
        let places = round.hands.into_iter().chain([aside, round.pile.cards, round.gone]);
        places.flat_map(CardSet::iter).collect()
    }

    fn sample(view: &View, rng: &mut dyn RngCore) -> Sheepshead {
        sample::sample(view, rng)
    }

    fn advise(view: &View, level: Level, rng: &mut dyn RngCore) -> Option<Advice<Sheepshead>> {
        Sheepshead::advise_with(view, level, &Effort::of(level), rng)
    }

    fn advise_with(
        view: &View,
        level: Level,
        effort: &Effort,
        rng: &mut dyn RngCore,
    ) -> Option<Advice<Sheepshead>> {
        computer::advise(view, level, effort, rng).map(Advice::new)
    }

    fn analyse(
        view: &View,
        about: Option<&Move>,
        effort: &Effort,
        rng: &mut dyn RngCore,
    ) -> Option<Analysis<Claim, Move>> {
        computer::analyse(view, about.copied(), effort, rng)
    }

    fn interpret(view: &View, text: &str) -> Result<Move, Misread> {
        typed::interpret(view, text)
    }
}
