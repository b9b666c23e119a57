//! The driver's side of a built version. These files are compiled into each such driver, with
//! `isolation`'s beacon and allocator. The runner mounts them so that they are checked with it.

pub mod messages;
#[expect(dead_code, reason = "only a driver serves")]
mod serve;
#[expect(dead_code, reason = "only a driver serves")]
mod verdicts_alone;
