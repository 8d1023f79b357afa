//! Moves as people type them.

use bettler_engine::climbing::{Bettler, Move};
use bettler_engine::{Card, CardSet, Game, Misread, Named, Rank, Typed};
use proptest::prelude::*;

use crate::cards::any_card;
use crate::table::{BY_SUIT, DECK, Table};

fn leading() -> Table {
    Table::holding("8D 8H 8S 9C 9D 9H 10H 10S QH QS KC AH AS | 6 6 7 7 | J J")
}

fn read(table: &Table, text: &str) -> Result<Move, Misread> {
    Bettler::interpret(&table.view(table.turn()), text)
}

#[track_caller]
fn all_mean(table: &Table, texts: &[&str], meant: Result<&str, Misread>) {
    for text in texts {
        assert_eq!(read(table, text), meant.clone().map(|m| m.parse().unwrap()), "{text:?}");
    }
}

fn ambiguous<const N: usize>(candidates: [&str; N]) -> Misread {
    Misread::Ambiguous(candidates.map(String::from).into())
}

#[test]
fn a_card_may_be_named_in_many_ways() {
    let table = leading();
    let queen = [
        "qh",
        "QH",
        "hq",
        "Q♥",
        "Q♥\u{fe0f}",
        "♥Q",
        "q ❤\u{fe0f}",
        "q h",
        "queen of hearts",
        "The Queen of Hearts.",
        "a queen of hearts",
        "heart queen",
        "  play   qh. ",
        "q",
        "a queen",
    ];
    all_mean(&table, &queen, Ok("play QH"));
    all_mean(&table, &["10s", "ts", "s10", "10♠", "ten of spades", "1 10s"], Ok("play 10S"));
    all_mean(&table, &["10h", "th", "10", "t", "one ten"], Ok("play 10H"));
    all_mean(&table, &["a", "ah", "ha", "an ace", "A."], Ok("play AH"));
}

#[test]
fn a_set_may_be_named_in_many_ways() {
    let table = leading();
    let queens = [
        "q q",
        "qq",
        "Q,Q",
        "qhqs",
        "qs, qh",
        "hqsq",
        "Q♥\u{fe0f}Q♠\u{fe0f}",
        "q h q s",
        "q qh",
        "two queens",
        "2 q",
        "2q",
        "2xq",
        "2 x q",
        "a pair of queens",
        "both queens",
        "queens",
        "queen of hearts and queen of spades",
    ];
    all_mean(&table, &queens, Ok("play QH QS"));
    all_mean(&table, &["1010", "10 10", "tt", "2 10s", "10h10s"], Ok("play 10H 10S"));
    all_mean(&table, &["pair of 8s", "two 8s", "2 8's", "88", "2 8"], Ok("play 8D 8H"));
    all_mean(&table, &["3 nines", "three 9s", "999", "triple 9"], Ok("play 9C 9D 9H"));
    all_mean(&table, &["aa", "a a", "ahas", "a as", "two aces"], Ok("play AH AS"));
}

#[test]
fn an_s_is_spades_unless_a_number_comes_first() {
    all_mean(&leading(), &["8s"], Ok("play 8S"));
    all_mean(&leading(), &["8s 8"], Ok("play 8D 8S"));
}

#[test]
fn a_plural_means_as_many_as_the_trick_needs() {
    let table = Table::holding("6 6 7 | 9 9 9 K | 8").after("66");
    all_mean(&table, &["nines", "9's"], Ok("play 9C 9D"));
    all_mean(&table, &["kings"], Err(Misread::TooFew { rank: Rank::King, held: 1, wanted: 2 }));
}

#[test]
fn skip_and_pass_stand_alone() {
    all_mean(&leading(), &["skip", "Pass.", " SKIP! "], Ok("skip"));
    all_mean(&leading(), &["skip qh"], Err(Misread::UnknownWord("qh".into())));
}

#[test]
fn bare_cards_are_given_only_while_the_seat_must_give() {
    let table = Table::trading(BY_SUIT);
    all_mean(&table, &["6", "6c", "give 6", "give back the six of clubs"], Ok("give 6C"));
    all_mean(&table, &["play 6"], Ok("play 6C"));
    assert_eq!(Bettler::interpret(&table.view(1), "6"), Ok("play 6D".parse().unwrap()));
    all_mean(&leading(), &["give q"], Ok("give QH"));
}

#[test]
fn an_illegal_move_is_still_read_so_that_its_rule_can_be_named() {
    all_mean(&leading(), &["10 k", "10k", "10h k"], Ok("play 10H KC"));
    all_mean(&leading(), &["2h"], Ok("play 2H"));
}

