//! A person at Discord's client: what they can do, and what they see.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::channel::Channel;
use super::id::{ChannelId, MessageId, UserId};
use super::interaction::{Action, Choice, Interaction, Kind, Modal};
use super::message::{Message, flag};
use super::rules::{self, component};
use super::user_install::{Owners, installer_behind};
use super::world::{BOT, Dms, Person, World};
use super::{Discord, permission, slash};

/// A person, who is a member of every guild until they are kicked. Clones are the same person.
///
/// The actions return at once. Each panics where Discord's client would not allow it, and has a
/// `try_` form that returns the reason instead.
#[derive(Clone)]
pub struct User {
    pub(super) discord: Discord,
    id: UserId,
}

/// Who they are.
impl User {
    pub(super) fn new(discord: Discord, id: UserId) -> User {
        User { discord, id }
    }

    /// Their id.
    pub fn id(&self) -> UserId {
        self.id
    }

    /// Their display name.
    pub fn name(&self) -> String {
        self.person(|person| person.name.clone())
    }

    /// `<@id>`, for a message or a user option.
    pub fn mention(&self) -> String {
        format!("<@{}>", self.id)
    }

    /// Their DM with the bot.
    pub fn dm(&self) -> ChannelId {
        self.person(|person| person.dm)
    }

    /// Changes their display name (`global_name`). The bot learns of it when they next act.
    pub fn rename(&self, name: &str) {
        self.person(|person| person.name = name.to_owned());
    }

    /// Gives them an avatar decoration that was never on sale, and so has a null `sku_id`.
    pub fn decorate_avatar(&self) {
        self.person(|person| person.is_decorated = true);
    }

    /// Sets their client's language, such as `de`.
    #[track_caller]
    pub fn set_locale(&self, locale: &str) {
        assert!(rules::LOCALES.contains(&locale), "Discord has no locale {locale:?}");
        self.person(|person| person.locale = locale.to_owned());
    }

    /// From now on the bot can open their DM but not post in it (50007).
    pub fn close_dms(&self) {
        self.person(|person| person.dms = Dms::Closed);
    }

    /// As [`close_dms`](Self::close_dms), but with the error for having no server in common (50278).
    pub fn share_no_server(&self) {
        self.person(|person| person.dms = Dms::NoSharedServer);
    }

    /// Lets the bot's DMs through again.
    pub fn open_dms(&self) {
        self.person(|person| person.dms = Dms::Open);
    }

    pub(super) fn person<T>(&self, reach: impl FnOnce(&mut Person) -> T) -> T {
        reach(self.discord.shared.world.lock().people.get_mut(&self.id).expect("nobody is removed"))
    }
}

/// What they do.
impl User {
    /// Runs a slash command that the bot has registered, written as the client shows it:
    /// `/bettler play cards:q q`. A value runs up to the next `name:`.
    #[track_caller]
    pub fn run(&self, channel: ChannelId, line: &str) -> Interaction {
        self.insist(channel, self.try_run(channel, line))
    }

    /// [`run`](Self::run), without the panic.
    pub fn try_run(&self, channel: ChannelId, line: &str) -> Result<Interaction> {
        self.interact(channel, Kind::Command, format!("ran {line}"), |world, action| {
            ensure!(!world.channel(channel).is_archived(), "the thread is archived");
            (action.data, action.owners) = slash::parse(world, self.id, channel, line, false)?;
            Ok(())
        })
    }

    /// Chooses the user command of this name from the menu on `target`.
    #[track_caller]
    pub fn run_on(&self, channel: ChannelId, name: &str, target: &User) -> Interaction {
        self.insist(channel, self.try_run_on(channel, name, target))
    }

    /// [`run_on`](Self::run_on), without the panic.
    pub fn try_run_on(&self, channel: ChannelId, name: &str, target: &User) -> Result<Interaction> {
        self.interact(channel, Kind::Command, format!("chose {name}"), |world, action| {
            (action.data, action.owners) =
                slash::on_user(world, self.id, channel, name, target.id)?;
            Ok(())
        })
    }

    /// Types a slash command as far as `line` goes, which is into an option with autocomplete:
    /// `/bettler play cards:q`.
    pub fn try_begin(&self, channel: ChannelId, line: &str) -> Result<Interaction> {
        self.interact(channel, Kind::Autocomplete, format!("began {line}"), |world, action| {
            ensure!(!world.channel(channel).is_archived(), "the thread is archived");
            (action.data, action.owners) = slash::parse(world, self.id, channel, line, true)?;
            Ok(())
        })
    }

