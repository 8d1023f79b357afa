//! Lines about what is not a move: votes, newcomers who ask for a seat, watchers, outages
//! and clocks that stand still.

use bettler_engine::{Seat, Time};

use super::Screen;
use super::refusal::how_to_call_off;
use crate::command::{Button, Verb};
use crate::ids::{Occupant, PlayerId};
use crate::port::{Action, Content, Emphasis, Text};
use crate::prose::say;
use crate::table::{Motion, Options};

/// More would not fit one message beside eight seats.
const MOTIONS_SHOWN: usize = 2;

impl Screen<'_> {
    /// The name of anyone whom the table knows, seated or not.
    pub(super) fn name(&self, player: PlayerId) -> Text {
        let alone = || self.current.profiles.names(&[Occupant::Person(player)], self.locale);
        self.table.seat_of(player).map_or_else(|| alone().name(Seat(0)), |it| self.names.name(it))
    }

    pub(super) fn names_of(&self, players: &[PlayerId]) -> Text {
        Text::join(players.iter().map(|&player| self.name(player)), ", ")
    }

    /// The lines that everyone at the table sees, for as long as they hold.
    pub(super) fn side_notes(&self) -> Text {
        let (table, locale) = (self.table, self.locale);
        let about = |key, players: Vec<PlayerId>| {
            (!players.is_empty())
                .then(|| say!(locale, key, names = self.names_of(&players), count = players.len()))
        };
        let stopping = table.ongoing().is_some_and(|play| play.stopping);
        let motions = table.open_motions().into_iter();
        let motions = motions.filter(|it| !(stopping && *it == Motion::Stop)).take(MOTIONS_SHOWN);
        let motions = motions.map(|motion| self.motion(motion, &table.votes_for(motion)));
        let lines = [
            Some(self.stopped_clocks()),
            stopping.then(|| say!(locale, "last-deal", deal = locale.of_game("this-deal"))),
            about("asks-for-seat", table.asking_for_seats()),
            Some(self.waiting_list()),
            about("watching", table.watchers()),
        ];
        Text::lines(motions.chain(lines.into_iter().flatten()))
    }

    fn motion(&self, motion: Motion, by: &[PlayerId]) -> Text {
        let (what, object) = match motion {
            Motion::Stop => ("stop", self.locale.of_game("this-deal")),
            Motion::CallOff => ("call-off", Text::default()),
            Motion::Pause => ("pause", Text::default()),
            Motion::Remove(player) => ("remove", self.name(player)),
        };
        say!(self.locale, "motion", names = self.names_of(by), count = by.len(), what, object)
    }

    /// Asks a player to agree.
    pub(super) fn proposal(&self, motion: Motion, by: PlayerId) -> Content {
        let id = self.table.id;
        let (button, command) = match motion {
            Motion::Stop | Motion::CallOff => (Button::new(Verb::Stop, id), "stop".to_owned()),
            Motion::Pause => (Button::new(Verb::Pause, id), "pause".to_owned()),
            Motion::Remove(player) => {
                let button = Button::for_occupant(Verb::Kick, id, Occupant::Person(player));
                (button, format!("kick #{}", player.tag()))
            }
        };
        let how = say!(self.locale, "motion-how", command = Text::plain(command));
        Content::from(Text::lines([self.motion(motion, &[by]), how]))
            .with_actions(vec![button.labelled(say!(self.locale, "button-agree"), Emphasis::Go)])
    }

    pub(super) fn stop_button(&self) -> Action {
        let label = match self.table.cut_off_since() {
            Some(_) => say!(self.locale, "button-call-off"),
            None => say!(self.locale, "button-stop", deal = self.locale.of_game("this-deal")),
        };
        Button::new(Verb::Stop, self.table.id).labelled(label, Emphasis::Quiet)
    }

    /// Tells those who can be reached what they may do.
    pub(super) fn cut_off(&self, players: &[PlayerId], since: Time) -> Content {
        let how = how_to_call_off(self.table.may_be_called_off_at(since), self.locale);
        let button = self.button(Verb::Stop, "button-call-off", Emphasis::Danger);
        Content::from(Text::lines([self.waiting_for(players), how])).with_actions(vec![button])
    }

    pub(super) fn waiting_for(&self, players: &[PlayerId]) -> Text {
        say!(self.locale, "cut-off", names = self.names_of(players))
    }

    /// Asks the host to add a seat for `player`.
    pub(super) fn request_for_seat(&self, player: PlayerId) -> Content {
        let how = say!(self.locale, "admit-how", tag = Text::plain(player.tag()));
        let asks = say!(self.locale, "asks-for-seat", names = self.name(player), count = 1);
        Content::from(Text::lines([asks, self.with_one_more_seat(), how]))
            .with_actions(self.admit_buttons(player).into())
    }

    pub(super) fn admit_buttons(&self, player: PlayerId) -> [Action; 2] {
        let button = |verb, label, emphasis| {
            let label = say!(self.locale, label, name = self.name(player));
            Button::for_occupant(verb, self.table.id, Occupant::Person(player))
                .labelled(label, emphasis)
        };
        let admit = button(Verb::Admit, "button-admit", Emphasis::Go);
        [admit, button(Verb::Kick, "button-turn-away", Emphasis::Danger)]
    }

    /// What one more seat would change.
    pub fn with_one_more_seat(&self) -> Text {
        let (game, locale) = (self.table.game, self.locale);
        let [now, then] = self.table.with_one_more_seat();
        let dealing = |options: &Options| game.start(options.chosen()).map(|it| it.dealing(locale));
        let before = now.values(game, false);
        let changed = then.values(game, false).into_iter().filter(|value| !before.contains(value));
        let changed = changed.map(|(option, value)| self.option(option, &value));
        let changes = Text::join(changed.chain(dealing(&then)), " · ");
        say!(locale, "one-more-seat", changes)
    }

    /// Says what closing the table would cost `player`, before it is done. Where the table is not
    /// shown, a typed answer could be taken for another, so it `names_table` with its code.
    pub fn resignation_question(self, player: PlayerId, names_table: bool) -> Content {
        let screen = if names_table { self.private() } else { self };
        screen.ask_to_resign(player)
    }

    fn ask_to_resign(&self, player: PlayerId) -> Content {
        let (table, locale) = (self.table, self.locale);
        let others = table.players().any(|person| person.id != player);
        let hand = table.ongoing().is_some_and(|it| it.is_dealt() && it.game.scorecard().by_hand);
        let company = match others {
            _ if table.is_solo() => "solo",
            true => "others",
            false => "gone",
        };
        let stops = table.game.mode().can_stop_early
            && !table.is_arranged()
            && table.check_playing(player).is_ok();
        let instead =
            stops.then(|| say!(locale, "resign-or-stop", deal = locale.of_game("this-deal")));
        let share = (others || table.is_solo())
            && table.ongoing().is_some_and(|it| it.game.scorecard().possible.is_some());
        let question = say!(locale, "resign-question", company, hand, share);
        let (name, code) = match self.is_private {
            true => (self.game_and_table(), Text::plain(format!(" {}", table.code))),
            false => Default::default(),
        };
        let lines = [name, question, instead.unwrap_or_default(), say!(locale, "resign-how", code)];
        // It names the match, so that it cannot give up a later one.
        let resign = self.lobby_button(Verb::Close, "button-resign", Emphasis::Danger);
        Content::from(Text::lines(lines))
            .with_actions(stops.then(|| self.stop_button()).into_iter().chain([resign]).collect())
    }
}
