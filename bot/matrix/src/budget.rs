//! Estimates the account's rate limit on events from the homeserver's refusals.
//!
//! Homeservers allow a burst and then one event every so often (the pace), and publish neither
//! number. Until a refusal shows the limit, or a run of events shows that there is none, the usual
//! one is suspected: that holds back only what can wait, and has urgent events go one at a time.
//! Times are in seconds from any fixed moment.

use std::collections::VecDeque;

const SENDS_REMEMBERED: usize = 100;
/// This long after a refusal, a message may go beyond the budget to see whether it still holds.
const PROBE_AFTER: f64 = 30.0;
/// So many events beyond the budget, with no refusal, show that the limit was lifted.
const SURPLUS_WHEN_LIFTED: u32 = 12;
const FORGOTTEN_AFTER: f64 = 30.0 * 60.0;
/// A refusal names its wait in whole seconds, rounded up.
const ROUNDING: f64 = 1.0;
const SHORTEST_PACE: f64 = 0.05;
/// Synapse's defaults, with a margin on the burst. One refusal is too little to measure the pace,
/// so these are assumed if they fit the sends so far.
const USUAL_PACE: f64 = 5.0;
const USUAL_BURST: f64 = 11.0;
/// The events that are kept for a deal: the word that it has begun, the hands, and the table.
const RESERVE: usize = 6;
/// Between two events that can wait, while the reserve is low by a limit that is only suspected.
const CAUTIOUS_PAUSE: f64 = 8.0;

/// What a message asks of the budget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Need {
    /// The reveal of a race, which uses the event that its countdown has reserved.
    Reveal,
    /// One event now, and one for the reveal so many seconds later.
    Countdown(f64),
    One,
    /// One event, at once if that leaves the reserve, and else after a pause that adds to it.
    Deferred,
    /// One event, if that leaves the reserve.
    Spare,
}

#[derive(Default)]
pub(crate) struct Budget {
    sends: VecDeque<f64>,
    limit: Option<Limit>,
    /// The homeserver has taken more than the usual limit allows, and has refused nothing since.
    is_unlimited: bool,
    /// When the last event that could wait was sent.
    deferred_at: Option<f64>,
}

struct Limit {
    pace: f64,
    burst: f64,
    /// When one event is allowed. Each `pace` after that allows another, up to `burst`.
    next: f64,
    /// The end of the wait that the last refusal named.
    blocked_until: f64,
    /// The start of a period in which the bot has used its whole allowance, and the events sent
    /// since. The pace is measured from it.
    sample: Option<(f64, u32)>,
    surplus: u32,
}

impl Limit {
    /// What `next` is when the whole burst is allowed.
    fn full(&self, now: f64) -> f64 {
        now - (self.burst - 1.0) * self.pace
    }
}

impl Budget {
    /// The sustained time between two events.
    pub(crate) fn pace(&self, now: f64) -> Option<f64> {
        self.limit(now).map(|limit| limit.pace)
    }

    /// The pace to reckon with: the usual one, until the homeserver has shown another or none.
    pub(crate) fn likely_pace(&self) -> Option<f64> {
        self.limit.as_ref().map(|limit| limit.pace).or((!self.is_unlimited).then_some(USUAL_PACE))
    }

    fn limit(&self, now: f64) -> Option<&Limit> {
        self.limit.as_ref().filter(|limit| now < limit.blocked_until + FORGOTTEN_AFTER)
    }

