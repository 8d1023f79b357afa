use bettler_engine::Seat;
use bettler_render::{Emblem, Hand, HandCard, LastTrick, Role, TrickCard, TrickSeat, Tricks};

use crate::scenes::{changed_area, deck, difference, greys, player, refusal};

fn badge(emblem: Emblem) -> Role {
    Role { emblem, label: "Picker".to_owned() }
}

/// The fullest public picture, with court cards, which compress worst.
fn tricks(seats: usize) -> Tricks {
    let seat = |seat| TrickSeat {
        player: player(seat),
        badges: [Emblem::Crown, Emblem::Bolt, Emblem::Button].map(badge).into(),
        tricks: 2,
        score: "-12".to_owned(),
        ..TrickSeat::default()
    };
    let trick = |from: usize| -> Vec<_> {
        let play = |(seat, &card)| TrickCard { seat, card: Some(card), best: false };
        Seat::all(seats).zip(&deck()[from..]).map(play).collect()
    };
    Tricks {
        heading: "Hand 2 of 5".to_owned(),
        caption: "Alexandra takes the trick".to_owned(),
        seats: (0..seats).map(seat).collect(),
        trick: trick(44),
        last_trick: Some(LastTrick { label: "Last: Anna".to_owned(), cards: trick(28) }),
        facts: ["Picker Anna", "Called A♥", "Stake ×2", "Leaster"].map(str::to_owned).into(),
        blind: 4,
        hand: None,
        hand_caption: "Your points: 34".to_owned(),
    }
}

fn holding(scene: Tricks, cards: usize) -> Tricks {
    let cards = deck()[36..].iter().cycle().take(cards).copied().map(HandCard::new).collect();
    Tricks { hand: Some(Hand { seat: Seat(0), cards }), ..scene }
}

/// The public and a private picture for each number of seats.
pub(crate) fn every_layout() -> impl Iterator<Item = Tricks> {
    (3..=8).flat_map(|seats| [tricks(seats), holding(tricks(seats), 6)])
}

