//! Tables with clocks of an hour or more. Every test begins at 08:00 UTC.

mod clocks;
mod lobbies;
mod notify;
mod pings;
mod schedule;

use bettler_core::message::Address;
use bettler_core::port::Span;

use super::chat::{account, direct};
use super::{Chat, TRIO};

const HOUR: u64 = 60 * 60;
const DAY: u64 = 24 * HOUR;

impl Chat {
    /// Has Ann, Ben and Cy begin a match with this clock, on either kind of platform. Returns who
    /// leads; the pings so far are forgotten, but for those of that turn.
    pub(super) async fn begins_slowly(&mut self, clock: &str) -> String {
        self.begins_typing(&TRIO, &format!("create seats=3 auto-skip=off clock={clock}")).await;
        self.pings.retain(|(.., it)| !it.text().to_string().contains("enough players"));
        self.on_turn()
    }

    pub(super) fn on_turn(&self) -> String {
        let current = self.committed();
        let mut asked = current.table.players().filter(|it| current.table.waits_for(it.id));
        current.profiles.get(asked.next().expect("someone is asked").id).unwrap().name.clone()
    }

    /// The seconds until the only open turn is up.
    pub(super) fn time_left(&self) -> u64 {
        let table = &self.committed().table;
        let timeout = table.chairs.iter().find_map(|chair| table.timeout(chair));
        timeout.expect("a clock runs").since(self.clock.now()).as_secs()
    }

    /// Takes the pings that `who` has had: how many whole hours ago, and what they said.
    fn take_pings(&mut self, who: &str) -> Vec<(u64, String)> {
        let (reader, now) = (account(who), self.clock.now());
        let own = [Address::Direct(reader.clone()), Address::Place(direct(&reader))];
        let is_mention =
            |it: &Span| matches!(it, Span::Mention { account, .. } if *account == reader);
        let pings = self.pings.extract_if(.., |(_, to, content)| {
            own.contains(to) || content.text().0.iter().any(is_mention)
        });
        pings.map(|(at, _, it)| (now.since(at).as_secs() / HOUR, it.text().to_string())).collect()
    }

    pub(super) fn hours_since_pings(&mut self, who: &str) -> Vec<u64> {
        self.take_pings(who).into_iter().map(|(hours, _)| hours).collect()
    }

    /// What the only ping of `who` said.
    #[track_caller]
    fn only_ping(&mut self, who: &str) -> String {
        let mut pings = self.take_pings(who);
        assert_eq!(pings.len(), 1, "{who} had {pings:#?}");
        pings.remove(0).1
    }

    async fn all_write(&mut self, line: &str) {
        for who in TRIO {
            self.writes_dm(who, line).await;
        }
    }
}
