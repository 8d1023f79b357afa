//! The requests that come before the gateway: who we are, our commands, and where to connect.

use std::collections::HashMap;
use std::time::Duration;

use bettler_host::MenuEntry;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};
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
    /// By the kind of installation.
    integration_types_config: Option<HashMap<String, Installation>>,
    custom_install_url: Option<String>,
}

#[derive(Deserialize)]
struct Installation {
    oauth2_install_params: Option<InstallSettings>,
}

#[derive(Deserialize)]
pub(crate) struct InstallSettings {
    pub(crate) scopes: Vec<String>,
    pub(crate) permissions: Permissions,
}

impl Application {
    pub(crate) fn has_endpoint(&self) -> bool {
        self.interactions_endpoint_url.as_ref().is_some_and(|url| !url.is_empty())
    }

    /// What the **Add App** button asks of a server, unless it is off or leads elsewhere.
    pub(crate) fn install_settings(&self) -> Option<&InstallSettings> {
        const IN_A_SERVER: &str = "0";
        let installation = self.integration_types_config.as_ref()?.get(IN_A_SERVER)?;
        let is_custom = self.custom_install_url.as_ref().is_some_and(|url| !url.is_empty());
        installation.oauth2_install_params.as_ref().filter(|_| !is_custom)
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
    register(sender, application.id, menu).await?;
    tracing::info!("invite the bot to a server with {}", application.invite_link());

    let gateway: BotGateway =
        insist(sender, "find Discord's gateway", Call::Gateway, nothing()).await?;
    Ok(Session { application, gateway })
}

async fn register(sender: &Sender, id: ApplicationId, menu: &[MenuEntry]) -> Result<(), Error> {
    let what = "register the slash commands";
    let registered: Vec<Value> =
        insist(sender, what, Call::Commands(id), Payload::default()).await?;
    let own = commands::declare(menu).into_iter().map(|command| json!(command));
    let all: Vec<Value> = own.chain(commands::entry_points(&registered)).collect();
    let had_own = menu.iter().any(|entry| registered.iter().any(|it| it["name"] == *entry.name));
    match insist(sender, what, Call::RegisterCommands(id), Payload::json(&all)).await {
        // The running tables need none of what is new.
        Err(error @ Error::Start { .. }) if had_own => {
            tracing::error!("{error}; going on with those of an earlier start");
            Ok(())
        }
        outcome => outcome.map(|IgnoredAny| ()),
    }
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
            Err(error @ (SendError::Transient(_) | SendError::Limited)) => {
                tracing::warn!("cannot {what}: {error}; trying again in {wait:?}");
                tokio::time::sleep(wait).await;
                wait = (wait * 2).min(LONGEST_RETRY);
            }
        }
    }
}
