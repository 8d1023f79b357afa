//! Routes that answer an interaction. They need none of the bot's permissions in the channel.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::compose::Via;
use super::{Answer, Call, Refusal};
use crate::discord::id::{InteractionId, MessageId};
use crate::discord::interaction::{Acknowledgement, Callback, Choice, Exchange, Kind};
use crate::discord::message::{Message, flag};
use crate::discord::rules;
use crate::discord::world::{BOT, World};

/// For an interaction that comes through a user install alone.
const MAX_FOLLOW_UPS: usize = 5;

impl World {
    /// A token begins with its interaction's id, which saves a second index.
    pub(super) fn exchange(&self, token: &str) -> Option<&Exchange> {
        let id = InteractionId(token.split_once('-')?.0.parse().ok()?);
        self.exchanges.get(&id).filter(|exchange| exchange.token == token)
    }

    /// A refused callback leaves the interaction open for another.
    pub(super) fn callback(&mut self, call: &Call) -> Answer {
        let exchange = self.exchange(&call.target.token).filter(|it| it.id.0 == call.target.id);
        let exchange = exchange.ok_or_else(|| Refusal::code(10062))?;
        let age_ms = exchange.age_ms(call.arrived_ms);
        if exchange.acknowledgement.is_some() {
            return Err(Refusal::code(40060));
        }
        if exchange.is_overdue(call.arrived_ms) {
            return Err(Refusal::code(10062).because(&format!("it came after {age_ms} ms")));
        }
        let (id, source, data) = (exchange.id, exchange.source, &call.body["data"]);
        let wrong_type = |why| Err(Refusal::invalid("type", why));
        let (kind, message) = match call.body["type"].as_u64() {
            Some(8) if exchange.kind == Kind::Autocomplete => (Callback::Autocomplete, None),
            _ if exchange.kind == Kind::Autocomplete => return wrong_type("must be 8"),
            Some(8) => return wrong_type("needs an option that is being typed"),
            Some(4) => (Callback::Message, Some(self.answer(id, data, call)?)),
            Some(5) => {
                let draft = Message { loading: true, ..self.draft_answer(id, data)? };
                (Callback::DeferredMessage, Some(self.post(draft)))
            }
            Some(6 | 7) if source.is_none() => return wrong_type("needs a pressed message"),
            Some(6) => (Callback::DeferredUpdate, None),
            Some(7) => {
                let mut pressed = self.written(id, source)?;
                // Reports differ on whether Discord keeps the files, so a bot must not count on it.
                if data.get("attachments").is_none() {
                    pressed.attachments.clear();
                }
                (Callback::Update, Some(self.revise(id, pressed, data, call)?))
            }
            _ if exchange.kind == Kind::ModalSubmit => {
                return wrong_type("a modal cannot open one");
            }
            _ => (Callback::Modal, None),
        };
        let modal = (kind == Callback::Modal).then(|| rules::read_modal(data, id));
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let choice = |it: &Value| Choice { name: text(&it["name"]), value: text(&it["value"]) };
        let choices = rules::items(&data["choices"]).iter().map(choice).collect();
        let response = call.wants_response.then(|| self.callback_json(id, kind, message.as_ref()));
        let exchange = self.exchange_mut(id);
        exchange.original = match kind {
            Callback::DeferredUpdate => source,
            _ => message.as_ref().map(|message| message.id),
        };
        let (latency, channel) = (Duration::from_millis(age_ms), exchange.channel);
        exchange.acknowledgement = Some(Acknowledgement { kind, latency, message, modal, choices });
        self.channel(channel).wake();
        Ok(response.map_or((204, Value::Null), |response| (200, response)))
    }

    pub(super) fn follow_up(&mut self, call: &Call) -> Answer {
        let exchange = self.webhook(call)?;
        if exchange.owners.is_user_only() && exchange.follow_ups.len() >= MAX_FOLLOW_UPS {
            return Err(Refusal::code(40094));
        }
        let id = exchange.id;
        let message = match self.written(id, exchange.original) {
            // The trap: this fills in the loading message, which stays as public as it was.
            Ok(original) if original.loading => self.revise(id, original, &call.body, call)?,
            _ => self.answer(id, &call.body, call)?,
        };
        self.exchange_mut(id).follow_ups.push(message.id);
        Ok((200, self.message_json(&message)))
    }

    pub(super) fn get_by_token(&mut self, call: &Call) -> Answer {
        let (_, message) = self.addressed(call)?;
        Ok((200, self.message_json(&message)))
    }

