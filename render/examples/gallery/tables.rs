//! Sample tables where cards are shed.

use bettler_engine::{Card, Rank, Seat};
use bettler_render::{AvatarKey, Emblem, Hand, HandCard, Plate, Play, Role, Table};

pub(crate) const NAMES: [&str; 8] =
    ["Anna", "Jonas", "Mira", "Otto", "Zoë", "Дмитрий", "Ελένη", "Computer 2"];

pub(crate) fn cards(text: &str) -> Vec<Card> {
    text.split_whitespace().map(|word| word.parse().expect("a card")).collect()
}

/// A table in its second round, where the last of `plays` is best.
pub(crate) fn table(seats: usize, caption: &str, turn: usize, plays: &[(u8, &str)]) -> Table {
    let plate = |seat: usize| {
        let (emblem, label, score) = match seat {
            1 => (Emblem::Crown, "President", "2"),
            2 => (Emblem::Bowl, "Beggar", "0"),
            _ => (Emblem::House, "Citizen", "1"),
        };
        let played = plays.iter().find(|play| usize::from(play.0) == seat);
        Plate {
            name: NAMES[seat].to_owned(),
            fallback_name: format!("Seat {}", seat + 1),
            computer: seat % 4 == 3,
            avatar: Some(AvatarKey(seat as u64)),
            role: Some(Role { emblem, label: label.to_owned() }),
            cards: 36 / seats - played.map_or(0, |play| cards(play.1).len()),
            score: score.to_owned(),
            on_turn: seat == turn,
            note: None,
        }
    };
    let play = |(n, &(seat, text)): (usize, &(u8, &str))| Play {
        seat: Seat(seat),
        cards: cards(text),
        best: n + 1 == plays.len(),
    };
    Table {
        heading: "Round 2 of 3".to_owned(),
        caption: caption.to_owned(),
        seats: (0..seats).map(plate).collect(),
        trick: plays.iter().enumerate().map(play).collect(),
        reversed: None,
        hand: None,
    }
}

pub(crate) fn holding(
    scene: &Table,
    seat: u8,
    all: &str,
    playable: Option<&str>,
    marked: &str,
) -> Table {
    let held = |card| HandCard {
        playable: playable.map(|playable| cards(playable).contains(&card)),
        marked: cards(marked).contains(&card),
        ..HandCard::new(card)
    };
    let hand = Hand { seat: Seat(seat), cards: cards(all).into_iter().map(held).collect() };
    Table { hand: Some(hand), ..scene.clone() }
}

fn named(mut scene: Table, names: [&str; 8]) -> Table {
    for (seat, name) in scene.seats.iter_mut().zip(names) {
        seat.name = name.to_owned();
    }
    scene
}

pub(crate) fn all() -> Vec<(String, Table)> {
    let pairs =
        table(4, "Anna to beat two queens", 0, &[(1, "7C 7H"), (2, "10D 10S"), (3, "QH QS")]);
    let mut hand = holding(&pairs, 0, "6D 8C 8H 9S JD KC KH AD AS", Some("KC KH AD AS"), "");
    hand.caption = "Your turn: beat two queens".to_owned();
    for held in hand.hand.iter_mut().flat_map(|hand| &mut hand.cards) {
        held.hinted = held.card.rank() == Rank::King;
    }

    let fours =
        [(2, "6C 6D 6H 6S"), (3, "8C 8D 8H 8S"), (0, "10C 10D 10H 10S"), (1, "KC KD KH KS")];
    let mut fours = table(4, "Anna to beat four kings", 0, &fours);
    fours.seats[2].note = Some("Skip".to_owned());
    fours.seats[3].note = Some("Als 1. fertig".to_owned());

    let mut three = table(3, "Anna to beat three jacks", 0, &[(1, "JC JD JS")]);
    three.seats[2].note = Some("Skip".to_owned());
    let mut lead = table(4, "Mira leads", 2, &[]);
    lead.heading = "Round 1 of 3".to_owned();
    lead.seats.iter_mut().for_each(|seat| (seat.role, seat.score) = (None, "0".to_owned()));

    let singles = [(1, "7D"), (2, "AD"), (3, "10D"), (4, "JH"), (5, "KD"), (6, "9D"), (7, "QC")];
    let crowd = |seats: usize| {
        let mut scene = table(seats, "Anna to play", 0, &singles[..seats - 1]);
        scene.seats[1].note = Some("Picked".to_owned());
        scene.seats[1].score = "-12".to_owned();
        scene
    };
    let emoji = "🎉".repeat(200);
    let scripts =
        ["محمد الأمين", "שרה לוי", "山田太郎", "प्रिया", "Lena 🦊", "Nguyễn Thị", "𝓐𝓷𝓷𝓪", "김민준"];
    let awkward = [
        "Wolfgang Amadeus Mozart the Younger",
        &emoji,
        "\u{200b}\u{3164}\u{2800}",
        "Z̴̢̛̗͓̈́̓a̷̛͚͌̈́l̸̰̈́̓̈́̓̈́̓g̵̣̈́o̶͙͝",
        "@everyone **x**",
        "\u{202e}two\nlines",
        "عبد الرحمن بن محمد بن خلدون",
        "WWWWWWWWWWWWWWWW",
    ];
    let twelve = "6C 6H 7S 8D 9C 9H 10H QC QD QH KS AH";
    let mut scenes: Vec<(String, Table)> = [
        ("table", pairs),
        ("hand", hand),
        ("hand-waiting", holding(&fours, 1, "7C 9H JS QD AC", None, "AC")),
        ("fours", fours),
        ("hand-three", holding(&three, 0, twelve, Some("QC QD QH"), "AH")),
        ("three", three),
        ("lead", lead),
        ("names-scripts", named(crowd(8), scripts)),
        ("names-awkward", named(crowd(8), awkward)),
    ]
    .map(|(name, scene)| (name.to_owned(), scene))
    .into();
    for seats in [2, 5, 6, 7, 8] {
        let hand = holding(&crowd(seats), 0, "8C AS 9H 8D JD QS", Some("8D JD QS"), "");
        scenes.extend([(format!("seats-{seats}"), crowd(seats)), (format!("hand-{seats}"), hand)]);
    }
    for suit in ["C", "D", "H", "S"] {
        let all = Rank::ALL.map(|rank| format!("{}{suit} ", rank.symbol())).concat();
        scenes.push((format!("suit-{suit}"), holding(&crowd(4), 0, &all, None, "")));
    }
    scenes
}

/// For each card of the deck, suit by suit and then the jokers, a scene whose hand is that card alone.
pub(crate) fn deck() -> impl Iterator<Item = Table> {
    let names =
        ["C", "D", "H", "S"].map(|suit| Rank::ALL.map(|rank| format!("{}{suit}", rank.symbol())));
    let names = names.into_iter().flatten().chain(["XB", "XR"].map(str::to_owned));
    names.map(|card| holding(&table(2, "", 0, &[]), 0, &card, None, ""))
}
