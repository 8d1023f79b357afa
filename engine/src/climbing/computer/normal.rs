//! A club player: keeps sets together, counts cards, and plans its way out.
//!
//! How high a card is depends on what has been played, so the thresholds are shares of the unseen
//! cards that outrank it. They were chosen by playing variants against each other.

use super::counting::CardCount;
use super::is_whole;
use crate::card::Rank;
use crate::card_set::CardSet;
use crate::climbing::{Move, Play, View};

/// Below this share, cards are likely to win a trick.
const HIGH: f64 = 0.15;
/// Above this share, a single or a pair is hard to get rid of without the lead.
const LOW: f64 = 0.4;
/// Below this share, a set is worth breaking up to play two or more of it.
const SPLIT: f64 = 0.3;
/// Below this share, a single card is too good to give away.
const KEEP: f64 = 0.25;
/// A rival with no more cards than this is not left to take the lead unopposed.
const NEARLY_OUT: usize = 3;

/// `plays` are the legal plays by rising rank.
pub(super) fn choose(view: &View, plays: &[CardSet]) -> Option<Move> {
    let player = Player { hand: view.hand, count: CardCount::new(view, view.seat()?) };
    if let owes @ 1.. = view.owed_by(view.seat()?) {
        return player.give(owes);
    }
    if let Some(cards) = way_out(&player.count, view.hand, plays) {
        return play(cards);
    }
    match view.top() {
        None => player.lead(),
        Some(Play { seat, .. }) => player.follow(plays, view.seats[seat.index()].cards),
    }
}

fn play(cards: CardSet) -> Option<Move> {
    Some(Move::Play(cards))
}

/// The highest of `plays` that [runs out](runs_out).
pub(super) fn way_out(count: &CardCount, hand: CardSet, plays: &[CardSet]) -> Option<CardSet> {
    plays.iter().copied().rfind(|&cards| runs_out(count, hand, cards))
}

/// Whether `cards` surely win the trick, and so does every set left but one to lead last. A set
/// that would reverse the ranks has to be that one.
pub(super) fn runs_out(count: &CardCount, hand: CardSet, cards: CardSet) -> bool {
    let later = count.after(cards);
    let is_unsure = |&set: &CardSet| !later.is_sure(set) || later.reverses(set);
    count.is_sure_now(cards) && count.order.sets(hand - cards).filter(is_unsure).count() <= 1
}

/// Whether `cards` reverse the ranks, and fewer cards then outrank the other sets of `hand`.
pub(super) fn gains_by_revolution(count: &CardCount, hand: CardSet, cards: CardSet) -> bool {
    let lean = |set: CardSet| match set.rank() {
        Some(Rank::Joker) => 0.0,
        _ => count.share_above(set) - count.after(cards).share_above(set),
    };
    count.reverses(cards) && count.order.sets(hand - cards).map(lean).sum::<f64>() > 0.0
}

struct Player {
    hand: CardSet,
    count: CardCount,
}

impl Player {
    fn sets(&self, cards: CardSet) -> impl Iterator<Item = CardSet> + Clone + use<> {
        self.count.order.sets(cards)
    }

    /// A lone card costs a whole turn to get rid of, while one more in a set costs nothing.
    fn give(&self, count: usize) -> Option<Move> {
        let mut kept = self.hand;
        for _ in 0..count {
            let is_lone = |&set: &CardSet| set.len() == 1 && self.count.share_above(set) > KEEP;
            kept.remove(self.sets(kept).find(is_lone).or(self.sets(kept).next())?.lowest()?);
        }
        Some(Move::Give(self.hand - kept))
    }

    fn lead(&self) -> Option<Move> {
        let (count, rivals) = (&self.count, &self.count.rivals);
        let gains = |&set: &CardSet| gains_by_revolution(count, self.hand, set);
        if let Some(four) = self.sets(self.hand).find(gains) {
            return play(four);
        }
        let lets_out = |set| rivals.iter().any(|rival| count.may_go_out_on(rival, set));
        // A revolution that does it no good is put off.
        let mut sets = self.sets(self.hand).filter(|&set| !count.reverses(set));
        let Some(lowest) = sets.next() else {
            return play(self.sets(self.hand).next()?);
        };
        if !lets_out(lowest) {
            return play(lowest);
        }
        // Keep an unbeatable set for winning the lead back, unless no rival has enough cards to
        // lead a set of its size.
        let spare = |set: CardSet| {
            !self.count.is_sure(set) || rivals.iter().all(|rival| rival.cards < set.len())
        };
        let safe = sets.clone().find(|&set| !lets_out(set) && spare(set));
        // If no set is safe, lead the second lowest. The lowest is best played last, when it no
        // longer matters who beats it.
        play(safe.or(sets.next()).unwrap_or(lowest))
    }

    /// `winner_holds` is the number of cards left to the player who is winning the trick.
    fn follow(&self, plays: &[CardSet], winner_holds: usize) -> Option<Move> {
        let highest = *plays.last()?;
        let whole = plays.iter().copied().find(|&cards| is_whole(cards, self.hand));
        let worth_splitting = |&cards: &CardSet| {
            self.count.share_above(cards) < if cards.len() == 1 { HIGH } else { SPLIT }
        };
        let fit = whole.or_else(|| plays.iter().copied().find(worth_splitting));

        if let Some(next) = self.count.rivals.iter().find(|rival| !rival.locked)
            && self.count.may_go_out_on(next, fit.unwrap_or(plays[0]))
        {
            let enough =
                plays.iter().copied().find(|&cards| !self.count.may_go_out_on(next, cards));
            return play(enough.unwrap_or(highest));
        }
        if (1..=NEARLY_OUT).contains(&winner_holds) {
            return play(fit.unwrap_or(highest));
        }
        match fit {
            None => Some(Move::Skip),
            Some(cards) if self.count.share_above(cards) >= HIGH => play(cards),
            Some(_) if self.is_short_of_high_cards() => Some(Move::Skip),
            Some(cards) => play(cards),
        }
    }

    /// Each low set needs a lead to be played, and each high card can win one lead. With fewer high
    /// cards than low sets, they are best kept until the other hands are smaller.
    fn is_short_of_high_cards(&self) -> bool {
        let share = |set| self.count.share_above(set);
        let low = self.sets(self.hand).filter(|&set| set.len() < 3 && share(set) > LOW).count();
        low > self.sets(self.hand).filter(|&set| share(set) < HIGH).map(CardSet::len).sum()
    }
}
