//! The built binary, run the way an operator runs it.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::time::Duration;

use tempfile::TempDir;

/// Generous, since the tests share a few cores. Nothing waits this long when all is well.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(20);

/// `bettler`, cut off from the settings of whoever runs the tests.
pub(crate) fn bettler() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bettler"));
    command.env_remove("DISCORD_TOKEN").env_remove("DATABASE_URL");
    for secret in ["MATRIX_PASSWORD", "MATRIX_ACCESS_TOKEN", "MATRIX_RECOVERY_KEY"] {
        command.env_remove(secret);
    }
    for setting in ["BETTLER_CONFIG", "BETTLER_DATA_DIR", "BETTLER_MONITORING_PORT"] {
        command.env_remove(setting);
    }
    for setting in ["PGSSLMODE", "PGSSLROOTCERT", "PGCHANNELBINDING"] {
        command.env_remove(setting);
    }
    command.env_remove("RUST_LOG").env("RUST_BACKTRACE", "1").env("LC_ALL", "C");
    command
}

/// `bettler` with `folder` as its home, and the `config.toml` in it.
pub(crate) fn in_folder(folder: &Path, token: &str, arguments: &[&str]) -> Command {
    let mut command = bettler();
    command.args(arguments).arg("--config").arg(folder.join("config.toml")).current_dir(folder);
    command.env("DISCORD_TOKEN", token).env("HOME", folder);
    command.env("XDG_DATA_HOME", folder.join("share")).stdin(Stdio::null());
    command
}

