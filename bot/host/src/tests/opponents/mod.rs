//! Challenges and seeks, and the jobs and descriptions that they stand on.

mod challenges;
mod jobs;
mod seeks;
mod sought_tables;

use std::sync::Arc;

use bettler_core::table::CommittedTable;

use super::Chat;
use super::chat::{plain_platform, platform, settings};

/// On the platform that appends and has no buttons.
const ZOE: &str = "plain/Zoe";
const YAN: &str = "plain/Yan";
const ROOM: &str = "plain/room";

impl Chat {
    async fn on_two_platforms() -> Chat {
        Chat::with(settings(1), vec![platform("chat"), plain_platform("plain")]).await
    }

    /// Has each of `people` use the bot in the channel.
    async fn knows(&mut self, people: &[&str]) {
        for who in people {
            self.says(who, "players").await;
        }
    }

    fn live_tables(&self) -> Vec<Arc<CommittedTable>> {
        self.tables().into_iter().filter(|it| it.table.is_live()).collect()
    }

    /// The names of the people at the only live table, in the order of their seats.
    fn seated(&self) -> Vec<String> {
        let [current] = &self.live_tables()[..] else { panic!("there is not one table") };
        current.table.people().map(|it| current.profiles.get(it.id).unwrap().name.clone()).collect()
    }

    /// The latest of the bot's own messages in the DM of `who`.
    fn heard(&self, who: &str) -> String {
        self.talk_to(who).last().map(ToString::to_string).unwrap_or_default()
    }

    fn times_heard(&self, who: &str, words: &str) -> usize {
        self.talk_to(who).iter().filter(|it| it.to_string().contains(words)).count()
    }

    /// What is stored of offers and seeks, and their jobs.
    async fn open_rows(&self) -> Vec<String> {
        let sql = "SELECT body FROM offers UNION ALL SELECT body FROM invitees
            UNION ALL SELECT body FROM seeks UNION ALL SELECT name FROM jobs";
        self.store.peek(sql).await
    }
}
