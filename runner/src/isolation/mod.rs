//! Keeping a parser's death from ending the run.
//!
//! A stack overflow aborts the process, so parsers run in long-lived workers. Before each call a
//! worker notes it on a [`Beacon`]. When it dies or stalls, the supervisor reads whom to blame,
//! starts another, and gives it the same task with that call's outcome. Tasks are pure functions
//! of their calls, so the new worker gets back to the same point and goes on from there.

mod beacon;
mod guarded;
mod interrupt;
mod pool;
mod process;
mod raw_memory;
mod remote;
mod stopwatch;
mod supervisor;

pub use beacon::{Beacon, Call};
pub use guarded::{Guard, Guarded, Replay};
pub use interrupt::Interrupt;
pub use pool::Pool;
pub use process::own_program;
pub use raw_memory::{allocated_bytes, cap_memory, live_bytes};
pub use remote::{Seat, parsers_allocated_bytes, parsers_cpu_time};
pub use supervisor::{Attempt, Patience, Supervisor, locked};
