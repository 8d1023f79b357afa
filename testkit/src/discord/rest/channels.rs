//! Routes about channels, threads and their messages.

use serde_json::Value;

use super::compose::Via;
use super::{Answer, Bucket, Call, Refusal};
use crate::discord::channel::{Channel, Kind};
use crate::discord::id::{self, ChannelId, MessageId, UserId};
use crate::discord::message::Message;
use crate::discord::world::{BOT, Dms, World};
use crate::discord::{permission, rules};

/// Discord says "a few minutes".
const NONCE_LIFE_MS: u64 = 2 * 60_000;

impl World {
    /// Succeeds even if their DMs are closed: only posting tells.
    pub(super) fn open_dm(&mut self, call: &Call) -> Answer {
        let recipient = UserId(id::read(&call.body["recipient_id"]).unwrap_or_default());
        if recipient == BOT {
            return Err(Refusal::code(50007).with_status(400));
        }
        let dm = self.people.get(&recipient).ok_or_else(|| Refusal::code(10013))?.dm;
        self.check_quarantine(dm)?;
        let rate = self.config.limits.opened_dms;
        if self.buckets.take(Bucket::OpenedDms, rate, call.arrived_ms).is_some_and(|it| !it.granted)
        {
            return Err(Refusal::code(40003));
        }
        Ok((200, self.channel_json(dm)))
    }

    /// A quarantined bot reaches only those whom it has written to before.
    fn check_quarantine(&self, dm: ChannelId) -> Result<(), Refusal> {
        let is_new = || !self.channel(dm).messages.values().any(Message::is_from_bot);
        if self.is_quarantined && is_new() { Err(Refusal::code(20026)) } else { Ok(()) }
    }

