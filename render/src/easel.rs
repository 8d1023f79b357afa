//! Puts pieces on the canvas.

use bettler_engine::Card;
use tiny_skia::Pixmap;

use crate::art::{Cloth, Face, Icon, Panel, Plain, SHADOW};
use crate::canvas::Canvas;
use crate::layout::{HEADER, NOTE_HEIGHT, Rect, card_height};
use crate::palette::{self, Colour, GOLD, INK, MIST, PAPER};
use crate::pieces::{Piece, Pieces};
use crate::scene::HandCard;
use crate::sprite::Sprite;
use crate::style::Style;
use crate::text::{Line, SMALLEST};

/// A narrower card shows its index alone.
pub(crate) const NARROWEST_FACE: i32 = 90;
/// On either side of a note's text.
pub(crate) const NOTE_PADDING: i32 = 14;

/// A picture in the making.
pub(crate) struct Easel<'a> {
    pieces: &'a Pieces,
    canvas: &'a mut Canvas,
    pub style: Style,
}

impl<'a> Easel<'a> {
    /// The canvas may hold an old picture, so a scene begins with its backdrop.
    pub(crate) fn new(pieces: &'a Pieces, canvas: &'a mut Canvas, style: Style) -> Easel<'a> {
        Easel { pieces, canvas, style }
    }

    pub(crate) fn put(&mut self, piece: Piece, x: i32, y: i32) {
        self.canvas.stamp(&self.pieces.get(piece), x, y);
    }

    /// Draws what no other picture will need, without keeping it.
    pub(crate) fn put_once(&mut self, drawing: &Pixmap, x: i32, y: i32) {
        self.canvas.stamp(&Sprite::new(drawing), x, y);
    }

    pub(crate) fn panel(&mut self, panel: Panel, at: Rect) {
        let piece = Piece::Panel { panel, width: at.width, height: at.height };
        self.put(piece, at.x - SHADOW, at.y - SHADOW);
    }

    pub(crate) fn icon(&mut self, icon: Icon, size: i32, colour: Colour, (x, y): (i32, i32)) {
        self.put(Piece::Icon { icon, size, colour }, x - size / 2, y - size / 2);
    }

    /// Draws at the left end of `row`, and takes that room from it.
    pub(crate) fn put_left(&mut self, row: &mut Rect, piece: Piece, gap: i32) {
        let sprite = self.pieces.get(piece);
        self.canvas.stamp(&sprite, row.x, row.centre().1 - sprite.height / 2);
        row.x += sprite.width + gap;
        row.width -= sprite.width + gap;
    }

    /// Draws at the right end of `row`, and takes that room from it.
    pub(crate) fn put_right(&mut self, row: &mut Rect, piece: Piece, gap: i32) {
        let sprite = self.pieces.get(piece);
        self.canvas.stamp(&sprite, row.right() - sprite.width, row.centre().1 - sprite.height / 2);
        row.width -= sprite.width + gap;
    }

    pub(crate) fn width_of(&self, line: Line) -> i32 {
        self.pieces.get(Piece::Text(line)).width
    }

    pub(crate) fn text_centred(&mut self, line: Line, (x, y): (i32, i32)) {
        let sprite = self.pieces.get(Piece::Text(line));
        self.canvas.stamp(&sprite, x - sprite.width / 2, y - sprite.height / 2);
    }

    pub(crate) fn backdrop(&mut self, cloth: Cloth) {
        self.put(Piece::Backdrop(cloth), 0, 0);
    }

    pub(crate) fn header(&mut self, heading: &str, caption: &str) {
        let mut row = HEADER;
        let caption = |room| Line::new(caption, 36, room, PAPER);
        let room = (row.width - self.width_of(caption(row.width)) - 28).max(row.width / 3);
        self.put_left(&mut row, Piece::Text(Line::new(heading, 30, room, MIST)), 28);
        let caption = Piece::Text(caption(row.width));
        self.put_right(&mut row, caption, 0);
    }

    /// `None` lies face down.
    pub(crate) fn card(&mut self, card: Option<Card>, at: Rect) {
        match card {
            Some(card) => self.face(HandCard::new(card), at, (at.width, at.height)),
            None => {
                let piece =
                    Piece::Back { back: self.style.back, width: at.width, height: at.height };
                self.put(piece, at.x - SHADOW, at.y - SHADOW);
            }
        }
    }

    /// A large card keeps its rank and suit to `window`, the top left part that nothing covers.
    pub(crate) fn face(&mut self, held: HandCard, at: Rect, window: (i32, i32)) {
        let (face, Rect { width, height, .. }) = (self.look(held), at);
        if self.style.large {
            self.plain_face(held, at, window);
        } else if width < NARROWEST_FACE {
            self.on_paper(
                false,
                at,
                [Piece::Tile { card: face.card, ink: face.ink, width, height }],
            );
        } else {
            let at = Rect { height: card_height(width), ..at };
            self.on_paper(face.dimmed, at, [Piece::Face { face, width }]);
        }
    }

    /// A large card, whatever the style.
    pub(crate) fn plain_face(&mut self, held: HandCard, at: Rect, window: (i32, i32)) {
        let Face { card, ink, dimmed, trump } = self.look(held);
        let plain = Plain { ink, dimmed, size: (at.width, at.height), window };
        let layers = [
            Piece::Rank { rank: card.rank(), plain },
            Piece::Suit { suit: card.suit(), trump, plain },
        ];
        self.on_paper(dimmed, at, layers);
    }

    fn on_paper(&mut self, dimmed: bool, at: Rect, layers: impl IntoIterator<Item = Piece>) {
        self.put(
            Piece::Paper { dimmed, width: at.width, height: at.height },
            at.x - SHADOW,
            at.y - SHADOW,
        );
        for layer in layers {
            self.put(layer, at.x, at.y);
        }
    }

    fn look(&self, HandCard { card, playable, trump, chosen, .. }: HandCard) -> Face {
        let ink = palette::ink(card.suit(), self.style.four_colour);
        Face { card, ink, dimmed: playable == Some(false) && !chosen, trump }
    }

    /// The tick or mark of a card that has one.
    pub(crate) fn mark(&mut self, held: HandCard, size: i32, centre: (i32, i32)) {
        if held.chosen {
            self.icon(Icon::Best, size, GOLD, centre);
        } else if held.marked {
            self.icon(Icon::Mark, size, PAPER, centre);
        }
    }

    /// A word or two on a pill, in the middle of `room`.
    pub(crate) fn note(&mut self, text: &str, room: Rect) {
        let line = Line::new(text, SMALLEST + 2, room.width - 2 * NOTE_PADDING, INK)
            .four_colour(self.style.four_colour);
        let width = self.width_of(line.clone());
        if width > 0 {
            let pill = room.centred(width + 2 * NOTE_PADDING, NOTE_HEIGHT);
            self.panel(Panel::Note, pill);
            self.put_left(&mut pill.grown(-NOTE_PADDING), Piece::Text(line), 0);
        }
    }
}
