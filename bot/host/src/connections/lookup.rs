//! What the host may ask a platform.

use bettler_core::port::{Account, Place};
use futures::future::BoxFuture;

/// An adapter hands one to [`Host::serve`](crate::Host::serve) once it has signed in. The host
/// does not wait for ever for an answer, and may drop the future.
pub trait Lookup: Send + Sync {
    /// What the platform lets `account` do in the shared `place` now. The host asks about many
    /// places at once, so an adapter should not fetch the same member for each.
    fn access<'a>(&'a self, account: &'a Account, place: &'a Place) -> BoxFuture<'a, Access>;

    /// Whether the bot is still in the server that [`Incoming::server`](crate::Incoming::server)
    /// names so. `None` if that is not known, as before the platform has listed them all.
    fn is_in_server(&self, server: &str) -> Option<bool>;

    /// Makes sure that what people do still arrives. If it does not, the adapter says so with
    /// [`Host::set_connected`](crate::Host::set_connected) before this returns.
    ///
    /// The host asks before a turn runs out, since a dead connection looks like a quiet one. Many
    /// tables may ask at once, and can share one check.
    fn check_connection(&self) -> BoxFuture<'_, ()>;

    /// Opens a thread that all in `channel` can see. `name` is bare words. The host asks this only of
    /// a place that was [`Threaded`](crate::PlaceKind::Threaded).
    fn open_thread<'a>(
        &'a self,
        _channel: &'a Place,
        _name: &'a str,
    ) -> BoxFuture<'a, Option<Place>> {
        Box::pin(async { None })
    }

    /// A small PNG or JPEG file of the account's avatar, from the platform's own media host.
    fn avatar<'a>(&'a self, _account: &'a Account) -> BoxFuture<'a, Option<Vec<u8>>> {
        Box::pin(async { None })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Writes,
    /// They see the place, but are timed out, muted or not allowed to write there.
    Reads,
    /// They are in its server and cannot see it, or they were kicked or banned from it.
    Barred,
    /// They are not in its server, and the platform does not say that they were removed.
    Stranger,
    /// The platform did not answer.
    Unknown,
}
