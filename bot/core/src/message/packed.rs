//! A message's body, compressed while the outbox holds it. Every table keeps all of its wanted
//! messages, and as spans, buttons and scenes they would about double its memory.

use lz4_flex::block::{compress_prepend_size, decompress_size_prepended};

use super::Unpainted;
use crate::port::{Attachment, Content};

#[derive(Debug)]
pub struct Packed {
    /// MessagePack, compressed.
    bytes: Box<[u8]>,
    attachment: Option<Box<Attachment>>,
    has_picture: bool,
    /// The number of the last move that it holds.
    pub last_move: Option<u32>,
}

impl From<Unpainted> for Packed {
    fn from(Unpainted { content, picture, instead }: Unpainted) -> Packed {
        let Content { head, moves, foot, attachment, actions, poll } = content;
        let (has_picture, last_move) = (picture.is_some(), moves.last().map(|line| line.number));
        let plain = rmp_serde::to_vec(&(head, moves, foot, actions, poll, instead, picture));
        let bytes = compress_prepend_size(&plain.expect("a Vec takes any write"));
        Packed {
            // Copied, because shrinking the buffer in place would fragment the heap.
            bytes: bytes.as_slice().into(),
            attachment: attachment.map(Box::new),
            has_picture,
            last_move,
        }
    }
}

impl Packed {
    /// Whether sending it takes an upload.
    pub fn has_file(&self) -> bool {
        self.has_picture || self.attachment.is_some()
    }

    pub fn unpack(&self) -> Unpainted {
        let plain = decompress_size_prepended(&self.bytes).expect("it was compressed so");
        let (head, moves, foot, actions, poll, instead, picture) =
            rmp_serde::from_slice(&plain).expect("it was packed from these types");
        let attachment = self.attachment.as_deref().cloned();
        let content = Content { head, moves, foot, attachment, actions, poll };
        Unpainted { content, picture, instead }
    }
}

#[cfg(test)]
mod tests {
    use bettler_engine::{CardSet, Rank, Seat};
    use bettler_render::{Hand, HandCard, Scene, Style, Tricks};

    use super::*;
    use crate::message::Picture;
    use crate::port::{Account, Action, Emphasis, MoveLine, Place, Platform, Span, Text};

    #[test]
    fn a_body_comes_back_as_it_was_with_every_kind_of_span() {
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
            Span::Countdown { until: bettler_engine::Time(i64::MAX), words: words() },
        ]);
        let button = Action {
            id: "skip".into(),
            label: words(),
            emphasis: Emphasis::Go,
            enabled: false,
            cards: CardSet::EMPTY,
        };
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
        let body = Unpainted { content: content.clone(), picture: None, instead: instead.clone() };
        let packed = Packed::from(body);
        let body = packed.unpack();
        assert_eq!((body.content, body.instead, packed.last_move), (content, instead, Some(3)));
    }

    #[test]
    fn a_picture_comes_back_with_every_card() {
        let cards = CardSet::from_rank_up(Rank::ALL[0]).iter().map(HandCard::new).collect();
        let hand = Some(Hand { seat: Seat(4), cards });
        let scene =
            Scene::Tricks(Tricks { heading: "Émile ♠".into(), hand, ..Tricks::default() });
        let style = Style { large: true, ..Style::default() };
        let picture = Some(Picture {
            scene: scene.clone(),
            style,
            description: "alt".into(),
            brief: Text::plain("brief"),
        });
        let packed = Packed::from(Unpainted { picture, ..Unpainted::default() });
        let back = packed.unpack().picture.unwrap();
        assert_eq!((back.scene, back.style, back.description), (scene, style, "alt".into()));
        assert!(packed.has_picture);
    }
}
