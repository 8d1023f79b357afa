//! A homeserver that caps uploads.

use bettler_testkit::matrix::{Config, Privacy, Synapse};

use super::home::Home;

const CAPPED: &str = "takes no more pictures";

#[tokio::test]
async fn play_goes_on_as_text_and_players_and_operator_are_told_why_once() {
    let config = Config { upload_limit: Some(1000), ..Config::default() };
    let home = Home::on(Synapse::start_with(config).unwrap()).await;
    let bot = home.start(&home.settings()).await;
    let people = home.people(["Ann"]).await;
    let ann = &people[0];
    let room = home.room(Privacy::Plain, &people).await;
    let mut game = home.seat_at(&room, &people, "!bettler create auto-skip=off").await;
    game.play(2).await;
    let prompt = game.turn().await.prompt;
    assert!(!prompt.has_attachment());

    for place in [&room, &prompt.room] {
        ann.wait_for_text(place, CAPPED).await;
        assert_eq!(home.times_said(ann, place, CAPPED), 1, "{}", ann.transcript());
    }
    assert_eq!(bot.log().matches("`media_upload_limits`").count(), 1);

    ann.say(&room, "!close confirm").await;
    ann.wait_for_text(&room, "Ann (resigned)").await;
    home.ask(ann, &prompt.room, "!replay 1", "The file is missing here").await;
    home.assert_clean(&bot, &game);
}