    /// [Begins](Self::try_begin) a command, and waits for the bot's suggestions.
    pub async fn suggestions(&self, channel: ChannelId, line: &str) -> Vec<Choice> {
        self.insist(channel, self.try_begin(channel, line)).acknowledged().await.choices
    }

    /// Presses the button with this label or `custom_id`. The message may since have been edited
    /// or deleted, as on a phone that has not caught up.
    #[track_caller]
    pub fn press(&self, message: &Message, label_or_id: &str) -> Interaction {
        self.insist(message.channel, self.try_press(message, label_or_id))
    }

    /// [`press`](Self::press), without the panic.
    pub fn try_press(&self, message: &Message, label_or_id: &str) -> Result<Interaction> {
        let button = message.button(label_or_id);
        let button = button.with_context(|| format!("no button {label_or_id:?} on: {message}"))?;
        ensure!(!button.disabled, "the button {label_or_id:?} is disabled");
        ensure!(!button.id.is_empty(), "{label_or_id:?} is a link, which the bot never hears of");
        let data = json!({"custom_id": button.id, "component_type": component::BUTTON});
        self.use_component(message, data, format!("pressed [{}] ({})", button.label, button.id))
    }

    /// Chooses options, by label or value, in the first string select that has them all.
    #[track_caller]
    pub fn choose(&self, message: &Message, options: &[&str]) -> Interaction {
        self.insist(message.channel, self.try_choose(message, options))
    }

    /// [`choose`](Self::choose), without the panic.
    pub fn try_choose(&self, message: &Message, options: &[&str]) -> Result<Interaction> {
        let found = message.selects.iter().find_map(|select| {
            let value_of = |wanted: &&str| {
                Some(&*select.options.iter().find(|it| it.0 == *wanted || it.1 == *wanted)?.1)
            };
            Some((select, options.iter().map(value_of).collect::<Option<Vec<&str>>>()?))
        });
        let (select, values) = found.with_context(|| format!("no {options:?} on: {message}"))?;
        ensure!(!select.disabled, "the select is disabled");
        ensure!(select.choose.contains(&values.len()), "it takes {:?} options", select.choose);
        let kind = component::STRING_SELECT;
        let data = json!({"custom_id": select.id, "component_type": kind, "values": values});
        self.use_component(message, data, format!("chose {options:?}"))
    }

    /// Submits a form, given pairs of a field's label or `custom_id` and its text. Other fields
    /// keep what they held.
    #[track_caller]
    pub fn submit(&self, modal: &Modal, answers: &[(&str, &str)]) -> Interaction {
        self.insist(self.dm(), self.try_submit(modal, answers))
    }

    /// [`submit`](Self::submit), without the panic.
    pub fn try_submit(&self, modal: &Modal, answers: &[(&str, &str)]) -> Result<Interaction> {
        for (name, _) in answers {
            let exists = modal.inputs.iter().any(|it| it.id == *name || it.label == *name);
            ensure!(exists, "no field {name:?} in {modal:?}");
        }
        let mut components = Vec::new();
        for (index, input) in modal.inputs.iter().enumerate() {
            let answer = answers.iter().find(|(name, _)| input.id == *name || input.label == *name);
            let text = answer.map_or(&*input.value, |(_, text)| text);
            let fits = input.length.contains(&text.chars().count());
            ensure!(if text.is_empty() { !input.required } else { fits }, "{text:?} in {input:?}");
            let (id, kind) = (2 * index + 1, component::TEXT_INPUT);
            let field = json!({"type": kind, "id": id + 1, "custom_id": input.id, "value": text});
            components.push(match input.holder {
                component::ROW => json!({"type": input.holder, "id": id, "components": [field]}),
                _ => json!({"type": input.holder, "id": id, "component": field}),
            });
        }
        let channel = self.discord.shared.world.lock().exchanges[&modal.opened_by].channel;
        let what = format!("submitted {:?}", modal.title);
        self.interact(channel, Kind::ModalSubmit, what, |world, action| {
            let opener = &world.exchanges[&modal.opened_by];
            ensure!(opener.user == self.id, "that modal is on someone else's screen");
            let source = opener.source.and_then(|id| world.channel(channel).messages.get(&id));
            (action.source, action.opened_by) = (source.cloned(), Some(opener.id));
            action.owners.user = opener.owners.user;
            action.data = json!({"custom_id": modal.id, "components": components});
            Ok(())
        })
    }

