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
pub(super) type ViewOf<M> = <<M as Model>::Game as Game>::View;

/// Where the cards that a seat cannot see may be.
pub(crate) struct Hidden {
    /// One arrangement of the cards that fits the view.
    pub(crate) places: Places,
    /// The unseen cards that each place may hold. A card that is in none of these sets is never
    /// moved.
    pub(crate) possible: Places,
    /// For each place, a bit for each seat whose moves depend on it. A seat has at most three.
    pub(crate) deciders: [u8; PLACES],
    /// A bit for each seat whose moves depend on the `latent` of [`Model::replay`].
    pub(crate) latent_deciders: u8,
}

/// One table's rules in the form that playouts need.
pub(crate) trait Model: Sized {
    type Game: Game<Move: Copy>;
    /// A deal with all cards known.
    type State: Copy;
    /// What the seat to move knows of a state, computed once and used for all its moves.
    type Observation;
    /// The moves that a seat has seen in this deal.
    type Evidence;

    /// How many kinds of decision there are. Each has its own part of the network.
    const BANKS: usize;
    /// A search ends after this much work for each playout of its budget, which keeps `expert`'s
    /// longest moves to about 100 ms.
    const WORK_PER_PLAYOUT: u64;

    /// The weights that come with the program.
    fn shipped_weights() -> &'static Weights;

    /// The options of the tables to train on. One that is listed twice is used twice as often.
    fn tables() -> Vec<Settings>;

    fn of(game: &Self::Game) -> Self;

    /// The latest deal of `game`.
    fn state(&self, game: &Self::Game) -> Option<Self::State>;

    /// Who moves next, until the deal is over.
    fn actor(&self, state: &Self::State) -> Option<Seat>;

    /// Adds the moves worth considering, of which there is at least one.
    fn moves(&self, state: &Self::State, seat: Seat, moves: &mut Vec<MoveOf<Self>>);

    /// Whether two moves are equivalent, such as the same ranks in other suits.
    fn alike(one: MoveOf<Self>, other: MoveOf<Self>) -> bool {
        one == other
    }

    /// The same for all hands that play alike, such as those with the same ranks.
    fn essence(cards: CardSet) -> CardSet {
        cards
    }

    fn apply(&self, state: &mut Self::State, seat: Seat, chosen: MoveOf<Self>);

    /// What `seat` scores in this deal, as soon as that is settled.
    fn payoff(&self, state: &Self::State, seat: Seat) -> Option<f32>;

    /// The typical difference between the payoffs of two moves in one playout. Search and training
    /// give their thresholds as multiples of it.
    fn payoff_scale(&self, state: &Self::State) -> f32;

    /// The network's inputs for what `seat` knows. They must not depend on any card hidden from it.
    fn situation(&self, state: &Self::State, seat: Seat) -> (Self::Observation, Inputs);

    /// Adds the inputs for one move.
    fn describe(
        &self,
        state: &Self::State,
        observation: &Self::Observation,
        chosen: MoveOf<Self>,
        inputs: &mut Inputs,
    );

    /// The move among `moves` that the game's baseline player makes, by fixed rules and from what
    /// `seat` knows.
    fn baseline(&self, state: &Self::State, seat: Seat, moves: &[MoveOf<Self>]) -> MoveOf<Self>;

    /// Where the cards that `view` hides may be, and the moves that it shows. `sample` is a game
    /// that gives that view.
    fn evidence(
        &self,
        view: &<Self::Game as Game>::View,
        sample: &Self::Game,
    ) -> (Hidden, Self::Evidence);

    /// Plays the deal again with the cards in `places`, and calls `visit` before each move.
    /// `latent` is a random number that decides any other unknown, such as which cards were the
    /// blind. Returns the state reached and the relative probability of such a deal, or `None` if
    /// the rules would not have allowed those moves.
    fn replay(
        &self,
        evidence: &Self::Evidence,
        places: &Places,
        latent: u32,
        visit: impl FnMut(&Self::State, Seat, MoveOf<Self>),
    ) -> Option<(Self::State, f32)>;
}
