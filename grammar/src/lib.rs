//! Generates and reduces the inputs of an ANTLR4 grammar.
//!
//! Each token is read back by a lexer with ANTLR's rules as it is written, so an input splits into
//! the very tokens that it was made of. The feature `fuzz` adds a module that runs programs on the
//! inputs.
//!
//! ```
//! use gqlconform_grammar::{Generator, Grammar, Options};
//!
//! let grammar = Grammar::parse("Sum.g4", "grammar Sum; sum: N ('+' N)* EOF; N: [0-9]+;")?;
//! let mut generator = Generator::new(&grammar, "sum", Options::default())?;
//! let fails = |text: &str| text.contains("+7");
//! let input = loop {
//!     let input = generator.generate()?;
//!     if fails(input.text()) {
//!         break input;
//!     }
//! };
//! assert_eq!(grammar.reduce(&input, |text| Some(fails(text))).text(), "0+7");
//! # Ok::<(), gqlconform_grammar::Problem>(())
//! ```

mod characters;
mod derivation;
#[cfg(feature = "fuzz")]
pub mod fuzz;
mod g4;
mod generate;
mod grammar;
mod lexer;
mod model;
mod problem;
mod reduce;

pub use derivation::Input;
pub use generate::{Coverage, Generator, Missed, Obstacle, Options, Separators};
pub use grammar::Grammar;
pub use problem::Problem;
