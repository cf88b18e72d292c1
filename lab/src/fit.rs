//! Fits the ranking's weights to puzzles and studies: a softmax over the proposed moves, by AdaGrad.

use std::collections::BTreeMap;

use stratagem_core::{Budget, Position, exchange};
use stratagem_planner::explore::{Explorer, Lesson};
use stratagem_planner::rank::{Occasion, Ranking};
use stratagem_planner::{Rulebook, Scripts};

use crate::suite::{Answer, Problem};
use crate::tune::expectation;

/// For finding the threats and refutations along one puzzle's line.
const NODES_PER_PUZZLE: u64 = 300;
/// With a larger lead than this, in centipawns, the choice of a move says little.
const DECIDED_LEAD: i32 = 900;
/// In centipawns.
const COMBINATIONS_GAIN: i32 = 200;
/// The outlook is flatter than the chances of a game, so that it still tells good leads apart.
const STUDY_SCALE: f32 = 0.6;
const LEARNING_RATE: f32 = 0.08;
/// The precisions of Gaussian priors on the weights of features, and of pairs.
const FEATURE_PRIOR: f32 = 1.0;
const PAIR_PRIOR: f32 = 25.0;
/// When weights are refined, the steps are so much smaller, and the priors so many times as firm.
const REFINING_PACE: f32 = 0.2;
const ANCHORING: f32 = 20.0;
/// The goal player tries every move, and one with a smaller chance teaches too little to be worth the time.
const SMALLEST_ERROR: f32 = 0.001;
/// A larger error is a combination that search has found, and must not drown the small terms.
const LARGEST_BALANCE_ERROR: f32 = 0.05;
/// The last of this many parts of the lessons is kept out of the fit, to measure it.
const PARTS: usize = 20;
/// A prime, by which the lessons are visited in a fixed but scattered order.
const STRIDE: usize = 1_000_003;
const LINE_WIDTH: usize = 120;

struct Regime {
    /// Before the pairs are pruned, and again after.
    epochs: usize,
    /// The share of the learning rate for a feature's own weight, and for that of a pair. The more
    /// that count at once, the smaller a step each may take.
    paces: (f32, f32),
    /// Only the pairs that matter most are kept, so that the weights stay a file that one can read.
    kept_pairs: usize,
}

fn regime(occasion: Occasion) -> Regime {
    let (epochs, paces, kept_pairs) = match occasion {
        Occasion::Attack => (3, (1.0, 0.4), 1_500),
        Occasion::Parry => (3, (1.0, 0.4), 600),
        Occasion::Evasion => (3, (1.0, 0.4), 400),
        Occasion::Manoeuvre => (3, (1.0, 0.15), 2_000),
        Occasion::Outlook => (3, (1.0, 0.02), 2_000),
        Occasion::Strategy => (3, (1.0, 0.12), 5_000),
        Occasion::Goal => (2, (0.5, 0.1), 8_000),
        Occasion::Combination => (3, (1.0, 0.02), 600),
        Occasion::Balance => (15, (0.5, 0.3), 600),
    };
    Regime { epochs, paces, kept_pairs }
}

/// What one problem teaches for an occasion. With none, a study, which has a score, teaches
/// manoeuvres and the outlook, a move of a game strategy, and a puzzle the tactics.
pub fn lessons(
    book: &Rulebook,
    scripts: &mut dyn Scripts,
    problem: &Problem,
    occasion: Option<Occasion>,
) -> Vec<Lesson> {
    let mut explorer =
        Explorer::new(book, scripts, &problem.position, Budget::of_nodes(NODES_PER_PUZZLE));
    let mut learn = |occasion| lesson(&mut explorer, problem, occasion);
    let mut lessons = match (occasion, problem.score, &problem.answer) {
        (Some(Occasion::Attack | Occasion::Parry | Occasion::Evasion), ..) => {
            explorer.lessons(problem.answer.line())
        }
        (Some(Occasion::Combination), ..) => combination_lessons(book, scripts, problem),
        (Some(occasion), ..) => Vec::from_iter(learn(occasion)),
        (None, Some(_), _) => {
            [Occasion::Manoeuvre, Occasion::Outlook].into_iter().filter_map(learn).collect()
        }
        (None, None, Answer::Played(_)) => Vec::from_iter(learn(Occasion::Strategy)),
        (None, None, _) => explorer.lessons(problem.answer.line()),
    };
    lessons.retain(|lesson| {
        let has_choice = lesson.right.is_some() && lesson.options.len() > 1;
        occasion.is_none_or(|wanted| wanted == lesson.occasion)
            && (lesson.occasion.has_rival() || has_choice)
    });
    lessons
}

