//! The few lines that go with a picture.

use crate::port::Text;

const MOST_LINES: usize = 6;

/// What a line is about, from the most needed to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    /// What is asked, or of whom.
    Status,
    Cards,
    /// How to answer, or where.
    How,
    /// It says which of their tables this is.
    Headline,
    Warnings,
    Premoves,
    Remarks,
    Hint,
    LastMove,
    SideNotes,
    /// What the reader alone was told.
    Told,
    Tip,
    MoveBefore,
}

/// The `lines` in their order, one for each topic, less those for which there is no room.
pub(super) fn brief(lines: impl IntoIterator<Item = (Topic, Text)>) -> Text {
    let lines: Vec<_> = lines.into_iter().filter(|(_, text)| !text.is_empty()).collect();
    let mut topics: Vec<_> = lines.iter().map(|(topic, _)| *topic).collect();
    topics.sort();
    topics.truncate(MOST_LINES);
    let kept = lines.into_iter().filter(|(topic, _)| topics.contains(topic));
    Text::lines(kept.map(|(topic, text)| match topic {
        Topic::Remarks | Topic::SideNotes => text.in_one_line(" · "),
        _ => text.in_one_line(" "),
    }))
}
