use bettler_engine::{Card, Seat};
use bettler_render::{
    Count, Emblem, Field, FieldSide, Hand, HandCard, LastTrick, Narrator, OpenHands, OpenSeat,
    Painter, Pile, Plate, Play, Player, Plot, RankRow, Ranks, Role, Scene, Series, Style, Table,
    TrickCard, TrickSeat, Tricks, Verdict, VerdictRow,
};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::scenes::{JOKERS, PAINTER, deck, holding, refusal, table};

#[test]
fn a_scene_that_cannot_be_shown_truly_is_refused_with_the_cause() {
    let private = |seats| holding(table(seats), &[]);
    assert_eq!(refusal(table(0), |_| {}), "a picture shows 2 to 8 seats, not 0");
    assert_eq!(refusal(table(9), |_| {}), "a picture shows 2 to 8 seats, not 9");
    assert_eq!(refusal(table(4), |s| s.trick[0].seat = Seat(4)), "the table has no seat 4");
    assert_eq!(
        refusal(private(3), |s| s.hand.as_mut().unwrap().seat = Seat(255)),
        "the table has no seat 255"
    );
    assert_eq!(
        refusal(table(4), |s| s.trick[0].seat = Seat(2)),
        "seat 2 has more than one play in the trick"
    );
    assert_eq!(
        refusal(table(4), |s| s.trick[1].cards.push(deck()[0])),
        "seat 1 plays 5 cards, where 1 to 4 fit"
    );
    assert_eq!(
        refusal(private(8), |s| s.trick[1].cards.clear()),
        "seat 1 plays 0 cards, where 1 to 4 fit"
    );
    assert_eq!(
        refusal(holding(table(4), &deck()[..20]), |_| {}),
        "a picture shows a hand of at most 19 cards, not 20"
    );
}

fn text() -> impl Strategy<Value = String> {
    let tricky =
        "aW1 .(\n\t\u{85}\u{1c}\u{2029}\u{200d}\u{200f}\u{202e}\u{2067}\u{fe0f}\u{301}אمﷺ山्क♥🎉🇩𝓐";
    let letter = prop_oneof![any::<char>(), select(tricky.chars().collect::<Vec<_>>())];
    prop_oneof![9 => vec(letter.clone(), 0..8), 1 => vec(letter, 0..250)]
        .prop_map(String::from_iter)
}

fn card() -> impl Strategy<Value = Card> {
    prop_oneof![9 => select(deck()), 1 => select(&JOKERS)]
}

fn role() -> impl Strategy<Value = Role> {
    use Emblem::{Bolt, Bowl, Button, Crown, House, Medal, Rings, Spoon};
    (select(&[Crown, Medal, House, Spoon, Bowl, Button, Rings, Bolt]), text())
        .prop_map(|(emblem, label)| Role { emblem, label })
}

fn plate() -> impl Strategy<Value = Plate> {
    let role = option::of(role());
    let cards = prop_oneof![0..20usize, any::<usize>()];
    (text(), text(), any::<(bool, bool)>(), role, cards, text(), option::of(text())).prop_map(
        |(name, fallback_name, (computer, on_turn), role, cards, score, note)| Plate {
            name,
            fallback_name,
            computer,
            avatar: None,
            role,
            cards,
            score,
            on_turn,
            note,
        },
    )
}

fn seat() -> impl Strategy<Value = Seat> {
    prop_oneof![9 => 0..4u8, 1 => any::<u8>()].prop_map(Seat)
}

fn count() -> impl Strategy<Value = usize> {
    prop_oneof![9 => 0..9usize, 1 => any::<usize>()]
}

fn hand() -> impl Strategy<Value = Option<Hand>> {
    let held = (card(), any::<(Option<bool>, bool, bool, bool)>()).prop_map(
        |(card, (playable, marked, trump, chosen))| HandCard {
            card,
            playable,
            marked,
            trump,
            chosen,
            hinted: marked,
        },
    );
    option::of((seat(), vec(held, 0..21)).prop_map(|(seat, cards)| Hand { seat, cards }))
}

