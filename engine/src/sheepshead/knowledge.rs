//! Where the cards that a viewer has not seen can be.

use super::{Call, DECK, Event, MAX_SEATS, Partnership, Phase, Play, Role, View};
use crate::card_set::CardSet;
use crate::seat::Seat;

/// An unplayed card is in a hand, indexed by seat, or in one of two more places. This one is the
/// bury, or the blind if nobody has picked.
pub(super) const ASIDE: usize = MAX_SEATS;
/// The face-down card, played or not.
pub(super) const UNDER: usize = MAX_SEATS + 1;
pub(super) const PLACES: usize = MAX_SEATS + 2;

/// Where each card can be, by the view and the standard rules. It never rules out the truth, but it
/// ignores what house rules and calls that depend on a whole hand would also rule out.
#[derive(Clone, Debug)]
pub(super) struct Knowledge {
    /// The cards that each seat has played face up.
    pub(super) played: [CardSet; MAX_SEATS],
    /// By place, the cards seen to be there, how many more it has, and which those can be.
    pub(super) seen: [CardSet; PLACES],
    pub(super) room: [usize; PLACES],
    pub(super) possible: [CardSet; PLACES],
    pub(super) unseen: CardSet,
}

impl Knowledge {
    pub(super) fn of(view: &View) -> Knowledge {
        let mut knowledge = Knowledge::from_visible_cards(view);
        let plays: Vec<Play> = view.plays().collect();
        for trick in plays.chunks(view.rules.options.players()) {
            knowledge.note_trick(view, trick);
        }
        if let Some((picker, call)) = view.picker.zip(view.call) {
            knowledge.note_call(view, picker, call);
        }
        knowledge
    }

    fn from_visible_cards(view: &View) -> Knowledge {
        let mut played = [CardSet::EMPTY; MAX_SEATS];
        for play in view.plays() {
            played[play.seat.index()] = played[play.seat.index()] | play.card.into_iter().collect();
        }
        let mut seen = [CardSet::EMPTY; PLACES];
        for event in &view.history {
            if let Event::Blitzed { seat, cards } | Event::Misdeal { seat, cards } = *event {
                seen[seat.index()] = seen[seat.index()] | (cards - played[seat.index()]);
            }
        }
        if let Some(seat) = view.seat().filter(|seat| seat.index() < MAX_SEATS) {
            seen[seat.index()] = view.held();
        }
        let (aside, under) = match &view.summary {
            Some(summary) if view.picker.is_some() => (summary.bury, summary.under),
            Some(summary) => (summary.blind, None),
            None => (view.bury, view.under),
        };
        (seen[ASIDE], seen[UNDER]) = (aside, under.into_iter().collect());

        let mut sizes = [0; PLACES];
        for (size, seat) in sizes.iter_mut().zip(&view.seats) {
            *size = seat.cards;
        }
        if let Some(picker) = view.picker.filter(|_| view.under_is_down()) {
            sizes[picker.index()] -= 1;
        }
        sizes[ASIDE] = if view.phase.is_draft() { 0 } else { view.rules.blind_size() };
        sizes[UNDER] =
            usize::from(matches!(view.call, Some(Call::Under(_))) && view.phase != Phase::Under);

        let room = std::array::from_fn(|place| sizes[place].saturating_sub(seen[place].len()));
        let unseen = seen.iter().chain(&played).fold(DECK, |rest, &cards| rest - cards);
        let possible = room.map(|room| if room > 0 { unseen } else { CardSet::EMPTY });
        Knowledge { played, seen, room, possible, unseen }
    }

    fn note_trick(&mut self, view: &View, trick: &[Play]) {
        let called = view.call.and_then(Call::binding);
        let Some(lead) = trick[0].card.or(called) else { return };
        let suit = view.rules.ranking.suit_of(lead);
        for play in trick {
            let Some(card) = play.card else { continue };
            // Whoever has the called card must play it as soon as its suit is led.
            let lacks =
                if suit.contains(card) { suit & called.into_iter().collect() } else { suit };
            self.rule_out(play.seat.index(), lacks);
        }
    }

    fn note_call(&mut self, view: &View, picker: Seat, call: Call) {
        let (rules, ranking) = (&view.rules, &view.rules.ranking);
        let (has, lacks) = match (call, rules.partnership) {
            (Call::Ace(ace), _) => (CardSet::EMPTY, ace.into()),
            (Call::Under(ace), _) => (CardSet::EMPTY, ranking.suit_of(ace)),
            (Call::Ten(ten), _) => (rules.fail_aces(), ten.into()),
            (Call::Up(called), Partnership::Card(card)) => {
                let higher = ranking.above(card, rules.trump()) | card.into();
                (higher - ranking.above(called, higher) - called.into(), called.into())
            }
            _ => (CardSet::EMPTY, CardSet::EMPTY),
        };
        let pickers = [picker.index(), ASIDE, UNDER];
        for place in 0..PLACES {
            self.rule_out(place, if pickers.contains(&place) { lacks } else { has });
        }
        self.rule_out(ASIDE, call.tied(rules, has));

        // A crack and a re-crack around the corner tell who has the partner card.
        let partner = view.partners().first().map(|seat| seat.index());
        for place in 0..PLACES {
            let defends = view.seats.get(place).is_some_and(|s| s.role == Some(Role::Defender));
            if defends || partner.is_some_and(|partner| partner != place) {
                self.rule_out(place, call.marks());
            }
        }
    }

    fn rule_out(&mut self, place: usize, cards: CardSet) {
        self.possible[place] = self.possible[place] - cards;
    }
}
