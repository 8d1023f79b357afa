//! People's avatars. An address is built from an id and a checked hash, and never taken from Discord.

use std::sync::Mutex;
use std::time::Duration;

use hashlink::LruCache;
use serenity::all::UserId;

use crate::lock::lock;
use crate::rest::{Budget, Call, Payload, Sender};
use crate::wire::User;

const MAX_PEOPLE: usize = 50_000;
/// In pixels. Discord takes powers of two.
const SIZE: u32 = 128;
/// Twice what so many pixels take without compression.
const MAX_BYTES: usize = 128 << 10;
const RATE_LIMIT_TIMEOUT: Duration = Duration::from_secs(2);
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// The hash that each person's last request came with; `None` for someone who has no avatar.
pub(crate) struct Avatars(Mutex<LruCache<UserId, Option<Box<str>>>>);

impl Default for Avatars {
    fn default() -> Avatars {
        Avatars(Mutex::new(LruCache::new(MAX_PEOPLE)))
    }
}

impl Avatars {
    pub(crate) fn record(&self, user: &User) {
        let hash = user.avatar.as_deref().filter(|hash| is_hash(hash));
        lock(&self.0).insert(user.id, hash.map(Box::from));
    }

    pub(crate) async fn fetch(&self, sender: &Sender, user: UserId) -> Option<Vec<u8>> {
        // After a restart, nobody has asked for anything yet. Messages come first.
        if !lock(&self.0).contains_key(&user) && sender.budget() == Budget::Left {
            let found =
                sender.send(&Call::User(user), Payload::default(), RATE_LIMIT_TIMEOUT).await;
            self.record(&serde_json::from_value(found.ok()?).ok()?);
        }
        let hash = lock(&self.0).get(&user)?.clone()?;
        let file = sender.media(&format!("avatars/{user}/{hash}.png?size={SIZE}"), MAX_BYTES).await;
        file.filter(|bytes| bytes.starts_with(PNG_SIGNATURE))
    }
}

/// 32 hex digits, after `a_` if the avatar is animated.
fn is_hash(hash: &str) -> bool {
    let digits = hash.strip_prefix("a_").unwrap_or(hash);
    digits.len() == 32 && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_but_a_hash_goes_into_an_address() {
        let digits = "0123456789abcdef".repeat(2);
        assert!(is_hash(&digits) && is_hash(&format!("a_{digits}")));
        for other in ["", &digits[1..], &format!("../{}", &digits[3..]), &format!("{digits}?x")] {
            assert!(!is_hash(other), "{other}");
        }
    }
}
