//! Tables of the games, with the words that the bot puts on them.

use bettler_engine::{Card, Rank, Seat, Suit};
use bettler_render::{
    Count, Emblem, Field, FieldSide, Hand, HandCard, LastTrick, Narrator, Plate, Play, Player,
    Role, Table, TrickCard, TrickSeat, Tricks,
};
use rand::Rng;
use rand::rngs::SmallRng;

use super::{deck, name, pick, player};

fn role(emblem: Emblem, label: &str) -> Role {
    Role { emblem, label: label.to_owned() }
}

pub(super) fn is_trump(card: Card) -> bool {
    card.suit() == Suit::Diamonds || matches!(card.rank(), Rank::Jack | Rank::Queen)
}

pub(super) fn bettler(rng: &mut SmallRng, private: bool) -> Table {
    let (seats, deck) = (pick(rng, &[3, 4, 4, 4]), deck(rng, Rank::Six));
    climbing(rng, seats, deck, private)
}

/// With jokers, and one table in five in a revolution.
pub(super) fn president(rng: &mut SmallRng, private: bool) -> Table {
    let (seats, mut deck) = (rng.random_range(3..=8), deck(rng, Rank::Two));
    for joker in [Card::BLACK_JOKER, Card::RED_JOKER] {
        deck.insert(rng.random_range(0..deck.len()), joker);
    }
    let reversed = rng.random_bool(0.2).then(|| "Revolution: 3 is high".to_owned());
    Table { reversed, ..climbing(rng, seats, deck, private) }
}

fn climbing(rng: &mut SmallRng, seats: usize, mut deck: Vec<Card>, private: bool) -> Table {
    let dealt = deck.len() / seats;
    let (turn, round) = (rng.random_range(0..seats), rng.random_range(1..=3));
    let (size, plays) = (pick(rng, &[1, 1, 1, 1, 2, 2, 2, 3, 4]), rng.random_range(0..=seats));
    let mut ranks = Vec::from_iter(deck.iter().map(|card| card.rank()).take(plays));
    ranks.sort();
    ranks.dedup();
    let play = |(n, &rank): (usize, &Rank)| Play {
        seat: Seat(((turn + 2 * seats - ranks.len() + n) % seats) as u8),
        cards: deck.iter().copied().filter(|card| card.rank() == rank).take(size).collect(),
        best: n + 1 == ranks.len(),
    };
    let trick: Vec<Play> = ranks.iter().enumerate().map(play).collect();
    deck.retain(|card| trick.iter().all(|play| !play.cards.contains(card)));
    let plate = |seat: usize| {
        let Player { name, fallback_name, computer, avatar } = player(rng, seat);
        let role = match (seat + round) % seats {
            0 => role(Emblem::Crown, "President"),
            1 => role(Emblem::Bowl, "Beggar"),
            _ => role(Emblem::House, "Citizen"),
        };
        Plate {
            name,
            fallback_name,
            computer,
            avatar,
            role: (round > 1).then_some(role),
            cards: rng.random_range(1..=dealt),
            score: rng.random_range(0..2 * round).to_string(),
            on_turn: seat == turn,
            note: (seat != turn && rng.random_bool(0.2)).then(|| "Skipped".to_owned()),
        }
    };
    let plates: Vec<Plate> = (0..seats).map(plate).collect();
    let (viewer, top) = (rng.random_range(0..seats), ranks.last().copied());
    deck.truncate(plates[viewer].cards);
    deck.sort_by_key(|card| card.rank());
    let hold = |card: Card| HandCard {
        playable: (viewer == turn).then_some(Some(card.rank()) > top),
        marked: rng.random_bool(0.05),
        ..HandCard::new(card)
    };
    let hand = Hand { seat: Seat(viewer as u8), cards: deck.into_iter().map(hold).collect() };
    let beat = |top: Rank| format!("To beat: {}", vec![top.symbol(); size].join(" "));
    Table {
        heading: format!("Round {round} of 3"),
        caption: top.map_or("New trick".to_owned(), beat),
        seats: plates,
        trick,
        reversed: None,
        hand: private.then_some(hand),
    }
}

