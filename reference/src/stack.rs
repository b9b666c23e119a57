//! Recursion that no depth of input can overflow.

/// Runs one level of a recursion, on a fresh stack segment if this one is nearly full.
#[inline]
pub fn with_room<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 * 1024, 4 * 1024 * 1024, level)
}
