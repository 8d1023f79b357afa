use std::io::Cursor;

use bettler_render::{Avatar, AvatarKey, Scene, Style};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use crate::scenes::{PAINTER, difference, every_layout, greys, table};
use crate::{field, tricks, verdict};

const PURPLE: Rgb<u8> = Rgb([180, 30, 250]);

fn file(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn plain(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    file(RgbImage::from_pixel(width, height, PURPLE), format)
}

/// How many pixels have `colour` if seat 1 has this avatar.
fn pixels(scene: &Scene, avatar: &[u8], colour: Rgb<u8>) -> usize {
    let avatar = Avatar::decode(avatar).unwrap();
    let avatars = |key| (key == AvatarKey(1)).then(|| avatar.clone());
    let file = PAINTER.paint_with(scene, Style::default(), &avatars).unwrap();
    image::load_from_memory(&file).unwrap().into_rgb8().pixels().filter(|it| **it == colour).count()
}

#[test]
fn an_avatar_shows_on_a_seat_a_side_and_a_verdict_and_larger_for_a_winner() {
    let mut scenes: Vec<Scene> = every_layout().map(Scene::from).collect();
    scenes.extend(tricks::every_layout().map(Scene::from));
    scenes.push(field::field([15, 15]).into());
    let png = plain(128, 128, ImageFormat::Png);
    for scene in scenes {
        assert!((2400..3400).contains(&pixels(&scene, &png, PURPLE)), "{scene:?}");
    }
    let mut result = verdict::verdict(10, 0);
    assert!((900..1500).contains(&pixels(&result.clone().into(), &png, PURPLE)));
    result.rows[1].won = true;
    assert!(pixels(&result.into(), &png, PURPLE) > 9000);
}

#[test]
fn a_computer_keeps_its_mark_and_a_person_without_an_avatar_has_an_initial() {
    let mut scene = table(4);
    scene.seats[1].computer = true;
    assert_eq!(pixels(&scene.into(), &plain(9, 9, ImageFormat::Png), PURPLE), 0);
    // Neither name's first letter is drawn, since both give way to the fallback.
    let [kim, tom] = ["kim 山田", "-Tom 山田"].map(|name| {
        let mut scene = table(4);
        scene.seats[1].name = name.to_owned();
        greys(&scene)
    });
    assert!(difference(&kim, &tom) > 100);
}

#[test]
fn any_shape_of_png_or_jpeg_is_cut_to_its_middle_and_what_is_clear_is_filled() {
    let scene = table(4).into();
    for (width, height) in [(1, 1), (1, 1024), (1024, 1024), (300, 96)] {
        assert!(pixels(&scene, &plain(width, height, ImageFormat::Png), PURPLE) > 2400);
    }
    assert!(pixels(&scene, &plain(96, 96, ImageFormat::Jpeg), PURPLE) > 2000);
    let middle = |x, _| if (100..200).contains(&x) { Rgb([0; 3]) } else { PURPLE };
    let striped = file(RgbImage::from_fn(300, 100, middle), ImageFormat::Png);
    let clear = file(RgbaImage::from_pixel(64, 64, Rgba([180, 30, 250, 0])), ImageFormat::Png);
    assert_eq!([striped, clear].map(|avatar| pixels(&scene, &avatar, PURPLE)), [0, 0]);
}

#[test]
fn a_file_that_is_too_large_broken_or_of_another_kind_is_refused() {
    let cause = |file: &[u8]| Avatar::decode(file).err().map(|error| error.to_string());
    let mut padded = plain(8, 8, ImageFormat::Png);
    padded.resize(Avatar::MAX_BYTES, 0);
    assert_eq!(cause(&padded), None);
    padded.push(0);
    assert_eq!(cause(&padded).unwrap(), "the file has 524289 bytes, which is too many");
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        for (width, height) in [(1025, 8), (8, 1025)] {
            assert!(cause(&plain(width, height, format)).unwrap().contains("limit"), "{format:?}");
        }
        assert!(cause(&plain(64, 64, format)[..40]).is_some(), "{format:?}");
    }
    for other in [&b""[..], b"GIF89a\x01\0\x01\0\0\0\0;", b"<svg/>"] {
        assert!(cause(other).is_some());
    }
}
