//! The built-in adapters, against the reference and the real parser crates.

mod capabilities;
mod comparison;
mod json;
mod juniper_engine;
mod planner;
mod rejections;
mod shared_files;
mod trees;
mod usage;
mod versions;
