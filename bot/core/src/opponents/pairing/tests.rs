use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const POOL: Pool = Pool {
    seats: 4,
    most_seats: 4,
    gathering: Duration::from_secs(12),
    widens_every: Duration::from_secs(10),
};

fn at(seconds: i64) -> Time {
    Time(seconds * 1000)
}

fn seeker(id: i64, rating: i64, since: i64) -> Candidate {
    Candidate {
        player: PlayerId(id),
        rating,
        since: at(since),
        server: Some("chat:home".to_owned()),
        everywhere: false,
        blocked_by: Vec::new(),
        banned_from: Vec::new(),
        no_computers: false,
    }
}

#[test]
fn a_full_table_is_offered_at_once_and_another_after_a_wait_that_each_arrival_renews() {
    let all: Vec<_> = (0..5).map(|it| seeker(it, 1000, it)).collect();
    assert_eq!(pair(&all, &POOL, at(4)).tables, [[0, 1, 2, 3]]);
    assert!(pair(&all[..2], &POOL, at(12)).tables.is_empty());
    assert_eq!(pair(&all[..2], &POOL, at(13)).tables, [[0, 1]]);
    assert_eq!(pair(&all[..3], &POOL, at(13)), Round { tables: Vec::new(), again: Some(at(14)) });
    assert_eq!(pair(&all[..1], &POOL, at(999)), Round::default());
}

#[test]
fn the_range_widens_until_any_rating_will_do() {
    let pool = Pool { seats: 2, most_seats: 2, ..POOL };
    let paired_at = |gap: i64| {
        let both = [seeker(0, 1000, 0), seeker(1, 1000 + gap, 0)];
        (0..).find(|&second| !pair(&both, &pool, at(second)).tables.is_empty())
    };
    assert_eq!([100, 101, 350, 5000].map(paired_at), [0, 10, 30, 50].map(Some));
    let three = [seeker(0, 1000, 0), seeker(1, 1400, 1), seeker(2, 1050, 2)];
    assert_eq!(pair(&three, &pool, at(2)).tables, [[0, 2]]);
}

fn pools() -> impl Strategy<Value = Pool> {
    (2..6usize, 0..4usize).prop_map(|(seats, more)| Pool {
        seats,
        most_seats: seats + more,
        ..POOL
    })
}

/// Two of them may be one player, as with linked accounts.
fn crowds() -> impl Strategy<Value = Vec<Candidate>> {
    let server = || (0..3u8).prop_map(|it| format!("chat:{it}"));
    let one = (
        (0..20i64, 700..1400i64, 0..60i64),
        (prop::option::weighted(0.8, server()), any::<bool>(), prop::bool::weighted(0.2)),
        prop::collection::vec((0..20i64).prop_map(PlayerId), 0..3),
        prop::option::weighted(0.2, server()),
    );
    let one = one.prop_map(|((id, rating, since), wishes, blocked_by, ban)| {
        let (server, everywhere, no_computers) = wishes;
        let (plain, banned_from) = (seeker(id, rating, since), Vec::from_iter(ban));
        Candidate { server, everywhere, blocked_by, banned_from, no_computers, ..plain }
    });
    prop::collection::vec(one, 0..14)
}

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

#[test]
fn no_table_breaks_a_block_a_ban_a_border_or_the_range() {
    proptest!(seeded(), |(all in crowds(), pool in pools(), now in 60..130i64)| {
        let Round { tables, again } = pair(&all, &pool, at(now));
        prop_assert!(again.is_none_or(|it| it > at(now)));
        let mut seated = tables.concat();
        seated.sort_unstable();
        prop_assert!(seated.windows(2).all(|it| it[0] != it[1]));
        for table in tables {
            let people: Vec<_> = table.iter().map(|&it| &all[it]).collect();
            prop_assert!((2..=pool.most_seats).contains(&people.len()));
            prop_assert!(people.len() >= pool.seats || people.iter().all(|it| !it.no_computers));
            let has_gathered = people.iter().all(|it| it.since + pool.gathering <= at(now));
            prop_assert!(people.len() == pool.most_seats || has_gathered);
            let server = server_for(&people);
            prop_assert!(server != BETWEEN_SERVERS || people.iter().all(|it| it.everywhere));
            for (&one, &other) in table.iter().flat_map(|a| table.iter().map(move |b| (a, b))) {
                let (same, one, other) = (one == other, &all[one], &all[other]);
                let waited = (at(now).0 - one.since.min(other.since).0) / 10_000;
                prop_assert!(waited >= 5 || (one.rating - other.rating).abs() <= 100 * (waited + 1));
                prop_assert!(same || one.player != other.player);
                prop_assert!(same || !one.blocked_by.contains(&other.player));
                prop_assert!(same || !one.server.iter().any(|it| other.banned_from.contains(it)));
            }
        }
    });
}

#[test]
fn in_the_end_no_two_are_left_who_could_play_together() {
    proptest!(seeded(), |(all in crowds(), pool in pools())| {
        let Round { tables, again } = pair(&all, &pool, at(200));
        let seated = tables.concat();
        let left = (0..all.len()).filter(|it| !seated.contains(it)).map(|it| &all[it]);
        let left: Vec<_> = left.filter(|it| !it.no_computers).collect();
        prop_assert!(left.iter().all(|one| left.iter().all(|other| !one.may_meet(other))));
        prop_assert_eq!(again, None);
    });
}

#[test]
fn no_table_comes_before_the_time_that_is_given_for_the_next_look() {
    proptest!(seeded(), |(all in crowds(), pool in pools(), now in 60..130i64)| {
        let round = pair(&all, &pool, at(now));
        let last = round.again.map_or(at(999), |it| Time(it.0 - 1));
        prop_assert!(!round.tables.is_empty() || pair(&all, &pool, last).tables.is_empty());
    });
}
