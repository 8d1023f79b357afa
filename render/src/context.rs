//! The drawing operations that all scenes share.

use bettler_engine::Card;
use tiny_skia::Pixmap;

use crate::art::{Backdrop, Face, Icon, Panel, Pip, Plain, SHADOW};
use crate::avatar::{AvatarSize, Avatars};
use crate::canvas::Canvas;
use crate::layout::{HEADER, Rect, card_height};
use crate::palette::{self, Colour, GOLD, INK, MIST, PAPER};
use crate::scene::{AvatarKey, HandCard};
use crate::sprite::Sprite;
use crate::sprite_cache::{SpriteCache, SpriteKey};
use crate::style::Style;
use crate::text::{Line, MIN_FONT_SIZE};

/// A narrower card shows its index alone.
pub(crate) const MIN_FACE_WIDTH: i32 = 90;
/// On either side of a note's text.
const NOTE_PADDING: i32 = 14;

/// The state of one picture while it is drawn.
pub(crate) struct DrawContext<'a> {
    sprites: &'a SpriteCache,
    canvas: &'a mut Canvas,
    avatars: Avatars<'a>,
    pub style: Style,
}

impl<'a> DrawContext<'a> {
    /// A scene begins with [`backdrop`](Self::backdrop).
    pub(crate) fn new(
        sprites: &'a SpriteCache,
        canvas: &'a mut Canvas,
        avatars: Avatars<'a>,
        style: Style,
    ) -> DrawContext<'a> {
        DrawContext { sprites, canvas, avatars, style }
    }

    pub(crate) fn put(&mut self, key: SpriteKey, x: i32, y: i32) {
        self.canvas.stamp(self.sprites.get(key), x, y);
    }

    /// Draws a pixmap without caching it, for what no other picture will need.
    pub(crate) fn put_uncached(&mut self, drawing: &Pixmap, x: i32, y: i32) {
        self.canvas.stamp(Sprite::new(drawing).into(), x, y);
    }

    pub(crate) fn panel(&mut self, panel: Panel, at: Rect) {
        let key = SpriteKey::Panel { panel, width: at.width, height: at.height };
        self.put(key, at.x - SHADOW, at.y - SHADOW);
    }

    pub(crate) fn icon(&mut self, icon: Icon, size: i32, colour: Colour, (x, y): (i32, i32)) {
        self.put(SpriteKey::Icon { icon, size, colour }, x - size / 2, y - size / 2);
    }

    /// Draws at the left end of `row`, and shrinks `row` by the sprite's width and `gap`.
    pub(crate) fn put_left(&mut self, row: &mut Rect, key: SpriteKey, gap: i32) {
        let sprite = self.sprites.get(key);
        self.canvas.stamp(sprite.clone(), row.x, row.centre().1 - sprite.height / 2);
        row.x += sprite.width + gap;
        row.width -= sprite.width + gap;
    }

    /// Draws at the right end of `row`, and shrinks `row` by the sprite's width and `gap`.
    pub(crate) fn put_right(&mut self, row: &mut Rect, key: SpriteKey, gap: i32) {
        let sprite = self.sprites.get(key);
        self.canvas.stamp(
            sprite.clone(),
            row.right() - sprite.width,
            row.centre().1 - sprite.height / 2,
        );
        row.width -= sprite.width + gap;
    }

    pub(crate) fn width_of(&self, line: Line) -> i32 {
        self.sprite_width(SpriteKey::Text(line))
    }

    pub(crate) fn sprite_width(&self, key: SpriteKey) -> i32 {
        self.sprites.get(key).width
    }

    /// Returns whether the avatar was at hand.
    pub(crate) fn avatar(&mut self, key: AvatarKey, size: AvatarSize, (x, y): (i32, i32)) -> bool {
        let Some(avatar) = (self.avatars)(key) else { return false };
        self.canvas.stamp(avatar.sprite(size), x - size.pixels() / 2, y - size.pixels() / 2);
        true
    }

    pub(crate) fn text_centred(&mut self, line: Line, (x, y): (i32, i32)) {
        let sprite = self.sprites.get(SpriteKey::Text(line));
        self.canvas.stamp(sprite.clone(), x - sprite.width / 2, y - sprite.height / 2);
    }

    /// Begins a picture that is `height` high.
    pub(crate) fn backdrop(&mut self, kind: Backdrop, height: i32) {
        self.canvas.clear(height);
        self.put(SpriteKey::Backdrop(kind), 0, 0);
    }

    pub(crate) fn header(&mut self, heading: &str, caption: &str) {
        let mut row = HEADER;
        let caption = |room| Line::new(caption, 36, room, PAPER);
        let room = (row.width - self.width_of(caption(row.width)) - 28).max(row.width / 3);
        self.put_left(&mut row, SpriteKey::Text(Line::new(heading, 30, room, MIST)), 28);
        let caption = SpriteKey::Text(caption(row.width));
        self.put_right(&mut row, caption, 0);
    }

    /// Draws a card, face down if it is `None`.
    pub(crate) fn card(&mut self, card: Option<Card>, at: Rect) {
        match card {
            Some(card) => self.face(HandCard::new(card), at, (at.width, at.height)),
            None => {
                let key =
                    SpriteKey::Back { back: self.style.back, width: at.width, height: at.height };
                self.put(key, at.x - SHADOW, at.y - SHADOW);
            }
        }
    }

    /// `visible` is the size of the card's visible top left part. In the large style, the rank and
    /// suit stay within it.
    pub(crate) fn face(&mut self, held: HandCard, at: Rect, visible: (i32, i32)) {
        let (face, Rect { width, height, .. }) = (self.face_of(held), at);
        if self.style.large {
            self.plain_face(held, at, visible);
        } else if width < MIN_FACE_WIDTH {
            self.on_paper(
                false,
                at,
                [SpriteKey::Tile { card: face.card, ink: face.ink, width, height }],
            );
        } else {
            let at = Rect { height: card_height(width), ..at };
            self.on_paper(face.dimmed, at, [SpriteKey::Face { face, width }]);
        }
    }

    /// Draws a card in the large style, whatever style was asked for.
    pub(crate) fn plain_face(&mut self, held: HandCard, at: Rect, visible: (i32, i32)) {
        let Face { card, ink, dimmed, trump } = self.face_of(held);
        let plain = Plain { ink, dimmed, size: (at.width, at.height), visible };
        let layers = [
            SpriteKey::Rank { rank: card.rank(), plain },
            SpriteKey::Suit { pip: Pip::of(card), trump, plain },
        ];
        self.on_paper(dimmed, at, layers);
    }

    fn on_paper(&mut self, dimmed: bool, at: Rect, layers: impl IntoIterator<Item = SpriteKey>) {
        self.put(
            SpriteKey::Paper { dimmed, width: at.width, height: at.height },
            at.x - SHADOW,
            at.y - SHADOW,
        );
        for layer in layers {
            self.put(layer, at.x, at.y);
        }
    }

    fn face_of(&self, HandCard { card, playable, trump, chosen, .. }: HandCard) -> Face {
        let ink = palette::ink(card.suit(), self.style.four_colour && !card.is_joker());
        Face { card, ink, dimmed: playable == Some(false) && !chosen, trump }
    }

    /// Draws the tick of a chosen card or the mark of a marked one.
    pub(crate) fn mark(&mut self, held: HandCard, size: i32, centre: (i32, i32)) {
        if held.chosen {
            self.icon(Icon::Tick, size, GOLD, centre);
        } else if held.marked {
            self.icon(Icon::Mark, size, PAPER, centre);
        }
    }

    /// The width of the label that [`note`](Self::note) needs, which is at most `room`.
    pub(crate) fn note_width(&self, text: &str, room: i32) -> i32 {
        self.width_of(self.note_line(text, room)) + 2 * NOTE_PADDING
    }

    /// Draws a word or two on a rounded label.
    pub(crate) fn note(&mut self, text: &str, room: i32, at: Rect) {
        if at.width > 2 * NOTE_PADDING {
            self.panel(Panel::Note, at);
            self.text_centred(self.note_line(text, room), at.centre());
        }
    }

    fn note_line(&self, text: &str, room: i32) -> Line {
        Line::new(text, MIN_FONT_SIZE + 2, room - 2 * NOTE_PADDING, INK)
            .four_colour(self.style.four_colour)
    }
}
