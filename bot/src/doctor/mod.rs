//! `bettler doctor`: checks a set-up without changing it, and says how to mend what is wrong.

mod data;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use bettler_host::{Finding, HostSettings, Severity, owner_only};
use bettler_render::Painter;

use crate::config::{Config, ConfigArgs};
use crate::failure;
use crate::monitor;
use crate::platforms;
use crate::plural::counted;

/// Scripts beyond the built-in font, each with a sample and a Debian package that has it.
const SCRIPTS: [(&str, &str, &str); 8] = [
    ("Chinese", "王芳", "fonts-noto-cjk"),
    ("Japanese", "さくらカルタ", "fonts-noto-cjk"),
    ("Korean", "민준", "fonts-noto-cjk"),
    ("Arabic", "ليلى", "fonts-noto-core"),
    ("Hebrew", "נועה", "fonts-noto-core"),
    ("Devanagari", "आरव", "fonts-noto-core"),
    ("Thai", "สมชาย", "fonts-noto-core"),
    ("emoji", "🦊", "fonts-noto-color-emoji"),
];

pub(crate) async fn doctor(config_args: ConfigArgs) -> anyhow::Result<ExitCode> {
    let mut report = Report::default();
    match config_args.load() {
        Ok(config) => examine(&config, config_args.file().as_deref(), &mut report).await,
        Err(error) => {
            let remedy = "correct that and run this again; nothing else was checked";
            report.add("Configuration", vec![Finding::fault(failure::describe(&error), remedy)]);
        }
    }
    Ok(report.finish())
}

async fn examine(config: &Config, file: Option<&Path>, report: &mut Report) {
    report.add("Configuration", configuration(config, file));
    report.add("Files", data::files(config));
    report.add("Database", data::database(config).await);
    for (name, adapter) in platforms::configured(config) {
        match adapter {
            Ok(adapter) => report.add(name, adapter.examine().await),
            Err(error) => report.add(name, vec![Finding::error(error)]),
        }
    }
    report.add("Fonts", fonts(&Painter::new()));
    if let Some(port) = config.monitoring_port {
        report.add("Monitoring", vec![monitoring(port).await]);
    }
}

fn configuration(config: &Config, file: Option<&Path>) -> Vec<Finding> {
    let mut found = vec![Finding::sound(match file {
        Some(file) => format!("{} is valid", file.display()),
        None => {
            "no file is named by --config or BETTLER_CONFIG, so only variables count".to_owned()
        }
    })];
    if let Some(file) = file.filter(|file| config.file_holds_secrets && owner_only::is_open(file)) {
        let what = "the file holds a token or a password, and others on this machine can read it";
        found.push(Finding::warning(what, format!("chmod 600 {file:?}")));
    }
    if config.discord.is_none() && config.matrix.is_none() {
        found.push(Finding::fault(
            "no chat platform is set up",
            "set DISCORD_TOKEN (see docs/discord.md), or `user` and `password` under [matrix] in a \
             file for --config (see docs/matrix.md)",
        ));
    }
    if config.discord.is_some() {
        found.extend(discord_terms(&config.host));
    }
    found
}

fn discord_terms(host: &HostSettings) -> impl Iterator<Item = Finding> {
    let policy = host.privacy_url.is_none().then(|| {
        Finding::warning(
            "Discord's terms ask for a privacy policy that players can reach, and none is set",
            "publish one (see docs/privacy.md), and set `privacy_url` under [privacy]",
        )
    });
    let contact = host.contact.is_none().then(|| {
        Finding::warning(
            "Discord's terms ask for a way in which players can reach you, and none is set",
            "set `contact` under [privacy], such as to an email address",
        )
    });
    policy.into_iter().chain(contact)
}

fn fonts(painter: &Painter) -> Vec<Finding> {
    let lacking = SCRIPTS.iter().filter(|(_, sample, _)| !painter.can_write(sample));
    let (scripts, mut packages): (Vec<_>, Vec<_>) = lacking.map(|it| (it.0, it.2)).unzip();
    packages.dedup();
    let others = match scripts.is_empty() {
        true => Finding::sound("this machine has fonts for other common scripts, and for emoji"),
        false => Finding::warning(
            format!("pictures cannot show all names, since no font has: {}", scripts.join(", ")),
            format!("install Noto fonts, on Debian with: apt install {}", packages.join(" ")),
        ),
    };
    vec![Finding::sound("cards, and Latin, Greek and Cyrillic text, are built in"), others]
}

async fn monitoring(port: u16) -> Finding {
    let Err(error) = monitor::bind(port).await else {
        return Finding::sound(format!("port {port} is free for /health and /metrics"));
    };
    match monitor::fetch_health(port).await {
        Ok((true, _)) => Finding::sound(format!("the bot on port {port} is healthy")),
        Ok((false, report)) => Finding::fault(
            format!("the bot on port {port} reports {}", report.trim().replace('\n', ", ")),
            "its log has the cause; a platform that it has given up needs a restart",
        ),
        Err(_) => Finding::fault(error.to_string(), "choose another port"),
    }
}

/// Each part is printed when it is done, since a server may take a while.
#[derive(Default)]
struct Report {
    faults: i64,
    warnings: i64,
}

impl Report {
    fn add(&mut self, title: &str, findings: Vec<Finding>) {
        let mut text = format!("{title}\n");
        for Finding { severity, what, remedy } in findings {
            self.warnings += i64::from(severity == Severity::Warning);
            self.faults += i64::from(severity == Severity::Fault);
            let mark = match severity {
                Severity::Sound => "ok",
                Severity::Warning => "warning",
                Severity::Fault => "FAULT",
            };
            text.push_str(&format!("  {mark:<8} {what}\n"));
            text.extend(remedy.map(|remedy| format!("           to mend: {remedy}\n")));
        }
        write!(std::io::stdout(), "{text}").ok();
    }

    fn finish(self) -> ExitCode {
        let faults = counted(self.faults, "fault", "faults");
        let warnings = counted(self.warnings, "warning", "warnings");
        writeln!(std::io::stdout(), "\nFound {faults} and {warnings}.").ok();
        if self.faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_without_fonts_is_told_which_to_install() {
        let painter = Painter::without_system_fonts();
        assert!(painter.can_write("Jürgen Ελένη Юлия"));
        let Finding { severity, what, remedy } = fonts(&painter).remove(1);
        assert!(severity == Severity::Warning && what.contains("Chinese, Japanese"), "{what}");
        assert!(remedy.unwrap().ends_with("fonts-noto-cjk fonts-noto-core fonts-noto-color-emoji"));
    }
}
