//! What is dropped as time passes, in memory and in the store.

use std::time::Duration;

use bettler_core::daily::Day;
use bettler_core::port::Platform;
use bettler_engine::Time;

use super::State;
use crate::live::Services;
use crate::store::StoreError;

/// After this long, no platform delivers an event again, and nobody answers a whisper.
pub(crate) const EVENT_RETENTION: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// How long after its last use a server is kept that the bot is only a guest in.
const GUEST_RETENTION: Duration = Duration::from_secs(365 * 24 * 60 * 60);

impl State {
    pub(crate) async fn expire(&self) -> Result<(), StoreError> {
        let Services { store, clock, settings, .. } = &*self.services;
        let now = clock.now();
        let ago = |span: Duration| Time(now.0 - span.as_millis() as i64);
        self.limits.forget_idle(now);
        self.links.forget_old(now);
        self.visits.clear();
        self.services.outbox.avatars().expire();
        store.forget_events_before(ago(EVENT_RETENTION)).await?;
        store.forget_whispers_before(ago(EVENT_RETENTION)).await?;
        store.forget_pings_before(ago(Duration::from_secs(24 * 60 * 60))).await?;
        store.forget_reports_before(ago(settings.log_retention)).await?;
        store.forget_old_strikes(now).await?;
        store.forget_daily_marks_before(Day::of(now)).await?;
        let guests_kept = GUEST_RETENTION.max(settings.server_retention);
        store.forget_guest_visits_before(ago(guests_kept)).await?;
        self.expire_servers(now).await?;
        store.expire_tables_before(ago(settings.log_retention)).await
    }

    /// Nothing is erased unless the platform says at that moment that the bot is out of the server.
    /// Where people have used it as a guest, that is no sign that it is not wanted.
    async fn expire_servers(&self, now: Time) -> Result<(), StoreError> {
        let Services { store, settings, connections, .. } = &*self.services;
        let guest_in = store.guest_servers().await?;
        for (server, left_at) in store.servers().await? {
            let Some((platform, id)) = server.split_once(':') else { continue };
            match (connections.is_in_server(&Platform(platform.to_owned()), id), left_at) {
                (Some(true), _) if guest_in.contains(&server) => {
                    store.end_guest_visits(&server).await?;
                }
                (Some(true), Some(_)) => store.note_left(&server, None).await?,
                (Some(false), None) => store.note_left(&server, Some(now)).await?,
                (Some(false), _) if guest_in.contains(&server) => {}
                (Some(false), Some(at)) if now.since(at) >= settings.server_retention => {
                    store.erase_server(&server).await?;
                    tracing::info!(server, "erased the data of a server that the bot is not in");
                }
                _ => {}
            }
        }
        Ok(())
    }
}
