//! What a seat has seen of a deal, and that deal played again with other hidden cards.

use super::{SheepsheadModel, State};
use crate::card_set::CardSet;
use crate::search::{Hidden, Model, PLACES, Places};
use crate::seat::Seat;
use crate::sheepshead::deal::Dealt;
use crate::sheepshead::knowledge::{ASIDE, Knowledge, UNDER};
use crate::sheepshead::{MAX_SEATS, Move, Round, Sheepshead, View};

pub(crate) struct Evidence {
    /// A deal that fits the view. Its moves are replayed with the bury and face-down card of each
    /// guess.
    sample: Option<Dealt>,
    /// By seat, the cards played face up.
    played: [CardSet; MAX_SEATS],
}

impl Evidence {
    pub(super) fn of(view: &View, sample: &Sheepshead) -> (Hidden, Evidence) {
        let Knowledge { played, possible, .. } = Knowledge::of(view);
        let mut hidden = Hidden {
            places: Places::default(),
            possible,
            deciders: [0; PLACES],
            latent_deciders: 0,
        };
        if let Some(round) = sample.round() {
            for at in 0..MAX_SEATS {
                (hidden.places[at], hidden.deciders[at]) = (round.hands[at] - round.under, 1 << at);
            }
            hidden.places[ASIDE] = if round.picker.is_some() { round.bury } else { round.blind };
            hidden.places[UNDER] = round.under;
            hidden.latent_deciders = round.picker.map_or(0, |picker| 1 << picker.0);
            (hidden.deciders[ASIDE], hidden.deciders[UNDER]) =
                (hidden.latent_deciders, hidden.latent_deciders);
        }
        (hidden, Evidence { sample: sample.dealt.clone(), played })
    }

    /// `latent` settles which of the picker's cards were the blind.
    pub(super) fn replay(
        &self,
        model: &SheepsheadModel,
        places: &Places,
        mut latent: u32,
        mut visit: impl FnMut(&State, Seat, Move),
    ) -> Option<State> {
        let (rules, sample) = (&model.rules, self.sample.as_ref()?);
        let mut hands: [CardSet; MAX_SEATS] =
            std::array::from_fn(|at| places[at] | self.played[at]);
        let mut blind = places[ASIDE];
        if let Some(picker) = sample.round.picker {
            let hand = &mut hands[picker.index()];
            (*hand, blind) = (*hand | places[ASIDE] | places[UNDER], CardSet::EMPTY);
            for _ in 0..rules.blind_size() {
                let count = hand.len() as u32;
                let card = hand.iter().nth((latent % count) as usize)?;
                latent /= count;
                hand.remove(card);
                blind.insert(card);
            }
        }
        let start = Round::new(rules, sample.round.eldest, hands, blind, sample.doubled);
        let mut state = State::new(start);
        for made in &sample.moves {
            let chosen = match made.chosen {
                Move::Bury(_) => Move::Bury(places[ASIDE]),
                Move::Under(_) => Move::Under(places[UNDER].lowest()?),
                seen => seen,
            };
            let legal = match chosen {
                Move::Play(card) => state.round.legal(rules).contains(card),
                _ => state.round.check(rules, made.seat, chosen).is_ok(),
            };
            if !legal {
                return None;
            }
            visit(&state, made.seat, chosen);
            model.apply(&mut state, made.seat, chosen);
        }
        // A call up, a blitz and the extra partner card of eight players depend on a whole hand.
        let public_facts = |round: &Round| (round.call, round.doubles, round.known, round.phase);
        (public_facts(&state.round) == public_facts(&sample.round)).then_some(state)
    }
}
