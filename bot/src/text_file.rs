//! Text as editors and shells save it.

use std::io::Read;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Reads UTF-8, or UTF-16 that has a byte-order mark, as valid UTF-8 without the mark.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(bytes)
}

/// Whether this is one of the lines that enclose a block of code in Markdown, as in a chat.
pub(crate) fn is_code_fence(line: &str) -> bool {
    let language = line.trim().strip_prefix("```");
    language.is_some_and(|it| it.chars().all(|c| c.is_ascii_alphanumeric()))
}
