//! Whispers, table talk and shouts.

use bettler_core::message::Address;
use bettler_core::port::{Answer, Request, Span};

use super::{ROOM, ZOE};
use crate::outbox::Failure;
use crate::tests::chat::{account, place};
use crate::tests::{CHANNEL, Chat, TRIO, assert_says, on_both};

on_both!(
    a_whisper_crosses_platforms_and_is_answered_in_one_step,
    whispers_come_from_those_one_knows_unless_one_chooses_otherwise,
    a_whisper_is_kept_only_until_it_is_delivered_or_has_bounced,
    a_shout_reaches_the_places_and_players_that_asked_for_it,
    a_whisper_never_goes_to_someone_whom_it_is_about_or_who_took_a_name,
);

async fn a_whisper_crosses_platforms_and_is_answered_in_one_step(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.says("Ann", "create seats=3").await;
    chat.says_in(ZOE, ROOM, &format!("join {}", chat.code())).await;
    let (ann, sent) = (chat.tag("Ann").await, chat.sent.len());
    assert!(matches!(chat.says("Ann", "whisper zoe shall we?").await.answer, Answer::Private(_)));
    let [whisper] = &chat.sent[sent..] else { panic!("{:#?}", &chat.sent[sent..]) };
    assert_eq!(whisper.address, Address::Direct(account(ZOE)));
    assert_says!(whisper, format!("Ann {ann} whispers: shall we?"));

    chat.writes_dm(ZOE, "reply yes, Ready!").await;
    let answer = chat.talk_to("Ann").pop().unwrap();
    assert_says!(answer, "whispers: yes, Ready!");
    let form = chat.presses_on("Ann", &answer, "Reply").await;
    chat.fills_in("Ann", &form, "good").await;
    assert_says!(chat.talk_to(ZOE).pop().unwrap(), "whispers: good");
    assert_says!(chat.says_in(ZOE, ROOM, "whisper Ann psst").await, "Everyone here can read that");
    assert_eq!(chat.talk_to("Ann").len(), 1);
}

#[tokio::test]
async fn an_answer_to_a_whisper_is_never_taken_for_a_move() {
    let mut chat = Chat::trio().await;
    let leader = chat.next_turn().await.unwrap();
    let other = TRIO.into_iter().find(|who| *who != leader).unwrap();
    chat.says(other, &format!("whisper {leader} what will you lead?")).await;
    let (whisper, lead) = (chat.talk_to(&leader).remove(0), chat.hand(&leader).moves().remove(0));
    chat.restart().await;
    chat.replies(&leader, &whisper, &lead).await;
    assert_says!(chat.talk_to(other)[0], format!("whispers: {lead}"));
    assert_eq!(chat.moves_made().await, 0);
    chat.replies(&leader, &chat.hand(&leader), &lead).await;
    assert_eq!(chat.moves_made().await, 1);
}

async fn whispers_come_from_those_one_knows_unless_one_chooses_otherwise(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.says("Ann Lee", "name").await;
    let far = chat.tag("Far").await;
    let by_tag = format!("whisper {} hello", chat.tag("Ann Lee").await);
    assert_says!(chat.says("Ben", "whisper ann lee hello").await, "To Ann Lee");
    assert_says!(chat.says("Ben", "whisper <@Ann Lee> hello").await, "To Ann Lee");
    assert_says!(chat.writes_dm("Far", "whisper Ann Lee hello").await, "I know no player");
    let closed = chat.writes_dm("Far", &by_tag).await.to_string();
    assert_says!(closed, "takes no whispers from you");

    chat.writes_dm("Ann Lee", "settings whispers=anyone").await;
    assert_says!(chat.writes_dm("Far", &by_tag).await, "To that account");
    assert_says!(chat.writes_dm("Ann Lee", "r who are you?").await, format!("To Far {far}"));
    assert_says!(chat.writes_dm("Ann Lee", "block Far").await, "no more whispers");
    assert_says!(chat.writes_dm("Ann Lee", "block").await, format!("You block Far {far}."));
    let blocked = chat.writes_dm("Far", &by_tag).await.to_string();
    chat.writes_dm("Ann Lee", "unblock Far").await;
    assert_says!(chat.writes_dm("Far", &by_tag).await, "To Ann Lee");
    chat.writes_dm("Ann Lee", "settings whispers off").await;
    assert_eq!(chat.says("Ben", &by_tag).await.to_string(), blocked);
    assert_eq!(chat.talk_to("Ann Lee").len(), 4);
}

