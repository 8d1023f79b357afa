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
use bettler_host::{DatabaseLock, Host, METRICS, Platform, Store};
use tokio::net::TcpListener;
use tokio::time::timeout;

use crate::config::ConfigArgs;
use crate::failure::Transient;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const DATABASE_TIMEOUT: Duration = Duration::from_secs(2);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) struct Monitor {
    pub(crate) host: Host,
    pub(crate) store: Store,
    pub(crate) lock: DatabaseLock,
    pub(crate) platforms: Vec<Platform>,
}

pub(crate) async fn bind(port: u16) -> Result<TcpListener, Transient> {
    TcpListener::bind(address(port)).await.map_err(|error| {
        Transient(format!("cannot listen on port {port}, the `port` under [monitoring]: {error}"))
    })
}

impl Monitor {
    pub(crate) fn serve(self, listener: TcpListener) {
        if let Ok(address) = listener.local_addr() {
            tracing::info!("serving http://{address}/health and /metrics");
        }
        let health = async |State(it): State<Arc<Monitor>>| it.health().await;
        let metrics = async |State(it): State<Arc<Monitor>>| {
            ([(CONTENT_TYPE, OPEN_METRICS)], it.host.metrics().await)
        };
        let routes =
            axum::Router::new().route("/health", get(health)).route("/metrics", get(metrics));
        tokio::spawn(axum::serve(listener, routes.with_state(Arc::new(self))).into_future());
    }

    async fn health(&self) -> (StatusCode, String) {
        let answers = timeout(DATABASE_TIMEOUT, self.store.ping()).await;
        let database = match answers {
            Ok(Ok(())) if !self.lock.is_held() => Some("its lock is not held"),
            Ok(Ok(())) => match timeout(DATABASE_TIMEOUT, self.store.takes_writes()).await {
                Ok(true) => None,
                Ok(false) | Err(_) => Some("the last write failed"),
            },
            Ok(Err(_)) | Err(_) => Some("does not answer"),
        };
        let mut parts = vec![("database", database)];
        for platform in &self.platforms {
            parts.push((&platform.0, (!METRICS.is_connected(platform)).then_some("not connected")));
        }
        parts.extend(self.host.is_closing().then_some(("process", Some("stopping"))));
        let lines =
            parts.iter().map(|(part, fault)| format!("{part}: {}\n", fault.unwrap_or("ok")));
        match parts.iter().all(|(_, fault)| fault.is_none()) {
            true => (StatusCode::OK, lines.collect()),
            false => (StatusCode::SERVICE_UNAVAILABLE, lines.collect()),
        }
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
