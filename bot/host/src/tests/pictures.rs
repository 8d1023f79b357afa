//! Avatars and animated replays.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bettler_core::ids::PlayerId;
use bettler_core::player::Profile;
use bettler_render::{Avatar, AvatarKey, suit_emojis};
use futures::FutureExt;
use futures::future::BoxFuture;
use tokio::sync::Semaphore;

use super::chat::{Answers, account, platform, settings};
use super::{CHANNEL, Chat, TRIO, assert_says};
use crate::threads::lock;
use crate::*;

/// A platform's media host, which notes whose avatars it is asked for.
struct Media {
    files: Mutex<HashMap<String, Vec<u8>>>,
    asked: Mutex<Vec<String>>,
    /// It answers once this is closed.
    gate: Semaphore,
    answers: Arc<Answers>,
}

impl Lookup for Media {
    fn avatar<'a>(&'a self, account: &'a Account) -> BoxFuture<'a, Option<Vec<u8>>> {
        lock(&self.asked).push(account.id.clone());
        self.gate.acquire().map(|_| lock(&self.files).get(&account.id).cloned()).boxed()
    }

    fn access<'a>(&'a self, account: &'a Account, place: &'a Place) -> BoxFuture<'a, Access> {
        self.answers.access(account, place)
    }

    fn is_in_server(&self, server: &str) -> Option<bool> {
        self.answers.is_in_server(server)
    }

    fn check_connection(&self) -> BoxFuture<'_, ()> {
        self.answers.check_connection()
    }
}

fn png() -> Vec<u8> {
    suit_emojis().remove(0).png
}

impl Chat {
    /// With pictures, and a media host that has `files` and hangs until its gate is closed.
    async fn with_media(files: &[(&str, Vec<u8>)]) -> (Chat, Arc<Media>) {
        let chat = Abilities { pictures: true, ..platform("chat") };
        let chat = Chat::with(settings(1), vec![chat]).await;
        let files = files.iter().map(|(who, file)| (who.to_string(), file.clone())).collect();
        let (files, answers) = (Mutex::new(files), chat.answers.clone());
        let media =
            Arc::new(Media { files, asked: Mutex::default(), gate: Semaphore::new(0), answers });
        chat.host.serve(&chat.platforms[0].platform, media.clone());
        (chat, media)
    }

    async fn avatars_arrive(&self, media: &Media) {
        media.gate.close();
        self.host.outbox().avatars().settled().await;
    }

    /// The picture of the hand that `who` asks for now.
    async fn picture_for(&mut self, who: &str) -> Vec<u8> {
        self.says(who, "hand").await.content.attachment.unwrap().bytes
    }

    async fn key_of(&self, who: &str) -> AvatarKey {
        self.store.find_player(&account(who)).await.unwrap().unwrap().id.into()
    }
}

#[tokio::test]
async fn play_does_not_wait_for_avatars_and_shows_them_once_they_are_there() {
    let (mut chat, media) = Chat::with_media(&[("Ben", png())]).await;
    chat.begins(&TRIO, "seats=3").await;
    assert!(chat.moves_on().await && chat.table().content.attachment.is_some());
    let initials = chat.picture_for("Ann").await;
    assert!(chat.picture_for("Ann").await == initials);
    chat.avatars_arrive(&media).await;
    assert!(chat.picture_for("Ann").await != initials);
}

#[tokio::test]
async fn a_chosen_name_goes_without_its_avatar_unless_its_player_wants_that() {
    let (mut chat, media) = Chat::with_media(&[("Ben", png())]).await;
    chat.says("Ben", "name Zorro").await;
    chat.begins(&TRIO, "seats=3").await;
    chat.avatars_arrive(&media).await;
    assert!(!lock(&media.asked).contains(&"Ben".to_owned()));
    let hidden = chat.picture_for("Ann").await;
    for (choice, is_shown) in [("on", true), ("off", false)] {
        chat.says("Ben", &format!("settings avatar={choice}")).await;
        chat.avatars_arrive(&media).await;
        assert_eq!(chat.picture_for("Ann").await != hidden, is_shown);
    }
}

