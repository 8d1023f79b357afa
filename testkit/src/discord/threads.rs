//! Threads: who is in one, and archiving and locking it.

use serde_json::json;

use super::id::{ChannelId, UserId};
use super::world::{BOT, OWNER, World};
use super::{Discord, User};

impl World {
    /// The bot hears only of its own coming and going.
    pub(super) fn set_thread_member(&mut self, id: ChannelId, user: UserId, is_in: bool) {
        let thread = self.channel_mut(id).thread_mut().expect("only a thread has members");
        let changed =
            if is_in { thread.members.insert(user) } else { thread.members.remove(&user) };
        let (guild, count) = (thread.guild, thread.members.len());
        if !changed || user != BOT {
            return;
        }
        let mut event =
            json!({"id": id.to_string(), "guild_id": guild.to_string(), "member_count": count});
        if is_in {
            self.report_channel("THREAD_CREATE", id);
            event["added_members"] = json!([self.thread_member_json(id, BOT)]);
        } else {
            event["removed_member_ids"] = json!([BOT.to_string()]);
        }
        self.report_guild("THREAD_MEMBERS_UPDATE", guild, event);
    }
}

impl Discord {
    /// Creates a public thread that is not the bot's own, and is archived after a day unused.
    pub fn thread(&self, parent: ChannelId, name: &str) -> ChannelId {
        self.shared.change(|world| world.add_thread(parent, name, OWNER, false, 1440))
    }

    /// Creates a private thread with these people in it, and without the bot. Commands reach the
    /// bot from there all the same. A mention adds it, as it does anyone.
    pub fn private_thread(&self, parent: ChannelId, name: &str, people: &[&User]) -> ChannelId {
        let thread = self.shared.change(|world| world.add_thread(parent, name, OWNER, true, 1440));
        people.iter().for_each(|person| self.add_to_thread(thread, person.id()));
        thread
    }

    /// Adds a person, or the [bot](Self::bot_id), to a thread.
    pub fn add_to_thread(&self, thread: ChannelId, user: UserId) {
        self.shared.change(|world| world.set_thread_member(thread, user, true));
    }

    /// Removes a person, or the [bot](Self::bot_id), from a thread.
    pub fn remove_from_thread(&self, thread: ChannelId, user: UserId) {
        self.shared.change(|world| world.set_thread_member(thread, user, false));
    }

    /// The threads of a channel, oldest first, whoever started them.
    pub fn threads(&self, parent: ChannelId) -> Vec<ChannelId> {
        let world = self.shared.world.lock();
        let threads = world.channel(parent).threads().iter().copied();
        threads.filter(|id| !world.channel(*id).deleted).collect()
    }

    /// Archives a thread. Edits in it fail until someone posts there or reopens it.
    pub fn archive(&self, thread: ChannelId) {
        self.shared.change(|world| world.set_archived(thread, true));
    }

    /// Archives and locks a thread, so that only those who manage threads can reopen it.
    pub fn lock(&self, thread: ChannelId) {
        self.set_locked(thread, true);
    }

    /// Unlocks and reopens a thread.
    pub fn unlock(&self, thread: ChannelId) {
        self.set_locked(thread, false);
    }

    fn set_locked(&self, thread: ChannelId, locked: bool) {
        self.shared.change(|world| {
            let now = world.clock.now_ms();
            let state =
                world.channel_mut(thread).thread_mut().expect("only a thread can be locked");
            (state.archived, state.locked, state.active_ms) = (locked, locked, now);
            world.report_channel("THREAD_UPDATE", thread);
        });
    }

    /// Whether this is an archived thread.
    pub fn is_archived(&self, thread: ChannelId) -> bool {
        self.shared.world.lock().channel(thread).is_archived()
    }
}
