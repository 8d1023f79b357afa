//! People's avatars, as thumbnails from the bot's own homeserver. No request here is an event, so
//! none counts against the budget.

use std::time::Duration;

use image::ImageFormat;
use matrix_sdk::Client;
use matrix_sdk::ruma::api::client::profile::get_profile;
use matrix_sdk::ruma::{MxcUri, UserId};

use crate::body;

/// For the profile and the picture together.
const TIMEOUT: Duration = Duration::from_secs(5);
const MAX_BYTES: usize = 128 * 1024;
/// A size that Synapse keeps ready.
const THUMBNAIL: &str = "width=96&height=96&method=crop&animated=false";

/// A PNG or JPEG. `None` if there is none, or it is too large or too slow.
pub(crate) async fn fetch(client: &Client, user: &UserId) -> Option<Vec<u8>> {
    let bytes = tokio::time::timeout(TIMEOUT, thumbnail(client, user)).await.ok()??;
    matches!(image::guess_format(&bytes), Ok(ImageFormat::Png | ImageFormat::Jpeg)).then_some(bytes)
}

/// The SDK's own download has no bound on the size. Its HTTP client follows no redirect.
async fn thumbnail(client: &Client, user: &UserId) -> Option<Vec<u8>> {
    let request = client.send(get_profile::v3::Request::new(user.to_owned()));
    let profile = request.with_request_config(client.request_config().force_auth()).await.ok()?;
    let (server, id) = <&MxcUri>::from(profile.get("avatar_url")?.as_str()?).parts().ok()?;
    let mut url = client.homeserver();
    let path = ["_matrix", "client", "v1", "media", "thumbnail", server.as_str(), id];
    url.path_segments_mut().ok()?.pop_if_empty().extend(path);
    url.set_query(Some(THUMBNAIL));
    let request = client.http_client().get(url).bearer_auth(client.access_token()?);
    let response = request.send().await.ok().filter(|it| it.status().is_success())?;
    body::read_at_most(response, MAX_BYTES).await.ok()?
}
