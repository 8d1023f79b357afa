//! One run: bursts of faults, a time without any in which the matches must end, and then no input
//! until every table has closed.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bettler_core::club::Night;
use bettler_core::port::{Abilities, Account};
use bettler_core::settings::{HostSettings, Learning};
use bettler_core::table::Table;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::chat::{Answers, plain_platform, platform};
use super::coaching::Student;
use super::committed::Committed;
use super::disk::Disk;
use super::faults::FaultRates;
use super::guests::guest_chat;
use super::identities::Identities;
use super::network::{BUTTONS, Network, PLAIN};
use super::opponents::Opponents;
use super::people::{Event, PEOPLE};
use super::sends::Reply;
use super::trace::Trace;
use crate::Time;
use crate::clock::Clock;
use crate::host::Host;
use crate::outbox::Lease;

pub(super) const START: Time = Time(1_800_000_000_000);
/// Several times what the longest match takes.
const MOST_STEPS_TO_FINISH: usize = 4000;
/// Longer than an idle table stays open, and shorter than its log is kept.
const LONGEST_IDLE: Duration = Duration::from_secs(20 * 24 * 60 * 60);
/// Seeds take these in turn, so that a few runs have every game, a switch and a large table.
const FIRST_TABLES: [(&str, bool); 5] = [
    ("bettler", false),
    ("karuta", false),
    ("sheepshead", false),
    ("bettler create seats=3 rounds=2", true),
    ("president create rounds=2", true),
];

/// What people want beside the usual. Seeds take these in turn too.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Theme {
    Usual,
    /// Slow and solo tables beside a fast one.
    Busy,
    /// They seek and challenge, in place of opening tables.
    Seeking,
    /// They play the daily deal, and nothing else.
    Daily,
    /// They play a club night.
    Club,
    /// Slow tables, between nights and days away.
    Slow,
    /// They play in a chat where the bot is only a guest.
    Guest,
    /// They lock their tables, link their accounts and ask to be forgotten.
    Identity,
}

const THEMES: [Theme; 11] = {
    use Theme::{Busy, Club, Daily, Guest, Identity, Seeking, Slow, Usual};
    [Usual, Busy, Slow, Seeking, Identity, Usual, Guest, Daily, Seeking, Club, Identity]
};

pub(super) struct Run {
    pub(super) rng: ChaCha8Rng,
    pub(super) trace: Trace,
    pub(super) clock: Clock,
    pub(super) platforms: Vec<Abilities>,
    pub(super) rates: FaultRates,
    pub(super) disk: Disk,
    pub(super) committed: Committed,
    pub(super) network: Network,
    pub(super) host: Host,
    /// When the host next has something to do.
    pub(super) due: Option<Time>,
    /// Requests of the bot that have not reached the platform yet.
    pub(super) in_flight: Vec<Lease>,
    /// Those that have, and whose replies have not reached the bot.
    pub(super) replies: Vec<Reply>,
    pub(super) found_a_message_gone: bool,
    /// Events that are on their way to the bot.
    pub(super) under_way: Vec<Event>,
    /// The events that have reached it.
    pub(super) handled: Vec<Event>,
    pub(super) events: u64,
    /// By their text: sender, recipient, and whether the sender was told that it is on its way.
    pub(super) whispers: BTreeMap<String, (Account, Account, bool)>,
    /// How many more tables or rematches people will ask for.
    pub(super) tables_wanted: u32,
    /// How the line that opens the first table begins.
    pub(super) first_game: &'static str,
    /// Everyone wants to play at the first table, and its host waits for them.
    pub(super) crowded: bool,
    pub(super) theme: Theme,
    pub(super) opponents: Opponents,
    pub(super) identities: Identities,
    pub(super) student: Option<Student>,
    /// As they are stored.
    pub(super) nights: Vec<Night>,
    /// How many more tables, seeks or challenges people will ask for, by the theme.
    pub(super) more_tables_wanted: u32,
}

async fn boot(disk: &Disk, platforms: &[Abilities], clock: &Clock, seed: u64) -> Host {
    // Search would divide its budget by the real time that each move takes.
    let settings = HostSettings {
        seed: Some(seed),
        effort: 0,
        learning: Learning::Shipped,
        ..HostSettings::default()
    };
    let host =
        Host::start(disk.store.clone(), settings, platforms.to_vec(), clock.clone()).await.unwrap();
    Arc::<Answers>::default().serve(&host, platforms);
    host
}