pub(crate) struct Ended {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// Runs `bettler` to its end with this standard input.
pub(crate) fn complete(arguments: &[&str], input: impl Into<Vec<u8>>) -> Ended {
    let mut command = bettler();
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    std::thread::spawn(move || stdin.write_all(&input));
    ended(child.wait_with_output().unwrap())
}

pub(crate) fn finish(mut command: Command) -> Ended {
    ended(command.output().unwrap())
}

fn ended(output: Output) -> Ended {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ended { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// `bettler run` with a folder of its own, logging all that it can. It is killed on drop.
pub(crate) struct Bot {
    folder: TempDir,
    token: String,
    filter: &'static str,
    child: Child,
    launch: Launch,
}

#[derive(Default)]
struct Launch {
    is_standby: bool,
    #[cfg(target_os = "linux")]
    machine: Option<bettler_testkit::Machine>,
}

impl Bot {
    /// `more` goes at the end of the configuration file.
    pub(crate) fn start(api_url: &str, token: &str, more: &str) -> Bot {
        Bot::start_logging("trace", api_url, token, more)
    }

    /// `filter` is its `RUST_LOG`.
    pub(crate) fn start_logging(
        filter: &'static str,
        api_url: &str,
        token: &str,
        more: &str,
    ) -> Bot {
        Bot::configured(
            filter,
            token,
            &config("data_dir = 'data'", api_url, more),
            Launch::default(),
        )
    }

    /// With nothing configured but where Discord is.
    pub(crate) fn start_bare(api_url: &str, token: &str) -> Bot {
        Bot::configured("info", token, &config("", api_url, ""), Launch::default())
    }

    /// As [`Bot::start`], on what `backup` holds.
    pub(crate) fn restored(backup: &Path, api_url: &str, token: &str, more: &str) -> Bot {
        let folder = home_with(&config("data_dir = 'data'", api_url, more));
        let restore = in_folder(folder.path(), token, &["restore", backup.to_str().unwrap()]);
        finish(restore).assert_says(0, &["Restored into"]);
        Bot::in_home(folder, "trace", token, Launch::default())
    }

    /// With `--standby`.
    pub(crate) fn stand_by(api_url: &str, token: &str, more: &str) -> Bot {
        let launch = Launch { is_standby: true, ..Launch::default() };
        Bot::configured("trace", token, &config("data_dir = 'data'", api_url, more), launch)
    }

    #[cfg(target_os = "linux")]
    pub(crate) fn stand_by_on(
        machine: bettler_testkit::Machine,
        api_url: &str,
        token: &str,
        more: &str,
    ) -> Bot {
        let launch = Launch { is_standby: true, machine: Some(machine) };
        Bot::configured("trace", token, &config("data_dir = 'data'", api_url, more), launch)
    }

    #[cfg(target_os = "linux")]
    pub(crate) fn machine(&self) -> &bettler_testkit::Machine {
        self.launch.machine.as_ref().expect("it has a machine of its own")
    }

    /// With no token for Discord.
    pub(crate) fn start_without_discord(more: &str) -> Bot {
        Bot::configured("trace", "", &format!("data_dir = 'data'\n{more}"), Launch::default())
    }

    fn configured(filter: &'static str, token: &str, config: &str, launch: Launch) -> Bot {
        Bot::in_home(home_with(config), filter, token, launch)
    }

    fn in_home(folder: TempDir, filter: &'static str, token: &str, launch: Launch) -> Bot {
        let child = spawn(folder.path(), token, filter, &launch);
        Bot { child, folder, token: token.to_owned(), filter, launch }
    }

    /// What it takes for its user's home directory.
    pub(crate) fn home(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn data_dir(&self) -> PathBuf {
        self.home().join("data")
    }

    /// Changes the configuration file, for the next start and for commands.
    pub(crate) fn reconfigure(&self, change: impl FnOnce(String) -> String) {
        let file = self.home().join("config.toml");
        fs::write(&file, change(fs::read_to_string(&file).unwrap())).unwrap();
    }

    /// Runs another `bettler` to its end, with this one's folder and settings.
    pub(crate) fn command(&self, arguments: &[&str]) -> Ended {
        finish(self.prepare(arguments))
    }

    pub(crate) fn prepare(&self, arguments: &[&str]) -> Command {
        in_folder(self.home(), &self.token, arguments)
    }

    /// SIGKILL.
    pub(crate) fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    #[cfg(unix)]
    pub(crate) fn signal(&self, name: &str) {
        let line = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    }

    pub(crate) fn start_again(&mut self) {
        self.child = spawn(self.folder.path(), &self.token, self.filter, &self.launch);
    }

    /// As [`Bot::start_again`], for [`Bot::limit_files`]. A write past the limit then fails as on a
    /// full disk, where it would otherwise end the process.
    #[cfg(target_os = "linux")]
    pub(crate) fn start_again_to_be_limited(&mut self) {
        let (plain, mut shell) = (self.prepare(&["run"]), Command::new("sh"));
        shell.args(["-c", r#"trap '' XFSZ; exec "$@" >>log 2>&1"#, "sh"]).arg(plain.get_program());
        self.child = wrap(shell, &plain).spawn().unwrap();
    }

    /// Lets it write to no file past so many `bytes`, which may be `unlimited`.
    #[cfg(target_os = "linux")]
    pub(crate) fn limit_files(&self, bytes: &str) {
        let limit = [format!("--pid={}", self.child.id()), format!("--fsize={bytes}:")];
        assert!(Command::new("prlimit").args(limit).status().unwrap().success());
    }

    /// Standard output and standard error of all its runs.
    pub(crate) fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.path().join("log")).unwrap()).into_owned()
    }

    pub(crate) async fn wait_for_log(&self, text: &str) {
        self.wait_for_times_logged(text, 1).await;
    }

    pub(crate) fn times_logged(&self, text: &str) -> usize {
        self.log().matches(text).count()
    }

    pub(crate) async fn wait_for_times_logged(&self, text: &str, times: usize) {
        poll(text, || (self.times_logged(text) >= times).then_some(())).await;
    }

    pub(crate) async fn exit(&mut self) -> ExitStatus {
        poll("the bot to exit", || self.child.try_wait().unwrap()).await
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
        if std::thread::panicking() {
            eprintln!("── the bot's log\n{}", self.log());
        }
    }
}

fn home_with(config: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("config.toml"), config).unwrap();
    folder
}

fn config(top: &str, api_url: &str, more: &str) -> String {
    assert!(api_url.contains("://127.0.0.1:"), "tests stay on loopback");
    format!("{top}\n[discord]\napi_url = '{api_url}'\n{more}")
}

/// Gives `outer` the arguments, folder and environment of `inner`, whose program it is to run.
#[cfg(target_os = "linux")]
fn wrap(mut outer: Command, inner: &Command) -> Command {
    outer.args(inner.get_args()).current_dir(inner.get_current_dir().unwrap());
    for (name, value) in inner.get_envs() {
        match value {
            Some(value) => outer.env(name, value),
            None => outer.env_remove(name),
        };
    }
    outer
}

fn spawn(folder: &Path, token: &str, filter: &str, launch: &Launch) -> Child {
    let log = OpenOptions::new().create(true).append(true).open(folder.join("log")).unwrap();
    let mut command = in_folder(folder, token, &["run"]);
    command.args(launch.is_standby.then_some("--standby"));
    #[cfg(target_os = "linux")]
    if let Some(machine) = &launch.machine {
        command = wrap(machine.command(command.get_program()), &command);
    }
    command.env("RUST_LOG", filter).stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap()
}

pub(crate) async fn poll<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let looking = async {
        loop {
            match look() {
                Some(found) => return found,
                None => tokio::time::sleep(POLL).await,
            }
        }
    };
    let found = tokio::time::timeout(TIMEOUT, looking).await;
    found.unwrap_or_else(|_| panic!("waited in vain for {what:?}"))
}
