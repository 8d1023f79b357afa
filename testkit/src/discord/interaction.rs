//! An interaction, from a person's click to the bot's answers.

use std::fmt;
use std::time::Duration;

use serde_json::{Value, json};

use super::gateway::Audience;
use super::id::{ChannelId, InteractionId, MessageId, UserId};
use super::message::Message;
use super::payload::extend;
use super::user_install::Owners;
use super::world::{BOT, World};
use super::{Discord, clock, rest};

const ANSWER_WITHIN_MS: u64 = 3_000;
const TOKEN_LIFE_MS: u64 = 15 * 60_000;

/// The stand-in's record of an interaction.
pub(super) struct Exchange {
    pub(super) id: InteractionId,
    pub(super) token: String,
    pub(super) user: UserId,
    pub(super) channel: ChannelId,
    pub(super) kind: Kind,
    /// The message whose component began this, directly or by way of a modal.
    pub(super) source: Option<MessageId>,
    pub(super) metadata: Value,
    pub(super) owners: Owners,
    pub(super) acknowledgement: Option<Acknowledgement>,
    pub(super) original: Option<MessageId>,
    pub(super) follow_ups: Vec<MessageId>,
    pub(super) replies: Vec<Message>,
    pub(super) has_replied: bool,
    what: String,
    delivered: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Command = 2,
    Component = 3,
    Autocomplete = 4,
    ModalSubmit = 5,
}

/// What a person did.
pub(super) struct Action {
    pub(super) user: UserId,
    pub(super) channel: ChannelId,
    pub(super) kind: Kind,
    pub(super) data: Value,
    pub(super) source: Option<Message>,
    /// The interaction that opened the modal being submitted.
    pub(super) opened_by: Option<InteractionId>,
    pub(super) what: String,
    pub(super) owners: Owners,
}

impl Exchange {
    pub(super) fn age_ms(&self, now_ms: u64) -> u64 {
        now_ms.saturating_sub(clock::created_ms(self.id.0))
    }

    pub(super) fn is_overdue(&self, now_ms: u64) -> bool {
        self.acknowledgement.is_none() && self.age_ms(now_ms) > ANSWER_WITHIN_MS
    }

    pub(super) fn is_expired(&self, now_ms: u64) -> bool {
        self.age_ms(now_ms) > TOKEN_LIFE_MS
    }

    pub(super) fn drop_replies(&mut self) {
        self.replies = Vec::new();
        self.acknowledgement.iter_mut().for_each(|it| it.message = None);
    }
}

impl World {
    pub(super) fn interact(&mut self, action: Action) -> InteractionId {
        let Action { user, channel, kind, data, source, opened_by, what, owners } = action;
        let id = InteractionId(self.clock.snowflake());
        let token = format!("{id}-{:032x}", rand::random::<u128>());
        let guild = self.channel(channel).guild();
        let mut metadata = json!({
            "id": id.to_string(), "type": kind as u8, "user": self.user_json(user),
            "authorizing_integration_owners": owners.json(guild),
        });
        if let Some(opener) = opened_by {
            metadata["triggering_interaction_metadata"] = self.exchanges[&opener].metadata.clone();
        } else if let Some(message) = &source {
            metadata["interacted_message_id"] = message.id.into();
        }
        let mut event = json!({
            "id": id.to_string(), "application_id": BOT.to_string(), "type": kind as u8,
            "data": data, "token": token, "version": 1, "locale": self.people[&user].locale,
            "channel_id": channel.to_string(), "channel": self.channel_json(channel),
            "app_permissions": self.app_permissions(owners, user, channel).to_string(), "entitlements": [],
            "authorizing_integration_owners": owners.json(guild), "context": self.context(channel),
            "attachment_size_limit": rest::FILE_BYTES,
        });
        if let Some(guild) = guild {
            let permissions = self.permissions_of(user, channel).to_string();
            let mut member = self.member_json(user, guild);
            extend(&mut member, json!({"user": self.user_json(user), "permissions": permissions}));
            event["channel"]["permissions"] = permissions.into();
            extend(
                &mut event,
                json!({
                    "guild_id": guild.to_string(), "guild_locale": "en-US", "member": member,
                    "guild": {"id": guild.to_string(), "locale": "en-US", "features": []},
                }),
            );
        } else {
            event["user"] = self.user_json(user);
        }
        if let Some(message) = &source {
            event["message"] = self.message_json(message);
        }
        let delivered = self.dispatch(Audience { guild, intent: 0 }, "INTERACTION_CREATE", event);
        let exchange = Exchange {
            id,
            token,
            user,
            channel,
            kind,
            source: source.map(|message| message.id),
            metadata,
            owners,
            acknowledgement: None,
            original: None,
            follow_ups: Vec::new(),
            replies: Vec::new(),
            has_replied: false,
            what: format!("{} {what}", self.people[&user].name),
            delivered,
        };
        self.exchanges.insert(id, exchange);
        if !self.config.keep_history {
            self.age_exchanges(id);
        }
        id
    }
}

