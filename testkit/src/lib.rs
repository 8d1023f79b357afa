//! Servers for Bettler's tests, each on loopback. Never shipped.
//!
//! - [`Postgres`] runs a real, throwaway Postgres server, and [`PgBouncer`] a real pooler in front
//!   of it. A [`Proxy`] in front of it can go silent.
//! - `Machine` is a network namespace to run the bot in.
//! - `discord`, behind the default feature of that name, is a stand-in for Discord's gateway and
//!   REST API, with people to drive it.
//! - `matrix`, behind the default feature of that name, runs a real Synapse, with people who use
//!   matrix-nio.

#[cfg(feature = "discord")]
pub mod discord;
#[cfg(feature = "matrix")]
pub mod matrix;
#[cfg(target_os = "linux")]
mod machine;
mod postgres;

use std::process::Command;

use anyhow::{Context, Result, ensure};

#[cfg(target_os = "linux")]
pub use machine::Machine;
pub use postgres::{PgBouncer, Postgres, Proxy};

/// Writes to the process's real stderr: the test harness hides `eprintln!` when a test passes.
fn announce(notice: &str) {
    use std::io::Write;
    let _ = std::io::stderr().write_all(format!("\nbettler-testkit: {notice}\n").as_bytes());
}

/// Runs a program to its end. A failure carries what the program printed.
fn output_of(command: &mut Command) -> Result<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().with_context(|| format!("cannot run {name}"))?;
    let printed = String::from_utf8_lossy(&output.stdout).trim().to_owned();
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} failed ({}):\n{printed}\n{complaint}", output.status);
    Ok(printed)
}

fn install_with_apt(package: &str) -> Result<()> {
    for step in [&["update"][..], &["install", "-y", "--no-install-recommends", package]] {
        let mut apt = Command::new("apt-get");
        apt.env("DEBIAN_FRONTEND", "noninteractive").args(["-o", "DPkg::Lock::Timeout=300"]);
        output_of(apt.args(step))?;
    }
    Ok(())
}
