//! Reads a request's body: JSON, or multipart with `payload_json` and files.

use std::convert::Infallible;

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, header};
use futures::StreamExt;
use serde_json::{Value, json};

use super::{Refusal, Route};

pub(crate) const FILE_BYTES: usize = 10 << 20;
const REQUEST_BYTES: usize = 25 << 20;

/// The part `files[index]`.
pub(super) struct Upload {
    pub(super) index: u64,
    pub(super) filename: String,
    pub(super) content_type: Option<String>,
    pub(super) bytes: Bytes,
}

pub(super) async fn read(
    route: Route,
    headers: &HeaderMap,
    body: Body,
) -> Result<(Value, Vec<Upload>), Refusal> {
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
    // Read to the end even when too large, or the sender would see a reset and not the refusal.
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|_| Refusal::cut_off())?;
        if bytes.len() <= REQUEST_BYTES {
            bytes.extend_from_slice(&chunk);
        }
    }
    if bytes.len() > REQUEST_BYTES {
        return Err(Refusal::code(40005).because("a request may be 25 MiB"));
    }
    if !route.has_body() {
        return Ok((Value::Null, Vec::new()));
    }
    let kind = headers.get(header::CONTENT_TYPE).and_then(|it| it.to_str().ok()).unwrap_or("");
    if kind.split(';').next() == Some("application/json") {
        return Ok((parse(&bytes)?, Vec::new()));
    }
    match multer::parse_boundary(kind) {
        Ok(boundary) => read_multipart(bytes, boundary).await,
        Err(_) => Err(Refusal::invalid("", "the content type must be JSON or multipart")),
    }
}

async fn read_multipart(bytes: Vec<u8>, boundary: String) -> Result<(Value, Vec<Upload>), Refusal> {
    let broken = |error: multer::Error| Refusal::invalid("", &error.to_string());
    let stream = futures::stream::iter([Ok::<_, Infallible>(bytes)]);
    let mut parts = multer::Multipart::new(stream, boundary);
    let (mut payload, mut uploads) = (json!({}), Vec::<Upload>::new());
    while let Some(part) = parts.next_field().await.map_err(broken)? {
        let name = part.name().unwrap_or_default().to_owned();
        let filename = part.file_name().map(str::to_owned);
        let content_type = part.content_type().map(ToString::to_string);
        let bytes = part.bytes().await.map_err(broken)?;
        if name == "payload_json" {
            payload = parse(&bytes)?;
            continue;
        }
        let index = name.strip_prefix("files[").and_then(|it| it.strip_suffix(']')?.parse().ok());
        let (Some(index), Some(filename)) = (index, filename) else {
            return Err(Refusal::invalid(
                &name,
                "must be payload_json, or files[n] with a filename",
            ));
        };
        if uploads.iter().any(|earlier| earlier.index == index) {
            return Err(Refusal::invalid(&name, "is used twice"));
        }
        if bytes.len() > FILE_BYTES {
            return Err(Refusal::code(40005).because("a file may be 10 MiB"));
        }
        uploads.push(Upload { index, filename, content_type, bytes });
    }
    Ok((payload, uploads))
}

fn parse(bytes: &[u8]) -> Result<Value, Refusal> {
    serde_json::from_slice(bytes).map_err(|error| Refusal::code(50109).because(&error.to_string()))
}
