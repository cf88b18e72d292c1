//! Analysis: the mode's proposal in words, and then search for as long as the budget lasts.

use std::time::Duration;

use super::shares::{MOST_PLANNING_NODES, PLANNING_PERCENT};
use super::{MoveChooser, planned};
use crate::{Decision, Mode, Progress, Source};

/// The user waits so long at most for the first line of search.
const LONGEST_PLANNING: Duration = Duration::from_secs(1);

impl MoveChooser<'_> {
    pub(super) fn analysed(&mut self) -> Decision {
        self.planning_time = self.planning_time.into_iter().chain([LONGEST_PLANNING]).min();
        match self.settings.mode {
            Mode::Hybrid | Mode::Search | Mode::Practical => {
                self.beside_tables(Self::propose_and_search)
            }
            _ => self.propose_and_search(),
        }
    }

    fn propose_and_search(&mut self) -> Decision {
        if self.settings.mode == Mode::Mcts {
            return self.by_tree(100, &self.choices.clone());
        }
        let Some(proposal) = self.proposal() else { return self.by_search() };
        if self.observer.is_some() && proposal.source == Source::Plan {
            let told = Box::new(Decision {
                nodes: self.nodes,
                ..self.add_reasons((proposal.clone(), None))
            });
            self.observer
                .iter_mut()
                .for_each(|observer| observer(Progress::Proposal(told.clone())));
        }
        let found = self.by_search();
        let is_borne_out = found.report.as_ref().is_some_and(|best| {
            best.line[0] == proposal.narration.chosen() && self.supports(best, &proposal.narration)
        });
        match self.settings.mode {
            Mode::Hybrid if is_borne_out && proposal.source == Source::Plan => {
                Decision { report: found.report, ..proposal }
            }
            Mode::Hybrid => found,
            _ => proposal,
        }
    }

    fn proposal(&mut self) -> Option<Decision> {
        match &self.settings.mode {
            Mode::Search | Mode::Mcts | Mode::Practical => None,
            Mode::Hybrid | Mode::Plans => {
                Some(planned(self.plan(PLANNING_PERCENT, MOST_PLANNING_NODES, None)))
            }
            mode @ (Mode::Goals | Mode::Script(_)) => {
                let name = mode.to_string();
                let advice = self.ask_planner(&name)?;
                self.choices.contains(&advice.line[0]).then(|| self.advised(&name, advice))
            }
        }
    }
}
