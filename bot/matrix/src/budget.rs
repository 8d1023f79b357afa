//! Estimates the account's rate limit on events from the homeserver's refusals.
//!
//! Homeservers allow a burst and then one event every so often (the pace), and publish neither
//! number. Until the first refusal there is no limit. Times are in seconds from any fixed moment.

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

/// What a message asks of the budget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Need {
    /// The reveal of a race, which uses the event that its countdown has reserved.
    Reveal,
    /// One event now, and one for the reveal so many seconds later.
    Countdown(f64),
    One,
    /// One event, if that leaves another for the next prompt.
    Spare,
}

#[derive(Default)]
pub(crate) struct Budget {
    sends: VecDeque<f64>,
    limit: Option<Limit>,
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

    fn limit(&self, now: f64) -> Option<&Limit> {
        self.limit.as_ref().filter(|limit| now < limit.blocked_until + FORGOTTEN_AFTER)
    }

    /// The earliest time for a message, while `held` events are in flight or reserved.
    pub(crate) fn due(&self, need: Need, held: usize, now: f64) -> f64 {
        let Some(limit) = self.limit(now) else { return now };
        let next = limit.next.max(limit.full(now));
        // Less a millisecond, so that rounding cannot keep a full budget from counting as full.
        let allows = |events: usize| next + (events + held - 1) as f64 * limit.pace - 0.001;
        let due = match need {
            Need::Reveal => now,
            Need::Countdown(lead) => allows(1).max(allows(2) - lead),
            Need::One if held == 0 => allows(1).min(limit.blocked_until + PROBE_AFTER),
            Need::One => allows(1),
            Need::Spare => allows(2),
        };
        due.max(limit.blocked_until)
    }

    pub(crate) fn sent(&mut self, now: f64) {
        if self.sends.len() == SENDS_REMEMBERED {
            self.sends.pop_front();
        }
        self.sends.push_back(now);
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
            self.limit = None;
        }
    }

    pub(crate) fn refused(&mut self, wait: f64, now: f64) {
        let next = now + wait;
        let guess = if self.largest_burst(USUAL_PACE) <= USUAL_BURST { USUAL_PACE } else { 0.0 };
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
            burst: self.largest_burst(pace).floor().max(2.0),
            next,
            blocked_until: next,
            sample: sample.filter(|(_, events)| *events > 0).or(Some((next, 0))),
            surplus: 0,
        });
    }

    /// How far ahead of `pace` the homeserver has let the bot get.
    fn largest_burst(&self, pace: f64) -> f64 {
        let (mut ahead, mut most, mut last) = (0.0_f64, 0.0_f64, f64::NEG_INFINITY);
        for &at in &self.sends {
            ahead = (ahead - (at - last) / pace).max(0.0) + 1.0;
            (most, last) = (most.max(ahead), at);
        }
        most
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
                    return self.budget.sent(self.now);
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
    fn a_spare_message_leaves_an_event_for_the_next_prompt() {
        let mut simulation = Simulation::new(5.0, 10.0);
        simulation.flood(30);
        for _ in 0..10 {
            simulation.send(Need::Spare, 0);
            let asked = simulation.now;
            simulation.send(Need::One, 0);
            assert!(simulation.now - asked < 0.2, "the prompt waited {} s", simulation.now - asked);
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
