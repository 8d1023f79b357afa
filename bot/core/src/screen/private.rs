//! The parts that only one person sees.

use bettler_engine::Seat;

use super::Screen;
use crate::ids::PartId;
use crate::message::{Address, Part, Purpose, RepostPolicy, Unpainted};
use crate::port::Account;
use crate::prose::say;
use crate::table::{AttachedPlace, Chair, CloseReason, DmStatus, Person, Stage, Table};

/// The part that shows `person` their hand.
pub fn hand_part(table: &Table, person: &Person) -> PartId {
    PartId { table: table.id, key: hand_key(table, person, person.panel.is_some()) }
}

fn hand_key(table: &Table, person: &Person, panel: bool) -> String {
    format!("{}:{}:{:x}", if panel { "panel" } else { "hand" }, table.match_number, person.id.0)
}

impl Screen<'_> {
    pub(super) fn for_person(&self, person: &Person, part: Part) -> Part {
        self.for_reader(Some(person.id), self.for_platform(part))
    }

    /// A part that has the adapter try the person's DM, as long as it is not known to work.
    pub(super) fn check(&self, person: &Person, account: &Account) -> Option<Part> {
        (person.dm_status == DmStatus::Unchecked && self.table.is_live()).then(|| {
            let (key, dm) = (format!("check:{:x}", person.id.0), Address::Direct(account.clone()));
            let empty = Unpainted::default();
            self.for_person(person, Part::new(key, dm, Purpose::Check, RepostPolicy::Single, empty))
        })
    }

    /// The hand as a series of messages in the DM. Each notifies, so a fast turn has no reminder.
    fn appended_hand(&self, seat: Seat, person: &Person, account: &Account) -> Option<Part> {
        let (table, chair) = (self.table, &self.table.chairs[seat.index()]);
        let sees = |attached: &AttachedPlace| {
            attached.place.platform == account.platform
                && attached.direct.is_none_or(|it| it == person.id)
        };
        let body = match &table.stage {
            Stage::Ongoing(play) => self.hand(play, seat, person),
            Stage::Open | Stage::Closed(CloseReason::Over) => return None,
            // Whoever has arranged it tells of the result.
            _ if table.results_button().is_some() => return None,
            _ if table.places.iter().any(sees) || chair.player().is_none() => return None,
            Stage::Finished(_) | Stage::Closed(_) => self.public(),
        };
        let question = chair.question();
        let asks = question.is_some() && !self.current.plays_unseen(seat, self.platforms);
        let purpose = if asks { Purpose::Prompt } else { Purpose::Hand };
        let (key, address) = (hand_key(table, person, false), Address::Direct(account.clone()));
        // A turn that a premove answers gets no message, so no typed line can be meant for it.
        let awaited =
            question.is_some_and(|it| it.delivery.is_none()) && chair.due_premove().is_none();
        let part = Part::new(key, address, purpose, RepostPolicy::Appended, body);
        let part = self.for_person(person, part.appended_on(chair.repost_count));
        Some(Part { prompt: awaited.then(|| table.prompt_id(seat)), ..part })
    }

    /// The hand in the DM and in the channel, of which one is current, and the reminder.
    pub(super) fn private_parts(&self, seat: Seat, chair: &Chair, person: &Person) -> Vec<Part> {
        let Some(profile) = self.current.profiles.get(person.id) else { return Vec::new() };
        let (account, table) = (&profile.account, self.table);
        let mut parts = Vec::from_iter(self.check(person, account));
        if table.is_open()
            && person.lobby_in_direct
            && self.locale.can(|it| it.other_places && !it.appends)
        {
            let key = format!("rematch:{}:{:x}", table.match_number, person.id.0);
            // A first lobby that has given its place up is shown whole.
            let is_first = table.match_number == 1;
            let (repost, body) = match is_first && table.place_given_up(person).is_some() {
                true => (RepostPolicy::KeepInView, self.lobby()),
                false => (RepostPolicy::Single, self.rematch_offer(person)),
            };
            let dm = Address::Direct(account.clone());
            let part = Part::new(key, dm, Purpose::Lobby, repost, body.into());
            parts.push(self.for_person(person, part));
        }
        let reminder = self.reminder(seat, person, profile).map(|it| self.for_person(person, it));
        if !table.game.mode().has_hands {
            parts.extend(self.race_in_direct(seat, chair, account));
            return parts;
        } else if self.locale.can(|it| it.appends) {
            parts.extend(self.appended_hand(seat, person, account).into_iter().chain(reminder));
            return parts;
        } else if table.is_open() {
            return parts;
        }
        let (question, dm) = (chair.question(), Address::Direct(account.clone()));
        let playing = table.ongoing().is_some() && person.presence.may_return();
        let in_own_direct = table.places.iter().any(|attached| attached.direct == Some(person.id));
        // The offer of a rematch is a message of its own, so that it comes after the result.
        let hears_result = in_own_direct || chair.player().is_some();
        let offers =
            hears_result && person.panel.is_none() && self.locale.can(|it| it.other_places);
        let is_offered =
            matches!(table.stage, Stage::Finished(_) | Stage::Closed(CloseReason::Over));
        if offers && !table.is_live() {
            let key = format!("over:{}:{:x}", table.match_number, person.id.0);
            let leftover = table.play().is_none();
            let repost = if leftover { RepostPolicy::EditOnly } else { RepostPolicy::StayInPlace };
            let part = Part::new(key, dm.clone(), Purpose::Hand, repost, self.public());
            parts.push(Part { leftover, ..self.for_person(person, part) });
        }
        for (panel, address) in [(false, dm.clone()), (true, Address::Panel(account.clone()))] {
            let current = panel == person.panel.is_some();
            let repost = if current && playing && !panel {
                RepostPolicy::KeepInView
            } else {
                RepostPolicy::EditOnly
            };
            let body = match &table.stage {
                Stage::Ongoing(play) if current || !playing => self.hand(play, seat, person),
                Stage::Ongoing(_) => self.hand_moved(person).into(),
                _ if !panel && offers && is_offered => say!(self.locale, "hand-over").into(),
                Stage::Finished(play) if panel && table.is_concealed() => {
                    self.last_verdict(play, seat)
                }
                _ if panel || in_own_direct || current => self.public(),
                _ => say!(self.locale, "hand-over").into(),
            };
            let question = question.filter(|_| current);
            let asks = question.is_some() && !self.current.plays_unseen(seat, self.platforms);
            let purpose = if asks { Purpose::Prompt } else { Purpose::Hand };
            let awaited = question.is_some_and(|question| question.delivery.is_none());
            let prompt = awaited.then(|| table.prompt_id(seat));
            let part = Part::new(hand_key(table, person, panel), address, purpose, repost, body);
            parts.push(Part {
                prompt,
                leftover: panel && !current,
                ..self.for_person(person, part)
            });
        }
        parts.extend(reminder);
        parts
    }
}