impl Run {
    pub(super) async fn begin(seed: u64, postgres: Option<&str>, trace: Trace) -> Run {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let pictures = rng.random_ratio(1, 12);
        let platforms = [platform(BUTTONS), plain_platform(PLAIN)];
        let platforms = platforms.map(|it| Abilities { pictures, ..it }).to_vec();
        let (first_game, crowded) = FIRST_TABLES[seed as usize % FIRST_TABLES.len()];
        let theme = THEMES[seed as usize % THEMES.len()];
        let (tables_wanted, more_tables_wanted) = match theme {
            Theme::Usual => (rng.random_range(1..=3), 0),
            Theme::Busy => (1, 2),
            Theme::Seeking => (0, 4),
            Theme::Daily | Theme::Club => (0, 5),
            Theme::Slow | Theme::Guest => (2, 0),
            Theme::Identity => (3, 12),
        };
        let (clock, disk) = (Clock::manual(START), Disk::new(postgres).await);
        Run {
            host: boot(&disk, &platforms, &clock, rng.random()).await,
            committed: Committed::open(&disk.url).await,
            tables_wanted,
            theme,
            opponents: Opponents::default(),
            identities: Identities::default(),
            student: None,
            nights: Vec::new(),
            more_tables_wanted,
            first_game,
            // Only three people have buttons.
            crowded: crowded && theme != Theme::Guest,
            rates: FaultRates::default(),
            network: Network::default(),
            due: None,
            in_flight: Vec::new(),
            replies: Vec::new(),
            found_a_message_gone: false,
            under_way: Vec::new(),
            handled: Vec::new(),
            events: 0,
            whispers: BTreeMap::new(),
            rng,
            trace,
            clock,
            platforms,
            disk,
        }
    }

    pub(super) async fn play_out(mut self) {
        for who in PEOPLE {
            let event = self.first_event(who);
            self.handle(event, false).await;
        }
        self.committed.read_players().await;
        self.prepare_dailies().await;
        if self.theme == Theme::Slow {
            self.set_quiet_hours().await;
        }
        for _ in 0..self.rng.random_range(1..=3) {
            self.rates = FaultRates::draw(&mut self.rng);
            self.opponents.first_seekers.clear();
            // A night has several matches, and its faults are to fall between them too.
            let length = if self.theme == Theme::Club { 3 } else { 1 };
            for _ in 0..self.rng.random_range(15..70) * length {
                self.inject_faults().await;
                self.step().await;
            }
            self.pause_faults().await;
        }
        (self.tables_wanted, self.more_tables_wanted) = (0, 0);
        // Many races end early, and a few runs must still play one out.
        if self.first_game == "karuta" || self.theme == Theme::Club || self.rng.random_ratio(2, 3) {
            self.finish_matches().await;
        }
        self.wait_until_closed().await;
        self.final_checks().await;
    }

    /// Someone does something, or time passes; and the bot sends what it can.
    async fn step(&mut self) {
        let crash = self.happens(self.rates.crashes);
        let event = match self.under_way.len() {
            waiting if waiting > 0 && self.rng.random_ratio(1, 4) => {
                Some(self.under_way.swap_remove(self.rng.random_range(0..waiting)))
            }
            _ => self.next_event().and_then(|event| self.transmit(event)),
        };
        match event {
            Some(event) => self.handle(event, crash).await,
            None => self.pass_time(crash).await,
        }
        self.send_pending().await;
    }

    /// Faults pause until all is sent, and then every screen must be current.
    async fn pause_faults(&mut self) {
        self.trace.log("faults pause".to_owned());
        self.rates = FaultRates::default();
        self.disk.repair().await;
        self.reconnect().await;
        self.finish_in_flight().await;
        // Every wait after a failure is over by then. A message that is gone is a further failure.
        self.found_a_message_gone = true;
        while std::mem::take(&mut self.found_a_message_gone) {
            self.clock.advance_to(self.clock.now() + Duration::from_secs(61));
            self.settle().await;
            self.send_pending().await;
            if !self.found_a_message_gone {
                self.check_and_wake_sleepers().await;
            }
        }
        self.check_screens().await;
        self.check_stored_identities().await;
        self.check_jobs().await;
        self.check_nights().await;
    }

