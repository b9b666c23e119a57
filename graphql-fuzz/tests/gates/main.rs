//! Each gate catches a parser that is made to be faulty, and passes the reference.

mod bad_input;
mod budget;
mod capabilities;
mod closures;
mod extras;
mod faulty;
mod integration;
#[cfg(unix)]
mod suite;
