//! Puts the planner, a script or search to work on a share of the budget, and settles up.

use std::time::{Duration, Instant};

use shakmaty::Move;
use stratagem_core::Budget;
use stratagem_explain::evidence::Look;
use stratagem_explain::{Narration, narrate};
use stratagem_planner::{Analysis, Planner, ScriptPlan};
use stratagem_search::{Report, Request, Searcher};

use super::MoveChooser;
use super::alternatives::keep_latest;
use crate::{Mode, Progress, SHORTEST};

/// Shares of what is left of the budget at each stage, in hundredths.
pub(super) const PLANNING_PERCENT: u32 = 35;
pub(super) const SCRIPT_PERCENT: u32 = 70;
pub(super) const SEARCH_PERCENT: u32 = 75;
pub(super) const AUDIT_PERCENT: u32 = 60;
const SKETCHING_PERCENT: u32 = 50;
const GLANCING_PERCENT: u32 = 50;
/// Beside search, the planner gains little from more nodes than this.
pub(super) const MOST_PLANNING_NODES: u64 = 5_000;
/// The nodes for putting words to a move that was chosen otherwise.
pub(super) const MOST_EXAMINING_NODES: u64 = 600;
/// Who limits the depth wants a quick answer from the planner too.
const PLANNING_NODES_PER_PLY: u64 = 100;
const SKETCHING_NODES: u64 = 2;
const GLANCING_DEPTH: u8 = 6;
const GLANCING_NODES: u64 = 3_000;
const MOST_PROPOSALS: usize = 3;

