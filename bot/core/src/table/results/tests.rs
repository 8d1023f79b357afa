//! Only cards decide: matches with random commands, against the same cards with none.
//!
//! People and stand-ins choose their moves alike, so the cards fall the same way whoever holds a seat.

use std::cmp::Ordering;
use std::time::Duration;

use bettler_engine::search::Effort;
use bettler_engine::{Level, Seat, Seed, Time};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{End, Exit, Pairing, Results, Standing};
use crate::ids::{GameKind, PlayerId};
use crate::ids::{Occupant, TableId};
use crate::port::{Place, Platform};
use crate::settings::HostSettings;
use crate::table::*;

const SEEDS: u64 = 90;
const HOST: PlayerId = PlayerId(1);
const BYSTANDER: PlayerId = PlayerId(98);
const REFEREE: PlayerId = PlayerId(99);

#[derive(Clone)]
struct Room {
    table: Table,
    people: Vec<PlayerId>,
    now: Time,
    settings: HostSettings,
    results: Option<Results>,
}

/// The host is a moderator too.
fn actor(player: PlayerId, now: Time) -> Actor {
    Actor {
        player,
        place: Place { platform: Platform("chat".into()), id: "lounge".into() },
        parent: None,
        server: Some("server".into()),
        language: Default::default(),
        likes_panel: false,
        confirms: false,
        direct: false,
        panel: false,
        invited: false,
        guest: false,
        moderator: player == HOST || player == REFEREE,
        event: format!("event-{}", player.0),
        at: now,
    }
}

impl Room {
    fn new(rng: &mut ChaCha8Rng) -> Room {
        let (settings, now) = (HostSettings::default(), Time(1 << 40));
        let games =
            [("bettler", "rounds", 4), ("sheepshead", "hands", 4), ("president", "rounds", 8)];
        let (name, length, most_seats) = *games.choose(rng).unwrap();
        let seats = rng.random_range(3..=most_seats);
        let game = GameKind::named(name).unwrap();
        let changes = [("seats", seats), (length, rng.random_range(1..=3))];
        let options = Options::new(&settings);
        let changes = changes.map(|(key, value)| (key.to_owned(), value.to_string()));
        let options = options.with(game, &changes, None, &settings).ok().unwrap();
        let drawn = (TableId(1), "CODE".into(), Seed(rng.random()));
        let spec = TableSpec::new(drawn, game, options, "server".into());
        let table = Table::open(spec.hosted_by(&actor(HOST, now)), now).unwrap();
        let people = (1..=rng.random_range(2..=seats)).map(PlayerId).collect();
        let mut room = Room { table, people, now, settings, results: None };
        for player in room.people.clone() {
            room.ask(player, TableCommand::Join { key: None, attach: false, ready_for: Some(1) });
        }
        room.ask(HOST, TableCommand::Start);
        assert!(room.table.ongoing().unwrap().rated);
        room
    }

    fn take(&mut self, input: Input) {
        if let Ok((step, _)) = self.table.step(&input, self.now, &self.settings) {
            self.results = self.results.take().or(step.ending.and_then(|it| it.results));
            self.table = step.table;
        }
    }

    fn ask(&mut self, player: PlayerId, command: TableCommand) {
        self.take(Input::Command(actor(player, self.now), command));
    }

    /// Makes whatever move is due. `dawdler` lets their time run out.
    fn go_on(&mut self, dawdler: Option<PlayerId>) {
        let play = self.table.ongoing().unwrap();
        if play.paused_at.is_some() && !self.table.is_deserted() {
            self.now = self.now + Duration::from_secs(5 * 60);
            let patient = self.table.players().last().unwrap().id;
            return self.ask(patient, TableCommand::Resume);
        }
        let asked = self.table.seats().find(|(_, chair)| chair.prompt.is_some());
        let Some((seat, chair)) = asked.filter(|_| self.table.running().is_some()) else {
            self.now = self.table.deadline().unwrap().max(self.now);
            return self.take(Input::Wake);
        };
        let advise = play.game.adviser(seat, None, Level::Normal);
        let mut rng = computer_rng(self.table.seed, seat, [play.history.moves]);
        let notation = advise(&Effort::of(Level::Normal), &mut rng).unwrap().notation;
        let prompt = self.table.prompt_id(seat);
        match chair.question().and(chair.who().player()).filter(|it| Some(*it) != dawdler) {
            Some(player) => {
                self.ask(player, TableCommand::Move(Attempt::Pressed { prompt, notation }))
            }
            None => self.take(Input::Computer { prompt, notation }),
        }
    }

