//! A throwaway Postgres server, and what can stand in front of one. Needs a Unix.

mod keeper;
mod pgbouncer;
mod programs;
mod proxy;

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;

use crate::output_of;
pub(crate) use keeper::is_root;
use keeper::{Keeper, Server};
pub use pgbouncer::PgBouncer;
pub use proxy::Proxy;

const USER: &str = "bettler";
const POSTGRES: Server = Server {
    name: "Postgres",
    // The second line admits a `Machine`, whose address is another one of loopback.
    set_up: r#""$PROGRAMS/initdb" -D data -U "$PGUSER" --pwfile=password \
        --auth=password --encoding=UTF8 --locale=C --no-sync &&
        echo 'host all all 127.0.0.0/8 password' >> data/pg_hba.conf"#,
    signal: "QUIT",
    ready: "ready to accept connections",
};
const SETTINGS: [&str; 4] = [
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=",
    "shared_buffers=32MB",
    "max_connections=200",
];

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
    password: String,
    databases: AtomicU32,
    keeper: Keeper,
}

impl Postgres {
    /// Starts a server and blocks until it takes connections.
    ///
    /// Postgres's programs are taken from the folder named by `BETTLER_POSTGRES_BIN`, or else from
    /// `PATH`, `pg_config`, Debian's folders or Homebrew's. If there are none, they are installed:
    /// with `apt-get` when run as root, otherwise with `micromamba` into Cargo's target folder.
    /// Postgres refuses to run as root, so root's server runs as `nobody`.
    pub fn start() -> Result<Postgres> {
        Postgres::start_with(&["fsync=off"], &[])
    }

    /// As [`start`](Self::start), but each commit is flushed to disk, as on a real server.
    pub fn start_durable() -> Result<Postgres> {
        Postgres::start_with(&["fsync=on"], &[])
    }

    /// As [`start`](Self::start), but it offers TLS with this certificate and key, both in PEM.
    pub fn start_with_tls(certificate: &str, key: &str) -> Result<Postgres> {
        let settings =
            ["fsync=off", "ssl=on", "ssl_cert_file=../certificate", "ssl_key_file=../key"];
        Postgres::start_with(&settings, &[("certificate", certificate), ("key", key)])
    }

    fn start_with(settings: &[&str], files: &[(&str, &str)]) -> Result<Postgres> {
        let is_root = is_root()?;
        let programs = programs::find_or_install(is_root)?;
        let account = is_root.then(keeper::nobody).transpose()?;
        let password = format!("{:032x}", rand::random::<u128>());
        let keeper = POSTGRES.start(|folder, port, command| {
            let (user, group) = account.unzip();
            chown(folder, user, group)?;
            for (name, text) in files.iter().chain(&[("password", password.as_str())]) {
                let file = folder.join(name);
                fs::write(&file, text)?;
                fs::set_permissions(&file, Permissions::from_mode(0o600))?;
                chown(&file, user, group)?;
            }
            if let Some((user, group)) = account {
                command.uid(user).gid(group);
            }
            command.env("PROGRAMS", &programs).env("PGUSER", USER).arg(programs.join("postgres"));
            command.arg("-D").arg(folder.join("data")).args(["-p", &port.to_string()]);
            command.args(SETTINGS.iter().chain(settings).flat_map(|setting| ["-c", setting]));
            Ok(())
        })?;
        Ok(Postgres { programs, password, databases: AtomicU32::new(0), keeper })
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
        createdb.args(["-h", "127.0.0.1", "-p", &self.keeper.port.to_string(), "-U", USER, &name]);
        output_of(&mut createdb).expect("the test's Postgres server should create a database");
        format!("postgres://{USER}:{}@127.0.0.1:{}/{name}", self.password, self.keeper.port)
    }

    /// The port that it listens on.
    pub fn port(&self) -> u16 {
        self.keeper.port
    }

    /// The folder that holds Postgres's programs, such as `psql`.
    pub fn programs(&self) -> &Path {
        &self.programs
    }

    /// The temporary folder that holds the server's files.
    pub fn folder(&self) -> &Path {
        self.keeper.folder.path()
    }
}

/// A URL from [`Postgres::url`], with another port.
fn with_port(url: &str, port: u16) -> String {
    let (start, rest) = url.rsplit_once(':').expect("the URL should have a port");
    format!("{start}:{port}{}", rest.trim_start_matches(|c: char| c.is_ascii_digit()))
}
