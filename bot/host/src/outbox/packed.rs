//! A sheet at rest. Every table keeps all of its messages, and as spans and buttons they would take
//! most of its memory.

use super::{Picture, Sheet};
use crate::port::{Attachment, Content};

#[derive(Debug)]
pub(crate) struct Packed {
    words: Box<[u8]>,
    attachment: Option<Box<Attachment>>,
    picture: Option<Box<Picture>>,
    /// The number of the last move that it holds.
    pub(super) last_move: Option<u32>,
}

impl From<Sheet> for Packed {
    fn from(Sheet { content, picture, instead }: Sheet) -> Packed {
        let Content { head, moves, foot, attachment, actions, poll } = content;
        let last_move = moves.last().map(|line| line.number);
        let words = rmp_serde::to_vec(&(head, moves, foot, actions, poll, instead));
        Packed {
            // A copy of the exact size leaves no gap behind it.
            words: words.expect("a Vec takes any write").as_slice().into(),
            attachment: attachment.map(Box::new),
            picture: picture.map(Box::new),
            last_move,
        }
    }
}

impl Packed {
    pub(super) fn has_picture(&self) -> bool {
        self.picture.is_some()
    }

    pub(crate) fn unpack(&self) -> Sheet {
        let (head, moves, foot, actions, poll, instead) =
            rmp_serde::from_slice(&self.words).expect("the words were packed from these types");
        let attachment = self.attachment.as_deref().cloned();
        let content = Content { head, moves, foot, attachment, actions, poll };
        Sheet { content, picture: self.picture.as_deref().cloned(), instead }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::port::{Account, Action, Emphasis, MoveLine, Place, Platform, Span, Text};

    #[test]
    fn a_sheet_comes_back_as_it_was_with_every_kind_of_span() {
        let (platform, words) = (Platform("chat".into()), || "Émile ♠\n".to_owned());
        let head = Text(vec![
            Span::Plain(words()),
            Span::Strong(words()),
            Span::Code(words()),
            Span::Quoted(words()),
            Span::Mention {
                account: Account { platform: platform.clone(), id: "7".into() },
                name: words(),
            },
            Span::Place(Place { platform, id: "8".into() }),
            Span::Countdown { until: crate::Time(i64::MAX), words: words() },
        ]);
        let button =
            Action { id: "skip".into(), label: words(), emphasis: Emphasis::Go, enabled: false };
        let content = Content {
            head,
            moves: vec![MoveLine { number: 3, text: Text::plain("move") }],
            foot: Text::plain("foot"),
            attachment: Some(Attachment {
                file_name: "record.json".into(),
                bytes: vec![0, 255],
                description: words(),
            }),
            actions: vec![vec![button]],
            poll: true,
        };
        let instead = Text::plain("instead");
        let sheet = Sheet { content: content.clone(), picture: None, instead: instead.clone() };
        let packed = Packed::from(sheet);
        let sheet = packed.unpack();
        assert_eq!((sheet.content, sheet.instead, packed.last_move), (content, instead, Some(3)));
    }
}
