//! The rules for a message's components, and the form in which Discord stores them.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::field::Field;
use super::{Checked, drop_nulls, items};
use crate::discord::message::{Message, flag};
use crate::discord::rest::Refusal;

pub(crate) const ROW: u64 = 1;
pub(crate) const BUTTON: u64 = 2;
pub(crate) const STRING_SELECT: u64 = 3;
pub(crate) const TEXT_INPUT: u64 = 4;
pub(crate) const SECTION: u64 = 9;
pub(super) const TEXT_DISPLAY: u64 = 10;
const THUMBNAIL: u64 = 11;
const GALLERY: u64 = 12;
const FILE: u64 = 13;
const SEPARATOR: u64 = 14;
const CONTAINER: u64 = 17;
pub(super) const LABEL: u64 = 18;

const IN_ROW: [u64; 6] = [BUTTON, STRING_SELECT, 5, 6, 7, 8];
const IN_CONTAINER: [u64; 6] = [ROW, SECTION, TEXT_DISPLAY, GALLERY, FILE, SEPARATOR];
const LINK_STYLE: u64 = 5;

pub(crate) fn kind(component: &Value) -> u64 {
    component["type"].as_u64().unwrap_or_default()
}

/// The components and all those inside them, in reading order.
pub(crate) fn all(components: &[Value]) -> Vec<&Value> {
    let mut found = Vec::new();
    for component in components {
        found.push(component);
        found.extend(all(items(&component["components"])));
        found.extend(component.get("accessory"));
    }
    found
}

pub(super) fn check(components: &Field) -> Checked {
    let (top_level, mut ids) = ([&IN_CONTAINER[..], &[CONTAINER]].concat(), HashSet::new());
    components.list(0..=40)?.iter().try_for_each(|it| check_one(it, &top_level, &mut ids))
}

/// The rules that depend on the message's flags, and so on what it was before an edit.
pub(crate) fn check_layout(message: &Message) -> Checked {
    let (top_level, everything) = (&message.components, all(&message.components));
    let refuse = |why: &str| Err(Refusal::invalid("components", why));
    if message.flags & flag::COMPONENTS_V2 == 0 {
        if top_level.iter().any(|component| kind(component) != ROW) {
            return refuse("must all be action rows without the Components V2 flag");
        }
        return if top_level.len() > 5 { refuse("may be 5 rows at most") } else { Ok(()) };
    }
    if !message.content.is_empty() || !message.embeds.is_empty() {
        return refuse("cannot go with content or embeds under the Components V2 flag");
    }
    if message.own_texts().map(|text| text.chars().count()).sum::<usize>() > 4000 {
        return refuse("may hold 4000 characters of text in all");
    }
    if everything.len() > 40 { refuse("may be 40 in all at most") } else { Ok(()) }
}

fn check_one(component: &Field, allowed: &[u64], ids: &mut HashSet<String>) -> Checked {
    let kind = kind(component.value);
    component
        .get("type")
        .demand(allowed.contains(&kind), &format!("must be one of {allowed:?}"))?;
    component.get("custom_id").text(1..=100)?;
    component.get("custom_id").unique(ids)?;
    component.get("disabled").boolean()?;
    let only = |keys: &[&str]| component.only(&[&["type", "id"], keys].concat());
    let children = component.get("components");
    let check_media =
        |holder: &Field, key: &str| holder.get(key).get("url").required()?.text(1..=2048).map(drop);
    match kind {
        ROW => {
            only(&["components"])?;
            let row = children.required()?.list(1..=5)?;
            row.iter().try_for_each(|child| check_one(child, &IN_ROW, ids))?;
            let is_buttons = row.iter().all(|child| child.value["type"] == BUTTON);
            children.demand(is_buttons || row.len() == 1, "a select must have its row to itself")
        }
        BUTTON => {
            only(&["style", "label", "emoji", "custom_id", "url", "disabled"])?;
            check_button(component)
        }
        SECTION => {
            only(&["components", "accessory"])?;
            let texts = children.required()?.list(1..=3)?;
            texts.iter().try_for_each(|text| check_one(text, &[TEXT_DISPLAY], ids))?;
            check_one(&component.get("accessory"), &[BUTTON, THUMBNAIL], ids)
        }
        CONTAINER => {
            only(&["components", "accent_color", "spoiler"])?;
            let inside = children.required()?.list(1..=40)?;
            inside.iter().try_for_each(|child| check_one(child, &IN_CONTAINER, ids))
        }
        TEXT_DISPLAY => {
            only(&["content"])?;
            component.get("content").required()?.text(1..=4000).map(drop)
        }
        GALLERY => {
            only(&["items"])?;
            let pictures = component.get("items").required()?.list(1..=10)?;
            pictures.iter().try_for_each(|picture| check_media(picture, "media"))
        }
        THUMBNAIL => {
            only(&["media", "description", "spoiler"]).and(check_media(component, "media"))
        }
        FILE => only(&["file", "spoiler"]).and(check_media(component, "file")),
        SEPARATOR => only(&["divider", "spacing"]),
        _ => {
            only(&[
                "custom_id",
                "placeholder",
                "min_values",
                "max_values",
                "disabled",
                "options",
                "default_values",
                "channel_types",
            ])?;
            check_select(component)
        }
    }
}

