//! What the process counts and times, for Prometheus. No label names a person, place or table.

use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant, SystemTime};

use bettler_core::port::{Answer, Platform};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

const SECONDS: [f64; 12] =
    [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 3.0, 10.0];

/// One for the process, as is the endpoint that shows it.
pub static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

type Labelled<const LABELS: usize, M> = Family<[(&'static str, String); LABELS], M>;

pub struct Metrics {
    registry: Registry,
    tables: Labelled<1, Gauge>,
    awake: Gauge,
    backlog: Labelled<1, Gauge>,
    connected: Labelled<1, Gauge>,
    requests: Labelled<2, Counter>,
    sends: Labelled<2, Counter>,
    rate_limits: Labelled<1, Counter>,
    answers: Histogram,
    commits: Histogram,
    failed_commits: Counter,
    memory: Gauge,
    failed_write: Mutex<Option<Instant>>,
}

impl Metrics {
    fn new() -> Metrics {
        let mut registry = Registry::default();
        macro_rules! metric {
            ($name:literal, $help:literal) => {
                metric!($name, $help, Default::default())
            };
            ($name:literal, $help:literal, $new:expr) => {
                register(&mut registry, $name, $help, $new)
            };
        }
        let times = || Histogram::new(SECONDS);
        let started: Gauge = metric!("process_start_time_seconds", "When the process started");
        started.set(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64);
        Metrics {
            tables: metric!("bettler_tables", "Tables that are not closed"),
            awake: metric!("bettler_awake_tables", "Tables in memory"),
            backlog: metric!("bettler_outbox_backlog", "Messages that wait for their turn"),
            connected: metric!("bettler_connected", "1 while the platform is connected"),
            requests: metric!("bettler_requests", "Commands, presses and lines, by their answer"),
            sends: metric!("bettler_sends", "Tries to post or edit a message from the outbox"),
            rate_limits: metric!("bettler_rate_limits", "Answers with status 429"),
            answers: metric!(
                "bettler_answer_seconds",
                "From a request to its answer, less the sending",
                times()
            ),
            commits: metric!("bettler_commit_seconds", "From a write to its commit", times()),
            failed_commits: metric!("bettler_failed_commits", "Commits that the database failed"),
            memory: metric!("process_resident_memory_bytes", "Resident memory"),
            failed_write: Mutex::new(None),
            registry,
        }
    }

    pub fn set_connected(&self, platform: &Platform, connected: bool) {
        self.connected.get_or_create(&on(platform)).set(connected.into());
    }

    pub fn is_connected(&self, platform: &Platform) -> bool {
        self.connected.get_or_create(&on(platform)).get() == 1
    }

    pub fn rate_limited(&self, platform: &Platform) {
        self.rate_limits.get_or_create(&on(platform)).inc();
    }

    pub(crate) fn write_failed(&self) {
        *crate::threads::lock(&self.failed_write) = Some(Instant::now());
    }

    /// When the latest write failed, unless that was cleared.
    pub(crate) fn failed_write(&self) -> Option<Instant> {
        *crate::threads::lock(&self.failed_write)
    }

    /// Clears the failure at time `at`, but not a later one.
    pub(crate) fn clear_failed_write(&self, at: Instant) {
        crate::threads::lock(&self.failed_write).take_if(|latest| *latest == at);
    }

    pub(crate) fn sent(&self, platform: &Platform, arrived: bool) {
        let outcome = if arrived { "delivered" } else { "failed" };
        self.sends.get_or_create(&with_outcome(platform, outcome)).inc();
    }

    pub(crate) fn answered(&self, platform: &Platform, answer: &Answer, took: Duration) {
        let outcome = match answer {
            Answer::Done(_) | Answer::Hand { wanted: false, .. } => "done",
            Answer::Note(_) | Answer::Private(_) | Answer::Menu(_) | Answer::Hand { .. } => "told",
            Answer::Form(_) | Answer::Thread { .. } => "asked",
            Answer::Repeat => "repeat",
            Answer::Silent => "ignored",
        };
        self.requests.get_or_create(&with_outcome(platform, outcome)).inc();
        // Most lines in a Matrix room are chat, and would hide the rest.
        if !matches!(answer, Answer::Silent) {
            self.answers.observe(took.as_secs_f64());
        }
    }

    pub(crate) fn committed(&self, since: Instant, failed: bool) {
        self.commits.observe(since.elapsed().as_secs_f64());
        self.failed_commits.inc_by(failed.into());
        if failed {
            self.write_failed();
        }
    }

    /// As [`text`](Metrics::text), with the gauges set to the given counts.
    pub(crate) fn read(
        &self,
        tables: &[(&str, i64)],
        awake: usize,
        backlogs: &[(&Platform, usize)],
    ) -> String {
        self.awake.set(awake as i64);
        for (stage, count) in tables {
            self.tables.get_or_create(&[("stage", (*stage).to_owned())]).set(*count);
        }
        for (platform, count) in backlogs {
            self.backlog.get_or_create(&on(platform)).set(*count as i64);
            // A counter that appears only with its first event has no rate for that one.
            self.rate_limits.get_or_create(&on(platform)).inc_by(0);
            self.sends.get_or_create(&with_outcome(platform, "failed")).inc_by(0);
            self.connected.get_or_create(&on(platform)).inc_by(0);
        }
        self.text()
    }

    /// All metrics in the OpenMetrics text format.
    pub fn text(&self) -> String {
        self.memory.set(memory_stats::memory_stats().map_or(0, |it| it.physical_mem as i64));
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).ok();
        text
    }
}

fn register<M>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M
where
    M: prometheus_client::registry::Metric + Clone,
{
    registry.register(name, help, metric.clone());
    metric
}

fn on(platform: &Platform) -> [(&'static str, String); 1] {
    [("platform", platform.0.clone())]
}

fn with_outcome(platform: &Platform, outcome: &str) -> [(&'static str, String); 2] {
    [("platform", platform.0.clone()), ("outcome", outcome.to_owned())]
}
