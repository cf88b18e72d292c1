//! Instructions that not every processor has. They are chosen at run time, so one binary serves all.
#![allow(unsafe_code)]

use std::sync::LazyLock;

use crate::block::{Block, LANES};

/// The SIMD instructions that the search and the networks are run with. The wide ones come with
/// popcount and bit scan.
#[derive(Debug, Clone, Copy)]
pub struct Simd(Width);

#[derive(Debug, Clone, Copy)]
enum Width {
    /// What every processor of the target has: SSE2 on x86-64, and NEON on 64-bit ARM.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Simd {
    pub const PORTABLE: Simd = Simd(Width::Portable);

    /// All that this processor has, the widest last.
    pub fn available() -> Vec<Simd> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2")
        {
            let is_wide =
                is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
            let widest = is_wide.then_some(Simd(Width::Avx512));
            return [Simd::PORTABLE, Simd(Width::Avx2)].into_iter().chain(widest).collect();
        }
        vec![Simd::PORTABLE]
    }

    pub fn best() -> Simd {
        static BEST: LazyLock<Option<Simd>> = LazyLock::new(|| Simd::available().pop());
        BEST.unwrap_or(Simd::PORTABLE)
    }

    /// Whatever is inlined into the work is compiled with these instructions.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2,avx512f,avx512bw")]
        fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        match self.0 {
            Width::Portable => work(),
            // SAFETY: only `available` makes these widths, and it has found their features.
            #[cfg(target_arch = "x86_64")]
            Width::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: the same.
            #[cfg(target_arch = "x86_64")]
            Width::Avx512 => unsafe { with_avx512(work) },
        }
    }
}

/// Blocks as one run of numbers. A loop over many blocks is apt to be compiled with one lane from
/// each in a vector, which is ten times slower.
#[inline(always)]
pub(crate) fn lanes<T>(blocks: &[Block<T>]) -> &[T] {
    const { assert!(size_of::<Block<T>>() == size_of::<[T; LANES]>()) };
    // SAFETY: a block is `repr(C)` around its array, and by the assertion has no padding.
    unsafe { std::slice::from_raw_parts(blocks.as_ptr().cast(), blocks.len() * LANES) }
}

#[inline(always)]
pub(crate) fn lanes_mut<T>(blocks: &mut [Block<T>]) -> &mut [T] {
    let length = lanes(blocks).len();
    // SAFETY: as in `lanes`.
    unsafe { std::slice::from_raw_parts_mut(blocks.as_mut_ptr().cast(), length) }
}

/// Asks for a value to be brought into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor writes.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch neither reads nor writes.
    unsafe {
        let address = std::ptr::from_ref(value);
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = value;
}

/// Asks for large pages for memory that is yet to be written. With small ones, nearly every probe
/// of the transposition table also misses the TLB.
pub(crate) fn prefer_large_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const LARGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(LARGE_PAGE);
        let length = size_of_val(memory).saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
        if length > 0 {
            // SAFETY: the range lies within the slice, and this advice changes no contents.
            unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    let _ = memory;
}
