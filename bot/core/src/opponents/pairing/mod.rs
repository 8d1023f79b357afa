//! Who of those that seek one game at one pace should be offered a table together.

#[cfg(test)]
mod tests;

use std::time::Duration;

use bettler_engine::Time;

use crate::ids::PlayerId;

/// What a table counts for whose people come from several servers, or from none. No server is
/// called so, since theirs begin with a platform and a colon.
const BETWEEN_SERVERS: &str = "between-servers";
/// The difference in rating that is accepted at first, and what each widening adds.
const RANGE: i64 = 100;
/// After so many, any rating will do.
const WIDENINGS: u32 = 5;

/// Someone who seeks, and could sit down now.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub player: PlayerId,
    pub rating: i64,
    pub since: Time,
    /// Where they seek from.
    pub server: Option<String>,
    /// They want to meet people from elsewhere, and their server allows that.
    pub everywhere: bool,
    pub blocked_by: Vec<PlayerId>,
    pub banned_from: Vec<String>,
    /// They have declined a table with computers at it.
    pub no_computers: bool,
}

/// What holds for all who seek one game at one pace.
#[derive(Clone, Copy, Debug)]
pub struct Pool {
    /// With fewer people than this, computers fill up.
    pub seats: usize,
    pub most_seats: usize,
    /// How long a table that is not full waits for more, after the latest of its people has come.
    pub gathering: Duration,
    pub widens_every: Duration,
}

/// The result of one look at a pool.
#[derive(Debug, Default, PartialEq)]
pub struct Round {
    /// Each as indices into the candidates, with whoever has waited longest first.
    pub tables: Vec<Vec<usize>>,
    /// The earliest at which time alone could make another table of the rest.
    pub again: Option<Time>,
}

impl Candidate {
    /// Whether the two may sit at one table, whatever their ratings.
    pub fn may_meet(&self, other: &Candidate) -> bool {
        let minds = |one: &Candidate, other: &Candidate| {
            other.blocked_by.contains(&one.player)
                || one.server.as_ref().is_some_and(|server| other.banned_from.contains(server))
        };
        let are_neighbours = self.server.is_some() && self.server == other.server;
        (are_neighbours || (self.everywhere && other.everywhere))
            && self.player != other.player
            && !minds(self, other)
            && !minds(other, self)
    }

    fn widenings(&self, pool: &Pool, now: Time) -> u32 {
        let passed = (1..=WIDENINGS).filter(|&it| self.since + pool.widens_every * it <= now);
        passed.count() as u32
    }

    /// The range of whoever has waited longer decides.
    fn suits(&self, other: &Candidate, pool: &Pool, now: Time) -> bool {
        let widenings = self.widenings(pool, now).max(other.widenings(pool, now));
        let gap = (self.rating - other.rating).abs();
        self.may_meet(other) && (widenings == WIDENINGS || gap <= RANGE * i64::from(widenings + 1))
    }
}

/// The server that a table of these people counts for.
pub fn server_for(people: &[&Candidate]) -> String {
    let first = people.first().and_then(|it| it.server.as_deref());
    let shared = first.filter(|_| people.iter().all(|it| it.server.as_deref() == first));
    shared.unwrap_or(BETWEEN_SERVERS).to_owned()
}

/// Whoever has waited longest is served first, and so are the others for their table. A full table
/// is offered at once, and one of at least two people after [`Pool::gathering`].
pub fn pair(candidates: &[Candidate], pool: &Pool, now: Time) -> Round {
    let mut free: Vec<usize> = (0..candidates.len()).collect();
    free.sort_by_key(|&it| (candidates[it].since, candidates[it].player));
    let (mut round, mut times) = (Round::default(), Vec::new());
    for first in free.clone() {
        if !free.contains(&first) {
            continue;
        }
        let gather = |with_computers: bool| {
            let fits = |it: &usize| !(with_computers && candidates[*it].no_computers);
            let mut table = Vec::from_iter(Some(first).filter(fits));
            for next in free.iter().copied().filter(fits) {
                let suits = |it: &usize| candidates[*it].suits(&candidates[next], pool, now);
                if (1..pool.most_seats).contains(&table.len()) && table.iter().all(suits) {
                    table.push(next);
                }
            }
            table
        };
        let people = Some(gather(false)).filter(|it| it.len() >= pool.seats);
        let mut table = people.unwrap_or_else(|| gather(true));
        if table.len() < 2 {
            continue;
        }
        table.sort_by_key(|&it| (candidates[it].since, candidates[it].player));
        free.retain(|it| !table.contains(it));
        let due = candidates[table[table.len() - 1]].since + pool.gathering;
        if table.len() == pool.most_seats || due <= now {
            round.tables.push(table);
        } else {
            times.push(due);
        }
    }
    let seated = round.tables.concat();
    let rest = candidates.iter().enumerate().filter(|(index, _)| !seated.contains(index));
    let widen = rest.map(|(_, it)| (it.since, it.widenings(pool, now) + 1));
    let widen = widen.filter(|(_, next)| *next <= WIDENINGS && candidates.len() > seated.len() + 1);
    round.again = widen.map(|(since, next)| since + pool.widens_every * next).chain(times).min();
    round
}
