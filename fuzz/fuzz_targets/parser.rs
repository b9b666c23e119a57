//! One built-in parser passes every gate that it unlocks, but for its known issues.
//!
//! `GQLCONFORM_FUZZ_PARSER` names it at build time. `make fuzz-build` builds this once for each.

#![no_main]

use gqlconform_adapters::{ADAPTERS, Adapter};
use gqlconform_fuzz::parsers::{alone, named};

const PARSER: Adapter = match option_env!("GQLCONFORM_FUZZ_PARSER") {
    Some(name) => named(name),
    None => ADAPTERS[0],
};

gqlconform_fuzz::judged_target!(alone(PARSER));
