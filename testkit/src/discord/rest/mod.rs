//! The REST API: a request's way through faults, checks and limits to its handler and the log.

mod account;
mod body;
mod channels;
mod compose;
mod emojis;
mod fault;
mod interactions;
mod limits;
mod log;
mod members;
mod refusal;
mod route;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::Value;

pub(super) use body::FILE_BYTES;
pub(super) use fault::Faults;
pub use fault::{ALWAYS, Fault};
pub(super) use limits::{Bucket, Buckets};
pub use log::Request;
pub(super) use refusal::Refusal;
pub use route::Route;

use super::id::{ChannelId, MessageId};
use super::world::World;
use super::{Shared, rules};
use body::Upload;
use limits::Headers;
use route::Target;

/// A request as the handlers get it.
struct Call {
    route: Route,
    target: Target,
    body: Arc<Value>,
    uploads: Vec<Upload>,
    wants_response: bool,
    /// Deadlines are held against this, so that the stand-in's own checks cost the bot nothing.
    arrived_ms: u64,
}

/// A status and a body, which is null for 204.
type Answer = Result<(u16, Value), Refusal>;

pub(super) async fn serve(
    State(shared): State<Arc<Shared>>,
    request: axum::extract::Request,
) -> Response {
    let (head, body) = request.into_parts();
    let (route, target) = Route::find(head.method.as_str(), head.uri.path());
    let read = body::read(route, &head.headers, body).await;
    let unreadable = read.as_ref().err().cloned();
    if unreadable.as_ref().is_some_and(Refusal::is_cut_off) {
        return StatusCode::BAD_REQUEST.into_response();
    }
    let (body, uploads) = read.unwrap_or_default();
    let upload_time = shared.world.lock().upload_time;
    if !uploads.is_empty() && !upload_time.is_zero() {
        tokio::time::sleep(upload_time).await;
    }
    let mut query = head.uri.query().unwrap_or_default().split('&');
    let wants_response = query.any(|pair| pair == "with_response=true");
    let call = Call { route, target, body: Arc::new(body), uploads, wants_response, arrived_ms: 0 };
    let entry = Request::new(&head, &call, &shared.world.lock());
    // A task of its own: what has reached Discord takes effect even if the bot dies meanwhile.
    match tokio::spawn(handle(shared, head.headers, call, unreadable, entry)).await {
        Ok(Some(response)) => response,
        Ok(None) => std::future::pending().await,
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

/// `None` if the request is to hang.
async fn handle(
    shared: Arc<Shared>,
    headers: HeaderMap,
    call: Call,
    unreadable: Option<Refusal>,
    mut entry: Request,
) -> Option<Response> {
    let is_down = shared.world.lock().is_down;
    let fault = if is_down { Some(Fault::Status(503)) } else { shared.faults.lock().take(&entry) };
    match fault {
        Some(Fault::Hang) => {
            entry.injected = true;
            shared.change(|world| world.record(entry));
            return None;
        }
        Some(Fault::Delay(time)) => tokio::time::sleep(time).await,
        _ => {}
    }
    let (mut answer, rate_headers) = match fault.and_then(Fault::refusal) {
        Some(refusal) => {
            entry.injected = true;
            (Err(refusal), Headers::new())
        }
        None if shared.schemas.is_none() => {
            let work = AssertUnwindSafe(|| process(&shared, &headers, call, unreadable));
            catch_unwind(work)
                .unwrap_or_else(|_| (Err(Refusal::own_fault(&"it panicked")), Headers::new()))
        }
        None => {
            let shared = shared.clone();
            let work = move || process(&shared, &headers, call, unreadable);
            // Off the server's threads, since compiling a schema would hold up the gateway.
            let processed = tokio::task::spawn_blocking(work).await;
            processed.unwrap_or_else(|it| (Err(Refusal::own_fault(&it)), Headers::new()))
        }
    };
    if fault == Some(Fault::LoseReply) && answer.is_ok() {
        entry.injected = true;
        answer = Err(Refusal::status(502));
    }
    entry.conclude(&answer);
    shared.change(|world| world.record(entry));
    if let Some(Fault::SlowReply(time)) = fault {
        tokio::time::sleep(time).await;
    }
    Some(respond(answer, rate_headers))
}

fn process(
    shared: &Shared,
    headers: &HeaderMap,
    mut call: Call,
    unreadable: Option<Refusal>,
) -> (Answer, Headers) {
    let mut rate_headers = Headers::new();
    let admitted = check_headers(shared, call.route, headers).and_then(|()| {
        let mut world = shared.world.lock();
        call.arrived_ms = world.clock.now_ms();
        world.admit(&call, &mut rate_headers)
    });
    let answer = admitted.and_then(|()| {
        unreadable.map_or(Ok(()), Err)?;
        // By hand first: inside components a schema can only say that no branch matched.
        rules::check(call.route, &call.body)?;
        if let Some(schemas) = shared.schemas {
            schemas.check_request(call.route, &call.body)?;
        }
        shared.world.lock().perform(&call)
    });
    let fault = shared.schemas.and_then(|schemas| match &answer {
        Ok((status, body)) => schemas.check_response(call.route, *status, body).err(),
        Err(refusal) => schemas.check_response(call.route, refusal.status, &refusal.body()).err(),
    });
    (fault.map_or(answer, |why| Err(Refusal::own_fault(&why))), rate_headers)
}

fn check_headers(shared: &Shared, route: Route, headers: &HeaderMap) -> Result<(), Refusal> {
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let details = text(header::USER_AGENT).strip_prefix("DiscordBot (");
    if !details.and_then(|it| it.split_once(')')).is_some_and(|(inside, _)| inside.contains(',')) {
        return Err(
            Refusal::code(40333).because("the user agent is not `DiscordBot (url, version)`")
        );
    }
    let is_open = matches!(route, Route::Gateway | Route::Unknown) || route.is_interaction();
    if is_open || text(header::AUTHORIZATION).strip_prefix("Bot ") == Some(&shared.config.token) {
        return Ok(());
    }
    Err(Refusal::status(401).because("the header is not `Bot ` and the right token"))
}

impl World {
    fn perform(&mut self, call: &Call) -> Answer {
        match call.route {
            Route::Gateway => Ok((200, serde_json::json!({"url": self.gateway_url()}))),
            Route::GatewayBot => Ok((200, self.gateway_bot_json())),
            Route::CurrentUser => Ok((200, self.current_user_json())),
            Route::CurrentGuilds => Ok((200, self.current_guilds_json())),
            Route::Application | Route::OAuthApplication => Ok((200, self.application_json())),
            Route::GetCommands | Route::PutCommands => self.serve_commands(call),
            Route::GetEmojis | Route::CreateEmoji => self.serve_emojis(call),
            Route::GetUser => self.get_user(call),
            Route::OpenDm => self.open_dm(call),
            Route::CreateMessage => self.create_message(call),
            Route::GetMessage => self.get_message(call),
            Route::EditMessage => self.edit_message(call),
            Route::DeleteMessage => self.delete_message(call),
            Route::StartThread => self.start_thread(call),
            Route::GetMember => self.get_member(call),
            Route::GetThreadMember => self.get_thread_member(call),
            Route::GetChannel => self.get_channel(call),
            Route::EditChannel => self.edit_channel(call),
            Route::Callback => self.callback(call),
            Route::FollowUp => self.follow_up(call),
            Route::GetOriginal | Route::GetFollowUp => self.get_by_token(call),
            Route::EditOriginal | Route::EditFollowUp => self.edit_by_token(call),
            Route::DeleteOriginal | Route::DeleteFollowUp => self.delete_by_token(call),
            Route::Unknown => Err(Refusal::status(404).because("the stand-in has no such route")),
        }
    }
}

fn respond(answer: Answer, mut headers: Headers) -> Response {
    let (status, kind, body) = match answer {
        Ok((status, Value::Null)) => (status, None, String::new()),
        Ok((status, body)) => (status, Some("application/json"), body.to_string()),
        // These come from the proxies in front of Discord, and are no JSON.
        Err(refusal) if refusal.status > 500 => {
            (refusal.status, Some("text/html"), format!("<h1>{}</h1>", refusal.reason()))
        }
        Err(refusal) => {
            headers.extend(refusal.headers());
            (refusal.status, Some("application/json"), refusal.sent_body().to_string())
        }
    };
    headers.extend(kind.map(|kind| ("content-type", kind.to_owned())));
    let start = Response::builder().status(status);
    let response = headers.into_iter().fold(start, |it, (name, value)| it.header(name, value));
    response.body(Body::from(body)).expect("the status and headers are valid")
}

/// Serves an attachment's `url`, for as long as the file is on its message.
pub(super) async fn download(
    State(shared): State<Arc<Shared>>,
    Path((channel, message, file)): Path<(u64, u64, u64)>,
) -> Result<Vec<u8>, StatusCode> {
    let world = shared.world.lock();
    let channel = world.channels.get(&ChannelId(channel));
    let message = channel.and_then(|channel| channel.messages.get(&MessageId(message)));
    let file = message.and_then(|message| message.attachments.iter().find(|it| it.id == file));
    file.map(|file| file.bytes.to_vec()).ok_or(StatusCode::NOT_FOUND)
}
