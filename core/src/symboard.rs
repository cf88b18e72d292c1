//! The SymBoard: a number for each of the 64 squares, with whole-board operations.

use std::fmt;
use std::ops::{Add, Index, IndexMut, Mul, Neg, Sub};

use shakmaty::{Bitboard, Square};

/// A matrix over the board. Cells are single-precision floats, so whole numbers are exact up to
/// sixteen million, weights may be fractions, and no operation can overflow into a panic.
///
/// ```
/// use shakmaty::Square;
/// use stratagem_core::SymBoard;
///
/// let centre = SymBoard::from(shakmaty::Bitboard::CENTER);
/// assert_eq!((centre * SymBoard::filled(3.0)).sum(), 12.0);
/// assert_eq!(centre.shift(0, 1)[Square::E6], 1.0);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SymBoard([f32; 64]);

impl SymBoard {
    pub fn filled(value: f32) -> SymBoard {
        SymBoard([value; 64])
    }

    pub fn from_fn(cell: impl FnMut(Square) -> f32) -> SymBoard {
        SymBoard(Square::ALL.map(cell))
    }

    /// The cells from a1 to h8, rank by rank.
    pub fn cells(&self) -> &[f32; 64] {
        &self.0
    }

    #[inline]
    pub fn map(&self, change: impl Fn(f32) -> f32) -> SymBoard {
        SymBoard(self.0.map(change))
    }

    #[inline]
    pub fn zip(&self, other: &SymBoard, combine: impl Fn(f32, f32) -> f32) -> SymBoard {
        SymBoard(std::array::from_fn(|index| combine(self.0[index], other.0[index])))
    }

    /// Becomes what `zip` makes of two others.
    #[inline]
    pub fn combine(&mut self, [left, right]: [&SymBoard; 2], combine: impl Fn(f32, f32) -> f32) {
        (0..64).for_each(|index| self.0[index] = combine(left.0[index], right.0[index]));
    }

    /// 1 where the comparison holds, and 0 elsewhere.
    pub fn compare(&self, other: &SymBoard, holds: impl Fn(f32, f32) -> bool) -> SymBoard {
        self.zip(other, |left, right| f32::from(holds(left, right)))
    }

    /// These cells where the mask is not 0, and 0 elsewhere.
    pub fn masked(&self, mask: &SymBoard) -> SymBoard {
        self.zip(mask, |cell, keep| if keep == 0.0 { 0.0 } else { cell })
    }

    /// Every cell moved towards the h-file and the eighth rank. Zeros come in at the edge.
    #[inline]
    pub fn shift(&self, files: i32, ranks: i32) -> SymBoard {
        let (files, ranks) = (files.clamp(-8, 8), ranks.clamp(-8, 8));
        let mut shifted = SymBoard::filled(0.0);
        let width = (8 - files.abs()) as usize;
        for rank in ranks.max(0)..8 + ranks.min(0) {
            let (to, from) =
                ((8 * rank + files.max(0)) as usize, (8 * (rank - ranks) - files.min(0)) as usize);
            if width > 0 {
                shifted.0[to..to + width].copy_from_slice(&self.0[from..from + width]);
            }
        }
        shifted
    }

    /// The first rank exchanged with the eighth.
    pub fn flip_ranks(&self) -> SymBoard {
        SymBoard::from_fn(|square| self[square.flip_vertical()])
    }

    /// The a-file exchanged with the h-file.
    pub fn flip_files(&self) -> SymBoard {
        SymBoard::from_fn(|square| self[square.flip_horizontal()])
    }

    /// Dilation: each cell raised to the largest of its neighbours.
    pub fn spread(&self) -> SymBoard {
        let larger = |left: f32, right: f32| if left > right { left } else { right };
        let widen = |cells: [f32; 64], step: usize| {
            let (mut wide, place) = (cells, |index: usize| index / step % 8);
            for index in (step..64).filter(|&index| place(index) > 0) {
                wide[index] = larger(wide[index], cells[index - step]);
                wide[index - step] = larger(wide[index - step], cells[index]);
            }
            wide
        };
        SymBoard(widen(widen(self.0, 1), 8))
    }

    /// A front span of numbers: on each square the largest cell behind it on its file, or 0,
    /// looking towards the eighth rank for 1 and the first for -1.
    pub fn trail(&self, ranks: i32) -> SymBoard {
        let (mut trail, mut largest) = (SymBoard::filled(0.0), [0.0_f32; 8]);
        for start in (0..64).step_by(8).map(|start| if ranks > 0 { start } else { 56 - start }) {
            trail.0[start..start + 8].copy_from_slice(&largest);
            largest = std::array::from_fn(|file| largest[file].max(self.0[start + file]));
        }
        trail
    }

    /// The sum in single precision, file by file.
    pub fn quick_sum(&self) -> f32 {
        let add =
            |sums: [f32; 8], rank: &[f32]| std::array::from_fn(|file| sums[file] + rank[file]);
        self.0.chunks_exact(8).fold([0.0; 8], add).iter().sum()
    }

    pub fn sum(&self) -> f64 {
        self.0.iter().copied().map(f64::from).sum()
    }

    /// The square with the largest cell. Of equals, the first from a1.
    pub fn best(&self) -> Square {
        let better = |best, square| if self[square] > self[best] { square } else { best };
        Square::ALL.into_iter().fold(Square::A1, better)
    }

    /// The squares whose cells are not 0.
    pub fn squares(&self) -> Bitboard {
        let rank_bits = |start: usize| {
            (0..8).fold(0, |bits, file| bits | u8::from(self.0[start + file] != 0.0) << file)
        };
        Bitboard(u64::from_le_bytes(std::array::from_fn(|rank| rank_bits(8 * rank))))
    }
}

impl From<Bitboard> for SymBoard {
    fn from(squares: Bitboard) -> SymBoard {
        let mut board = SymBoard::filled(0.0);
        squares.for_each(|square| board[square] = 1.0);
        board
    }
}

impl Index<Square> for SymBoard {
    type Output = f32;

    fn index(&self, square: Square) -> &f32 {
        &self.0[square as usize]
    }
}

impl IndexMut<Square> for SymBoard {
    fn index_mut(&mut self, square: Square) -> &mut f32 {
        &mut self.0[square as usize]
    }
}

macro_rules! cellwise {
    ($operator:ident, $method:ident) => {
        impl $operator for SymBoard {
            type Output = SymBoard;

            #[inline]
            fn $method(self, other: SymBoard) -> SymBoard {
                self.zip(&other, f32::$method)
            }
        }
    };
}

cellwise!(Add, add);
cellwise!(Sub, sub);
cellwise!(Mul, mul);

impl Neg for SymBoard {
    type Output = SymBoard;

    fn neg(self) -> SymBoard {
        SymBoard::filled(0.0) - self
    }
}

impl fmt::Display for SymBoard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::write_grid(out, |square| match self[square] {
            0.0 => ".".to_owned(),
            cell if cell.fract() == 0.0 => format!("{cell}"),
            cell => format!("{cell:.2}"),
        })
    }
}
