//! What Discord demands of a request's body: rules written by hand, and its own schemas.

mod command;
pub(super) mod component;
mod field;
mod mention;
mod message;
mod modal;
mod schema;

use serde_json::Value;

pub(super) use command::{LOCALES, option};
pub(super) use mention::find_mentions;
pub(super) use message::{embed_texts, named_file};
pub(super) use modal::read as read_modal;
pub(super) use schema::Schemas;

use super::rest::{Refusal, Route};
use field::Field;
use message::Writing;

type Checked<T = ()> = Result<T, Refusal>;

/// The rules that need nothing but the body.
pub(super) fn check(route: Route, body: &Value) -> Checked {
    let body = Field::root(body);
    match route {
        Route::CreateMessage => message::check(&body, Writing::Post),
        Route::EditMessage => message::check(&body, Writing::Edit),
        Route::FollowUp => message::check(&body, Writing::Answer),
        Route::EditOriginal | Route::EditFollowUp => message::check(&body, Writing::EditByToken),
        Route::Callback => check_callback(&body),
        Route::PutCommands => command::check(&body),
        Route::CreateEmoji => {
            body.only(&["name", "image"])?;
            let name = body.get("name").required()?.text(2..=32)?.unwrap_or_default();
            let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            body.get("name").demand(is_word, "may hold only letters, digits and underscores")
        }
        Route::OpenDm => {
            body.only(&["recipient_id"])?;
            body.get("recipient_id").required()?.snowflake().map(drop)
        }
        Route::StartThread => {
            body.only(&[
                "name",
                "type",
                "auto_archive_duration",
                "invitable",
                "rate_limit_per_user",
            ])?;
            body.get("name").required()?;
            body.get("type").integer(11..=12)?;
            check_thread(&body)
        }
        Route::EditChannel => {
            body.only(&[
                "name",
                "archived",
                "locked",
                "auto_archive_duration",
                "invitable",
                "rate_limit_per_user",
            ])?;
            body.get("archived").boolean()?;
            body.get("locked").boolean()?;
            check_thread(&body)
        }
        _ => Ok(()),
    }
}

fn check_thread(body: &Field) -> Checked {
    body.get("name").text(1..=100)?;
    body.get("invitable").boolean()?;
    body.get("rate_limit_per_user").integer(0..=21_600)?;
    let duration = body.get("auto_archive_duration");
    let is_offered =
        matches!(duration.integer(0..=10_080)?, None | Some(60 | 1440 | 4320 | 10_080));
    duration.demand(is_offered, "must be 60, 1440, 4320 or 10080")
}

fn check_callback(body: &Field) -> Checked {
    body.only(&["type", "data"])?;
    let data = body.get("data");
    match body.get("type").required()?.integer(0..=u64::MAX)? {
        Some(4) => message::check(data.required()?, Writing::Answer),
        Some(5..=7) if data.value.is_null() => Ok(()),
        Some(5) => message::check(&data, Writing::Defer),
        Some(6 | 7) => message::check(&data, Writing::EditByToken),
        Some(8) => command::check_suggestions(data.required()?),
        Some(9) => modal::check(data.required()?),
        _ => body.get("type").demand(false, "this interaction takes 4 to 9"),
    }
}

/// The items of an array; none for anything else.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Discord leaves out of a response most of what a request may give as null.
pub(super) fn drop_nulls(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        _ => {}
    }
}
