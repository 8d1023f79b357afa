//! What a player sees, and waiting for it.

use std::fmt::Write;

use tokio::time::{Instant, timeout_at};

use super::event::{Event, RoomId, as_shown};
use super::player::Player;

const EVENTS_TOLD: usize = 25;

impl Player {
    /// Every event that has reached this player, in all rooms, oldest first.
    pub fn all_events(&self) -> Vec<Event> {
        self.synapse.stage().heard.events.lock()[&self.device].clone()
    }

    /// Every event of a room, oldest first: edits, state and unreadable ones too.
    pub fn events(&self, room: &RoomId) -> Vec<Event> {
        let events = self.synapse.stage().heard.events.lock();
        events[&self.device].iter().filter(|it| it.room == *room).cloned().collect()
    }

    /// A room's messages and polls as a client shows them: edited, and without the redacted.
    pub fn sees(&self, room: &RoomId) -> Vec<Event> {
        as_shown(self.events(room))
    }

    /// The newest of [`sees`](Self::sees) that fits.
    pub fn find(&self, room: &RoomId, fits: impl Fn(&Event) -> bool) -> Option<Event> {
        self.sees(room).into_iter().rfind(fits)
    }

    /// The rooms to which `sender` has invited this player, oldest first.
    pub fn invites_from(&self, sender: &str) -> Vec<RoomId> {
        let is_invite =
            |it: &Event| it.sender == sender && it.membership_of(&self.id) == Some("invite");
        let mut rooms = Vec::new();
        for invite in self.all_events().into_iter().filter(is_invite) {
            if !rooms.contains(&invite.room) {
                rooms.push(invite.room);
            }
        }
        rooms
    }

    /// Waits until `look` finds something, trying again whenever any player sees an event. Panics
    /// after [`Config::timeout`](super::Config::timeout), naming `what` and printing the chat.
    pub async fn wait_for<T>(&self, what: &str, mut look: impl FnMut() -> Option<T>) -> T {
        let stage = self.synapse.stage();
        let mut changes = stage.heard.changed.subscribe();
        let deadline = Instant::now() + stage.timeout;
        loop {
            if let Some(found) = look() {
                return found;
            }
            // The clock is read as well, since constant change would keep the timeout from firing.
            if Instant::now() > deadline || timeout_at(deadline, changes.changed()).await.is_err() {
                let (name, timeout) = (&self.name, stage.timeout);
                panic!("{name} waited {timeout:?} in vain for {what}\n{}", self.transcript());
            }
        }
    }

    /// Waits for any event that fits, and returns the newest.
    pub async fn wait_for_event(&self, room: &RoomId, fits: impl Fn(&Event) -> bool) -> Event {
        let look = || self.events(room).into_iter().rfind(&fits);
        self.wait_for(&format!("an event in {room}"), look).await
    }

    /// Waits until [`find`](Self::find) finds something.
    pub async fn wait_for_message(&self, room: &RoomId, fits: impl Fn(&Event) -> bool) -> Event {
        self.wait_for(&format!("a message in {room}"), || self.find(room, &fits)).await
    }

    /// Waits for a message of somebody else that holds this text.
    pub async fn wait_for_text(&self, room: &RoomId, text: &str) -> Event {
        let fits = |it: &Event| it.sender != self.id && it.body().contains(text);
        self.wait_for(&format!("{text:?} in {room}"), || self.find(room, fits)).await
    }

    /// Waits for the first invite from `sender`.
    pub async fn wait_for_invite(&self, sender: &str) -> RoomId {
        let look = || self.invites_from(sender).into_iter().next();
        self.wait_for(&format!("an invite from {sender}"), look).await
    }

    /// Waits until this player sees that `user` is in the room.
    pub async fn wait_for_member(&self, room: &RoomId, user: &str) {
        self.wait_for_membership(room, user, "join").await;
    }

    /// Waits until the last that this player has seen of `user` is `invite`, `join`, `leave` or `ban`.
    pub async fn wait_for_membership(&self, room: &RoomId, user: &str, wanted: &str) {
        let look = || {
            let events = self.events(room);
            (events.iter().rev().find_map(|it| it.membership_of(user))? == wanted).then_some(())
        };
        self.wait_for(&format!("{wanted:?} of {user} in {room}"), look).await;
    }

    /// The latest events of each room, for a failure message.
    pub fn transcript(&self) -> String {
        let mut told: Vec<RoomId> = Vec::new();
        let mut text = String::new();
        for Event { room, .. } in self.all_events() {
            if told.contains(&room) {
                continue;
            }
            let _ = writeln!(text, "── {room}, as {} sees it", self.name);
            let mut events = self.events(&room);
            events.retain(|it| it.state_key.is_none() || it.kind == "m.room.member");
            for event in &events[events.len().saturating_sub(EVENTS_TOLD)..] {
                let _ = writeln!(text, "  {}", event.to_string().replace('\n', "\n    "));
            }
            told.push(room);
        }
        text
    }
}
