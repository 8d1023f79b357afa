//! Outages, and the checks that only cards decide a result.

use std::collections::HashMap;
use std::time::Duration;

use bettler_core::ids::{GameKind, Occupant, PlayerId};
use bettler_core::port::Platform;
use bettler_core::table::{End, Ending, Exit, Stage, Table};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::network::{BUTTONS, PLAIN};
use super::run::Run;

fn timeouts(table: &Table) -> usize {
    let history = table.play().map(|play| serde_json::to_string(&play.history).unwrap());
    history.map_or(0, |history| history.matches("Timeout").count())
}

/// While a player's platform is `down`, time takes nothing from anyone at their table.
pub(super) fn check_step(before: &Table, after: &Table, by_time: bool, down: &Platform) {
    let cut_off = |table: &Table| table.players().any(|person| person.platform == *down);
    if cut_off(before) && cut_off(after) && before.match_number == after.match_number {
        assert!(timeouts(after) <= timeouts(before), "a turn ran out in an outage");
        let closed = before.is_live() && matches!(after.stage, Stage::Closed(_));
        assert!(!(closed && by_time), "a table closed in an outage");
    }
}

impl Run {
    /// Takes a platform down for a while, or freezes the process.
    pub(super) async fn interrupt(&mut self) {
        let length = Duration::from_secs(*[10, 120, 2700].choose(&mut self.rng).unwrap());
        let until = self.clock.now() + length;
        self.settle().await;
        if self.rng.random_ratio(1, 4) {
            self.trace.fault("freeze", format_args!("{length:?}"));
            let total = |run: &Run| run.committed.all().map(timeouts).sum::<usize>();
            let before = total(self);
            self.clock.freeze_until(until);
            self.settle().await;
            return assert!(total(self) <= before, "a turn ran out in a freeze");
        }
        let platform = Platform((*[BUTTONS, PLAIN].choose(&mut self.rng).unwrap()).to_owned());
        self.trace.fault("outage", format_args!("{} {length:?}", platform.0));
        self.host.set_connected(&platform, false);
        self.committed.down = Some(platform);
        self.settle().await;
        let mut stride = Duration::from_secs(1);
        while self.clock.now() < until {
            let soonest = self.clock.now() + stride;
            self.clock.advance_to(self.due.map_or(until, |due| due.max(soonest).min(until)));
            self.settle().await;
            stride *= 2;
        }
    }

    pub(super) async fn reconnect(&mut self) {
        self.settle().await;
        if let Some(platform) = self.committed.down.take() {
            self.trace.log(format!("{} is back", platform.0));
            self.host.set_connected(&platform, true);
        }
    }

    /// The stored results are the announced ones, and each rating moved as its result says.
    pub(super) async fn check_results(&mut self) {
        type Row = (i64, String, String, i32, i64, i64, Option<i64>, i64);
        const ROWS: &str = "SELECT player_id, game, ending, points, won, counts, rating,
                (SELECT COUNT(*) FROM event_tables WHERE table_id = results.table_id AND event LIKE 'night:%')
            FROM results JOIN matches USING (table_id, match_number) ORDER BY results.rowid";
        const MERGED: &str = "SELECT id, merged_into FROM players WHERE merged_into IS NOT NULL";
        let merged: Vec<(i64, i64)> = self.committed.rows(MERGED).await;
        let mut ratings = HashMap::new();
        for (player, game, ending, points, won, counts, rating, is_of_a_night) in
            self.committed.rows::<Row>(ROWS).await
        {
            let ending: Ending = serde_json::from_str(&ending).unwrap();
            let (results, who) = (ending.results.unwrap(), Occupant::Person(PlayerId(player)));
            let [won, counts, is_of_a_night] = [won, counts, is_of_a_night].map(|it| it == 1);
            // Who has linked since has the results of two players, and the rating of either.
            if merged.iter().any(|pair| pair.0 == player || pair.1 == player) {
                continue;
            }
            let own = results.standings.iter().find(|it| it.line.who == who).unwrap();
            assert_eq!((points, won, counts), (own.line.total(), own.won, own.counts));
            let undisturbed =
                results.end == End::PlayedOut && own.line.from == 0 && own.line.exit.is_none();
            let mut lines = results.standings.iter().map(|it| &it.line);
            let successor = lines.find(|it| it.seat == own.line.seat && it.from > 0);
            if let Some(successor) = successor.filter(|_| undisturbed && is_of_a_night) {
                let game = GameKind::named(&game).unwrap().replay(&ending.record).unwrap();
                let theirs = &game.scorecard().deals[..successor.from];
                let seat_points = theirs.iter().filter_map(|deal| deal[own.line.seat.index()]);
                assert_eq!(points, seat_points.sum::<i32>(), "the substituted keep their points");
            } else if let Some(outcome) = ending.outcome.filter(|_| undisturbed) {
                assert_eq!(
                    points,
                    outcome.scores[own.line.seat.index()],
                    "a stayer has their seat's points"
                );
            }
            let Some(rating) = rating else { continue };
            let change = rating - ratings.insert((player, game), rating).unwrap_or(1000);
            match own.line.exit {
                Some(Exit::Removed) if own.place == Some(1) => assert!(change >= 0),
                Some(Exit::Removed) => {}
                Some(_) => {
                    assert!(change <= 0 && !won, "giving up has paid");
                    self.trace.count("rated loss by giving up");
                }
                None => {
                    assert!(results.end != End::CalledOff || change >= 0, "calling off has cost")
                }
            }
        }
    }
}
