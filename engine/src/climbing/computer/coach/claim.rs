//! What the coach can claim in Bettler and President.

/// A claim about a move or a position. Words in backticks are fields of its
/// [`Reason`](crate::Reason).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Claim {
    /// It is a mistake, with nothing to be said for it.
    NoPlan,
    /// It scores `figure`, which is clearly more than `rival` does.
    BestOnAverage,
    /// The playouts find `rival` as good.
    NoDifference,

    /// These are the player's last cards.
    GoOut,
    /// Nobody can beat this play, and the player can keep the lead from here until they are out.
    RunOut,
    /// Nobody who is still in the trick can beat it.
    SureLead,
    /// It is likely to win the trick.
    TakeLead,
    /// It may be beaten, and the player is likely to win the trick all the same.
    WinBack,
    /// `seat` holds `figure` cards, and cannot go out on this play, as they might on another.
    Block,
    /// Its rank is in the lower half of the deck's, and it is the lowest play or keeps a higher card.
    ShedLow,
    /// No legal play has a lower rank: in answer, or as a lead.
    Cheapest,
    LeadLowest,
    /// It breaks up no set, and every lower play would.
    LowestWhole,
    /// It is the only card of its rank in the hand.
    LoneCard,
    /// It is a whole set, of `figure` cards.
    WholeSet,
    /// It reverses the ranks, and fewer unseen cards then outrank the player's other sets.
    Revolution,
    /// There is no legal play.
    CannotBeat,
    /// Any play would break up a set.
    KeepSet,
    /// The cheapest play that breaks up no set is `cards`, and at most a quarter of the unseen cards
    /// outrank it.
    SaveHighCards,
    /// The cards given back are the lowest, are each alone in their rank, or are a whole pair.
    GiveUseless,
    GiveLone,
    GivePair,

    // In the following, `figure` is the measure for this move and `rival_figure` for `rival`.
    /// The chance that `seat` goes out in this trick is lower.
    HoldsUp,
    /// The chance of winning this trick is higher.
    WinsTrick,
    /// `rival` would break up the set `cards`, and this move breaks up none.
    KeepsWhole,
    /// `rival` would spend some of the set `cards`, which wins a later trick with the chance `figure`.
    KeepWinner,
    /// It would spend `cards`, which are likely to be the player's last play.
    KeepForLast,
    /// It would spend `cards`, which are played on another's cards later with the chance `figure`.
    FitsLater,
    /// It is likely to be beaten.
    WouldBeBeaten,
    /// Fewer sets are left in the hand.
    FewerSets,
    /// It keeps `cards`, which are higher.
    KeepHigher,
    /// The player wins more tricks in the rest of the round.
    MoreLeads,
    /// The chance of going out first, or next, is higher. That of being last is lower.
    OutFirst,
    OutNext,
    AvoidsLast,

    // The following are about the hidden cards.
    /// `cards` are all that are unseen of the highest rank.
    HighestUnseen,
    /// `seat` holds `cards`, as the trade or the first lead shows.
    SurelyHolds,
    /// `seat` probably has a card of the rank of `cards`.
    ProbablyHolds,
    /// `seat` probably has nothing above `cards`.
    ProbablyNothingAbove,
    /// The cards of `seat` are probably one set, or probably have no two of a rank.
    ProbablyOneSet,
    ProbablyNoPair,
}

impl crate::analysis::Claim for Claim {}
