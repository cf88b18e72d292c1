//! The one question that the explorer asks: can the side to move reach a target value?
//!
//! A side that lacks the material must attack, and pays for each move by how unlikely it is. A
//! side that has it may rest, unless a pass shows a threat; then it must find a parry.

use stratagem_core::Exhausted;
use stratagem_core::notation::is_underpromotion;

use super::Explorer;
use super::effort::Effort;
use super::tree::{Candidate, Choice, DEEPEST_PLY, Memo, NodeId};
use super::value::{self, LIKELY_MATE, MATE, Value};
use crate::propose::MATING_GAIN;

/// Going over known nodes costs none, but it takes time: the clock is read once in so many visits.
const VISITS_BETWEEN_CLOCK_READS: u64 = 1024;
/// And under a node limit alone, the visits are limited to this many for each node made.
const VISITS_PER_NODE: u64 = 2_000;

/// With more legal moves than this, one of them is taken to be harmless.
const FEW_MOVES: usize = 10;
/// With less effort than this a side is not expected to spring a trap or a zugzwang.
const EFFORT_FOR_A_SURPRISE: f32 = 3.0;
/// What it costs to look for a threat that neither a plan nor the board announces.
const UNFORESEEN_THREAT_COST: f32 = 4.0;
const ZUGZWANG_COST: f32 = 1.0;
/// The share of its effort that a side keeps after passing. It only has to see what is threatened.
const PASSERS_SHARE: f32 = 0.3;

type Reached = Result<Value, Exhausted>;

