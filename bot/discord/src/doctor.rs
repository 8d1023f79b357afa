//! What `bettler doctor` finds. It only reads, and starts no gateway session.

use std::time::Duration;

use bettler_host::Finding;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serenity::all::{BotGateway, Permissions};

use crate::config::Config;
use crate::error::Error;
use crate::rest::{Call, Payload, SendError, Sender};
use crate::sign_in::{Application, ENDPOINT_REMEDY, ENDPOINT_SET, InstallSettings};

const RATE_LIMIT_TIMEOUT: Duration = Duration::from_secs(5);
/// As many servers as Discord lists at once.
const PAGE: usize = 200;
/// Discord allows 1000 new sessions a day, and a healthy bot needs only a few.
const FEW_SESSIONS: u64 = 500;

/// The permissions that the bot uses, by their names in Discord's settings.
const NEEDED: [(Permissions, &str); 5] = [
    (Permissions::VIEW_CHANNEL, "View Channels"),
    (Permissions::SEND_MESSAGES, "Send Messages"),
    (Permissions::SEND_MESSAGES_IN_THREADS, "Send Messages in Threads"),
    (Permissions::CREATE_PUBLIC_THREADS, "Create Public Threads"),
    (Permissions::ATTACH_FILES, "Attach Files"),
];

#[derive(Deserialize)]
struct Server {
    name: String,
    /// The bot's permissions before any channel's overwrites.
    permissions: Permissions,
}

pub async fn examine(config: &Config) -> Vec<Finding> {
    let mut found = Vec::new();
    if let Err(fault) = run_checks(config, &mut found).await {
        found.push(fault);
    }
    found
}

async fn run_checks(config: &Config, found: &mut Vec<Finding>) -> Result<(), Finding> {
    let sender = Sender::new(config).map_err(Finding::error)?;
    let application: Application = get(&sender, Call::Application).await?;
    found.push(Finding::sound(format!("the token is that of {:?}", application.name)));
    found.extend(settings(&application));
    found.push(user_install(&application));

    let gateway: BotGateway = get(&sender, Call::Gateway).await?;
    let starts = gateway.session_start_limit;
    if starts.remaining < FEW_SESSIONS {
        found.push(Finding::warning(
            format!("only {} of today's {} connections are left", starts.remaining, starts.total),
            "find out why the bot restarts, and have its supervisor wait 90 seconds each time",
        ));
    }

    let servers: Vec<Server> = get(&sender, Call::Servers).await?;
    let link = application.invite_link();
    let warnings = servers.iter().filter_map(|server| {
        let what = format!("in {:?} the bot lacks {}", server.name, lacking(server.permissions)?);
        let remedy = format!("allow that for its role, or invite it again with {link}");
        Some(Finding::warning(what, remedy))
    });
    let warnings: Vec<_> = warnings.collect();
    let enough = |which: String| Finding::sound(format!("it has its permissions in {which}"));
    found.extend(match servers.len() {
        0 => {
            vec![Finding::warning("the bot is in no server yet", format!("invite it with {link}"))]
        }
        _ if !warnings.is_empty() => warnings,
        1 => vec![enough(format!("{:?}", servers[0].name))],
        PAGE.. => vec![enough(format!("its first {PAGE} servers"))],
        all => vec![enough(format!("all {all} servers"))],
    });
    Ok(())
}

fn settings(application: &Application) -> Vec<Finding> {
    let endpoint =
        application.has_endpoint().then(|| Finding::fault(ENDPOINT_SET, ENDPOINT_REMEDY));
    let grant = application.bot_require_code_grant.then(|| {
        Finding::warning(
            "the invite link does not work while Requires OAuth2 Code Grant is on",
            "turn that off under Bot in the developer portal",
        )
    });
    let install = application.install_settings().and_then(add_app);
    endpoint.into_iter().chain(grant).chain(install).collect()
}

fn user_install(application: &Application) -> Finding {
    Finding::sound(match application.user_install_link() {
        Some(link) => {
            format!("User Install is on, and people add the app to their account with {link}")
        }
        None => {
            "User Install is off; to let people play where the bot is no member, tick it under \
                 Installation, Installation Contexts in the developer portal, and restart"
                .to_owned()
        }
    })
}

fn add_app(settings: &InstallSettings) -> Option<Finding> {
    let place =
        "under Installation, Default Install Settings, Guild Install in the developer portal";
    let lacking = lacking(settings.permissions);
    if settings.scopes.iter().any(|scope| scope == "bot") {
        let what = format!("the Add App button does not ask for {}", lacking?);
        return Some(Finding::warning(what, format!("add that {place}")));
    }
    let permissions = lacking.map(|names| format!(" with {names}")).unwrap_or_default();
    Some(Finding::warning(
        "the Add App button adds the commands without the bot, which can then show no table",
        format!("add the scope `bot`{permissions} {place}, or set Install Link to None"),
    ))
}

fn lacking(held: Permissions) -> Option<String> {
    let lacking = NEEDED.iter().filter(|(it, _)| !held.contains(*it) && !held.administrator());
    let names: Vec<_> = lacking.map(|(_, name)| *name).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

async fn get<T: DeserializeOwned>(sender: &Sender, call: Call) -> Result<T, Finding> {
    let failed = |cause: String| {
        Finding::fault(
            format!("cannot ask Discord: {cause}"),
            "check the network, and `api_url` under [discord] if it is set; then try again",
        )
    };
    match sender.send(&call, Payload::default(), RATE_LIMIT_TIMEOUT).await {
        Ok(answer) => serde_json::from_value(answer)
            .map_err(|_| failed("the answer is not one that Discord gives".to_owned())),
        Err(SendError::BadToken) => Err(Finding::error(Error::BadToken)),
        Err(SendError::Untrusted { flaw, .. }) => Err(Finding::fault(
            format!("the server that answers for Discord is not trusted, since {flaw}"),
            "let the bot reach Discord directly, and check `api_url` under [discord] if it is set",
        )),
        Err(error) => Err(failed(error.to_string())),
    }
}

#[cfg(test)]
mod tests {
    use bettler_host::Severity;
    use serde_json::json;

    use super::*;

    #[test]
    fn an_administrator_lacks_nothing() {
        assert_eq!(lacking(Permissions::ADMINISTRATOR), None);
        assert!(lacking(Permissions::empty()).unwrap().starts_with("View Channels, Send"));
    }

    #[test]
    fn settings_in_the_portal_that_stop_the_bot_or_its_invitation_are_found() {
        let grades = |url: Option<&str>, grant: bool| {
            let application = json!({
                "id": "1", "name": "Bettler", "interactions_endpoint_url": url,
                "bot_require_code_grant": grant,
            });
            let found = settings(&serde_json::from_value(application).unwrap());
            found.iter().map(|it| it.severity).collect::<Vec<_>>()
        };
        assert_eq!(grades(None, false), []);
        assert_eq!(grades(Some(""), true), [Severity::Warning]);
        assert_eq!(grades(Some("https://example.org"), false), [Severity::Fault]);
    }
}
