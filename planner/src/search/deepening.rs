//! Iterative deepening of the tactical search. In each iteration the best move so far must hold its
//! value, and the others may challenge it.

use stratagem_core::Exhausted;
use stratagem_core::notation::{destination, origin};
use stratagem_rules::Purpose;
use stratagem_rules::pattern::Threat;

use super::mate::MateSearch;
use super::{Depth, TacticalSearch};
use crate::Proposal;

use crate::parameters::deepening::*;
use crate::tree::{Candidate, Choice, SearchTree};
use crate::value::{self, LIKELY_MATE, MATE, Value};

/// The best that the root is known to reach.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RootMove {
    pub value: Value,
    pub choice: Choice,
    /// How unlikely the policy found the move, in bits.
    pub cost: f32,
    /// The depth at which it took the lead, and the last at which it was checked.
    pub since: f32,
    pub checked: f32,
    /// It has failed to hold its value, and the budget ran out before another was found.
    pub has_failed_low: bool,
}

/// It can be run again with more nodes, and goes on where it stopped.
#[derive(Default)]
pub(crate) struct Deepening {
    pub best: Option<RootMove>,
    /// The depth of the last iteration that was finished.
    pub depth: f32,
    iterations: f32,
    /// The nodes for finding the move.
    allowance: u64,
    mate_search: MateSearch,
    /// The edge that PUCT likes best.
    pub seconded: Option<usize>,
}

/// What a value is worth to the player. Near equality each pawn decides more than far from it.
fn utility(value: Value) -> f32 {
    let pawns = value as f32;
    0.3 * pawns + 3.0 * ((pawns - 1.0) / 4.0).tanh()
}

impl RootMove {
    fn new(value: Value, choice: Choice, cost: f32, depth: f32) -> RootMove {
        RootMove { value, choice, cost, since: depth, checked: depth, has_failed_low: false }
    }

    pub fn edge(&self) -> Option<usize> {
        if let Choice::Edge(edge, _) = self.choice { Some(edge) } else { None }
    }

    /// The search counts only material, so a low prior counts against a move.
    fn merit(&self) -> f32 {
        utility(self.value) - PENALTY_PER_BIT * self.cost.min(MOST_PENALISED_BITS)
    }

    /// The least value with which a move would take the lead, or this one do better.
    fn target_for(&self, candidate: &Candidate) -> Value {
        if self.value >= LIKELY_MATE || self.edge() == Some(candidate.edge) {
            return value::next_above(self.value);
        }
        let leads = |&value: &Value| {
            RootMove { value, cost: candidate.cost, ..*self }.merit() > self.merit()
        };
        // Against a mate, only a slower one or an escape is worth asking for.
        let lowest = if self.value <= -LIKELY_MATE { self.value + 1 } else { self.value };
        (lowest..lowest + 40).find(leads).unwrap_or(LIKELY_MATE)
    }

    /// Lowers the value to what holds against a stronger defence, and tells whether that is still a gain.
    fn confirm(&mut self, search: &mut TacticalSearch, depth: f32) -> Result<bool, Exhausted> {
        let after = attacking(depth).after(self.cost * LEADERS_FACTOR);
        while let Some(edge) = self.edge().filter(|_| self.value > search.tree.root().material) {
            let value = search.try_root_move(edge, self.value, after)?;
            self.has_failed_low = value < self.value;
            if !self.has_failed_low {
                (self.choice, self.checked) = (Choice::Edge(edge, after), depth);
                return Ok(true);
            }
            (self.value, self.since) = (value, depth);
        }
        Ok(false)
    }

    /// Asks another move, if the depth can afford it, for enough to take the lead and then for more.
    fn face(
        &mut self,
        search: &mut TacticalSearch,
        challenger: &Candidate,
        depth: f32,
    ) -> Result<(), Exhausted> {
        let (root, edge) = (search.tree.root(), challenger.edge);
        let least = if self.edge().is_some() { -MATE } else { root.material + 1 };
        let mut target = self.target_for(challenger).max(least);
        let discounted = Candidate { cost: challenger.cost * CHALLENGERS_FACTOR, ..*challenger };
        let price = attacking(depth).for_attack(&discounted, target - root.material, false);
        let Some(price) = price.or(root.is_check.then_some(depth)) else { return Ok(()) };
        let after = attacking(depth).after(price);
        while target < MATE {
            let (value, leads) =
                (search.try_root_move(edge, target, after)?, self.edge() == Some(edge));
            if value < target {
                if !leads {
                    add_repairs(&mut search.tree, challenger);
                }
                break;
            }
            let proved = if value::is_mate(value) && value > 0 { value } else { target };
            let new = RootMove::new(proved, Choice::Edge(edge, after), challenger.cost, depth);
            *self = RootMove { since: if leads { self.since } else { depth }, ..new };
            target = value.max(value::next_above(proved));
        }
        Ok(())
    }
}

fn attacking(depth: f32) -> Depth {
    Depth { mover: depth, opponent: depth * DEFENDERS_SHARE }
}

impl Deepening {
    pub fn new(allowance: u64) -> Deepening {
        Deepening { allowance, ..Deepening::default() }
    }

    pub fn run(&mut self, search: &mut TacticalSearch) -> Result<(), Exhausted> {
        while FIRST_DEPTH + self.iterations <= LAST_DEPTH && !self.is_clear(&search.tree) {
            self.iterate(search, FIRST_DEPTH + self.iterations)?;
            self.iterations += 1.0;
        }
        Ok(())
    }

