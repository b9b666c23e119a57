//! Reading generated text back, so that it splits into the tokens that it was made of.

mod automaton;
mod samples;
mod writer;

pub use automaton::Automaton;
pub use samples::Samples;
pub use writer::{Mark, Writer};
