//! serenity's shards, which identify, keep alive and resume, as one stream of events.
//!
//! They run on threads of their own. A shard whose socket has ended polls it without yielding until
//! its next heartbeat is due, which must not hold up the tables; and their log has to be read
//! rather than printed (see [`log`]).

mod log;

use std::sync::Arc;
use std::time::Duration;

use serenity::all::{
    BotGateway, ConnectionStage, Context, Event, GatewayIntents, Http, RawEventHandler,
    ShardManager, ShardManagerOptions,
};
use tokio::runtime::Runtime;
use tokio::sync::{mpsc, watch};
use tokio::time::Instant;

use crate::Error;

const QUEUED_EVENTS: usize = 1024;
const THREADS: usize = 2;
const LOOK_EVERY: Duration = Duration::from_millis(250);

/// None of these is privileged.
const INTENTS: GatewayIntents = GatewayIntents::GUILDS
    .union(GatewayIntents::GUILD_MESSAGES)
    .union(GatewayIntents::DIRECT_MESSAGES);

pub(crate) enum Heard {
    /// An event, and when it arrived.
    Event(Box<Event>, Instant),
    /// Events may be held up or lost.
    Trouble,
    /// Whether all shards are connected now.
    Connected(bool),
}

pub(crate) struct Gateway {
    /// Taken on drop.
    runtime: Option<Runtime>,
    events: mpsc::Receiver<(Box<Event>, Instant)>,
    remarks: mpsc::Receiver<log::Remark>,
    connected: watch::Receiver<bool>,
}

impl Gateway {
    /// Starts the shards without serenity's `Client`, which would look the address up again and
    /// fall back to Discord's own if that failed.
    pub(crate) fn connect(credentials: Http, address: BotGateway) -> Result<Gateway, Error> {
        let failed = |cause: String| Error::Start { what: "start the gateway", cause };
        let (reader, remarks) = log::reader();
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(THREADS)
            .thread_name("gateway")
            // The reader is the thread's subscriber for as long as the thread lives.
            .on_thread_start(move || std::mem::forget(tracing::dispatcher::set_default(&reader)))
            .enable_all()
            .build()
            .map_err(|error| failed(error.to_string()))?;

        let (forward, events) = mpsc::channel(QUEUED_EVENTS);
        let shards = address.shards.max(1);
        let options = ShardManagerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: vec![Arc::new(Forward(forward))],
            shard_index: 0,
            shard_init: shards,
            shard_total: shards,
            ws_url: Arc::new(address.url.into()),
            http: Arc::new(credentials),
            intents: INTENTS,
            presence: None,
        };
        let (tell, connected) = watch::channel(false);
        runtime.spawn(async move {
            // The manager's own verdicts cover only some of the close codes that the log gives.
            let (manager, _verdicts) = ShardManager::new(options);
            if manager.initialize().is_ok() {
                watch_shards(&manager, shards, tell).await;
            }
        });
        Ok(Gateway { runtime: Some(runtime), events, remarks, connected })
    }

    /// What the shards report next, or the reason why nothing more will come.
    pub(crate) async fn next(&mut self) -> Result<Heard, Error> {
        tokio::select! {
            Some((event, arrived)) = self.events.recv() => Ok(Heard::Event(event, arrived)),
            Ok(()) = self.connected.changed() => Ok(Heard::Connected(*self.connected.borrow())),
            Some(remark) = self.remarks.recv() => match remark {
                log::Remark::Fatal(error) => Err(error),
                log::Remark::Trouble(words) => {
                    tracing::warn!("gateway: {words}");
                    Ok(Heard::Trouble)
                }
            },
        }
    }
}

impl Drop for Gateway {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

async fn watch_shards(manager: &ShardManager, shards: u32, connected: watch::Sender<bool>) {
    loop {
        let runners = manager.runners.lock().await;
        let up = runners.values().filter(|it| it.stage == ConnectionStage::Connected).count();
        drop(runners);
        let all = up == shards as usize;
        connected.send_if_modified(|were| std::mem::replace(were, all) != all);
        tokio::time::sleep(LOOK_EVERY).await;
    }
}

struct Forward(mpsc::Sender<(Box<Event>, Instant)>);

#[serenity::async_trait]
impl RawEventHandler for Forward {
    async fn raw_event(&self, _: Context, event: Event) {
        // This fails only while the adapter is stopping.
        drop(self.0.send((Box::new(event), Instant::now())).await);
    }
}
