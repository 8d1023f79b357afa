//! A game, and the moves made in it.

use std::time::Duration;

use rand::RngCore;
use serde::{Deserialize, Serialize};

use super::narrator::Narrator;
use super::options::SPECS;
use super::{
    Chooser, Claim, DECK, Deal, Move, Options, Phase, Position, Race, Reading, Refusal, SEATS,
    Side, View, computer, opponent, typed, view,
};
use crate::analysis::NoClaim;
use crate::card::Card;
use crate::card_set::CardSet;
use crate::fairness::Shuffler;
use crate::game::{Advice, BadDeal, Cue, Game, Misread, Outcome, Tick};
use crate::level::Level;
use crate::options::{OptionError, OptionSpec, Settings};
use crate::seat::{Seat, Viewer};
use crate::time::Time;

/// The fewest reaction times that give a median. With fewer, a player could set a record with one
/// lucky guess and then resign.
const TIMES_FOR_A_MEDIAN: usize = 5;

/// One game of American Karuta.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Karuta {
    pub(super) options: Options,
    pub(super) phase: Phase,
    pub(super) frame: u32,
    /// When the frame began.
    pub(super) since: Time,
    /// By seat, whether the current frame has reached it. Kept only in the phases that start the
    /// countdown once both seats have the frame.
    pub(super) shown: [bool; 2],
    pub(super) sides: [Side; 2],
    pub(super) taken: CardSet,
    pub(super) narrator: Narrator,
    pub(super) readings: u32,
    pub(super) voids_in_a_row: u32,
    /// The open reading.
    pub(super) race: Option<Race>,
    pub(super) last: Option<Reading>,
}

impl Karuta {
    fn claim(&mut self, seat: Seat, claim: Claim) -> Result<Cue, Refusal> {
        let race = self.race.as_mut().filter(|race| race.shown(seat).is_some());
        let race = race.ok_or(Refusal::NoReading)?;
        let position = claim.position;
        let card = self.sides[position.owner().index()].card_at(position);
        card.ok_or(Refusal::ClaimOnGap { position })?;
        race.enter(seat, claim).map(|()| Cue::Continue)
    }

    fn send(&mut self, seat: Seat, position: Position, now: Time) -> Result<Cue, Refusal> {
        let side = &self.sides[seat.index()];
        if side.owed == 0 {
            Err(Refusal::NothingToSend)
        } else if !matches!(self.phase, Phase::Sending { .. }) {
            Err(Refusal::SendNotOpen)
        } else if position.owner() != seat {
            Err(Refusal::NotYourSide { position })
        } else if side.card_at(position).is_none() {
            Err(Refusal::SendFromGap { position })
        } else {
            self.send_card(position, Chooser::Sender);
            Ok(self.go_on_once_sent(now))
        }
    }

    fn resign(&mut self, seat: Seat, now: Time) -> Cue {
        self.sides.iter_mut().for_each(|side| side.owed = 0);
        self.enter(Phase::Over { winner: opponent(seat), resigned: true }, now)
    }

    /// A seat's claims, while a reading is open to it.
    pub(super) fn claims_of(&self, seat: Seat) -> Option<&[Claim]> {
        let race = self.race.as_ref()?;
        race.shown(seat).map(|_| race.claims(seat))
    }
}

impl Game for Karuta {
    const NAME: &'static str = "karuta";
    const OPTIONS: &'static [OptionSpec] = SPECS;
    const LEVELS: &'static [Level] = &[Level::Easy, Level::Normal, Level::Hard, Level::Expert];
    const TIMED: bool = true;

    type Move = Move;
    type Deal = Deal;
    type View = View;
    type Refusal = Refusal;
    type Claim = NoClaim;

    fn new(settings: &Settings) -> Result<Karuta, OptionError> {
        Ok(Karuta {
            options: Options::read(settings)?,
            phase: Phase::BeforeDeal,
            frame: 0,
            since: Time(0),
            shown: [false; 2],
            sides: SEATS.map(|seat| Side::new(seat, &[])),
            taken: CardSet::EMPTY,
            narrator: Narrator::without_cards(),
            readings: 0,
            voids_in_a_row: 0,
            race: None,
            last: None,
        })
    }

    fn settings(&self) -> Settings {
        self.options.write()
    }

