//! Solves an ending backwards from its mates, as Thompson did.
//!
//! Whoever can move to a lost position has won, and whoever has only moves to won positions has
//! lost. The positions are settled in the order of their distance, and what is left is drawn.
//! Captures and pawn moves lead out of a slice of the table, to positions that are already known.

use std::ops::Range;

use shakmaty::Square;

use super::Verdict;
use super::layout;
use super::material::Material;
use super::placement::Placement;
use super::verdict::{DRAWN, ILLEGAL};

struct Solver<'a> {
    material: &'a Material,
    /// By the number of the ending.
    sequels: Vec<&'a [u8]>,
    bytes: Vec<u8>,
    /// The largest distance so far in the slice being solved.
    horizon: u8,
}

/// The table of an ending, given those of its sequels.
pub(super) fn solve(material: &Material, known: &[(Material, &[u8])]) -> Vec<u8> {
    let mut sequels = vec![&[][..]; Material::NUMBERS];
    known.iter().for_each(|(sequel, bytes)| sequels[sequel.number()] = bytes);
    let bytes = (0..layout::length(material)).map(|index| {
        let placement = layout::placement(material, index);
        if placement.is_legal() && layout::index(&placement) == Some(index) {
            DRAWN
        } else {
            ILLEGAL
        }
    });
    let mut solver = Solver { material, sequels, bytes: bytes.collect(), horizon: 0 };
    layout::slices(material).into_iter().for_each(|slice| solver.solve_slice(slice));
    solver.bytes
}

impl Solver<'_> {
    fn solve_slice(&mut self, slice: Range<usize>) {
        self.horizon = 0;
        slice.clone().for_each(|index| self.seed(index));
        // The distance at which each position was last asked whether it is lost.
        let mut asked = vec![0; slice.len()];
        let mut plies = 0;
        while plies <= self.horizon {
            let mut start = slice.start;
            while let Some(gap) =
                self.bytes[start..slice.end].iter().position(|&byte| byte == plies + 1)
            {
                let placement = layout::placement(self.material, start + gap);
                self.spread(&placement, plies, |index| {
                    std::mem::replace(&mut asked[index - slice.start], plies) != plies
                });
                start += gap + 1;
            }
            plies += 1;
        }
    }

    /// Settles a mate, and what the ways out of the slice decide. A win may yet be shortened.
    fn seed(&mut self, index: usize) {
        if self.bytes[index] == ILLEGAL {
            return;
        }
        let placement = layout::placement(self.material, index);
        let has_step = || placement.steps(placement.turn).any(|next| self.at(&next).is_some());
        match self.best_exit(&placement) {
            Some(win @ Verdict::Win(_)) => self.settle(index, win),
            _ if has_step() => {}
            exit => self.settle(index, exit.unwrap_or_else(|| without_moves(&placement))),
        }
    }

    /// Tells the positions before one that is settled at this distance.
    fn spread(
        &mut self,
        placement: &Placement,
        plies: u8,
        mut is_fresh: impl FnMut(usize) -> bool,
    ) {
        let is_lost = plies.is_multiple_of(2);
        for earlier in placement.steps(!placement.turn) {
            let Some(index) = layout::index(&earlier) else { continue };
            match Verdict::from_byte(self.bytes[index]) {
                Some(known) if is_lost && known < Verdict::Win(plies + 1) => {
                    self.settle(index, Verdict::Win(plies + 1))
                }
                Some(Verdict::Draw) if is_fresh(index) => {
                    self.loss(&earlier, plies).into_iter().for_each(|loss| self.settle(index, loss))
                }
                _ => {}
            }
        }
    }

    /// The loss of a position if every move loses, of which the longest within the slice is known
    /// to take so many more plies. Longer wins for the opponent are not yet sure of their distance.
    fn loss(&self, placement: &Placement, plies: u8) -> Option<Verdict> {
        let mut steps = placement.steps(placement.turn).filter_map(|next| self.at(&next));
        if !steps.all(|next| next >= Verdict::Win(plies)) {
            return None;
        }
        let best = self.best_exit(placement).max(Some(Verdict::Loss(plies + 1)));
        best.filter(|&best| best < Verdict::Draw)
    }

    fn settle(&mut self, index: usize, verdict: Verdict) {
        self.bytes[index] = verdict.byte();
        self.horizon = self.horizon.max(verdict.plies().unwrap_or(0));
    }

    /// What is known of a position of this ending, if it is legal.
    #[inline]
    fn at(&self, placement: &Placement) -> Option<Verdict> {
        Verdict::from_byte(self.bytes[layout::index(placement)?])
    }

    fn best_exit(&self, placement: &Placement) -> Option<Verdict> {
        let mut best = None;
        placement
            .exits(|next, passed| best = best.max(Some(self.after_exit(next, passed).before())));
        best
    }

    fn after_exit(&self, next: Placement, passed: Option<Square>) -> Verdict {
        if let Some(taken) = passed.and_then(|passed| next.en_passant(passed)) {
            // The table has the position without that capture, which may be the only move.
            let steps =
                next.steps(next.turn).filter_map(|after| self.at(&after)).map(Verdict::before);
            let others = steps.chain(self.best_exit(&next));
            return others.fold(self.after_exit(taken, None).before(), Verdict::max);
        }
        let (number, next) = (next.material().number(), next.normalised());
        let table =
            if number == self.material.number() { &self.bytes } else { self.sequels[number] };
        // Only bare kings have no table.
        let byte = layout::index(&next).and_then(|index| table.get(index));
        byte.and_then(|&byte| Verdict::from_byte(byte)).unwrap_or(Verdict::Draw)
    }
}

fn without_moves(placement: &Placement) -> Verdict {
    if placement.is_in_check(placement.turn) { Verdict::Loss(0) } else { Verdict::Draw }
}