fn player() -> impl Strategy<Value = Player> {
    (text(), text(), any::<bool>()).prop_map(|(name, fallback_name, computer)| Player {
        name,
        fallback_name,
        computer,
        avatar: None,
    })
}

fn any_table() -> impl Strategy<Value = Scene> {
    let play = (seat(), vec(card(), 0..6), any::<bool>()).prop_map(|(seat, cards, best)| Play {
        seat,
        cards,
        best,
    });
    (text(), text(), vec(plate(), 0..10), vec(play, 0..3), option::of(text()), hand()).prop_map(
        |(heading, caption, seats, trick, reversed, hand)| {
            Table { heading, caption, seats, trick, reversed, hand }.into()
        },
    )
}

/// Any seat may have played, and no limit is broken.
fn any_table_within_its_limits() -> impl Strategy<Value = Scene> {
    let seat = (plate(), vec(card(), 0..=4), any::<bool>());
    (vec(seat, 2..=8), option::of(text()), hand()).prop_map(|(seats, reversed, mut hand)| {
        if let Some(hand) = &mut hand {
            hand.seat.0 %= seats.len() as u8;
            hand.cards.truncate(19);
        }
        let (mut table, all) =
            (Table { reversed, hand, ..Table::default() }, Seat::all(seats.len()));
        for (seat, (plate, cards, best)) in all.zip(seats) {
            table.seats.push(plate);
            table.trick.extend((!cards.is_empty()).then_some(Play { seat, cards, best }));
        }
        table.into()
    })
}

fn any_tricks() -> impl Strategy<Value = Scene> {
    let trick = || {
        let card = (seat(), option::of(card()), any::<bool>());
        vec(card.prop_map(|(seat, card, best)| TrickCard { seat, card, best }), 0..3)
    };
    let seat = (player(), vec(role(), 0..4), count(), text(), any::<bool>(), option::of(text()))
        .prop_map(|(player, badges, tricks, score, on_turn, note)| TrickSeat {
            player,
            badges,
            tricks,
            score,
            on_turn,
            note,
        });
    let last = option::of((text(), trick()).prop_map(|(label, cards)| LastTrick { label, cards }));
    ([text(), text(), text()], vec(seat, 2..10), trick(), last, vec(text(), 0..5), count(), hand())
        .prop_map(
            |([heading, caption, hand_caption], seats, trick, last_trick, facts, blind, hand)| {
                Tricks {
                    heading,
                    caption,
                    seats,
                    trick,
                    last_trick,
                    facts,
                    blind,
                    hand,
                    hand_caption,
                }
                .into()
            },
        )
}

fn any_field() -> impl Strategy<Value = Scene> {
    let side = || {
        let counts = vec((count(), text()).prop_map(|(value, label)| Count { value, label }), 0..4);
        let slots = vec(option::of(card()), 0..54);
        (player(), counts, any::<[char; 5]>(), slots, option::of(count())).prop_map(
            |(player, counts, columns, slots, highlight)| FieldSide {
                player,
                counts,
                columns,
                slots,
                highlight,
            },
        )
    };
    let narrator = prop_oneof![
        Just(Narrator::FaceDown),
        card().prop_map(Narrator::Card),
        text().prop_map(Narrator::Text)
    ];
    ([text(), text(), text()], [side(), side()], narrator).prop_map(
        |([heading, caption, narrator_note], sides, narrator)| {
            Field { heading, caption, sides, narrator, narrator_note }.into()
        },
    )
}

