//! Synapse's process and files. Needs a Unix.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tempfile::TempDir;

use super::Config;
use super::python::Python;
use crate::output_of;

const DATABASE: &str = "synapse.db";
const START_TIMEOUT: Duration = Duration::from_secs(180);
/// Removes the folder when standard input closes, however the test process ends. It tries twice,
/// since the server may still be writing.
const SWEEPER: &str = r#"read -r _; rm -rf "$1" || { sleep 2; rm -rf "$1"; }"#;

#[derive(Debug)]
pub(super) struct Server {
    pub(super) port: u16,
    pub(super) secret: String,
    folder: PathBuf,
    process: Option<Child>,
    sweeper: Child,
}

impl Server {
    /// Writes the files of a new server, which is not started yet.
    pub(super) fn prepare(config: &Config) -> Result<Server> {
        let folder = TempDir::with_prefix("bettler-synapse-")?.keep();
        let mut sweeper = Command::new("/bin/sh");
        sweeper.args(["-c", SWEEPER, "bettler-synapse"]).arg(&folder);
        sweeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // Its own group, so that it outlives a signal to the test's group.
        let sweeper = sweeper.process_group(0).spawn().context("cannot run /bin/sh")?;
        let secret = format!("{:032x}", rand::random::<u128>());
        let server = Server { port: free_port()?, secret, folder, process: None, sweeper };
        server.write_settings(config)?;
        if let Some(saved) = &config.saved {
            fs::copy(saved, server.folder.join(DATABASE))?;
        }
        Ok(server)
    }

    /// JSON, which is YAML too. There is no `public_baseurl`, as a client that is told one at login
    /// would go round a [`Proxy`](super::Proxy).
    fn write_settings(&self, config: &Config) -> Result<()> {
        let often = json!({"per_second": 1000, "burst_count": 1000});
        let daily = |bytes| json!({"max_size": bytes, "time_period": "1d"});
        let settings = json!({
            "server_name": config.server_name,
            "report_stats": false,
            "listeners": [{
                "port": self.port,
                "type": "http",
                "bind_addresses": ["127.0.0.1"],
                "resources": [{"names": ["client"]}],
            }],
            "database": {"name": "sqlite3", "args": {"database": self.folder.join(DATABASE)}},
            "media_store_path": self.folder.join("media"),
            // Any 32 bytes are an Ed25519 key, and hex digits are Base64 too.
            "signing_key": format!("ed25519 test {}{}0", self.secret, &self.secret[..10]),
            "log_config": self.folder.join("log.yaml"),
            "registration_shared_secret": self.secret,
            "macaroon_secret_key": self.secret,
            "trusted_key_servers": [],
            "federation_domain_whitelist": [],
            "send_federation": false,
            "url_preview_enabled": false,
            "enable_authenticated_media": config.authenticated_media,
            "media_upload_limits": Vec::from_iter(config.upload_limit.map(daily)),
            // These only cost time here.
            "bcrypt_rounds": 4,
            "presence": {"enabled": false},
            // Everyone shares one address, whose sixth login would be refused.
            "rc_login": {"address": often},
        });
        let log = json!({
            "version": 1,
            "disable_existing_loggers": false,
            "handlers": {"stderr": {"class": "logging.StreamHandler"}},
            "root": {"level": "WARNING", "handlers": ["stderr"]},
        });
        fs::write(self.folder.join("synapse.yaml"), settings.to_string())?;
        Ok(fs::write(self.folder.join("log.yaml"), log.to_string())?)
    }

    /// Blocks until the server answers.
    pub(super) fn start(&mut self, python: &Python) -> Result<()> {
        ensure!(self.process.is_none(), "Synapse is running already");
        let log_path = self.folder.join("log");
        let log = File::create(&log_path)?;
        let mut command = python.script("homeserver.py");
        command.args(["--config-path", "synapse.yaml"]).current_dir(&self.folder);
        command.stdin(Stdio::piped()).stdout(log.try_clone()?).stderr(log);
        let process = self.process.insert(command.spawn().context("cannot run Synapse")?);

        let deadline = Instant::now() + START_TIMEOUT;
        let log = || fs::read_to_string(&log_path).unwrap_or_default();
        while !is_healthy(self.port) {
            ensure!(process.try_wait()?.is_none(), "Synapse did not start:\n{}", log());
            ensure!(Instant::now() < deadline, "Synapse took over {START_TIMEOUT:?}:\n{}", log());
            std::thread::sleep(Duration::from_millis(50));
        }
        Ok(())
    }

    /// Blocks until the server has done it.
    pub(super) fn set_clock_ahead(&mut self, by: Duration) -> Result<()> {
        let input = self.process.as_mut().and_then(|process| process.stdin.as_mut());
        let seconds = by.as_secs().to_string();
        input.context("Synapse is not running")?.write_all(seconds.as_bytes())?;
        let deadline = Instant::now() + START_TIMEOUT;
        while fs::read_to_string(self.folder.join("ahead")).unwrap_or_default() != seconds {
            ensure!(Instant::now() < deadline, "Synapse did not set its clock");
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(())
    }

    /// Sends a signal such as `TERM`, and blocks until the server has ended.
    pub(super) fn end(&mut self, signal: &str) -> Result<()> {
        let mut process = self.process.take().context("Synapse is not running")?;
        // `wait` would close it, and the server would end before it has shut down.
        let _input = process.stdin.take();
        let line = format!("kill -s {signal} {}", process.id());
        output_of(Command::new("/bin/sh").args(["-c", &line]))?;
        process.wait()?;
        Ok(())
    }

    pub(super) fn save(&self, python: &Python, file: &Path) -> Result<()> {
        output_of(python.script("shrink.py").arg(self.folder.join(DATABASE)).arg(file)).map(drop)
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.end("KILL");
        drop(self.sweeper.stdin.take());
        let _ = self.sweeper.wait();
    }
}

/// From below the range that the system hands out, so that nobody is given it during a restart.
fn free_port() -> Result<u16> {
    let mut candidates = (0..100).map(|_| rand::random_range(10_000..32_000));
    let free = candidates.find(|port| TcpListener::bind((Ipv4Addr::LOCALHOST, *port)).is_ok());
    free.context("found no free port on loopback")
}

fn is_healthy(port: u16) -> bool {
    let ask = || -> std::io::Result<String> {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
        stream.set_read_timeout(Some(Duration::from_secs(5)))?;
        stream.write_all(b"GET /health HTTP/1.0\r\n\r\n")?;
        let mut answer = String::new();
        stream.read_to_string(&mut answer)?;
        Ok(answer)
    };
    ask().is_ok_and(|answer| answer.ends_with("OK"))
}
