//! Prints the tables of computer strength in `docs/computer-players.md`.

mod games;

use bettler_engine::Game;
use bettler_engine::karuta::Karuta;
use games::{Player, measure};

const GAMES: usize = 1000;

fn main() {
    let computers =
        Karuta::LEVELS.iter().map(|&level| (format!("`{level}`"), Player::Computer(level)));
    let others = [
        ("Newcomer", Player::Newcomer),
        ("Practised", Player::Practised),
        ("Blind presser", Player::Blind),
    ];
    let players: Vec<_> =
        computers.clone().chain(others.map(|(name, player)| (name.to_owned(), player))).collect();

    println!("Games won of {GAMES}, in per cent.\n");
    let names: Vec<String> = computers.map(|(name, _)| name).collect();
    println!("| | {} |\n|---|---|---|---|---|", names.join(" | "));
    for (name, player) in &players {
        let wins = Karuta::LEVELS.iter().map(|&level| {
            format!("{:.1}", 100. * measure(*player, Player::Computer(level), 15, GAMES).wins)
        });
        println!("| {name} | {} |", wins.collect::<Vec<_>>().join(" | "));
    }

    println!("\nEach level against itself.\n");
    println!("| | 10 cards | 15 cards | 25 cards | Faults a game |\n|---|---|---|---|---|");
    for &level in Karuta::LEVELS {
        let player = Player::Computer(level);
        let [few, usual, many] = [10, 15, 25].map(|cards| measure(player, player, cards, GAMES));
        println!(
            "| `{level}` | {:.1} s | {:.1} s | {:.1} s | {:.1} |",
            few.median_seconds, usual.median_seconds, many.median_seconds, usual.faults
        );
    }
}
