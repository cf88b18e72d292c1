//! The arbiter's answer.

use serde::Serialize;
use shakmaty::Move;
use stratagem_core::{Position, exchange};
use stratagem_planner::narrate::{Account, Claim};
use stratagem_search::mcts::RootMoveStats;
use stratagem_search::practical::ChanceNode;
use stratagem_search::{Report, Score};

/// Who proposed a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Nodes {
    /// By the explorer and by scripts.
    pub planner: u64,
    /// By the searches, and in reading the endgame tables.
    pub search: u64,
}

#[derive(Debug, Clone)]
pub struct Decision {
    pub account: Account,
    pub source: Source,
    pub nodes: Nodes,
    /// What search made of the move, where it ran.
    pub report: Option<Report>,
    /// The next best moves, from rank 2 on, where several lines were asked for.
    pub alternatives: Vec<Report>,
    /// Sentences on what search said of a plan, or the explorer of a script's move.
    pub audit: Vec<String>,
    pub survey: Survey,
}

/// The moves that a mode compared, the chosen one first.
#[derive(Debug, Clone)]
pub enum Survey {
    None,
    Visits(Vec<RootMoveStats>),
    Prospects(Vec<ChanceNode>),
}

/// What the arbiter tells on the way to a decision.
#[derive(Debug, Clone)]
pub enum Progress {
    /// One line of a finished iteration of the main search.
    Iteration(Report),
    /// In analysis, what the rules or a script would play. Search has not seen it.
    Proposal(Box<Decision>),
}

impl Decision {
    /// The move and the play that is expected after it, which an interface shows and ponders on. A
    /// quiet plan says little of the reply, so there the line is search's.
    pub(crate) fn expected_line(&self) -> &[Move] {
        let own = &self.account.line;
        let gives_way = own.len() < 2 || !self.account.is_tactical();
        let searched = self.report.as_ref().map(|report| &report.line);
        searched.filter(|line| gives_way && line.len() > 1 && line[0] == own[0]).unwrap_or(own)
    }

    /// The decision in the figures of a search, for interfaces, which know no others. Where search
    /// did not run, the score is the material at the end of the plan.
    pub(crate) fn as_report(&self, position: &Position) -> Report {
        let Account { line, claim, value, .. } = &self.account;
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
    pub(crate) fn sentences(&self) -> Vec<String> {
        let Account { headline, idea, steps, .. } = &self.account;
        let steps = steps.iter().map(|step| {
            let replies = step.replies.as_deref().unwrap_or_default();
            format!("{} {}. {replies}", step.numbered, step.words).trim_end().to_owned()
        });
        let opening = std::iter::once(headline).chain(idea).cloned();
        let progress = self.account.progress.iter().filter_map(|progress| progress.text.clone());
        opening.chain(steps).chain(progress).chain(self.audit.iter().cloned()).collect()
    }

    /// The same for a [`Progress::Proposal`], which must not pass for an audited plan.
    pub(crate) fn sentences_before_search(&self) -> Vec<String> {
        let mut sentences = self.sentences();
        sentences[0].insert_str(0, "Before search: ");
        sentences
    }
}
