//! Rows of numbers for the networks, in blocks that the compiler vectorises (SIMD).
//!
//! Each lane is worked by itself, and lanes are added up in one fixed order. So even floats come
//! out the same on every processor.

use serde::{Deserialize, Serialize};

use crate::processor::{lanes, lanes_mut};

pub const LANES: usize = 32;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[repr(C, align(64))]
pub struct Block<T>(pub [T; LANES]);

impl<T: Copy> Block<T> {
    /// Sets each lane from itself and the same lane of another block.
    #[inline(always)]
    pub fn update<U: Copy>(&mut self, other: &Block<U>, combine: impl Fn(T, U) -> T) {
        let other = other.0;
        let mut lanes = self.0;
        for lane in 0..LANES {
            lanes[lane] = combine(lanes[lane], other[lane]);
        }
        self.0 = lanes;
    }

    #[inline(always)]
    pub fn zip<U: Copy>(mut self, other: &Block<U>, combine: impl Fn(T, U) -> T) -> Block<T> {
        self.update(other, combine);
        self
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(T) -> T) -> Block<T> {
        self.zip(&self, |lane, _| change(lane))
    }
}

impl Block<f32> {
    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Block<f32>, factor: f32) {
        self.update(other, |own, other| own + factor * other);
    }

    #[inline(always)]
    pub fn add_product(&mut self, left: &Block<f32>, right: &Block<f32>) {
        self.add_scaled(&left.zip(right, |left, right| left * right), 1.0);
    }

    #[inline(always)]
    pub fn sum(&self) -> f32 {
        // Left to see through this, the compiler works the whole row two lanes at a time.
        let lanes = &std::hint::black_box(*self).0;
        let eights: [f32; 8] = std::array::from_fn(|at| {
            (lanes[at] + lanes[at + 16]) + (lanes[at + 8] + lanes[at + 24])
        });
        let fours: [f32; 4] = std::array::from_fn(|at| eights[at] + eights[at + 4]);
        (fours[0] + fours[2]) + (fours[1] + fours[3])
    }

    /// As integers, with 1.0 becoming `scale`.
    pub fn quantised(&self, scale: i32) -> Block<i16> {
        Block(self.0.map(|lane| (lane * scale as f32).round() as i16))
    }
}

impl Block<i16> {
    pub fn dequantised(&self, scale: i32) -> Block<f32> {
        Block(self.0.map(|lane| f32::from(lane) / scale as f32))
    }
}

#[inline(always)]
pub fn dot(left: &[Block<f32>], right: &[Block<f32>]) -> f32 {
    let mut total = Block::default();
    for (left, right) in left.iter().zip(right) {
        total.add_product(left, right);
    }
    total.sum()
}

/// Sets each lane of a row from itself and the same lane of another.
#[inline(always)]
pub fn update<T: Copy>(row: &mut [Block<T>], other: &[Block<T>], combine: impl Fn(T, T) -> T) {
    for (own, &other) in lanes_mut(row).iter_mut().zip(lanes(other)) {
        *own = combine(*own, other);
    }
}

#[inline(always)]
pub fn add_scaled(row: &mut [Block<f32>], other: &[Block<f32>], factor: f32) {
    update(row, other, |own, other| own + factor * other);
}
