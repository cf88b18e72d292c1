//! Makes studies: positions such as the explorer meets around a puzzle, each with the search's
//! move and score. The static evaluation and the policy of best-first search are fitted to them.

use std::fmt;

use shakmaty::Move;
use stratagem_core::notation::san;
use stratagem_core::{Budget, Position};
use stratagem_planner::Scripts;
use stratagem_planner::{Inspector, Planner};
use stratagem_rules::Rulebook;
use stratagem_search::{Report, Request, Searcher, Weights};

use crate::suite::{Answer, Problem};

const WALKS: usize = 2;
const LONGEST_WALK: usize = 6;
/// How often a step of a random walk is the search's move, and not a sample from the policy.
const BEST_MOVE_PROBABILITY: f32 = 0.45;
/// A walk ends at this lead, in centipawns.
const DECISIVE_LEAD: i32 = 1_100;

/// It displays as an EPD record.
pub struct Study {
    position: Position,
    best: Move,
    score: i32,
}

impl fmt::Display for Study {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields: Vec<String> =
            self.position.fen().split(' ').take(4).map(str::to_owned).collect();
        write!(
            out,
            "{} bm {}; ce {};",
            fields.join(" "),
            san(self.position.chess(), self.best),
            self.score
        )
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
        let mut positions = vec![problem.position.clone()];
        line.iter().for_each(|&known| positions.push(positions[positions.len() - 1].play(known)));
        // From the end, so that the table carries the point of the solution back to its start.
        for (ply, position) in positions.iter().enumerate().rev() {
            self.label(position, line.get(ply).copied());
        }
        let mut random = fastrand::Rng::with_seed(problem.position.key());
        for _ in 0..WALKS {
            let start = random.usize(..positions.len()).min(random.usize(..positions.len()));
            self.walk(positions[start].clone(), &mut random);
        }
        self.studies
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
            position: position.clone(),
            best,
            score: own.score.0,
        })
    }

    fn search(&mut self, request: Request) -> Report {
        self.searcher.search(&request, &mut Budget::of_nodes(self.nodes), &mut |_| {})
    }

    fn walk(&mut self, mut position: Position, random: &mut fastrand::Rng) -> Option<()> {
        let mut best = None;
        for _ in 0..LONGEST_WALK {
            let step = best
                .filter(|_| random.f32() < BEST_MOVE_PROBABILITY)
                .or_else(|| self.sample_move(&position, random))?;
            position = position.play(step);
            best = Some(
                self.label(&position, None).filter(|study| study.score.abs() < DECISIVE_LEAD)?.best,
            );
        }
        Some(())
    }

    fn sample_move(&mut self, position: &Position, random: &mut fastrand::Rng) -> Option<Move> {
        let planner = Planner::new(self.book, self.scripts, position, Budget::of_nodes(self.nodes));
        let mut left = random.f32();
        let drawn = Inspector::from(planner).priors().into_iter().find(|(_, prior)| {
            left -= prior;
            left < 0.0
        });
        drawn.map(|(chosen, _)| chosen)
    }

    /// The study of a position that is not finished. Search scores the known move, if there is one.
    fn label(&mut self, position: &Position, known: Option<Move>) -> Option<&Study> {
        if let Some(index) = self.studies.iter().position(|study| study.position == *position) {
            return self.studies.get(index);
        }
        let mut moves = Some(position.legal_moves()).filter(|_| position.ending().is_none())?;
        moves.retain(|&mut legal| known.is_none_or(|known| known == legal));
        let report = self.search(Request::new(position, &moves));
        self.studies.push(Study {
            position: position.clone(),
            best: report.line[0],
            score: report.score.0,
        });
        self.studies.last()
    }
}
