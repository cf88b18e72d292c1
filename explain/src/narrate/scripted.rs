//! Between scripts and narrations: a script's words in an account, and an account as a script's plan.

use stratagem_core::Position;
use stratagem_planner::{Basis, ScriptPlan, Searched};

use super::{Aim, Narration, Narrator, PlanIdea, add_new};
use crate::Branch;
use crate::evidence::Combination;

/// The motifs that are read off a line, and need no rule.
const LINE_MOTIFS: [&str; 4] = ["sacrifice", "zugzwang", "perpetualCheck", "stalemate"];

impl Narrator<'_> {
    /// A motif that we can recognise is told only where the check has found it too. One that only the
    /// script knows is its name for the plan, and stands unless the move loses.
    pub(super) fn add_script_words(&self, searched: &Searched, narration: &mut Narration) {
        let loses = searched.outcome.is_loss() && searched.expectation.is_none();
        if let Some(line) =
            searched.line.as_ref().filter(|_| loses && searched.basis == Basis::Checked)
        {
            let loss =
                Combination::new(&self.tree.root().position, &line.moves(), searched.outcome);
            narration.rejected = Some((loss, false));
        }
        let said = self.tree.script_words(self.tree.root, narration.chosen());
        let Some(said) = said.filter(|_| !loses) else { return };
        let deed = Some(said.words.clone()).filter(|words| !words.is_empty());
        if deed.is_some() {
            narration.aim = Some(Aim::motive(&said.author, None, deed));
        }
        if !said.idea.is_empty() {
            narration.idea = vec![PlanIdea::from(said.idea.clone())];
        }
        let found = std::mem::take(&mut narration.motifs);
        let stands = |motif: &&String| found.contains(motif) || !self.is_recognised(motif);
        add_new(
            &mut narration.motifs,
            said.motifs.iter().filter(stands).chain(&found).map(String::as_str),
        );
    }

    fn is_recognised(&self, motif: &str) -> bool {
        let of_rules = self.book.rules.iter().flat_map(|rule| &rule.motifs).map(String::as_str);
        motif.starts_with("mate")
            || of_rules.chain(LINE_MOTIFS).any(|it| it.eq_ignore_ascii_case(motif))
    }
}

/// With the words of each step, and every reply that was answered.
pub fn as_script_plan(position: &Position, narration: &Narration) -> ScriptPlan {
    let steps = &narration.steps;
    let tree = narration.tree.as_ref().filter(|it| it.main_line() == narration.line);
    let mut plan = tree
        .map_or_else(|| Branch::of_moves(position, &narration.line), Branch::clone)
        .as_script_plan()
        .unwrap_or_default();
    let mut next = Some(&mut plan);
    for step in steps {
        let Some(plan) = next else { break };
        (plan.words, plan.rules) =
            (crate::english::plan::deed(step), Vec::from_iter(step.rule.clone()));
        next = plan.branches.first_mut().and_then(|reply| reply.branches.first_mut());
    }
    ScriptPlan {
        idea: crate::english::plan::idea(&narration.idea).unwrap_or_default(),
        motifs: narration.motifs.clone(),
        claim: Some(narration.claim),
        rules: steps.iter().filter_map(|step| step.rule.clone()).collect(),
        ..plan
    }
}
