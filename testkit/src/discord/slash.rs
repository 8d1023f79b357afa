//! Turns a typed slash command into an interaction's `data`, with the checks of Discord's client.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};

use super::id::{self, ChannelId, UserId};
use super::rules::{items, option};
use super::user_install::Owners;
use super::world::World;

/// In an `unfinished` line the last option has the focus, and required ones may be missing.
pub(super) fn parse(
    world: &World,
    user: UserId,
    channel: ChannelId,
    line: &str,
    unfinished: bool,
) -> Result<(Value, Owners)> {
    let (name, rest) = first_word(line.strip_prefix('/').context("a command starts with /")?);
    let slash_commands = world.commands.iter().filter(|command| command["type"] == 1);
    let command = named(slash_commands, name, "command")?;
    let owners = offered(world, user, channel, command)?;

    let mut typing = Typing { world, channel, unfinished, resolved: Value::Null };
    let options = typing.options(command, rest)?;
    let mut data = json!({"id": command["id"], "name": name, "type": 1});
    if !options.is_empty() {
        data["options"] = options.into();
    }
    if !typing.resolved.is_null() {
        data["resolved"] = typing.resolved;
    }
    Ok((data, owners))
}

/// The user command of this name, chosen on `target`.
pub(super) fn on_user(
    world: &World,
    user: UserId,
    channel: ChannelId,
    name: &str,
    target: UserId,
) -> Result<(Value, Owners)> {
    let user_commands = world.commands.iter().filter(|command| command["type"] == 2);
    let command = named(user_commands, name, "user command")?;
    let owners = offered(world, user, channel, command)?;
    ensure!(world.may_send(user, channel), "a user command takes the right to send messages");
    let mut typing = Typing { world, channel, unfinished: false, resolved: Value::Null };
    let target = typing.user(&target.to_string())?;
    let data = json!({
        "id": command["id"], "name": name, "type": 2, "target_id": target,
        "resolved": typing.resolved,
    });
    Ok((data, owners))
}

/// The installations through which `user` sees `command` in `channel`.
fn offered(world: &World, user: UserId, channel: ChannelId, command: &Value) -> Result<Owners> {
    let (name, guild) = (&command["name"], world.channel(channel).guild());
    let offered_here = match command["contexts"].as_array() {
        Some(contexts) => contexts.contains(&world.context(channel).into()),
        None => guild.is_some() || command["dm_permission"] != false,
    };
    ensure!(offered_here, "{name} is not offered in this kind of channel");
    if let (Some(_), Some(needed)) = (guild, id::read(&command["default_member_permissions"])) {
        let held = world.permissions_of(user, channel);
        ensure!(needed != 0 && held & needed == needed, "{name} needs permissions {needed}");
    }
    let supports = |kind: u8| items(&command["integration_types"]).contains(&kind.into());
    Ok(Owners {
        guild: supports(0) && world.is_installed_in(channel),
        user: (supports(1) && world.people[&user].has_installed).then_some(user),
    })
}

struct Typing<'a> {
    world: &'a World,
    channel: ChannelId,
    unfinished: bool,
    resolved: Value,
}

