//! Sheepshead's moves as people say them.

use std::collections::BTreeMap;

use bettler_engine::Game;
use bettler_engine::sheepshead::Sheepshead;
use serde_json::json;

use super::table::{PLAIN, SPADES_CALLED, Table, UNDER};

#[test]
fn moves_are_read_as_people_say_them() {
    let five = |deal| Table::new(json!({})).dealt(deal);
    let jack = Table::new(json!({"partner": "jack-of-diamonds"})).dealt("JD JH JS 7C 8C 9C");
    let cracking = Table::new(json!({"crack": true})).dealt(PLAIN).after(SPADES_CALLED);
    let tables = BTreeMap::from([
        ("picking", five(PLAIN)),
        ("calling", five(PLAIN).after("pass, pass, pick")),
        ("calling the jack", jack.after("pick")),
        ("calling under", five(UNDER).after("pass, pick")),
        ("laying under", five(UNDER).after("pass, pick, call AC under")),
        ("burying", five(PLAIN).after("pass, pass, pick, call AS")),
        ("playing", five(PLAIN).after(SPADES_CALLED)),
        ("recracking", cracking.clone().after("crack")),
        ("cracking", cracking),
    ]);
    crate::said::check(include_str!("said.txt"), |position, line| {
        let table = &tables[position];
        Sheepshead::interpret(&table.view(table.asked().unwrap().0), line)
    });
}
