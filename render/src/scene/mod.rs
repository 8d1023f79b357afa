//! What a picture shows. All words come from the caller, already translated.

mod records;
mod verdict;

use bettler_engine::{Card, Seat};
use serde::{Deserialize, Serialize};

pub use records::{OpenHands, OpenSeat, Plot, RankRow, Ranks, Series};
pub use verdict::{Pile, Verdict, VerdictRow};

/// One picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Scene {
    Table(Table),
    Tricks(Tricks),
    Field(Box<Field>),
    Ranks(Ranks),
    Plot(Plot),
    Open(OpenHands),
    Verdict(Verdict),
}

impl Scene {
    /// The words at the top right, which every picture has.
    pub fn caption_mut(&mut self) -> &mut String {
        match self {
            Scene::Table(table) => &mut table.caption,
            Scene::Tricks(tricks) => &mut tricks.caption,
            Scene::Field(field) => &mut field.caption,
            Scene::Ranks(ranks) => &mut ranks.caption,
            Scene::Plot(plot) => &mut plot.caption,
            Scene::Open(open) => &mut open.caption,
            Scene::Verdict(verdict) => &mut verdict.caption,
        }
    }

    /// The viewer's own cards, in a scene that has them.
    pub fn hand_mut(&mut self) -> Option<&mut Hand> {
        match self {
            Scene::Table(table) => table.hand.as_mut(),
            Scene::Tricks(tricks) => tricks.hand.as_mut(),
            _ => None,
        }
    }
}

impl From<Table> for Scene {
    fn from(table: Table) -> Scene {
        Scene::Table(table)
    }
}

impl From<Tricks> for Scene {
    fn from(tricks: Tricks) -> Scene {
        Scene::Tricks(tricks)
    }
}

impl From<Field> for Scene {
    fn from(field: Field) -> Scene {
        Scene::Field(Box::new(field))
    }
}

/// A table where sets of cards are shed, as everyone sees it or as one player sees it over their
/// own cards.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Table {
    /// Where the match stands, such as "Round 2 of 3".
    pub heading: String,
    /// What is asked or has just happened, such as "Beat two 8s".
    pub caption: String,
    /// Two to eight seats, clockwise, indexed by [`Seat`].
    pub seats: Vec<Plate>,
    /// The trick, oldest play first, with at most one play for each seat.
    pub trick: Vec<Play>,
    /// While the ranks run the other way, a few words that say so, such as "Revolution: 3 is high".
    /// The first word stands over the rest, which has room for about 16 letters.
    pub reversed: Option<String>,
    /// With a hand, the picture is private, and has these cards below the table.
    pub hand: Option<Hand>,
}

/// One seat's name plate.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Plate {
    pub name: String,
    /// Drawn in place of a name that no font has, such as "Seat 2".
    pub fallback_name: String,
    /// A computer plays this seat.
    pub computer: bool,
    pub avatar: Option<AvatarKey>,
    pub role: Option<Role>,
    pub cards: usize,
    /// A short score, such as "4" or "-12".
    pub score: String,
    pub on_turn: bool,
    /// A word or two on what the seat last did, such as "Skip" or "Out 1st".
    pub note: Option<String>,
}

/// A seat's standing, shown as an emblem and, where there is room, as a word.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Role {
    pub emblem: Emblem,
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Emblem {
    Crown,
    /// A medal on a ribbon, for the one who comes next after the crown.
    Medal,
    House,
    /// A spoon, for the one who comes just before the bowl.
    Spoon,
    Bowl,
    /// A dealer's button.
    Button,
    /// Two linked rings, such as for a partner.
    Rings,
    /// A lightning bolt, such as for one who raised the stake.
    Bolt,
}

/// The one to four cards that a seat has on the table. With more than four seats, a set that is
/// not the best is drawn small.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Play {
    pub seat: Seat,
    pub cards: Vec<Card>,
    /// This play is winning the trick, or has won it.
    pub best: bool,
}

