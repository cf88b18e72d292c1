//! What the modes `mcts` and `practical` found of the moves that they compared, as data and words.

use serde::Serialize;
use shakmaty::Move;
use stratagem_core::Position;
use stratagem_core::notation::{coordinates, numbered, numbered_line};
use stratagem_search::Score;
use stratagem_search::mcts::RootMoveStats;
use stratagem_search::practical::{ChanceNode, OpponentReply};

use crate::Survey;

const MOST_MOVES_TOLD: usize = 5;
const LONGEST_LINE: usize = 6;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct VisitedMove {
    #[serde(rename = "move")]
    coordinates: String,
    visits: u32,
    prior: f32,
    value: Option<f32>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct SoundMove {
    #[serde(rename = "move")]
    coordinates: String,
    centipawns: i32,
    expected: f32,
    trap: Option<Trap>,
}

#[derive(Debug, Clone, Serialize)]
struct Trap {
    /// From the reply on.
    line: Vec<String>,
    chance: f32,
    centipawns: i32,
}

pub(crate) fn visits(position: &Position, survey: &Survey) -> Vec<VisitedMove> {
    let Survey::Visits(visited) = survey else { return Vec::new() };
    let written = |&RootMoveStats { played, visits, prior, value, .. }| VisitedMove {
        coordinates: coordinates(position.chess(), played),
        visits,
        prior,
        value: (visits > 0).then_some(value),
    };
    visited.iter().map(written).collect()
}

pub(crate) fn prospects(position: &Position, survey: &Survey) -> Vec<SoundMove> {
    let Survey::Prospects(prospects) = survey else { return Vec::new() };
    let written = |&played: &Move| coordinates(position.chess(), played);
    let sound_move = |prospect: &ChanceNode| SoundMove {
        coordinates: written(&prospect.report.line[0]),
        centipawns: prospect.report.score.normalised(),
        expected: prospect.expected(),
        trap: prospect.trap().map(|reply| Trap {
            line: reply.line.iter().map(written).collect(),
            chance: reply.probability,
            centipawns: shown_loss(reply),
        }),
    };
    prospects.iter().map(sound_move).collect()
}

/// By how much the normalised score falls.
fn shown_loss(reply: &OpponentReply) -> i32 {
    Score(reply.score + reply.loss).normalised() - Score(reply.score).normalised()
}

/// Each with its label, which is empty where the last one goes on.
pub(crate) fn lines(position: &Position, survey: &Survey) -> Vec<(&'static str, String)> {
    let name = |played| numbered(position.chess(), played);
    match survey {
        Survey::None => Vec::new(),
        Survey::Visits(visited) => {
            let told = visited.iter().take(MOST_MOVES_TOLD).filter(|it| it.visits > 0);
            under("Visits", told.map(|it| format!("{}: {}", name(it.played), of_visits(it))))
        }
        Survey::Prospects(prospects) => {
            let told = prospects.iter().map(|node| {
                let (report, expected) = (&node.report, node.expected());
                format!(
                    "{}: {} against best play, and {:.1}% of the points expected.",
                    name(report.line[0]),
                    report.score,
                    100.0 * expected
                )
            });
            let trap = prospects.first().map(|chosen| ("Trap", of_trap(position, chosen)));
            trap.into_iter().chain(under("Sound", told)).collect()
        }
    }
}

fn under(label: &'static str, lines: impl Iterator<Item = String>) -> Vec<(&'static str, String)> {
    std::iter::once(label).chain(std::iter::repeat("")).zip(lines).collect()
}

fn of_visits(visited: &RootMoveStats) -> String {
    let outlook = match visited.mate {
        Some(moves @ 1..) => format!("mate in {moves}"),
        Some(moves) => format!("mated in {}", -moves),
        None => format!("{:.0}% of the points", 50.0 + 50.0 * visited.value),
    };
    format!(
        "{}, for {outlook}. The network gave it a chance of {:.0}%.",
        visited.visits,
        100.0 * visited.prior
    )
}

fn of_trap(position: &Position, chosen: &ChanceNode) -> String {
    let Some(reply) = chosen.trap() else {
        return "None: no likely reply was seen to lose a pawn's worth.".to_owned();
    };
    let after = position.play(chosen.report.line[0]);
    let cost = match Score(reply.score).mate() {
        Some(moves @ ..0) => format!("allows mate in {}", -moves),
        _ => format!("costs {:.1} pawns", f64::from(shown_loss(reply)) / 100.0),
    };
    format!(
        "The natural {}, with a chance of {:.0}%, {cost}: {} (at depth {}).",
        numbered(after.chess(), reply.line[0]),
        100.0 * reply.probability,
        numbered_line(after.chess(), &reply.line[..reply.line.len().min(LONGEST_LINE)]),
        reply.depth
    )
}
