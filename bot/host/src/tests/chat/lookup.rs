//! What the imagined platforms answer when the host asks.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use futures::FutureExt;
use futures::future::BoxFuture;

use super::{Chat, account, place};
use crate::threads::lock;
use crate::*;

/// Unless a test says otherwise, everyone may write everywhere and the bot is in every server.
#[derive(Default)]
pub(in crate::tests) struct Answers {
    access: Mutex<HashMap<(Account, Place), Access>>,
    pub(in crate::tests) left_servers: Mutex<HashSet<String>>,
    /// The names of those that were opened.
    pub(in crate::tests) threads: Mutex<Vec<String>>,
    pub(in crate::tests) refuses_threads: AtomicBool,
    /// The connection has died unnoticed, and the next check tells this host.
    pub(in crate::tests) dead: Mutex<Option<(Host, Platform)>>,
}

impl Answers {
    pub(in crate::tests) fn serve(self: &Arc<Self>, host: &Host, platforms: &[Abilities]) {
        platforms.iter().for_each(|it| host.serve(&it.platform, self.clone()));
    }
}

impl Lookup for Answers {
    fn access<'a>(&'a self, account: &'a Account, place: &'a Place) -> BoxFuture<'a, Access> {
        let set = lock(&self.access).get(&(account.clone(), place.clone())).copied();
        std::future::ready(set.unwrap_or(Access::Writes)).boxed()
    }

    fn is_in_server(&self, server: &str) -> Option<bool> {
        Some(!lock(&self.left_servers).contains(server))
    }

    fn open_thread<'a>(
        &'a self,
        channel: &'a Place,
        name: &'a str,
    ) -> BoxFuture<'a, Option<Place>> {
        let thread = (!self.refuses_threads.load(Ordering::Relaxed)).then(|| {
            let mut threads = lock(&self.threads);
            threads.push(name.to_owned());
            Place { id: format!("{}-thread-{}", channel.id, threads.len()), ..channel.clone() }
        });
        std::future::ready(thread).boxed()
    }

    fn check_connection(&self) -> BoxFuture<'_, ()> {
        if let Some((host, platform)) = lock(&self.dead).take() {
            host.set_connected(&platform, false);
        }
        std::future::ready(()).boxed()
    }
}

impl Chat {
    pub(in crate::tests) fn sets_access(&self, who: &str, channel: &str, access: Access) {
        lock(&self.answers.access).insert((account(who), place(channel)), access);
    }
}