/// A puzzle holds a combination at each of the solver's turns. A study holds one if its score is well
/// above the material in hand, and a game is taken to hold none.
fn combination_lessons(
    book: &Rulebook,
    scripts: &mut dyn Scripts,
    problem: &Problem,
) -> Vec<Lesson> {
    let holds_one = match problem.score {
        Some(score) => {
            score >= 100 * material_in_hand(&problem.position).max(0) + COMBINATIONS_GAIN
        }
        None => !matches!(problem.answer, Answer::Played(_)),
    };
    let (mut position, mut lessons) = (problem.position.clone(), Vec::new());
    for turn in problem.answer.line().chunks(2) {
        // Only puzzles have a history, which must not give them away.
        let bare = Position::from(position.chess().clone());
        let mut explorer = Explorer::new(book, scripts, &bare, Budget::of_nodes(NODES_PER_PUZZLE));
        lessons.extend(explorer.combination_lesson(holds_one));
        position = turn.iter().fold(position, |position, &played| position.play(played));
    }
    lessons
}

/// In pawns, after the best capture.
fn material_in_hand(position: &Position) -> i32 {
    let gains =
        position.legal_moves().into_iter().map(|legal| exchange::of_legal(position.board(), legal));
    exchange::balance(position.board(), position.turn()) + gains.fold(0, i32::max)
}

/// For the occasions that learn from the problem's own position alone.
fn lesson(explorer: &mut Explorer, problem: &Problem, occasion: Occasion) -> Option<Lesson> {
    let is_open = problem.score.is_none_or(|score| score.abs() < DECIDED_LEAD);
    let right = problem.answer.line().first().copied().filter(|_| is_open);
    let share = problem.score.map(|score| expectation(score as f32 * STUDY_SCALE));
    match occasion {
        Occasion::Manoeuvre => Some(explorer.manoeuvre_lesson(right?)),
        Occasion::Strategy => explorer.strategy_lesson(right?),
        Occasion::Goal => Some(explorer.goal_lesson(right?)),
        Occasion::Outlook => Some(explorer.outlook_lesson(share?)),
        Occasion::Balance => Some(explorer.balance_lesson(share?)),
        Occasion::Attack | Occasion::Parry | Occasion::Evasion | Occasion::Combination => None,
    }
}

/// Returns the fitted weights as a script. Each occasion that has lessons is fitted on a thread.
pub fn fit(book: &Rulebook, lessons: &[Lesson], refines: bool) -> String {
    let parts = std::thread::scope(|scope| {
        let fit = |occasion| scope.spawn(move || fit_occasion(book, occasion, lessons, refines));
        Occasion::ALL.map(fit).map(|thread| thread.join().expect("fitting does not panic"))
    });
    ";;; Weights, as written by `stratagem fit`.\n".to_owned() + &parts.concat()
}

fn fit_occasion(book: &Rulebook, occasion: Occasion, lessons: &[Lesson], refines: bool) -> String {
    let lessons: Vec<&Lesson> =
        lessons.iter().filter(|lesson| lesson.occasion == occasion).collect();
    if lessons.is_empty() {
        return String::new();
    }
    let (training, held_out) = lessons.split_at(lessons.len() - lessons.len() / PARTS);
    let ranking = book.ranking[occasion].clone();
    let ranking = match refines {
        true => refined(ranking, regime(occasion), training),
        false => fitted_afresh(ranking, regime(occasion), training),
    };
    let quality = match occasion.is_of_position() {
        true => accuracy(&ranking, held_out),
        false => quality(&ranking, held_out),
    };
    format!("\n;;; On lessons that were held out: {quality}\n{}", written(&ranking, occasion))
}

fn fitted_afresh(mut ranking: Ranking, regime: Regime, lessons: &[&Lesson]) -> Ranking {
    ranking.weights.fill(0.0);
    let mut fitter = Fitter::new(ranking, regime.paces, lessons);
    fitter.descend(lessons, regime.epochs);
    fitter.prune(regime.kept_pairs);
    fitter.descend(lessons, regime.epochs);
    fitter.ranking
}

