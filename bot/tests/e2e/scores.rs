//! Highscores by page and period and posted to a channel, and a host's last options.

use bettler_testkit::matrix::Privacy;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection};

use crate::card_room::{ask, assert_says, turn};
use crate::matrix::Home;
use crate::process::Bot;
use crate::room::Room;

/// Adds twelve champions of Bettler from elsewhere to the overall list, of all time and of 2020-05.
async fn add_champions(bot: &Bot) {
    let file = SqliteConnectOptions::new().filename(bot.data_dir().join("bettler.db"));
    let mut database = file.connect().await.unwrap();
    for id in 1..=12 {
        let totals = ["*", "2020-05 *"]
            .map(|scope| format!("('bettler', '{scope}', 0, {id}, {}, 1, 99, 1, 9, 0)", 99 - id));
        let sql = format!(
            r#"INSERT INTO players (id, tag, name, likeness, shape, chosen, listens, preferences)
               VALUES ({id}, 'T{id}', 'Champion {id}', '', '', 0, 0, '{{"public_name":{}}}');
               INSERT INTO totals (game, scope, solo, player_id, best, times, points, wins, matches, hands) VALUES {}"#,
            id != 2,
            totals.join(", ")
        );
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut database).await.unwrap();
    }
    database.close().await.unwrap();
}

#[tokio::test]
async fn on_discord_highscores_turn_pages_keep_ones_own_row_and_are_posted() {
    let room = Room::open().await;
    let mut game = room.match_of_three().await;
    game.play_out().await;
    add_champions(&room.bot).await;
    let (ann, bob, here) = (&game.people[0], &game.people[1], room.channel);

    let first = ask(ann, here, "/bettler highscores choice:overall", "Champion 10").await;
    let own = first.content.lines().find(|line| line.ends_with("← **you**")).unwrap();
    assert!(own.contains("Ann") && !first.content.contains("Champion 11"), "{first}");
    assert!(first.attachments[0].alt.as_ref().is_some_and(|alt| alt.contains("Champion 1")));
    let second = turn(ann, &first, "Next").await;
    assert!(second.content.contains(own) && second.content.contains("Champion 12"), "{second}");
    let year = turn(ann, &second, "This year").await;
    // The year may have changed since the match.
    assert!(!year.content.contains("Champion") && year.offers("All time"), "{year}");
    ask(ann, here, "/bettler highscores choice:overall period:2020-05 page:2", "May 2020").await;

    let again = turn(ann, &year, "All time").await;
    assert_says(&turn(ann, &again, "Post here").await, "Posted for everyone");
    let post = bob.wait_for_text(here, "Posted by Ann").await;
    assert!(!post.ephemeral && post.attachments.len() == 1 && post.pinged.is_empty(), "{post}");
    assert_says(&post, "Nameless");
    let his = bob.press(&post, "Where am I?").reply().await;
    assert!(his.ephemeral && his.content.contains("Bob: "), "{his}");
    crate::samples::save("highscores-posted", ann);
    room.assert_clean();
}

#[tokio::test]
async fn on_discord_last_options_are_offered_after_a_command_a_press_and_in_a_thread() {
    let room = Room::open().await;
    let ([ann, bob], here) = (room.people(["Ann", "Bob"]), room.channel);
    let offer = "Last time you chose Seats: 3 · Rounds: 5.";
    ask(&ann, here, "/bettler create seats:3 rounds:5", "is open").await;
    ask(&ann, here, "/cards table close", "closed").await;

    let answer = ask(&ann, here, "/bettler create", offer).await;
    assert_says(&turn(&ann, &answer, "Same as last time").await, "Rounds: 5");
    ask(&ann, here, "/cards table close", "closed").await;

    ann.mention_bot(here, "hello");
    let greeting = ann.wait_for_text(here, "I deal cards").await;
    let answer = ann.press(&greeting, &greeting.buttons[0].id).reply().await;
    assert!(answer.ephemeral && answer.content.contains(offer), "{answer}");
    ask(&ann, here, "/cards table close", "closed").await;

    ask(&bob, here, "/bettler create", "is open").await;
    let answer = ask(&ann, here, "/bettler create", "Your table is in").await;
    turn(&ann, &answer, "Same as last time").await;
    ann.wait_for_text(room.discord.threads(here)[0], "Rounds: 5").await;
    room.assert_clean();
}

#[tokio::test]
async fn on_matrix_pages_periods_and_last_options_are_typed() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann"]).await;
    let (ann, room) = (&people[0], home.room(Privacy::Encrypted, &people).await);
    add_champions(&bot).await;
    let goes_on = "!bettler highscores overall people 2020-05 page 2";
    let first = home.ask(ann, &room, "!highscores overall 2020-05", "Champion 10").await;
    assert!(first.body().contains("May 2020") && first.body().contains(goes_on), "{first}");
    home.ask(ann, &room, goes_on, "Champion 12").await;

    home.lobby(ann, &room, "!create seats=3 rounds=5").await;
    ann.say(&room, "!close").await;
    home.ask(ann, &room, "!create", "Last time you chose Seats: 3 · Rounds: 5").await;
    ann.say(&room, "!options last").await;
    home.ask(ann, &room, "!options", "Rounds: 5").await;
    home.assert_log_clean(&bot);
}
