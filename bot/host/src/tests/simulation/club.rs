//! People who play a club night, and the checks on what comes of it.

use std::collections::{BTreeMap, BTreeSet};

use bettler_core::club::{Night, Phase, Status, board};
use bettler_core::ids::{PartId, PlayerId, TableId};
use bettler_core::port::{Account, PlaceKind};
use bettler_core::table::Ending;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::super::chat::{account, direct, place};
use super::network::is_plain;
use super::people::{CHANNELS, Event};
use super::run::{Run, Theme};

const ORGANISER: &str = "buttons/Cy";
const NIGHTS: [&str; 4] = [
    "sheepshead seats=3 rounds=2 hands=2 length=20 min",
    "sheepshead seats=4 rounds=2 hands=2 duplicate level=easy",
    "bettler seats=3 rounds=2 hands=1 duplicate level=easy",
    "sheepshead rounds=2 hands=2 seating=standing start=in 16 min",
];
const MISCHIEF: [&str; 7] =
    ["join", "leave", "leave", "standings", "start", "pause", "end confirm"];

impl Run {
    pub(super) async fn read_nights(&mut self) {
        if self.theme == Theme::Club {
            let bodies =
                self.committed.rows::<(String,)>("SELECT body FROM nights ORDER BY rowid").await;
            self.nights =
                bodies.iter().map(|(body,)| serde_json::from_str(body).unwrap()).collect();
        }
    }

    pub(super) fn open_night(&self) -> Option<&Night> {
        self.nights.iter().find(|night| night.is_open())
    }

    /// The night waits for its organiser, whose channel is gone, so it can only wait for its end.
    pub(super) fn night_is_stranded(&self) -> bool {
        let waits = |it: &Night| it.paused_at.is_some() || matches!(it.phase, Phase::SignUp { .. });
        self.open_night().is_some_and(waits) && self.network.gone.contains(&place(CHANNELS[0]).id)
    }

    fn says_to_club(&mut self, who: &Account, line: &str) -> Event {
        let channel = place(CHANNELS[if is_plain(&who.platform) { 2 } else { 0 }]);
        let here = if self.network.gone.contains(&channel.id) { direct(who) } else { channel };
        let mut event = self.says(who, here, &format!("club {line}"));
        if event.incoming.place == place(CHANNELS[0]) {
            event.incoming.kind = PlaceKind::Threaded;
        }
        event
    }

    /// One of them is late, unless the organiser is.
    pub(super) fn attend_club(&mut self, who: &Account) -> Option<Event> {
        let organises = self.theme == Theme::Club && *who == account(ORGANISER);
        let Some(night) = self.open_night() else {
            let is_due = organises && self.nights.is_empty() && self.more_tables_wanted > 0;
            let set_up = NIGHTS.choose(&mut self.rng).filter(|_| is_due)?;
            self.more_tables_wanted -= 1;
            return Some(self.says_to_club(who, &format!("night {set_up}")));
        };
        let (code, present) = (night.code.clone(), night.with_status(Status::Present).count());
        let is_in =
            night.entry(self.committed.player(who)).is_some_and(|it| it.status == Status::Present);
        let (verb, one_in) = match night.phase {
            _ if organises && night.paused_at.is_some() => ("resume", 4),
            _ if !is_in && !night.is_ending && (present < 5 || night.has_begun()) => ("join", 2),
            Phase::SignUp { .. } if organises && present >= 5 => ("start", 1),
            _ => return None,
        };
        self.rng.random_ratio(1, one_in).then(|| self.says_to_club(who, &format!("{verb} {code}")))
    }

    /// Anything that can be said to a night, by anyone.
    pub(super) fn meddle_in_club(&mut self, who: &Account, other: &Account) -> Option<Event> {
        self.open_night()?;
        let (who, line) = match self.rng.random_range(0..8) {
            0 => (&account(ORGANISER), format!("substitute {} {}", other.id, who.id)),
            1 => (&account(ORGANISER), format!("substitute {}", other.id)),
            2 => (&account(ORGANISER), "pause".to_owned()),
            3..6 => (who, (*MISCHIEF.choose(&mut self.rng)?).to_owned()),
            _ => return None,
        };
        Some(self.says_to_club(who, &line))
    }

    /// In a quiet period, each night that is open has a job, and its messages are current.
    pub(super) async fn check_nights(&mut self) {
        const UNWATCHED: &str = "SELECT code FROM nights WHERE is_open = 1 AND 'night:' || id NOT IN (SELECT name FROM jobs)";
        assert_eq!(self.committed.rows::<(String,)>(UNWATCHED).await, []);
        let Some(night) = self.open_night() else { return };
        let store = &self.host.state.services.store;
        let banned = store.banned_from(&night.server).await.unwrap();
        // The stored night follows a ban only with its next change.
        if night.entrants().all(|entry| !banned.contains(&entry.player)) {
            for part in board(night, &store.night_roster(night).await.unwrap(), &self.platforms) {
                self.check_part(
                    PartId { table: TableId::of_board(night.id), key: part.key.clone() },
                    &part,
                );
                self.trace.count("board checked");
            }
        }
    }

    /// Each night has ended, nobody had two seats in a round, and its standings count each match once.
    pub(super) async fn check_club(&mut self) {
        const MATCHES: &str = "SELECT event, slot, ending, withheld_until FROM event_tables
            JOIN matches USING (table_id) WHERE event LIKE 'night:%'";
        let matches: Vec<(String, String, String, i64)> = self.committed.rows(MATCHES).await;
        for night in &self.nights {
            assert!(!night.is_open(), "a night is stuck in {:?}", night.phase);
            let (mut seats, mut sums) = (BTreeSet::new(), BTreeMap::<PlayerId, i32>::new());
            for (_, slot, ending, withheld_until) in
                matches.iter().filter(|it| it.0 == night.event())
            {
                assert_eq!(*withheld_until, 0, "a match is still withheld");
                let ending: Ending = serde_json::from_str(ending).unwrap();
                for line in ending.results.unwrap().standings.into_iter().map(|it| it.line) {
                    let Some(player) = line.who.player() else { continue };
                    assert!(
                        seats.insert((slot.split('.').next(), player)),
                        "{player:?} was seated twice"
                    );
                    *sums.entry(player).or_default() += line.total();
                    if line.from > 0 {
                        self.trace.count("seat taken within a round");
                    }
                }
            }
            let standings = night.standings();
            sums.retain(|player, sum| *sum != 0 || standings.iter().any(|it| it.player == *player));
            assert_eq!(
                BTreeMap::from_iter(standings.iter().map(|it| (it.player, it.points))),
                sums
            );
            let own = self
                .network
                .messages
                .iter()
                .filter(|it| it.part.table == TableId::of_board(night.id));
            let posts: Vec<_> =
                own.filter(|it| it.part.key.starts_with("final")).map(|it| &it.part.key).collect();
            assert_eq!(posts.len(), BTreeSet::from_iter(&posts).len(), "a final post came twice");
            if !posts.is_empty() && night.rounds.len() == night.format.rounds {
                self.trace.count(if night.format.is_duplicate {
                    "duplicate night played"
                } else {
                    "night played"
                });
            }
        }
    }
}
