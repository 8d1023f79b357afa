//! What each claim in Bettler and President means, in terms of the real cards.

use bettler_engine::climbing::{Claim, Climbing, Event, Move, View};
use bettler_engine::{CardSet, Game, Rank, Seat, Time, Viewer};
use serde_json::{Value, json};
use strum::VariantArray;

use super::Check::{self, Fact, Figure, Likely};
use super::{Case, examine};

fn holds<const PRESIDENT: bool>(tables: &[Value], decisions: usize, rare: &[Claim]) {
    let kind_of = |view: &View| match view.top() {
        _ if view.owed_by(view.seat().unwrap()) > 0 => "give",
        None => "lead",
        Some(_) => "follow",
    };
    examine(tables, decisions, kind_of, check::<PRESIDENT>)
        .assert_true_and_full(Claim::VARIANTS, rare);
}

#[test]
fn every_claim_holds_in_bettler_and_nearly_every_hint_has_one() {
    let tables = [json!({}), json!({"seats": 3}), json!({}), json!({"skip-locks": true})];
    let only_in_president = [Claim::Revolution, Claim::GivePair, Claim::OutNext];
    holds::<false>(&tables, 3000, &only_in_president);
}

#[test]
fn every_claim_holds_in_president_and_nearly_every_hint_has_one() {
    let tables = [
        json!({"seats": 5}),
        json!({"seats": 4, "jokers": true, "revolution": true}),
        json!({"seats": 6, "equal": "skips"}),
        json!({"seats": 3, "revolution": true, "skip-locks": true}),
        json!({"seats": 4}),
        json!({"seats": 8, "jokers": true, "equal": "yes"}),
    ];
    holds::<true>(&tables, 2000, &[Claim::Revolution, Claim::GivePair]);
}

impl<const PRESIDENT: bool> Case<'_, Climbing<PRESIDENT>> {
    /// What happens from the move on.
    fn rest<'v>(&self, end: &'v View) -> &'v [Event] {
        &end.history[self.view.history.len()..]
    }

    /// The rest of the trick in play, and its winner.
    fn trick<'v>(&self, end: &'v View) -> (&'v [Event], Seat) {
        let rest = self.rest(end);
        let won = |(at, event): (usize, &Event)| match *event {
            Event::TrickWon { seat } => Some((&rest[..at], seat)),
            _ => None,
        };
        rest.iter().enumerate().find_map(won).unwrap()
    }

    fn wins_trick(&self, end: &View) -> bool {
        let (events, winner) = self.trick(end);
        winner == self.seat && !goes_out(events, self.seat)
    }

    fn is_beaten(&self, end: &View) -> bool {
        plays(self.trick(end).0).count() > 1
    }

    /// The own plays from the move on, each with whether it was a lead and whether it won a lead.
    fn own_plays(&self, end: &View) -> Vec<(CardSet, bool, bool)> {
        let (mut own, mut top) =
            (Vec::<(CardSet, bool, bool)>::new(), self.view.top().map(|it| it.seat));
        for event in self.rest(end) {
            match *event {
                Event::Played { seat, cards } => {
                    own.extend((seat == self.seat).then_some((cards, top.is_none(), false)));
                    top = Some(seat);
                }
                Event::WentOut { seat, .. } if seat == self.seat => break,
                Event::TrickWon { seat } => {
                    own.last_mut()
                        .filter(|_| seat == self.seat)
                        .into_iter()
                        .for_each(|it| it.2 = true);
                    top = None;
                }
                _ => {}
            }
        }
        own
    }

    fn place(&self, end: &View) -> usize {
        end.seats[self.seat.index()].place.unwrap()
    }

    fn points(&self, end: &View) -> f32 {
        *end.seats[self.seat.index()].points.last().unwrap() as f32
    }

    /// From 0, among the ranks of the deck.
    fn height(&self, cards: CardSet) -> usize {
        self.view
            .order()
            .sets(self.view.options.rules.deck())
            .position(|set| set.rank() == cards.rank())
            .unwrap()
    }

    fn is_whole(&self, cards: CardSet) -> bool {
        cards
            .by_rank()
            .all(|(rank, set)| rank == Rank::Joker || self.view.hand.of_rank(rank) == set)
    }
}

