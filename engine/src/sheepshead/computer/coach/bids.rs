//! What a move before the first trick does.

use super::{Claim, Line, Reason};
use crate::card::{Card, Suit};
use crate::card_set::CardSet;
use crate::sheepshead::computer::strength;
use crate::sheepshead::{Call, Move, Phase, View};

pub(super) fn purpose(view: &View, line: &Line, rival: Option<&Line>) -> Option<Reason> {
    let with_chance = |claim| Some(Reason::new(claim).figure(line.chance));
    match line.chosen {
        Move::Pick if view.rules.is_mauer(view.held()) => Some(Reason::new(Claim::AvoidMauer)),
        Move::Bury(cards) => bury(view, cards),
        Move::Under(card) => {
            let idle = rival?.is_likely(|it| !it.winners.contains(card));
            idle.then(|| Reason::new(Claim::CheapestUnder))
        }
        chosen if chosen.is_call() => call(view, line, rival),
        // The rest say that the move pays.
        _ if !line.is_sound => None,
        Move::Pick if strength::is_strong(view) => with_chance(Claim::StrongHand),
        Move::Pick if strength::is_well_placed(view) => with_chance(Claim::GoodPosition),
        Move::Pick => with_chance(Claim::WorthPicking),
        Move::Pass => Some(Reason::new(Claim::WeakHand).figure(rival?.chance)),
        Move::Misdeal => {
            rival.filter(|it| it.value < 0.0).map(|it| Reason::new(Claim::NewDeal).figure(it.value))
        }
        Move::Decline if view.phase == Phase::Misdeal => None,
        Move::Decline => with_chance(Claim::KeepStake),
        _ => with_chance(Claim::RaiseStake),
    }
}

fn call(view: &View, line: &Line, rival: Option<&Line>) -> Option<Reason> {
    let announced = |chosen: Move| view.after(chosen).ok()?.call;
    let is_alone = |call: Call| call == Call::Alone || !(call.marks() & view.held()).is_empty();
    let call = announced(line.chosen)?;
    if call == Call::Alone {
        return line.is_sound.then(|| Reason::new(Claim::StrongEnoughAlone).figure(line.chance));
    } else if is_alone(call) {
        return Some(Reason::new(Claim::SecretlyAlone).cards(call.marks()));
    }
    let held_of = |card: Card| (view.held() & view.rules.ranking.suit_of(card)).len();
    let callable: Vec<Card> =
        view.choices().into_iter().filter_map(|it| announced(it)?.binding()).collect();
    let held = call.binding().map(held_of).filter(|&held| {
        callable.iter().all(|&it| held_of(it) >= held)
            && callable.iter().any(|&it| held_of(it) > held)
    });
    let goes_alone = rival.and_then(|rival| announced(rival.chosen)).is_some_and(is_alone);
    match held {
        Some(held) if !goes_alone => Some(Reason::new(Claim::CallShortSuit).figure(held as f32)),
        _ => line.is_sound.then(|| Reason::new(Claim::NeedsPartner)),
    }
}

fn bury(view: &View, cards: CardSet) -> Option<Reason> {
    let (rules, kept) = (&view.rules, view.held() - cards);
    let points = rules.points(cards);
    let points_of = |chosen| if let Move::Bury(cards) = chosen { rules.points(cards) } else { 0 };
    let most = view.choices().into_iter().map(points_of).max()?;
    let has_points = points > 0 && 2 * points > most;
    let is_emptied = |&suit: &Suit| {
        let fail = rules.ranking.fail(suit);
        !(cards & fail).is_empty() && (kept & fail).is_empty() && !(fail - view.held()).is_empty()
    };
    let emptied =
        Suit::ALL.into_iter().find(is_emptied).filter(|_| !(kept & rules.trump()).is_empty());
    let reason = match (has_points, emptied) {
        (true, Some(suit)) => Reason::new(Claim::BuryPointsAndShorten).suit(suit),
        (false, Some(suit)) => Reason::new(Claim::BuryToShorten).suit(suit),
        (true, None) => Reason::new(Claim::BuryPoints),
        _ if (cards & (rules.trump() | rules.fail_aces())).is_empty() => {
            Reason::new(Claim::BuryWeakest)
        }
        _ => return None,
    };
    Some(reason.figure(points.into()))
}
