//! The tactical search: a fail-soft zero-window alpha-beta over the proposed moves, on material alone.
//!
//! A side that is short of the target must attack. A side that has it may stand pat, unless a null
//! move shows a threat; then it must find a defence.

use shakmaty::Move;
use stratagem_core::Exhausted;
use stratagem_core::notation::is_underpromotion;
use stratagem_rules::pattern::Threat;

use super::Depth;
use crate::parameters::stages::DIRECT_DEPTH;
use crate::parameters::tactical::*;
use crate::propose::{MATING_GAIN, Stage};
use crate::tree::{Candidate, Choice, DEEPEST_PLY, LastResult, NodeId, SearchTree, Searching};
use crate::value::{self, LIKELY_MATE, MATE, Value};

type Bound = Result<Value, Exhausted>;

pub(crate) struct TacticalSearch<'a> {
    pub tree: SearchTree<'a>,
    /// Moves that are tried in any case, by the keys of their positions.
    pub hints: Vec<(u64, Move)>,
    /// Those of a script's tree. They are tried before any other.
    pub guides: Vec<(u64, Move)>,
    /// Whether a threat by the first move, or by a guide, has to stand against more defences than the depth pays for.
    pub is_thorough: bool,
    /// The node whose move of the principal variation is being looked for.
    pub pv_node: Option<NodeId>,
    /// The move that last worked at each ply. It often works against the next reply too.
    killers: [Option<Move>; DEEPEST_PLY + 1],
    visits: u64,
}

impl<'a> Searching<'a> for TacticalSearch<'a> {
    fn tree(&mut self) -> &mut SearchTree<'a> {
        &mut self.tree
    }
}

