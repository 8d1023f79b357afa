//! What counting cards tells a player: who is likely on which side, and who will take the trick.

use crate::card::Card;
use crate::card_set::CardSet;
use crate::seat::Seat;
use crate::sheepshead::knowledge::Knowledge;
use crate::sheepshead::tricks::power_in;
use crate::sheepshead::{Call, DECK, Led, MAX_SEATS, Move, Role, Rules, Seats, View};

/// How much likelier a player is to be the partner for each lead of trump, and of a fail suit.
const LED_TRUMP: f32 = 4.0;
const LED_FAIL: f32 = 0.4;

pub(super) struct Odds<'a> {
    pub(super) view: &'a View,
    pub(super) rules: &'a Rules,
    pub(super) me: Seat,
    /// Whether the viewer is on the picker's side.
    pub(super) attacking: bool,
    /// The called ace or ten, until its suit has been played.
    pub(super) open_call: Option<Card>,
    /// The cards that other players may hold.
    pub(super) out: CardSet,
    /// The seats that play to this trick after the viewer.
    pub(super) behind: Seats,
    /// By seat, the chance that it is on the picker's side.
    attacks: [f32; MAX_SEATS],
    knowledge: Knowledge,
}

/// How the trick stands after one more card.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    /// The card is the best so far.
    pub(super) ahead: bool,
    /// The chance that the viewer's side takes the trick.
    pub(super) ours: f32,
}

