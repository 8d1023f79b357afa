//! Text as editors and shells save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Reads UTF-8, or UTF-16 that has a byte-order mark, as valid UTF-8 without the mark. Invalid
/// bytes become U+FFFD.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(bytes)
}

/// The [`decoded`] text of a file, or `None` if that is longer than `max_bytes`.
pub(crate) fn read(path: &Path, max_bytes: usize) -> io::Result<Option<String>> {
    let mut file = decoded(File::open(path)?).take(max_bytes as u64 + 1);
    let mut text = String::new();
    match file.read_to_string(&mut text) {
        // This comes first, because the limit may have cut a character in two.
        _ if file.limit() == 0 => Ok(None),
        read => read.map(|_| Some(text)),
    }
}

/// Whether this is one of the lines that enclose a block of code in Markdown, as in a chat.
pub(crate) fn is_code_fence(line: &str) -> bool {
    let language = line.trim().strip_prefix("```");
    language.is_some_and(|it| it.chars().all(|c| c.is_ascii_alphanumeric()))
}
