//! libFuzzer's bytes become a valid operation, whose print must mean the same.

#![no_main]

use graphql_fuzz::{ArbitraryOperation, gates};
use graphql_parser::parse_query;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|operation: ArbitraryOperation| {
    let (parse, mut printed) = (parse_query::<&str>, String::new());
    gates::round_trip_into(
        &mut printed,
        "print",
        &operation.0,
        parse,
        ToString::to_string,
    )
    .unwrap();
});
