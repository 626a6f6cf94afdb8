//! Asking for memory ahead of its use.

/// Starts to bring `entry` into the cache. The searches otherwise wait on one miss at a time;
/// `docs/benchmarks.md` has the gain.
#[inline]
pub(super) fn prefetched<T>(entry: &T) -> &T {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code)]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(entry).cast());
    }
    entry
}
