//! The world in Discord's JSON.

use serde_json::{Value, json};

use super::channel::Kind;
use super::clock::{created_ms, timestamp};
use super::id::{ChannelId, GuildId, RoleId, UserId};
use super::members::Subject;
use super::message::{Attachment, Message, flag};
use super::world::{BOT, OWNER, World};
use super::{permission, rules};

impl World {
    pub(super) fn user_json(&self, id: UserId) -> Value {
        let person = &self.people[&id];
        let mut user = json!({
            "id": id.to_string(), "username": person.username, "global_name": person.name,
            "discriminator": "0", "public_flags": 0, "flags": 0, "primary_guild": null,
            "avatar": person.avatar.as_ref().map(|(hash, _)| hash),
        });
        if person.is_decorated {
            user["avatar_decoration_data"] =
                json!({"asset": format!("a_{:032}", 7), "sku_id": null});
        }
        if id == BOT {
            extend(
                &mut user,
                json!({
                    "bot": true, "username": person.name, "global_name": null, "discriminator": "4242",
                }),
            );
        }
        user
    }

    pub(super) fn current_user_json(&self) -> Value {
        let mut user = self.user_json(BOT);
        extend(&mut user, json!({"mfa_enabled": false, "locale": "en-US", "verified": true}));
        user
    }

    pub(super) fn application_json(&self) -> Value {
        let mut in_guilds = json!({"oauth2_install_params": self.install_params});
        rules::drop_nulls(&mut in_guilds);
        let mut installations = json!({"0": in_guilds});
        if self.takes_user_installs {
            let params = json!({"scopes": ["applications.commands"], "permissions": "0"});
            installations["1"] = json!({"oauth2_install_params": params});
        }
        json!({
            "id": BOT.to_string(), "name": self.people[&BOT].name, "icon": null, "description": "",
            "type": null, "bot": self.user_json(BOT), "bot_public": true,
            "bot_require_code_grant": false, "verify_key": "0".repeat(64), "flags": 0,
            "flags_new": "0", "redirect_uris": [], "interactions_endpoint_url": null,
            "role_connections_verification_url": null, "owner": self.user_json(OWNER),
            "approximate_guild_count": self.guilds.values().filter(|it| it.has_bot).count(),
            "approximate_user_install_count": 0, "approximate_user_authorization_count": 0,
            "explicit_content_filter": 0, "team": null, "eligible_oauth2_scopes": [],
            "integration_types_config": installations,
        })
    }

    /// Without `user`, which only some events put inside a member.
    pub(super) fn member_json(&self, id: UserId, guild: GuildId) -> Value {
        let member = self.member(id, guild);
        let own = (id == BOT).then_some(RoleId(guild.bot_role()));
        json!({
            "nick": member.nickname, "avatar": null,
            "roles": member.roles.into_iter().chain(own).collect::<Value>(),
            "joined_at": timestamp(created_ms(guild.0)), "deaf": false, "mute": false, "flags": 0,
            "pending": false,
            "communication_disabled_until": member.timed_out_until_ms.map(timestamp),
        })
    }

    pub(super) fn thread_member_json(&self, thread: ChannelId, user: UserId) -> Value {
        json!({
            "id": thread.to_string(), "user_id": user.to_string(), "flags": 0,
            "join_timestamp": timestamp(created_ms(thread.0)),
        })
    }

    pub(super) fn role_json(&self, guild: GuildId, id: RoleId) -> Value {
        let guild = &self.guilds[&guild];
        let mut payload = json!({
            "id": id.to_string(), "color": 0, "colors": {"primary_color": 0}, "hoist": false,
            "mentionable": false, "position": 0, "flags": 0,
        });
        let rest = match guild.roles.get(&id) {
            Some(role) => json!({
                "name": role.name, "permissions": role.permissions.to_string(), "managed": false,
            }),
            None => json!({
                "name": self.people[&BOT].name, "permissions": guild.bot_permissions.to_string(),
                "managed": true, "tags": {"bot_id": BOT.to_string()},
            }),
        };
        extend(&mut payload, rest);
        payload
    }

