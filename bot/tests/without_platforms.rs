//! The binary built with `--no-default-features`: it plays, and refuses what needs a platform.

#![cfg(not(any(feature = "discord", feature = "matrix")))]

use std::fs;
use std::path::Path;
use std::process::Command;

use bettler_host::{BackupFiles, Database, Store};

const DISCORD: &str = "[discord]\ntoken = 'any.token'\napi_url = 'http://127.0.0.1:1'";
const MATRIX: &str = "[matrix]\nhomeserver = 'http://127.0.0.1:1'\nuser = '@bot:localhost'";

/// Runs the binary with its data in `folder`/data, and checks its exit code and output.
fn assert_says(folder: &Path, config: &str, arguments: &[&str], code: i32, expected: &str) {
    fs::write(folder.join("config.toml"), format!("data_dir = 'data'\n{config}")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_bettler"));
    command.env_clear().env("BETTLER_CONFIG", "config.toml").current_dir(folder);
    let output = command.args(arguments).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.code() == Some(code) && printed.contains(expected), "{printed}");
}

#[test]
fn it_deals_in_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    assert_says(folder.path(), "", &["play", "--seed", "7"], 0, "Your cards");
}

#[test]
fn run_and_doctor_name_the_missing_platform_and_write_no_data() {
    let folder = tempfile::tempdir().unwrap();
    for (config, expected) in [(DISCORD, "no Discord support"), (MATRIX, "no Matrix support")] {
        assert_says(folder.path(), config, &["run"], 1, expected);
        assert_says(folder.path(), config, &["doctor"], 1, expected);
    }
    assert!(!folder.path().join("data").exists());
}

#[tokio::test]
async fn a_matrix_session_is_never_left_out_of_a_backup_or_a_restore() {
    let (old, new) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (old, new) = (old.path(), new.path());
    let (database, matrix) = (old.join("data/bettler.db"), old.join("data/matrix"));
    fs::create_dir(old.join("data")).unwrap();
    Store::open(&format!("sqlite:{}", database.display())).await.unwrap().close().await;
    assert_says(old, "", &["backup", "plain"], 0, "Backed up");

    fs::create_dir(&matrix).unwrap();
    fs::write(matrix.join("session.json"), "{}").unwrap();
    assert_says(old, "", &["backup", "partial"], 1, "no Matrix support");
    assert!(!old.join("partial").exists());

    let session = BackupFiles { folder: &matrix, names: &["session.json".to_owned()] };
    Database::in_file(&database).back_up(&new.join("full"), session, false).await.unwrap();
    assert_says(new, "", &["restore", "full"], 1, "no Matrix support");
    // This would be refused if the failed restore had written any rows.
    assert_says(new, "", &["restore", old.join("plain").to_str().unwrap()], 0, "Restored into");
}