type Change = (&'static str, fn(&mut Tricks, usize));

fn assert_shows(scene: &Tricks, changes: &[Change], places: usize) {
    let before = greys(scene);
    for (place, (field, change)) in
        (0..places).flat_map(|n| changes.iter().map(move |change| (n, change)))
    {
        let mut changed = scene.clone();
        change(&mut changed, place);
        assert!(difference(&before, &greys(&changed)) > 40, "{field} of {place} in {scene:?}");
    }
}

#[test]
fn all_of_a_seat_shows_without_colour_at_every_seat() {
    let changes: [Change; 12] = [
        ("name", |scene, seat| scene.seats[seat].player.name = "Bo".to_owned()),
        ("computer", |scene, seat| scene.seats[seat].player.computer = true),
        ("last emblem", |scene, seat| scene.seats[seat].badges[2].emblem = Emblem::Rings),
        ("first label", |scene, seat| scene.seats[seat].badges[0].label = "Solo".to_owned()),
        ("tricks", |scene, seat| scene.seats[seat].tricks = 0),
        ("score", |scene, seat| scene.seats[seat].score = "4".to_owned()),
        ("turn", |scene, seat| scene.seats[seat].on_turn = true),
        ("card", |scene, seat| scene.trick[seat].card = Some(deck()[0])),
        ("face down", |scene, seat| scene.trick[seat].card = None),
        ("best", |scene, seat| scene.trick[seat].best = true),
        ("last card", |scene, n| {
            scene.last_trick.as_mut().unwrap().cards[n].card = Some(deck()[0])
        }),
        ("last best", |scene, n| scene.last_trick.as_mut().unwrap().cards[n].best = true),
    ];
    // Between them, these have every kind of plate.
    for scene in [tricks(5), tricks(8), holding(tricks(5), 6), holding(tricks(8), 6)] {
        assert_shows(&scene, &changes, scene.seats.len());
        let note: Change = ("note", |scene, seat| scene.seats[seat].note = Some("Pass".to_owned()));
        assert_shows(&Tricks { trick: Vec::new(), ..scene.clone() }, &[note], scene.seats.len());
    }
}

#[test]
fn facts_captions_and_the_blind_show_in_every_layout() {
    let changes: [Change; 5] = [
        ("heading", |scene, _| scene.heading = "Hand 3 of 5".to_owned()),
        ("caption", |scene, _| scene.caption = "Your lead".to_owned()),
        ("suit", |scene, _| scene.facts[1] = "Called A♠".to_owned()),
        ("label", |scene, _| scene.last_trick.as_mut().unwrap().label = "Last: Bo".to_owned()),
        ("blind", |scene, _| scene.blind = 3),
    ];
    let points: Change = ("points", |scene, _| scene.hand_caption = "Your points: 31".to_owned());
    for scene in every_layout() {
        assert_shows(&scene, &changes, 1);
        assert_shows(&scene, &[points], usize::from(scene.hand.is_some()));
    }
}

#[test]
fn trump_and_marks_show_on_every_card_of_a_full_hand_even_when_it_is_lowered() {
    let mut scene = holding(tricks(3), 13);
    scene.hand.as_mut().unwrap().cards.iter_mut().for_each(|held| held.playable = Some(false));
    let changes: [Change; 2] = [
        ("trump", |scene, n| scene.hand.as_mut().unwrap().cards[n].trump = true),
        ("mark", |scene, n| scene.hand.as_mut().unwrap().cards[n].marked = true),
    ];
    assert_shows(&scene, &changes, 13);
}

#[test]
fn a_chosen_card_stands_above_a_playable_one() {
    let empty = greys(&holding(tricks(5), 0));
    let [chosen, playable] = [true, false].map(|chosen| {
        let mut scene = holding(tricks(5), 1);
        let held = &mut scene.hand.as_mut().unwrap().cards[0];
        (held.playable, held.marked, held.chosen) = (Some(true), true, chosen);
        changed_area(&empty, &greys(&scene)).rows.start
    });
    assert!(chosen + 16 < playable);
}

#[test]
fn the_viewer_sits_in_the_same_place_whatever_their_seat() {
    for scene in every_layout().filter(|scene| scene.hand.is_some()) {
        let mut turned = scene.clone();
        turned.seats.rotate_right(1);
        turned.hand.as_mut().unwrap().seat = Seat(1);
        for played in &mut turned.trick {
            played.seat = Seat((played.seat.0 + 1) % scene.seats.len() as u8);
        }
        assert!(greys(&scene) == greys(&turned), "{scene:?}");
    }
}

#[test]
fn what_cannot_be_shown_truly_is_refused_with_the_cause() {
    let cause = |change| refusal(tricks(5), change);
    assert_eq!(refusal(tricks(2), |_| {}), "a picture shows 3 to 8 seats, not 2");
    assert_eq!(cause(|s| s.trick[0].seat = Seat(5)), "the table has no seat 5");
    assert_eq!(
        cause(|s| s.last_trick.as_mut().unwrap().cards[0].seat = Seat(1)),
        "seat 1 has more than one play in the trick"
    );
    assert_eq!(cause(|s| s.facts.push(String::new())), "a picture shows at most 4 facts, not 5");
    assert_eq!(cause(|s| s.blind = 9), "a picture shows at most 8 cards in the blind, not 9");
    assert_eq!(
        cause(|s| s.seats[4].badges.push(badge(Emblem::Rings))),
        "a picture shows at most 3 badges on a seat, not 4"
    );
    assert_eq!(
        refusal(holding(tricks(5), 20), |_| {}),
        "a picture shows a hand of at most 19 cards, not 20"
    );
}

#[test]
fn every_played_card_has_one_size_and_is_large_enough_for_its_picture() {
    for mut scene in every_layout() {
        scene.blind = 0;
        let before = greys(&scene);
        let size = |seat| {
            let mut changed = scene.clone();
            changed.trick.remove(seat);
            changed_area(&before, &greys(&changed)).size()
        };
        let own = size(0);
        for other in (1..scene.seats.len()).map(size) {
            assert!(own.0.abs_diff(other.0) <= 6 && own.1.abs_diff(other.1) <= 6, "{scene:?}");
        }
        assert!(own.0 >= 104, "{scene:?}");
    }
}