impl Explorer<'_> {
    /// A value of at least `target` means that the side to move gets at least that much. A lower
    /// one means that he gets at most that, with the moves that these efforts pay for.
    pub(crate) fn reach(&mut self, id: NodeId, target: Value, effort: Effort) -> Reached {
        if let Some(known) = self.known_value(id, target, effort) {
            return Ok(known);
        }
        self.visits += 1;
        let is_late =
            self.visits.is_multiple_of(VISITS_BETWEEN_CLOCK_READS) && self.budget.is_out_of_time();
        if is_late || self.visits > VISITS_PER_NODE * self.tree.len() as u64 {
            return Err(Exhausted);
        }
        let value = self.on_path(id, |explorer| explorer.choose(id, target, effort))?;
        let node = &mut self.tree[id];
        node.memo = Some(Memo { target, effort, value });
        if value::is_mate(value) && (value >= target) == (value > 0) {
            node.proof = Some(value);
        }
        Ok(value)
    }

    pub(super) fn on_path<T>(&mut self, id: NodeId, explore: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(self.tree[id].position.key());
        let result = explore(self);
        self.path.pop();
        result
    }

    pub(super) fn ply(&self) -> usize {
        self.path.len() - self.game_length
    }

    fn known_value(&self, id: NodeId, target: Value, effort: Effort) -> Option<Value> {
        let node = &self.tree[id];
        if self.ply() > 0 && self.path.contains(&node.position.key()) {
            return Some(0);
        }
        let settles = |&proof: &Value| (proof >= target) == (proof > 0);
        let repeats = |memo: &Memo| memo.target == target && memo.effort == effort;
        node.ending
            .or(node.proof.filter(settles))
            .or((target >= MATE).then_some(MATE - 1))
            .or(node.memo.filter(repeats).map(|memo| memo.value))
            .or((self.ply() >= DEEPEST_PLY).then_some(node.material))
    }

    fn choose(&mut self, id: NodeId, target: Value, effort: Effort) -> Reached {
        let node = &self.tree[id];
        let warning = self
            .warnings
            .iter()
            .find(|(key, _)| *key == node.position.key())
            .map(|(_, defence)| *defence);
        let value = if node.is_check {
            self.evade(id, target, effort)?
        } else if node.material >= target {
            self.hold(id, target, effort)?
        } else {
            self.attack(id, target, effort)?
        };
        let Some(defence) = warning.filter(|_| value < target) else { return Ok(value) };
        let edge = self.tree[id].edge_for(defence);
        Ok(value.max(self.try_edge(id, edge, target, effort.after(0.0))?))
    }

    /// Makes a move and asks whether it reaches the target.
    pub(crate) fn try_edge(
        &mut self,
        id: NodeId,
        edge: usize,
        target: Value,
        after: Effort,
    ) -> Reached {
        let child = self.child(id, edge)?;
        let value = value::backed_up(self.reach(child, value::denial(target), after)?);
        self.tree[id].edges[edge].value = Some(value);
        if value >= target {
            let ply = self.ply().min(DEEPEST_PLY);
            self.tree[id].best = Some((Choice::Edge(edge, after), value));
            self.killers[ply] = Some(self.tree[id].edges[edge].chosen);
        }
        Ok(value)
    }

    /// Tries edges at their prices until one reaches the target.
    fn try_each(
        &mut self,
        id: NodeId,
        mut priced: Vec<(usize, f32)>,
        target: Value,
        effort: Effort,
        floor: Value,
    ) -> Reached {
        // In the main line the ranking decides between moves that do equally well.
        let previous =
            self.tree[id].best_edge().filter(|_| id != self.root && self.drawn != Some(id));
        if let Some(index) = priced.iter().position(|(edge, _)| Some(*edge) == previous) {
            priced[..=index].rotate_right(1);
        }
        let mut best = floor;
        for (edge, price) in priced {
            best = best.max(self.try_edge(id, edge, target, effort.after(price))?);
            if best >= target {
                break;
            }
        }
        Ok(best)
    }

    fn evade(&mut self, id: NodeId, target: Value, effort: Effort) -> Reached {
        let evasions = self.attacks(id);
        let effort = effort.facing(evasions.len(), target <= 1 - LIKELY_MATE);
        let priced = effort.for_evasions(&evasions);
        let is_complete = priced.len() == evasions.len();
        let value = self.try_each(id, priced, target, effort, -MATE)?;
        if is_complete { Ok(value) } else { self.complete(id, target, effort, value) }
    }

    fn attack(&mut self, id: NodeId, target: Value, effort: Effort) -> Reached {
        let material = self.tree[id].material;
        if self.may_take_on_trust(id, target, effort) && material + self.sure_gain(id) >= target {
            return Ok(material + self.sure_gain(id));
        }
        let (attacks, killer) = (self.attacks(id), self.killers[self.ply()]);
        let price = |candidate: &Candidate| {
            let is_killer = killer == Some(self.tree[id].edges[candidate.edge].chosen);
            Some((candidate.edge, effort.for_attack(candidate, target - material, is_killer)?))
        };
        let priced = attacks.iter().filter_map(price).collect();
        // Captures too small for the target are not tried, but the bound must allow for them.
        let untried = attacks
            .iter()
            .filter_map(|candidate| candidate.free_gain)
            .filter(|gain| material + gain < target);
        self.try_each(id, priced, target, effort, material + untried.max().unwrap_or(0).max(0))
    }

    /// Where the opponent has no effort left for a surprise, a plain capture need not be made.
    /// Those of the main line must be, and so must a threat's, for the defence rules to see it.
    fn may_take_on_trust(&self, id: NodeId, target: Value, effort: Effort) -> bool {
        let node = &self.tree[id];
        let is_needed = self.drawn == Some(id) || node.is_passed || self.ply() <= 1;
        !is_needed
            && effort.opponent < EFFORT_FOR_A_SURPRISE
            && target - node.material < MATING_GAIN
    }

    /// The opponent's effort after a pass, unless the mover may rest without one.
    fn effort_for_threat(&mut self, id: NodeId, target: Value, effort: Effort) -> Option<f32> {
        let node = &self.tree[id];
        let margin = (node.material - target).min(MATING_GAIN - 1);
        let is_planned = node
            .waiting
            .iter()
            .any(|plan| plan.gain > margin && plan.after_any_reply(self.book).is_some());
        if is_planned || self.ply() == 1 || self.danger(id) > margin {
            Some(effort.opponent)
        } else {
            Some(effort.opponent - UNFORESEEN_THREAT_COST).filter(|left| *left >= 0.0)
        }
    }

    fn hold(&mut self, id: NodeId, target: Value, effort: Effort) -> Reached {
        let mut value = self.tree[id].material;
        if let Some(opponent) = self.effort_for_threat(id, target, effort)
            && let Some(passed) = self.passed(id)?
        {
            let after = Effort { mover: opponent, opponent: effort.mover * PASSERS_SHARE };
            value = value::backed_up(self.reach(passed, value::denial(target), after)?).min(value);
            if value < target {
                let priced = effort.for_parries(&self.parries(id, self.threat_from(passed)));
                let parried = self.try_each(id, priced, target, effort, value)?;
                return self.complete(id, target, effort, parried);
            }
        }
        if self.ply() > 0 && effort.opponent >= EFFORT_FOR_A_SURPRISE && self.is_short_of_moves(id)
        {
            value = self.move_anyway(id, target, effort)?.min(value);
        }
        if value >= target {
            self.tree[id].best = Some((Choice::Rest, value));
        }
        Ok(value)
    }

    fn is_short_of_moves(&self, id: NodeId) -> bool {
        self.tree[id].legal_count <= FEW_MOVES
            && self.measure(id, self.book.short_of_moves.as_ref()) > 0
    }

    /// Resting takes a spare move for granted. A side that may have none must show one.
    fn move_anyway(&mut self, id: NodeId, target: Value, effort: Effort) -> Reached {
        let priced = self
            .quiet_order(id)
            .into_iter()
            .filter(|&(chosen, _)| !is_underpromotion(chosen))
            .map(|(chosen, _)| (self.tree[id].edge_for(chosen), 0.0))
            .collect();
        let effort = Effort { opponent: effort.opponent - ZUGZWANG_COST, ..effort };
        let value = self.try_each(id, priced, target, effort, -MATE)?;
        if value < target
            && let Some(passed) = self.passed(id)?
        {
            // The pass must face as much effort as the moves did, or it would only seem better.
            let after_pass =
                value::backed_up(self.reach(passed, value::denial(target), effort.after(0.0))?);
            let node = &mut self.tree[id];
            node.kept_by_passing =
                node.kept_by_passing.max((after_pass >= target).then_some(target));
        }
        Ok(value)
    }

    /// A mate counts as proved only when every legal move has been answered. Until the target asks
    /// for that, one that the likely moves run into is only a likely mate.
    fn complete(&mut self, id: NodeId, target: Value, effort: Effort, value: Value) -> Reached {
        if value > -LIKELY_MATE || value >= target {
            return Ok(value);
        } else if target > -LIKELY_MATE {
            return Ok(-LIKELY_MATE);
        }
        let legal = self.moves_at(id);
        let priced = legal
            .into_iter()
            .map(|chosen| (self.tree[id].edge_for(chosen), effort.mover.max(0.0)))
            .collect();
        self.try_each(id, priced, target, effort, -MATE)
    }
}