fn refined(
    ranking: Ranking,
    Regime { paces: (own, pairs), .. }: Regime,
    lessons: &[&Lesson],
) -> Ranking {
    let mut fitter = Fitter::new(ranking, (own * REFINING_PACE, pairs * REFINING_PACE), lessons);
    fitter.anchor();
    fitter.descend(lessons, 1);
    fitter.ranking
}

/// The chance of each option. Beside a rival, what is missing to 1 is the chance that none is right.
fn chances(ranking: &Ranking, lesson: &Lesson) -> Vec<f32> {
    let scores = lesson.options.iter().map(|features| ranking.score(features));
    lesson.occasion.costs(scores.collect()).into_iter().map(|bits| (-bits).exp2()).collect()
}

fn error(lesson: &Lesson, option: usize, chance: f32) -> f32 {
    let error = chance - lesson.share * f32::from(lesson.right == Some(option));
    match lesson.occasion {
        Occasion::Balance => 2.0 * error.clamp(-LARGEST_BALANCE_ERROR, LARGEST_BALANCE_ERROR),
        _ => error,
    }
}

struct Fitter {
    ranking: Ranking,
    /// Each weight's prior, shared out over the options in which it counts. None if it is not fitted.
    priors: Vec<Option<f32>>,
    /// The weights that the priors draw towards.
    anchors: Vec<f32>,
    /// The sums of the squared gradients.
    squares: Vec<f32>,
    /// The share of the learning rate for each weight.
    paces: Vec<f32>,
}

impl Fitter {
    fn new(ranking: Ranking, paces: (f32, f32), lessons: &[&Lesson]) -> Fitter {
        let mut uses = vec![0_u32; ranking.weights.len()];
        for lesson in lessons {
            lesson
                .options
                .iter()
                .for_each(|option| ranking.for_each_term(option, |index, _| uses[index] += 1));
        }
        let prior = |index| if is_pair(&ranking, index) { PAIR_PRIOR } else { FEATURE_PRIOR };
        let priors = uses
            .iter()
            .enumerate()
            .map(|(index, &uses)| (uses > 0).then(|| prior(index) / uses as f32))
            .collect();
        let pace = |index| if is_pair(&ranking, index) { paces.1 } else { paces.0 };
        Fitter {
            paces: (0..uses.len()).map(pace).collect(),
            squares: vec![1.0; uses.len()],
            anchors: vec![0.0; uses.len()],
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
                let error = error(lesson, number, chance);
                if error.abs() < SMALLEST_ERROR && lesson.occasion == Occasion::Goal {
                    continue;
                }

                self.ranking.for_each_term(option, |index, value| {
                    if let Some(prior) = self.priors[index] {
                        touched.extend((gradient[index] == 0.0).then_some(index));
                        gradient[index] += error * value
                            + prior * (self.ranking.weights[index] - self.anchors[index]);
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

    /// Holds the weights near to what they are now, and lets in no new pair.
    fn anchor(&mut self) {
        self.anchors.clone_from(&self.ranking.weights);
        for (index, prior) in self.priors.iter_mut().enumerate() {
            let is_kept = self.anchors[index] != 0.0 || !is_pair(&self.ranking, index);
            *prior = prior.filter(|_| is_kept).map(|prior| prior * ANCHORING);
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
    let (first, second) = ranking.meaning(index);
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
    // The balance adds up many small terms.
    let digits = if occasion == Occasion::Balance { 3 } else { 2 };
    let mut entries: BTreeMap<&str, (f32, String)> = BTreeMap::new();
    for (index, &weight) in ranking.weights.iter().enumerate().filter(|(_, weight)| **weight != 0.0)
    {
        match ranking.meaning(index) {
            (first, second) if first == second => entries.entry(first).or_default().0 = weight,
            (first, second) => {
                entries.entry(first).or_default().1 +=
                    &format!(" ({second}\u{a0}{weight:.digits$})")
            }
        }
    }
    let layout = textwrap::Options::new(LINE_WIDTH).initial_indent("  ").subsequent_indent("    ");
    let layout = layout.word_splitter(textwrap::WordSplitter::NoHyphenation);
    let entries = entries.iter().map(|(name, (own, pairs))| {
        textwrap::fill(&format!("({name} {own:.digits$}{pairs})"), &layout)
    });
    let entries: Vec<String> = entries.map(|entry| entry.replace('\u{a0}', " ")).collect();
    format!("(use-ranking! 1 '{} '(\n{}))\n", occasion.name(), entries.join("\n"))
}
