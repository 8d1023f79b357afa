//! Stored jobs, and tables that are opened with nobody asking.

use std::time::Duration;

use bettler_core::ids::{GameKind, PlayerId};
use bettler_core::table::{DmStatus, Entrant, Options, Origin, PlaceSpec, SeatSpec, TableSpec};

use crate::refusal::Refusal;
use crate::store::{Changes, CommitError, Job, TalkMessage};
use crate::tests::chat::{account, place};
use crate::tests::{CHANNEL, Chat, assert_says, on_both};
use crate::*;

on_both!(
    a_job_runs_once_at_its_time_whatever_restarts_or_fails,
    a_job_can_be_replaced_or_cancelled_and_goes_with_its_owner,
    a_description_opens_a_table_along_with_its_changes_or_neither,
);

impl Chat {
    async fn player(&self, who: &str) -> PlayerId {
        self.store.find_player(&account(who)).await.unwrap().unwrap().id
    }

    /// Changes that have Ann told `words` in so many `seconds`.
    async fn job(&self, name: &str, seconds: u64, words: &str) -> Changes {
        let (ann, mut changes) = (self.player("Ann").await, Changes::default());
        let message = TalkMessage {
            to: Address::Direct(account("Ann")),
            text: Text::plain(words),
            actions: Vec::new(),
            sender: ann,
            recipient: Some(ann),
            bounce: None,
            hush: None,
            in_full: None,
        };
        let due = self.clock.now() + Duration::from_secs(seconds);
        changes.schedule(name, due, Some(ann), &Job::Talk(Box::new(message)));
        changes
    }

    async fn plans(&self, name: &str, seconds: u64, words: &str) {
        assert!(self.host.state.commit(self.job(name, seconds, words).await).await.is_ok());
    }

    fn told_ann(&self) -> Vec<String> {
        self.talk_to("Ann").iter().map(ToString::to_string).collect()
    }
}

async fn a_job_runs_once_at_its_time_whatever_restarts_or_fails(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.knows(&["Ann"]).await;
    for (name, seconds) in [("c", 10), ("b", 20), ("a", 100)] {
        chat.plans(name, seconds, name).await;
    }
    chat.wait(9).await;
    chat.restart().await;
    assert!(chat.told_ann().is_empty());
    chat.wait(1).await;
    assert_eq!(chat.told_ann(), ["c"]);

    // It comes due while the process is down.
    chat.host.stop().await;
    chat.clock.advance_to(chat.clock.now() + Duration::from_secs(30));
    chat.boot().await;
    assert_eq!(chat.told_ann(), ["c", "b"]);

    // These commits take effect, and are reported as failed.
    chat.store.fail_points.after_commit.set(true);
    let planned = chat.host.state.commit(chat.job("d", 70, "d").await).await;
    assert!(matches!(planned, Err(Refusal::Fault)));
    chat.wait(65).await;
    chat.store.fail_points.after_commit.set(false);
    chat.wait(60).await;
    chat.restart().await;
    assert_eq!(chat.told_ann(), ["c", "b", "a", "d"]);
    assert!(chat.open_rows().await.is_empty());
}

async fn a_job_can_be_replaced_or_cancelled_and_goes_with_its_owner(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.knows(&["Ann"]).await;
    chat.plans("one", 10, "first").await;
    let read = chat.store.next_job().await.unwrap().unwrap();
    chat.plans("one", 30, "second").await;
    // A run that had read it before has no effect.
    assert!(matches!(chat.store.change(&Changes::ending(&read)).await, Err(CommitError::Repeat)));
    chat.plans("two", 20, "cancelled").await;
    let mut changes = Changes::default();
    changes.cancel("two");
    assert!(chat.host.state.commit(changes).await.is_ok());
    chat.wait(29).await;
    assert!(chat.told_ann().is_empty());
    chat.wait(1).await;
    chat.plans("three", 10, "forgotten").await;
    chat.says("Ann", "forget confirm").await;
    chat.wait(60).await;
    assert_eq!(chat.told_ann(), ["second"]);
}

async fn a_description_opens_a_table_along_with_its_changes_or_neither(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.knows(&["Ann", "Ben"]).await;
    let (state, options) = (chat.host.state.clone(), Options::new(&chat.settings));
    let spec = state.new_table(GameKind::default(), options, "chat:server".to_owned());
    let mut spec = TableSpec { origin: Origin::Challenge, ..spec };
    for who in ["Ben", "Ann"] {
        spec.lineup.push(SeatSpec::Person(Entrant {
            player: chat.player(who).await,
            platform: account(who).platform,
            from: None,
            dm_status: DmStatus::Assumed,
            likes_panel: false,
            ready: Some(who.to_owned()),
        }));
        spec.lineup.push(SeatSpec::Computer);
    }
    spec.places.push(PlaceSpec {
        place: place(CHANNEL),
        parent: None,
        server: Some(spec.server.clone()),
        language: Language::German,
        brought_by: None,
        guest: false,
    });
    assert!(state.open_table(spec.clone(), chat.job("one", 0, "opened").await).await.is_ok());
    // Its id and code are drawn anew, but its people have their fast table.
    let second = TableSpec { places: Vec::new(), ..spec };
    let refused = state.open_table(second, chat.job("two", 0, "twice").await).await;
    assert!(matches!(refused, Err(Refusal::Table(_))));

    chat.restart().await;
    assert_eq!(chat.seated(), ["Ben", "Ann"]);
    assert_eq!(chat.told_ann(), ["opened"]);
    assert_says!(chat.table(), "Runde");
    chat.moves_ten_times().await;
}
