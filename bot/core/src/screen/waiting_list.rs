//! What a lobby says of those who wait, of the larger game that it can switch to, and of changes.

use super::Screen;
use crate::command::{Button, Verb};
use crate::ids::PlayerId;
use crate::port::{Action, Content, Emphasis, Text};
use crate::prose::say;
use crate::table::{LobbyNews, Options};

impl Screen<'_> {
    /// Who waits in the lobby, and what the host can do for them.
    pub(super) fn waiting_list(&self) -> Text {
        let waiting: Vec<_> = self.table.waiting.iter().map(|person| person.id).collect();
        if waiting.is_empty() || !self.table.is_open() {
            return Text::default();
        }
        Text::join([self.want_to_play(&waiting), self.ways_to_seat(waiting[0], false)], " ")
    }

    fn want_to_play(&self, players: &[PlayerId]) -> Text {
        say!(self.locale, "want-to-play", names = self.names_of(players), count = players.len())
    }

    /// What the host can do for `player`, said to the host if it is their `own` message.
    pub fn ways_to_seat(&self, player: PlayerId, own: bool) -> Text {
        let (table, locale) = (self.table, self.locale);
        let Some(larger) = table.game.larger() else { return Text::default() };
        let (game, most) = (locale.about(larger).of_game("title"), Options::seat_limit(larger));
        let (adds, tag) = (table.can_add_seat(), Text::plain(player.tag()));
        let typed = (!locale.can(|it| it.buttons)).then(|| say!(locale, "switch-how", adds, tag));
        let ways = say!(locale, "switch-offer", own, adds, game, most);
        Text::join([ways, typed.unwrap_or_default()], " ")
    }

    /// The host's ways to seat `player`, if they wait in the lobby.
    pub(super) fn seating_buttons(&self, player: PlayerId) -> Vec<Action> {
        let (table, locale) = (self.table, self.locale);
        let waits = table.is_open() && table.is_waiting(player);
        let Some(larger) = table.game.larger().filter(|_| waits) else { return Vec::new() };
        let [admit, _] = self.admit_buttons(player);
        let label = say!(locale, "button-switch", game = locale.about(larger).of_game("title"));
        let switch = Button::new(Verb::Switch, table.id).with(table.match_number);
        let admit = table.can_add_seat().then_some(admit);
        admit.into_iter().chain([switch.labelled(label, Emphasis::Go)]).collect()
    }

    /// Asks the host to make room for `player`.
    pub(super) fn offer_to_switch(&self, player: PlayerId) -> Content {
        let (asks, mut actions) = (self.want_to_play(&[player]), self.seating_buttons(player));
        // It may be sent after a restart, when the matter is settled.
        if actions.is_empty() {
            return asks.into();
        }
        let [_, turn_away] = self.admit_buttons(player);
        actions.push(turn_away);
        Content::from(Text::join([asks, self.ways_to_seat(player, true)], " "))
            .with_actions(actions)
    }

    /// In a DM, whoever has a seat can get ready on the spot.
    pub(super) fn lobby_news(&self, news: LobbyNews, mentions: Text, is_direct: bool) -> Content {
        let (locale, table) = (self.locale, self.title());
        let no_seat = |why| say!(locale, "news-no-seat", table = table.clone(), why);
        let (text, may_get_ready) = match news {
            LobbyNews::Switched(game) => {
                let game = locale.about(game).of_game("title");
                (say!(locale, "news-switched", table, game), true)
            }
            LobbyNews::Grown => (say!(locale, "news-grown"), true),
            LobbyNews::Slow(news) => self.slow_news(news),
            LobbyNews::Seated => (say!(locale, "news-seated", table), true),
            LobbyNews::Begun => (no_seat("begun"), false),
            LobbyNews::Locked => (no_seat("locked"), false),
            LobbyNews::ShutOut => (no_seat("shut-out"), false),
        };
        let asks = may_get_ready && self.table.is_open();
        let how = if asks { say!(locale, "news-how") } else { Text::default() };
        let text = Text::join([Text::join([mentions, text], ": "), how], " ");
        if !(asks && is_direct) {
            return text.into();
        }
        Content::from(text.with_lines([self.seal()])).with_actions(vec![
            self.lobby_button(Verb::Ready, "button-ready", Emphasis::Go),
            self.button(Verb::Leave, "button-leave", Emphasis::Quiet),
        ])
    }
}
