use std::io::Cursor;

use bettler_engine::Seat;
use bettler_render::{Avatar, Emblem, Painter, Scene, Style, Table};
use image::{ImageFormat, Rgb, RgbImage};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::scenes::{PAINTER, deck, difference, every_layout, greys, holding, table};
use crate::{field, frames, records, tricks, verdict};

/// The given tables, and every layout of the other kinds of picture.
pub(crate) fn with_other_kinds(tables: impl IntoIterator<Item = Table>) -> Vec<Scene> {
    let tables = tables.into_iter().map(Scene::from);
    tables
        .chain(tricks::every_layout().map(Scene::from))
        .chain(field::every_layout().map(Scene::from))
        .chain(records::crowded())
        .chain(verdict::every_layout().map(Scene::from))
        .collect()
}

#[test]
fn a_crowded_picture_is_at_most_square_and_at_most_100_kb_with_every_avatar() {
    for scene in with_other_kinds(every_layout().chain([holding(table(4), &deck()[40..45])])) {
        let file = PAINTER.paint_with(&scene, Style::default(), &frames::avatar).unwrap();
        assert!(file.len() <= 100_000, "{} bytes for {scene:?}", file.len());
        let image = image::load_from_memory(&file).unwrap().into_rgb8();
        assert!(image.width() == 960 && (720..=960).contains(&image.height()));
    }
}

#[test]
fn avatars_of_pure_noise_do_not_take_a_picture_past_100_kb() {
    let noise = |seed| {
        let mut rng = SmallRng::seed_from_u64(seed);
        let mut file = Cursor::new(Vec::new());
        let picture = RgbImage::from_fn(66, 66, |_, _| Rgb(rng.random()));
        picture.write_to(&mut file, ImageFormat::Png).unwrap();
        Avatar::decode(file.get_ref()).ok()
    };
    let avatars = Vec::from_iter((0..10).map(noise));
    for scene in with_other_kinds(every_layout()) {
        let file =
            PAINTER.paint_with(&scene, Style::default(), &|key| avatars[key.0 as usize].clone());
        assert!(file.unwrap().len() <= 100_000, "{scene:?}");
    }
}

#[test]
fn a_frame_of_any_game_and_style_is_small_and_shows_nothing_of_the_one_before() {
    for n in 0..380 {
        let frames::Frame { kind, scene, style } = frames::nth(n);
        let file = PAINTER.paint_in(&scene, style).unwrap();
        assert!(file.len() <= 100_000, "{} bytes for frame {n}, {kind}", file.len());
        let decoded = image::load_from_memory(&file).unwrap().into_rgb8();
        assert!(decoded == PAINTER.paint_image(&scene, style).unwrap(), "frame {n}, {kind}");
        if n < 38 {
            let alone = Painter::without_system_fonts().paint_in(&scene, style).unwrap();
            assert!(file == alone, "frame {n}, {kind}");
        }
    }
}

#[test]
fn a_scene_gives_the_same_bytes_on_any_painter_in_any_order_on_any_thread() {
    let mut scenes: Vec<Table> = every_layout().collect();
    scenes[3].seats[0].name = "שרה 山田 🦊".to_owned();
    scenes[9].seats[1].name = "محمد".to_owned();
    let scenes = with_other_kinds(scenes);
    let first = Painter::new();
    let files: Vec<_> = scenes.iter().map(|scene| first.paint(scene).unwrap()).collect();
    let second = Painter::new();
    std::thread::scope(|threads| {
        for _ in 0..3 {
            threads.spawn(|| {
                for (scene, file) in scenes.iter().zip(&files).rev() {
                    assert!(second.paint(scene).unwrap() == *file, "{scene:?}");
                }
            });
        }
    });
}

type Change = (&'static str, fn(&mut Table, usize));

#[test]
fn every_field_shows_without_colour_at_every_seat_of_every_layout() {
    let changes: [Change; 11] = [
        ("heading", |scene, _| scene.heading = "Round 3 of 3".to_owned()),
        ("caption", |scene, _| scene.caption = "Your lead".to_owned()),
        ("name", |scene, seat| scene.seats[seat].name = "Bo".to_owned()),
        ("computer", |scene, seat| scene.seats[seat].computer = true),
        ("emblem", |scene, seat| scene.seats[seat].role.as_mut().unwrap().emblem = Emblem::Bowl),
        ("cards", |scene, seat| scene.seats[seat].cards = 1),
        ("score", |scene, seat| scene.seats[seat].score = "4".to_owned()),
        ("turn", |scene, seat| scene.seats[seat].on_turn = true),
        ("note", |scene, seat| scene.seats[seat].note = Some("Skip".to_owned())),
        ("played card", |scene, seat| scene.trick[seat].cards[0] = deck()[0]),
        ("best", |scene, seat| scene.trick[seat].best = true),
    ];
    for scene in every_layout() {
        let (before, seats) = (greys(&scene), scene.seats.len());
        for (seat, (field, change)) in (0..seats).flat_map(|n| changes.map(|change| (n, change))) {
            let mut changed = scene.clone();
            change(&mut changed, seat);
            assert!(difference(&before, &greys(&changed)) > 40, "{field} of {seat} in {scene:?}");
        }
    }
}

#[test]
fn a_role_is_spelt_out_in_every_layout() {
    for scene in every_layout() {
        let mut changed = scene.clone();
        changed.seats[1].role.as_mut().unwrap().label = "President".to_owned();
        assert!(difference(&greys(&scene), &greys(&changed)) > 200, "{scene:?}");
    }
}

#[test]
fn the_viewer_sits_in_the_same_place_whatever_their_seat() {
    for scene in every_layout().filter(|scene| scene.hand.is_some()) {
        let mut turned = scene.clone();
        turned.seats.rotate_right(1);
        turned.hand.as_mut().unwrap().seat = Seat(1);
        for play in &mut turned.trick {
            play.seat = Seat((play.seat.0 + 1) % scene.seats.len() as u8);
        }
        assert!(greys(&scene) == greys(&turned), "{scene:?}");
    }
}
