//! What the coach can claim in Sheepshead.

/// A claim about a move or a position. Words in backticks are fields of its
/// [`Reason`](crate::Reason).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Claim {
    /// There is no other legal move.
    OnlyChoice,
    /// All legal cards have the same suit and points, and no unplayed card lies between them.
    EqualCards,
    /// It is a mistake, with nothing to be said for it.
    NoPlan,
    /// It scores `figure`, which is clearly more than `rival` does.
    BestOnAverage,
    /// The playouts find `rival` as good.
    NoDifference,
    /// They do, and the deal is likely to be won, or lost, after either.
    AsGoodAsWon,
    AsGoodAsLost,

    /// The hand is strong by the usual count, and wins with the chance `figure`.
    StrongHand,
    /// It is not, but leads first or is the last to be asked, and wins with the chance `figure`.
    GoodPosition,
    /// It is neither, and wins with the chance `figure`.
    WorthPicking,
    /// A pick would win with the chance `figure`.
    WeakHand,
    /// A picker who loses pays double.
    LossCostsDouble,
    /// Passing with this hand would be penalised.
    AvoidMauer,
    /// The hand would score `figure` if it were played, which is below 0.
    NewDeal,
    /// The own side wins with the chance `figure`, and the stake is doubled, or it is not.
    RaiseStake,
    KeepStake,

    /// The picker is alone, and wins with the chance `figure`.
    StrongEnoughAlone,
    /// The picker calls `cards` from their own hand, and so is alone in secret.
    SecretlyAlone,
    /// The call finds a partner, where going alone would score less.
    NeedsPartner,
    /// The picker has `figure` cards of the called suit, and no fewer of any other that may be called.
    CallShortSuit,
    /// The called card takes its trick with the chance `figure`.
    BestSuitToCall,
    /// After this call, `figure` points are buried.
    CallFreesBury,
    /// The face-down card would be unlikely to take a trick from the hand either.
    CheapestUnder,
    /// `figure` points are buried.
    BuryPoints,
    /// The bury has the last cards of `suit`, and trump is kept.
    BuryToShorten,
    /// Both of the last two hold.
    BuryPointsAndShorten,
    /// The bury has no trump and no fail ace.
    BuryWeakest,

    /// A trump is led, and an opponent is likely to play a trump to it.
    DrawTrump,
    /// So is here, and nothing can beat it.
    TopTrump,
    /// A defender leads the suit of the called card, `cards`, which has to be played to it.
    LeadCalledSuit,
    /// The card led is likely to take the trick.
    LeadWinner,
    /// It is the best one left of its suit, and takes the trick with the chance `figure`.
    TryWinner,
    /// Another of the own side is likely to take the trick: by trumping it, or in any way.
    LeadToTrump,
    LeadToPartner,
    /// The picker is likely to trump it.
    ForcePicker,
    /// It is one of `figure` cards of the longest fail suit held, and the picker is not last to play.
    LeadLongSuit,
    /// No legal lead has fewer points.
    LeadLow,
    /// It is the last card held of `suit`, and trump is kept.
    ShortenSuit,
    /// It is a fail card, where a trump could be played.
    KeepTrump,

    /// Nothing can beat it.
    SureWinner,
    /// It is likely to take the trick: by following, or by trumping a fail suit.
    TakeTrick,
    TrumpIn,
    /// It is the best card so far, and may yet be beaten.
    GoAhead,
    /// It has more points than another legal card, and the own side is sure to take the trick, is
    /// likely to, or does with the chance `figure`.
    SureSchmear,
    Schmear,
    RiskSchmear,
    /// The own side is likely to take the trick, a stronger card is kept, and no fail card with more
    /// points could be played.
    LeaveToPartner,
    /// The own side is likely to take the trick, and no legal card has any points.
    NothingToGive,
    /// No legal card has fewer points. The trick is lost for sure; is likely lost; is likely lost,
    /// where another card would go ahead; or is won with the chance `figure`.
    TrickIsLost,
    ThrowLow,
    LetItGo,
    RiskLittle,
    /// The trick is likely lost. The stronger trump `cards` has fewer points, and is kept.
    PayToKeep,

    /// In a leaster or a moster, it is unlikely to take the trick.
    Duck,
    /// So is this, and no legal card has more points.
    DumpPoints,
    /// A trick is needed. This card is likely to take one, of `figure` points, which is at most an
    /// average trick, or more.
    TakeCheapTrick,
    TakeNeededTrick,
    /// A trick is needed, and this card takes it with the chance `figure`.
    TryForTrick,
    /// The trick is likely to be taken. No legal card is stronger, or has fewer points.
    ShedHigh,
    TakeFewest,
    /// It is the lowest card held of its suit, and takes the trick with the chance `figure`.
    StayLow,
    /// It is the last card held of its suit.
    ShortenToDiscard,

    // In the following, `figure` is the measure for this move and `rival_figure` for `rival`.
    /// The chance that the own side takes this trick is higher. In a leaster or a moster it is lower.
    TakesMore,
    TakesLess,
    /// The chance that the other side is in schneider is higher, or that the own side is, lower.
    MakesSchneider,
    AvoidsSchneider,
    /// The chance that `cards` end among the own side's points is higher. This move spends them, or
    /// `rival` does.
    PointsHome,
    KeepPoints,
    /// `rival` would spend `cards`, of which one takes a later trick with the chance `figure`.
    KeepWinner,
    /// If it were kept, this card would take a later trick with the chance `figure`.
    ShedDanger,
    /// It keeps `cards`, which is higher in the same suit and has no more points.
    KeepHigher,
    /// The chance of having the tricks that a leaster needs is higher.
    GetsTrick,
    /// The own side ends with more card points. In a leaster or a moster the player ends with fewer.
    MorePoints,
    FewerPoints,
    /// The chance of being paid is higher.
    WinsMore,

    // The following are about the hidden cards.
    /// `seat` is probably the partner: with no plain sign, having led trump, or having given an ace or
    /// a ten to the picker's trick.
    ProbablyPartner,
    PartnerLedTrump,
    PartnerSchmeared,
    /// `seat` is the likeliest partner, with the chance `figure`.
    MaybePartner,
    /// `figure` trump have not been seen, of which `cards` is the highest.
    TrumpUnseen,
    /// The picker, `seat`, holds `figure` trump on average.
    PickerTrump,
    /// `seat` probably holds `cards`.
    ProbablyHolds,
    /// `seat` has no trump, has none of `suit`, or probably has none of `suit`.
    OutOfTrump,
    OutOfSuit,
    ProbablyOutOfSuit,
}

impl crate::analysis::Claim for Claim {}
