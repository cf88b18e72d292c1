//! Makes an analysis of what the searches found: outcomes, the plans on each line, and the side lines.

use shakmaty::Move;
use stratagem_core::notation::origin;

use super::{Analysis, Basis, Evidence, Expectation, Fate, MoveAnalysis, Searched, Variation};
use crate::parameters::lines::{LONGEST_REFUTATION, MOST_TEMPTATIONS, TEMPTING_COST};
use crate::parameters::root::*;
use crate::search::pv;
use crate::tree::Searching;
use crate::{Claim, ForcingTree, Line, LinePlans, Outcome, Planner, TheirPlan};

/// The searches' answer.
#[derive(Debug, Clone)]
pub(crate) struct Findings {
    pub basis: Basis,
    pub chosen: Move,
    /// The best play for both sides, if the move's value was settled.
    pub line: Option<Line>,
    /// PUCT's line and its Q value, where it ran.
    pub expected: Option<(Line, f32)>,
}

impl Findings {
    pub fn new(basis: Basis, chosen: Move, line: Option<Line>) -> Findings {
        Findings { basis, chosen, line, expected: None }
    }
}

pub(crate) struct Gatherer<'a> {
    planner: Planner<'a>,
    threat: Option<Line>,
}

impl<'a> Gatherer<'a> {
    pub fn new(planner: Planner<'a>, threat: Option<Line>) -> Gatherer<'a> {
        Gatherer { planner, threat }
    }

    /// Whether the searches' move comes before advice.
    pub fn is_quick_win(&self, findings: &Findings) -> bool {
        findings.line.as_ref().is_some_and(|line| match self.outcome(line).claim() {
            Claim::Mate { .. } => true,
            claim => claim.is_tactical() && line.plies.len() <= LONGEST_WIN_OVER_ADVICE,
        })
    }

    pub fn of_advice(self, advice: ForcingTree, alternatives: usize) -> Analysis {
        let (chosen, threat) = (advice.plies[0].chosen, self.threat_beside(Outcome::Even));
        let best = MoveAnalysis { chosen, evidence: Evidence::Advice(advice), strategy: None };
        self.finish(best, threat, false, alternatives)
    }

    pub fn of_rules(mut self, chosen: Move, threat: Option<&[Move]>) -> Analysis {
        let best = self.sketch(chosen, threat);
        self.finish(best, None, threat.is_some(), 0)
    }

    pub fn of_search(mut self, findings: Findings, alternatives: usize) -> Analysis {
        let (chosen, searched) = (findings.chosen, self.searched(findings));
        let Planner { search, strategy, .. } = &mut self.planner;
        let strategy =
            searched.is_level().then(|| strategy.behind(&mut search.tree, chosen)).flatten();
        let threat = self.threat_beside(searched.outcome);
        let best =
            MoveAnalysis { chosen, evidence: Evidence::Search(Box::new(searched)), strategy };
        self.finish(best, threat, false, alternatives)
    }

    /// The caller may know of a threat that was not looked for here.
    fn finish(
        mut self,
        best: MoveAnalysis,
        threat: Option<Variation>,
        knows_threat: bool,
        count: usize,
    ) -> Analysis {
        let count = if matches!(best.claim(), Claim::Mate { .. }) { 0 } else { count };
        let moves = threat.as_ref().map(|threat| threat.line.moves());
        let alternatives = self.alternatives(best.chosen, moves.as_deref(), count);
        let is_quiet = !best.claim().is_tactical() && !matches!(best.evidence, Evidence::Advice(_));
        let needs_context = is_quiet || !alternatives.is_empty();
        let (fates, Planner { mut search, mut strategy, .. }) = (self.fates(), self.planner);
        let ongoing = needs_context.then(|| strategy.ongoing(&mut search.tree)).flatten();
        let is_peaceful = needs_context && threat.is_none() && !knows_threat;
        let their_plan = is_peaceful.then(|| TheirPlan::find(&mut search.tree)).flatten();
        let (nodes, tree) = (search.tree.budget.spent(), search.tree.nodes);
        Analysis { tree, best, alternatives, threat, ongoing, their_plan, fates, nodes }
    }

    fn outcome(&self, line: &Line) -> Outcome {
        Outcome::of(&self.planner.search.tree, line)
    }

    fn plans(&mut self, first: Move, line: Option<&Line>, meets_threat: bool) -> LinePlans {
        let threat = self.threat.as_ref().filter(|_| meets_threat).map(Line::moves);
        LinePlans::find(self.planner.tree(), first, line, threat.as_deref())
    }

    /// The threat, unless it is a trifle beside what our move comes to.
    fn threat_beside(&self, ours: Outcome) -> Option<Variation> {
        let line = self.threat.clone().filter(|_| ours != Outcome::Mates(1))?;
        let outcome = self.outcome(&line);
        let matters = match outcome {
            Outcome::Wins(_) => line.gain() != 1 || !ours.is_success(),
            _ => matches!(outcome, Outcome::Mates(_) | Outcome::MatingAttack),
        };
        matters.then(|| Variation { line, outcome, plans: LinePlans::default() })
    }

    fn searched(&mut self, Findings { basis, chosen, line, expected }: Findings) -> Searched {
        let outcome = line.as_ref().map_or(Outcome::Unknown, |line| self.outcome(line));
        let line = line.filter(|_| outcome != Outcome::Unknown);
        let winning = line.as_ref().filter(|_| outcome.is_success());
        let plans = self.plans(chosen, winning, true);
        let root = self.planner.search.tree.root();
        Searched {
            basis,
            is_proposed: root.edges.iter().any(|edge| edge.chosen == chosen && edge.is_proposed),
            outcome,
            acceptance: winning.and_then(|line| self.acceptance(line)),
            answered_captures: winning.map(|line| self.answered_captures(line)).unwrap_or_default(),
            temptation: winning
                .filter(|_| basis != Basis::Checked)
                .and_then(|line| self.temptation(line, &plans)),
            expectation: expected.and_then(|expected| self.expectation(expected, outcome)),
            goal: self.planner.strategy.known_goal().filter(|it| it.line[0] == chosen).cloned(),
            line,
            plans,
        }
    }

    /// PUCT's line stands for the move when nothing is won by force, unless it bears out a loss.
    fn expectation(&mut self, (line, q): (Line, f32), outcome: Outcome) -> Option<Expectation> {
        let (plans, is_calm) = (LinePlans::default(), self.planner.puct.is_calm());
        let expectation = Expectation { line, q, plans, is_calm };
        let is_borne_out = expectation.looks_losing() || (expectation.line.gain() < 0 && q <= 0.0);
        if outcome.is_success() || (outcome.is_loss() && is_borne_out) {
            return None;
        }
        let plans = self.plans(expectation.line.plies[0].chosen, Some(&expectation.line), false);
        Some(Expectation { plans, ..expectation })
    }

    fn acceptance(&mut self, main: &Line) -> Option<Variation> {
        let line = pv::of_acceptance(&mut self.planner.search, main)?;
        let outcome = Some(self.outcome(&line)).filter(|outcome| outcome.is_success())?;
        let plans = self.plans(line.plies[0].chosen, Some(&line), true);
        Some(Variation { line, outcome, plans })
    }

    fn answered_captures(&mut self, main: &Line) -> Vec<LinePlans> {
        let lines = main.answered_captures(self.planner.tree());
        lines.iter().map(|line| self.plans(line.plies[0].chosen, Some(line), false)).collect()
    }

    /// The plan's own point played too soon, or the likeliest other move, if it loses.
    fn temptation(&mut self, main: &Line, plans: &LinePlans) -> Option<(Variation, bool)> {
        let tree = self.planner.tree();
        let is_prepared = plans.leading(0).is_some_and(|it| it.proposal.plan.chain.len() > 1);
        let hasty = main.plies.get(2).filter(|_| is_prepared).and_then(|later| {
            let is_same =
                |&it: &Move| origin(it) == origin(later.chosen) && it.to() == later.chosen.to();
            tree.root().position.legal_moves().into_iter().find(is_same)
        });
        let others = tree.picker(tree.root).likely_moves(TEMPTING_COST).into_iter();
        let others = others.filter(|&other| main.plies.len() > 1 && Some(other) != hasty);
        let tempting = hasty.into_iter().chain(others).filter(|&it| it != main.plies[0].chosen);
        tempting.take(MOST_TEMPTATIONS).find_map(|other| {
            let line = pv::of_other_move(&mut self.planner.search, other)?;
            let outcome = self.outcome(&line);
            let fails = outcome.is_loss() && line.plies.len() <= LONGEST_REFUTATION;
            fails.then(|| {
                (Variation { line, outcome, plans: LinePlans::default() }, hasty == Some(other))
            })
        })
    }

    fn sketch(&mut self, chosen: Move, threat: Option<&[Move]>) -> MoveAnalysis {
        let tree = &mut self.planner.search.tree;
        let strategy = self.planner.strategy.behind(tree, chosen);
        let plans = strategy.is_none().then(|| LinePlans::find(tree, chosen, None, threat));
        MoveAnalysis { chosen, evidence: Evidence::Rules(plans.unwrap_or_default()), strategy }
    }

    fn alternatives(
        &mut self,
        best: Move,
        threat: Option<&[Move]>,
        count: usize,
    ) -> Vec<MoveAnalysis> {
        if count == 0 {
            return Vec::new();
        }
        let Planner { search, puct, strategy, .. } = &mut self.planner;
        let (book, moves) = (search.tree.book, puct.root_moves(&mut search.tree, strategy));
        let others = moves.into_iter().filter(|&(other, _)| other != best);
        let sketches = others.map(|(other, _)| self.sketch(other, threat));
        sketches.filter(|sketch| sketch.has_quiet_plan(book)).take(count).collect()
    }

    fn fates(&self) -> Vec<(Move, Fate)> {
        let Planner { search, deepening, puct, .. } = &self.planner;
        let root = search.tree.root();
        let lists = root.attacks.iter().chain(root.defences.iter().map(|(_, defences)| defences));
        let fate = |edge: usize| {
            let costs = lists.clone().flatten().filter(|it| it.edge == edge).map(|it| it.cost);
            let (cost, visits) = (costs.reduce(f32::min), puct.visits_of(&search.tree, edge));
            let was_tried = root.edges[edge].value.is_some();
            let had_depth =
                cost.is_some_and(|cost| deepening.depth - cost >= DEPTH_FOR_A_REFUTATION);
            match (cost, visits) {
                (None, None) => Fate::NeverProposed,
                _ if (was_tried && had_depth) || visits >= Some(VISITS_FOR_A_REFUTATION) => {
                    Fate::Refuted
                }
                _ if was_tried || visits > Some(0) => Fate::OutOfNodes,
                _ => Fate::RankedTooLow,
            }
        };
        (0..root.edges.len()).map(|edge| (root.edges[edge].chosen, fate(edge))).collect()
    }
}
