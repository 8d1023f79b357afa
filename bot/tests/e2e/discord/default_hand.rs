//! A server whose hands are shown in the channel.

use crate::card_room::ask;
use crate::room::{Room, is_hand};

#[tokio::test]
async fn by_a_moderators_choice_only_those_who_ask_for_it_get_their_hand_by_dm() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    let ([ann, bob, cy], here) = (&people, room.channel);
    ann.make_moderator(room.guild);
    ask(bob, here, "/cards mod default-hand choice:channel", "Only a moderator").await;
    ask(ann, here, "/cards mod default-hand choice:channel", "Hands: in the channel").await;
    ask(bob, here, "/cards settings hand:dm", "Hand: by DM").await;

    let mut game = room.seat(&people, "").await;
    let table = game.table().await;
    for person in [ann, cy] {
        let hand = person.press(&table, "My hand").reply().await;
        assert!(hand.ephemeral && is_hand(&hand), "{hand}");
    }
    bob.wait_for_message(bob.dm(), is_hand).await;
    game.play(4).await;
    assert!(ann.history(ann.dm()).is_empty() && cy.history(cy.dm()).is_empty());
    room.assert_clean();
}