/// The kinds of first answer to an interaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callback {
    /// A new message.
    Message = 4,
    /// A "thinking…" message, to be edited later.
    DeferredMessage = 5,
    /// Nothing visible; the pressed message may be edited later.
    DeferredUpdate = 6,
    /// An edit of the pressed message.
    Update = 7,
    /// Suggestions for the option that is being typed.
    Autocomplete = 8,
    /// A form.
    Modal = 9,
}

/// The bot's first answer to an interaction.
#[derive(Clone, Debug)]
pub struct Acknowledgement {
    /// The callback's type.
    pub kind: Callback,
    /// From the click to the callback's arrival, on the stand-in's clock.
    pub latency: Duration,
    /// The message that it posted or edited.
    pub message: Option<Message>,
    /// The form that it opened.
    pub modal: Option<Modal>,
    /// The suggestions that it listed.
    pub choices: Vec<Choice>,
}

/// A suggestion for an option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// What the person reads, exactly as sent.
    pub name: String,
    /// What the bot gets if they choose it.
    pub value: String,
}

/// A form on a person's screen, for [`User::submit`](super::User::submit).
#[derive(Clone, Debug)]
pub struct Modal {
    /// Its `custom_id`.
    pub id: String,
    /// Its heading.
    pub title: String,
    /// Its text fields.
    pub inputs: Vec<TextInput>,
    pub(super) opened_by: InteractionId,
}

/// A text field of a [`Modal`].
#[derive(Clone, Debug)]
pub struct TextInput {
    /// Its `custom_id`.
    pub id: String,
    /// What it asks for.
    pub label: String,
    /// What it holds to begin with.
    pub value: String,
    /// Whether it must be filled in.
    pub required: bool,
    /// How many characters it takes.
    pub length: std::ops::RangeInclusive<usize>,
    /// The type of the component around it, which a submission repeats.
    pub(super) holder: u64,
}

/// An interaction that got no answer in its 3 s: "The application did not respond".
#[derive(Clone, Debug)]
pub struct Unanswered {
    /// Its id.
    pub id: InteractionId,
    /// Who did what.
    pub what: String,
    /// Whether it went straight to a connected bot; false if the bot was away or the event was
    /// held back or lost.
    pub delivered: bool,
}

impl fmt::Display for Unanswered {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let excuse = if self.delivered { "" } else { " (it did not reach the bot at once)" };
        write!(formatter, "no answer within 3 s: {}{excuse}", self.what)
    }
}

