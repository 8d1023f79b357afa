//! Answers an option that is being typed. That cannot be deferred, so a slow answer is an empty one.

use std::sync::Arc;
use std::time::Duration;

use bettler_host::Completion;
use serenity::all::{CreateAutocompleteResponse, CreateInteractionResponse};

use super::InteractionRequest;
use crate::adapter::Adapter;
use crate::admission::{Admission, CapacityGuard};
use crate::body::label;
use crate::markup;
use crate::rest::{Call, Payload};

/// Of Discord's three seconds, one is left for the network.
const GIVE_UP_AFTER: Duration = Duration::from_secs(2);
const MAX_CHOICES: usize = 25;
/// For a name and for a value.
const MAX_LENGTH: usize = 100;

pub(crate) async fn suggest(
    adapter: &Adapter,
    request: InteractionRequest,
    (admission, guard): (Admission, CapacityGuard),
) {
    let InteractionRequest { incoming, focused, token, arrived, lacks_bot, .. } = request;
    let (guard, mut completions) = (Arc::new(guard), Vec::new());
    if let Some(focused) = focused.filter(|_| admission == Admission::Accepted && !lacks_bot) {
        // A search that is given up on still counts against the bound until it has ended.
        let (host, guard) = (adapter.host.clone(), Arc::clone(&guard));
        let search = tokio::spawn(async move {
            let _guard = guard;
            host.suggest(incoming, focused).await
        });
        if let Ok(Ok(found)) = tokio::time::timeout_at(arrived + GIVE_UP_AFTER, search).await {
            completions = found;
        }
    }
    // The next keystroke asks again, so a failure is left at that.
    let call = Call::Acknowledge(token);
    adapter.sender.send(&call, response(completions), Duration::ZERO).await.ok();
}

fn response(completions: Vec<Completion>) -> Payload {
    let fitting = completions.into_iter().filter(|it| markup::length(&it.value) <= MAX_LENGTH);
    let choices = fitting.take(MAX_CHOICES).fold(CreateAutocompleteResponse::new(), |list, it| {
        list.add_string_choice(label(&markup::bare(&it.label), MAX_LENGTH), it.value)
    });
    Payload::json(&CreateInteractionResponse::Autocomplete(choices))
}
