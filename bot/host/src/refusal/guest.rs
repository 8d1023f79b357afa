//! What cannot be done where the bot is only a guest.

use bettler_core::port::Text;
use bettler_core::prose::{Locale, say};

use super::Refusal;

pub(crate) enum GuestRefusal {
    /// The command needs a place where the bot can post at any time.
    Command,
    Public,
    /// The table is not played in the actor's place.
    OtherTable,
    /// The table is played in such a place, and the actor is not there.
    Outsider,
    /// The actor lacks these, and so does the bot.
    Permissions(Vec<String>),
}

impl GuestRefusal {
    pub(super) fn worded(self, locale: Locale) -> Text {
        match self {
            GuestRefusal::Command => say!(locale, "refused-guest-command"),
            GuestRefusal::Public => say!(locale, "refused-guest-public"),
            GuestRefusal::OtherTable => say!(locale, "refused-guest-other-table"),
            GuestRefusal::Outsider => say!(locale, "refused-guest-outsider"),
            GuestRefusal::Permissions(names) => {
                let listed = Text::join(names.iter().map(|name| locale.permission(name)), ", ");
                say!(locale, "refused-guest-permissions", names = listed, count = names.len())
            }
        }
    }
}

impl From<GuestRefusal> for Refusal {
    fn from(refusal: GuestRefusal) -> Refusal {
        Refusal::Guest(refusal)
    }
}
