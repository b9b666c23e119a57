//! Bug reports, exports and `diff`, through the real program.

mod bug_reports;
mod diff;
mod document;
mod exports;
mod generated_tests;
mod ranking;
mod workspace;
