//! Routes that tell who someone is, and who is in a guild or a thread. They need no privileged intent.

use super::{Answer, Call, Refusal};
use crate::discord::id::{GuildId, UserId};
use crate::discord::world::World;

impl World {
    pub(super) fn get_user(&self, call: &Call) -> Answer {
        let is_known = |user: &UserId| self.people.contains_key(user);
        let user = call.target.user.filter(is_known).ok_or_else(|| Refusal::code(10013))?;
        Ok((200, self.user_json(user)))
    }

    pub(super) fn get_member(&self, call: &Call) -> Answer {
        let guild = GuildId(call.target.id);
        if !self.guilds.get(&guild).is_some_and(|it| it.has_bot) {
            return Err(Refusal::code(10004));
        }
        let user = call.target.user.filter(|user| self.people.contains_key(user));
        let user = user.ok_or_else(|| Refusal::code(10013))?;
        if !self.is_member(user, guild) {
            return Err(Refusal::code(10007));
        }
        let mut member = self.member_json(user, guild);
        member["user"] = self.user_json(user);
        Ok((200, member))
    }

    pub(super) fn get_thread_member(&self, call: &Call) -> Answer {
        let id = call.target.channel();
        let thread = self.reach(id)?.thread().ok_or_else(|| Refusal::code(50024))?;
        let is_in = |user: &_| thread.members.contains(user) && self.is_member(*user, thread.guild);
        let user = call.target.user.filter(is_in).ok_or_else(|| Refusal::code(10007))?;
        Ok((200, self.thread_member_json(id, user)))
    }
}
