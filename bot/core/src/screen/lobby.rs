//! The table before and after play.

use bettler_engine::{Seat, Viewer};

use super::Screen;
use super::results::winners;
use crate::command::{Button, Verb, match_id};
use crate::message::Unpainted;
use crate::port::{Action, Content, Emphasis, Text};
use crate::prose::{Locale, say};
use crate::table::{CloseReason, PasswordLock, Play, Rating};

impl Screen<'_> {
    pub(super) fn button(&self, verb: Verb, label: &str, emphasis: Emphasis) -> Action {
        Button::new(verb, self.table.id).labelled(say!(self.locale, label), emphasis)
    }

    /// A button that names the match, so that nobody gets ready for a seed that they were not shown.
    pub fn lobby_button(&self, verb: Verb, label: &str, emphasis: Emphasis) -> Action {
        Button::new(verb, self.table.id)
            .with(self.table.match_number)
            .labelled(say!(self.locale, label), emphasis)
    }

    pub(super) fn lobby(&self) -> Content {
        let (table, locale) = (self.table, self.locale);
        let seats = table.seat_count();
        let ready = table.chairs.iter().filter(|chair| chair.is_ready()).count();
        let seat = |seat: Seat| match table.chairs.get(seat.index()) {
            None => say!(locale, "lobby-seat-free", number = seat.0 + 1),
            Some(chair) => say!(
                locale,
                "lobby-seat",
                number = seat.0 + 1,
                name = self.names.name(seat),
                host = chair.who().player() == Some(table.host),
                ready = match chair.person() {
                    _ if chair.is_ready() => "yes",
                    Some(person) if person.direct_closed => "invited",
                    _ => "no",
                },
            ),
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
        let head = Text::paragraphs([
            Text::lines([headline].into_iter().chain(Seat::all(seats).map(seat))),
            Text::lines([
                self.rules_in_force(),
                say!(locale, "lobby-rated", rating, hinted, public = table.public),
                lock,
                self.side_notes(),
                self.evening(),
            ]),
            Text::lines([say!(locale, "lobby-how"), self.ways_in()]),
            say!(locale, "lobby-seal", hash = Text::plain(table.seed.hash())),
        ]);
        let rules = Button::of_game(Verb::Rules, table.game)
            .labelled(say!(locale, "button-rules"), Emphasis::Quiet);
        Content::from(head)
            .with_actions(vec![
                self.button(Verb::Join, "button-join", Emphasis::Main),
                self.lobby_button(Verb::Ready, "button-ready", Emphasis::Go),
                self.button(Verb::Leave, "button-leave", Emphasis::Quiet),
                rules,
            ])
            .with_actions(vec![
                self.lobby_button(Verb::Start, "button-start", Emphasis::Go),
                self.button(Verb::Computer, "button-computer", Emphasis::Quiet),
                self.button(Verb::Options, "button-options", Emphasis::Quiet),
            ])
    }

    /// The exact line to type on each platform.
    fn ways_in(&self) -> Text {
        Text::lines(self.platforms.iter().filter(|abilities| abilities.other_places).filter_map(
            |abilities| {
                let there = Locale::on(self.platforms, &abilities.platform)?
                    .about(self.table.game)
                    .speaking(self.locale.language());
                let here =
                    self.locale.platform().is_some_and(|own| own.platform == abilities.platform);
                let (platform, code) =
                    (Text::plain(&abilities.label), Text::plain(&self.table.code));
                Some(say!(there, "lobby-code", here, platform, code))
            },
        ))
    }

    /// The totals of those now seated, once there is more to add up than the match in view.
    fn evening(&self) -> Text {
        let totals = self.table.seats().filter_map(|(seat, chair)| {
            let (_, total) = self.table.evening.iter().find(|(who, _)| *who == chair.who())?;
            Some((seat, *total))
        });
        let mut totals: Vec<_> = totals.collect();
        if totals.is_empty() || self.table.match_number == 1 {
            return Text::default();
        }
        totals.sort_by_key(|(_, total)| -total);
        let totals = totals
            .into_iter()
            .map(|(seat, total)| say!(self.locale, "total", name = self.names.name(seat), total));
        say!(self.locale, "evening", totals = Text::join(totals, " · "))
    }

    pub(super) fn finished(&self, play: &Play) -> Unpainted {
        let (lineup, profiles) = (self.table.lineup(), &self.current.profiles);
        let mode = self.table.game.mode();
        let won = play.results().map(|results| winners(&results, &lineup, profiles, self.locale));
        let headline = self.headline(say!(self.locale, "standing-finished"));
        let last =
            self.game_view(play, play.game.show(Viewer::Public, None, &self.names, self.locale));
        let foot = Text::lines([
            won.unwrap_or_default(),
            self.evening(),
            say!(self.locale, "finished-how"),
        ]);
        let review =
            Button::of_room(Verb::Review, match_id(self.table.id, self.table.match_number));
        let review = review.labelled(say!(self.locale, "button-review"), Emphasis::Quiet);
        let highscores = Button::of_game(Verb::Highscores, self.table.game);
        let content = Content { moves: last.content.moves, foot, ..headline.into() }.with_actions(
            vec![
                self.button(Verb::Rematch, "button-rematch", Emphasis::Go),
                highscores.labelled(say!(self.locale, "button-highscores"), Emphasis::Quiet),
            ]
            .into_iter()
            .chain(mode.has_advice.then_some(review))
            .collect(),
        );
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
        Text::lines([headline, self.evening(), say!(self.locale, "closed", why)])
    }
}
