//! Who picks the move, and with how much effort.

use std::fmt;
use std::time::Duration;

use stratagem_core::budget::deadline_after;
use stratagem_core::text::{quoted, suggestion};
use stratagem_core::{Budget, Stop};
use stratagem_planner::GOAL_PLAYER;
use stratagem_rules::Rulebook;
use stratagem_search::Weights;
use stratagem_search::endgame::Tablebases;
use stratagem_search::practical::opponent::{self, DEFAULT_RATING};

use crate::Books;
use crate::external::ExternalJudge;

/// The time for a position when nothing is limited. It leaves room within the promised second.
const DEFAULT_TIME: Duration = Duration::from_millis(900);
/// Enough for a few plies. A client that keeps its own reserve may say that nothing is left.
pub const SHORTEST: Duration = Duration::from_millis(1);
const BUILT_IN: [(&str, Mode); 6] = [
    ("hybrid", Mode::Hybrid),
    ("plans", Mode::Plans),
    (GOAL_PLAYER, Mode::Goals),
    ("search", Mode::Search),
    ("mcts", Mode::Mcts),
    ("practical", Mode::Practical),
];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Mode {
    /// Plans, audited by search; search where no plan stands.
    #[default]
    Hybrid,
    Plans,
    Goals,
    Search,
    Mcts,
    Practical,
    /// The planner that a script registered under this name.
    Script(String),
}

impl Mode {
    /// A name that is not built in is taken for a script's planner. See [`Mode::check`].
    pub fn named(name: &str) -> Mode {
        let built_in = BUILT_IN.into_iter().find(|(known, _)| *known == name);
        built_in.map_or_else(|| Mode::Script(name.to_owned()), |(_, mode)| mode)
    }

    /// Whether the alpha-beta has the last word on its moves.
    pub(crate) fn searches(&self) -> bool {
        matches!(self, Mode::Hybrid | Mode::Search | Mode::Practical)
    }

    pub fn check(&self, book: &Rulebook) -> Result<(), String> {
        match self {
            Mode::Script(name) if !book.planners.contains(name) => {
                let known: Vec<&str> = BUILT_IN
                    .iter()
                    .map(|(name, _)| *name)
                    .chain(
                        book.planners
                            .iter()
                            .map(String::as_str)
                            .filter(|&name| name != GOAL_PLAYER),
                    )
                    .collect();
                Err(format!(
                    "there is no mode {}: the modes are {}{}",
                    quoted(name),
                    known.join(", "),
                    suggestion(name, known.clone())
                ))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mode::Script(name) => out.write_str(name),
            _ => out.write_str(
                BUILT_IN.iter().find(|(_, mode)| mode == self).map_or("", |(name, _)| name),
            ),
        }
    }
}

/// A limit to the strength of play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Level {
    pub elo: u16,
    /// With the same seed, a position always gets the same move.
    pub seed: u64,
}

impl Level {
    pub const RATINGS: std::ops::RangeInclusive<u16> = opponent::RATINGS;

    /// One that plays differently each time.
    pub fn new(elo: u16) -> Result<Level, String> {
        let (least, most) = Level::RATINGS.into_inner();
        let level = Level::RATINGS.contains(&elo).then(|| Level { elo, seed: fastrand::u64(..) });
        level.ok_or_else(|| format!("a level is a rating from {least} to {most}"))
    }
}

#[derive(Debug, Clone, Default)]
pub struct Settings {
    pub mode: Mode,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    /// The deepest iteration of the search.
    pub depth: Option<u8>,
    pub weights: Weights,
    /// The opponent's rating, for the mode `practical`.
    pub opponent: Option<u16>,
    /// The name of a plan that `hybrid` follows for as long as it is sound.
    pub plan: Option<String>,
    /// It chooses the move in place of the mode, but not in analysis.
    pub level: Option<Level>,
    /// A review then also finds every move that would have done instead of an error, for a quiz.
    pub finds_sound_moves: bool,
    pub books: Books,
    pub tablebases: Tablebases,
    /// Gives the evidence for explanations and reviews, in place of our search.
    pub judge: Option<ExternalJudge>,
}

impl Settings {
    /// Whether the scripts have the mode and the plan, and the two go together.
    pub fn check(&self, book: &Rulebook) -> Result<(), String> {
        self.mode.check(book)?;
        match self.plan.as_deref().map(|name| book.coaching.plan_named(name)).transpose()? {
            Some(_) if self.mode != Mode::Hybrid => {
                Err(format!("only the mode hybrid follows a plan, and the mode is {}", self.mode))
            }
            _ => Ok(()),
        }
    }

    pub fn opponent_rating(&self) -> u16 {
        self.opponent.unwrap_or(DEFAULT_RATING)
    }

    /// The time limit, or the default if nothing is limited.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time.or(self.nodes.is_none().then_some(DEFAULT_TIME))
    }

    /// The budget for one position, starting now.
    pub fn budget(&self, stop: Stop) -> Budget {
        Budget::new(self.nodes, self.time_limit().and_then(deadline_after), stop)
    }
}
