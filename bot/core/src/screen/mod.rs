//! What people see, as pure functions of a table. [`parts`] gives every message that a table wants
//! to have now, and the host's outbox works out what to send. A game is seen through its views alone.

mod brief;
mod concealed;
mod controls;
mod hand;
mod side_notes;
mod slow;
mod summary;
mod lobby;
mod notice;
mod options;
mod play;
mod premoves;
mod private;
mod race;
mod refusal;
mod reminder;
mod results;
mod score_names;
mod game_view;
mod verdict;
mod waiting_list;

pub use controls::{controls, password_form, unlock_form};
pub use notice::{is_wanted, notice, record_file};
pub(crate) use options::rules_in_force;
pub use private::hand_part;
pub use refusal::{
    bad_value, code_list, command_refusal, echo, move_refusal, table_refusal, unknown_key,
    with_create,
};
pub use summary::Urgency;
pub use verdict::match_scene;

use bettler_engine::Seat;

use crate::ids::{PartId, PlayerId};
use crate::message::{Address, Part, Purpose, RepostPolicy, Unpainted};
use crate::player::Profile;
use crate::port::{Abilities, Content, Text};
use crate::prose::{Locale, SeatNames, say};
use crate::table::{AttachedPlace, CloseReason, CommittedTable, Play, Stage, Table};

/// A table as it is shown on one platform.
pub struct Screen<'a> {
    current: &'a CommittedTable,
    table: &'a Table,
    names: SeatNames,
    locale: Locale<'a>,
    platforms: &'a [Abilities],
    /// Only one person reads it, who may have other tables too.
    is_private: bool,
}

/// Every message that the table wants to have.
pub fn parts(current: &CommittedTable, platforms: &[Abilities]) -> Vec<Part> {
    let own = |player| own_screen(current, player, platforms).map(|(it, own)| (it, &own.account));
    let mut parts = Vec::new();
    for attached in &current.table.places {
        if let Some(locale) = locale_in(attached, current, platforms) {
            let screen = Screen::new(current, locale, platforms);
            let shown = screen.public_parts(attached).into_iter();
            let shown = shown.map(|part| screen.for_reader(attached.only_reader(), part));
            parts.extend(shown.map(|part| Part { reader: attached.direct, ..part }));
        }
    }
    for (seat, chair) in current.table.seats() {
        if let Some(person) = chair.person()
            && let Some((screen, _)) = own(person.id)
        {
            parts.extend(screen.private_parts(seat, chair, person));
        }
    }
    for person in &current.table.waiting {
        parts.extend(own(person.id).and_then(|(screen, account)| screen.check(person, account)));
    }
    parts.iter_mut().for_each(|part| part.undo_count = current.table.undo_count);
    parts
}

/// Those of [`parts`] that remind someone of their turn.
pub fn reminders(current: &CommittedTable, platforms: &[Abilities]) -> Vec<Part> {
    let reminders = current.table.seats().filter_map(|(seat, chair)| {
        let person = chair.question().and_then(|it| it.reminded_at).and(chair.person())?;
        let (screen, profile) = own_screen(current, person.id, platforms)?;
        let part = screen.for_person(person, screen.reminder(seat, person, profile)?);
        Some(Part { undo_count: current.table.undo_count, ..part })
    });
    reminders.collect()
}

fn own_screen<'a>(
    current: &'a CommittedTable,
    player: PlayerId,
    platforms: &'a [Abilities],
) -> Option<(Screen<'a>, &'a Profile)> {
    let profile = current.profiles.get(player)?;
    let locale = locale_for(profile, current, platforms)?;
    Some((Screen::new(current, locale, platforms).private(), profile))
}

/// For a player's own messages, which name people as the place that they came from does. `None` if
/// their platform is switched off.
fn locale_for<'a>(
    reader: &Profile,
    current: &'a CommittedTable,
    platforms: &'a [Abilities],
) -> Option<Locale<'a>> {
    let locale = Locale::on(platforms, &reader.account.platform)?.read_by(&reader.preferences);
    let mut places = current.table.places.iter();
    let own = places.find(|attached| current.table.is_played_from(&attached.place, reader.id));
    Some(locale.in_server(own.and_then(|attached| attached.server.as_deref())))
}

/// `None` if its platform is switched off.
fn locale_in<'a>(
    attached: &'a AttachedPlace,
    current: &CommittedTable,
    platforms: &'a [Abilities],
) -> Option<Locale<'a>> {
    let locale =
        Locale::on(platforms, &attached.place.platform)?.in_server(attached.server.as_deref());
    Some(match attached.direct.and_then(|player| current.profiles.get(player)) {
        Some(owner) => locale.read_by(&owner.preferences),
        None => {
            let host = current.profiles.get(current.table.host);
            // A platform with only one place, such as a terminal, goes by the host's settings.
            let own = host.filter(|_| !locale.can(|it| it.other_places));
            let back = host.map(|it| it.preferences.style().back).unwrap_or_default();
            let shared = locale.speaking(attached.language).with_back(back);
            own.map_or(shared, |it| locale.read_by(&it.preferences))
        }
    })
}

/// The part that shows the table in `attached`. Each match gets a message of its own.
pub fn table_part(table: &Table, attached: &AttachedPlace) -> PartId {
    PartId { table: table.id, key: format!("table:{}:{}", table.match_number, attached.number) }
}

