//! Seats around a table, each with what it has played.

use bettler_engine::Card;
use bettler_host::Label;
use bettler_render::{Role, Table, Tricks};
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::canvas::{Canvas, centred};
use super::cards::{self, Look};
use super::{lines, palette};

/// The fewest rows that eight seats fit.
pub(super) const LEAST_HEIGHT: u16 = 9;
const END_PLATE_WIDTH: u16 = 32;
/// With more seats than this, there is no room for a set of cards in front of each.
const MAX_SEATS_WITH_SETS: usize = 4;

/// A seat of either kind of table.
struct Seat {
    name: Line<'static>,
    badges: String,
    count: String,
    score: String,
    on_turn: bool,
    note: Option<String>,
    played: Vec<Option<Card>>,
    best: bool,
}

#[derive(Clone, Copy)]
enum Edge {
    Left,
    Right,
    /// The top or the bottom.
    End,
}

struct Spot {
    plate: Rect,
    /// The room for its cards.
    play: Rect,
    edge: Edge,
}

impl Spot {
    fn near_plate(&self, width: u16) -> Rect {
        let width = width.min(self.play.width);
        match self.edge {
            Edge::Left => Rect { width, ..self.play },
            Edge::Right => Rect { x: self.play.right() - width, width, ..self.play },
            Edge::End => centred(self.play, width, self.play.height),
        }
    }
}

pub(super) fn name(name: &str, computer: bool, on_turn: bool) -> Line<'static> {
    let (turn, robot) = (if on_turn { "► " } else { "" }, if computer { "🤖 " } else { "" });
    Line::styled(format!("{turn}{robot}{name}"), palette::STRONG)
}

fn badges<'a>(roles: impl IntoIterator<Item = &'a Role>) -> String {
    roles.into_iter().map(|role| role.label.as_str()).collect::<Vec<_>>().join(" · ")
}

/// The seat `viewer` is at the bottom.
pub(super) fn draw_table(canvas: &mut Canvas, area: Rect, table: &Table, viewer: usize) {
    let seats = table.seats.iter().enumerate().map(|(index, plate)| {
        let play = table.trick.iter().find(|play| play.seat.index() == index);
        Seat {
            name: name(&plate.name, plate.computer, plate.on_turn),
            badges: badges(&plate.role),
            count: canvas.label(Label::Cards(plate.cards)),
            score: plate.score.clone(),
            on_turn: plate.on_turn,
            note: plate.note.clone(),
            played: play.iter().flat_map(|play| &play.cards).copied().map(Some).collect(),
            best: play.is_some_and(|play| play.best),
        }
    });
    let seats: Vec<_> = seats.collect();
    if seats.len() > MAX_SEATS_WITH_SETS {
        return draw_crowd(canvas, area, &seats, viewer);
    }
    // Sets are so wide that those at the sides need rows of their own.
    let height = [5, 4, 3].into_iter().find(|height| 3 * height + 3 <= area.height);
    draw(canvas, area, &seats, viewer, height.unwrap_or(1));
}

pub(super) fn draw_tricks(canvas: &mut Canvas, area: Rect, tricks: &Tricks, viewer: usize) {
    let seats = tricks.seats.iter().enumerate().map(|(index, seat)| {
        let play = tricks.trick.iter().find(|play| play.seat.index() == index);
        Seat {
            name: name(&seat.player.name, seat.player.computer, seat.on_turn),
            badges: badges(&seat.badges),
            count: canvas.label(Label::Tricks(seat.tricks)),
            score: seat.score.clone(),
            on_turn: seat.on_turn,
            note: seat.note.clone(),
            played: play.iter().map(|play| play.card).collect(),
            best: play.is_some_and(|play| play.best),
        }
    });
    let seats: Vec<_> = seats.collect();
    let height = single_card_height(area);
    draw(canvas, area, &seats, viewer, height);
    let middle = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
    canvas.pile(centred(middle, area.width, height), &vec![None; tricks.blind], Look::Plain);
}

fn draw(canvas: &mut Canvas, area: Rect, seats: &[Seat], viewer: usize, card_height: u16) {
    canvas.felt(area.inner(Margin::new(side_plate_width(area) / 3, 0)));
    let clockwise = seats.iter().cycle().skip(viewer).take(seats.len());
    for (seat, spot) in clockwise.zip(spots(area, seats.len(), card_height)) {
        plate(canvas, spot.plate, seat);
        play(canvas, &spot, seat);
    }
}