    /// The earliest time for a message, while `held` events are in flight or reserved.
    pub(crate) fn due(&self, need: Need, held: usize, now: f64) -> f64 {
        let deferred_at = self.deferred_at.unwrap_or(f64::NEG_INFINITY);
        let Some(limit) = self.limit(now) else {
            let left = USUAL_BURST - 1.0 - self.leads(USUAL_PACE, now).1;
            let allows = |events: usize| now + ((events + held) as f64 - left) * USUAL_PACE - 0.001;
            return match need {
                _ if self.is_unlimited => now,
                Need::Deferred | Need::Spare => {
                    allows(RESERVE + 1).min(deferred_at + CAUTIOUS_PAUSE)
                }
                Need::One | Need::Countdown(_) if held > 0 => allows(1),
                Need::One | Need::Countdown(_) | Need::Reveal => now,
            };
        };
        let next = limit.next.max(limit.full(now));
        // Less a millisecond, so that rounding cannot keep a full budget from counting as full.
        let allows = |events: usize| next + (events + held - 1) as f64 * limit.pace - 0.001;
        let spare = allows((RESERVE + 1).min(limit.burst as usize));
        let after_pause = |events, paces: f64| allows(events).max(deferred_at + paces * limit.pace);
        let due = match need {
            Need::Reveal => now,
            Need::Countdown(lead) => allows(1).max(allows(2) - lead),
            Need::One if held == 0 => allows(1).min(limit.blocked_until + PROBE_AFTER),
            Need::One => allows(1),
            Need::Deferred => spare.min(after_pause(2, 2.0)).min(after_pause(1, 6.0)),
            Need::Spare => spare,
        };
        due.max(limit.blocked_until)
    }

    pub(crate) fn sent(&mut self, need: Need, now: f64) {
        if matches!(need, Need::Deferred | Need::Spare) {
            self.deferred_at = Some(now);
        }
        if self.sends.len() == SENDS_REMEMBERED {
            self.sends.pop_front();
        }
        self.sends.push_back(now);
        self.is_unlimited |=
            self.limit(now).is_none() && self.leads(USUAL_PACE, now).1 > USUAL_BURST;
        // An event that is confirmed during the wait was counted before the refusal.
        let Some(limit) = self.limit.as_mut().filter(|it| now >= it.blocked_until) else { return };
        if limit.next < limit.full(now) {
            limit.sample = None;
        }
        if let Some((_, events)) = &mut limit.sample {
            *events += 1;
        }
        limit.surplus += u32::from(now < limit.next);
        limit.next = limit.next.clamp(limit.full(now), now) + limit.pace;
        if limit.surplus >= SURPLUS_WHEN_LIFTED {
            (self.limit, self.is_unlimited) = (None, true);
        }
    }

    pub(crate) fn refused(&mut self, wait: f64, now: f64) {
        let next = now + wait;
        self.is_unlimited = false;
        let guess = if self.leads(USUAL_PACE, now).0 <= USUAL_BURST { USUAL_PACE } else { 0.0 };
        let (known, sample) = self.limit(now).map_or((guess, None), |it| (it.pace, it.sample));
        let pace = match sample {
            Some((since, events @ 1..)) => {
                ((next - since) / f64::from(events)).max(wait - ROUNDING)
            }
            _ => known.max(wait),
        }
        .max(SHORTEST_PACE);
        self.limit = Some(Limit {
            pace,
            burst: self.leads(pace, now).0.floor().max(2.0),
            next,
            blocked_until: next,
            sample: sample.filter(|(_, events)| *events > 0).or(Some((next, 0))),
            surplus: 0,
        });
    }

