//! `bettler play` in a pseudo-terminal, and what a terminal would show of it.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::process::{TIMEOUT, bettler};

pub(super) const ENTER: &str = "\r";
pub(super) const ESCAPE: &str = "\x1b";
pub(super) const UP: &str = "\x1b[A";
pub(super) const DOWN: &str = "\x1b[B";
pub(super) const RIGHT: &str = "\x1b[C";
pub(super) const PAGE_UP: &str = "\x1b[5~";
pub(super) const END: &str = "\x1b[F";
pub(super) const CTRL_C: &str = "\x03";

const FRAME_BEGINS: &[u8] = b"\x1b[?2026h";
const FRAME_ENDS: &[u8] = b"\x1b[?2026l";

/// It has 80 columns and 24 rows at first. The program is killed on drop.
pub(super) struct Window {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    input: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    /// The terminal's settings before the program started.
    settings: String,
    /// All that the program wrote, and how much of that the terminal has shown.
    pub(super) written: Vec<u8>,
    shown: usize,
}

impl Window {
    pub(super) fn open(flags: &str) -> Window {
        Window::open_with(flags, &[])
    }

    pub(super) fn open_with(flags: &str, environment: &[(&str, &str)]) -> Window {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let settings = format!("{:?}", pty.master.get_termios().unwrap());
        let mut command = CommandBuilder::new(bettler().get_program());
        command.env_clear();
        for (name, value) in [("TERM", "xterm-256color"), ("LC_ALL", "C")].iter().chain(environment)
        {
            command.env(name, value);
        }
        command.arg("play");
        command.args(flags.split_whitespace());
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                sender.send(bytes[..count].to_vec()).ok();
            }
        });
        let (input, terminal) = (pty.master.take_writer().unwrap(), vt100::Parser::new(24, 80, 0));
        Window {
            master: pty.master,
            child,
            input,
            output,
            terminal,
            settings,
            written: Vec::new(),
            shown: 0,
        }
    }

    /// Past the lobby, with no move made for anyone who could make it themselves.
    pub(super) fn at_table(flags: &str) -> Window {
        let mut window = Window::open(flags);
        window.wait_for("► Start ◄");
        window.enter("settings auto-play=off");
        window.wait_for("Auto-play: off");
        window.enter("start");
        window
            .wait("the table", |screen| !screen.contains("Auto-play") && !screen.contains("Start"));
        window
    }

    pub(super) fn screen(&self) -> &vt100::Screen {
        self.terminal.screen()
    }

    pub(super) fn text(&self) -> String {
        let rows = self.screen().rows(0, self.screen().size().1);
        rows.map(|row| row.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    }

    /// Shows the next whole frame, or what was written outside one. Returns `false` once the program
    /// has ended.
    fn advance(&mut self, deadline: Instant, awaited: &str) -> bool {
        loop {
            let rest = &self.written[self.shown..];
            let find = |mark: &[u8]| rest.windows(mark.len()).position(|it| it == mark);
            let is_cut =
                (1..FRAME_BEGINS.len()).any(|length| rest.ends_with(&FRAME_BEGINS[..length]));
            let length = match find(FRAME_ENDS) {
                Some(end) => end + FRAME_ENDS.len(),
                None if is_cut || find(FRAME_BEGINS).is_some() => 0,
                None => rest.len(),
            };
            if length > 0 {
                self.terminal.process(&rest[..length]);
                self.shown += length;
                return true;
            }
            let left = deadline.checked_duration_since(Instant::now());
            match left.map(|left| self.output.recv_timeout(left)) {
                Some(Ok(bytes)) => self.written.extend(bytes),
                Some(Err(RecvTimeoutError::Disconnected)) => return false,
                _ => panic!("no {awaited}:\n{}", self.text()),
            }
        }
    }

    /// Looks at every frame, from the current one on, and returns the first that `fits`.
    pub(super) fn wait(&mut self, awaited: &str, mut fits: impl FnMut(&str) -> bool) -> String {
        let deadline = Instant::now() + TIMEOUT;
        while !fits(&self.text()) {
            assert!(self.advance(deadline, awaited), "it ended before {awaited}:\n{}", self.text());
        }
        self.text()
    }

    pub(super) fn wait_for(&mut self, words: &str) -> String {
        self.wait(words, |screen| screen.contains(words))
    }

    pub(super) fn send(&mut self, keys: &str) {
        self.input.write_all(keys.as_bytes()).unwrap();
    }

    /// Returns the first screen that differs.
    pub(super) fn press(&mut self, keys: &str) -> String {
        let before = self.text();
        self.send(keys);
        self.wait(&format!("effect of {keys:?}"), |screen| screen != before)
    }

    /// Types a line, and returns the first screen after it was taken.
    pub(super) fn enter(&mut self, line: &str) -> String {
        let typed = format!("> {line}");
        self.send(line);
        self.wait_for(&typed);
        self.send(ENTER);
        self.wait("an empty input line", |screen| !screen.contains(&typed))
    }

    /// The column and row of each place where `words` stand.
    pub(super) fn find(&self, words: &str) -> Vec<(u16, u16)> {
        let (rows, columns) = self.screen().size();
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        let stands_at = |&(column, row): &(u16, u16)| {
            (column..).zip(words.chars()).all(|(column, letter)| {
                let cell = self.screen().cell(row, column);
                cell.is_some_and(|it| it.contents().chars().next().unwrap_or(' ') == letter)
            })
        };
        cells.filter(stands_at).collect()
    }

    pub(super) fn click(&mut self, (column, row): (u16, u16)) {
        let at = format!("\x1b[<0;{};{}", column + 1, row + 1);
        self.send(&format!("{at}M{at}m"));
    }

    pub(super) fn resize(&mut self, cols: u16, rows: u16) {
        self.terminal.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub(super) fn signal(&self, name: &str) {
        let id = self.child.process_id().unwrap().to_string();
        assert!(
            std::process::Command::new("kill").args(["-s", name, &id]).status().unwrap().success()
        );
    }

    /// Waits for a clean exit that leaves the terminal as it was, and returns what stays on it.
    pub(super) fn ended(&mut self) -> String {
        let deadline = Instant::now() + TIMEOUT;
        while self.advance(deadline, "exit") {}
        assert!(self.child.wait().unwrap().success(), "{}", self.text());
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap()), self.settings);
        self.text()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Whether the cursor is on a button or a card, so that Enter does something.
pub(super) fn is_asking(screen: &str) -> bool {
    screen.contains(['◄', '╔'])
}
