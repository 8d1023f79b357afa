//! What is on the screen: each move once, and one hand at a time.

use std::io;

use bettler_host::{Content, Text};

use super::console;

#[derive(Clone, Default)]
struct Hand {
    content: Content,
    /// It asks for a move.
    asks: bool,
    /// This version of it has been printed.
    printed: bool,
}

pub(super) struct Screen {
    /// Each person's latest hand.
    hands: Vec<Hand>,
    /// Whose cards can be read on the screen.
    holder: Option<usize>,
    last_move: u32,
    /// The moves to print again once the screen is cleared.
    recent: Vec<Text>,
}

impl Screen {
    pub(super) fn new(people: usize) -> Screen {
        Screen { hands: vec![Hand::default(); people], holder: None, last_move: 0, recent: vec![] }
    }

    pub(super) fn people(&self) -> usize {
        self.hands.len()
    }

    pub(super) fn is_shared(&self) -> bool {
        self.people() > 1
    }

    /// In a game without hands, the table is all there is to see.
    pub(super) fn has_hands(&self) -> bool {
        self.hands.iter().any(|hand| hand.content != Content::default())
    }

    /// Whoever has the keyboard keeps it for as long as they are asked for a move.
    pub(super) fn on_turn(&self) -> Option<usize> {
        let asked = |person: &usize| self.hands[*person].asks;
        self.holder.filter(asked).or_else(|| (0..self.people()).find(asked))
    }

    pub(super) fn is_held_by(&self, person: usize) -> bool {
        self.holder == Some(person)
    }

    pub(super) fn keep_hand(&mut self, person: usize, content: Content, asks: bool) {
        self.hands[person] = Hand { content, asks, printed: false };
    }

    /// Makes the next [`show_hand`](Screen::show_hand) print the hand even if it has not changed.
    pub(super) fn reprint_hand(&mut self, person: usize) {
        self.hands[person].printed = false;
    }

    pub(super) fn show_hand(&mut self, person: usize) -> io::Result<()> {
        let held = self.holder.replace(person) == Some(person);
        let hand = &mut self.hands[person];
        if std::mem::replace(&mut hand.printed, true) && held {
            return Ok(());
        }
        console::paragraph(&Text::join(
            [hand.content.head.clone(), hand.content.foot.clone()],
            "\n",
        ))
    }

    /// Wipes a shared screen once the person whose cards are on it has nothing left to decide.
    pub(super) fn hide_hand(&mut self) -> io::Result<()> {
        let done = self.holder.take_if(|person| !self.hands[*person].asks).is_some();
        if done && self.is_shared() && console::is_interactive() {
            console::clear()?;
            self.recent.iter().try_for_each(console::line)?;
        }
        Ok(())
    }

    /// Prints those of the moves that are new.
    pub(super) fn show_moves(&mut self, content: &Content) -> io::Result<()> {
        for line in &content.moves {
            if line.number > self.last_move {
                console::line(&line.text)?;
                self.last_move = line.number;
            }
        }
        if !content.moves.is_empty() {
            self.recent = content.moves.iter().map(|line| line.text.clone()).collect();
        }
        Ok(())
    }

    /// The next match numbers its moves afresh.
    pub(super) fn forget_moves(&mut self) {
        self.last_move = 0;
        self.recent.clear();
    }
}
