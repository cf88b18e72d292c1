//! What the search has found: its choice, whether that is settled, and its lines.

use shakmaty::Move;
use stratagem_core::exchange::immediate_gain;

use super::Puct;
use super::statistics::EdgeStatistics;
use crate::parameters::puct::*;
use crate::parameters::stopping::*;
use crate::strategy::Strategy;
use crate::tree::{SearchTree, Tree};
use crate::{Line, Ply};

impl Puct {
    fn best(&self, tree: &Tree) -> Option<&EdgeStatistics> {
        self.statistics.get(tree.root)?.best(self.bonus, &self.parameters)
    }

    pub fn best_edge(&self, tree: &Tree) -> Option<usize> {
        self.best(tree).map(|best| best.edge)
    }

    /// The better the best move looks, the further ahead it is and the likelier it was, the fewer visits it takes.
    pub(super) fn is_decided(&self, tree: &Tree) -> bool {
        self.best(tree).is_some_and(|best| {
            let root = &self.statistics[tree.root];
            let others = root.tried().filter(|it| it.edge != best.edge);
            let lead = (best.q - others.map(|it| it.q).fold(-1.0, f32::max)).min(LARGEST_LEAD);
            let ease = EASE[0] * best.q + EASE[1] * lead + EASE[2] * best.policy;
            best.q >= 1.0
                || (best.q > DECISIVE_Q && root.visits as f32 > self.patience * (-ease).exp())
        })
    }

    /// The main move of each node that has been searched, by the key of its position.
    pub fn main_moves(&self, tree: &Tree) -> impl Iterator<Item = (u64, Move)> {
        let searched = self
            .statistics
            .iter()
            .filter(|(id, it)| it.visits >= VISITS_FOR_HINT && *id != tree.root);
        searched.filter_map(|(id, it)| Some((tree[id].position.key(), it.most_visited()?.chosen)))
    }

    /// The moves of the root with their priors, from the best: those that were tried, and then the rest.
    pub fn root_moves(&self, tree: &mut SearchTree, strategy: &mut Strategy) -> Vec<(Move, f32)> {
        let known = self.statistics.get(tree.root).filter(|root| root.survey.is_some());
        let mut edges = known
            .map_or_else(|| self.edges_of(tree, strategy, tree.root).1, |root| root.edges.clone());
        let bound = |edge: &EdgeStatistics| edge.lower_bound(&self.parameters);
        edges.sort_by(|a, b| bound(b).total_cmp(&bound(a)).then(b.prior.total_cmp(&a.prior)));
        edges.iter().map(|it| (tree.root_move(it.edge), it.prior)).collect()
    }

    /// The best move's line, and its Q value.
    pub fn principal_variation(&self, tree: &Tree) -> Option<(Line, f32)> {
        let first = self.best(tree)?;
        let mut line = Line { value: tree.root().material, plies: Vec::new() };
        let mut next = Some(tree.ply_along(tree.root, first.edge)?);
        while let Some(ply) = next {
            line.plies.push(ply);
            next = self.expected_after(tree, &line.plies);
        }
        line.value += line.gain();
        Some((line, first.q))
    }

    /// The next ply of a line, if it is to be trusted. An exchange that has begun is followed further.
    fn expected_after(&self, tree: &Tree, plies: &[Ply]) -> Option<Ply> {
        let end = Some(plies.last()?.to).filter(|&end| plies.iter().all(|ply| ply.from != end))?;
        let bonus = if let [first] = plies { acceptance(tree, *first) } else { None };
        let best = self
            .statistics
            .get(end)?
            .best(bonus.map(|edge| (edge, ACCEPTANCE_BONUS)), &self.parameters)?;
        tree.ply_along(end, best.edge).filter(|ply| match immediate_gain(ply.chosen) {
            0 => plies.len() < LONGEST_LINE && best.visits >= VISITS_FOR_LINE,
            _ => plies.len() < LONGEST_LINE + 2,
        })
    }

    /// How often a move of the root was tried, if it was proposed.
    pub fn visits_of(&self, tree: &Tree, edge: usize) -> Option<u32> {
        self.statistics.get(tree.root)?.edges.iter().find(|it| it.edge == edge).map(|it| it.visits)
    }
}

/// The edge that takes what a plan offers, as that plan expects.
fn acceptance(tree: &Tree, offer: Ply) -> Option<usize> {
    let node = &tree[offer.to];
    node.edges.iter().position(|it| it.chosen.to() == offer.chosen.to() && node.expects(it.chosen))
}
