use std::time::Duration;

use bettler_render::{Scene, Style};
use image::{Rgb, RgbImage, imageops};

use crate::crowds::fullest;
use crate::scenes::{PAINTER, table};
use crate::verdict::verdict;

fn frames() -> Vec<(Scene, Duration)> {
    let played = |plays: usize| {
        let mut scene = table(4);
        scene.trick.truncate(plays);
        (scene.into(), Duration::from_millis(500 + 10 * plays as u64))
    };
    [0, 1, 2, 2, 4, 0].map(played).into()
}

fn animate(last: Scene, enough_bytes: usize) -> Vec<u8> {
    let last = (last, Duration::from_secs(6));
    PAINTER.animate(frames(), last, Style::default(), &|_| None, enough_bytes).unwrap()
}

/// What a viewer sees after each frame, and for how many hundredths of a second.
fn watch(file: &[u8]) -> Vec<(RgbImage, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let mut screen = RgbImage::new(decoder.width().into(), decoder.height().into());
    let mut seen = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (n, pixel) in (0..).zip(frame.buffer.chunks(4)).filter(|(_, pixel)| pixel[3] > 0) {
            let (x, y) = (n % u32::from(frame.width), n / u32::from(frame.width));
            let (x, y) = (x + u32::from(frame.left), y + u32::from(frame.top));
            screen.put_pixel(x, y, Rgb([pixel[0], pixel[1], pixel[2]]));
        }
        seen.push((screen.clone(), frame.delay));
    }
    seen
}

fn still(scene: &Scene) -> RgbImage {
    PAINTER.paint_image(scene, Style::default()).unwrap()
}

#[test]
fn each_frame_shows_its_scene_for_its_time_in_the_middle_of_a_picture_as_high_as_the_last() {
    for (last, margin) in [(Scene::from(verdict(4, 0)), 0), (verdict(10, 0).into(), 120)] {
        let mut seen = watch(&animate(last.clone(), usize::MAX));
        assert!(seen.pop() == Some((still(&last), 600)));
        assert_eq!(seen.len(), frames().len());
        for ((screen, delay), (scene, time)) in seen.iter().zip(frames()) {
            assert!(imageops::crop_imm(screen, 0, margin, 960, 720).to_image() == still(&scene));
            assert_eq!(u128::from(*delay) * 10, time.as_millis());
        }
    }
}

#[test]
fn a_revolution_at_a_full_table_comes_and_goes_and_leaves_nothing_behind() {
    let scenes = [table(8), fullest(8, 4, 5), fullest(8, 1, 2), table(8)].map(Scene::from);
    let time = Duration::from_secs(1);
    let (frames, last) = (scenes.clone().map(|it| (it, time)), (verdict(8, 0).into(), time));
    let seen = watch(&PAINTER.animate(frames, last, Style::default(), &|_| None, 1 << 20).unwrap());
    assert_eq!(seen.len(), 5);
    for ((screen, _), scene) in seen.iter().zip(&scenes) {
        let margin = (screen.height() - 720) / 2;
        assert!(imageops::crop_imm(screen, 0, margin, 960, 720).to_image() == still(scene));
    }
}

#[test]
fn an_animation_that_has_enough_bytes_goes_straight_to_its_last_scene() {
    let last = Scene::from(verdict(4, 0));
    let seen = watch(&animate(last.clone(), 1));
    assert!(seen.len() == 2 && seen[1].0 == still(&last));
}
