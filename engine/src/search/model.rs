//! What a game must offer to be searched.

use crate::card_set::CardSet;
use crate::game::Game;
use crate::network::{Inputs, Weights};
use crate::options::Settings;
use crate::seat::Seat;

/// The most places in which a game hides cards.
pub(crate) const PLACES: usize = 10;

/// The unplayed cards, by place.
pub(crate) type Places = [CardSet; PLACES];
pub(crate) type MoveOf<M> = <<M as Model>::Game as Game>::Move;

/// Where the cards that a seat cannot see may be.
pub(crate) struct Hidden {
    /// One way in which they may lie.
    pub(crate) places: Places,
    /// The unseen cards that each place may hold. A card that is in none of these stays put.
    pub(crate) possible: Places,
    /// For each place, a bit for each seat whose moves depend on it.
    pub(crate) deciders: [u8; PLACES],
    /// Likewise for the `luck` of [`Model::replay`].
    pub(crate) lucky: u8,
}

/// One table's rules in the form that playouts need.
pub(crate) trait Model: Sized {
    type Game: Game<Move: Copy>;
    /// A deal with every card in sight.
    type State: Copy;
    /// What the seat to move makes of a state, worked out once for all its moves.
    type Sight;
    /// The moves that a seat has seen in this deal.
    type Evidence;

    /// How many kinds of decision there are. Each has its own part of the network.
    const BANKS: usize;

    /// The weights that come with the program.
    fn shipped_weights() -> &'static Weights;

    /// The tables to train on, each as often as it is listed.
    fn tables() -> Vec<Settings>;

    fn of(game: &Self::Game) -> Self;

    /// The latest deal of `game`.
    fn state(&self, game: &Self::Game) -> Option<Self::State>;

    /// Who moves next, until the deal is over.
    fn actor(&self, state: &Self::State) -> Option<Seat>;

    /// Adds the moves worth a thought, of which there is at least one.
    fn moves(&self, state: &Self::State, seat: Seat, moves: &mut Vec<MoveOf<Self>>);

    /// Whether two moves come to the same.
    fn alike(one: MoveOf<Self>, other: MoveOf<Self>) -> bool {
        one == other
    }

    fn apply(&self, state: &mut Self::State, seat: Seat, chosen: MoveOf<Self>);

    /// What `seat` scores in this deal, as soon as that is settled.
    fn payoff(&self, state: &Self::State, seat: Seat) -> Option<f32>;

    /// By about how much the payoffs after two different moves differ in one playout.
    fn stake(&self, state: &Self::State) -> f32;

    /// The network's inputs for what `seat` knows. They must not depend on any card hidden from it.
    fn situation(&self, state: &Self::State, seat: Seat) -> (Self::Sight, Inputs);

    /// Adds the inputs for one move.
    fn describe(
        &self,
        state: &Self::State,
        sight: &Self::Sight,
        chosen: MoveOf<Self>,
        inputs: &mut Inputs,
    );

    /// The one of `moves` that the game's baseline player makes, by fixed rules and on what `seat`
    /// knows.
    fn baseline(&self, state: &Self::State, seat: Seat, moves: &[MoveOf<Self>]) -> MoveOf<Self>;

    /// What `view` leaves open, and what it shows. `sample` is a game that gives that view.
    fn evidence(
        &self,
        view: &<Self::Game as Game>::View,
        sample: &Self::Game,
    ) -> (Hidden, Self::Evidence);

    /// Plays the deal again with the cards in `places`, and shows `visit` each move before it is
    /// made. `luck` settles what else is unknown. Returns the state reached and the relative chance
    /// of such a deal, or `None` if the rules would not have allowed those moves.
    fn replay(
        &self,
        evidence: &Self::Evidence,
        places: &Places,
        luck: u32,
        visit: impl FnMut(&Self::State, Seat, MoveOf<Self>),
    ) -> Option<(Self::State, f32)>;
}
