//! The evaluation trace: for showing a score term by term, and for Texel tuning.

use shakmaty::{Chess, Color};

use super::terms::{TERMS, Term};
use super::{TaperedScore, TermSink, Topic, WEIGHT_COUNT, Weights, drawish, taper};
use crate::board::Board;

/// How often each weight applies, for Black and for White.
struct Counts([[i32; WEIGHT_COUNT]; 2]);

impl TermSink for Counts {
    fn count(&mut self, side: Color, index: usize, times: i32) {
        self.0[side as usize][index] += times;
    }
}

impl Counts {
    fn of(board: &Board) -> Counts {
        let mut counts = Counts([[0; WEIGHT_COUNT]; 2]);
        let passed = super::evaluate_pawns_and_kings(board, &mut counts);
        super::evaluate_pieces(board, passed, &mut counts);
        counts
    }

    fn lead(&self, index: usize) -> i32 {
        self.0[Color::White as usize][index] - self.0[Color::Black as usize][index]
    }
}

/// All that the score of a position depends on, whatever the weights.
#[derive(Debug, Clone)]
pub struct Trace {
    /// The index of each weight that counts, and how many more times for White than for Black.
    pub counts: Box<[(u16, i16)]>,
    pub phase: i32,
    /// The weight that discounts a lead: Black's, and White's.
    pub drawish: [Option<u16>; 2],
}

impl Trace {
    pub fn of(chess: &Chess) -> Trace {
        let board = Board::from(chess);
        let counts = Counts::of(&board);
        let leads = (0..WEIGHT_COUNT).map(|index| (index as u16, counts.lead(index) as i16));
        let drawish = |side| drawish::weight_for(&board, side).map(|index| index as u16);
        Trace {
            counts: leads.filter(|&(_, times)| times != 0).collect(),
            phase: super::phase(&board),
            drawish: [Color::Black, Color::White].map(drawish),
        }
    }

    /// The weights that are percentages of a lead, and not centipawns.
    pub fn percentages() -> std::ops::Range<usize> {
        TERMS[Term::Drawish as usize].indices()
    }

    /// The pairs of weights that mean nearly the same, as for two squares side by side. A fit that
    /// keeps them close needs fewer games.
    pub fn neighbours() -> impl Iterator<Item = (usize, usize)> {
        let tables =
            TERMS.iter().filter(|term| matches!(term.topic, Topic::Squares | Topic::Mobility));
        tables.flat_map(|term| {
            let (start, width) =
                (term.term.start(), if term.length == 64 { 8 } else { term.length });
            let across = (1..term.length).filter(move |at| at % width > 0).map(|at| (at - 1, at));
            let down = (width..term.length).map(move |at| (at - width, at));
            across.chain(down).map(move |(first, second)| (start + first, start + second))
        })
    }
}

/// A score by topic, in centipawns for White. The parts add up to the whole.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Breakdown(pub Vec<(Topic, i32)>);

impl Breakdown {
    pub fn of(chess: &Chess, weights: &Weights) -> Breakdown {
        let board = Board::from(chess);
        let (counts, phase) = (Counts::of(&board), super::phase(&board));
        let (mut parts, mut total, mut lead) = (Vec::new(), TaperedScore::default(), 0);
        for terms in TERMS.chunk_by(|a, b| a.topic == b.topic) {
            for index in terms.iter().flat_map(|term| term.indices()) {
                total.0 += weights.terms[index].0 * i64::from(counts.lead(index));
            }
            // Rounding the running sum, not each part, makes the parts add up.
            let part = match terms[0].topic {
                Topic::Drawishness => -drawish::discount(&board, Color::White, lead, weights),
                _ => taper(total, phase) - lead,
            };
            parts.push((terms[0].topic, part));
            lead += part;
        }
        Breakdown(parts)
    }

    pub fn total(&self) -> i32 {
        self.0.iter().map(|(_, part)| part).sum()
    }
}