impl<'a> Odds<'a> {
    pub(super) fn of(view: &'a View) -> Option<Odds<'a>> {
        let (me, rules, knowledge) = (view.seat()?, &view.rules, Knowledge::of(view));
        let dealt_in = |seat: &Seat| !view.seats[seat.index()].sits_out;
        let others = Seat::all(view.seats.len()).filter(dealt_in).collect::<Seats>().without(me);
        let may_hold = |seat: Seat| knowledge.possible[seat.index()] | knowledge.seen[seat.index()];
        let tricks = view.tricks();
        let unled = |&card: &Card| tricks.iter().all(|t| t.led != Some(rules.ranking.led_by(card)));
        let mut odds = Odds {
            view,
            rules,
            me,
            attacking: matches!(view.role, Some(Role::Picker | Role::Partner)),
            open_call: view.call.and_then(Call::binding).filter(unled),
            out: others.iter().fold(CardSet::EMPTY, |out, seat| out | may_hold(seat)),
            behind: others - view.trick.plays.iter().map(|play| play.seat).collect(),
            attacks: [0.0; MAX_SEATS],
            knowledge,
        };
        odds.guess_sides(others);
        Some(odds)
    }

    fn guess_sides(&mut self, others: Seats) {
        let view = self.view;
        let marks = view.call.map_or(CardSet::EMPTY, Call::marks);
        let mut suspicion = [0.0; MAX_SEATS];
        self.attacks[self.me.index()] = self.attacking.into();
        for at in others.iter().map(Seat::index) {
            match view.seats[at].role {
                Some(role) => self.attacks[at] = (role != Role::Defender).into(),
                None => suspicion[at] = (!(self.knowledge.possible[at] & marks).is_empty()).into(),
            }
        }
        for trick in view.tricks().iter().chain([&view.trick]) {
            if let Some(lead) = trick.plays.first() {
                let sign = if trick.led == Some(Led::Trump) { LED_TRUMP } else { LED_FAIL };
                suspicion[lead.seat.index()] *= sign;
            }
        }
        let hidden = (2.0 - self.attacks.iter().sum::<f32>()).max(0.0);
        let total: f32 = suspicion.iter().sum();
        for (chance, suspicion) in self.attacks.iter_mut().zip(suspicion) {
            if suspicion > 0.0 {
                *chance = (hidden * suspicion / total).min(1.0);
            }
        }
    }

    /// The chance that `seat` is on the viewer's side.
    pub(super) fn friend(&self, seat: Seat) -> f32 {
        let attacks = self.attacks[seat.index()];
        match self.view.call {
            None => (seat == self.me).into(),
            Some(_) if self.attacking => attacks,
            Some(_) => 1.0 - attacks,
        }
    }

    /// Whether anyone who may be an opponent may hold trump.
    pub(super) fn opponents_may_trump(&self) -> bool {
        let has_trump = |seat: Seat| !(self.may_hold(seat) & self.rules.trump()).is_empty();
        Seat::all(self.view.seats.len()).any(|seat| self.friend(seat) < 1.0 && has_trump(seat))
    }

    pub(super) fn may_hold(&self, seat: Seat) -> CardSet {
        self.knowledge.possible[seat.index()] | self.knowledge.seen[seat.index()]
    }

    /// Whether the card takes the trick, however the hidden cards lie.
    pub(super) fn is_sure(&self, chosen: Move) -> bool {
        self.standing(chosen).0 && self.threats(chosen).next().is_none()
    }

    /// Whether the viewer's side takes the trick after this card, if that is so however the hidden
    /// cards lie.
    pub(super) fn is_surely_ours(&self, chosen: Move) -> Option<bool> {
        let marks = self.view.call.map_or(CardSet::EMPTY, Call::marks);
        let is_friend = |seat: Seat| {
            let cannot_be_partner = !marks.is_empty() && (self.may_hold(seat) & marks).is_empty();
            let role =
                self.view.seats[seat.index()].role.or(cannot_be_partner.then_some(Role::Defender));
            Some((self.view.role? == Role::Defender) == (role? == Role::Defender))
        };
        let ours = self.standing(chosen).0 || is_friend(self.view.trick.winner?)?;
        self.threats(chosen).all(|seat| is_friend(seat) == Some(ours)).then_some(ours)
    }

    /// The seats still to play that may hold a card better than all so far.
    fn threats(&self, chosen: Move) -> impl Iterator<Item = Seat> {
        let (_, _, better) = self.standing(chosen);
        self.behind.iter().filter(move |&seat| !(self.may_hold(seat) & better).is_empty())
    }

    /// How many cards of the same suit that others may hold are better than `card`.
    pub(super) fn better_out(&self, card: Card) -> usize {
        self.rules.ranking.above(card, self.out & self.rules.ranking.suit_of(card)).len()
    }

    /// The card that a move plays, face up or not.
    pub(super) fn card(&self, chosen: Move) -> Option<Card> {
        if let Move::Play(card) = chosen { Some(card) } else { self.view.under }
    }

    pub(super) fn points(&self, chosen: Move) -> f32 {
        self.card(chosen).map_or(0.0, |card| self.rules.ranking.points(card).into())
    }

    /// The points of an average card.
    pub(super) fn usual_points(&self) -> f32 {
        f32::from(self.rules.points(DECK)) / DECK.len() as f32
    }

    /// The points that the trick is likely to end with.
    pub(super) fn pot(&self, chosen: Move) -> f32 {
        let to_come = self.usual_points() * self.behind.len() as f32;
        f32::from(self.view.trick.points) + self.points(chosen) + to_come
    }

    /// After a move: whether it is ahead, the suit of the trick, and the cards out that beat the best.
    fn standing(&self, chosen: Move) -> (bool, CardSet, CardSet) {
        let (ranking, trick) = (&self.rules.ranking, &self.view.trick);
        let face_up = if let Move::Play(card) = chosen { Some(card) } else { None };
        let led = trick.led.or(face_up.or(self.open_call).map(|card| ranking.led_by(card)));
        let suit = led.map_or(CardSet::EMPTY, |led| ranking.cards_of(led));
        let power = |card| power_in(self.rules, card, suit, self.open_call);
        let so_far = trick.plays.iter().filter_map(|play| play.card).map(power).max().unwrap_or(0);
        let own = face_up.map_or(0, power);
        (own > so_far, suit, self.out.iter().filter(|&c| power(c) > own.max(so_far)).collect())
    }

    pub(super) fn prospect(&self, chosen: Move) -> Prospect {
        let ((ahead, suit, better), trick) = (self.standing(chosen), &self.view.trick);
        let (mut no_opponent, mut no_friend) = (1.0, 1.0);
        for seat in self.behind.iter() {
            let (as_attacker, as_defender) = self.beats(seat, suit, better);
            let attacks = self.attacks[seat.index()];
            let (attack, defence) = (attacks * as_attacker, (1.0 - attacks) * as_defender);
            let (help, harm) = if self.attacking { (attack, defence) } else { (defence, attack) };
            no_opponent *= 1.0 - harm;
            no_friend *= 1.0 - help;
        }
        let held = if ahead { 1.0 } else { trick.winner.map_or(0.0, |seat| self.friend(seat)) };
        // Where both sides can go higher, either is as likely to end on top.
        let contested = (1.0 - no_friend) * (1.0 - no_opponent) / 2.0;
        let ours = no_opponent * (1.0 - no_friend * (1.0 - held)) + contested;
        Prospect { ahead, ours }
    }

    /// Where nobody wants the trick: the chance that `card`, which is ahead, stays so. `eager` is the
    /// chance that a seat goes higher when it need not.
    pub(super) fn is_left_ahead(&self, card: Card, eager: impl Fn(Seat) -> f32) -> f32 {
        let (_, suit, better) = self.standing(Move::Play(card));
        let stays_under = |seat: Seat| {
            let must_follow_higher = self.lacks(seat, suit - better) - self.lacks(seat, suit);
            let forced = must_follow_higher + self.lacks(seat, self.out - (better - suit));
            let (_, able) = self.beats(seat, suit, better);
            1.0 - forced - eager(seat) * (able - forced)
        };
        self.behind.iter().map(stays_under).product()
    }

    /// The chance that `seat` can play one of `better` to a trick of `suit`, if it is on the
    /// picker's side and if it is not.
    fn beats(&self, seat: Seat, suit: CardSet, better: CardSet) -> (f32, f32) {
        let by_chance = |better: CardSet| {
            let follows_higher = 1.0 - self.lacks(seat, better & suit);
            follows_higher + self.lacks(seat, suit) - self.lacks(seat, suit | better)
        };
        match self.open_call.filter(|&called| suit.contains(called)) {
            // The picker and the partner are bound to follow the called suit.
            Some(called) => {
                let wins = self.view.picker != Some(seat) && better.contains(called);
                (wins.into(), by_chance(better - called.into()))
            }
            None => (by_chance(better), by_chance(better)),
        }
    }

    /// The chance that `seat` holds none of `cards`.
    fn lacks(&self, seat: Seat, cards: CardSet) -> f32 {
        let Knowledge { seen, possible, room, .. } = &self.knowledge;
        let at = seat.index();
        if !(seen[at] & cards).is_empty() {
            return 0.0;
        }
        let (all, others) = (possible[at].len(), (possible[at] - cards).len());
        let draws = 0..room[at].min(all);
        draws.map(|drawn| others.saturating_sub(drawn) as f32 / (all - drawn) as f32).product()
    }
}
