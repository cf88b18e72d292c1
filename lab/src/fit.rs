//! Fits the ranking's weights to puzzles: a softmax over the proposed moves, by AdaGrad.

use std::fmt::Write;

use stratagem_core::Budget;
use stratagem_planner::explore::{Explorer, Lesson};
use stratagem_planner::rank::{Occasion, Ranking};
use stratagem_planner::{Rulebook, Scripts};

use crate::suite::{Answer, Problem};

/// For finding the threats and refutations along one puzzle's line.
const NODES_PER_PUZZLE: u64 = 400;
const EPOCHS: usize = 12;
const LEARNING_RATE: f32 = 0.25;
/// The precision of a Gaussian prior on each weight. It keeps rare features near zero.
const PRIOR: f32 = 1.0;
/// One lesson in this many is kept out of the fit, to measure it.
const HELD_OUT: usize = 10;
/// A prime, by which the lessons are visited in a fixed but scattered order.
const STRIDE: usize = 1_000_003;

/// What one problem teaches.
pub fn lessons(book: &Rulebook, scripts: &mut dyn Scripts, problem: &Problem) -> Vec<Lesson> {
    let line = match &problem.answer {
        Answer::Line(line) => line.as_slice(),
        Answer::Choice { best, .. } => best.get(..1).unwrap_or_default(),
        Answer::Mate(_) => &[],
    };
    Explorer::new(book, scripts, &problem.position, Budget::of_nodes(NODES_PER_PUZZLE))
        .lessons(line)
}

/// The chance of each option. In attack, what is missing to 1 is the chance that none is right.
fn chances(ranking: &Ranking, lesson: &Lesson) -> Vec<f32> {
    let odds: Vec<f32> = lesson
        .options
        .iter()
        .map(|features| ranking.score(features).clamp(-30.0, 30.0).exp())
        .collect();
    let total = odds.iter().sum::<f32>() + f32::from(lesson.occasion == Occasion::Attack);
    odds.into_iter().map(|odds| odds / total).collect()
}

fn is_usable(lesson: &Lesson) -> bool {
    lesson.right.is_some() || lesson.occasion == Occasion::Attack
}

/// Returns the fitted weights as a script, with a comment on how well they predict.
pub fn fit(book: &Rulebook, lessons: &[Lesson]) -> String {
    let is_held_out = |index: usize| index * HELD_OUT / lessons.len() == HELD_OUT - 1;
    let part = |held_out: bool| {
        lessons
            .iter()
            .enumerate()
            .filter(move |(index, _)| is_held_out(*index) == held_out)
            .map(|(_, lesson)| lesson)
    };
    let training: Vec<&Lesson> = part(false).filter(|lesson| is_usable(lesson)).collect();
    let mut ranking = book.ranking.clone();
    ranking.weights.fill(0.0);
    descend(&mut ranking, &training);
    let mut script = String::from(
        ";;; The weights of the ranking, as written by `stratagem fit`. On lessons that were held out:\n",
    );
    for occasion in [Occasion::Attack, Occasion::Parry, Occasion::Evasion] {
        let held_out: Vec<&Lesson> =
            part(true).filter(|lesson| lesson.occasion == occasion).collect();
        let _ = writeln!(script, ";;; {occasion:?}: {}", quality(&ranking, &held_out));
    }
    script += "\n(use-ranking! 1 '(";
    let mut weights: Vec<(&String, &f32)> =
        ranking.names.iter().zip(&ranking.weights).filter(|(_, weight)| **weight != 0.0).collect();
    weights.sort_by_key(|(name, _)| (name.contains('/'), *name));
    weights.into_iter().for_each(|(name, weight)| script += &format!("\n  ({name} {weight:.2})"));
    script + "))\n"
}

fn descend(ranking: &mut Ranking, lessons: &[&Lesson]) {
    let size = ranking.weights.len();
    let (mut squares, mut gradient, mut uses) =
        (vec![1.0_f32; size], vec![0.0_f32; size], vec![0.0_f32; size]);
    let features = |lesson: &Lesson| {
        lesson.options.iter().flatten().map(|&(index, _)| index as usize).collect::<Vec<_>>()
    };
    lessons.iter().flat_map(|lesson| features(lesson)).for_each(|index| uses[index] += 1.0);
    for step in 0..EPOCHS * lessons.len() {
        let lesson = lessons[step % lessons.len() * STRIDE % lessons.len()];
        let rate = LEARNING_RATE * (1.0 - step as f32 / (EPOCHS * lessons.len()) as f32);
        for (index, (option, chance)) in
            lesson.options.iter().zip(chances(ranking, lesson)).enumerate()
        {
            let error = chance - f32::from(lesson.right == Some(index));
            for &(feature, value) in option {
                let feature = feature as usize;
                gradient[feature] +=
                    error * value + PRIOR * ranking.weights[feature] / uses[feature];
            }
        }
        for &(feature, _) in lesson.options.iter().flatten() {
            let slope = std::mem::take(&mut gradient[feature as usize]);
            squares[feature as usize] += slope * slope;
            ranking.weights[feature as usize] -= rate * slope / squares[feature as usize].sqrt();
        }
    }
}

fn quality(ranking: &Ranking, lessons: &[&Lesson]) -> String {
    let (mut bits, mut firsts, mut count) = (0.0, 0, 0_usize);
    for lesson in lessons {
        let Some(right) = lesson.right else { continue };
        let chances = chances(ranking, lesson);
        bits -= chances[right].log2();
        firsts += usize::from(chances.iter().all(|&chance| chance <= chances[right]));
        count += 1;
    }
    let share = count.max(1) as f32;
    format!(
        "of {count} right moves {:.1}% rank first, at a mean cost of {:.3} bits.",
        100.0 * firsts as f32 / share,
        bits / share
    )
}
