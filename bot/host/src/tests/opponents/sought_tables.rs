//! A table of strangers, which no channel shows.

use bettler_core::table::Stage;

use super::ZOE;
use crate::tests::{Chat, assert_says};

impl Chat {
    async fn seats_by_seek(&mut self, people: &[&str], game: &str) {
        for who in people {
            self.writes_dm(who, &format!("seek {game} everywhere")).await;
            self.wait(1).await;
        }
        self.wait(12).await;
        for who in people {
            self.writes_dm(who, "accept").await;
        }
    }

    async fn strike_count(&self) -> usize {
        self.store.peek("SELECT mark FROM strikes").await.len()
    }
}

#[tokio::test]
async fn nobody_else_sees_or_joins_it_and_its_host_decides_nothing_alone() {
    let mut chat = Chat::on_two_platforms().await;
    chat.seats_by_seek(&["Ann", ZOE], "karuta").await;
    let code = chat.committed().table.code.clone();
    for who in ["Ann", "Dee"] {
        assert_says!(chat.says(who, &format!("watch {code}")).await, "only for those whom a seek");
    }
    assert!(!chat.says("Dee", "list").await.to_string().contains(&code));
    // This race is not rated, where a host could otherwise remove anyone.
    chat.writes_dm("Ann", "kick Zoe").await;
    chat.writes_dm("Ann", "close").await;
    assert_eq!(chat.committed().table.players().count(), 2);

    let mut chat = Chat::new().await;
    chat.seats_by_seek(&["Ann", "Ben"], "sheepshead").await;
    let code = chat.committed().table.code.clone();
    assert_says!(chat.says("Dee", &format!("join {code}")).await, "only for those whom a seek");
    for line in ["hints Ann", "options hands=1"] {
        assert_says!(chat.writes_dm("Ann", line).await, "already");
    }
    chat.writes_dm("Ann", "say good luck").await;
    assert_says!(chat.hand("Ben"), "good luck");
}

#[tokio::test]
async fn leaving_others_counts_until_one_is_back_and_the_last_one_leaves_freely() {
    let mut chat = Chat::new().await;
    chat.seats_by_seek(&["Ann", "Ben"], "bettler").await;
    chat.writes_dm("Ann", "leave").await;
    assert_eq!(chat.strike_count().await, 1);
    chat.writes_dm("Ann", "back").await;
    assert_eq!(chat.strike_count().await, 0);
    chat.writes_dm("Ann", "leave").await;
    chat.writes_dm("Ann", "forget confirm").await;
    chat.writes_dm("Ben", "leave").await;
    assert_eq!(chat.strike_count().await, 1);
}

#[tokio::test]
async fn the_result_and_a_rematch_stay_in_dms_and_leave_out_whoever_is_blocked() {
    let mut chat = Chat::new().await;
    chat.seats_by_seek(&["Ann", "Ben", "Cy"], "bettler").await;
    for who in ["Ann", "Ben", "Cy"] {
        chat.writes_dm(who, "stop").await;
    }
    while chat.moves_on().await {}
    assert!(matches!(chat.committed().table.stage, Stage::Finished(_)));
    assert_eq!(chat.store.peek("SELECT DISTINCT server FROM results").await, ["between-servers"]);
    assert_eq!(chat.store.peek("SELECT game FROM ratings").await.len(), 3);
    chat.writes_dm("Ann", "say well played").await;
    assert_says!(chat.direct_of("Ben").last().unwrap(), "well played");

    chat.writes_dm("Cy", "block Ann").await;
    chat.says("Ann", "rematch").await;
    chat.says("Ann", "join").await;
    assert_eq!(chat.seated(), ["Ann", "Ben"]);
    let lobby = chat.direct_of("Ben").into_iter().rfind(|it| it.button("Ready").is_some()).unwrap();
    assert!(!lobby.to_string().contains("join code"), "{lobby}");
    chat.presses_on("Ben", &lobby, "Ready").await;
    chat.writes_dm("Ann", "start").await;
    assert!(chat.committed().table.ongoing().is_some());
    chat.writes_dm("Ben", "leave").await;
    assert_eq!(chat.strike_count().await, 0);
    assert!(chat.sent.iter().all(|it| it.id.place.id.starts_with("dm-")));
}
