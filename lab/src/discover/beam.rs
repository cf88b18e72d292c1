//! A beam search for the conjunction of literals with the best score, as in CN2.

use super::exercise::Case;
use super::vocabulary::{Literal, Vocabulary};

const WIDTH: usize = 10;
/// So that the beam does not fill with near twins, each conjunction has only so many children in it.
const MOST_CHILDREN: usize = 5;

/// Two numbers that are summed over the cases that a conjunction covers.
pub(super) type Sums = [f32; 2];

#[derive(Clone)]
pub(super) struct Conjunction {
    pub literals: Vec<Literal>,
    pub sums: Sums,
    /// The merit of the sums, less the cost of the literals.
    pub score: f32,
}

pub(super) struct Beam<'a, Merit> {
    pub vocabulary: &'a Vocabulary,
    pub cases: Vec<(&'a Case, Sums)>,
    /// Whether all the cases are mates.
    pub is_mate: bool,
    /// In nats.
    pub merit: Merit,
}

fn add(sums: &mut Sums, more: Sums) {
    *sums = [sums[0] + more[0], sums[1] + more[1]];
}

impl<Merit: Fn(Sums) -> f32> Beam<'_, Merit> {
    /// The best conjunction of at most so many literals.
    pub fn search(&self, longest: usize) -> Conjunction {
        let mut best = self.conjunction(Vec::new());
        let mut beam = vec![best.clone()];
        for _ in 0..longest {
            beam = beam.iter().flat_map(|it| self.children(it)).collect();
            keep_best(&mut beam, WIDTH);
            best = beam.first().filter(|it| it.score > best.score).cloned().unwrap_or(best);
        }
        self.pruned(best)
    }

    /// Later literals may have made an earlier one needless.
    fn pruned(&self, whole: Conjunction) -> Conjunction {
        let without = |index| {
            self.conjunction([&whole.literals[..index], &whole.literals[index + 1..]].concat())
        };
        let shorter =
            (0..whole.literals.len()).map(without).max_by(|a, b| a.score.total_cmp(&b.score));
        shorter.filter(|it| it.score >= whole.score).map_or(whole, |it| self.pruned(it))
    }

    fn conjunction(&self, literals: Vec<Literal>) -> Conjunction {
        let mut sums = Sums::default();
        self.cases.iter().filter(|it| it.0.meets(&literals)).for_each(|it| add(&mut sums, it.1));
        Conjunction { score: (self.merit)(sums) - self.cost(&literals), literals, sums }
    }

    fn cost(&self, literals: &[Literal]) -> f32 {
        literals.iter().map(|it| self.vocabulary.cost(it.clue, self.is_mate)).sum()
    }

    /// The best with one literal more. One pass over the covered cases has the sums of them all.
    fn children(&self, parent: &Conjunction) -> Vec<Conjunction> {
        let (mut all, mut by_clue) =
            (Sums::default(), vec![Sums::default(); self.vocabulary.len()]);
        for (case, sums) in self.cases.iter().filter(|it| it.0.meets(&parent.literals)) {
            add(&mut all, *sums);
            case.clues.iter().for_each(|&clue| add(&mut by_clue[usize::from(clue)], *sums));
        }
        let cost = self.cost(&parent.literals);
        let dividing = by_clue
            .into_iter()
            .zip(0..)
            .filter(|&(with, _)| with != Sums::default() && with != all);
        let child = |clue, holds, sums| Conjunction {
            literals: [&parent.literals[..], &[Literal { clue, holds }]].concat(),
            score: (self.merit)(sums) - cost - self.vocabulary.cost(clue, self.is_mate),
            sums,
        };
        let both = |(with, clue): (Sums, _)| {
            [child(clue, true, with), child(clue, false, [all[0] - with[0], all[1] - with[1]])]
        };
        let mut children: Vec<Conjunction> = dividing.flat_map(both).collect();
        keep_best(&mut children, MOST_CHILDREN);
        children
    }
}

/// Of those that cover the same cases, as far as their sums show, only the cheapest stays.
fn keep_best(all: &mut Vec<Conjunction>, most: usize) {
    all.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut kept: Vec<Conjunction> = Vec::new();
    for next in all.drain(..) {
        let is_twin = |it: &Conjunction| {
            it.sums.iter().zip(next.sums).all(|(a, b)| (a - b).abs() <= 1e-3 * a.abs())
        };
        if kept.len() < most && !kept.iter().any(is_twin) {
            kept.push(next);
        }
    }
    *all = kept;
}