    pub(super) fn edit_by_token(&mut self, call: &Call) -> Answer {
        let (id, message) = self.addressed(call)?;
        let message = self.revise(id, message, &call.body, call)?;
        Ok((200, self.message_json(&message)))
    }

    pub(super) fn delete_by_token(&mut self, call: &Call) -> Answer {
        let (_, message) = self.addressed(call)?;
        self.delete(message.channel, message.id);
        Ok((204, Value::Null))
    }

    /// The interaction whose token is in the path, from its acknowledgement until it expires.
    fn webhook(&self, call: &Call) -> Result<&Exchange, Refusal> {
        let exchange = self.exchange(&call.target.token).filter(|_| call.target.id == BOT.0);
        let exchange = exchange.ok_or_else(|| Refusal::code(10015))?;
        if exchange.acknowledgement.is_none() {
            return Err(Refusal::code(10015).because("the interaction was not acknowledged"));
        }
        if exchange.kind == Kind::Autocomplete {
            return Err(Refusal::code(10015).because("suggestions have no messages"));
        }
        if exchange.is_expired(call.arrived_ms) {
            return Err(Refusal::code(50027).because("the token is over 15 minutes old"));
        }
        Ok(exchange)
    }

    fn addressed(&self, call: &Call) -> Result<(InteractionId, Message), Refusal> {
        let exchange = self.webhook(call)?;
        let is_own = |id: &_| exchange.original == Some(*id) || exchange.follow_ups.contains(id);
        let message = call.target.message.or(exchange.original).filter(is_own);
        Ok((exchange.id, self.written(exchange.id, message)?))
    }

    fn written(&self, id: InteractionId, message: Option<MessageId>) -> Result<Message, Refusal> {
        let messages = &self.channel(self.exchanges[&id].channel).messages;
        message.and_then(|id| messages.get(&id)).cloned().ok_or_else(|| Refusal::code(10008))
    }

    fn draft_answer(&mut self, id: InteractionId, body: &Value) -> Result<Message, Refusal> {
        let exchange = &self.exchanges[&id];
        let (channel, user, metadata) =
            (exchange.channel, exchange.user, exchange.metadata.clone());
        let is_forced = exchange.owners.is_user_only() && !self.lets_apps_post(user, channel);
        if self.channel(channel).deleted {
            return Err(Refusal::code(10003));
        }
        let mut draft = self.draft(channel, BOT);
        draft.interaction_metadata = Some(Arc::new(metadata));
        if is_forced || body["flags"].as_u64().is_some_and(|flags| flags & flag::EPHEMERAL != 0) {
            draft.show_only_to(user);
        } else {
            self.check_unlocked(channel)?;
        }
        Ok(draft)
    }

    fn answer(&mut self, id: InteractionId, body: &Value, call: &Call) -> Result<Message, Refusal> {
        let draft = self.draft_answer(id, body)?;
        let message = self.compose(draft, body, &call.uploads, Via::Token)?;
        let message = self.post(message);
        Ok(self.note_reply(id, message))
    }

    fn revise(
        &mut self,
        id: InteractionId,
        message: Message,
        body: &Value,
        call: &Call,
    ) -> Result<Message, Refusal> {
        self.check_unarchived(&message)?;
        let message = self.compose(message, body, &call.uploads, Via::Token)?;
        let message = self.edit(message);
        Ok(self.note_reply(id, message))
    }

    fn note_reply(&mut self, id: InteractionId, message: Message) -> Message {
        let keep_history = self.config.keep_history;
        let exchange = self.exchange_mut(id);
        if !std::mem::replace(&mut exchange.has_replied, true) || keep_history {
            exchange.replies.push(message.clone());
        }
        message
    }

    fn exchange_mut(&mut self, id: InteractionId) -> &mut Exchange {
        self.exchanges.get_mut(&id).expect("the interaction was just looked up")
    }

    fn callback_json(&self, id: InteractionId, kind: Callback, message: Option<&Message>) -> Value {
        let mut response =
            json!({"interaction": {"id": id.to_string(), "type": self.exchanges[&id].kind as u8}});
        if let Some(message) = message {
            response["interaction"]["response_message_id"] = message.id.into();
            response["interaction"]["response_message_loading"] = message.loading.into();
            response["interaction"]["response_message_ephemeral"] = message.ephemeral.into();
            // Discord's schema has a resource for types 4 and 7 only.
            if !message.loading {
                response["resource"] =
                    json!({"type": kind as u8, "message": self.message_json(message)});
            }
        }
        response
    }
}
