//! Strategy: the plan behind a quiet move, how far plans have come, and the opponent's plan.

use shakmaty::Move;
use stratagem_core::notation::origin;
use stratagem_core::{Tracker, exchange};
use stratagem_planner::{
    Analysis, Claim, MoveAnalysis, OngoingPlan, PlanStatus, Proposal, TheirPlan,
};
use stratagem_rules::Rulebook;
use stratagem_rules::pattern::AttackTables;

use super::{
    Aim, Narration, Narrator, Phase, PlanIdea, PlanPiece, PlanProgress, TheirMove, Wording,
};

/// "bring the knight to d5", as it was said at the start.
fn aim_of(book: &Rulebook, OngoingPlan { start: (position, first), .. }: &OngoingPlan) -> String {
    first.plan.chain[0].aim(book, &AttackTables::new(position.chess(), position.last_move()))
}

/// For the plan of the move that is explained.
fn phase_of(ongoing: &OngoingPlan) -> Phase {
    match (ongoing.moves, ongoing.is_live()) {
        (1, _) => Phase::Begins,
        (_, true) => Phase::Continues,
        (_, false) => Phase::Succeeds,
    }
}

impl Narrator<'_> {
    /// A move as a strategic plan's, if one proposes it.
    pub(super) fn strategic(
        &self,
        MoveAnalysis { chosen, strategy, .. }: &MoveAnalysis,
    ) -> Option<Narration> {
        let ((proposal, ongoing), root) = (strategy.as_ref()?, self.tree.root);
        let (first, tracker) =
            (&proposal.plan.chain[0], Tracker::of_game(&self.tree[root].position));
        let rule = first.rule(self.book);
        let aim = Aim {
            phase: ongoing.is_lasting().then(|| phase_of(ongoing)),
            pieces: first.pieces(self.book).collect(),
            has_motif: !rule.motifs.is_empty(),
            is_lasting: ongoing.is_lasting(),
            is_motive: false,
            ..Aim::motive(
                rule.motifs.first().unwrap_or(&rule.name),
                Some(aim_of(self.book, ongoing)),
                None,
            )
        };
        Some(Narration {
            is_planned: true,
            is_unproved: true,
            claim: Claim::Positional,
            motifs: rule.motifs.clone(),
            aim: Some(aim),
            idea: Vec::from_iter(
                first.idea(self.book, &self.tree.tables(root)).map(PlanIdea::from),
            ),
            steps: vec![self.told_by(root, *chosen, Some(proposal.plan.current()), &tracker)],
            ..Narration::bare(*chosen)
        })
    }

    /// Adds how our plans stand once the move is made, and the opponent's plan, unless it wins something.
    pub(super) fn add_context(
        &self,
        analysis: &Analysis,
        analysed: &MoveAnalysis,
        narration: &mut Narration,
    ) {
        if narration.is_tactical() {
            return;
        }
        let is_strategic = narration.claim == Claim::Positional && narration.is_unproved;
        let behind = analysed.strategy.as_ref().filter(|_| is_strategic);
        let is_carried_on = behind.is_some_and(|(proposal, _)| proposal.is_inherited);
        let behind = behind.filter(|(_, ongoing)| ongoing.is_lasting());
        // One move alone does not show that a plan was meant.
        let earlier = analysis.ongoing.as_ref().filter(|it| !is_carried_on && it.moves > 1);
        narration.progress.extend(earlier.map(|it| self.fate_of_earlier(it, behind.is_some())));
        narration
            .progress
            .extend(behind.map(|(proposal, it)| self.progress_of_move(proposal, it.clone())));
        narration.their_plan =
            analysis.their_plan.as_ref().and_then(|it| self.their_plan(it, analysed.chosen));
    }

    fn fate_of_earlier(&self, earlier: &OngoingPlan, has_successor: bool) -> PlanProgress {
        let tables = self.tree.tables(self.tree.root);
        let (phase, failure) = match earlier.status {
            PlanStatus::Succeeded => (Phase::Succeeds, None),
            PlanStatus::Failed(it) => {
                (Phase::Fails, Some((it, earlier.plan.chain[0].failure(self.book, &tables))))
            }
            PlanStatus::Live if !has_successor => (Phase::Waits, None),
            PlanStatus::Lapsed | PlanStatus::Live => (Phase::Overtaken, None),
        };
        PlanProgress { failure, ..self.progress(earlier, phase) }
    }

    fn progress_of_move(&self, proposal: &Proposal, mut ongoing: OngoingPlan) -> PlanProgress {
        // The pieces are named where they stand before the move.
        ongoing.plan = proposal.plan.clone();
        PlanProgress { is_own: true, ..self.progress(&ongoing, phase_of(&ongoing)) }
    }

    fn progress(&self, ongoing: &OngoingPlan, phase: Phase) -> PlanProgress {
        let (instance, tracker) =
            (&ongoing.plan.chain[0], Tracker::of_game(&self.tree.root().position));
        PlanProgress {
            rule: instance.rule(self.book).name.clone(),
            aim: aim_of(self.book, ongoing),
            phase,
            moves: ongoing.moves,
            pieces: instance
                .pieces(self.book)
                .filter_map(|square| PlanPiece::new(&tracker, square))
                .collect(),
            start: (ongoing.start.0.clone(), ongoing.start.1.chosen),
            is_own: false,
            failure: None,
        }
    }

    /// It is worked out before our move, which may have spoilt it.
    fn their_plan(
        &self,
        TheirPlan { node, proposal, ongoing }: &TheirPlan,
        ours: Move,
    ) -> Option<TheirMove> {
        let (position, chosen) = (self.tree.root().position.play(ours), proposal.chosen);
        let is_touched = |piece| piece == origin(ours) || piece == ours.to();
        let stands = position.legal_moves().contains(&chosen)
            && exchange::of_legal(position.board(), chosen) >= 0
            && !proposal.plan.chain[0].pieces(self.book).any(is_touched);
        let tables = self.tree.tables(*node);
        let aim = match ongoing {
            Some(held) => aim_of(self.book, held),
            None => proposal.plan.chain[0].aim(self.book, &tables),
        };
        let words = proposal.plan.current().words(self.book, &tables).map(|words| words.text);
        stands.then_some(TheirMove {
            position,
            chosen,
            aim,
            words,
            is_under_way: ongoing.is_some(),
        })
    }
}
