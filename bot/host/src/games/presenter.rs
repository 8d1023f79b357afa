//! What the host needs in order to show a game.

use std::time::Duration;

use bettler_engine::{Card, Game, Rank, Seat, Settings};
use bettler_render::Scene;

use super::{Draft, Example};
use crate::names::Company;
use crate::port::{Emphasis, MoveLine, Text};
use crate::prose::{Texts, Words, say};

/// Enough to reach back to the reader's last turn, at any table and under any delay.
pub(crate) const MOST_APPENDED_MOVES: usize = 24;
/// A trick at the largest table, and what came of it.
const MOST_EDITED_MOVES: usize = 10;

/// Puts a game into words and scenes. It is given views only, so it cannot show a hidden card.
pub(super) trait Presenter: Game {
    /// The words with which its moves begin.
    const MOVES: &'static [MoveCommand];
    /// Its Fluent messages, whose keys all start with the game's name.
    const TEXTS: &'static [Texts];
    /// The words that `help` explains, each by the message `GAME-term-WORD`.
    const TERMS: &'static [&'static str];
    const LESSON: &'static [Example];
    const RANKING: Ranking;

    /// `draft` is there while the viewer has a decision to make, and `view` is then as its steps
    /// would leave it.
    fn show(view: &Self::View, draft: Option<&Draft>, company: &Company, words: Words) -> Showing;

    /// The viewer's choices, grouped into as few buttons as differ in effect.
    fn offer(view: &Self::View, draft: &Draft, words: Words) -> Offer;

    /// The result of the deal that has just ended.
    fn result(view: &Self::View, company: &Company, words: Words) -> Text;

    /// Names the rule that a move broke.
    fn explain(refusal: &Self::Refusal, company: &Company, words: Words) -> Text;

    /// Whether a move is only a step of a decision. Such a move must show its maker no new card,
    /// since they may take it back.
    fn is_step(_chosen: &Self::Move) -> bool {
        false
    }

    fn scorecard(view: &Self::View) -> Scorecard;

    /// The move that gives the game up, if its rules have one.
    fn resignation() -> Option<Self::Move> {
        None
    }

    /// How the cards are dealt under `settings`, in a game whose table can grow.
    fn dealing(_settings: &Settings, _words: Words) -> Text {
        Text::default()
    }

    /// How far the match is, if it is a sitting that people may join between deals.
    fn sitting(_view: &Self::View) -> Option<Sitting> {
        None
    }

    /// A line for each rule in `settings` that goes beyond the options.
    fn house_rules(_settings: &Settings, _words: Words) -> Vec<Text> {
        Vec::new()
    }

    /// In a timed game, the public view as buttons.
    fn board(_view: &Self::View, _company: &Company, _words: Words) -> Option<Board> {
        None
    }

    /// In a timed game, what kind of frame this is.
    fn beat(_view: &Self::View) -> Beat {
        Beat::default()
    }

    /// In a timed game, whether a move counts only if its player had been shown the frame.
    fn is_raced(_chosen: &Self::Move) -> bool {
        false
    }

    /// Whether a refused move is passed over without a word.
    fn is_ignored(_refusal: &Self::Refusal) -> bool {
        false
    }
}

/// What a game's highscores go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranking {
    BestMatch,
    PointsAHand,
    Wins,
}