fn plays(events: &[Event]) -> impl Iterator<Item = CardSet> {
    events
        .iter()
        .filter_map(|it| if let Event::Played { cards, .. } = *it { Some(cards) } else { None })
}

fn goes_out(events: &[Event], seat: Seat) -> bool {
    events.iter().any(|event| matches!(*event, Event::WentOut { seat: out, .. } if out == seat))
}

fn check<const PRESIDENT: bool>(case: &Case<Climbing<PRESIDENT>>) -> Check {
    let Case { view, reason, chosen, seat, .. } = case;
    let (cards, hand, order) = (chosen.cards(), view.hand, view.order());
    let legal =
        Vec::from_iter(view.choices().into_iter().map(Move::cards).filter(|it| !it.is_empty()));
    let lower = || legal.iter().copied().filter(|it| case.height(*it) < case.height(cards));
    let unseen =
        view.options.rules.deck() - hand - plays(&view.history).flat_map(CardSet::iter).collect();
    let next_place = view.seats.iter().filter(|it| it.place.is_some()).count() + 1;
    let of_kept = |is_so: fn(&(CardSet, bool, bool)) -> bool| {
        let own = case.own_plays(&case.end());
        let happens = own.iter().any(|it| it.0.rank() == reason.cards.rank() && is_so(it));
        Figure(happens.into()).given((reason.cards - (hand - cards)).is_empty())
    };
    let sets_left = |chosen: Move| order.sets(hand - chosen.cards()).count() as f32;

    match reason.claim {
        Claim::NoPlan => Fact(case.rival.is_some()),
        Claim::BestOnAverage => case.both(|end| case.points(end)),
        Claim::NoDifference => Figure(case.points(&case.rival_end())),

        Claim::GoOut => Fact(cards == hand),
        Claim::RunOut => {
            let end = case.end();
            let before_out = case.rest(&end).split(|it| matches!(it, Event::WentOut { .. })).next();
            Fact(
                case.place(&end) == next_place
                    && plays(before_out.unwrap()).all(|it| (it - hand).is_empty()),
            )
        }
        Claim::SureLead => Fact(case.wins_trick(&case.end()) && !case.is_beaten(&case.end())),
        Claim::TakeLead => Likely(!case.is_beaten(&case.end())),
        Claim::WinBack => Likely(case.wins_trick(&case.end())),
        Claim::Block => {
            let theirs = case.named().hand;
            let mut game = case.game.clone();
            game.act(*seat, chosen, Time(0)).unwrap();
            let is_asked =
                |game: &Climbing<PRESIDENT>| game.view(Viewer::Public).turn == reason.seat;
            while !is_asked(&game)
                && game.act(game.view(Viewer::Public).turn.unwrap(), &Move::Skip, Time(0)).is_ok()
            {
            }
            let can_go_out = game.view(Viewer::Public).top().is_some()
                && game.choices(reason.seat.unwrap()).contains(&Move::Play(theirs));
            Fact(theirs.len() == reason.figure as usize && !can_go_out)
        }
        Claim::ShedLow => {
            let keeps_higher = order.sets(hand).any(|it| case.height(it) > case.height(cards));
            let is_low = case.height(cards) < if PRESIDENT { 6 } else { 4 };
            Fact(is_low && (keeps_higher || lower().count() == 0))
        }
        Claim::Cheapest | Claim::LeadLowest => {
            Fact(lower().count() == 0 && view.top().is_some() == (reason.claim == Claim::Cheapest))
        }
        Claim::LowestWhole => Fact(case.is_whole(cards) && !lower().any(|it| case.is_whole(it))),
        Claim::LoneCard => Fact(hand.of_rank(cards.rank().unwrap()).len() == 1),
        Claim::WholeSet => Fact(case.is_whole(cards) && cards.len() == reason.figure as usize),
        Claim::Revolution => {
            let suited = || order.sets((hand - cards) - CardSet::JOKERS);
            let count = |is_so: fn(&usize, &usize) -> bool| -> usize {
                let others = |set| {
                    (unseen - CardSet::JOKERS)
                        .iter()
                        .filter(move |it| is_so(&case.height((*it).into()), &case.height(set)))
                };
                suited().map(|set| others(set).count()).sum()
            };
            Fact(
                matches!(case.rest(&case.end())[1], Event::Revolution { .. })
                    && count(usize::lt) <= count(usize::gt),
            )
        }
        Claim::CannotBeat => Fact(legal.is_empty()),
        Claim::KeepSet => Fact(*chosen == Move::Skip && !legal.iter().any(|it| case.is_whole(*it))),
        Claim::SaveHighCards => {
            let above =
                unseen.iter().filter(|it| case.height((*it).into()) > case.height(reason.cards));
            let mut whole = legal.iter().filter(|it| case.is_whole(**it));
            Fact(
                4 * above.count() <= unseen.len()
                    && whole.all(|it| case.height(*it) >= case.height(reason.cards)),
            )
        }
        Claim::GiveUseless => Fact(cards.iter().all(|given| {
            (hand - cards).iter().all(|kept| case.height(kept.into()) >= case.height(given.into()))
        })),
        Claim::GiveLone => Fact(cards.iter().all(|it| hand.of_rank(it.rank()).len() == 1)),
        Claim::GivePair => Fact(cards.len() == 2 && cards.rank().is_some() && case.is_whole(cards)),

        Claim::HoldsUp => case.both(|end| goes_out(case.trick(end).0, reason.seat.unwrap())),
        Claim::WinsTrick => case.both(|end| case.wins_trick(end)),
        Claim::KeepsWhole => {
            let part = case.rival.unwrap().cards() & reason.cards;
            Fact(
                case.is_whole(cards)
                    && case.is_whole(reason.cards)
                    && !part.is_empty()
                    && part != reason.cards,
            )
        }
        Claim::KeepWinner => of_kept(|(_, _, won)| *won),
        Claim::FitsLater => of_kept(|(_, led, _)| !*led),
        Claim::KeepForLast => {
            let end = case.end();
            let last = case.own_plays(&end).pop().filter(|_| case.place(&end) < view.seats.len());
            Likely(last.is_some_and(|it| it.0.rank() == reason.cards.rank()))
        }
        Claim::WouldBeBeaten => Likely(case.is_beaten(&case.rival_end())),
        Claim::FewerSets => {
            let left = (sets_left(*chosen), sets_left(case.rival.unwrap()));
            Fact(left.0 < left.1 && left == (reason.figure, reason.rival_figure))
        }
        Claim::KeepHigher => Fact(reason.cards.iter().all(|kept| {
            hand.contains(kept)
                && cards.iter().all(|it| case.height(kept.into()) > case.height(it.into()))
        })),
        Claim::MoreLeads => {
            case.both(|end| case.own_plays(end).iter().filter(|it| it.2).count() as f32)
        }
        Claim::OutFirst => case.both(|end| case.place(end) == 1),
        Claim::OutNext => case.both(|end| case.place(end) == next_place).given(next_place > 1),
        Claim::AvoidsLast => case.both(|end| case.place(end) == view.seats.len()),

        Claim::HighestUnseen => Fact(
            reason.cards == unseen.of_rank(reason.cards.rank().unwrap())
                && unseen.iter().all(|it| case.height(it.into()) <= case.height(reason.cards)),
        ),
        Claim::SurelyHolds => Fact((reason.cards - case.named().hand).is_empty()),
        Claim::ProbablyHolds => Likely(!(reason.cards & case.named().hand).is_empty()),
        Claim::ProbablyNothingAbove => Likely(
            case.named().hand.iter().all(|it| case.height(it.into()) <= case.height(reason.cards)),
        ),
        Claim::ProbablyOneSet => Likely(case.named().hand.rank().is_some()),
        Claim::ProbablyNoPair => Likely(case.named().hand.by_rank().all(|(_, set)| set.len() == 1)),
    }
}
