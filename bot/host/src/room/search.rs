//! `help WORD`: a search of the glossary, the commands and the rules.

use std::collections::HashSet;

use bettler_core::command::{Suggestion, command_line, nearest};
use bettler_core::ids::GameKind;
use bettler_core::port::{Span, Text};
use bettler_core::prose::{Locale, clean_name, say};
use bettler_engine::{Settings, Typed};

const MOST_HITS: usize = 4;
const MOST_CHARS: usize = 1500;

struct Entry {
    /// What it is about, in lower case. A paragraph of the rules has nothing here.
    names: Vec<String>,
    text: Text,
    /// A word that finds it, and a few about it.
    headword: Option<(String, Text)>,
}

fn lower_words(text: &str) -> Vec<String> {
    let text = Typed::fold(text);
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn lines(text: Text) -> Vec<Text> {
    let (mut lines, mut line) = (Vec::new(), Text::default());
    for span in text.0 {
        let Span::Plain(words) = span else {
            line.0.push(span);
            continue;
        };
        for (index, piece) in words.split('\n').enumerate() {
            lines.extend((index > 0).then(|| std::mem::take(&mut line)));
            line.0.push(Span::Plain(piece.to_owned()));
        }
    }
    lines.push(line);
    lines
}

/// Those of the reader's game come first, and go by `settings`.
fn entries(settings: &Settings, locale: Locale) -> Vec<Entry> {
    let usual = Settings::new();
    let settings_of = |game| if game == locale.game() { settings } else { &usual };
    let mut games: Vec<_> = GameKind::all().map(|game| locale.about(game)).collect();
    games.sort_by_key(|it| it.game() != locale.game());
    let of_game =
        |locale: Locale, text| say!(locale, "search-hit", game = locale.of_game("title"), text);
    let command = |offered: Suggestion| {
        let (name, locale) = (offered.name(), locale.about(offered.game));
        let command = command_line(&offered.typed(locale), offered.group, locale);
        let what = locale.of_game(&format!("command-{name}"));
        let headword = Some((name.to_owned(), what.clone()));
        let text = say!(locale, "help-line", command, what);
        Entry { names: vec![name.to_owned()], text, headword }
    };
    let mut entries = Vec::new();
    for &locale in &games {
        for term in locale.game().terms() {
            let text = locale.game().define(term, settings_of(locale.game()), locale);
            let title = text.0.iter().find_map(|span| {
                if let Span::Strong(title) = span { Some(lower_words(title)) } else { None }
            });
            let word = title.as_ref().map_or((*term).to_owned(), |words| words.join(" "));
            let headword = Some((word, locale.of_game("title")));
            let names = title.unwrap_or_default().into_iter().chain([(*term).to_owned()]).collect();
            entries.push(Entry { names, text: of_game(locale, text), headword });
        }
    }
    // A command is listed once, and a move for each game that has it.
    let mut listed = Vec::new();
    for game in games.iter().map(|it| it.game()) {
        for offered in Suggestion::all(game, Some(locale.game()), locale) {
            let is_move = game.moves().iter().any(|known| known.name == offered.name());
            if is_move || !listed.contains(&offered.name()) {
                listed.push(offered.name());
                entries.push(command(offered));
            }
        }
    }
    for &locale in &games {
        let rules = locale.game().how_to_play(settings_of(locale.game()), locale);
        let paragraphs = lines(rules).into_iter().skip(1);
        let paragraphs = paragraphs.map(|text| of_game(locale, text));
        entries.extend(paragraphs.map(|text| Entry { names: Vec::new(), text, headword: None }));
    }
    entries
}

/// What each game's glossary says of `term`.
pub(super) fn definitions(term: &str, locale: Locale) -> Text {
    let games = GameKind::all().filter(|game| game.terms().contains(&term));
    Text::lines(games.map(|game| locale.about(game)).map(|locale| {
        let text = locale.game().define(term, &Settings::new(), locale);
        say!(locale, "search-hit", game = locale.of_game("title"), text)
    }))
}

/// The glossary's words and the commands, each once.
pub(super) fn words(locale: Locale) -> Vec<(String, Text)> {
    let mut seen = HashSet::new();
    let all = entries(&Settings::new(), locale).into_iter().filter_map(|entry| entry.headword);
    all.filter(|(word, _)| seen.insert(word.clone())).collect()
}

pub(super) fn search(typed: &str, settings: &Settings, locale: Locale) -> Text {
    let (entries, mut wanted) = (entries(settings, locale), lower_words(typed));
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
    // The rules may quote the glossary.
    let mut seen = HashSet::new();
    let hits = named.into_iter().chain(others.into_iter().filter(|entry| mentions(entry, &wanted)));
    let hits = hits.filter(|entry| seen.insert(entry.text.to_string()));
    let mut room = MOST_CHARS;
    let fitting = hits.take(MOST_HITS).map_while(|entry| {
        room = room.checked_sub(entry.text.to_string().chars().count())?;
        Some(entry.text.clone())
    });
    let (hits, word) = (Text::paragraphs(fitting), Text::quoted(clean_name(typed)));
    if hits.is_empty() { say!(locale, "search-none", word) } else { hits }
}
