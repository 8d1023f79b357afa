//! People's avatars, and the media host that serves them under the stand-in's own address.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};

use super::id::UserId;
use super::{Discord, Shared, User};

/// What the media host does when it is asked for someone's avatar.
#[derive(Clone)]
pub enum Avatar {
    /// It sends these bytes, whatever they are.
    File(Vec<u8>),
    /// It never answers.
    Hang,
    /// It sends the start of a PNG that never ends.
    Endless,
    /// It redirects to another person's avatar.
    RedirectTo(UserId),
}

/// One request to the media host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MediaRequest {
    /// Whose avatar it asks for.
    pub user: UserId,
    /// Its path and query.
    pub path: String,
    /// Whether it has an `Authorization` header, which the media host must never be sent.
    pub authorised: bool,
}

impl User {
    /// Gives them a new avatar, with a new hash. The bot learns of it when they next act.
    pub fn set_avatar(&self, avatar: Avatar) {
        let hash = format!("{:032x}", rand::random::<u128>());
        self.person(|person| person.avatar = Some((hash, avatar)));
    }
}

impl Discord {
    /// Every request for an avatar so far.
    pub fn media_requests(&self) -> Vec<MediaRequest> {
        self.shared.world.lock().media_log.clone()
    }
}

/// Serves `/avatars/{user}/{hash}.png`.
pub(super) async fn serve(
    State(shared): State<Arc<Shared>>,
    Path((user, file)): Path<(u64, String)>,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    let (user, authorised) = (UserId(user), headers.contains_key(header::AUTHORIZATION));
    shared.change(|world| {
        world.media_log.push(MediaRequest { user, path: uri.to_string(), authorised });
    });
    let is_size = |size: u32| size.is_power_of_two() && (16..=4096).contains(&size);
    let size = uri.query().and_then(|query| query.strip_prefix("size="));
    if size.is_some_and(|size| !size.parse().is_ok_and(is_size)) {
        return StatusCode::BAD_REQUEST.into_response();
    }
    let avatar_of = |user| shared.world.lock().people.get(&user)?.avatar.clone();
    let avatar = avatar_of(user).filter(|(hash, _)| file == format!("{hash}.png"));
    let png = |body: Body| ([(header::CONTENT_TYPE, "image/png")], body).into_response();
    match avatar.map(|(_, avatar)| avatar) {
        None => StatusCode::NOT_FOUND.into_response(),
        Some(Avatar::File(bytes)) => png(bytes.into()),
        Some(Avatar::Hang) => std::future::pending().await,
        Some(Avatar::Endless) => {
            let chunk = b"\x89PNG\r\n\x1a\n".repeat(1024);
            png(Body::from_stream(futures::stream::repeat(Ok::<_, String>(chunk))))
        }
        Some(Avatar::RedirectTo(other)) => {
            let (hash, _) = avatar_of(other).expect("the other person has an avatar");
            Redirect::temporary(&format!("/avatars/{other}/{hash}.png")).into_response()
        }
    }
}
