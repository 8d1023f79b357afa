//! Premoves on Discord.

use bettler_testkit::discord::{Message, User};

use crate::room::{Room, is_table, whole_text};

#[tokio::test]
async fn a_pass_is_chosen_in_private_outlives_a_restart_and_is_made_when_its_turn_comes() {
    let mut room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    room.seat_at(&people, "/sheepshead create seats:3 auto-skip:false").await;
    let is_asked = |it: &User| it.find(it.dm(), |hand| hand.offers("Pick")).is_some();
    let look = || people.iter().position(is_asked);
    let at = room.discord.wait_for("the first to pick", look).await;
    let [first, second, third] = [0, 1, 2].map(|later| &people[(at + later) % 3]);

    let hand = second.wait_for_button(second.dm(), "More").await;
    let more = second.press(&hand, "More").reply().await;
    let menu = second.press(&more, "Premove").reply().await;
    let chosen = second.press(&menu, "Pass").reply().await;
    assert!(chosen.ephemeral && chosen.id == menu.id && chosen.offers("✓ Pass"), "{chosen}");
    let shows_it = |it: &Message| !it.ephemeral && it.content.contains("**Premove:** pass");
    assert!(second.wait_for_message(second.dm(), shows_it).await.offers("Premove"));

    third.say(third.dm(), "Premove pass.");
    let typed = third.wait_for_button(third.dm(), "✓ Pass").await;
    let revoked = third.press(&typed, "Take all back").reply().await;
    assert!(revoked.content.contains("You have no premove"), "{revoked}");

    room.bot.kill();
    room.start_again().await;
    let hand = first.wait_for_button(first.dm(), "Pick").await;
    first.press(&hand, "Pass").acknowledged().await;
    third.wait_for_button(third.dm(), "Pick").await;
    let passed = format!("{} passes", second.name());
    first
        .wait_for_message(room.channel, |it| is_table(it) && whole_text(it).contains(&passed))
        .await;
    let late = third.press(&revoked, "Pass").reply().await;
    assert!(late.content.contains("It is your turn now"), "{late}");
    for message in [room.channel, first.dm()].into_iter().flat_map(|it| first.history(it)) {
        assert!(!whole_text(&message).to_lowercase().contains("premove"), "{message}");
    }
    room.assert_clean();
}
