//! Fits the ranking's weights to puzzles and studies: a softmax over the proposed moves, by AdaGrad.

use std::collections::BTreeMap;

use stratagem_core::Budget;
use stratagem_planner::explore::{Explorer, Lesson};
use stratagem_planner::rank::{Occasion, Ranking};
use stratagem_planner::{Rulebook, Scripts};

use crate::suite::{Answer, Problem};
use crate::tune::expectation;

/// For finding the threats and refutations along one puzzle's line.
const NODES_PER_PUZZLE: u64 = 300;
/// With a larger lead than this, in centipawns, the choice of a move says little.
const DECIDED_LEAD: i32 = 900;
/// The outlook is flatter than the chances of a game, so that it still tells good leads apart.
const STUDY_SCALE: f32 = 0.6;
/// Before and after the pairs are pruned.
const FIRST_EPOCHS: usize = 3;
const LAST_EPOCHS: usize = 3;
const LEARNING_RATE: f32 = 0.08;
/// By occasion. The more pairs that count at once, the smaller a step each may take.
const PAIR_PACES: [f32; Occasion::ALL.len()] = [0.4, 0.4, 0.4, 0.15, 0.02, 0.12];
/// The precisions of Gaussian priors on the weights of features, and of pairs.
const FEATURE_PRIOR: f32 = 1.0;
const PAIR_PRIOR: f32 = 25.0;
/// Only the pairs that matter most are kept, so that the weights stay a file that one can read.
const KEPT_PAIRS: [usize; Occasion::ALL.len()] = [1_500, 600, 400, 2_000, 2_000, 5_000];
/// The last of this many parts of the lessons is kept out of the fit, to measure it.
pub(crate) const PARTS: usize = 20;
/// A prime, by which the lessons are visited in a fixed but scattered order.
const STRIDE: usize = 1_000_003;
const LINE_WIDTH: usize = 120;

/// What one problem teaches. A study, which has a score, teaches manoeuvres and the outlook.
/// A move of a game teaches strategy.
pub fn lessons(book: &Rulebook, scripts: &mut dyn Scripts, problem: &Problem) -> Vec<Lesson> {
    let line = problem.answer.line();
    let mut explorer =
        Explorer::new(book, scripts, &problem.position, Budget::of_nodes(NODES_PER_PUZZLE));
    let mut lessons = match problem.score {
        None if matches!(problem.answer, Answer::Played(_)) => {
            Vec::from_iter(explorer.strategy_lesson(line[0]))
        }
        None => explorer.lessons(line),
        Some(score) => {
            let right = line.first().filter(|_| score.abs() < DECIDED_LEAD);
            let outlook = explorer.outlook_lesson(expectation(score as f32 * STUDY_SCALE));
            right
                .map(|&right| explorer.manoeuvre_lesson(right))
                .into_iter()
                .chain([outlook])
                .collect()
        }
    };
    lessons.retain(|lesson| {
        lesson.occasion.has_rival() || (lesson.right.is_some() && lesson.options.len() > 1)
    });
    lessons
}

/// Returns the fitted weights as a script. Each occasion that has lessons is fitted on a thread.
pub fn fit(book: &Rulebook, lessons: &[Lesson]) -> String {
    let parts = std::thread::scope(|scope| {
        let fit = |occasion| scope.spawn(move || fit_occasion(book, occasion, lessons));
        Occasion::ALL.map(fit).map(|thread| thread.join().expect("fitting does not panic"))
    });
    ";;; Weights, as written by `stratagem fit`.\n".to_owned() + &parts.concat()
}

