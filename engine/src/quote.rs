//! Putting outside text into error messages.

/// Outside text made fit for an error message: short, and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A message that may quote outside text at any length, less its middle if it is long.
pub(crate) fn abridged(message: String) -> String {
    const HEAD_BYTES: usize = 250;
    const TAIL_BYTES: usize = 150;
    if message.len() <= HEAD_BYTES + TAIL_BYTES {
        return message;
    }
    let head = message.floor_char_boundary(HEAD_BYTES);
    let tail = message.ceil_char_boundary(message.len() - TAIL_BYTES);
    format!("{}…{}", &message[..head], &message[tail..])
}
