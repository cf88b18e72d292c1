//! Checks a script's own tree. Its moves are tried first, and the rules add the defences that it left out.

use stratagem_core::Exhausted;

use crate::analysis::{Findings, Gatherer};
use crate::parameters::check::*;
use crate::search::{Depth, mate, pv};
use crate::tree::Searching;
use crate::value::{LIKELY_MATE, Value};
use crate::{Analysis, Basis, Claim, Line, Outcome, Planner, ScriptPlan};

/// What became of a script's claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    Fails,
    OutOfNodes,
}

impl Planner<'_> {
    /// What the plan's move comes to, and whether that is all that it claims. Only then are its words kept.
    pub fn check(mut self, author: &str, plan: &ScriptPlan) -> (Analysis, Verdict) {
        let chosen = plan.line[0];
        self.search.is_thorough = true;
        self.search.guides =
            plan.descendants().iter().map(|(it, _)| (it.key, it.line[0])).collect();
        let Some(claim) = plan.claim.filter(|it| it.is_tactical()) else {
            self.tree().note_words(author, plan);
            return (self.examine_as(Basis::Checked, chosen), Verdict::Holds);
        };
        match self.line_for(claim, plan) {
            Ok(Some((line, holds))) => {
                if holds {
                    self.tree().note_words(author, plan);
                }
                let findings = Findings::new(Basis::Checked, chosen, Some(line));
                (
                    Gatherer::new(self, None).of_search(findings, 0),
                    if holds { Verdict::Holds } else { Verdict::Fails },
                )
            }
            Ok(None) => (self.examine_as(Basis::Checked, chosen), Verdict::Fails),
            Err(Exhausted) => (self.examine_as(Basis::Checked, chosen), Verdict::OutOfNodes),
        }
    }

    /// The best play, if it wins as the claim says; and whether it wins as much, or as soon.
    fn line_for(
        &mut self,
        claim: Claim,
        plan: &ScriptPlan,
    ) -> Result<Option<(Line, bool)>, Exhausted> {
        let (root, edge) = (self.tree().root, self.tree().root_edge(plan.line[0]));
        self.tree().picker(root).attacks();
        for after in DEPTHS {
            let Some((value, after)) = self.value_for(claim, edge, after)? else { continue };
            let line = pv::of_root_move(&mut self.search, edge, value, after);
            let holds = match (claim, Outcome::of(&self.search.tree, &line)) {
                (Claim::Mate { moves }, Outcome::Mates(own)) => own <= moves,
                (Claim::Material { pawns }, Outcome::Wins(own)) => own >= pawns,
                (Claim::Material { .. }, Outcome::Mates(_) | Outcome::MatingAttack) => true,
                (Claim::Draw, Outcome::Draws(_)) => true,
                (_, outcome) if outcome.is_success() => false,
                _ => return Ok(None),
            };
            return Ok(Some((line, holds)));
        }
        Ok(None)
    }

    fn value_for(
        &mut self,
        claim: Claim,
        edge: usize,
        after: Depth,
    ) -> Result<Option<(Value, Depth)>, Exhausted> {
        let target = match claim {
            Claim::Mate { .. } => return mate::prove(&mut self.search, edge, after),
            Claim::Material { pawns } => {
                self.search.tree.root().material + pawns.min(LIKELY_MATE as u32 / 2) as Value
            }
            _ => 0,
        };
        let value = self.search.try_root_move(edge, target, after)?;
        Ok((value >= target).then_some((value, after)))
    }
}
