//! Processor time and memory, from `/proc`.

use std::fs;

use anyhow::{Context, Result};

/// Linux reports processor time in hundredths of a second.
const TICKS_A_SECOND: f64 = 100.0;

/// Seconds of processor time so far.
#[derive(Clone, Copy)]
pub(crate) struct Cpu {
    pub(crate) bot: f64,
    /// The stand-in and the people.
    pub(crate) own: f64,
    /// Postgres, the kernel, and whatever else runs on the machine.
    pub(crate) others: f64,
}

impl Cpu {
    pub(crate) fn read(bot: u32) -> Result<Cpu> {
        let (bot, own) = (seconds_of(bot)?, seconds_of(std::process::id())?);
        let stat = fs::read_to_string("/proc/stat")?;
        // Of user, nice, system, idle, iowait, irq and softirq, two are no work.
        let ticks = stat.split_whitespace().skip(1).take(7).enumerate();
        let all = sum(ticks.filter(|(index, _)| ![3, 4].contains(index)).map(|(_, it)| it))?;
        Ok(Cpu { bot, own, others: all - bot - own })
    }

    pub(crate) fn since(self, earlier: Cpu) -> Cpu {
        let others = (self.others - earlier.others).max(0.0);
        Cpu { bot: self.bot - earlier.bot, own: self.own - earlier.own, others }
    }
}

fn seconds_of(process: u32) -> Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let (_, fields) = stat.rsplit_once(')').context("no process name in its stat")?;
    sum(fields.split_whitespace().skip(11).take(2))
}

fn sum<'a>(ticks: impl Iterator<Item = &'a str>) -> Result<f64> {
    Ok(ticks.map(str::parse::<f64>).sum::<Result<f64, _>>()? / TICKS_A_SECOND)
}

/// A process's resident set in megabytes of 10⁶ bytes: now, and at its largest.
pub(crate) fn memory(process: u32) -> Result<(f64, f64)> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let field = |name: &str| {
        let kibibytes = status.split_once(name)?.1.split_whitespace().next()?;
        Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
    };
    field("VmRSS:").zip(field("VmHWM:")).context("the bot has ended")
}
