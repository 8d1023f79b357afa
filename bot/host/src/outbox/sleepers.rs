//! What the outbox does for the tables that fall asleep and wake.

use bettler_core::ids::TableId;
use bettler_core::port::Platform;

use super::{News, Outbox};

impl Outbox {
    pub(super) fn hear(&self, news: News) {
        self.change(|slots| slots.hear(news, self.0.clock.now()));
        self.0.news.notify_one();
    }

    /// Returns when there may be news to wake a table for.
    pub(crate) async fn news_waits(&self) {
        self.0.news.notified().await;
    }

    pub(crate) fn oldest_news(&self) -> Option<News> {
        self.slots().news.front().cloned()
    }

    pub(crate) fn drop_news(&self, oldest: &News) {
        self.slots().news.pop_front_if(|it| it == oldest);
    }

    /// Tells a table that has just been woken of all the news that waits.
    pub(crate) fn repeat_news(&self, table: TableId) {
        self.change(|slots| slots.repeat_news(table, self.0.clock.now()));
    }

    pub(crate) fn crowded(&self, urgent_sends: usize) -> Vec<Platform> {
        self.slots().crowded(urgent_sends)
    }

    /// Whether the table has nothing to send. Ask this, save, and then [`let_go`](Outbox::let_go).
    pub(crate) fn note_if_idle(&self, table: TableId) -> bool {
        self.slots().note_if_idle(table)
    }

    /// Stops serving the table, if nothing has changed since it was found idle. `nothing_waits` runs
    /// while no event can be sent to the table.
    pub(crate) fn let_go(&self, table: TableId, nothing_waits: impl FnOnce() -> bool) -> bool {
        let mut slots = self.slots();
        nothing_waits() && slots.let_go(table)
    }
}
