//! Avatars that are fetched, and files that are sent.

use std::time::Duration;

use bettler_host::{Attachment, Content, Lookup, Text};
use bettler_testkit::discord::{Avatar, Route, User};

use super::{Fixture, Listening, until};
use crate::ids;
use crate::rest::Call;

fn png(tail: &str) -> Vec<u8> {
    [b"\x89PNG\r\n\x1a\n", tail.as_bytes()].concat()
}

impl Listening {
    async fn avatar(&self, person: &User) -> Option<Vec<u8>> {
        self.adapter.lookup.avatar(&ids::account(person.id().0.into())).await
    }
}

#[tokio::test]
async fn an_avatar_comes_small_from_the_configured_address_and_without_the_token() {
    let fixture = Fixture::new();
    let Fixture { discord, ann, .. } = &fixture;
    let bot = fixture.listen().await;
    ann.set_avatar(Avatar::File(png("old")));
    assert_eq!(bot.avatar(ann).await, Some(png("old")));

    ann.set_avatar(Avatar::File(png("new")));
    ann.say(ann.dm(), "help");
    until(|| ann.sees(ann.dm()).len() == 2).await;
    assert_eq!(bot.avatar(ann).await, Some(png("new")));
    assert_eq!(bot.avatar(&discord.user("Plain")).await, None);

    let asked = discord.media_requests();
    assert!(asked.len() == 2 && asked.iter().all(|it| it.path.ends_with(".png?size=128")));
    // Her message brought the second hash with it.
    assert_eq!(discord.requests().iter().filter(|it| it.route == Route::GetUser).count(), 2);
    discord.assert_clean();
}

#[tokio::test]
async fn an_avatar_that_hangs_never_ends_leads_elsewhere_or_is_no_png_is_none() {
    let fixture = Fixture::new();
    let Fixture { discord, ann, .. } = &fixture;
    let bot = fixture.listen().await;
    ann.set_avatar(Avatar::File(png("hers")));
    let page = Avatar::File(b"<html>".into());
    for avatar in [Avatar::Hang, Avatar::Endless, Avatar::RedirectTo(ann.id()), page] {
        let person = discord.user("Odd");
        person.set_avatar(avatar);
        assert_eq!(bot.avatar(&person).await, None);
        assert_eq!(discord.media_requests().pop().unwrap().user, person.id());
    }
}

#[tokio::test]
async fn a_file_goes_out_with_the_type_that_its_name_gives() {
    let fixture = Fixture::new();
    let Fixture { cards, ann, .. } = &fixture;
    let bot = fixture.listen().await;
    for (name, kind) in [("match.gif", "image/gif"), ("table.png", "image/png")] {
        let file = Attachment { file_name: name.into(), bytes: vec![1], description: "A".into() };
        let body = bot.adapter.body(Content { attachment: Some(file), ..Text::plain("A").into() });
        let (call, timeout) = (Call::Post(cards.0.into()), Duration::from_secs(60));
        bot.adapter.sender.send(&call, body.post(name), timeout).await.unwrap();
        let sent = ann.sees(*cards).pop().unwrap();
        assert_eq!(sent.attachments[0].content_type.as_deref(), Some(kind));
    }
}
