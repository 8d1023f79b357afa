//! `turns`.

use bettler_core::port::{Answer, Text};

use crate::refusal::Result;
use crate::request::Context;

pub(crate) async fn turns(cx: &Context<'_>) -> Result<Answer> {
    let tables = cx.seated_tables().await?;
    let titles = tables.iter().map(|table| cx.screen(&table.current()).title());
    Ok(Answer::Private(Text::lines(titles).into()))
}
