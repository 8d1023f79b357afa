//! The questions put to several seats at once: misdeal, blitz, crack and re-crack.
//!
//! Who is asked follows from public knowledge alone. Only what a seat may answer depends on its
//! cards.

use super::{Call, DECK, Move, Phase, Refusal, Round, Rules, Seats};
use crate::card::Rank;
use crate::card_set::CardSet;
use crate::seat::Seat;

impl Round {
    /// Opens `window`, or goes on to what follows it if it has nobody to ask.
    pub(super) fn open(&mut self, rules: &Rules, window: Phase) {
        self.phase = window;
        self.asked = self.eligible(rules);
        if self.asked.is_empty() {
            self.close(rules);
        }
    }

    /// Goes on from a window in which nobody is left to answer.
    fn close(&mut self, rules: &Rules) {
        match self.phase {
            Phase::Misdeal => self.begin(rules),
            Phase::Blitz => self.open(rules, Phase::Crack),
            Phase::Recrack => self.open(rules, Phase::Corner),
            _ => self.start_play(),
        }
    }

    fn eligible(&self, rules: &Rules) -> Seats {
        let options = rules.options;
        match (self.phase, self.picker, self.cracker) {
            (Phase::Misdeal, ..) if options.misdeal => self.playing,
            (Phase::Blitz, ..) if rules.blitz_pairs().next().is_some() => self.playing,
            // Until the first trick has found the partner, nobody is sure to be a defender.
            (Phase::Crack, Some(picker), _)
                if options.crack && self.call != Some(Call::FirstTrick) =>
            {
                let later = self.playing.clockwise(self.eldest).skip_while(|&seat| seat != picker);
                later.collect::<Seats>() - self.known
            }
            (Phase::Recrack, Some(picker), _) => Seats::NONE.with(picker),
            (Phase::Corner, Some(picker), Some(cracker)) if options.around_the_corner => {
                let possible = if self.sides_are_public() { self.known } else { self.playing };
                possible.without(picker).without(cracker)
            }
            _ => Seats::NONE,
        }
    }

    /// The pairs that a blitz by `seat` shows.
    pub(super) fn blitzes(
        &self,
        rules: &Rules,
        seat: Seat,
    ) -> impl Iterator<Item = CardSet> + use<> {
        let hand = self.hand(seat) - self.under;
        rules.blitz_pairs().filter(move |&pair| (pair - hand).is_empty())
    }

    /// Whether an asked seat may do more than decline.
    pub(super) fn check_offer(&self, rules: &Rules, seat: Seat) -> Result<(), Refusal> {
        let worthless = DECK - CardSet::from_rank_up(Rank::Jack) - rules.trump();
        match self.phase {
            Phase::Misdeal if !(self.hand(seat) - worthless).is_empty() => Err(Refusal::NoMisdeal),
            Phase::Blitz if self.blitzes(rules, seat).next().is_none() => {
                Err(Refusal::NoBlitz { pairs: rules.blitz_pairs().collect() })
            }
            Phase::Crack if self.side.contains(seat) => Err(Refusal::PartnerCannotCrack),
            Phase::Corner if !self.side.contains(seat) => Err(Refusal::OnlyPartnerRecracks),
            _ => Ok(()),
        }
    }

    /// Applies an answer. A misdeal, a crack or a re-crack ends its window at once. A blitz does
    /// not, so the next window never opens while a seat still owes an answer to this one.
    pub(super) fn answer(&mut self, rules: &Rules, seat: Seat, chosen: Move) {
        self.asked = self.asked.without(seat);
        match chosen {
            Move::Misdeal => {
                self.asked = Seats::NONE;
                self.phase = Phase::ThrownIn;
                return;
            }
            Move::Crack => {
                self.doubles += 1;
                self.cracker = Some(seat);
                return self.open(rules, Phase::Recrack);
            }
            Move::Recrack => {
                self.doubles += 1;
                if self.phase == Phase::Corner {
                    self.show(seat, self.unseen_marks);
                }
                self.asked = Seats::NONE;
                return self.start_play();
            }
            Move::Blitz => {
                for pair in self.blitzes(rules, seat) {
                    self.doubles += 1;
                    self.show(seat, pair);
                }
            }
            _ => {}
        }
        if self.asked.is_empty() {
            self.close(rules);
        }
    }
}
