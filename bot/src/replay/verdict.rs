//! Whether a line is a legal record, and where it fails to be one.

use bettler_engine::record::{self, Record, Replay, ReplayError};
use serde::Serialize;

use super::lines::Line;

const NO_RECORD: &str = "not a game record: ";
const MAX_FIELD_CHARS: usize = 60;

#[derive(Serialize)]
pub(crate) struct Refused {
    pub(crate) error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) at: Option<usize>,
}

impl From<ReplayError> for Refused {
    fn from(error: ReplayError) -> Refused {
        Refused { error: error.to_string(), at: error.at }
    }
}

pub(crate) fn check(line: &Line) -> Result<(Record, Replay), Refused> {
    let refused = |error: String| Refused { error, at: None };
    let Some(text) = &line.text else {
        return Err(refused(format!("the line is longer than {} MiB", record::MAX_BYTES >> 20)));
    };
    if !text.starts_with('{') {
        let cause = "each line must hold one JSON object, with no list, comment or other text";
        return Err(refused(format!("{NO_RECORD}{cause}")));
    }
    let record: Record = text.parse().map_err(|error: ReplayError| {
        let message = error.to_string();
        let located =
            message.strip_prefix(NO_RECORD).and_then(|message| locate(message, text, line.number));
        refused(located.map_or(message, |located| format!("{NO_RECORD}{located}")))
    })?;
    let replay = record::replay(&record)?;
    Ok((record, replay))
}

/// Adds the field, line and column to `message`, the error from parsing `text`. `text` starts on
/// `line` of the file.
fn locate(message: &str, text: &str, line: usize) -> Option<String> {
    let mut json = serde_json::Deserializer::from_str(text);
    let (field, error) = match serde_path_to_error::deserialize::<_, Record>(&mut json) {
        Ok(_) => (String::new(), json.end().err()?),
        Err(error) if error.inner().is_data() && error.path().iter().len() > 0 => {
            (format!("`{:.MAX_FIELD_CHARS$}`: ", error.path().to_string()), error.into_inner())
        }
        Err(error) => (String::new(), error.into_inner()),
    };
    let cause = message.rsplit_once(" at line ").map_or(message, |(cause, _)| cause);
    let line = line + error.line().saturating_sub(1);
    Some(format!("{field}{cause} at line {line}, column {}", error.column()))
}
