//! No hidden card leaks, in any game of the catalog.
//!
//! Two rooms play the same match. At some point, all that one viewer cannot see is dealt anew in the
//! second. Both then go on for as long as the engine shows that viewer the same, and the viewer must
//! be sent the very same messages at the very same times. Where a player's only move is made for them
//! in one room, they tap a move at that moment in the other. So it is with premoves.

use std::pin::Pin;

use bettler_core::command::Button;
use bettler_core::port::{Abilities, Content, Request};
use bettler_core::table::Table;
use bettler_engine::{Game, OptionKind, OptionSpec, Seat, Viewer, catalog};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use super::chat::{account, place, plain_platform, platform, settings};
use super::{CHANNEL, Chat, EIGHT, TRIO};
use crate::Time;

const SEEDS: u64 = 24;
const MOST_STEPS_APART: usize = 10;
const STATE: &str = "/stage/Ongoing/game/1";

type Choice = (Seat, String);

struct Run {
    chat: Chat,
}

impl Run {
    /// Odd seeds switch on every extra that is the same among people and against computers.
    async fn start<G: Game>(seed: u64, seats: usize) -> Run {
        let is_extra = |spec: &&OptionSpec| {
            matches!(spec.kind, OptionKind::Flag { default: false, solo: false })
        };
        let extras = G::OPTIONS.iter().filter(is_extra).filter(|_| seed % 2 == 1);
        let extras: Vec<_> = extras.map(|spec| spec.key).collect();
        let platform = if seed % 3 == 2 { plain_platform("chat") } else { platform("chat") };
        let mut chat = Chat::with(settings(seed), vec![platform]).await;
        chat.says(EIGHT[0], &format!("{} create {}", G::NAME, extras.join(" "))).await;
        for who in &EIGHT[..seats] {
            chat.says(who, "ready").await;
        }
        // A lobby that grows waits for its host.
        if !chat.has_begun() {
            chat.says(EIGHT[0], "start").await;
        }
        Run { chat }
    }

    async fn snapshot(&self) -> Value {
        serde_json::from_str(&self.chat.store.peek("SELECT snapshot FROM tables").await[0]).unwrap()
    }

    async fn game<G: Game>(&self) -> Option<G> {
        let snapshot = self.snapshot().await;
        snapshot.pointer(STATE).map(|state| serde_json::from_value(state.clone()).unwrap())
    }

    /// Makes a move, or with none lets time pass up to the next thing that happens.
    async fn step(&mut self, chosen: Option<&Choice>) {
        let Some((seat, notation)) = chosen else {
            let due = self.chat.settle().await.unwrap();
            self.chat.clock.advance_to(due);
            self.chat.settle().await;
            return;
        };
        let table: Table = serde_json::from_value(self.snapshot().await).unwrap();
        let who = EIGHT[seat.index()];
        let press = Button::for_move(table.id, table.prompt_id(*seat), notation).id();
        let incoming = self.chat.incoming(who, place(&format!("dm-{who}")), Request::Press(press));
        self.chat.send(incoming, None).await;
    }

    /// When a player's only move will be made for them.
    fn only_move(&self) -> Option<Time> {
        let current = self.chat.tables().remove(0);
        current.automatic_move(&self.chat.platforms).map(|(_, at)| at)
    }

    /// Lets time pass up to `at`, and then makes the move, unless that is made by itself.
    async fn moves_at(&mut self, at: Time, chosen: &Choice) {
        let is_made = self.only_move() == Some(at);
        self.chat.clock.advance_to(at);
        self.chat.settle().await;
        if !is_made {
            self.step(Some(chosen)).await;
        }
    }

    /// Restarts the room with `game` in place of the stored one, and with pictures.
    async fn restart_with<G: Game>(&mut self, game: &G) {
        self.chat.host.stop().await;
        let mut snapshot = self.snapshot().await;
        *snapshot.pointer_mut(STATE).unwrap() = serde_json::to_value(game).unwrap();
        self.chat.store.tamper(&format!("UPDATE tables SET snapshot = '{snapshot}'")).await;
        self.chat.platforms[0] = Abilities { pictures: true, ..self.chat.platforms[0].clone() };
        self.chat.boot().await;
    }

