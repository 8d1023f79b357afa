//! What must hold for any file of records. The fuzzer in `fuzz/` compiles this file and the ones
//! that it uses too.

use std::io::BufReader;

use serde_json::json;

use super::lines::Lines;
use super::{transcript, verdict};
use crate::text_file;

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let hand = |ranks: [&str; 3]| {
        ranks.map(|rank| ["C", "D", "H", "S"].map(|suit| rank.to_owned() + suit)).concat()
    };
    let record = json!({
        "game": "bettler", "options": {"seats": 3}, "names": ["Änn", "Ben\u{1b}[2J"],
        "deals": [{"first": 0, "hands": [
            hand(["6", "7", "8"]), hand(["9", "10", "J"]), hand(["Q", "K", "A"]),
        ]}],
        "moves": [{"seat": 0, "move": "play 6C 6D"}, {"seat": 1, "move": "skip"}],
    });
    let file = format!("\u{feff}{record}\r\n\r\n{record:#}\n{}\r", json!({"game": "karuta"}));
    vec![
        record.to_string().into(),
        file.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        file.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        file.into(),
    ]
}

pub(crate) fn check(file: &[u8]) {
    let lines = |chunk: usize| {
        let lines = Lines::new(BufReader::with_capacity(chunk, text_file::decoded(file)));
        lines.map(Result::unwrap).collect::<Vec<_>>()
    };
    let read = lines(8192);
    assert!(read == lines(7), "the lines depend on how the input arrives");
    assert!(read.is_sorted_by(|one, next| one.number < next.number));
    for line in &read {
        let shown = match verdict::check(line) {
            Ok((record, replay)) => transcript::accepted(line.number, &record, &replay),
            Err(refused) => {
                let shown = transcript::refused(line.number, &refused.error, refused.at);
                assert!(shown.len() <= 1000 && !shown.contains('\n'), "{shown}");
                shown
            }
        };
        assert!(shown.starts_with(&format!("Line {}: ", line.number)));
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
    }
}