impl<'a> TacticalSearch<'a> {
    pub fn new(tree: SearchTree<'a>) -> TacticalSearch<'a> {
        let killers = [None; DEEPEST_PLY + 1];
        TacticalSearch {
            tree,
            hints: Vec::new(),
            guides: Vec::new(),
            is_thorough: false,
            pv_node: None,
            killers,
            visits: 0,
        }
    }

    /// A value of at least `target` is a lower bound for the side to move. A lower one is an upper
    /// bound, over the moves that this depth pays for.
    pub fn zero_window(&mut self, id: NodeId, target: Value, depth: Depth) -> Bound {
        if let Some(known) = self.known_value(id, target, depth) {
            return Ok(known);
        }
        self.count_visit()?;
        let value = self.below(id, |search| search.search_moves(id, target, depth))?;
        let node = &mut self.tree[id];
        node.last_result = Some(LastResult { target, depth, value });
        if value::is_mate(value) && (value >= target) == (value > 0) {
            node.proof = Some(value);
        }
        Ok(value)
    }

    /// MTD(f): the highest target that a zero-window search reaches, starting from a guess.
    pub fn mtdf(&mut self, guess: Value, mut test: impl FnMut(&mut Self, Value) -> Bound) -> Bound {
        let (mut reached, mut missed, mut target) = (-MATE, MATE, guess);
        while reached < target && target < missed {
            let value = test(self, target)?;
            if value < target {
                (missed, target) = (target, value.max(reached + 1));
            } else {
                (reached, target) = (target, value.max(value::next_above(target)).min(missed - 1));
            }
        }
        Ok(reached)
    }

    pub fn value_of_root_move(&mut self, edge: usize, guess: Option<Value>, after: Depth) -> Bound {
        let guess = guess.unwrap_or(self.tree.root().material);
        self.mtdf(guess, |search, target| search.try_root_move(edge, target, after))
    }

    pub fn try_root_move(&mut self, edge: usize, target: Value, after: Depth) -> Bound {
        let root = self.tree.root;
        self.below(root, |search| search.try_edge(root, edge, target, after))
    }

    /// Makes a move and asks whether it reaches the target.
    pub fn try_edge(&mut self, id: NodeId, edge: usize, target: Value, after: Depth) -> Bound {
        let child = self.tree.child(id, edge)?;
        let value = value::backed_up(self.zero_window(child, value::negated(target), after)?);
        self.tree[id].edges[edge].value = Some(value);
        if value >= target {
            self.tree[id].best = Some((Choice::Edge(edge, after), value));
            self.killers[self.tree.ply().min(DEEPEST_PLY)] = Some(self.tree[id].edges[edge].chosen);
        }
        Ok(value)
    }

    /// The opponent's threat at a node, as the defence rules are shown it.
    pub fn threat_at(&mut self, id: NodeId, depth: f32) -> Option<Threat> {
        let passed = self.tree.pass(id).ok()??;
        let target = self.tree[passed].material + 1;
        let value = self.below(id, |search| search.zero_window(passed, target, Depth::even(depth)));
        (value.ok()? >= target).then(|| self.tree.threat_from(passed))
    }

    /// The first guide of a node, if it has been made and did no worse than any other move there.
    pub fn guided_edge(&self, id: NodeId) -> Option<usize> {
        let node = &self.tree[id];
        let guide = listed_for(&self.guides, node.position.key()).next()?;
        let best = node.edges.iter().map(|edge| edge.value).max()?;
        node.edges
            .iter()
            .position(|it| it.chosen == guide && it.child.is_some() && it.value >= best)
    }

    fn count_visit(&mut self) -> Result<(), Exhausted> {
        self.visits += 1;
        let is_late = self.visits.is_multiple_of(VISITS_BETWEEN_CLOCK_READS)
            && self.tree.budget.is_out_of_time();
        let is_circling = self.visits > VISITS_PER_NODE * self.tree.size() as u64;
        if is_late || is_circling { Err(Exhausted) } else { Ok(()) }
    }

    fn known_value(&self, id: NodeId, target: Value, depth: Depth) -> Option<Value> {
        if self.tree.is_repetition(id) {
            return Some(0);
        }
        let node = &self.tree[id];
        let settles = |&proof: &Value| (proof >= target) == (proof > 0);
        let repeats = |last: &LastResult| last.target == target && last.depth == depth;
        node.ending
            .or(node.proof.filter(settles))
            .or((target >= MATE).then_some(MATE - 1))
            .or(node.last_result.filter(repeats).map(|last| last.value))
            .or((self.tree.ply() >= DEEPEST_PLY).then_some(node.material))
    }

    fn search_moves(&mut self, id: NodeId, target: Value, depth: Depth) -> Bound {
        let key = self.tree[id].position.key();
        let guides: Vec<Move> = listed_for(&self.guides, key).collect();
        let hint = listed_for(&self.hints, key).next();
        let mut floor = -MATE;
        for guide in guides {
            floor = floor.max(self.try_unpaid(id, guide, target, depth)?);
            if floor >= target {
                return Ok(floor);
            }
        }
        let node = &self.tree[id];
        let value = if node.is_check {
            self.evade(id, target, depth)?
        } else if node.material >= target {
            self.hold(id, target, depth)?
        } else {
            self.attack(id, target, depth)?
        };
        match hint.filter(|_| value < target) {
            Some(hinted) => Ok(value.max(self.try_unpaid(id, hinted, target, depth)?)),
            None => Ok(value.max(floor)),
        }
    }

    fn try_unpaid(&mut self, id: NodeId, chosen: Move, target: Value, depth: Depth) -> Bound {
        let edge = self.tree[id].edge_for(chosen);
        self.try_edge(id, edge, target, depth.after(0.0))
    }

    /// Tries edges at their prices until one reaches the target.
    fn try_each(
        &mut self,
        id: NodeId,
        mut priced: Vec<(usize, f32)>,
        target: Value,
        depth: Depth,
        floor: Value,
    ) -> Bound {
        // In the principal variation the policy decides between moves that do equally well.
        let hash_move = self.tree[id].best_edge().filter(|_| !self.is_pv(id));
        if let Some(index) = priced.iter().position(|(edge, _)| Some(*edge) == hash_move) {
            priced[..=index].rotate_right(1);
        }
        let mut best = floor;
        for (edge, price) in priced {
            best = best.max(self.try_edge(id, edge, target, depth.after(price))?);
            if best >= target {
                break;
            }
        }
        Ok(best)
    }

    fn evade(&mut self, id: NodeId, target: Value, depth: Depth) -> Bound {
        let evasions = self.tree.picker(id).staged().attacks();
        let depth = depth.facing(evasions.len(), target <= 1 - LIKELY_MATE);
        let priced = depth.for_evasions(&evasions);
        let is_complete = priced.len() == evasions.len();
        let value = self.try_each(id, priced, target, depth, -MATE)?;
        if is_complete { Ok(value) } else { self.verify_mate(id, target, depth, value) }
    }

    fn attack(&mut self, id: NodeId, target: Value, depth: Depth) -> Bound {
        let material = self.tree[id].material;
        if self.may_cut_by_exchange(id, target, depth)
            && material + self.tree.sure_gain(id) >= target
        {
            return Ok(material + self.tree.sure_gain(id));
        }
        let is_for_mate = target - material > LIKELY_MATE / 2;
        let is_quiescent =
            depth.mover < DIRECT_DEPTH[usize::from(is_for_mate)] && id != self.tree.root;
        if !is_quiescent && let Some(value) = self.try_best_capture(id, target, depth)? {
            return Ok(value);
        }
        let (killer, picker) = (self.killers[self.tree.ply()], self.tree.picker(id));
        let attacks = if is_quiescent { picker.free() } else { picker.staged() }.attacks();
        let price = |attack: &Candidate| {
            let is_killer = killer == Some(self.tree[id].edges[attack.edge].chosen);
            Some((attack.edge, depth.for_attack(attack, target - material, is_killer)?))
        };
        let priced = attacks.iter().filter_map(price).collect();
        // Delta pruning: captures too small for the target are not tried, but the bound allows for them.
        let gains = attacks.iter().filter_map(|attack| attack.free_gain);
        let untried = gains.filter(|gain| material + gain < target).fold(0, Value::max);
        self.try_each(id, priced, target, depth, material + untried)
    }

    /// A cutoff by the best free move saves asking all the other rules.
    fn try_best_capture(
        &mut self,
        id: NodeId,
        target: Value,
        depth: Depth,
    ) -> Result<Option<Value>, Exhausted> {
        if self.is_pv(id) || self.tree[id].stage > Stage::Free {
            return Ok(None);
        }
        let (shortfall, free) =
            (target - self.tree[id].material, self.tree.picker(id).free().attacks());
        let best = free.first().filter(|best| best.free_gain >= Some(shortfall.min(MATING_GAIN)));
        let Some(best) = best else { return Ok(None) };
        let price = depth.for_attack(best, shortfall, false).unwrap_or(0.0);
        Ok(Some(self.try_edge(id, best.edge, target, depth.after(price))?)
            .filter(|&value| value >= target))
    }

    fn is_pv(&self, id: NodeId) -> bool {
        id == self.tree.root || self.pv_node == Some(id)
    }

    /// Where the opponent has no depth left for a trap, a winning capture need not be made. Those
    /// of the principal variation must be, and so must a threat's, for the defence rules to see it.
    /// A thorough search shows its answer to each first reply.
    fn may_cut_by_exchange(&self, id: NodeId, target: Value, depth: Depth) -> bool {
        let node = &self.tree[id];
        let is_needed = self.pv_node == Some(id)
            || node.is_passed
            || self.tree.ply() <= if self.is_thorough { 3 } else { 1 };
        !is_needed && depth.opponent < DEPTH_FOR_A_TRAP && target - node.material < MATING_GAIN
    }

    fn hold(&mut self, id: NodeId, target: Value, depth: Depth) -> Bound {
        let mut value = self.tree[id].material;
        if let Some(opponent) = self.null_move_depth(id, target, depth)
            && let Some(passed) = self.tree.pass(id)?
        {
            let after = Depth { mover: opponent, opponent: depth.mover * NULL_MOVE_SHARE };
            let after_pass = self.zero_window(passed, value::negated(target), after)?;
            value = value::backed_up(after_pass).min(value);
            if value < target {
                let threat = self.tree.threat_from(passed);
                let defences = self.tree.picker(id).staged().defences(threat);
                let mut defended =
                    self.try_each(id, depth.for_defences(&defences), target, depth, value)?;
                if self.is_thorough && (1 - LIKELY_MATE..target).contains(&defended) {
                    let more = self
                        .further_defences(id, &defences)
                        .into_iter()
                        .map(|edge| (edge, 0.0))
                        .collect();
                    defended = self.try_each(id, more, target, depth, defended)?;
                }
                return self.verify_mate(id, target, depth, defended);
            }
        }
        if depth.opponent >= DEPTH_FOR_A_TRAP && self.may_be_in_zugzwang(id) {
            value = self.verify_stand_pat(id, target, depth)?.min(value);
        }
        if value >= target {
            self.tree[id].best = Some((Choice::StandPat, value));
        }
        Ok(value)
    }

    /// The opponent's depth after a null move, unless the mover may stand pat without one.
    fn null_move_depth(&mut self, id: NodeId, target: Value, depth: Depth) -> Option<f32> {
        let (book, node) = (self.tree.book, &self.tree[id]);
        let margin = (node.material - target).min(MATING_GAIN - 1);
        let is_planned =
            node.waiting.iter().any(|it| it.gain > margin && it.after_any_reply(book).is_some());
        if is_planned || self.tree.ply() == 1 || self.tree.danger(id) > margin {
            Some(depth.opponent)
        } else {
            Some(depth.opponent - UNFORESEEN_THREAT_COST).filter(|left| *left >= 0.0)
        }
    }

    fn may_be_in_zugzwang(&self, id: NodeId) -> bool {
        self.tree.ply() > 0
            && self.tree[id].legal_count <= FEW_MOVES
            && self.tree.measure(id, self.tree.book.short_of_moves.as_ref()) > 0
    }

    /// Standing pat takes a spare move for granted. A side that may have none must show one.
    fn verify_stand_pat(&mut self, id: NodeId, target: Value, depth: Depth) -> Bound {
        let moves = self.tree.picker(id).quiet_moves().into_iter().map(|(chosen, _)| chosen);
        let moves = moves.filter(|&chosen| !is_underpromotion(chosen));
        let priced = moves.map(|chosen| (self.tree[id].edge_for(chosen), 0.0)).collect();
        let depth = Depth { opponent: depth.opponent - ZUGZWANG_COST, ..depth };
        let value = self.try_each(id, priced, target, depth, -MATE)?;
        if value < target
            && let Some(passed) = self.tree.pass(id)?
        {
            // The null move must face as much depth as the moves did, or it would only seem better.
            let after_pass = self.zero_window(passed, value::negated(target), depth.after(0.0))?;
            let kept = (value::backed_up(after_pass) >= target).then_some(target);
            self.tree[id].kept_by_passing = self.tree[id].kept_by_passing.max(kept);
        }
        Ok(value)
    }

    /// A mate counts as proved only when every legal move has been answered. Until the target asks
    /// for that, one that the likely moves run into is only a likely mate.
    fn verify_mate(&mut self, id: NodeId, target: Value, depth: Depth, value: Value) -> Bound {
        if value > -LIKELY_MATE || value >= target {
            return Ok(value);
        } else if target > -LIKELY_MATE {
            return Ok(-LIKELY_MATE);
        }
        let legal = self.tree.moves_at(id).into_iter();
        let priced = legal.map(|it| (self.tree[id].edge_for(it), depth.mover.max(0.0))).collect();
        self.try_each(id, priced, target, depth, -MATE)
    }

    /// The likely ones where a script has a reply; and after its first move all, unless it has looked at several.
    fn further_defences(&mut self, id: NodeId, defences: &[Candidate]) -> Vec<usize> {
        // The path holds the node itself by now.
        let (key, ply) = (self.tree[id].position.key(), self.tree.ply() - 1);
        let likely = defences.iter().filter(|it| it.cost <= THOROUGH_DEFENCE_COST);
        match listed_for(&self.guides, key).count() {
            0 | 1 if ply == 1 => {
                self.tree.moves_at(id).into_iter().map(|it| self.tree[id].edge_for(it)).collect()
            }
            1.. if ply % 2 == 1 => likely.map(|it| it.edge).collect(),
            _ => Vec::new(),
        }
    }
}

/// The hints or the guides of one position.
fn listed_for(moves: &[(u64, Move)], key: u64) -> impl Iterator<Item = Move> {
    moves.iter().filter(move |it| it.0 == key).map(|it| it.1)
}
