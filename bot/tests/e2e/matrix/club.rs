//! A club night on Matrix and Discord at once, and the sign-up under Synapse's default limits.

use std::time::Duration;

use bettler_testkit::matrix::{Event, Privacy, Synapse};

use super::home::{CONNECTED, Home};
use super::shared::Both;
use crate::club::{Members, standings};
use crate::room::{Room, no_rate_limits};
use crate::samples;

#[tokio::test]
async fn a_night_spans_discord_and_matrix() {
    let Both { guild, users, players, home, room, line: _line } = &Both::open().await;
    let ([ann, bob], [cy, di], here) = (users, players, guild.channel);
    ann.make_moderator(guild.guild);
    ann.run(here, "/club night game:sheepshead rounds:2 hands:1 changes:seats=4").reply().await;
    let sign_up = ann.wait_for_button(here, "Join").await;
    let way_in = sign_up.content.lines().find_map(|line| line.strip_prefix("On Matrix: ")).unwrap();
    home.ask(cy, room, &way_in.replace('`', ""), "Signed up (1)").await;
    di.say(room, "!club join").await;
    for player in players {
        let dm = player.wait_for_invite(&home.account.id).await;
        player.wait_for_text(&dm, "Your cards will come here.").await;
    }
    for user in [ann, bob] {
        user.press(&sign_up, "Join").reply().await;
    }
    ann.press(&ann.wait_for_text(here, "Signed up (4)").await, "Start").acknowledged().await;

    let (mut members, mut matrix) = (Members::default(), home.watch(room, players));
    members.people = users.to_vec();
    let is_last = |it: &Event| it.body().contains("final standings");
    let play = async {
        while cy.find(room, is_last).is_none() {
            members.press_once();
            if let Some(turn) = players.iter().find_map(|player| matrix.turn_of(player)) {
                let moves = turn.moves();
                matrix
                    .answer(&turn, moves.iter().find(|it| *it == "pass").unwrap_or(&moves[0]))
                    .await;
            }
            tokio::time::sleep(Duration::from_millis(40)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(240), play).await.expect("the night stands still");

    assert_eq!(cy.find(room, is_last).unwrap().msgtype(), "m.image");
    cy.say(room, "!club standings export").await;
    let file = cy.wait_for_message(room, |it| it.msgtype() == "m.file").await;
    let listed = standings(&cy.download(&file).await.bytes);
    assert_eq!(Vec::from_iter(listed.values().map(|(_, hands)| *hands)), [2; 4]);
    assert_eq!(listed.values().map(|(points, _)| points).sum::<i64>(), 0);
    let last = ann.wait_for_text(here, "final standings").await;
    assert_eq!(standings(&ann.press(&last, "CSV").reply().await.attachments[0].bytes), listed);
    samples::save_from_matrix("club-matrix", cy).await;
    guild.assert_clean();
    home.assert_log_clean(&guild.bot);
}

#[tokio::test]
async fn sign_up_stops_at_what_the_accounts_rate_limit_carries() {
    let home = Home::limited(Synapse::shared()).await;
    let guild = Room::open_with(no_rate_limits(), &home.settings()).await;
    guild.bot.wait_for_log(CONNECTED).await;
    let (people, here) =
        (home.people(["Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ida"]).await, guild.channel);
    let [ann] = guild.people(["Ann"]);
    ann.make_moderator(guild.guild);
    ann.run(here, "/club night game:bettler changes:seats=3").reply().await;
    let sign_up = ann.wait_for_button(here, "Join").await;
    for number in 0..15 {
        guild.discord.user(&format!("Member {number}")).press(&sign_up, "Join").reply().await;
    }
    let way_in = sign_up.content.lines().find_map(|line| line.strip_prefix("On Matrix: ")).unwrap();
    let room = home.room(Privacy::Plain, &people).await;
    for (count, person) in (16..).zip(&people[..6]) {
        person.say(&room, &way_in.replace('`', "")).await;
        ann.wait_for_text(here, &format!("Signed up ({count})")).await;
    }
    home.ask(&people[6], &room, "!club join", "rate limit cannot carry one more table").await;
    guild.assert_clean();
}
