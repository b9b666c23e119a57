//! The `.g4` reader has the properties that `gqlconform_fuzz::grammar` lists.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(broken) = gqlconform_fuzz::grammar::check(bytes) {
        panic!("the grammar engine is at fault: {broken}");
    }
});
