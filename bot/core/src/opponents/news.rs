//! What someone hears of their challenge or seek without having just asked.

use super::Offer;
use super::words::challenger_controls;
use crate::ids::PlayerId;
use crate::port::{Content, Text};
use crate::prose::{Locale, say, tagged};

pub enum News<'a> {
    // To a challenger. A name is empty if they may not know it.
    Answered { offer: &'a Offer, by: (PlayerId, &'a str), accepted: bool },
    // All have accepted, but the challenger has no room for the table.
    Stalled(&'a Offer),
    Undelivered(PlayerId, &'a str),

    // To those who have accepted a challenge.
    Withdrawn,
    Expired,
    LeftOut,

    // To someone who seeks.
    DirectClosed,
    DirectPending,
    FellThrough,
    Missed,
    SeekExpired,
    SeekBarred,
    SeatedElsewhere,
}

impl News<'_> {
    /// `locale` is about the game.
    pub fn worded(&self, locale: Locale) -> Content {
        let game = locale.of_game("title");
        let name = |player: PlayerId, name: &str| match name {
            "" => Text::code(format!("#{}", player.tag())),
            _ => tagged(player.untag(name), player, locale),
        };
        match *self {
            News::Answered { offer, by, accepted } => {
                let (name, awaited) = (name(by.0, by.1), offer.awaited());
                let answer = say!(locale, "challenge-answered", name, game, accepted);
                match awaited + offer.accepted() {
                    0 | 1 => answer.into(),
                    _ => {
                        let rest = say!(locale, "challenge-awaits", count = awaited);
                        challenger_controls(Text::join([answer, rest], " "), offer, locale)
                    }
                }
            }
            News::Stalled(offer) => {
                challenger_controls(say!(locale, "challenge-stalled", game), offer, locale)
            }
            News::Undelivered(player, known) => {
                say!(locale, "challenge-undelivered", name = name(player, known)).into()
            }
            News::Withdrawn => say!(locale, "challenge-withdrawn", game).into(),
            News::Expired => say!(locale, "challenge-expired", game).into(),
            News::LeftOut => say!(locale, "challenge-left-out", game).into(),
            News::DirectClosed => say!(locale, "seek-direct-closed").into(),
            News::DirectPending => say!(locale, "seek-direct-pending").into(),
            News::FellThrough => say!(locale, "seek-fell-through", game).into(),
            News::Missed => say!(locale, "seek-missed", game).into(),
            News::SeekExpired => say!(locale, "seek-expired", game).into(),
            News::SeatedElsewhere => say!(locale, "seek-seated-elsewhere", game).into(),
            News::SeekBarred => say!(locale, "seek-barred", game).into(),
        }
    }
}
