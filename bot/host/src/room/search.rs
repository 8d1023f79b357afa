//! `help WORD`: a search of the glossary, the commands and the rules.

use bettler_engine::Typed;

use super::command_line;
use crate::command::{Suggestion, nearest};
use crate::games::GameKind;
use crate::names::clean_name;
use crate::port::{Span, Text};
use crate::prose::{Words, say};

const MOST_HITS: usize = 4;
const MOST_CHARS: usize = 1500;

struct Entry {
    /// What it is about, in lower case. A paragraph of the rules has nothing here.
    names: Vec<String>,
    text: Text,
}

fn lower_words(text: &str) -> Vec<String> {
    let text = Typed::fold(text);
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn lines(text: Text) -> Vec<Text> {
    let mut lines = vec![Text::default()];
    for span in text.0 {
        let Span::Plain(words) = span else {
            lines.last_mut().into_iter().for_each(|line| line.0.push(span.clone()));
            continue;
        };
        for (index, piece) in words.split('\n').enumerate() {
            lines.extend((index > 0).then(Text::default));
            lines
                .last_mut()
                .into_iter()
                .for_each(|line| line.0.push(Span::Plain(piece.to_owned())));
        }
    }
    lines
}

/// Those of the reader's game come first.
fn entries(words: Words) -> Vec<Entry> {
    let mut games: Vec<_> = GameKind::all().map(|game| words.about(game)).collect();
    games.sort_by_key(|it| it.game() != words.game());
    let of_game =
        |words: Words, text| say!(words, "search-hit", game = words.of_game("title"), text = text);
    let command = |offered: Suggestion| {
        let (name, words) = (offered.name(), words.about(offered.game));
        let command = command_line(&offered.typed(words), offered.group, words);
        let what = words.of_game(&format!("command-{name}"));
        Entry {
            names: vec![name.to_owned()],
            text: say!(words, "help-line", command = command, what = what),
        }
    };
    let mut entries = Vec::new();
    for &words in &games {
        for term in words.game().terms() {
            let text = words.of_game(&format!("term-{term}"));
            let title = text.0.iter().find_map(|span| {
                if let Span::Strong(title) = span { Some(lower_words(title)) } else { None }
            });
            let names = title.unwrap_or_default().into_iter().chain([(*term).to_owned()]).collect();
            entries.push(Entry { names, text: of_game(words, text) });
        }
    }
    // A command is listed once, and a move for each game that has it.
    let mut listed = Vec::new();
    for game in games.iter().map(|it| it.game()) {
        for offered in Suggestion::all(game, Some(words.game()), words) {
            let is_move = game.moves().iter().any(|known| known.name == offered.name());
            if is_move || !listed.contains(&offered.name()) {
                listed.push(offered.name());
                entries.push(command(offered));
            }
        }
    }
    for &words in &games {
        let paragraphs = lines(words.of_game("rules")).into_iter().skip(1);
        entries
            .extend(paragraphs.map(|text| Entry { names: Vec::new(), text: of_game(words, text) }));
    }
    entries
}

pub(super) fn search(typed: &str, words: Words) -> Text {
    let (entries, mut wanted) = (entries(words), lower_words(typed));
    let has_all = |own: &[String], wanted: &[String]| {
        !wanted.is_empty() && wanted.iter().all(|word| own.iter().any(|it| it.starts_with(word)))
    };
    let mentions =
        |entry: &Entry, wanted: &[String]| has_all(&lower_words(&entry.text.to_string()), wanted);
    if !entries.iter().any(|entry| has_all(&entry.names, &wanted) || mentions(entry, &wanted)) {
        let names = entries.iter().flat_map(|entry| &entry.names).map(String::as_str);
        wanted = nearest(typed, names).map(str::to_owned).into_iter().collect();
    }
    let (named, others): (Vec<_>, Vec<_>) =
        entries.iter().partition(|entry| has_all(&entry.names, &wanted));
    let hits = named.into_iter().chain(others.into_iter().filter(|entry| mentions(entry, &wanted)));
    let mut room = MOST_CHARS;
    let fitting = hits.take(MOST_HITS).map_while(|entry| {
        room = room.checked_sub(entry.text.to_string().chars().count())?;
        Some(entry.text.clone())
    });
    match Text::paragraphs(fitting) {
        none if none.is_empty() => {
            say!(words, "search-none", word = Text::quoted(clean_name(typed)))
        }
        hits => hits,
    }
}
