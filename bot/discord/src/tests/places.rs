//! Which places the host is told are gone or back.

use std::collections::BTreeSet;

use bettler_testkit::discord::{ChannelId, permission};

use super::Fixture;
use crate::gateway::{Gateway, ShardUpdate};
use crate::servers::Servers;
use crate::wire::Event;

struct Observer<'a> {
    fixture: &'a Fixture,
    gateway: Gateway,
    servers: Servers,
}

impl<'a> Observer<'a> {
    async fn start(fixture: &'a Fixture) -> Observer<'a> {
        let mut observer = Observer {
            fixture,
            gateway: fixture.connect().await.2,
            servers: Servers::on_shards(1),
        };
        fixture.discord.wait_until("a session", || fixture.discord.gateway().identifies == 1).await;
        observer.expect(&[], &[]).await;
        observer
    }

    /// Follows all that has happened, up to a message that marks the end.
    async fn expect(&mut self, gone: &[ChannelId], restored: &[ChannelId]) {
        self.fixture.ann.say(self.fixture.ann.dm(), "end");
        let (mut found, me) = ([(); 2].map(|()| BTreeSet::new()), self.fixture.discord.bot_id().0);
        loop {
            let Ok((shard, ShardUpdate::Event(event, _))) = self.gateway.next().await else {
                continue;
            };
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
    let fixture = Fixture::new();
    let Fixture { discord, guild, cards, ann } = &fixture;
    let [open, locked] = ["open", "locked"].map(|name| discord.thread(*cards, name));
    discord.lock(locked);
    let private = discord.private_thread(*cards, "ours", &[ann]);
    let hidden = discord.channel(*guild, "hidden");
    discord.deny(hidden, permission::VIEW_CHANNEL);
    let unseen = discord.thread(hidden, "unseen");
    let mut bot = Observer::start(&fixture).await;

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
    let fixture = Fixture::new();
    let Fixture { discord, guild, cards, .. } = &fixture;
    let places = [*cards, discord.thread(*cards, "side")];
    let mut bot = Observer::start(&fixture).await;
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
    let fixture = Fixture::new();
    let Fixture { discord, guild, cards, .. } = &fixture;
    let (thread, doomed) = (discord.thread(*cards, "side"), discord.channel(*guild, "doomed"));
    let [left, joined] = ["Left", "Joined"].map(|name| discord.guild(name));
    let [in_left, in_joined] = [left, joined].map(|it| discord.channel(it, "cards"));
    discord.kick_bot(joined);
    discord.lock(thread);
    let mut bot = Observer::start(&fixture).await;

    discord.invalidate_sessions(false);
    discord.unlock(thread);
    discord.delete_channel(doomed);
    discord.kick_bot(left);
    discord.add_bot(joined);
    discord.wait_until("a new session", || discord.gateway().identifies == 2).await;
    bot.expect(&[doomed, in_left], &[thread, in_joined]).await;
}
