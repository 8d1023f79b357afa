//! Seeded games of Karuta between computers and models of people, with instant delivery.

use std::time::Duration;

use bettler_engine::karuta::{Karuta, Move, Phase, View};
use bettler_engine::{Game, Level, Proof, Seat, Seed, Settings, Tick, Time, Viewer};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Player {
    Computer(Level),
    /// Finds a card in 3 to 6 s, and faults in one reading of 20.
    Newcomer,
    /// Finds a card in 1.5 to 2.5 s, and faults in one reading of 50.
    Practised,
    /// Presses as many cards as it may, at random and 100 ms apart.
    Blind,
}

impl Player {
    /// The next move, and how long after the frame it is made.
    fn choose(self, view: &View, rng: &mut ChaCha8Rng) -> Option<(Move, Duration)> {
        let advised = |level, rng: &mut ChaCha8Rng| {
            Karuta::advise(view, level, rng).map(|advice| (advice.chosen, advice.reaction))
        };
        let (Phase::Reading { card }, Some(made)) = (view.phase, &view.claims) else {
            return advised(
                if let Player::Computer(level) = self { level } else { Level::Easy },
                rng,
            );
        };
        let (ms, fault) = match self {
            Player::Computer(level) => return advised(level, rng),
            Player::Newcomer => (rng.random_range(3000..=6000), rng.random_ratio(1, 20)),
            Player::Practised => (rng.random_range(1500..=2500), rng.random_ratio(1, 50)),
            Player::Blind => (100, false),
        };
        let right = view.find(card).map(Move::Claim);
        let mut claims = view.choices().into_iter().filter(|choice| *choice != Move::Resign);
        let chosen = match self {
            Player::Blind => claims.choose(rng),
            _ if fault && made.is_empty() => claims.filter(|&c| Some(c) != right).choose(rng),
            _ => claims.find(|&claim| Some(claim) == right),
        };
        let spent = made.last().map_or(0, |claim| claim.reaction_ms);
        Some((chosen?, Duration::from_millis((spent + ms).into())))
    }
}

/// How one player did.
pub(crate) struct Results {
    /// The share of games won.
    pub(crate) wins: f64,
    /// Of all right claims. One that would have come after the reading closed is never made.
    pub(crate) median_seconds: f64,
    /// The mean in a game.
    pub(crate) faults: f64,
}

/// Each game has a deal of its own, and the players change seats each time.
pub(crate) fn measure(one: Player, other: Player, cards: usize, games: usize) -> Results {
    let (mut wins, mut faults, mut times) = (0, 0, Vec::new());
    for number in 0..games {
        let own = number % 2;
        let game = play(if own == 0 { [one, other] } else { [other, one] }, cards, number);
        let side = &game.view(Viewer::Public).sides[own];
        wins += game.scores()[own];
        faults += side.faults;
        times.extend_from_slice(&side.reactions_ms);
    }
    times.sort_unstable();
    Results {
        wins: f64::from(wins) / games as f64,
        median_seconds: f64::from(times[times.len() / 2]) / 1000.,
        faults: f64::from(faults) / games as f64,
    }
}

fn play(players: [Player; 2], cards: usize, number: usize) -> Karuta {
    let settings = Settings::from([("cards".into(), cards.into())]);
    let mut game = Karuta::new(&settings).expect("10 to 25 cards");
    let proof = Proof::new(Seed([0; 32]), vec![number.to_string()]);
    game.deal(&game.shuffle(&mut proof.shuffler(0)), Time(0)).expect("a shuffled deal is valid");
    let mut rng = ChaCha8Rng::seed_from_u64(number as u64);
    let mut now = Time(0);
    while game.outcome().is_none() {
        now = play_frame(&mut game, players, now, &mut rng);
    }
    game
}

/// Shows the frame at `shown`, and returns the time at which the next one comes.
fn play_frame(game: &mut Karuta, players: [Player; 2], shown: Time, rng: &mut ChaCha8Rng) -> Time {
    let frame = game.frame();
    let seats = [Seat(0), Seat(1)];
    for seat in seats {
        game.tick(Tick::Shown(seat), shown);
    }
    let mut plan = |game: &Karuta, seat: Seat| {
        let (chosen, reaction) =
            players[seat.index()].choose(&game.view(Viewer::Seat(seat)), rng)?;
        Some((reaction, seat, chosen))
    };
    let mut plans = seats.map(|seat| plan(game, seat));
    let mut now = shown;
    while game.frame() == frame {
        let Some(deadline) = game.deadline() else {
            game.tick(Tick::Cut, now);
            break;
        };
        match plans.into_iter().flatten().min_by_key(|&(reaction, ..)| reaction) {
            Some((reaction, seat, chosen)) if shown + reaction < deadline => {
                now = shown + reaction;
                game.react(seat, &chosen, reaction, now).expect("a legal move");
                plans[seat.index()] = plan(game, seat);
            }
            _ => {
                now = deadline;
                game.tick(Tick::Wake, now);
            }
        }
    }
    now
}