#[tokio::test]
async fn an_avatar_is_fetched_in_the_lobby_and_a_miss_is_remembered_for_a_while() {
    let (mut chat, media) = Chat::with_media(&[("Ann", png())]).await;
    chat.says("Ann", "create").await;
    chat.presses("Ben", "Join").await;
    let asked_after = async |minutes: u64| {
        chat.clock.advance_to(chat.clock.now() + Duration::from_secs(minutes * 60));
        let profiles = chat.tables().into_iter().next().unwrap().profiles.clone();
        chat.host.outbox().avatars().want(profiles.iter());
        chat.avatars_arrive(&media).await;
        let mut asked = std::mem::take(&mut *lock(&media.asked));
        asked.sort();
        asked
    };
    media.gate.close();
    assert_eq!(asked_after(0).await, ["Ann", "Ben"]);
    assert_eq!(asked_after(9).await, [""; 0]);
    assert_eq!(asked_after(2).await, ["Ben"]);
    assert_eq!(asked_after(50).await, ["Ann", "Ben"]);
}

#[tokio::test]
async fn a_file_that_is_too_large_or_no_picture_leaves_the_initial() {
    let mut large = png();
    large.resize(Avatar::MAX_BYTES + 1, 0);
    let (mut chat, media) = Chat::with_media(&[("Ben", large), ("Cy", b"<html>".into())]).await;
    chat.begins(&TRIO, "seats=3").await;
    let initials = chat.picture_for("Ann").await;
    chat.avatars_arrive(&media).await;
    assert_eq!(lock(&media.asked).len(), 3);
    assert!(chat.picture_for("Ann").await == initials);
}

#[tokio::test]
async fn forget_drops_an_avatar_even_if_it_is_still_on_its_way_and_the_others_expire() {
    for on_its_way in [false, true] {
        let (mut chat, media) = Chat::with_media(&[("Ann", png()), ("Ben", png())]).await;
        chat.says("Ann", "create").await;
        chat.presses("Ben", "Join").await;
        let (ann, ben) = (chat.key_of("Ann").await, chat.key_of("Ben").await);
        let avatars = chat.host.outbox().avatars().clone();
        if !on_its_way {
            chat.avatars_arrive(&media).await;
            assert!(avatars.get(ben).is_some());
        }
        chat.says("Ben", "leave").await;
        let question = chat.says("Ben", "forget").await;
        chat.follows("Ben", &question, &question.content.actions[0][0].label).await;
        chat.avatars_arrive(&media).await;
        assert!(avatars.get(ann).is_some() && avatars.get(ben).is_none());

        chat.says("Ann", "leave").await;
        chat.wait(48 * 60 * 60).await;
        chat.host.state.expire().await.unwrap();
        assert!(avatars.get(ann).is_none());
    }
}

#[tokio::test]
async fn a_crowd_is_asked_for_a_few_at_a_time_and_only_so_many_are_kept() {
    let (chat, media) = Chat::with_media(&[]).await;
    let person = |n| Profile { id: PlayerId(n), ..Profile::stranger(account(&n.to_string())) };
    let (crowd, avatars) = (Vec::from_iter((0..3000).map(person)), chat.host.outbox().avatars());
    avatars.want(&crowd);
    while lock(&media.asked).len() < 8 {
        tokio::task::yield_now().await;
    }
    tokio::task::yield_now().await;
    assert_eq!(lock(&media.asked).len(), 8);
    for expected in (1..=12).map(|round| (256 * round).min(2000)) {
        chat.avatars_arrive(&media).await;
        assert_eq!(lock(&media.asked).len(), expected);
        avatars.want(&crowd);
    }
}

/// Each frame of a GIF file has a block that says how long it shows.
fn frames(content: &Content) -> usize {
    let file = content.attachment.as_ref().expect("an animation");
    assert!(file.file_name.ends_with(".gif") && file.bytes.starts_with(b"GIF89a"));
    assert!(file.bytes.len() < 5_200_000);
    file.bytes.windows(4).filter(|it| *it == [0x21, 0xf9, 4, 5]).count()
}

/// Plays without pictures, which is quicker, and then turns them on.
async fn after_a_match(people: &[&str], options: &str) -> Chat {
    let mut chat = Chat::new().await;
    chat.begins(people, options).await;
    if options.starts_with("karuta") {
        chat.wait(1500).await;
    } else {
        chat.finishes().await;
    }
    chat.platforms[0].pictures = true;
    chat.restart().await;
    chat
}

