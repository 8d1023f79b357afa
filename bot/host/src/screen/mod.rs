//! What people see, as pure functions of a table. Games come in through their views alone.

mod controls;
mod goings_on;
mod lobby;
mod notice;
mod options;
mod play;
mod private;
mod race;
mod refusal;
mod results;
mod sheet;

pub(crate) use controls::{controls, password_form, unlock_form};
pub(crate) use notice::{notice, record_file};
pub(crate) use options::option_value;
pub(crate) use private::hand_part;
pub(crate) use refusal::refusal;

use bettler_engine::Seat;

use crate::names::Company;
use crate::outbox::{Address, Life, Part, PartId, Purpose, Sheet};
use crate::port::{Abilities, Text};
use crate::prose::{Words, say};
use crate::store::Profile;
use crate::table::{Closing, Play, Stage, Stand, Table, Venue};

/// A table as it is shown on one platform.
pub(crate) struct Screen<'a> {
    stand: &'a Stand,
    table: &'a Table,
    company: Company,
    words: Words<'a>,
    platforms: &'a [Abilities],
}

/// Every message that the table wants to have.
pub(crate) fn parts(stand: &Stand, platforms: &[Abilities]) -> Vec<Part> {
    let own = |player| {
        let profile = stand.cast.get(player)?;
        Some((
            Screen::new(stand, words_for(profile, stand, platforms)?, platforms),
            &profile.account,
        ))
    };
    let mut parts = Vec::new();
    for venue in &stand.table.venues {
        if let Some(words) = words_in(venue, stand, platforms) {
            parts.extend(Screen::new(stand, words, platforms).public_parts(venue));
        }
    }
    for (seat, chair) in stand.table.seats() {
        if let Some(person) = chair.person()
            && let Some((screen, _)) = own(person.id)
        {
            parts.extend(screen.private_parts(seat, chair, person));
        }
    }
    for person in &stand.table.waiting {
        parts.extend(own(person.id).and_then(|(screen, account)| screen.check(person, account)));
    }
    parts.iter_mut().for_each(|part| part.edition = stand.table.edition);
    parts
}

/// For a player's own messages, which name people as the place that they came from does. `None` if
/// their platform is switched off.
fn words_for<'a>(
    reader: &Profile,
    stand: &'a Stand,
    platforms: &'a [Abilities],
) -> Option<Words<'a>> {
    let words = Words::on(platforms, &reader.account.platform)?.read_by(&reader.preferences);
    let mut venues = stand.table.venues.iter();
    let own = venues.find(|venue| stand.table.is_played_from(&venue.place, reader.id));
    Some(words.in_server(own.and_then(|venue| venue.server.as_deref())))
}

/// `None` if its platform is switched off.
fn words_in<'a>(venue: &'a Venue, stand: &Stand, platforms: &'a [Abilities]) -> Option<Words<'a>> {
    let words = Words::on(platforms, &venue.place.platform)?.in_server(venue.server.as_deref());
    Some(match venue.direct.and_then(|player| stand.cast.get(player)) {
        Some(owner) => words.read_by(&owner.preferences),
        None => {
            let host = stand.cast.get(stand.table.host);
            // A platform of one place is its host's own screen.
            let own = host.filter(|_| !words.can(|it| it.other_places));
            words
                .speaking(own.map_or(venue.language, |it| it.preferences.language()))
                .with_back(host.map(|it| it.preferences.style().back).unwrap_or_default())
        }
    })
}

/// The part that shows the table in `venue`. Each match gets a message of its own.
pub(crate) fn table_part(table: &Table, venue: &Venue) -> PartId {
    PartId { table: table.id, key: format!("table:{}:{}", table.match_number, venue.number) }
}

impl<'a> Screen<'a> {
    pub(crate) fn new(
        stand: &'a Stand,
        words: Words<'a>,
        platforms: &'a [Abilities],
    ) -> Screen<'a> {
        let table = &stand.table;
        let words = words.about(table.game);
        let lines = table.play().map(Play::lines).unwrap_or_default();
        let mut company = stand.cast.scored(&table.lineup(), &lines, words);
        let held =
            table.seats().filter(|(_, chair)| chair.person().is_some() && chair.player().is_none());
        held.for_each(|(seat, _)| company.hold(seat));
        Screen { stand, table, company, words, platforms }
    }

    pub(crate) fn company(&self) -> &Company {
        &self.company
    }

    /// What everyone may see.
    pub(crate) fn public(&self) -> Sheet {
        match &self.table.stage {
            Stage::Open => self.lobby().into(),
            Stage::Ongoing(play) => self.table_in_play(play),
            Stage::Finished(play) => self.finished(play),
            Stage::Closed(closing) => self.closed(*closing).into(),
        }
    }

    fn public_parts(&self, venue: &Venue) -> Vec<Part> {
        let table = self.table;
        // In a DM the hand stands for the table, if the game has hands.
        let has_hand =
            matches!(table.stage, Stage::Ongoing(_) | Stage::Finished(_)) && !table.game.is_timed();
        if venue.direct.is_some() && has_hand {
            return Vec::new();
        }
        let here = |seat: &Seat| table.venue_of(*seat).is_some_and(|it| it.number == venue.number);
        let seats: Vec<_> = self.company.seats().filter(here).collect();
        self.table_at(table_part(table, venue).key, Address::Place(venue.place.clone()), &seats)
    }

    /// The table as it is shown at `address`, where `seats` play.
    fn table_at(&self, key: String, address: Address, seats: &[Seat]) -> Vec<Part> {
        let (purpose, life) = match &self.table.stage {
            Stage::Ongoing(play) if play.race.is_some() => {
                return self.race_parts(play, key, &address, seats);
            }
            Stage::Ongoing(_) => (Purpose::Table, Life::Kept),
            Stage::Open | Stage::Finished(_) => (Purpose::Lobby, Life::Kept),
            Stage::Closed(_) => (Purpose::Lobby, Life::EditOnly),
        };
        let part = self.part(key, address, purpose, life, self.public());
        match self.table.stage {
            Stage::Open => vec![part],
            _ if !self.words.can(|it| it.appends) => vec![part],
            Stage::Closed(Closing::Over) => Vec::new(),
            _ => vec![part.appended_on(self.table.news)],
        }
    }

    fn part(
        &self,
        key: String,
        address: Address,
        purpose: Purpose,
        life: Life,
        sheet: Sheet,
    ) -> Part {
        let edit_window = self.words.platform().and_then(|abilities| abilities.edit_window);
        let language = self.words.language();
        Part { edit_window, language, ..Part::new(key, address, purpose, life, sheet) }
    }

    /// The table's name.
    pub(crate) fn title(&self) -> Text {
        match (&self.table.name, self.table.seat_of(self.table.host)) {
            (Some(name), _) => Text::quoted(name),
            (None, Some(seat)) => say!(self.words, "table-of", host = self.company.name(seat)),
            (None, None) => say!(self.words, "table-unnamed"),
        }
    }

    /// The first line of the table's messages.
    fn headline(&self, standing: Text) -> Text {
        say!(
            self.words,
            "headline",
            game = self.words.of_game("title"),
            table = self.title(),
            standing = standing
        )
    }
}
