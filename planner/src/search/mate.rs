//! The mate search: the tactical search with mate as its target, on a share of the nodes. A king
//! with few replies can be chased much further than iterative deepening would go.

use stratagem_core::Exhausted;

use super::{Depth, TacticalSearch};
use crate::parameters::deepening::LAST_DEPTH;
use crate::parameters::mate::*;
use crate::tree::Candidate;
use crate::value::{self, LIKELY_MATE, Value};

#[derive(Default)]
pub(super) struct MateSearch {
    depth: f32,
    nodes: u64,
}

impl MateSearch {
    /// Goes on until it has had its share of the nodes, or has proved a mate with some depth after the move.
    pub fn run(
        &mut self,
        search: &mut TacticalSearch,
    ) -> Result<Option<(Candidate, Value, Depth)>, Exhausted> {
        while self.depth < LAST_DEPTH
            && (self.nodes as f32) < SHARE_OF_NODES * search.tree.budget.spent() as f32
        {
            self.depth += DEPTH_STEP;
            let (root, before) = (search.tree.root, search.tree.budget.spent());
            let depth = Depth { mover: self.depth, opponent: DEFENDERS_DEPTH };
            for attack in search.tree.picker(root).attacks() {
                if let Some(price) = depth.for_attack(&attack, LIKELY_MATE, false)
                    && let Some((value, after)) = prove(search, attack.edge, depth.after(price))?
                {
                    return Ok(Some((attack, value, after)));
                }
            }
            self.nodes += search.tree.budget.spent() - before;
        }
        Ok(None)
    }
}

/// A move that mates against the likely defences earns more depth for answering the rest.
pub(crate) fn prove(
    search: &mut TacticalSearch,
    edge: usize,
    mut after: Depth,
) -> Result<Option<(Value, Depth)>, Exhausted> {
    for _ in 0..PROOF_ATTEMPTS {
        if search.try_root_move(edge, LIKELY_MATE, after)? < LIKELY_MATE {
            break;
        }
        let value = search.try_root_move(edge, value::next_above(LIKELY_MATE), after)?;
        if value::is_mate(value) && value > 0 {
            return Ok(Some((value, after)));
        }
        after.opponent += PROOF_DEPTH_STEP;
    }
    Ok(None)
}
