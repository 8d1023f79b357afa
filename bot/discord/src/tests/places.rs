//! Which places the host is told are gone or back.

use std::collections::BTreeSet;

use bettler_testkit::discord::{ChannelId, permission};

use super::Stage;
use crate::gateway::{Gateway, Heard};
use crate::servers::Servers;
use crate::wire::Event;

struct Follower<'a> {
    stage: &'a Stage,
    gateway: Gateway,
    servers: Servers,
}

impl<'a> Follower<'a> {
    async fn start(stage: &'a Stage) -> Follower<'a> {
        let mut follower =
            Follower { stage, gateway: stage.connect().await.2, servers: Servers::on_shards(1) };
        stage.discord.wait_until("a session", || stage.discord.gateway().identifies == 1).await;
        follower.expect(&[], &[]).await;
        follower
    }

    /// Follows all that has happened, up to a message that marks the end.
    async fn expect(&mut self, gone: &[ChannelId], restored: &[ChannelId]) {
        self.stage.ann.say(self.stage.ann.dm(), "end");
        let (mut found, me) = ([(); 2].map(|()| BTreeSet::new()), self.stage.discord.bot_id().0);
        loop {
            let Ok((shard, Heard::Event(event, _))) = self.gateway.next().await else { continue };
            if let Event::Message(_) = *event {
                break;
            }
            let changes = self.servers.apply(shard, *event, me.into());
            found[0].extend(changes.gone.iter().map(|it| ChannelId(it.get())));
            found[1].extend(changes.restored.iter().map(|it| ChannelId(it.get())));
        }
        assert_eq!(found, [gone, restored].map(|it| it.iter().copied().collect::<BTreeSet<_>>()));
    }
}

#[tokio::test]
async fn a_thread_is_back_when_it_is_unlocked_or_the_bot_is_let_in() {
    let stage = Stage::new();
    let Stage { discord, guild, cards, ann } = &stage;
    let [open, locked] = ["open", "locked"].map(|name| discord.thread(*cards, name));
    discord.lock(locked);
    let private = discord.private_thread(*cards, "ours", &[ann]);
    let hidden = discord.channel(*guild, "hidden");
    discord.deny(hidden, permission::VIEW_CHANNEL);
    let unseen = discord.thread(hidden, "unseen");
    let mut bot = Follower::start(&stage).await;

    discord.thread(discord.channel(*guild, "new"), "new");
    discord.lock(open);
    bot.expect(&[], &[]).await;
    discord.unlock(open);
    discord.unlock(locked);
    discord.allow(hidden, permission::VIEW_CHANNEL);
    bot.expect(&[], &[open, locked, unseen]).await;
    for _ in 0..2 {
        discord.add_to_thread(private, discord.bot_id());
        discord.remove_from_thread(private, discord.bot_id());
        bot.expect(&[], &[private]).await;
    }
}

#[tokio::test]
async fn a_servers_places_go_and_come_with_the_bot_and_not_with_an_outage() {
    let stage = Stage::new();
    let Stage { discord, guild, cards, .. } = &stage;
    let places = [*cards, discord.thread(*cards, "side")];
    let mut bot = Follower::start(&stage).await;
    discord.announce_availability(*guild, false);
    discord.announce_availability(*guild, true);
    bot.expect(&[], &[]).await;
    discord.kick_bot(*guild);
    bot.expect(&places, &[]).await;
    discord.add_bot(*guild);
    bot.expect(&[], &places).await;
}

#[tokio::test]
async fn what_changed_between_two_sessions_is_found() {
    let stage = Stage::new();
    let Stage { discord, guild, cards, .. } = &stage;
    let (thread, doomed) = (discord.thread(*cards, "side"), discord.channel(*guild, "doomed"));
    let [left, joined] = ["Left", "Joined"].map(|name| discord.guild(name));
    let [in_left, in_joined] = [left, joined].map(|it| discord.channel(it, "cards"));
    discord.kick_bot(joined);
    discord.lock(thread);
    let mut bot = Follower::start(&stage).await;

    discord.invalidate_sessions(false);
    discord.unlock(thread);
    discord.delete_channel(doomed);
    discord.kick_bot(left);
    discord.add_bot(joined);
    discord.wait_until("a new session", || discord.gateway().identifies == 2).await;
    bot.expect(&[doomed, in_left], &[thread, in_joined]).await;
}
