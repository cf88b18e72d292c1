//! Tells strategy: the plan behind a quiet move, how far plans have come, and the opponent's plan.

use shakmaty::Move;
use stratagem_core::Tracker;
use stratagem_core::notation::{numbered, origin, role_name, side_name, unnumbered};
use stratagem_planner::{
    Analysis, Assessment, Claim, Failure, OngoingPlan, PlanStatus, Proposal, TheirPlan,
};
use stratagem_rules::Rulebook;
use stratagem_rules::pattern::AttackTables;

use super::reasons::capitalised;
use super::{Narration, Narrator, Phase, PlanPiece, PlanProgress, Remark, Wording};

/// "bring the knight to d5", as it was said at the start.
pub(crate) fn aim_of(
    book: &Rulebook,
    OngoingPlan { start: (position, first), .. }: &OngoingPlan,
) -> String {
    first.plan.chain[0].aim(book, &AttackTables::new(position.chess(), position.last_move()))
}

fn first_move(OngoingPlan { start: (position, first), .. }: &OngoingPlan) -> String {
    numbered(position.chess(), first.chosen)
}

impl Narrator<'_> {
    /// A move as a strategic plan's, if one proposes it.
    pub(super) fn strategic(
        &self,
        Assessment { chosen, strategy, .. }: &Assessment,
    ) -> Option<Narration> {
        let ((proposal, ongoing), root) = (strategy.as_ref()?, self.tree.root);
        let (first, tracker) =
            (&proposal.plan.chain[0], Tracker::of_game(&self.tree[root].position));
        let deed = match (ongoing.moves, ongoing.is_live()) {
            (1, false) => "is played",
            (1, true) => "begins a plan",
            (_, true) => "goes on with the plan",
            (_, false) => "completes the plan",
        };
        Some(Narration {
            is_planned: true,
            is_unproved: true,
            claim: Claim::Positional,
            motifs: first.rule(self.book).motifs.clone(),
            headline: format!("{} {deed} to {}.", self.name(*chosen), aim_of(self.book, ongoing)),
            idea: first.idea(self.book, &self.tree.tables(root)).map(|idea| capitalised(&idea)),
            steps: vec![self.told_by(root, *chosen, Some(proposal.plan.current()), &tracker)],
            ..Narration::bare(*chosen)
        })
    }

    /// Adds how our plans stand once the move is made, and the opponent's plan, unless it wins something.
    pub(super) fn add_context(
        &self,
        analysis: &Analysis,
        assessment: &Assessment,
        narration: &mut Narration,
    ) {
        if narration.is_tactical() {
            return;
        }
        let is_strategic = narration.claim == Claim::Positional && narration.is_unproved;
        let behind = assessment.strategy.as_ref().filter(|_| is_strategic);
        let is_carried_on = behind.is_some_and(|(proposal, _)| proposal.is_inherited);
        let behind = behind.filter(|(_, ongoing)| ongoing.is_lasting());
        let earlier = analysis.ongoing.as_ref().filter(|_| !is_carried_on);
        narration.progress.extend(earlier.map(|it| self.fate_of_earlier(it, behind.is_some())));
        narration
            .progress
            .extend(behind.map(|(proposal, it)| self.progress_of_move(proposal, it.clone())));
        narration.their_plan =
            analysis.their_plan.as_ref().and_then(|it| self.their_plan(it, assessment.chosen));
    }

    fn fate_of_earlier(&self, earlier: &OngoingPlan, has_successor: bool) -> PlanProgress {
        let (phase, words) = match earlier.status {
            PlanStatus::Succeeded => (Phase::Succeeds, "has succeeded".to_owned()),
            PlanStatus::Failed(it) => {
                (Phase::Fails, format!("has failed: {}", self.cause(earlier, it)))
            }
            PlanStatus::Lapsed => {
                (Phase::Overtaken, "is given up, since other moves came first".to_owned())
            }
            PlanStatus::Live if has_successor => {
                (Phase::Overtaken, "is overtaken by this one".to_owned())
            }
            PlanStatus::Live => (Phase::Waits, format!("waits after {}", counted(earlier.moves))),
        };
        let (aim, opening) = (aim_of(self.book, earlier), first_move(earlier));
        self.progress(
            earlier,
            phase,
            Some(format!("The plan to {aim}, begun with {opening}, {words}.")),
        )
    }

    fn cause(&self, ongoing: &OngoingPlan, failure: Failure) -> String {
        match failure {
            Failure::Captured(Some(role), square) => {
                format!("the {} was taken on {square}", role_name(role))
            }
            Failure::Captured(None, square) => format!("one of its pieces was taken on {square}"),
            Failure::Condition => {
                ongoing.plan.chain[0].failure(self.book, &self.tree.tables(self.tree.root))
            }
            Failure::UnexpectedReply => "it counted on another reply".to_owned(),
        }
    }

    fn progress_of_move(&self, proposal: &Proposal, mut ongoing: OngoingPlan) -> PlanProgress {
        let began = format!("The plan began with {}", first_move(&ongoing));
        let (phase, text) = match (ongoing.moves, ongoing.is_live()) {
            (1, _) => (Phase::Begins, None),
            (moves, true) => {
                (Phase::Continues, Some(format!("{began}, and this is its move number {moves}.")))
            }
            (moves, false) => {
                (Phase::Succeeds, Some(format!("{began}, and has taken {moves} moves.")))
            }
        };
        // The pieces are named where they stand before the move.
        ongoing.plan = proposal.plan.clone();
        self.progress(&ongoing, phase, text)
    }

    fn progress(&self, ongoing: &OngoingPlan, phase: Phase, text: Option<String>) -> PlanProgress {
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
            text,
        }
    }

    /// It is worked out before our move, so one about a piece that that moves or takes is out of date.
    fn their_plan(
        &self,
        TheirPlan { node, proposal, ongoing }: &TheirPlan,
        chosen: Move,
    ) -> Option<Remark> {
        let is_touched = |piece| piece == origin(chosen) || piece == chosen.to();
        if proposal.plan.chain[0].pieces(self.book).any(is_touched) {
            return None;
        }
        let (chess, tables) = (self.tree[*node].position.chess(), self.tree.tables(*node));
        let (side, played) = (side_name(tables.turn), unnumbered(chess, proposal.chosen));
        let words = proposal
            .plan
            .current()
            .words(self.book, &tables)
            .map(|words| format!(", which {words}"));
        let intention = match ongoing {
            Some(held) => format!("can go on with the plan to {}", aim_of(self.book, held)),
            None => format!("could aim to {}", proposal.plan.chain[0].aim(self.book, &tables)),
        };
        let text = format!("{side} {intention}: {played}{}.", words.unwrap_or_default());
        Some(Remark { line: vec![proposal.chosen], text })
    }
}

fn counted(moves: u32) -> String {
    if moves == 1 { "that one move".to_owned() } else { format!("{moves} moves") }
}
