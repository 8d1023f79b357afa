//! `name`.

use bettler_core::player::Profile;
use bettler_core::port::Answer;
use bettler_core::prose::{clean, say};
use bettler_core::settings::MAX_NAME_GRAPHEMES;
use unicode_segmentation::UnicodeSegmentation;

use super::people::named;
use crate::refusal::{Refusal, Result};
use crate::request::Context;

pub(crate) async fn name(cx: &Context<'_>, typed: &str) -> Result<Answer> {
    let mut profile = cx.profile.clone();
    if typed == "-" {
        let name = cx.state.account_name(cx.incoming, profile.id).await?;
        profile = Profile { name, chosen: false, ..profile };
    } else if !typed.is_empty() {
        let name = clean(typed, MAX_NAME_GRAPHEMES + 1);
        let length = name.graphemes(true).count();
        // With one of these marks, a name would read as a tag or an account.
        if !(2..=MAX_NAME_GRAPHEMES).contains(&length) || name.contains(['#', '@']) {
            return Err(Refusal::BadName);
        }
        profile = Profile { name, chosen: true, ..profile };
    }
    if !cx.save_profile(&profile).await? {
        return Err(Refusal::NameTaken);
    }
    let name = named(&profile, cx.locale);
    Ok(Answer::Note(say!(cx.locale, "own-name", name, chosen = profile.chosen).into()))
}
