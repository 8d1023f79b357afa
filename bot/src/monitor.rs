//! The health and metrics endpoints, on loopback only, and `bettler health`, which reads `/health`.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use bettler_host::{DatabaseLock, Host, METRICS, Platform, Standby, Store};
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::time::timeout;

use crate::config::ConfigArgs;
use crate::failure::Transient;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const DATABASE_TIMEOUT: Duration = Duration::from_secs(2);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);

/// What the process is doing.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a process has one")]
pub(crate) enum Role {
    /// With the platforms that a standby is connected to.
    StandingBy(Arc<Standby>, Vec<Platform>),
    Starting,
    Serving {
        host: Host,
        store: Store,
        lock: DatabaseLock,
        platforms: Vec<Platform>,
    },
}

pub(crate) async fn bind(port: u16) -> Result<TcpListener, Transient> {
    TcpListener::bind(address(port)).await.map_err(|error| {
        Transient(format!("cannot listen on port {port}, the `port` under [monitoring]: {error}"))
    })
}

/// Serves the endpoints for whichever role is the latest.
pub(crate) async fn serve(port: u16, role: watch::Receiver<Role>) -> Result<(), Transient> {
    let listener = bind(port).await?;
    if let Ok(address) = listener.local_addr() {
        tracing::info!("serving http://{address}/health and /metrics");
    }
    let latest = |State(role): State<watch::Receiver<Role>>| role.borrow().clone();
    let health = async move |role| latest(role).health().await;
    let metrics = async move |role| {
        let text = match latest(role) {
            Role::Serving { host, .. } => host.metrics().await,
            Role::StandingBy(..) | Role::Starting => METRICS.text(),
        };
        ([(CONTENT_TYPE, OPEN_METRICS)], text)
    };
    let routes = axum::Router::new().route("/health", get(health)).route("/metrics", get(metrics));
    tokio::spawn(axum::serve(listener, routes.with_state(role)).into_future());
    Ok(())
}

impl Role {
    async fn health(&self) -> (StatusCode, String) {
        let (database, platforms, process) = match self {
            Role::StandingBy(standby, platforms) => {
                let database = (!standby.is_watching()).then_some("does not answer");
                (database, &platforms[..], Some((true, "standing by")))
            }
            Role::Starting => (Some("not open yet"), &[][..], Some((false, "starting"))),
            Role::Serving { host, store, lock, platforms } => {
                let process = host.is_closing().then_some((false, "stopping"));
                (fault_of(store, lock).await, &platforms[..], process)
            }
        };
        let state = |fault: Option<&'static str>| fault.map_or((true, "ok"), |it| (false, it));
        let mut parts = vec![("database", state(database))];
        for platform in platforms {
            let fault = (!METRICS.is_connected(platform)).then_some("not connected");
            parts.push((&platform.0, state(fault)));
        }
        parts.extend(process.map(|state| ("process", state)));
        let lines = parts.iter().map(|(part, (_, words))| format!("{part}: {words}\n"));
        match parts.iter().all(|(_, (is_well, _))| *is_well) {
            true => (StatusCode::OK, lines.collect()),
            false => (StatusCode::SERVICE_UNAVAILABLE, lines.collect()),
        }
    }
}

async fn fault_of(store: &Store, lock: &DatabaseLock) -> Option<&'static str> {
    match timeout(DATABASE_TIMEOUT, store.ping()).await {
        Ok(Ok(())) if !lock.is_held() => Some("its lock is not held"),
        Ok(Ok(())) => match timeout(DATABASE_TIMEOUT, store.takes_writes()).await {
            Ok(true) => None,
            Ok(false) | Err(_) => Some("the last write failed"),
        },
        Ok(Err(_)) | Err(_) => Some("does not answer"),
    }
}

pub(crate) async fn health(config_args: ConfigArgs) -> anyhow::Result<ExitCode> {
    let port = config_args.load()?.monitoring_port.context(
        "monitoring is off; set BETTLER_MONITORING_PORT, or `port` under [monitoring], for `run` \
         and for this command",
    )?;
    let (is_healthy, report) = fetch_health(port).await?;
    write!(std::io::stdout(), "{report}").ok();
    Ok(if is_healthy { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Whether the running bot is healthy, and its report.
pub(crate) async fn fetch_health(port: u16) -> anyhow::Result<(bool, String)> {
    let client = reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
    // Plain HTTP, which must work on a system with no CA certificates.
    let request =
        client.tls_certs_only([]).build()?.get(format!("http://{}/health", address(port)));
    let asking = async {
        let response = request.timeout(REQUEST_TIMEOUT).send().await.ok()?;
        Some((response.status().is_success(), response.text().await.ok()?))
    };
    let answer = asking.await.filter(|(_, report)| report.starts_with("database: "));
    answer.with_context(|| format!("no bot answers on port {port}"))
}

fn address(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}
