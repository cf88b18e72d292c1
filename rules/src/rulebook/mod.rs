//! The rule language: what scripts define, and its compiled form.

mod coaching;
mod forms;
mod knowledge;
mod options;
mod reason;
mod rule;
mod steps;
mod terms;
mod words;

pub use coaching::*;
pub use forms::RANKING_VERSION;
pub use knowledge::{Expression, Goal, Knowledge, PositionFeature, Rulebook, Source};
pub use reason::{ReasonKind, ReasonRule};
pub use rule::{Example, Gain, LONGEST_CHAIN, MOST_VARIABLES, Need, Purpose, Rule};
pub use steps::PlanStep;
pub use terms::{Term, Terms};
pub use words::{Words, piece_name, seen_by};

use crate::pattern::PatternError;

type Checked<T> = Result<T, PatternError>;

fn fail<T>(message: String) -> Checked<T> {
    Err(PatternError(message))
}