    pub(super) fn create_message(&mut self, call: &Call) -> Answer {
        let channel = self.reach(call.target.channel())?;
        let (id, body) = (channel.id, &call.body);
        match &channel.kind {
            Kind::Dm(user) => match self.people[user].dms {
                Dms::Open if !self.knows_the_bot(*user) => return Err(Refusal::code(50278)),
                Dms::Open => self.check_quarantine(id)?,
                Dms::Closed => return Err(Refusal::code(50007)),
                Dms::NoSharedServer => return Err(Refusal::code(50278)),
            },
            Kind::Text { .. } | Kind::Private(_) => {
                self.need(id, permission::SEND_MESSAGES, "Send Messages")?
            }
            Kind::Thread(_) => {
                self.need(id, permission::SEND_MESSAGES_IN_THREADS, "Send Messages in Threads")?;
                self.check_unlocked(id)?;
            }
        }
        self.need_for_parts(call)?;
        let nonce = Some(&body["nonce"]).filter(|nonce| !nonce.is_null());
        let key = nonce.map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned));
        let earlier = key.as_ref().and_then(|key| channel.messages.get(channel.nonces.get(key)?));
        if let Some(earlier) = earlier
            && body["enforce_nonce"] == true
            && call.arrived_ms < earlier.created_ms() + NONCE_LIFE_MS
        {
            return Ok((200, self.message_json(earlier)));
        }
        let reply_to = self.replied_to(channel, &body["message_reference"])?;

        let draft = Message { reply_to, nonce: nonce.cloned(), ..self.draft(id, BOT) };
        let message = self.compose(draft, body, &call.uploads, Via::Channel)?;
        self.channel_mut(id).nonces.extend(key.map(|key| (key, message.id)));
        let message = self.post(message);
        Ok((200, self.message_json(&message)))
    }

    pub(super) fn get_message(&mut self, call: &Call) -> Answer {
        let message = self.public_message(call)?;
        self.need(message.channel, permission::READ_MESSAGE_HISTORY, "Read Message History")?;
        let mut payload = self.message_json(&message);
        let guild = self.channel(message.channel).guild();
        payload["content"] = self.message_event(&message, guild)["content"].take();
        Ok((200, payload))
    }

    pub(super) fn edit_message(&mut self, call: &Call) -> Answer {
        let message = self.public_message(call)?;
        if !message.is_from_bot() {
            return Err(Refusal::code(50005));
        }
        self.check_unarchived(&message)?;
        self.need_for_parts(call)?;
        self.admit_edit(&message)?;
        let message = self.compose(message, &call.body, &call.uploads, Via::Channel)?;
        let message = self.edit(message);
        Ok((200, self.message_json(&message)))
    }

    pub(super) fn delete_message(&mut self, call: &Call) -> Answer {
        let message = self.public_message(call)?;
        if !message.is_from_bot() {
            self.need(message.channel, permission::MANAGE_MESSAGES, "Manage Messages")?;
        }
        self.delete(message.channel, message.id);
        Ok((204, Value::Null))
    }

    pub(super) fn start_thread(&mut self, call: &Call) -> Answer {
        let parent = call.target.channel();
        if !matches!(self.reach(parent)?.kind, Kind::Text { .. }) {
            return Err(Refusal::code(50024));
        }
        let private = call.body["type"] != 11;
        if private {
            self.need(parent, permission::CREATE_PRIVATE_THREADS, "Create Private Threads")?;
        } else {
            self.need(parent, permission::CREATE_PUBLIC_THREADS, "Create Public Threads")?;
        }
        let name = call.body["name"].as_str().unwrap_or_default();
        let minutes = call.body["auto_archive_duration"].as_u64().unwrap_or(4320);
        let thread = self.add_thread(parent, name, BOT, private, minutes);
        Ok((201, self.channel_json(thread)))
    }

    pub(super) fn get_channel(&self, call: &Call) -> Answer {
        Ok((200, self.channel_json(self.reach(call.target.channel())?.id)))
    }

    pub(super) fn edit_channel(&mut self, call: &Call) -> Answer {
        let (id, body) = (call.target.channel(), &call.body);
        let Some(thread) = self.reach(id)?.thread() else {
            return Err(Refusal::code(50013).because("the bot lacks Manage Channels"));
        };
        self.check_unlocked(id)?;
        if thread.archived && body["archived"] != false {
            return Err(Refusal::code(50083));
        }
        let only_reopens = body["archived"] != true
            && body["name"].is_null()
            && body["auto_archive_duration"].is_null();
        if body["locked"] == true || (thread.owner != BOT && !only_reopens) {
            self.need(id, permission::MANAGE_THREADS, "Manage Threads")?;
        }
        self.need(id, permission::SEND_MESSAGES_IN_THREADS, "Send Messages in Threads")?;

        let now = self.clock.now_ms();
        let channel = self.channel_mut(id);
        if let Some(name) = body["name"].as_str() {
            channel.name = name.to_owned();
        }
        if let Some(thread) = channel.thread_mut() {
            let minutes = body["auto_archive_duration"].as_u64();
            if thread.archived || minutes.is_some() {
                thread.active_ms = now;
            }
            thread.auto_archive_minutes = minutes.unwrap_or(thread.auto_archive_minutes);
            thread.archived = body["archived"].as_bool().unwrap_or(thread.archived);
            thread.locked = body["locked"].as_bool().unwrap_or(thread.locked);
        }
        self.report_channel("THREAD_UPDATE", id);
        Ok((200, self.channel_json(id)))
    }

    pub(super) fn check_unarchived(&self, message: &Message) -> Result<(), Refusal> {
        let is_frozen = !message.ephemeral && self.channel(message.channel).is_archived();
        if is_frozen { Err(Refusal::code(50083)) } else { Ok(()) }
    }

    pub(super) fn check_unlocked(&self, id: ChannelId) -> Result<(), Refusal> {
        let is_locked = self.channel(id).thread().is_some_and(|thread| thread.locked);
        let has_key = self.bot_permissions(id) & permission::MANAGE_THREADS != 0;
        if is_locked && !has_key { Err(Refusal::code(160005)) } else { Ok(()) }
    }

    pub(super) fn reach(&self, id: ChannelId) -> Result<&Channel, Refusal> {
        let channel = self.channels.get(&id).filter(|channel| !channel.deleted);
        let channel = channel.ok_or_else(|| Refusal::code(10003))?;
        if !self.can_open(BOT, channel) {
            return Err(Refusal::code(50001));
        }
        Ok(channel)
    }

    /// Ephemeral messages do not exist on the channel routes.
    fn public_message(&self, call: &Call) -> Result<Message, Refusal> {
        let channel = self.reach(call.target.channel())?;
        let message = call.target.message.and_then(|id| channel.messages.get(&id));
        message.filter(|message| !message.ephemeral).cloned().ok_or_else(|| Refusal::code(10008))
    }

    fn replied_to(
        &self,
        channel: &Channel,
        reference: &Value,
    ) -> Result<Option<MessageId>, Refusal> {
        let Some(id) = id::read(&reference["message_id"]).map(MessageId) else { return Ok(None) };
        self.need(channel.id, permission::READ_MESSAGE_HISTORY, "Read Message History")?;
        match channel.messages.get(&id) {
            Some(message) if !message.ephemeral => Ok(Some(id)),
            _ if reference["fail_if_not_exists"] == false => Ok(None),
            _ => Err(Refusal::invalid("message_reference", "names an unknown message")),
        }
    }

    fn need_for_parts(&self, call: &Call) -> Result<(), Refusal> {
        if !call.uploads.is_empty() {
            self.need(call.target.channel(), permission::ATTACH_FILES, "Attach Files")?;
        }
        if !rules::items(&call.body["embeds"]).is_empty() {
            self.need(call.target.channel(), permission::EMBED_LINKS, "Embed Links")?;
        }
        Ok(())
    }

    fn need(&self, channel: ChannelId, permission: u64, name: &str) -> Result<(), Refusal> {
        if self.bot_permissions(channel) & permission == 0 {
            return Err(Refusal::code(50013).because(&format!("the bot lacks {name}")));
        }
        Ok(())
    }
}
