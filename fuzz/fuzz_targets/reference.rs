//! The reference parser has the properties that `gqlconform_fuzz::reference` lists.

#![no_main]

use gqlconform_fuzz::reference;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(broken) = reference::check(bytes) {
        panic!("the reference is at fault: {broken}");
    }
});

gqlconform_fuzz::structure_aware_mutator!();
