//! Applies a checked body to a new or existing message.

use std::sync::Arc;

use serde_json::Value;

use super::Refusal;
use super::body::Upload;
use crate::discord::message::{Attachment, Message, flag};
use crate::discord::rules::{self, component};
use crate::discord::world::World;
use crate::discord::{emoji, id};

/// How the bot is writing, which decides whom it mentions by default.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Via {
    Channel,
    Token,
}

impl World {
    /// Fields left out stay as they are, and null clears them. Nothing is stored yet.
    pub(super) fn compose(
        &mut self,
        mut message: Message,
        body: &Value,
        uploads: &[Upload],
        via: Via,
    ) -> Result<Message, Refusal> {
        if let Some(content) = body.get("content") {
            message.raw_content = content.as_str().unwrap_or_default().trim().to_owned();
            message.content = emoji::as_read(&message.raw_content, &self.emojis);
        }
        if let Some(embeds) = body.get("embeds") {
            message.embeds = rules::items(embeds).iter().map(component::stored_embed).collect();
        }
        if let Some(components) = body.get("components") {
            self.check_emojis(components)?;
            message.set_components(component::stored(components), &self.emojis);
        }
        if let Some(flags) = body["flags"].as_u64() {
            message.flags = (message.flags & !flag::SUPPRESS_EMBEDS) | (flags & !flag::EPHEMERAL);
        }
        message.attachments =
            self.attach(&message.attachments, body.get("attachments"), uploads)?;

        component::check_layout(&message)?;
        for (field, parts) in [("embeds", &message.embeds), ("components", &message.components)] {
            if let Some(name) = parts.iter().find_map(|it| missing_file(it, &message.attachments)) {
                return Err(Refusal::invalid(field, &format!("attachment://{name} names no file")));
            }
        }
        let has_parts = !message.embeds.is_empty() || !message.components.is_empty();
        if message.content.is_empty() && message.attachments.is_empty() && !has_parts {
            return Err(Refusal::code(50006));
        }
        rules::find_mentions(self, &mut message, &body["allowed_mentions"], via == Via::Channel);
        Ok(message)
    }

    /// With a list, the message has just the files listed. Without one, uploads are appended.
    fn attach(
        &mut self,
        held: &[Attachment],
        listed: Option<&Value>,
        uploads: &[Upload],
    ) -> Result<Vec<Attachment>, Refusal> {
        let Some(listed) = listed.map(rules::items) else {
            if held.len() + uploads.len() > 10 {
                return Err(Refusal::code(30015));
            }
            return Ok(held
                .iter()
                .cloned()
                .chain(uploads.iter().map(|it| self.store(it)))
                .collect());
        };
        let is_listed = |index| listed.iter().any(|entry| id::read(&entry["id"]) == Some(index));
        if let Some(upload) = uploads.iter().find(|upload| !is_listed(upload.index)) {
            return Err(Refusal::invalid("attachments", &format!("lacks files[{}]", upload.index)));
        }
        let files = listed.iter().enumerate().map(|(position, entry)| {
            let id = id::read(&entry["id"]);
            let new = uploads.iter().find(|it| Some(it.index) == id).map(|it| self.store(it));
            let file = new.or_else(|| held.iter().find(|file| Some(file.id) == id).cloned());
            let mut file = file.ok_or_else(|| {
                let why = "is neither an upload nor a file of this message";
                Refusal::invalid(&format!("attachments.{position}"), why)
            })?;
            file.filename = entry["filename"].as_str().map_or(file.filename, str::to_owned);
            file.alt = entry["description"].as_str().map(str::to_owned).or(file.alt);
            Ok(file)
        });
        files.collect()
    }

    fn store(&mut self, upload: &Upload) -> Attachment {
        Attachment {
            id: self.clock.snowflake(),
            filename: upload.filename.clone(),
            content_type: upload.content_type.clone(),
            alt: None,
            bytes: if self.config.keep_history { upload.bytes[..].into() } else { Arc::default() },
            size: upload.bytes.len(),
        }
    }
}

fn missing_file<'a>(value: &'a Value, files: &[Attachment]) -> Option<&'a str> {
    match value {
        Value::Array(items) => items.iter().find_map(|item| missing_file(item, files)),
        Value::Object(fields) => fields.iter().find_map(|(key, field)| {
            let is_missing = |name: &&str| files.iter().all(|file| file.filename != *name);
            rules::named_file(key, field).filter(is_missing).or_else(|| missing_file(field, files))
        }),
        _ => None,
    }
}
