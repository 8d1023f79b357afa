//! An interaction in a channel where the bot is a guest, from its arrival until what is left of its
//! token goes to the send loop.

use serenity::all::{ChannelId, MessageId};

use super::request::InteractionRequest;
use crate::adapter::Adapter;
use crate::guests::{FOLLOW_UPS, Spare};
use crate::ids;
use crate::panels::Handle;

pub(super) struct Visit<'a> {
    adapter: &'a Adapter,
    channel: ChannelId,
    /// `None` if the token cannot post for everyone.
    spare: Option<Spare>,
}

impl<'a> Visit<'a> {
    /// A match that rests plays on from now, so that the answer does not show it resting.
    pub(super) fn begin(adapter: &'a Adapter, request: &InteractionRequest) -> Visit<'a> {
        let InteractionRequest { incoming, channel, user, token, arrived, pressed, .. } = request;
        let may_post = incoming.missing_permissions.is_empty();
        adapter.guests.begin(*channel, *user, may_post, incoming.at);
        let reaches = may_post || pressed.as_ref().is_some_and(|it| !it.ephemeral);
        if reaches && !adapter.host.is_closing() {
            adapter.host.outbox().in_reach(&incoming.place);
        }
        let spare = Spare { token: token.clone(), issued: *arrived, follow_ups: FOLLOW_UPS };
        Visit { adapter, channel: *channel, spare: may_post.then_some(spare) }
    }

    pub(super) fn may_post(&self) -> bool {
        self.spare.is_some()
    }

    pub(super) fn count_follow_up(&mut self) {
        self.spare.iter_mut().for_each(|it| it.follow_ups = it.follow_ups.saturating_sub(1));
        self.spare.take_if(|it| it.follow_ups == 0);
    }

    /// The token is not to be used for posts.
    pub(super) fn give_up_posting(&mut self) {
        self.spare = None;
    }

    /// `handle` can change `message`, which everyone sees.
    pub(super) fn keep(&self, message: MessageId, handle: Handle) {
        self.adapter.guests.keep(self.channel, message, handle);
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        let (outbox, place) = (self.adapter.host.outbox(), ids::guest_place(self.channel));
        let reaches = self.adapter.guests.end(self.channel, self.spare.take());
        // In a shutdown the table has said that it rests, and is to go on saying so.
        match reaches && !self.adapter.host.is_closing() {
            true => outbox.in_reach(&place),
            false => outbox.out_of_reach(&place),
        }
    }
}
