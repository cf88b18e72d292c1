//! What the planner returns. It is data: the `explain` crate has the words.

mod gather;
mod line;
mod outcome;
mod plans;

use serde::Serialize;
use shakmaty::Move;
use stratagem_rules::Rulebook;

pub(crate) use gather::{Findings, Gatherer};
pub(crate) use line::winning_captures;
pub use line::{Line, Ply, SideLine};
pub use outcome::{Claim, Draw, Outcome};
pub use plans::{LinePlan, LinePlans};

use crate::parameters::puct::CLEAR_Q;
use crate::{ForcingTree, OngoingPlan, Proposal, RuleInstance, ScriptPlan, TheirPlan, Tree};

#[derive(Debug)]
pub struct Analysis {
    /// Every position that was made. The lines point into it.
    pub tree: Tree,
    pub best: MoveAnalysis,
    /// The next best moves that have a plan. They have had a look for tactics at most.
    pub alternatives: Vec<MoveAnalysis>,
    /// What the opponent would win after a null move, unless that is a trifle beside our gain.
    pub threat: Option<Variation>,
    /// Our strategic plan before this move, unless the move wins something.
    pub ongoing: Option<OngoingPlan>,
    /// Where nothing is won and nothing threatened.
    pub their_plan: Option<TheirPlan>,
    /// What became of each move of the root that was proposed.
    pub fates: Vec<(Move, Fate)>,
    pub nodes: u64,
}

/// What is known of one move of the root.
#[derive(Debug)]
pub struct MoveAnalysis {
    pub chosen: Move,
    pub evidence: Evidence,
    /// For a move that neither wins nor loses: the strategic proposal behind it, and its plan after the move.
    pub strategy: Option<(Proposal, OngoingPlan)>,
}

#[derive(Debug)]
pub enum Evidence {
    Advice(ForcingTree),
    Search(Box<Searched>),
    /// The plans that propose the move, with no look at the replies.
    Rules(LinePlans),
}

/// What the tactical search and PUCT found of a move.
#[derive(Debug)]
pub struct Searched {
    pub basis: Basis,
    /// Whether a rule or a knowledge source proposed it.
    pub is_proposed: bool,
    pub outcome: Outcome,
    /// The principal variation, if it shows what it is worth.
    pub line: Option<Line>,
    /// Those that the line bears out if it wins, or else those of the move alone.
    pub plans: LinePlans,
    /// PUCT's line, where nothing is won by force and no loss is borne out.
    pub expectation: Option<Expectation>,
    /// The line in which a sacrifice that the principal variation declines is accepted.
    pub acceptance: Option<Variation>,
    /// For each capture of the moved piece that has an answer, the plans of that answer.
    pub answered_captures: Vec<LinePlans>,
    /// A move that tempts and fails, and whether it is the plan's own point played too soon.
    pub temptation: Option<(Variation, bool)>,
    /// The goal player's plan, if it chose this move.
    pub goal: Option<ScriptPlan>,
}

/// A line with what it comes to, and the plans on its edges.
#[derive(Debug, Clone)]
pub struct Variation {
    pub line: Line,
    pub outcome: Outcome,
    pub plans: LinePlans,
}

/// PUCT's principal variation. Nothing in it is proved.
#[derive(Debug)]
pub struct Expectation {
    pub line: Line,
    /// From -1 for a loss to 1 for a win.
    pub q: f32,
    pub plans: LinePlans,
    /// Whether the root was judged as a calm position.
    pub is_calm: bool,
}

/// Why a move was chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// It did best of the moves that the tactical search tried.
    Tactics,
    /// No win is proved, and PUCT found it best.
    Puct,
    /// No plan stands, and no reply that the rules know wins anything against it.
    Safe,
    /// The budget ran out before any move was checked.
    Unchecked,
    /// Somebody asked about it.
    Asked,
    /// A script chose it, and has had its claim checked.
    Checked,
}

/// Why a move was not chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    NeverProposed,
    RankedTooLow,
    /// It was tried with ample depth, and found no better than the move played.
    Refuted,
    OutOfNodes,
}

impl MoveAnalysis {
    pub fn claim(&self) -> Claim {
        match &self.evidence {
            Evidence::Advice(tree) => tree.claim,
            Evidence::Search(searched) => searched.outcome.claim(),
            Evidence::Rules(_) => Claim::None,
        }
    }

    /// The plan on the move's edge.
    pub fn plan(&self) -> Option<&RuleInstance> {
        let strategic = self.strategy.as_ref().map(|(proposal, _)| proposal.plan.current());
        strategic.or_else(|| match &self.evidence {
            Evidence::Advice(tree) => tree.steps.first(),
            Evidence::Rules(plans) => plans.at(0).next(),
            Evidence::Search(searched) => match &searched.expectation {
                Some(expectation) => expectation.plans.at(0).next(),
                None => searched.plans.at(0).next().filter(|_| searched.is_planned()),
            },
        })
    }

    /// Whether a plan with pieces of its own is behind a move that claims no gain.
    pub fn has_quiet_plan(&self, book: &Rulebook) -> bool {
        !self.claim().is_tactical()
            && self.plan().is_some_and(|it| it.pieces(book).next().is_some())
    }
}

impl Searched {
    /// Whether the move was proposed, and did best in the tactical search.
    pub fn is_planned(&self) -> bool {
        self.basis == Basis::Tactics && self.is_proposed
    }

    /// Whether the move was checked, and neither wins nor loses anything as far as is known.
    pub fn is_level(&self) -> bool {
        let is_level = matches!(self.outcome, Outcome::Even | Outcome::Unknown);
        self.basis != Basis::Unchecked && (is_level || self.expectation.is_some())
    }
}

impl Expectation {
    pub fn looks_winning(&self) -> bool {
        self.q >= CLEAR_Q
    }

    pub fn looks_losing(&self) -> bool {
        self.q <= -CLEAR_Q
    }
}
