//! Responds to an interaction within Discord's three seconds, deferring if the answer takes longer.
//!
//! A new message made here is ephemeral, unless it is the table where the bot is a guest. A loading
//! state always is, since Discord gives a message the visibility that was chosen when deferring.

use std::time::Duration;

use bettler_host::{Form, PlaceKind};
use serenity::all::{CreateInteractionResponse as Response, CreateInteractionResponseMessage};
use tokio::time::Instant;

use super::request::{InteractionRequest, Pressed};
use super::visit::Visit;
use crate::adapter::Adapter;
use crate::body::{self, Body, ShownMessage};
use crate::holds::Hold;
use crate::panels::Handle;
use crate::rest::{Call, Payload, SendError, Token, TokenMessage, code};
use crate::timer::sleep_until_or_forever;
use crate::workload::RenderGuard;

/// Half of Discord's three seconds; the rest is for the network, both ways.
const DEFER_AFTER: Duration = Duration::from_millis(1500);
/// An upload counts towards the three seconds. This leaves time to acknowledge without it.
const ABANDON_UPLOAD_AFTER: Duration = Duration::from_millis(2200);
const RATE_LIMIT_TIMEOUT: Duration = Duration::from_secs(10);

/// Where an answer is shown.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    /// In place of the message whose button was pressed.
    Pressed,
    /// In a new message that only the asker sees.
    Private,
    /// In a new message that everyone sees, if Discord allows that.
    Public,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unanswered,
    /// The press is acknowledged. Editing the token's `@original` changes the pressed message.
    Acknowledged,
    /// An ephemeral loading state is shown. Editing the token's `@original` replaces it.
    Loading,
    Answered,
    /// Discord no longer accepts the token.
    Lost,
}

pub(super) struct Reply<'a> {
    adapter: &'a Adapter,
    token: Token,
    arrived: Instant,
    pressed: Option<Pressed>,
    in_direct: bool,
    state: State,
    /// Where the bot is a guest. It ends before `hold`, so that what was held finds this token.
    visit: Option<Visit<'a>>,
    hold: Option<Hold<'a>>,
    /// Released at the first request, when only the network is left to wait for.
    rendering: Option<RenderGuard>,
}

