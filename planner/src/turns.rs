//! The tactical search and PUCT take turns on the one tree, and each tells the other what it has found.

use stratagem_rules::model::Occasion;

use crate::parameters::root::*;
use crate::search::{Deepening, Puct};
use crate::tree::Searching;
use crate::{Line, Planner, features};

/// From 1 at the first bound to 0 at the second.
fn falling(value: f32, (low, high): (f32, f32)) -> f32 {
    ((high - value) / (high - low)).clamp(0.0, 1.0)
}

impl Planner<'_> {
    pub(crate) fn probability_of_combination(&mut self) -> f32 {
        let tree = self.tree();
        if tree.root().is_check {
            return 1.0;
        }
        let log_odds =
            tree.book.models[Occasion::Combination].score(&features::of_combination(tree));
        1.0 / (1.0 + (-log_odds).exp())
    }

    /// Returns PUCT's line and Q value, unless the tactical search has proved a mate or has all the nodes and a clear win.
    pub(crate) fn run_searches(&mut self, probability: f32) -> Option<(Line, f32)> {
        let tree = &self.search.tree;
        let (nodes, sharpness) =
            (tree.budget.remaining(), tree.measure(tree.root, tree.book.sharpness.as_ref()));
        self.deepening = Deepening::new(nodes);
        let is_shared = sharpness < 100;
        let is_sharp = is_shared && probability >= CALM_PROBABILITIES.1;
        if is_sharp && self.glance(nodes) {
            return self.puct.principal_variation(&self.search.tree);
        }
        let budget = &self.search.tree.budget;
        let most =
            budget.remaining().saturating_sub(if is_shared { LEAST_NODES_FOR_PUCT } else { 0 });
        self.within(budget.share(sharpness.unsigned_abs()).at_most(most), |it| {
            it.deepen(probability)
        });
        let is_clear = self.deepening.is_clear(&self.search.tree);
        if self.deepening.has_mate() || (is_clear && !is_shared) {
            return None;
        }
        let calm = self.calm(probability);
        if !is_sharp {
            self.puct = Puct::new(calm, nodes);
        }
        self.puct.heed(&self.search.tree, self.tactical_bonus(calm), is_clear);
        self.run_puct();
        self.puct.principal_variation(&self.search.tree)
    }

    /// A short look by each search, which settles most positions. True if it does.
    fn glance(&mut self, nodes: u64) -> bool {
        let share = self.search.tree.budget.share(GLANCE_PERCENT[0]).at_most(MOST_NODES_FOR_GLANCE);
        let _ = self.search.within(share, |it| self.deepening.run(it));
        self.puct = Puct::new(0.0, nodes);
        let is_settled =
            self.deepening.has_mate() || self.within_percent(GLANCE_PERCENT[1], Self::run_puct);
        self.deepening.seconded = self.puct.best_edge(&self.search.tree);
        is_settled
    }

    /// Where a combination is unlikely, the search goes past the first part of its nodes only for a gain.
    fn deepen(&mut self, probability: f32) {
        self.has_deepened = true;
        let spared = MOST_PERCENT_SPARED * falling(probability, SPARING_PROBABILITIES);
        let first = self.search.within_percent(100 - spared as u32, |it| self.deepening.run(it));
        if first.is_err() && self.deepening.shows_a_gain(&self.search.tree) {
            let _ = self.deepening.run(&mut self.search);
        }
    }

    fn run_puct(&mut self) -> bool {
        self.puct.run(&mut self.search.tree, &mut self.strategy)
    }

    /// From 0 to 1: the weight that strategy has.
    fn calm(&self, probability: f32) -> f32 {
        let tree = &self.search.tree;
        let probability = if self.deepening.shows_a_gain(tree) { 1.0 } else { probability };
        tree.measure(tree.root, tree.book.calm.as_ref()) as f32 / 100.0
            * falling(probability, CALM_PROBABILITIES)
    }

    /// The tactical search's edge, with the Q value that PUCT must find above it.
    fn tactical_bonus(&self, calm: f32) -> Option<(usize, f32)> {
        let best = self.deepening.best?;
        let wins =
            best.value >= (self.search.tree.root().material + 2).max(1) && !best.has_failed_low;
        Some((
            best.edge()?,
            LEADERS_BONUS * (1.0 - calm).powi(2) + if wins { WINNERS_BONUS } else { 0.0 },
        ))
    }
}
