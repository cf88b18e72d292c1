//! Turns a puzzle, a study or a move of a game into training samples for the planner's weights.

use shakmaty::Move;
use stratagem_core::{Budget, Position, exchange};
use stratagem_planner::Scripts;
use stratagem_planner::{Place, Planner, Sampler};
use stratagem_rules::Rulebook;
use stratagem_rules::model::Occasion;
use stratagem_search::Score;

use super::Sample;
use crate::study::share;
use crate::suite::{Answer, Problem};

/// For finding the threats and refutations along one puzzle's line.
const NODES_PER_PUZZLE: u64 = 300;
/// With a larger lead than this, in centipawns, the choice of a move says little, unless it mates.
const DECIDED_LEAD: i32 = 900;
/// In centipawns.
const COMBINATIONS_GAIN: i32 = 200;

/// One problem's samples for an occasion. With none named, a study, which has a score, gives those
/// of manoeuvres and the outlook, a move of a game that of strategy, and a puzzle the tactical ones.
pub fn samples(
    book: &Rulebook,
    scripts: &mut dyn Scripts,
    problem: &Problem,
    occasion: Option<Occasion>,
) -> Vec<Sample> {
    use Occasion::*;
    let position = &problem.position;
    let mut samples = match (occasion, problem.score, &problem.answer) {
        (Some(Manoeuvre), None, Answer::Line(_)) => solution_samples(book, scripts, problem),
        (Some(Combination), ..) => combination_samples(book, scripts, problem),
        (Some(occasion @ (Manoeuvre | Outlook | Repair | Aftermath | Prospect)), ..) => {
            study_samples(book, scripts, std::slice::from_ref(problem), &[occasion])
        }
        (None, Some(_), _) => {
            study_samples(book, scripts, std::slice::from_ref(problem), &[Manoeuvre, Outlook])
        }
        (Some(Strategy | Goal | Balance), ..) | (None, None, Answer::Played(_)) => {
            let sampler = sampler_at(book, scripts, position);
            Vec::from_iter(root_sample(sampler, problem, occasion.unwrap_or(Strategy)))
        }
        (Some(Attack | Defence | Evasion) | None, ..) => tactical_samples(book, scripts, problem),
    };
    samples.retain(|it| occasion.is_none_or(|wanted| wanted == it.occasion) && teaches(it));
    samples
}

/// The line is met with the plans that are under way. Each of its turns may also be asked as a bare FEN.
fn tactical_samples(book: &Rulebook, scripts: &mut dyn Scripts, problem: &Problem) -> Vec<Sample> {
    let mut samples = sampler_at(book, scripts, &problem.position).tactics(problem.answer.line());
    for (position, right) in problem.turns() {
        samples.push(sampler_at(book, scripts, &position).attack(right));
    }
    samples
}

/// The same for the policy of manoeuvres, which would learn to shun sacrifices from studies alone.
fn solution_samples(book: &Rulebook, scripts: &mut dyn Scripts, problem: &Problem) -> Vec<Sample> {
    let (line, mut sampler) = (problem.answer.line(), sampler_at(book, scripts, &problem.position));
    let along = |ply| sampler.reach(&line[..ply]).map(|place| sampler.manoeuvre(place, line[ply]));
    let mut samples: Vec<Sample> = (1..line.len()).filter_map(along).collect();
    for (position, right) in problem.turns() {
        let mut sampler = sampler_at(book, scripts, &position);
        samples.extend(sampler.reach(&[]).map(|root| sampler.manoeuvre(root, right)));
    }
    samples
}

fn teaches(sample: &Sample) -> bool {
    sample.occasion.has_rival() || (sample.right.is_some() && sample.options.len() > 1)
}

/// The samples of some studies that begin at one position, and so can share the surveys on their way.
pub fn study_samples(
    book: &Rulebook,
    scripts: &mut dyn Scripts,
    studies: &[Problem],
    occasions: &[Occasion],
) -> Vec<Sample> {
    let Some(first) = studies.first() else { return Vec::new() };
    let (mut sampler, mut samples) = (sampler_at(book, scripts, way_to(first).0), Vec::new());
    for study in studies {
        let Some(place) = sampler.reach(&way_to(study).1) else { continue };
        samples.extend(
            occasions.iter().filter_map(|&it| study_sample(&mut sampler, place, study, it)),
        );
    }
    samples.retain(teaches);
    samples
}

/// Only a study's history is a line of search. That of a puzzle or a game is just the past.
fn way_to(problem: &Problem) -> (&Position, Vec<Move>) {
    if problem.score.is_some() { problem.position.game() } else { (&problem.position, Vec::new()) }
}

fn study_sample(
    sampler: &mut Sampler,
    place: Place,
    study: &Problem,
    occasion: Occasion,
) -> Option<Sample> {
    let mates_in = study.score.and_then(|score| Score(score).mate()).filter(|&moves| moves > 0);
    match occasion {
        Occasion::Manoeuvre => {
            let is_open =
                mates_in.is_some() || study.score.is_none_or(|it| it.abs() < DECIDED_LEAD);
            Some(
                sampler.manoeuvre(place, study.answer.line().first().copied().filter(|_| is_open)?),
            )
        }
        Occasion::Repair => {
            let shows_mate =
                mates_in.is_some_and(|moves| 2 * moves - 1 <= study.variation.len() as i32);
            sampler.repair(place, &study.variation, shows_mate, study.instead?)
        }
        _ => sampler.value(place, occasion, share(study.score?)),
    }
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
    let sample = |(position, _)| sampler_at(book, scripts, &position).combination(holds_one);
    problem.turns().filter_map(sample).collect()
}

/// In pawns, after the best capture.
fn material_in_hand(position: &Position) -> i32 {
    let gains =
        position.legal_moves().into_iter().map(|legal| exchange::of_legal(position.board(), legal));
    exchange::balance(position.board(), position.turn()) + gains.fold(0, i32::max)
}

/// For the occasions of calm play.
fn root_sample(mut sampler: Sampler, problem: &Problem, occasion: Occasion) -> Option<Sample> {
    let is_open = problem.score.is_none_or(|score| score.abs() < DECIDED_LEAD);
    let right = problem.answer.line().first().copied().filter(|_| is_open);
    match occasion {
        Occasion::Goal => Some(sampler.goal(right?)),
        Occasion::Balance => Some(sampler.balance(share(problem.score?))),
        _ => sampler.strategy(right?),
    }
}