    /// All that `who` was sent or can ask for, and when the table will next do something that no
    /// player could do.
    async fn seen_by(&mut self, who: &str) -> (Vec<Content>, Option<Time>) {
        let mut seen = vec![self.chat.says_in(who, CHANNEL, "table").await.content];
        for line in ["options", "hand", "zebra"] {
            seen.push(self.chat.writes_dm(who, line).await.content);
        }
        let sent = std::mem::take(&mut self.chat.sent).into_iter();
        seen.extend(sent.filter(|it| it.is_for(&account(who))).map(|it| it.content));
        let due = self.chat.settle().await;
        let current = self.chat.tables().remove(0);
        let next = [current.table.deadline(), current.table.computer_turn().map(|it| it.play_at)];
        let is_a_move = due.is_some() && due == self.only_move();
        (seen, if is_a_move { next.into_iter().flatten().min() } else { due })
    }
}

/// The moves that people may choose and that leave the match going, with what `viewer` then sees.
fn open_moves<G: Game>(game: &G, viewer: Viewer) -> Vec<(Choice, G::View)> {
    let asked = Seat::all(game.seats()).filter(|&seat| game.forced(seat).is_none());
    let choices = asked.flat_map(|seat| game.choices(seat).into_iter().map(move |it| (seat, it)));
    let tried = choices.filter_map(|(seat, chosen)| {
        let mut game = game.clone();
        game.act(seat, &chosen, Time::default()).unwrap();
        game.outcome().is_none().then(|| ((seat, chosen.to_string()), game.view(viewer)))
    });
    tried.collect()
}

/// Returns how many steps were compared while the two games really differed, and in how many of
/// them a tap stood against a move that was made for its player.
async fn compare<G: Game>(seed: u64) -> [usize; 2] {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let seats = G::new(&Default::default()).unwrap().seats();
    let (viewer, who) = match rng.random_range(0..=seats) {
        seat if seat < seats => (Viewer::Seat(Seat(seat as u8)), EIGHT[seat]),
        _ => (Viewer::Public, "Onlooker"),
    };
    let (mut first, mut second) =
        (Run::start::<G>(seed, seats).await, Run::start::<G>(seed, seats).await);
    // Where moves are kept back or raced, only time moves the game on.
    let waits =
        |game: &G, rng: &mut ChaCha8Rng| (G::TIMED || game.window().is_some()) && rng.random();

    for _ in 0..rng.random_range(0..=seed * 3) {
        let Some(game) = first.game::<G>().await else { break };
        let moves = open_moves(&game, viewer);
        let chosen =
            moves.choose(&mut rng).map(|(choice, _)| choice).filter(|_| !waits(&game, &mut rng));
        first.step(chosen).await;
        second.step(chosen).await;
    }
    let Some(game) = first.game::<G>().await else { return [0; 2] };
    first.restart_with(&game).await;
    second.restart_with(&G::sample(&game.view(viewer), &mut rng)).await;

    let (mut compared, mut tapped) = (0, 0);
    for _ in 0..MOST_STEPS_APART {
        let games = first.game::<G>().await.zip(second.game::<G>().await);
        let Some((game, other)) =
            games.filter(|(one, other)| one.view(viewer) == other.view(viewer))
        else {
            break;
        };
        let same = first.seen_by(who).await == second.seen_by(who).await;
        assert!(same, "{}, seed {seed}: {who} can tell", G::NAME);
        compared += usize::from(game != other);

        // Another seat may even make different moves in the two rooms, if they look the same.
        let (moves, others) = (open_moves(&game, viewer), open_moves(&other, viewer));
        let pairs = moves.iter().flat_map(|one| others.iter().map(move |other| (one, other)));
        let alike = pairs.filter(|((one, view), (other, other_view))| {
            one.0 == other.0
                && (one == other || viewer != Viewer::Seat(one.0))
                && view == other_view
        });
        let alike: Vec<_> = alike.map(|((one, _), (other, _))| (one, other)).collect();
        let chosen = alike.choose(&mut rng).filter(|_| !waits(&game, &mut rng));
        let only_moves = [first.only_move(), second.only_move()];
        if let Some(at) = only_moves.into_iter().flatten().min() {
            let Some((one, other)) = chosen else { break };
            first.moves_at(at, one).await;
            second.moves_at(at, other).await;
            tapped += usize::from(only_moves.contains(&None));
            continue;
        }
        first.step(chosen.map(|pair| pair.0)).await;
        second.step(chosen.map(|pair| pair.1)).await;
    }
    [compared, tapped]
}

