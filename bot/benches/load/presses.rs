//! Presses on a schedule that waits for no answer, and what became of them.

use std::fmt;
use std::time::{Duration, Instant};

use bettler_testkit::discord::InteractionId;
use rand::Rng;
use tokio::sync::mpsc;

use crate::crowd::{Crowd, Cue};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// The pressed hand, updated.
    Made,
    /// The hand, with the note that the button was out of date.
    Stale,
    Busy,
    /// Some other refusal.
    Refused,
    /// Nothing, or only a deferral.
    None,
}

pub(crate) struct Press {
    pub(crate) id: InteractionId,
    pub(crate) answer: Answer,
    /// When the schedule called for it.
    pub(crate) due: Instant,
    pub(crate) answered: Instant,
}

pub(crate) struct Presses {
    pub(crate) all: Vec<Press>,
    /// How often a press was due while no table had a hand to press.
    pub(crate) unplaced: usize,
}

impl Presses {
    /// Presses at random moments, `rate` a second on average, and then waits for the answers.
    pub(crate) async fn make(crowd: &Crowd, rate: u32, length: Duration) -> Presses {
        let (report, mut reports) = mpsc::unbounded_channel();
        let (mut due, mut unplaced) = (Instant::now(), 0);
        let end = due + length;
        while due < end {
            tokio::time::sleep_until(due.into()).await;
            unplaced += usize::from(!crowd.cue(Cue { due, report: report.clone() }));
            let gap = -(1.0 - crowd.state().chance.random::<f64>()).ln() / f64::from(rate);
            due += Duration::from_secs_f64(gap);
        }
        drop(report);
        let mut all = Vec::new();
        while let Some(press) = reports.recv().await {
            all.push(press);
        }
        Presses { all, unplaced }
    }

    pub(crate) fn count(&self, answer: Answer) -> usize {
        self.answered(answer).count()
    }

    pub(crate) fn answered(&self, answer: Answer) -> impl Iterator<Item = &Press> {
        self.all.iter().filter(move |press| press.answer == answer)
    }

    /// Of those that were made.
    pub(crate) fn latency(&self) -> Spread {
        Spread::of(self.answered(Answer::Made).map(|it| it.answered - it.due).collect())
    }
}

impl fmt::Display for Presses {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        use Answer::*;
        let [made, stale, busy, refused, none] =
            [Made, Stale, Busy, Refused, None].map(|it| self.count(it));
        write!(out, "{made} made, {busy} busy, {stale} stale, {refused} refused, ")?;
        write!(out, "{none} unanswered, {} with no hand to press", self.unplaced)
    }
}

/// Times in rising order.
pub(crate) struct Spread(Vec<Duration>);

impl Spread {
    pub(crate) fn of(mut times: Vec<Duration>) -> Spread {
        times.sort_unstable();
        Spread(times)
    }

    pub(crate) fn milliseconds(&self, percent: usize) -> f64 {
        let rank = (self.0.len() * percent).div_ceil(100).saturating_sub(1);
        self.0.get(rank).map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [p50, p90, p99, most] = [50, 90, 99, 100].map(|it| self.milliseconds(it));
        write!(
            out,
            "p50 {p50:.0} ms, p90 {p90:.0}, p99 {p99:.0}, max {most:.0} (n = {})",
            self.0.len()
        )
    }
}
