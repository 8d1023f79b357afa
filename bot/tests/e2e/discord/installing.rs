//! What the developer portal's settings do to the bot.

use bettler_testkit::discord::{Discord, Fault, Route, permission};

use crate::process::Bot;
use crate::room::{Room, no_rate_limits};

#[tokio::test]
async fn in_a_server_with_its_commands_alone_it_gives_its_invite_link() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    room.discord.kick_bot(room.guild);
    room.discord.add_commands(room.guild);
    let answer = ann.run(room.channel, "/bettler create").reply().await;
    let link = format!("client_id={}&scope=bot+applications.commands", room.discord.bot_id());
    assert!(answer.ephemeral && answer.content.contains(&link), "{answer}");

    room.discord.add_bot(room.guild);
    room.lobby(&ann, "/bettler create").await;
    room.assert_clean();
}

#[tokio::test]
async fn doctor_finds_what_the_add_app_button_leaves_out() {
    let room = Room::open().await;
    let report = || room.bot.command(&["doctor"]).stdout;
    assert!(report().contains("add the scope `bot` with View Channels, Send"), "{}", report());
    let scopes = &["applications.commands", "bot"][..];
    room.discord
        .set_install_settings(Some((scopes, permission::INVITED & !permission::ATTACH_FILES)));
    assert!(report().contains("Add App button does not ask for Attach Files"), "{}", report());
    for sound in [Some((scopes, permission::INVITED)), None] {
        room.discord.set_install_settings(sound);
        assert!(!report().contains("Add App"), "{}", report());
    }
}

#[tokio::test]
async fn the_entry_point_of_an_activity_is_kept() {
    let discord = Discord::start_with(no_rate_limits()).unwrap();
    discord.enable_activities();
    let before = discord.commands().remove(0);
    let _bot = Bot::start(&discord.api_url(), discord.token(), "");
    let answered = || discord.requests().iter().any(|it| it.route == Route::PutCommands);
    discord.wait_until("the commands", answered).await;
    discord.assert_clean();
    let commands = discord.commands();
    let after = commands.iter().find(|it| it["type"] == 4).unwrap();
    for key in ["id", "name", "description", "handler"] {
        assert_eq!(after[key], before[key]);
    }
    assert!(commands.iter().any(|it| it["name"] == "bettler"));
}

#[tokio::test]
async fn refused_commands_end_only_a_start_that_has_none() {
    let discord = Discord::start().unwrap();
    discord.fail(Route::PutCommands, 1, Fault::Code(30034));
    assert_eq!(Bot::start(&discord.api_url(), discord.token(), "").exit().await.code(), Some(1));

    let mut room = Room::open().await;
    room.bot.kill();
    room.discord.fail(Route::PutCommands, 1, Fault::Code(30034));
    room.start_again().await;
    room.lobby(&room.discord.user("Ann"), "/bettler create").await;
    assert!(room.bot.log().contains("code 30034); going on with those of an earlier start"));
}