    /// With nothing in their way, people who go by what they see get every match to its end.
    async fn finish_matches(&mut self) {
        self.trace.log("matches are played out".to_owned());
        self.allow_all_sends().await;
        self.pause_faults().await;
        for _ in 0..MOST_STEPS_TO_FINISH {
            let is_over = |table: &Table| table.ongoing().is_none() || table.is_deserted();
            let is_quiet = self.open_night().is_none();
            if is_quiet && self.committed.all().all(is_over) && !self.has_open_question() {
                self.check_and_wake_sleepers().await;
                self.check_screens().await;
                self.settle().await;
                return;
            }
            self.step().await;
        }
        panic!("a match is stuck");
    }

    /// Nobody does anything more. Closed DMs and forbidden places stay so.
    async fn wait_until_closed(&mut self) {
        self.trace.log("everybody leaves".to_owned());
        let (until, mut stride) = (self.clock.now() + LONGEST_IDLE, Duration::ZERO);
        while let Some(due) = self.due.filter(|_| self.clock.now() < until) {
            // A forbidden place is tried every minute, for as long as its table is open.
            self.clock.advance_to(due.max(self.clock.now() + stride));
            let changed = self.settle().await;
            self.send_pending().await;
            stride = if changed { Duration::ZERO } else { stride * 2 + Duration::from_secs(1) };
        }
    }

    /// Waits until the host is at rest. Returns whether it has committed anything.
    pub(super) async fn settle(&mut self) -> bool {
        if self.network.reach_ends.is_some_and(|end| end <= self.clock.now()) {
            self.lose_tokens();
        }
        self.due = self.host.settle().await;
        // It saves in the background too, but then the outcome would depend on the threads.
        let saved = self.host.outbox().save().await;
        assert!(saved.is_ok() || !self.disk.is_working(), "{saved:?}");
        let changed = self.committed.catch_up(&self.trace).await;
        self.read_nights().await;
        self.read_identities().await;
        let tables = &self.host.state.tables;
        if self.committed.all().any(|it| it.is_live() && tables.if_awake(it.id).is_none()) {
            self.trace.count("table asleep");
        }
        self.committed.is_out_of_reach = self.network.reach_ends.is_none();
        changed
    }

    /// The process ends, and nothing more that it does is seen. What it can still write is up to
    /// the disk.
    pub(super) async fn restart(&mut self) {
        for lease in std::mem::take(&mut self.in_flight) {
            self.abandon(lease).await;
        }
        let unheard = std::mem::take(&mut self.replies);
        self.host.stop().await;
        drop(unheard);
        self.disk.reopen().await;
        self.committed.catch_up(&self.trace).await;
        self.forget_unsaved_messages().await;
        self.network.reach_ends = None;
        if !self.committed.rows::<(String,)>("SELECT name FROM jobs").await.is_empty() {
            self.trace.count("crash while a job waits");
        }

        let down = *[50, 2_000, 120_000, 7_200_000].choose(&mut self.rng).unwrap();
        self.clock.advance_to(self.clock.now() + Duration::from_millis(down));
        self.trace.log(format!("start after {down} ms"));
        self.host = boot(&self.disk, &self.platforms, &self.clock, self.rng.random()).await;
        self.committed.down.iter().for_each(|platform| self.host.set_connected(platform, false));
        self.settle().await;
        // A platform delivers again what it is not sure about.
        let again = self.handled.len().saturating_sub(self.rng.random_range(0..3));
        self.under_way.extend_from_slice(&self.handled[again..]);
    }

    async fn forget_unsaved_messages(&mut self) {
        const SAVED: &str = "SELECT body FROM messages UNION SELECT body FROM board_messages";
        let saved = self.committed.texts_at(SAVED, "/shown/message/id").await;
        for message in &mut self.network.messages {
            message.tracked &= saved.contains(&message.id.id);
            message.deleted_silently = message.deleted;
            let is_panel = matches!(message.address, crate::Address::Panel(_));
            message.has_token = !is_panel && message.id.place != guest_chat();
        }
    }

    /// True `per_mille` times in a thousand.
    pub(super) fn happens(&mut self, per_mille: u32) -> bool {
        per_mille > 0 && self.rng.random_ratio(per_mille, 1000)
    }
}
