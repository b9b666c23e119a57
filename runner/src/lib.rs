//! The `gqlconform` command: schedule, isolate, judge, reduce, store and report.

pub mod results;
