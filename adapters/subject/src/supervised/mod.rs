//! What gqlconform shares with a process that runs a parser for it: a worker, or the driver that it
//! builds for another version. Both sides are compiled from these files.

mod activity;
pub mod messages;
mod raw_memory;
mod serve;

pub use activity::{Activity, Call};
pub use raw_memory::{CappedAllocator, allocated_bytes, cap_memory, live_bytes};
pub use serve::{serve, take_over_stdio};

/// Tells gqlconform's own engines the `--memory` that they are to keep to, in bytes.
pub const MEMORY_VARIABLE: &str = "GQLCONFORM_MEMORY";

/// Keeps this process to [`MEMORY_VARIABLE`], if that is set.
pub fn cap_memory_as_told() {
    let given = std::env::var(MEMORY_VARIABLE).ok();
    cap_memory(given.and_then(|it| it.parse().ok()).unwrap_or(u64::MAX));
}