    fn seats(&self) -> usize {
        SEATS.len()
    }

    fn wants_deal(&self) -> bool {
        self.phase == Phase::BeforeDeal
    }

    fn shuffle(&self, shuffler: &mut Shuffler) -> Deal {
        Deal::draw(self.options, shuffler)
    }

    fn deal(&mut self, deal: &Deal, now: Time) -> Result<(), BadDeal> {
        if !self.wants_deal() {
            return Err(BadDeal("no deal is due".into()));
        }
        deal.check(self.options).map_err(BadDeal)?;
        self.sides = SEATS.map(|seat| Side::new(seat, &deal.hands[seat.index()]));
        self.narrator = Narrator::new(deal);
        self.enter(Phase::Study { ends: None }, now);
        Ok(())
    }

    fn choices(&self, seat: Seat) -> Vec<Move> {
        view::choices(self.phase, &self.sides, seat, self.claims_of(seat))
    }

    /// Always `None`: where a seat must send all its cards, the game sends them without a move.
    fn forced(&self, _seat: Seat) -> Option<Move> {
        None
    }

    /// A claim is timed from [`Tick::Shown`] to `now`.
    fn act(&mut self, seat: Seat, chosen: &Move, now: Time) -> Result<Cue, Refusal> {
        let shown = self.race.as_ref().and_then(|race| race.shown(seat));
        self.react(seat, chosen, now.since(shown.unwrap_or(now)), now)
    }

    fn react(
        &mut self,
        seat: Seat,
        chosen: &Move,
        reaction: Duration,
        now: Time,
    ) -> Result<Cue, Refusal> {
        match *chosen {
            _ if !SEATS.contains(&seat) => Err(Refusal::NoGame),
            Move::Claim(position) => {
                let reaction_ms = u32::try_from(reaction.as_millis()).unwrap_or(u32::MAX);
                self.claim(seat, Claim { position, reaction_ms, arrived: now })
            }
            _ if !self.phase.is_in_play() => Err(Refusal::NoGame),
            Move::Send(position) => self.send(seat, position, now),
            Move::Resign => Ok(self.resign(seat, now)),
        }
    }

    fn frame(&self) -> u32 {
        self.frame
    }

    fn deadline(&self) -> Option<Time> {
        self.next_deadline()
    }

    fn tick(&mut self, tick: Tick, now: Time) -> Cue {
        match tick {
            Tick::Wake => self.wake(now),
            Tick::Shown(seat) => self.show(seat, now),
            Tick::Cut => self.cut(now),
        }
    }

    fn view(&self, viewer: Viewer) -> View {
        View::of(self, viewer)
    }

    fn scores(&self) -> Vec<i32> {
        let won = |seat| matches!(self.phase, Phase::Over { winner, .. } if winner == seat);
        SEATS.map(|seat| i32::from(won(seat))).into()
    }

    fn outcome(&self) -> Option<Outcome> {
        let Phase::Over { winner, .. } = self.phase else { return None };
        let median = |side: &Side| {
            side.median_reaction_ms().filter(|_| side.reactions_ms.len() >= TIMES_FOR_A_MEDIAN)
        };
        let reactions_ms = self.sides.iter().map(median).collect();
        Some(Outcome { scores: self.scores(), winners: vec![winner], counts: true, reactions_ms })
    }

    fn cards(&self) -> Vec<Card> {
        let field = self.sides.iter().flat_map(Side::cards).map(|(_, placed)| placed.card);
        let narrators = self.narrator.deck.iter().copied().chain(self.narrator.read.iter());
        let narrators: Vec<_> = narrators.collect();
        // In a quick game, most of the narrator's dead cards are set aside unseen.
        let aside = DECK.iter().filter(|it| !narrators.is_empty() && !narrators.contains(it));
        field.chain(self.taken.iter()).chain(narrators.iter().copied()).chain(aside).collect()
    }

    fn sample(view: &View, rng: &mut dyn RngCore) -> Karuta {
        view.sample(rng)
    }

    fn advise(view: &View, level: Level, rng: &mut dyn RngCore) -> Option<Advice<Karuta>> {
        computer::advise(view, level, rng)
    }

    fn interpret(_view: &View, text: &str) -> Result<Move, Misread> {
        typed::interpret(text)
    }
}
