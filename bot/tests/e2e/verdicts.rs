//! What a match is like on a phone: short hands, few taps, verdicts in the DM, and a rematch.

use bettler_testkit::discord::Message;

use crate::room::{Room, is_hand, whole_text};
use crate::samples;

#[tokio::test]
async fn each_player_gets_the_verdicts_in_their_dm_and_is_asked_there_for_a_rematch() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    let mut game = room.seat_at(&people, "/bettler create seats:3 rounds:2").await;
    game.play_out().await;
    let seed = game.record().await["fairness"]["seed"].as_str().unwrap().to_owned();
    let [ann, bob, cy] = &people;

    for person in &people {
        let dm = person.dm();
        let offer = person.wait_for_button(dm, "Rematch").await;
        for words in ["Round 1 of 2 is over", "Round 2 of 2 is over", "Your place: "] {
            let verdict = person.wait_for_text(dm, words).await;
            assert!(verdict.id < offer.id, "the rematch is offered above {verdict}");
            assert!(verdict.attachments[0].bytes.starts_with(b"\x89PNG"));
        }
        let result = person.wait_for_button(dm, "Check the shuffle").await;
        assert!(result.content.contains(" · Rating "), "{result}");
        assert!(!whole_text(&result).contains(&seed) && result.attachments.len() == 1);
        assert!(person.press(&result, "Check the shuffle").reply().await.content.contains(&seed));
    }

    bob.press(&bob.wait_for_button(bob.dm(), "Rematch").await, "Rematch").acknowledged().await;
    bob.wait_for_text(room.channel, "1 of 3 ready").await;
    bob.wait_for_text(bob.dm(), "You are ready for a rematch").await;
    for person in [ann, cy] {
        let offer = person.wait_for_text(person.dm(), "A rematch?").await;
        person.press(&offer, "Ready").acknowledged().await;
    }
    let is_new = |it: &Message| is_hand(it) && it.content.contains("Round 1 of 2");
    ann.wait_for_message(ann.dm(), is_new).await;
    assert!(ann.find(ann.dm(), |it| it.content.contains("Round 1 of 2 is over")).is_some());
    samples::save("rematch", ann);
    room.assert_clean();
}

#[tokio::test]
async fn a_hand_is_brief_unless_it_is_text_only_and_links_to_the_table_that_links_to_it() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    let [ann, _, cy] = &people;
    cy.run(room.channel, "/cards settings text-only:on").reply().await;
    let mut game = room.seat(&people, "").await;
    game.play(8).await;

    let lobby = &ann.history(room.channel).into_iter().find(|it| it.offers("Join")).unwrap();
    let seal = lobby.content.lines().last().unwrap();
    assert!(seal.starts_with("-# ") && seal.rsplit(' ').next().unwrap().len() == 64, "{seal}");
    ann.wait_for_message(ann.dm(), is_hand).await;
    for hand in ann.history(ann.dm()).into_iter().filter(is_hand) {
        assert!(hand.content.lines().count() <= 6 && !hand.content.contains('▫'), "{hand}");
        assert!(whole_text(&hand).contains("▫ "), "{hand}");
        assert!(hand.content.contains(&format!("<#{}>", room.channel)), "{hand}");
    }
    let whole = cy.wait_for_message(cy.dm(), is_hand).await;
    assert!(whole.attachments.is_empty() && whole.content.contains("▫ "), "{whole}");

    // The bot learns a DM's address with its first message there.
    let links = people.each_ref().map(|it| format!("https://discord.com/channels/@me/{}", it.dm()));
    game.play(1).await;
    let has_links = |it: &Message| links.iter().all(|link| it.content.contains(link));
    ann.wait_for_message(room.channel, has_links).await;
    room.assert_clean();
}

#[tokio::test]
async fn an_only_move_is_made_without_a_tap() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    let mut game = room.seat_at(&people, "/bettler create seats:3 rounds:9").await;
    let stuck = loop {
        let turn = game.turn().await;
        if turn.moves().len() == 1 {
            break turn;
        }
        game.press(&turn).await;
    };
    assert!(stuck.hand.content.contains("It is your only move"), "{}", stuck.hand);
    game.made(&stuck);
    // The clock is an hour long, so nothing else would lead to another turn.
    game.turn().await;
    let history = stuck.player.history(stuck.player.dm());
    assert!(history.iter().all(|it| !it.content.contains("time ran out")));
    room.assert_clean();
}

#[tokio::test]
async fn the_karuta_lobby_offers_a_quick_game() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    ann.run(room.channel, "/karuta create cards:10").reply().await;
    let thread = room.discord.threads(room.channel)[0];
    ann.press(&ann.wait_for_button(thread, "Quick game").await, "Quick game").acknowledged().await;
    let lobby = ann.wait_for_button(thread, "Full game").await;
    ann.press(&lobby, "Start").acknowledged().await;
    ann.wait_for_text(thread, "23 cards to read").await;
    room.assert_clean();
}
