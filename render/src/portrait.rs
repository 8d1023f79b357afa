//! Who someone is, on a disc: their avatar, their initial or a computer's mark.

use unicode_normalization::UnicodeNormalization;

use crate::art::Icon;
use crate::avatar::AvatarSize;
use crate::context::DrawContext;
use crate::palette::{Colour, DISCS, MIST, PAPER, STEEL};
use crate::scene::Player;
use crate::text::{Line, MIN_FONT_SIZE};

pub(crate) fn draw(
    ctx: &mut DrawContext,
    player: &Player,
    size: AvatarSize,
    ring: Colour,
    centre: (i32, i32),
) {
    let across = size.pixels();
    if player.computer {
        ctx.icon(Icon::Disc, across - 2, STEEL, centre);
        ctx.icon(Icon::Computer, across * 2 / 3, MIST, centre);
    } else if !player.avatar.is_some_and(|key| ctx.avatar(key, size, centre)) {
        ctx.icon(Icon::Disc, across - 2, colour(player), centre);
        let font_size = MIN_FONT_SIZE.max(across * 4 / 7);
        let line = Line::new(&initial(&player.name), font_size, across - 6, PAPER);
        ctx.text_centred(line.with_fallback(&initial(&player.fallback_name)), centre);
    }
    ctx.icon(Icon::Ring, across, ring, centre);
}

/// Fallback names differ in the seat's number, so no two seats of a table share a colour.
fn colour(player: &Player) -> Colour {
    DISCS[player.fallback_name.bytes().map(usize::from).sum::<usize>() % DISCS.len()]
}

fn initial(name: &str) -> String {
    let first = name.nfkc().find(|letter| letter.is_alphanumeric());
    first.into_iter().flat_map(char::to_uppercase).take(1).collect()
}