impl<'a> Reply<'a> {
    pub(super) fn new(adapter: &'a Adapter, request: &InteractionRequest) -> Reply<'a> {
        let pressed = request.pressed.as_ref().map(|pressed| &pressed.message);
        // There, whatever the request has posted is to go through its own token.
        let place = request.is_guest().then_some(&request.incoming.place);
        let hold = Some(adapter.holds.hold(&request.incoming.account, pressed, place));
        Reply {
            adapter,
            token: request.token.clone(),
            arrived: request.arrived,
            pressed: request.pressed.clone(),
            in_direct: request.incoming.kind == PlaceKind::Direct,
            state: State::Unanswered,
            visit: place.map(|_| Visit::begin(adapter, request)),
            hold,
            rendering: Some(adapter.workload.begin()),
        }
    }

    pub(super) fn can_be_public(&self) -> bool {
        self.state == State::Unanswered && self.visit.as_ref().is_some_and(Visit::may_post)
    }

    /// Waits for `work`, and defers the answer if that takes too long.
    pub(super) async fn wait_or_defer<T>(&mut self, work: impl Future<Output = T>) -> T {
        let mut work = std::pin::pin!(work);
        if self.state != State::Unanswered {
            return work.await;
        }
        if let Ok(done) = tokio::time::timeout_at(self.arrived + DEFER_AFTER, &mut work).await {
            return done;
        }
        // Other people's moves must not wait behind a slow request.
        self.hold = None;
        let target = if self.pressed.is_some() { Target::Pressed } else { Target::Private };
        tokio::join!(self.defer(target, false), work).1
    }

    /// Shows `body`, without its picture if need be.
    pub(super) async fn show(
        &mut self,
        target: Target,
        mut body: Body,
    ) -> Result<(ShownMessage, Handle), SendError> {
        let mut shown = self.try_show(target, &body).await;
        if shown.as_ref().is_err_and(|error| self.adapter.drop_refused_emojis(&mut body, error)) {
            shown = self.try_show(target, &body).await;
        }
        // The attachment that the edit was to keep may be gone. A second try uploads the file.
        if body.has_file() && shown.as_ref().is_err_and(|it| it.code() == Some(code::INVALID_FORM))
        {
            shown = self.try_show(target, &body).await;
        }
        if shown.as_ref().is_err_and(SendError::is_transient) {
            if self.state == State::Unanswered {
                self.defer(target, true).await;
            }
            shown = self.try_show(target, &body).await;
        }
        if body.has_file()
            && shown.as_ref().is_err_and(|it| it.is_transient() || it.code().is_some())
        {
            body.drop_file();
            shown = self.try_show(target, &body).await;
        }
        match &shown {
            Ok((shown, handle)) => {
                self.adapter.uploads.record(shown, &body);
                let is_permanent = self.pressed.as_ref().is_some_and(|it| !it.ephemeral);
                if self.in_direct && is_permanent && target == Target::Pressed {
                    self.adapter.responses.keep(shown.id, handle.clone());
                }
                match &mut self.visit {
                    Some(visit) if !shown.is_ephemeral() => visit.keep(shown.id, handle.clone()),
                    Some(visit) if target == Target::Public => visit.give_up_posting(),
                    _ => {}
                }
                self.state = State::Answered;
            }
            Err(_) if self.state == State::Lost => {}
            Err(error) => tracing::warn!(%error, "an answer could not be shown"),
        }
        shown
    }

    /// Shows a note. Nothing depends on its arrival.
    pub(super) async fn say(&mut self, target: Target, body: Body) {
        drop(self.show(target, body).await);
    }

    /// Opens a modal, which only a first response can do.
    pub(super) async fn open_modal(&mut self, form: Form) {
        let call = Call::Acknowledge(self.token.clone());
        if self.state == State::Unanswered && self.send(call, body::modal(&form)).await.is_ok() {
            self.state = State::Answered;
            // Discord does not say that a modal can be followed up.
            self.visit.iter_mut().for_each(Visit::give_up_posting);
        } else {
            self.say(Target::Private, self.adapter.body(form.otherwise)).await;
        }
    }

    /// Leaves no press unacknowledged and no loading state behind.
    pub(super) async fn finish(mut self) {
        self.hold.take_if(|_| self.visit.is_none());
        match self.state {
            State::Unanswered if self.pressed.is_some() => self.defer(Target::Pressed, false).await,
            State::Loading => {
                let call = Call::DeleteResponse(self.token.clone(), TokenMessage::Original);
                drop(self.send(call, Payload::default()).await);
            }
            _ => {}
        }
        if !matches!(self.state, State::Acknowledged | State::Answered) {
            self.visit.iter_mut().for_each(Visit::give_up_posting);
        }
    }

    /// Acknowledges the interaction without an answer. `may_have_answered` says that an earlier
    /// response for `target` may have got through, so that "already acknowledged" is a success.
    async fn defer(&mut self, target: Target, mut may_have_answered: bool) {
        let private = CreateInteractionResponseMessage::new().ephemeral(true);
        let (response, deferred) = match target {
            Target::Pressed => (Response::Acknowledge, State::Acknowledged),
            Target::Private | Target::Public => (Response::Defer(private), State::Loading),
        };
        let (call, payload) = (Call::Acknowledge(self.token.clone()), Payload::json(&response));
        let mut sent = self.send(call.clone(), payload.clone()).await;
        if sent.as_ref().is_err_and(SendError::is_transient) {
            may_have_answered = true;
            sent = self.send(call, payload).await;
        }
        self.state = match sent.map_err(|error| error.code()) {
            Ok(_) => deferred,
            Err(Some(code::ALREADY_ACKNOWLEDGED)) if may_have_answered => deferred,
            Err(_) => State::Lost,
        };
        // A press on a panel brings a newer token, with which the panel can be edited for longer.
        let (State::Acknowledged, Some(pressed)) = (self.state, &self.pressed) else { return };
        if self.adapter.panels.handle(pressed.id).is_some() {
            self.adapter.panels.keep(pressed.id, self.handle(TokenMessage::Original));
        } else if let Some(visit) = self.visit.as_ref().filter(|_| !pressed.ephemeral) {
            visit.keep(pressed.id, self.handle(TokenMessage::Original));
        }
    }

    async fn try_show(
        &mut self,
        target: Target,
        body: &Body,
    ) -> Result<(ShownMessage, Handle), SendError> {
        // A guest can edit the pressed table only through a token that has answered with it.
        let is_shared = self.pressed.as_ref().is_some_and(|pressed| !pressed.ephemeral);
        if self.visit.is_some()
            && is_shared
            && (self.state, target) == (State::Unanswered, Target::Private)
        {
            self.defer(Target::Pressed, false).await;
        }
        let edited = self.pressed.as_ref().filter(|_| target == Target::Pressed);
        let kept = edited.and_then(|pressed| self.adapter.uploads.take(pressed.id, body));
        let uploads = body.has_file() && kept.is_none();
        let expected = self.arrived.elapsed() + self.adapter.sender.last_upload();
        if uploads && self.state == State::Unanswered && expected > DEFER_AFTER {
            self.defer(target, false).await;
        }
        let token = self.token.clone();
        let original = Call::EditResponse(token.clone(), TokenMessage::Original);
        let (call, payload) = match (self.state, target) {
            (State::Unanswered, Target::Pressed) => {
                (Call::Respond(token), body.update_response(kept))
            }
            (State::Unanswered, Target::Private) => (Call::Respond(token), body.private_response()),
            (State::Unanswered, Target::Public) => (Call::Respond(token), body.public_response()),
            (State::Acknowledged, Target::Pressed) => (original, body.edit(kept)),
            (State::Acknowledged | State::Answered, Target::Private) => {
                self.visit.iter_mut().for_each(Visit::count_follow_up);
                (Call::FollowUp(token), body.private_follow_up())
            }
            (State::Loading, _) => (original, body.completion()),
            (State::Acknowledged | State::Answered | State::Lost, _) => {
                let (code, message) = (code::UNKNOWN_INTERACTION, "too late".to_owned());
                return Err(SendError::Refused { status: 404, code, message });
            }
        };
        let abandon_at = (uploads && self.state == State::Unanswered)
            .then_some(self.arrived + ABANDON_UPLOAD_AFTER);
        let answer = tokio::select! {
            biased;
            answer = self.send(call.clone(), payload) => answer?,
            () = sleep_until_or_forever(abandon_at) => {
                return Err(SendError::Transient("the upload is slow".to_owned()));
            }
        };
        let shown = match call {
            Call::Respond(_) => ShownMessage::read(&answer["resource"]["message"])?,
            _ => ShownMessage::read(&answer)?,
        };
        let message = match call {
            Call::FollowUp(_) => TokenMessage::FollowUp(shown.id),
            _ => TokenMessage::Original,
        };
        Ok((shown, self.handle(message)))
    }

    fn handle(&self, message: TokenMessage) -> Handle {
        Handle { token: self.token.clone(), message, issued: self.arrived }
    }

    async fn send(&mut self, call: Call, payload: Payload) -> Result<serde_json::Value, SendError> {
        self.rendering = None;
        let sent = self.adapter.sender.send(&call, payload, RATE_LIMIT_TIMEOUT).await;
        if let Err(error) = &sent
            && error.ends_token()
        {
            tracing::warn!(%error, "an interaction could not be answered");
            self.state = State::Lost;
        }
        sent
    }
}
