//! What the host needs in order to show a game.

use std::time::Duration;

use bettler_engine::{Card, CardSet, Game, Misread, Rank, Seat, Settings};
use bettler_render::Scene;

use super::{DealResult, Draft, Example, Outlook, Premove, PremoveOffer, Ranking, Scorecard};
use crate::port::{Emphasis, MoveLine, Text};
use crate::prose::{Locale, SeatNames, say};

/// Enough to reach back to the reader's last turn, at any table and under any delay.
pub(crate) const MOST_APPENDED_MOVES: usize = 24;
/// A trick at the largest table, and what came of it.
const MOST_EDITED_MOVES: usize = 10;

/// One rule of a rule set.
pub struct HouseRule {
    /// The word by which it is switched on and off.
    pub name: String,
    pub on: bool,
    /// One line.
    pub text: Text,
}

/// Puts a game into words and scenes. It is given views only, so it cannot show a hidden card.
pub(super) trait Presenter: Game {
    /// The words with which its moves begin.
    const MOVES: &'static [MoveCommand];
    /// The words that `help` explains, each by the message `GAME-term-WORD`.
    const TERMS: &'static [&'static str];
    const LESSON: &'static [Example];
    const RANKING: Ranking;
    /// Unless `seats` is chosen, the lobby takes whoever joins, up to that option's most. Its
    /// default is then the least that a match starts with.
    const GROWS: bool = false;
    /// The name of a game like this one with more seats, which a full lobby offers to switch to.
    const LARGER: Option<&'static str> = None;
    /// The options of its daily deal, which make a match of about three minutes. Without any, it has none.
    const DAILY: &'static [(&'static str, u32)] = &[];
    /// The key of the option for how many deals a match has. A game without one has no club nights.
    const DEALS: Option<&'static str> = None;

    /// `settings` with one more seat, at which the dealer sits out, if they allow that.
    fn with_dealer_out(_settings: &Settings) -> Option<Settings> {
        None
    }

    /// Whether a deal can end without a score, so that the next cards go to the same hand.
    fn may_throw_in(_settings: &Settings) -> bool {
        false
    }

    /// `draft` is there while the viewer has a decision to make, and `view` is then as its steps
    /// would leave it.
    fn show(
        view: &Self::View,
        draft: Option<&Draft>,
        names: &SeatNames,
        locale: Locale,
    ) -> Presentation;

    /// The viewer's choices, grouped into as few buttons as differ in effect.
    fn offer(view: &Self::View, draft: &Draft, locale: Locale) -> Offer;

    /// The result of the deal that has just ended.
    fn result(view: &Self::View, names: &SeatNames, locale: Locale) -> DealResult;

    /// Names the rule that a move broke.
    fn explain(refusal: &Self::Refusal, names: &SeatNames, locale: Locale) -> Text;

    /// Whether a move is only a step of a decision. Such a move must show its maker no new card,
    /// since they may take it back.
    fn is_step(_chosen: &Self::Move) -> bool {
        false
    }

    fn scorecard(view: &Self::View) -> Scorecard;

    /// Takes a finished trick off the table, where it otherwise stays until the next lead.
    fn clear_table(_view: &mut Self::View) {}

    /// The viewer's role in this deal, once it is known: its place among the game's roles, and its
    /// name in the message `GAME-stats-role`.
    fn role(_view: &Self::View) -> Option<(u8, &'static str)> {
        None
    }

    /// Whether a move picks, if it answers that question.
    fn picks(_chosen: &Self::Move) -> Option<bool> {
        None
    }

    /// The decisions that the viewer may meet next. A game without premoves leaves this out, and
    /// the next three too.
    fn outlook(_view: &Self::View) -> Outlook {
        Outlook::default()
    }

    /// Reads what is typed after `premove`. The table checks it against the outlook.
    fn read_premoves(_view: &Self::View, _text: &str) -> Result<Vec<Premove>, Misread> {
        Err(Misread::NoMove)
    }

    fn offer_premoves(_view: &Self::View, _locale: Locale) -> PremoveOffer {
        PremoveOffer::default()
    }

    /// Such as "Q♣ if trump is led".
    fn tell_premove(_view: &Self::View, premove: &Premove, _locale: Locale) -> Text {
        move_words(&premove.notation)
    }

    /// The move that gives the game up, if its rules have one.
    fn resignation() -> Option<Self::Move> {
        None
    }

    /// How the cards are dealt under `settings`, in a game whose table can grow.
    fn dealing(_settings: &Settings, _locale: Locale) -> Text {
        Text::default()
    }

    /// Whether the match is a sitting that people may join between deals, with a deal still to come.
    fn is_joinable(_view: &Self::View) -> bool {
        false
    }

    /// Each rule in `settings` that goes beyond the options, on or off.
    fn house_rules(_settings: &Settings, _locale: Locale) -> Vec<HouseRule> {
        Vec::new()
    }

    /// How to play at a table with `settings`.
    fn how_to_play(_settings: &Settings, locale: Locale) -> Text {
        locale.of_game("rules")
    }

    /// What one of [`TERMS`](Self::TERMS) means at a table with `settings`.
    fn define(term: &str, _settings: &Settings, locale: Locale) -> Text {
        locale.of_game(&format!("term-{term}"))
    }

    /// An option that so many would want that the lobby offers it.
    fn shortcut(_settings: &Settings, _locale: Locale) -> Option<Shortcut> {
        None
    }

    /// In a timed game, the public view as buttons.
    fn board(_view: &Self::View, _names: &SeatNames, _locale: Locale) -> Option<Board> {
        None
    }

    /// In a timed game, what kind of frame this is.
    fn frame_kind(_view: &Self::View) -> FrameKind {
        FrameKind::default()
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

#[derive(Clone, Copy, Default)]
pub struct FrameKind {
    /// It starts a race.
    pub(crate) reveal: bool,
    /// A race starts so long after it was shown, with nothing to wait for in between.
    pub reveal_in: Option<Duration>,
    /// It is not worth a message of its own.
    pub(crate) quiet: bool,
}

/// A change of options, one tap away.
pub(crate) struct Shortcut {
    /// As it is typed, such as `quick=on`.
    pub(crate) change: &'static str,
    pub(crate) label: Text,
    /// A line that tells of it.
    pub(crate) how: Text,
}

pub struct MoveCommand {
    pub name: &'static str,
    /// The name of the argument that holds its cards, if it takes any.
    pub(crate) argument: Option<&'static str>,
}

/// One view, in pieces that the table and the hand are put together from. In a timed game, a
/// countdown in it is by the game's own clock.
pub struct Presentation {
    /// Where the match stands.
    pub heading: Text,
    pub seats: Vec<SeatPresentation>,
    /// What else everyone knows.
    pub facts: Text,
    /// The last of this deal's, numbered from above 0.
    pub moves: Vec<MoveLine>,
    /// What only the viewer knows: their cards, and what they were told.
    pub private: Text,
    /// Of that, their cards in one line, and in another what the picture does not show.
    pub(crate) cards: Text,
    pub(crate) told: Text,
    /// Who has to do what.
    pub status: Text,
    pub scene: Scene,
    /// The cards that lie on the table, for the picture's alt text.
    pub on_table: Vec<Text>,
    /// What has to be written out where the picture cannot be shown.
    pub instead: Text,
}

impl Presentation {
    /// What everyone knows: a line for each seat, and the other facts.
    pub fn known(&self, names: &SeatNames, locale: Locale) -> Text {
        let seats = self.seats.iter().map(|shown| {
            let held = names.is_held(shown.seat).then(|| say!(locale, "seat-held"));
            let facts = Text::join(shown.facts.iter().cloned().chain(held), " · ");
            say!(locale, "seat", name = names.name(shown.seat), facts, turn = shown.on_turn)
        });
        Text::lines(seats.chain([self.facts.clone()]))
    }

    /// Marks the cards of a move in the viewer's hand, as a hint does.
    pub fn point_out(&mut self, notation: &str) {
        let cards = cards_in(notation);
        for held in self.scene.hand_mut().into_iter().flat_map(|hand| &mut hand.cards) {
            held.hinted = cards.contains(held.card);
        }
    }
}

pub struct SeatPresentation {
    pub seat: Seat,
    pub facts: Vec<Text>,
    pub(crate) on_turn: bool,
}

/// A field of buttons that both players press. No text of it changes its number of lines.
pub struct Board {
    /// How to play, to stand above it all.
    pub how: Text,
    pub sides: [BoardSide; 2],
    /// The lines between the sides: where the game stands, what to do now, and what happened last.
    pub heading: Text,
    pub status: Text,
    pub notes: Vec<Text>,
}

pub struct BoardSide {
    pub head: Text,
    /// Row by row. There are never fewer than before.
    pub spots: Vec<(MoveButton, Emphasis)>,
    /// How many spots it began with.
    pub(crate) usual: usize,
    /// Stands above the spots that came later.
    pub(crate) more: Text,
}

#[derive(Default)]
pub struct Offer {
    /// At most 20.
    pub moves: Vec<MoveButton>,
    /// Buttons that keep their position from turn to turn, and so are shown even when disabled. In
    /// a timed game they are in the More menu, and the only moves that need a prefix when typed.
    pub fixed: Vec<MoveButton>,
    /// How to type the move, where a list of the buttons would not tell.
    pub(crate) how: Option<Text>,
}

impl Offer {
    /// What can be typed.
    pub fn typing(self, locale: Locale) -> Text {
        let typed = self.moves.into_iter().chain(self.fixed).filter(|offered| offered.enabled);
        let moves = Text::join(typed.map(|offered| Text::code(offered.typed)), ", ");
        self.how.unwrap_or_else(|| say!(locale, "legal-moves", moves))
    }
}

pub struct MoveButton {
    pub label: String,
    /// The shortest way to type it.
    pub typed: String,
    /// A move, or an [`Intent`](super::Intent).
    pub notation: String,
    pub enabled: bool,
    /// The cards that a tap on it plays or picks out.
    pub cards: CardSet,
}

impl MoveButton {
    /// An enabled button with no typed form.
    pub(crate) fn new(label: Text, notation: impl ToString) -> MoveButton {
        let (label, notation) = (label.to_string(), notation.to_string());
        MoveButton { label, typed: String::new(), notation, enabled: true, cards: CardSet::EMPTY }
    }
}

/// Such as `Q♥ Q♠`.
pub fn card_words(cards: impl IntoIterator<Item = Card>) -> Text {
    Text::plain(cards.into_iter().map(Card::label).collect::<Vec<_>>().join(" "))
}

/// Such as `Q Q`.
pub(crate) fn rank_words(rank: Rank, count: usize) -> String {
    vec![rank.symbol(); count].join(" ")
}

/// Such as `1.42 s`.
pub fn seconds(ms: u32, locale: Locale) -> Text {
    let count = locale.decimal(&format!("{:.2}", f64::from(ms) / 1000.0));
    say!(locale, "seconds", count = Text::plain(count))
}

/// Such as "Q♥ from Ann".
pub(super) fn played_by(cards: Text, seat: Seat, names: &SeatNames, locale: Locale) -> Text {
    say!(locale, "alt-play", name = names.name(seat), cards)
}

/// The last of a deal's events as numbered lines, as many as any screen shows.
pub(super) fn numbered<E>(
    events: &[E],
    locale: Locale,
    tell: impl Fn(&E) -> Text,
) -> Vec<MoveLine> {
    let most = if locale.can(|it| it.appends) { MOST_APPENDED_MOVES } else { MOST_EDITED_MOVES };
    let recent = (1..).zip(events).skip(events.len().saturating_sub(most));
    recent.map(|(number, event)| MoveLine { number, text: tell(event) }).collect()
}

/// A move's notation with its cards as they are shown, such as `bury A♥ 10♥`. It can still be typed.
pub fn move_words(notation: &str) -> Text {
    let word =
        |word: &str| word.parse().map_or_else(|_| Text::plain(word), |card| card_words([card]));
    Text::join(notation.split(' ').map(word), " ")
}

/// The cards that a move's notation names.
pub(crate) fn cards_in(notation: &str) -> CardSet {
    notation.split(' ').filter_map(|word| word.parse::<Card>().ok()).collect()
}
