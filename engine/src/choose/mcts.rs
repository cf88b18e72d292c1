//! The mode `mcts`: the tree search alone.

use shakmaty::Move;
use stratagem_search::Request;
use stratagem_search::mcts::MctsTree;

use super::MoveChooser;
use crate::{Decision, Progress, Survey};

impl MoveChooser<'_> {
    pub(super) fn by_tree(&mut self, percent: u32, choices: &[Move]) -> Decision {
        let (mut share, mut own_tree) = (self.search_share(percent), MctsTree::default());
        let tree = self
            .lasting_searcher
            .as_deref_mut()
            .map_or(&mut own_tree, |searcher| &mut searcher.tree);
        let request = Request {
            depth: self.settings.depth,
            soft_time_limit: self.soft_time_limit.clone(),
            ..Request::new(self.position, choices)
        };
        let report = tree.search(
            &self.settings.weights.policy_value_network(),
            &request,
            &mut share,
            &mut |report| {
                self.observer
                    .iter_mut()
                    .for_each(|observer| observer(Progress::Iteration(report.clone())))
            },
        );
        let survey = Survey::Visits(tree.root_moves());
        self.charge_search(share.spent());
        Decision { survey, ..self.searched(report) }
    }
}
