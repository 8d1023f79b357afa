//! Which cards a message names, and which of them the committed game shows its reader.

use bettler_core::port::Content;
use bettler_core::table::{Stage, Table};
use bettler_engine::{Card, CardSet, Game, Seat, Time, Viewer, catalog};
use serde_json::Value;

/// Cards in any spelling that the host uses: `10♦` in words, `10D` in ids and records. A joker is
/// found by its notation only, since the word does not say which.
pub(super) fn named_in(text: &str) -> CardSet {
    let letter = |symbol| match symbol {
        '♣' => 'C',
        '♦' => 'D',
        '♥' => 'H',
        '♠' => 'S',
        other => other,
    };
    let text: String = text.chars().map(letter).collect();
    let words = text.split(|it: char| !it.is_ascii_alphanumeric());
    let spelled = |word: &&str| {
        let has_suit = (2..=3).contains(&word.len()) && word.ends_with(['C', 'D', 'H', 'S']);
        has_suit || matches!(*word, "XB" | "XR")
    };
    words.filter(spelled).filter_map(|word| word.parse::<Card>().ok()).collect()
}

/// Text, alt text, labels and ids.
pub(super) fn all_of(content: &Content) -> String {
    let mut text = content.text().to_string();
    for action in content.actions.iter().flatten() {
        text.extend(["\n", &action.label, " ", &action.id]);
    }
    if let Some(attachment) = &content.attachment {
        text.extend(["\n", &attachment.description]);
    }
    text
}

/// The cards in the engine's view for `seat`, or for the public, and those that its moves name.
pub(super) fn visible(table: &Table, seat: Option<Seat>) -> CardSet {
    type Look = fn(Value, Viewer) -> String;
    fn look<G: Game>() -> (&'static str, Look) {
        (G::NAME, |state, viewer| {
            let game: G = serde_json::from_value(state).unwrap();
            let mut views = vec![game.view(viewer)];
            if let Viewer::Seat(seat) = viewer {
                // Which card `call jack` or `call up` stands for follows from the caller's hand.
                let choices = game.choices(seat);
                for call in choices.iter().filter(|it| it.to_string().starts_with("call")) {
                    let mut called = game.clone();
                    assert!(called.act(seat, call, Time::default()).is_ok());
                    views.push(called.view(viewer));
                }
            }
            serde_json::to_string(&views).unwrap()
        })
    }
    let (Stage::Ongoing(play) | Stage::Finished(play)) = &table.stage else {
        return CardSet::EMPTY;
    };
    let (name, state) = play.game.snapshot().unwrap();
    let (_, look) = catalog!(look).into_iter().find(|(game, _)| *game == name).unwrap();
    let view = look(state, seat.map_or(Viewer::Public, Viewer::Seat));
    let choices = seat.map(|seat| play.game.choices(seat).join(" ")).unwrap_or_default();
    // Everyone knows who has the card that leads President's first round.
    let first_lead = if name == "president" && play.deals == 1 { "3C" } else { "" };
    named_in(&view) | named_in(&choices) | named_in(first_lead)
}
