//! Asks for mate outright, on a share of the nodes. A king with few replies can be chased much
//! further than the rounds would go.

use stratagem_core::Exhausted;

use super::Explorer;
use super::effort::Effort;
use super::rounds::{GREATEST_EFFORT, Standing};
use super::value::{self, LIKELY_MATE, Value};

const SHARE_OF_NODES: f32 = 0.25;
const EFFORT_STEP: f32 = 0.5;
/// The defender needs little, since the proof tries all his moves anyway.
const DEFENDERS_EFFORT: f32 = 2.0;
const PROOF_ATTEMPTS: usize = 6;
const PROOF_EFFORT_STEP: f32 = 1.5;

/// How far the hunt has gone.
#[derive(Default)]
pub(super) struct Hunt {
    effort: f32,
    nodes: u64,
}

impl Explorer<'_> {
    /// Hunts on until it has had its share of the nodes, or has proved a mate.
    pub(super) fn hunt(&mut self, hunt: &mut Hunt) -> Result<Option<Standing>, Exhausted> {
        while hunt.effort < GREATEST_EFFORT
            && (hunt.nodes as f32) < SHARE_OF_NODES * self.budget.spent() as f32
        {
            hunt.effort += EFFORT_STEP;
            let (before, effort) =
                (self.budget.spent(), Effort { mover: hunt.effort, opponent: DEFENDERS_EFFORT });
            for candidate in self.attacks(self.root) {
                let Some(price) = effort.for_attack(&candidate, LIKELY_MATE, false) else {
                    continue;
                };
                if let Some((value, after)) =
                    self.prove_mate(candidate.edge, effort.after(price))?
                {
                    return Ok(Some(Standing::new(value, &candidate, after, self.round)));
                }
            }
            hunt.nodes += self.budget.spent() - before;
        }
        Ok(None)
    }

    /// A move that mates against the likely defences earns more effort for answering the rest.
    fn prove_mate(
        &mut self,
        edge: usize,
        mut after: Effort,
    ) -> Result<Option<(Value, Effort)>, Exhausted> {
        for _ in 0..PROOF_ATTEMPTS {
            if self.try_root_move(edge, LIKELY_MATE, after)? < LIKELY_MATE {
                break;
            }
            let value = self.try_root_move(edge, value::next_above(LIKELY_MATE), after)?;
            if value::is_mate(value) && value > 0 {
                return Ok(Some((value, after)));
            }
            after.opponent += PROOF_EFFORT_STEP;
        }
        Ok(None)
    }
}
