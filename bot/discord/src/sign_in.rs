//! The requests that come before the gateway: who we are, our commands, and where to connect.

use std::time::Duration;

use bettler_host::MenuEntry;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serenity::all::{ApplicationId, BotGateway, Permissions};

use crate::rest::{Call, Payload, SendError, Sender};
use crate::{Error, commands};

const FIRST_RETRY: Duration = Duration::from_millis(500);
const LONGEST_RETRY: Duration = Duration::from_secs(60);

pub(crate) const ENDPOINT_SET: &str =
    "the application has an Interactions Endpoint URL, so no command or button will reach this bot";
pub(crate) const ENDPOINT_REMEDY: &str =
    "clear it under General Information in the developer portal";

const WANTED: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::READ_MESSAGE_HISTORY)
    .union(Permissions::CREATE_PUBLIC_THREADS)
    .union(Permissions::SEND_MESSAGES_IN_THREADS);

pub(crate) struct Session {
    pub(crate) application: Application,
    pub(crate) gateway: BotGateway,
}

#[derive(Deserialize)]
pub(crate) struct Application {
    pub(crate) id: ApplicationId,
    #[serde(default)]
    pub(crate) name: String,
    #[serde(default)]
    pub(crate) bot_require_code_grant: bool,
    interactions_endpoint_url: Option<String>,
}

impl Application {
    pub(crate) fn has_endpoint(&self) -> bool {
        self.interactions_endpoint_url.as_ref().is_some_and(|url| !url.is_empty())
    }

    pub(crate) fn invite_link(&self) -> String {
        format!(
            "https://discord.com/oauth2/authorize?client_id={}\
             &scope=bot+applications.commands&permissions={}",
            self.id,
            WANTED.bits()
        )
    }
}

pub(crate) async fn sign_in(sender: &Sender, menu: &[MenuEntry]) -> Result<Session, Error> {
    let nothing = Payload::default;
    let application: Application =
        insist(sender, "sign in to Discord", Call::Application, nothing()).await?;
    if application.has_endpoint() {
        tracing::warn!("{ENDPOINT_SET}: {ENDPOINT_REMEDY}");
    }
    let (register, commands) = (Call::RegisterCommands(application.id), commands::declare(menu));
    let _: IgnoredAny =
        insist(sender, "register the slash commands", register, Payload::json(&commands)).await?;
    tracing::info!("invite the bot to a server with {}", application.invite_link());

    let gateway: BotGateway =
        insist(sender, "find Discord's gateway", Call::Gateway, nothing()).await?;
    Ok(Session { application, gateway })
}

/// Repeats a request, after ever longer waits, until Discord gives an answer either way.
async fn insist<T: DeserializeOwned>(
    sender: &Sender,
    what: &'static str,
    call: Call,
    payload: Payload,
) -> Result<T, Error> {
    let mut wait = FIRST_RETRY;
    loop {
        match sender.send(&call, payload.clone(), LONGEST_RETRY).await {
            Ok(answer) => {
                return serde_json::from_value(answer).map_err(|error| Error::Start {
                    what,
                    cause: format!("the answer is not one that Discord gives ({error})"),
                });
            }
            Err(SendError::BadToken) => return Err(Error::BadToken),
            Err(error @ SendError::Refused { .. }) => {
                return Err(Error::Start { what, cause: error.to_string() });
            }
            Err(error @ (SendError::Passing(_) | SendError::Limited)) => {
                tracing::warn!("cannot {what}: {error}; trying again in {wait:?}");
                tokio::time::sleep(wait).await;
                wait = (wait * 2).min(LONGEST_RETRY);
            }
        }
    }
}
