//! The scripts that a release runs, so that they keep up with the bot between releases.

use std::process::Command;

use crate::process::bettler;

#[test]
fn the_smoke_test_passes() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../packaging/smoke.py");
    let mut python = Command::new("python3");
    let ended = python.arg("-B").arg(script).arg(bettler().get_program()).output().unwrap();
    assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
}
