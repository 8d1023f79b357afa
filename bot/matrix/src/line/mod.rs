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
pub(super) use vocabulary::Vocabulary;

/// No move is longer, and the host would answer a much longer line to say so.
const LONGEST_MOVE_CHARS: usize = 120;
const MOST_NAMES_LOOKED_UP: usize = 20;

#[derive(Debug, PartialEq)]
pub(super) struct Line {
    /// As it was typed.
    pub(super) text: String,
    pub(super) names_bot: bool,
    /// Words and mentions by turns, with words first and last. A mention that only addresses the
    /// bot is left out.
    pieces: Vec<Piece>,
}

impl Line {
    /// `content` is that of a text message.
    pub(super) fn read(content: &Value, me: &UserId) -> Option<Line> {
        // Older clients put the text that a reply answers before it, and all list its author.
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

    /// Whether it has the prefix. Where talk `is_expected`, or the line is long, a prefix that talk
    /// could begin with counts only before the name of a command.
    pub(super) fn is_command(&self, vocabulary: &Vocabulary, is_expected: bool) -> bool {
        let is_long = self.text.chars().nth(LONGEST_MOVE_CHARS).is_some();
        match prefix::split(self.start()) {
            Some((Prefix::Doubtful, rest)) if is_expected || is_long => vocabulary.begins(rest),
            prefixed => prefixed.is_some(),
        }
    }

    /// Gives the people who came as bare links the names that the writer saw.
    pub(super) async fn look_up_names(&mut self, room: &Room) {
        let nameless = self.pieces.iter_mut().filter_map(|piece| match piece {
            Piece::Mention { user, label: label @ None } => Some((user, label)),
            _ => None,
        });
        for (user, label) in nameless.take(MOST_NAMES_LOOKED_UP).collect::<Vec<_>>() {
            let member = room.get_member_no_sync(user).await.ok().flatten();
            *label = member.and_then(|member| member.display_name().map(str::to_owned));
        }
    }

    /// A mention becomes an id where a command takes a player, and a name in what is said.
    pub(super) fn for_host(&self, vocabulary: &Vocabulary, me: &UserId, prefixed: bool) -> String {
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
        line.extend(rest.iter().map(|piece| match piece {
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

/// Less the colon that clients put after a mention, or the stop that keyboards do.
fn after_mention(words: &str) -> &str {
    let is_stop = |letter| ":,.：，。".contains(letter);
    let words = words.trim_start_matches(is_invisible);
    words.strip_prefix(is_stop).unwrap_or(words).trim_start_matches(is_blank)
}
