//! Reads the body of a response whose size the other side chooses.

use matrix_sdk::reqwest::{Response, Result};

/// `None` if it has more than `max_bytes`.
pub(crate) async fn read_at_most(
    mut response: Response,
    max_bytes: usize,
) -> Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > max_bytes {
            return Ok(None);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Some(body))
}