    /// A guild as GUILD_UPDATE has it.
    pub(super) fn guild_settings_json(&self, id: GuildId) -> Value {
        let guild = &self.guilds[&id];
        let roles = guild.roles.keys().copied().chain([RoleId(id.bot_role())]);
        json!({
            "id": id.to_string(), "name": guild.name, "icon": null,
            "owner_id": guild.owner.to_string(), "verification_level": 0,
            "default_message_notifications": 1, "mfa_level": 0, "explicit_content_filter": 0,
            "system_channel_flags": 0, "premium_tier": 0, "nsfw_level": 0,
            "preferred_locale": "en-US", "premium_progress_bar_enabled": false,
            "roles": roles.map(|role| self.role_json(id, role)).collect::<Value>(),
            "emojis": [], "features": [], "stickers": [],
        })
    }

    pub(super) fn guild_json(&self, id: GuildId) -> Value {
        let guild = &self.guilds[&id];
        let live = || guild.channels.iter().filter(|id| !self.channel(**id).deleted);
        let mut bot = self.member_json(BOT, id);
        bot["user"] = self.user_json(BOT);
        let mut payload = self.guild_settings_json(id);
        extend(
            &mut payload,
            json!({
                "joined_at": timestamp(created_ms(id.0)), "large": false, "unavailable": false,
                "member_count": self.people.len(), "members": [bot],
                "channels": live().map(|it| self.channel_json(*it)).collect::<Value>(),
                "threads": live().flat_map(|it| self.active_threads_json(*it)).collect::<Value>(),
                "voice_states": [], "presences": [], "stage_instances": [],
                "guild_scheduled_events": [],
            }),
        );
        payload
    }

    /// Those that the bot can see.
    pub(super) fn active_threads_json(&self, parent: ChannelId) -> Vec<Value> {
        let threads = self.channel(parent).threads().iter().map(|id| self.channel(*id));
        let active =
            threads.filter(|it| !it.deleted && !it.is_archived() && self.can_open(BOT, it));
        active.map(|thread| self.channel_json(thread.id)).collect()
    }

    /// The bot's own overwrite states all that it may and may not do.
    fn overwrites_json(&self, id: ChannelId) -> Value {
        let Kind::Text { bot_permissions, overwrites, .. } = &self.channel(id).kind else {
            return Value::Null;
        };
        let own = (Subject::Member(BOT), *bot_permissions, permission::INVITED & !bot_permissions);
        let all = overwrites.iter().map(|(subject, it)| (*subject, it.allow, it.deny)).chain([own]);
        let entry = |(subject, allow, deny): (Subject, u64, u64)| {
            let (id, kind) = match subject {
                Subject::Role(role) => (role.to_string(), 0),
                Subject::Member(user) => (user.to_string(), 1),
            };
            json!({"id": id, "type": kind, "allow": allow.to_string(), "deny": deny.to_string()})
        };
        all.map(entry).collect()
    }

    pub(super) fn channel_json(&self, id: ChannelId) -> Value {
        let channel = self.channel(id);
        let public = || channel.messages.values().filter(|message| !message.ephemeral);
        let mut payload = match &channel.kind {
            Kind::Dm(user) => json!({"type": 1, "recipients": [self.user_json(*user)]}),
            Kind::Private(people) => json!({
                "type": if people.len() > 2 { 3 } else { 1 },
                "recipients": people[1..].iter().map(|it| self.user_json(*it)).collect::<Value>(),
            }),
            Kind::Text { guild, .. } => json!({
                "type": 0, "guild_id": guild.to_string(), "name": channel.name, "position": 0,
                "parent_id": null, "nsfw": false, "rate_limit_per_user": 0,
                "permission_overwrites": self.overwrites_json(id),
            }),
            Kind::Thread(thread) => json!({
                "type": if thread.private { 12 } else { 11 }, "name": channel.name,
                "guild_id": thread.guild.to_string(), "parent_id": thread.parent.to_string(),
                "owner_id": thread.owner.to_string(), "member_count": thread.members.len(),
                "message_count": public().count(), "total_message_sent": public().count(),
                "thread_metadata": {
                    "archived": thread.archived, "locked": thread.locked,
                    "auto_archive_duration": thread.auto_archive_minutes,
                    "archive_timestamp": timestamp(thread.active_ms),
                    "create_timestamp": timestamp(created_ms(id.0)),
                },
            }),
        };
        if channel.thread().is_some_and(|thread| thread.members.contains(&BOT)) {
            payload["member"] = self.thread_member_json(id, BOT);
        }
        let last = public().next_back().map(|message| message.id.to_string());
        extend(&mut payload, json!({"id": id.to_string(), "flags": 0, "last_message_id": last}));
        payload
    }