    /// Types a message in a channel or in their DM.
    #[track_caller]
    pub fn say(&self, channel: ChannelId, text: &str) -> Message {
        self.insist(channel, self.try_say(channel, text))
    }

    /// [`say`](Self::say), without the panic.
    pub fn try_say(&self, channel: ChannelId, text: &str) -> Result<Message> {
        self.write(channel, text, None)
    }

    /// Types a message as a reply to another.
    #[track_caller]
    pub fn reply(&self, to: &Message, text: &str) -> Message {
        assert!(!to.ephemeral, "an ephemeral message cannot be replied to");
        self.insist(to.channel, self.write(to.channel, text, Some(to.id)))
    }

    fn write(&self, channel: ChannelId, text: &str, to: Option<MessageId>) -> Result<Message> {
        ensure!(!text.trim().is_empty(), "an empty message cannot be sent");
        ensure!(text.chars().count() <= 4000, "even with Nitro a message ends at 4000 characters");
        self.discord.shared.change(|world| {
            let place = self.enter(world, channel)?;
            let needed = match place.thread() {
                None => permission::SEND_MESSAGES,
                Some(thread) if thread.locked => permission::MANAGE_THREADS,
                Some(_) => permission::SEND_MESSAGES_IN_THREADS,
            };
            ensure!(
                world.permissions_of(self.id, channel) & needed != 0,
                "they may not write there"
            );
            let mut message = world.draft(channel, self.id);
            (message.content, message.reply_to) = (text.trim().to_owned(), to);
            message.raw_content.clone_from(&message.content);
            rules::find_mentions(world, &mut message, &Value::Null, true);
            Ok(world.post(message))
        })
    }

    /// Types `@bot` and then the text, so that the bot may read it in a guild.
    #[track_caller]
    pub fn mention_bot(&self, channel: ChannelId, text: &str) -> Message {
        self.say(channel, &format!("<@{BOT}> {text}"))
    }

    /// Closes an ephemeral message. The bot is not told.
    #[track_caller]
    pub fn dismiss(&self, message: &Message) {
        assert_eq!(message.viewer, Some(self.id), "only one's own ephemeral message is dismissed");
        self.discord.shared.change(|world| {
            let channel = world.channel_mut(message.channel);
            channel.dismissed.insert(message.id);
            channel.wake();
        });
    }

    fn use_component(&self, message: &Message, data: Value, what: String) -> Result<Interaction> {
        self.interact(message.channel, Kind::Component, what, |world, action| {
            let channel = world.channel(message.channel);
            ensure!(message.is_visible_to(self.id), "that message is for someone else's eyes");
            ensure!(!channel.dismissed.contains(&message.id), "that message was dismissed");
            // Discord attaches the message as it is now. If that has lost the component, the
            // press crossed the edit on its way, and comes with the version it was made on.
            let still_there = channel.messages.get(&message.id).filter(|now| {
                let parts = component::all(&now.components);
                parts.iter().any(|part| part["custom_id"] == data["custom_id"])
            });
            action.source = Some(still_there.unwrap_or(message).clone());
            action.owners.user = installer_behind(message).or(action.owners.user);
            action.data = data;
            Ok(())
        })
    }

    fn interact(
        &self,
        channel: ChannelId,
        kind: Kind,
        what: String,
        fill_in: impl FnOnce(&World, &mut Action) -> Result<()>,
    ) -> Result<Interaction> {
        let (user, data) = (self.id, Value::Null);
        self.discord.shared.change(|world| {
            self.enter(world, channel)?;
            let Person { dm, has_installed, .. } = world.people[&user];
            let installer = (has_installed && dm == channel).then_some(user);
            let owners = Owners { guild: world.is_installed_in(channel), user: installer };
            let (source, opened_by) = (None, None);
            let mut action = Action { user, channel, kind, data, source, opened_by, what, owners };
            fill_in(world, &mut action)?;
            let Owners { guild, user } = action.owners;
            ensure!(guild || user.is_some(), "the bot was kicked, or they have not installed it");
            Ok(Interaction { discord: self.discord.clone(), id: world.interact(action) })
        })
    }

