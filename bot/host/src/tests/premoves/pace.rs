//! How long a slow hand of Sheepshead takes five people who each look in three times a day. It runs
//! on a table's own steps, and docs/premoves.md describes the people.

use std::collections::BTreeMap;
use std::time::Duration;

use bettler_core::ids::{GameKind, PlayerId, TableId};
use bettler_core::player::{Profile, Profiles};
use bettler_core::port::Abilities;
use bettler_core::settings::HostSettings;
use bettler_core::table::{
    Actor, Attempt, CommittedTable, Entrant, Input, Options, PremoveRequest, SeatSpec, Table,
    TableCommand, TableEvent, TableSpec,
};
use bettler_engine::sheepshead::{Move, Phase, Sheepshead, View};
use bettler_engine::{Game, Level, Seat, Seed, Time, Viewer};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::sheepshead_view;
use crate::tests::EIGHT;
use crate::tests::chat::{account, direct, platform};

const PEOPLE: usize = 5;
const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
const AWAKE: u64 = 16 * HOUR;
const LOOKS_A_DAY: u64 = 3;
/// Whoever looks in stays this long, and glances at the table this often.
const STAY: u64 = 5 * MINUTE;
const GLANCE: usize = 30;
/// How many ways a person imagines that the cards could lie, and how many of them must lead to a
/// case before they have an opinion on it.
const IMAGINED: usize = 24;
const FEWEST_IMAGINED: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Help {
    None,
    OnlyMoves,
    OnlyMovesAndPremoves,
}

#[derive(Default)]
struct Tally {
    hours: f64,
    premoves: usize,
    /// Premoves other than what their player would have chosen on seeing the turn.
    regretted: usize,
}

struct Room {
    current: CommittedTable,
    platforms: [Abilities; 1],
    settings: HostSettings,
    now: Time,
    /// How many steps have changed the game.
    changes: usize,
}

fn actor(seat: Seat, at: Time) -> Actor {
    Actor {
        player: PlayerId(seat.0.into()),
        place: direct(&account(EIGHT[seat.index()])),
        parent: None,
        server: None,
        language: Default::default(),
        likes_panel: false,
        confirms: false,
        direct: true,
        panel: false,
        invited: false,
        guest: false,
        moderator: false,
        event: String::new(),
        at,
    }
}

impl Room {
    fn open(seed: Seed, help: Help, now: Time) -> Room {
        let (game, settings) = (GameKind::named("sheepshead").unwrap(), HostSettings::default());
        let auto_skip = if help == Help::None { "off" } else { "own" };
        let changes = [("hands", "1"), ("clock", "1d"), ("auto-skip", auto_skip)];
        let changes = changes.map(|(key, value)| (key.to_owned(), value.to_owned()));
        let options = Options::new(&settings).with(game, &changes, None, &settings).ok().unwrap();
        let mut spec =
            TableSpec::new((TableId(1), String::new(), seed), game, options, String::new());
        let mut profiles = Profiles::default();
        for seat in Seat::all(PEOPLE) {
            let entrant = Entrant::of(&actor(seat, now), game);
            let stranger = Profile::stranger(account(EIGHT[seat.index()]));
            profiles.admit(Profile { id: entrant.player, ..stranger });
            spec.lineup
                .push(SeatSpec::Person(Entrant { ready: Some(seat.0.to_string()), ..entrant }));
        }
        let current = CommittedTable::new(Table::open(spec, now).unwrap(), profiles, 1);
        let mut room = Room { current, platforms: [platform("chat")], settings, now, changes: 0 };
        room.apply(&Input::Open);
        room
    }

    /// Every prompt is delivered at once.
    fn apply(&mut self, input: &Input) {
        let stepped = self.current.table.step(input, self.now, &self.settings);
        let (step, _) = stepped.ok().expect("the table refuses");
        let changed = !step.entries.is_empty();
        self.current.table = step.table;
        self.changes += usize::from(changed);
        for seat in Seat::all(PEOPLE) {
            if changed && self.is_asked(seat) {
                let prompt = self.current.table.prompt_id(seat);
                self.apply(&Input::Event(TableEvent::Delivered { prompt, at: Some(self.now) }));
            }
        }
    }

    fn is_asked(&self, seat: Seat) -> bool {
        self.current
            .table
            .ongoing()
            .and(self.current.table.chairs[seat.index()].question())
            .is_some()
    }

    fn command(&mut self, seat: Seat, command: TableCommand) {
        self.apply(&Input::Command(actor(seat, self.now), command));
    }

    /// Does all that the table does by itself up to `until`. Returns whether the hand goes on.
    fn runs_until(&mut self, until: Time, tally: &mut Tally) -> bool {
        while let Some(play) = self.current.table.ongoing() {
            let table = &self.current.table;
            let computer = table.computer_turn().filter(|turn| turn.play_at <= until).map(|turn| {
                let notation = play.game.forced(turn.prompt.seat).expect("someone's time ran out");
                (Input::Computer { prompt: turn.prompt, notation }, turn.play_at)
            });
            let wake = table.deadline().map(|at| (Input::Wake, at));
            let due = [self.current.automatic_move(&self.platforms), computer, wake];
            let next = due.into_iter().flatten().min_by_key(|(_, at)| *at);
            let Some((input, at)) = next.filter(|(_, at)| *at <= until) else {
                self.now = until;
                return true;
            };
            if let Input::Premove(prompt) = input {
                let premove = table.chairs[prompt.seat.index()].due_premove().unwrap();
                let on_seeing = choice(&sheepshead_view(&self.current, prompt.seat));
                tally.premoves += 1;
                tally.regretted += usize::from(premove.notation != on_seeing.to_string());
            }
            self.now = self.now.max(at);
            self.apply(&input);
        }
        false
    }
}

