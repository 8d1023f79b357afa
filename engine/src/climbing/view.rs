//! What one viewer knows.

use serde::{Deserialize, Serialize};

use super::deal::FIRST_LEAD;
use super::moves::Decision;
use super::rules::Match;
use super::trade::{TRADERS, worth};
use super::{Move, Options, Order, Play, Role, Trade, Variant};
use crate::card_set::CardSet;
use crate::seat::{Seat, Viewer};

/// All that one viewer knows. After a round it shows that round until the next deal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub options: Options,
    /// The number of the round shown, from 1 to `options.rounds`; 0 before the first deal.
    pub round: usize,
    pub phase: Phase,
    /// Who must move, and nobody outside a round. While two seats are giving, it is the president;
    /// [`is_asked`](View::is_asked) knows of both.
    pub turn: Option<Seat>,
    pub viewer: Viewer,
    /// The viewer's cards; empty for the public.
    pub hand: CardSet,
    pub seats: Vec<SeatView>,
    /// The finishing order of each completed round, the president first.
    pub results: Vec<Vec<Seat>>,
    /// The trick in play; empty until its lead.
    pub trick: Vec<Step>,
    /// The trick just finished, until the next lead.
    pub last_trick: Option<Trick>,
    /// What has happened in this round, in order.
    pub history: Vec<Event>,
    /// The viewer's own trade in this round.
    pub trade: Option<Trade>,
}

/// Where a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    BeforeDeal,
    /// The tributes are paid, and not all cards have been given back.
    Giving,
    Playing,
    /// A round is over and another is to come.
    RoundOver,
    MatchOver,
}

/// What everyone knows about a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatView {
    /// How many cards it holds.
    pub cards: usize,
    /// Its role in the round shown; the first round has none.
    pub role: Option<Role>,
    /// Its finishing place in the round shown, from 1.
    pub place: Option<usize>,
    /// It has skipped the play to beat, or is locked.
    pub skipped: bool,
    /// It has skipped under `skip-locks`, and has no further turn in this trick.
    pub locked: bool,
    /// Its points in each completed round.
    pub points: Vec<i32>,
    pub total: i32,
}

/// One turn of a trick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub seat: Seat,
    /// `None` for a skip.
    pub cards: Option<CardSet>,
}

/// A finished trick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trick {
    pub steps: Vec<Step>,
    pub winner: Seat,
}

/// Something that everyone saw happen. One play can cause `Played`, `Revolution`, `WentOut`,
/// `LostTurn` and `TrickWon`, in that order. The play that ends a round causes just the first, the
/// third and the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    /// The president, or the vice-president, has given back.
    Traded {
        beggar: Seat,
        president: Seat,
    },
    Played {
        seat: Seat,
        cards: CardSet,
    },
    Skipped {
        seat: Seat,
    },
    /// The ranks now run in this order.
    Revolution {
        order: Order,
    },
    /// To a play of equal rank.
    LostTurn {
        seat: Seat,
    },
    /// `place` counts from 1.
    WentOut {
        seat: Seat,
        place: usize,
    },
    TrickWon {
        seat: Seat,
    },
}

/// What everyone knows of a trade.
#[derive(Clone, Copy)]
pub(super) struct Traders {
    pub(super) beggar: Seat,
    pub(super) president: Seat,
    /// How many cards go each way.
    pub(super) count: usize,
    pub(super) open: bool,
}

impl View {
    pub(super) fn of(game: &Match, viewer: Viewer) -> View {
        let turn = game.turn();
        let round = game.results.len() + usize::from(turn.is_some());
        let hand = match (game.round, viewer) {
            (Some(round), Viewer::Seat(seat)) => round.hand(seat),
            _ => CardSet::EMPTY,
        };
        let is_trader = |t: &Trade| [t.beggar, t.president].map(Viewer::Seat).contains(&viewer);
        let (trick, last_trick) = tricks(&game.history);
        View {
            options: game.options,
            round,
            phase: game.phase(),
            turn,
            viewer,
            hand,
            seats: Seat::all(game.options.seats).map(|s| SeatView::of(game, round, s)).collect(),
            results: game.results.clone(),
            trick,
            last_trick,
            history: game.history.clone(),
            trade: game.trades().find(is_trader),
        }
    }

    /// The viewer's seat.
    pub fn seat(&self) -> Option<Seat> {
        match self.viewer {
            Viewer::Seat(seat) => Some(seat),
            Viewer::Public => None,
        }
    }

    /// Whether `seat` must move.
    pub fn is_asked(&self, seat: Seat) -> bool {
        self.turn == Some(seat) || self.owed_by(seat) > 0
    }

    /// How many cards `seat` gets and gives before this round.
    pub fn cards_traded(&self, seat: Seat) -> usize {
        let role = self.seats.get(seat.index()).and_then(|seat| seat.role);
        role.map_or(0, |role| self.options.rules.variant.cards_traded(role, self.seats.len()))
    }

    /// How many cards `seat` has still to give back.
    pub fn owed_by(&self, seat: Seat) -> usize {
        if self.phase != Phase::Giving {
            return 0;
        }
        let mut trades = self.traders().into_iter().flatten();
        trades.find(|it| it.open && it.president == seat).map_or(0, |it| it.count)
    }

    /// What the viewer has to decide, if they must move.
    pub(super) fn decision(&self) -> Option<Decision> {
        let seat = self.seat().filter(|&seat| self.is_asked(seat))?;
        Some(Decision {
            hand: self.hand,
            owes: self.owed_by(seat),
            top: self.top().map_or(CardSet::EMPTY, |top| top.cards),
            order: self.order(),
            rules: self.options.rules,
        })
    }

