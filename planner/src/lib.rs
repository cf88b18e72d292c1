//! Plan-guided search: rules propose the moves, and four small searches check them in one tree.
//!
//! A [`Planner`] returns an [`Analysis`], which is data and has no words. It needs no interpreter,
//! and calls back through [`Scripts`] only for guards, knowledge sources and the goal player.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod analysis;
mod check;
mod features;
pub mod goals;
mod inspect;
mod ongoing;
mod parameters;
mod plan;
mod planner;
mod profile;
mod propose;
mod samples;
mod scripts;
mod search;
mod strategy;
mod tree;
mod turns;

pub mod value;
mod verification;

pub use analysis::{
    Analysis, Basis, Claim, Draw, Evidence, Expectation, Fate, Line, LinePlan, LinePlans,
    MoveAnalysis, Outcome, Ply, Searched, SideLine, Variation,
};
pub use check::Verdict;
pub use features::position_feature;
pub use inspect::{Inspector, Surveyed};
pub use ongoing::{Failure, OngoingPlan, PlanStatus};
pub use plan::{Plan, RuleInstance};
pub use planner::Planner;
pub use profile::RuleCost;
pub use propose::{Proposal, arguments_of, unmet_needs};
pub use samples::{Place, Sample, Sampler};
pub use scripts::{GOAL_PLAYER, NoScripts, ScriptPlan, ScriptWords, Scripts};
pub use search::ForcingTree;
pub use strategy::TheirPlan;
pub use tree::{Edge, Node, NodeId, Tree};
