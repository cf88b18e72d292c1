//! The arbiter's answer.

use serde::Serialize;
use stratagem_planner::narrate::Account;
use stratagem_search::Report;

/// Who proposed a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Source {
    /// A rule or a script's planner, before search spoke.
    Plan,
    /// No plan stands, and the move is a safe one.
    Goal,
    /// Alpha-beta search.
    Search,
    /// The user, who asked about this move.
    User,
}

/// The positions that were reached by a move or a pass.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Nodes {
    /// By the explorer and by scripts.
    pub planner: u64,
    /// By alpha-beta.
    pub search: u64,
}

#[derive(Debug, Clone)]
pub struct Decision {
    pub account: Account,
    pub source: Source,
    pub nodes: Nodes,
    /// What search made of the move, where it ran.
    pub report: Option<Report>,
    /// Sentences on what search said of a plan, or the explorer of a script's move.
    pub audit: Vec<String>,
}
