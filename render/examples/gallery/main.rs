//! Writes sample pictures to a folder, at full size and as small as a phone shows them, with a
//! sheet of the whole deck. A folder in it for each other style holds the same pictures in that
//! style. With `--manual`, writes only the pictures of the manual.
//!
//! `cargo run -p bettler-render --example gallery -- [--manual] FOLDER`

mod avatars;
mod crowds;
mod fields;
mod manual;
mod records;
mod tables;
mod tricks;
mod verdicts;

use std::error::Error;
use std::path::Path;

use bettler_render::{Back, Painter, Scene, Style};
use image::imageops::{self, FilterType};
use image::{GenericImageView, RgbImage};

type Fallible<T> = Result<T, Box<dyn Error>>;

const STYLES: [(&str, Style); 3] = [
    ("ocean-four-colour", Style { back: Back::Ocean, four_colour: true, large: false }),
    ("forest-large", Style { back: Back::Forest, four_colour: false, large: true }),
    ("night-four-colour-large", Style { back: Back::Night, four_colour: true, large: true }),
];

fn main() -> Fallible<()> {
    match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [flag, folder] if flag == "--manual" => manual(folder.as_ref()),
        [folder] if !folder.as_encoded_bytes().starts_with(b"-") => gallery(folder.as_ref()),
        _ => Err("usage: gallery [--manual] FOLDER".into()),
    }
}

fn manual(folder: &Path) -> Fallible<()> {
    let painter = Painter::without_system_fonts();
    std::fs::create_dir_all(folder)?;
    for (name, scene) in manual::all() {
        let file = painter.paint_with(&scene, Style::default(), &avatars::find)?;
        std::fs::write(folder.join(format!("{name}.png")), file)?;
    }
    Ok(())
}

fn gallery(folder: &Path) -> Fallible<()> {
    let painter = Painter::new();
    let tables = tables::all().into_iter().chain(crowds::all());
    let tables = tables.map(|(name, table)| (name, table.into()));
    let records = records::all()
        .into_iter()
        .chain(verdicts::all())
        .map(|(name, scene)| (name.to_owned(), scene));
    for (name, scene) in tables.chain(tricks::all()).chain(fields::all()).chain(records) {
        let classic = painter.paint_image(&scene, Style::default())?;
        save(&painter, &scene, Style::default(), folder, &name)?;
        for (style_name, style) in STYLES {
            if painter.paint_image(&scene, style)? != classic {
                save(&painter, &scene, style, &folder.join(style_name), &name)?;
            }
        }
    }

    // A lone card lies in this part of its picture.
    let (left, top, width, height) = (404, 739, 152, 208);
    let mut sheet = RgbImage::new(13 * width, 5 * height);
    for (n, scene) in (0..).zip(tables::deck().map(Scene::from)) {
        let picture = painter.paint_image(&scene, Style::default())?;
        let (x, y) = (n % 13 * width, n / 13 * height);
        imageops::replace(&mut sheet, &*picture.view(left, top, width, height), x.into(), y.into());
    }
    Ok(sheet.save(folder.join("deck.png"))?)
}

/// Writes the file that the bot would send, and a copy of the size that a phone shows.
fn save(painter: &Painter, scene: &Scene, style: Style, folder: &Path, name: &str) -> Fallible<()> {
    let file = painter.paint_with(scene, style, &avatars::find)?;
    std::fs::create_dir_all(folder)?;
    std::fs::write(folder.join(format!("{name}.png")), &file)?;
    let picture = image::load_from_memory(&file)?.into_rgb8();
    let small = imageops::resize(&picture, 360, picture.height() * 3 / 8, FilterType::Triangle);
    Ok(small.save(folder.join(format!("{name}-360.png")))?)
}