    fn enter<'a>(&self, world: &'a World, channel: ChannelId) -> Result<&'a Channel> {
        let channel = world.channel(channel);
        ensure!(!world.is_down, "Discord is down");
        ensure!(!channel.deleted, "the channel was deleted");
        ensure!(
            channel.guild().is_none_or(|it| !world.is_timed_out(self.id, it)),
            "they are timed out"
        );
        ensure!(world.can_open(self.id, channel), "the channel is not open to them");
        Ok(channel)
    }

    #[track_caller]
    fn insist<T>(&self, channel: ChannelId, attempt: Result<T>) -> T {
        match attempt {
            Ok(done) => done,
            Err(why) => {
                panic!("{} cannot: {why:#}\n{}", self.name(), self.discord.describe(Some(channel)))
            }
        }
    }
}

/// What they see.
impl User {
    /// The messages they see in a channel now, oldest first.
    pub fn sees(&self, channel: ChannelId) -> Vec<Message> {
        self.look(channel, |channel| channel.shown_to(self.id).cloned().collect())
    }

    /// The newest message they see in a channel that fits.
    pub fn find(
        &self,
        channel: ChannelId,
        mut fits: impl FnMut(&Message) -> bool,
    ) -> Option<Message> {
        self.sees(channel).into_iter().rfind(|message| fits(message))
    }

    /// Every version of every message they were shown in a channel, deleted ones too, in order.
    pub fn history(&self, channel: ChannelId) -> Vec<Message> {
        self.look(channel, |channel| {
            channel.history.iter().filter(|it| it.is_visible_to(self.id)).cloned().collect()
        })
    }

    /// Their [`history`](Self::history) over all channels and their DM, in order.
    pub fn whole_history(&self) -> Vec<Message> {
        let channels: Vec<_> = self.discord.shared.world.lock().channels.keys().copied().collect();
        let mut versions: Vec<_> = channels.into_iter().flat_map(|id| self.history(id)).collect();
        versions.sort_by_key(|message| message.sequence);
        versions
    }

    /// The messages that notified them, by name or with `@everyone`, deleted ones too.
    pub fn pings(&self) -> Vec<Message> {
        let posts = self.whole_history().into_iter().filter(|message| message.version == 0);
        let calls_all = |post: &Message| post.mentions_everyone && post.flags & flag::SILENT == 0;
        posts.filter(|post| post.pinged.contains(&self.id) || calls_all(post)).collect()
    }

    /// Waits until `look` finds something in what they see in a channel. Panics after
    /// [`Config::timeout`](super::Config::timeout), naming `what` and printing the chat.
    pub async fn wait_for<T>(
        &self,
        channel: ChannelId,
        what: &str,
        mut look: impl FnMut(&[Message]) -> Option<T>,
    ) -> T {
        let what = format!("{} to see {what}", self.name());
        self.discord.wait_in(Some(channel), &what, || look(&self.sees(channel))).await
    }

    /// Waits until they see a message from the bot that fits, and returns the newest such.
    pub async fn wait_for_message(
        &self,
        channel: ChannelId,
        fits: impl FnMut(&Message) -> bool,
    ) -> Message {
        self.wait_for_newest(channel, "a fitting message", fits).await
    }

    /// Waits until they see a message from the bot whose [`text`](Message::text) holds this.
    pub async fn wait_for_text(&self, channel: ChannelId, text: &str) -> Message {
        self.wait_for_newest(channel, &format!("{text:?}"), |it| it.text().contains(text)).await
    }

    /// Waits until they see a message with this button enabled.
    pub async fn wait_for_button(&self, channel: ChannelId, label_or_id: &str) -> Message {
        let what = format!("the button [{label_or_id}]");
        self.wait_for_newest(channel, &what, |message| message.offers(label_or_id)).await
    }

    async fn wait_for_newest(
        &self,
        channel: ChannelId,
        what: &str,
        mut fits: impl FnMut(&Message) -> bool,
    ) -> Message {
        let newest =
            |seen: &[Message]| seen.iter().rfind(|it| it.is_from_bot() && fits(it)).cloned();
        self.wait_for(channel, what, newest).await
    }

    fn look(&self, id: ChannelId, read: impl FnOnce(&Channel) -> Vec<Message>) -> Vec<Message> {
        let world = self.discord.shared.world.lock();
        let channel = world.channel(id);
        if world.can_open(self.id, channel) { read(channel) } else { Vec::new() }
    }
}
