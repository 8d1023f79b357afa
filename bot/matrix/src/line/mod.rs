//! A typed message as the host is to read it: without the prefix, and with a player as their id.

mod mentions;
mod prefix;
#[cfg(test)]
mod tests;
mod vocabulary;

use matrix_sdk::Room;
use matrix_sdk::ruma::UserId;
use serde_json::Value;

use mentions::Piece;
use prefix::{Prefix, is_blank, is_invisible};
use vocabulary::Takes;
pub(crate) use vocabulary::Vocabulary;

/// No move is longer. A longer line that is taken for one would only earn an error from the host.
const LONGEST_MOVE_CHARS: usize = 120;
const MOST_NAMES_LOOKED_UP: usize = 20;

#[derive(Debug, PartialEq)]
pub(crate) struct Line {
    /// As it was typed.
    pub(crate) text: String,
    pub(crate) names_bot: bool,
    /// Words and mentions by turns, with words first and last. A mention that only addresses the
    /// bot is left out.
    pieces: Vec<Piece>,
}

impl Line {
    /// `content` is that of a text message.
    pub(crate) fn read(content: &Value, me: &UserId) -> Option<Line> {
        // Older clients quote the answered message at the start of a reply, and all clients list
        // its author among the mentions. Neither counts.
        let replies = content["m.relates_to"]["m.in_reply_to"].is_object();
        let own = content["body"].as_str()?.lines().skip_while(|it| replies && it.starts_with('>'));
        let text = own.collect::<Vec<_>>().join("\n").trim().to_owned();
        let mut pieces = mentions::read(&text, content["formatted_body"].as_str());

        let listed = content["m.mentions"]["user_ids"].as_array();
        let listed = listed.is_some_and(|users| users.iter().any(|user| user == me.as_str()));
        let names_bot = (listed && !replies)
            || text.contains(me.as_str())
            || pieces.iter().any(|piece| mentions(piece, me));
        if let [first, bot, Piece::Words(rest), ..] = &mut pieces[..]
            && is_empty(first)
            && mentions(bot, me)
        {
            *rest = after_mention(rest).to_owned();
            pieces.drain(..2);
        }
        Some(Line { text, names_bot, pieces })
    }

    /// Whether it has the prefix. An ambiguous prefix, such as `¡`, needs a command's name after it
    /// if the line is long or talk `is_expected`.
    pub(crate) fn is_command(&self, vocabulary: &Vocabulary, is_expected: bool) -> bool {
        let is_long = self.text.chars().nth(LONGEST_MOVE_CHARS).is_some();
        match prefix::split(self.start()) {
            Some((Prefix::Ambiguous, rest)) if is_expected || is_long => vocabulary.begins(rest),
            prefixed => prefixed.is_some(),
        }
    }

    /// Fills in the display names of the people who are mentioned by a bare link.
    pub(crate) async fn look_up_names(&mut self, room: &Room) {
        let nameless = self.pieces.iter_mut().filter_map(|piece| match piece {
            Piece::Mention { user, label: label @ None } => Some((user, label)),
            _ => None,
        });
        for (user, label) in nameless.take(MOST_NAMES_LOOKED_UP).collect::<Vec<_>>() {
            let member = room.get_member_no_sync(user).await.ok().flatten();
            *label = member.and_then(|member| member.display_name().map(str::to_owned));
        }
    }

    /// The line as the host reads it. A mention becomes a user id where the command takes a player,
    /// and a display name anywhere else.
    pub(crate) fn for_host(&self, vocabulary: &Vocabulary, me: &UserId, prefixed: bool) -> String {
        let start = self.start();
        let start = prefix::split(start).filter(|_| prefixed).map_or(start, |(_, rest)| rest);
        let mut rest = self.pieces.get(1..).unwrap_or_default();
        if let [before @ .., bot, last] = rest
            && mentions(bot, me)
            && is_empty(last)
            && vocabulary.takes(start) == Some(Takes::Other)
        {
            rest = before;
        }
        let mut line = start.to_owned();
        if let [Piece::Mention { user, .. }, Piece::Words(next), more @ ..] = rest
            && vocabulary.awaits_player(start)
        {
            line = format!("{} {user} {}", start.trim_end_matches(is_blank), after_mention(next));
            rest = more;
        }
        let takes_people = vocabulary.takes(start) == Some(Takes::People);
        line.extend(rest.iter().map(|piece| match piece {
            Piece::Mention { user, .. } if takes_people => user.as_str(),
            Piece::Words(words) | Piece::Mention { label: Some(words), .. } => words.as_str(),
            Piece::Mention { user, label: None } => user.as_str(),
        }));
        line.trim().to_owned()
    }

    /// The words before any mention.
    fn start(&self) -> &str {
        match self.pieces.first() {
            Some(Piece::Words(words)) => words,
            _ => "",
        }
    }
}

fn mentions(piece: &Piece, who: &UserId) -> bool {
    matches!(piece, Piece::Mention { user, .. } if user == who)
}

fn is_empty(piece: &Piece) -> bool {
    matches!(piece, Piece::Words(words) if after_mention(words).is_empty())
}

/// `words` without the colon that clients put after a mention, or the full stop that keyboards do.
fn after_mention(words: &str) -> &str {
    let is_stop = |letter| ":,.：，。".contains(letter);
    let words = words.trim_start_matches(is_invisible);
    words.strip_prefix(is_stop).unwrap_or(words).trim_start_matches(is_blank)
}
