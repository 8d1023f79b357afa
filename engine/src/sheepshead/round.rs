//! One deal as a small value: who holds what, who plays with whom, and whose move it is.

use serde::{Deserialize, Serialize};

use super::call::{Draft, announce};
use super::tricks::Pile;
use super::{
    Call, Contest, MAX_SEATS, Move, NoPick, Partnership, Phase, Refusal, Rules, Seats, Tally,
};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::game::Cue;
use crate::seat::Seat;

/// A player's part in a hand. In a leaster or a moster nobody has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Picker,
    /// The picker's partner, or where nobody picks, a holder of the partner cards.
    Partner,
    Defender,
}

/// One deal with all cards known. Nothing here allocates while cards are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    pub(super) phase: Phase,
    pub(super) playing: Seats,
    pub(super) eldest: Seat,
    /// Has no meaning in a window.
    pub(super) turn: Seat,
    /// The seats whose answer the open window awaits.
    pub(super) asked: Seats,
    /// The picker's hand includes the under card until it is played.
    pub(super) hands: [CardSet; MAX_SEATS],
    /// By seat, the cards that it has played, a face-down one included.
    pub(super) played: [CardSet; MAX_SEATS],
    /// The seats that passed with too strong a hand. It is a secret until the hand is over.
    pub(super) mauers: Seats,
    /// As dealt, also after it has been picked up.
    pub(super) blind: CardSet,
    pub(super) bury: CardSet,
    /// The face-down card, if any, also after it has been played.
    pub(super) under: CardSet,
    pub(super) picker: Option<Seat>,
    pub(super) call: Option<Call>,
    /// The fail cards in the suit of a called ace or ten.
    pub(super) called_suit: CardSet,
    /// The called ace or ten, until the end of the first trick to which its suit is led.
    pub(super) open_call: Option<Card>,
    /// The picker's side, and those of it whom everyone knows.
    pub(super) side: Seats,
    pub(super) known: Seats,
    /// The cards that would show their holder to be on the picker's side.
    pub(super) unseen_marks: CardSet,
    pub(super) cracker: Option<Seat>,
    pub(super) doubles: u8,
    pub(super) pile: Pile,
    /// The cards of the finished tricks, and how many tricks those are.
    pub(super) gone: CardSet,
    pub(super) tricks_done: u8,
    pub(super) tricks: [u8; MAX_SEATS],
    pub(super) points: [u16; MAX_SEATS],
}

impl Round {
    /// A seat with an empty hand sits out.
    pub(super) fn new(
        rules: &Rules,
        eldest: Seat,
        hands: [CardSet; MAX_SEATS],
        blind: CardSet,
        doubled: bool,
    ) -> Round {
        let mut round = Round {
            phase: Phase::Picking,
            playing: Seat::all(MAX_SEATS).filter(|s| !hands[s.index()].is_empty()).collect(),
            eldest,
            turn: eldest,
            asked: Seats::NONE,
            hands,
            played: [CardSet::EMPTY; MAX_SEATS],
            mauers: Seats::NONE,
            blind,
            bury: CardSet::EMPTY,
            under: CardSet::EMPTY,
            picker: None,
            call: None,
            called_suit: CardSet::EMPTY,
            open_call: None,
            side: Seats::NONE,
            known: Seats::NONE,
            unseen_marks: CardSet::EMPTY,
            cracker: None,
            doubles: doubled.into(),
            pile: Pile::EMPTY,
            gone: CardSet::EMPTY,
            tricks_done: 0,
            tricks: [0; MAX_SEATS],
            points: [0; MAX_SEATS],
        };
        round.open(rules, Phase::Misdeal);
        round
    }

    /// Never `BeforeDeal` or `MatchOver`.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Who must move. In a window nobody is on turn.
    pub fn turn(&self) -> Option<Seat> {
        let in_turn = matches!(self.phase, Phase::Playing | Phase::Picking);
        (in_turn || self.phase.is_draft()).then_some(self.turn)
    }

    pub(super) fn hand(&self, seat: Seat) -> CardSet {
        self.hands.get(seat.index()).copied().unwrap_or_default()
    }