    fn command(&mut self, giver: PlayerId, rng: &mut ChaCha8Rng) {
        let other = *self.people.choose(rng).unwrap();
        let commands = [
            TableCommand::Leave,
            TableCommand::Back,
            TableCommand::Back,
            TableCommand::Pause,
            TableCommand::Resume,
            TableCommand::Stop,
            TableCommand::Close { sure: rng.random_ratio(1, 3) },
            TableCommand::Kick(Occupant::Person(other)),
            TableCommand::Kick(Occupant::Person(other)),
            // Only moderators get as far as a table with a ban.
            if actor(giver, self.now).moderator {
                TableCommand::Expel(other)
            } else {
                TableCommand::Hand
            },
            TableCommand::Join { key: None, attach: false, ready_for: None },
        ];
        self.ask(giver, commands.choose(rng).unwrap().clone());
    }

    /// Everything that is due in the meantime happens.
    fn outage(&mut self, rng: &mut ChaCha8Rng) {
        let (from, platforms) = (self.now, vec![Platform("chat".into())]);
        let to = from + Duration::from_secs(rng.random_range(1..3 * 24 * 60 * 60));
        self.take(Input::Event(TableEvent::Outage(Outage { since: from, platforms })));
        assert!(self.table.computer_turn().is_none() && self.table.deadline() > Some(to));
        self.now = to;
        self.take(Input::Event(TableEvent::Interrupted { from, to }));
    }

    fn play_out(mut self, mut meddle: impl FnMut(&mut Room) -> Option<PlayerId>) -> Results {
        for _ in 0..5000 {
            let dawdler = meddle(&mut self);
            if let Some(results) = self.results {
                return results;
            }
            self.go_on(dawdler);
            if let Some(results) = self.results {
                return results;
            }
        }
        panic!("the match never ends");
    }
}

fn standing(results: &Results, player: PlayerId) -> &Standing {
    results.standings.iter().find(|it| it.line.who == Occupant::Person(player)).unwrap()
}

fn pairing(results: &Results, player: PlayerId, opponent: PlayerId) -> Option<&Pairing> {
    results.pairings.iter().find(|it| (it.player, it.opponent) == (player, opponent))
}

/// What it is worth to a rating, among equals.
fn worth(pairing: Option<&Pairing>) -> f64 {
    pairing.map_or(0.0, |it| it.weight * f64::from(it.outcome as i8))
}

#[test]
fn no_command_gains_its_giver_anything_or_costs_anyone_else() {
    let mut gave_up = 0;
    for seed in 0..SEEDS {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let room = Room::new(rng);
        let (people, rate) = (room.people.clone(), *[1, 4, 20].choose(rng).unwrap());
        let by_hand = room.table.ongoing().unwrap().game.scorecard().by_hand;
        let fair = room.clone().play_out(|_| None);
        let meddled = room.play_out(|room| {
            match rng.random_range(0..100 / rate + 3) {
                0 => room.command(HOST, rng),
                1 => room.ask(
                    BYSTANDER,
                    TableCommand::Join { key: None, attach: false, ready_for: None },
                ),
                2 if room.table.ongoing().is_some() => room.outage(rng),
                _ => {}
            }
            rng.random_ratio(rate, 100).then_some(HOST)
        });
        let story = format!("seed {seed}\n{fair:#?}\n{meddled:#?}");
        assert_eq!(meddled.end, End::PlayedOut, "{story}");

        let (before, after) = (standing(&fair, HOST), standing(&meddled, HOST));
        gave_up += usize::from(after.line.exit.is_some());
        let newcomer = meddled.standings.len() > fair.standings.len();
        assert!(after.line.exit.is_none() || !after.won, "{story}");
        assert!(newcomer || (after.place >= before.place && after.won <= before.won), "{story}");
        for (own, due) in after.line.points.iter().zip(&before.line.points) {
            assert!(own <= due && (own.is_some() || by_hand), "{story}");
        }
        if let Some((own, due)) = after.share.zip(before.share) {
            assert!(own.earned <= due.earned && own.possible == due.possible, "{story}");
        }
        for &other in &people[1..] {
            assert!(
                worth(pairing(&meddled, HOST, other)) <= worth(pairing(&fair, HOST, other)),
                "{story}"
            );
            let (before, after) = (standing(&fair, other), standing(&meddled, other));
            assert_eq!((&after.line, after.counts), (&before.line, before.counts), "{story}");
            assert_eq!(after.share, before.share, "{story}");
            assert!(after.place <= before.place && after.won >= before.won, "{story}");
            for &opponent in &people {
                let [before, after] = [&fair, &meddled].map(|it| pairing(it, other, opponent));
                assert!(worth(after) >= worth(before).min(0.0), "{story}");
                assert!(opponent == HOST || after == before, "{story}");
            }
        }
    }
    assert!((10..SEEDS as usize - 5).contains(&gave_up), "{gave_up} gave up");
}

