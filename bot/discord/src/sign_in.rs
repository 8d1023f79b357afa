//! The requests that come before the gateway: who we are, our commands, and where to connect.

use std::collections::HashMap;
use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use bettler_host::MenuEntry;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};
use serenity::all::{ApplicationId, BotGateway, Permissions};

use crate::commands;
use crate::error::Error;
use crate::rest::{Call, Payload, SendError, Sender};

const BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(500))
    .with_max_delay(Duration::from_secs(60))
    .without_max_times();
const RATE_LIMIT_TIMEOUT: Duration = Duration::from_secs(60);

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
        send_with_retries(sender, "sign in to Discord", Call::Application, nothing()).await?;
    if application.has_endpoint() {
        tracing::warn!("{ENDPOINT_SET}: {ENDPOINT_REMEDY}");
    }
    register(sender, application.id, menu).await?;
    tracing::info!("invite the bot to a server with {}", application.invite_link());

    let gateway: BotGateway =
        send_with_retries(sender, "find Discord's gateway", Call::Gateway, nothing()).await?;
    Ok(Session { application, gateway })
}

async fn register(sender: &Sender, id: ApplicationId, menu: &[MenuEntry]) -> Result<(), Error> {
    let what = "register the slash commands";
    let registered: Vec<Value> =
        send_with_retries(sender, what, Call::Commands(id), Payload::default()).await?;
    let own = commands::declare(menu).into_iter().map(|command| json!(command));
    let all: Vec<Value> = own.chain(commands::entry_points(&registered)).collect();
    let had_own = menu.iter().any(|entry| registered.iter().any(|it| it["name"] == *entry.name));
    match send_with_retries(sender, what, Call::RegisterCommands(id), Payload::json(&all)).await {
        // The old commands are enough for the running tables to go on.
        Err(error @ Error::Start { .. }) if had_own => {
            tracing::error!("{error}; going on with those of an earlier start");
            Ok(())
        }
        outcome => outcome.map(|IgnoredAny| ()),
    }
}

/// Retries, with back-off, until Discord accepts or refuses the request.
async fn send_with_retries<T: DeserializeOwned>(
    sender: &Sender,
    what: &'static str,
    call: Call,
    payload: Payload,
) -> Result<T, Error> {
    let answer = (|| sender.send(&call, payload.clone(), RATE_LIMIT_TIMEOUT))
        .retry(BACKOFF)
        .when(|error| error.is_transient() || *error == SendError::Limited)
        .notify(|error, wait| tracing::warn!("cannot {what}: {error}; trying again in {wait:?}"))
        .await
        .map_err(|error| match error {
            SendError::BadToken => Error::BadToken,
            error => Error::Start { what, cause: error.to_string() },
        })?;
    serde_json::from_value(answer).map_err(|error| Error::Start {
        what,
        cause: format!("the answer is not one that Discord gives ({error})"),
    })
}
