//! Keeping a parser's death from ending the run.
//!
//! A stack overflow aborts the process, so parsers run in long-lived workers. Before each call a
//! worker notes it on its [`Activity`]. When it dies or stalls, the supervisor reads whom to blame,
//! starts another, and gives it the same task with that call's outcome. Tasks are pure functions
//! of their calls, so the new worker gets back to the same point and goes on from there.

mod guarded;
mod remote;
mod stopwatch;
mod watched;

use gqlconform_subject::supervised::CappedAllocator;
pub use gqlconform_subject::supervised::{Activity, Call, allocated_bytes, cap_memory, live_bytes};
pub use guarded::{Guard, Guarded, Replay};
pub use remote::{ROOM_FOR_AN_INPUT_BYTE, SubjectSetup, parsers_allocated_bytes, parsers_cpu_time};
pub use watched::{POLL, Watched, blame, describe, manner_of, own_program};

#[global_allocator]
static ALLOCATOR: CappedAllocator = CappedAllocator;