#[tokio::test]
async fn a_match_of_each_game_is_animated_from_its_replay_but_not_for_strangers() {
    for options in
        ["seats=3 rounds=1", "sheepshead seats=8 hands=1", "karuta cards=10 level=expert"]
    {
        let mut chat = after_a_match(&["Ann"], options).await;
        let page = chat.says("Ann", "replay").await;
        let animation = chat.follows("Ann", &page, "Animate").await;
        assert!(frames(&animation.content) > 15, "{options}");
        assert_says!(animation, "replayed");
        assert_says!(animation, " win");
        let typed = page.content.actions[1][2].id.rsplit(':').next().unwrap();
        assert_says!(chat.says("Dee", &format!("replay {typed}")).await, "no such match");
    }
}

#[tokio::test]
async fn a_long_match_is_shortened_and_animations_are_rationed() {
    let mut chat = after_a_match(&["Ann"], "sheepshead seats=3 hands=8").await;
    let animation = chat.says("Ann", "replay 1 animate").await;
    assert!(frames(&animation.content) <= 241);
    assert_says!(animation, "its earlier deals show only how they ended");

    let mut chat = after_a_match(&["Ann"], "sheepshead seats=8 hands=1").await;
    for _ in 0..3 {
        assert_says!(chat.says("Ann", "replay animate").await, "replayed");
    }
    assert_says!(chat.says("Ann", "replay animate").await, "several animations");
    chat.wait(120).await;
    assert_says!(chat.says("Ann", "replay animate").await, "replayed");
}

#[tokio::test]
async fn a_reader_without_pictures_gets_the_replay_in_words() {
    let mut chat = after_a_match(&["Ann"], "seats=3 rounds=1").await;
    chat.says("Ann", "settings text-only=on").await;
    let page = chat.says("Ann", "replay animate").await;
    assert_says!(page, "An animation needs pictures");
    assert!(
        page.content.attachment.is_none()
            && !page.content.actions.concat().iter().any(|it| it.label == "Animate")
    );
}

#[tokio::test]
async fn a_posted_animation_names_only_those_whom_the_server_knows_and_needs_the_right_to_write() {
    let mut chat = after_a_match(&TRIO, "seats=3 rounds=1").await;
    let animation = chat.says("Ann", "replay animate").await;
    chat.sets_access("Ann", CHANNEL, Access::Reads);
    assert_says!(
        chat.follows("Ann", &animation, "Post here").await,
        "only where I know that you may write"
    );
    assert_says!(chat.follows("Dee", &animation, "Post here").await, "no such match");
    assert!(chat.having(Purpose::Talk).is_empty());
    chat.sets_access("Ann", CHANNEL, Access::Writes);
    chat.follows("Ann", &animation, "Post here").await;
    chat.says_in("Ann", "hall@elsewhere", "replay animate post").await;

    let [here, elsewhere] = &chat.having(Purpose::Talk)[..] else { panic!("not two posts") };
    assert!(frames(&here.content) > 15 && here.content.actions.is_empty());
    assert_says!(here, "shares a match of Bettler");
    assert_says!(here, "Ben");
    let alt = &elsewhere.content.attachment.as_ref().unwrap().description;
    for words in [&elsewhere.to_string(), alt] {
        assert!(
            words.contains("Ann") && words.contains("Seat ") && !words.contains("Ben"),
            "{words}"
        );
    }
    assert!(chat.writes_dm("Ben", "replay animate").await.content.actions.is_empty());
}

#[tokio::test]
async fn an_animation_that_cannot_be_uploaded_leaves_the_result_in_words() {
    let mut chat = after_a_match(&["Ann"], "seats=3 rounds=1").await;
    for failure in [|| Failure::Attachment { missing_permission: None }, || Failure::Transient] {
        let refused = move |_: &PendingSend, it: &Content| it.attachment.is_some().then(failure);
        chat.fault = Some(Box::new(refused));
        chat.messages.clear();
        chat.says("Ann", "replay animate post").await;
        chat.wait(300).await;
        let post = chat.having(Purpose::Talk).pop().unwrap();
        assert!(post.content.attachment.is_none());
        assert_says!(post, " win");
    }
}
