//! The checks of the data directory and the database.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

use bettler_host::{Database, DatabaseStatus, Finding, StoreError, owner_only};

use crate::config::Config;
use crate::failure;
use crate::plural::counted;

const RESTORE: &str = "stop the bot, and use `bettler restore` on an empty database";

pub(super) fn files(config: &Config) -> Vec<Finding> {
    let mut found =
        vec![config.data_folder().map_or_else(Finding::error, |it| check_creatable(&it))];
    let mut secret = Vec::from_iter(config.matrix_folder());
    let mut written = Vec::from_iter(config.forgotten_file().ok().filter(|it| it.exists()));
    if let Ok(database) = config.database() {
        let own_folder = database.file().filter(|_| config.database_url.is_some());
        found.extend(own_folder.and_then(Path::parent).map(check_writable));
        written.extend(database.files());
    }
    for file in written {
        let opened = OpenOptions::new().append(true).open(&file);
        found.extend(opened.err().map(|error| unwritable(&file, &error)));
        secret.push(file);
    }
    for path in secret.iter().filter(|path| owner_only::is_open(path)) {
        let what = format!("others on this machine can read {}", path.display());
        found.push(Finding::warning(what, "the bot makes it private at its next start"));
    }
    found
}

/// The bot creates a missing folder, so for one its nearest existing ancestor must be writable.
fn check_creatable(folder: &Path) -> Finding {
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    match folder.ancestors().find(|it| it.exists()) {
        Some(ancestor) if ancestor != folder => match try_writing(ancestor) {
            Ok(()) => Finding::sound(format!("{} is made at the first start", folder.display())),
            Err(error) => unwritable(ancestor, &error),
        },
        _ => check_writable(&folder),
    }
}

fn check_writable(folder: &Path) -> Finding {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    match try_writing(folder) {
        Ok(()) => Finding::sound(format!("{} can be written", folder.display())),
        Err(error) => unwritable(folder, &error),
    }
}

fn try_writing(folder: &Path) -> io::Result<()> {
    let mut file = tempfile::tempfile_in(folder)?;
    file.write_all(&[0; 1 << 16])?;
    file.sync_all()
}

fn unwritable(path: &Path, error: &io::Error) -> Finding {
    let remedy = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "make room on that disk",
        io::ErrorKind::PermissionDenied => {
            "run this as the bot's user, and make that user its owner"
        }
        _ => "name a folder that the bot can write to, in `data_dir` or the database's URL",
    };
    Finding::fault(format!("cannot write to {}: {}", path.display(), error.kind()), remedy)
}

pub(super) async fn database(config: &Config) -> Vec<Finding> {
    let database = match config.database() {
        Ok(database) if database.is_in_memory() => {
            let what = "it is in memory, so every restart loses all tables and scores";
            return vec![Finding::warning(
                what,
                "take out the database's URL, or name a file in it",
            )];
        }
        Ok(database) => database,
        Err(error) => return vec![Finding::error(failure::describe(&error))],
    };
    let mut found = database.notices().to_vec();
    match database.examine().await {
        Ok(status) => found.extend(findings(&database, status)),
        Err(error) => found.push(cannot_open(&database, &error)),
    }
    found
}

fn cannot_open(database: &Database, error: &StoreError) -> Finding {
    let what =
        failure::describe(&anyhow::anyhow!("{error}").context(format!("cannot open {database}")));
    let remedy = match (error, database.file()) {
        (StoreError::Newer(_) | StoreError::NewerSnapshot(_), _) => None,
        (_, Some(_)) => Some("check that the path names a file of the bot's user"),
        (_, None) => error.postgres_remedy(),
    };
    Finding { remedy: remedy.map(str::to_owned), ..Finding::error(what) }
}

fn findings(database: &Database, status: DatabaseStatus) -> Vec<Finding> {
    let DatabaseStatus {
        schema,
        latest,
        damage,
        in_use,
        lacks_rights,
        live_tables,
        suspended_tables,
    } = status;
    let mut found = vec![match damage {
        Some(damage) => Finding::fault(format!("{database} is damaged: {damage}"), RESTORE),
        None if schema == 0 => Finding::sound(format!("{database} is set up at the first start")),
        None => {
            let live = counted(live_tables, "live table", "live tables");
            Finding::sound(format!("{database} is sound, with {live}"))
        }
    }];
    if in_use {
        found.push(Finding::sound("a bot is running on it, so a second one would not start"));
    }
    if (1..latest).contains(&schema) {
        let what = "the next start upgrades it, and older releases cannot open it after that";
        found.push(Finding::warning(what, "make a backup first, with `bettler backup`"));
    }
    if lacks_rights {
        let remedy = "as an administrator, run: GRANT CREATE ON SCHEMA public TO that_user";
        found.push(Finding::fault("the user in the URL may not create tables", remedy));
    }
    if suspended_tables > 0 {
        found.push(Finding::warning(
            format!(
                "{} suspended after a fault",
                counted(suspended_tables, "table is", "tables are")
            ),
            "each start tries again; if the log still says `suspended`, report that as a bug",
        ));
    }
    found
}
