//! The lines of `stats` about the daily deal.

use bettler_core::daily::{Day, Duels, Streak};
use bettler_core::ids::PlayerId;
use bettler_core::port::Text;
use bettler_core::prose::say;

use super::people;
use crate::refusal::Result;
use crate::request::Context;

const RIVALS_SHOWN: i64 = 5;
/// Rivals are those of so many days, and their records go back to the first.
const RIVALS_OF_DAYS: i64 = 30;

/// The streak of `player`, and how they have done against the actor. The actor's own record is against
/// those whom they meet most. It is empty for someone who has never played.
pub(super) async fn daily_record(cx: &Context<'_>, player: PlayerId) -> Result<Text> {
    let (store, locale, today) = (cx.store, cx.locale, Day::of(cx.now()));
    let Streak { current, longest, days } = Streak::on(today, &store.days_played(player).await?);
    if days == 0 {
        return Ok(Text::default());
    }
    let (server, since) = (cx.actor.server.as_deref(), today.before(RIVALS_OF_DAYS));
    let rivals = match player == cx.profile.id {
        true => store.rivals(player, server, since, RIVALS_SHOWN).await?,
        false => vec![cx.profile.id],
    };
    let mut lines = vec![say!(locale, "daily-stats-streak", days, current, longest)];
    for rival in rivals {
        let shared = store.shared_dailies(player, rival).await?;
        if !shared.is_empty() {
            let Duels { won, tied, lost } = Duels::of(&shared);
            let name = people::names(cx, &[rival], cx.readers()).await?;
            lines.push(say!(locale, "daily-stats-duels", name, won, tied, lost));
        }
    }
    Ok(Text::lines(lines))
}
