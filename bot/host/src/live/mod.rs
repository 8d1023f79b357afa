//! The tables in memory. Each has a task, which waits for input, steps the pure table, commits the
//! result and only then publishes its screens.

mod finished;
mod handle;
pub(crate) mod learning;
mod load;
mod pending_move;
mod tables;
mod task;

use std::sync::Arc;

use bettler_core::port::Abilities;
use bettler_core::settings::HostSettings;

use crate::clock::Clock;
use crate::computers::ComputerPool;
use crate::connections::Connections;
use crate::outbox::Outbox;
use crate::store::Store;

pub(crate) use handle::TableHandle;
pub(crate) use tables::LiveTables;

/// What tables and requests share.
pub(crate) struct Services {
    pub(crate) store: Store,
    pub(crate) outbox: Outbox,
    pub(crate) clock: Clock,
    pub(crate) settings: HostSettings,
    pub(crate) platforms: Vec<Abilities>,
    pub(crate) computers: Arc<ComputerPool>,
    pub(crate) connections: Arc<Connections>,
}