    fn draft(&self) -> Draft {
        Draft { hand: self.hand(self.turn), call: self.call, under: self.under.lowest() }
    }

    pub(super) fn is_last_to_pick(&self, seat: Seat) -> bool {
        self.playing.after(seat) == self.eldest
    }

    /// Whether `seat` is not allowed to pass.
    pub(super) fn is_stuck(&self, rules: &Rules, seat: Seat) -> bool {
        rules.options.no_pick == NoPick::Forced && self.is_last_to_pick(seat)
    }

    /// Every move open to `seat`, with cards in the order of its hand.
    pub fn choices(&self, rules: &Rules, seat: Seat) -> Vec<Move> {
        match self.phase {
            phase if self.asked.contains(seat) => {
                let offer = phase.offer().filter(|_| self.check_offer(rules, seat).is_ok());
                offer.into_iter().chain([Move::Decline]).collect()
            }
            _ if self.turn() != Some(seat) => Vec::new(),
            Phase::Picking if self.is_stuck(rules, seat) => vec![Move::Pick],
            Phase::Picking => vec![Move::Pick, Move::Pass],
            Phase::Playing => self.plays(rules, self.legal(rules)),
            _ => self.draft().choices(rules),
        }
    }

    pub(super) fn check(&self, rules: &Rules, seat: Seat, chosen: Move) -> Result<(), Refusal> {
        let phase = self.phase;
        if matches!(phase, Phase::ThrownIn | Phase::HandOver) {
            return Err(Refusal::NoHand);
        }
        if !self.playing.contains(seat) {
            return Err(Refusal::SittingOut);
        }
        match (self.turn(), phase, chosen) {
            (None, ..) if !self.asked.contains(seat) => Err(Refusal::NotAsked { window: phase }),
            (None, _, Move::Decline) => Ok(()),
            (None, ..) if phase.offer() == Some(chosen) => self.check_offer(rules, seat),
            (Some(turn), ..) if turn != seat => Err(Refusal::NotYourTurn { turn }),
            (_, Phase::Picking, Move::Pass) if self.is_stuck(rules, seat) => Err(Refusal::MustPick),
            (_, Phase::Picking, Move::Pick | Move::Pass) => Ok(()),
            (_, Phase::Playing, Move::Play(card)) => self.check_play(rules, Some(card)),
            (_, Phase::Playing, Move::PlayUnder) => self.check_play(rules, None),
            _ if phase.is_draft() => self.draft().after(rules, chosen).map(|_| ()),
            _ => Err(Refusal::NotNow { due: phase }),
        }
    }

    /// Makes a move, which should be one of the seat's [`choices`](Round::choices). It is not
    /// checked.
    pub fn apply(&mut self, rules: &Rules, seat: Seat, chosen: Move) -> Cue {
        match chosen {
            Move::Play(card) => return self.play(rules, card),
            Move::PlayUnder => {
                return self.under.lowest().map_or(Cue::Continue, |card| self.play(rules, card));
            }
            Move::Pick => self.pick(rules, seat),
            Move::Pass => self.pass(rules, seat),
            Move::Bury(cards) => {
                self.hands[seat.index()] = self.hand(seat) - cards;
                self.bury = cards;
                self.take_sides(rules);
                self.open(rules, Phase::Blitz);
            }
            Move::Under(card) => {
                self.under = card.into();
                self.phase = Phase::Burying;
            }
            _ if chosen.is_call() => {
                self.call = announce(rules, self.hand(seat), chosen).ok();
                self.phase = self.draft().phase();
            }
            _ => self.answer(rules, seat, chosen),
        }
        if self.phase == Phase::ThrownIn { Cue::DealOver } else { Cue::Continue }
    }

    /// Starts the picking, or the play where nobody picks.
    pub(super) fn begin(&mut self, rules: &Rules) {
        let Partnership::Pair(cards) = rules.partnership else {
            self.phase = Phase::Picking;
            return;
        };
        let both = self.hands.into_iter().find(|&hand| (cards - hand).is_empty());
        let extra = both
            .filter(|_| self.playing.len() == MAX_SEATS)
            .and_then(|hand| rules.ranking.strongest(rules.trump() - hand));
        self.call = Some(Call::Pair { cards, extra });
        self.take_sides(rules);
        self.start_play();
    }

