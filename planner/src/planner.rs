//! Shares the budget between the searches, and chooses between their moves.

use shakmaty::{Color, Move};
use stratagem_core::{Budget, Exhausted, Position};

use stratagem_rules::{Purpose, Rulebook};

use crate::analysis::{Findings, Gatherer};
use crate::parameters::deepening::LAST_DEPTH;

use crate::parameters::root::*;
use crate::search::{Deepening, Depth, ForcingSearch, Puct, RootMove, TacticalSearch, pv};
use crate::strategy::Strategy;
use crate::tree::{Choice, SearchTree, Searching};
use crate::value::{self, MATE, Value};
use crate::{Analysis, Basis, ForcingTree, Line, Ply, Scripts};

/// Analyses one position, which must have a legal move.
pub struct Planner<'a> {
    pub(crate) search: TacticalSearch<'a>,
    pub(crate) deepening: Deepening,
    pub(crate) puct: Puct,
    pub(crate) strategy: Strategy,
    /// Whether the tactical search has had more than a glance.
    pub(crate) has_deepened: bool,
}

impl<'a> Searching<'a> for Planner<'a> {
    fn tree(&mut self) -> &mut SearchTree<'a> {
        &mut self.search.tree
    }
}

impl<'a> Planner<'a> {
    pub fn new(
        book: &'a Rulebook,
        scripts: &'a mut dyn Scripts,
        position: &Position,
        budget: Budget,
    ) -> Planner<'a> {
        let search = TacticalSearch::new(SearchTree::new(book, scripts, position, budget));
        let (deepening, strategy) = Default::default();
        Planner { search, deepening, puct: Puct::new(0.0, 0), strategy, has_deepened: false }
    }

    /// Limits the choice to some legal moves, of which there must be one.
    pub fn among(mut self, moves: &[Move]) -> Planner<'a> {
        self.tree().root_moves.retain(|legal| moves.contains(legal));
        self
    }

    /// Has the goal player asked for a move where no win is clear.
    pub fn with_goal_player(mut self) -> Planner<'a> {
        self.strategy.has_goal_player = true;
        self
    }

    /// Has the time that each rule takes recorded in the tree.
    pub fn profiled(self) -> Planner<'a> {
        let tree = &self.search.tree;
        tree.profile.0.replace(vec![Default::default(); tree.book.rules.len()]);
        self
    }

    /// Has the opponent's moves of a line tried in any case. Following the line costs its nodes.
    pub fn warned_of(mut self, line: &[Move]) -> Planner<'a> {
        for reply in self.follow(line).into_iter().skip(1).step_by(2) {
            self.search.hints.push((self.search.tree[reply.from].position.key(), reply.chosen));
        }
        self
    }

    /// Chooses a move, and lists so many of the next best that have a plan.
    pub fn choose(mut self, alternatives: usize) -> Analysis {
        let position = &self.search.tree.root().position;
        let is_alone = position.board().by_color(!position.turn()).count() == 1
            && position.board().occupied().count() <= MOST_PIECES_FOR_ADVICE_ALONE;
        let advice = self.within_percent(if is_alone { 100 } else { ADVICE_PERCENT }, Self::advice);
        match advice {
            Some(advice) if is_alone => Gatherer::new(self, None).of_advice(advice, alternatives),
            advice => {
                let (threat, findings) = (self.threat(), self.find());
                let gatherer = Gatherer::new(self, threat);
                match advice.filter(|_| !gatherer.is_quick_win(&findings)) {
                    Some(advice) => gatherer.of_advice(advice, alternatives),
                    None => gatherer.of_search(findings, alternatives),
                }
            }
        }
    }

    /// The advice that applies, if any does; and the nodes that were spent in either case.
    pub fn advise(mut self) -> (Option<Analysis>, u64) {
        let (advice, nodes) = (self.advice(), self.search.tree.budget.spent());
        let analysis = advice.map(|advice| Gatherer::new(self, None).of_advice(advice, 0));
        let nodes = analysis.as_ref().map_or(nodes, |it| it.nodes);
        (analysis, nodes)
    }

    /// Works out what a given legal move leads to, good or bad.
    pub fn examine(self, chosen: Move) -> Analysis {
        self.examine_as(Basis::Asked, chosen)
    }

    pub(crate) fn examine_as(mut self, basis: Basis, chosen: Move) -> Analysis {
        let (threat, root) = (self.threat(), self.search.tree.root);
        self.tree().picker(root).attacks();
        let (edge, mut settled) = (self.tree().root_edge(chosen), None);
        self.search.within(finding_share(&self.search.tree.budget, false), |search| {
            for after in (2..LAST_DEPTH as u8).map(f32::from).map(Depth::even) {
                let guess = settled.map(|(value, _)| value);
                let Ok(value) = search.value_of_root_move(edge, guess, after) else { break };
                settled = Some((value, after));
                if value::is_mate(value) {
                    break;
                }
            }
        });
        let line = settled.map(|(it, after)| pv::of_root_move(&mut self.search, edge, it, after));
        Gatherer::new(self, threat).of_search(Findings::new(basis, chosen, line), 0)
    }

    /// The plans behind a legal move, with no look at the replies. The caller knows the threat.
    pub fn sketch(self, chosen: Move, threat: Option<&[Move]>) -> Analysis {
        Gatherer::new(self, None).of_rules(chosen, threat)
    }

    /// Makes the moves of a line from the root, as far as the nodes last.
    pub(crate) fn follow(&mut self, line: &[Move]) -> Vec<Ply> {
        let (root, tree) = (self.search.tree.root, self.tree());
        let make = |id: &mut _, &chosen: &Move| {
            tree.picker(*id).attacks();
            tree.play(*id, chosen).ok().inspect(|ply| *id = ply.to)
        };
        line.iter().scan(root, make).collect()
    }

    pub(crate) fn threat(&mut self) -> Option<Line> {
        self.search.within_percent(THREAT_PERCENT, pv::of_threat)
    }

    /// The first advice that has a forcing tree, and whose move loses nothing to a tactic.
    fn advice(&mut self) -> Option<ForcingTree> {
        let mut rules = self.search.tree.book.rules_for(Purpose::Advice);
        rules.find_map(|rule| ForcingSearch::run(self.tree(), rule).filter(|it| self.is_sound(it)))
    }

    fn is_sound(&mut self, advice: &ForcingTree) -> bool {
        let (tree, first) = (self.tree(), advice.plies[0]);
        let (edge, target) = (tree.root_edge(first.chosen), tree.root().material);
        // With or against a lone king, the forcing tree has seen all the tactics that there are.
        if Color::ALL.into_iter().any(|it| tree.root().position.board().by_color(it).count() == 1) {
            // Advice that leads back to an earlier position has not got on, so the next gets its turn.
            return advice.steps[0].rule(tree.book).is_passive() || tree.occurrences(first.to) == 0;
        }
        !self.search.try_root_move(edge, target, SHALLOW).is_ok_and(|value| value < target)
    }

    pub(crate) fn find(&mut self) -> Findings {
        let probability = self.probability_of_combination();
        let share = finding_share(&self.search.tree.budget, probability < SPARING_PROBABILITIES.1);
        let expected = self.within(share, |planner| planner.run_searches(probability));
        let best = self.deepening.best;
        if let Some(best @ RootMove { choice: Choice::Edge(edge, after), .. }) = best
            && let chosen = self.search.tree.root_move(edge)
            && expected.as_ref().is_none_or(|(line, q)| {
                line.plies[0].chosen == chosen && self.has_deepened && *q < 1.0
            })
        {
            let value = self.trusted_value(best, edge, after, expected.as_ref().map(|it| &it.0));
            let line = value.map(|value| pv::of_root_move(&mut self.search, edge, value, after));
            return Findings { expected, ..Findings::new(Basis::Tactics, chosen, line) };
        }
        let (value, root) = (best.map(|best| best.value), self.search.tree.root);
        let Some(expected) = expected else { return self.quiet_move(value) };
        // A script's quiet plan comes before PUCT's move, if it is safe.
        let has_quiet_plan = self.tree().picker(root).quiet_moves().iter().any(|it| it.1);
        (best.is_none_or(|best| best.edge().is_none()) && has_quiet_plan)
            .then(|| self.quiet_move(value))
            .filter(|quiet| quiet.basis == Basis::Tactics && quiet.line.is_none())
            .unwrap_or_else(|| self.verified(expected))
    }

    /// The first move that keeps the material, of those that quiet rules propose and then the rest.
    fn quiet_move(&mut self, value: Option<Value>) -> Findings {
        let (root, material) = (self.search.tree.root, self.search.tree.root().material);
        let (target, ordered) = (value.unwrap_or(MATE).min(material), self.quiet_order());
        for &(chosen, is_planned) in &ordered {
            let edge = self.tree().root_edge(chosen);
            self.tree()[root].edges[edge].is_proposed |= is_planned;
            let basis = match self.search.try_root_move(edge, target, SHALLOW) {
                Ok(value) if value < target => continue,
                // Where the threat cannot be met, no move is safe.
                Ok(value) if value < material => return self.least_evil(chosen),
                Ok(_) if is_planned => Basis::Tactics,
                Ok(_) => Basis::Safe,
                Err(Exhausted) => Basis::Unchecked,
            };
            return Findings::new(basis, chosen, None);
        }
        // Every move loses something, so the one that loses least is played.
        let least = self.search.tree[root].edges.iter().rev().max_by_key(|edge| edge.value);
        self.least_evil(least.map_or(ordered[0].0, |edge| edge.chosen))
    }

    /// After the quiet plans come the goal player's move, and the attacks that are likely enough.
    fn quiet_order(&mut self) -> Vec<(Move, bool)> {
        let tree = &mut self.search.tree;
        let mut picker = tree.picker(tree.root);
        let (mut ordered, likely) = (picker.quiet_moves(), picker.likely_moves(LIKELY_COST));
        let place = |chosen| likely.iter().position(|&it| it == chosen).unwrap_or(likely.len());
        let goal = self.strategy.goal_move(tree);
        ordered.sort_by_key(|&(it, is_planned)| (!is_planned, Some(it) != goal, place(it)));
        ordered
    }

    fn least_evil(&mut self, chosen: Move) -> Findings {
        Findings::new(Basis::Tactics, chosen, pv::of_other_move(&mut self.search, chosen))
    }
}

/// The part of a budget for finding the move. Drawing its lines needs no more with a larger budget.
fn finding_share(budget: &Budget, is_calm: bool) -> Budget {
    let share = budget.share(FINDING_PERCENT[usize::from(is_calm)]);
    let nodes = share.remaining().max(budget.remaining().saturating_sub(MOST_NODES_FOR_LINES));
    Budget::new(Some(nodes), share.deadline(), share.stop().clone())
}
