//! A chosen move with all its evidence, from which every form of output is made.

use serde::Serialize;
use shakmaty::Move;
use stratagem_core::{Position, exchange};
use stratagem_planner::{Claim, Fate};
use stratagem_search::mcts::RootMoveStats;
use stratagem_search::practical::ChanceNode;
use stratagem_search::{Report, Score};

use crate::Narration;

/// Who proposed a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// A rule or a script's planner, before search spoke.
    Plan,
    /// No plan stands. The goal player chose the move, or it is a safe one.
    Goal,
    /// Alpha-beta, the tree search or expectimax.
    Search,
    /// A Polyglot book.
    Book,
    /// An endgame table.
    Table,
    /// The user, who asked about this move.
    User,
}

/// The positions that were reached by a move or a pass.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Nodes {
    /// By the planner and by scripts.
    pub planner: u64,
    /// By the searches, and in reading the endgame tables.
    pub search: u64,
}

#[derive(Debug, Clone)]
pub struct Decision {
    pub narration: Narration,
    pub source: Source,
    pub nodes: Nodes,
    /// What search made of the move, where it ran.
    pub report: Option<Report>,
    /// The next best moves, from rank 2 on, where several lines were asked for.
    pub alternatives: Vec<Report>,
    /// Sentences on what search said of a plan, or the planner of a script's move.
    pub audit: Vec<String>,
    pub survey: Survey,
    /// In the mode `plans`: what became of each move that was proposed.
    pub fates: Vec<(Move, Fate)>,
}

/// The moves that a mode compared, the chosen one first.
#[derive(Debug, Clone)]
pub enum Survey {
    None,
    Visits(Vec<RootMoveStats>),
    Prospects(Vec<ChanceNode>),
}

impl Decision {
    pub fn new(narration: Narration, source: Source) -> Decision {
        let (nodes, report, alternatives, audit, fates) = Default::default();
        Decision {
            narration,
            source,
            nodes,
            report,
            alternatives,
            audit,
            survey: Survey::None,
            fates,
        }
    }

    /// The move and the play that is expected after it, which an interface shows and ponders on. A
    /// quiet plan says little of the reply, so there the line is search's.
    pub fn expected_line(&self) -> &[Move] {
        let own = &self.narration.line;
        let gives_way = own.len() < 2 || !self.narration.is_tactical();
        let searched = self.report.as_ref().map(|report| &report.line);
        searched.filter(|line| gives_way && line.len() > 1 && line[0] == own[0]).unwrap_or(own)
    }

    /// The decision in the figures of a search, for interfaces, which know no others. Where search
    /// did not run, the score is the material at the end of the plan.
    pub fn as_report(&self, position: &Position) -> Report {
        let Narration { line, claim, value, .. } = &self.narration;
        let pawns = value.unwrap_or_else(|| exchange::balance(position.board(), position.turn()));
        let by_material =
            || Report::without_search(Score(100 * pawns.clamp(-99, 99)), line.clone());
        let mut report = self.report.clone().unwrap_or_else(by_material);
        if let Claim::Mate { moves } = claim {
            report.score = report.score.max(Score::mating_in(*moves));
        }
        Report {
            line: self.expected_line().to_vec(),
            nodes: self.nodes.planner + self.nodes.search,
            ..report
        }
    }

    /// The verdict, the idea, each step of the plan and the audit, in a sentence or two each.
    pub fn sentences(&self) -> Vec<String> {
        let Narration { headline, idea, steps, .. } = &self.narration;
        let steps = steps.iter().map(|step| {
            let replies = step.replies.as_deref().unwrap_or_default();
            format!("{} {}. {replies}", step.numbered, step.words).trim_end().to_owned()
        });
        let opening = std::iter::once(headline).chain(idea).cloned();
        let progress = self.narration.progress.iter().filter_map(|progress| progress.text.clone());
        opening.chain(steps).chain(progress).chain(self.audit.iter().cloned()).collect()
    }

    /// The same for a proposal that search has not seen, which must not pass for an audited plan.
    pub fn sentences_before_search(&self) -> Vec<String> {
        let mut sentences = self.sentences();
        sentences[0].insert_str(0, "Before search: ");
        sentences
    }
}