pub(super) fn sheepshead(rng: &mut SmallRng, private: bool) -> Tricks {
    let (seats, mut deck) = (pick(rng, &[3, 4, 5, 5, 5, 5, 5, 6, 7, 8]), deck(rng, Rank::Seven));
    let dealt = (30 / seats).max(4);
    let (turn, picking) = (rng.random_range(0..seats), rng.random_bool(0.15));
    let taken = if picking { 0 } else { rng.random_range(0..dealt) };
    let mut trick = |rng: &mut SmallRng, count: usize| -> Vec<TrickCard> {
        let best = rng.random_range(0..count.max(1));
        let seat = |n| Seat(((turn + seats - count + n) % seats) as u8);
        (0..count).map(|n| TrickCard { seat: seat(n), card: deck.pop(), best: n == best }).collect()
    };
    let label = format!("Last: {}", name(rng));
    let last_trick = (taken > 0).then(|| LastTrick { label, cards: trick(rng, seats) });
    let played = if picking { 0 } else { rng.random_range(0..=seats) };
    let trick = trick(rng, played);
    let [picker, partner, dealer, viewer] = [(); 4].map(|()| rng.random_range(0..seats));
    let seat = |seat: usize| {
        let badges = [
            (!picking && seat == picker).then(|| role(Emblem::Crown, "Picker")),
            (taken > 1 && seat == partner && seat != picker)
                .then(|| role(Emblem::Rings, "Partner")),
            (seat == dealer).then(|| role(Emblem::Button, "Dealer")),
        ];
        TrickSeat {
            player: player(rng, seat),
            badges: badges.into_iter().flatten().collect(),
            tricks: rng.random_range(0..=taken / 2),
            score: format!("{:+}", rng.random_range(-12..=12)),
            on_turn: seat == turn,
            note: (picking && seat < turn).then(|| "Pass".to_owned()),
        }
    };
    let plates = (0..seats).map(seat).collect();
    deck.truncate(dealt - taken);
    deck.sort_by_key(|&card| !is_trump(card));
    let hold = |card| HandCard {
        playable: (viewer == turn && !picking).then(|| rng.random()),
        trump: is_trump(card),
        ..HandCard::new(card)
    };
    let hand = Hand { seat: Seat(viewer as u8), cards: deck.into_iter().map(hold).collect() };
    let facts = [
        format!("Called A{}", pick(rng, &['♣', '♠', '♥'])),
        format!("Stake ×{}", pick(rng, &[1, 1, 2, 4])),
    ];
    Tricks {
        heading: format!("Hand {} of 5", rng.random_range(1..=5)),
        caption: pick(rng, &["Led: trump", "Follow hearts", "Trick taken, new lead"]).to_owned(),
        seats: plates,
        trick,
        last_trick,
        facts: facts[usize::from(picking)..].to_vec(),
        blind: if picking { 2 } else { 0 },
        hand: private.then_some(hand),
        hand_caption: format!("Your points: {}", rng.random_range(0..=15 * taken)),
    }
}

pub(super) fn karuta(rng: &mut SmallRng) -> Field {
    let (each, mut deck) = (pick(rng, &[10, 15, 15, 20, 25]), deck(rng, Rank::Two));
    let (reading, read) = (rng.random_range(0..40), pick(rng, &deck));
    let sides = [['a', 'b', 'c', 'd', 'e'], ['v', 'w', 'x', 'y', 'z']].map(|columns| {
        let slot = |_| deck.pop().filter(|_| rng.random_range(0..52) >= reading);
        let slots: Vec<_> = (0..each).map(slot).collect();
        let left = slots.iter().flatten().count();
        let counts = [(left, "left"), (each - left, "acquired"), (reading / 9, "stolen")];
        FieldSide {
            player: player(rng, usize::from(columns[0] == 'v')),
            counts: counts.map(|(value, label)| Count { value, label: label.to_owned() }).into(),
            columns,
            slots,
            highlight: rng.random_bool(0.25).then(|| rng.random_range(0..each)),
        }
    });
    Field {
        heading: format!("Reading {}", reading + 1),
        caption: pick(rng, &["Find the card", "Get ready", "Study the field"]).to_owned(),
        sides,
        narrator: if rng.random() { Narrator::Card(read) } else { Narrator::FaceDown },
        narrator_note: format!("{} cards to read", 51 - reading),
    }
}
