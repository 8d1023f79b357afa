//! Computer players, which see a [`View`] and nothing else.

mod coach;
mod counting;
mod easy;
mod model;
mod normal;

use rand::RngCore;

pub use self::coach::Claim;
use self::counting::CardCount;
pub(crate) use self::model::ClimbingModel;
use super::{Move, Variant, View};
use crate::analysis::Analysis;
use crate::card::Rank;
use crate::card_set::CardSet;
use crate::effort::Effort;
use crate::level::Level;
use crate::search::{self, Textbook};

pub(super) fn advise(
    view: &View,
    level: Level,
    effort: &Effort,
    rng: &mut dyn RngCore,
) -> Option<Move> {
    fn searched<const PRESIDENT: bool>(
        view: &View,
        level: Level,
        effort: &Effort,
        rng: &mut dyn RngCore,
    ) -> Option<Move> {
        let position = (view, view.seat()?);
        match level {
            Level::Local => {
                search::choose_like_people::<ClimbingModel<PRESIDENT>>(position, effort, rng)
            }
            _ => search::choose::<ClimbingModel<PRESIDENT>>(position, textbook(view)?, effort, rng),
        }
    }
    view.decision()?;
    obvious(view).or_else(|| match (level, view.options.rules.variant) {
        (Level::Easy, _) => easy::choose(view, &plays(view), rng),
        (Level::Normal, _) => normal::choose(view, &plays(view)),
        (_, Variant::Bettler) => {
            run_out(view).or_else(|| searched::<false>(view, level, effort, rng))
        }
        (_, Variant::President) => {
            run_out(view).or_else(|| searched::<true>(view, level, effort, rng))
        }
    })
}

pub(super) fn analyse(
    view: &View,
    about: Option<Move>,
    effort: &Effort,
    rng: &mut dyn RngCore,
) -> Option<Analysis<Claim, Move>> {
    view.choices().into_iter().find(|&choice| about.is_none_or(|about| about == choice))?;
    let analyse = match view.options.rules.variant {
        Variant::Bettler => search::analyse::<ClimbingModel<false>>,
        Variant::President => search::analyse::<ClimbingModel<true>>,
    };
    analyse((view, view.seat()?), about, effort, rng)
}

/// The legal plays by rising rank, one for each rank and count.
fn plays(view: &View) -> Vec<CardSet> {
    let play = |choice: Move| if let Move::Play(cards) = choice { Some(cards) } else { None };
    view.distinct_choices().into_iter().filter_map(play).collect()
}

/// The move that every level makes.
fn obvious(view: &View) -> Option<Move> {
    let choices = view.distinct_choices();
    let goes_out = Move::Play(view.hand);
    if choices == [Move::Skip] {
        Some(Move::Skip)
    } else {
        choices.into_iter().find(|it| *it == goes_out)
    }
}

/// A sure way to go out cannot be improved on, and search would see it as a tie with other moves.
fn run_out(view: &View) -> Option<Move> {
    normal::way_out(&CardCount::new(view, view.seat()?), view.hand, &plays(view)).map(Move::Play)
}

fn textbook(view: &View) -> Option<Textbook<Move>> {
    normal::choose(view, &plays(view)).map(|chosen| Textbook { chosen, firm: false })
}

/// Whether playing `cards` breaks up no set.
fn is_whole(cards: CardSet, hand: CardSet) -> bool {
    cards.rank().is_some_and(|rank| rank == Rank::Joker || hand.of_rank(rank) == cards)
}