impl Typing<'_> {
    fn options(&mut self, parent: &Value, line: &str) -> Result<Vec<Value>> {
        let declared = items(&parent["options"]);
        if declared.iter().any(option::is_branch) {
            let (name, rest) = first_word(line);
            let branch = named(declared.iter(), name, "subcommand")?;
            let options = self.options(branch, rest)?;
            return Ok(vec![json!({"name": name, "type": branch["type"], "options": options})]);
        }
        let mut typed: Vec<(&Value, String)> = Vec::new();
        for word in line.split(' ') {
            let opened = word.split_once(':').and_then(|(name, start)| {
                Some((declared.iter().find(|option| option["name"] == name)?, start.to_owned()))
            });
            match (opened, typed.last_mut()) {
                (Some((option, start)), _) => {
                    let is_new = typed.iter().all(|(earlier, _)| *earlier != option);
                    ensure!(is_new, "{} is given twice", option["name"]);
                    typed.push((option, start));
                }
                (None, Some((_, text))) => *text += &format!(" {word}"),
                (None, None) if word.is_empty() => {}
                (None, None) => bail!("{word:?} is no `name:value` of {}", names(declared.iter())),
            }
        }
        let mut focused = None;
        if self.unfinished {
            let (option, text) = typed.pop().context("no option is being typed")?;
            let (name, kind) = (&option["name"], &option["type"]);
            ensure!(option["autocomplete"] == true, "{name} has no autocomplete");
            ensure!(*kind == option::STRING, "the stand-in's client completes strings only");
            focused = Some(json!({"name": name, "type": kind, "value": text, "focused": true}));
        }
        for option in declared.iter().filter(|it| it["required"] == true && !self.unfinished) {
            ensure!(typed.iter().any(|(it, _)| *it == option), "{} is required", option["name"]);
        }
        let filled = typed.into_iter().map(|(option, text)| {
            let name = &option["name"];
            let value =
                self.value(option, text.trim()).with_context(|| format!("option {name}"))?;
            Ok(json!({"name": name, "type": option["type"], "value": value}))
        });
        filled.chain(focused.map(Ok)).collect()
    }

    fn value(&mut self, option: &Value, text: &str) -> Result<Value> {
        ensure!(!text.is_empty(), "it is empty");
        let choices = items(&option["choices"]);
        if !choices.is_empty() {
            let number: Option<Value> = text.parse().ok();
            let is_value =
                |it: &&Value| it["value"] == text || Some(&it["value"]) == number.as_ref();
            let choice = choices.iter().find(is_value);
            let choice = choice.map_or_else(|| named(choices.iter(), text, "choice"), Ok)?;
            return Ok(choice["value"].clone());
        }
        let within = |amount: f64, least: &str, most: &str| {
            let (least, most) = (&option[least], &option[most]);
            ensure!(least.as_f64().is_none_or(|it| amount >= it), "{amount} is under {least}");
            ensure!(most.as_f64().is_none_or(|it| amount <= it), "{amount} is over {most}");
            Ok(())
        };
        match option["type"].as_u64().unwrap_or_default() {
            option::STRING => {
                let length = text.chars().count();
                ensure!(length <= 6000, "it is over 6000 characters long");
                within(length as f64, "min_length", "max_length").context("its length")?;
                Ok(text.into())
            }
            option::INTEGER => {
                let number: i64 = text.parse()?;
                ensure!(number.unsigned_abs() < 1 << 53, "{number} is too large");
                within(number as f64, "min_value", "max_value").map(|()| number.into())
            }
            option::NUMBER => {
                let number: f64 = text.parse()?;
                ensure!(number.is_finite(), "{number} is no number");
                within(number, "min_value", "max_value").map(|()| number.into())
            }
            option::BOOLEAN => Ok(text.to_lowercase().parse::<bool>()?.into()),
            option::USER | option::MENTIONABLE => self.user(text),
            other => bail!("the stand-in's client cannot fill in options of type {other}"),
        }
    }

    fn user(&mut self, mention: &str) -> Result<Value> {
        let digits = mention.trim_start_matches("<@").trim_end_matches('>');
        let user = digits.parse().map(UserId).ok().filter(|id| self.world.people.contains_key(id));
        let user = user.with_context(|| format!("{mention} mentions nobody"))?;
        self.resolved["users"][digits] = self.world.user_json(user);
        if let Some(guild) = self.world.channel(self.channel).guild() {
            let mut member = self.world.member_json(user, guild);
            member["permissions"] =
                self.world.permissions_of(user, self.channel).to_string().into();
            self.resolved["members"][digits] = member;
        }
        Ok(user.into())
    }
}

fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    line.split_once(' ').unwrap_or((line, ""))
}

fn named<'a>(
    among: impl Iterator<Item = &'a Value> + Clone,
    name: &str,
    what: &str,
) -> Result<&'a Value> {
    let found = among.clone().find(|entry| entry["name"] == name);
    found.ok_or_else(|| anyhow!("the bot has no {what} {name:?}, only {}", names(among)))
}

fn names<'a>(entries: impl Iterator<Item = &'a Value>) -> Value {
    entries.map(|entry| entry["name"].clone()).collect()
}
