//! What comes of a reading: the card taken, the faults, and the cards sent for them.

use serde::{Deserialize, Serialize};

use super::{Karuta, Placed, Position, Race, SEATS, opponent};
use crate::card::Card;
use crate::seat::Seat;

/// A reading that has closed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub card: Card,
    pub verdict: Verdict,
    /// By seat, the time of its right claim. A void reading has none.
    pub times_ms: [Option<u32>; 2],
    /// By seat, its first wrong claim. A void reading has none.
    pub faults: [Option<Position>; 2],
    /// The cards sent for it so far, in order.
    pub sent: Vec<Sent>,
}

/// What became of the card that was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It is a steal if `by` is not the owner of `at`. With `tie`, it went to its owner.
    Taken { by: Seat, at: Position, tie: bool },
    /// It was not on the field.
    Dead,
    /// Nothing counts, and it is back in the narrator's deck.
    Void(Void),
}

/// Why a reading is void.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Void {
    /// A restart, a pause or a gap in delivery may have lost claims.
    Cut,
    /// The reveal did not reach both seats in time.
    Undelivered,
    /// Nobody found a live card in time.
    Unfound,
}

/// A card that has changed sides. The owner of `from` sent it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sent {
    pub card: Card,
    pub from: Position,
    pub to: Position,
    pub chooser: Chooser,
}

/// Who picked a card to send.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Chooser {
    Sender,
    /// The sender's time ran out.
    Clock,
    /// The sender owed all their cards.
    Nobody,
}

impl Karuta {
    /// Applies a reading to the field and the counts, and works out who owes cards.
    pub(super) fn settle(&mut self, card: Card, race: &Race, verdict: Verdict) {
        let mut reading =
            Reading { card, verdict, times_ms: [None; 2], faults: [None; 2], sent: Vec::new() };
        if let Verdict::Void(_) = verdict {
            self.narrator.shuffle_back(card, self.readings);
            self.voids_in_a_row += 1;
            self.last = Some(reading);
            return;
        }
        self.voids_in_a_row = 0;
        reading.times_ms = SEATS.map(|seat| race.time_ms(seat));
        reading.faults = SEATS.map(|seat| race.fault(seat));

        if let Verdict::Taken { by, at, .. } = verdict {
            self.sides[at.owner().index()].lift(at);
            self.taken.insert(card);
            let taker = &mut self.sides[by.index()];
            taker.acquired += 1;
            if by != at.owner() {
                taker.stolen += 1;
                taker.owed += 1;
            }
        }
        for side in &mut self.sides {
            side.reactions_ms.extend(reading.times_ms[side.owner.index()]);
            side.faults += u32::from(reading.faults[side.owner.index()].is_some());
            side.owed += usize::from(reading.faults[opponent(side.owner).index()].is_some());
            side.owed = side.owed.min(side.left());
        }
        self.last = Some(reading);

        // Both seats are checked before any card moves, so that the order of the seats gives no
        // advantage.
        let owes_all = self.sides.each_ref().map(|side| side.owed == side.left());
        for seat in SEATS.into_iter().filter(|seat| owes_all[seat.index()]) {
            self.send_for(seat, Chooser::Nobody);
        }
    }

    /// Sends all that a seat owes from the end of its side, passing over cards just received.
    pub(super) fn send_for(&mut self, seat: Seat, chooser: Chooser) {
        let side = &self.sides[seat.index()];
        let mut cards: Vec<_> = side.cards().collect();
        cards.sort_by_key(|(_, placed)| placed.sent_in != Some(self.readings));
        for (from, _) in cards.into_iter().rev().take(side.owed) {
            self.send_card(from, chooser);
        }
    }

    /// Moves a card to the other side. Its owner must owe one.
    pub(super) fn send_card(&mut self, from: Position, chooser: Chooser) {
        let sender = &mut self.sides[from.owner().index()];
        let Some(card) = sender.lift(from) else { return };
        sender.owed -= 1;
        let placed = Placed { card, sent_in: Some(self.readings) };
        let to = self.sides[opponent(from.owner()).index()].lay(placed);
        if let Some(reading) = &mut self.last {
            reading.sent.push(Sent { card, from, to, chooser });
        }
    }
}