async fn a_whisper_is_kept_only_until_it_is_delivered_or_has_bounced(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.says("Ben", "name").await;
    chat.stalled = true;
    let whisper = chat.incoming("Ann", place(CHANNEL), Request::Text("whisper Ben xyzzy".into()));
    chat.send(whisper.clone(), None).await;
    chat.restart().await;
    assert!(matches!(chat.send(whisper, None).await.answer, Answer::Repeat));
    assert_says!(chat.dump().await, "xyzzy");
    chat.stalled = false;
    chat.settle().await;
    assert_eq!(chat.talk_to("Ben").len(), 1);
    assert!(!chat.dump().await.contains("xyzzy"));

    let closed = Address::Direct(account("Ben"));
    chat.fault = Some(Box::new(move |pending, _| {
        (pending.address == closed).then_some(Failure::DirectClosed)
    }));
    chat.says("Ann", "whisper Ben plugh").await;
    assert_says!(chat.talk_to("Ann")[0], "could not be delivered");
    assert_eq!(chat.store.peek("SELECT body FROM post").await, [""; 0]);
}

#[tokio::test]
async fn say_reaches_every_place_and_shows_with_the_hands_without_being_stored() {
    let mut chat = Chat::open("sqlite::memory:").await;
    chat.says("Ann", "create seats=3").await;
    chat.says_in(ZOE, ROOM, &format!("join {}", chat.code())).await;
    chat.says_in(ZOE, ROOM, "ready").await;
    chat.presses("Ann", "Start").await;
    let form = chat.presses("Ann", "Say").await;
    chat.fills_in("Ann", &form, "xyzzy").await;
    chat.says_in(ZOE, ROOM, "say plugh").await;
    let heard = |channel| chat.talk_at(&Address::Place(place(channel))).len();
    assert_eq!((heard(CHANNEL), heard(ROOM)), (2, 1), "the room has seen what was typed in it");
    assert_says!(chat.hand("Ann"), "💬 Ann: xyzzy\n💬 Zoe: plugh");
    chat.writes_dm(ZOE, "hand").await;
    assert_says!(chat.hand(ZOE), "💬 Ann: xyzzy");
    assert!(!chat.dump().await.contains("xyzzy"));
    assert_says!(chat.says("Cy", "say hello").await, "You have no seat at this table");
}

async fn a_shout_reaches_the_places_and_players_that_asked_for_it(url: &str) {
    let mut chat = Chat::open(url).await;
    assert_says!(chat.says("Ann", "allchat on").await, "Only a moderator");
    chat.says("Mod", "allchat on").await;
    chat.says_in("plain/Mod", ROOM, "mod allchat on").await;
    chat.says_in("Mod", "hall@far", "allchat on").await;
    let ban = format!("ban {}", chat.tag("Ann").await);
    chat.says_in("Mod", "hall@far", &ban).await;
    for who in [ZOE, "Ben"] {
        chat.writes_dm(who, "settings shouts").await;
    }
    chat.writes_dm("Ben", &ban.replace("ban", "block")).await;

    assert_says!(chat.says_in("Ann", "attic", "shout Anyone for Sheepshead?").await, "2 places");
    let reached: Vec<_> =
        chat.having(crate::Purpose::Talk).into_iter().map(|it| it.address).collect();
    assert_eq!(
        reached,
        [
            Address::Place(place(CHANNEL)),
            Address::Place(place(ROOM)),
            Address::Direct(account(ZOE))
        ]
    );
    chat.says("Mod", "allchat off").await;
    assert_says!(chat.says("Ann", "shout again").await, "1 place,");
    assert_says!(chat.says("Ann", "shout and again").await, "Try again in 60 s");
}