/// A match's points so far, by seat.
#[derive(Clone, Debug)]
pub(crate) struct Scorecard {
    /// For each scored deal, the points of each seat that it had; `None` for one that sat out.
    pub(crate) deals: Vec<Vec<Option<i32>>>,
    pub(crate) seats: usize,
    /// A further deal is being played.
    pub(crate) dealt: bool,
    /// How many deals the match is to have.
    pub(crate) planned: usize,
    /// How many it takes to move a rating in full.
    pub(crate) full: usize,
    /// Each deal counts by itself, however the match ends.
    pub(crate) by_hand: bool,
    /// Its options let it count for the highscores.
    pub(crate) counts: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Sitting {
    /// Another will be dealt.
    pub(crate) goes_on: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Beat {
    /// It starts a race.
    pub(crate) reveal: bool,
    /// A race starts so long after it was shown, with nothing to wait for in between.
    pub(crate) reveal_in: Option<Duration>,
    /// It is not worth a message of its own.
    pub(crate) quiet: bool,
}

pub(crate) struct MoveCommand {
    pub(crate) name: &'static str,
    /// The name of the argument that holds its cards, if it takes any.
    pub(crate) argument: Option<&'static str>,
}

/// One view, in pieces that the table and the hand are put together from. In a timed game, a
/// countdown in it is by the game's own clock.
pub(crate) struct Showing {
    /// Where the match stands.
    pub(crate) heading: Text,
    pub(crate) seats: Vec<SeatShowing>,
    /// What else everyone knows.
    pub(crate) facts: Text,
    /// The last of this deal's, numbered from above 0.
    pub(crate) moves: Vec<MoveLine>,
    /// What only the viewer knows: their cards, and what they were told.
    pub(crate) private: Text,
    /// Who has to do what.
    pub(crate) status: Text,
    pub(crate) scene: Scene,
    /// The cards that lie on the table, for the picture's alt text.
    pub(crate) on_table: Vec<Text>,
    /// What has to be written out where the picture cannot be shown.
    pub(crate) instead: Text,
}

pub(crate) struct SeatShowing {
    pub(crate) seat: Seat,
    pub(crate) facts: Vec<Text>,
    pub(crate) on_turn: bool,
}

/// A field of buttons that both players press. No text of it changes its number of lines.
pub(crate) struct Board {
    /// How to play, to stand above it all.
    pub(crate) how: Text,
    pub(crate) sides: [BoardSide; 2],
    /// The lines between the sides: where the game stands, what to do now, and what happened last.
    pub(crate) heading: Text,
    pub(crate) status: Text,
    pub(crate) notes: Vec<Text>,
}

pub(crate) struct BoardSide {
    pub(crate) head: Text,
    /// Row by row. There are never fewer than before.
    pub(crate) spots: Vec<(MoveButton, Emphasis)>,
    /// How many spots it began with.
    pub(crate) usual: usize,
    /// Stands above the spots that came later.
    pub(crate) more: Text,
}

#[derive(Default)]
pub(crate) struct Offer {
    /// At most 20.
    pub(crate) moves: Vec<MoveButton>,
    /// Buttons that keep their position from turn to turn, and so are shown even when disabled. In
    /// a timed game they are in the More menu, and the only moves that need a prefix when typed.
    pub(crate) fixed: Vec<MoveButton>,
    /// How to type the move, where a list of the buttons would not tell.
    pub(crate) how: Option<Text>,
}

impl Offer {
    /// What can be typed.
    pub(crate) fn typing(self, words: Words) -> Text {
        let typed = self.moves.into_iter().chain(self.fixed).filter(|offered| offered.enabled);
        let moves = Text::join(typed.map(|offered| Text::code(offered.typed)), ", ");
        self.how.unwrap_or_else(|| say!(words, "legal-moves", moves = moves))
    }
}

pub(crate) struct MoveButton {
    pub(crate) label: String,
    /// The shortest way to type it.
    pub(crate) typed: String,
    /// A move, or an [`Intent`](super::Intent).
    pub(crate) notation: String,
    pub(crate) enabled: bool,
}

/// Such as `Q♥ Q♠`.
pub(crate) fn card_words(cards: impl IntoIterator<Item = Card>) -> Text {
    let cards =
        cards.into_iter().map(|card| format!("{}{}", card.rank().symbol(), card.suit().symbol()));
    Text::plain(cards.collect::<Vec<_>>().join(" "))
}

/// Such as `Q Q`.
pub(crate) fn rank_words(rank: Rank, count: usize) -> String {
    vec![rank.symbol(); count].join(" ")
}

/// Such as `1.42 s`.
pub(crate) fn seconds(ms: u32, words: Words) -> Text {
    let count = words.decimal(&format!("{:.2}", f64::from(ms) / 1000.0));
    say!(words, "seconds", count = Text::plain(count))
}

/// Such as "Q♥ from Ann".
pub(crate) fn played_by(cards: Text, seat: Seat, company: &Company, words: Words) -> Text {
    say!(words, "alt-play", name = company.name(seat), cards = cards)
}

/// The last of a deal's events as numbered lines, as many as any screen shows.
pub(crate) fn numbered<E>(events: &[E], words: Words, tell: impl Fn(&E) -> Text) -> Vec<MoveLine> {
    let most = if words.can(|it| it.appends) { MOST_APPENDED_MOVES } else { MOST_EDITED_MOVES };
    let recent = (1..).zip(events).skip(events.len().saturating_sub(most));
    recent.map(|(number, event)| MoveLine { number, text: tell(event) }).collect()
}

/// A move's notation with its cards as they are shown, such as `bury A♥ 10♥`. It can still be typed.
pub(crate) fn move_words(notation: &str) -> Text {
    let word =
        |word: &str| word.parse().map_or_else(|_| Text::plain(word), |card| card_words([card]));
    Text::join(notation.split(' ').map(word), " ")
}
