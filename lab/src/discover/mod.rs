//! Learns short rules from positions with their right moves, and tests them on others.

mod beam;
mod exercise;
mod idea;
mod lessons;
mod script;
mod vocabulary;

use std::collections::HashSet;

use stratagem_rules::Rulebook;
use stratagem_rules::pattern::PatternError;

pub use exercise::Exercise;
pub use script::Finding;
pub use vocabulary::Vocabulary;

/// Up to so many examples are taken to show one idea. More are a mixture, such as the misses of a suite.
pub const HANDFUL: usize = 30;
/// One in so many problems is kept from the search, to test what it finds.
const PROBLEMS_PER_TEST: usize = 3;

/// The exercises of each problem.
pub type Problems = Vec<Vec<Exercise>>;

/// What survives its test. The other problems show what is usual. A mixture gets so many rounds.
pub fn discover(
    book: &Rulebook,
    vocabulary: &Vocabulary,
    examples: Problems,
    mut others: Problems,
    rounds: usize,
) -> Result<Vec<Finding>, PatternError> {
    if examples.len() <= HANDFUL {
        let given: HashSet<u64> = examples.iter().flatten().map(|it| it.position.key()).collect();
        others.retain(|problem| problem.iter().all(|it| !given.contains(&it.position.key())));
        let (seen, unseen) = split(others);
        return Ok(Vec::from_iter(idea::learn(
            book,
            vocabulary,
            &points(examples),
            &seen,
            &unseen,
        )?));
    }
    let (mut seen, mut unseen) =
        if others.is_empty() { split(examples) } else { joined(examples, others) };
    [&mut seen, &mut unseen]
        .into_iter()
        .for_each(|all| all.retain(|it| it.right_moves().next().is_some()));
    Ok(lessons::learn(vocabulary, &mut seen, &mut unseen, rounds))
}

/// A miss that is among the other problems stays where that falls, so that the test has its fair share of hard ones.
fn joined(misses: Problems, others: Problems) -> (Vec<Exercise>, Vec<Exercise>) {
    let known: HashSet<u64> = others.iter().flatten().map(|it| it.position.key()).collect();
    let (mut seen, unseen) = split(others);
    seen.extend(misses.into_iter().flatten().filter(|it| !known.contains(&it.position.key())));
    (seen, unseen)
}

/// Into those for the search, and those for the test.
fn split(problems: Problems) -> (Vec<Exercise>, Vec<Exercise>) {
    let (mut seen, mut unseen) = (Vec::new(), Vec::new());
    for (problem, number) in problems.into_iter().zip(1_usize..) {
        if number.is_multiple_of(PROBLEMS_PER_TEST) { &mut unseen } else { &mut seen }
            .extend(problem);
    }
    (seen, unseen)
}

/// The point of each example: the mate if all their lines end in one, and otherwise the first move.
fn points(examples: Problems) -> Vec<Exercise> {
    let is_mate = examples
        .iter()
        .filter(|it| it.len() > 1)
        .all(|it| it.last().is_some_and(Exercise::ends_in_mate));
    let point =
        |mut line: Vec<Exercise>| if is_mate { line.pop() } else { line.into_iter().next() };
    examples.into_iter().filter_map(point).collect()
}
