//! One run: a storm of faults, a calm in which the matches must end, and then silence.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bettler_core::port::{Abilities, Account};
use bettler_core::settings::{HostSettings, Learning};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::chat::{Answers, plain_platform, platform};
use super::disk::Disk;
use super::ledger::Ledger;
use super::mishaps::Weather;
use super::network::{BUTTONS, Network, PLAIN};
use super::people::{Event, PEOPLE};
use super::story::Story;
use crate::Time;
use crate::clock::Clock;
use crate::host::Host;
use crate::outbox::Lease;

const START: Time = Time(1_800_000_000_000);
/// Several times what the longest match takes.
const MOST_CALM_STEPS: usize = 4000;
/// Longer than any table keeps, and shorter than its log does.
const MOST_SILENCE: Duration = Duration::from_secs(20 * 24 * 60 * 60);

pub(super) struct Run {
    pub(super) rng: ChaCha8Rng,
    pub(super) story: Story,
    pub(super) clock: Clock,
    pub(super) platforms: Vec<Abilities>,
    pub(super) weather: Weather,
    pub(super) disk: Disk,
    pub(super) ledger: Ledger,
    pub(super) network: Network,
    pub(super) host: Host,
    /// When the host next has something to do.
    pub(super) due: Option<Time>,
    /// Requests of the bot that the platform has not answered yet.
    pub(super) in_flight: Vec<Lease>,
    /// Events that are on their way to the bot.
    pub(super) under_way: Vec<Event>,
    /// The latest events that reached it.
    pub(super) handled: Vec<Event>,
    pub(super) events: u64,
    /// By their text: sender, recipient, and whether the sender was told that it is on its way.
    pub(super) whispers: BTreeMap<String, (Account, Account, bool)>,
    /// How many more tables or rematches people will ask for.
    pub(super) appetite: u32,
    /// Seeds take the games in turn, so that a few runs have them all.
    pub(super) first_game: &'static str,
}

