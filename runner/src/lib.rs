//! The `gqlconform` command: schedule, isolate, judge, reduce, store and report.

pub mod badge;
pub mod results;
pub mod serve;
