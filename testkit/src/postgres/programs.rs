//! Finds Postgres's programs, or installs them.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::{announce, output_of};

const VARIABLE: &str = "BETTLER_POSTGRES_BIN";
const PROGRAMS: [&str; 3] = ["initdb", "postgres", "createdb"];
/// Folders that hold one folder per installed version, and how those folders' names begin.
const VERSIONED: [(&str, &str); 4] = [
    ("/usr/lib/postgresql", ""),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
    ("/home/linuxbrew/.linuxbrew/opt", "postgresql"),
];

pub(super) fn find_or_install(is_root: bool) -> Result<PathBuf> {
    if let Some(folder) = env::var_os(VARIABLE).map(PathBuf::from) {
        ensure!(
            is_complete(&folder),
            "{VARIABLE} names {}, which does not hold all of {}",
            folder.display(),
            PROGRAMS.join(", ")
        );
        return Ok(std::path::absolute(folder)?);
    }
    let target = target_folder()?;
    // Held while looking too, so that nobody finds what another process has half installed.
    let lock = File::create(target.join("postgres.lock"))
        .with_context(|| format!("cannot create a lock file in {}", target.display()))?;
    lock.lock()?;

    let conda = target.join("postgres");
    let conda_done = target.join("postgres.installed");
    if let Some(folder) = find() {
        return Ok(folder);
    }
    if conda_done.exists() && is_complete(&conda.join("bin")) {
        return Ok(conda.join("bin"));
    }
    let mut failures = String::new();
    if is_root {
        match install_with_apt() {
            Ok(folder) => return Ok(folder),
            Err(error) => failures += &format!("\n{error:#}"),
        }
    }
    if let Err(error) = install_with_micromamba(&conda) {
        bail!(
            "These tests need Postgres's server programs. Install them (`apt-get install \
             postgresql` or `brew install postgresql`), install micromamba so that the tests can \
             fetch them, or set {VARIABLE} to the folder that holds initdb.{failures}\n{error:#}"
        );
    }
    File::create(conda_done)?;
    Ok(conda.join("bin"))
}

fn find() -> Option<PathBuf> {
    // `initdb` on the path is often a link, with its fellows only beside the real file.
    let on_path = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .filter_map(|folder| Some(folder.join("initdb").canonicalize().ok()?.parent()?.to_owned()))
        .collect::<Vec<_>>();
    let configured = output_of(Command::new("pg_config").arg("--bindir")).map(PathBuf::from);
    let versioned = VERSIONED.iter().flat_map(|(parent, prefix)| newest_first(parent, prefix));
    on_path.into_iter().chain(configured).chain(versioned).find(|folder| is_complete(folder))
}

fn newest_first(parent: &str, prefix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    let mut versions: Vec<(u32, PathBuf)> = entries
        .filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let major = name.strip_prefix(prefix)?.trim_start_matches('@').split('.').next()?;
            Some((major.parse().unwrap_or(0), entry.path().join("bin")))
        })
        .collect();
    versions.sort();
    versions.into_iter().rev().map(|(_, folder)| folder).collect()
}

fn is_complete(folder: &Path) -> bool {
    PROGRAMS.iter().all(|program| folder.join(program).is_file())
}

/// Cargo's target folder, known by the tag Cargo puts in it; or else the running program's folder.
pub(super) fn target_folder() -> Result<PathBuf> {
    let program = env::current_exe()?;
    let tagged = program.ancestors().find(|folder| folder.join("CACHEDIR.TAG").is_file());
    Ok(tagged.or(program.parent()).context("the running program is in no folder")?.to_owned())
}

fn install_with_apt() -> Result<PathBuf> {
    announce("Postgres was not found; installing it with apt-get");
    crate::install_with_apt("postgresql")?;
    find().context("apt-get installed Postgres, but its programs are in no known folder")
}

fn install_with_micromamba(prefix: &Path) -> Result<()> {
    announce(&format!("Postgres was not found; trying micromamba, into {}", prefix.display()));
    if prefix.exists() {
        fs::remove_dir_all(prefix).context("cannot remove an unfinished installation")?;
    }
    let mut micromamba = Command::new("micromamba");
    micromamba.args(["create", "-y", "-p"]).arg(prefix);
    output_of(micromamba.args(["--override-channels", "-c", "conda-forge", "postgresql"]))?;
    ensure!(is_complete(&prefix.join("bin")), "micromamba's package lacks Postgres's programs");
    Ok(())
}
