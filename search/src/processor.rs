//! Instructions that not every processor has. They are chosen at run time, so one binary serves all.
#![allow(unsafe_code)]

/// Proof that this processor counts and scans bits in one instruction.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Modern(());

#[cfg(target_arch = "x86_64")]
impl Modern {
    pub fn detect() -> Option<Modern> {
        let has_all = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        has_all.then_some(Modern(()))
    }

    /// Whatever is inlined into the work is compiled with those instructions.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: only `detect` makes a `Modern`, and it has found these features.
        unsafe { with_features(work) }
    }
}

/// Elsewhere the baseline has all that the search uses.
#[cfg(not(target_arch = "x86_64"))]
impl Modern {
    pub fn detect() -> Option<Modern> {
        Some(Modern(()))
    }

    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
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
    let _ = value;
}
