//! The pictures of the manual: moments of matches, in the bot's words.

use bettler_engine::Seat;
use bettler_render::{
    AvatarKey, Count, Emblem, Field, FieldSide, Hand, HandCard, LastTrick, Narrator, Plate, Play,
    Player, Role, Scene, Table, TrickCard, TrickSeat, Tricks, Verdict, VerdictRow,
};

use crate::crowds::{ENGLISH, role};
use crate::tables::{cards, holding};
use crate::tricks::badge;
use crate::verdicts::texts;

const NAMES: [&str; 6] = ["Ann", "Bob", "Cy", "Di", "Wren", "Eve"];

pub(crate) fn all() -> [(&'static str, Scene); 6] {
    let (president, citizen, beggar) = (
        badge(Emblem::Crown, "President"),
        badge(Emblem::House, "Citizen"),
        badge(Emblem::Bowl, "Beggar"),
    );
    let seats = [(&president, 9, 3), (&beggar, 5, 1), (&citizen, 7, 3), (&citizen, 5, 1)];
    let table =
        bettler("Round 3 of 3", "To beat: K K", seats, [(1, "7C 7D"), (2, "QH QS"), (3, "KC KH")]);
    let seats = [(&citizen, 7, 1), (&citizen, 6, 1), (&president, 7, 2), (&beggar, 6, 0)];
    let hand =
        bettler("Round 2 of 3", "Your turn: beat J", seats, [(1, "6C"), (2, "8D"), (3, "JH")]);
    let hand = holding(&hand, 0, "6D 6S 9D 9S KS AC AS", Some("KS AC AS"), "");
    [
        ("table", table.into()),
        ("hand", hand.into()),
        ("president", six_seats().into()),
        ("sheepshead", sheepshead().into()),
        ("karuta", karuta().into()),
        ("result", result().into()),
    ]
}

fn player(seat: usize) -> Player {
    let avatar = Some(AvatarKey(seat as u64));
    Player { name: NAMES[seat].to_owned(), computer: seat == 4, avatar, ..Player::default() }
}

/// Seat 0 is on turn.
fn plate(seat: usize, role: Role, cards: usize, score: u32) -> Plate {
    let Player { name, fallback_name, computer, avatar } = player(seat);
    let (role, score, on_turn) = (Some(role), score.to_string(), seat == 0);
    Plate { name, fallback_name, computer, avatar, role, cards, score, on_turn, note: None }
}

/// Each seat has a role, a number of cards and a score. Seat 0 is to beat the last play.
fn bettler(
    heading: &str,
    caption: &str,
    seats: [(&Role, usize, u32); 4],
    plays: [(u8, &str); 3],
) -> Table {
    let plate = |(seat, (role, cards, score)): (usize, (&Role, usize, u32))| {
        plate(seat, role.clone(), cards, score)
    };
    let play = |(seat, text)| Play { seat: Seat(seat), cards: cards(text), best: seat == 3 };
    Table {
        heading: heading.to_owned(),
        caption: caption.to_owned(),
        seats: seats.into_iter().enumerate().map(plate).collect(),
        trick: plays.map(play).into(),
        reversed: None,
        hand: None,
    }
}

/// The second round of President, with jokers.
fn six_seats() -> Table {
    // Each seat's place in the first round, and the cards that it holds.
    let seats = [(1, 8), (3, 5), (5, 9), (0, 4), (2, 6), (4, 8)];
    let plate = |(seat, (place, cards)): (usize, (usize, usize))| Plate {
        note: (seat % 3 == 2).then(|| "Skipped".to_owned()),
        ..plate(seat, role(ENGLISH, place, 6), cards, 5 - place as u32)
    };
    let play = |(seat, text)| Play { seat: Seat(seat), cards: cards(text), best: seat == 4 };
    let table = Table {
        heading: "Round 2 of 3".to_owned(),
        caption: "Your turn: beat Q Q".to_owned(),
        seats: seats.into_iter().enumerate().map(plate).collect(),
        trick: [(1, "5C 5H"), (3, "8D 8S"), (4, "QC QH")].map(play).into(),
        ..Table::default()
    };
    holding(&table, 0, "4C 6D 6S 9H KC KH 2D XR", Some("KC KH XR"), "")
}

fn sheepshead() -> Tricks {
    let seat = |seat| TrickSeat {
        player: player(seat),
        badges: match seat {
            0 => vec![badge(Emblem::Crown, "Picker")],
            3 => vec![badge(Emblem::Rings, "Partner"), badge(Emblem::Button, "Dealer")],
            _ => Vec::new(),
        },
        tricks: usize::from(seat == 2),
        score: "0".to_owned(),
        on_turn: seat == 0,
        note: None,
    };
    let trick = |leader: u8, text, best| {
        let play =
            |(n, card)| TrickCard { seat: Seat(n % 5), card: Some(card), best: n % 5 == best };
        (leader..).zip(cards(text)).map(play).collect()
    };
    let hold =
        |(n, card)| HandCard { playable: Some(n == 0), trump: n == 0, ..HandCard::new(card) };
    let held = cards("8D KC 7C KS 7S").into_iter().enumerate().map(hold).collect();
    Tricks {
        heading: "Hand 1 of 2".to_owned(),
        caption: "Follow trump".to_owned(),
        seats: (0..5).map(seat).collect(),
        trick: trick(2, "JD QC 10D", 3),
        last_trick: Some(LastTrick {
            label: "Last: Cy".to_owned(),
            cards: trick(4, "8C 10C 9C QD AC", 2),
        }),
        facts: vec!["Called A♣".to_owned(), "Stake ×1".to_owned()],
        blind: 0,
        hand: Some(Hand { seat: Seat(0), cards: held }),
        hand_caption: "Your points: 0".to_owned(),
    }
}

fn karuta() -> Field {
    let side = |seat, columns, slots: &str, left, acquired| FieldSide {
        player: player(seat),
        counts: [(left, "left"), (acquired, "acquired"), (0, "stolen")]
            .map(|(value, label)| Count { value, label: label.to_owned() })
            .into(),
        columns,
        slots: slots.split(' ').map(|slot| (slot != "-").then(|| cards(slot)[0])).collect(),
        highlight: None,
    };
    Field {
        heading: "Reading 3".to_owned(),
        caption: "Find this card".to_owned(),
        sides: [
            side(0, ['a', 'b', 'c', 'd', 'e'], "- - 8H 6S JD - 5C 2H 2D JH", 7, 1),
            side(1, ['v', 'w', 'x', 'y', 'z'], "AS 3S KH 4S 10D 6H KC QC 4C 3C 2C 6D - - -", 12, 0),
        ],
        narrator: Narrator::Card(cards("7H")[0]),
        narrator_note: "49 to read".to_owned(),
    }
}

fn result() -> Verdict {
    let rows = [
        (0, "2 1 2 5", "1024 (+24)"),
        (2, "1 2 1 4", "1008 (+8)"),
        (3, "0 1 1 2", "992 (-8)"),
        (1, "1 0 0 1", "976 (-24)"),
    ];
    let row = |(place, (seat, cells, note)): (usize, (usize, &str, &str))| VerdictRow {
        player: player(seat),
        role: None,
        place: Some(place),
        won: place == 1,
        own: seat == 2,
        cells: texts(cells),
        note: note.to_owned(),
    };
    Verdict {
        heading: "Final result".to_owned(),
        caption: "Bettler".to_owned(),
        headline: "Ann wins".to_owned(),
        detail: "Your place: 2 of 4 · Rating 1008 (+8)".to_owned(),
        columns: texts("1 2 3 Total"),
        rows: (1..).zip(rows).map(row).collect(),
        footnotes: Vec::new(),
        piles: Vec::new(),
    }
}
