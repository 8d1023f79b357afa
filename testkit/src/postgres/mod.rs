//! A throwaway Postgres server. Needs a Unix: a small `sh` script looks after the server.

mod programs;

use std::fs;
use std::net::{Ipv4Addr, TcpListener};
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::{NamedTempFile, TempDir};

use crate::output_of;

const USER: &str = "bettler";
const START_TIMEOUT: Duration = Duration::from_secs(120);
const PORT_ATTEMPTS: usize = 5;

/// Runs the server until standard input closes, which the kernel sees to however the test process
/// ends. The signal is repeated because a server that has only just started still ignores it.
const KEEPER: &str = r#"
bin=$1 folder=$2 port=$3 fsync=$4
trap 'cd /; rm -rf "$folder"' EXIT
exec 3<&0 </dev/null
"$bin/initdb" -D "$folder/data" -U "$PGUSER" --pwfile="$folder/password" \
    --auth=password --encoding=UTF8 --locale=C --no-sync || exit
"$bin/postgres" -D "$folder/data" -h 127.0.0.1 -p "$port" -c unix_socket_directories= \
    -c fsync="$fsync" -c shared_buffers=32MB -c max_connections=200 &
server=$!
{ read -r _ <&3; while kill -QUIT "$server"; do sleep 1; done; } &
watcher=$!
wait "$server"
kill "$watcher"
"#;

/// A Postgres server of this test's own, on a free loopback port. It stops and its files go when
/// this is dropped, or when the process ends without dropping it (a `static`, `kill -9`).
///
/// ```no_run
/// let postgres = bettler_testkit::Postgres::start()?;
/// let database_url = postgres.url();
/// # anyhow::Ok(())
/// ```
#[derive(Debug)]
pub struct Postgres {
    programs: PathBuf,
    port: u16,
    password: String,
    databases: AtomicU32,
    keeper: Child,
    folder: TempDir,
}

impl Postgres {
    /// Starts a server and blocks until it takes connections.
    ///
    /// Postgres's programs are taken from the folder named by `BETTLER_POSTGRES_BIN`, or else from
    /// `PATH`, `pg_config`, Debian's folders or Homebrew's. If there are none, they are installed:
    /// with `apt-get` when run as root, otherwise with `micromamba` into Cargo's target folder.
    /// Postgres refuses to run as root, so root's server runs as `nobody`.
    pub fn start() -> Result<Postgres> {
        Postgres::start_with("off")
    }

    /// As [`start`](Self::start), but each commit is flushed to disk, as on a real server.
    pub fn start_durable() -> Result<Postgres> {
        Postgres::start_with("on")
    }

    fn start_with(fsync: &str) -> Result<Postgres> {
        let is_root = id(&["-u"])? == 0;
        let programs = programs::find_or_install(is_root)?;
        let account =
            if is_root { Some((id(&["-u", "nobody"])?, id(&["-g", "nobody"])?)) } else { None };
        // Another process may take the port between our choosing it and the server binding it.
        for _ in 0..PORT_ATTEMPTS {
            let log = NamedTempFile::new().context("cannot create Postgres's log file")?;
            let mut postgres = Postgres::spawn(&programs, account, fsync, &log)?;
            if postgres.wait_until_ready(log.path())? {
                return Ok(postgres);
            }
        }
        bail!("Postgres found its port taken {PORT_ATTEMPTS} times in a row")
    }

    /// Creates a fresh, empty database and returns its URL. Every call makes another one, so keep
    /// the string to open the same database again.
    ///
    /// # Panics
    /// If the server has died.
    pub fn url(&self) -> String {
        let name = format!("test_{}", self.databases.fetch_add(1, Ordering::Relaxed));
        let mut createdb = Command::new(self.programs.join("createdb"));
        createdb.env_clear().env("PGPASSWORD", &self.password);
        createdb.args(["-h", "127.0.0.1", "-p", &self.port.to_string(), "-U", USER, &name]);
        output_of(&mut createdb).expect("the test's Postgres server should create a database");
        format!("postgres://{USER}:{}@127.0.0.1:{}/{name}", self.password, self.port)
    }

    /// The folder that holds Postgres's programs, such as `psql`.
    pub fn programs(&self) -> &Path {
        &self.programs
    }

    /// The temporary folder that holds the server's files.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    fn spawn(
        programs: &Path,
        account: Option<(u32, u32)>,
        fsync: &str,
        log: &NamedTempFile,
    ) -> Result<Self> {
        let folder = TempDir::with_prefix("bettler-postgres-")?;
        let password = format!("{:032x}", rand::random::<u128>());
        let password_file = folder.path().join("password");
        fs::write(&password_file, &password)?;
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();

        let mut keeper = Command::new("/bin/sh");
        keeper.args(["-c", KEEPER, "bettler-postgres"]).arg(programs).arg(folder.path());
        keeper.arg(port.to_string()).arg(fsync).current_dir(folder.path());
        keeper.env_clear().envs([("PATH", "/usr/bin:/bin"), ("LC_ALL", "C"), ("PGUSER", USER)]);
        keeper.stdin(Stdio::piped());
        keeper.stdout(log.as_file().try_clone()?).stderr(log.as_file().try_clone()?);
        // Its own group, so that it outlives a signal to the test's group and can clean up.
        keeper.process_group(0);
        if let Some((user, group)) = account {
            chown(folder.path(), Some(user), Some(group))?;
            chown(&password_file, Some(user), Some(group))?;
            keeper.uid(user).gid(group);
        }
        let keeper = keeper.spawn().with_context(|| {
            format!("cannot run /bin/sh in {} to start Postgres", folder.path().display())
        })?;
        let programs = programs.to_owned();
        Ok(Postgres { programs, port, password, databases: AtomicU32::new(0), keeper, folder })
    }

    /// False if the port was taken. Reads the log, since a probe could reach the port's new owner.
    fn wait_until_ready(&mut self, log: &Path) -> Result<bool> {
        let deadline = Instant::now() + START_TIMEOUT;
        loop {
            let has_ended = self.keeper.try_wait()?.is_some();
            let log = String::from_utf8_lossy(&fs::read(log)?).into_owned();
            if has_ended {
                ensure!(log.contains("could not bind"), "Postgres did not start:\n{log}");
                return Ok(false);
            }
            if log.contains("ready to accept connections") {
                return Ok(true);
            }
            ensure!(Instant::now() < deadline, "Postgres took over {START_TIMEOUT:?}:\n{log}");
            std::thread::sleep(Duration::from_millis(25));
        }
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        drop(self.keeper.stdin.take());
        let _ = self.keeper.wait();
    }
}

fn id(arguments: &[&str]) -> Result<u32> {
    let number = output_of(Command::new("id").args(arguments))?;
    number.parse().with_context(|| format!("`id` printed {number:?}, which is no id"))
}
