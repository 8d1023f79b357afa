//! The card room around the tables. Most of it is queries, so most of it runs on both databases.

mod boards;
mod finding;
mod moderation;
mod players;
mod privacy;
mod records;
mod scores;
mod set_up;
mod shares;
mod strangers;
mod suggestions;
mod talk;

use bettler_core::message::{Address, Purpose};
use bettler_core::port::Request;

use super::chat::{Said, account, direct, plain_platform, platform, settings};
use super::{Chat, Message};
use crate::store::Store;

/// On the platform that appends and has no buttons.
const ZOE: &str = "plain/Zoe";
const ROOM: &str = "plain/room";

impl Chat {
    /// With both kinds of platform.
    pub(super) async fn open(url: &str) -> Chat {
        let platforms = vec![platform("chat"), plain_platform("plain")];
        Chat::on(Store::open(url).await.unwrap(), settings(1), platforms).await
    }

    /// The talk that has reached `address`, oldest first.
    fn talk_at(&self, address: &Address) -> Vec<Message> {
        self.having(Purpose::Talk).into_iter().filter(|it| it.address == *address).collect()
    }

    pub(super) fn talk_to(&self, who: &str) -> Vec<Message> {
        self.talk_at(&Address::Direct(account(who)))
    }

    /// Answers a message in the DM by the app's own means.
    async fn replies(&mut self, who: &str, message: &Message, line: &str) -> Said {
        let incoming = self.incoming(who, direct(&account(who)), Request::Text(line.to_owned()));
        let replied = crate::RepliedTo {
            message: message.id.clone(),
            sent_at: Some(incoming.at),
            is_command: false,
        };
        self.send(crate::Incoming { replying_to: Some(replied), ..incoming }, None).await
    }

    async fn tag(&mut self, who: &str) -> String {
        let said = self.writes_dm(who, "name").await.to_string();
        said[said.find('#').unwrap()..][..7].to_owned()
    }

    /// A short match of Bettler in the channel, played out.
    async fn plays(&mut self, people: &[&str]) {
        self.begins(people, "seats=3").await;
        self.finishes().await;
    }

    /// Plays her match against computers out by typing, and clears her prompts away.
    async fn zoe_finishes(&mut self) {
        self.wait(60).await;
        while !self.seen_by(ZOE).any(|it| it.to_string().contains("!replay animate")) {
            let prompt = self.last_prompt().1;
            self.writes_dm(ZOE, &super::appending::first_offer(&prompt)).await;
            self.wait(60).await;
        }
        self.messages.retain(|it| it.moves().is_empty());
    }

    /// Links `second` to `first`.
    pub(super) async fn links(&mut self, first: &str, second: &str) {
        let offer = self.writes_dm(first, "link").await.to_string();
        self.writes_dm(second, &format!("link {}", &offer["Your code is ".len()..][..8])).await;
        self.writes_dm(second, "link yes").await;
        super::assert_says!(self.writes_dm(first, "link yes").await, "are linked");
    }

    /// Every text in the database, once the outbox has saved what it shows.
    pub(super) async fn dump(&self) -> String {
        self.host.outbox().save().await.unwrap();
        let mut all = Vec::new();
        for query in [
            "SELECT name || likeness || preferences FROM players",
            "SELECT account FROM accounts",
            "SELECT server || snapshot FROM tables",
            "SELECT place FROM places",
            "SELECT input || entries FROM log",
            "SELECT part || body FROM messages",
            "SELECT message FROM direct_messages",
            "SELECT name || body FROM jobs",
            "SELECT body FROM letters",
            "SELECT ending FROM matches",
            "SELECT server FROM results",
            "SELECT scope FROM totals",
            "SELECT body FROM post",
            "SELECT message FROM whispers",
            "SELECT server || mark FROM bans",
            "SELECT server || nickname FROM visits",
            "SELECT server || body FROM policies",
            "SELECT server || place FROM all_chat",
            "SELECT server || body FROM reports",
            "SELECT server FROM former_servers",
            "SELECT place FROM lost_places",
            "SELECT server FROM notify",
            "SELECT server FROM daily_listings UNION ALL SELECT server || body FROM daily_posts",
            "SELECT body FROM offers UNION ALL SELECT body FROM invitees UNION ALL SELECT body FROM seeks",
        ] {
            all.extend(self.store.peek(query).await);
        }
        all.join("\n")
    }
}
