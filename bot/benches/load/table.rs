//! The people at one table, who know only what Discord shows them, and play match after match.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bettler_testkit::discord::{Button, ChannelId, Discord, Interaction, Message, MessageId, User};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use crate::crowd::{Crowd, Cue};
use crate::presses::{Answer, Press};
use crate::race;

const NAMES: [&str; 7] = ["Ann", "Benedikt", "Cy", "Dolores", "Émile", "Fatima", "Grzegorz"];
/// How long people wait for the effect of a press before they give up on it.
const TIMEOUT: Duration = Duration::from_secs(30);
const BUSY: &str = "too busy";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Game {
    Bettler,
    Sheepshead,
    Karuta,
}

/// Of every 50 tables, how many play each game with how many people. Computers fill the other
/// seats: Bettler has four and Sheepshead five.
const MIX: [(usize, Game, usize); 7] = [
    (1, Game::Karuta, 2),
    (15, Game::Bettler, 4),
    (10, Game::Bettler, 2),
    (5, Game::Bettler, 1),
    (10, Game::Sheepshead, 5),
    (5, Game::Sheepshead, 3),
    (4, Game::Sheepshead, 1),
];

pub(crate) struct Table {
    pub(crate) game: Game,
    pub(crate) people: Vec<User>,
    pub(crate) crowd: Arc<Crowd>,
    number: usize,
    channel: ChannelId,
    directs: Vec<ChannelId>,
    versions: mpsc::UnboundedReceiver<(Instant, Message)>,
    hands: Vec<Option<Message>>,
    stage: Stage,
    /// Messages in the channel up to this one are of earlier matches.
    past: MessageId,
    /// Since when a move has not shown in the channel, and has not led to a new prompt.
    unshown: Option<Instant>,
    unprompted: Option<Instant>,
    /// Since when each hand has been out of date.
    outdated: Vec<Option<Instant>>,
}

enum Stage {
    None,
    Lobby(Message),
    Playing,
    Finished(Message),
}

impl Table {
    pub(crate) fn new(
        discord: &Discord,
        channel: ChannelId,
        number: usize,
        crowd: Arc<Crowd>,
    ) -> Table {
        let mut kinds = MIX.iter().flat_map(|&(count, game, people)| vec![(game, people); count]);
        // The stride mixes the kinds even among a few tables.
        let (game, people) = kinds.nth(number * 7 % 50).expect("the mix adds up to 50");
        let name = |seat| format!("{} {number}", NAMES[(number + seat) % NAMES.len()]);
        let people: Vec<_> = (0..people).map(|seat| discord.user(&name(seat))).collect();
        let directs: Vec<_> = people.iter().map(User::dm).collect();
        let versions = discord.follow(&[&directs[..], &[channel]].concat());
        Table {
            game,
            hands: vec![None; people.len()],
            outdated: vec![None; people.len()],
            people,
            crowd,
            number,
            channel,
            directs,
            versions,
            stage: Stage::None,
            past: MessageId(0),
            unshown: None,
            unprompted: None,
        }
    }

    /// Gets a match going: by Rematch if that is offered and `rematch` says so, or else anew.
    pub(crate) async fn begin(&mut self, rematch: bool) {
        let finished = match std::mem::replace(&mut self.stage, Stage::None) {
            Stage::Finished(finished) if rematch => Some(finished),
            _ => None,
        };
        let (host, channel, create) = (self.people[0].clone(), self.channel, self.create());
        while matches!(self.stage, Stage::None) {
            insist(|| match &finished {
                Some(finished) => host.press(finished, "Rematch"),
                None => host.run(channel, &create),
            })
            .await;
            self.watch_while(|stage| matches!(stage, Stage::None)).await;
        }
        while let Stage::Lobby(lobby) = &self.stage {
            for guest in &self.people[1..] {
                insist(|| guest.press(lobby, "Ready")).await;
            }
            insist(|| host.press(lobby, "Start")).await;
            self.watch_while(|stage| matches!(stage, Stage::Lobby(_))).await;
        }
    }

    /// Every other table plays the shortest match. No clock runs out, but reminders come. Every move
    /// is a press, so that the rate of presses is that of moves.
    fn create(&self) -> String {
        let (game, short) = match self.game {
            Game::Bettler => ("bettler", " rounds:1"),
            Game::Sheepshead => ("sheepshead", " hands:1"),
            Game::Karuta => return "/karuta create".to_owned(),
        };
        let length = if self.number % 2 == 1 { short } else { "" };
        format!("/{game} create {}{length}", self.crowd.options)
    }

    pub(crate) async fn play_on(mut self) {
        for matches in self.number / 2.. {
            match self.game {
                Game::Karuta => race::play(&mut self).await,
                _ => self.take_turns().await,
            }
            self.crowd.state().noticed.matches_ended += 1;
            self.hands.fill(None);
            self.outdated.fill(None);
            self.begin(matches % 2 == 0).await;
        }
    }

