use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use bettler_testkit::matrix::{Player, Privacy, RoomId, Synapse};
use serde_json::json;

/// Set for a copy of this test program that holds a server until it is killed.
const HOLDER: &str = "BETTLER_TEST_HOLD_SYNAPSE";
const KILL_TEST: &str = "matrix::a_server_outlives_its_restarts_but_not_its_test";

async fn two_in_a_room(synapse: &Synapse, privacy: Privacy) -> (Player, Player, RoomId) {
    let (ann, bob) = (synapse.player("Ann").await, synapse.player("Bob").await);
    let room = ann.create_room(privacy, &[&bob.id]).await;
    ann.wait_for_member(&room, &bob.id).await;
    (ann, bob, room)
}

fn holder() -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", KILL_TEST, "--nocapture"]).env(HOLDER, "1");
    command
}

#[tokio::test]
async fn players_read_each_other_and_know_what_was_encrypted() {
    for privacy in [Privacy::Plain, Privacy::Encrypted] {
        let (ann, bob, room) = two_in_a_room(&Synapse::shared(), privacy).await;
        assert_eq!(bob.invites_from(&ann.id), std::slice::from_ref(&room));
        let first = ann.say(&room, "helo").await;
        ann.edit(&room, &first, "hello").await;
        let hello = bob.wait_for_text(&room, "hello").await;
        assert_eq!((&hello.id, hello.encrypted), (&first, privacy == Privacy::Encrypted));

        bob.mention(&room, &ann, "deal").await;
        let mention = ann.wait_for_text(&room, "Ann: deal").await;
        assert_eq!(mention.mentions(), Some(vec![ann.id.clone()]));

        let answers = [json!({"id": "a", "org.matrix.msc1767.text": "Skip"})];
        let poll = json!({"org.matrix.msc3381.poll.start": {"answers": answers}});
        ann.send(&room, "org.matrix.msc3381.poll.start", poll).await;
        bob.vote(&bob.wait_for_message(&room, |it| it.poll().is_some()).await, "Skip").await;
        let vote = ann.wait_for_event(&room, |it| it.kind.ends_with("poll.response")).await;
        assert_eq!(vote.content[&vote.kind]["answers"], json!(["a"]));
    }
}

#[tokio::test]
async fn a_message_is_unreadable_until_its_key_is_shared() {
    let (ann, bob, room) = two_in_a_room(&Synapse::shared(), Privacy::Encrypted).await;
    let early = ann.say_without_key(&room, "early").await;
    ann.say(&room, "later").await;
    bob.wait_for_text(&room, "later").await;
    assert!(!bob.wait_for_event(&room, |it| it.id == early).await.is_readable());

    ann.share_keys().await;
    assert_eq!(bob.wait_for_text(&room, "early").await.id, early);
}

#[tokio::test]
async fn a_device_that_has_only_signed_itself_is_not_cross_signed() {
    let ann = Synapse::shared().player("Ann").await;
    let identity = ann.identity().await;
    let [device] = &identity.devices[..] else { panic!("{identity:?}") };
    assert_eq!((&device.id, device.cross_signed), (&ann.device, false));
    assert_eq!(identity.master_key, None);
}

#[tokio::test]
async fn a_device_is_cross_signed_from_its_verification_until_the_identity_is_reset() {
    let phone = Synapse::shared().player("Ann").await;
    let laptop = phone.another_device().await;
    let signed = async || {
        let devices = phone.identity().await.devices;
        assert_eq!(devices.len(), 2);
        Vec::from_iter(devices.into_iter().filter(|it| it.cross_signed).map(|it| it.id))
    };
    for device in [&phone, &laptop] {
        device.reset_identity().await;
        assert!(signed().await.is_empty());
        device.verify().await;
        assert_eq!(signed().await, std::slice::from_ref(&device.device));
    }
}

#[tokio::test]
async fn a_proxy_loses_chosen_requests_or_only_their_answers() {
    let synapse = Synapse::shared();
    let (proxy, ann) = (synapse.proxy().unwrap(), synapse.account("Ann").await);
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let url = format!("{}/_matrix/client/v3/createRoom", proxy.url());
    let create = || client.post(&url).bearer_auth(&ann.token).body("{}").send();
    proxy.lose_requests("createRoom");
    assert!(create().await.is_err() && ann.joined_rooms().await.is_empty());
    proxy.lose_answers("createRoom");
    assert!(create().await.is_err() && ann.joined_rooms().await.len() == 1);
    proxy.restore();
    assert!(create().await.unwrap().status().is_success());
    assert_eq!(proxy.requests("createRoom"), 3);
}

#[tokio::test]
async fn an_account_is_rate_limited_until_that_is_lifted() {
    let account = Synapse::shared().account("Bot").await;
    let room = account.request("POST", "createRoom", json!({})).await["room_id"].take();
    let send = async |number: u32| {
        let path = format!("rooms/{}/send/m.room.message/{number}", room.as_str().unwrap());
        account.try_request("PUT", &path, json!({"msgtype": "m.text", "body": "hi"})).await
    };
    let mut sent = 0;
    while send(sent).await.inspect_err(|it| assert!(it.to_string().contains(" 429 "))).is_ok() {
        sent += 1;
        assert!(sent < 50, "there is no limit");
    }
    account.lift_limits().await;
    for number in 50..53 {
        send(number).await.unwrap();
    }
}

#[tokio::test]
async fn a_proxy_holds_requests_while_stalled_and_drops_them_when_cut() {
    let proxy = Synapse::shared().proxy().unwrap();
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let ask = || client.get(format!("{}/health", proxy.url())).send();
    proxy.stall();
    let mut held = Box::pin(ask());
    assert!(tokio::time::timeout(Duration::from_millis(200), &mut held).await.is_err());
    proxy.restore();
    assert!(held.await.unwrap().status().is_success());
    proxy.cut();
    assert!(ask().await.is_err());
    proxy.restore();
    assert!(ask().await.unwrap().status().is_success());
}

#[tokio::test]
async fn a_server_outlives_its_restarts_but_not_its_test() {
    if std::env::var_os(HOLDER).is_some() {
        let synapse = Synapse::start().unwrap();
        let (ann, bob, room) = two_in_a_room(&synapse, Privacy::Encrypted).await;
        synapse.stop().unwrap();
        synapse.start_again().unwrap();
        ann.say(&room, "still here").await;
        bob.wait_for_text(&room, "still here").await;
        println!("\nholding\t{}\t{}", synapse.url(), synapse.folder().display());
        std::io::stdin().read_line(&mut String::new()).unwrap();
        return;
    }
    let mut holder = holder().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(holder.stdout.take().unwrap()).lines().map(Result::unwrap);
    let line = lines.find(|line| line.starts_with("holding")).expect("the holder should start");
    let fields: Vec<&str> = line.split('\t').collect();
    let (address, folder) = (fields[1].trim_start_matches("http://"), Path::new(fields[2]));
    assert!(TcpStream::connect(address).is_ok() && folder.exists());

    holder.kill().unwrap();
    holder.wait().unwrap();
    let deadline = Instant::now() + Duration::from_secs(60);
    while folder.exists() || TcpStream::connect(address).is_ok() {
        assert!(Instant::now() < deadline, "the server or {} was left behind", folder.display());
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_machine_without_python_is_told_so() {
    let empty = tempfile::tempdir().unwrap();
    let bare = ["PATH", "HOME", "XDG_CACHE_HOME"].map(|name| (name, empty.path()));
    let output = holder().envs(bare).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("The Matrix tests need python3"));
}