/// Everyone plays by the rules of thumb of the level `normal`, which draw no random number.
fn choice(view: &View) -> Move {
    Sheepshead::advise(view, Level::Normal, &mut ChaCha8Rng::seed_from_u64(0)).unwrap().chosen
}

/// The viewer's next decision, if the hidden cards lay in one way that fits what they have seen.
fn imagine(view: &View, rng: &mut ChaCha8Rng) -> Option<View> {
    let mut game = Sheepshead::sample(view, rng);
    loop {
        let seat = Seat::all(PEOPLE).find(|&seat| !game.choices(seat).is_empty())?;
        let seen = game.view(Viewer::Seat(seat));
        if seen.viewer == view.viewer {
            return Some(seen);
        }
        game.act(seat, &choice(&seen), Time::default()).unwrap();
    }
}

/// What to type after `premove`: only a move that they would make however the others play first.
fn sure_premoves(view: &View, rng: &mut ChaCha8Rng) -> Vec<String> {
    let has_played = view.trick.plays.iter().any(|play| Some(play.seat) == view.seat());
    let knows_lead = view.trick.led.is_some() && !has_played;
    let mut cases = BTreeMap::<_, Vec<Option<String>>>::new();
    for then in (0..IMAGINED).filter_map(|_| imagine(view, rng)) {
        let follows = |card| match then.trick.led.and_then(|led| led.fail()) {
            Some(suit) => !then.is_trump(card) && card.suit() == suit,
            None => then.is_trump(card),
        };
        let line = match choice(&then) {
            _ if (view.phase == Phase::Picking) != (then.phase == Phase::Picking) => continue,
            Move::Pass => Some("pass".to_owned()),
            Move::Play(card) if knows_lead => Some(card.to_string()),
            Move::Play(card) if then.trick.led.is_none() => Some(format!("lead {card}")),
            Move::Play(card) if follows(card) => Some(format!("follow {card}")),
            _ => None,
        };
        cases.entry(then.trick.led.map(|led| led as u8)).or_default().push(line);
    }
    let is_sure = |lines: &Vec<_>| {
        lines.len() >= FEWEST_IMAGINED && lines.iter().all(|line| *line == lines[0])
    };
    cases.into_values().filter(is_sure).filter_map(|mut lines| lines.swap_remove(0)).collect()
}

/// Each moment at which someone sees the table, in order. Everyone gets up at a time of their own,
/// and looks in once in each third of their day, at a time that differs from day to day.
fn glances(rng: &mut ChaCha8Rng) -> Vec<(Time, Seat)> {
    let mut glances = Vec::new();
    for seat in Seat::all(PEOPLE) {
        let up = rng.random_range(6 * HOUR..9 * HOUR);
        for (day, part) in (0..30).flat_map(|day| (0..LOOKS_A_DAY).map(move |part| (day, part))) {
            let length = AWAKE / LOOKS_A_DAY;
            let from = day * DAY + up + part * length + rng.random_range(0..length - STAY);
            let moments = (from..from + STAY).step_by(GLANCE);
            glances.extend(moments.map(|at| (Time(0) + Duration::from_secs(at), seat)));
        }
    }
    glances.sort();
    glances
}

/// The seed settles the deal, when it is dealt and when people look in, whatever the `help`.
fn play_hand(seed: u64, help: Help, tally: &mut Tally) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let dealt = Time(0) + Duration::from_secs(rng.random_range(DAY..2 * DAY));
    let mut room = Room::open(Seed(rng.random()), help, dealt);
    let mut considered = [0; PEOPLE];
    for (at, seat) in glances(&mut rng).into_iter().filter(|(at, _)| *at > dealt) {
        if !room.runs_until(at, tally) {
            tally.hours += room.now.since(dealt).as_secs_f64() / HOUR as f64;
            return;
        }
        while room.is_asked(seat) {
            let notation = choice(&sheepshead_view(&room.current, seat)).to_string();
            let prompt = room.current.table.prompt_id(seat);
            room.command(seat, TableCommand::Move(Attempt::Pressed { prompt, notation }));
        }
        let is_news =
            std::mem::replace(&mut considered[seat.index()], room.changes) != room.changes;
        let chooses = help == Help::OnlyMovesAndPremoves && is_news;
        if chooses && room.current.table.premove_trick(seat).is_some() {
            let lines = sure_premoves(&sheepshead_view(&room.current, seat), &mut rng);
            for line in ["off".to_owned()].into_iter().chain(lines) {
                room.command(seat, TableCommand::Premove(PremoveRequest::typed(&line)));
            }
        }
    }
    panic!("seed {seed}: the hand takes more than a month");
}

#[test]
fn a_slow_hand_takes_at_most_two_thirds_as_long_with_premoves_and_only_moves() {
    let hands = std::env::var("BETTLER_PACE_HANDS").map_or(30, |hands| hands.parse().unwrap());
    let [without, only_moves, with] = [Help::None, Help::OnlyMoves, Help::OnlyMovesAndPremoves]
        .map(|help| {
            let mut tally = Tally::default();
            (0..hands).for_each(|seed| play_hand(seed, help, &mut tally));
            tally
        });
    for (name, tally) in [("neither", &without), ("only moves", &only_moves), ("both", &with)] {
        let (hours, ratio) = (tally.hours / hands as f64, tally.hours / without.hours);
        println!("{name}: {hours:.1} h a hand, {ratio:.3} times as long");
    }
    println!("{} premoves in {hands} hands, {} regretted", with.premoves, with.regretted);
    assert!(with.hours <= without.hours * 2.0 / 3.0);
    assert!(with.regretted * 10 <= with.premoves, "these people premove carelessly");
}