impl MoveChooser<'_> {
    /// Has the planner choose a move, or examine a given one.
    pub(super) fn plan(&mut self, percent: u32, most_nodes: u64, given: Option<Move>) -> Narration {
        let analysis =
            self.with_planner(percent, most_nodes, given.is_none(), |planner| match given {
                Some(given) => planner.examine(given),
                None => planner.choose(0),
            });
        narrate(self.book, &analysis).swap_remove(0)
    }

    /// Has the planner examine a move within a budget of its own.
    pub(super) fn plan_within(&mut self, budget: Budget, given: Move) -> Narration {
        let analysis = Planner::new(self.book, self.scripts, self.position, budget).examine(given);
        self.charge_planning(analysis.nodes, Instant::now());
        narrate(self.book, &analysis).swap_remove(0)
    }

    /// The planner's choice, and then the next best moves that have a plan.
    pub(super) fn propose(&mut self) -> Vec<Narration> {
        let by_depth = self.settings.depth.map(|depth| PLANNING_NODES_PER_PLY * u64::from(depth));
        let nodes = by_depth.map_or(MOST_PLANNING_NODES, |nodes| nodes.min(MOST_PLANNING_NODES));
        narrate(
            self.book,
            &self.with_planner(PLANNING_PERCENT, nodes, true, |it| it.choose(MOST_PROPOSALS - 1)),
        )
    }

    /// The planner's choice once it has been shown the line by which search refutes its plan.
    pub(super) fn plan_again(&mut self, refutation: &[Move]) -> Narration {
        let analysis = self
            .with_planner(100, MOST_PLANNING_NODES, true, |it| it.warned_of(refutation).choose(0));
        narrate(self.book, &analysis).swap_remove(0)
    }

    /// The rules' words for a move, which cost a node or two.
    pub(super) fn sketch(&mut self, given: Move, threat: Option<&Look>) -> Narration {
        let share = self.budget.share(SKETCHING_PERCENT).at_most(SKETCHING_NODES);
        let planner = Planner::new(self.book, self.scripts, self.position, share);
        let analysis = planner.sketch(given, threat.map(|threat| threat.line.as_slice()));
        self.charge_planning(analysis.nodes, Instant::now());
        narrate(self.book, &analysis).swap_remove(0)
    }

    pub(super) fn with_planner(
        &mut self,
        percent: u32,
        most_nodes: u64,
        chooses: bool,
        work: impl FnOnce(Planner) -> Analysis,
    ) -> Analysis {
        let (share, started) = (self.planning_share(percent).at_most(most_nodes), Instant::now());
        let mut planner = Planner::new(self.book, self.scripts, self.position, share);
        if chooses {
            planner = planner.among(&self.choices);
        }
        if self.settings.mode == Mode::Plans {
            planner = planner.with_goal_player();
        }
        let analysis = work(planner);
        self.charge_planning(analysis.nodes, started);
        analysis
    }

    pub(super) fn ask_planner(&mut self, name: &str) -> Option<ScriptPlan> {
        let (mut share, started) = (self.planning_share(SCRIPT_PERCENT), Instant::now());
        let advice = self.scripts.planner(name, self.position, &mut share);
        self.charge_planning(share.spent(), started);
        advice
    }

    /// Each stage of planning leaves a quarter of the planning time to the later ones.
    pub(super) fn planning_share(&self, percent: u32) -> Budget {
        within(self.budget.share(percent), self.planning_time.map(|left| left * 3 / 4))
    }

    pub(super) fn charge_planning(&mut self, nodes: u64, started: Instant) {
        self.planning_time = self.planning_time.map(|left| left.saturating_sub(started.elapsed()));
        self.nodes.planner += nodes;
        self.budget.charge(nodes);
    }

    /// The main search: of all the choices, within the soft time limit, and in view of the observer.
    pub(super) fn search(&mut self, percent: u32) -> Report {
        self.search_favouring(percent, &[])
    }

    /// The same, with a root bonus for some moves, in centipawns.
    pub(super) fn search_favouring(
        &mut self,
        percent: u32,
        root_bonuses: &[(Move, i32)],
    ) -> Report {
        let (choices, mut observer) = (self.choices.clone(), self.observer.take());
        let request = Request {
            root_bonuses,
            depth: self.settings.depth,
            lines: self.lines,
            stops_at_mate: !self.is_analysis,
            soft_time_limit: self.soft_time_limit.clone(),
            ..Request::new(self.position, &choices)
        };
        let mut lines = Vec::new();
        let best = self.run_search(&request, self.search_share(percent), &mut |report| {
            keep_latest(&mut lines, report);
            observer.iter_mut().for_each(|observer| observer(Progress::Iteration(report.clone())))
        });
        self.last_iteration = lines;
        best
    }

    /// A score and a reply for a move that needs no choosing, since clients adjudicate and ponder by those.
    pub(super) fn glance_at(&mut self, given: Move) -> Report {
        let (moves, depth) =
            ([given], self.settings.depth.into_iter().chain([GLANCING_DEPTH]).min());
        let request = Request { depth, ..Request::new(self.position, &moves) };
        self.run_search(
            &request,
            self.search_share(GLANCING_PERCENT).at_most(GLANCING_NODES),
            &mut |_| {},
        )
    }

    /// On a clock, search gets a moment even if a slow script or a busy machine has used up the
    /// move's time. The clock's cushion covers that, and a blind move would lose as surely.
    pub(super) fn search_share(&self, percent: u32) -> Budget {
        let share = self.budget.share(percent);
        let earliest = self.usual_time.map(|_| Instant::now() + SHORTEST);
        let deadline =
            share.deadline().map(|end| earliest.map_or(end, |earliest| end.max(earliest)));
        Budget::new(Some(share.remaining()), deadline, share.stop().clone())
    }

    pub(super) fn search_among(
        &mut self,
        percent: u32,
        moves: &[Move],
        depth: Option<u8>,
    ) -> Report {
        self.search_aside(percent, &Request { depth, ..Request::new(self.position, moves) })
    }

    /// On a clock, a search beside the main one may take a twentieth of the usual time.
    pub(super) fn search_aside(&mut self, percent: u32, request: &Request) -> Report {
        let share = within(self.budget.share(percent), self.usual_time.map(|usual| usual / 20));
        self.run_search(request, share, &mut |_| {})
    }

    pub(super) fn run_search(
        &mut self,
        request: &Request,
        mut share: Budget,
        observer: &mut dyn FnMut(&Report),
    ) -> Report {
        let request = Request { tablebases: Some(&self.settings.tablebases), ..request.clone() };
        let report = self.searcher().search(&request, &mut share, observer);
        self.charge_search(share.spent());
        report
    }

    pub(super) fn searcher(&mut self) -> &mut Searcher {
        let fresh = || Searcher::for_budget(self.settings.weights.clone(), &self.budget);
        match self.lasting_searcher.as_deref_mut() {
            Some(lasting) => lasting,
            None => self.own_searcher.get_or_insert_with(fresh),
        }
    }

    pub(super) fn charge_search(&mut self, nodes: u64) {
        self.nodes.search += nodes;
        self.budget.charge(nodes);
    }
}

/// A fresh budget that also ends after some time from now.
pub(super) fn within(budget: Budget, time: Option<Duration>) -> Budget {
    let end = time.and_then(|time| Instant::now().checked_add(time));
    let deadline = budget.deadline().into_iter().chain(end).min();
    Budget::new(Some(budget.remaining()), deadline, budget.stop().clone())
}
