//! A club player: keeps sets together, counts cards, and plans its way out.
//!
//! How high a card is depends on what has been played, so the thresholds are shares of the unseen
//! cards that outrank it. They were chosen by playing variants against each other.

use super::counting::CardCount;
use super::{Choice, Reason, is_whole};
use crate::bettler::{Move, Phase, Play, View};
use crate::card_set::CardSet;

/// Below this share, cards are likely to win a trick.
pub(super) const HIGH: f64 = 0.15;
/// Above this share, a single or a pair is hard to get rid of without the lead.
pub(super) const LOW: f64 = 0.4;
/// Below this share, a set is worth breaking up to play two or more of it.
const SPLIT: f64 = 0.3;
/// Below this share, a single card is too good to give away.
const KEEP: f64 = 0.25;
/// A rival with no more cards than this is not left to take the lead unopposed.
const NEARLY_OUT: usize = 3;

/// `plays` are the legal plays by rising rank.
pub(super) fn choose(view: &View, plays: &[CardSet]) -> Option<Choice> {
    let player = Player { hand: view.hand, count: CardCount::new(view, view.seat()?) };
    if view.phase == Phase::Giving {
        return player.give();
    }
    if let Some(&cards) = plays.iter().rev().find(|&&cards| player.runs_out(cards)) {
        return play(cards, Reason::RunOut);
    }
    match view.top() {
        None => player.lead(),
        Some(Play { seat, .. }) => player.follow(plays, view.seats[seat.index()].cards),
    }
}

fn play(cards: CardSet, reason: Reason) -> Option<Choice> {
    Some((Move::Play(cards), reason))
}

fn sets(hand: CardSet) -> impl Iterator<Item = CardSet> + Clone {
    hand.by_rank().map(|(_, set)| set)
}

struct Player {
    hand: CardSet,
    count: CardCount,
}

impl Player {
    /// A lone card costs a whole turn to get rid of, while one more in a set costs nothing.
    fn give(&self) -> Option<Choice> {
        let lone =
            sets(self.hand).find(|&set| set.len() == 1 && self.count.share_above(set) > KEEP);
        Some((Move::Give(lone.unwrap_or(self.hand).lowest()?), Reason::GiveUseless))
    }

    /// Whether `cards` surely win the trick, and so does every set left but one to lead last.
    fn runs_out(&self, cards: CardSet) -> bool {
        let beatable = sets(self.hand - cards).filter(|&set| !self.count.is_sure(set));
        self.count.is_sure_now(cards) && beatable.count() <= 1
    }

    fn lead(&self) -> Option<Choice> {
        let rivals = &self.count.rivals;
        let lets_out = |set| rivals.iter().any(|rival| rival.may_go_out_on(set));
        let mut sets = sets(self.hand);
        let lowest = sets.next()?;
        if !lets_out(lowest) {
            return play(lowest, Reason::ShedLow);
        }
        // Keep an unbeatable set for winning the lead back, unless no rival has enough cards to
        // lead a set of its size.
        let spare = |set: CardSet| {
            !self.count.is_sure(set) || rivals.iter().all(|rival| rival.cards < set.len())
        };
        let safe = sets.clone().find(|&set| !lets_out(set) && spare(set));
        // If no set is safe, lead the second lowest. The lowest is best played last, when it no
        // longer matters who beats it.
        play(safe.or(sets.next())?, Reason::Block)
    }

    /// `winner_holds` is the number of cards left to the player who is winning the trick.
    fn follow(&self, plays: &[CardSet], winner_holds: usize) -> Option<Choice> {
        let highest = *plays.last()?;
        let whole = plays.iter().copied().find(|&cards| is_whole(cards, self.hand));
        let worth_splitting = |&cards: &CardSet| {
            self.count.share_above(cards) < if cards.len() == 1 { HIGH } else { SPLIT }
        };
        let fit = whole.or_else(|| plays.iter().copied().find(worth_splitting));

        if let Some(next) = self.count.rivals.iter().find(|rival| !rival.locked)
            && next.may_go_out_on(fit.unwrap_or(plays[0]))
        {
            let enough = plays.iter().copied().find(|&cards| !next.may_go_out_on(cards));
            return play(enough.unwrap_or(highest), Reason::Block);
        }
        if (1..=NEARLY_OUT).contains(&winner_holds) {
            return play(fit.unwrap_or(highest), Reason::Block);
        }
        match fit {
            None => Some((Move::Skip, Reason::KeepSet)),
            Some(cards) if self.count.share_above(cards) >= HIGH => play(cards, Reason::ShedLow),
            Some(_) if self.is_short_of_high_cards() => Some((Move::Skip, Reason::SaveHighCards)),
            Some(cards) => play(cards, Reason::TakeLead),
        }
    }

    /// Each low set needs a lead to be played, and each high card can win one lead. With fewer high
    /// cards than low sets, they are best kept until the other hands are smaller.
    fn is_short_of_high_cards(&self) -> bool {
        let share = |set| self.count.share_above(set);
        let low = sets(self.hand).filter(|&set| set.len() < 3 && share(set) > LOW).count();
        low > sets(self.hand).filter(|&set| share(set) < HIGH).map(CardSet::len).sum()
    }
}
