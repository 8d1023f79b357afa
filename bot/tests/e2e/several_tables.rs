//! One person at a slow table and at two of their own, on Discord.

use bettler_testkit::discord::Message;

use crate::room::{Room, Turn, is_hand};

/// The code in the first line of a hand.
pub(crate) fn code_in(hand: &str) -> String {
    let after =
        hand.split_once("'s table ").unwrap_or_else(|| panic!("no table named in {hand}")).1;
    after.trim_start_matches('`')[..5].to_owned()
}

#[tokio::test]
async fn each_table_has_its_own_hand_and_a_typed_move_is_never_guessed_at() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    let slow = room.seat(&people, "clock:1d").await;
    let first = slow.turn().await.player;
    let ann = people.iter().find(|it| it.id() != first.id()).unwrap();
    let mut known = vec![code_in(&ann.wait_for_message(ann.dm(), is_hand).await.content)];

    let asks = |it: &Message| is_hand(it) && it.content.contains("**Your ");
    let mut solo = Vec::new();
    for _ in 0..2 {
        ann.run(ann.dm(), "/bettler create auto-skip:false").reply().await;
        ann.run(ann.dm(), "/bettler start").reply().await;
        let is_new = |it: &Message| asks(it) && !known.contains(&code_in(&it.content));
        let hand = ann.wait_for_message(ann.dm(), is_new).await;
        known.push(code_in(&hand.content));
        solo.push(Turn { player: ann.clone(), hand });
    }
    let offers = |turn: &Turn| ann.find(ann.dm(), |it| it.offers(&turn.first().id)).is_some();
    let moved_on = async |turn: &Turn| {
        let is_later = |it: &Message| {
            asks(it)
                && it.content.contains(&code_in(&turn.hand.content))
                && !it.offers(&turn.first().id)
        };
        Turn { player: ann.clone(), hand: ann.wait_for_message(ann.dm(), is_later).await }
    };

    ann.say(ann.dm(), &solo[0].first().label);
    let question = ann.wait_for_text(ann.dm(), "Which table is that for?").await;
    assert!(solo.iter().all(offers) && question.buttons.len() == 2, "{question}");
    ann.press(&question, &format!("Bettler {}", known[1]));
    solo[0] = moved_on(&solo[0]).await;
    assert!(offers(&solo[1]));

    let hand = ann.find(ann.dm(), |it| it.offers(&solo[1].first().id)).unwrap();
    ann.reply(&hand, &solo[1].first().label);
    moved_on(&solo[1]).await;
    assert!(offers(&solo[0]));

    let turns = ann.run(room.channel, "/match turns").reply().await;
    assert!(turns.ephemeral && turns.buttons.len() == 3, "{turns}");
    assert!(turns.content.trim_end().ends_with("the others are playing"), "{turns}");
    let hand = ann.press(&turns, &format!("Bettler {}", known[0])).reply().await;
    assert!(hand.ephemeral && code_in(&hand.content) == known[0], "{hand}");
    room.assert_clean();
}
