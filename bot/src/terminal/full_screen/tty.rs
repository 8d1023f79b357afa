//! Takes the terminal over, and gives it back however the program ends.

use std::io::{self, BufWriter, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, KeyCode, KeyModifiers,
};
use ratatui::crossterm::style::Print;
use ratatui::crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use ratatui::crossterm::{cursor, execute, queue};
use ratatui::{Frame, Terminal};
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

/// How many events can be read and timed while the host is busy. Further ones are dropped.
const QUEUE_EVENTS: usize = 4096;
/// What Rust exits with after a panic.
const PANICKED: i32 = 101;

static TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Tty(Terminal<CrosstermBackend<BufWriter<Stdout>>>);

impl Tty {
    pub(super) fn take() -> io::Result<Tty> {
        let report = std::panic::take_hook();
        // On any thread: the game cannot go on without its table, nor be drawn over the report.
        std::panic::set_hook(Box::new(move |panic| {
            let _no_more_drawing = io::stdout().lock();
            restore();
            report(panic);
            std::process::exit(PANICKED);
        }));
        let tty = Tty(Terminal::new(CrosstermBackend::new(BufWriter::new(io::stdout())))?);
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // An old Windows console has no such mode.
        execute!(io::stdout(), EnableBracketedPaste).ok();
        Ok(tty)
    }

    pub(super) fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        // A terminal that knows this mode shows no half of a frame.
        queue!(self.0.backend_mut(), BeginSynchronizedUpdate)?;
        self.0.draw(draw)?;
        execute!(self.0.backend_mut(), EndSynchronizedUpdate)
    }

    /// Writes over the last row, until [`wipe`](Self::wipe).
    pub(super) fn say(&mut self, words: &str) -> io::Result<()> {
        let last_row = cursor::MoveTo(0, self.0.size()?.height.saturating_sub(1));
        execute!(io::stdout(), last_row, Clear(ClearType::CurrentLine), Print(words))
    }

    /// Makes the next frame cover whatever another program has printed.
    pub(super) fn wipe(&mut self) -> io::Result<()> {
        let size = self.0.size()?;
        queue!(self.0.backend_mut(), BeginSynchronizedUpdate)?;
        self.0.resize(size.into())
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // Errors are passed over, since the terminal may be gone.
        execute!(io::stdout(), EndSynchronizedUpdate, DisableBracketedPaste).ok();
        execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

/// Events with their times, and a channel that closes on Ctrl-C or when the input ends. They are
/// read on a thread of their own, so that a busy host delays neither.
pub(super) fn listen() -> (mpsc::Receiver<(Instant, Event)>, oneshot::Receiver<()>) {
    let ((sender, events), (running, interrupted)) =
        (mpsc::channel(QUEUE_EVENTS), oneshot::channel());
    std::thread::spawn(move || {
        let _running = running;
        while let Some(event) = event::read().ok().filter(|event| !is_interrupt(event)) {
            sender.try_send((Instant::now(), event)).ok();
        }
    });
    (events, interrupted)
}

fn is_interrupt(event: &Event) -> bool {
    matches!(event, Event::Key(key)
        if key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL)
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const IS_CHILD: &str = "BETTLER_TEST_PANICS";

    /// Runs itself again in a pseudo-terminal, where it panics.
    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back_before_it_is_reported() {
        if std::env::var_os(IS_CHILD).is_some() {
            let _tty = Tty::take().unwrap();
            std::thread::spawn(|| panic!("no seat")).join().ok();
            return;
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let before = pty.master.get_termios().unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_on_any_thread"]);
        command.env(IS_CHILD, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        pty.master.try_clone_reader().unwrap().read_to_end(&mut output).ok();
        assert_eq!(child.wait().unwrap().exit_code(), PANICKED as u32);

        assert!(String::from_utf8_lossy(&output).contains("\x1b[?1049h"));
        let mut terminal = vt100::Parser::default();
        terminal.process(&output);
        let screen = terminal.screen();
        assert!(!screen.alternate_screen() && screen.contents().contains("no seat"));
        assert_eq!(pty.master.get_termios().unwrap().local_flags, before.local_flags);
    }
}
