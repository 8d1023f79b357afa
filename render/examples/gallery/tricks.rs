//! Sample tables where tricks are taken.

use bettler_engine::{Card, Rank, Seat, Suit};
use bettler_render::{
    AvatarKey, Emblem, Hand, HandCard, LastTrick, Player, Role, Scene, TrickCard, TrickSeat, Tricks,
};

use crate::tables::{NAMES, cards};

pub(crate) fn player(seat: usize) -> Player {
    Player {
        name: NAMES[seat].to_owned(),
        fallback_name: format!("Seat {}", seat + 1),
        computer: seat % 4 == 3,
        avatar: Some(AvatarKey(seat as u64)),
    }
}

pub(crate) fn badge(emblem: Emblem, label: &str) -> Role {
    Role { emblem, label: label.to_owned() }
}

/// The first `count` of the cards, from seat 1 on, of which the second is best.
fn trick(text: &str, count: usize, seats: usize) -> Vec<TrickCard> {
    let play = |(n, card)| TrickCard {
        seat: Seat(((n + 1) % seats) as u8),
        card: Some(card),
        best: n == 1,
    };
    cards(text).into_iter().take(count).enumerate().map(play).collect()
}

/// Seat 0 is asked to pick, and all others have passed.
fn picking(seats: usize) -> Tricks {
    let seat = |seat: usize| TrickSeat {
        player: player(seat),
        badges: Vec::from_iter((seat == 0).then(|| badge(Emblem::Button, "Dealer"))),
        tricks: 0,
        score: ["4", "-12", "8", "0"][seat % 4].to_owned(),
        on_turn: seat == 0,
        note: (seat > 0).then(|| "Pass".to_owned()),
    };
    Tricks {
        heading: "Hand 2 of 5".to_owned(),
        caption: "Anna to pick or pass".to_owned(),
        seats: (0..seats).map(seat).collect(),
        blind: if seats == 4 || seats == 7 { 4 } else { 2 },
        ..Tricks::default()
    }
}

/// Seat 0 is last to play to a trick.
fn playing(seats: usize) -> Tricks {
    let mut scene = picking(seats);
    for (n, seat) in scene.seats.iter_mut().enumerate() {
        (seat.note, seat.tricks) = (None, n % 3);
    }
    scene.seats[1].badges = vec![badge(Emblem::Crown, "Picker"), badge(Emblem::Bolt, "Blitz")];
    scene.seats[2].badges = vec![badge(Emblem::Rings, "Partner")];
    let last = trick("7D QC 8D JH 9D KD AD 10D", seats, seats);
    Tricks {
        caption: "Anna to follow hearts".to_owned(),
        trick: trick("9H AH 10H KS 7H 8C KH", seats - 1, seats),
        last_trick: Some(LastTrick { label: "Last: Mira".to_owned(), cards: last }),
        facts: ["Called A♥", "Stake ×2"].map(str::to_owned).into(),
        blind: 0,
        ..scene
    }
}

fn holding(scene: Tricks, all: &str, playable: Option<&str>, caption: &str) -> Tricks {
    let held = |card: Card| HandCard {
        playable: playable.map(|playable| cards(playable).contains(&card)),
        trump: card.suit() == Suit::Diamonds || matches!(card.rank(), Rank::Jack | Rank::Queen),
        ..HandCard::new(card)
    };
    let hand = Hand { seat: Seat(0), cards: cards(all).into_iter().map(held).collect() };
    Tricks { hand: Some(hand), hand_caption: caption.to_owned(), ..scene }
}

pub(crate) fn all() -> Vec<(String, Scene)> {
    let mut scenes = Vec::new();
    for seats in 3..=8 {
        let hand = "QS JD 10D AC 8H 7S";
        scenes.extend([
            (format!("pick-{seats}"), picking(seats)),
            (format!("pick-hand-{seats}"), holding(picking(seats), hand, None, "3 trump")),
            (format!("tricks-{seats}"), playing(seats)),
            (
                format!("tricks-hand-{seats}"),
                holding(playing(seats), hand, Some("8H"), "Your points: 34"),
            ),
        ]);
    }

    let twelve = "QC QH JS JD AD 10D 7D AC 10C 9S 10H KH";
    let mut bury =
        holding(Tricks { blind: 0, ..picking(3) }, twelve, Some(twelve), "Bury two cards");
    for (n, held) in bury.hand.iter_mut().flat_map(|hand| &mut hand.cards).enumerate() {
        (held.marked, held.chosen) = (n == 2 || n == 9, n == 7 || n == 10);
        held.hinted = n == 7 || n == 8;
    }
    let mut crowded = Tricks { blind: 4, ..playing(7) };
    crowded.trick[3].card = None;
    crowded.facts = ["Picker Wolfgang Amadeus", "Called A♠ under", "Stake ×16", "Trump: clubs ♣"]
        .map(str::to_owned)
        .into();
    crowded.seats[1].badges.push(badge(Emblem::Button, "Dealer"));
    crowded.seats[3].player.name = "Wolfgang Amadeus Mozart".to_owned();
    scenes.extend([("bury".to_owned(), bury), ("tricks-crowded".to_owned(), crowded)]);
    scenes.into_iter().map(|(name, scene)| (name, scene.into())).collect()
}