    /// Every concrete move open to the viewer, by rising rank, with the skip last.
    pub fn choices(&self) -> Vec<Move> {
        self.decision().as_ref().map_or_else(Vec::new, Decision::choices)
    }

    /// The choices without those that differ only in suits: one for each rank and count, with the
    /// cards that typing the ranks would pick. There are no more plays than cards in the hand.
    pub fn distinct_choices(&self) -> Vec<Move> {
        let has_lowest_suits =
            |(rank, cards): (_, CardSet)| self.hand.of_rank(rank).take(cards.len()) == cards;
        let mut choices = self.choices();
        choices.retain(|choice| choice.cards().by_rank().all(has_lowest_suits));
        choices
    }

    /// How the ranks run now. A revolution ends with its round.
    pub fn order(&self) -> Order {
        let latest = self.history.iter().rev().find_map(|event| match *event {
            Event::Revolution { order } => Some(order),
            _ => None,
        });
        latest.filter(|_| self.phase == Phase::Playing).unwrap_or_default()
    }

    /// Who lost their turn to the play to beat.
    pub fn passed_over(&self) -> Option<Seat> {
        match self.history.iter().rfind(|event| !matches!(event, Event::Skipped { .. }))? {
            &Event::LostTurn { seat } => Some(seat),
            _ => None,
        }
    }

    /// The play to beat; `None` before a lead.
    pub fn top(&self) -> Option<Play> {
        self.trick.iter().rev().find_map(|step| Some(Play { seat: step.seat, cards: step.cards? }))
    }

    /// The seat that has this role; for the citizens, the first of them.
    pub fn holder_of(&self, role: Role) -> Option<Seat> {
        Seat::all(self.seats.len()).find(|seat| self.seats[seat.index()].role == Some(role))
    }

    /// This round's trade, and that of the vices.
    pub(super) fn traders(&self) -> [Option<Traders>; 2] {
        TRADERS.map(|(poor, rich)| {
            let (beggar, president) = (self.holder_of(poor)?, self.holder_of(rich)?);
            let open = !self.history.contains(&Event::Traded { beggar, president });
            Some(Traders { beggar, president, count: self.cards_traded(president), open })
        })
    }

    /// What `seat` has played in this round.
    pub(super) fn played_by(&self, seat: Seat) -> CardSet {
        let own = plays(&self.history).filter(|play| play.seat == seat);
        own.fold(CardSet::EMPTY, |cards, play| cards | play.cards)
    }

    /// The cards that are neither played nor in the viewer's hand.
    pub(super) fn unseen(&self) -> CardSet {
        let others = self.options.rules.deck() - self.hand;
        plays(&self.history).fold(others, |unseen, play| unseen - play.cards)
    }

    /// The cards that the viewer knows `seat` to hold: from a trade, or since it led first.
    pub(super) fn surely_holds(&self, seat: Seat) -> CardSet {
        let leader = || plays(&self.history).next().map(|play| play.seat).or(self.turn);
        let by_first_lead = self.options.rules.variant == Variant::President && self.round == 1;
        let known = match self.trade {
            _ if self.seat() == Some(seat) => return self.hand,
            Some(trade) if trade.beggar == seat => trade.returned,
            Some(trade) if trade.president == seat => trade.tribute - trade.returned,
            _ if by_first_lead && leader() == Some(seat) => FIRST_LEAD.into(),
            _ => return CardSet::EMPTY,
        };
        known & self.unseen()
    }

    /// The unseen cards that `seat` may or may not hold, for all that the viewer knows.
    pub(super) fn may_hold(&self, seat: Seat) -> CardSet {
        let placed = Seat::all(self.seats.len()).map(|seat| self.surely_holds(seat));
        let open = placed.fold(self.unseen(), |open, cards| open - cards);
        let paid = self.trade.filter(|trade| trade.beggar == seat);
        match paid.and_then(|trade| trade.tribute.iter().map(worth).min()) {
            Some(least) => open.iter().filter(|&card| worth(card) < least).collect(),
            None => open,
        }
    }
}

impl SeatView {
    fn of(game: &Match, round_number: usize, seat: Seat) -> SeatView {
        let earned = |place| game.options.rules.variant.role(place, game.options.seats);
        let points: Vec<i32> = game.points(seat).collect();
        SeatView {
            cards: game.round.map_or(0, |round| round.hand(seat).len()),
            role: round_number.checked_sub(2).and_then(|at| game.places(seat).nth(at)).map(earned),
            place: game.round.and_then(|round| round.places[seat.index()]).map(usize::from),
            skipped: game.round.is_some_and(|round| round.skipped[seat.index()]),
            locked: game.round.is_some_and(|round| round.is_locked(seat)),
            total: points.iter().sum(),
            points,
        }
    }
}

pub(super) fn plays(history: &[Event]) -> impl Iterator<Item = Play> {
    history.iter().filter_map(|event| match *event {
        Event::Played { seat, cards } => Some(Play { seat, cards }),
        _ => None,
    })
}

/// The trick in play, or else the one just finished.
fn tricks(history: &[Event]) -> (Vec<Step>, Option<Trick>) {
    let latest = |events: &[Event]| {
        let mut tricks = events.rsplit(|event| matches!(event, Event::TrickWon { .. }));
        let step = |event: &Event| match *event {
            Event::Played { seat, cards } => Some(Step { seat, cards: Some(cards) }),
            Event::Skipped { seat } => Some(Step { seat, cards: None }),
            _ => None,
        };
        tricks.next().unwrap_or_default().iter().filter_map(step).collect()
    };
    match history {
        [before @ .., Event::TrickWon { seat }] => {
            (Vec::new(), Some(Trick { steps: latest(before), winner: *seat }))
        }
        _ => (latest(history), None),
    }
}
