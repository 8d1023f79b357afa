//! `bettler reports`.

use std::io::Write;

use anyhow::Context;

use crate::config::ConfigArgs;

pub(crate) async fn reports(config_args: ConfigArgs) -> anyhow::Result<()> {
    let database = config_args.load()?.database()?;
    let reports = database.reports().await.with_context(|| format!("cannot read {database}"))?;
    let mut out = std::io::stdout().lock();
    if reports.is_empty() {
        writeln!(out, "Nothing has been reported.")?;
    }
    for report in reports {
        let place = report.server.as_deref().unwrap_or("a DM");
        let readers = if report.to_moderators { "its moderators" } else { "you alone" };
        let at = report.when();
        writeln!(out, "{at}, {} in {place}, for {readers}:\n  {}", report.reporter, report.text)?;
    }
    Ok(())
}
