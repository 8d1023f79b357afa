//! Each way out of a match, at five seats, where a round brings up to 4 points.

use bettler_engine::Seat;

use crate::games::Scorecard;
use crate::ids::{Occupant, PlayerId};
use crate::table::history::{Change, History};
use crate::table::results::{End, results};

const SEATS: u8 = 5;
const PLANNED: usize = 5;
const ANN: u8 = 0;
const BEN: u8 = 1;

/// A match whose first seats are people's.
struct Story {
    people: u8,
    history: History,
    card: Scorecard,
}

impl Story {
    fn of(people: u8) -> Story {
        let card = Scorecard {
            deals: Vec::new(),
            seats: SEATS.into(),
            dealt: true,
            planned: PLANNED,
            full: 3,
            by_hand: false,
            counts: true,
            possible: Some(4),
        };
        let story = Story { people, history: History::default(), card };
        (0..SEATS).fold(story, |story, seat| story.then(seat, Change::Seated(Seat(seat))))
    }

    fn then(mut self, seat: u8, what: Change) -> Story {
        let who = match seat < self.people {
            true => Occupant::Person(PlayerId(seat.into())),
            false => Occupant::Computer(seat),
        };
        self.history.add(who, what, self.card.deals.len(), true);
        self
    }

    /// Ann's seat scores so much, and each further seat a point less, from 0 round to 4.
    fn round(mut self, ann: i32) -> Story {
        let points = |seat| Some((ann - i32::from(seat)).rem_euclid(SEATS.into()));
        self.card.deals.push((0..SEATS).map(points).collect());
        self.history.moves += 40;
        self
    }

    /// Each person's earned and possible points.
    fn ends(mut self, end: End) -> Vec<(i32, i32)> {
        self.card.dealt = matches!(end, End::Deserted | End::CalledOff);
        let standings = results(&self.history, &self.card, end).standings;
        let shares = standings.into_iter().take(self.people.into()).map(|it| {
            let share = it.share.unwrap();
            assert_eq!((share.possible, it.counts), (4 * share.rounds as i32, share.rounds > 0));
            (share.earned, share.possible)
        });
        shares.collect()
    }
}

#[test]
fn a_round_that_a_computer_plays_for_someone_counts_without_points() {
    let story = Story::of(2).round(4).then(ANN, Change::Left).then(ANN, Change::StandIn).round(3);
    assert_eq!(story.then(ANN, Change::Back).round(2).ends(End::Stopped), [(6, 12), (6, 12)]);
}

#[test]
fn whoever_walks_away_has_every_planned_round_and_the_others_only_those_played() {
    let resigned = || Story::of(2).round(4).then(ANN, Change::Resigned);
    assert_eq!(resigned().round(1).ends(End::Stopped), [(4, 20), (3, 8)]);
    assert_eq!(resigned().ends(End::CalledOff), [(4, 20), (3, 4)]);
    assert_eq!(Story::of(1).round(4).then(ANN, Change::Left).ends(End::Deserted), [(4, 20)]);
    assert_eq!(Story::of(1).then(ANN, Change::Resigned).ends(End::Deserted), [(0, 20)]);
}

#[test]
fn the_last_to_leave_is_let_off_only_the_round_that_another_has_left() {
    let left = || Story::of(2).round(4).then(ANN, Change::Left);
    assert_eq!(left().then(BEN, Change::Left).ends(End::Deserted), [(4, 20), (3, 4)]);
    let played_on = left().then(ANN, Change::StandIn).round(4).then(BEN, Change::Left);
    assert_eq!(played_on.ends(End::Deserted), [(4, 20), (6, 12)]);
}

#[test]
fn stopping_after_a_poor_round_costs_the_next_only_with_nobody_to_ask() {
    assert_eq!(Story::of(2).round(0).ends(End::Stopped), [(0, 4), (4, 4)]);
    assert_eq!(Story::of(1).round(4).round(1).ends(End::Stopped), [(5, 12)]);
    assert_eq!(Story::of(1).round(0).round(2).ends(End::Stopped), [(2, 8)]);
    let whole = (0..PLANNED).fold(Story::of(1), |story, _| story.round(1));
    assert_eq!(whole.ends(End::PlayedOut), [(5, 20)]);
}

#[test]
fn a_match_that_is_called_off_keeps_its_finished_rounds() {
    assert_eq!(Story::of(2).round(0).ends(End::CalledOff), [(0, 4), (4, 4)]);
    assert_eq!(Story::of(1).round(0).ends(End::CalledOff), [(0, 4)]);
    assert_eq!(Story::of(2).ends(End::CalledOff), [(0, 0), (0, 0)]);
}

#[test]
fn when_everyones_time_runs_out_only_the_rounds_before_count() {
    let mut story = Story::of(2).round(4);
    for again in [false, true] {
        story = story.then(ANN, Change::Timeout { again }).then(BEN, Change::Timeout { again });
    }
    let story = story.round(2).then(ANN, Change::Held).then(BEN, Change::Held);
    assert_eq!(story.ends(End::Deserted), [(4, 4), (3, 4)]);
}

#[test]
fn a_removed_player_keeps_a_good_end_of_that_round_and_has_no_later_ones() {
    let removed = || Story::of(2).round(3).then(ANN, Change::Removed { by: Vec::new() });
    assert_eq!(removed().round(4).round(0).ends(End::Stopped)[0], (7, 8));
    assert_eq!(removed().round(1).round(4).ends(End::Stopped)[0], (3, 4));
}
