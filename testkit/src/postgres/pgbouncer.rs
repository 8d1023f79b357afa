//! A throwaway PgBouncer in front of a test's Postgres, and how its program is found or fetched.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::keeper::{self, Keeper, Server};
use super::programs::target_folder;
use super::{Postgres, USER, with_port};
use crate::{announce, output_of};

const PGBOUNCER: Server =
    Server { name: "PgBouncer", set_up: "", signal: "TERM", ready: "process up" };

/// It stops when this is dropped, or when the process ends.
#[derive(Debug)]
pub struct PgBouncer(Keeper);

impl PgBouncer {
    /// Starts one with its default settings, which pool sessions, and these lines of its file on
    /// top, such as `pool_mode = transaction`. It blocks until it takes connections.
    ///
    /// The program is taken from `PATH` or `/usr/sbin`. If there is none, Debian's package is
    /// fetched with `apt-get` and unpacked in Cargo's target folder, which needs no root.
    pub fn start(postgres: &Postgres, settings: &str) -> Result<PgBouncer> {
        let (program, libraries) = find_or_fetch()?;
        let is_root = keeper::is_root()?;
        let keeper = PGBOUNCER.start(|folder, port, command| {
            let file = format!(
                "[databases]\n* = host=127.0.0.1 port={}\n\
                 [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n\
                 auth_type = scram-sha-256\nauth_file = users\n{settings}\n",
                postgres.keeper.port
            );
            fs::write(folder.join("pgbouncer.ini"), file)?;
            fs::write(folder.join("users"), format!("\"{USER}\" \"{}\"\n", postgres.password))?;
            command.env("LD_LIBRARY_PATH", &libraries).arg(&program);
            // It refuses to run as root, and changes its user once it has read its files.
            command.args(is_root.then_some("--user=nobody")).arg("pgbouncer.ini");
            Ok(())
        })?;
        Ok(PgBouncer(keeper))
    }

    /// The way through it to the database at `url`, which is from [`Postgres::url`].
    pub fn url(&self, url: &str) -> String {
        with_port(url, self.0.port)
    }
}

/// The program, and the path to the libraries that were fetched with it.
fn find_or_fetch() -> Result<(PathBuf, OsString)> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(["/usr/sbin".into()]);
    if let Some(program) = folders.map(|it| it.join("pgbouncer")).find(|it| it.is_file()) {
        return Ok((program, OsString::new()));
    }
    let target = target_folder()?;
    let lock = File::create(target.join("pgbouncer.lock"))?;
    lock.lock()?;
    let root = target.join("pgbouncer");
    if !root.exists() {
        announce(&format!("PgBouncer was not found; fetching it into {}", root.display()));
        fetch(&target, &root).context(
            "These tests need PgBouncer. Install it (`apt-get install pgbouncer` or `brew install \
             pgbouncer`), since it could not be fetched",
        )?;
    }
    let folders = ["lib", "usr/lib"].into_iter().flat_map(|it| fs::read_dir(root.join(it)));
    let libraries = folders.flatten().flatten().map(|entry| entry.path());
    Ok((root.join("usr/sbin/pgbouncer"), env::join_paths(libraries)?))
}

/// Unpacks the package and those that it lacks here. Installing it would start a system service.
fn fetch(target: &Path, root: &Path) -> Result<()> {
    let scratch = tempfile::tempdir_in(target)?;
    let [lists, packages, unpacked] =
        ["lists", "packages", "root"].map(|it| scratch.path().join(it));
    fs::create_dir_all(lists.join("partial"))?;
    fs::create_dir(&packages)?;
    let apt = |arguments: &[&str]| {
        let mut apt = Command::new("apt-get");
        apt.arg("-o").arg(format!("Dir::State::Lists={}", lists.display()));
        apt.arg("-o").arg(format!("Dir::Cache={}", scratch.path().display()));
        output_of(apt.args(arguments).env("LC_ALL", "C").current_dir(&packages))
    };
    apt(&["update"])?;
    let plan = apt(&["install", "--simulate", "--no-install-recommends", "pgbouncer"])?;
    let names = plan.lines().filter_map(|line| line.strip_prefix("Inst ")?.split(' ').next());
    apt(&["download"].into_iter().chain(names).collect::<Vec<_>>())?;
    for package in fs::read_dir(&packages)? {
        output_of(Command::new("dpkg-deb").arg("--extract").arg(package?.path()).arg(&unpacked))?;
    }
    Ok(fs::rename(unpacked, root)?)
}