fn fit_occasion(book: &Rulebook, occasion: Occasion, lessons: &[Lesson]) -> String {
    let lessons: Vec<&Lesson> =
        lessons.iter().filter(|lesson| lesson.occasion == occasion).collect();
    if lessons.is_empty() {
        return String::new();
    }
    let (training, held_out) = lessons.split_at(lessons.len() - lessons.len() / PARTS);
    let mut fitter = Fitter::new(book.ranking.clone(), training);
    fitter.descend(training, FIRST_EPOCHS);
    fitter.prune(KEPT_PAIRS[occasion as usize]);
    fitter.descend(training, LAST_EPOCHS);
    let quality = match occasion {
        Occasion::Outlook => accuracy(&fitter.ranking, held_out),
        _ => quality(&fitter.ranking, held_out),
    };
    format!(
        "\n;;; On lessons that were held out: {quality}\n{}",
        written(&fitter.ranking, occasion)
    )
}

/// The chance of each option. Beside a rival, what is missing to 1 is the chance that none is right.
fn chances(ranking: &Ranking, lesson: &Lesson) -> Vec<f32> {
    let scores = lesson.options.iter().map(|features| ranking.score(lesson.occasion, features));
    lesson.occasion.costs(scores.collect()).into_iter().map(|bits| (-bits).exp2()).collect()
}

struct Fitter {
    ranking: Ranking,
    /// Each weight's prior, shared out over the options in which it counts. None if it is not fitted.
    priors: Vec<Option<f32>>,
    /// The sums of the squared gradients.
    squares: Vec<f32>,
    /// The share of the learning rate for each weight.
    paces: Vec<f32>,
}

impl Fitter {
    fn new(mut ranking: Ranking, lessons: &[&Lesson]) -> Fitter {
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
        let pace = |index| {
            if is_pair(&ranking, index) {
                PAIR_PACES[ranking.meaning(index).0 as usize]
            } else {
                1.0
            }
        };
        Fitter {
            paces: (0..uses.len()).map(pace).collect(),
            squares: vec![1.0; uses.len()],
            ranking,
            priors,
        }
    }

    fn descend(&mut self, lessons: &[&Lesson], epochs: usize) {
        let (mut gradient, mut touched) = (vec![0.0_f32; self.squares.len()], Vec::new());
        let steps = epochs * lessons.len();
        for step in 0..steps {
            let lesson = lessons[step % lessons.len() * STRIDE % lessons.len()];
            for (number, (option, chance)) in
                lesson.options.iter().zip(chances(&self.ranking, lesson)).enumerate()
            {
                let error = chance - lesson.share * f32::from(lesson.right == Some(number));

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
                self.ranking.weights[index] -=
                    self.paces[index] * rate * slope / self.squares[index].sqrt();
            }
        }
    }

    /// Drops the pairs whose loss would cost least, judged by the curvature seen so far.
    fn prune(&mut self, kept: usize) {
        let saliency = |index: usize| self.ranking.weights[index].powi(2) * self.squares[index];
        let mut pairs: Vec<usize> = (0..self.squares.len())
            .filter(|&index| self.priors[index].is_some() && is_pair(&self.ranking, index))
            .collect();
        pairs.sort_by(|&a, &b| saliency(b).total_cmp(&saliency(a)));
        for index in pairs.into_iter().skip(kept) {
            (self.ranking.weights[index], self.priors[index]) = (0.0, None);
        }
        self.squares.fill(1.0);
    }
}

fn is_pair(ranking: &Ranking, index: usize) -> bool {
    let (_, first, second) = ranking.meaning(index);
    first != second
}

fn accuracy(ranking: &Ranking, lessons: &[&Lesson]) -> String {
    let squares = lessons.iter().map(|lesson| (chances(ranking, lesson)[0] - lesson.share).powi(2));
    let error = (squares.sum::<f32>() / lessons.len().max(1) as f32).sqrt();
    format!("in {} positions the root mean square error is {error:.4} points.", lessons.len())
}

fn quality(ranking: &Ranking, lessons: &[&Lesson]) -> String {
    let (mut bits, mut firsts, mut count) = (0.0, 0, 0_usize);
    for (lesson, right) in lessons.iter().filter_map(|lesson| Some((lesson, lesson.right?))) {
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
    format!("(use-ranking! 1 '{} '(\n{}))\n", occasion.name(), entries.join("\n"))
}