impl<'a> Screen<'a> {
    /// The part that shows the table in `attached` now, be it in its lobby or in play.
    pub fn shown_in(&self, attached: &AttachedPlace) -> PartId {
        let part = table_part(self.table, attached);
        match self.table.is_open() && self.locale.can(|it| it.appends) {
            true => PartId { key: self.lobby_key(attached), ..part },
            false => part,
        }
    }

    /// Where messages are appended, the lobby is a part of its own.
    fn lobby_key(&self, attached: &AttachedPlace) -> String {
        format!("lobby:{}:{}", self.table.match_number, attached.number)
    }

    pub fn new(
        current: &'a CommittedTable,
        locale: Locale<'a>,
        platforms: &'a [Abilities],
    ) -> Screen<'a> {
        let table = &current.table;
        let locale = locale.about(table.game);
        let lines = table.play().map(Play::lines).unwrap_or_default();
        let mut names = current.profiles.scored(&table.lineup(), &lines, locale);
        let held =
            table.seats().filter(|(_, chair)| chair.person().is_some() && chair.player().is_none());
        held.for_each(|(seat, _)| names.hold(seat));
        Screen { current, table, names, locale, platforms, is_private: false }
    }

    fn private(self) -> Screen<'a> {
        Screen { is_private: self.locale.can(|it| it.other_places), ..self }
    }

    pub fn names(&self) -> &SeatNames {
        &self.names
    }

    /// What everyone may see.
    pub fn public(&self) -> Unpainted {
        let is_shared = !self.is_private && self.locale.can(|it| it.other_places);
        match &self.table.stage {
            Stage::Ongoing(play) | Stage::Finished(play)
                if is_shared && self.table.is_concealed() =>
            {
                self.concealed(play).into()
            }
            Stage::Open => self.lobby().into(),
            Stage::Ongoing(play) => self.table_in_play(play),
            Stage::Finished(play) => self.finished(play),
            Stage::Closed(reason) => Content::from(self.closed(*reason))
                .with_actions(Vec::from_iter(self.results_button()))
                .into(),
        }
    }

    fn public_parts(&self, attached: &AttachedPlace) -> Vec<Part> {
        let table = self.table;
        // In a DM the hand is shown in place of the table.
        if attached.direct.is_some() && table.play().is_some() && table.game.mode().has_hands {
            return Vec::new();
        }
        let here =
            |seat: &Seat| table.race_place(*seat).is_some_and(|it| it.number == attached.number);
        let seats: Vec<_> = self.names.seats().filter(here).collect();
        let address = Address::Place(attached.place.clone());
        let mut parts = self.table_at(self.shown_in(attached).key, address.clone(), &seats);
        if self.locale.can(|it| it.appends) && !table.is_open() {
            // One last edit, when there is nothing more urgent to send.
            let (key, body) = (self.lobby_key(attached), self.past_lobby().into());
            let part = Part::new(key, address, Purpose::Hand, RepostPolicy::EditOnly, body);
            parts.push(Part { leftover: true, ..self.for_platform(part) });
        }
        parts
    }

    /// The table as it is shown at `address`, where `seats` play.
    fn table_at(&self, key: String, address: Address, seats: &[Seat]) -> Vec<Part> {
        let (purpose, repost) = match &self.table.stage {
            Stage::Ongoing(play) if play.mode.race().is_some() => {
                return self.race_parts(play, key, &address, seats);
            }
            Stage::Ongoing(_) => (Purpose::Table, RepostPolicy::KeepInView),
            Stage::Open | Stage::Finished(_) => (Purpose::Lobby, RepostPolicy::KeepInView),
            Stage::Closed(_) => (Purpose::Lobby, RepostPolicy::EditOnly),
        };
        let part = self.for_platform(Part::new(key, address, purpose, repost, self.public()));
        match self.table.stage {
            Stage::Open => vec![part],
            _ if !self.locale.can(|it| it.appends) => vec![part],
            Stage::Closed(CloseReason::Over) => Vec::new(),
            _ => vec![self.appended(part)],
        }
    }

    /// Has the table's `part` posted anew on each occasion. Where there are pictures, each deal, trick
    /// and pause gets a message even if few can be sent.
    fn appended(&self, part: Part) -> Part {
        let (table, part) = (self.table, part.appended_on(self.table.repost_count));
        match table.ongoing().filter(|_| self.locale.can(|it| it.pictures)) {
            Some(play) => {
                part.with_milestone(&(play.deals, play.tricks, table.running().is_some()))
            }
            None => part,
        }
    }

    /// Adds the reader's language, and how long their platform lets a message be edited.
    fn for_platform(&self, part: Part) -> Part {
        let edit_window = self.locale.platform().and_then(|abilities| abilities.edit_window);
        Part { edit_window, language: self.locale.language(), ..part }
    }

    /// The table's name.
    pub fn title(&self) -> Text {
        match (&self.table.name, self.table.seat_of(self.table.host)) {
            (Some(name), _) => Text::quoted(name),
            (None, Some(seat)) => say!(self.locale, "table-of", host = self.names.name(seat)),
            (None, None) => say!(self.locale, "table-unnamed"),
        }
    }

    /// In private, the code tells a person's tables apart, and is typed to choose one.
    fn title_with_code(&self) -> Text {
        let code = self.is_private.then(|| Text::code(&self.table.code));
        Text::join([self.title(), code.unwrap_or_default()], " ")
    }

    /// The first line of the table's messages.
    fn headline(&self, standing: Text) -> Text {
        let game = self.locale.of_game("title");
        say!(self.locale, "headline", game, table = self.title_with_code(), standing)
    }
}
