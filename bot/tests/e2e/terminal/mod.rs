//! `bettler play`.

mod keyboard;
mod piped;
#[cfg(unix)]
mod window;
#[cfg(unix)]
mod games;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod president;

use serde_json::Value;

pub(crate) use keyboard::Keyboard;

fn records(path: &std::path::Path) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
