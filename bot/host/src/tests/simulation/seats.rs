//! People at several tables: which table their lines are for, and how many they may have.

use bettler_core::ids::{PlayerId, TableId};
use bettler_core::port::{Account, MessageId, Place, RepliedTo};
use bettler_core::settings::MAX_OTHER_TABLES_PER_PLAYER;
use bettler_core::table::Table;
use rand::Rng;

use super::super::chat::direct;
use super::committed::Committed;
use super::people::Event;
use super::run::Run;
use super::trace::Trace;

fn sits(table: &Table, player: PlayerId) -> bool {
    table.is_live() && (table.is_waiting(player) || table.players().any(|it| it.id == player))
}

impl Committed {
    /// The live tables at which `account` plays or waits to.
    pub(super) fn tables_of(&self, account: &Account) -> Vec<&Table> {
        let player = self.player(account);
        self.all().filter(|table| sits(table, player)).collect()
    }

    pub(super) fn check_seats(&self, trace: &Trace) {
        for &player in self.players.values() {
            let (fast, others): (Vec<_>, Vec<_>) =
                self.all().filter(|it| sits(it, player)).partition(|it| it.is_fast());
            assert!(fast.len() <= 1, "{player:?} keeps two fast tables waiting");
            // One more is a fast lobby that everyone else has left.
            assert!(fast.len() + others.len() <= MAX_OTHER_TABLES_PER_PLAYER + 1);
            let beside = |kind: fn(&Table) -> bool| {
                let plays = |it: &&Table| it.ongoing().is_some();
                fast.iter().any(plays) && others.iter().any(|it| plays(it) && kind(it))
            };
            if beside(|it| !it.is_alone()) {
                trace.count("slow match beside a fast one");
            }
            if beside(Table::is_alone) {
                trace.count("solo match beside a fast one");
            }
        }
    }
}

impl Run {
    /// A line for `table`, with its code if they have others.
    pub(super) fn says_to(&mut self, who: &Account, table: &Table, at: Place, line: &str) -> Event {
        match self.committed.tables_of(who).len() {
            0 | 1 => self.says(who, at, line),
            _ => self.says(who, at, &format!("{} {line}", table.code)),
        }
    }

    /// A move that is typed below `hand`. Whoever is waited for elsewhere too often says which
    /// table they mean.
    pub(super) fn types_move(
        &mut self,
        who: &Account,
        table: &Table,
        hand: &MessageId,
        notation: &str,
    ) -> Event {
        let (player, own) = (self.committed.player(who), self.committed.tables_of(who));
        let is_clear = !own.iter().any(|it| it.id != table.id && it.waits_for(player));
        let is_only_table = own.len() < 2;
        let mut event = self.says(who, hand.place.clone(), notation);
        let way = self.rng.random_range(0..3);
        match way {
            _ if is_clear && (way != 1 || is_only_table) => event.is_bare = true,
            0 if table.waits_for(player) => event.is_bare = true,
            0 | 1 => {
                self.trace.count("table chosen by its code");
                event = self.says(who, hand.place.clone(), &format!("{} {notation}", table.code));
            }
            _ => {
                self.trace.count("table chosen by a reply");
                let sent_at = Some(self.network.message(hand).sent_at);
                event.incoming.replying_to =
                    Some(RepliedTo { message: hand.clone(), sent_at, is_command: false });
            }
        }
        event
    }

    /// The tables that, for all the host knows, a bare move in a DM could be meant for.
    pub(super) fn tables_waiting(&self, event: &Event) -> Vec<TableId> {
        let who = &event.incoming.account;
        let awake = |id| self.host.state.tables.if_awake(id);
        if !event.is_bare || event.incoming.place != direct(who) {
            return Vec::new();
        }
        let me = self.committed.player(who);
        // A linked account plays only the tables at which it has sat down.
        let is_here =
            |table: &Table| table.anyone(me).is_some_and(|it| it.platform == who.platform);
        let waits = |table: &Table| table.waits_for(me) && is_here(table);
        let waiting =
            self.committed.all().filter(|stored| stored.is_live()).filter(|stored| {
                awake(stored.id).map_or_else(|| waits(stored), |it| waits(&it.table))
            });
        waiting.map(|it| it.id).collect()
    }
}
