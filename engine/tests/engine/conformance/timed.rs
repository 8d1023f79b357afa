//! How the suite plays a timed game: as a host would, with slow deliveries and restarts.

use std::time::Duration;

use bettler_engine::record::{RecordedMove, RecordedTick};
use bettler_engine::{Cue, Game, Seat, Tick, Time, Viewer};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::{Match, in_every_state};

impl<G: Game> Match<G> {
    /// Lets a little time pass, and then makes a move or sends one of the ticks.
    pub(super) fn step_in_time(&mut self) {
        let frame = self.game.frame();
        let cue = self.next_event();
        self.check_cue(cue);
        assert_eq!(cue == Cue::Stalled, cue != Cue::DealOver && self.is_stalled_anew(frame));
        assert!(self.game.frame() >= frame);
        if self.game.frame() != frame {
            self.shown.clear();
        }
    }

    fn is_stalled_anew(&self, frame: u32) -> bool {
        self.game.deadline().is_none() && self.game.frame() != frame
    }

    fn next_event(&mut self) -> Cue {
        let Some(deadline) = self.game.deadline() else { return self.tick(Tick::Cut) };
        self.now = self.now + Duration::from_millis(self.rng.random_range(0..300));
        if self.now < deadline {
            let waits = |seat: &Seat| self.shown.iter().all(|(shown, _)| shown != seat);
            let unshown = Seat::all(self.game.seats()).filter(waits).choose(&mut self.rng);
            match (self.rng.random_range(0..100), unshown) {
                (0, _) => return self.tick(Tick::Cut),
                (1..=2, _) => {}
                (10.., Some(seat)) => {
                    self.shown.push((seat, self.now));
                    return self.tick(Tick::Shown(seat));
                }
                _ => {
                    if let Some((seat, chosen)) = self.pick() {
                        return self.react(seat, &chosen);
                    }
                }
            }
        }
        self.now = self.now.max(deadline);
        self.tick(Tick::Wake)
    }

    /// Mostly a computer's move. A random one is seldom allowed to end the match, since resigning
    /// is often the only choice.
    fn pick(&mut self) -> Option<(Seat, G::Move)> {
        if self.rng.random_ratio(1, 8) {
            let (seat, chosen) = self.offered().choose(&mut self.rng).cloned()?;
            let ends = self.game.clone().act(seat, &chosen, self.now) == Ok(Cue::DealOver);
            return (!ends || self.rng.random_ratio(1, 50)).then_some((seat, chosen));
        }
        let level = *G::LEVELS.choose(&mut self.rng).unwrap();
        let advised = Seat::all(self.game.seats()).filter_map(|seat| {
            let view = self.game.view(Viewer::Seat(seat));
            Some((seat, G::advise(&view, level, &mut self.rng)?.chosen))
        });
        advised.collect::<Vec<_>>().choose(&mut self.rng).cloned()
    }

    fn react(&mut self, seat: Seat, chosen: &G::Move) -> Cue {
        let shown = self.shown.iter().find(|(shown, _)| *shown == seat);
        let delay = Duration::from_millis(self.rng.random_range(0..300));
        let reaction = shown.map(|&(_, shown)| self.now.since(shown).saturating_sub(delay));
        self.record.moves.push(RecordedMove {
            at: Some(self.now),
            ms: reaction.map(|reaction| reaction.as_millis() as u32),
            ..RecordedMove::new(seat, chosen)
        });
        match reaction {
            Some(reaction) => self.game.react(seat, chosen, reaction, self.now).unwrap(),
            None => self.game.act(seat, chosen, self.now).unwrap(),
        }
    }

    fn tick(&mut self, tick: Tick) -> Cue {
        self.record.ticks.push(RecordedTick { after: self.record.moves.len(), at: self.now, tick });
        self.game.tick(tick, self.now)
    }
}

pub(super) fn keeps_time<G: Game>() {
    if !G::TIMED {
        let game = G::new(&Default::default()).unwrap();
        return assert_eq!((game.frame(), game.deadline()), (0, None));
    }
    in_every_state::<G>(|run, _| {
        let changes = |tick: Tick, now: Time| {
            let mut trial = run.game.clone();
            trial.tick(tick, now) != Cue::Continue || trial != run.game
        };
        let in_play = !run.game.wants_deal() && run.game.outcome().is_none();
        assert_eq!(changes(Tick::Cut, run.now), in_play);
        assert!(!changes(Tick::Shown(Seat(run.game.seats() as u8)), run.now));
        assert!(run.shown.iter().all(|&(seat, _)| !changes(Tick::Shown(seat), run.now)));
        match run.game.deadline() {
            Some(deadline) => {
                assert!(in_play && changes(Tick::Wake, deadline));
                assert!(!changes(Tick::Wake, Time(deadline.0 - 1)));
            }
            None => assert!(!changes(Tick::Wake, Time(i64::MAX))),
        }
    });
}
