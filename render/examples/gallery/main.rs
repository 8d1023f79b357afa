//! Writes sample pictures to a folder, at full size and as small as a phone shows them, with a
//! sheet of the whole deck. A folder in it for each other style holds the same pictures in that
//! style. With `--manual`, writes only the pictures of the manual.
//!
//! `cargo run -p bettler-render --example gallery -- [--manual] FOLDER`

mod fields;
mod manual;
mod records;
mod tables;
mod tricks;

use std::error::Error;
use std::io::Cursor;
use std::path::Path;

use bettler_render::{Back, Painter, Scene, Style};

type Outcome<T> = Result<T, Box<dyn Error>>;

const STYLES: [(&str, Style); 3] = [
    ("ocean-four-colour", Style { back: Back::Ocean, four_colour: true, large: false }),
    ("forest-large", Style { back: Back::Forest, four_colour: false, large: true }),
    ("night-four-colour-large", Style { back: Back::Night, four_colour: true, large: true }),
];

fn main() -> Outcome<()> {
    match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [flag, folder] if flag == "--manual" => manual(folder.as_ref()),
        [folder] if !folder.as_encoded_bytes().starts_with(b"-") => gallery(folder.as_ref()),
        _ => Err("usage: gallery [--manual] FOLDER".into()),
    }
}

fn manual(folder: &Path) -> Outcome<()> {
    let painter = Painter::without_system_fonts();
    std::fs::create_dir_all(folder)?;
    for (name, scene) in manual::all() {
        std::fs::write(folder.join(format!("{name}.png")), painter.paint(&scene)?)?;
    }
    Ok(())
}

fn gallery(folder: &Path) -> Outcome<()> {
    let painter = Painter::new();
    let tables = tables::all().into_iter().map(|(name, table)| (name, table.into()));
    let records = records::all().into_iter().map(|(name, scene)| (name.to_owned(), scene));
    for (name, scene) in tables.chain(tricks::all()).chain(fields::all()).chain(records) {
        let picture = painter.paint(&scene)?;
        keep(folder, &name, &picture)?;
        for (style_name, style) in STYLES {
            let styled = painter.paint_in(&scene, style)?;
            if styled != picture {
                keep(&folder.join(style_name), &name, &styled)?;
            }
        }
    }

    // A lone card lies in this part of its picture.
    let (left, top, width, height) = (390, 452, 180, 247);
    let mut sheet = vec![0; 52 * width * height * 3];
    for (n, scene) in tables::deck().map(Scene::from).enumerate() {
        let pixels = decode(&painter.paint(&scene)?)?;
        for y in 0..height {
            let to = ((n / 13 * height + y) * 13 + n % 13) * width * 3;
            let from = ((top + y) * 960 + left) * 3;
            sheet[to..to + width * 3].copy_from_slice(&pixels[from..from + width * 3]);
        }
    }
    save(&folder.join("deck.png"), 13 * width as u32, 4 * height as u32, &sheet)
}

fn keep(folder: &Path, name: &str, picture: &[u8]) -> Outcome<()> {
    std::fs::create_dir_all(folder)?;
    std::fs::write(folder.join(format!("{name}.png")), picture)?;
    save(&folder.join(format!("{name}-360.png")), 360, 270, &shrunk(&decode(picture)?))
}

fn decode(picture: &[u8]) -> Outcome<Vec<u8>> {
    let mut decoder = png::Decoder::new(Cursor::new(picture));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = vec![0; 960 * 720 * 3];
    decoder.read_info()?.next_frame(&mut pixels)?;
    Ok(pixels)
}

/// Three eighths of the size: each pixel is the mean of 8×8 thirds of a pixel.
fn shrunk(pixels: &[u8]) -> Vec<u8> {
    let mean = |n: usize| {
        let (x, y, channel) = (n / 3 % 360, n / 3 / 360, n % 3);
        let part =
            |k: usize| pixels[((y * 8 + k / 8) / 3 * 960 + (x * 8 + k % 8) / 3) * 3 + channel];
        ((0..64).map(|k| u32::from(part(k))).sum::<u32>() / 64) as u8
    };
    (0..360 * 270 * 3).map(mean).collect()
}

fn save(path: &Path, width: u32, height: u32, pixels: &[u8]) -> Outcome<()> {
    let mut encoder = png::Encoder::new(std::fs::File::create(path)?, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    Ok(writer.finish()?)
}