/// Each seat has one row for its set or its note, and the set to beat lies in the middle as well.
fn draw_crowd(canvas: &mut Canvas, area: Rect, seats: &[Seat], viewer: usize) {
    canvas.felt(area.inner(Margin::new(side_plate_width(area) / 3, 0)));
    let spots = crowd_spots(area, seats.len());
    let between =
        Rect { y: area.y + 3, height: spots[0].play.y.saturating_sub(area.y + 3), ..area };
    let width = area.width.saturating_sub(2 * side_plate_width(area) + 2);
    let mut middle = centred(between, width, if between.height >= 7 { 5 } else { 3 });
    for (seat, spot) in seats.iter().cycle().skip(viewer).zip(&spots) {
        plate(canvas, spot.plate, seat);
        let played: Vec<Card> = seat.played.iter().flatten().copied().collect();
        let set = cards::set(&played, Look::best_if(seat.best), canvas.deck);
        let line = match &seat.note {
            _ if seat.best => lines::join([set, Line::styled("✓", palette::FELT_LOUD)], ""),
            Some(note) => Line::styled(note.clone(), palette::FELT_QUIET.italic()),
            None => set,
        };
        let place = spot.near_plate(lines::width(&line));
        canvas.put(place, &line);
        while !place.is_empty() && !middle.is_empty() && middle.intersects(place) {
            middle = middle.inner(Margin::new(1, 0));
        }
    }
    let Some(best) = seats.iter().find(|seat| seat.best) else { return };
    let fits = |height: &u16| cards::pile_width(best.played.len() as u16, *height) <= middle.width;
    if let Some(height) = [middle.height, middle.height.min(3), 1].into_iter().find(fits) {
        canvas.pile(centred(middle, middle.width, height), &best.played, Look::Best);
    }
}

/// The room of each play is one row, which it shares with no plate and no other play.
fn crowd_spots(area: Rect, seats: usize) -> Vec<Spot> {
    let mut spots = spots(area, seats, 1);
    let (rows, middle) = ((area.y + 2, spots[0].play.y), area.x + area.width / 2);
    let between = area.width.saturating_sub(2 * side_plate_width(area) + 2);
    // Only with eight seats do three plays lie in a row.
    let width = if seats == 8 { (between - 2) / 3 } else { between / 2 - 1 };
    let outer = (area.width - between) / 2;
    for Spot { plate, play, edge } in &mut spots {
        // No card lies beside the plates at the ends, so they may reach those at the sides.
        if seats == 8 && matches!(edge, Edge::End) {
            *plate =
                Rect { y: plate.y, ..centred(area, END_PLATE_WIDTH.min(between), plate.height) };
        }
        let x = match edge {
            Edge::Left => area.x + outer,
            Edge::Right => area.right() - outer - width,
            Edge::End if play.right() <= middle => middle - 1 - width,
            Edge::End if play.x > middle => middle + 1,
            Edge::End => centred(area, width, 1).x,
        };
        *play = Rect::new(x, play.y.clamp(rows.0, rows.1), width, 1);
    }
    spots
}

fn single_card_height(area: Rect) -> u16 {
    match (area.width, area.height) {
        (76.., 16..) => 5,
        (_, 13..) => 4,
        _ => 3,
    }
}

fn side_plate_width(area: Rect) -> u16 {
    (area.width / 4).clamp(14, 23)
}

/// Clockwise from the bottom.
fn spots(area: Rect, seats: usize, card_height: u16) -> Vec<Spot> {
    let (at_side, on_top) = match seats {
        ..=2 => (0, 1),
        3 => (1, 0),
        4 => (1, 1),
        5 => (1, 2),
        6 => (2, 1),
        7 => (2, 2),
        _ => (3, 1),
    };
    let (side_width, middle) = (side_plate_width(area), area.x + area.width / 2);
    let between = area.width.saturating_sub(2 * side_width + 2);
    let inset = between / 24;
    // With three seats at a side, their cards reach the corners.
    let is_full = at_side == 3;
    let corner = if is_full { inset + cards::width_of(card_height) + 1 } else { 0 };
    let end_width = END_PLATE_WIDTH.min(between - 2 * corner);
    let own_height = if is_full || area.height >= 3 * card_height.max(3) + 4 { 2 } else { 1 };
    let own_width = if own_height == 1 { area.width.min(52) } else { end_width };
    let end_cards = if 2 + 2 * card_height + own_height <= area.height { card_height } else { 1 };
    let plate = Rect { y: area.bottom() - own_height, ..centred(area, own_width, own_height) };
    let play = Rect { y: plate.y - end_cards, ..centred(area, between, end_cards) };
    let own = Spot { plate, play, edge: Edge::End };

    let band = match is_full {
        true => area,
        false => Rect { y: area.y + 2, height: area.height - 2 - own_height, ..area },
    };
    let side = |edge, index: u16| {
        let height = band.height / at_side;
        let rows = centred(band, band.width, height * at_side);
        let row = Rect { y: rows.y + index * height, height, ..rows };
        let width = between / 2 - inset;
        let (plate_x, play_x) = match edge {
            Edge::Left => (area.x, area.x + side_width + 1 + inset),
            _ => (area.right() - side_width, area.right() - side_width - 1 - inset - width),
        };
        let plate = Rect { x: plate_x, ..centred(row, side_width, 3) };
        Spot { plate, play: Rect { x: play_x, ..centred(row, width, card_height) }, edge }
    };
    let top = |index: u16| {
        let (plate, play) = match on_top {
            1 => (centred(area, end_width, 2), centred(area, between, end_cards)),
            _ => {
                let (width, room) =
                    (END_PLATE_WIDTH.min(area.width * 3 / 8 - 1), (between / 4).max(9));
                let at = |width| if index == 0 { middle - 1 - width } else { middle + 1 };
                (Rect::new(at(width), 0, width, 2), Rect::new(at(room), 0, room, card_height))
            }
        };
        Spot {
            plate: Rect { y: area.y, ..plate },
            play: Rect { y: area.y + 2, ..play },
            edge: Edge::End,
        }
    };
    let left = (0..at_side).rev().map(|index| side(Edge::Left, index));
    let right = (0..at_side).map(|index| side(Edge::Right, index));
    [own].into_iter().chain(left).chain((0..on_top).map(top)).chain(right).collect()
}

