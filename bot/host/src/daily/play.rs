//! `daily play`.

use bettler_core::daily::{Day, results_button};
use bettler_core::ids::GameKind;
use bettler_core::port::{Answer, Text};
use bettler_core::prose::say;
use bettler_core::table::{Arrangement, DmStatus, Entrant, TableCommand, TableSpec};

use super::deals::deal_of;
use super::morning::list_in_servers;
use super::named_game;
use super::results::show;
use super::scoring::{attempts, table_of};
use crate::live::TableHandle;
use crate::refusal::{DailyRefusal, Refusal, Result};
use crate::request::Context;
use crate::room;
use crate::store::{Attempt, AttemptState, Changes, DailyJob, Job};

/// Without a game, someone plays the one that they played last, if that was within so many days.
const HABIT_DAYS: i64 = 30;

/// Goes on with an open attempt, shows the result of one that has ended, or else deals.
pub(crate) async fn play(cx: &Context<'_>, unread: &str) -> Result<Answer> {
    let (named, today) = (named_game(cx)?, Day::of(cx.now()));
    if !unread.is_empty() {
        // A slip of the finger must not begin the attempt at another game.
        return Err(DailyRefusal::NoSuchGame.into());
    }
    cx.bans().await?;
    if !cx.games_are_allowed() {
        return Err(Refusal::NoGamesHere);
    }
    let mut own = attempts(cx, today.before(HABIT_DAYS), today).await?;
    own.retain(|attempt| named.is_none_or(|game| game == attempt.game));
    for attempt in own.iter().filter(|it| it.state == AttemptState::Open) {
        match table_of(cx.state, attempt).await {
            Ok(table) => return resume(cx, attempt.day, &table).await,
            Err(Refusal::Fault) => return Err(Refusal::Fault),
            Err(refusal) if attempt.day == today => return Err(refusal),
            Err(_) => {}
        }
    }
    let game = named.or(own.first().map(|it| it.game)).unwrap_or_default();
    if own.iter().any(|it| (it.day, it.game) == (today, game)) {
        list_here(cx, today).await?;
        return show(cx, today, game).await;
    }
    begin(cx, today, game).await
}

/// Someone who has played elsewhere gets into the ranks of this server too.
async fn list_here(cx: &Context<'_>, day: Day) -> Result<()> {
    let mut changes = Changes::default();
    list_in_servers(cx, day, &mut changes).await?;
    cx.state.commit(changes).await
}

async fn resume(cx: &Context<'_>, day: Day, table: &TableHandle) -> Result<Answer> {
    room::end_lesson(cx).await?;
    list_here(cx, day).await?;
    cx.ask(table, TableCommand::Back).await?;
    cx.hand(table, say!(cx.locale, "daily-resumed"), true)
}

async fn begin(cx: &Context<'_>, day: Day, game: GameKind) -> Result<Answer> {
    let (state, me, locale) = (cx.state, cx.profile.id, cx.locale.about(game));
    if cx.store.has_had_attempt(me, day, game).await? {
        return Err(DailyRefusal::Used(game).into());
    }
    cx.check_send_budget()?;
    room::end_lesson(cx).await?;
    let deal = deal_of(state, day, game).await?;

    let attempt = Attempt { id: state.new_id(), day, game, player: me, state: AttemptState::Open };
    let (mut changes, (event, slot)) = (cx.changes(), attempt.slot());
    let ended = DailyJob::Score { attempt: attempt.id, platform: cx.actor.place.platform.clone() };
    changes.add_attempt(&attempt);
    changes.follow_table(&event, &slot, &Job::Daily(ended), day.closes());
    list_in_servers(cx, day, &mut changes).await?;

    // No clock runs, so the cards can wait in a DM that has yet to be accepted.
    let entrant = Entrant {
        dm_status: if cx.actor.invited { DmStatus::Checked } else { DmStatus::Assumed },
        likes_panel: cx.actor.panel,
        ready: Some(cx.actor.event.clone()),
        ..Entrant::of(&cx.actor, game)
    };
    let arrangement = Arrangement {
        deals: Some(deal.proof.clone()),
        closes_at: Some(day.closes()),
        results_button: Some(results_button(day, game).id()),
        ..Arrangement::default()
    };
    // As the player's own, it is under no server's limits or moderators.
    let spec = TableSpec {
        name: Some(say!(locale, "daily-table", date = Text::plain(day.to_string())).to_string()),
        lineup: deal.lineup(&entrant),
        arrangement: Some(arrangement),
        ..state.new_table(game, deal.options.clone(), cx.own_server())
    };
    let table = state.open_table(spec, changes).await?;

    let terms = say!(locale, "daily-dealt");
    if cx.actor.panel {
        return cx.hand(&table, terms, true);
    }
    let (name, game) = (Text::quoted(cx.profile.name_in(locale.server())), locale.of_game("title"));
    let by_dm = (!cx.actor.direct).then(|| say!(locale, "daily-dealt-by-dm", name, game));
    Ok(Answer::Note(Text::lines(by_dm.into_iter().chain([terms])).into()))
}
