//! What each claim in Sheepshead means, in terms of the real cards.

use bettler_engine::sheepshead::{
    Call, Claim, DECK, Led, Move, NoPick, Phase, Role, Sheepshead, Trick, Verdict, View,
};
use bettler_engine::{Card, CardSet, Game, Rank, Seat, Suit, Viewer};
use serde_json::json;
use strum::VariantArray;

use super::Check::{self, Fact, Figure, Figures, Likely};
use super::{Case, examine};
use crate::sheepshead::table::built_in_sets;

#[test]
fn every_claim_holds_and_nearly_every_hint_has_one() {
    let others = [
        json!({"partner": "jack-of-diamonds"}),
        json!({"seats": 3}),
        json!({"crack": true, "blitz": true, "misdeal": true, "around-the-corner": true}),
        json!({"seats": 4, "partner": "black-queens"}),
        json!({"no-pick": "moster", "seats": 7}),
        json!({"seats": 4}),
        json!({"seats": 8}),
    ];
    let sets = built_in_sets().into_iter().map(|set| json!(set.settings));
    let tables = others.into_iter().chain(sets).flat_map(|other| [json!({}), json!({}), other]);
    let mut tables = Vec::from_iter(tables);
    tables.iter_mut().for_each(|table| table["hands"] = 1.into());
    let kind_of = |view: &View| match (view.phase, view.role) {
        (Phase::Playing, _) if view.call.is_none() => "leaster",
        (Phase::Playing, _) if !view.trick.plays.is_empty() => "follow",
        (Phase::Playing, Some(Role::Defender)) => "defender's lead",
        (Phase::Playing, _) => "other lead",
        _ => "bid",
    };
    // These need a rule or a hand that is too seldom met.
    let rare = [Claim::AvoidMauer, Claim::NewDeal, Claim::SecretlyAlone, Claim::RaiseStake];
    examine(&tables, 4000, kind_of, check).assert_true_and_full(Claim::VARIANTS, &rare);
}

impl Case<'_, Sheepshead> {
    fn cards(&self, chosen: Move) -> CardSet {
        match chosen {
            Move::Play(card) | Move::Under(card) => card.into(),
            Move::Bury(cards) => cards,
            Move::PlayUnder => self.view.under.unwrap().into(),
            _ => CardSet::EMPTY,
        }
    }

    fn card(&self) -> Card {
        self.cards(self.chosen).lowest().unwrap()
    }

    fn legal(&self) -> impl Iterator<Item = Card> {
        self.view.choices().into_iter().flat_map(|it| self.cards(it).iter())
    }

    fn points(&self, card: Card) -> u16 {
        self.view.rules.points(card.into())
    }

    fn fail(&self, suit: Suit) -> CardSet {
        (DECK - self.view.rules.trump()).iter().filter(|card| card.suit() == suit).collect()
    }

    fn suit_of(&self, card: Card) -> CardSet {
        if self.view.is_trump(card) { self.view.rules.trump() } else { self.fail(card.suit()) }
    }

    fn is_stronger(&self, one: Card, other: Card) -> bool {
        let place = |card: Card| {
            let order = self.view.rules.sorted(self.suit_of(card));
            (self.view.is_trump(card), order.iter().rev().position(|it| *it == card))
        };
        place(one) > place(other)
    }

    /// The cards in the other hands.
    fn elsewhere(&self) -> CardSet {
        let others = Seat::all(self.game.seats()).filter(|seat| *seat != self.seat);
        others.flat_map(|seat| self.game.view(Viewer::Seat(seat)).hand).collect()
    }

    fn is_friend(&self, end: &View, seat: Seat) -> bool {
        let defends = |seat: Seat| end.seats[seat.index()].role == Some(Role::Defender);
        seat == self.seat || (end.call.is_some() && defends(seat) == defends(self.seat))
    }

    /// The trick that the move is played to.
    fn trick(&self, end: &View) -> Trick {
        end.tricks().swap_remove(self.view.tricks().len())
    }

    fn takes(&self, end: &View) -> bool {
        self.trick(end).winner == Some(self.seat)
    }

    fn is_ours(&self, end: &View) -> bool {
        self.is_friend(end, self.trick(end).winner.unwrap())
    }

    /// The seats that play a trump to that trick.
    fn trumpers(&self, end: &View) -> Vec<Seat> {
        let plays = self.trick(end).plays.into_iter();
        plays
            .filter(|it| it.card.is_some_and(|card| end.is_trump(card)))
            .map(|it| it.seat)
            .collect()
    }

    fn payment(&self, end: &View) -> f32 {
        end.summary.as_ref().map_or(0, |it| it.payments[self.seat.index()]) as f32
    }

    fn wins(&self, end: &View) -> f32 {
        (self.payment(end) > 0.0).into()
    }

    fn card_points(&self, end: &View) -> u16 {
        let summary = end.summary.as_ref().unwrap();
        match (summary.verdict, end.seats[self.seat.index()].role) {
            (Verdict::Sides { against, .. }, Some(Role::Defender)) => against,
            (Verdict::Sides { points, .. }, _) => points,
            _ => summary.points[self.seat.index()],
        }
    }

    fn is_schneider(&self, end: &View, for_us: bool) -> bool {
        let defends = end.seats[self.seat.index()].role == Some(Role::Defender);
        let verdict = end.summary.as_ref().unwrap().verdict;
        matches!(verdict, Verdict::Sides { won, level: 2.., .. } if (won != defends) == for_us)
    }

    fn call(&self, chosen: Move) -> Call {
        self.view.after(chosen).unwrap().call.unwrap()
    }
}