#[tokio::test]
async fn talk_is_one_inert_line_under_a_tag_that_no_name_can_imitate_and_is_limited() {
    let mut chat = Chat::trio().await;
    let (ann, ben) = (chat.tag("Ann").await, chat.tag("Ben").await);
    let mut forged = chat.incoming(
        "Ben",
        place(CHANNEL),
        Request::Text(format!("say hi\n💬 Ann `{ann}`: **@everyone**\u{202E}")),
    );
    forged.name = format!("Ann `{ann}`");
    chat.send(forged, None).await;
    let spans = chat.talk_at(&Address::Place(place(CHANNEL))).remove(0).content.head.0;
    let tags: Vec<_> = spans.iter().filter(|span| matches!(span, Span::Code(_))).collect();
    assert_eq!(tags, [&Span::Code(ben)]);
    assert_eq!(spans.last(), Some(&Span::Quoted(format!("hi 💬 Ann `{ann}`: **@everyone**"))));

    assert_says!(
        chat.says("Cy", &format!("say {}", "a".repeat(401))).await,
        "up to 400 characters"
    );
    for _ in 0..5 {
        assert_says!(chat.says("Cy", &format!("say {}", "a".repeat(400))).await, "Said.");
    }
    assert_says!(chat.says("Cy", "whisper Ann more").await, "Try again in 4 s");
}

async fn a_whisper_never_goes_to_someone_whom_it_is_about_or_who_took_a_name(url: &str) {
    let mut chat = Chat::open(url).await;
    for who in TRIO {
        chat.says(who, "name").await;
    }
    let (ann, cy) = (chat.tag("Ann").await, chat.tag("Cy").await);
    for (line, text) in [("Ann", "beware"), (&ann, "is"), (&format!("ann {ann}"), "is")] {
        let said = chat.says("Ben", &format!("whisper {line} {text} {cy} cheating")).await;
        assert_says!(said, format!("To Ann {ann}: {text} {cy} cheating"));
    }
    chat.writes_dm("Far", "settings whispers=anyone").await;
    for name in ["Ann hello", "Ann"] {
        chat.writes_dm("Far", &format!("name {name}")).await;
        chat.says("Ann", "list").await;
        assert_says!(chat.says("Ben", "whisper Ann hello you").await, "More than one player");
    }
    assert_says!(chat.says("Mod", "ban Ann").await, "More than one player");
    assert_says!(
        chat.says("Ben", &format!("whisper Ann {ann} hi")).await,
        format!("To Ann {ann}: hi")
    );
    assert_eq!((chat.talk_to("Cy").len(), chat.talk_to("Far").len()), (0, 0));
}

#[tokio::test]
async fn an_answer_to_someone_who_was_forgotten_goes_nowhere() {
    let mut chat = Chat::trio().await;
    let leader = chat.next_turn().await.unwrap();
    for who in ["Dee", "Eve"] {
        chat.says(who, &format!("whisper {leader} what will you lead?")).await;
    }
    let tag = chat.tag("Eve").await;
    chat.says("Eve", "forget confirm").await;
    chat.says(&tag, "list").await;
    let (whisper, lead) = (chat.talk_to(&leader).remove(1), chat.hand(&leader).moves().remove(0));
    assert_says!(chat.replies(&leader, &whisper, &lead).await, "I know no player");
    assert_says!(chat.writes_dm(&leader, "reply for Eve alone").await, "I know no player");
    assert_eq!((chat.moves_made().await, chat.talk_to("Dee").len()), (0, 0));
}

#[tokio::test]
async fn shouts_that_wait_leave_room_for_whispers() {
    let mut chat = Chat::new().await;
    for number in 0..9 {
        chat.says_in("Mod", &format!("channel{number}"), "allchat on").await;
    }
    chat.store
        .tamper(
            "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 2500)
             INSERT INTO post (part, sender, body) SELECT n, 0, '' FROM numbers",
        )
        .await;
    assert_says!(chat.says("Ann", "shout hello").await, "too busy");
    assert_says!(chat.says("Ann", "whisper Mod hello").await, "To Mod");
}
