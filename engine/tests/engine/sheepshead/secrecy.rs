//! Nothing gives the partner away before play does.

use bettler_engine::sheepshead::{Call, Deal, Event, Move, Phase, Role};
use bettler_engine::{Card, CardSet, Game, Rank, Seat, Time, Viewer};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::table::{PLAIN, SPADES_CALLED, Table};

#[test]
fn the_partner_is_shown_by_the_called_card_and_not_before() {
    let table = Table::new(json!({})).dealt(PLAIN).after(SPADES_CALLED).played("KS 10S 9S 7S");
    let roles = |table: &Table| table.public().seats.iter().map(|s| s.role).collect::<Vec<_>>();
    assert_eq!(roles(&table), [None, None, Some(Role::Picker), None, None]);
    assert_eq!(
        (table.view(4).role, table.view(0).role),
        (Some(Role::Partner), Some(Role::Defender))
    );
    let shown = table.played("AS");
    assert_eq!(shown.public().history.last(), Some(&Event::PartnerShown { seat: Seat(4) }));
    assert!(roles(&shown).iter().all(Option::is_some));
}

#[test]
fn the_table_hears_the_call_only_with_the_bury() {
    let picked = Table::new(json!({})).dealt(PLAIN).after("pass, pass, pick");
    let called = picked.clone().after("call AS");
    assert_eq!((picked.public(), picked.view(4)), (called.public(), called.view(4)));
}

#[test]
fn only_the_last_card_plays_itself() {
    let mut table = Table::new(json!({})).dealt(PLAIN).after(SPADES_CALLED);
    while let Some(seat) = table.asked() {
        assert_eq!(table.0.forced(seat).is_some(), table.view(seat.0).hand.len() == 1);
        table.0.act(seat, &table.0.choices(seat)[0], Time(0)).unwrap();
    }
}

const ABOUT_OTHERS: [&str; 4] = [
    "when the partner has played fail then play fail",
    "when an opponent has played trump in this trick then never play aces or tens",
    "when a teammate leads fail or a teammate has played no queens then play trump",
    "when the picker has played only trump then never play queens",
];

/// The same hand twice, but for two cards that have changed places between two seats.
struct Twins {
    tables: [Table; 2],
    cards: CardSet,
    seats: [Seat; 2],
}

impl Twins {
    /// Plays at random until a call is announced, and then moves the partner card to another seat.
    /// `None` if there is no such card, or if the moves so far would then be illegal.
    fn new(empty: &Table, deal: &Deal, rng: &mut ChaCha8Rng) -> Option<Twins> {
        let (mut one, mut other) = (empty.clone(), empty.clone());
        one.0.deal(deal, Time(0)).unwrap();
        let mut moves = Vec::new();
        while one.public().call.is_none() {
            moves.push(one.move_at_random(rng)?);
        }
        let mark = one.public().call.map(Call::marks)?.lowest()?;
        let from = deal.hands.iter().position(|hand| hand.contains(mark))?;
        let to = (0..deal.hands.len()).filter(|&seat| seat != from).choose(rng)?;
        let in_no_blitz = |card: &Card| ![Rank::Queen, Rank::Jack].contains(&card.rank());
        let spare = deal.hands[to].iter().filter(in_no_blitz).choose(rng)?;
        let cards: CardSet = [mark, spare].into_iter().collect();
        let mut swapped = deal.clone();
        for seat in [from, to] {
            swapped.hands[seat] = (deal.hands[seat] | cards) - (deal.hands[seat] & cards);
        }
        other.0.deal(&swapped, Time(0)).unwrap();
        for (seat, chosen) in moves {
            other.0.act(seat, &chosen, Time(0)).ok()?;
        }
        let seats = [from, to].map(|seat| Seat(seat as u8));
        (other.public().call == one.public().call).then_some(Twins {
            tables: [one, other],
            cards,
            seats,
        })
    }

    fn look_alike(&self) {
        let [Table(one), Table(other)] = &self.tables;
        assert_eq!(one.view(Viewer::Public), other.view(Viewer::Public));
        assert_eq!((one.window(), one.window_order()), (other.window(), other.window_order()));
        for seat in Seat::all(one.seats()) {
            assert_eq!(one.choices(seat).is_empty(), other.choices(seat).is_empty());
            assert_eq!(one.forced(seat).is_some(), other.forced(seat).is_some());
            if self.seats.contains(&seat) {
                continue;
            }
            assert_eq!(one.view(Viewer::Seat(seat)), other.view(Viewer::Seat(seat)));
            for probe in self.cards.iter().map(Move::Play).chain([Move::Crack, Move::Recrack]) {
                let answers = [one, other].map(|game| game.clone().act(seat, &probe, Time(0)));
                assert_eq!(answers[0], answers[1]);
            }
        }
    }

    /// Makes a move that is open in both hands and shows neither of the two cards.
    fn step(&mut self, rng: &mut ChaCha8Rng) -> Option<()> {
        let seat = self.tables[0].asked()?;
        let [mut shared, other] = self.tables.each_ref().map(|table| table.0.choices(seat));
        let shows = |chosen: Move| chosen == Move::Blitz && self.seats.contains(&seat);
        shared.retain(|&chosen| other.contains(&chosen) && !shows(chosen));
        let chosen = shared.choose(rng)?;
        let cues = self.tables.each_mut().map(|table| table.0.act(seat, chosen, Time(0)).unwrap());
        assert_eq!(cues[0], cues[1]);
        (self.tables[0].public().phase != Phase::MatchOver).then_some(())
    }
}

#[test]
fn moving_the_partner_card_changes_no_view_prompt_or_answer_of_anyone_else() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for mut options in [
        json!({}),
        json!({"partner": "jack-of-diamonds"}),
        json!({"seats": 4, "partner": "black-queens"}),
        json!({"seats": 6}),
        json!({"seats": 6, "dealer-sits-out": true}),
        json!({"seats": 7}),
        json!({"seats": 8}),
        json!({"rules": {"partner": "JC", "rules": ["when you are the partner then play trump"]}}),
        json!({"rules": {"jack-blitz": "both", "mauer": {"trump": 3}, "rules": ABOUT_OTHERS}}),
        json!({"seats": 7, "rules": {"jack-blitz": "both", "mauer": {"trump": 2}, "rules": ABOUT_OTHERS}}),
        json!({"seats": 8, "rules": {"rules": ABOUT_OTHERS}}),
    ] {
        options["hands"] = json!(1);
        for flag in ["crack", "around-the-corner", "blitz"] {
            options[flag] = json!(true);
        }
        let (empty, mut states) = (Table::new(options.clone()), 0);
        for index in 0..60 {
            let Some(mut twins) = Twins::new(&empty, &empty.shuffle(index), &mut rng) else {
                continue;
            };
            twins.look_alike();
            while twins.step(&mut rng).is_some() {
                twins.look_alike();
                states += 1;
            }
        }
        assert!(states > 100, "only {states} states were compared under {options}");
    }
}