#[test]
fn whatever_everyone_does_places_wins_and_ratings_agree() {
    let (mut ends, mut exits) = (Vec::new(), Vec::new());
    for seed in 0..SEEDS * 3 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let room = Room::new(rng);
        let (people, rate) = (room.people.clone(), *[5, 15, 50].choose(rng).unwrap());
        let planned = room.table.ongoing().unwrap().game.scorecard().planned;
        let results = room.play_out(|room| {
            let giver = *people.choose(rng).unwrap();
            if rng.random_ratio(rate, 100) {
                let giver =
                    *[giver, giver, giver, giver, giver, BYSTANDER, REFEREE].choose(rng).unwrap();
                room.command(giver, rng);
            }
            rng.random_ratio(rate, 400).then_some(giver)
        });
        let story = format!("seed {seed}\n{results:#?}");
        ends.push(results.end);
        for own in &results.standings {
            let gave_up = own.line.exit.is_some_and(|exit| exit != Exit::Removed);
            exits.extend(own.line.exit);
            assert!(!own.won || (own.place == Some(1) && !gave_up), "{story}");
            assert!(results.end != End::CalledOff || own.place.is_none(), "{story}");
            let Some(player) = own.line.who.player() else { continue };
            if let Some(share) = own.share {
                assert!((0..=share.possible).contains(&share.earned), "{story}");
                let is_away = gave_up && own.line.exit != Some(Exit::StandIn);
                let lost = is_away && own.place.is_some() && results.end != End::Deserted;
                assert!(!lost || share.rounds == planned, "{story}");
            }
            for pairing in results.pairings.iter().filter(|it| it.player == player) {
                let other = standing(&results, pairing.opponent);
                assert!(pairing.weight > 0.0 && pairing.weight <= 1.0, "{story}");
                assert!(!gave_up || pairing.outcome.is_lt(), "{story}");
                assert!(
                    pairing.outcome.is_lt() || pairing.played > 0.0,
                    "a gain takes real play: {story}"
                );
                let whole =
                    |it: &Standing| it.line.from == 0 && it.line.exit != Some(Exit::Removed);
                if whole(own) && whole(other) && own.place.is_some() {
                    assert_eq!(pairing.outcome, other.place.cmp(&own.place), "{story}");
                }
            }
        }
    }
    for end in [End::PlayedOut, End::Stopped, End::Deserted, End::CalledOff] {
        assert!(ends.contains(&end), "no match was {end:?}");
    }
    for exit in [Exit::Left, Exit::Resigned, Exit::StandIn, Exit::Removed] {
        assert!(exits.contains(&exit), "nobody had the exit {exit:?}");
    }
}

#[test]
fn being_removed_costs_nothing_and_gains_nothing_for_those_who_asked() {
    for seed in 0..SEEDS {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let room = Room::new(rng);
        let (people, moment) = (room.people.clone(), rng.random_range(0..25));
        let (&victim, others) = people.split_last().unwrap();
        let givers = if others.len() > 1 { others } else { &[REFEREE] };
        let fair = room.clone().play_out(|_| None);
        let meddled = room.play_out(|room| {
            if room.table.ongoing().is_some_and(|play| play.history.moves == moment) {
                givers.iter().for_each(|&giver| {
                    room.ask(giver, TableCommand::Kick(Occupant::Person(victim)))
                });
            }
            None
        });
        let story = format!("seed {seed}\n{fair:#?}\n{meddled:#?}");
        let (before, after) = (standing(&fair, victim), standing(&meddled, victim));
        assert_eq!(after.line.exit, Some(Exit::Removed), "{story}");
        assert!(
            after
                .line
                .points
                .iter()
                .zip(&before.line.points)
                .all(|(own, due)| own.is_none() || own == due)
        );
        assert!(after.line.points[0].unwrap_or(0) >= before.line.points[0].unwrap_or(0), "{story}");
        for &other in others {
            let own = pairing(&meddled, victim, other).map(|it| it.outcome);
            assert!(own.is_none_or(Ordering::is_gt), "{story}");
            assert!(
                !givers.contains(&other) || worth(pairing(&meddled, other, victim)) <= 0.0,
                "{story}"
            );
        }
    }
}

#[test]
fn leaving_and_coming_back_without_end_does_not_grow_the_history() {
    let mut room = Room::new(&mut ChaCha8Rng::seed_from_u64(1));
    for _ in 0..50 {
        room.ask(HOST, TableCommand::Leave);
        room.ask(HOST, TableCommand::Back);
    }
    assert_eq!(room.table.ongoing().unwrap().history.events.len(), room.table.chairs.len());
    assert_eq!(room.table.seat_of(HOST), Some(Seat(0)));
}
