//! Roles, the two trades, and what each seat learns from them.

use bettler_engine::climbing::{Phase, President, Refusal, Role};
use bettler_engine::{CardSet, Game, Seat, Time, Viewer};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::{Table, after_a_round, trading};
use crate::table::{Position, cards};

fn give(mut table: Table, seat: u8, notation: &str) -> Table {
    table.0.act(Seat(seat), &notation.parse().unwrap(), Time(0)).unwrap();
    table
}

/// What `seat` holds in any, and in all, of many samples of a view.
fn sampled(table: &Table, viewer: u8, seat: u8) -> (CardSet, CardSet) {
    let (view, mut rng) = (table.view(viewer), ChaCha8Rng::seed_from_u64(1));
    let hands = (0..300).map(|_| Position(President::sample(&view, &mut rng)).view(seat).hand);
    hands.map(|hand| (hand, hand)).reduce(|all, one| (all.0 | one.0, all.1 & one.1)).unwrap()
}

#[test]
fn three_seats_have_no_vices_and_trade_one_card() {
    let table = after_a_round(json!({"jokers": true}), 3).shuffled(1);
    let seats: Vec<_> =
        table.public().seats.iter().map(|it| (it.role.unwrap(), it.cards)).collect();
    assert_eq!(seats, [(Role::President, 19), (Role::Citizen, 18), (Role::Beggar, 17)]);
}

#[test]
fn eight_seats_score_from_seven_down_and_have_four_citizens() {
    let table = after_a_round(json!({}), 8).shuffled(1);
    assert_eq!(table.0.scores(), [7, 6, 5, 4, 3, 2, 1, 0]);
    let roles: Vec<_> = table.public().seats.iter().map(|it| it.role.unwrap()).collect();
    assert_eq!(roles[..2], [Role::President, Role::VicePresident]);
    assert_eq!(roles[2..6], [Role::Citizen; 4]);
    assert_eq!(roles[6..], [Role::ViceBeggar, Role::Beggar]);
}

#[test]
fn the_best_cards_are_the_black_joker_the_red_one_and_then_twos_by_suit() {
    let paid = |vice: &str, beggar: &str, rest: &str| {
        let hands = format!(
            "3 3 3 3 4 4 4 4 5 5 5 5 6 | {rest} 6 6 6 7 7 7 7 8 8 8 8 | \
             {vice} 9 9 9 9 10 10 10 10 J J J J | {beggar} Q Q Q Q K K K K A A"
        );
        let table = after_a_round(json!({"jokers": true}), 4).dealt(&hands);
        [2, 3].map(|seat| table.view(seat).trade.unwrap().tribute)
    };
    assert_eq!(paid("XB XR", "2D 2H 2S", "2C AH AS"), [cards("XB"), cards("2H 2S")]);
    assert_eq!(paid("2D AH", "XR 2S 2C", "XB 2H AS"), [cards("2D"), cards("2C XR")]);
}

#[test]
fn both_receivers_are_asked_at_once_and_may_give_in_either_order() {
    let asked = |table: &Table| [0, 1, 2, 3].map(|seat| table.0.choices(Seat(seat)).len());
    assert_eq!(asked(&trading()), [105, 14, 0, 0]);
    let vice_first = give(trading(), 1, "give 3D");
    assert_eq!((asked(&vice_first), vice_first.public().phase), ([105, 0, 0, 0], Phase::Giving));
    let president_first = give(trading(), 0, "give 3C 2S");
    assert_eq!((asked(&president_first), president_first.turn()), ([0, 14, 0, 0], 1));

    for table in [give(vice_first, 0, "give 3C 2S"), give(president_first, 1, "give 3D")] {
        assert_eq!((table.public().phase, table.turn()), (Phase::Playing, 3));
        assert_eq!(table.view(3).hand, cards("3C 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS 2S"));
        assert_eq!(table.view(2).hand, cards("3D 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH"));
    }
}

#[test]
fn as_many_cards_go_back_as_came_and_nothing_is_played_before() {
    let table = trading();
    assert_eq!(table.refusal(0, "give 3C"), Refusal::GiveCount { owes: 2 });
    assert_eq!(table.refusal(1, "give 3D 4D"), Refusal::GiveCount { owes: 1 });
    assert_eq!(table.refusal(1, "play 3D"), Refusal::MustGiveFirst);
    assert_eq!(table.refusal(0, "give 3C 3D"), Refusal::NotHeld { cards: cards("3D") });
    let table = give(table, 0, "give 3C 4C");
    assert_eq!(table.refusal(3, "play 3S"), Refusal::NotYourTurn { turn: Seat(1) });
    assert_eq!(table.refusal(0, "give 5C 6C"), Refusal::NotYourTurn { turn: Seat(1) });
}

#[test]
fn each_pair_sees_only_its_own_trade() {
    let [one, other] = ["give 3D", "give 2H"].map(|vice| give(trading(), 1, vice));
    for viewer in [Viewer::Public, Viewer::Seat(Seat(0)), Viewer::Seat(Seat(3))] {
        assert_eq!(one.0.view(viewer), other.0.view(viewer));
    }
    let [one, other] = ["give 3C 4C", "give AS 2S"].map(|cards| give(trading(), 0, cards));
    for viewer in [Viewer::Public, Viewer::Seat(Seat(1)), Viewer::Seat(Seat(2))] {
        assert_eq!(one.0.view(viewer), other.0.view(viewer));
    }
}

#[test]
fn samples_keep_what_a_trader_knows() {
    let table = give(give(trading(), 0, "give 3C 4C"), 1, "give 3D");
    let (any, all) = sampled(&table, 0, 3);
    assert_eq!((any & cards("AD AH 2D 2H"), all), (cards("AD AH"), cards("3C 4C")));
    assert_eq!(sampled(&table, 3, 0).1, cards("AS 2S"));
    assert_eq!(sampled(&table, 2, 1).1, cards("2H"));
}

#[test]
fn samples_of_the_first_round_leave_the_three_of_clubs_with_its_leader() {
    let table = Table::new(json!({})).dealt(&super::by_suit()).after("4, 5");
    assert_eq!(sampled(&table, 2, 0).1, cards("3C"));
}
