//! The command line from end to end, mostly on the parsers of `examples/faulty`.

mod action;
mod bad_input;
mod campaign;
mod check;
mod children;
mod drivers;
mod execute;
mod faults;
mod grammar;
mod history;
mod interruption;
mod issue_states;
mod known_issues;
mod own_files;
mod prune;
mod recall;
mod recovery;
mod released_ids;
mod results;
mod rust_drivers;
mod sandbox;
mod shards;
mod single_files;
mod stored;
mod suites;
mod versions;
