//! Passwords, tokens, the kept session, cross-signing and the recovery key.

use std::fs;

use bettler_testkit::matrix::{Account, Privacy, Synapse};

use super::home::{CONNECTED, Home};
use crate::process::Bot;

#[tokio::test]
async fn a_wrong_password_ends_the_run_with_advice_and_is_not_shown() {
    let home = Home::on(Synapse::shared()).await;
    let settings = home.settings().replace(&home.account.password, "hunter2");
    let mut bot = Bot::start_without_discord(&settings);
    assert_eq!(bot.exit().await.code(), Some(1));
    let log = bot.log();
    let cause = format!("does not accept the password of {}", home.account.id);
    assert!(log.contains(&cause) && log.contains("MATRIX_PASSWORD") && !log.contains("hunter2"));
}

#[tokio::test]
async fn the_device_is_cross_signed_and_comes_back_without_the_password() {
    let (home, mut bot) = Home::open().await;
    let identity = home.account.identity().await;
    let [device] = &identity.devices[..] else { panic!("not one device: {identity:?}") };
    assert!(device.cross_signed);

    bot.kill();
    bot.reconfigure(|config| config.replace("password =", "# password ="));
    bot.start_again();
    home.direct(Privacy::Encrypted, &home.synapse.player("Ann").await).await;
    assert_eq!(home.account.identity().await, identity);
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn a_new_device_signs_itself_with_the_recovery_key_and_never_replaces_the_identity() {
    let home = Home::on(Synapse::shared()).await;
    let Account { id, token, device, .. } = &home.account;
    let url = home.synapse.url();
    let by_token =
        format!("[matrix]\nhomeserver = '{url}'\nuser = '{id}'\naccess_token = '{token}'");
    let mut first = home.start(&by_token).await;
    first.kill();
    let key = fs::read_to_string(first.data_dir().join("matrix/recovery-key.txt")).unwrap();
    let original = home.account.identity().await;
    assert_eq!((&original.devices[0].id, original.devices[0].cross_signed), (device, true));
    assert!(!first.log().contains(key.trim()));
    home.assert_log_clean(&first);

    let signed = async || {
        let identity = home.account.identity().await;
        assert_eq!(identity.master_key, original.master_key);
        (identity.devices.iter().filter(|it| it.cross_signed).count(), identity.devices.len())
    };
    let mut second = home.start(&home.settings()).await;
    assert!(second.log().contains("is not cross-signed") && second.log().contains("RECOVERY_KEY"));
    assert_eq!(signed().await, (1, 2));

    second.kill();
    second.reconfigure(|config| format!("{config}recovery_key = '{}'", key.trim()));
    fs::write(second.home().join("log"), "").unwrap();
    second.start_again();
    second.wait_for_log(CONNECTED).await;
    assert_eq!(signed().await, (2, 2));
    home.assert_log_clean(&second);
}
