//! Simulated people: `normal` players who follow a habit wherever it gives a move.

use std::ops::Range;

use bettler_engine::arena::{Contest, Estimate, Field, Player, Style};
use bettler_engine::learning::Lesson;
use bettler_engine::record::{self, Record, RecordedMove};
use bettler_engine::search::{Effort, Weights};
use bettler_engine::sheepshead::{self, Role};
use bettler_engine::suggestion::to_move;
use bettler_engine::{CardSet, Game, Level, Proof, Seat, Seed, Settings, Time, Viewer, climbing};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const EVERY_SEAT: [Seat; 8] =
    [Seat(0), Seat(1), Seat(2), Seat(3), Seat(4), Seat(5), Seat(6), Seat(7)];

/// Leads the largest set, and keeps the two highest ranks of the hand until four cards are left.
pub(crate) fn hoards(view: &climbing::View) -> Option<climbing::Move> {
    let plays = view.distinct_choices().into_iter();
    let mut plays = plays.filter(|it| matches!(it, climbing::Move::Play(_)));
    if view.top().is_none() {
        return plays.rev().max_by_key(|it| it.cards().len());
    }
    let sets = Vec::from_iter(view.order().sets(view.hand));
    let highest: CardSet = sets.iter().rev().take(2).flat_map(|set| set.iter()).collect();
    let is_hoarded = (plays.next()?.cards() - highest).is_empty() && view.hand.len() > 4;
    is_hoarded.then_some(climbing::Move::Skip)
}

/// Turns the usual signal round: leads trump as a defender, and fail as the partner.
pub(crate) fn leads_backwards(view: &sheepshead::View) -> Option<sheepshead::Move> {
    let wants_trump = view.role.filter(|it| *it != Role::Picker)? == Role::Defender;
    let fits =
        |it: &_| matches!(*it, sheepshead::Move::Play(card) if view.is_trump(card) == wants_trump);
    view.choices().into_iter().rfind(fits).filter(|_| view.trick.plays.is_empty())
}

/// Always plays one of the highest cards.
pub(crate) fn squanders(view: &climbing::View) -> Option<climbing::Move> {
    view.choices().into_iter().rfind(|it| *it != climbing::Move::Skip)
}

/// Always picks, goes alone, and plays the strongest card.
pub(crate) fn blusters(view: &sheepshead::View) -> Option<sheepshead::Move> {
    let choices = view.choices();
    choices.iter().find(|it| **it == sheepshead::Move::Alone).or(choices.first()).copied()
}

pub(crate) struct Club<G: Game> {
    pub(crate) habit: fn(&G::View) -> Option<G::Move>,
    pub(crate) settings: Settings,
}

fn advice<G: Game>(view: &G::View, level: Level, effort: &Effort) -> G::Move {
    G::advise_with(view, level, effort, &mut ChaCha8Rng::seed_from_u64(0))
        .expect("it is asked")
        .chosen
}

fn asked<G: Game>(game: &G) -> Option<(Seat, G::View)> {
    to_move(game).map(|seat| (seat, game.view(Viewer::Seat(seat))))
}

impl<G: Game> Club<G> {
    fn choose(&self, view: &G::View) -> G::Move {
        (self.habit)(view)
            .unwrap_or_else(|| advice::<G>(view, Level::Normal, &Effort::of(Level::Normal)))
    }

    fn play(&self, seed: u64) -> (Record, Vec<Seat>) {
        let mut game = G::new(&self.settings).expect("the options are valid");
        let mut record =
            Record { game: G::NAME.into(), options: self.settings.clone(), ..Record::default() };
        let proof = Proof::new(Seed([1; 32]), vec![seed.to_string()]);
        while game.wants_deal() {
            let deal = game.shuffle(&mut proof.shuffler(record.deals.len()));
            game.deal(&deal, Time(0)).expect("a shuffled deal is valid");
            record.deals.push(serde_json::to_value(deal).expect("a deal is plain data"));
            while let Some((seat, view)) = asked(&game) {
                let chosen = self.choose(&view);
                assert!(game.act(seat, &chosen, Time(0)).is_ok());
                record.moves.push(RecordedMove::new(seat, chosen));
            }
        }
        (record, game.outcome().expect("it is over").winners)
    }

    /// Each player's part in the matches with these seeds.
    pub(crate) fn lessons(&self, seeds: Range<u64>) -> Vec<Lesson> {
        let seats = G::new(&self.settings).expect("the options are valid").seats();
        let of_match = |(record, winners): (Record, Vec<Seat>)| {
            Seat::all(seats).map(move |seat| {
                let moves = (0..record.moves.len()).filter(|&at| record.moves[at].seat == seat);
                Lesson {
                    record: record.clone(),
                    moves: moves.collect(),
                    won: winners.contains(&seat),
                }
            })
        };
        seeds.map(|seed| self.play(seed)).flat_map(of_match).collect()
    }

    /// Where the habit differs from `normal`'s move: how often `local` follows it.
    pub(crate) fn share_copied(&self, effort: &Effort, seeds: Range<u64>) -> Estimate {
        let mut copied = Vec::new();
        for seed in seeds {
            let replayed = record::follow::<G>(&self.play(seed).0, &mut |game, seat, made| {
                let view = game.view(Viewer::Seat(seat));
                if *made != advice::<G>(&view, Level::Normal, effort) {
                    copied.push((advice::<G>(&view, Level::Local, effort) == *made).into());
                }
            });
            replayed.expect("it was just played");
        }
        Estimate::of(&copied)
    }

    /// For each seed, what `level` scores above par against `field`.
    pub(crate) fn scores(
        &self,
        level: Level,
        effort: Effort,
        field: Field,
        seeds: Range<u64>,
    ) -> Vec<f64> {
        let candidate = Player { style: Style::Level(level), effort };
        let contest =
            Contest { game: G::NAME, settings: self.settings.clone(), candidate, field, seeds };
        let report = contest.run(&Default::default, &mut || {}).expect("the options are valid");
        report.scores.iter().map(|score| score - report.par).collect()
    }

    /// What `expert` gains in a match against the club by having learned, on the same cards.
    pub(crate) fn experts_gain(
        &self,
        learned: &Weights,
        playouts: u32,
        seeds: Range<u64>,
    ) -> Estimate {
        let answer = |record: &Record| {
            let (game, _) = record::restore::<G>(record).map_err(|error| error.to_string())?;
            Ok(self.choose(&asked(&game).ok_or("nobody is asked")?.1).to_string())
        };
        let [before, after] = [None, Some(learned)].map(|learned| {
            let effort = Effort { learned, people: &EVERY_SEAT, ..Effort::with_playouts(playouts) };
            self.scores(Level::Expert, effort, Field::Outside(&answer), seeds.clone())
        });
        Estimate::of(&Vec::from_iter(
            after.iter().zip(before).map(|(after, before)| after - before),
        ))
    }
}
