//! Why a computer player moves as it does.

use serde::Serialize;

use crate::game::ReasonKey;

/// Why a computer player chose its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// The rules leave it nothing else.
    OnlyChoice,
    /// It has no plan, and any legal move will do.
    NoPlan,
    /// It played out each move on many deals that fit what it has seen, and this one did best.
    BestOnAverage,

    /// Its trump is strong enough to pick.
    StrongHand,
    /// Its trump is too weak to pick.
    WeakHand,
    /// The hand would be too weak in another seat, but leads first or is the last to be asked.
    GoodPosition,
    /// Passing with this hand would be penalised.
    AvoidMauer,
    /// The hand is worthless, and a new one can only be better.
    NewDeal,

    /// The hand can win without a partner.
    StrongEnoughAlone,
    /// The hand needs a partner.
    NeedsPartner,
    /// Of the suits that it may call, this one leaves the best hand and bury.
    BestSuitToCall,
    /// The face-down card cannot take a trick, so it is the one least missed.
    CheapestUnder,
    /// Buried points are safe.
    BuryPoints,
    /// With no cards left in a suit, it can trump that suit.
    BuryToShorten,
    /// It buries the cards that it needs least.
    BuryWeakest,

    /// It expects its side to win, and doubles the stake.
    RaiseStake,
    /// It is not sure enough of winning to double the stake.
    KeepStake,

    /// The picker's side leads trump to draw the defenders' trump.
    DrawTrump,
    /// A defender leads the called suit, to find the partner while the called card can be trumped.
    LeadCalledSuit,
    /// It leads a card that is likely to take the trick.
    LeadWinner,
    /// It has no good lead, and risks as little as it can.
    LeadLow,

    /// It plays to take the trick.
    TakeTrick,
    /// It cannot follow, and trumps to take the trick.
    TrumpIn,
    /// Its side is likely to take the trick, so it adds points.
    Schmear,
    /// Its side is likely to take the trick, so it keeps its good cards.
    LeaveToPartner,
    /// It could go higher, but the trick is not worth the card or would be lost anyway.
    SaveStrength,
    /// The trick is likely lost, so it gives up as little as it can.
    ThrowLow,

    /// In a leaster or a moster, it plays a card that is unlikely to take the trick.
    Duck,
    /// In a leaster only a player with a trick can win, and this one is cheap.
    TakeCheapTrick,
    /// In a leaster or a moster, it gets rid of a card that would take a worse trick later.
    ShedHigh,
}

impl ReasonKey for Reason {
    fn key(&self) -> &'static str {
        match self {
            Reason::OnlyChoice => "OnlyChoice",
            Reason::NoPlan => "NoPlan",
            Reason::BestOnAverage => "BestOnAverage",
            Reason::StrongHand => "StrongHand",
            Reason::WeakHand => "WeakHand",
            Reason::GoodPosition => "GoodPosition",
            Reason::AvoidMauer => "AvoidMauer",
            Reason::NewDeal => "NewDeal",
            Reason::StrongEnoughAlone => "StrongEnoughAlone",
            Reason::NeedsPartner => "NeedsPartner",
            Reason::BestSuitToCall => "BestSuitToCall",
            Reason::CheapestUnder => "CheapestUnder",
            Reason::BuryPoints => "BuryPoints",
            Reason::BuryToShorten => "BuryToShorten",
            Reason::BuryWeakest => "BuryWeakest",
            Reason::RaiseStake => "RaiseStake",
            Reason::KeepStake => "KeepStake",
            Reason::DrawTrump => "DrawTrump",
            Reason::LeadCalledSuit => "LeadCalledSuit",
            Reason::LeadWinner => "LeadWinner",
            Reason::LeadLow => "LeadLow",
            Reason::TakeTrick => "TakeTrick",
            Reason::TrumpIn => "TrumpIn",
            Reason::Schmear => "Schmear",
            Reason::LeaveToPartner => "LeaveToPartner",
            Reason::SaveStrength => "SaveStrength",
            Reason::ThrowLow => "ThrowLow",
            Reason::Duck => "Duck",
            Reason::TakeCheapTrick => "TakeCheapTrick",
            Reason::ShedHigh => "ShedHigh",
        }
    }
}
