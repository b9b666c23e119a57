//! Child processes: start one, send it bytes, wait for it within limits, and say how it ended.
//!
//! Every child of gqlconform is a [`Process`], so these hold for all of them:
//!
//! - No pipe blocks. A child cannot stall us by not reading, by flooding, or by leaving a process
//!   behind that holds its output open.
//! - Each wait has a time limit and a [`Stop`], which it checks every 10 ms.
//! - A child leads a process group, so Ctrl-C does not reach it and is not taken for its crash.
//!   The group is killed when the `Process` is dropped, or when this process ends in any way.
//!
//! To restart a child, drop it and start another from the same `Command`.
//!
//! ```
//! use std::{process::Command, time::Duration};
//! use gqlconform_process::{Process, Stop, Wait};
//!
//! let (mut cat, stop) = (Process::start(&mut Command::new("cat"))?, Stop::default());
//! cat.send(b"ping\n");
//! let line = cat.receive(100, &mut Wait::new(Duration::from_secs(60), &stop))?;
//! assert_eq!(line, b"ping\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod ending;
mod group;
mod process;
mod stop;
mod stream;
mod wait;

pub use ending::{Ending, excerpt, signal_name};
pub use group::while_none_starts;
pub use process::{Finished, Process, output};
pub use stop::{Stop, Stopped};
pub use stream::Output;
pub use wait::{Silence, Wait};