/// A player's own cards, in the order to draw them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hand {
    pub seat: Seat,
    /// At most 19.
    pub cards: Vec<HandCard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct HandCard {
    pub card: Card,
    /// Whether the card can be played now; `None` while the player has nothing to decide.
    pub playable: Option<bool>,
    /// The card carries a small mark, such as for one just received.
    pub marked: bool,
    /// The card carries a star on a gold band.
    pub trump: bool,
    /// The card stands above all others and carries a tick in place of a mark, such as for one
    /// about to be buried.
    pub chosen: bool,
    /// A hint points at this card, with a frame and a light bulb.
    pub hinted: bool,
}

impl HandCard {
    /// A card with no mark, at rest.
    pub fn new(card: Card) -> HandCard {
        HandCard { card, playable: None, marked: false, trump: false, chosen: false, hinted: false }
    }
}

/// A table where each seat plays one card to a trick, as everyone sees it or as one player sees it
/// over their own cards.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tricks {
    /// Where the match stands, such as "Hand 2 of 5".
    pub heading: String,
    /// What is asked or has just happened, such as "Follow hearts".
    pub caption: String,
    /// Three to eight seats, clockwise, indexed by [`Seat`].
    pub seats: Vec<TrickSeat>,
    /// At most one card for each seat.
    pub trick: Vec<TrickCard>,
    pub last_trick: Option<LastTrick>,
    /// At most four of about 16 letters, such as "Called A♥" and "Stake ×2".
    pub facts: Vec<String>,
    /// How many cards lie face down in the middle, at most 8.
    pub blind: usize,
    /// With a hand, the picture is private.
    pub hand: Option<Hand>,
    /// Drawn above the hand, such as "Your points: 34". Ignored if there is no hand.
    pub hand_caption: String,
}

/// Who sits at a seat or a side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    /// Drawn in place of a name that no font has, such as "Seat 2".
    pub fallback_name: String,
    pub computer: bool,
    /// Until its picture is at hand, a person is shown by their initial.
    pub avatar: Option<AvatarKey>,
}

/// Stands for someone's [`Avatar`](crate::Avatar). Only the caller knows what the number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AvatarKey(pub u64);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TrickSeat {
    pub player: Player,
    /// At most three, the most important first: labels are drawn from the left while there is room.
    pub badges: Vec<Role>,
    /// How many tricks it has taken.
    pub tricks: usize,
    /// A short score, such as "4" or "-12".
    pub score: String,
    pub on_turn: bool,
    /// One short word, such as "Pass". It is drawn in place of the seat's card until one is played.
    pub note: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TrickCard {
    pub seat: Seat,
    /// `None` lies face down.
    pub card: Option<Card>,
    /// This card is winning the trick, or has won it.
    pub best: bool,
}

/// The trick before this one, drawn small.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LastTrick {
    /// Such as "Last: Anna".
    pub label: String,
    /// In the order played, with at most one card for each seat.
    pub cards: Vec<TrickCard>,
}

/// Two sides of face-up cards to race for, left and right, with the narrator between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Field {
    /// Such as "Reading 7".
    pub heading: String,
    /// What is asked or has just happened, such as "Find the card".
    pub caption: String,
    pub sides: [FieldSide; 2],
    pub narrator: Narrator,
    /// Stands under the narrator in up to three lines of about eight letters, such as "31 to read".
    pub narrator_note: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FieldSide {
    pub player: Player,
    /// At most three, such as 12 "left", 3 "taken" and 1 "stolen".
    pub counts: Vec<Count>,
    /// The letters over the columns. Rows are numbered from 1 at the top, so with `a` to `e`
    /// slot 11 is `b3`.
    pub columns: [char; FieldSide::PER_ROW],
    /// Row by row, with `None` for a gap. At most 50.
    pub slots: Vec<Option<Card>>,
    /// The index of a slot to frame, which may be a gap.
    pub highlight: Option<usize>,
}

impl FieldSide {
    pub const PER_ROW: usize = 5;
}

/// A number over a word of about seven letters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Count {
    pub value: usize,
    pub label: String,
}

/// What lies between the sides.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Narrator {
    #[default]
    FaceDown,
    Card(Card),
    /// A countdown or a word in place of the card, such as "5 s" or "Study".
    Text(String),
}
