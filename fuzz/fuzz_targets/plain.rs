//! A rival in the contest of `make bench`: libFuzzer as it comes, with its own mutator and no
//! properties. It only calls the parsers. With `GQLCONFORM_PRINT_FEED` set, it prints each input
//! for `gqlconform run --feed -` to judge.

#![no_main]

use std::io::Write;
use std::sync::LazyLock;

use gqlconform_fuzz::parsers::Plain;

static PRINTS_FEED: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("GQLCONFORM_PRINT_FEED").is_some());

thread_local! {
    static PARSERS: Plain = Plain::built_in();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    PARSERS.with(|parsers| parsers.parse(bytes));
    if *PRINTS_FEED {
        let line = serde_json::json!({ "input": String::from_utf8_lossy(bytes) }).to_string();
        if writeln!(std::io::stdout(), "{line}").is_err() {
            std::process::exit(0);
        }
    }
});
