//! Premoves on Matrix.

use bettler_testkit::matrix::Privacy;

use super::game::{is_hand, is_prompt};
use super::home::Home;

#[tokio::test]
async fn a_typed_skip_is_made_without_a_message_to_its_player() {
    let (home, bot) = Home::open().await;
    let mut game = home.match_of_three(Privacy::Encrypted, "auto-skip=off").await;
    let lead = game.turn().await;
    let at = game.people.iter().position(|it| it.id == lead.player.id).unwrap();
    let [second, third] = [1, 2].map(|later| game.people[(at + later) % 3].clone());
    let look = || second.all_events().into_iter().find(is_hand);
    let dm = second.wait_for("a hand", look).await.room;

    home.ask(&second, &dm, "premove", "skips each of your turns").await;
    home.ask(&second, &dm, "premove zebra", "skips each of your turns").await;
    home.ask(&second, &dm, "Premove skip.", "skip the rest of this trick").await;
    let said = home.said(&second, &dm).len();
    game.answer(&lead, &lead.moves()[0]).await;

    let turn = game.turn().await;
    assert_eq!(turn.player.id, third.id);
    assert!(turn.prompt.body().contains(&format!("{} skips", second.name)), "{}", turn.prompt);
    assert_eq!(home.said(&second, &dm).len(), said);
    assert!(!second.all_events().iter().any(is_prompt));
    for event in third.all_events() {
        assert!(!event.body().to_lowercase().contains("premove"), "{event}");
    }
    home.assert_clean(&bot, &game);
}
