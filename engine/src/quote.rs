//! Putting outside text into error messages.

/// Quotes outside text for an error message: cut short, and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Cuts the middle out of a long message, since it may quote outside text of any length.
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