    pub(crate) fn is_playing(&self) -> bool {
        matches!(self.stage, Stage::Playing)
    }

    async fn take_turns(&mut self) {
        while self.is_playing() {
            if self.turn().is_none() {
                self.see_next().await;
                continue;
            }
            // One table in eleven, so that there are brisk ones of every kind.
            let mut cued = self.crowd.wait_for_cue(self.number % 11 == 1);
            while self.is_playing() && self.turn().is_some() {
                tokio::select! {
                    biased;
                    Ok(cue) = &mut cued => {
                        self.press(cue).await;
                        break;
                    }
                    _ = self.see_next() => {}
                }
            }
        }
    }

    /// Whose hand asks for a move, and the button that they choose.
    fn turn(&self) -> Option<(&User, &Message, &Button)> {
        self.people.iter().zip(&self.hands).find_map(|(person, hand)| {
            let hand = hand.as_ref()?;
            let mut moves = hand.buttons.iter().filter(|it| !it.disabled && is_move(it));
            let bury = moves.clone().find(|it| it.label.starts_with("Bury "));
            Some((person, hand, bury.or_else(|| moves.find(|it| !it.label.starts_with('✓')))?))
        })
    }

    async fn press(&mut self, Cue { due, report }: Cue) {
        let (person, hand, button) = self.turn().expect("only a table on turn waits for a cue");
        let (pressed, own) = (person.press(hand, &button.id), hand.channel);
        let answer = match pressed.try_reply(TIMEOUT).await {
            None => Answer::None,
            Some(reply) if reply.content.contains(BUSY) => Answer::Busy,
            Some(reply) if reply.id != hand.id => Answer::Refused,
            Some(reply) if reply.content.contains("how things stand") => Answer::Stale,
            Some(_) => Answer::Made,
        };
        report.send(Press { id: pressed.id(), answer, due, answered: Instant::now() }).ok();
        // A press in Sheepshead may only change a draft, which nobody else sees.
        if answer == Answer::Made && self.game == Game::Bettler {
            self.crowd.state().noticed.tables_awaited += usize::from(self.unshown.is_none());
            self.unshown.get_or_insert(due);
            self.unprompted = (self.people.len() == 4).then_some(due);
            for (since, direct) in self.outdated.iter_mut().zip(&self.directs) {
                *since = since.or((*direct != own).then_some(due));
            }
        }
        while let Ok((at, message)) = self.versions.try_recv() {
            self.see(at, &message);
        }
    }

    async fn watch_while(&mut self, holds: impl Fn(&Stage) -> bool) {
        let watching = async {
            while holds(&self.stage) {
                self.see_next().await;
            }
        };
        timeout(TIMEOUT, watching).await.ok();
    }

    /// It is safe to cancel.
    pub(crate) async fn see_next(&mut self) -> Message {
        let (at, message) = self.versions.recv().await.expect("the stand-in outlives its users");
        self.see(at, &message);
        message
    }

    fn see(&mut self, at: Instant, message: &Message) {
        if message.ephemeral {
            return;
        }
        let noticed = &mut self.crowd.state().noticed;
        if let Some(seat) = self.directs.iter().position(|it| *it == message.channel) {
            let hand = &mut self.hands[seat];
            let since = self.outdated[seat].take_if(|since| *since < at && message.offers("More"));
            if message.buttons.iter().any(|it| !it.disabled && is_move(it)) {
                noticed.prompt_lags.extend(self.unprompted.take().map(|due| at - due));
                *hand = Some(message.clone());
            } else {
                noticed.hand_lags.extend(since.map(|due| at - due));
                hand.take_if(|hand| hand.id == message.id);
            }
        } else if message.id > self.past && message.offers("More") {
            noticed.table_lags.extend(self.unshown.take().map(|due| at - due));
            self.stage = Stage::Playing;
        } else if message.id > self.past && message.offers("Start") {
            self.stage = Stage::Lobby(message.clone());
        } else if message.id > self.past && message.offers("Rematch") {
            noticed.table_lags.extend(self.unshown.take().map(|due| at - due));
            (self.past, self.unprompted) = (message.id, None);
            self.stage = Stage::Finished(message.clone());
        }
    }
}

fn is_move(button: &Button) -> bool {
    button.id.starts_with("move:")
}

/// Does something until the bot has taken it.
async fn insist(act: impl Fn() -> Interaction) {
    loop {
        match act().try_acknowledged().await {
            Some(it) if it.message.as_ref().is_none_or(|it| !it.content.contains(BUSY)) => return,
            _ => sleep(Duration::from_secs(1)).await,
        }
    }
}
