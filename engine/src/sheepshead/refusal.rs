//! The rules that a move can break.

use super::{Led, Move, Phase};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::seat::Seat;

/// Why a move is refused. It may name the mover's cards, and never anything else that is hidden.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// Before the first deal, between hands, or after the sitting.
    #[error("no hand is in play")]
    NoHand,
    #[error("this seat has no cards in this hand")]
    SittingOut,
    #[error("it is the turn of seat {}", turn.0)]
    NotYourTurn { turn: Seat },
    /// The open window does not ask this seat, or the seat has already answered.
    #[error("others are being asked whether to {}", window.task())]
    NotAsked { window: Phase },
    /// It is this seat's turn, but another kind of move is due.
    #[error("this is the time to {}", due.task())]
    NotNow { due: Phase },
    #[error("when all others have passed, the last player must pick")]
    MustPick,
    /// `legal` are the calls that are open, `alone` among them.
    #[error("{rule}; the choices are: {}", listed(legal))]
    Call { rule: CallRule, legal: Vec<Move> },
    /// `cards` are those of the move that the hand lacks.
    #[error("the hand does not hold {cards}")]
    NotHeld { cards: CardSet },
    #[error("the bury must be {wanted} cards, not {named}")]
    BuryCount { wanted: usize, named: usize },
    /// At least one of `keep` must stay in the hand.
    #[error("having called {called}, the picker must keep one of {keep}")]
    BuryTied { called: Card, keep: CardSet },
    /// The under card cannot be buried, or played by its name.
    #[error("{card} lies face down, and can only be played as \"play under\"")]
    FaceDown { card: Card },
    #[error("this seat has no face-down card")]
    NoUnderCard,
    /// `legal` are the plays that are open, in the order of the hand.
    #[error("{rule}; the choices are: {}", listed(legal))]
    Play { rule: PlayRule, legal: Vec<Move> },
    #[error("a misdeal needs a hand with no trump, no ace and no face card")]
    NoMisdeal,
    /// `pairs` are those that may blitz at this table.
    #[error("a blitz needs one of these pairs: {}", listed(pairs))]
    NoBlitz { pairs: Vec<CardSet> },
    #[error("the partner may not crack")]
    PartnerCannotCrack,
    #[error("only the partner may re-crack around the corner")]
    OnlyPartnerRecracks,
}

/// Why a call is not open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CallRule {
    #[error("this table does not find the partner that way")]
    NotAtThisTable,
    #[error("only a fail ace or a fail ten can be called")]
    NotCallable,
    #[error("the picker cannot call a card from the hand or the blind")]
    OwnCard,
    #[error("calling an ace needs a card of its suit")]
    NeedsHoldCard,
    #[error("with no card in the suit of any missing ace, the call must be under")]
    MustBeUnder,
    #[error("an under call is only for a hand that has no plain call")]
    UnderNotNeeded,
    #[error("calling a ten needs every fail ace")]
    TenNeedsAllAces,
    #[error("calling up needs {0} in the hand")]
    UpNeedsCard(Card),
}

/// Why a card may not be played. The card in each is the called one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayRule {
    #[error("the suit led must be followed")]
    Follow(Led),
    /// For the partner, leading or following.
    #[error("the first trick of its suit must have {0}")]
    PlayCalled(Card),
    /// For the partner.
    #[error("{0} may not be thrown on another suit")]
    KeepCalled(Card),
    /// For the picker in a ten call, leading or following.
    #[error("having called {0}, the picker must play the ace to the first trick of its suit")]
    PlayAce(Card),
    /// For the picker: the hold card, the under card, or the ace in a ten call.
    #[error("having called {0}, the picker must keep that card until the suit is led")]
    KeepTied(Card),
    /// `number` counts from 1, and `text` is the rule as its author wrote it.
    #[error("house rule {number} says: {text}")]
    House { number: usize, text: String },
}

fn listed(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

impl Phase {
    fn task(self) -> &'static str {
        match self {
            Phase::Misdeal => "claim a misdeal",
            Phase::Picking => "pick or pass",
            Phase::Calling => "call a partner or go alone",
            Phase::Under => "lay a card face down",
            Phase::Burying => "bury",
            Phase::Blitz => "blitz",
            Phase::Crack => "crack",
            Phase::Recrack | Phase::Corner => "re-crack",
            Phase::Playing => "play a card",
            Phase::BeforeDeal | Phase::ThrownIn | Phase::HandOver | Phase::MatchOver => "deal",
        }
    }
}
