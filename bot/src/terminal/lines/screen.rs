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
    /// Whose hand was printed last, while they have something to decide.
    holder: Option<usize>,
    last_move: u32,
}

impl Screen {
    pub(super) fn new(people: usize) -> Screen {
        Screen { hands: vec![Hand::default(); people], holder: None, last_move: 0 }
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

    /// Frees the keyboard once the person who has it has nothing left to decide.
    pub(super) fn release_keyboard(&mut self) {
        self.holder.take_if(|person| !self.hands[*person].asks);
    }

    /// Prints those of the moves that are new.
    pub(super) fn show_moves(&mut self, content: &Content) -> io::Result<()> {
        for line in &content.moves {
            if line.number > self.last_move {
                console::line(&line.text)?;
                self.last_move = line.number;
            }
        }
        Ok(())
    }

    /// The next match numbers its moves afresh.
    pub(super) fn forget_moves(&mut self) {
        self.last_move = 0;
    }
}