fn plate(canvas: &mut Canvas, mut area: Rect, seat: &Seat) {
    if seat.badges.is_empty() {
        area.height = area.height.min(2);
    }
    canvas.plate(area, seat.on_turn);
    let inside = area.inner(Margin::new(1, 0));
    let (count, badges) = (Line::from(seat.count.clone()), Line::from(seat.badges.clone()));
    let mut score = Line::from(canvas.label(Label::Score(seat.score.clone())));
    if lines::width(&count) + lines::width(&score) >= inside.width {
        score = seat.score.clone().into();
    }
    // A long name gives way to badges, and they to a short one.
    let with_name = |right: &Line| {
        let kept = lines::width(&seat.name).min(inside.width / 3) + 1;
        lines::spread(
            &seat.name,
            &lines::fit(right, inside.width.saturating_sub(kept)),
            inside.width,
        )
    };
    let counts = lines::spread(&count, &score, inside.width);
    let rows = match area.height {
        1 => vec![with_name(&lines::join([badges, count, score], " · "))],
        2 => vec![with_name(&badges), counts],
        _ => vec![seat.name.clone(), counts, badges],
    };
    inside.rows().zip(&rows).for_each(|(row, line)| canvas.put(row, line));
}

/// A note stands in place of cards that are beaten.
fn play(canvas: &mut Canvas, spot: &Spot, seat: &Seat) {
    match &seat.note {
        Some(note) if !seat.best => {
            let note = Line::styled(note.clone(), palette::FELT_QUIET.italic());
            let place = spot.near_plate(lines::width(&note));
            canvas.put(centred(place, place.width, 1), &note);
        }
        _ => {
            let place =
                spot.near_plate(cards::pile_width(seat.played.len() as u16, spot.play.height));
            canvas.pile(place, &seat.played, Look::best_if(seat.best));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_crowd_every_seat_has_room_for_four_tens_and_a_tick_at_any_size() {
        for (width, height) in
            (58..=130).flat_map(|it| (LEAST_HEIGHT..=26).map(move |rows| (it, rows)))
        {
            let area = Rect::new(1, 1, width, height);
            for seats in MAX_SEATS_WITH_SETS + 1..=8 {
                let mut taken: Vec<Rect> = Vec::new();
                for rect in crowd_spots(area, seats).iter().flat_map(|it| [it.plate, it.play]) {
                    let is_free = !taken.iter().any(|other| other.intersects(rect));
                    assert!(is_free && area.union(rect) == area, "{seats} in {area}: {rect}");
                    assert!(rect.width >= lines::width(&"10♣♦♥♠✓".into()));
                    taken.push(rect);
                }
            }
        }
    }

    #[test]
    fn no_plate_or_card_covers_another_or_leaves_the_table_at_any_size() {
        for (width, height) in
            (58..=100).flat_map(|it| (LEAST_HEIGHT..=22).map(move |rows| (it, rows)))
        {
            let area = Rect::new(1, 1, width, height);
            let card_height = single_card_height(area);
            for seats in 2..=8 {
                let mut taken: Vec<Rect> = Vec::new();
                for Spot { plate, play, edge } in spots(area, seats, card_height) {
                    let width = cards::width_of(card_height);
                    let card = match edge {
                        Edge::Left => Rect { width, ..play },
                        Edge::Right => Rect { x: play.right() - width, width, ..play },
                        Edge::End => centred(play, width, play.height),
                    };
                    for rect in [plate, card] {
                        let is_free = !taken.iter().any(|other| other.intersects(rect));
                        assert!(is_free && area.union(rect) == area, "{seats} in {area}: {rect}");
                        taken.push(rect);
                    }
                }
                assert_eq!(taken.len(), 2 * seats);
            }
        }
    }
}
