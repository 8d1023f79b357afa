//! What a slow table says of clocks that stand still and of its lobby, and which of its messages
//! must not ping.

use super::Screen;
use crate::ids::PlayerId;
use crate::message::{Hush, Part, RepostPolicy};
use crate::player::{Absence, Zone};
use crate::port::Text;
use crate::prose::say;
use crate::table::SlowNews;

impl Screen<'_> {
    /// Whose clock stands still, and why. It gives away neither their hours nor their zone.
    pub(super) fn stopped_clocks(&self) -> Text {
        let (table, locale) = (self.table, self.locale);
        let (mut quiet, mut away, mut back) = (Vec::new(), Vec::new(), None);
        for (player, absence) in table.absent().filter(|_| table.running().is_some()) {
            match absence {
                Absence::QuietHours => quiet.push(player),
                Absence::Away { until } => {
                    away.push(player);
                    back = back.max(Some(until));
                }
            }
        }
        let quiet = (!quiet.is_empty())
            .then(|| say!(locale, "absent-quiet", names = self.names_of(&quiet)));
        let away = back.map(|until| {
            let date = say!(locale, "absent-on", date = Text::plain(Zone::default().date(until)));
            let (names, when) = (self.names_of(&away), Text::countdown(until, date));
            say!(locale, "absent-away", names, when)
        });
        let pause = table.own_pause_ends().map(|until| {
            let when = Text::countdown(until, say!(locale, "pause-ends-soon"));
            say!(locale, "pause-ends", when)
        });
        Text::lines([quiet, away, pause].into_iter().flatten())
    }

    /// The news, and whether it asks its reader to get ready while the lobby is open.
    pub(super) fn slow_news(&self, news: SlowNews) -> (Text, bool) {
        let (locale, is_open) = (self.locale, self.table.is_open());
        match news {
            SlowNews::Full => (say!(locale, "slow-full"), true),
            SlowNews::FullAndReady => (say!(locale, "slow-full"), false),
            SlowNews::Begun => (say!(locale, "slow-begun"), false),
            SlowNews::Moved => (say!(locale, "slow-moved", open = is_open), true),
            SlowNews::Expired => (say!(locale, "slow-expired"), false),
            SlowNews::Missed => (say!(locale, "slow-missed"), true),
        }
    }

    /// Has a message of a slow table ping `reader` and `mentioned` only outside their quiet hours.
    pub(super) fn hush_while_quiet(
        &self,
        reader: Option<PlayerId>,
        mentioned: &[PlayerId],
    ) -> Option<Box<Hush>> {
        let profile = |player| self.current.profiles.get(player);
        let mentioned = mentioned.iter().copied().filter_map(profile);
        let mut hush = Hush::of(reader.and_then(profile), mentioned)?;
        hush.drops_picture = self.locale.can(|it| it.appends);
        self.table.waits_long().then_some(hush)
    }

    /// Marks a part that `reader` alone is sent. At a slow table, one that is kept current never
    /// pings, although it gets a new message whenever its old one is out of view or too old to edit.
    pub(super) fn for_reader(&self, reader: Option<PlayerId>, part: Part) -> Part {
        let hush = reader.filter(|_| self.table.waits_long()).and_then(|reader| {
            let is_played_for = |seat| self.current.plays_for(seat, self.platforms);
            let never_pings = match part.repost {
                RepostPolicy::Appended => self.table.seat_of(reader).is_some_and(is_played_for),
                RepostPolicy::Single | RepostPolicy::SendAndForget => false,
                _ => true,
            };
            let drops_picture = self.locale.can(|it| it.appends);
            match never_pings {
                true => Some(Box::new(Hush { always: true, drops_picture, ..Hush::default() })),
                false => self.hush_while_quiet(Some(reader), &[]),
            }
        });
        Part { reader, hush, ..part }
    }
}
