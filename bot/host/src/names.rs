//! People's names: made safe to show, and told apart.

use bettler_engine::Seat;
use bettler_render::Player;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

use crate::port::Text;
use crate::prose::{Words, say};
use crate::settings::MAX_NAME_GRAPHEMES;
use crate::store::{PlayerId, Profile};
use crate::table::{Exit, Line, Who};

/// Of codes and tags. No vowels, so that one is never a word, and nothing that can be misread.
pub(crate) const CODE_LETTERS: &[u8] = b"BCDFGHJKMNPQRSTVWXZ23456789";
/// Marks computers in text. No person's name can hold it.
const ROBOT: char = '🤖';
const SHORT_NAME_GRAPHEMES: usize = 9;
/// Enough for a family emoji or a stacked syllable, but not for a tower of accents.
const MAX_CHARS_PER_GRAPHEME: usize = 7;
/// Letters and symbols that draw nothing.
const BLANKS: [char; 5] = ['\u{115F}', '\u{1160}', '\u{3164}', '\u{FFA0}', '\u{2800}'];

/// One line of at most `most` visible characters, with nothing in it that is unseen or that steers
/// the text around it. It is empty if nothing visible is left.
pub(crate) fn clean(raw: &str, most: usize) -> String {
    let kept = |letter: &char| {
        // Scripts and emoji need the two joiners.
        matches!(letter, '\u{200C}' | '\u{200D}')
            || !(letter.general_category_group() == GeneralCategoryGroup::Other
                || BLANKS.contains(letter)
                || *letter == ROBOT)
    };
    let visible = |grapheme: &&str| {
        grapheme.chars().next().is_some_and(|first| {
            first.general_category() != GeneralCategory::Format
                && first.general_category_group() != GeneralCategoryGroup::Mark
        })
    };
    let spaced =
        raw.chars().take(2000).map(|letter| if letter.is_whitespace() { ' ' } else { letter });
    let letters: String = spaced.filter(kept).collect();
    let words =
        letters.split(' ').map(|word| word.graphemes(true).filter(visible).collect::<Vec<_>>());
    let graphemes = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(&" ");
    let cut = graphemes.len() > most;
    let shown = graphemes.iter().take(most - usize::from(cut));
    let name: String =
        shown.flat_map(|grapheme| grapheme.chars().take(MAX_CHARS_PER_GRAPHEME)).collect();
    if cut { format!("{}…", name.trim_end()) } else { name }
}

pub(crate) fn clean_name(raw: &str) -> String {
    clean(raw, MAX_NAME_GRAPHEMES)
}

/// Equal for names that differ only in case or in look-alike letters.
pub(crate) fn likeness(name: &str) -> String {
    let seen = name
        .chars()
        .filter(|letter| !matches!(letter, '\u{200C}' | '\u{200D}' | '\u{FE00}'..='\u{FE0F}'));
    // A capital I looks like an l, so all three have to fall together.
    unicode_security::skeleton(&seen.collect::<String>().to_lowercase())
        .collect::<String>()
        .to_lowercase()
        .replace('i', "l")
}

/// Names that look alike get their position in the list, counted from 1.
pub(crate) fn tell_apart(names: &mut [String]) {
    let numbered = |(index, name): (usize, &mut String)| *name = format!("{name} ({})", index + 1);
    let likenesses = |names: &[String]| names.iter().map(|name| likeness(name)).collect::<Vec<_>>();
    let shared =
        |all: &[String], index: usize| all.iter().filter(|other| **other == all[index]).count() > 1;
    let before = likenesses(names);
    names.iter_mut().enumerate().filter(|(index, _)| shared(&before, *index)).for_each(numbered);
    // Someone may be called "Ann (2)" already.
    let after = likenesses(names);
    if (0..after.len()).any(|index| shared(&after, index)) {
        names
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| !shared(&before, *index))
            .for_each(numbered);
    }
}

/// A name with its player's tag, which nobody can imitate.
pub(crate) fn tagged(name: &str, player: PlayerId, words: Words) -> Text {
    let name = if name.is_empty() { say!(words, "nameless") } else { Text::quoted(name) };
    Text::join([name, Text::code(format!("#{}", player.tag()))], " ")
}

/// The people whom a table names.
#[derive(Clone, Default)]
pub(crate) struct Cast(Vec<Profile>);

impl Cast {
    pub(crate) fn get(&self, player: PlayerId) -> Option<&Profile> {
        self.0.iter().find(|profile| profile.id == player)
    }

    pub(crate) fn is_outdated_by(&self, profile: &Profile) -> bool {
        self.get(profile.id).is_some_and(|known| known != profile)
    }

    pub(crate) fn admit(&mut self, profile: Profile) {
        self.0.retain(|known| known.id != profile.id);
        self.0.push(profile);
    }

    pub(crate) fn extend(&mut self, other: &Cast) {
        other.0.iter().for_each(|profile| self.admit(profile.clone()));
    }

    pub(crate) fn only(&self, players: impl Iterator<Item = PlayerId>) -> Cast {
        let players: Vec<_> = players.collect();
        Cast(self.0.iter().filter(|profile| players.contains(&profile.id)).cloned().collect())
    }

    /// A distinct name for each seat of `lineup`.
    pub(crate) fn company(&self, lineup: &[Who], words: Words) -> Company {
        let name = |(index, who): (usize, &Who)| match who {
            Who::Computer(number) => say!(words, "computer-name", number = *number).to_string(),
            Who::Person(player) => match self.get(*player) {
                Some(profile) if !profile.name_in(words.server()).is_empty() => {
                    profile.name_in(words.server()).to_owned()
                }
                Some(profile) if profile.is_gone() => say!(words, "forgotten").to_string(),
                _ => say!(words, "seat-name", number = index + 1).to_string(),
            },
        };
        let mut names: Vec<_> = lineup.iter().enumerate().map(name).collect();
        tell_apart(&mut names);
        let sitter = |(name, who): (String, &Who)| Sitter {
            name,
            computer: who.player().is_none(),
            held: false,
            stand_in: None,
        };
        Company { sitters: names.into_iter().zip(lineup).map(sitter).collect(), scores: Vec::new() }
    }

