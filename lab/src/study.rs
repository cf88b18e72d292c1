//! Makes studies: positions such as the planner meets around a puzzle, each with the search's
//! line and score. The static evaluation and the policies of the best-first search are fitted to them.

use std::fmt;

use shakmaty::{Move, Position as _};
use stratagem_core::notation::san;
use stratagem_core::{Budget, Position};
use stratagem_planner::Scripts;
use stratagem_planner::{Inspector, Planner};
use stratagem_rules::Rulebook;
use stratagem_search::{Report, Request, Score, Searcher, Weights};

use crate::suite::{Answer, Problem};
use crate::tune::expected_score;

/// A long solution has more ways to go wrong, so it gets a walk more for each of its plies.
const LEAST_WALKS: usize = 2;
const LONGEST_WALK: usize = 5;
/// How often a step of a random walk is the search's move, and not a sample from the policy.
const BEST_MOVE_PROBABILITY: f32 = 0.35;
/// At this lead, in centipawns, a walk ends, unless checks go on.
const DECISIVE_LEAD: i32 = 700;
/// A puzzle's solution wins at least so much, even where a short search cannot see it.
const PUZZLES_LEAD: i32 = 250;
const LONGEST_VARIATION: usize = 6;
const STUDY_SCALE: f32 = 0.6;
/// A move is a mistake if it gives up this share of the point.
const MISTAKE: f32 = 0.1;
/// An iteration that was begun may take this many times the nodes that were asked for.
const HARD_LIMIT_FACTOR: u64 = 3;

/// It displays as an EPD record.
pub struct Study {
    /// Its history begins at the problem's position.
    position: Position,
    /// Never empty.
    variation: Vec<Move>,
    score: i32,
    /// What should have been played in place of the last move, if that was a mistake.
    instead: Option<Move>,
}

/// The share of the point that a score stands for. It is flatter than a game's expected score, so
/// that it still tells good leads apart.
pub fn share(score: i32) -> f32 {
    expected_score(score as f32 * STUDY_SCALE)
}

fn in_san(start: &Position, moves: &[Move]) -> String {
    let names = moves.iter().scan(start.chess().clone(), |chess, &legal| {
        Some(san(chess, legal)).inspect(|_| chess.play_unchecked(legal))
    });
    names.collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Study {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Study { position, variation, score, instead } = self;
        let (best, line) = (in_san(position, &variation[..1]), in_san(position, variation));
        write!(out, "{} bm {best}; ce {score}; pv {line};", position.epd())?;
        let (start, moves) = position.game();
        if !moves.is_empty() {
            write!(out, " via \"{}\" {};", start.epd(), in_san(start, &moves))?;
        }
        let better = position.previous().zip(*instead);
        better.map_or(Ok(()), |(before, it)| write!(out, " instead {};", san(before.chess(), it)))
    }
}

pub struct Labeller<'a> {
    book: &'a Rulebook,
    scripts: &'a mut dyn Scripts,
    searcher: Searcher,
    nodes: u64,
    studies: Vec<Study>,
}

