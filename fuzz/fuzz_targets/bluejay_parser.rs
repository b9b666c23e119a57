//! bluejay-parser passes every gate that it unlocks, but for its known issues.

#![no_main]

gqlconform_fuzz::parser_target!("bluejay-parser");