fn any_takes_a_trick(cards: CardSet, end: &View) -> bool {
    end.tricks().iter().any(|trick| {
        let mut plays = trick.plays.iter().filter(|play| Some(play.seat) == trick.winner);
        plays.any(|play| play.card.is_some_and(|card| cards.contains(card)))
    })
}

fn check(case: &Case<Sheepshead>) -> Check {
    let Case { view, reason, chosen, seat, .. } = case;
    let (rules, trump, held) = (&view.rules, view.rules.trump(), view.held());
    let (spent, leads) = (case.cards(*chosen), view.trick.plays.is_empty());
    let (kept, defends) = (held - spent, view.role == Some(Role::Defender));
    let win_chance = || Figure(case.wins(&case.end()));
    let takes = || case.takes(&case.end());
    let is_ours = || case.is_ours(&case.end());
    let is_trump = || view.is_trump(case.card());
    let is_poorest = || case.legal().all(|it| case.points(it) >= case.points(case.card()));
    let draws_trump = || {
        let end = case.end();
        Likely(case.trumpers(&end).iter().any(|it| !case.is_friend(&end, *it)))
            .given(leads && is_trump())
    };
    let is_buried_suit = || {
        let suit = case.fail(reason.suit.unwrap());
        !(spent & suit).is_empty() && (kept & suit).is_empty() && !(kept & trump).is_empty()
    };
    let has_points = || reason.figure > 0.0 && reason.figure == f32::from(rules.points(spent));
    let needed = usize::from(rules.scoring().leaster_tricks);
    let needs_trick = view.call.is_none()
        && rules.options.no_pick == NoPick::Leaster
        && view.seats[seat.index()].tricks < needed;
    let is_partner = || case.named().role == Some(Role::Partner);
    let seen: CardSet = view.plays().filter_map(|it| it.card).chain(view.under).collect();
    let unseen_trump = trump - held - view.bury - seen;
    let is_alone = |call: Call| call == Call::Alone || !(call.marks() & held).is_empty();

    match reason.claim {
        Claim::OnlyChoice => Fact(view.choices().len() == 1),
        Claim::EqualCards => Fact(case.legal().all(|other| {
            let live =
                case.elsewhere() | view.trick.plays.iter().filter_map(|it| it.card).collect();
            let is_between = |it| case.is_stronger(it, other) != case.is_stronger(it, case.card());
            case.suit_of(other) == case.suit_of(case.card())
                && case.points(other) == case.points(case.card())
                && !(live & case.suit_of(other)).iter().any(is_between)
        })),
        Claim::NoPlan => Fact(case.rival.is_some()),
        Claim::BestOnAverage => case.both(|end| case.payment(end)),
        Claim::NoDifference => Figure(case.payment(&case.rival_end())),
        Claim::AsGoodAsWon | Claim::AsGoodAsLost => {
            let wins = [case.end(), case.rival_end()].map(|end| case.wins(&end) == 1.0);
            Likely(wins == [reason.claim == Claim::AsGoodAsWon; 2])
        }

        Claim::StrongHand | Claim::WorthPicking => win_chance().given(*chosen == Move::Pick),
        Claim::GoodPosition => {
            let to_be_asked = view.seats.iter().filter(|it| !it.passed && !it.sits_out).count();
            win_chance()
                .given(*chosen == Move::Pick && (view.eldest() == Some(*seat) || to_be_asked == 1))
        }
        Claim::WeakHand => Figure(case.wins(&case.after(&Move::Pick))).given(*chosen == Move::Pass),
        Claim::LossCostsDouble => Fact(rules.options.double_on_bump),
        Claim::AvoidMauer => Fact(!case.after(&Move::Pass).summary.unwrap().mauers.is_empty()),
        Claim::NewDeal => Figure(case.payment(&case.after(&Move::Decline)))
            .given(reason.figure < 0.0 && *chosen == Move::Misdeal),
        Claim::RaiseStake => {
            win_chance().given(matches!(chosen, Move::Blitz | Move::Crack | Move::Recrack))
        }
        Claim::KeepStake => win_chance().given(*chosen == Move::Decline),

        Claim::StrongEnoughAlone => win_chance().given(case.call(*chosen) == Call::Alone),
        Claim::SecretlyAlone => {
            Fact(case.call(*chosen).marks() == reason.cards && (reason.cards - held).is_empty())
        }
        Claim::NeedsPartner => Fact(!is_alone(case.call(*chosen))),
        Claim::CallShortSuit => {
            let held_of =
                |it| case.call(it).binding().map(|card| (held & case.suit_of(card)).len());
            let fewest = view.choices().into_iter().filter_map(held_of).min();
            Fact(held_of(*chosen) == fewest && fewest == Some(reason.figure as usize))
        }
        Claim::BestSuitToCall => case.both(|end| any_takes_a_trick(end.call.unwrap().marks(), end)),
        Claim::CallFreesBury => case.both(|end| rules.points(end.summary.as_ref().unwrap().bury)),
        Claim::CheapestUnder => Likely(!any_takes_a_trick(spent, &case.rival_end())),
        Claim::BuryPoints => Fact(has_points()),
        Claim::BuryToShorten => Fact(is_buried_suit()),
        Claim::BuryPointsAndShorten => Fact(has_points() && is_buried_suit()),
        Claim::BuryWeakest => {
            Fact(spent.iter().all(|it| !view.is_trump(it) && it.rank() != Rank::Ace))
        }

        Claim::DrawTrump => draws_trump(),
        Claim::TopTrump => draws_trump().given(takes()),
        Claim::LeadCalledSuit => {
            let played: CardSet =
                case.trick(&case.end()).plays.iter().filter_map(|it| it.card).collect();
            Fact(
                leads
                    && defends
                    && reason.cards == view.call.unwrap().marks()
                    && (reason.cards - played).is_empty(),
            )
        }
        Claim::LeadWinner => Likely(takes()).given(leads),
        Claim::TryWinner => {
            let mut rest = (case.elsewhere() & case.suit_of(case.card())).iter();
            Figure(takes().into()).given(rest.all(|it| case.is_stronger(case.card(), it)))
        }
        Claim::LeadToTrump => {
            let end = case.end();
            let is_trumped = case.trumpers(&end).contains(&case.trick(&end).winner.unwrap());
            Likely(case.is_ours(&end) && is_trumped).given(!is_trump())
        }
        Claim::LeadToPartner => Likely(is_ours() && !takes()),
        Claim::ForcePicker => Likely(case.trumpers(&case.end()).contains(&view.picker.unwrap()))
            .given(defends && !is_trump()),
        Claim::LeadLongSuit => {
            let longest = Suit::ALL.map(|suit| (held & case.fail(suit)).len()).into_iter().max();
            let last = case.trick(&case.end()).plays.pop().unwrap().seat;
            let length = (held & case.suit_of(case.card())).len();
            Fact(
                !is_trump()
                    && longest == Some(length)
                    && length == reason.figure as usize
                    && view.picker != Some(last),
            )
        }
        Claim::LeadLow => Fact(leads && is_poorest()),
        Claim::ShortenSuit => Fact(is_buried_suit()),
        Claim::KeepTrump => Fact(!is_trump() && case.legal().any(|it| view.is_trump(it))),

        Claim::SureWinner => Fact(takes()),
        Claim::TakeTrick => Likely(takes()),
        Claim::TrumpIn => Likely(takes()).given(is_trump() && view.trick.led != Some(Led::Trump)),
        Claim::GoAhead => {
            let mut game = case.game.clone();
            game.act(*seat, chosen, Default::default()).unwrap();
            Fact(game.view(Viewer::Public).trick.winner == Some(*seat))
        }
        Claim::SureSchmear => Fact(is_ours() && !is_poorest()),
        Claim::Schmear => Likely(is_ours()).given(!is_poorest()),
        Claim::RiskSchmear => Figure(is_ours().into()).given(!is_poorest()),
        Claim::LeaveToPartner => {
            let withholds = |it| !view.is_trump(it) && case.points(it) > case.points(case.card());
            let keeps = case.legal().any(|it| case.is_stronger(it, case.card()));
            Likely(is_ours()).given(keeps && !case.legal().any(withholds))
        }
        Claim::NothingToGive => {
            Likely(is_ours()).given(case.legal().all(|it| case.points(it) == 0))
        }
        Claim::TrickIsLost => Fact(!is_ours() && is_poorest()),
        Claim::ThrowLow | Claim::LetItGo => Likely(!is_ours()).given(is_poorest()),
        Claim::RiskLittle => Figure(is_ours().into()).given(is_poorest()),
        Claim::PayToKeep => {
            let other = reason.cards.lowest().unwrap();
            let is_paid_for = case.is_stronger(other, case.card())
                && case.points(other) < case.points(case.card());
            Likely(!is_ours()).given(is_paid_for && (kept & trump).contains(other))
        }

        Claim::Duck => Likely(!takes()).given(view.call.is_none()),
        Claim::DumpPoints => Likely(!takes())
            .given(case.legal().all(|it| case.points(it) <= case.points(case.card()))),
        Claim::TakeCheapTrick | Claim::TakeNeededTrick => {
            let end = case.end();
            Likely(case.takes(&end)).and(Figure(case.trick(&end).points.into())).given(needs_trick)
        }
        Claim::TryForTrick => Figure(takes().into()).given(needs_trick),
        Claim::ShedHigh => {
            Likely(takes()).given(!case.legal().any(|it| case.is_stronger(it, case.card())))
        }
        Claim::TakeFewest => Likely(takes()).given(is_poorest()),
        Claim::StayLow => {
            let mut rest = (kept & case.suit_of(case.card())).iter();
            Figure(takes().into()).given(rest.all(|it| case.is_stronger(it, case.card())))
        }
        Claim::ShortenToDiscard => Fact((kept & case.suit_of(case.card())).is_empty()),

        Claim::TakesMore | Claim::TakesLess => case.both(|end| case.is_ours(end)),
        Claim::MakesSchneider => case.both(|end| case.is_schneider(end, true)),
        Claim::AvoidsSchneider => case.both(|end| case.is_schneider(end, false)),
        Claim::PointsHome | Claim::KeepPoints => case.both(|end| {
            let summary = end.summary.as_ref().unwrap();
            let has_it = |trick: &Trick| {
                trick.plays.iter().any(|it| it.card.or(summary.under) == reason.cards.lowest())
            };
            end.tricks()
                .into_iter()
                .find(has_it)
                .is_none_or(|it| case.is_friend(end, it.winner.unwrap()))
        }),
        Claim::KeepWinner => Figure(any_takes_a_trick(reason.cards, &case.end()).into())
            .given((reason.cards & spent).is_empty()),
        Claim::ShedDanger => Figure(any_takes_a_trick(spent, &case.rival_end()).into()),
        Claim::KeepHigher => {
            let (other, own) = (
                reason.cards.lowest().unwrap(),
                (spent - case.cards(case.rival.unwrap())).lowest().unwrap(),
            );
            Fact(
                case.suit_of(own).contains(other)
                    && case.is_stronger(other, own)
                    && case.points(other) == case.points(own),
            )
        }
        Claim::GetsTrick => {
            case.both(|end| end.seats[seat.index()].tricks >= needed).given(needs_trick)
        }
        Claim::MorePoints | Claim::FewerPoints => case.both(|end| case.card_points(end)),
        Claim::WinsMore => Figures(case.wins(&case.end()), case.wins(&case.rival_end())),

        Claim::ProbablyPartner | Claim::PartnerLedTrump | Claim::PartnerSchmeared => {
            let tricks = view.tricks().into_iter().chain([view.trick.clone()]);
            let has_sign = |trick: Trick| match reason.claim {
                Claim::PartnerLedTrump => {
                    trick.led == Some(Led::Trump) && Some(trick.plays[0].seat) == reason.seat
                }
                Claim::PartnerSchmeared => {
                    let mut given = trick.plays.iter().filter(|it| Some(it.seat) == reason.seat);
                    trick.winner == view.picker
                        && given.any(|it| case.points(it.card.unwrap()) >= 10)
                }
                _ => true,
            };
            Likely(is_partner()).given(tricks.into_iter().any(has_sign))
        }
        Claim::MaybePartner => Figure(is_partner().into()),
        Claim::TrumpUnseen => Fact(
            unseen_trump.len() == reason.figure as usize
                && reason.cards == rules.sorted(unseen_trump)[0].into(),
        ),
        Claim::PickerTrump => {
            Figure((case.named().held() & trump).len() as f32).given(reason.seat == view.picker)
        }
        Claim::ProbablyHolds => Likely((reason.cards - case.named().held()).is_empty()),
        Claim::OutOfTrump => Fact((case.named().held() & trump).is_empty()),
        Claim::OutOfSuit => {
            Fact((case.named().held() & case.fail(reason.suit.unwrap())).is_empty())
        }
        Claim::ProbablyOutOfSuit => {
            Likely((case.named().held() & case.fail(reason.suit.unwrap())).is_empty())
        }
    }
}
