//! Files from Discord's media host, which gets no token and has no rate limits to keep.

use std::time::Duration;

use super::Sender;

const MEDIA_URL: &str = "https://cdn.discordapp.com";
const TIMEOUT: Duration = Duration::from_secs(5);

/// Whatever takes Discord's place also takes that of its media host, so that a bot which was
/// pointed elsewhere reaches nothing else.
pub(super) fn root(api_url: &str) -> &str {
    if api_url == super::DISCORD_URL { MEDIA_URL } else { api_url }
}

impl Sender {
    /// `None` unless the whole file comes in time, with no redirect, and has at most `most_bytes`.
    pub(crate) async fn media(&self, path: &str, most_bytes: usize) -> Option<Vec<u8>> {
        let request = self.0.client.get(format!("{}/{path}", self.0.media_root)).timeout(TIMEOUT);
        let mut response = request.send().await.ok().filter(|it| it.status().is_success())?;
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.ok()? {
            if bytes.len() + chunk.len() > most_bytes {
                return None;
            }
            bytes.extend_from_slice(&chunk);
        }
        Some(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_discords_own_address_leads_to_its_media_host() {
        assert_eq!(root("https://discord.com"), "https://cdn.discordapp.com");
        for other in ["http://127.0.0.1:8080", "https://discord.com.example"] {
            assert_eq!(root(other), other);
        }
    }
}
