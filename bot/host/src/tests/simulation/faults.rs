//! What goes wrong between two steps, and how often.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::super::chat::{account, place};
use super::disk::{DiskFault, READ, WriteError};
use super::people::{CHANNELS, Event, PEOPLE};
use super::run::{Run, Theme};

/// Chances in a thousand. The default has no faults, and people who do what is asked of them.
#[derive(Default)]
pub(super) struct FaultRates {
    pub(super) crashes: u32,
    database: u32,
    events: u32,
    pub(super) sends: u32,
    pub(super) slow_sends: u32,
    places: u32,
    outages: u32,
    pub(super) random_inputs: u32,
    pub(super) idling: u32,
}

impl FaultRates {
    /// Each kind of fault is often left out, since one kind can keep another from ever mattering.
    pub(super) fn draw(rng: &mut impl Rng) -> FaultRates {
        let mut up_to = |most: u32| *[0, most / 4, most].choose(rng).unwrap();
        FaultRates {
            crashes: up_to(80),
            database: up_to(120),
            events: up_to(300),
            sends: up_to(400),
            slow_sends: up_to(400),
            places: up_to(200),
            outages: up_to(80),
            random_inputs: up_to(400).max(30),
            idling: up_to(200),
        }
    }
}

impl Run {
    pub(super) async fn inject_faults(&mut self) {
        if !self.disk.is_working() && self.rng.random_ratio(1, 3) {
            self.trace.log("the database works again".to_owned());
            self.disk.repair().await;
        } else if self.happens(self.rates.database) {
            self.break_database().await;
        }
        if self.happens(self.rates.places) {
            self.disturb_places().await;
        }
        match self.theme {
            Theme::Slow if self.rng.random_ratio(1, 12) => self.let_hours_pass().await,
            Theme::Guest if self.rng.random_ratio(1, 12) => self.lose_tokens(),
            _ => {}
        }
        if self.committed.down.is_some() && self.rng.random_ratio(1, 6) {
            self.reconnect().await;
        } else if self.committed.down.is_none() && self.happens(self.rates.outages) {
            self.interrupt().await;
        }
        if self.happens(self.rates.crashes / 8) {
            self.trace.fault("stop", "");
            self.restart().await;
        }
        self.settle().await;
    }

    async fn break_database(&mut self) {
        let writes = |how, saves| DiskFault::Writes { how, rows: 0, saves };
        let faults = [
            ("full disk", writes(WriteError::Full, true)),
            ("database error", writes(WriteError::Rollback, true)),
            ("database error", writes(WriteError::Statement, false)),
            ("database error", DiskFault::Saves),
            ("database error", DiskFault::Reads(READ.choose(&mut self.rng).unwrap())),
            ("commit unconfirmed", DiskFault::Unconfirmed),
            ("commit unconfirmed", DiskFault::Outage),
        ];
        let (kind, fault) = *faults.choose(&mut self.rng).unwrap();
        self.trace.fault(kind, format_args!("{fault:?}"));
        self.disk.inject(fault).await;
    }

    /// What people and moderators do to the bot's messages and places. It may not hear of it.
    async fn disturb_places(&mut self) {
        let (outbox, told) = (self.host.outbox(), self.rng.random_ratio(3, 4));
        let who = account(PEOPLE.choose(&mut self.rng).unwrap());
        let channel = place(CHANNELS.choose(&mut self.rng).unwrap());
        let network = &mut self.network;
        match self.rng.random_range(0..20) {
            0..7 => {
                let recent = network.messages.iter_mut().rev().filter(|it| !it.deleted).take(8);
                let Some(message) = recent.choose(&mut self.rng) else { return };
                self.trace.fault("message deleted", format_args!("{} {told}", message.id.id));
                (message.deleted, message.deleted_silently) = (true, !told);
                if told {
                    outbox.message_deleted(&message.id);
                }
            }
            7..11 if network.closed_directs.remove(&who.id) => {
                self.trace.log(format!("{} takes DMs again", who.id));
                outbox.direct_opened(&who);
            }
            7..11 => {
                self.trace.fault("DM closed", &who.id);
                network.closed_directs.insert(who.id);
            }
            11..14 if network.forbidden.remove(&channel.id) => {
                self.trace.log(format!("the bot may post in {} again", channel.id));
            }
            11..14 => {
                self.trace.fault("place forbidden", &channel.id);
                network.forbidden.insert(channel.id);
            }
            14 | 15 if network.gone.remove(&channel.id) => {
                self.trace.fault("place back", format_args!("{} {told}", channel.id));
                if told {
                    self.host.place_restored(&channel).await;
                }
            }
            14 => {
                self.trace.fault("place deleted", format_args!("{} {told}", channel.id));
                for message in network.messages.iter_mut().filter(|it| it.id.place == channel) {
                    (message.deleted, message.deleted_silently) = (true, true);
                }
                network.gone.insert(channel.id.clone());
                if told {
                    outbox.place_deleted(&channel);
                }
            }
            15..17 => {
                self.trace.fault("gap", &channel.id);
                outbox.gap(&channel.platform, Some(&channel));
            }
            _ => {
                self.trace.log(format!("people chat in {}", channel.id));
                (0..5).for_each(|_| outbox.chatter(&channel));
            }
        }
    }

    pub(super) async fn allow_all_sends(&mut self) {
        self.network.forbidden.clear();
        self.network.closed_directs.clear();
        PEOPLE.iter().for_each(|who| self.host.outbox().direct_opened(&account(who)));
        self.settle().await;
    }

    /// Returns `event` if it arrives now. It may come later, and out of order, or again, or never.
    pub(super) fn transmit(&mut self, event: Event) -> Option<Event> {
        if self.committed.down.as_ref() == Some(&event.incoming.account.platform) {
            return None;
        } else if !self.happens(self.rates.events) {
            return Some(event);
        }
        let kind = *["event late", "event lost", "event repeated"].choose(&mut self.rng).unwrap();
        self.trace.fault(kind, &event.incoming.event);
        if kind != "event lost" {
            self.under_way.push(event.clone());
        }
        (kind == "event repeated").then_some(event)
    }
}
