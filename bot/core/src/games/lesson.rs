//! Lessons: prepared deals that the real rules play, up to each of the learner's questions.

use bettler_engine::record::Record;
use bettler_engine::{Seat, Tick, Time};
use serde_json::Value;

use super::AnyMatch;
use crate::ids::GameKind;

/// In a timed game, stands for letting the next deadline come.
pub const WAIT: &str = "wait";

/// One deal of a lesson. The learner has seat 0.
pub(super) struct Example {
    /// A [`Record`] with the options and the deal.
    pub(super) record: fn() -> Value,
    pub(super) script: &'static [Line],
}

pub(super) enum Line {
    Move(u8, &'static str),
    Wait,
    /// The name in the messages `GAME-lesson-NAME`, `…-right` and `…-again`, and the beginnings of
    /// the answers that are right. The first is a whole one, and the script goes on with it.
    Ask(&'static str, &'static [&'static str]),
}

pub struct Question {
    /// As it stands when the learner is asked.
    pub game: AnyMatch,
    pub now: Time,
    pub name: &'static str,
    right: &'static [&'static str],
}

impl Question {
    /// `answer` is as a record spells it.
    pub fn takes(&self, answer: &str) -> bool {
        self.right.iter().any(|right| answer.starts_with(right))
    }

    /// One of the right answers.
    pub fn solution(&self) -> &'static str {
        self.right[0]
    }
}

impl GameKind {
    /// `None` if a script breaks the rules.
    pub fn lesson(self) -> Option<Vec<Question>> {
        let mut questions = Vec::new();
        for example in self.listing().lesson {
            let mut game =
                self.replay(&serde_json::from_value::<Record>((example.record)()).ok()?)?;
            let mut now = Time(0);
            for line in example.script {
                for seat in Seat::all(game.seats()) {
                    game.tick(Tick::Shown(seat), now);
                }
                let (seat, notation) = match *line {
                    Line::Move(seat, notation) => (Seat(seat), notation),
                    Line::Wait => (Seat(0), WAIT),
                    Line::Ask(name, right) => {
                        questions.push(Question { game: game.clone(), now, name, right });
                        (Seat(0), *right.first()?)
                    }
                };
                if notation == WAIT {
                    now = game.deadline()?;
                    game.tick(Tick::Wake, now);
                } else {
                    game.act(seat, notation, None, now).ok()?;
                }
            }
        }
        Some(questions)
    }
}

/// Cards with spaces between them, as a record lists them.
pub(super) fn cards(text: &str) -> Vec<&str> {
    text.split(' ').collect()
}