    /// Like [`company`](Cast::company), with a scorecard that goes by person.
    pub(crate) fn scored(&self, lineup: &[Who], lines: &[Line], words: Words) -> Company {
        if lines.is_empty() {
            return self.company(lineup, words);
        }
        let names = self.names(lineup, lines, words);
        let score = |(line, name): (&Line, Text)| Score {
            seat: line.seat,
            name,
            points: line.points.clone(),
        };
        // Whoever has a seat now comes after those who had it before.
        let mut scores: Vec<_> = lines.iter().zip(names).collect();
        scores.sort_by_key(|(line, _)| (line.seat, lineup.contains(&line.who)));
        Company { scores: scores.into_iter().map(score).collect(), ..self.company(lineup, words) }
    }

    /// The name for each of `lines`, with a word on who left or came.
    pub(crate) fn names(&self, lineup: &[Who], lines: &[Line], words: Words) -> Vec<Text> {
        let earlier = lines.iter().map(|line| line.who).filter(|who| !lineup.contains(who));
        let everyone: Vec<_> = lineup.iter().copied().chain(earlier).collect();
        let company = self.company(&everyone, words);
        let name = |line: &Line| {
            let index = everyone.iter().position(|who| *who == line.who).unwrap_or_default();
            let note = match line.exit {
                Some(Exit::Left) => "left",
                Some(Exit::TimedOut) => "timed-out",
                Some(Exit::Resigned) => "resigned",
                Some(Exit::StandIn) => "stand-in",
                Some(Exit::Removed) => "removed",
                None if line.from > 0 => "came",
                None if !lineup.contains(&line.who) => "left",
                None => "none",
            };
            let name = company.name(Seat(index as u8));
            say!(words, "scored-name", name = name, note = note, hand = line.from + 1)
        };
        lines.iter().map(name).collect()
    }
}

/// Who sits in each seat.
pub(crate) struct Company {
    sitters: Vec<Sitter>,
    /// Empty where everyone has their seat's points.
    scores: Vec<Score>,
}

/// A line of the scorecard.
#[derive(Clone)]
pub(crate) struct Score {
    pub(crate) seat: Seat,
    pub(crate) name: Text,
    /// For each deal; `None` where it was not theirs.
    pub(crate) points: Vec<Option<i32>>,
}

impl Score {
    pub(crate) fn total(&self) -> i32 {
        self.points.iter().flatten().sum()
    }

    pub(crate) fn last(&self) -> i32 {
        self.points.last().copied().flatten().unwrap_or(0)
    }
}

struct Sitter {
    name: String,
    /// The seat is a computer's own.
    computer: bool,
    /// A computer plays it for a person.
    held: bool,
    stand_in: Option<Text>,
}

impl Company {
    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.sitters.len())
    }

    pub(crate) fn hold(&mut self, seat: Seat) {
        self.sitters[seat.index()].held = true;
    }

    /// Has `seat` go by a name that says that a computer played it.
    pub(crate) fn credit_stand_in(&mut self, seat: Seat, words: Words) {
        self.sitters[seat.index()].stand_in =
            Some(say!(words, "stand-in-name", name = self.name(seat)));
    }

    pub(crate) fn scores(&self) -> &[Score] {
        &self.scores
    }

    /// That of whoever has `seat` now, if it may differ from the seat's.
    pub(crate) fn score(&self, seat: Seat) -> Option<&Score> {
        self.scores.iter().rfind(|score| score.seat == seat)
    }

    /// The points of whoever has `seat` now. `of_seat` is what the game has for the seat.
    pub(crate) fn total(&self, seat: Seat, of_seat: i32) -> i32 {
        self.score(seat).map_or(of_seat, Score::total)
    }

    pub(crate) fn is_held(&self, seat: Seat) -> bool {
        self.sitters.get(seat.index()).is_some_and(|sitter| sitter.held)
    }

    /// The name without a computer's mark.
    pub(crate) fn bare(&self, seat: Seat) -> &str {
        self.sitters.get(seat.index()).map_or("", |sitter| &sitter.name)
    }

    pub(crate) fn name(&self, seat: Seat) -> Text {
        match self.sitters.get(seat.index()) {
            Some(Sitter { stand_in: Some(name), .. }) => name.clone(),
            Some(Sitter { name, computer: true, .. }) => Text::plain(format!("{ROBOT} {name}")),
            _ => Text::quoted(self.bare(seat)),
        }
    }

    /// For a line that must not wrap on a phone, at a table with one computer at most.
    pub(crate) fn short_name(&self, seat: Seat) -> Text {
        if self.sitters.get(seat.index()).is_some_and(|sitter| sitter.computer) {
            return Text::plain(ROBOT);
        }
        let mut names: Vec<_> =
            self.sitters.iter().map(|it| clean(&it.name, SHORT_NAME_GRAPHEMES)).collect();
        tell_apart(&mut names);
        Text::quoted(names.get(seat.index()).cloned().unwrap_or_default())
    }

    /// For a picture.
    pub(crate) fn player(&self, seat: Seat, words: Words) -> Player {
        Player {
            name: self.bare(seat).to_owned(),
            fallback_name: say!(words, "seat-name", number = seat.0 + 1).to_string(),
            computer: self.sitters.get(seat.index()).is_some_and(|it| it.computer || it.held),
        }
    }
}
