//! Fits the ranking's weights to puzzles: a softmax over the proposed moves, by AdaGrad.

use std::collections::BTreeMap;
use std::fmt::Write;

use stratagem_core::Budget;
use stratagem_planner::explore::{Explorer, Lesson};
use stratagem_planner::rank::{Occasion, Ranking};
use stratagem_planner::{Rulebook, Scripts};

use crate::suite::{Answer, Problem};

/// For finding the threats and refutations along one puzzle's line.
const NODES_PER_PUZZLE: u64 = 300;
const EPOCHS: usize = 5;
const LEARNING_RATE: f32 = 0.08;
/// The precisions of Gaussian priors on the weights of features, and of pairs.
const FEATURE_PRIOR: f32 = 1.0;
const PAIR_PRIOR: f32 = 25.0;
/// Only the pairs that matter most are kept, so that the weights stay a file that one can read.
const KEPT_PAIRS: usize = 2_000;
/// The last of this many parts of the lessons is kept out of the fit, to measure it.
const PARTS: usize = 20;
/// A prime, by which the lessons are visited in a fixed but scattered order.
const STRIDE: usize = 1_000_003;
const LINE_WIDTH: usize = 120;

/// What one problem teaches.
pub fn lessons(book: &Rulebook, scripts: &mut dyn Scripts, problem: &Problem) -> Vec<Lesson> {
    let line = match &problem.answer {
        Answer::Line(line) => line.as_slice(),
        Answer::Choice { best, .. } => best.get(..1).unwrap_or_default(),
        Answer::Mate(_) => &[],
    };
    let mut lessons =
        Explorer::new(book, scripts, &problem.position, Budget::of_nodes(NODES_PER_PUZZLE))
            .lessons(line);
    lessons.retain(|lesson| {
        lesson.occasion == Occasion::Attack || (lesson.right.is_some() && lesson.options.len() > 1)
    });
    lessons
}

/// Returns the fitted weights as a script, with a comment on how well they predict.
pub fn fit(book: &Rulebook, lessons: &[Lesson]) -> String {
    let (training, held_out) = lessons.split_at(lessons.len() - lessons.len() / PARTS);
    let mut fitter = Fitter::new(book.ranking.clone(), training);
    fitter.descend(training);
    fitter.prune();
    fitter.descend(training);
    let mut script = String::from(
        ";;; The weights of the ranking, as written by `stratagem fit`. On lessons that were held out:\n",
    );
    for occasion in Occasion::ALL {
        let of_occasion = held_out.iter().filter(|lesson| lesson.occasion == occasion);
        let _ =
            writeln!(script, ";;; {}: {}", occasion.name(), quality(&fitter.ranking, of_occasion));
    }
    Occasion::ALL
        .into_iter()
        .fold(script, |script, occasion| script + &written(&fitter.ranking, occasion))
}

/// The chance of each option. In attack, what is missing to 1 is the chance that none is right.
fn chances(ranking: &Ranking, lesson: &Lesson) -> Vec<f32> {
    let odds = lesson
        .options
        .iter()
        .map(|features| ranking.score(lesson.occasion, features).clamp(-30.0, 30.0).exp());
    let odds: Vec<f32> = odds.collect();
    let total = odds.iter().sum::<f32>() + f32::from(lesson.occasion == Occasion::Attack);
    odds.into_iter().map(|odds| odds / total).collect()
}

struct Fitter {
    ranking: Ranking,
    /// Each weight's prior, shared out over the options in which it counts. None if it is not fitted.
    priors: Vec<Option<f32>>,
    /// The sums of the squared gradients.
    squares: Vec<f32>,
}