async fn boot(disk: &Disk, platforms: &[Abilities], clock: &Clock, seed: u64) -> Host {
    // Search would share its budget out by the real time that thoughts take.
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
    pub(super) async fn begin(seed: u64, story: Story) -> Run {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let pictures = rng.random_ratio(1, 12);
        let platforms = [platform(BUTTONS), plain_platform(PLAIN)];
        let platforms = platforms.map(|it| Abilities { pictures, ..it }).to_vec();
        let (clock, disk) = (Clock::manual(START), Disk::new().await);
        Run {
            host: boot(&disk, &platforms, &clock, rng.random()).await,
            ledger: Ledger::open(&disk.file()).await,
            appetite: rng.random_range(1..=3),
            first_game: ["bettler", "karuta", "sheepshead"][(seed % 3) as usize],
            weather: Weather::default(),
            network: Network::default(),
            due: None,
            in_flight: Vec::new(),
            under_way: Vec::new(),
            handled: Vec::new(),
            events: 0,
            whispers: BTreeMap::new(),
            rng,
            story,
            clock,
            platforms,
            disk,
        }
    }

    pub(super) async fn play_out(mut self) {
        for who in PEOPLE {
            let event = self.first_words(who);
            self.hand_in(event, false).await;
        }
        self.ledger.meet_players().await;
        for _ in 0..self.rng.random_range(1..=3) {
            self.weather = Weather::draw(&mut self.rng);
            for _ in 0..self.rng.random_range(15..70) {
                self.mishaps().await;
                self.step().await;
            }
            self.lull().await;
        }
        self.appetite = 0;
        if self.rng.random_ratio(2, 3) {
            self.calm().await;
        }
        self.silence().await;
        self.verdict().await;
    }

    /// Someone does something, or time passes; and the bot sends what it can.
    async fn step(&mut self) {
        let crash = self.strikes(self.weather.crashes);
        let event = match self.under_way.len() {
            waiting if waiting > 0 && self.rng.random_ratio(1, 4) => {
                Some(self.under_way.swap_remove(self.rng.random_range(0..waiting)))
            }
            _ => self.next_deed().and_then(|event| self.send_off(event)),
        };
        match event {
            Some(event) => self.hand_in(event, crash).await,
            None => self.pass_time(crash).await,
        }
        self.send_parcels().await;
    }

    /// Faults pause until all is sent, and then every screen must be current.
    async fn lull(&mut self) {
        self.story.tell("lull".to_owned());
        self.weather = Weather::default();
        self.disk.mend().await;
        self.reconnect().await;
        // Every wait after a failure is over by then.
        let until = self.clock.now() + Duration::from_secs(61);
        self.clock.advance_to(until);
        self.settle().await;
        self.send_parcels().await;
        self.check_screens();
    }

    /// With nothing in their way, people who go by what they see get every match to its end.
    async fn calm(&mut self) {
        self.story.tell("calm".to_owned());
        self.open_all_doors().await;
        self.lull().await;
        for _ in 0..MOST_CALM_STEPS {
            if self.ledger.all().all(|table| table.ongoing().is_none() || table.is_deserted()) {
                return self.check_screens();
            }
            self.step().await;
        }
        panic!("a match is stuck");
    }

    /// Everybody has gone. Closed doors stay closed.
    async fn silence(&mut self) {
        self.story.tell("silence".to_owned());
        let (until, mut stride) = (self.clock.now() + MOST_SILENCE, Duration::ZERO);
        while let Some(due) = self.due.filter(|_| self.clock.now() < until) {
            // A forbidden place is tried every minute, for as long as its table keeps.
            self.clock.advance_to(due.max(self.clock.now() + stride));
            let changed = self.settle().await;
            self.send_parcels().await;
            stride = if changed { Duration::ZERO } else { stride * 2 + Duration::from_secs(1) };
        }
    }

    /// Waits until the host is at rest. Returns whether it has committed anything.
    pub(super) async fn settle(&mut self) -> bool {
        self.due = self.host.settle().await;
        // It saves in the background too, but then the outcome would depend on the threads.
        let saved = self.host.outbox().save().await;
        assert!(saved.is_ok() || !self.disk.is_sound(), "{saved:?}");
        self.ledger.catch_up(&self.story).await
    }

    /// The process ends, and nothing more that it does is seen. What it can still write is up to
    /// the disk.
    pub(super) async fn restart(&mut self) {
        for lease in std::mem::take(&mut self.in_flight) {
            self.strand(lease).await;
        }
        self.host.stop().await;
        self.disk.reopen().await;
        self.ledger.catch_up(&self.story).await;
        self.forget_unsaved_messages().await;

        let down = *[50, 2_000, 120_000, 7_200_000].choose(&mut self.rng).unwrap();
        self.clock.advance_to(self.clock.now() + Duration::from_millis(down));
        self.story.tell(format!("start after {down} ms"));
        self.host = boot(&self.disk, &self.platforms, &self.clock, self.rng.random()).await;
        self.ledger.down.iter().for_each(|platform| self.host.set_connected(platform, false));
        self.settle().await;
        // A platform delivers again what it is not sure about.
        let again = self.handled.len().saturating_sub(self.rng.random_range(0..3));
        self.under_way.extend_from_slice(&self.handled[again..]);
    }

    async fn forget_unsaved_messages(&mut self) {
        const SAVED: &str = "SELECT body ->> '$.shown.message.id' FROM messages";
        let saved: Vec<(String,)> = self.ledger.rows(SAVED).await;
        for message in &mut self.network.messages {
            message.in_care &= saved.iter().any(|(id,)| *id == message.id.id);
            message.vanished = message.deleted;
            message.has_token = !matches!(message.address, crate::Address::Panel(_));
        }
    }

    /// True `per_mille` times in a thousand.
    pub(super) fn strikes(&mut self, per_mille: u32) -> bool {
        per_mille > 0 && self.rng.random_ratio(per_mille, 1000)
    }
}
