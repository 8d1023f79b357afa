//! A match of any game, played by typing what the prompts offer.

use std::collections::HashSet;

use bettler_testkit::matrix::{Event, Player, RoomId};
use serde_json::Value;

use crate::process::complete;

const OFFER: &str = "You can type: ";

pub(crate) fn is_prompt(message: &Event) -> bool {
    let shows_how = is_hand(message) && message.body().contains("such as ");
    message.body().contains(OFFER) || shows_how || message.poll().is_some()
}

pub(crate) fn is_hand(message: &Event) -> bool {
    ["Your cards:", "Trump: ", "Fail: "].iter().any(|it| message.body().contains(it))
}

pub(crate) fn is_table(message: &Event) -> bool {
    message.msgtype() == "m.image" && message.body().contains("'s table · ") && !is_hand(message)
}

/// The last word on a match: its result in a DM, and the text below that in a room.
pub(crate) fn is_result(message: &Event) -> bool {
    message.body().contains("To share: ")
}

/// A hand that asks for a move.
#[derive(Clone)]
pub(crate) struct Turn {
    pub(crate) player: Player,
    pub(crate) prompt: Event,
}

impl Turn {
    /// What can be typed, or the answers of the poll.
    pub(crate) fn moves(&self) -> Vec<String> {
        if let Some(poll) = self.prompt.poll() {
            return poll.answers.into_iter().map(|(_, label)| label).collect();
        }
        let offer = self.prompt.body().lines().find_map(|line| line.strip_prefix(OFFER));
        let offer = offer.unwrap_or_else(|| panic!("no moves in: {}", self.prompt));
        offer.split(", ").map(|typed| typed.trim_matches('`').to_owned()).collect()
    }

    /// What the prompt gives as an example, where the moves are too many to list.
    pub(crate) fn example(&self) -> Option<String> {
        Some(self.prompt.body().split_once("such as ")?.1.split('.').next()?.replace('`', ""))
    }

    /// The longest move that begins like the first. In Bettler that is the most cards of the
    /// lowest rank, which keeps a match short.
    pub(crate) fn best(&self) -> String {
        let moves = self.moves();
        let alike = moves.iter().filter(|it| it.split(' ').next() == moves[0].split(' ').next());
        alike.rev().max_by_key(|it| it.split(' ').count()).unwrap().clone()
    }
}

/// A match as its people on Matrix see it.
pub(crate) struct Match {
    /// Where the table is shown.
    pub(crate) place: RoomId,
    pub(crate) people: Vec<Player>,
    bot: String,
    answered: HashSet<String>,
    /// Who chose which move, and the id of the event that said so.
    answers: Vec<(Player, String, String)>,
}

impl Match {
    pub(super) fn new(bot: &str, place: &RoomId, people: &[Player]) -> Match {
        let (bot, place, people) = (bot.to_owned(), place.clone(), people.to_vec());
        Match { place, people, bot, answered: HashSet::new(), answers: Vec::new() }
    }

    /// The next prompt, or `None` once the match is over.
    pub(crate) async fn next_turn(&self) -> Option<Turn> {
        let look = || match self.result() {
            Some(_) => Some(None),
            None => self.people.iter().find_map(|player| self.turn_of(player)).map(Some),
        };
        self.people[0].wait_for("a turn, or the end of the match", look).await
    }

    pub(crate) async fn turn(&self) -> Turn {
        self.next_turn().await.expect("the match is over")
    }

    /// The player's newest prompt in any room, unless they have answered it.
    pub(crate) fn turn_of(&self, player: &Player) -> Option<Turn> {
        let asks = |it: &Event| it.sender == self.bot && is_prompt(it);
        let prompt = player.all_events().into_iter().rfind(asks)?;
        (!self.answered.contains(&prompt.id)).then(|| Turn { player: player.clone(), prompt })
    }

    /// Types a move under the prompt, or taps it if that is a poll. Returns that event's id.
    pub(crate) async fn answer(&mut self, turn: &Turn, chosen: &str) -> String {
        self.answered.insert(turn.prompt.id.clone());
        let event = match turn.prompt.poll() {
            Some(_) => turn.player.vote(&turn.prompt, chosen).await,
            None => turn.player.say(&turn.prompt.room, chosen).await,
        };
        self.answers.push((turn.player.clone(), chosen.to_owned(), event.clone()));
        event
    }

    pub(crate) async fn play(&mut self, moves: usize) {
        for _ in 0..moves {
            let turn = self.turn().await;
            self.answer(&turn, &turn.best()).await;
        }
    }

    pub(crate) async fn play_out(&mut self) {
        self.play_out_with(Turn::best).await;
    }

    pub(crate) async fn play_out_with(&mut self, mut choose: impl FnMut(&Turn) -> String) {
        while let Some(turn) = self.next_turn().await {
            self.answer(&turn, &choose(&turn)).await;
        }
    }

    fn result(&self) -> Option<Event> {
        self.people[0].find(&self.place, is_result)
    }

    /// The record of a match that is over, once `replay` has checked its moves and deals.
    pub(crate) async fn record(&self) -> Value {
        let viewer = &self.people[0];
        let over = viewer.wait_for("the result", || self.result()).await.sent_at;
        viewer.say(&self.place, "!replay export").await;
        let is_record = |it: &Event| it.msgtype() == "m.file" && it.sent_at > over;
        let file = viewer.wait_for_message(&self.place, is_record).await;
        let bytes = viewer.download(&file).await.bytes;
        let record: Value = serde_json::from_slice(&bytes).unwrap();

        let transcript = complete(&["replay", "-"], bytes);
        assert_eq!(transcript.code, Some(0), "{}", transcript.stdout);
        assert!(transcript.stdout.contains("The fairness proof was checked"));
        let seal = record["fairness"]["hash"].as_str().unwrap();
        let shown = viewer.events(&self.place).iter().any(|it| it.body().contains(seal));
        assert!(shown, "no lobby showed the seal {seal}");
        record
    }

    /// The people's plays in a record of Bettler are those that they chose and were not told to
    /// choose again. Skips are left out, since the table makes some of them.
    #[track_caller]
    pub(crate) fn assert_plays_match(&self, record: &Value) {
        let is_stale = |player: &Player, event: &str| {
            let after = player.all_events().into_iter().skip_while(|it| it.id != event).skip(1);
            let mut reaction = after.take_while(|it| it.sender != player.id);
            reaction.any(|it| it.body().contains("so nothing was played"))
        };
        let chosen = self.answers.iter().filter(|(player, chosen, event)| {
            !chosen.eq_ignore_ascii_case("skip")
                && !chosen.starts_with("give")
                && !is_stale(player, event)
        });
        let chosen: Vec<_> =
            chosen.map(|(who, cards, _)| format!("{}: {cards}", who.name)).collect();
        let recorded = record["moves"].as_array().unwrap().iter().filter_map(|made| {
            let name = &record["names"][made["seat"].as_u64()? as usize];
            let person = self.people.iter().find(|it| *name == it.name)?;
            let cards = made["move"].as_str()?.strip_prefix("play ")?;
            Some(format!("{}: {}", person.name, cards.replace(['C', 'D', 'H', 'S'], "")))
        });
        assert_eq!(recorded.collect::<Vec<_>>(), chosen);
        assert!(!chosen.is_empty());
    }

    /// Has the only person resign, and returns the moves that were made.
    pub(crate) async fn close(&self) -> Vec<Value> {
        self.people[0].say(&self.place, "!close confirm").await;
        self.record().await["moves"].as_array().unwrap().clone()
    }
}
