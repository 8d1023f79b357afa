//! The requests that come before the gateway: who we are, our commands, and where to connect.

use std::collections::HashMap;
use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use bettler_host::{MenuEntry, PersonCommand};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};
use serenity::all::{ApplicationId, BotGateway, CreateCommand, InstallationContext, Permissions};

use crate::commands;
use crate::error::Error;
use crate::rest::{Call, Payload, SendError, Sender};
use crate::wire::{GUILD_INSTALL, USER_INSTALL};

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
        let installation = self.integration_types_config.as_ref()?.get(GUILD_INSTALL)?;
        let is_custom = self.custom_install_url.as_ref().is_some_and(|url| !url.is_empty());
        installation.oauth2_install_params.as_ref().filter(|_| !is_custom)
    }

    /// The kinds of installation that are switched on in the portal.
    fn installations(&self) -> Vec<InstallationContext> {
        let is_on =
            |key| self.integration_types_config.as_ref().is_some_and(|it| it.contains_key(key));
        match (is_on(GUILD_INSTALL), is_on(USER_INSTALL)) {
            (_, false) => vec![InstallationContext::Guild],
            (false, true) => vec![InstallationContext::User],
            (true, true) => vec![InstallationContext::Guild, InstallationContext::User],
        }
    }

    /// The link that adds the app to a person's account, if User Install is on.
    pub(crate) fn user_install_link(&self) -> Option<String> {
        self.installations().contains(&InstallationContext::User).then(|| {
            format!(
                "https://discord.com/oauth2/authorize?client_id={}\
                 &integration_type=1&scope=applications.commands",
                self.id
            )
        })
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

pub(crate) async fn sign_in(
    sender: &Sender,
    menu: &[MenuEntry],
    person_menu: &[PersonCommand],
) -> Result<Session, Error> {
    let nothing = Payload::default;
    let application: Application =
        send_with_retries(sender, "sign in to Discord", Call::Application, nothing()).await?;
    if application.has_endpoint() {
        tracing::warn!("{ENDPOINT_SET}: {ENDPOINT_REMEDY}");
    }
    let commands = commands::declare(menu, person_menu, &application.installations());
    register(sender, application.id, &commands).await?;
    tracing::info!("invite the bot to a server with {}", application.invite_link());
    if let Some(link) = application.user_install_link() {
        tracing::info!("people can add it to their own account with {link}");
    }

    let gateway: BotGateway =
        send_with_retries(sender, "find Discord's gateway", Call::Gateway, nothing()).await?;
    Ok(Session { application, gateway })
}

async fn register(sender: &Sender, id: ApplicationId, own: &[CreateCommand]) -> Result<(), Error> {
    let what = "register the slash commands";
    let registered: Vec<Value> =
        send_with_retries(sender, what, Call::Commands(id), Payload::default()).await?;
    let mut all: Vec<Value> = own.iter().map(|command| json!(command)).collect();
    let had_own = all.iter().any(|own| registered.iter().any(|it| it["name"] == own["name"]));
    all.extend(commands::entry_points(&registered));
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
