//! Seasons, and the files that standings are exported as.

use super::*;
use crate::tests::on_both;

on_both!(a_season_adds_up_its_nights_and_stays_when_it_is_over);

async fn a_season_adds_up_its_nights_and_stays_when_it_is_over(url: &str) {
    let mut chat = Chat::open(url).await;
    assert_says!(chat.in_hall("Ann", "club season").await, "There is no season yet.");
    assert_says!(
        chat.in_hall("Ann", "club season Ours from 2027-01-01 to 2027-01-16").await,
        "Only an organiser"
    );
    for line in [
        "Winter from 2027-01-01 to 2027-01-16",
        "new “Best of” 1.1.2027 – 16.1.2027 best 1",
        "Points from Jan 1 to 16 January 2027 scoring=points",
        "Sheep from 1.1. to 16.1. game=sheepshead",
    ] {
        assert_says!(
            chat.in_hall(MOD, &format!("club season {line}")).await,
            "2027-01-01 to 2027-01-16"
        );
    }
    chat.nicknames.insert(("Ann".into(), "server".into()), "=1+1".into());
    let mut nights = Vec::new();
    for _ in 0..3 {
        chat.starts_night("night bettler rounds=1 hands=2", 4).await;
        chat.plays_night().await;
        nights.push(chat.exported("club standings export").await);
        chat.wait(24 * 3600).await;
    }
    // The third night was on the 17th.
    nights.pop();
    let number = |cell: &String| cell.parse::<i32>().unwrap();
    for name in ["'=1+1", "Ben", "Cy", "Dee"] {
        let own = |rows: &Vec<Vec<String>>| rows.iter().find(|row| row[1] == name).unwrap().clone();
        let behind = |rows: &Vec<Vec<String>>| {
            rows.iter().filter(|row| number(&row[0]) > number(&own(rows)[0])).count()
        };
        let worth = || nights.iter().map(|rows| 1 + behind(rows) as i32);
        let points = nights.iter().map(|rows| number(&own(rows)[3])).sum();
        for (season, score) in
            [("winter", worth().sum()), ("Best of", worth().max().unwrap()), ("Points", points)]
        {
            let rows = chat.exported(&format!("club season {season} export")).await;
            assert_eq!(number(&own(&rows)[2]), score, "{season} {name}");
        }
    }
    assert_says!(chat.in_hall("Ann", "club season sheep").await, "No scores yet.");
    chat.in_hall(MOD, "club season Spring from 2027-01-17 to 2027-05-31").await;
    let current = chat.in_hall("Ann", "club season").await;
    assert_says!(current, "Spring · 1 night");
    assert_says!(current, "Winter");
    assert!(chat.follows("Ann", &current, "CSV").await.content.attachment.is_some());
    for line in ["remove Winter", "Winter from 2027-01-01 to 2027-02-01"] {
        assert_says!(chat.in_hall(MOD, &format!("club season {line}")).await, "stays as it is");
    }
    assert_says!(chat.in_hall(MOD, "club season remove Spring").await, "is removed");
    assert_says!(
        chat.in_hall(MOD, "club season Odd from 2027-05-01 to 2027-01-01").await,
        "needs a first day and a last"
    );
    assert_says!(chat.says_in("Zed", "hall@other", "club season Winter").await, "no season yet");
}
