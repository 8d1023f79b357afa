//! People who cross-sign, and their devices that they have not signed.

use bettler_testkit::matrix::{Player, Privacy, RoomId};

use super::game::is_hand;
use super::home::Home;

const VERIFY: &str = "a session that you have not verified";
const RULES: &str = "How to play";

/// Whether `device` can read the event with this id. Keys are sent before the event.
async fn reads(device: &Player, room: &RoomId, id: &str) -> bool {
    device.wait_for_event(room, |it| it.id == id).await.is_readable()
}

/// The bot's next hand for `device`, which asks for it.
async fn new_hand(home: &Home, device: &Player, dm: &RoomId) -> String {
    home.ask(device, dm, "hand", "Your cards:").await.id
}

#[tokio::test]
async fn only_signed_devices_get_hands_and_give_commands_once_their_owner_cross_signs() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann"]).await;
    let (phone, laptop) = (&people[0], &people[0].another_device().await);
    let dm = home.direct(Privacy::Encrypted, phone).await;
    let game = home.seat_at(&dm, &people, "create auto-skip=off").await;
    assert!(reads(laptop, &dm, &game.turn().await.prompt.id).await, "she does not cross-sign yet");

    phone.reset_identity().await;
    phone.verify().await;
    assert!(!reads(laptop, &dm, &new_hand(&home, phone, &dm).await).await, "the old key is in use");

    for line in ["link", "rules", "close"] {
        laptop.say(&dm, line).await;
    }
    laptop.say_unencrypted(&dm, "rules").await;
    assert!(!laptop.wait_for_text(&dm, VERIFY).await.encrypted);
    home.ask(phone, &dm, "highscores", "No match has counted").await;
    let said = [VERIFY, "Your code is", RULES].map(|it| home.times_said(phone, &dm, it));
    assert_eq!(said, [1, 0, 0], "{}", phone.transcript());

    laptop.verify().await;
    assert!(reads(phone, &dm, &new_hand(&home, laptop, &dm).await).await);

    laptop.reset_identity().await;
    laptop.verify().await;
    assert!(!reads(phone, &dm, &new_hand(&home, laptop, &dm).await).await);
    phone.say(&dm, "rules").await;
    home.ask(laptop, &dm, "highscores", "No match has counted").await;
    assert_eq!(home.times_said(laptop, &dm, RULES), 0, "the old identity still counts");
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn a_whisper_and_the_deal_wait_until_someone_without_a_signed_device_has_one() {
    let (home, bot) = Home::open().await;
    let ([ann, bob], room, anns) = home.acquaintances().await;
    bob.reset_identity().await;
    bob.accept_invites(true).await;
    home.ask(&ann, &anns, "whisper Bob psst", "To Bob").await;
    let bobs = bob.wait_for_invite(&home.account.id).await;
    bob.wait_for_text(&bobs, VERIFY).await;
    home.lobby(&bob, &room, "!bettler create").await;
    bob.say(&room, "!start").await;
    home.ask(&bob, &room, "!rules", RULES).await;
    assert!(bob.events(&bobs).iter().all(|it| !it.encrypted), "{}", bob.transcript());

    bob.verify().await;
    bob.wait_for_text(&bobs, "whispers: psst").await;
    bob.wait_for_message(&bobs, is_hand).await;
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn an_unsigned_device_gets_no_further_through_a_shared_room_or_a_dm_without_encryption() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "Bob"]).await;
    let [phone, bob] = &people;
    phone.reset_identity().await;
    phone.verify().await;
    let laptop = phone.another_device().await;
    let room = home.room(Privacy::Encrypted, &people).await;
    laptop.wait_for_member(&room, &home.account.id).await;

    laptop.say(&room, "just chatting").await;
    let command = laptop.say(&room, "!bettler create").await;
    assert_eq!(laptop.wait_for_text(&room, VERIFY).await.replies_to(), Some(command.as_str()));
    let answer = home.ask(bob, &room, "!table", "There is no table here").await;
    assert!(reads(phone, &room, &answer.id).await && !reads(&laptop, &room, &answer.id).await);

    let plain = home.direct(Privacy::Plain, &laptop).await;
    home.ask(&laptop, &plain, "link ABCDEFGH", "Everyone here can read that code").await;
    laptop.say(&plain, "link").await;
    let dm = phone.wait_for_invite(&home.account.id).await;
    assert!(!reads(&laptop, &dm, &phone.wait_for_text(&dm, "Your code is").await.id).await);
    home.assert_log_clean(&bot);
}
