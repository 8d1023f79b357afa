//! Two people at Karuta. The narrator sets their pace, so their presses come on top of the schedule.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use bettler_testkit::discord::{Button, Message, User};
use rand::Rng;

use crate::table::Table;

const LOOKING_MS: std::ops::Range<u64> = 1200..2800;

/// Claims each card that is read, the host mostly first, until the game is over.
pub(crate) async fn play(table: &mut Table) {
    let mut sides = BTreeMap::new();
    while table.is_playing() {
        let message = table.see_next().await;
        let named = |verb| move |it: &&Button| !it.disabled && it.id.contains(verb);
        if let Some(card) = word_after(&message, "👉") {
            let is_read = |it: &&Button| it.label.trim_end_matches('\u{2800}') == card;
            let found = sides.values().find_map(|side: &Message| {
                Some((side, side.buttons.iter().filter(named(":claim ")).find(is_read)?))
            });
            if let Some((side, button)) = found {
                let guest_first = table.crowd.state().chance.random_ratio(1, 4);
                press_soon(table, &table.people[usize::from(guest_first)], side, button);
            }
        } else if let Some(button) = message.buttons.iter().find(named(":send ")) {
            let owner = table.people.iter().find(|it| message.content.contains(&it.name()));
            press_soon(table, owner.unwrap_or(&table.people[0]), &message, button);
        } else if let Some(button) = message.button("Resume") {
            press_soon(table, &table.people[0], &message, button);
        } else if message.buttons.iter().any(|it| it.id.contains(":claim ")) {
            sides.insert(message.id, message);
        }
    }
}

fn word_after(message: &Message, mark: &str) -> Option<String> {
    Some(message.content.split_once(mark)?.1.split_whitespace().next()?.replace('*', ""))
}

fn press_soon(table: &Table, person: &User, message: &Message, button: &Button) {
    let crowd = table.crowd.clone();
    let due = Instant::now() + Duration::from_millis(crowd.state().chance.random_range(LOOKING_MS));
    let (person, message, id) = (person.clone(), message.clone(), button.id.clone());
    tokio::spawn(async move {
        tokio::time::sleep_until(due.into()).await;
        if person.press(&message, &id).try_acknowledged().await.is_some() {
            crowd.state().noticed.claims.push(due.elapsed());
        }
    });
}
