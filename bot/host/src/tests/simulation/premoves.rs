//! People who choose moves ahead, and think better of it.

use bettler_core::command::{self, Button, Command, Verb};
use bettler_core::player::Profiles;
use bettler_core::port::{Account, Request};
use bettler_core::prose::Locale;
use bettler_core::screen::Screen;
use bettler_core::table::{CommittedTable, PremoveRequest, Table};
use bettler_engine::Seat;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::super::chat::direct;
use super::network::is_plain;
use super::people::Event;
use super::run::Run;

impl Run {
    pub(super) fn premove(&mut self, who: &Account, table: &Table, seat: Seat) -> Option<Event> {
        let chair = &table.chairs[seat.index()];
        let has_one = !chair.premoves().is_empty() || chair.due_premove().is_some();
        let (id, notation) = match has_one && self.rng.random() {
            true => (Button::new(Verb::Premove, table.id).with(PremoveRequest::Off).id(), None),
            false => self.offered_premove(table, seat).map(|(id, it)| (id, Some(it)))?,
        };
        let line = format!("{} premove {}", table.code, notation.as_deref().unwrap_or("off"));
        let request =
            if is_plain(&who.platform) { Request::Text(line) } else { Request::Press(id) };
        let event = self.event(who, direct(who), request);
        self.committed.choices.sent.insert(event.incoming.event.clone(), notation);
        Some(event)
    }

    /// A button of the note that `seat` would be shown, and the move that it stands for.
    fn offered_premove(&mut self, table: &Table, seat: Seat) -> Option<(String, String)> {
        table.premove_trick(seat)?;
        let current = CommittedTable::new(table.clone(), Profiles::default(), 0);
        let locale = Locale::on(&self.platforms, &self.platforms[0].platform)?;
        let menu = Screen::new(&current, locale, &self.platforms).premove_menu(seat, false);
        let offered = menu.actions.concat().into_iter().filter_map(|action| {
            let parsed = command::parse(&Request::Press(action.id.clone())).ok()?;
            let Command::Premove { choice } = parsed.command else { return None };
            let PremoveRequest::Pressed(_, it) = PremoveRequest::pressed(&choice)? else {
                return None;
            };
            (!it.notation.is_empty()).then_some((action.id, it.notation))
        });
        offered.collect::<Vec<_>>().choose(&mut self.rng).cloned()
    }
}
