//! Turns a puzzle, a study or a move of a game into training samples for the planner's weights.

use stratagem_core::{Budget, Position, exchange};
use stratagem_planner::Scripts;
use stratagem_planner::{Planner, Sampler};
use stratagem_rules::Rulebook;
use stratagem_rules::model::Occasion;

use super::Sample;
use crate::suite::{Answer, Problem};
use crate::tune::expected_score;

/// For finding the threats and refutations along one puzzle's line.
const NODES_PER_PUZZLE: u64 = 300;
/// With a larger lead than this, in centipawns, the choice of a move says little.
const DECIDED_LEAD: i32 = 900;
/// In centipawns.
const COMBINATIONS_GAIN: i32 = 200;
/// The target is flatter than a game's expected score, so that it still tells good leads apart.
const STUDY_SCALE: f32 = 0.6;

/// One problem's samples for an occasion. With none named, a study, which has a score, gives those
/// of manoeuvres and the outlook, a move of a game that of strategy, and a puzzle the tactical ones.
pub fn samples(
    book: &Rulebook,
    scripts: &mut dyn Scripts,
    problem: &Problem,
    occasion: Option<Occasion>,
) -> Vec<Sample> {
    let mut sampler = sampler_at(book, scripts, &problem.position);
    let mut at_root = |occasion| root_sample(&mut sampler, problem, occasion);
    let mut samples = match (occasion, problem.score, &problem.answer) {
        (Some(Occasion::Attack | Occasion::Defence | Occasion::Evasion), ..) => {
            sampler.tactics(problem.answer.line())
        }
        (Some(Occasion::Combination), ..) => combination_samples(book, scripts, problem),
        (Some(occasion), ..) => Vec::from_iter(at_root(occasion)),
        (None, Some(_), _) => {
            [Occasion::Manoeuvre, Occasion::Outlook].into_iter().filter_map(at_root).collect()
        }
        (None, None, Answer::Played(_)) => Vec::from_iter(at_root(Occasion::Strategy)),
        (None, None, _) => sampler.tactics(problem.answer.line()),
    };
    samples.retain(|sample| {
        let has_choice = sample.right.is_some() && sample.options.len() > 1;
        occasion.is_none_or(|wanted| wanted == sample.occasion)
            && (sample.occasion.has_rival() || has_choice)
    });
    samples
}

fn sampler_at<'a>(
    book: &'a Rulebook,
    scripts: &'a mut dyn Scripts,
    position: &Position,
) -> Sampler<'a> {
    Planner::new(book, scripts, position, Budget::of_nodes(NODES_PER_PUZZLE)).into()
}

/// A puzzle holds a combination at each of the solver's turns. A study holds one if its score is well
/// above the material in hand, and a game is taken to hold none.
fn combination_samples(
    book: &Rulebook,
    scripts: &mut dyn Scripts,
    problem: &Problem,
) -> Vec<Sample> {
    let holds_one = match problem.score {
        Some(score) => {
            score >= 100 * material_in_hand(&problem.position).max(0) + COMBINATIONS_GAIN
        }
        None => !matches!(problem.answer, Answer::Played(_)),
    };
    let (mut position, mut samples) = (problem.position.clone(), Vec::new());
    for turn in problem.answer.line().chunks(2) {
        // Only puzzles have a history, which must not give them away.
        let bare = Position::from(position.chess().clone());
        let mut sampler = sampler_at(book, scripts, &bare);
        samples.extend(sampler.combination(holds_one));
        position = turn.iter().fold(position, |position, &played| position.play(played));
    }
    samples
}

/// In pawns, after the best capture.
fn material_in_hand(position: &Position) -> i32 {
    let gains =
        position.legal_moves().into_iter().map(|legal| exchange::of_legal(position.board(), legal));
    exchange::balance(position.board(), position.turn()) + gains.fold(0, i32::max)
}

/// For the occasions that learn from the problem's own position alone.
fn root_sample(sampler: &mut Sampler, problem: &Problem, occasion: Occasion) -> Option<Sample> {
    let is_open = problem.score.is_none_or(|score| score.abs() < DECIDED_LEAD);
    let right = problem.answer.line().first().copied().filter(|_| is_open);
    let target = problem.score.map(|score| expected_score(score as f32 * STUDY_SCALE));
    match occasion {
        Occasion::Manoeuvre => Some(sampler.manoeuvre(right?)),
        Occasion::Strategy => sampler.strategy(right?),
        Occasion::Goal => Some(sampler.goal(right?)),
        Occasion::Outlook => Some(sampler.outlook(target?)),
        Occasion::Balance => Some(sampler.balance(target?)),
        Occasion::Attack | Occasion::Defence | Occasion::Evasion | Occasion::Combination => None,
    }
}
