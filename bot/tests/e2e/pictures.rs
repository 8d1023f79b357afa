//! Tables of every size, avatars and animated replays, as Discord's readers get them.

use std::collections::HashSet;
use std::io::Cursor;

use bettler_testkit::discord::{Avatar, Message, User};
use image::{ImageFormat, Rgb, RgbImage};

use crate::room::{Room, Turn, is_table, press_hand};
use crate::samples;

/// A colour of the pictures' palette that no artwork has.
const PURPLE: Rgb<u8> = Rgb([180, 30, 250]);
/// Most of a seat's avatar, and of a winner's.
const ON_A_SEAT: usize = 2400;
const OF_A_WINNER: usize = 8000;

fn purple(size: u32) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_pixel(size, size, PURPLE).write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn picture(message: &Message) -> Option<RgbImage> {
    let file = message.attachments.iter().find(|file| file.filename.ends_with(".png"))?;
    assert!(file.bytes.len() <= 100_000 && file.alt.is_some(), "{message}");
    Some(image::load_from_memory(&file.bytes).unwrap().into_rgb8())
}

fn purple_pixels(picture: &RgbImage) -> usize {
    picture.pixels().filter(|pixel| **pixel == PURPLE).count()
}

/// Plays against computers by the first button, and returns the result.
async fn play_alone(room: &Room, ann: &User, create: &str) -> Message {
    let lobby = room.lobby(ann, create).await;
    ann.press(&lobby, "Start");
    let mut answered = HashSet::new();
    loop {
        let choice = |hand: &Message| {
            let turn = Turn { player: ann.clone(), hand: hand.clone() };
            let moves = turn.moves().into_iter().filter(|it| !it.label.starts_with('✓'));
            let button = moves.min_by_key(|it| {
                !it.label.starts_with("Bury ") && !it.label.starts_with("Give ")
            })?;
            let is_new = hand.offers("More") && !answered.contains(&button.id);
            is_new.then(|| button.id.clone())
        };
        let look = || match ann.find(room.channel, |it| it.offers("Record")) {
            Some(result) => Some((result, None)),
            None => {
                let hand = ann.find(ann.dm(), |it| choice(it).is_some())?;
                Some((hand.clone(), choice(&hand)))
            }
        };
        let (message, button) = room.discord.wait_for("a turn, or the result", look).await;
        let Some(button) = button else { return message };
        press_hand(&room.discord, ann, &message, &button).await;
        answered.insert(button);
    }
}

/// What a viewer sees after each frame of the message's animation.
fn watch(message: &Message) -> Vec<RgbImage> {
    let [file] = &message.attachments[..] else { panic!("not one file: {message}") };
    assert!(file.filename.ends_with(".gif") && file.bytes.len() < 5_200_000 && file.alt.is_some());
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&*file.bytes).unwrap();
    let mut screen = RgbImage::new(decoder.width().into(), decoder.height().into());
    let mut seen = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!((frame.left, u32::from(frame.width)), (0, screen.width()));
        let rows = &mut screen.as_mut()[usize::from(frame.top) * usize::from(frame.width) * 3..];
        for (to, from) in rows.chunks_mut(3).zip(frame.buffer.chunks(4)) {
            if from[3] > 0 {
                to.copy_from_slice(&from[..3]);
            }
        }
        seen.push(screen.clone());
    }
    seen
}

#[tokio::test]
async fn the_smallest_table_and_the_largest_show_whole_hands_and_replay_as_an_animation() {
    let games = [("sheepshead", "hands:1"), ("president", "rounds:2 jokers:true revolution:true")];
    for ((game, options), seats) in games.into_iter().flat_map(|game| [(game, 3), (game, 8)]) {
        let room = Room::open().await;
        let [ann, bob] = room.people(["Ann", "Bob"]);
        let create = format!("/{game} create seats:{seats} {options}");
        let result = play_alone(&room, &ann, &create).await;

        let hands = ann.history(ann.dm()).into_iter().filter(|it| it.offers("More"));
        let hands: Vec<_> = hands.filter_map(|it| picture(&it)).collect();
        assert!(hands.len() >= 4);
        for hand in hands {
            assert_eq!(hand.dimensions(), (960, 960));
            assert!((0..960).all(|x| hand.get_pixel(x, 959).0.iter().all(|part| *part < 40)));
        }
        let table = ann.history(room.channel).into_iter().find(is_table).unwrap();
        assert_eq!(picture(&table).unwrap().dimensions(), (960, 720));

        for step in [1, 20, 140] {
            let page =
                ann.run(room.channel, &format!("/cards replay match:1 {step}")).reply().await;
            assert!(picture(&page).is_some(), "{page}");
        }

        let button = result.buttons.iter().find(|it| it.id.ends_with("animate")).unwrap();
        let animation = ann.press(&result, &button.id).reply().await;
        assert!(animation.ephemeral && watch(&animation).len() > 24, "{animation}");

        ann.press(&animation, "Post here").reply().await;
        let posted = bob.wait_for_text(room.channel, "shares a match").await;
        assert!(watch(&posted).pop() == picture(&result), "it does not end on the result");
        samples::save(&format!("pictures-{game}-{seats}"), &ann);
        room.assert_clean();
    }
}

#[tokio::test]
async fn an_avatar_shows_at_the_table_and_in_the_result_and_bad_ones_hold_nothing_up() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy", "Di"]);
    let avatars =
        [Avatar::File(purple(128)), Avatar::Hang, Avatar::Endless, Avatar::File(purple(1025))];
    people.iter().zip(avatars).for_each(|(person, avatar)| person.set_avatar(avatar));
    let (ann, mut game) = (&people[0], room.seat(&people, "rounds:1").await);
    game.play_out().await;

    // Only Ann's is ever drawn, which has had a whole round to arrive.
    let result = picture(&ann.wait_for_button(room.channel, "Record").await).unwrap();
    assert!((ON_A_SEAT / 3..2 * OF_A_WINNER).contains(&purple_pixels(&result)));
    let tables = ann.history(room.channel).into_iter().filter(is_table);
    let last_table = tables.rev().find_map(|it| picture(&it)).unwrap();
    assert!((ON_A_SEAT..2 * ON_A_SEAT).contains(&purple_pixels(&last_table)));

    let mut asked: Vec<_> = room.discord.media_requests().iter().map(|it| it.user).collect();
    asked.sort();
    assert_eq!(asked, people.each_ref().map(User::id), "each is asked for once");
    samples::save("avatars", ann);
    room.assert_clean();
}