fn check<G: Game>() -> Pin<Box<dyn Future<Output = ()>>> {
    Box::pin(async {
        let (mut compared, mut tapped) = (0, 0);
        for seed in 0..SEEDS {
            let [steps, taps] = compare::<G>(seed).await;
            (compared, tapped) = (compared + steps, tapped + taps);
        }
        assert!(G::TIMED || tapped >= 3, "{}: only {tapped} taps stood for an only move", G::NAME);
        // A race shows its next hidden card within a step or two.
        let enough = if G::TIMED { 15 } else { 80 };
        assert!(compared >= enough, "{}: only {compared} steps differed in hidden cards", G::NAME);
    })
}

#[tokio::test]
async fn runs_that_differ_only_in_hidden_cards_send_a_viewer_the_same_text_ids_and_pictures() {
    for check in catalog!(check) {
        check.await;
    }
}

/// Ann chooses what she can ahead in one room, and makes the same moves by hand in the other.
/// Returns how many of her premoves were made.
async fn compare_premoves(platform: Abilities, create: &str, premoves: &[&str]) -> usize {
    let mut runs = Vec::new();
    for _ in 0..2 {
        let mut chat = Chat::with(settings(3), vec![platform.clone()]).await;
        chat.begins_typing(&TRIO, &format!("{create} seats=3 auto-skip=off")).await;
        runs.push(Run { chat });
    }
    let [ahead, by_hand] = &mut runs[..] else { unreachable!() };
    let mut made = 0;
    for _ in 0..16 {
        let current = ahead.chat.current();
        let (table, anns) = (&current.table, &current.table.chairs[0]);
        if anns.question().is_none() && anns.premoves().is_empty() {
            for premove in premoves {
                ahead.chat.writes_dm("Ann", &format!("premove {premove}")).await;
            }
        }
        let asked = table.seats().find(|(_, chair)| chair.question().is_some());
        if let Some(premove) = anns.due_premove() {
            let (at, chosen) = (ahead.only_move().unwrap(), (Seat(0), premove.notation.clone()));
            ahead.moves_at(at, &chosen).await;
            by_hand.moves_at(at, &chosen).await;
            made += 1;
        } else {
            let choices = |seat| table.ongoing().unwrap().game.choices(seat);
            let chosen = asked.map(|(seat, _)| (seat, choices(seat).swap_remove(0)));
            ahead.step(chosen.as_ref()).await;
            by_hand.step(chosen.as_ref()).await;
        }
        for who in ["Ben", "Onlooker"] {
            let seen = |run: &Run| -> Vec<_> {
                let sent = run.chat.sent.iter().filter(|it| it.is_for(&account(who)));
                sent.map(|it| (it.purpose, it.content.clone())).collect()
            };
            assert!(seen(ahead) == seen(by_hand), "{create}: {who} can tell");
        }
    }
    let log = ahead.chat.store.peek("SELECT input FROM log").await.concat();
    assert!(log.contains(r#""Premove"]"#), "the log names no premove's cards: {log}");
    made
}

#[tokio::test]
async fn others_are_sent_the_same_for_a_premove_as_for_a_move_at_that_moment() {
    for platform in [platform("chat"), plain_platform("chat")] {
        for create in ["bettler create", "president create clock=1d"] {
            assert!(compare_premoves(platform.clone(), create, &["skip"]).await >= 2);
        }
        let create = "sheepshead create crack blitz misdeal";
        assert!(compare_premoves(platform, create, &["pass", "decline"]).await >= 1);
    }
}
