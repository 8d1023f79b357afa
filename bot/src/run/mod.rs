//! `bettler run`: takes the locks, starts the host, serves the platforms, and drains at the end.

mod adapters;
mod locks;

use std::time::Duration;

use anyhow::{Context, bail};
use bettler_host::{Clock, DatabaseLock, Host, RepeatedErasures, Store};
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use crate::config::{Config, ConfigArgs};
use crate::failure::Transient;
use crate::logging;
use crate::monitor::Role;
use crate::platforms::{self, Adapter};
use crate::signals::Signals;
use adapters::Adapters;
use locks::Locks;

/// How long after the signal each step of a shutdown is given up. Docker kills after 10 s.
const REQUESTS_DEADLINE: Duration = Duration::from_secs(3);
const SEND_DEADLINE: Duration = Duration::from_secs(6);
const SAVE_DEADLINE: Duration = Duration::from_millis(7500);

#[derive(clap::Args)]
#[command(
    after_help = "DISCORD_TOKEN, MATRIX_PASSWORD and DATABASE_URL override the file. RUST_LOG sets the log."
)]
pub(crate) struct RunArgs {
    #[command(flatten)]
    config_args: ConfigArgs,
    /// Wait while another process has the Postgres database, and take over when it ends or goes silent
    #[arg(long)]
    standby: bool,
}

struct Running {
    store: Store,
    host: Host,
    adapters: Adapters,
}

pub(crate) async fn run(args: RunArgs) -> anyhow::Result<()> {
    let config = args.config_args.load()?;
    if config.discord.is_none() && config.matrix.is_none() {
        bail!(
            "no chat platform is set up.\n\n\
             To host on Discord, make a bot at https://discord.com/developers/applications and run\n\
             \n    DISCORD_TOKEN=<its token> bettler run\n\n\
             or put `token` under [discord] in a file for --config. docs/discord.md has the steps.\n\
             To host on Matrix, put `user` and `password` under [matrix] in such a\n\
             file. docs/matrix.md has the steps.\n\
             To try the games without an account, run\n\
             \n    bettler play"
        );
    }
    logging::start();
    let mut signals = Signals::listen().context("cannot listen for signals")?;
    let configured = platforms::configured(&config).into_iter().map(|(_, adapter)| adapter);
    let mut configured = configured.collect::<anyhow::Result<Vec<_>>>()?;
    let role = watch::Sender::new(Role::Starting);
    let locks = tokio::select! {
        locks = Locks::take(&config, args.standby, &mut configured, &role) => locks?,
        () = signals.next() => return Ok(()),
    };
    let serve = async {
        let Running { store, host, mut adapters } = tokio::select! {
            running = start(config, &locks.database, configured, &role) => running?,
            () = signals.next() => return Ok(()),
        };
        let outcome = tokio::select! {
            outcome = adapters.join_all() => outcome,
            () = signals.next() => Ok(()),
        };
        tracing::info!("stopping");
        tokio::select! {
            () = drain(&host, &store, &mut adapters) => {}
            () = signals.next() => tracing::warn!("asked again, so stopping at once"),
        }
        outcome
    };
    // Without the lock even sending is wrong: another process may show newer tables by now.
    let lost = tokio::select! {
        outcome = serve => return outcome,
        cause = locks.keep() => cause,
    };
    Err(Transient(format!("this process has lost its lock, and writes no more: {lost}")).into())
}

async fn start(
    config: Config,
    lock: &DatabaseLock,
    configured: Vec<Box<dyn Adapter>>,
    role: &watch::Sender<Role>,
) -> anyhow::Result<Running> {
    let database = config.database()?;
    tracing::info!("keeping data in {database}");
    let mut store = lock.open().await.with_context(|| format!("cannot open {database}"))?;
    keep_forgotten(&config, &mut store).await?;
    let abilities: Vec<_> = configured.iter().map(|adapter| adapter.abilities()).collect();
    let platforms = abilities.iter().map(|it| it.platform.clone()).collect();
    let host = Host::start(store.clone(), config.host.clone(), abilities, Clock::system())
        .await
        .context("cannot resume the tables")?;
    let adapters = Adapters::start(&host, configured);
    let lock = lock.clone();
    role.send_replace(Role::Serving { host: host.clone(), store: store.clone(), lock, platforms });
    Ok(Running { store, host, adapters })
}

/// Erases forgotten players again, in case the database was restored by another tool than ours.
async fn keep_forgotten(config: &Config, store: &mut Store) -> anyhow::Result<()> {
    let list = config.open_forgotten_list()?;
    if list.damaged_lines > 0 {
        tracing::warn!(lines = list.damaged_lines, "the list of forgotten players is damaged");
    }
    let repeated = store.keep_forgotten(list).await;
    let repeated = repeated.context("cannot go through the list of forgotten players")?;
    if repeated != RepeatedErasures::default() {
        let RepeatedErasures { forgotten, unlinked } = repeated;
        tracing::warn!(forgotten, unlinked, "erased again what the database had brought back");
    }
    Ok(())
}

/// Finishes the running requests, empties the outbox, and stores what was sent.
async fn drain(host: &Host, store: &Store, adapters: &mut Adapters) {
    let began = Instant::now();
    let sending = async {
        host.close(REQUESTS_DEADLINE).await;
        if let Err(error) = adapters.join_all().await {
            tracing::warn!(%error, "a platform failed while the bot was stopping");
        }
    };
    if timeout_at(began + SEND_DEADLINE, sending).await.is_err() {
        tracing::warn!("not everything could be sent in time; the rest goes out at the next start");
    }
    let saving = async {
        adapters.abort().await;
        host.stop().await;
        store.close().await;
    };
    match timeout_at(began + SAVE_DEADLINE, saving).await {
        Ok(()) => tracing::info!("stopped"),
        Err(_) => tracing::warn!("the database does not answer; some messages will be sent again"),
    }
}
