//! A channel, thread or DM, and the messages in it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Instant;

use tokio::sync::{mpsc, watch};

use super::id::{ChannelId, GuildId, MessageId, UserId};
use super::members::{Overwrite, Subject};
use super::message::Message;

pub(super) struct Channel {
    pub(super) id: ChannelId,
    pub(super) name: String,
    pub(super) kind: Kind,
    /// A deleted channel stays, so that tests can still read its history.
    pub(super) deleted: bool,
    pub(super) messages: BTreeMap<MessageId, Message>,
    pub(super) history: Vec<Message>,
    /// Ephemeral messages that their viewer closed. The bot is not told, and can still edit them.
    pub(super) dismissed: HashSet<MessageId>,
    pub(super) nonces: HashMap<String, MessageId>,
    /// A moderation bot deletes whatever the bot posts here.
    pub(super) deletes_bot_posts: bool,
    /// Wakes only those who watch this channel, however many tables there are.
    pub(super) changed: watch::Sender<()>,
    pub(super) follower: Option<mpsc::UnboundedSender<(Instant, Message)>>,
}

pub(super) enum Kind {
    Text {
        guild: GuildId,
        bot_permissions: u64,
        overwrites: BTreeMap<Subject, Overwrite>,
        threads: Vec<ChannelId>,
    },
    Thread(Thread),
    /// With the bot.
    Dm(UserId),
    /// A DM between two people, or a group DM. The bot is never in one.
    Private(Vec<UserId>),
}

pub(super) struct Thread {
    pub(super) guild: GuildId,
    pub(super) parent: ChannelId,
    pub(super) owner: UserId,
    pub(super) private: bool,
    pub(super) members: HashSet<UserId>,
    pub(super) archived: bool,
    pub(super) locked: bool,
    pub(super) auto_archive_minutes: u64,
    /// The last post or reopening. Edits are no activity.
    pub(super) active_ms: u64,
}

impl Channel {
    pub(super) fn new(id: ChannelId, name: &str, kind: Kind) -> Channel {
        Channel {
            id,
            name: name.to_owned(),
            kind,
            deleted: false,
            messages: BTreeMap::new(),
            history: Vec::new(),
            dismissed: HashSet::new(),
            nonces: HashMap::new(),
            deletes_bot_posts: false,
            changed: watch::Sender::new(()),
            follower: None,
        }
    }

    pub(super) fn guild(&self) -> Option<GuildId> {
        match &self.kind {
            Kind::Text { guild, .. } | Kind::Thread(Thread { guild, .. }) => Some(*guild),
            Kind::Dm(_) | Kind::Private(_) => None,
        }
    }

    pub(super) fn thread(&self) -> Option<&Thread> {
        if let Kind::Thread(thread) = &self.kind { Some(thread) } else { None }
    }

    pub(super) fn thread_mut(&mut self) -> Option<&mut Thread> {
        if let Kind::Thread(thread) = &mut self.kind { Some(thread) } else { None }
    }

    pub(super) fn threads(&self) -> &[ChannelId] {
        if let Kind::Text { threads, .. } = &self.kind { threads } else { &[] }
    }

    pub(super) fn is_archived(&self) -> bool {
        self.thread().is_some_and(|thread| thread.archived)
    }

    pub(super) fn shown_to(&self, user: UserId) -> impl DoubleEndedIterator<Item = &Message> {
        let undismissed = self.messages.values().filter(|it| !self.dismissed.contains(&it.id));
        undismissed.filter(move |message| message.is_visible_to(user))
    }

    pub(super) fn wake(&self) {
        self.changed.send_replace(());
    }
}
