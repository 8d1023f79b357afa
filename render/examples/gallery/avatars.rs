//! Sample avatars, drawn here from a few shapes.

use std::io::Cursor;
use std::sync::LazyLock;

use bettler_render::{Avatar, AvatarKey};
use image::{ImageFormat, Rgb, RgbImage};

/// The background, the hair, the skin and the shirt.
const COLOURS: [[[u8; 3]; 4]; 4] = [
    [[98, 184, 245], [140, 60, 30], [247, 207, 168], [208, 28, 46]],
    [[250, 180, 105], [24, 26, 38], [154, 98, 54], [42, 92, 170]],
    [[143, 208, 178], [207, 154, 52], [247, 207, 168], [105, 30, 180]],
    [[250, 180, 180], [60, 40, 30], [213, 154, 104], [18, 134, 47]],
];

/// Keys past the fourth have none, and so show an initial.
pub(crate) fn find(key: AvatarKey) -> Option<Avatar> {
    static ALL: LazyLock<[Avatar; 4]> = LazyLock::new(|| [0, 1, 2, 3].map(person));
    ALL.get(key.0 as usize).cloned()
}

fn person(n: usize) -> Avatar {
    let [background, hair, skin, shirt] = COLOURS[n];
    let hair_length = if n.is_multiple_of(2) { 92.0 } else { 62.0 };
    // Ovals from the top layer down: the middle, the radii and the colour.
    let ovals: [(f32, f32, f32, f32, [u8; 3]); 8] = [
        (106.0, 116.0, 7.0, 9.0, [24, 26, 38]),
        (150.0, 116.0, 7.0, 9.0, [24, 26, 38]),
        (128.0, 138.0, 26.0, 10.0, skin),
        (128.0, 145.0, 22.0, 16.0, [140, 27, 48]),
        (128.0, 122.0, 54.0, 58.0, skin),
        (128.0, 258.0, 96.0, 72.0, shirt),
        (128.0, 180.0, 20.0, 24.0, skin),
        (128.0, 34.0 + hair_length, 36.0 + hair_length / 2.4, hair_length, hair),
    ];
    let picture = RgbImage::from_fn(256, 256, |x, y| {
        let covers = |&&(cx, cy, rx, ry, _): &&(f32, f32, f32, f32, _)| {
            ((x as f32 - cx) / rx).hypot((y as f32 - cy) / ry) <= 1.0
        };
        Rgb(ovals.iter().find(covers).map_or(background, |oval| oval.4))
    });
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).expect("a Vec takes any write");
    Avatar::decode(file.get_ref()).expect("it is small enough")
}
