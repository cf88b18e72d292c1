//! Retrograde analysis: solves an endgame backwards from its mates, as Thompson did.
//!
//! A side that can move to a lost position has won, and one that has only moves to won positions
//! has lost. The positions are resolved in the order of their DTM, and what is left is drawn.
//! Zeroing moves (captures and pawn moves) lead out of a pawn slice, to positions that are already
//! known.

use std::ops::Range;

use shakmaty::Square;

use super::Dtm;
use super::dtm::{DRAWN, ILLEGAL};
use super::layout;
use super::material::Material;
use super::placement::Placement;

struct Solver<'a> {
    material: &'a Material,
    /// By the number of the endgame.
    successors: Vec<&'a [u8]>,
    bytes: Vec<u8>,
    /// The largest distance so far in the slice being solved.
    max_plies: u8,
}

/// The table of an endgame, given those of its successors.
pub(super) fn solve(material: &Material, known: &[(Material, &[u8])]) -> Vec<u8> {
    let mut successors = vec![&[][..]; Material::INDEX_COUNT];
    known.iter().for_each(|(successor, bytes)| successors[successor.number()] = bytes);
    let bytes = (0..layout::length(material)).map(|index| {
        let placement = layout::placement(material, index);
        if placement.is_legal() && layout::index(&placement) == Some(index) {
            DRAWN
        } else {
            ILLEGAL
        }
    });
    let mut solver = Solver { material, successors, bytes: bytes.collect(), max_plies: 0 };
    layout::slices(material).into_iter().for_each(|slice| solver.solve_slice(slice));
    solver.bytes
}

impl Solver<'_> {
    fn solve_slice(&mut self, slice: Range<usize>) {
        self.max_plies = 0;
        slice.clone().for_each(|index| self.seed(index));
        // The distance at which each position was last checked for being lost.
        let mut last_checked = vec![0; slice.len()];
        let mut plies = 0;
        while plies <= self.max_plies {
            let mut start = slice.start;
            while let Some(gap) =
                self.bytes[start..slice.end].iter().position(|&byte| byte == plies + 1)
            {
                let placement = layout::placement(self.material, start + gap);
                self.propagate(&placement, plies, |index| {
                    std::mem::replace(&mut last_checked[index - slice.start], plies) != plies
                });
                start += gap + 1;
            }
            plies += 1;
        }
    }

    /// Resolves a mate, and what the zeroing moves decide. A win may yet be shortened.
    fn seed(&mut self, index: usize) {
        if self.bytes[index] == ILLEGAL {
            return;
        }
        let placement = layout::placement(self.material, index);
        let has_reversible_move =
            || placement.reversible_moves(placement.turn).any(|next| self.at(&next).is_some());
        match self.best_zeroing_move(&placement) {
            Some(win @ Dtm::Win(_)) => self.resolve(index, win),
            _ if has_reversible_move() => {}
            zeroing => self.resolve(index, zeroing.unwrap_or_else(|| without_moves(&placement))),
        }
    }

    /// Updates the predecessors of a position that is resolved at this distance.
    fn propagate(
        &mut self,
        placement: &Placement,
        plies: u8,
        mut is_unchecked: impl FnMut(usize) -> bool,
    ) {
        let is_lost = plies.is_multiple_of(2);
        for earlier in placement.reversible_moves(!placement.turn) {
            let Some(index) = layout::index(&earlier) else { continue };
            match Dtm::from_byte(self.bytes[index]) {
                Some(known) if is_lost && known < Dtm::Win(plies + 1) => {
                    self.resolve(index, Dtm::Win(plies + 1))
                }
                Some(Dtm::Draw) if is_unchecked(index) => self
                    .loss(&earlier, plies)
                    .into_iter()
                    .for_each(|loss| self.resolve(index, loss)),
                _ => {}
            }
        }
    }

    /// The loss of a position if every move loses, of which the longest within the slice is known
    /// to take so many more plies. Longer wins for the opponent are not yet sure of their distance.
    fn loss(&self, placement: &Placement, plies: u8) -> Option<Dtm> {
        let mut reversible_moves =
            placement.reversible_moves(placement.turn).filter_map(|next| self.at(&next));
        if !reversible_moves.all(|next| next >= Dtm::Win(plies)) {
            return None;
        }
        let best = self.best_zeroing_move(placement).max(Some(Dtm::Loss(plies + 1)));
        best.filter(|&best| best < Dtm::Draw)
    }

    fn resolve(&mut self, index: usize, dtm: Dtm) {
        self.bytes[index] = dtm.byte();
        self.max_plies = self.max_plies.max(dtm.plies().unwrap_or(0));
    }

    /// What is known of a position of this endgame, if it is legal.
    #[inline]
    fn at(&self, placement: &Placement) -> Option<Dtm> {
        Dtm::from_byte(self.bytes[layout::index(placement)?])
    }

    fn best_zeroing_move(&self, placement: &Placement) -> Option<Dtm> {
        let mut best = None;
        placement.zeroing_moves(|next, passed| {
            best = best.max(Some(self.after_zeroing_move(next, passed).before()))
        });
        best
    }

    fn after_zeroing_move(&self, next: Placement, passed: Option<Square>) -> Dtm {
        if let Some(taken) = passed.and_then(|passed| next.en_passant(passed)) {
            // The table has the position without that capture, which may be the only move.
            let reversible_moves = next
                .reversible_moves(next.turn)
                .filter_map(|after| self.at(&after))
                .map(Dtm::before);
            let others = reversible_moves.chain(self.best_zeroing_move(&next));
            return others.fold(self.after_zeroing_move(taken, None).before(), Dtm::max);
        }
        let (number, next) = (next.material().number(), next.normalised());
        let table =
            if number == self.material.number() { &self.bytes } else { self.successors[number] };
        // Only bare kings have no table.
        let byte = layout::index(&next).and_then(|index| table.get(index));
        byte.and_then(|&byte| Dtm::from_byte(byte)).unwrap_or(Dtm::Draw)
    }
}

fn without_moves(placement: &Placement) -> Dtm {
    if placement.is_in_check(placement.turn) { Dtm::Loss(0) } else { Dtm::Draw }
}
