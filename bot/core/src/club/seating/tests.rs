use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;

/// The repeats in a plan, of which each round has to seat everyone once.
fn repeats(sizes: &[usize], rounds: usize, seed: u64) -> i32 {
    let people = sizes.iter().sum();
    let plan = plan(sizes, rounds, Meetings::new(people), &mut ChaCha8Rng::seed_from_u64(seed));
    assert_eq!(plan.len(), rounds);
    for round in &plan {
        assert_eq!(round.iter().map(Vec::len).collect::<Vec<_>>(), sizes);
        let mut seated = round.concat();
        seated.sort_unstable();
        assert_eq!(seated, (0..people).collect::<Vec<_>>());
    }
    let mut met = Meetings::new(people);
    plan.iter().flatten().map(|table| met.add_table(table)).sum()
}

#[test]
fn nobody_meets_twice_where_that_can_be_done() {
    for seed in 0..5 {
        assert_eq!(repeats(&[5; 5], 6, seed), 0);
        assert_eq!(repeats(&[4; 4], 5, seed), 0);
        assert_eq!(repeats(&[3; 3], 4, seed), 0);
        assert_eq!(repeats(&[5; 6], 3, seed), 0);
        assert_eq!(repeats(&[6, 6, 5, 5, 5, 5, 5, 5], 3, seed), 0);
    }
    assert_eq!(repeats(&[5; 40], 12, 0), 0);
}

#[test]
fn a_small_club_gets_the_fewest_repeats_that_are_known() {
    assert_eq!([2, 3, 4].map(|tables| repeats(&vec![5; tables], 3, 1)), [24, 18, 12]);
    assert_eq!(repeats(&[3], 2, 0), 3);
    assert_eq!(repeats(&[2, 1], 3, 0), 0);
}

#[test]
fn earlier_rounds_are_taken_into_account() {
    let mut met = Meetings::new(9);
    let earlier = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    assert_eq!(earlier.map(|table| met.add_table(&table)), [0; 3]);
    let plan = plan(&[3; 3], 2, met, &mut ChaCha8Rng::seed_from_u64(0));
    let mut met = Meetings::new(9);
    let all = earlier.iter().map(|it| &it[..]).chain(plan.iter().flatten().map(Vec::as_slice));
    assert_eq!(all.map(|table| met.add_table(table)).sum::<i32>(), 0);
}
