//! Nights whose tables get the same cards.

use super::*;

fn shows_a_card(message: &Message) -> bool {
    message.to_string().contains(['♣', '♠', '♥', '♦']) || message.content.attachment.is_some()
}

#[tokio::test]
async fn nothing_public_shows_the_cards_or_the_scores_until_all_tables_have_played_them() {
    let mut chat = Chat::pictured().await;
    chat.starts_night("night sheepshead rounds=1 hands=1 duplicate clock=30m", 10).await;
    let [first, second] = <[_; 2]>::try_from(chat.seating()).unwrap();
    let (code, id) = (chat.night_tables()[0].table.code.clone(), chat.night_tables()[0].table.id.0);
    let mut seen = vec![chat.says_in(&second[0], "other", &format!("watch {code}")).await];
    chat.club_plays(
        |who| first.iter().any(|it| it == who),
        |chat, _| chat.night_tables().len() == 1,
    )
    .await;
    for line in ["table", "club standings", "club standings export", &format!("replay {id:x}/1")] {
        seen.push(chat.says_in(&second[0], "hall-thread-1", line).await);
    }
    for id in [format!("verify::{id:x}/1"), format!("replay::{id:x}/1 export")] {
        for who in [&first[0], &second[0]] {
            let press = chat.incoming(who, place(HALL), Request::Press(id.clone()));
            assert_says!(chat.send(press, None).await, "Others are still to play these cards.");
        }
    }
    assert_says!(
        chat.writes_dm(&first[0], "replay 1 animate post").await,
        "Others are still to play"
    );
    assert!(chat.writes_dm(&first[0], "replay 1").await.content.attachment.is_some());
    for said in seen {
        assert!(
            !said.to_string().contains(['♣', '♠', '♥', '♦']) && said.content.attachment.is_none(),
            "{said}"
        );
    }
    let public = chat.sent.iter().filter(|it| matches!(it.address, Address::Place(_)));
    assert_eq!(public.filter(|it| shows_a_card(it) || it.to_string().contains('🏆')).count(), 0);
    assert_says!(chat.last_post("hall-thread-1", "finished"), "stays hidden");
    assert!(chat.direct_of(&first[0]).iter().any(|it| it.to_string().contains('🏆')));

    chat.restart().await;
    chat.plays_night().await;
    for thread in ["hall-thread-1", "hall-thread-2"] {
        assert_eq!(
            chat.standing_in(thread).iter().filter(|it| it.button("Record").is_some()).count(),
            1
        );
    }
    assert_says!(chat.writes_dm(&first[0], "verify").await, "seed");
    assert_eq!(chat.store.peek("SELECT game FROM totals").await, [""; 0]);
}

#[tokio::test]
async fn tables_of_one_size_get_the_same_cards_and_like_seats_are_compared() {
    for (game, people) in [("sheepshead", 22), ("president", 12)] {
        let mut chat = Chat::club().await;
        chat.starts_night(&format!("night {game} rounds=1 hands=2 duplicate"), people).await;
        chat.plays_night().await;
        let (endings, rows) = (chat.endings().await, chat.exported("club standings export").await);
        let hands = |ending: &Ending| {
            ending.record.deals.iter().map(|it| it["hands"].clone()).collect::<Vec<_>>()
        };
        for (index, ending) in endings.iter().enumerate() {
            let others =
                endings.iter().enumerate().filter(|(at, _)| *at != index).map(|(_, it)| it);
            let (alike, unlike): (Vec<_>, Vec<_>) =
                others.partition(|it| it.lineup.len() == ending.lineup.len());
            assert!(!alike.is_empty() && alike.iter().all(|other| hands(other) == hands(ending)));
            assert!(unlike.iter().all(|other| hands(other)[0] != hands(ending)[0]));
            for (seat, own) in ending.results.as_ref().unwrap().standings.iter().enumerate() {
                let mut shares = Vec::new();
                for (deal, points) in
                    own.line.points.iter().enumerate().filter(|(_, it)| it.is_some())
                {
                    let theirs = alike
                        .iter()
                        .map(|it| it.results.as_ref().unwrap().standings[seat].line.points[deal]);
                    shares.extend(
                        theirs.map(|theirs| 50.0 + 50.0 * f64::from(points.cmp(&theirs) as i8)),
                    );
                }
                let name =
                    chat.store.profile(own.line.who.player().unwrap(), None).await.unwrap().name;
                let row = rows.iter().find(|row| row[1] == name).unwrap();
                assert_eq!(
                    row[2],
                    format!("{:.3}", shares.iter().sum::<f64>() / shares.len() as f64)
                );
            }
        }
    }
}

#[tokio::test]
async fn a_latecomer_gets_no_cards_that_another_table_has_had() {
    let mut chat = Chat::club().await;
    chat.starts_night("night sheepshead rounds=1 hands=2 duplicate clock=30m length=2h", 6).await;
    let first = chat.seating().remove(0);
    let is_first = |who: &str| first.iter().any(|it| it == who);
    chat.club_plays(is_first, |chat, _| chat.night_tables().len() == 1).await;
    chat.writes_dm(&first[0], "forget confirm").await;
    assert_says!(chat.in_hall(&first[0], "club join").await, "You are in.");
    chat.plays_night().await;
    assert_eq!(chat.hands_of(&first[0]).await, 0);
}

#[tokio::test]
async fn leaving_a_table_of_computers_after_one_hand_is_no_full_round() {
    let mut chat = Chat::club().await;
    chat.starts_night("night sheepshead rounds=1 hands=4 duplicate", 3).await;
    let alone = chat.seating().remove(1).remove(0);
    let has_scored = |chat: &Chat, _: &Night| {
        !chat.night_tables()[1].table.ongoing().unwrap().game.scorecard().deals.is_empty()
    };
    chat.club_plays(|_| true, has_scored).await;
    chat.in_hall(&alone, "club leave").await;
    chat.plays_night().await;
    let last = chat.last_post(HALL, "final standings");
    assert_says!(last, format!("3. {alone}"));
    assert_says!(last, "† Played fewer than half of the hands");
}
