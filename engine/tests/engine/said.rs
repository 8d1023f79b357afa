//! Checks lists of lines as players say them. The lines in each game's `said.txt` are
//! model-written.
//!
//! `[name]` picks a position. Below it, `meaning: line | line` gives lines that all have that
//! meaning: a move in notation, `no move`, `chat` for what is not even like a move, or `which` and
//! the candidates of a question.

use bettler_engine::Misread;

/// `read` takes the name of a position and a line.
pub(crate) fn check<M: ToString>(list: &str, read: impl Fn(&str, &str) -> Result<M, Misread>) {
    let (mut position, mut wrong, mut count) = ("", Vec::new(), 0);
    for row in list.lines().filter(|row| !row.is_empty() && !row.starts_with('#')) {
        if let Some(name) = row.strip_prefix('[') {
            position = name.trim_end_matches(']');
            continue;
        }
        let (meant, lines) = row.split_once(": ").unwrap();
        for line in lines.split(" | ") {
            let found = match read(position, line) {
                Ok(chosen) => chosen.to_string(),
                Err(_) if meant == "no move" => meant.to_owned(),
                Err(Misread::NoMove) => "chat".to_owned(),
                Err(Misread::Ambiguous(candidates)) => format!("which {}", candidates.join(", ")),
                Err(misread) => format!("{misread:?}"),
            };
            wrong.extend((found != meant).then(|| format!("[{position}] {line}: {found}")));
            count += 1;
        }
    }
    assert!(count > 0 && wrong.is_empty(), "{} of {count}:\n{}", wrong.len(), wrong.join("\n"));
}