    pub(super) fn message_json(&self, message: &Message) -> Value {
        let mut shown_inside = Vec::new();
        let mut with_urls = |parts: &[Value]| {
            let mut parts = Value::from(parts);
            self.link_files(&mut parts, message, &mut shown_inside);
            parts
        };
        let (embeds, components) = (with_urls(&message.embeds), with_urls(&message.components));
        let listed = message.attachments.iter().filter(|file| !shown_inside.contains(&file.id));
        let flags = message.flags
            | (u64::from(message.ephemeral) * flag::EPHEMERAL)
            | (u64::from(message.loading) * flag::LOADING);
        let mut payload = json!({
            "id": message.id.to_string(), "channel_id": message.channel.to_string(), "type": 0,
            "author": self.user_json(message.author), "content": message.raw_content,
            "timestamp": timestamp(message.created_ms()),
            "edited_timestamp": message.edited_ms.map(timestamp), "tts": false, "pinned": false,
            "mention_everyone": message.mentions_everyone, "flags": flags,
            "mentions": message.mentions.iter().map(|id| self.user_json(*id)).collect::<Value>(),
            "mention_roles": message.mentioned_roles.iter().map(u64::to_string).collect::<Value>(),
            "attachments": listed.map(|it| self.attachment_json(message, it)).collect::<Value>(),
            "embeds": embeds, "components": components,
        });
        if let Some(metadata) = &message.interaction_metadata {
            extend(
                &mut payload,
                json!({
                    "type": if metadata["type"] == 2 { 20 } else { 19 },
                    "interaction_metadata": **metadata,
                    "webhook_id": BOT.to_string(), "application_id": BOT.to_string(),
                }),
            );
        }
        if let Some(target) = message.reply_to {
            extend(
                &mut payload,
                json!({"type": 19, "message_reference": {
                    "type": 0, "channel_id": message.channel.to_string(),
                    "message_id": target.to_string(),
                }}),
            );
        }
        if let Some(nonce) = &message.nonce {
            payload["nonce"] = nonce.clone();
        }
        payload
    }

    /// A message for the gateway, as a bot without the message content intent gets it.
    pub(super) fn message_event(&self, message: &Message, guild: Option<GuildId>) -> Value {
        let mut event = self.message_json(message);
        if let Some(guild) = guild {
            event["guild_id"] = guild.into();
            event["member"] = self.member_json(message.author, guild);
            if !message.is_from_bot() && !message.mentions.contains(&BOT) {
                event["content"] = "".into();
            }
        }
        event
    }

    fn file_url(&self, message: &Message, file: &Attachment) -> String {
        format!("http://{}/files/{}/{}/{}", self.address, message.channel, message.id, file.id)
    }

    fn attachment_json(&self, message: &Message, file: &Attachment) -> Value {
        let url = self.file_url(message, file);
        let mut payload = json!({
            "id": file.id.to_string(), "filename": file.filename, "size": file.size, "url": url,
            "proxy_url": url, "description": file.alt, "ephemeral": message.ephemeral,
            "content_type": file.content_type,
        });
        rules::drop_nulls(&mut payload);
        payload
    }

    /// Turns each `attachment://` into the file's address, and notes which files were named.
    fn link_files(&self, value: &mut Value, message: &Message, named: &mut Vec<u64>) {
        match value {
            Value::Array(items) => {
                items.iter_mut().for_each(|item| self.link_files(item, message, named));
            }
            Value::Object(fields) => {
                for (key, field) in fields {
                    let name = rules::named_file(key, field);
                    match message.attachments.iter().find(|it| Some(&*it.filename) == name) {
                        Some(file) => {
                            named.push(file.id);
                            *field = self.file_url(message, file).into();
                        }
                        None => self.link_files(field, message, named),
                    }
                }
            }
            _ => {}
        }
    }
}

/// Sets the fields of `more` on `object`.
pub(super) fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(fields), Value::Object(more)) = (object, more) {
        fields.extend(more);
    }
}
