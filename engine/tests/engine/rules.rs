//! Bettler's rules of play, one by one.

use bettler_engine::climbing::{Deal, Move, Phase, Refusal, Role};
use bettler_engine::{CardSet, Cue, Game, Outcome, Seat, Time};
use serde_json::{Value, json};

use crate::table::{DECK, Table, cards};

fn written(moves: Vec<Move>) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

/// Plays the first choice on offer until the round is over.
fn finish_round(table: &mut Table) {
    while let Some(seat) = table.public().turn {
        table.0.act(seat, &table.0.choices(seat)[0], Time(0)).unwrap();
    }
}

#[test]
fn all_36_cards_from_six_to_ace_are_dealt_evenly() {
    assert_eq!((DECK.len(), DECK.take(1)), (36, cards("6C")));
    for (seats, each) in [(3, 12), (4, 9)] {
        let table = Table::new(json!({"seats": seats})).shuffled(0);
        assert!((0..seats).all(|seat| table.view(seat).hand.len() == each));
        assert_eq!(table.0.cards().into_iter().collect::<CardSet>(), DECK);
    }
}

#[test]
fn the_leader_plays_one_to_four_cards_of_a_rank() {
    for lead in ["9", "99", "999", "9999"] {
        assert_eq!(Table::holding("6 9 9 9 9 | 7 | 8").make(lead), Ok(Cue::Continue));
    }
    let choices = Table::holding("6 9 9 | 7 | 8").0.choices(Seat(0));
    assert_eq!(written(choices), ["play 6C", "play 9C", "play 9D", "play 9C 9D"]);
}

#[test]
fn the_leader_may_not_skip() {
    assert_eq!(Table::holding("6 | 7 | 8").refusal(0, "skip"), Refusal::LeaderMustPlay);
}

#[test]
fn each_wrong_answer_to_two_eights_has_its_own_reason() {
    let mut table = Table::holding("8 8 6 | 7 7 8 8 10 10 10 Q Q K | 6").after("88");
    let top = cards("8C 8D");
    assert_eq!(table.make("7 7"), Err(Refusal::LowerRank { top }));
    assert_eq!(table.make("8 8"), Err(Refusal::EqualRank { top }));
    assert_eq!(table.make("10"), Err(Refusal::WrongCount { top, played: 1 }));
    assert_eq!(table.make("10 10 10"), Err(Refusal::WrongCount { top, played: 3 }));
    assert_eq!(table.make("10 K"), Err(Refusal::MixedRanks));
    assert_eq!(table.make("QC QS"), Err(Refusal::NotHeld { cards: cards("QS") }));
    assert_eq!(table.0.act(Seat(1), &Move::Play(CardSet::EMPTY), Time(0)), Err(Refusal::NoCards));
    assert_eq!(table.make("Q Q"), Ok(Cue::Continue));
}

#[test]
fn suits_have_no_rank() {
    for hands in ["8C 6 | 8S | 7", "8S 6 | 8C | 7"] {
        assert_eq!(Table::holding(hands).after("8").0.choices(Seat(1)), [Move::Skip]);
    }
}

#[test]
fn play_goes_clockwise_and_only_in_turn() {
    let table = Table::holding("6 K | 7 K | 8 K | 9 K").after("6");
    for seat in [0, 2, 3, 4, 255] {
        assert_eq!(table.refusal(seat, "skip"), Refusal::NotYourTurn { turn: Seat(1) });
    }
    assert_eq!(table.after("7, 8, 9").turn(), 0);
}

#[test]
fn a_playable_hand_may_skip_or_split_a_set() {
    let table = Table::holding("6 7 | 9 9 | 8").after("6");
    assert_eq!(written(table.0.choices(Seat(1))), ["play 9C", "play 9D", "skip"]);
}

#[test]
fn a_player_who_skipped_may_play_later_in_the_trick() {
    let mut table = Table::holding("6 7 | K 6 | 8 6").after("6, skip, 8, skip");
    assert_eq!(table.turn(), 1);
    assert_eq!(table.make("K"), Ok(Cue::Continue));
}

