//! Typed messages that are meant for the bot: anything in its DM, and a mention in a server.

use std::time::Duration;

use bettler_host::{Answer, Incoming, Language, Phrase, PlaceKind, RepliedTo, Request};
use serenity::all::{ChannelId, UserId};

use crate::adapter::Adapter;
use crate::admission::Admission;
use crate::body::Body;
use crate::ids;
use crate::rest::Call;
use crate::wire::Message;

const HOLD_TIMEOUT: Duration = Duration::from_millis(1500);
const DIRECT_TIMEOUT: Duration = Duration::from_secs(20);
/// Answers to mentions share the channel's rate limit with its table, so they are given up sooner.
const MENTION_TIMEOUT: Duration = Duration::from_secs(6);
const TRIES: usize = 2;

pub(crate) struct ChatRequest {
    incoming: Incoming,
    channel: ChannelId,
}

impl ChatRequest {
    pub(crate) fn read(adapter: &Adapter, message: Message, me: UserId) -> Option<ChatRequest> {
        if !message.is_written_by_a_person() {
            return None;
        }
        // A reply to the table lists the bot among its mentions, so only the text counts.
        let text = message.content.replace(&format!("<@!{me}>"), &format!("<@{me}>"));
        let rest = text.replace(&format!("<@{me}>"), " ");
        // After an `@`, people pick the bot's role about as readily as the bot: both have its name.
        let server = message.guild_id.filter(|_| !message.mention_roles.is_empty());
        let own_role = server.and_then(|server| adapter.servers.own_role(server, me));
        let by_role = own_role.is_some_and(|role| message.mention_roles.contains(&role));
        let (kind, request) = match message.guild_id {
            Some(_) if rest == text && !by_role => return None,
            Some(_) => (PlaceKind::Shared, Request::Mention),
            None => {
                adapter.directs.record(message.author.id, message.channel_id);
                let line = rest.trim();
                let request =
                    if line.is_empty() { Request::Mention } else { Request::Text(line.to_owned()) };
                (PlaceKind::Direct, request)
            }
        };
        let nickname = message.member.as_ref().and_then(|member| member.nick.clone());
        adapter.lookup.avatars.record(&message.author);
        adapter.lookup.begin_request(message.author.id, message.guild_id.zip(message.member));
        let reference = message.message_reference;
        let replying_to =
            reference.channel_id.zip(reference.message_id).map(|(channel, id)| RepliedTo {
                message: ids::message(channel, id),
                sent_at: Some(ids::time_of(id.get())),
                is_command: false,
            });
        let incoming = Incoming {
            event: message.id.to_string(),
            at: ids::time_of(message.id.get()),
            account: ids::account(message.author.id),
            name: message.author.name(),
            place: ids::place(message.channel_id),
            kind,
            server: message.guild_id.map(|server| server.to_string()),
            parent: None,
            language: None,
            nickname,
            replying_to,
            moderator: false,
            missing_permissions: Vec::new(),
            request,
        };
        Some(ChatRequest { incoming, channel: message.channel_id })
    }
}

pub(crate) async fn answer(adapter: &Adapter, request: ChatRequest, admission: Admission) {
    let ChatRequest { incoming, channel } = request;
    let (direct, nonce) = (incoming.kind == PlaceKind::Direct, incoming.event.clone());
    let body = match admission {
        Admission::Accepted => reply(adapter, incoming).await,
        Admission::Busy => direct.then(|| adapter.phrase(Language::default(), Phrase::Busy)),
    };
    let Some(mut body) = body else { return };
    let timeout = if direct { DIRECT_TIMEOUT } else { MENTION_TIMEOUT };
    for _ in 0..TRIES {
        let sent = adapter.sender.send(&Call::Post(channel), body.post(&nonce), timeout).await;
        if !sent.is_err_and(|it| it.is_transient() || adapter.drop_refused_emojis(&mut body, &it)) {
            break;
        }
    }
}

async fn reply(adapter: &Adapter, incoming: Incoming) -> Option<Body> {
    // The hand is about to be posted below what was typed; an edit of the old one would be wasted.
    let mut hold = Some(adapter.holds.hold(&incoming.account, None, None));
    let mut handling = std::pin::pin!(adapter.handle(incoming));
    let answer = match tokio::time::timeout(HOLD_TIMEOUT, &mut handling).await {
        Ok(answer) => answer,
        Err(_) => {
            hold.take();
            handling.await
        }
    };
    match answer {
        Answer::Repeat | Answer::Silent | Answer::Thread { .. } => None,
        Answer::Hand { part, note, .. } => {
            adapter.host.outbox().resend(&part, note);
            None
        }
        Answer::Form(form) => Some(adapter.body(form.otherwise)),
        // The command's effect may show only in a channel, so it is confirmed here too.
        Answer::Done(note) | Answer::Note(note) | Answer::Private(note) | Answer::Menu(note) => {
            Some(adapter.body(note))
        }
    }
}