impl Discord {
    /// The interactions whose 3 s have passed without an answer, oldest first.
    pub fn unanswered(&self) -> Vec<Unanswered> {
        let world = self.shared.world.lock();
        let now = world.clock.now_ms();
        let overdue = world.exchanges.values().filter(|exchange| exchange.is_overdue(now));
        let mut unanswered: Vec<Unanswered> = overdue
            .map(|it| Unanswered { id: it.id, what: it.what.clone(), delivered: it.delivered })
            .collect();
        unanswered.sort_by_key(|interaction| interaction.id);
        unanswered
    }
}

/// A command, press or submitted form that is on its way to the bot. It need not be awaited.
#[derive(Clone)]
pub struct Interaction {
    pub(super) discord: Discord,
    pub(super) id: InteractionId,
}

impl Interaction {
    /// Its id, which holds the time of the click.
    pub fn id(&self) -> InteractionId {
        self.id
    }

    /// The token with which the bot answers.
    pub fn token(&self) -> String {
        self.read(|exchange, _| exchange.token.clone())
    }

    /// The first answer, if it has come.
    pub fn acknowledgement(&self) -> Option<Acknowledgement> {
        self.read(|exchange, _| exchange.acknowledgement.clone())
    }

    /// Every version of every message written with its token, "thinking…" aside.
    pub fn replies(&self) -> Vec<Message> {
        self.read(|exchange, _| exchange.replies.clone())
    }

    /// Waits for the first answer; `None` once the 3 s have passed without one.
    pub async fn try_acknowledged(&self) -> Option<Acknowledgement> {
        let mut changes = self.discord.watch(self.read(|exchange, _| exchange.channel));
        loop {
            let (answer, age_ms) =
                self.read(|it, now| (it.acknowledgement.clone(), it.age_ms(now)));
            if answer.is_some() || age_ms > ANSWER_WITHIN_MS {
                return answer;
            }
            let left = Duration::from_millis(ANSWER_WITHIN_MS + 1 - age_ms);
            let _ = tokio::time::timeout(left, changes.changed()).await;
        }
    }

    /// Waits for the first answer, and panics if there is none within 3 s.
    pub async fn acknowledged(&self) -> Acknowledgement {
        self.try_acknowledged().await.unwrap_or_else(|| {
            let (what, channel) = self.read(|it, _| (it.what.clone(), it.channel));
            panic!("no answer within 3 s: {what}\n{}", self.discord.describe(Some(channel)))
        })
    }

    /// Waits for the first message that the bot posts or edits with this interaction's token,
    /// whether at once or after deferring.
    pub async fn reply(&self) -> Message {
        self.acknowledged().await;
        let (what, channel) = self.read(|it, _| (format!("a reply after {}", it.what), it.channel));
        let first = || self.read(|exchange, _| exchange.replies.first().cloned());
        self.discord.wait_in(Some(channel), &what, first).await
    }

    /// As [`reply`](Self::reply), but `None` if the interaction goes unanswered, or if `timeout`
    /// passes after a deferral.
    pub async fn try_reply(&self, timeout: Duration) -> Option<Message> {
        let mut changes = self.discord.watch(self.read(|exchange, _| exchange.channel));
        self.try_acknowledged().await?;
        let first = async {
            loop {
                match self.read(|exchange, _| exchange.replies.first().cloned()) {
                    None => changes.changed().await.ok()?,
                    reply => return reply,
                }
            }
        };
        tokio::time::timeout(timeout, first).await.ok()?
    }

    /// Waits for the first answer, and panics unless it is a form.
    pub async fn modal(&self) -> Modal {
        let Acknowledgement { kind, message, modal, .. } = self.acknowledged().await;
        modal.unwrap_or_else(|| panic!("expected a modal, but got {kind:?}: {message:?}"))
    }

    fn read<T>(&self, read: impl FnOnce(&Exchange, u64) -> T) -> T {
        let world = self.discord.shared.world.lock();
        read(&world.exchanges[&self.id], world.clock.now_ms())
    }
}

impl fmt::Debug for Interaction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.read(|exchange, _| exchange.what.clone()))
    }
}
