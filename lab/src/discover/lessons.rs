//! Learns what the policy has yet to know, by boosting: each round finds the kind of move that it
//! misjudges most, and corrects the priors before the next.

use super::beam::{Beam, Conjunction, Sums};
use super::exercise::Exercise;
use super::script::{Finding, Kind};
use super::vocabulary::Vocabulary;

const LONGEST_RULE: usize = 3;
/// A lesson must change the log of the odds by more than these.
const LEAST_WEIGHT: f32 = 0.5;
const LEAST_WARNING: f32 = -1.2;
/// The merit is a Poisson log-likelihood ratio. That takes the moves of a position as independent,
/// whereas one is right only if its rivals are wrong, so it falls short by about this factor.
const RIVALRY: f32 = 1.5;
/// So many right moves are added to both the expected and the seen, so that a rare kind is not judged on a few.
const SMOOTHING: f32 = 8.0;
/// A lesson survives if its gain in the unseen positions is so many standard errors above 0.
const LEAST_Z_SCORE: f32 = 2.0;

pub(super) fn learn(
    vocabulary: &Vocabulary,
    seen: &mut [Exercise],
    unseen: &mut [Exercise],
    rounds: usize,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for _ in 0..rounds {
        let Conjunction { literals, sums, score } = best_lesson(vocabulary, seen);
        if score <= 0.0 {
            break;
        }
        let weight = weight(sums);
        let gains: Vec<f32> = unseen.iter_mut().map(|it| it.reweigh(&literals, weight)).collect();
        let (gain, squares) =
            (gains.iter().sum::<f32>(), gains.iter().map(|it| it * it).sum::<f32>());
        if gain > LEAST_Z_SCORE * squares.sqrt() {
            let kind = if weight > 0.0 { Kind::Rule { weight } } else { Kind::Warning };
            let mut finding = Finding::new(vocabulary, &literals, kind, seen.iter());
            finding.evidence = format!(
                "Such moves are right {:.1} times as often as the policy expects. In {} positions that it had not seen, that is worth {:.0} bits.",
                weight.exp(),
                unseen.len(),
                gain / std::f32::consts::LN_2
            );
            findings.push(finding);
        } else {
            unseen.iter_mut().for_each(|it| _ = it.reweigh(&literals, -weight));
        }
        // One that has failed must not be found again either.
        seen.iter_mut().for_each(|it| _ = it.reweigh(&literals, weight));
    }
    findings
}

/// The first sum counts the right moves, and the second how many the policy expects.
fn best_lesson(vocabulary: &Vocabulary, seen: &[Exercise]) -> Conjunction {
    let cases = seen.iter().flat_map(|exercise| {
        let share = 1.0 / exercise.right_moves().count().max(1) as f32;
        exercise.cases.iter().map(move |it| (it, [if it.is_right { share } else { 0.0 }, it.prior]))
    });
    // A slight error in a common kind of move is one for `fit` to mend.
    let merit = |sums @ [right, expected]: Sums| match weight(sums) {
        weight if (LEAST_WARNING..LEAST_WEIGHT).contains(&weight) => 0.0,
        weight => RIVALRY * (right * weight - expected * weight.exp_m1()),
    };
    Beam { vocabulary, cases: cases.collect(), is_mate: false, merit }.search(LONGEST_RULE)
}

fn weight([right, expected]: Sums) -> f32 {
    ((right + SMOOTHING) / (expected + SMOOTHING)).ln()
}
