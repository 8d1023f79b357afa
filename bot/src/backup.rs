//! `bettler backup` and `bettler restore`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use bettler_host::{
    Backup, BackupError, BackupFiles, Contents, DatabaseLock, ForgottenList, RepeatedErasures,
};

use crate::config::{Config, ConfigArgs};
use crate::platforms;
use crate::plural::counted;

#[derive(clap::Args)]
#[command(
    after_help = "The bot may be running. The file holds hands and keys, so keep it private."
)]
pub(crate) struct BackupArgs {
    /// The file to write
    #[arg(value_name = "BACKUP")]
    file: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    config_args: ConfigArgs,
}

#[derive(clap::Args)]
#[command(
    after_help = "The bot must be stopped, and the database empty. It may be of either kind."
)]
pub(crate) struct RestoreArgs {
    /// A file that `bettler backup` has made
    #[arg(value_name = "BACKUP")]
    file: PathBuf,
    /// Only check that the file is whole, and say what it holds
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    config_args: ConfigArgs,
}

pub(crate) async fn backup(
    BackupArgs { file, force, config_args }: BackupArgs,
) -> anyhow::Result<()> {
    refuse_pipe(&file)?;
    let config = config_args.load()?;
    let database = config.database()?;
    // A backup of Postgres can be made by a user who has no data directory.
    let folder = config.matrix_folder().ok();
    let names = folder.as_deref().map(|folder| matrix_files(&config, folder));
    let names = names.transpose()?.unwrap_or_default();
    let files = BackupFiles { folder: &folder.unwrap_or_default(), names: &names };
    let made = database.back_up(&file, files, force).await;
    let contents =
        made.with_context(|| format!("cannot back up {database} to {}", file.display()))?;

    print_line(format!(
        "Backed up {database} to {}: {}.",
        file.display(),
        describe_contents(contents)
    ));
    if !names.is_empty() {
        print_line("It also holds the Matrix session and keys.".to_owned());
    } else if config.matrix.is_some() {
        print_line(format!("There is no Matrix session in {}.", files.folder.display()));
    }
    Ok(())
}

fn matrix_files(config: &Config, folder: &Path) -> anyhow::Result<Vec<String>> {
    match platforms::matrix_session_files() {
        Ok(files) => files.to_back_up(folder, config.matrix_folder_is_in_use()),
        Err(_) if matches!(folder.try_exists(), Ok(false)) => Ok(Vec::new()),
        Err(error) => bail!("cannot back up the Matrix session in {}: {error}", folder.display()),
    }
}

pub(crate) async fn restore(
    RestoreArgs { file, check, config_args }: RestoreArgs,
) -> anyhow::Result<()> {
    refuse_pipe(&file)?;
    let backup = Backup::open(&file).await;
    let backup = backup.with_context(|| format!("cannot use {}", file.display()))?;
    let holds = format!("{}, as of {}", describe_contents(backup.contents), backup.made);
    if check {
        print_line(format!("{} is whole: {holds}.", file.display()));
        return Ok(());
    }
    let config = config_args.load()?;
    let (database, lock) = (config.database()?, config.lock_database().await?);
    ensure!(!database.is_in_memory(), "the database's URL names memory, where nothing would last");
    let forgotten = config.open_forgotten_list()?;
    let restoring = async {
        let matrix_note = restore_data(&config, &lock, backup).await?;
        print_line(format!("Restored into {database}: {holds}."));
        matrix_note.into_iter().for_each(print_line);
        let unfinished =
            "cannot go through the list of forgotten players; the bot does so at its start";
        forget_again(&config, &lock, forgotten).await.context(unfinished)
    };
    tokio::select! {
        restored = restoring => restored,
        cause = lock.keep() => anyhow::bail!("the lock of {database} was lost: {cause}"),
    }
}

async fn forget_again(
    config: &Config,
    lock: &DatabaseLock,
    list: ForgottenList,
) -> anyhow::Result<()> {
    let (file, is_new, damaged) = (config.forgotten_file()?, list.is_new, list.damaged_lines);
    let file = file.display();
    let mut store = lock.open().await?;
    let repeated = store.keep_forgotten(list).await;
    store.close().await;
    let RepeatedErasures { forgotten, unlinked } = repeated?;
    print_line(match forgotten {
        _ if is_new => format!(
            "There was no {file}, so anyone who has used `forget` since the backup is back. Copy \
             that file from the bot's old data directory to there, and the next start forgets them \
             again."
        ),
        0 => format!(
            "{file} lists nobody in the backup as forgotten since. If the backup is from another \
             machine, copy that one's file to there before the first start."
        ),
        _ => format!("Forgot {} again, going by {file}.", counted(forgotten, "player", "players")),
    });
    if unlinked > 0 {
        print_line(format!("Unlinked {} again.", counted(unlinked, "account", "accounts")));
    }
    if damaged > 0 {
        let lines = counted(damaged as i64, "line", "lines");
        print_line(format!(
            "{lines} of that file cannot be read; whoever stood there may be back."
        ));
    }
    Ok(())
}

/// Restores the database and any Matrix session, and returns a note about the session. The steps
/// that are likely to fail come before the database's commit.
async fn restore_data(
    config: &Config,
    lock: &DatabaseLock,
    mut backup: Backup,
) -> anyhow::Result<Option<String>> {
    let database = config.database()?;
    let mut matrix = None;
    if backup.has_files().await? {
        let files = platforms::matrix_session_files();
        let files = files.context("cannot restore the Matrix session that the backup holds")?;
        let lock = config.lock_matrix_folder().await?;
        let unpacked =
            tempfile::TempDir::with_prefix_in("unfinished-restore-", config.data_folder()?)?;
        backup.unpack(unpacked.path()).await.context("cannot unpack the Matrix session")?;
        matrix = Some((files, unpacked, lock));
    }
    match backup.restore(lock).await {
        Err(BackupError::NotEmpty) => bail!(
            "cannot restore into {database}: it holds data, and none is ever overwritten. {}",
            match database.file() {
                Some(_) => "Move that file away, with any -wal and -shm files beside it",
                None => "Create an empty database, and give its URL",
            }
        ),
        restored => restored.with_context(|| format!("cannot restore into {database}"))?,
    }
    let Some((files, unpacked, _lock)) = matrix else { return Ok(None) };
    files.restore(unpacked.path(), &config.matrix_folder()?)
}

/// `backup - | gzip` would keep only our line of output, and look like a backup.
fn refuse_pipe(file: &Path) -> anyhow::Result<()> {
    let is_special = file.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
    let is_pipe = file == "-" || file == "/dev/stdout" || is_special;
    ensure!(!is_pipe, "a backup cannot go through a pipe or a device; name a file");
    Ok(())
}

fn describe_contents(Contents { players, matches, live_tables }: Contents) -> String {
    let players = counted(players, "player", "players");
    let matches = counted(matches, "finished match", "finished matches");
    format!("{players}, {matches} and {}", counted(live_tables, "live table", "live tables"))
}

/// Ignores a closed standard output, since the work has succeeded by then.
fn print_line(line: String) {
    writeln!(std::io::stdout(), "{line}").ok();
}
