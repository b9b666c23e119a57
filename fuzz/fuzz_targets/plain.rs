//! The yardstick of the contest in `make bench`: libFuzzer as it comes, with its own mutator and
//! no properties. It only calls the parsers, and the corpus that it keeps is judged afterwards.

#![no_main]

use gqlconform_fuzz::parsers::Plain;

thread_local! {
    static PARSERS: Plain = Plain::built_in();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    PARSERS.with(|parsers| parsers.parse(bytes));
});