fn check_button(button: &Field) -> Checked {
    let style = button.get("style").required()?.integer(1..=LINK_STYLE)?;
    let (needed, forbidden) =
        if style == Some(LINK_STYLE) { ("url", "custom_id") } else { ("custom_id", "url") };
    button.get(needed).required()?;
    button
        .get(forbidden)
        .demand(!button.get(forbidden).is_given(), "does not go with this style")?;
    if let Some(url) = button.get("url").text(1..=512)? {
        let is_link = ["https://", "http://", "discord://"].iter().any(|it| url.starts_with(it));
        button.get("url").demand(is_link, "must be an http, https or discord address")?;
    }
    let has_label = button.get("label").text(0..=80)?.is_some_and(|it| !it.trim().is_empty());
    button.get("label").demand(has_label || button.get("emoji").is_given(), "is required")?;
    check_emoji(&button.get("emoji"))
}

/// Whether the application owns one with an id is not for the body to tell.
fn check_emoji(emoji: &Field) -> Checked {
    let is_custom = emoji.get("id").snowflake()?.is_some();
    let is_real =
        emoji.value["name"].as_str().is_some_and(|name| is_custom || emojis::get(name).is_some());
    emoji.demand(is_real || !emoji.is_given(), "is no emoji")
}

fn check_select(select: &Field) -> Checked {
    select.get("custom_id").required()?;
    select.get("placeholder").text(0..=150)?;
    let least = select.get("min_values").integer(0..=25)?.unwrap_or(1);
    let most = select.get("max_values").integer(1..=25)?.unwrap_or(1);
    select.get("min_values").demand(least <= most, "is above max_values")?;
    if kind(select.value) != STRING_SELECT {
        return Ok(());
    }
    let (options, mut values) = (select.get("options").required()?.list(1..=25)?, HashSet::new());
    for option in &options {
        option.only(&["label", "value", "description", "emoji", "default"])?;
        option.get("label").required()?.text(1..=100)?;
        option.get("value").required()?.text(1..=100)?;
        option.get("value").unique(&mut values)?;
        option.get("description").text(0..=100)?;
        check_emoji(&option.get("emoji"))?;
    }
    select.get("max_values").demand(most as usize <= options.len(), "is above the option count")
}

/// Checked components as Discord returns them: numbered, and with their defaults filled in.
pub(crate) fn stored(components: &Value) -> Vec<Value> {
    let (mut components, mut count) = (items(components).to_vec(), 0);
    for component in &mut components {
        drop_nulls(component);
        fill_in(component, &mut count);
    }
    components
}

fn fill_in(component: &mut Value, count: &mut u64) {
    *count += 1;
    set_defaults(component, json!({"id": *count}));
    match kind(component) {
        STRING_SELECT | 5..=8 => set_defaults(component, json!({"min_values": 1, "max_values": 1})),
        CONTAINER => set_defaults(component, json!({"accent_color": null, "spoiler": false})),
        SEPARATOR => set_defaults(component, json!({"spacing": 1, "divider": true})),
        THUMBNAIL => fill_in_media(component, "media"),
        GALLERY => items_mut(component, "items").for_each(|item| fill_in_media(item, "media")),
        FILE => {
            fill_in_media(component, "file");
            set_defaults(component, json!({"name": null, "size": null}));
        }
        _ => {}
    }
    items_mut(component, "components").for_each(|child| fill_in(child, count));
    if let Some(accessory) = component.get_mut("accessory") {
        fill_in(accessory, count);
    }
}

fn fill_in_media(holder: &mut Value, key: &str) {
    let url = holder[key]["url"].clone();
    holder[key] = json!({"id": "1", "url": url, "proxy_url": url});
    set_defaults(holder, json!({"description": null, "spoiler": false}));
}

/// A checked embed as Discord returns it.
pub(crate) fn stored_embed(embed: &Value) -> Value {
    let mut embed = embed.clone();
    drop_nulls(&mut embed);
    embed["type"] = "rich".into();
    items_mut(&mut embed, "fields").for_each(|it| set_defaults(it, json!({"inline": false})));
    embed
}

fn items_mut<'a>(
    holder: &'a mut Value,
    key: &str,
) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    holder.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

fn set_defaults(object: &mut Value, defaults: Value) {
    if let (Value::Object(fields), Value::Object(defaults)) = (object, defaults) {
        for (key, default) in defaults {
            fields.entry(key).or_insert(default);
        }
    }
}