    pub(super) fn start_play(&mut self) {
        self.phase = Phase::Playing;
        self.turn = self.eldest;
    }

    fn pick(&mut self, rules: &Rules, seat: Seat) {
        self.picker = Some(seat);
        self.side = Seats::NONE.with(seat);
        self.known = self.side;
        self.hands[seat.index()] = self.hand(seat) | self.blind;
        self.call = (rules.partnership == Partnership::None).then_some(Call::Alone);
        self.phase = self.draft().phase();
    }

    fn pass(&mut self, rules: &Rules, seat: Seat) {
        if rules.is_mauer(self.hand(seat)) {
            self.mauers = self.mauers.with(seat);
        }
        if !self.is_last_to_pick(seat) {
            self.turn = self.playing.after(seat);
        } else if rules.options.no_pick == NoPick::Doubler {
            self.phase = Phase::ThrownIn;
        } else {
            self.start_play();
        }
    }

    fn take_sides(&mut self, rules: &Rules) {
        let Some(call) = self.call else { return };
        self.unseen_marks = call.marks();
        for seat in self.playing.iter() {
            if !(self.hand(seat) & call.marks()).is_empty() {
                self.side = self.side.with(seat);
            }
        }
        self.open_call = call.binding();
        self.called_suit = call.binding().map_or(CardSet::EMPTY, |c| rules.ranking.suit_of(c));
    }

    /// Everyone sees that `seat` holds `cards`.
    pub(super) fn show(&mut self, seat: Seat, cards: CardSet) {
        if !(cards & self.unseen_marks).is_empty() {
            self.known = self.known.with(seat);
            let complete = self.known.len() == 2;
            self.unseen_marks = if complete { CardSet::EMPTY } else { self.unseen_marks - cards };
        }
    }

    /// The call, once it has been announced.
    pub(super) fn public_call(&self) -> Option<Call> {
        self.call.filter(|_| !self.phase.is_draft())
    }

    /// Whether each player knows their own side.
    fn has_sides(&self) -> bool {
        self.public_call().is_some_and(|call| call != Call::FirstTrick || self.tricks_done > 0)
    }

    /// Whether everyone knows every player's side.
    pub(super) fn sides_are_public(&self) -> bool {
        self.has_sides() && (self.unseen_marks.is_empty() || self.phase == Phase::HandOver)
    }

    /// The role of `seat` as far as that seat knows.
    pub(super) fn role(&self, seat: Seat) -> Option<Role> {
        if self.picker == Some(seat) {
            Some(Role::Picker)
        } else if !self.has_sides() || !self.playing.contains(seat) {
            None
        } else if self.side.contains(seat) {
            Some(Role::Partner)
        } else {
            Some(Role::Defender)
        }
    }

    /// The role of `seat` as far as everyone knows.
    pub(super) fn public_role(&self, seat: Seat) -> Option<Role> {
        let shown = self.known.contains(seat) || self.cracker == Some(seat);
        self.role(seat).filter(|_| shown || self.sides_are_public())
    }

    /// What there is to score, once the last trick has been taken.
    pub fn tally(&self, rules: &Rules) -> Tally {
        let contest = match (self.picker, self.call) {
            (Some(picker), _) => Contest::Picked {
                picker,
                partner: self.side.without(picker).iter().next(),
                bump: rules.options.double_on_bump && !self.is_stuck(rules, picker),
            },
            (None, Some(_)) => Contest::Pair { side: self.side },
            (None, None) if rules.options.no_pick == NoPick::Moster => Contest::Moster,
            (None, None) => Contest::Leaster,
        };
        Tally {
            playing: self.playing,
            contest,
            tricks: self.tricks,
            points: self.points,
            bury: rules.points(self.bury),
            doubles: self.doubles,
            mauers: self.mauers,
            scoring: rules.scoring(),
        }
    }
}