#[test]
fn doubtful_text_lists_its_meanings() {
    all_mean(&leading(), &["q h k"], Err(ambiguous(["QH K", "KH Q"])));
    all_mean(&leading(), &["a 9"], Err(ambiguous(["9", "9 A"])));
    all_mean(&leading(), &["nines"], Err(ambiguous(["play 9C 9D", "play 9C 9D 9H"])));
    all_mean(&Table::trading(BY_SUIT), &["6 7"], Err(ambiguous(["give 6C", "give 7C"])));
    let full_deck = CardSet::from_rank_up(Rank::Two);
    assert_eq!(Typed::new("2 9").cards(full_deck), Err(ambiguous(["2 9", "9 9"])));
}

#[test]
fn a_faulty_move_names_its_fault() {
    let table = leading();
    all_mean(&table, &["play", "give", "play a pair", "play hearts"], Err(Misread::NoCards));
    all_mean(&table, &["play qx", "qh qx"], Err(Misread::UnknownWord("qx".into())));
    all_mean(&table, &["qh spades"], Err(Misread::UnknownWord("spades".into())));
    all_mean(&table, &["qhqh", "qh q hq"], Err(Misread::Twice("QH".parse().unwrap())));
    let too_few = |rank, held, wanted| Err(Misread::TooFew { rank, held, wanted });
    all_mean(&table, &["qqq", "qh q q", "3 queens"], too_few(Rank::Queen, 2, 3));
    all_mean(&table, &["j"], too_few(Rank::Jack, 0, 1));
}

#[test]
fn ordinary_words_are_no_move() {
    let words = "hand help start stats chat hat table ready hello that at cat sad had has ask task \
                 haha data dash cash ja thanks ok s h hearts players password 1 11 ? . 🙂";
    let words: Vec<&str> = words.split(' ').collect();
    all_mean(&leading(), &words, Err(Misread::NoMove));
    let chat = ["", "a good game", "two more minutes", "the table", "my hand", "chat qq"];
    all_mean(&leading(), &chat, Err(Misread::NoMove));
}

#[test]
fn moves_are_read_as_people_say_them() {
    let (leading, giving) = (leading(), Table::trading(BY_SUIT));
    let following = Table::holding("6 6 7 | 9 9 9 K | 8").after("66");
    let beaten = Table::holding("6 K | 7 8 | 9").after("k");
    crate::said::check(include_str!("said.txt"), |position, line| {
        let table = match position {
            "leading" => &leading,
            "following" => &following,
            "beaten" => &beaten,
            "giving" => &giving,
            other => panic!("{other}"),
        };
        read(table, line)
    });
}

#[test]
fn length_is_bounded() {
    let (glued, spaced) = ("q".repeat(100_000), "9 ".repeat(17));
    let rambling = format!("play {}", "z".repeat(500));
    all_mean(&leading(), &[&glued, &spaced, &rambling], Err(Misread::TooLong));
    all_mean(&leading(), &["2333223332323323"], Err(Misread::TooLong));
    all_mean(&leading(), &[&"hello ".repeat(500)], Err(Misread::NoMove));
}

pub(crate) fn spell(card: Card, style: usize) -> String {
    let (rank, letter, pip) = (card.rank(), card.suit().letter(), card.suit().symbol());
    let suit = ["clubs", "diamonds", "hearts", "spades"][card.suit() as usize];
    match style {
        _ if card.is_joker() && style < 2 => card.to_string().to_lowercase(),
        _ if card.is_joker() => {
            format!("{} joker", if card == Card::RED_JOKER { "red" } else { "black" })
        }
        0 => format!("{rank}{letter}").to_lowercase(),
        1 => format!("{letter}{rank}"),
        2 => format!("{rank}{pip}\u{fe0f}"),
        _ => format!("{rank} of {suit}"),
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_mix_of_spellings_names_the_same_cards(
        styles in prop::collection::btree_map(any_card(), 0..4usize, 1..=4),
        gap in "( |  |,|, | and )",
        end in "\\.? ?",
    ) {
        let spelled: Vec<_> = styles.iter().rev().map(|(&card, &style)| spell(card, style)).collect();
        let named = styles.keys().copied().map(Named::Card).collect();
        prop_assert_eq!(Typed::new(&(spelled.join(&gap) + &end)).cards(DECK), Ok(named));
    }

    #[test]
    fn any_text_gives_a_writable_move_or_a_short_answer(
        text in "(play |give )?([2-9jqkatcdhsx♥ ,]|10| of |pair |two |queens |'s){0,12}|\\PC{0,200}",
    ) {
        match read(&leading(), &text) {
            Ok(read) => prop_assert_eq!(read.to_string().parse(), Ok(read)),
            Err(Misread::Ambiguous(all)) => prop_assert!((2..=6).contains(&all.len())),
            Err(Misread::UnknownWord(word)) => prop_assert!(word.chars().count() <= 24),
            Err(_) => {}
        }
    }
}
