//! The messages of a night that are sent once.

use super::listing::signed;
use super::{Correction, Night, Roster};
use crate::ids::PlayerId;
use crate::port::{Content, Text};
use crate::prose::{Locale, say};

#[derive(Clone)]
pub enum News {
    Reminder,
    CheckIn,
    /// In the thread of the table with this index.
    Seated(usize),
    /// In a DM, which on some platforms has to be accepted before the cards can come.
    SignedUp,
    /// They were not there at the end of a round.
    Absent,
    /// They sit at another table, and so cannot be seated.
    Busy,
    /// For this player, who sees none of its places.
    Over(PlayerId),
    CalledOff,
    /// The table with this index has met a fault, and its scores cannot be read.
    TableLost(usize),
    Paused {
        by: Text,
        is_paused: bool,
    },
    Substituted {
        by: Text,
        out: PlayerId,
        substitute: Option<PlayerId>,
    },
    Ended {
        by: Text,
    },
    Corrected {
        by: Text,
        correction: Correction,
        reason: String,
    },
}

impl News {
    /// `mentions` name those whom it is for, in a shared place.
    pub fn content(
        &self,
        night: &Night,
        roster: &Roster,
        mentions: Text,
        locale: Locale,
    ) -> Content {
        let (title, code) = (night.title(locale), Text::plain(&night.code));
        let when = night.start_in_words(locale).unwrap_or_default();
        let text = match self.clone() {
            News::Reminder => say!(locale, "club-news-reminder", title, when),
            News::CheckIn => say!(locale, "club-news-check-in", title, when, code),
            News::Seated(index) => {
                let (round, length) =
                    (night.rounds.len(), crate::command::span(night.format.length(), locale));
                say!(locale, "club-news-seated", round, table = index + 1, length)
            }
            News::SignedUp => say!(locale, "club-news-signed-up", title),
            News::Absent => say!(locale, "club-news-absent", title, code),
            News::Over(player) => {
                let lines = night.standings();
                let place = lines.iter().find(|it| it.player == player).map_or(0, |it| it.place);
                say!(locale, "club-news-over", title, place, places = lines.len())
            }
            News::CalledOff => say!(locale, "club-news-called-off", title),
            News::TableLost(index) => {
                say!(locale, "club-news-table-lost", title, table = index + 1)
            }
            News::Busy => say!(locale, "club-news-busy", title),
            News::Paused { by, is_paused } => {
                say!(locale, "club-news-paused", by, title, is_paused)
            }
            News::Substituted { by, out, substitute } => {
                let (out, has_one) = (roster.name(out, locale), substitute.is_some());
                let substitute = substitute.map(|it| roster.name(it, locale)).unwrap_or_default();
                say!(locale, "club-news-substituted", by, title, out, substitute, has_one)
            }
            News::Ended { by } => {
                say!(locale, "club-news-ended", by, title, begun = !night.rounds.is_empty())
            }
            News::Corrected { by, correction: Correction { player, points }, reason } => {
                let (name, points) = (roster.name(player, locale), Text::plain(signed(points)));
                let line = night.standings().into_iter().find(|line| line.player == player);
                let place = line.map_or(0, |line| line.place);
                let reason = (!reason.is_empty())
                    .then(|| say!(locale, "club-reason", reason = Text::quoted(reason)));
                say!(locale, "club-news-corrected", by, title, name, points, place)
                    .with_lines(reason)
            }
        };
        let invites = matches!(self, News::Reminder | News::CheckIn | News::Absent);
        let join = invites.then(|| night.join_button(locale));
        Content::from(Text::lines([text, mentions])).with_actions(Vec::from_iter(join))
    }
}
