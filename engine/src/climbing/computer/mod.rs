//! Computer players, which see a [`View`] and nothing else.

mod counting;
mod easy;
mod explain;
mod model;
mod normal;

use rand::RngCore;
use serde::Serialize;

pub(crate) use self::model::ClimbingModel;
use super::{Move, Variant, View};
use crate::card::Rank;
use crate::card_set::CardSet;
use crate::effort::{Appraisal, Effort};
use crate::game::ReasonKey;
use crate::level::Level;
use crate::search;

/// Why a computer player chose its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// These are its last cards.
    GoOut,
    /// Nobody can beat this play, and it keeps the lead from here until it is out.
    RunOut,
    /// It gets rid of low cards while it can.
    ShedLow,
    /// It has no lower play that suits its hand, although this one is not low.
    Cheapest,
    /// It spends high cards to win the trick and lead.
    TakeLead,
    /// It makes things hard for a player who is about to go out.
    Block,
    /// It has no legal play.
    CannotBeat,
    /// Any play would break up a set.
    KeepSet,
    /// Its high cards are worth more later.
    SaveHighCards,
    /// It reverses the ranks, since most of its other sets are low.
    Revolution,
    /// It gives back what it can best do without.
    GiveUseless,
    /// It played out each move on many deals that fit what it has seen, and this one did best.
    BestOnAverage,
}

impl ReasonKey for Reason {
    fn key(&self) -> &'static str {
        match self {
            Reason::GoOut => "GoOut",
            Reason::RunOut => "RunOut",
            Reason::ShedLow => "ShedLow",
            Reason::Cheapest => "Cheapest",
            Reason::TakeLead => "TakeLead",
            Reason::Block => "Block",
            Reason::CannotBeat => "CannotBeat",
            Reason::KeepSet => "KeepSet",
            Reason::SaveHighCards => "SaveHighCards",
            Reason::Revolution => "Revolution",
            Reason::GiveUseless => "GiveUseless",
            Reason::BestOnAverage => "BestOnAverage",
        }
    }
}

type Choice = (Move, Reason);

pub(super) fn advise(
    view: &View,
    level: Level,
    effort: &Effort,
    rng: &mut dyn RngCore,
) -> Option<Choice> {
    let choices = view.distinct_choices();
    let play = |choice: &Move| if let Move::Play(cards) = choice { Some(*cards) } else { None };
    let plays: Vec<CardSet> = choices.iter().filter_map(play).collect();
    let (chosen, reason) = match choices[..] {
        [] => None,
        [Move::Skip] => Some((Move::Skip, Reason::CannotBeat)),
        _ if plays.contains(&view.hand) => Some((Move::Play(view.hand), Reason::GoOut)),
        _ => match level {
            Level::Easy => easy::choose(view, &plays, rng),
            Level::Normal => normal::choose(view, &plays),
            Level::Hard | Level::Expert => {
                // A sure way to go out cannot be improved on, and search would see it as a tie with
                // other moves.
                let sure = normal::choose(view, &plays).filter(|&(_, why)| why == Reason::RunOut);
                sure.or_else(|| {
                    let choose = match view.options.rules.variant {
                        Variant::Bettler => search::choose::<ClimbingModel<false>>,
                        Variant::President => search::choose::<ClimbingModel<true>>,
                    };
                    let chosen = choose(view, view.seat()?, effort, rng)?;
                    Some((chosen, explain::explain(view, &plays, chosen)))
                })
            }
        },
    }?;
    let is_untrue = reason == Reason::ShedLow && !is_low(chosen.cards(), view);
    Some((chosen, if is_untrue { Reason::Cheapest } else { reason }))
}

/// Nobody calls one of the four highest ranks low, however many cards can beat it.
fn is_low(cards: CardSet, view: &View) -> bool {
    let suited = view.options.rules.deck() - CardSet::JOKERS;
    cards.rank().is_some_and(|rank| (suited & view.order().above(rank)).by_rank().count() >= 4)
}

pub(super) fn appraise(
    view: &View,
    effort: &Effort,
    rng: &mut dyn RngCore,
) -> Option<Vec<Appraisal<Move>>> {
    let appraise = match view.options.rules.variant {
        Variant::Bettler => search::appraise::<ClimbingModel<false>>,
        Variant::President => search::appraise::<ClimbingModel<true>>,
    };
    appraise(view, view.seat()?, effort, rng)
}

/// Whether playing `cards` breaks up no set.
fn is_whole(cards: CardSet, hand: CardSet) -> bool {
    cards.rank().is_some_and(|rank| rank == Rank::Joker || hand.of_rank(rank) == cards)
}
