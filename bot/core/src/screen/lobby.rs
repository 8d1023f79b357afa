//! The table before and after play.

use bettler_engine::{Seat, Viewer};

use super::Screen;
use super::results::{ending_note, winners};
use crate::command::{Button, Verb, match_id};
use crate::games::Shortcut;
use crate::message::Unpainted;
use crate::port::{Abilities, Action, Content, Emphasis, Span, Text};
use crate::prose::{Locale, say};
use crate::table::{Chair, CloseReason, PasswordLock, Person, Play, Rating};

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

    /// Who has a seat, and who is ready.
    fn seating(&self) -> Text {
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
        let more = table.most_seats().saturating_sub(seats);
        let more = (more > 0).then(|| say!(locale, "lobby-more-seats", count = more));
        headline.with_lines(Seat::all(seats).map(seat).chain(more))
    }

    /// How to sit down, and how the match begins.
    fn how_to_begin(&self) -> Text {
        let (table, locale) = (self.table, self.locale);
        let mut others = table.chairs.iter().filter(|it| it.who().player() != Some(table.host));
        let host_waits = table.person(table.host).is_some_and(|host| host.ready.is_none());
        let least = table.options.seats(table.game);
        let start = match table.grows() {
            true if host_waits && table.chairs.len() >= least && others.all(Chair::is_ready) => {
                say!(locale, "lobby-start-awaited")
            }
            true => say!(locale, "lobby-start-grown", least),
            false => say!(locale, "lobby-start"),
        };
        let how = if table.guest_place().is_some() && table.game.mode().has_hands {
            "lobby-how-guest"
        } else {
            "lobby-how"
        };
        Text::join([say!(locale, how), start], " ")
    }

    pub(super) fn seal(&self) -> Text {
        let seal = say!(self.locale, "lobby-seal", hash = Text::plain(self.table.seed.hash()));
        // A script finds the hash by its backticks.
        if self.locale.can(|it| it.scripted) { seal } else { seal.small() }
    }

    pub(super) fn lobby(&self) -> Content {
        let (table, locale) = (self.table, self.locale);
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
        let shortcut = table.game.shortcut(table.options.chosen(), locale);
        let shortcut = shortcut.filter(|_| !locale.can(|it| it.scripted));
        let offered = shortcut.as_ref().map(|it| it.how.clone()).unwrap_or_default();
        let shortcut = shortcut.map(|Shortcut { change, label, .. }| {
            Button::new(Verb::Options, table.id).with(change).labelled(label, Emphasis::Quiet)
        });
        if locale.can(|it| it.scenes) {
            return self.own_lobby(offered, shortcut);
        }
        let head = Text::paragraphs([
            self.seating(),
            Text::lines([self.rules_in_force(), rated, lock, self.side_notes(), self.totals()]),
            Text::lines([self.how_to_begin(), offered, self.ways_in()]),
            self.seal(),
        ]);
        let next = table.waiting.first();
        let for_the_host = [
            self.lobby_button(Verb::Start, "button-start", Emphasis::Go),
            self.button(Verb::Computer, "button-computer", Emphasis::Quiet),
            self.button(Verb::Options, "button-options", Emphasis::Quiet),
        ];
        Content::from(head)
            .with_actions(vec![
                self.button(Verb::Join, "button-join", Emphasis::Main),
                self.lobby_button(Verb::Ready, "button-ready", Emphasis::Go),
                self.button(Verb::Leave, "button-leave", Emphasis::Quiet),
                self.game_button(Verb::Rules, "button-rules"),
            ])
            .with_actions(for_the_host.into_iter().chain(shortcut).collect())
            .with_actions(next.map(|it| self.seating_buttons(it.id)).unwrap_or_default())
    }

    /// Where everyone shares one screen, nobody has to join or to get ready.
    fn own_lobby(&self, offered: Text, shortcut: Option<Action>) -> Content {
        let locale = self.locale;
        let about = Text::from(Span::Strong(locale.of_game("about").to_string()));
        let head = locale.of_game("title").with_lines([Text::paragraphs([
            about.with_lines(self.table.game.mode().is_real_time.then(|| locale.of_game("how"))),
            Text::lines([self.rules_in_force(), offered, self.totals()]),
            self.seal(),
        ])]);
        let actions = [
            self.lobby_button(Verb::Start, "button-start", Emphasis::Go),
            self.game_button(Verb::Rules, "button-rules"),
            self.game_button(Verb::Tutorial, "button-tutorial"),
            self.button(Verb::Options, "button-options", Emphasis::Quiet),
        ];
        Content::from(head).with_actions(actions.into_iter().chain(shortcut).collect())
    }

    /// The lobby of a rematch, for someone who played the last match in their DM.
    pub(super) fn rematch_offer(&self, person: &Person) -> Content {
        let (table, ready) = (self.table, person.ready.is_some());
        let question = say!(self.locale, "rematch-offer", ready);
        let head = Text::paragraphs([
            Text::join([question, self.link_to_table(person)], " "),
            self.seating().with_lines([self.rules_in_force(), self.seal()]),
        ]);
        let starts = table.host == person.id && table.chairs.len() < table.seat_count();
        let actions = [
            Some(Action {
                enabled: !ready,
                ..self.lobby_button(Verb::Ready, "button-ready", Emphasis::Go)
            }),
            starts.then(|| self.lobby_button(Verb::Start, "button-start", Emphasis::Go)),
            Some(self.button(Verb::Leave, "button-leave", Emphasis::Quiet)),
        ];
        Content::from(head).with_actions(actions.into_iter().flatten().collect())
    }

    /// What is left of a lobby that does not turn into the table.
    pub(super) fn past_lobby(&self) -> Text {
        self.headline(say!(self.locale, "standing-begun")).with_lines([self.seal()])
    }

    /// Offers a rematch. Someone who plays alone will see no lobby, and so gets its seal here.
    pub(super) fn another_one(&self) -> Text {
        if self.table.is_arranged() {
            return Text::default();
        }
        let is_alone = self.table.players().count() < 2 && !self.locale.can(|it| it.scripted);
        let seal =
            self.table.next_seed.filter(|_| is_alone).map(|seed| {
                say!(self.locale, "rematch-seal", hash = Text::plain(seed.hash())).small()
            });
        say!(self.locale, "finished-how").with_lines(seal)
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
        let has_code = self.table.guest_place().is_none() && !self.table.is_sought();
        Text::lines(self.platforms.iter().filter(|it| it.other_places && has_code).filter_map(line))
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
        // A screen that draws scenes keeps the result's above this text.
        let won = play.results().map(|results| match locale.can(|it| it.scenes) {
            true => Text::lines(ending_note(&results, locale)),
            false => winners(&results, &lineup, profiles, locale),
        });
        let headline = match locale.can(|it| it.scenes) {
            true => locale.of_game("title"),
            false => self.headline(say!(locale, "standing-finished")),
        };
        let last = play.game.show(Viewer::Public, None, &self.names, locale);
        let mut last = self.game_view(play, last, Text::default());
        // The result has a picture of its own. Only a scene is shown before that.
        let shows_last = locale.can(|it| it.scenes);
        last.content.moves.retain(|_| shows_last || last.picture.is_none());
        // This is no part of the result's caption, which some clients hide.
        let tells_how = locale.can(|it| it.appends && it.pictures) && !table.is_concealed();
        let how = tells_how.then(|| say!(locale, "result-how"));
        let foot = won.unwrap_or_default().with_lines([self.totals()]).with_lines(how);
        let foot = foot.with_lines([self.another_one()]);
        let mut actions = Vec::from_iter(self.results_button());
        if !table.is_arranged() {
            actions.push(self.button(Verb::Rematch, "button-rematch", Emphasis::Go));
            actions.push(self.game_button(Verb::Highscores, "button-highscores"));
        }
        if mode.has_advice {
            let review = Button::of_room(Verb::Review, match_id(table.id, table.match_number));
            actions.push(review.labelled(say!(locale, "button-review"), Emphasis::Quiet));
        }
        actions.extend(self.privacy_button());
        let content =
            Content { moves: last.content.moves, foot, ..headline.into() }.with_actions(actions);
        Unpainted { picture: last.picture.filter(|_| shows_last), ..content.into() }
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
