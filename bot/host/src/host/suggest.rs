//! Suggestions for an argument that is being typed.

use bettler_core::command::{self, Unfinished};
use bettler_core::port::{Completion, Incoming};
use bettler_core::prose::Locale;
use futures::future::BoxFuture;

use super::Host;
use crate::refusal::Result;
use crate::request::{Context, State, server_of};
use crate::room;

impl Host {
    /// At most 25 values for the argument `focused` of a [`Request::Command`](crate::Request) that
    /// is not sent yet. Only the asker may see them. Nothing is changed or stored, and where a
    /// command would be refused there are none.
    pub fn suggest(&self, incoming: Incoming, focused: String) -> BoxFuture<'_, Vec<Completion>> {
        Box::pin(async move {
            let Some(unfinished) = command::unfinished(&incoming.request, &focused) else {
                return Vec::new();
            };
            complete(&self.state, &incoming, &unfinished).await.unwrap_or_default()
        })
    }
}

async fn complete(
    state: &State,
    incoming: &Incoming,
    Unfinished { parsed, wanted, typed }: &Unfinished,
) -> Result<Vec<Completion>> {
    let services = &state.services;
    let rate = services.settings.commands_per_second;
    state.limits.spend_keystroke(&incoming.account, rate, services.clock.now())?;
    let identity = state.look_up(incoming).await?;
    if !state.serves(incoming, &identity, parsed.command.verb()).await? {
        return Ok(Vec::new());
    }
    let game = state.game_meant(incoming, parsed).await?.unwrap_or_default();
    let locale = services.locale_on(&incoming.place.platform).unwrap_or(Locale::neutral());
    let server = server_of(incoming);
    let locale = locale.in_server(server.as_deref()).read_by(&identity.preferences).about(game);
    let cx = Context::read_only(state, incoming, identity, parsed, locale);
    room::complete(&cx, *wanted, typed).await
}
