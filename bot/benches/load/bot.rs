//! The bot's process, with its defaults but for where Discord is and how much it allows.

use std::collections::BTreeMap;
use std::fs::{self, OpenOptions};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bettler_testkit::discord::Discord;

pub(crate) struct Bot {
    program: PathBuf,
    folder: PathBuf,
    database_url: String,
    child: Option<Child>,
}

impl Bot {
    pub(crate) fn new(program: &Path, folder: &Path, database_url: &str) -> Bot {
        let (program, folder) = (program.to_owned(), folder.to_owned());
        Bot { program, folder, database_url: database_url.to_owned(), child: None }
    }

    /// With `lifted`, the bot is told that Discord has raised its global limit.
    pub(crate) fn start(&mut self, discord: &Discord, lifted: bool) -> Result<()> {
        let raised = if lifted { "requests_per_second = 100000" } else { "" };
        let config = self.folder.join("config.toml");
        let api_url = discord.api_url();
        fs::write(&config, format!("data_dir = '.'\n[discord]\napi_url = '{api_url}'\n{raised}"))?;
        let log = OpenOptions::new().create(true).append(true).open(self.folder.join("log"))?;
        let mut command = Command::new(&self.program);
        command.args(["run", "--config"]).arg(config).env_clear();
        command.env("DISCORD_TOKEN", discord.token()).env("DATABASE_URL", &self.database_url);
        let child = command.stdin(Stdio::null()).stderr(log).spawn();
        self.child = Some(child.with_context(|| format!("cannot run {:?}", self.program))?);
        Ok(())
    }

    pub(crate) fn id(&self) -> Result<u32> {
        Ok(self.child.as_ref().context("the bot is not running")?.id())
    }

    /// Sends a signal such as `TERM`, and returns once the process has ended.
    pub(crate) async fn end(&mut self, signal: &str) -> Result<()> {
        let line = format!("kill -s {signal} {}", self.id()?);
        ensure!(Command::new("sh").args(["-c", &line]).status()?.success(), "`{line}` failed");
        while let Some(child) = &mut self.child
            && child.try_wait()?.is_none()
        {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        self.child = None;
        Ok(())
    }

    /// Prints how often each warning was logged, and fails on an error.
    pub(crate) fn report_log(&self) -> Result<()> {
        let log = fs::read_to_string(self.folder.join("log"))?;
        let mut warnings = BTreeMap::<String, usize>::new();
        for (_, warning) in log.lines().filter_map(|line| line.split_once(" WARN ")) {
            let gist = warning.chars().filter(|it| !it.is_ascii_digit()).take(90).collect();
            *warnings.entry(gist).or_default() += 1;
        }
        for (warning, count) in warnings {
            println!("logged {count} times: {warning}");
        }
        let is_error = |line: &&str| line.contains("ERROR") || line.starts_with("error");
        log.lines().find(is_error).map_or(Ok(()), |line| anyhow::bail!("the bot logged: {line}"))
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            child.kill().ok();
            child.wait().ok();
        }
    }
}
