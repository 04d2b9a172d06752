//! A hint to the processor.

/// Starts fetching the cache line that a value begins in. It does nothing except on x86-64.
#[inline(always)]
pub fn prefetch<T>(_line: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(_line);
}
