//! What Discord would still have when a later release of the bot starts.

use serde_json::{Value, json};

use super::channel::{Channel, Kind};
use super::emoji::Emoji;
use super::id::{self, ChannelId, GuildId, MessageId, UserId};
use super::message::Message;
use super::user::User;
use super::world::{BOT, World};
use super::{Discord, permission, rules};

impl Discord {
    /// A text channel, these people and their DMs, with the ids, texts and buttons of the bot's
    /// messages there.
    pub fn remember(&self, channel: ChannelId, people: &[User]) -> Value {
        let world = self.shared.world.lock();
        let place = |id| {
            let Channel { name, messages, .. } = world.channel(id);
            let kept = messages.values().filter(|it| it.is_from_bot() && !it.ephemeral).map(|it| {
                let (id, components) = (Value::from(it.id), &*it.components);
                json!({"id": id, "raw": it.raw_content, "read": it.content, "components": components})
            });
            json!({"id": Value::from(id), "name": name, "messages": kept.collect::<Value>()})
        };
        let person =
            |it: &User| json!({"id": Value::from(it.id()), "dm": place(world.people[&it.id()].dm)});
        let emoji = |it: &Emoji| json!({"id": it.id, "name": it.name});
        json!({
            "channel": place(channel),
            "people": people.iter().map(person).collect::<Value>(),
            "emojis": world.emojis.iter().map(emoji).collect::<Value>(),
        })
    }

    /// Brings back what [`remember`](Self::remember) gave, before the bot connects.
    pub fn recall(&self, guild: GuildId, memory: &Value) -> (ChannelId, Vec<User>) {
        self.shared.change(|world| {
            let emoji = |it| Emoji { id: id_of(it), name: text(&it["name"]), png: Vec::new() };
            world.emojis = rules::items(&memory["emojis"]).iter().map(emoji).collect();
            let (bot_permissions, overwrites, threads) =
                (permission::INVITED, Default::default(), Vec::new());
            let kind = Kind::Text { guild, bot_permissions, overwrites, threads };
            let channel = world.recall_channel(&memory["channel"], kind);
            world.guild_mut(guild).channels.push(channel);
            let people = rules::items(&memory["people"]).iter().map(|person| {
                let user = UserId(id_of(person));
                world.add_person(user, &text(&person["dm"]["name"]));
                let dm = world.recall_channel(&person["dm"], Kind::Dm(user));
                world.people.entry(user).and_modify(|person| person.dm = dm);
                User::new(self.clone(), user)
            });
            (channel, people.collect())
        })
    }
}

impl World {
    fn recall_channel(&mut self, saved: &Value, kind: Kind) -> ChannelId {
        let mut channel = Channel::new(ChannelId(id_of(saved)), &text(&saved["name"]), kind);
        for saved in rules::items(&saved["messages"]) {
            let mut message = Message::blank(MessageId(id_of(saved)), channel.id, BOT);
            (message.raw_content, message.content) = (text(&saved["raw"]), text(&saved["read"]));
            message.set_components(rules::items(&saved["components"]).to_vec(), &self.emojis);
            channel.history.push(message.clone());
            channel.messages.insert(message.id, message);
        }
        self.channels.entry(channel.id).or_insert(channel).id
    }
}

fn id_of(saved: &Value) -> u64 {
    id::read(&saved["id"]).expect("all that is remembered has an id")
}

fn text(saved: &Value) -> String {
    saved.as_str().unwrap_or_default().to_owned()
}
