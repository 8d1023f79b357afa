//! Avatars and animations.

use std::io::Cursor;

use bettler_testkit::matrix::{Event, Privacy};
use image::{ImageFormat, Rgb, RgbImage};
use serde_json::json;

use super::home::Home;

/// A colour of the pictures' palette that no artwork has.
const PURPLE: Rgb<u8> = Rgb([180, 30, 250]);

#[tokio::test]
async fn avatars_are_thumbnails_from_the_homeserver_alone_and_a_replay_is_an_animated_picture() {
    let (home, bot, line) = Home::open_with_line().await;
    let elsewhere = home.synapse.proxy().unwrap();
    let people = home.people(["Ann", "Bob", "Cy"]).await;
    let [ann, bob, cy] = &people;
    let mut large = Cursor::new(Vec::new());
    RgbImage::from_pixel(2000, 2000, PURPLE).write_to(&mut large, ImageFormat::Png).unwrap();
    ann.set_avatar("image/png", large.get_ref()).await;
    bob.set_avatar("image/png", b"no picture").await;
    let address = json!({"avatar_url": format!("{}/cy.png", elsewhere.url())});
    cy.request("PUT", &format!("profile/{}/avatar_url", cy.id), address).await;

    let room = home.room(Privacy::Encrypted, &people).await;
    let mut game = home.seat_at(&room, &people, "!bettler create seats=3 rounds=1").await;
    game.play_out().await;
    // The avatar has had a whole round to arrive.
    let is_result = |it: &Event| it.has_attachment() && it.body().contains(" the match");
    let result = ann.download(&ann.wait_for_message(&room, is_result).await).await.bytes;
    let result = image::load_from_memory(&result).unwrap().into_rgb8();
    assert!(result.pixels().filter(|pixel| **pixel == PURPLE).count() > 500);
    let asked = [line.requests("/media/thumbnail/"), line.requests("/media/download/")];
    assert_eq!((asked, elsewhere.requests("")), ([2, 0], 0));

    ann.say(&room, "!replay animate").await;
    let replay = ann.wait_for_message(&room, |it| it.content["info"]["is_animated"] == true).await;
    let info = &replay.content["info"];
    assert_eq!((replay.msgtype(), &info["mimetype"]), ("m.image", &json!("image/gif")));
    let file = ann.download(&replay).await;
    let gif = gif::DecodeOptions::new().read_info(&*file.bytes).unwrap();
    assert_eq!([&info["w"], &info["h"]], [&json!(gif.width()), &json!(gif.height())]);
    assert!(file.encrypted);
    home.assert_clean(&bot, &game);
}
