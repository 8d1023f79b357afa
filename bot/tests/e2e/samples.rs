//! What players were sent, for a person to look at.

use std::fs;
use std::path::PathBuf;

use bettler_testkit::discord::User;
use bettler_testkit::matrix::Player;

/// The folder `name` in `BETTLER_SAVE_PICTURES`, if that is set.
fn folder(name: &str) -> Option<PathBuf> {
    let folder = PathBuf::from(std::env::var_os("BETTLER_SAVE_PICTURES")?).join(name);
    fs::create_dir_all(&folder).unwrap();
    Some(folder)
}

/// Writes each version of each message that `person` was shown, and its files.
pub(crate) fn save(name: &str, person: &User) {
    let Some(folder) = folder(name) else { return };
    let mut transcript = String::new();
    for (number, message) in person.whole_history().iter().enumerate() {
        let at_ms = message.edited_ms.unwrap_or(message.created_ms());
        transcript += &format!("── {number:04} at {at_ms} ms\n{message}\n");
        for file in &message.attachments {
            fs::write(folder.join(format!("{number:04}-{}", file.filename)), &file.bytes).unwrap();
        }
    }
    fs::write(folder.join("transcript.txt"), transcript).unwrap();
}

/// As [`save`], on Matrix.
pub(crate) async fn save_from_matrix(name: &str, person: &Player) {
    let Some(folder) = folder(name) else { return };
    let (events, mut transcript) = (person.all_events(), String::new());
    for (number, event) in events.iter().enumerate().filter(|(_, it)| it.state_key.is_none()) {
        let after = event.seen_at - events[0].seen_at;
        transcript += &format!("── {number:04} after {after:.2?}\n{event}\n");
        if let Some(file) = event.content["filename"].as_str() {
            let bytes = person.download(event).await.bytes;
            fs::write(folder.join(format!("{number:04}-{file}")), bytes).unwrap();
        }
    }
    fs::write(folder.join("transcript.txt"), transcript).unwrap();
}
