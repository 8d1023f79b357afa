//! Runs a server under a small `sh` script, so that it never outlives its test.

use std::fs;
use std::net::{Ipv4Addr, TcpListener};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::{NamedTempFile, TempDir};

use crate::output_of;

const START_TIMEOUT: Duration = Duration::from_secs(120);
const PORT_ATTEMPTS: usize = 5;

/// Runs the server until standard input closes, which the kernel sees to however the test process
/// ends. The signal is repeated because a server that has only just started still ignores it.
const SCRIPT: &str = r#"
folder=$1 set_up=$2 signal=$3
shift 3
trap 'cd /; rm -rf "$folder"' EXIT
exec 3<&0 </dev/null
eval "$set_up" || exit
"$@" &
server=$!
{ read -r _ <&3; while kill -s "$signal" "$server"; do sleep 1; done; } &
watcher=$!
wait "$server"
kill "$watcher"
"#;

/// The server stops, and its folder goes, when this is dropped.
#[derive(Debug)]
pub(super) struct Keeper {
    script: Child,
    pub(super) folder: TempDir,
    pub(super) port: u16,
}

pub(super) struct Server<'a> {
    pub(super) name: &'a str,
    /// Shell commands that run first, in the folder.
    pub(super) set_up: &'a str,
    /// The signal that stops it at once.
    pub(super) signal: &'a str,
    /// What its log says once it takes connections.
    pub(super) ready: &'a str,
}

impl Server<'_> {
    /// Blocks until it takes connections. `prepare` gets a new folder and a free port, and adds the
    /// server's command line to the script's.
    pub(super) fn start(
        &self,
        prepare: impl Fn(&Path, u16, &mut Command) -> Result<()>,
    ) -> Result<Keeper> {
        let name = self.name;
        // Another process may take the port between our choosing it and the server binding it.
        for _ in 0..PORT_ATTEMPTS {
            let log = NamedTempFile::new().context("cannot create a log file")?;
            let folder = TempDir::with_prefix(format!("bettler-{}-", name.to_lowercase()))?;
            let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();

            let mut script = Command::new("/bin/sh");
            script.args(["-c", SCRIPT, name]).arg(folder.path()).args([self.set_up, self.signal]);
            script.env_clear().envs([("PATH", "/usr/bin:/bin"), ("LC_ALL", "C")]);
            script.current_dir(folder.path()).stdin(Stdio::piped());
            script.stdout(log.as_file().try_clone()?).stderr(log.as_file().try_clone()?);
            // Its own group, so that it outlives a signal to the test's group and can clean up.
            script.process_group(0);
            prepare(folder.path(), port, &mut script)?;
            let script = script.spawn().with_context(|| {
                format!("cannot run /bin/sh in {} to start {name}", folder.path().display())
            })?;
            let mut keeper = Keeper { script, folder, port };
            if self.wait_until_ready(&mut keeper, log.path())? {
                return Ok(keeper);
            }
        }
        bail!("{name} found its port taken {PORT_ATTEMPTS} times in a row")
    }

    /// False if the port was taken. Reads the log, since a probe could reach the port's new owner.
    fn wait_until_ready(&self, keeper: &mut Keeper, log: &Path) -> Result<bool> {
        let (name, deadline) = (self.name, Instant::now() + START_TIMEOUT);
        loop {
            let has_ended = keeper.script.try_wait()?.is_some();
            let log = String::from_utf8_lossy(&fs::read(log)?).into_owned();
            if log.contains("Address already in use") {
                return Ok(false);
            }
            ensure!(!has_ended, "{name} did not start:\n{log}");
            if log.contains(self.ready) {
                return Ok(true);
            }
            ensure!(Instant::now() < deadline, "{name} took over {START_TIMEOUT:?}:\n{log}");
            std::thread::sleep(Duration::from_millis(25));
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        drop(self.script.stdin.take());
        let _ = self.script.wait();
    }
}

pub(crate) fn is_root() -> Result<bool> {
    Ok(id(&["-u"])? == 0)
}

/// The user and group of `nobody`.
pub(super) fn nobody() -> Result<(u32, u32)> {
    Ok((id(&["-u", "nobody"])?, id(&["-g", "nobody"])?))
}

fn id(arguments: &[&str]) -> Result<u32> {
    let number = output_of(Command::new("id").args(arguments))?;
    number.parse().with_context(|| format!("`id` printed {number:?}, which is no id"))
}
