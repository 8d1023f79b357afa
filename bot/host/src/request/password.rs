//! Table passwords, hashed away from the async threads.

use argon2::password_hash::SaltString;
use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};
use bettler_engine::Typed;
use tokio::sync::Semaphore;

/// Each hash takes 19 MiB and a core for some tens of milliseconds.
static HASHERS: Semaphore = Semaphore::const_new(1);

pub(crate) async fn hash(password: &str) -> Option<String> {
    let password = normalised(password);
    let hash = move || {
        let salt = SaltString::encode_b64(&rand::random::<[u8; 16]>()).ok()?;
        Some(Argon2::default().hash_password(password.as_bytes(), &salt).ok()?.to_string())
    };
    in_turn(hash).await
}

pub(crate) async fn matches(password: &str, hash: &str) -> bool {
    // Release 0.1.0 hashed a password as it was typed.
    let mut forms = vec![normalised(password), password.trim().to_owned()];
    forms.dedup();
    let hash = hash.to_owned();
    let verify = move || {
        let hash = PasswordHash::new(&hash).ok()?;
        forms.iter().find_map(|form| Argon2::default().verify_password(form.as_bytes(), &hash).ok())
    };
    in_turn(verify).await.is_some()
}

/// Without what a keyboard adds by itself: its own forms of signs and spaces, a full stop at
/// the end, and a capital at the start. Other capitals count.
fn normalised(password: &str) -> String {
    let plain = Typed::plain(password);
    let mut meant = String::new();
    // Keyboards also put spaces around punctuation, so only one between two words is kept.
    for word in plain.trim().strip_suffix('.').unwrap_or(&plain).split_whitespace() {
        if meant.ends_with(char::is_alphanumeric) && word.starts_with(char::is_alphanumeric) {
            meant.push(' ');
        }
        meant.push_str(word);
    }
    let (first, rest) = meant.split_at(meant.ceil_char_boundary(1));
    Typed::fold(first) + rest
}

async fn in_turn<T: Send + 'static>(job: impl FnOnce() -> Option<T> + Send + 'static) -> Option<T> {
    let _turn = HASHERS.acquire().await;
    tokio::task::spawn_blocking(job).await.ok()?
}