impl<'a> Labeller<'a> {
    pub fn new(book: &'a Rulebook, scripts: &'a mut dyn Scripts, nodes: u64) -> Labeller<'a> {
        let searcher =
            Searcher::for_budget(Weights::default(), &Budget::of_nodes(nodes.saturating_mul(8)));
        Labeller { book, scripts, searcher, nodes, studies: Vec::new() }
    }

    /// The positions of the solution, and of some walks that stray from it.
    pub fn study(mut self, problem: &Problem) -> Vec<Study> {
        let line = if let Answer::Line(line) = &problem.answer { line.as_slice() } else { &[] };
        let mut positions = vec![Position::from(problem.position.chess().clone())];
        line.iter().for_each(|&known| positions.push(positions[positions.len() - 1].play(known)));
        let is_win = problem.rating.is_some() && !problem.themes.iter().any(|it| it == "equality");
        let least = if is_win { PUZZLES_LEAD } else { -i32::MAX };
        self.label_solution(&positions, line, least);
        let mut random = fastrand::Rng::with_seed(problem.position.key());
        for _ in 0..LEAST_WALKS + line.len() {
            let start = random.usize(..positions.len()).min(random.usize(..positions.len()));
            // Whatever the loser tries instead, the winner keeps its lead.
            let least = if start % 2 == 1 { least } else { -i32::MAX };
            self.walk(positions[start].clone(), least, &mut random);
        }
        self.studies
    }

    /// The score at the end of a solution holds all along it.
    fn label_solution(&mut self, positions: &[Position], line: &[Move], least: i32) {
        let end = &positions[line.len()];
        let (mut score, mut variation) = match self.label(end) {
            Some(study) => {
                study.score =
                    if line.len() % 2 == 1 { study.score.min(-least) } else { study.score };
                (study.score, study.variation.clone())
            }
            None => {
                (if end.chess().is_checkmate() { -Score::mating_in(1).0 } else { 0 }, Vec::new())
            }
        };
        for (position, &known) in positions.iter().zip(line).rev() {
            variation.insert(0, known);
            variation.truncate(LONGEST_VARIATION);
            score = -score;
            self.studies.push(Study {
                position: position.clone(),
                variation: variation.clone(),
                score,
                instead: None,
            });
        }
    }

    /// The problem's own position, if search finds its move better than every other by a margin.
    pub fn clearly_best(mut self, problem: &Problem, margin: i32) -> Option<Study> {
        let (position, &best) = (&problem.position, problem.answer.line().first()?);
        let mut others = position.legal_moves();
        others.retain(|&mut other| other != best);
        let runner_up =
            self.search(Request::new(position, Some(&others).filter(|others| !others.is_empty())?));
        let own = self.search(Request {
            depth: Some(runner_up.depth.max(1)),
            ..Request::new(position, &[best])
        });
        (own.score.0 >= runner_up.score.0 + margin).then(|| Study {
            position: Position::from(position.chess().clone()),
            variation: vec![best],
            score: own.score.0,
            instead: None,
        })
    }

    fn search(&mut self, request: Request) -> Report {
        self.searcher.search(&request, &mut Budget::of_nodes(self.nodes), &mut |_| {})
    }

    /// The side that answers its first step scores at least `least`.
    fn walk(
        &mut self,
        mut position: Position,
        least: i32,
        random: &mut fastrand::Rng,
    ) -> Option<()> {
        for ply in 0..LONGEST_WALK {
            let (best, before) = self.label(&position).map(|it| (it.variation[0], it.score))?;
            let was_check = position.chess().is_check();
            let is_best = ply > 0 && random.f32() < BEST_MOVE_PROBABILITY;
            let step = if is_best { best } else { self.sample_move(&position, random)? };
            position = position.play(step);
            let study = self.label(&position).filter(|it| it.position.game() == position.game())?;
            study.score = if ply == 0 { study.score.max(least) } else { study.score };
            let is_mistake = step != best && share(before) - share(-study.score) >= MISTAKE;
            study.instead = is_mistake.then_some(best);
            if study.score.abs() >= DECISIVE_LEAD && !was_check && !position.chess().is_check() {
                break;
            }
        }
        Some(())
    }

    /// Of the moves that no study has come by yet.
    fn sample_move(&mut self, position: &Position, random: &mut fastrand::Rng) -> Option<Move> {
        let planner = Planner::new(self.book, self.scripts, position, Budget::of_nodes(self.nodes));
        let mut priors = Inspector::from(planner).priors();
        let known = self.studies.iter().filter(|it| it.position.previous() == Some(position));
        known.for_each(|study| priors.retain(|it| Some(it.0) != study.position.last_move()));
        let mut left = random.f32() * priors.iter().map(|(_, prior)| prior).sum::<f32>();
        let drawn = priors.into_iter().find(|(_, prior)| {
            left -= prior;
            left < 0.0
        });
        drawn.map(|(chosen, _)| chosen)
    }

    /// The study of a position that is not finished.
    fn label(&mut self, position: &Position) -> Option<&mut Study> {
        if let Some(index) = self.studies.iter().position(|study| study.position == *position) {
            return self.studies.get_mut(index);
        }
        let moves = Some(position.legal_moves()).filter(|_| position.ending().is_none())?;
        let request = Request { soft_node_limit: self.nodes / 2, ..Request::new(position, &moves) };
        let mut budget = Budget::of_nodes(self.nodes.saturating_mul(HARD_LIMIT_FACTOR));
        let Report { mut line, score, .. } =
            self.searcher.search(&request, &mut budget, &mut |_| {});
        line.truncate(LONGEST_VARIATION);
        self.studies.push(Study {
            position: position.clone(),
            variation: line,
            score: score.0,
            instead: None,
        });
        self.studies.last_mut()
    }
}
