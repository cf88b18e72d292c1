//! Puts the explorer, a script or search to work on a share of the budget, and settles up.

use std::time::{Duration, Instant};

use shakmaty::Move;
use stratagem_core::Budget;
use stratagem_planner::Advice;
use stratagem_planner::explore::Explorer;
use stratagem_planner::narrate::{Account, Claim, Remark};
use stratagem_search::{Report, Request, Searcher};

use super::Arbiter;
use super::alternatives::keep_latest;
use crate::clock::SHORTEST;
use crate::{Mode, Progress};

/// Shares of what is left of the budget at each stage, in hundredths.
pub(super) const PLANNING_PERCENT: u32 = 35;
pub(super) const SCRIPT_PERCENT: u32 = 70;
pub(super) const SEARCH_PERCENT: u32 = 75;
pub(super) const AUDIT_PERCENT: u32 = 60;
const SKETCHING_PERCENT: u32 = 50;
const GLANCING_PERCENT: u32 = 50;
/// Beside search, the explorer gains little from more nodes than this.
pub(super) const MOST_PLANNING_NODES: u64 = 5_000;
/// The nodes for putting words to a move that was chosen otherwise.
pub(super) const MOST_ACCOUNTING_NODES: u64 = 600;
/// Who limits the depth wants a quick answer from the explorer too.
const PLANNING_NODES_PER_PLY: u64 = 100;
const SKETCHING_NODES: u64 = 2;
const GLANCING_DEPTH: u8 = 6;
const GLANCING_NODES: u64 = 3_000;
const MOST_PROPOSALS: usize = 3;

impl Arbiter<'_> {
    /// Has the explorer choose a move, or account for a given one.
    pub(super) fn explore(
        &mut self,
        percent: u32,
        most_nodes: u64,
        given: Option<Move>,
    ) -> Account {
        self.with_explorer(percent, most_nodes, given.is_none(), |explorer| match given {
            Some(given) => explorer.account_for(given),
            None => explorer.choose_move(),
        })
    }

    /// The explorer's choice, and then the next best moves that have a plan.
    pub(super) fn propose(&mut self) -> Vec<Account> {
        let by_depth = self.settings.depth.map(|depth| PLANNING_NODES_PER_PLY * u64::from(depth));
        let nodes = by_depth.map_or(MOST_PLANNING_NODES, |nodes| nodes.min(MOST_PLANNING_NODES));
        self.with_explorer(PLANNING_PERCENT, nodes, true, |explorer| {
            let first = explorer.choose_move();
            let count =
                if matches!(first.claim, Claim::Mate { .. }) { 0 } else { MOST_PROPOSALS - 1 };
            let others = explorer.alternatives(&first, count);
            std::iter::once(first).chain(others).collect()
        })
    }

    /// The rules' words for a move, which cost a node or two.
    pub(super) fn sketch(&mut self, given: Move, threat: Option<&Remark>) -> Account {
        let share = self.budget.share(SKETCHING_PERCENT).at_most(SKETCHING_NODES);
        let mut explorer = Explorer::new(self.book, self.scripts, self.position, share);
        let (account, nodes) = (explorer.sketch(given, threat), explorer.nodes());
        self.charge_planning(nodes, Instant::now());
        account
    }

    fn with_explorer<T>(
        &mut self,
        percent: u32,
        most_nodes: u64,
        chooses: bool,
        work: impl FnOnce(&mut Explorer) -> T,
    ) -> T {
        let (share, started) = (self.planning_share(percent).at_most(most_nodes), Instant::now());
        let mut explorer = Explorer::new(self.book, self.scripts, self.position, share);
        if chooses {
            explorer = explorer.among(&self.choices);
        }
        if self.settings.mode == Mode::Plans {
            explorer = explorer.with_goal_player();
        }
        explorer.warn_of(&self.refutation);
        let (result, nodes) = (work(&mut explorer), explorer.nodes());
        self.charge_planning(nodes, started);
        result
    }

    pub(super) fn ask_planner(&mut self, name: &str) -> Option<Advice> {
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

    /// The main search: of all the choices, at the pace, and in view of the observer.
    pub(super) fn search(&mut self, percent: u32) -> Report {
        self.search_favouring(percent, &[], 0)
    }

    /// The same, with a head start for some moves and a bonus for trading pawns, in centipawns.
    pub(super) fn search_favouring(
        &mut self,
        percent: u32,
        root_bonuses: &[(Move, i32)],
        pawn_trade_bonus: i32,
    ) -> Report {
        let (choices, mut observer) = (self.choices.clone(), self.observer.take());
        let request = Request {
            root_bonuses,
            pawn_trade_bonus,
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

    /// Scores one move.
    pub(super) fn search_move(&mut self, percent: u32, given: Move, depth: Option<u8>) -> Report {
        self.search_aside(percent, &Request { depth, ..Request::new(self.position, &[given]) })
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
        let request = Request { tablebases: Some(&self.settings.endgames), ..request.clone() };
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