    fn iterate(&mut self, search: &mut TacticalSearch, depth: f32) -> Result<(), Exhausted> {
        let stands = match &mut self.best {
            Some(best) if best.value > search.tree.root().material => {
                best.confirm(search, depth)?
            }
            Some(best) => depth > LAST_HOLDING_DEPTH || depth < best.checked + 2.0,
            None => false,
        };
        if !stands {
            self.best = keep_material(search, depth.min(LAST_HOLDING_DEPTH))?.or(self.best);
        }
        for candidate in candidates(&mut search.tree) {
            self.best.iter_mut().try_for_each(|best| best.face(search, &candidate, depth))?;
        }
        self.depth = depth;
        if self.best.is_none_or(|best| best.value < LIKELY_MATE)
            && let Some((candidate, value, after)) = self.mate_search.run(search)?
        {
            let choice = Choice::Edge(candidate.edge, after);
            self.best = Some(RootMove::new(value, choice, candidate.cost, depth));
        }
        Ok(())
    }

    pub fn has_mate(&self) -> bool {
        self.best.is_some_and(|best| value::is_mate(best.value) && best.value > 0)
    }

    pub fn shows_a_gain(&self, tree: &SearchTree) -> bool {
        self.best.is_some_and(|best| best.value > tree.root().material)
    }

    /// A mate ends the work, and so does a winning gain by a likely move that has stood a while or that PUCT agrees with.
    pub fn is_clear(&self, tree: &SearchTree) -> bool {
        let Some(best) = self.best else { return false };
        let is_winning = ((tree.root().material + 1).max(1)..LIKELY_MATE).contains(&best.value);
        // A small budget asks for a quick answer, and a large one for a thorough one.
        let nodes = self.allowance.min(AMPLE_NODES);
        let has_looked = tree.budget.spent() >= nodes / 14 + nodes * nodes / AMPLE_NODES / 4;
        let needed = EARLIEST_CLEAR_DEPTH + DEPTH_PER_BIT * best.cost;
        let has_stood = self.depth >= needed.max(best.since + ITERATIONS_UNCHALLENGED);
        let is_agreed = self.seconded.is_some()
            && self.seconded == best.edge()
            && !best.has_failed_low
            && best.value > tree.root().material + 1;
        let is_settled = (is_agreed && self.depth >= SECONDED_DEPTH) || (has_stood && has_looked);
        self.has_mate() || (is_winning && is_settled)
    }
}

/// The attacks, defences and repairs of the root, likeliest first.
fn candidates(tree: &mut SearchTree) -> Vec<Candidate> {
    let mut candidates = tree.picker(tree.root).attacks();
    let defences = tree.root().defences.iter().flat_map(|(_, defences)| defences);
    let defences =
        defences.map(|it| Candidate { cost: it.cost + DEFENCE_COST, free_gain: None, ..*it });
    for other in defences.chain(tree.repairs.iter().flat_map(|(_, repairs)| repairs).copied()) {
        match candidates.iter_mut().find(|known| known.edge == other.edge) {
            Some(known) => known.cost = known.cost.min(other.cost),
            None => candidates.push(other),
        }
    }
    candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    candidates
}

/// Finds how much of its material the root can keep, by standing pat or by a defence.
fn keep_material(search: &mut TacticalSearch, depth: f32) -> Result<Option<RootMove>, Exhausted> {
    let holding = Depth { mover: depth, opponent: depth * THREATENERS_SHARE };
    let mut target = search.tree.root().material;
    while target > -MATE {
        let value = search.zero_window(search.tree.root, target, holding)?;
        if let Some((choice, _)) = search.tree.root().best.filter(|_| value >= target) {
            let kept = RootMove::new(target, choice, STAND_PAT_COST, depth);
            let known =
                candidates(&mut search.tree).into_iter().find(|it| Some(it.edge) == kept.edge());
            return Ok(Some(RootMove { cost: known.map_or(kept.cost, |it| it.cost), ..kept }));
        }
        target = value.min(target - 1);
    }
    Ok(None)
}

/// Shows the refutation of a likely move to the repair rules, once, and adds what would prepare it.
fn add_repairs(tree: &mut SearchTree, failed: &Candidate) {
    let (root, edge) = (tree.root, &tree.root().edges[failed.edge]);
    let Some(child) = edge.child.filter(|_| failed.cost <= HIGHEST_REPAIRED_COST) else { return };
    let attempt = Some((origin(edge.chosen), destination(edge.chosen)));
    let refutation = Threat { attempt, ..tree.threat_from(child) };
    if refutation.moves.is_empty() || tree.repairs.iter().any(|(known, _)| *known == refutation) {
        return;
    }
    let (mut repairs, cost) = (Vec::<Candidate>::new(), failed.cost + REPAIR_COST);
    for Proposal { chosen, plan, .. } in
        tree.proposals_against(root, refutation.clone(), [Purpose::Repair])
    {
        let edge = tree.root_edge(chosen);
        if repairs.iter().all(|known| known.edge != edge) {
            tree[root].edges[edge].plans.push(plan);
            tree[root].edges[edge].is_proposed = true;
            repairs.push(Candidate { edge, cost, free_gain: None, ..*failed });
        }
    }
    tree.repairs.push((refutation, repairs));
}
