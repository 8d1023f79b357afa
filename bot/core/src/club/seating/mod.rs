//! Who sits with whom, so that people meet again as seldom as they can.
//!
//! All the remaining rounds are planned at once, since a round that is planned alone leaves the later
//! ones no way out. People are numbered from 0, and a round lists them table by table.

#[cfg(test)]
mod tests;

use rand::Rng;
use rand::seq::SliceRandom;

/// The search makes this many swaps for each pair of seats in the plan, up to [`MOST_SWAPS`].
const SWAPS_PER_PAIR: usize = 30;
const MOST_SWAPS: usize = 400_000;
/// It takes a swap for the worse less and less readily, as it cools from one to the other.
const TEMPERATURES: (f64, f64) = (0.45, 0.1);

/// How often each two people have sat together.
pub(super) struct Meetings {
    people: usize,
    counts: Vec<i32>,
}

impl Meetings {
    pub(super) fn new(people: usize) -> Meetings {
        Meetings { people, counts: vec![0; people * people] }
    }

    /// Returns how many earlier meetings this table repeats.
    pub(super) fn add_table(&mut self, table: &[usize]) -> i32 {
        (0..table.len()).map(|seat| self.add(table[seat], &table[..seat], 1)).sum()
    }

    /// Has `one` join or leave the `others`, and returns the change in repeats.
    fn add(&mut self, one: usize, others: &[usize], step: i32) -> i32 {
        let mut change = 0;
        for &other in others.iter().filter(|other| **other != one) {
            let count = &mut self.counts[one.min(other) * self.people + one.max(other)];
            change += if step > 0 { *count } else { 1 - *count };
            *count += step;
        }
        change
    }

    /// Swaps two people at different tables, and returns the change in repeats.
    fn swap(&mut self, round: &mut [Vec<usize>], seats: [(usize, usize); 2]) -> i32 {
        let [one, other] = seats.map(|(table, seat)| round[table][seat]);
        let mut change = 0;
        for ((table, seat), newcomer) in seats.into_iter().zip([other, one]) {
            change += self.add(round[table][seat], &round[table], -1);
            round[table][seat] = newcomer;
            change += self.add(newcomer, &round[table], 1);
        }
        change
    }
}

/// The next `rounds` rounds at tables with these numbers of people, after the meetings so far.
pub(super) fn plan(
    sizes: &[usize],
    rounds: usize,
    mut met: Meetings,
    rng: &mut impl Rng,
) -> Vec<Vec<Vec<usize>>> {
    let mut order: Vec<_> = (0..met.people).collect();
    order.shuffle(rng);
    let mut plan: Vec<_> = (0..rounds).map(|round| by_formula(&order, sizes, round)).collect();
    let mut repeats: i32 = plan.iter().flatten().map(|table| met.add_table(table)).sum();
    let (mut best, mut fewest) = (plan.clone(), repeats);
    let swaps = (SWAPS_PER_PAIR * (met.people * rounds).pow(2)).min(MOST_SWAPS);
    for swap in (0..swaps).take_while(|_| sizes.len() > 1) {
        if fewest == 0 {
            break;
        }
        let (round, first) = (rng.random_range(0..rounds), rng.random_range(0..sizes.len()));
        let second = (first + rng.random_range(1..sizes.len())) % sizes.len();
        let seats = [first, second].map(|table| (table, rng.random_range(0..sizes[table])));
        let change = met.swap(&mut plan[round], seats);
        let (hot, cold) = TEMPERATURES;
        let temperature = hot + (cold - hot) * swap as f64 / swaps as f64;
        if change > 0 && rng.random::<f64>() >= (-f64::from(change) / temperature).exp() {
            met.swap(&mut plan[round], seats);
            continue;
        }
        repeats += change;
        if repeats < fewest {
            fewest = repeats;
            best.clone_from(&plan);
        }
    }
    best
}

/// People stand in columns, one for each seat, and each round moves every column on by its own
/// step. With four tables or a prime number of them, and no more seats than tables, that repeats no
/// pair for as many rounds as there are tables. If it is a square, the columns make one more round.
fn by_formula(order: &[usize], sizes: &[usize], round: usize) -> Vec<Vec<usize>> {
    /// Multiplication in the field of four elements, where adding is exclusive or.
    const TIMES: [[usize; 4]; 4] = [[0, 0, 0, 0], [0, 1, 2, 3], [0, 2, 3, 1], [0, 3, 1, 2]];
    let tables = sizes.len();
    let is_square = sizes.iter().all(|size| *size == tables);
    let at = |table: usize, seat: usize| match tables {
        _ if is_square && round == tables => table * tables + seat,
        // Only the first tables have this seat.
        _ if sizes.iter().any(|size| *size <= seat) => seat * tables + table,
        4 => seat * tables + (table ^ TIMES[round % 4][seat % 4]),
        _ => seat * tables + (table + round * seat) % tables,
    };
    (0..tables)
        .map(|table| (0..sizes[table]).map(|seat| order[at(table, seat)]).collect())
        .collect()
}
