//! The table before and after play.

use bettler_engine::{Seat, Viewer};

use super::Screen;
use super::results::winners;
use crate::command::{Button, Verb, match_id};
use crate::message::Unpainted;
use crate::port::{Abilities, Action, Content, Emphasis, Text};
use crate::prose::{Locale, say};
use crate::table::{CloseReason, PasswordLock, Play, Rating};

impl Screen<'_> {
    pub(super) fn button(&self, verb: Verb, label: &str, emphasis: Emphasis) -> Action {
        Button::new(verb, self.table.id).labelled(say!(self.locale, label), emphasis)
    }

    /// A button for a command of the game, which needs no table.
    pub(super) fn game_button(&self, verb: Verb, label: &str) -> Action {
        Button::of_game(verb, self.table.game).labelled(say!(self.locale, label), Emphasis::Quiet)
    }

    /// A button that names the match, so that nobody gets ready for a seed that they were not shown.
    pub fn lobby_button(&self, verb: Verb, label: &str, emphasis: Emphasis) -> Action {
        let button = Button::new(verb, self.table.id).with(self.table.match_number);
        button.labelled(say!(self.locale, label), emphasis)
    }

    pub(super) fn lobby(&self) -> Content {
        let (table, locale) = (self.table, self.locale);
        let seats = table.seat_count();
        let ready = table.chairs.iter().filter(|chair| chair.is_ready()).count();
        let seat = |seat: Seat| {
            let number = seat.0 + 1;
            let Some(chair) = table.chairs.get(seat.index()) else {
                return say!(locale, "lobby-seat-free", number);
            };
            let host = chair.who().player() == Some(table.host);
            let ready = match chair.person() {
                _ if chair.is_ready() => "yes",
                Some(person) if person.direct_closed => "invited",
                _ => "no",
            };
            say!(locale, "lobby-seat", number, name = self.names.name(seat), host, ready)
        };
        let headline = self.headline(say!(locale, "lobby-ready", ready, seats));
        let lock = match table.lock {
            PasswordLock::None => Text::default(),
            PasswordLock::Awaited => say!(locale, "lobby-password-awaited"),
            PasswordLock::Hash(_) => say!(locale, "lobby-password"),
        };
        let hinted = table.seats().filter(|(_, chair)| chair.person().is_some_and(|it| it.hints));
        let hinted = Text::join(hinted.map(|(seat, _)| self.names.name(seat)), ", ");
        let rating = match table.rating() {
            Rating::Rated => "rated",
            Rating::Hints => "hints",
            Rating::TooFewPeople => "alone",
            Rating::AcrossPlatforms => "apart",
        };
        let rated = say!(locale, "lobby-rated", rating, hinted, public = table.public);
        let head = Text::paragraphs([
            headline.with_lines(Seat::all(seats).map(seat)),
            Text::lines([self.rules_in_force(), rated, lock, self.side_notes(), self.totals()]),
            Text::lines([say!(locale, "lobby-how"), self.ways_in()]),
            say!(locale, "lobby-seal", hash = Text::plain(table.seed.hash())),
        ]);
        Content::from(head)
            .with_actions(vec![
                self.button(Verb::Join, "button-join", Emphasis::Main),
                self.lobby_button(Verb::Ready, "button-ready", Emphasis::Go),
                self.button(Verb::Leave, "button-leave", Emphasis::Quiet),
                self.game_button(Verb::Rules, "button-rules"),
            ])
            .with_actions(vec![
                self.lobby_button(Verb::Start, "button-start", Emphasis::Go),
                self.button(Verb::Computer, "button-computer", Emphasis::Quiet),
                self.button(Verb::Options, "button-options", Emphasis::Quiet),
            ])
    }

    /// The exact line to type on each platform.
    fn ways_in(&self) -> Text {
        let line = |abilities: &Abilities| {
            let there = Locale::on(self.platforms, &abilities.platform)?;
            let there = there.about(self.table.game).speaking(self.locale.language());
            let here = self.locale.platform().is_some_and(|own| own.platform == abilities.platform);
            let (platform, code) = (Text::plain(&abilities.label), Text::plain(&self.table.code));
            Some(say!(there, "lobby-code", here, platform, code))
        };
        Text::lines(self.platforms.iter().filter(|it| it.other_places).filter_map(line))
    }

    /// The totals of those now seated over this table's matches, from its second match on.
    fn totals(&self) -> Text {
        let totals = self.table.seats().filter_map(|(seat, chair)| {
            let (_, total) =
                self.table.running_totals.iter().find(|(who, _)| *who == chair.who())?;
            Some((seat, *total))
        });
        let mut totals: Vec<_> = totals.collect();
        if totals.is_empty() || self.table.match_number == 1 {
            return Text::default();
        }
        totals.sort_by_key(|(_, total)| -total);
        let line = |(seat, total)| say!(self.locale, "total", name = self.names.name(seat), total);
        say!(self.locale, "evening", totals = Text::join(totals.into_iter().map(line), " · "))
    }

    pub(super) fn finished(&self, play: &Play) -> Unpainted {
        let (table, locale, mode) = (self.table, self.locale, self.table.game.mode());
        let (lineup, profiles) = (table.lineup(), &self.current.profiles);
        let won = play.results().map(|results| winners(&results, &lineup, profiles, locale));
        let headline = self.headline(say!(locale, "standing-finished"));
        let last = self.game_view(play, play.game.show(Viewer::Public, None, &self.names, locale));
        let foot =
            won.unwrap_or_default().with_lines([self.totals(), say!(locale, "finished-how")]);
        let mut actions = vec![
            self.button(Verb::Rematch, "button-rematch", Emphasis::Go),
            self.game_button(Verb::Highscores, "button-highscores"),
        ];
        if mode.has_advice {
            let review = Button::of_room(Verb::Review, match_id(table.id, table.match_number));
            actions.push(review.labelled(say!(locale, "button-review"), Emphasis::Quiet));
        }
        let content =
            Content { moves: last.content.moves, foot, ..headline.into() }.with_actions(actions);
        // With hands, the last deal's result has been shown already.
        Unpainted { picture: last.picture.filter(|_| !mode.has_hands), ..content.into() }
    }

    pub(super) fn closed(&self, reason: CloseReason) -> Text {
        let why = match reason {
            CloseReason::ByHand => "by-hand",
            CloseReason::Idle => "idle",
            CloseReason::Deserted => "deserted",
            CloseReason::Over => "over",
        };
        let headline = self.headline(say!(self.locale, "standing-closed"));
        Text::lines([headline, self.totals(), say!(self.locale, "closed", why)])
    }
}
