//! What a worker and a built driver say to each other, a line of JSON at a time. A driver is built
//! from the worker's own copy of this file, so nothing here is a stored format.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Capabilities, FlatObservation, Goal, Loss, Stage};

/// What a driver writes to standard error before it ends a call that is past its `cpu_limit`.
pub const HANG_MESSAGE: &str = "the call used up its CPU time";

#[derive(Serialize, Deserialize)]
pub struct Greeting {
    pub goals: Vec<Goal>,
    pub offers: Capabilities,
    pub losses: Vec<Loss>,
}

#[derive(Serialize, Deserialize)]
pub struct Question {
    pub input: String,
    pub goal: Goal,
    pub wanted: Capabilities,
    pub memory_bytes: u64,
    pub cpu_limit: Option<Duration>,
    /// In place of the usual 2 MiB.
    pub stack_bytes: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Answer {
    pub stages: Vec<(Stage, Reading)>,
    pub seen: FlatObservation,
}

/// The driver's meters as a stage began.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Reading {
    pub cpu_time: Duration,
    pub allocated: u64,
}
