//! Commands that fit several tables, kept until their giver says which one they meant.

use std::time::Duration;

use bettler_core::command::ParsedRequest;
use bettler_core::port::{Account, Incoming, Request};
use bettler_engine::Time;
use dashmap::DashMap;

const ANSWER_WITHIN: Duration = Duration::from_secs(5 * 60);

/// At most one for each account. A restart drops them, and an answer then only shows its table.
#[derive(Default)]
pub(crate) struct Questions(DashMap<Account, (Time, Question)>);

pub(crate) struct Question {
    /// Its buttons carry this.
    pub(crate) id: String,
    pub(crate) parsed: ParsedRequest,
    pub(crate) request: Request,
    /// When the command was given, so that a move never answers a later turn.
    pub(crate) at: Time,
}

impl Questions {
    pub(crate) fn keep(&self, account: &Account, question: Question, now: Time) {
        self.0.retain(|_, (until, _)| *until > now);
        self.0.insert(account.clone(), (now + ANSWER_WITHIN, question));
    }

    /// The question that `incoming` may answer: for a press the one with this `id`, and else any.
    /// So whatever is typed next ends a question, and no later line is taken for its answer.
    pub(crate) fn take(
        &self,
        incoming: &Incoming,
        id: Option<&str>,
        now: Time,
    ) -> Option<Question> {
        let is_press = matches!(incoming.request, Request::Press(_));
        let is_meant = |_: &_, (_, it): &(Time, Question)| !is_press || id == Some(&it.id);
        let (_, (until, question)) = self.0.remove_if(&incoming.account, is_meant)?;
        (until > now).then_some(question)
    }
}
