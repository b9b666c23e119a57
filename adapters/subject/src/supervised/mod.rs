//! What gqlconform shares with a process that runs a parser for it: a worker, or the driver that it
//! builds for another version. Both sides are compiled from these files.

mod activity;
pub mod messages;
mod raw_memory;
mod serve;

pub use activity::{Activity, Call};
pub use raw_memory::{CappedAllocator, allocated_bytes, cap_memory, live_bytes};
pub use serve::serve;
