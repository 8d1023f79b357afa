//! The lines of a file that are neither blank nor a code fence, in bounded memory.

use std::io::{self, BufRead};

use bettler_engine::record::MAX_BYTES;

use crate::text_file;

/// How much of an overlong line is skipped before giving up. `/dev/zero` has no line end.
const MAX_SKIPPED_BYTES: usize = 16 * MAX_BYTES;

#[derive(PartialEq)]
pub(crate) struct Line {
    /// Counts from 1, blank lines included.
    pub(super) number: usize,
    /// `None` if the line is too long. That is reported before the rest of it is read.
    pub(super) text: Option<String>,
}

/// Splits UTF-8 at LF, CR LF or CR. An indented object, as `jq` prints it, counts as one line.
pub(crate) struct Lines<R> {
    input: R,
    number: usize,
    after_cr: bool,
    /// The last read stopped in the middle of a line.
    in_line: bool,
    /// An indented object has begun and not ended.
    in_object: bool,
    /// A line that turned out not to belong to the object before it.
    ahead: Option<Vec<u8>>,
}

impl<R: BufRead> Lines<R> {
    /// `input` is valid UTF-8, as from [`text_file::decoded`].
    pub(crate) fn new(input: R) -> Lines<R> {
        Lines { input, number: 0, after_cr: false, in_line: false, in_object: false, ahead: None }
    }

    /// Reads to the end of the line, or until it is too long. `None` at the end of the input.
    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        if let Some(line) = self.ahead.take() {
            return Ok(Some(line));
        }
        let mut line = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                self.in_line = false;
                return Ok(Some(line).filter(|line| !line.is_empty()));
            }
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let buffer = &buffer[..buffer.len().min(MAX_BYTES + 1 - line.len())];
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            self.after_cr = buffer.get(length) == Some(&b'\r');
            self.in_line = end.is_none();
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() || line.len() > MAX_BYTES {
                return Ok(Some(line));
            }
        }
    }

    /// The next line of the object whose opening brace stood alone, until that has ended.
    fn read_indented(&mut self) -> io::Result<Option<Vec<u8>>> {
        if !std::mem::take(&mut self.in_object) {
            return Ok(None);
        }
        let Some(line) = self.read()? else { return Ok(None) };
        let closes = line.trim_ascii_end() == b"}";
        if !closes && line.first().is_some_and(|byte| !byte.is_ascii_whitespace()) {
            self.ahead = Some(line);
            return Ok(None);
        }
        self.number += 1;
        self.in_object = !closes;
        Ok(Some(line))
    }

    /// Passes over what is left of a line or an object that was too long.
    fn skip_rest(&mut self) -> io::Result<()> {
        let mut skipped = 0;
        while skipped < MAX_SKIPPED_BYTES {
            let unfinished = self.in_line && self.ahead.is_none();
            match if unfinished { self.read()? } else { self.read_indented()? } {
                Some(piece) => skipped += piece.len() + 1,
                None => return Ok(()),
            }
        }
        let mib = MAX_SKIPPED_BYTES >> 20;
        Err(io::Error::other(format!("line {} goes on for more than {mib} MiB", self.number)))
    }

    fn next_line(&mut self) -> io::Result<Option<Line>> {
        self.skip_rest()?;
        while let Some(mut bytes) = self.read()? {
            self.number += 1;
            let number = self.number;
            self.in_object = bytes.trim_ascii() == b"{";
            while bytes.len() <= MAX_BYTES
                && let Some(line) = self.read_indented()?
            {
                bytes.push(b'\n');
                bytes.extend(line);
            }
            if bytes.len() > MAX_BYTES {
                return Ok(Some(Line { number, text: None }));
            }
            let text = String::from_utf8(bytes).map_err(io::Error::other)?;
            // Files that were joined have byte-order marks in the middle.
            let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if !text.is_empty() && !text_file::is_code_fence(text) {
                return Ok(Some(Line { number, text: Some(text.to_owned()) }));
            }
        }
        Ok(None)
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<io::Result<Line>> {
        self.next_line().transpose()
    }
}
