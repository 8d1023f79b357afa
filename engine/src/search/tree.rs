//! Information-set Monte Carlo tree search, as a rival to the flat search.
//!
//! One tree holds everyone's moves. Each visit takes a deal from the same belief as the flat search,
//! picks among the moves that are legal in it by their results and the network's preference, adds one
//! node, and plays the rest out.

use rand::RngCore;

use super::belief::Belief;
use super::model::{Model, MoveOf};
use super::net::{highest, softmax};
use super::policy::{Mind, Policies};
use crate::{Game, Seat};

/// In stakes, how much an untried move that the network likes is worth a try.
const CURIOSITY: f32 = 2.0;
const PRIOR_HEAT: f32 = 2.0;
/// Each deal serves so many visits, about as many as it has playouts in the flat search.
const VISITS_PER_DEAL: u32 = 3;

struct Node<T> {
    made: Option<(Seat, T)>,
    children: Vec<usize>,
    /// How often the move was legal, how often it was made, and what that paid its maker.
    offers: f32,
    visits: f32,
    total: f32,
}

impl<T> Node<T> {
    fn new(made: Option<(Seat, T)>) -> Node<T> {
        Node { made, children: Vec::new(), offers: 0.0, visits: 0.0, total: 0.0 }
    }
}

pub(super) fn choose<M: Model>(
    view: &<M::Game as Game>::View,
    seat: Seat,
    policies: Policies,
    playouts: u32,
    rng: &mut dyn RngCore,
) -> Option<MoveOf<M>> {
    let sample = M::Game::sample(view, rng);
    let model = M::of(&sample);
    let stake = model.stake(&model.state(&sample)?);
    let mut belief = Belief::new(&model, policies, (view, seat), &sample, playouts)?;
    let (mut mind, mut tree) = (Mind::new(&model), vec![Node::new(None)]);
    let (mut path, mut legal) = (Vec::new(), Vec::new());
    for _ in 0..playouts.div_ceil(VISITS_PER_DEAL).max(1) {
        let (world, adept) = belief.draw(rng);
        let policy = policies.seated(adept);
        for _ in 0..VISITS_PER_DEAL {
            let (mut state, mut at, mut in_tree) = (world, 0, true);
            while let Some(actor) = model.actor(&state) {
                mind.weigh(policy(actor), &state, actor);
                if !in_tree {
                    model.apply(&mut state, actor, mind.moves[highest(&mind.scores)]);
                    continue;
                }
                legal.clear();
                legal.extend(mind.moves.iter().map(|&it| child::<M>(&mut tree, at, actor, it)));
                let sum =
                    |of: fn(&Node<_>) -> f32| legal.iter().map(|&it| of(&tree[it])).sum::<f32>();
                let usual = sum(|node| node.total) / sum(|node| node.visits).max(1.0);
                softmax(&mut mind.scores, PRIOR_HEAT);
                for (score, &child) in mind.scores.iter_mut().zip(&legal) {
                    let Node { offers, visits, total, .. } = &mut tree[child];
                    *offers += 1.0;
                    let prior = 0.9 * *score + 0.1 / legal.len() as f32;
                    let bonus = CURIOSITY * stake * prior * offers.sqrt();
                    *score = (*total + usual + bonus) / (*visits + 1.0);
                }
                let best = highest(&mind.scores);
                model.apply(&mut state, actor, mind.moves[best]);
                at = legal[best];
                in_tree = tree[at].visits > 0.0;
                path.push((at, actor));
            }
            for (at, actor) in path.drain(..) {
                tree[at].visits += 1.0;
                tree[at].total += model.payoff(&state, actor).unwrap_or(0.0);
            }
        }
    }
    let firsts = tree[0].children.iter().map(|&at| &tree[at]);
    Some(firsts.max_by(|one, other| one.visits.total_cmp(&other.visits))?.made?.1)
}

/// The node that a move leads to from `parent`, which is added if it is new.
fn child<M: Model>(
    tree: &mut Vec<Node<MoveOf<M>>>,
    parent: usize,
    actor: Seat,
    chosen: MoveOf<M>,
) -> usize {
    let same =
        |&at: &usize| tree[at].made.is_some_and(|(by, it)| by == actor && M::alike(it, chosen));
    tree[parent].children.iter().copied().find(same).unwrap_or_else(|| {
        let at = tree.len();
        tree.push(Node::new(Some((actor, chosen))));
        tree[parent].children.push(at);
        at
    })
}
