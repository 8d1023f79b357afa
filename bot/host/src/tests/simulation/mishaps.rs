//! What goes wrong between two steps, and how often.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::super::chat::{account, place};
use super::disk::{READ, Refusal, Trouble};
use super::people::{CHANNELS, Event, PEOPLE};
use super::run::Run;

/// Chances in a thousand. The default has no faults, and people who do what is asked of them.
#[derive(Default)]
pub(super) struct Weather {
    pub(super) crashes: u32,
    database: u32,
    events: u32,
    pub(super) sends: u32,
    pub(super) slow_sends: u32,
    doors: u32,
    outages: u32,
    pub(super) whims: u32,
    pub(super) dawdling: u32,
}

impl Weather {
    /// Each kind of fault is often left out, since one kind can keep another from ever mattering.
    pub(super) fn draw(rng: &mut impl Rng) -> Weather {
        let mut up_to = |most: u32| *[0, most / 4, most].choose(rng).unwrap();
        Weather {
            crashes: up_to(80),
            database: up_to(120),
            events: up_to(300),
            sends: up_to(400),
            slow_sends: up_to(400),
            doors: up_to(200),
            outages: up_to(80),
            whims: up_to(400).max(30),
            dawdling: up_to(200),
        }
    }
}

impl Run {
    pub(super) async fn mishaps(&mut self) {
        if !self.disk.is_sound() && self.rng.random_ratio(1, 3) {
            self.story.tell("the database works again".to_owned());
            self.disk.mend().await;
        } else if self.strikes(self.weather.database) {
            self.break_database().await;
        }
        if self.strikes(self.weather.doors) {
            self.meddle().await;
        }
        if self.ledger.down.is_some() && self.rng.random_ratio(1, 6) {
            self.reconnect().await;
        } else if self.ledger.down.is_none() && self.strikes(self.weather.outages) {
            self.interrupt().await;
        }
        if self.strikes(self.weather.crashes / 8) {
            self.story.fault("stop", "");
            self.restart().await;
        }
        self.settle().await;
    }

    async fn break_database(&mut self) {
        let writes = |how, saves| Trouble::Writes { how, rows: 0, saves };
        let troubles = [
            ("full disk", writes(Refusal::Full, true)),
            ("database error", writes(Refusal::Rollback, true)),
            ("database error", writes(Refusal::Statement, false)),
            ("database error", Trouble::Saves),
            ("database error", Trouble::Reads(READ.choose(&mut self.rng).unwrap())),
            ("commit unconfirmed", Trouble::Receipts),
            ("commit unconfirmed", Trouble::Outage),
        ];
        let (kind, trouble) = *troubles.choose(&mut self.rng).unwrap();
        self.story.fault(kind, format_args!("{trouble:?}"));
        self.disk.suffer(trouble).await;
    }

    /// What people and moderators do to the bot's messages and places. It may not hear of it.
    async fn meddle(&mut self) {
        let (outbox, told) = (self.host.outbox(), self.rng.random_ratio(3, 4));
        let who = account(PEOPLE.choose(&mut self.rng).unwrap());
        let channel = place(CHANNELS.choose(&mut self.rng).unwrap());
        let network = &mut self.network;
        match self.rng.random_range(0..20) {
            0..7 => {
                let recent = network.messages.iter_mut().rev().filter(|it| !it.deleted).take(8);
                let Some(message) = recent.choose(&mut self.rng) else { return };
                self.story.fault("message deleted", format_args!("{} {told}", message.id.id));
                (message.deleted, message.vanished) = (true, !told);
                if told {
                    outbox.message_deleted(&message.id);
                }
            }
            7..11 if network.closed_directs.remove(&who.id) => {
                self.story.tell(format!("{} takes DMs again", who.id));
                outbox.direct_opened(&who);
            }
            7..11 => {
                self.story.fault("DM closed", &who.id);
                network.closed_directs.insert(who.id);
            }
            11..14 if network.forbidden.remove(&channel.id) => {
                self.story.tell(format!("the bot may post in {} again", channel.id));
            }
            11..14 => {
                self.story.fault("place forbidden", &channel.id);
                network.forbidden.insert(channel.id);
            }
            14 | 15 if network.gone.remove(&channel.id) => {
                self.story.fault("place back", format_args!("{} {told}", channel.id));
                if told {
                    self.host.place_restored(&channel).await;
                }
            }
            14 => {
                self.story.fault("place deleted", format_args!("{} {told}", channel.id));
                for message in network.messages.iter_mut().filter(|it| it.id.place == channel) {
                    (message.deleted, message.vanished) = (true, true);
                }
                network.gone.insert(channel.id.clone());
                if told {
                    outbox.place_deleted(&channel);
                }
            }
            15..17 => {
                self.story.fault("gap", &channel.id);
                outbox.gap(&channel.platform, Some(&channel));
            }
            _ => {
                self.story.tell(format!("people chat in {}", channel.id));
                (0..5).for_each(|_| outbox.chatter(&channel));
            }
        }
    }

    pub(super) async fn open_all_doors(&mut self) {
        self.network.forbidden.clear();
        self.network.closed_directs.clear();
        PEOPLE.iter().for_each(|who| self.host.outbox().direct_opened(&account(who)));
        self.settle().await;
    }

    /// Returns `event` if it arrives now. It may come later, and out of order, or again, or never.
    pub(super) fn send_off(&mut self, event: Event) -> Option<Event> {
        if self.ledger.down.as_ref() == Some(&event.incoming.account.platform) {
            return None;
        } else if !self.strikes(self.weather.events) {
            return Some(event);
        }
        let kind = *["event late", "event lost", "event repeated"].choose(&mut self.rng).unwrap();
        self.story.fault(kind, &event.incoming.event);
        if kind != "event lost" {
            self.under_way.push(event.clone());
        }
        (kind == "event repeated").then_some(event)
    }
}
