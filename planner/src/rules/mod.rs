//! The rule language: what scripts define, and its compiled form.

mod forms;
mod knowledge;
mod options;
mod rule;
mod steps;
mod terms;
mod words;

pub use forms::RANKING_VERSION;
pub(crate) use knowledge::{Factor, Gauge};
pub use knowledge::{Knowledge, Rulebook, Source};
pub use rule::{Example, Purpose, Rule};
pub(crate) use rule::{Gain, MOST_VARIABLES, Need};
pub(crate) use steps::Step;
pub use terms::{Term, Terms};
pub(crate) use words::{Words, man_name};

use stratagem_rules::pattern::PatternError;

type Checked<T> = Result<T, PatternError>;

fn fail<T>(message: String) -> Checked<T> {
    Err(PatternError(message))
}
