//! What callers can rely on, checked on the pictures' pixels.

mod animation;
mod any_scene;
mod avatars;
mod cards;
mod crowds;
mod field;
mod files;
#[path = "../../examples/speed/frames/mod.rs"]
mod frames;
mod names;
mod records;
mod scenes;
mod styles;
mod tricks;
mod verdict;
