//! A network namespace, which a program takes for a machine of its own. Needs Linux and root.

use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::postgres::is_root;
use crate::{announce, output_of};

/// A machine whose only link leads to the test's own loopback address, so that it reaches the test's
/// servers under their usual URLs. It goes when this is dropped.
#[derive(Debug)]
pub struct Machine {
    name: String,
}

impl Machine {
    /// Installs `ip` with `apt-get` if it is missing.
    pub fn start() -> Result<Machine> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        ensure!(is_root()?, "these tests make network namespaces, which takes root");
        install_ip()?;
        let number =
            ((std::process::id() << 4) | (COUNT.fetch_add(1, Ordering::Relaxed) % 16)) & 0xffff;
        let machine = Machine { name: format!("bettler{number:x}") };
        let (name, [high, low]) = (&machine.name, (number as u16).to_be_bytes());
        // In the loopback range, so that servers take it for a local client and no route is hidden.
        let address = format!("127.77.{high}.{low}");
        ip(&format!("netns add {name}"))?;
        ip(&format!("link add {name} up type veth peer name eth0 netns {name}"))?;
        let routes_loopback = |link: &str| format!("/proc/sys/net/ipv4/conf/{link}/route_localnet");
        fs::write(routes_loopback(name), "1")?;
        let inside = format!("echo 1 > {}", routes_loopback("eth0"));
        output_of(machine.command("sh").args(["-c", &inside]))?;
        ip(&format!("route add table local {address} dev {name}"))?;
        ip(&format!("-n {name} link set eth0 up"))?;
        ip(&format!("-n {name} address add {address}/32 dev eth0 scope global"))?;
        ip(&format!("-n {name} route add 127.0.0.1 dev eth0 src {address}"))?;
        Ok(machine)
    }

    /// `program`, to be run on this machine. It keeps the process id that it is started with.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new("ip");
        command.args(["netns", "exec", &self.name]).arg(program);
        command
    }

    /// Drops all that the machine sends to this port, also on open connections.
    pub fn cut_off_from(&self, port: u16) -> Result<()> {
        ip(&format!("-n {} rule add dport {port} blackhole", self.name))?;
        ip(&format!("-n {} route flush cache", self.name))
    }

    /// Undoes [`cut_off_from`](Machine::cut_off_from).
    pub fn reconnect_to(&self, port: u16) -> Result<()> {
        ip(&format!("-n {} rule delete dport {port} blackhole", self.name))
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        ip(&format!("link delete {}", self.name)).ok();
        ip(&format!("netns delete {}", self.name)).ok();
    }
}

fn ip(arguments: &str) -> Result<()> {
    let done = output_of(Command::new("ip").args(arguments.split(' ')));
    done.map(drop).with_context(|| format!("ip {arguments}"))
}

fn install_ip() -> Result<()> {
    let path = env::var_os("PATH").unwrap_or_default();
    if !env::split_paths(&path).any(|folder| folder.join("ip").is_file()) {
        announce("`ip` was not found; installing it with apt-get");
        crate::install_with_apt("iproute2")?;
    }
    Ok(())
}
