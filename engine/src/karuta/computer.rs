//! Computer players, as models of a person who taps or types: how fast they are, how much they
//! remember, and how often they err.
//!
//! A model sees a [`View`] and nothing else, so it learns of a card when it is shown the reveal.

use std::time::Duration;

use rand::seq::IteratorRandom;
use rand::{Rng, RngCore};

use super::{Claim, Karuta, Move, Phase, Placed, Position, Race, Side, View, opponent};
use crate::card::Card;
use crate::game::Advice;
use crate::level::Level;
use crate::seat::Seat;

struct Skill {
    /// To read the card and press, knowing where it lies.
    press_ms: f64,
    /// How many positions it can keep in mind.
    memory: f64,
    /// For each card that it looks at in a search.
    glance_ms: f64,
    /// The chance of a wrong claim in a reading, when a card of the same rank is on the field.
    error: f64,
}

impl Skill {
    fn of(level: Level) -> Skill {
        match level {
            Level::Easy => Skill { press_ms: 3900., memory: 2., glance_ms: 220., error: 0.12 },
            Level::Normal | Level::Local => {
                Skill { press_ms: 2750., memory: 5., glance_ms: 130., error: 0.08 }
            }
            Level::Hard => Skill { press_ms: 1600., memory: 10., glance_ms: 75., error: 0.04 },
            Level::Expert => Skill { press_ms: 1200., memory: 20., glance_ms: 50., error: 0.02 },
        }
    }
}

/// Even a remembered card takes this much longer, as a share, for each card on the field.
const CROWDING: f64 = 0.01;
const BEST_RECALL: f64 = 0.95;
/// How many readings it takes to learn where a card was sent.
const READINGS_TO_LEARN: u32 = 5;
/// A card with no lookalike is mistaken this much less often.
const WITHOUT_LOOKALIKE: f64 = 0.3;
const SEND_MS: u64 = 1500;

pub(super) fn advise(view: &View, level: Level, rng: &mut dyn RngCore) -> Option<Advice<Karuta>> {
    let own = view.sides.get(view.seat()?.index())?;
    match view.phase {
        Phase::Reading { card } => claim(view, card, view.claims.as_ref()?, &Skill::of(level), rng),
        Phase::Sending { .. } if own.owed > 0 => send(view, own, level, rng),
        _ => None,
    }
}

/// The next claim. After a wrong claim the player searches on, and its time adds to that claim's.
fn claim(
    view: &View,
    card: Card,
    made: &[Claim],
    skill: &Skill,
    rng: &mut dyn RngCore,
) -> Option<Advice<Karuta>> {
    let field: Vec<(Position, Placed)> = view.sides.iter().flat_map(Side::cards).collect();
    let target = field.iter().find(|(_, placed)| placed.card == card);
    let found = target.is_some_and(|(at, _)| made.iter().any(|claim| claim.position == *at));
    if found || made.len() >= Race::MAX_CLAIMS {
        return None;
    }

    let press_ms = skill.press_ms * (1. + CROWDING * field.len() as f64);
    let search_ms = skill.glance_ms * rng.random_range(1..=field.len().max(1)) as f64;
    let slip = if made.is_empty() { mistake(&field, card, skill, rng) } else { None };
    let (position, typical_ms) = match (slip, target) {
        (Some(wrong), _) => (wrong, press_ms),
        (None, None) => return None,
        (None, Some(&(at, placed))) => {
            let recall = (skill.memory / field.len() as f64).min(BEST_RECALL);
            if made.is_empty() && rng.random_bool(recall * familiarity(view, placed)) {
                (at, press_ms)
            } else {
                (at, press_ms + search_ms)
            }
        }
    };
    let spent = Duration::from_millis(made.last().map_or(0, |claim| claim.reaction_ms.into()));
    let reaction = spent + Duration::from_millis((typical_ms * jitter(rng)) as u64);
    Some(Advice { chosen: Move::Claim(position), reaction })
}

/// Now and then, a card other than the one read: one of its rank if there is one.
fn mistake(
    field: &[(Position, Placed)],
    card: Card,
    skill: &Skill,
    rng: &mut dyn RngCore,
) -> Option<Position> {
    let others = field.iter().filter(|(_, placed)| placed.card != card);
    let lookalike =
        others.clone().filter(|(_, other)| other.card.rank() == card.rank()).choose(rng);
    let chance = skill.error * if lookalike.is_some() { 1. } else { WITHOUT_LOOKALIKE };
    let &(position, _) = lookalike.or_else(|| others.choose(rng))?;
    rng.random_bool(chance).then_some(position)
}

/// From 0 to 1, how well the place of a card has been learnt.
fn familiarity(view: &View, placed: Placed) -> f64 {
    let readings = placed.sent_in.map_or(u32::MAX, |sent| view.readings.saturating_sub(sent));
    f64::from(readings.min(READINGS_TO_LEARN)) / f64::from(READINGS_TO_LEARN)
}

/// A random factor from 0.64 to 1.57, skewed to the right like people's reaction times.
fn jitter(rng: &mut dyn RngCore) -> f64 {
    (0..3).map(|_| rng.random_range(-0.15..0.15)).sum::<f64>().exp()
}

fn send(view: &View, own: &Side, level: Level, rng: &mut dyn RngCore) -> Option<Advice<Karuta>> {
    let theirs = &view.sides[opponent(own.owner).index()];
    let has_lookalike = |(_, mine): &(Position, Placed)| {
        theirs.cards().any(|(_, other)| other.card.rank() == mine.card.rank())
    };
    let lookalike = own.cards().filter(has_lookalike).choose(rng).filter(|_| level >= Level::Hard);
    let newest = own.cards().max_by_key(|(_, placed)| placed.sent_in);
    let unfamiliar = newest.filter(|&(_, placed)| familiarity(view, placed) < 1.);
    let (position, _) = match (unfamiliar, lookalike) {
        (Some(card), _) if level > Level::Easy => card,
        (_, Some(card)) => card,
        _ => own.cards().choose(rng)?,
    };
    let reaction = Duration::from_millis(SEND_MS * (1 + sent_so_far(view, own.owner)));
    Some(Advice { chosen: Move::Send(position), reaction })
}

fn sent_so_far(view: &View, seat: Seat) -> u64 {
    let sent = view.last.iter().flat_map(|reading| &reading.sent);
    sent.filter(|sent| sent.from.owner() == seat).count() as u64
}
