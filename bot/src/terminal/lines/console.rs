//! Standard output.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use bettler_host::{Span, Text};

const BOLD: &str = "\x1b[1m";
const RED: &str = "\x1b[31m";
const CYAN: &str = "\x1b[36m";
const RESET: &str = "\x1b[0m";

/// Whether the last thing printed is a prompt.
static PROMPTING: AtomicBool = AtomicBool::new(false);

/// Styles are dropped where the output is no terminal, or `NO_COLOR` is set. Backticks then mark
/// what can be typed.
pub(super) fn line(text: &Text) -> io::Result<()> {
    let plain = AutoStream::choice(&io::stdout()) == ColorChoice::Never;
    let mut styled = String::new();
    for span in &text.0 {
        let words = Text::from(span.clone()).to_string();
        styled.push_str(&match span {
            Span::Strong(_) => format!("{BOLD}{words}{RESET}"),
            Span::Code(_) if plain => format!("`{words}`"),
            Span::Code(_) => format!("{CYAN}{words}{RESET}"),
            _ => words
                .replace('♥', &format!("{RED}♥{RESET}"))
                .replace('♦', &format!("{RED}♦{RESET}")),
        });
    }
    leave_prompt()?;
    writeln!(anstream::stdout(), "{styled}")
}

/// A text after an empty line.
pub(super) fn paragraph(text: &Text) -> io::Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    leave_prompt()?;
    writeln!(io::stdout())?;
    line(text)
}

/// Asks for a line, unless the last thing printed does so already.
pub(super) fn prompt(label: &str) -> io::Result<()> {
    if !PROMPTING.swap(true, Ordering::Relaxed) {
        write!(io::stdout(), "{label}> ")?;
    }
    io::stdout().flush()
}

/// Prints a line after its prompt, unless a terminal has `shown` it as it was typed.
pub(super) fn echo(typed: &str, shown: bool) -> io::Result<()> {
    PROMPTING.store(false, Ordering::Relaxed);
    if shown {
        return Ok(());
    }
    writeln!(io::stdout(), "{}", typed.replace(char::is_control, " "))
}

/// Ends the line of a prompt that got no answer.
pub(super) fn leave_prompt() -> io::Result<()> {
    if PROMPTING.swap(false, Ordering::Relaxed) {
        writeln!(io::stdout())?;
    }
    Ok(())
}
