//! Premoves on the hand, and the private note in which they are chosen.
//!
//! The hand has one button, which opens that note. If it had a button for each premove, they would
//! change places with the moves whenever a turn begins or ends, under a finger that is on its way.

use bettler_engine::{Seat, Time, Viewer};

use super::Screen;
use super::hand::ROW;
use crate::command::{Button, Verb};
use crate::games::{MoveRefusal, Premove, PremoveOffer};
use crate::ids::PlayerId;
use crate::port::{Action, Content, Emphasis, Text};
use crate::prose::{Locale, say};
use crate::table::{Play, PremoveRefusal, PremoveRequest};

impl Screen<'_> {
    /// What `seat` has chosen and may choose. Without buttons, it says how only if it `explains`.
    pub fn premove_menu(self, seat: Seat, explains: bool) -> Content {
        self.private().menu(seat, explains)
    }

    fn menu(&self, seat: Seat, explains: bool) -> Content {
        let (locale, chair) = (self.locale, &self.table.chairs[seat.index()]);
        let Some(play) = self.table.ongoing() else { return Content::default() };
        let game = play.game.show(Viewer::Seat(seat), None, &self.names, locale);
        let trick = self.table.premove_trick(seat);
        let PremoveOffer { groups, how } =
            trick.map(|_| play.game.offer_premoves(seat, locale)).unwrap_or_default();
        let chosen = match self.due_premove_note(play, seat) {
            Some(due) => due,
            None if !chair.premoves().is_empty() => self.premove_notes(play, seat),
            None if trick.is_some() => say!(locale, "premove-none"),
            None => say!(locale, "premove-nothing", asked = chair.question().is_some()),
        };
        let (buttons, has_any) = (locale.can(|it| it.buttons), self.has_premoves(seat));
        let how = Some(how).filter(|_| explains || buttons);
        let off = (has_any && !buttons).then(|| say!(locale, "premove-how-off"));
        let text = Text::paragraphs([
            Text::lines([
                self.headline(say!(locale, "button-premove")),
                self.on_table(game.heading, game.on_table),
                game.cards,
            ]),
            Text::lines([chosen].into_iter().chain(how).chain(off)),
        ]);
        let button =
            |request: PremoveRequest| Button::new(Verb::Premove, self.table.id).with(request);
        let toggle = |(premove, card): (Premove, Text)| {
            let chosen = chair.premoves().contains(&premove);
            let notation = if chosen { String::new() } else { premove.notation };
            let request = PremoveRequest::Pressed(trick?, Premove { notation, ..premove });
            let emphasis = if chosen { Emphasis::Go } else { Emphasis::Quiet };
            Some(button(request).labelled(say!(locale, "button-toggle", card, chosen), emphasis))
        };
        let mut groups: Vec<Vec<_>> =
            groups.into_iter().map(|it| it.into_iter().filter_map(toggle).collect()).collect();
        if groups.iter().map(|group| group.len().div_ceil(ROW)).sum::<usize>() >= ROW {
            groups = vec![groups.concat()];
        }
        let off = button(PremoveRequest::Off)
            .labelled(say!(locale, "button-premove-off"), Emphasis::Danger);
        groups
            .extend((has_any || trick.is_some()).then(|| vec![Action { enabled: has_any, ..off }]));
        groups.into_iter().filter(|_| buttons).fold(text.into(), Content::with_actions)
    }

    fn has_premoves(&self, seat: Seat) -> bool {
        let chair = &self.table.chairs[seat.index()];
        !chair.premoves().is_empty() || chair.due_premove().is_some()
    }

    fn premove_button(&self, seat: Seat) -> Action {
        let enabled = self.has_premoves(seat) || self.table.premove_trick(seat).is_some();
        Action { enabled, ..self.button(Verb::Premove, "button-premove", Emphasis::Quiet) }
    }

    /// At a fast table it is behind More, until there is something to take back.
    pub(super) fn premove_button_on_hand(&self, play: &Play, seat: Seat) -> Option<Action> {
        let is_of_use = !play.solo && (self.table.is_slow() || self.has_premoves(seat));
        is_of_use.then(|| self.premove_button(seat))
    }

    pub(super) fn premove_button_in_menu(&self, player: PlayerId) -> Option<Action> {
        self.table.ongoing().filter(|play| !play.solo)?;
        Some(self.premove_button(self.table.seat_of(player)?)).filter(|button| button.enabled)
    }

    /// Where there are no buttons, a slow table's hand says that premoves exist.
    pub(super) fn premove_tip(&self, play: &Play) -> Text {
        let is_of_use = self.table.is_slow() && !play.solo && !self.locale.can(|it| it.buttons);
        if is_of_use { say!(self.locale, "premove-tip") } else { Text::default() }
    }

    pub(super) fn due_premove_note(&self, play: &Play, seat: Seat) -> Option<Text> {
        let due = self.table.chairs[seat.index()].due_premove()?;
        let premove = play.game.tell_premove(seat, due, self.locale);
        Some(say!(self.locale, "premove-due", premove))
    }

    /// The premove that has lapsed and why, and those that wait.
    pub(super) fn premove_notes(&self, play: &Play, seat: Seat) -> Text {
        let (locale, chair) = (self.locale, &self.table.chairs[seat.index()]);
        let tell = |premove| play.game.tell_premove(seat, premove, locale);
        let lapsed = chair.question().and_then(|it| it.lapsed.as_ref()).map(|premove| {
            let why = match play.game.clone().act(seat, &premove.notation, None, Time::default()) {
                Err(MoveRefusal::Rule(rule)) => rule.explain(&self.names, locale),
                _ => Text::default(),
            };
            Text::join([say!(locale, "premove-lapsed", premove = tell(premove)), why], " ")
        });
        let waiting = chair.premoves().iter().filter(|it| Some(*it) != chair.due_premove());
        let premoves = Text::join(waiting.map(tell), "; ");
        let waiting = (!premoves.is_empty()).then(|| say!(locale, "premove-set", premoves));
        Text::lines(lapsed.into_iter().chain(waiting))
    }
}

pub(super) fn refusal(refusal: &PremoveRefusal, locale: Locale) -> Text {
    match refusal {
        PremoveRefusal::NotInThisGame => say!(locale, "refused-premove-race"),
        PremoveRefusal::YourTurn => say!(locale, "refused-premove-your-turn"),
        PremoveRefusal::Stale => say!(locale, "refused-premove-stale"),
        PremoveRefusal::NotOpen => say!(locale, "refused-premove-not-open"),
    }
}
