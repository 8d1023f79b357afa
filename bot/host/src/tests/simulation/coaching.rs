//! Someone whose match is over goes through its review and another try, in their DM.

use bettler_core::port::{Account, Content, Request};
use bettler_core::table::{Stage, Table};
use rand::seq::IteratorRandom;

use super::super::chat::{account, direct};
use super::people::{Event, PEOPLE};
use super::run::{Run, Theme};

const STEPS: u32 = 12;
/// The buttons that lead on to another try, and the words after which the same is typed.
const LABELS: [&str; 2] = ["Mistake 1", "Try again"];
const TYPED: [(&str, &str); 2] = [("!review 1 1", "shows"), ("!retry", "lets")];

pub(super) struct Student {
    who: Account,
    next: Option<Request>,
    steps_left: u32,
}

impl Run {
    pub(super) fn study(&mut self) -> Option<Event> {
        if self.student.is_none() && matches!(self.theme, Theme::Usual | Theme::Busy) {
            let is_over =
                |it: &&Table| matches!(it.stage, Stage::Finished(_)) && it.game.mode().has_advice;
            let table = self.committed.all().find(is_over)?;
            let mut people = PEOPLE.map(account).into_iter();
            let who = people.find(|it| table.seat_of(self.committed.player(it)).is_some())?;
            let next = Some(Request::Text("review".into()));
            self.student = Some(Student { who, next, steps_left: STEPS });
        }
        let student = self.student.as_mut()?;
        let (who, request) = (student.who.clone(), student.next.take()?);
        student.steps_left = student.steps_left.checked_sub(1)?;
        Some(self.event(&who, direct(&who), request))
    }

    /// Whether `content` is a page of the student's. If so, they take their next step from it.
    pub(super) fn read_as_student(&mut self, event: &Event, content: &Content) -> bool {
        let (text, incoming) = (content.text().to_string(), &event.incoming);
        let Some(student) = self.student.as_mut().filter(|it| incoming.place == direct(&it.who))
        else {
            return false;
        };
        let pages = ["knowing only what you knew", "You chose ", "Another try", "This time you"];
        if !pages.iter().any(|words| text.contains(words)) {
            return false;
        }
        let actions = content.actions.iter().flatten().filter(|it| it.enabled);
        let onward = actions.clone().find(|it| LABELS.contains(&it.label.as_str()));
        let pressed = onward.or(actions.choose(&mut self.rng));
        let command = TYPED.iter().find_map(|(start, end)| {
            Some(text[text.find(start)? + 1..].split_once(end)?.0.to_owned())
        });
        let offer = || Some(text.split_once("You can type: ")?.1.split([',', '\n']).next()?.into());
        let typed = command.or_else(offer).map(Request::Text);
        student.next = pressed.map(|it| Request::Press(it.id.clone())).or(typed);
        true
    }
}
