//! What the host has published: the table, each hand, the log and the verdicts.

use std::collections::VecDeque;

use bettler_host::{Attachment, Content, PartId, Purpose, Text};
use bettler_render::{Hand, Scene, Style, Verdict};

use crate::terminal::adapter::Output;

const MAX_LOG_ENTRIES: usize = 500;

#[derive(Clone, Default)]
pub(super) struct Message {
    pub(super) content: Content,
    /// A table or a field.
    pub(super) scene: Option<Scene>,
    pub(super) style: Style,
    /// It is a hand that asks for a move.
    pub(super) asks: bool,
}

impl Message {
    /// What the owner of this hand is called at the table.
    pub(super) fn owner(&self) -> Option<&str> {
        let seat = self.hand()?.seat.index();
        match self.scene.as_ref()? {
            Scene::Table(table) => Some(&table.seats.get(seat)?.name),
            Scene::Tricks(tricks) => Some(&tricks.seats.get(seat)?.player.name),
            _ => None,
        }
    }

    pub(super) fn hand(&self) -> Option<&Hand> {
        match self.scene.as_ref()? {
            Scene::Table(table) => table.hand.as_ref(),
            Scene::Tricks(tricks) => tricks.hand.as_ref(),
            _ => None,
        }
    }
}

pub(super) enum Entry {
    Move(Text),
    Verdict(Box<Verdict>),
}

/// What a batch of output leaves to do.
#[derive(Default)]
pub(super) struct News {
    pub(super) notices: Vec<Text>,
    pub(super) records: Vec<Attachment>,
}

#[derive(Default)]
pub(super) struct Messages {
    /// The part that `public` came from. Each match has its own.
    part: Option<PartId>,
    pub(super) public: Message,
    pub(super) in_play: bool,
    /// A race waits for its next card, and for nothing else.
    pub(super) counts_down: bool,
    pub(super) hands: Vec<Message>,
    pub(super) log: VecDeque<Entry>,
    last_move: u32,
    /// Verdicts that nobody has dismissed yet, oldest first.
    pub(super) unread: VecDeque<Verdict>,
    latest: Option<Verdict>,
    latest_is_of_this_match: bool,
}

impl Messages {
    pub(super) fn new(people: usize) -> Messages {
        Messages { hands: vec![Message::default(); people], ..Messages::default() }
    }

    pub(super) fn is_race(&self) -> bool {
        self.in_play && matches!(self.public.scene, Some(Scene::Field(_)))
    }

    /// The result of the match, once it is over.
    pub(super) fn result(&self) -> Option<&Verdict> {
        self.latest().filter(|_| self.latest_is_of_this_match && !self.in_play)
    }

    pub(super) fn latest(&self) -> Option<&Verdict> {
        self.latest.as_ref()
    }

    pub(super) fn take_in(&mut self, mut outputs: Vec<Output>) -> News {
        let is_notice = |it: &Output| matches!(it.purpose, Purpose::Notice | Purpose::Talk);
        // The table tells which hands are current, and its moves come before what follows from them.
        outputs.sort_by_key(|it| (is_notice(it), it.owner.is_some()));
        let mut news = News::default();
        for output in outputs {
            match output.owner {
                _ if is_notice(&output) => self.take_notice(output, &mut news),
                Some(owner) => self.take_hand(owner, output),
                None if output.direct => {}
                None => self.take_table(output),
            }
        }
        // The result of the match stays on the screen by itself.
        if self.result().is_some() {
            self.unread.pop_back_if(|it| self.latest.as_ref() == Some(it));
        }
        news
    }

    fn take_table(&mut self, output: Output) {
        if self.part.as_ref() != Some(&output.part) {
            if !output.posted {
                return;
            }
            (self.part, self.last_move) = (Some(output.part.clone()), 0);
            self.latest_is_of_this_match = false;
            self.unread.clear();
            self.hands.fill(Message::default());
        }
        for line in &output.content.moves {
            if line.number > self.last_move {
                self.last_move = line.number;
                self.record(Entry::Move(line.text.clone()));
            }
        }
        self.in_play = output.purpose != Purpose::Lobby;
        let goes_on = self.counts_down && self.in_play && output.purpose != Purpose::Reveal;
        self.counts_down = output.countdown || goes_on;
        self.public = message(output);
    }

    fn take_hand(&mut self, owner: usize, output: Output) {
        let is_current = self.part.as_ref().is_some_and(|part| part.table == output.part.table);
        if let Some(hand) = self.hands.get_mut(owner).filter(|_| is_current) {
            *hand = Message { asks: output.purpose == Purpose::Prompt, ..message(output) };
        }
    }

    fn take_notice(&mut self, output: Output, news: &mut News) {
        let text = output.content.text();
        match output.scene {
            // Everyone reads the one that the table gets.
            Some((Scene::Verdict(_), _)) if output.direct => return,
            Some((Scene::Verdict(verdict), _)) => {
                self.record(Entry::Verdict(Box::new(verdict.clone())));
                self.unread.push_back(verdict.clone());
                (self.latest, self.latest_is_of_this_match) = (Some(verdict), true);
            }
            _ if news.notices.contains(&text) => {}
            _ => {
                self.record(Entry::Move(text.clone()));
                news.notices.push(text);
            }
        }
        news.records.extend(output.content.attachment.filter(|_| !output.direct));
    }

    fn record(&mut self, entry: Entry) {
        if self.log.len() == MAX_LOG_ENTRIES {
            self.log.pop_front();
        }
        self.log.push_back(entry);
    }
}

fn message(output: Output) -> Message {
    let (scene, style) = output.scene.unzip();
    let scene =
        scene.filter(|it| matches!(it, Scene::Table(_) | Scene::Tricks(_) | Scene::Field(_)));
    Message { content: output.content, scene, style: style.unwrap_or_default(), asks: false }
}
