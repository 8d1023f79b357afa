//! The log, on standard error.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{IsTerminal, Write};

use tracing::Level;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

/// These call each rate limit an error, and so an invitation that is declined during a sync. They
/// warn about a new device until its keys are set up. The Matrix adapter logs the failures that matter.
const NOISY_TARGETS: [&str; 4] = [
    "matrix_sdk::sync",
    "matrix_sdk::http_client",
    "matrix_sdk_crypto::backups",
    "matrix_sdk_crypto::identities::manager",
];

/// This module's warnings quote parts of the database's URL, and lines of a password file.
const LEAKY_TARGET: &str = "sqlx_postgres::options";

/// `RUST_LOG` chooses what is logged, except that libraries never get past warnings: below that
/// they log whole requests and queries, with tokens and hands in them.
pub(crate) fn start() {
    let requested = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into());
    let safe = filter_fn(|line| match line.target() {
        target if NOISY_TARGETS.iter().any(|module| target.starts_with(module)) => false,
        target if target.starts_with(LEAKY_TARGET) => false,
        target => target.starts_with("bettler") || *line.level() <= Level::WARN,
    });
    let colours = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let printer =
        fmt::layer().with_writer(std::io::stderr).with_ansi(colours).log_internal_errors(false);
    tracing_subscriber::registry().with(requested.from_env_lossy()).with(safe).with(printer).init();
    // Panics go straight to standard error, since `RUST_LOG` may have turned the log off.
    std::panic::set_hook(Box::new(|panic| {
        let (location, message) =
            (panic.location().map(ToString::to_string), static_message(panic.payload()));
        let trace =
            Some(Backtrace::capture()).filter(|it| it.status() == BacktraceStatus::Captured);
        let trace = trace.map(|it| it.to_string()).unwrap_or_default();
        write!(
            std::io::stderr(),
            "panicked at {}: {message}\n{trace}",
            location.unwrap_or_default()
        )
        .ok();
    }));
}

/// A panic's message if it is a literal. A formatted one may hold any value, even a hand.
fn static_message(panic: &dyn Any) -> &'static str {
    panic.downcast_ref().copied().unwrap_or("its message is left out, since it may hold cards")
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use super::*;

    #[test]
    fn a_panic_keeps_its_words_only_if_they_hold_no_value() {
        let fixed = catch_unwind(|| panic!("no seat")).unwrap_err();
        assert_eq!(static_message(&*fixed), "no seat");
        let hand = String::from("Q♣ Q♠");
        let filled = catch_unwind(|| panic!("cannot play {hand}")).unwrap_err();
        assert!(static_message(&*filled).contains("left out"));
    }
}
