//! `list`, `players` and `watch`.

use super::{HOSTILE, ask, assert_inert, assert_says, code_in, turn};
use crate::room::{Room, is_hand, whole_text};

#[tokio::test]
async fn a_list_turns_its_pages_in_place_and_shows_other_servers_only_public_tables() {
    let room = Room::open().await;
    // Discord counts each of these as eleven characters.
    let families = "👨‍👩‍👧‍👦".repeat(200);
    for number in 0..6 {
        let (host, channel) = (room.discord.user(&families), room.discord.channel(room.guild, "a"));
        let name = if number == 0 {
            format!("{HOSTILE} public:true")
        } else {
            "👨‍👩‍👧‍👦".repeat(14)
        };
        ask(&host, channel, &format!("/bettler create name:{name}"), "open").await;
    }
    let [ann, far] = room.people(["Ann", "Far"]);
    let first = ask(&ann, room.channel, "/cards list", "Page 1").await;
    let last = turn(&ann, &first, "Next").await;
    assert_says(&last, "Page 2, the last");
    let seats = [&first, &last].map(|page| page.content.matches("open · 1 of 4 seats").count());
    assert_eq!(seats, [5, 1]);
    assert_eq!(turn(&ann, &last, "Back").await.content, first.content);
    ann.press(&last, &format!("Join {}", code_in(&last))).reply().await;
    let players = ask(&ann, room.channel, "/cards players", "Ann `#").await;
    assert_eq!(players.content.matches("at Bettler table").count(), 7, "{players}");

    let elsewhere = room.discord.channel(room.discord.guild("Strangers"), "cards");
    let list = ask(&far, elsewhere, "/cards list", "everyone").await;
    assert_eq!(list.content.matches("Bettler").count(), 1, "{list}");
    [&ann, &far].into_iter().for_each(assert_inert);
    room.assert_clean();
}

#[tokio::test]
async fn watching_takes_the_password_shows_no_hand_and_limits_guesses() {
    let room = Room::open().await;
    let [ann, far, eve] = room.people(["Ann", "Far", "Eve"]);
    let form = ann.run(room.channel, "/bettler create password:true").modal().await;
    ann.submit(&form, &[(&form.inputs[0].id, "sesame")]).reply().await;
    let list = ask(&ann, room.channel, "/cards list", "🔒").await;
    let watch = format!("/cards watch code:{}", code_in(&list));
    ask(&ann, room.channel, "/bettler start", "The match is on").await;

    let elsewhere = room.discord.channel(room.discord.guild("Strangers"), "cards");
    for (password, answer) in [("guess", "not the password"), ("sesame", "is shown here")] {
        assert!(eve.history(elsewhere).is_empty());
        let form = far.run(elsewhere, &watch).modal().await;
        assert_says(&far.submit(&form, &[(&form.inputs[0].id, password)]).reply().await, answer);
    }
    room.watch(room.channel, &[ann]).play(1).await;
    far.wait_for_message(elsewhere, |it| whole_text(it).contains(" plays ")).await;
    assert!(!far.whole_history().iter().any(is_hand));

    for _ in 0..5 {
        ask(&eve, eve.dm(), "/cards watch code:AAAAA", "No table has that code").await;
    }
    ask(&eve, eve.dm(), &watch, "too many wrong codes").await;
    room.assert_clean();
}
