//! How good a hand is: whether to pick, to go alone and to raise the stake.

use crate::card::Card;
use crate::card_set::CardSet;
use crate::sheepshead::{DECK, Move, Partnership, Role, Rules, Scoring, View};

/// The best trump's bonus over the lowest, and the factor on that bonus for each step down.
const TOP_BONUS: f32 = 1.0;
const BONUS_KEPT: f32 = 0.8;
const FAIL_ACE: f32 = 0.5;
/// The [`strength`] that being eldest, or the last to be asked, is worth.
const WELL_PLACED: f32 = 0.55;
/// The [`share_of_best`] that a picker needs to go alone among five, how much more for each further
/// player, and how much less if all the points of the deck could be buried.
const ALONE: f32 = 0.875;
const ALONE_PER_PLAYER: f32 = 0.028;
const ALONE_BURY: f32 = 0.36;
/// The share that a picker needs to blitz and to re-crack.
const BLITZ: f32 = 0.65;
const RECRACK: f32 = 0.8;
/// The [`strength`] that the others need to double the stake, relative to that needed to pick.
const PARTNER_RAISES: f32 = -1.1;
const DEFENDER_RAISES: f32 = 0.55;

/// The [`strength`] that it takes to win one more card point in a hundred.
const STRENGTH_PER_PERCENT: f32 = 0.15;

/// A low trump counts about 1.
pub(super) fn worth(rules: &Rules, card: Card) -> f32 {
    if rules.trump().contains(card) {
        let above = rules.ranking.above(card, rules.trump()).len();
        1.0 + TOP_BONUS * BONUS_KEPT.powi(above as i32)
    } else if rules.fail_aces().contains(card) {
        FAIL_ACE
    } else {
        0.0
    }
}

fn sum(rules: &Rules, cards: CardSet) -> f32 {
    cards.iter().map(|card| worth(rules, card)).sum()
}

/// How far `cards` are above an average hand, in standard deviations of one card's worth. So it
/// means the same however many trump a rule set has.
fn strength(rules: &Rules, cards: CardSet) -> f32 {
    let mean = sum(rules, DECK) / DECK.len() as f32;
    let squares: f32 = DECK.iter().map(|card| (worth(rules, card) - mean).powi(2)).sum();
    (sum(rules, cards) - mean * cards.len() as f32) / (squares / DECK.len() as f32).sqrt()
}

/// [`strength`] as a table by card, for playouts.
pub(super) struct StrengthTable {
    cards: [f32; 52],
    enough: f32,
}

impl StrengthTable {
    pub(super) fn of(rules: &Rules) -> StrengthTable {
        let mut cards = [0.0; 52];
        DECK.iter().for_each(|card| cards[usize::from(card.0)] = worth(rules, card));
        let mean = cards.iter().sum::<f32>() / DECK.len() as f32;
        let squares: f32 =
            DECK.iter().map(|card| (cards[usize::from(card.0)] - mean).powi(2)).sum();
        let spread = (squares / DECK.len() as f32).sqrt();
        StrengthTable {
            cards: cards.map(|worth| (worth - mean) / spread),
            enough: enough_to_pick(rules),
        }
    }

    /// The strength of `hand` beyond that needed to pick.
    pub(super) fn spare(&self, hand: CardSet) -> f32 {
        hand.iter().map(|card| self.cards[usize::from(card.0)]).sum::<f32>() - self.enough
    }
}

/// The strength at which a pick pays about as well as a pass. It moves with the points that are
/// needed to win.
fn enough_to_pick(rules: &Rules) -> f32 {
    usually_enough(rules) + STRENGTH_PER_PERCENT * harder_to_win(rules)
}

/// How many more card points in a hundred than usual the picker's side needs.
fn harder_to_win(rules: &Rules) -> f32 {
    let total = rules.points(DECK);
    let more = f32::from(rules.scoring().to_win) - f32::from(Scoring::usual(total).to_win);
    100.0 * more / f32::from(total)
}

/// Found by self-play.
fn usually_enough(rules: &Rules) -> f32 {
    match (rules.options.players(), rules.partnership) {
        (3, _) => 3.2,
        (4, Partnership::None) => 2.4,
        // Two against two, the blind is enough of an edge.
        (4, _) => -3.0,
        (5, _) => 1.6,
        (6, _) => 2.85,
        _ => 2.7,
    }
}

fn spare_strength(view: &View) -> f32 {
    strength(&view.rules, view.held()) - enough_to_pick(&view.rules)
}

/// Whether the hand is enough to pick with in any seat.
pub(super) fn is_strong(view: &View) -> bool {
    spare_strength(view) >= 0.0
}

/// Eldest has the lead, and the last to be asked knows that no other hand is strong.
pub(super) fn is_well_placed(view: &View) -> bool {
    let asked = view.seats.iter().filter(|seat| !seat.sits_out && !seat.passed);
    view.eldest() == view.seat() || asked.count() == 1
}

pub(super) fn pick(view: &View) -> Move {
    let allowance = if is_well_placed(view) { WELL_PLACED } else { 0.0 };
    if spare_strength(view) + allowance >= 0.0 { Move::Pick } else { Move::Pass }
}

/// How the best cards of `hand`, as many as are played, compare with the best that there are.
fn share_of_best(rules: &Rules, hand: CardSet) -> f32 {
    let top = |cards| rules.sorted(cards).into_iter().take(rules.hand_size()).collect();
    sum(rules, top(hand)) / sum(rules, top(rules.trump()))
}

/// For the picker, who has the blind in hand.
pub(super) fn can_go_alone(view: &View) -> bool {
    let rules = &view.rules;
    let spare = view.hand.iter().copied().skip(rules.hand_size()).collect();
    let buried = f32::from(rules.points(spare)) / f32::from(rules.points(DECK));
    let more_players = rules.options.players() as f32 - 5.0;
    share_of_best(rules, view.held()) + ALONE_BURY * buried
        >= ALONE + ALONE_PER_PLAYER * more_players.max(0.0) + harder_to_win(rules) / 100.0
}

/// Whether to make the move `offer` in the open window, or to decline.
pub(super) fn answer(view: &View, offer: Move) -> Move {
    let (rules, hand) = (&view.rules, view.held());
    let spare = spare_strength(view);
    let confident = match view.role {
        _ if offer == Move::Misdeal => return offer,
        Some(Role::Picker) if offer == Move::Blitz => share_of_best(rules, hand) >= BLITZ,
        Some(Role::Picker) => share_of_best(rules, hand) >= RECRACK,
        Some(Role::Partner) => spare >= PARTNER_RAISES,
        _ => spare >= DEFENDER_RAISES,
    };
    if confident { offer } else { Move::Decline }
}