fn any_record() -> impl Strategy<Value = Scene> {
    let row = (count(), player(), vec(text(), 0..3)).prop_map(|(rank, player, cells)| RankRow {
        rank,
        own: rank % 2 == 0,
        player,
        cells,
    });
    let ranks = (vec(text(), 2..6), vec(row, 0..12))
        .prop_map(|(columns, rows)| Ranks { columns, rows, ..Ranks::default() }.into());
    let series = (text(), vec(any::<(i64, i32)>(), 0..9))
        .prop_map(|(label, points)| Series { label, points });
    let plot = (vec(series, 0..5), text(), text())
        .prop_map(|(series, first, last)| Plot { series, first, last, ..Plot::default() }.into());
    let seat = (player(), text(), hand(), vec(option::of(card()), 0..5), any::<(bool, bool)>())
        .prop_map(|(player, note, hand, played, (best, on_turn))| {
            let cards = hand.map(|hand| hand.cards).unwrap_or_default();
            OpenSeat { player, note, cards, played, best, on_turn }
        });
    let open =
        vec(seat, 1..10).prop_map(|seats| OpenHands { seats, ..OpenHands::default() }.into());
    prop_oneof![ranks, plot, open]
}

fn any_verdict() -> impl Strategy<Value = Scene> {
    let row = (player(), option::of(role()), option::of(count()), any::<(bool, bool)>());
    let row = (row, vec(text(), 0..3), text()).prop_map(
        |((player, role, place, (won, own)), cells, note)| VerdictRow {
            player,
            role,
            place,
            won,
            own,
            cells,
            note,
        },
    );
    let pile = (text(), vec(card(), 0..10)).prop_map(|(label, cards)| Pile { label, cards });
    let below = (vec(text(), 0..3), vec(pile, 0..4));
    ([text(), text(), text(), text()], vec(text(), 1..8), vec(row, 0..12), below).prop_map(
        |([heading, caption, headline, detail], columns, rows, (footnotes, piles))| {
            Verdict { heading, caption, headline, detail, columns, rows, footnotes, piles }.into()
        },
    )
}

fn gives_a_picture_or_an_error(painters: &[&Painter], scenes: impl Strategy<Value = Scene>) {
    for painter in painters {
        let (cases, rng_seed) = (100, RngSeed::Fixed(52));
        let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
        let pictures = std::cell::Cell::new(0);
        let outcome = TestRunner::new(config).run(&scenes, |scene| {
            if let Ok(file) = painter.paint(&scene) {
                prop_assert!(file.starts_with(b"\x89PNG"));
                pictures.set(pictures.get() + 1);
            }
            Ok(())
        });
        outcome.unwrap();
        assert!((20..90).contains(&pictures.get()), "{pictures:?} of {cases} were drawn");
    }
}

#[test]
fn any_table_gives_a_picture_or_an_error() {
    gives_a_picture_or_an_error(&[&Painter::new(), &PAINTER], any_table());
}

#[test]
fn any_table_within_its_limits_gives_a_picture_of_at_most_100_kb() {
    let rng_seed = RngSeed::Fixed(54);
    let config = Config { cases: 100, rng_seed, failure_persistence: None, ..Config::default() };
    let scenes = (any_table_within_its_limits(), any::<(bool, bool)>());
    let outcome = TestRunner::new(config).run(&scenes, |(scene, (large, four_colour))| {
        let file = PAINTER.paint_in(&scene, Style { large, four_colour, ..Style::default() })?;
        prop_assert!(file.len() <= 100_000, "{} bytes", file.len());
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn any_tricks_give_a_picture_or_an_error() {
    gives_a_picture_or_an_error(&[&PAINTER], any_tricks());
}

#[test]
fn any_field_gives_a_picture_or_an_error() {
    gives_a_picture_or_an_error(&[&PAINTER], any_field());
}

#[test]
fn any_record_gives_a_picture_or_an_error() {
    gives_a_picture_or_an_error(&[&PAINTER], any_record());
}

#[test]
fn any_verdict_gives_a_picture_or_an_error() {
    gives_a_picture_or_an_error(&[&PAINTER], any_verdict());
}
