//! The table before and after play.

use bettler_engine::{Seat, Viewer};

use super::Screen;
use super::results::winners;
use crate::command::{Button, Verb, match_id};
use crate::outbox::Sheet;
use crate::port::{Action, Content, Emphasis, Text};
use crate::prose::{Words, say};
use crate::table::{Closing, Lock, Play, Rating};

impl Screen<'_> {
    pub(super) fn button(&self, verb: Verb, label: &str, emphasis: Emphasis) -> Action {
        Button::new(verb, self.table.id).labelled(say!(self.words, label), emphasis)
    }

    /// Ready and Start name the match, so that nobody is ready for a seed they were not shown.
    pub(crate) fn lobby_button(&self, verb: Verb, label: &str, emphasis: Emphasis) -> Action {
        Button::new(verb, self.table.id)
            .with(self.table.match_number)
            .labelled(say!(self.words, label), emphasis)
    }

    pub(super) fn lobby(&self) -> Content {
        let (table, words) = (self.table, self.words);
        let seats = table.seat_count();
        let ready = table.chairs.iter().filter(|chair| chair.is_ready()).count();
        let seat = |seat: Seat| match table.chairs.get(seat.index()) {
            None => say!(words, "lobby-seat-free", number = seat.0 + 1),
            Some(chair) => say!(
                words,
                "lobby-seat",
                number = seat.0 + 1,
                name = self.company.name(seat),
                host = chair.who().player() == Some(table.host),
                ready = match chair.person() {
                    _ if chair.is_ready() => "yes",
                    Some(person) if person.direct_closed => "invited",
                    _ => "no",
                },
            ),
        };
        let headline = self.headline(say!(words, "lobby-ready", ready = ready, seats = seats));
        let lock = match table.lock {
            Lock::None => Text::default(),
            Lock::Awaited => say!(words, "lobby-password-awaited"),
            Lock::Hash(_) => say!(words, "lobby-password"),
        };
        let hinted = table.seats().filter(|(_, chair)| chair.person().is_some_and(|it| it.hints));
        let hinted = Text::join(hinted.map(|(seat, _)| self.company.name(seat)), ", ");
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
                say!(words, "lobby-rated", rating = rating, hinted = hinted, public = table.public),
                lock,
                self.goings_on(),
                self.evening(),
            ]),
            Text::lines([say!(words, "lobby-how"), self.ways_in()]),
            say!(words, "lobby-seal", hash = Text::plain(table.seed.hash())),
        ]);
        let rules = Button::of_game(Verb::Rules, table.game)
            .labelled(say!(words, "button-rules"), Emphasis::Quiet);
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
                let there = Words::on(self.platforms, &abilities.platform)?
                    .about(self.table.game)
                    .speaking(self.words.language());
                let here =
                    self.words.platform().is_some_and(|own| own.platform == abilities.platform);
                let (platform, code) =
                    (Text::plain(&abilities.label), Text::plain(&self.table.code));
                Some(say!(there, "lobby-code", here = here, platform = platform, code = code))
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
        let totals = totals.into_iter().map(|(seat, total)| {
            say!(self.words, "total", name = self.company.name(seat), total = total)
        });
        say!(self.words, "evening", totals = Text::join(totals, " · "))
    }

    pub(super) fn finished(&self, play: &Play) -> Sheet {
        let (lineup, cast) = (self.table.lineup(), &self.stand.cast);
        let won = play.results().map(|results| winners(&results, &lineup, cast, self.words));
        let headline = self.headline(say!(self.words, "standing-finished"));
        let last =
            self.sheet(play, play.game.show(Viewer::Public, None, &self.company, self.words));
        let foot = Text::lines([
            won.unwrap_or_default(),
            self.evening(),
            say!(self.words, "finished-how"),
        ]);
        let review =
            Button::of_room(Verb::Review, match_id(self.table.id, self.table.match_number));
        let review = review.labelled(say!(self.words, "button-review"), Emphasis::Quiet);
        let highscores = Button::of_game(Verb::Highscores, self.table.game);
        let content = Content { moves: last.content.moves, foot, ..headline.into() }.with_actions(
            vec![
                self.button(Verb::Rematch, "button-rematch", Emphasis::Go),
                highscores.labelled(say!(self.words, "button-highscores"), Emphasis::Quiet),
            ]
            .into_iter()
            .chain(play.race.is_none().then_some(review))
            .collect(),
        );
        // A race has been played without pictures, and ends with one.
        Sheet { picture: last.picture.filter(|_| play.race.is_some()), ..content.into() }
    }

    pub(super) fn closed(&self, closing: Closing) -> Text {
        let why = match closing {
            Closing::ByHand => "by-hand",
            Closing::Idle => "idle",
            Closing::Deserted => "deserted",
            Closing::Over => "over",
        };
        let headline = self.headline(say!(self.words, "standing-closed"));
        Text::lines([headline, self.evening(), say!(self.words, "closed", why = why)])
    }
}
