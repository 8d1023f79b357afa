//! Standard input, a line at a time.

use std::io::{self, BufRead, Read};

use tokio::sync::mpsc;
use tokio::time::Instant;

use super::console;

/// Well over the host's limit, so that the host is the one to refuse a long line.
const MAX_LINE_BYTES: u64 = 4096;
/// Input with no line end, such as `/dev/zero`, is given up after this much.
const MAX_SKIPPED_BYTES: u64 = 64 << 20;
/// How many lines can be read and timed while the host is busy.
const QUEUE_LINES: usize = 64;

struct Entry {
    at: Instant,
    /// `None` at the end of the input.
    line: io::Result<Option<String>>,
}

pub(super) struct Keyboard {
    entries: mpsc::Receiver<Entry>,
    next: Option<Entry>,
    /// A person is typing and watching, rather than a script.
    pub(super) attended: bool,
}

impl Keyboard {
    /// Reads on a thread of its own, since a read cannot be cancelled when the table moves on.
    pub(super) fn start(attended: bool) -> Keyboard {
        let (sender, entries) = mpsc::channel(QUEUE_LINES);
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            while let Some(line) = read_line(&mut input).transpose() {
                if sender.blocking_send(Entry { at: Instant::now(), line: line.map(Some) }).is_err()
                {
                    break;
                }
            }
        });
        Keyboard { entries, next: None, attended }
    }

    /// Waits for the next line, and returns when it was entered. It is safe to cancel.
    pub(super) async fn entered(&mut self) -> Instant {
        let entry = self.take().await;
        self.next.insert(entry).at
    }

    /// The next line, or `None` at the end of the input.
    pub(super) async fn line(&mut self) -> io::Result<Option<String>> {
        let line = self.take().await.line?;
        match &line {
            Some(line) => console::echo(line, self.attended)?,
            None => console::leave_prompt()?,
        }
        Ok(line)
    }

    async fn take(&mut self) -> Entry {
        let entry = match self.next.take() {
            None => self.entries.recv().await,
            next => next,
        };
        entry.unwrap_or(Entry { at: Instant::now(), line: Ok(None) })
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let read = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    let cut = read as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n");
    if cut && input.by_ref().take(MAX_SKIPPED_BYTES).skip_until(b'\n')? as u64 == MAX_SKIPPED_BYTES
    {
        return Err(io::Error::other("a line goes on for more than 64 MiB"));
    }
    let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
    Ok((read > 0).then(|| line.trim().to_owned()))
}
