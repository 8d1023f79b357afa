//! A review, another try and asking why, on Matrix.

use bettler_testkit::matrix::Privacy;

use super::game::is_hand;
use super::home::Home;
use crate::samples;

#[tokio::test]
async fn a_mistake_comes_with_its_picture_and_can_be_played_again_by_typing() {
    let (home, bot) = Home::open().await;
    let mut game = home.match_of_three(Privacy::Encrypted, "").await;
    let ann = game.people[0].clone();
    game.play_out_with(|turn| {
        turn.moves().into_iter().rfind(|it| it != "skip").unwrap_or("skip".into())
    })
    .await;
    let dm = ann.wait_for("a hand", || ann.all_events().into_iter().find(is_hand)).await.room;

    let overview = home.ask(&ann, &dm, "review", "!review 1 1").await;
    let mistake = home.ask(&ann, &dm, "review 1 1", "Better: ").await;
    for page in [&overview, &mistake] {
        assert!(ann.download(page).await.bytes.starts_with(b"\x89PNG"), "{page}");
    }
    let after = |start: &str| mistake.body().split_once(start).unwrap().1.to_owned();
    let step: usize =
        after("!retry 1 ").split(|it: char| !it.is_ascii_digit()).next().unwrap().parse().unwrap();
    home.ask(&ann, &dm, &format!("retry 1 {step}"), "Another try").await;
    let better = after("Better: ").split(" – ").next().unwrap().replace('*', "");
    home.ask(&ann, &dm, &better, &format!("✅ {better}")).await;
    home.ask(&ann, &dm, &format!("replay 1 {} why", step + 1), "as I would put it to").await;
    home.ask(&ann, &dm, "stats", "Accuracy ").await;
    samples::save_from_matrix("matrix-review", &ann).await;
    home.assert_clean(&bot, &game);
}