    /// How far ahead of `pace` the homeserver has let the bot get, and how far ahead it is `now`.
    fn leads(&self, pace: f64, now: f64) -> (f64, f64) {
        let (mut ahead, mut most, mut last) = (0.0_f64, 0.0_f64, f64::NEG_INFINITY);
        for &at in &self.sends {
            ahead = (ahead - (at - last) / pace).max(0.0) + 1.0;
            (most, last) = (most.max(ahead), at);
        }
        (most, (ahead - (now - last) / pace).max(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bot's budget against a server that limits as Synapse does.
    struct Simulation {
        budget: Budget,
        now: f64,
        pace: f64,
        burst: f64,
        next: f64,
        refusals: u32,
    }

    impl Simulation {
        fn new(pace: f64, burst: f64) -> Simulation {
            Simulation { budget: Budget::default(), now: 0.0, pace, burst, next: -1e6, refusals: 0 }
        }

        fn send(&mut self, need: Need, held: usize) {
            loop {
                self.now = self.budget.due(need, held, self.now).max(self.now) + 0.13;
                if self.now >= self.next {
                    self.next =
                        self.next.max(self.now - (self.burst - 1.0) * self.pace) + self.pace;
                    return self.budget.sent(need, self.now);
                }
                let wait = (self.next - self.now).ceil();
                self.now += 0.5;
                self.refusals += 1;
                self.budget.refused(wait, self.now);
            }
        }

        fn flood(&mut self, events: u32) {
            (0..events).for_each(|_| self.send(Need::One, 0));
        }
    }

    #[test]
    fn a_flood_learns_the_pace_and_uses_the_allowance_with_few_refusals() {
        for (pace, burst) in [(5.0, 10.0), (2.0, 30.0), (12.0, 3.0)] {
            let mut simulation = Simulation::new(pace, burst);
            simulation.flood(burst as u32 + 60);
            let learnt = simulation.budget.pace(simulation.now).unwrap();
            assert!((learnt / pace - 1.0).abs() < 0.05, "{learnt} for {pace}");
            assert!(simulation.now < 63.0 * pace, "{} s at {pace}", simulation.now);
            assert!(
                f64::from(simulation.refusals) < 4.0 + simulation.now / PROBE_AFTER,
                "{}",
                simulation.refusals
            );
        }
    }

    #[test]
    fn without_a_refusal_nothing_waits_and_a_lifted_limit_is_noticed() {
        let mut simulation = Simulation::new(5.0, 10.0);
        simulation.flood(10);
        assert_eq!((simulation.budget.pace(simulation.now), simulation.refusals), (None, 0));
        simulation.flood(5);
        assert!(simulation.budget.pace(simulation.now).is_some());
        (simulation.pace, simulation.next) = (0.0, 0.0);
        simulation.flood(25);
        assert_eq!(simulation.budget.pace(simulation.now), None);
    }

    #[test]
    fn a_spare_message_leaves_the_events_of_a_deal() {
        let mut simulation = Simulation::new(5.0, 10.0);
        simulation.flood(30);
        for _ in 0..10 {
            simulation.send(Need::Spare, 0);
            let dealt = simulation.now;
            simulation.flood(RESERVE as u32);
            assert!(simulation.now - dealt < 1.0, "the deal took {} s", simulation.now - dealt);
        }
    }

    #[test]
    fn a_busy_lobby_is_kept_current_and_still_saves_up_for_the_deal() {
        for already_sent in [0, 30] {
            let mut simulation = Simulation::new(5.0, 10.0);
            simulation.flood(already_sent);
            for _ in 0..20 {
                let changed = simulation.now;
                simulation.send(Need::Deferred, 0);
                assert!(simulation.now - changed < 11.0, "{} s", simulation.now - changed);
            }
            let (dealt, refusals) = (simulation.now, simulation.refusals);
            simulation.flood(5);
            assert!(simulation.now - dealt < 1.0 && simulation.refusals == refusals);
        }
    }

    #[test]
    fn once_the_usual_limit_is_passed_unrefused_nothing_is_held_back() {
        let mut simulation = Simulation::new(0.0, 1.0);
        simulation.flood(10);
        assert!(simulation.budget.due(Need::One, 1, simulation.now) > simulation.now);
        simulation.flood(2);
        for need in [Need::One, Need::Deferred, Need::Spare, Need::Spare] {
            assert!(simulation.budget.due(need, 7, simulation.now) <= simulation.now);
            simulation.send(need, 0);
        }
    }

    #[test]
    fn a_reveal_is_on_time_whatever_else_wants_to_go() {
        let mut simulation = Simulation::new(5.0, 10.0);
        simulation.flood(30);
        for _ in 0..20 {
            simulation.send(Need::Countdown(3.0), 0);
            let reveal = simulation.now + 3.0;
            while simulation.budget.due(Need::One, 1, simulation.now) < reveal - 0.2 {
                simulation.send(Need::One, 1);
            }
            simulation.now = reveal;
            simulation.send(Need::Reveal, 0);
            assert!(
                simulation.now - reveal < 0.2,
                "the reveal was {} s late",
                simulation.now - reveal
            );
        }
    }

    #[test]
    fn in_a_race_from_the_start_the_usual_limit_is_met_only_once() {
        for between in [0.0, 0.7, 1.5, 2.9, 4.2] {
            let mut simulation = Simulation::new(5.0, 10.0);
            for _ in 0..60 {
                simulation.send(Need::Countdown(3.0), 0);
                simulation.now += 3.0;
                simulation.send(Need::Reveal, 0);
                simulation.now += between;
            }
            assert_eq!(simulation.refusals, 1, "with {between} s between readings");
        }
    }
}
