//! The line to `players.py`, and what its players have seen.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::{oneshot, watch};

use super::event::Event;
use super::python::Python;

/// Served by a thread of its own, so that tests on different runtimes can share it.
#[derive(Debug)]
pub(super) struct Stage {
    process: Child,
    input: Mutex<ChildStdin>,
    calls: AtomicU64,
    pub(super) timeout: Duration,
    pub(super) heard: Arc<Heard>,
}

#[derive(Debug)]
pub(super) struct Heard {
    /// `None` once the script has ended.
    waiting: Mutex<Option<HashMap<u64, oneshot::Sender<Value>>>>,
    /// By device, in the order of arrival.
    pub(super) events: Mutex<HashMap<String, Vec<Event>>>,
    pub(super) changed: watch::Sender<()>,
}

impl Stage {
    pub(super) fn start(python: &Python, url: &str, timeout: Duration) -> Result<Stage> {
        let mut command = python.script("players.py");
        command.arg(url).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().context("cannot run players.py")?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
        let heard = Arc::new(Heard {
            waiting: Mutex::new(Some(HashMap::new())),
            events: Mutex::default(),
            changed: watch::Sender::new(()),
        });
        let listener = heard.clone();
        std::thread::spawn(move || listener.listen(output));
        Ok(Stage { process, input: Mutex::new(input), calls: AtomicU64::new(0), timeout, heard })
    }

    /// Gives an order at once. The answer need not be awaited.
    pub(super) fn order(&self, method: &str, arguments: &Value) -> oneshot::Receiver<Value> {
        let call = self.calls.fetch_add(1, Ordering::Relaxed);
        let (answer, answered) = oneshot::channel();
        if let Some(waiting) = self.heard.waiting.lock().as_mut() {
            waiting.insert(call, answer);
        }
        let line = format!("{}\n", json!({"call": call, "do": method, "with": arguments}));
        // If the script has ended, the caller learns it from the receiver.
        let _ = self.input.lock().write_all(line.as_bytes());
        answered
    }

    pub(super) async fn try_call(&self, method: &str, arguments: Value) -> Result<Value> {
        let answer = tokio::time::timeout(self.timeout, self.order(method, &arguments)).await;
        let answer = answer.with_context(|| format!("no answer to {method} {arguments}"))?;
        let mut answer = answer.context("players.py has ended; see its message above")?;
        match answer.get("error").and_then(Value::as_str) {
            Some(error) => Err(anyhow!("{method} failed: {error}")),
            None => Ok(answer["result"].take()),
        }
    }

    pub(super) async fn call(&self, method: &str, arguments: Value) -> Value {
        self.try_call(method, arguments).await.unwrap_or_else(|error| panic!("{error:#}"))
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Heard {
    fn listen(&self, output: ChildStdout) {
        let lines = BufReader::new(output).lines().map_while(Result::ok);
        for line in lines.map_while(|line| serde_json::from_str::<Value>(&line).ok()) {
            if let Some(player) = line["player"].as_str() {
                self.note(player, Event::read(&line["event"]));
            } else if let Some(call) = line["call"].as_u64()
                && let Some(answer) = self.waiting.lock().as_mut().and_then(|it| it.remove(&call))
            {
                let _ = answer.send(line);
            }
        }
        *self.waiting.lock() = None;
    }

    fn note(&self, player: &str, event: Event) {
        let mut all = self.events.lock();
        let Some(events) = all.get_mut(player) else { return };
        match events.iter_mut().find(|it| !it.id.is_empty() && it.id == event.id) {
            Some(known) if known.is_readable() => {}
            Some(unreadable) => *unreadable = event,
            None => events.push(event),
        }
        self.changed.send_replace(());
    }
}