#[test]
fn a_trick_ends_when_all_others_skip_in_a_row_and_its_winner_leads() {
    let mut table = Table::holding("6 7 | 9 6 | 8 6").after("6, 9, skip");
    assert_eq!(table.make("skip"), Ok(Cue::TrickOver));
    assert_eq!((table.turn(), table.public().top()), (1, None));
}

#[test]
fn aces_end_the_trick_at_once() {
    let mut table = Table::holding("6 7 | A A A 6 | 8 6").after("6");
    assert_eq!((table.make("A"), table.turn()), (Ok(Cue::TrickOver), 1));
    assert_eq!((table.make("AA"), table.turn()), (Ok(Cue::TrickOver), 1));
}

#[test]
fn all_who_hold_cards_may_answer_a_last_play() {
    let mut table = Table::holding("9 | 6 7 | 6 8 | 6 K").after("9, skip");
    assert_eq!(table.make("skip"), Ok(Cue::Continue));
    assert_eq!(table.after("K").turn(), 1);
}

#[test]
fn the_lead_passes_from_a_winner_who_is_out_to_the_next_with_cards() {
    let table = Table::holding("9 | 6 7 | 6 8").after("9, skip, skip");
    assert_eq!((table.turn(), table.public().top()), (1, None));
    assert_eq!(Table::holding("6 7 | A | 6 8").after("6, A").turn(), 2);
    assert_eq!(Table::holding("6 | 7 6 | 8 6 | A").after("6, 7, 8, A").turn(), 1);
}

#[test]
fn a_player_who_is_out_has_no_move() {
    assert_eq!(Table::holding("6 | 7 | 8").after("6").refusal(0, "skip"), Refusal::AlreadyOut);
}

#[test]
fn a_round_ends_when_one_player_is_left_and_scores_two_one_and_none() {
    let mut table = Table::holding("6 K | 7 | 8 | 9").after("6, 7, 8");
    assert_eq!(table.0.scores(), [0, 0, 0, 0]);
    assert_eq!(table.make("9"), Ok(Cue::DealOver));
    assert_eq!(table.0.scores(), [0, 2, 1, 1]);
    assert_eq!(Table::holding("6 | 7 | 8").after("6, 7").0.scores(), [2, 1, 0]);
}

#[test]
fn places_become_roles_in_the_next_round() {
    let roles = |table: &Table| table.public().seats.iter().map(|s| s.role).collect::<Vec<_>>();
    let table = Table::holding("6 K | 7 | 8 | 9").after("6, 7, 8, 9");
    assert_eq!(roles(&table), [None; 4]);
    let earned = [Role::Beggar, Role::President, Role::Citizen, Role::Citizen];
    assert_eq!(roles(&table.shuffled(1)), earned.map(Some));
}

#[test]
fn any_seat_may_be_drawn_to_lead_the_first_round() {
    let leaders: Vec<u8> = (0..40).map(|n| Table::new(json!({})).shuffled(n).turn()).collect();
    assert!((0..4).all(|seat| leaders.contains(&seat)));
}

#[test]
fn no_move_is_made_outside_a_round() {
    assert_eq!(Table::new(json!({})).refusal(0, "skip"), Refusal::NoRound);
    for rounds in [1, 3] {
        let over = Table::with(json!({"rounds": rounds}), "6 | 7 | 8").after("6, 7");
        assert_eq!(over.refusal(2, "play 8C"), Refusal::NoRound);
    }
}

#[test]
fn a_match_has_three_rounds_and_only_those_count_for_the_high_score() {
    for (options, rounds) in [(json!({}), 3), (json!({"rounds": 1}), 1), (json!({"rounds": 9}), 9)]
    {
        let mut table = Table::new(options);
        for round in 0..rounds {
            assert_eq!(table.0.outcome(), None);
            table = table.shuffled(round);
            finish_round(&mut table);
        }
        assert_eq!((table.public().phase, table.0.wants_deal()), (Phase::MatchOver, false));
        assert_eq!(table.0.outcome().unwrap().counts, rounds == 3);
        assert_eq!(table.0.scores().iter().sum::<i32>(), 4 * rounds as i32);
    }
}

