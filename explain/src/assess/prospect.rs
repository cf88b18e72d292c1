//! A side's best few lines, from where its plans start. A plan whose moves they make is one that search would choose.

use shakmaty::{Color, Move};
use stratagem_core::Position;

use super::sight::Way;
use super::trial::loss;
use crate::evidence::{Evidence, Look};

const MOST_LINES: usize = 4;
/// In points of winning chances: a line that loses more recommends nothing.
const TOLERANCE: f64 = 4.0;
/// In plies. The end of a line has little search behind it.
const HORIZON: usize = 10;
/// For the first move of the best line; less so much for each later line, and for each later move.
const FULL_WEIGHT: i32 = 30;
const WEIGHT_PER_LINE: i32 = 5;
const WEIGHT_PER_MOVE: i32 = 3;

pub(super) struct Prospect {
    pub start: Position,
    /// The best first. Never empty.
    pub lines: Vec<Look>,
}

impl Prospect {
    pub fn new(evidence: &mut Evidence, start: Position, best: Look) -> Prospect {
        let mut lines = vec![best];
        while lines.len() < MOST_LINES {
            let mut others = start.legal_moves();
            others.retain(|legal| lines.iter().all(|it| it.line[0] != *legal));
            match evidence.best_of(&start, &others).filter(|it| loss(&lines[0], it) <= TOLERANCE) {
                Some(next) => lines.push(next),
                None => break,
            }
        }
        Prospect { start, lines }
    }

    /// A line that was cut short by the search's table says little of a plan.
    pub fn draw_out(&mut self, evidence: &mut Evidence) {
        self.lines
            .iter_mut()
            .for_each(|look| *look = evidence.drawn_out(&self.start, look.clone()));
    }

    pub fn best(&self) -> &Look {
        &self.lines[0]
    }

    /// A side's moves in the lines, each with a weight for how soon it comes in how good a line.
    fn moves_of(&self, side: Color) -> impl Iterator<Item = (Move, i32)> {
        let first = usize::from(side != self.start.turn());
        self.lines.iter().zip(0..).flat_map(move |(look, rank)| {
            let own = look.line.iter().take(HORIZON).skip(first).step_by(2);
            own.zip(0..).map(move |(&made, index)| {
                (made, FULL_WEIGHT - WEIGHT_PER_LINE * rank - WEIGHT_PER_MOVE * index)
            })
        })
    }
}

/// How strongly some prospects recommend a way: by making its key move, or by half for a step towards that.
pub(super) fn endorsement(prospects: &[Prospect], side: Color, way: &Way) -> i32 {
    let key = way.key();
    let worth = |(made, weight): (Move, i32)| match made.from() {
        _ if key.ends_with(made) => weight,
        Some(from) if key.path.starts_with(&[from, made.to()]) => weight / 2,
        _ => 0,
    };
    prospects.iter().flat_map(|it| it.moves_of(side)).map(worth).max().unwrap_or(0)
}
