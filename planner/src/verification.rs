//! Settles what the chosen move can be said to win. Only the tactical search's lines make claims.

use crate::analysis::Findings;
use crate::parameters::puct::CLEAR_Q;
use crate::parameters::root::*;
use crate::search::{Depth, RootMove, TacticalSearch, pv};
use crate::tree::Searching;
use crate::value::{self, Value};
use crate::{Basis, Line, Planner};

impl Planner<'_> {
    /// What the tactical search's move can be said to be worth, if anything.
    pub(crate) fn trusted_value(
        &mut self,
        best: RootMove,
        edge: usize,
        after: Depth,
        expected: Option<&Line>,
    ) -> Option<Value> {
        // After failing low it is worth no more than the stronger defence left it, if it holds even that.
        let value = match best.has_failed_low {
            true => self.verified_value(edge, best.value, after)?.min(best.value),
            false => best.value,
        };
        // One pawn is within the search's error, unless a likely move has kept it for two iterations,
        // and that move takes something or PUCT's line wins the pawn too.
        let is_firm = best.cost <= LIKELY_COST
            && best.checked > best.since
            && !best.has_failed_low
            && expected.is_none_or(|line| line.plies[0].chosen.is_capture() || line.gain() > 0);
        (is_firm || value != self.search.tree.root().material + 1).then_some(value)
    }

    fn verified_value(&mut self, edge: usize, guess: Value, after: Depth) -> Option<Value> {
        let verify = |it: &mut TacticalSearch| it.value_of_root_move(edge, Some(guess), after);
        self.search.within_percent(VERIFYING_PERCENT, verify).ok()
    }

    /// PUCT's move may turn out to win by force, now that it is asked about.
    pub(crate) fn verified(&mut self, expected: (Line, f32)) -> Findings {
        let (chosen, material) = (expected.0.plies[0].chosen, self.search.tree.root().material);
        let edge = self.tree().root_edge(chosen);
        let proof = self.search.tree[expected.0.plies[0].to].proof.map(value::backed_up);
        if let Some(mate) = proof.filter(|&it| it > 0) {
            let (edge, mate) = self
                .search
                .within_percent(QUICKER_MATE_PERCENT, |it| quickest_mate(it, edge, mate));
            let line = pv::of_root_move(&mut self.search, edge, mate, SHALLOW);
            return Findings::new(Basis::Tactics, self.search.tree.root_move(edge), Some(line));
        }
        let settled = self.settle(edge, expected.1);
        let line =
            settled.map(|(value, after)| pv::of_root_move(&mut self.search, edge, value, after));
        let basis =
            if settled.is_some_and(|it| it.0 > material) { Basis::Tactics } else { Basis::Puct };
        Findings { expected: Some(expected), ..Findings::new(basis, chosen, line) }
    }

    /// The tactical search is told of PUCT's main moves, for both sides, and goes deeper while it
    /// finds less than the Q value promises.
    fn settle(&mut self, edge: usize, q: f32) -> Option<(Value, Depth)> {
        let (material, mut settled) = (self.search.tree.root().material, None);
        self.search.hints.extend(self.puct.main_moves(&self.search.tree));
        for after in VERIFICATION.1.map(|ours| Depth { mover: VERIFICATION.0, opponent: ours }) {
            let Some(value) = self.verified_value(edge, material + 2, after) else { break };
            settled = Some((value, after));
            if value > material + 1 || q < CLEAR_Q {
                break;
            }
        }
        // One pawn is within the search's error.
        settled.filter(|&(value, _)| value != material + 1 || q >= CLEAR_Q)
    }
}

/// PUCT stops at the first mate that it proves, which need not be the shortest.
fn quickest_mate(search: &mut TacticalSearch, edge: usize, mate: Value) -> (usize, Value) {
    let (root, mut best) = (search.tree.root, (edge, mate));
    let after = Depth { mover: VERIFICATION.0, opponent: VERIFICATION.1[0] };
    for attack in
        search.tree.picker(root).attacks().iter().filter(|it| it.cost <= QUICKER_MATE_COST)
    {
        match search.try_root_move(attack.edge, best.1 + 1, after) {
            Ok(value) if value > best.1 => best = (attack.edge, value),
            Ok(_) => {}
            Err(_) => break,
        }
    }
    best
}
