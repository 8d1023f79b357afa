//! A shutdown.

use std::time::Duration;

use futures::FutureExt;

use super::{Chat, assert_says};

#[tokio::test]
async fn a_closing_host_serves_the_work_in_hand_then_refuses_and_waits_for_the_outbox() {
    let mut chat = Chat::new().await;
    let (host, platform) = (chat.host.clone(), chat.platforms[0].platform.clone());
    let work = host.work();
    let closed = tokio::spawn({
        let host = host.clone();
        async move { host.close(Duration::from_secs(3600)).await }
    });
    host.closing().await;
    chat.stalled = true;
    chat.says("Ann", "create").await;
    drop(work);
    closed.await.unwrap();
    assert_says!(chat.says("Ben", "join").await, "nothing was changed");

    let is_flushed = || host.flushed(&platform, || true).now_or_never().is_some();
    assert!(!is_flushed(), "the lobby is waiting");
    let lease = host.outbox().next(&platform, |_| true).unwrap();
    assert!(!is_flushed(), "the lobby is on its way");
    chat.deliver(lease).await;
    chat.stalled = false;
    chat.settle().await;
    assert!(is_flushed());

    let sent = chat.sent.len();
    chat.restart().await;
    assert_eq!(chat.sent.len(), sent);
    assert_says!(chat.table(), "Ann");
    assert!(!chat.table().to_string().contains("Ben"));
}
