//! The trade between beggar and president, and what each seat learns from it.

use bettler_engine::climbing::{Bettler, Event, Move, Phase, Refusal, Trade};
use bettler_engine::{CardSet, Game, Seat, Viewer};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::table::{BY_SUIT, Position, Table, cards};

/// The beggar's highest cards are 9S and 9D.
const POOR: &str = "9C 10 10 10 10 J J J J | 9H Q Q Q Q K K K K | 8 8 8 8 7 A A A A | \
                    6 6 6 6 7 7 7 9 9";

/// Every hand that `seat` gets in many samples of a view.
fn sampled(table: &Table, viewer: Viewer, seat: u8) -> Vec<CardSet> {
    let (view, mut rng) = (table.0.view(viewer), ChaCha8Rng::seed_from_u64(1));
    (0..300).map(|_| Position(Bettler::sample(&view, &mut rng)).view(seat).hand).collect()
}

#[test]
fn the_beggars_highest_card_goes_to_the_president_with_the_deal() {
    let table = Table::trading(BY_SUIT);
    assert_eq!(table.view(0).hand, cards("6C 7C 8C 9C 10C JC QC KC AC AS"));
    assert_eq!(table.view(3).hand, cards("6S 7S 8S 9S 10S JS QS KS"));
    assert_eq!((table.public().phase, table.turn()), (Phase::Giving, 0));
}

#[test]
fn among_equals_the_tribute_goes_by_clubs_spades_hearts_diamonds() {
    let rest = "8 8 9 9 9 9 10 10 10 | 10 J J J J Q Q Q Q";
    for (beggars, others, tribute) in
        [("AC AS", "AH AD", "AC"), ("AS AH", "AC AD", "AS"), ("AH AD", "AC AS", "AH")]
    {
        let hands = format!("{others} K K K K 8 8 7 | {rest} | {beggars} 6 6 6 6 7 7 7");
        assert_eq!(Table::trading(&hands).view(3).trade.unwrap().tribute.to_string(), tribute);
    }
}

#[test]
fn the_president_gives_back_any_card_even_the_tribute() {
    let table = Table::trading(BY_SUIT);
    let any: Vec<_> = table.view(0).hand.iter().map(|card| Move::Give(card.into())).collect();
    assert_eq!((table.0.choices(Seat(0)), table.0.forced(Seat(0))), (any, None));
    assert_eq!(table.refusal(0, "give 6S"), Refusal::NotHeld { cards: cards("6S") });
    assert_eq!(table.after("give AS").view(3).hand, cards("6S 7S 8S 9S 10S JS QS KS AS"));
}

#[test]
fn the_beggar_leads_once_the_card_is_given() {
    let table = Table::trading(BY_SUIT);
    assert_eq!(table.refusal(3, "play 6S"), Refusal::NotYourTurn { turn: Seat(0) });
    assert_eq!(table.refusal(0, "play 6C"), Refusal::MustGiveFirst);
    assert_eq!(table.refusal(0, "skip"), Refusal::MustGiveFirst);
    let table = table.after("give 6C");
    assert_eq!((table.public().phase, table.turn()), (Phase::Playing, 3));
    assert_eq!(table.view(3).hand, cards("6C 6S 7S 8S 9S 10S JS QS KS"));
}

#[test]
fn nothing_is_given_in_the_first_round_or_a_second_time() {
    assert_eq!(Table::holding(BY_SUIT).refusal(0, "give 6C"), Refusal::NothingToGive);
    let table = Table::trading(BY_SUIT).after("give 6C, 7S");
    assert_eq!(table.refusal(0, "give 7C"), Refusal::NothingToGive);
}

#[test]
fn only_the_two_traders_see_the_cards() {
    let table = Table::trading(BY_SUIT).after("give 6C");
    let (beggar, president) = (Seat(3), Seat(0));
    let (tribute, returned) = (cards("AS"), cards("6C"));
    let trade = Some(Trade { beggar, president, tribute, returned });
    assert_eq!([0, 1, 2, 3].map(|seat| table.view(seat).trade), [trade, None, None, trade]);
    assert_eq!(table.public().history, [Event::Traded { beggar, president }]);

    let other = Table::trading(BY_SUIT).after("give KC");
    assert_eq!((table.public(), table.view(1)), (other.public(), other.view(1)));
}

#[test]
fn the_presidents_samples_give_the_beggar_the_returned_card_and_none_above_the_tribute() {
    let hands = sampled(&Table::trading(POOR).after("give JC"), Viewer::Seat(Seat(0)), 3);
    assert!(hands.iter().all(|&hand| hand & cards("JC") == cards("JC")));
    let ever = hands.into_iter().fold(CardSet::EMPTY, |all, hand| all | hand);
    assert_eq!(ever, cards("6C 6D 6H 6S 7C 7D 7H 7S 8C 8D 8H 8S 9D 9H JC"));
}

#[test]
fn the_beggars_samples_leave_the_tribute_with_the_president_until_it_is_played() {
    let beggar = Viewer::Seat(Seat(3));
    let has_tribute = |hand: &CardSet| *hand & cards("9S") == cards("9S");
    let table = Table::trading(POOR).after("give JC");
    assert!(sampled(&table, beggar, 0).iter().all(has_tribute));
    assert!(!sampled(&table.after("6, 9S"), beggar, 0).iter().any(has_tribute));
}

#[test]
fn an_onlookers_samples_give_the_president_a_tribute_the_beggar_could_have_paid() {
    let table = Table::trading(POOR);
    let [president, beggar] = [0, 3].map(|seat| sampled(&table, Viewer::Public, seat));
    let best = |hand: &CardSet| hand.iter().last().unwrap().rank();
    assert!(president.iter().zip(&beggar).all(|(rich, poor)| best(rich) >= best(poor)));
}
