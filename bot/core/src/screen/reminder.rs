//! The message that tells a player that a table waits for them.

use std::time::Duration;

use bettler_engine::Seat;

use super::Screen;
use crate::command::{Verb, span};
use crate::message::{Address, Part, Purpose, RepostPolicy};
use crate::player::Profile;
use crate::port::{Content, Emphasis, Place, Span, Text};
use crate::prose::say;
use crate::table::{Chair, Person};

impl Screen<'_> {
    pub(super) fn reminder(&self, seat: Seat, person: &Person, reader: &Profile) -> Option<Part> {
        let (table, chair) = (self.table, &self.table.chairs[seat.index()]);
        let (question, appends) = (chair.question()?, self.locale.can(|it| it.appends));
        let reminded_at = question.reminded_at?;
        let is_wanted = match appends {
            // There the hand itself pings, unless it came in quiet hours.
            true => self.locale.can(|it| it.other_places) && question.pings.follow_the_hand(),
            false => !reader.preferences.no_notices,
        };
        if !is_wanted || self.current.plays_for(seat, self.platforms) {
            return None;
        }
        let place = self.place_to_remind(person);
        let account = reader.account.clone();
        let name = match appends {
            true => self.names.name(seat),
            false => {
                let name = self.names.bare(seat).to_owned();
                Span::Mention { account: account.clone(), name }.into()
            }
        };
        // Whoever cannot see the table is not to hear of it.
        let may_name = place.is_none_or(|place| table.attached(place).is_some());
        let which = if may_name { self.game_and_table() } else { Text::default() };
        let text = Text::lines([self.time_left(chair, name), which]);
        let hand = self.button(Verb::Hand, "button-hand", Emphasis::Main);
        let hand = (person.panel.is_some() || table.waits_long()).then_some(hand);
        let body = Content::from(text).with_actions(Vec::from_iter(hand)).into();
        let id = place.map_or("", |place| &place.id);
        let key = format!("reminder:{}:{}:{}:{id}", seat.0, chair.prompts, reminded_at.0);
        let address = place.cloned().map_or(Address::Direct(account), Address::Place);
        let part = Part::new(key, address, Purpose::Reminder, RepostPolicy::Single, body);
        Some(if appends { part.frozen() } else { part })
    }

    /// `None` is their DM. A slow table prefers that to a channel which no longer shows it.
    fn place_to_remind<'p>(&self, person: &'p Person) -> Option<&'p Place> {
        let must_do = !self.table.waits_long() || person.direct_closed;
        person.panel.as_ref().filter(|place| must_do || self.table.attached(place).is_some())
    }

    fn time_left(&self, chair: &Chair, name: Text) -> Text {
        let (table, locale) = (self.table, self.locale);
        let Some(until) = table.timeout(chair) else { return say!(locale, "reminder-bare", name) };
        let soon = match chair.question().and_then(|it| it.reminded_at) {
            Some(at) if table.waits_long() => {
                say!(locale, "reminder-in", length = span(rounded_down(until.since(at)), locale))
            }
            _ => say!(locale, "reminder-soon", clock = span(table.options.clock(), locale)),
        };
        let when = Text::countdown(until, soon);
        match table.ongoing().is_some_and(|play| play.game.window().is_some()) {
            true => say!(locale, "reminder-window", name, when),
            false => say!(locale, "reminder", name, when),
        }
    }
}

/// To minutes, or from three hours on to hours.
fn rounded_down(left: Duration) -> Duration {
    let seconds = left.as_secs().max(60);
    Duration::from_secs(seconds - seconds % if seconds < 3 * 60 * 60 { 60 } else { 60 * 60 })
}
