//! The tables in memory. Each has a task, which waits for input, steps the pure table, commits the
//! result and only then publishes its screens. A table that has long to wait leaves memory; see `sleep.rs`.

mod downtimes;
mod handle;
mod job_timer;
pub(crate) mod learning;
mod lists;
mod load;
mod pending_move;
mod registry;
mod sleep;
mod tables;
mod task;

use std::sync::Arc;

use bettler_core::port::{Abilities, Platform, Text};
use bettler_core::prose::Locale;
use bettler_core::settings::HostSettings;

use crate::clock::Clock;
use crate::computers::ComputerPool;
use crate::connections::Connections;
use crate::outbox::Outbox;
use crate::store::Store;

pub(crate) use downtimes::Downtimes;
pub(crate) use handle::{TableHandle, TaskMessage};
pub(crate) use job_timer::{JOB_RETRY, JobTimer};
pub(crate) use tables::LiveTables;

/// What tables and requests share.
pub(crate) struct Services {
    pub(crate) store: Store,
    pub(crate) outbox: Outbox,
    pub(crate) clock: Clock,
    pub(crate) jobs: JobTimer,
    pub(crate) settings: HostSettings,
    pub(crate) platforms: Vec<Abilities>,
    pub(crate) computers: Arc<ComputerPool>,
    pub(crate) connections: Arc<Connections>,
    pub(crate) downtimes: Downtimes,
}

impl Services {
    /// `None` if `platform` is switched off.
    pub(crate) fn locale_on(&self, platform: &Platform) -> Option<Locale<'_>> {
        Locale::on(&self.platforms, platform)
    }

    /// What people call `platform`.
    pub(crate) fn label_of(&self, platform: &Platform) -> Text {
        let abilities = self.platforms.iter().find(|it| it.platform == *platform);
        Text::plain(abilities.map_or(&platform.0, |it| &it.label))
    }
}
