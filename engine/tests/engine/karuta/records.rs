//! Deals, records and stored games.

use bettler_engine::karuta::{Deal, Karuta, Verdict};
use bettler_engine::record::{self, Record};
use bettler_engine::{Cue, Game, Proof, Seat, Seed, Settings, Tick, Time, Viewer};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::table::{Table, at, cards, deal};

#[test]
fn the_documented_deal_follows_from_its_seed() {
    let seed = Seed(std::array::from_fn(|byte| byte as u8));
    let proof = Proof::new(seed, vec!["1001".into(), "$é:example.org".into()]);
    let game = Karuta::new(&Settings::from([("cards".into(), 10.into())])).unwrap();
    let deal = game.shuffle(&mut proof.shuffler(0));
    assert_eq!(deal.hands[0], cards("9C 8H 7S 4H AD QH 8S 5S 3H 8C"));
    assert_eq!(deal.hands[1], cards("KS 7D 7C 10S 3D 7H 2D 4C 2H QC"));
    assert_eq!(deal.narrator[..6], cards("4C 7S KH JD QD JS"));
    assert_eq!(
        deal.reshuffle.to_string(),
        "48dce7006d6cdeb7d89f03a733de06ae1658f9aa81684cda76a966178fa589f1"
    );

    let mut table = Table::with(&deal);
    table.reveal();
    table.tick(Tick::Cut);
    let snapshot = serde_json::to_value(&table.game).unwrap();
    assert_eq!(snapshot["narrator"]["deck"][23], json!(deal.narrator[0]));
}

#[test]
fn a_bad_deal_is_refused_with_its_cause() {
    let cause = |edit: fn(&mut Deal)| {
        let mut game = Karuta::new(&Settings::from([("cards".into(), 10.into())])).unwrap();
        let mut deal = deal("");
        edit(&mut deal);
        game.deal(&deal, Time(0)).unwrap_err().to_string()
    };
    assert_eq!(cause(|deal| deal.hands[1].truncate(9)), "seat 1 needs 10 cards, not 9");
    assert_eq!(cause(|deal| deal.hands[1][3] = deal.hands[0][0]), "2C is dealt twice");
    assert_eq!(cause(|deal| deal.narrator.truncate(51)), "the narrator needs 52 cards, not 51");
    assert_eq!(cause(|deal| deal.narrator[9] = deal.narrator[0]), "the narrator has 2C twice");
}

#[test]
fn a_quick_game_reads_the_same_field_in_the_same_order_with_few_dead_cards() {
    let proof = Proof::new(Seed([7; 32]), Vec::new());
    for (cards, dead) in [(10, 3), (15, 5), (20, 6), (25, 2)] {
        let new = |quick: bool| {
            let settings = [("cards".into(), cards.into()), ("quick".into(), quick.into())];
            Karuta::new(&Settings::from(settings)).unwrap()
        };
        let [full, quick] = [false, true].map(|it| new(it).shuffle(&mut proof.shuffler(0)));
        assert_eq!((&quick.hands, quick.narrator.len()), (&full.hands, 2 * cards + dead));
        let kept = full.narrator.iter().filter(|card| quick.narrator.contains(card));
        assert!(kept.eq(&quick.narrator));

        let mut game = new(true);
        game.deal(&quick, Time(0)).unwrap();
        let view = game.view(Viewer::Public);
        assert_eq!(
            Karuta::sample(&view, &mut ChaCha8Rng::seed_from_u64(0)).view(Viewer::Public),
            view
        );

        if let Some(&other) = full.narrator.iter().find(|it| !quick.narrator.contains(it)) {
            let (mut bad, lacking) = (quick.clone(), quick.hands[0][0]);
            *bad.narrator.iter_mut().find(|it| **it == lacking).unwrap() = other;
            let cause = new(true).deal(&bad, Time(0)).unwrap_err().to_string();
            assert_eq!(cause, format!("the narrator lacks {lacking}"));
        }
    }
}

/// The example in `docs/records.md`.
fn one_steal() -> Value {
    let tick = |after: usize, at: i64, tick: Value| json!({"after": after, "at": at, "tick": tick});
    json!({
        "game": "karuta", "options": {"cards": 10}, "deals": [deal("3C")],
        "moves": [
            {"seat": 0, "move": "claim b1", "at": 16_520, "ms": 1400},
            {"seat": 1, "move": "claim b1", "at": 16_610, "ms": 1310},
        ],
        "ticks": [
            tick(0, 40, json!({"shown": 0})), tick(0, 40, json!({"shown": 1})),
            tick(0, 10_040, json!("wake")), tick(0, 15_040, json!("wake")),
            tick(0, 15_100, json!({"shown": 0})), tick(0, 15_100, json!({"shown": 1})),
            tick(2, 16_920, json!("wake")),
        ],
    })
}

fn parsed(record: &Value) -> Record {
    record.to_string().parse().unwrap()
}

#[test]
fn a_record_replays_a_race_by_its_reaction_times() {
    let (game, _) = record::restore::<Karuta>(&parsed(&one_steal())).unwrap();
    let verdict = game.view(Viewer::Public).last.unwrap().verdict;
    assert_eq!(verdict, Verdict::Taken { by: Seat(1), at: at("b1"), tie: false });
}

#[test]
fn a_claim_that_a_record_has_before_the_reveal_is_refused() {
    let mut early = one_steal();
    early["ticks"].as_array_mut().unwrap().truncate(3);
    let error = record::replay(&parsed(&early)).unwrap_err();
    assert_eq!(error.to_string(), "seat 0 cannot \"claim b1\": no reading is open");
}

#[test]
fn ticks_out_of_order_or_for_no_seat_are_refused() {
    for (pointer, value, cause) in [
        ("/ticks/1/after", json!(1), "tick 2 comes after fewer moves than the one before it"),
        ("/ticks/0/tick/shown", json!(2), "tick 0: the seats are 0 to 1"),
    ] {
        let mut broken = one_steal();
        *broken.pointer_mut(pointer).unwrap() = value;
        assert_eq!(record::replay(&parsed(&broken)).unwrap_err().to_string(), cause);
    }
}

/// A reading is open with a right claim in it, after a steal.
fn in_mid_reading() -> Table {
    let mut table = Table::reading("3C 4H");
    table.race(&[(0, "a1", 500), (1, "b1", 900)]);
    table.open_sending();
    table.act(1, "send v1");
    table.read_on();
    table.wait(1200).act(1, "claim x1");
    table
}

#[test]
fn a_game_stored_by_an_earlier_version_is_read_and_goes_on() {
    let mut table = in_mid_reading();
    let stored: Karuta = serde_json::from_str(include_str!("stored.json")).unwrap();
    assert_eq!(stored, table.game);
    table.game = stored;
    assert_eq!((table.wake(), table.left()), (Cue::Continue, [11, 7]));
}
