//! Text as editors and shells save it.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Drops a byte-order mark, and turns UTF-16 that has one into UTF-8. All else passes unchanged.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Whether this is one of the lines that enclose a block of code in Markdown, as in a chat.
pub(crate) fn is_code_fence(line: &str) -> bool {
    let language = line.trim().strip_prefix("```");
    language.is_some_and(|it| it.chars().all(|c| c.is_ascii_alphanumeric()))
}
