//! Routes about the bot itself: its shards, its guilds and its commands.

use serde_json::{Value, json};

use super::{Answer, Call, Refusal, Route};
use crate::discord::gateway::IDENTIFIES_A_DAY;
use crate::discord::payload::extend;
use crate::discord::world::{BOT, World};
use crate::discord::{Discord, id, rules};

const GUILDS_A_PAGE: usize = 200;

impl Discord {
    /// Turns Activities on in the portal. That makes an Entry Point command, `launch`, which no
    /// list of commands may leave out.
    pub fn enable_activities(&self) {
        self.shared.change(|world| {
            let launch = json!({"type": 4, "name": "launch", "description": "Play", "handler": 2});
            let launch = world.register(&launch);
            world.commands.push(launch);
        });
    }
}

impl World {
    pub(super) fn gateway_bot_json(&self) -> Value {
        json!({
            "url": self.gateway_url(), "shards": self.config.shards,
            "session_start_limit": {
                "total": IDENTIFIES_A_DAY, "remaining": self.gateway.identifies_left(),
                "reset_after": 86_400_000, "max_concurrency": self.config.max_concurrency,
            },
        })
    }

    pub(super) fn current_guilds_json(&self) -> Value {
        let joined = self.guilds.iter().filter(|(_, guild)| guild.has_bot).take(GUILDS_A_PAGE);
        let partial = joined.map(|(id, guild)| {
            json!({
                "id": id.to_string(), "name": guild.name, "icon": null, "banner": null,
                "owner": false, "permissions": guild.bot_permissions.to_string(), "features": [],
            })
        });
        partial.collect()
    }

    pub(super) fn serve_commands(&mut self, call: &Call) -> Answer {
        if call.target.id != BOT.0 {
            return Err(Refusal::code(10002));
        }
        if call.route == Route::PutCommands {
            let has_entry_point = |all: &[Value]| all.iter().any(|command| command["type"] == 4);
            if has_entry_point(&self.commands) && !has_entry_point(rules::items(&call.body)) {
                return Err(Refusal::code(50240));
            }
            for (index, command) in rules::items(&call.body).iter().enumerate() {
                let is_for_users = rules::items(&command["integration_types"]).contains(&json!(1));
                if is_for_users && !self.takes_user_installs {
                    let field = format!("{index}.integration_types");
                    return Err(Refusal::invalid(&field, "the app does not support user installs"));
                }
            }
            self.commands = rules::items(&call.body).iter().map(|it| self.register(it)).collect();
        }
        Ok((200, self.commands.clone().into()))
    }

    /// A command that was there before keeps its id.
    fn register(&mut self, sent: &Value) -> Value {
        let mut command = json!({
            "type": 1, "description": "", "dm_permission": true, "contexts": null,
            "integration_types": [0], "nsfw": false,
        });
        let mut sent = sent.clone();
        drop_unset(&mut sent);
        extend(&mut command, sent);
        let version = Value::from(self.clock.snowflake().to_string());
        let is_same =
            |old: &&Value| old["name"] == command["name"] && old["type"] == command["type"];
        let id = self.commands.iter().find(is_same).map_or(&version, |old| &old["id"]);
        let permissions = id::read(&command["default_member_permissions"]);
        extend(
            &mut command,
            json!({
                "id": id, "application_id": BOT.to_string(), "version": version,
                "default_member_permissions": permissions.map(|bits| bits.to_string()),
            }),
        );
        command
    }
}

/// Discord returns no nulls, empty lists or `required: false`, so what a bot reads back is not
/// what it sent.
fn drop_unset(entry: &mut Value) {
    let Value::Object(fields) = entry else { return };
    fields.retain(|key, field| match field {
        Value::Null => false,
        Value::Array(items) => !items.is_empty(),
        Value::Object(translations) => !translations.is_empty(),
        Value::Bool(false) => key == "dm_permission",
        _ => true,
    });
    fields.values_mut().filter_map(Value::as_array_mut).flatten().for_each(drop_unset);
}
