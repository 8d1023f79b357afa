//! The parts that only one person sees.

use bettler_engine::Seat;

use super::Screen;
use crate::outbox::{Address, Life, Part, PartId, Purpose, Sheet};
use crate::port::{Account, Span};
use crate::prose::say;
use crate::table::{Chair, Closing, Person, Reach, Stage, Table, Venue};

/// The part that shows `person` their hand.
pub(crate) fn hand_part(table: &Table, person: &Person) -> PartId {
    PartId { table: table.id, key: hand_key(table, person, person.panel.is_some()) }
}

fn hand_key(table: &Table, person: &Person, panel: bool) -> String {
    format!("{}:{}:{:x}", if panel { "panel" } else { "hand" }, table.match_number, person.id.0)
}

impl Screen<'_> {
    /// Finds out whether the person's DM works, as long as that is not known.
    pub(super) fn check(&self, person: &Person, account: &Account) -> Option<Part> {
        (person.reach == Reach::Unchecked && self.table.is_live()).then(|| {
            let (key, address) =
                (format!("check:{:x}", person.id.0), Address::Direct(account.clone()));
            let part = self.part(key, address, Purpose::Check, Life::Single, Sheet::default());
            Part { reader: Some(person.id), ..part }
        })
    }

    /// The hand as a series of messages in the DM. Each of them notifies, so there is no reminder.
    fn appended_hand(
        &self,
        seat: Seat,
        chair: &Chair,
        person: &Person,
        account: &Account,
    ) -> Option<Part> {
        let table = self.table;
        let sees = |venue: &Venue| {
            venue.place.platform == account.platform
                && venue.direct.is_none_or(|it| it == person.id)
        };
        let sheet = match &table.stage {
            Stage::Ongoing(play) => self.hand(play, seat, person),
            Stage::Open | Stage::Closed(Closing::Over) => return None,
            _ if table.venues.iter().any(sees) || chair.player().is_none() => return None,
            Stage::Finished(_) | Stage::Closed(_) => self.public(),
        };
        let question = chair.question();
        let purpose = if question.is_some() { Purpose::Prompt } else { Purpose::Hand };
        let (key, address) = (hand_key(table, person, false), Address::Direct(account.clone()));
        let awaited = question.is_some_and(|question| question.delivery.is_none());
        Some(Part {
            reader: Some(person.id),
            prompt: awaited.then(|| table.prompt_id(seat)),
            ..self.part(key, address, purpose, Life::Appended, sheet).appended_on(chair.news)
        })
    }

    /// The hand in the DM and in the channel, of which one is current, and the reminder.
    pub(super) fn private_parts(&self, seat: Seat, chair: &Chair, person: &Person) -> Vec<Part> {
        let Some(profile) = self.stand.cast.get(person.id) else { return Vec::new() };
        let (account, table) = (&profile.account, self.table);
        let mut parts = Vec::from_iter(self.check(person, account));
        if table.game.is_timed() {
            let placeless = chair.player().is_some() && table.venue_of(seat).is_none();
            if placeless && !matches!(table.stage, Stage::Open) {
                parts.extend(self.table_at(
                    self.own_race_key(seat),
                    Address::Direct(account.clone()),
                    &[seat],
                ));
            }
            return parts;
        } else if self.words.can(|it| it.appends) {
            parts.extend(self.appended_hand(seat, chair, person, account));
            return parts;
        } else if matches!(table.stage, Stage::Open) {
            return parts;
        }
        let question = chair.question();
        for (panel, address) in
            [(false, Address::Direct(account.clone())), (true, Address::Panel(account.clone()))]
        {
            let current = panel == person.panel.is_some();
            let playing = table.ongoing().is_some() && person.presence.may_return();
            let in_own_direct = table.venues.iter().any(|venue| venue.direct == Some(person.id));
            // The last hand in a DM that is the table's place has to come after the result.
            let kept = playing || (in_own_direct && matches!(table.stage, Stage::Finished(_)));
            let life = if current && kept && !panel { Life::Kept } else { Life::EditOnly };
            let sheet = match &table.stage {
                Stage::Ongoing(play) if current || !playing => self.hand(play, seat, person),
                Stage::Ongoing(_) => self.hand_moved(person).into(),
                _ if panel || in_own_direct || current => self.public(),
                _ => say!(self.words, "hand-over").into(),
            };
            let purpose =
                if current && question.is_some() { Purpose::Prompt } else { Purpose::Hand };
            let mut part = self.part(hand_key(table, person, panel), address, purpose, life, sheet);
            part.reader = Some(person.id);
            part.leftover = panel && !current;
            let awaited = current && question.is_some_and(|question| question.delivery.is_none());
            part.prompt = awaited.then(|| table.prompt_id(seat));
            parts.push(part);
        }
        if let Some(reminded_at) = question
            .and_then(|question| question.reminded_at)
            .filter(|_| !profile.preferences.no_notices)
        {
            let address =
                person.panel.clone().map_or(Address::Direct(account.clone()), Address::Place);
            let place = person.panel.as_ref().map_or("", |place| &place.id);
            let key = format!("reminder:{}:{}:{}:{place}", seat.0, chair.prompts, reminded_at.0);
            let mention = Span::Mention {
                account: account.clone(),
                name: self.company.bare(seat).to_owned(),
            };
            let sheet = self.reminder(chair, person, mention.into()).into();
            let mut part = self.part(key, address, Purpose::Reminder, Life::Single, sheet);
            part.reader = Some(person.id);
            parts.push(part);
        }
        parts
    }
}