#[test]
fn the_highest_total_wins_and_a_tie_is_shared() {
    let alone = Table::with(json!({"rounds": 1}), "6 | 7 | 8").after("6, 7");
    assert_eq!(alone.0.outcome().unwrap().winners, [Seat(0)]);

    let tied = Table::with(json!({"rounds": 2}), "6 | 7 | 8")
        .after("6, 7")
        .dealt("9 9 9 9 10 10 10 10 Q Q Q Q | J J J J K K K K A A A A | 6 6 6 6 7 7 7 7 8 8 8 8")
        .after("give 8, 6666, 9999, AAAA, KKKK, skip, skip, JJJJ, skip, QQQQ, skip, tttt");
    let winners = vec![Seat(0), Seat(1)];
    assert_eq!(
        tied.0.outcome(),
        Some(Outcome { scores: vec![3, 3, 0], winners, counts: false, reactions_ms: vec![] })
    );
}

#[test]
fn with_skip_locks_a_skip_lasts_for_the_trick_and_no_longer() {
    let table =
        Table::with(json!({"skip-locks": true}), "6 9 7 | K 6 | 8 6").after("6, skip, 8, 9");
    assert_eq!(table.turn(), 2);
    assert!(table.public().seats[1].locked);
    assert_eq!((table.0.choices(Seat(1)), table.0.forced(Seat(1))), (vec![], None));
    assert_eq!(table.refusal(1, "play KC"), Refusal::Locked);
    assert_eq!(table.after("skip, 7").turn(), 1);
}

#[test]
fn with_skip_locks_a_play_wins_at_once_if_all_others_are_locked() {
    let mut table = Table::with(json!({"skip-locks": true}), "6 | K 6 | 8 6").after("6, skip");
    assert_eq!((table.make("8"), table.turn()), (Ok(Cue::TrickOver), 2));
}

#[test]
fn a_hand_too_short_for_the_trick_has_a_forced_skip() {
    let table = Table::holding("6 6 7 | K | 8 8").after("66");
    assert_eq!((table.turn(), table.0.forced(Seat(1))), (1, Some(Move::Skip)));
}

#[test]
fn a_hand_without_a_legal_play_is_asked_unless_auto_skip_is_on() {
    let forced = |options, hands| Table::with(options, hands).after("9").0.forced(Seat(1));
    assert_eq!(forced(json!({}), "9 6 | 7 8 | K"), None);
    assert_eq!(forced(json!({"auto-skip": true}), "9 6 | 7 8 | K"), Some(Move::Skip));
    assert_eq!(forced(json!({"auto-skip": true}), "9 6 | 7 Q | K"), None);
}

#[test]
fn a_last_card_is_not_played_for_its_holder() {
    assert_eq!(Table::with(json!({"auto-skip": true}), "6 | 7 | 8").0.forced(Seat(0)), None);
}

#[test]
fn a_bad_deal_is_refused_with_its_cause() {
    let deck: Vec<_> = DECK.iter().collect();
    let good = json!({"first": 0, "hands": deck.chunks(9).collect::<Vec<_>>()});
    let refused = |mut table: Table, path: &str, value: Value| {
        let mut deal = good.clone();
        *deal.pointer_mut(path).unwrap() = value;
        let before = table.0.clone();
        let error = table.0.deal(&serde_json::from_value::<Deal>(deal).unwrap(), Time(0));
        assert_eq!(table.0, before);
        error.unwrap_err().0
    };
    for (path, value, cause) in [
        ("/hands", json!([[], []]), "4 seats need 4 hands, not 2"),
        ("/hands/1", json!(["AS"]), "seat 1 needs 9 cards, not 1"),
        ("/hands/1/0", json!("6C"), "6C is dealt twice"),
        ("/hands/1/0", json!("5C"), "5C is not in the deck, which runs from 6 to A"),
        ("/first", json!(4), "the first round needs \"first\", a seat from 0 to 3"),
        ("/first", json!(null), "the first round needs \"first\", a seat from 0 to 3"),
    ] {
        assert_eq!(refused(Table::new(json!({})), path, value), cause);
    }
    let table = || Table::holding("6 | 7 | 8 | 9");
    assert_eq!(refused(table(), "/first", json!(0)), "no deal is due");
    let cause = refused(table().after("6, 7, 8"), "/first", json!(0));
    assert_eq!(cause, "the beggar, seat 3, leads, not seat 0");
}