impl Fitter {
    fn new(mut ranking: Ranking, lessons: &[Lesson]) -> Fitter {
        ranking.weights.fill(0.0);
        let mut uses = vec![0_u32; ranking.weights.len()];
        for lesson in lessons {
            lesson.options.iter().for_each(|option| {
                ranking.for_each_term(lesson.occasion, option, |index, _| uses[index] += 1)
            });
        }
        let prior = |index| if is_pair(&ranking, index) { PAIR_PRIOR } else { FEATURE_PRIOR };
        let priors = uses
            .iter()
            .enumerate()
            .map(|(index, &uses)| (uses > 0).then(|| prior(index) / uses as f32))
            .collect();
        Fitter { squares: vec![1.0; uses.len()], ranking, priors }
    }

    fn descend(&mut self, lessons: &[Lesson]) {
        let (mut gradient, mut touched) = (vec![0.0_f32; self.squares.len()], Vec::new());
        let steps = EPOCHS * lessons.len();
        for step in 0..steps {
            let lesson = &lessons[step % lessons.len() * STRIDE % lessons.len()];
            for (number, (option, chance)) in
                lesson.options.iter().zip(chances(&self.ranking, lesson)).enumerate()
            {
                let error = chance - f32::from(lesson.right == Some(number));
                self.ranking.for_each_term(lesson.occasion, option, |index, value| {
                    if let Some(prior) = self.priors[index] {
                        touched.extend((gradient[index] == 0.0).then_some(index));
                        gradient[index] += error * value + prior * self.ranking.weights[index];
                    }
                });
            }
            let rate = LEARNING_RATE * 2.0 * (1.0 - step as f32 / steps as f32);
            for index in touched.drain(..) {
                let slope = std::mem::take(&mut gradient[index]);
                self.squares[index] += slope * slope;
                self.ranking.weights[index] -= rate * slope / self.squares[index].sqrt();
            }
        }
    }

    /// Drops the pairs whose loss would cost least, judged by the curvature seen so far.
    fn prune(&mut self) {
        let saliency = |index: usize| self.ranking.weights[index].powi(2) * self.squares[index];
        let mut pairs: Vec<usize> =
            (0..self.squares.len()).filter(|&index| is_pair(&self.ranking, index)).collect();
        pairs.sort_by(|&a, &b| saliency(b).total_cmp(&saliency(a)));
        for index in pairs.into_iter().skip(KEPT_PAIRS) {
            (self.ranking.weights[index], self.priors[index]) = (0.0, None);
        }
        self.squares.fill(1.0);
    }
}

fn is_pair(ranking: &Ranking, index: usize) -> bool {
    let (_, first, second) = ranking.meaning(index);
    first != second
}

fn quality<'a>(ranking: &Ranking, lessons: impl Iterator<Item = &'a Lesson>) -> String {
    let (mut bits, mut firsts, mut count) = (0.0, 0, 0_usize);
    for (lesson, right) in lessons.filter_map(|lesson| Some((lesson, lesson.right?))) {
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

/// One entry for each feature: its own weight, and then each partner with the pair's.
fn written(ranking: &Ranking, occasion: Occasion) -> String {
    let mut entries: BTreeMap<&str, (f32, String)> = BTreeMap::new();
    for (index, &weight) in ranking.weights.iter().enumerate().filter(|(_, weight)| **weight != 0.0)
    {
        match ranking.meaning(index) {
            (other, ..) if other != occasion => {}
            (_, first, second) if first == second => entries.entry(first).or_default().0 = weight,
            (_, first, second) => {
                entries.entry(first).or_default().1 += &format!(" ({second}\u{a0}{weight:.2})")
            }
        }
    }
    let layout = textwrap::Options::new(LINE_WIDTH).initial_indent("  ").subsequent_indent("    ");
    let layout = layout.word_splitter(textwrap::WordSplitter::NoHyphenation);
    let entries = entries
        .iter()
        .map(|(name, (own, pairs))| textwrap::fill(&format!("({name} {own:.2}{pairs})"), &layout));
    let entries: Vec<String> = entries.map(|entry| entry.replace('\u{a0}', " ")).collect();
    format!("\n(use-ranking! 1 '{} '(\n{}))\n", occasion.name(), entries.join("\n"))
}
