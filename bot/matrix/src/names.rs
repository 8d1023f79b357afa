//! What people are called: in their profile, and in one room.

use std::sync::Mutex;
use std::time::Duration;

use hashlink::LruCache;
use matrix_sdk::ruma::api::client::profile::get_profile;
use matrix_sdk::ruma::{OwnedUserId, UserId};
use matrix_sdk::{Client, Room};

use crate::cooldown::Cooldown;
use crate::lock::lock;

const PEOPLE_REMEMBERED: usize = 10_000;
/// Short, since the room's later events wait for it.
const PROFILE_TIMEOUT: Duration = Duration::from_secs(3);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5 * 60);

/// A cache of the names in profiles. A name is fetched again after any member event for its owner,
/// since that is how a homeserver announces a new one.
pub(crate) struct Profiles {
    names: Mutex<LruCache<OwnedUserId, String>>,
    failed: Cooldown<OwnedUserId>,
}

impl Default for Profiles {
    fn default() -> Profiles {
        let names = Mutex::new(LruCache::new(PEOPLE_REMEMBERED));
        Profiles { names, failed: Cooldown::new(PAUSE_AFTER_FAILURE) }
    }
}

impl Profiles {
    /// `None` if the homeserver does not tell.
    pub(crate) async fn name(&self, client: &Client, user: &UserId) -> Option<String> {
        let known = lock(&self.names).get(user).cloned();
        if known.is_some() || self.failed.is_running(&user.to_owned()) {
            return known;
        }
        let config = client.request_config().timeout(PROFILE_TIMEOUT).force_auth();
        let request = client.send(get_profile::v3::Request::new(user.to_owned()));
        let Ok(profile) = request.with_request_config(config).await else {
            self.failed.begin(user.to_owned());
            return None;
        };
        let name = profile.get("displayname").and_then(|name| name.as_str());
        let name = name.unwrap_or(user.localpart()).to_owned();
        lock(&self.names).insert(user.to_owned(), name.clone());
        Some(name)
    }

    pub(crate) fn forget(&self, user: &UserId) {
        lock(&self.names).remove(user);
    }
}

/// A member's name in the room.
pub(crate) async fn in_room(room: &Room, user: &UserId) -> String {
    match room.get_member_no_sync(user).await {
        Ok(Some(member)) => member.name().to_owned(),
        _ => user.localpart().to_owned(),
    }
}
