//! Routes about the application's emojis.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::{Answer, Call, Refusal, Route};
use crate::discord::emoji::Emoji;
use crate::discord::id;
use crate::discord::rules::{component, items};
use crate::discord::world::{BOT, World};

const MAX_EMOJIS: usize = 2000;
const MAX_BYTES: usize = 256 << 10;
/// The signature, and the start of a header for 128 by 128 pixels.
const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\0\x80\0\0\0\x80";

impl World {
    pub(super) fn serve_emojis(&mut self, call: &Call) -> Answer {
        if call.target.id != BOT.0 {
            return Err(Refusal::code(10002));
        } else if call.route == Route::GetEmojis {
            let all: Value = self.emojis.iter().map(|emoji| self.emoji_json(emoji)).collect();
            return Ok((200, json!({"items": all})));
        }
        let [name, image] =
            ["name", "image"].map(|key| call.body[key].as_str().unwrap_or_default());
        let data = image.strip_prefix("data:image/png;base64,");
        let png = data.and_then(|it| BASE64_STANDARD.decode(it).ok());
        let png = png.filter(|png| png.starts_with(PNG_START));
        let png = png.ok_or_else(|| Refusal::invalid("image", "is no PNG of 128 by 128 pixels"))?;
        if png.len() > MAX_BYTES {
            return Err(Refusal::status(400).because("an emoji may be 256 KiB"));
        } else if self.emojis.iter().any(|emoji| emoji.name == name) {
            return Err(Refusal::invalid("name", "is taken"));
        } else if self.emojis.len() >= MAX_EMOJIS {
            return Err(Refusal::code(30008));
        }
        let emoji = Emoji { id: self.clock.snowflake(), name: name.to_owned(), png };
        let created = self.emoji_json(&emoji);
        self.emojis.push(emoji);
        Ok((201, created))
    }

    /// An emoji on a component that the application does not own fails the whole message.
    pub(super) fn check_emojis(&self, components: &Value) -> Result<(), Refusal> {
        let parts = component::all(items(components)).into_iter();
        let holders = parts.flat_map(|part| items(&part["options"]).iter().chain([part]));
        let mut ids = holders.filter_map(|holder| id::read(&holder["emoji"]["id"]));
        match ids.all(|id| self.emojis.iter().any(|emoji| emoji.id == id)) {
            true => Ok(()),
            false => Err(Refusal::invalid("components.emoji.id", "is no emoji")),
        }
    }
}
