//! A challenge on Matrix, and a seek across both platforms.

use bettler_testkit::matrix::Privacy;

use super::game::is_hand;
use super::{Both, Home};
use crate::card_room::ask;
use crate::room as discord;

#[tokio::test]
async fn two_who_are_mentioned_are_notified_and_accept_with_one_word() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "Bob", "Cy"]).await;
    let ([ann, bob, cy], room) = (&people, home.room(Privacy::Plain, &people).await);
    ann.say_with_pill(&room, &format!("!challenge {} ", bob.id), cy, " bettler").await;
    let question = bob.wait_for_text(&room, "challenges you to Bettler").await;
    let mentioned = question.mentions().unwrap();
    assert!(mentioned.contains(&bob.id) && mentioned.contains(&cy.id), "{question}");

    home.ask(bob, &room, "!accept", "accepts your challenge").await;
    cy.say(&room, "!Accept.").await;
    let game = home.watch(&room, &people);
    game.turn().await;
    home.assert_clean(&bot, &game);
}

#[tokio::test]
async fn a_seek_seats_a_discord_and_a_matrix_player_at_a_table_that_no_channel_shows() {
    let Both { guild, users: [ann, _], players: [cy, _], home, room, .. } = &Both::open().await;
    ask(ann, guild.channel, "/match seek game:bettler where:everywhere", "Seeking").await;
    home.ask(cy, room, "!seek bettler everywhere", "Seeking").await;
    let dm = cy.wait_for_invite(&home.account.id).await;
    let offer = cy.wait_for_text(&dm, "A table of Bettler is found").await;
    assert_eq!(offer.mentions().unwrap(), std::slice::from_ref(&cy.id));
    ann.press(&ann.wait_for_button(ann.dm(), "Accept").await, "Accept").acknowledged().await;
    cy.say(&dm, "accept").await;

    let hand = ann.wait_for_message(ann.dm(), discord::is_hand).await;
    assert!(discord::whole_text(&hand).contains("Cy"), "{hand}");
    let mut on_discord = guild.watch(ann.dm(), std::slice::from_ref(ann));
    let mut on_matrix = home.watch(room, std::slice::from_ref(cy));
    let mut have_moved = [false; 2];
    while have_moved != [true; 2] {
        tokio::select! {
            turn = on_discord.turn() => {
                ann.press(&turn.hand, &turn.best().id).acknowledged().await;
                on_discord.made(&turn);
                have_moved[0] = true;
            }
            turn = on_matrix.turn() => {
                on_matrix.answer(&turn, &turn.best()).await;
                have_moved[1] = true;
            }
        }
    }
    cy.wait_for_message(&dm, is_hand).await;
    assert!(ann.history(guild.channel).iter().all(|it| it.ephemeral));
    assert_eq!(home.times_said(cy, room, "Ann"), 0);
    guild.assert_clean();
    home.assert_clean(&guild.bot, &on_matrix);
}
